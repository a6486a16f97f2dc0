/* An experiment as the optimiser sees it. */
#ifndef TT_STUDY_PROBLEM_H
#define TT_STUDY_PROBLEM_H

#include "formats/experiment/experiment.h"
#include "optimizer/problem.h"

/* Checks [objective], the limits and the scenarios, with file and line in the message, and names
 * the numbers of a result. The experiment needs no genes, and must outlive the problem. */
tt_status tt_experiment_problem(const tt_experiment *experiment, tt_problem **problem,
                                tt_error *error);

#endif
