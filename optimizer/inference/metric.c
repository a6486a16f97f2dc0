#include "optimizer/inference/metric.h"

#include <math.h>

#include "optimizer/algorithms/eigen.h"
#include "termitune/common/maths.h"

/* A regression misses some effects, so every direction counts at least by this much, or by one
 * over their number if that is less. */
static const double LEAST_INFORMATION = 0.1;

static void copy_residual_block(const double *joint, size_t features, size_t size, double *block)
{
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j <= i; j++)
            block[i * size + j] = block[j * size + i] =
                joint[(features + i) * (features + size) + features + j];
}

tt_metric tt_metric_fit(const tt_sample *runs, size_t features, tt_arena *arena)
{
    size_t size = runs->size - features, square = size * size;
    tt_metric metric = {size, tt_arena_take(arena, square, sizeof(double)),
                        tt_arena_take(arena, size, sizeof(double))};
    double *mean = tt_arena_take(arena, runs->size, sizeof *mean);
    double *joint = tt_arena_take(arena, runs->size * runs->size, sizeof *joint);
    double *total = tt_arena_take(arena, 4 * square, sizeof *total);
    if (arena->failed)
        return metric;
    double *chance = total + square, *by_total = chance + square, *by_chance = by_total + square;

    tt_sample_moments(runs, mean, joint);
    copy_residual_block(joint, features, size, total);
    for (size_t i = 0; i < features; i++)
        tt_covariance_condition(joint, runs->size, i);
    copy_residual_block(joint, features, size, chance);

    /* Few runs understate the chance in some directions, and rounding can make it negative. */
    double doubt = (double)size / TT_MAX(tt_effective_count(runs->weights, runs->count), 1);
    for (size_t i = 0; i < square; i += size + 1) {
        double errors = 1 + doubt * chance[i] + 1e-8 * total[i];
        total[i] += errors;
        chance[i] += errors;
    }

    /* Where chance and errors have a variance of 1, this is the share that the genes explain. */
    tt_invert(total, size, by_total);
    tt_invert(chance, size, by_chance);
    double least = TT_MIN(LEAST_INFORMATION, 1 / (double)size);
    for (size_t i = 0; i < square; i++)
        by_chance[i] = (1 + least) * by_chance[i] - by_total[i];
    tt_eigen(by_chance, size, metric.axes);
    for (size_t i = 0; i < size; i++)
        metric.information[i] = TT_MAX(by_chance[i * size + i], 1e-30);
    return metric;
}

void tt_metric_squares(const tt_metric *metric, const double *residuals, double *squares)
{
    for (size_t i = 0; i < metric->size; i++) {
        double along = tt_dot(metric->axes + i * metric->size, residuals, metric->size);
        squares[i] = along * along;
    }
}

void tt_metric_factors(const tt_metric *metric, double tolerance, double *factors)
{
    for (size_t i = 0; i < metric->size; i++)
        factors[i] = -0.5 / (1 + tolerance / metric->information[i]);
}
