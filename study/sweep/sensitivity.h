/* Sobol's indices from Saltelli's design. For each base sample the design has the point A, the
 * point B, and then for each key A with that key taken from B. */
#ifndef TT_STUDY_SWEEP_SENSITIVITY_H
#define TT_STUDY_SWEEP_SENSITIVITY_H

#include "common/statistics.h"

typedef struct tt_sobol_index {
    tt_estimate first_order, total;
} tt_sobol_index;

/* Fills `count` points of the unit cube evenly: by a shifted Sobol sequence, and beyond the 40
 * dimensions that GSL has of it, by a Latin hypercube. */
tt_status tt_points_spread(size_t count, size_t dimensions, double *points, tt_error *error);

/* The design's point `index`, from 0 to `keys` + 1, for a base sample of 2 * `keys` coordinates. */
void tt_saltelli_point(const double *sample, size_t keys, size_t index, double *point);

/* `values` has `keys` + 2 for each base sample, in the design's order. Samples with a NaN are left
 * out, and `*used` counts the rest. The intervals are bootstrap percentiles. If the values do not
 * vary, all is NaN. */
tt_status tt_sobol_indices(const double *values, size_t samples, size_t keys,
                           tt_sobol_index *indices, size_t *used, tt_error *error);

#endif
