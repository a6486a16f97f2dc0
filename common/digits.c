#include "common/digits.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "termitune/common/maths.h"
#include "termitune/common/number.h"

enum { FEWEST_DIGITS = 3, ALL_DIGITS = 17, LONGEST_WHOLE = 9, UNITS_A_GAP = 4 };

/* A smaller share of a computed value is only its rounding. */
static const double ROUNDING = 1e-13;

/* A figure that has no spread is shown down to this share of itself. */
static const double CERTAIN_SHARE = 1e-4;

/* Not by log10, since rounded values are run, and must be the same on every host. */
static int exponent_of(double value)
{
    char text[TT_NUMBER_MAX];
    snprintf(text, sizeof text, "%.14e", value);
    return (int)strtol(strchr(text, 'e') + 1, NULL, 10);
}

int tt_digit_count(double value, double unit)
{
    if (!isfinite(value) || value == 0)
        return FEWEST_DIGITS;
    int whole = exponent_of(value) + 1;
    int needed = unit > 0 && isfinite(unit) ? whole - exponent_of(unit) : 0;
    needed = TT_MAX(needed, whole <= LONGEST_WHOLE ? whole : 0);
    return TT_CLAMP(needed, FEWEST_DIGITS, ALL_DIGITS);
}

double tt_rounded(double value, int digits)
{
    char text[TT_NUMBER_MAX];
    snprintf(text, sizeof text, "%.*e", TT_MIN(digits, ALL_DIGITS) - 1, value);
    return strtod(text, NULL) + 0.0;
}

const char *tt_digits_text(tt_scratch *scratch, double value, double unit)
{
    char text[TT_NUMBER_MAX];
    if (isnan(value))
        return "–";
    int digits = tt_digit_count(value, unit);
    double shown = tt_rounded(value, digits);
    tt_number_format(shown, text);
    if (!(fabs(shown - value) > ROUNDING * fabs(value)) || strchr(text, 'e'))
        return tt_scratch_text(scratch, "%s", text);
    /* A value that was rounded keeps its last zeros, which show how fine it is. */
    const char *point = strchr(text, '.');
    int zeros = TT_MAX(digits - exponent_of(value) - 1 - (point ? (int)strlen(point + 1) : 0), 0);
    return tt_scratch_text(scratch, "%s%s%.*d", text, zeros && !point ? "." : "", zeros, 0);
}

double tt_unit_between(double a, double b, double unit)
{
    double gap = fabs(a - b);
    if (!(gap > ROUNDING * fabs(a)) || isinf(gap))
        return unit;
    return unit > 0 ? fmin(unit, gap / UNITS_A_GAP) : gap / UNITS_A_GAP;
}

bool tt_has_no_spread(tt_estimate estimate)
{
    return !isnan(estimate.low) && isnan(tt_unit_between(estimate.low, estimate.high, NAN));
}

double tt_unit_of(tt_estimate estimate, double unit)
{
    if (tt_has_no_spread(estimate) && estimate.value != 0)
        return fmin(unit, CERTAIN_SHARE * fabs(estimate.value));
    return tt_unit_between(estimate.low, estimate.high, unit);
}

const char *tt_interval_words(tt_scratch *scratch, tt_estimate estimate, double unit)
{
    if (isnan(estimate.low) || tt_has_no_spread(estimate))
        return isnan(estimate.low) ? "no interval" : "no spread";
    unit = tt_unit_of(estimate, unit);
    return tt_scratch_text(scratch, "95%% interval %s to %s",
                           tt_digits_text(scratch, estimate.low, unit),
                           tt_digits_text(scratch, estimate.high, unit));
}
