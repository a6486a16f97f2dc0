/* What a rank does with one seed of `run`. */
#ifndef TT_STUDY_RUN_RUNNER_H
#define TT_STUDY_RUN_RUNNER_H

#include "formats/experiment/experiment.h"
#include "study/objective/objective.h"
#include "study/run/run.h"

/* Start with the definition, and the rest zero. */
typedef struct tt_runner {
    const tt_run_def *run;
    tt_experiment *experiment;
    tt_objective *objective; /* NULL for a simulation */
    double *numbers;
} tt_runner;

/* A simulation's result holds the score columns, then the high and the low 32 bits of the state's
 * hash. */
tt_evaluator tt_runner_evaluator(tt_runner *runner);
void tt_runner_clear(tt_runner *runner);

/* A trial at step 0, or in the state of --from. The caller destroys it, also after a failure. */
tt_status tt_run_start(const tt_experiment *experiment, const tt_run_def *run, uint32_t seed,
                       tt_trial **trial, tt_error *error);

#endif
