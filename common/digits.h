/* Numbers for reading, with as many digits as tell them apart. */
#ifndef TT_COMMON_DIGITS_H
#define TT_COMMON_DIGITS_H

#include "common/scratch.h"
#include "common/statistics.h"

/* The significant digits that put the last one at or below `unit`: at least three, and all that
 * stand before the point. A unit that is not above 0 asks for no more than that. */
int tt_digit_count(double value, double unit);

/* The value with only so many significant digits, which tt_number_format then writes. */
double tt_rounded(double value, int digits);

/* The value with the digits that `unit` needs, or a dash for NaN. */
const char *tt_digits_text(tt_scratch *scratch, double value, double unit);

/* The smaller of `unit` and what tells two values apart. */
double tt_unit_between(double a, double b, double unit);

/* Whether the ends of its interval are one number, but for rounding. */
bool tt_has_no_spread(tt_estimate estimate);

/* The smaller of `unit` and what an estimate's interval needs. */
double tt_unit_of(tt_estimate estimate, double unit);

/* `95% interval 0.9 to 0.95`, `no spread` if its ends are one number, or `no interval`. */
const char *tt_interval_words(tt_scratch *scratch, tt_estimate estimate, double unit);

#endif
