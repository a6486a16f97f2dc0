/* A search's recommendation as the page and the terminal both give it. */
#ifndef TT_REPORT_EVOLVE_VALUES_H
#define TT_REPORT_EVOLVE_VALUES_H

#include "study/evolve/drift.h"
#include "study/evolve/results.h"

/* What the folder's probes say. Its `genes` are NULL if the scratch has failed. */
tt_drift tt_results_drift(tt_scratch *scratch, const tt_results *results);

/* A recommended value, with so many digits that it can be typed in its place: it lies within the
 * searched and the safe range, and is as fine as the last generation. "" if it does not count. */
const char *tt_recommended_text(tt_scratch *scratch, const tt_results *results,
                                const tt_drift *drift, size_t index);

/* The last digit that a fitness or score needs beside those of the search's other runs. */
double tt_column_unit(tt_scratch *scratch, const tt_results *results, const char *name);

/* The fitness that every evaluation had, or NaN if they differ in any way that ranks. */
double tt_flat_fitness(const tt_results *results);

#endif
