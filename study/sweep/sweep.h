/* A sweep: every parameter set of a design on every seed of a range. Its evaluations.csv goes set
 * by set, within a set seed by seed, and within a seed scenario by scenario. */
#ifndef TT_STUDY_SWEEP_SWEEP_H
#define TT_STUDY_SWEEP_SWEEP_H

#include "study/columns.h"
#include "study/folder.h"
#include "study/sweep/sensitivity.h"
#include "study/sweep/sets.h"

typedef struct tt_sweep {
    tt_folder *folder;
    tt_experiment *experiment;
    tt_problem *problem;
    tt_sweep_kind kind;
    tt_csv *design;
    size_t sets, keys, seeds;
    uint32_t first_seed;
    bool all_failed; /* as tt_sweep_run found */
} tt_sweep;

/* Fills in a zeroed sweep that has its folder. */
tt_status tt_sweep_load(tt_sweep *sweep, tt_error *error);
/* Frees it and closes the folder. */
void tt_sweep_clear(tt_sweep *sweep);

const char *tt_sweep_key(const tt_sweep *sweep, size_t key);
const char *tt_sweep_cell(const tt_sweep *sweep, size_t set, size_t key);

/* Runs what evaluations.csv lacks. */
tt_status tt_sweep_run(tt_sweep *sweep, tt_cluster *cluster, tt_error *error);

/* What has been measured so far. Memory is the scratch's. */
typedef struct tt_sweep_results {
    tt_scratch *scratch;
    const tt_sweep *sweep;
    tt_csv *evaluations;          /* may be NULL; the caller destroys it */
    tt_values runs;               /* fitness by set and seed, of the sets that are complete */
    tt_values means;              /* by set; NaN if every run failed */
    const tt_standing *standings; /* by set */
} tt_sweep_results;

/* False means that the scratch has failed. */
bool tt_sweep_read(tt_scratch *scratch, const tt_sweep *sweep, tt_sweep_results *results);

/* The same results with `runs` and `means` of a score or detail in place of the fitness. */
tt_sweep_results tt_sweep_column(const tt_sweep_results *results, const char *name);

tt_runs tt_sweep_runs(const tt_sweep_results *results, size_t set);

/* A set's mean fitness over its seeds. */
tt_estimate tt_sweep_fitness(const tt_sweep_results *results, size_t set);

/* The `*count` sets that have a fitness, from the best to the worst. */
const size_t *tt_sweep_ranking(const tt_sweep_results *results, size_t *count);

/* Sobol's indices. Leaving out the base samples in which a set failed on every seed is harmless if
 * they are few. Else it would hide what the keys do, so there a failure counts as the worst set. */
typedef struct tt_sweep_indices {
    tt_sobol_index *items; /* one a key; NULL if the scratch has failed */
    size_t samples, failing;
    bool failure_is_worst;
} tt_sweep_indices;

tt_sweep_indices tt_sweep_indices_find(const tt_sweep_results *results);

/* A sentence on what the failures did to the indices, or "". */
const char *tt_sweep_indices_caveat(const tt_sweep_results *results,
                                    const tt_sweep_indices *indices);

/* Writes summary.csv and any sensitivity.csv, and warns of what their figures do not show. */
tt_status tt_sweep_summarise(const tt_sweep *sweep, const tt_callbacks *callbacks, tt_error *error);

#endif
