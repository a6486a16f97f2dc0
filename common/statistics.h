/** @file
 * The statistics of reports and comparisons. They describe results and never steer a search.
 * Every interval is a 95% confidence interval.
 */
#ifndef TT_COMMON_STATISTICS_H
#define TT_COMMON_STATISTICS_H

#include <stddef.h>

#include "termitune/common/error.h"

/** What too few values leave unknown is NaN. */
typedef struct tt_estimate {
    double value, low, high;
} tt_estimate;

/** The mean, with Student's interval. */
tt_estimate tt_estimate_mean(const double *values, size_t count);

/** The mean of `a` less that of `b`, for independent samples, with Welch's interval. */
tt_estimate tt_estimate_difference(const double *a, size_t a_count, const double *b,
                                   size_t b_count);

/** A share, with Wilson's interval. */
tt_estimate tt_estimate_share(size_t successes, size_t trials);

/** Cuts an interval off at the limits that the quantity cannot pass. */
tt_estimate tt_estimate_within(tt_estimate estimate, double low, double high);

/** Moves the finite values to the front, in ascending order, and returns their number. */
size_t tt_sort_finite(double *values, size_t count);

/** The quantile of sorted values by linear interpolation, or NaN if there are none. */
double tt_quantile(const double *sorted, size_t count, double share);

/** The number of ways to split the values of two samples into groups of the same sizes. */
double tt_permutation_count(size_t a_count, size_t b_count);

/** Up to this many splits, which covers 10 against 10, the permutation test tries them all. */
enum { TT_EXACT_SPLITS = 200000 };

/** The two-sided p-value of a permutation test of the difference in means. Beyond TT_EXACT_SPLITS
 * it tries that many splits at random, the same ones on every call. */
tt_status tt_permutation_test(const double *a, size_t a_count, const double *b, size_t b_count,
                              double *p_value, tt_error *error);

/** Holm's correction for `count` tests at once. A NaN stays one, and is not counted as a test. */
void tt_holm(const double *p_values, size_t count, double *corrected);

/** Cliff's delta: the share of pairs in which `a` is the greater, less that in which `b` is. */
double tt_cliffs_delta(const double *a, size_t a_count, const double *b, size_t b_count);

/** Replaces the values by the non-decreasing sequence nearest to them in least squares. */
void tt_fit_rising(double *values, size_t count);

#endif
