/** @file
 * The evaluations that put a recommendation in context. They run on the seeds of the validation,
 * after it, and are journalled in probes.csv.
 */
#ifndef TT_STUDY_EVOLVE_PROBES_H
#define TT_STUDY_EVOLVE_PROBES_H

#include <stdint.h>

#include "termitune/optimizer/space.h"

/** The phases in probes.csv: the file's own values, values drawn from the whole of the ranges, and
 * the recommendation with one gene moved. */
#define TT_PROBE_OWN "own"
#define TT_PROBE_RANDOM "random"
#define TT_PROBE_MOVED "drift"

typedef struct tt_probe_run {
    const char *phase;
    const double *point; /**< In the unit cube; NULL for the file's own values. */
    size_t seed_index;   /**< Which of the validation's seeds it runs on. */
} tt_probe_run;

typedef struct tt_probes {
    tt_probe_run *items;
    size_t count;
    double *points;
} tt_probes;

typedef struct tt_probes_def {
    const tt_space *space;
    const double *best; /**< The recommendation, in the unit cube. */
    size_t seed_count;  /**< Of the validation. */
    size_t budget;      /**< Of the search. The moved genes add about a sixth of it. */
    uint32_t seed;      /**< Of the search. */
    bool own_values;    /**< False where the file has none, as with `[objective]`. */
} tt_probes_def;

/** The same definition always gives the same list. */
tt_status tt_probes_plan(const tt_probes_def *def, tt_probes *probes, tt_error *error);
void tt_probes_clear(tt_probes *probes);

#endif
