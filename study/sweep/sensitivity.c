#include "study/sweep/sensitivity.h"

#include <math.h>
#include <stdlib.h>

#include "common/sobol.h"
#include "termitune/common/maths.h"
#include "termitune/common/random.h"

enum { RESAMPLES = 1000 };

static void fill_stratified(double *column, size_t count, size_t stride, tt_random *random)
{
    for (size_t i = 0; i < count; i++) {
        size_t other = tt_random_below(random, (uint32_t)i + 1);
        column[i * stride] = column[other * stride];
        column[other * stride] = ((double)i + 0.5) / (double)count;
    }
}

tt_status tt_points_spread(size_t count, size_t dimensions, double *points, tt_error *error)
{
    size_t first = TT_MIN(dimensions, TT_SOBOL_DIMENSIONS);
    tt_random random = tt_random_make(1, TT_PURPOSE('s', 'p', 'r', 'd'), 0, 0);
    tt_arena arena = {0};
    tt_sobol sobol;
    TT_TRY(tt_sobol_start(&sobol, first, TT_SHIFT_AROUND, &random, &arena, error));
    for (size_t i = 0; i < count; i++)
        tt_sobol_next(&sobol, points + i * dimensions);
    tt_arena_free(&arena);
    for (size_t j = first; j < dimensions; j++)
        fill_stratified(points + j, count, dimensions, &random);
    return TT_OK;
}

void tt_saltelli_point(const double *sample, size_t keys, size_t index, double *point)
{
    for (size_t key = 0; key < keys; key++)
        point[key] = sample[index == 1 || index == key + 2 ? keys + key : key];
}

/* Saltelli's (2010) estimator of the first-order index and Jansen's of the total one. */
static void estimate(const double *const *rows, size_t count, size_t key, double *first_order,
                     double *total)
{
    /* Counted from one of the values, equal values give a variance of exactly 0. */
    double origin = count ? rows[0][0] : 0;
    double mean = 0;
    for (size_t i = 0; i < count; i++)
        mean += ((rows[i][0] - origin) + (rows[i][1] - origin)) / (2 * (double)count);
    double variance = 0;
    double alone = 0;
    double in_all = 0;
    for (size_t i = 0; i < count; i++) {
        double a = rows[i][0] - origin - mean;
        double b = rows[i][1] - origin - mean;
        double change = rows[i][2 + key] - rows[i][0];
        variance += (a * a + b * b) / 2;
        alone += b * change;
        in_all += change * change / 2;
    }
    *first_order = variance > 0 ? alone / variance : NAN;
    *total = variance > 0 ? in_all / variance : NAN;
}

static void set_interval(tt_estimate *estimate, double *resampled)
{
    size_t count = tt_sort_finite(resampled, RESAMPLES);
    estimate->low = tt_quantile(resampled, count, 0.025);
    estimate->high = tt_quantile(resampled, count, 0.975);
}

static tt_sobol_index index_of(const double *const *rows, size_t count, size_t key,
                               const double **drawn)
{
    tt_sobol_index index;
    double first_orders[RESAMPLES];
    double totals[RESAMPLES];
    estimate(rows, count, key, &index.first_order.value, &index.total.value);
    tt_random random = tt_random_make(1, TT_PURPOSE('b', 'o', 'o', 't'), 0, 0);
    for (size_t round = 0; round < RESAMPLES; round++) {
        for (size_t i = 0; i < count; i++)
            drawn[i] = rows[tt_random_below(&random, (uint32_t)count)];
        estimate(drawn, count, key, &first_orders[round], &totals[round]);
    }
    set_interval(&index.first_order, first_orders);
    set_interval(&index.total, totals);
    return index;
}

tt_status tt_sobol_indices(const double *values, size_t samples, size_t keys,
                           tt_sobol_index *indices, size_t *used, tt_error *error)
{
    const double **rows = calloc(2 * samples + 1, sizeof *rows);
    if (!rows)
        return TT_FAIL_MEMORY(error);
    *used = 0;
    for (size_t i = 0; i < samples; i++) {
        const double *row = values + i * (keys + 2);
        size_t finite = 0;
        while (finite < keys + 2 && isfinite(row[finite]))
            finite++;
        if (finite == keys + 2)
            rows[(*used)++] = row;
    }
    for (size_t key = 0; key < keys; key++)
        indices[key] = index_of(rows, *used, key, rows + samples);
    free(rows);
    return TT_OK;
}
