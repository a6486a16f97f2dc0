/* The folder of a search, read into memory. The search may be running, stopped, or of another
 * version. docs/searching.md describes the columns. */
#ifndef TT_STUDY_EVOLVE_RESULTS_H
#define TT_STUDY_EVOLVE_RESULTS_H

#include "common/csv.h"
#include "study/folder.h"
#include "study/problem.h"

typedef struct tt_results {
    tt_folder *folder; /* its notes add `budget`, and `ended_by`: budget, target or stagnation */
    tt_experiment *experiment;
    tt_problem *problem;
    bool finished; /* else `best` is provisional, and `validation` partial or NULL */

    /* Each is NULL if its file is not there, or has no rows. */

    /* id,generation,seed,status,fitness,SCORES,GENES,phase,island,scenario. The phase is `search`
     * or `race`. A failure's numbers are empty, as is a gene that does not count. */
    tt_csv *evaluations;
    /* generation,evaluations,best,median,lower_quartile,upper_quartile,spread,mean,failed,diversity
     * over all islands; `evaluations` counts from the start, and `spread` is a standard deviation
     */
    tt_csv *generations;
    tt_csv *best;       /* GENES, one row */
    tt_csv *validation; /* seed,fitness,SCORES,scenario,status; a row a seed and scenario */
    tt_csv *probes;     /* as `evaluations` */
    tt_csv *pareto;     /* fitness,OBJECTIVES,evaluations,GENES */
    tt_csv *archive;    /* cell_x,cell_y,fitness,the two measurements,evaluations,GENES */

    /* The recommendation's fitness on each validation seed, joined over the scenarios; NaN where
     * it failed. */
    double *validated;
    size_t validated_count;
} tt_results;

tt_status tt_results_read(const char *path, tt_results **results, tt_error *error);
void tt_results_destroy(tt_results *results);

#endif
