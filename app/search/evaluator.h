/* What every rank does with a job: simulate and score it, or run the objective. */
#ifndef TT_APP_SEARCH_EVALUATOR_H
#define TT_APP_SEARCH_EVALUATOR_H

#include <stdatomic.h>

#include "optimizer/pool.h"
#include "sim/sim.h"

/* Set the first two fields and zero the rest. */
typedef struct tt_workshop {
    tt_kernel_set kernels;
    const atomic_bool *stopping; /* once set, no evaluation gives a result */
    struct tt_workbench *benches;
    size_t count;
    const tt_cancel *cancel;
    tt_error why;
} tt_workshop;

tt_evaluator tt_workshop_evaluator(tt_workshop *workshop);
void tt_workshop_clear(tt_workshop *workshop);

#endif
