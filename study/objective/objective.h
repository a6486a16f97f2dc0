/* Evaluates jobs by running the program of an [objective]. */
#ifndef TT_STUDY_OBJECTIVE_OBJECTIVE_H
#define TT_STUDY_OBJECTIVE_OBJECTIVE_H

#include "common/file.h"
#include "formats/experiment/experiment.h"
#include "optimizer/mpi/pool.h"
#include "study/objective/workspace.h"

typedef struct tt_objective tt_objective;

/* The experiment must outlive it. No program starts before the first job. */
tt_status tt_objective_create(const tt_experiment *experiment, tt_objective **objective,
                              tt_error *error);
void tt_objective_destroy(tt_objective *objective);

/* As tt_evaluator::evaluate. The program gets the seed, the job's values and those of
 * [values] that the job lacks. One that cannot be started at all is TT_FAILED. */
tt_status tt_objective_evaluate(tt_objective *objective, const tt_job *job, const tt_cancel *cancel,
                                tt_result *result, tt_error *error);

/* As tt_evaluator::settle: ends an untagged stream, and counts its lines. This and
 * tt_objective_evaluate fail with the key TT_OUT_OF_STEP if it printed more answers than it got
 * rows, which makes the earlier results void. */
tt_status tt_objective_settle(tt_objective *objective, const tt_cancel *cancel, tt_error *error);
#define TT_OUT_OF_STEP "objective.mode"

#endif
