/* A cheap model of recent runs, which predicts the value of a point that has not been run. It is a
 * Gaussian process (Rasmussen and Williams, "Gaussian Processes for Machine Learning", 2006) that
 * learns how much each feature matters, how much is noise, and how much a seed adds to all who
 * share it. */
#ifndef TT_OPTIMIZER_ALGORITHMS_SURROGATE_H
#define TT_OPTIMIZER_ALGORITHMS_SURROGATE_H

#include "optimizer/algorithms/solver.h"

typedef struct tt_surrogate {
    size_t dimensions, capacity;
    /* The caller fills in these before a fit. */
    size_t count;
    double *features; /* by dimension, then run, `capacity` apart */
    double *targets;  /* with a mean of 0 */
    uint32_t *seeds;
    double *farthest; /* by dimension: the most that a squared difference counts */

    /* After a fit, by run: its target without its noise, and less its prediction from the others.
     */
    double *smoothed, *surprises;

    /* By dimension, then for noise and seeds: the logarithms that are learnt, their values in the
     * last fit, their slopes, and the mean squares of those. */
    double *logs, *scales, *slopes, *squares;
    size_t fits;
    double signal;   /* the variance of which the others are multiples */
    double *weights; /* of the runs in a prediction */
    /* Lower triangles, with rows `capacity` apart. The whitener is the inverse of the covariances'
     * Cholesky factor. */
    double *inverse, *whitener, *falloffs;
    double *row, *sums; /* scratch */
} tt_surrogate;

void tt_surrogate_create(tt_surrogate *model, tt_solver *solver, size_t capacity);

/* Fits the runs, and moves the scales one step towards the likeliest for the next fit. */
void tt_surrogate_fit(tt_surrogate *model);

double tt_surrogate_predict(const tt_surrogate *model, const double *features);

/* The standard deviation of the last prediction, or 0 if it is no more than `least`, which is
 * quicker to tell. Call it at most once for a prediction. */
double tt_surrogate_doubt(const tt_surrogate *model, double least);

#endif
