#include "optimizer/algorithms/surrogate.h"

#include <math.h>
#include <string.h>

#include "termitune/common/maths.h"

/* Variances are in units of the signal's. The unknown mean has this one. */
#define MEAN_VARIANCE 1.0
/* This keeps the matrix well enough conditioned to invert. */
#define LEAST_NOISE 1e-6

/* The normal priors of the logarithms. A feature's is about the mean of all features', and the
 * distance over which runs are alike grows with the dimensions. */
#define USUAL_REACH 0.5
#define REACH_A_DIMENSION 0.25
#define REACH_VARIANCE 2.0
#define RELEVANCE_VARIANCE 2.5
#define USUAL_NOISE 0.1
#define USUAL_SEED_EFFECT 0.02
#define NOISE_VARIANCE 9.0

/* A step is this long if the slope is as steep as it has lately been. */
#define STRIDE 0.75
#define SLOPE_MEMORY 0.8
#define LEAST_LOG (-14)
#define MOST_LOG 5

static double usual_log(const tt_surrogate *model, size_t i)
{
    if (i < model->dimensions)
        return -2 * tt_log(USUAL_REACH + REACH_A_DIMENSION * (double)model->dimensions);
    return tt_log(i == model->dimensions ? USUAL_NOISE : USUAL_SEED_EFFECT);
}

void tt_surrogate_create(tt_surrogate *model, tt_solver *solver, size_t capacity)
{
    *model = (tt_surrogate){.dimensions = solver->genes, .capacity = capacity};
    model->features = tt_solver_allocate_points(solver, capacity);
    model->farthest = tt_solver_allocate_points(solver, 1);
    model->seeds = tt_solver_allocate(solver, capacity, sizeof *model->seeds);
    model->inverse = tt_solver_allocate(solver, capacity * capacity, sizeof(double));
    model->whitener = tt_solver_allocate(solver, capacity * capacity, sizeof(double));
    model->falloffs = tt_solver_allocate(solver, capacity * capacity, sizeof(double));
    double **by_run[] = {&model->targets, &model->smoothed, &model->surprises,
                         &model->weights, &model->row,      &model->sums};
    for (size_t i = 0; i < TT_COUNT(by_run); i++)
        *by_run[i] = tt_solver_allocate(solver, capacity, sizeof(double));
    double **by_scale[] = {&model->logs, &model->scales, &model->slopes, &model->squares};
    for (size_t i = 0; i < TT_COUNT(by_scale); i++)
        *by_scale[i] = tt_solver_allocate(solver, model->dimensions + 2, sizeof(double));
    for (size_t i = 0; model->logs && i < model->dimensions + 2; i++)
        model->logs[i] = usual_log(model, i);
}

/* The loops below run along rows and add in a fixed order, so they give the same bits whether or
 * not the compiler vectorises them. */

typedef double pair __attribute__((vector_size(2 * sizeof(double))));

static double squared_gap(double a, double b, double farthest)
{
    return TT_MIN((a - b) * (a - b), farthest);
}

/* The kernel is the rational quadratic one. It is the square of the closeness, which this writes
 * for the first `count` runs and a point whose features lie `stride` apart. */
static void find_closeness(const tt_surrogate *model, const double *point, size_t stride,
                           size_t count, double *restrict closeness)
{
    for (size_t i = 0; i < count; i++)
        closeness[i] = 1;
    for (size_t j = 0; j < model->dimensions; j++) {
        const double *runs = model->features + j * model->capacity;
        double scale = model->scales[j] / 4, own = point[j * stride], farthest = model->farthest[j];
        for (size_t i = 0; i < count; i++)
            closeness[i] += scale * squared_gap(runs[i], own, farthest);
    }
    for (size_t i = 0; i < count; i++)
        closeness[i] = 1 / closeness[i];
}

