/* Evaluates jobs by running the program of an [objective]. */
#ifndef TT_STUDY_OBJECTIVE_OBJECTIVE_H
#define TT_STUDY_OBJECTIVE_OBJECTIVE_H

#include "common/file.h"
#include "formats/experiment/experiment.h"
#include "optimizer/mpi/pool.h"

typedef struct tt_objective tt_objective;

/* The experiment must outlive it. No program starts before the first job. */
tt_status tt_objective_create(const tt_experiment *experiment, tt_objective **objective,
                              tt_error *error);
void tt_objective_destroy(tt_objective *objective);

/* As tt_evaluator::evaluate. The program gets the seed, the job's values and those of
 * [values] that the job lacks. One that cannot be started at all is TT_FAILED. */
tt_status tt_objective_evaluate(tt_objective *objective, const tt_job *job, const tt_cancel *cancel,
                                tt_result *result, tt_error *error);

/* Where the program runs. */
tt_status tt_objective_directory(const tt_experiment *experiment, char path[TT_PATH_MAX],
                                 tt_error *error);

/* Refuses an [objective] whose program is not on this host, so that a mistyped command is never
 * stored in a folder. An experiment with a world passes. */
tt_status tt_objective_check_program(const tt_experiment *experiment, tt_error *error);

#endif
