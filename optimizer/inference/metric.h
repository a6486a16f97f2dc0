/* How far a run is from the data.
 *
 * A run's residuals are its differences from the data, in units of the data's errors. Weighting a
 * particle by exp(-sum of their squares / 2) gives the exact posterior, the model's chance included
 * (Wilkinson 2013). That needs more runs than anyone has if the chance is large and the data are
 * many, so a tolerance is added to the errors. It is smallest along the combinations of residuals
 * that the genes move most, for the chance in them, and large along those that are chance alone.
 * A regression on the genes finds these, in the spirit of Fearnhead and Prangle (2012).
 */
#ifndef TT_OPTIMIZER_INFERENCE_METRIC_H
#define TT_OPTIMIZER_INFERENCE_METRIC_H

#include "common/arena.h"
#include "optimizer/inference/matrix.h"

typedef struct tt_metric {
    size_t size;
    double *axes;        /* a unit vector a row */
    double *information; /* by axis; its variance is 1 + tolerance / information */
} tt_metric;

/* `runs` has `features` numbers that describe a run's genes, and then its residuals. The metric's
 * memory is the arena's, and it is of no use if that has failed. */
tt_metric tt_metric_fit(const tt_sample *runs, size_t features, tt_arena *arena);

/* The squares of the residuals along the axes. */
void tt_metric_squares(const tt_metric *metric, const double *residuals, double *squares);

/* The factors on those squares whose sum is the log of a particle's likelihood. */
void tt_metric_factors(const tt_metric *metric, double tolerance, double *factors);

#endif