static void fill_covariances(tt_surrogate *model)
{
    double noise = model->scales[model->dimensions] + LEAST_NOISE;
    double seed_effect = model->scales[model->dimensions + 1];
    for (size_t a = 0; a < model->count; a++) {
        double *restrict row = model->inverse + a * model->capacity;
        double *restrict falloff = model->falloffs + a * model->capacity;
        find_closeness(model, model->features + a, model->capacity, a + 1, falloff);
        for (size_t b = 0; b <= a; b++) {
            row[b] = falloff[b] * falloff[b] + MEAN_VARIANCE +
                     (model->seeds[a] == model->seeds[b]) * seed_effect;
            falloff[b] *= falloff[b] * falloff[b];
        }
        row[a] += noise;
    }
}

static inline double dot(const double *a, const double *b, size_t count)
{
    pair first = {0}, second = {0};
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        first += (pair){a[i], a[i + 1]} * (pair){b[i], b[i + 1]};
        second += (pair){a[i + 2], a[i + 3]} * (pair){b[i + 2], b[i + 3]};
    }
    double rest = 0;
    for (; i < count; i++)
        rest += a[i] * b[i];
    first += second;
    return first[0] + first[1] + rest;
}

/* Sets the first `length` of `sum` to the rows from `first` to `end` of a lower triangle, each
 * times its factor. Above the diagonal there must be zeros. Four rows at a time spare loads and
 * stores. */
static void combine_rows(const tt_surrogate *model, const double *factors, size_t first, size_t end,
                         size_t length, double *restrict sum)
{
    size_t stride = model->capacity, k = first;
    memset(sum, 0, length * sizeof *sum);
    for (; k + 4 <= end; k += 4) {
        const double *row = model->inverse + k * stride;
        double a = factors[k], b = factors[k + 1], c = factors[k + 2], d = factors[k + 3];
        for (size_t i = 0, count = TT_MIN(length, k + 4); i < count; i++)
            sum[i] += (a * row[i] + b * row[stride + i]) +
                      (c * row[2 * stride + i] + d * row[3 * stride + i]);
    }
    for (; k < end; k++)
        for (size_t i = 0, count = TT_MIN(length, k + 1); i < count; i++)
            sum[i] += factors[k] * model->inverse[k * stride + i];
}

/* Replaces the covariances by the inverse of their Cholesky factor. */
static void invert_factor(tt_surrogate *model)
{
    double *row = model->row;
    for (size_t a = 0; a < model->count; a++) {
        double *own = model->inverse + a * model->capacity;
        for (size_t b = 0; b < a; b++)
            row[b] = dot(model->inverse + b * model->capacity, own, b + 1);
        double scale = 1 / sqrt(TT_MAX(own[a] - dot(row, row, a), LEAST_NOISE / 2));
        for (size_t b = 0; b < a; b++)
            row[b] *= -scale;
        combine_rows(model, row, 0, a, a, own);
        own[a] = scale;
    }
}

static void invert(tt_surrogate *model)
{
    size_t stride = model->capacity, count = model->count;
    invert_factor(model);
    memcpy(model->whitener, model->inverse, count * stride * sizeof(double));
    for (size_t a = 0; a < count; a++)
        model->row[a] = dot(model->inverse + a * stride, model->targets, a + 1);
    combine_rows(model, model->row, 0, count, count, model->weights);
    for (size_t a = 0; a < count; a++) {
        for (size_t k = a; k < count; k++)
            model->row[k] = model->inverse[k * stride + a];
        combine_rows(model, model->row, a, count, a + 1, model->sums);
        memcpy(model->inverse + a * stride, model->sums, (a + 1) * sizeof(double));
    }
}

