/* What a rank does with one seed of `run`. */
#ifndef TT_APP_RUN_RUNNER_H
#define TT_APP_RUN_RUNNER_H

#include "app/command.h"
#include "app/experiment/experiment.h"
#include "app/run/recorder.h"
#include "app/search/objective.h"

typedef struct tt_run_options {
    int steps;
    bool steps_given;
    int threads; /* 0 unless given */
    const char *from, *scenario;
    tt_intervals every;
} tt_run_options;

/* Start with the arguments, whose `own` is a tt_run_options, and the rest zero. */
typedef struct tt_runner {
    const tt_arguments *arguments;
    tt_experiment *experiment;
    tt_objective *objective; /* NULL for a simulation */
    double *numbers;
} tt_runner;

/* A simulation's result holds the score columns, then the high and the low 32 bits of the state's
 * hash. */
tt_evaluator tt_runner_evaluator(tt_runner *runner);
void tt_runner_clear(tt_runner *runner);

/* A trial at step 0, or in the state of --from. The caller destroys it, also after a failure. */
tt_status tt_run_start(const tt_experiment *experiment, const tt_arguments *arguments,
                       uint32_t seed, tt_trial **trial, tt_error *error);

#endif
