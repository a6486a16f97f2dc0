#include "common/statistics.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "termitune/common/maths.h"
#include "termitune/common/random.h"

static const double UPPER_TAIL = 0.975;

static tt_estimate around(double value, double variance, double freedom)
{
    if (!isfinite(variance))
        return (tt_estimate){value, NAN, NAN};
    double reach = variance > 0 ? gsl_cdf_tdist_Pinv(UPPER_TAIL, freedom) * sqrt(variance) : 0;
    return (tt_estimate){value, value - reach, value + reach};
}

static double mean(const double *values, size_t count)
{
    return count ? gsl_stats_mean(values, 1, count) : NAN;
}

static double variance_of_mean(const double *values, size_t count)
{
    return count > 1 ? gsl_stats_variance(values, 1, count) / (double)count : NAN;
}

tt_estimate tt_estimate_mean(const double *values, size_t count)
{
    return around(mean(values, count), variance_of_mean(values, count), (double)count - 1);
}

tt_estimate tt_estimate_difference(const double *a, size_t a_count, const double *b, size_t b_count)
{
    double of_a = variance_of_mean(a, a_count);
    double variance = of_a + variance_of_mean(b, b_count);
    /* Welch and Satterthwaite's degrees of freedom, from shares so that no square underflows. */
    double share = of_a / variance;
    double freedom = 1 / (share * share / ((double)a_count - 1) +
                          (1 - share) * (1 - share) / ((double)b_count - 1));
    return around(mean(a, a_count) - mean(b, b_count), variance, freedom);
}

tt_estimate tt_estimate_share(size_t successes, size_t trials)
{
    double z = gsl_cdf_ugaussian_Pinv(UPPER_TAIL);
    double n = (double)trials;
    double share = (double)successes / n;
    double centre = (n * share + z * z / 2) / (n + z * z);
    double reach = z * sqrt(n * share * (1 - share) + z * z / 4) / (n + z * z);
    return (tt_estimate){share, successes ? centre - reach : share,
                         successes < trials ? centre + reach : share};
}

tt_estimate tt_estimate_within(tt_estimate estimate, double low, double high)
{
    if (estimate.low < low)
        estimate.low = low;
    if (estimate.high > high)
        estimate.high = high;
    return estimate;
}

size_t tt_sort_finite(double *values, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (isfinite(values[i]))
            values[kept++] = values[i];
    gsl_sort(values, 1, kept);
    return kept;
}

double tt_quantile(const double *sorted, size_t count, double share)
{
    return count ? gsl_stats_quantile_from_sorted_data(sorted, 1, count, share) : NAN;
}

double tt_permutation_count(size_t a_count, size_t b_count)
{
    double ways = 1;
    for (size_t i = 1; i <= a_count; i++)
        ways = ways * (double)(b_count + i) / (double)i;
    return ways;
}

/* The ways to add `wanted` of the values to `sum` so that it is at least `bar` from zero. */
static size_t count_extreme(const double *values, size_t count, size_t wanted, double sum,
                            double bar)
{
    if (wanted == 0)
        return fabs(sum) >= bar;
    size_t ways = 0;
    for (size_t i = 0; i + wanted <= count; i++)
        ways += count_extreme(values + i + 1, count - i - 1, wanted - 1, sum + values[i], bar);
    return ways;
}

static size_t sample_extreme(double *values, size_t count, size_t wanted, double bar)
{
    tt_random random = tt_random_make(0, TT_PURPOSE('p', 'e', 'r', 'm'), 0, 0);
    size_t extreme = 0;
    for (size_t split = 0; split < TT_EXACT_SPLITS; split++) {
        double sum = 0;
        for (size_t i = 0; i < wanted; i++) {
            size_t other = i + tt_random_below(&random, (uint32_t)(count - i));
            double drawn = values[other];
            values[other] = values[i];
            values[i] = drawn;
            sum += drawn;
        }
        extreme += fabs(sum) >= bar;
    }
    return extreme;
}

tt_status tt_permutation_test(const double *a, size_t a_count, const double *b, size_t b_count,
                              double *p_value, tt_error *error)
{
    *p_value = NAN;
    if (a_count == 0 || b_count == 0)
        return TT_OK;
    size_t count = a_count + b_count;
    double *pooled = calloc(count, sizeof *pooled);
    if (!pooled)
        return TT_FAIL_MEMORY(error);
    memcpy(pooled, a, a_count * sizeof *a);
    memcpy(pooled + a_count, b, b_count * sizeof *b);

    /* About the common mean, a group's sum is proportional to the difference in means. */
    double centre = mean(pooled, count);
    double observed = 0;
    double size = 0;
    for (size_t i = 0; i < count; i++) {
        size += fabs(pooled[i]);
        pooled[i] -= centre;
        observed += i < a_count ? pooled[i] : 0;
    }
    /* A split that ties with the observed one must not be lost to rounding. */
    double bar = fabs(observed) - 1e-14 * size;
    double splits = tt_permutation_count(a_count, b_count);
    if (splits <= TT_EXACT_SPLITS)
        *p_value = (double)count_extreme(pooled, count, a_count, 0, bar) / splits;
    else
        *p_value =
            (double)(sample_extreme(pooled, count, a_count, bar) + 1) / (TT_EXACT_SPLITS + 1);
    free(pooled);
    return TT_OK;
}

void tt_holm(const double *p_values, size_t count, double *corrected)
{
    for (size_t i = 0; i < count; i++)
        corrected[i] = isnan(p_values[i]) ? NAN : 0;
    for (size_t i = 0; i < count; i++) {
        size_t not_smaller = 0;
        for (size_t j = 0; j < count; j++)
            not_smaller += p_values[j] >= p_values[i];
        double scaled = TT_MIN(1, p_values[i] * (double)not_smaller);
        for (size_t j = 0; j < count; j++)
            if (p_values[j] >= p_values[i])
                corrected[j] = TT_MAX(corrected[j], scaled);
    }
}

double tt_cliffs_delta(const double *a, size_t a_count, const double *b, size_t b_count)
{
    double balance = 0;
    for (size_t i = 0; i < a_count; i++)
        for (size_t j = 0; j < b_count; j++)
            balance += (a[i] > b[j]) - (a[i] < b[j]);
    return balance / (double)(a_count * b_count);
}

void tt_fit_rising(double *values, size_t count)
{
    /* Each level of the fit is the least mean of any run that starts where the last level ends. */
    for (size_t start = 0; start < count;) {
        double sum = 0;
        double level = INFINITY;
        size_t last = start;
        for (size_t i = start; i < count; i++) {
            sum += values[i];
            if (sum / (double)(i - start + 1) <= level) {
                level = sum / (double)(i - start + 1);
                last = i;
            }
        }
        while (start <= last)
            values[start++] = level;
    }
}