/* The slopes of the logarithm of the likelihood, with the signal's variance at its likeliest. */
static void find_slopes(tt_surrogate *model)
{
    size_t dimensions = model->dimensions;
    memset(model->slopes, 0, (dimensions + 2) * sizeof(double));
    for (size_t a = 0; a < model->count; a++) {
        double *restrict misfit = model->row;
        double *restrict terms = model->sums;
        double own = model->weights[a] / model->signal;
        for (size_t b = 0; b <= a; b++)
            misfit[b] = own * model->weights[b] - model->inverse[a * model->capacity + b];
        for (size_t b = 0; b < a; b++)
            terms[b] = model->seeds[a] == model->seeds[b];
        model->slopes[dimensions] += misfit[a] / 2;
        model->slopes[dimensions + 1] += misfit[a] / 2 + dot(terms, misfit, a);
        for (size_t b = 0; b < a; b++)
            misfit[b] *= model->falloffs[a * model->capacity + b];
        for (size_t j = 0; j < dimensions; j++) {
            const double *runs = model->features + j * model->capacity;
            double feature = runs[a], farthest = model->farthest[j];
            for (size_t b = 0; b < a; b++)
                terms[b] = squared_gap(runs[b], feature, farthest);
            model->slopes[j] -= dot(terms, misfit, a) / 2;
        }
    }
    for (size_t i = 0; i < dimensions + 2; i++)
        model->slopes[i] *= model->scales[i];
}

static double prior_slope(const tt_surrogate *model, size_t i, double mean)
{
    if (i >= model->dimensions)
        return (usual_log(model, i) - model->logs[i]) / NOISE_VARIANCE;
    return (mean - model->logs[i]) / RELEVANCE_VARIANCE +
           (usual_log(model, i) - mean) / (REACH_VARIANCE * (double)model->dimensions);
}

static void step_scales(tt_surrogate *model)
{
    double mean = 0;
    for (size_t i = 0; i < model->dimensions; i++)
        mean += model->logs[i] / (double)model->dimensions;
    double memory = model->fits++ ? SLOPE_MEMORY : 0;
    for (size_t i = 0; i < model->dimensions + 2; i++) {
        double slope = model->slopes[i] + prior_slope(model, i, mean);
        model->squares[i] = memory * model->squares[i] + (1 - memory) * slope * slope;
        /* The 1 lets a gentle slope make a short step. */
        model->logs[i] += STRIDE * slope / sqrt(model->squares[i] + 1);
        model->logs[i] = TT_CLAMP(model->logs[i], LEAST_LOG, MOST_LOG);
    }
}

void tt_surrogate_fit(tt_surrogate *model)
{
    for (size_t i = 0; i < model->dimensions + 2; i++)
        model->scales[i] = tt_exp(model->logs[i]);
    fill_covariances(model);
    invert(model);
    model->signal =
        TT_MAX(dot(model->weights, model->targets, model->count) / (double)model->count, 1e-12);
    for (size_t a = 0; a < model->count; a++) {
        model->smoothed[a] =
            model->targets[a] - model->scales[model->dimensions] * model->weights[a];
        model->surprises[a] = model->weights[a] / model->inverse[a * model->capacity + a];
    }
    find_slopes(model);
    step_scales(model);
}

double tt_surrogate_predict(const tt_surrogate *model, const double *features)
{
    double *restrict terms = model->row;
    find_closeness(model, features, 1, model->count, terms);
    for (size_t i = 0; i < model->count; i++)
        terms[i] *= terms[i];
    return dot(terms, model->weights, model->count);
}

/* Each run takes something off the variance, and the first of them mostly take enough. */
double tt_surrogate_doubt(const tt_surrogate *model, double least)
{
    double *covariances = model->row, variance = 1 + MEAN_VARIANCE;
    double enough = least > 0 ? least * least / model->signal : 0;
    for (size_t a = 0; a < model->count && variance > enough; a++) {
        covariances[a] += MEAN_VARIANCE;
        double explained = dot(model->whitener + a * model->capacity, covariances, a + 1);
        variance -= explained * explained;
    }
    return variance > enough ? sqrt(variance * model->signal) : 0;
}
