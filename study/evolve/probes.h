/* The evaluations that put a recommendation in context. They run on the seeds of the validation,
 * after it, and are journalled in probes.csv; study/evolve/drift.h names their phases. */
#ifndef TT_STUDY_EVOLVE_PROBES_H
#define TT_STUDY_EVOLVE_PROBES_H

#include "optimizer/problem.h"
#include "study/folder.h"

typedef struct tt_probes_def {
    tt_cluster *cluster;
    tt_folder *folder; /* of a finished search */
    const tt_experiment *experiment;
    const tt_problem *problem;
    uint32_t number;    /* from tt_cluster_share */
    const double *best; /* the recommendation, in the unit cube */
    size_t budget;      /* of the search, in tasks; the moved values add about a fifth of it */
    uint64_t first_id;  /* for the jobs, after those of the search */
} tt_probes_def;

/* Runs what probes.csv lacks. Each probe follows from the results of those before it. */
tt_status tt_probes_run(const tt_probes_def *def, tt_error *error);

#endif
