/* What every rank does with a job: simulate and score it, or run the objective. */
#ifndef TT_STUDY_EVALUATOR_H
#define TT_STUDY_EVALUATOR_H

#include "optimizer/mpi/pool.h"
#include "termitune/study/cluster.h"

/* Set the first field and zero the rest. */
typedef struct tt_experiment_evaluator {
    const tt_cluster_def *setup; /* once it is cancelled, no evaluation gives a result */
    struct tt_shared_experiment *shared;
    size_t count;
    const tt_cancel *cancel;
    tt_error why;
} tt_experiment_evaluator;

tt_evaluator tt_experiment_evaluator_get(tt_experiment_evaluator *evaluator);
void tt_experiment_evaluator_clear(tt_experiment_evaluator *evaluator);

#endif
