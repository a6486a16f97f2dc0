/* What is checked of an [objective] before any command runs it. An experiment with a world passes
 * all. */
#ifndef TT_STUDY_OBJECTIVE_CHECK_H
#define TT_STUDY_OBJECTIVE_CHECK_H

#include "formats/experiment/experiment.h"
#include "termitune/common/callbacks.h"

/* Refuses a program that is not on this host, a mistyped {name}, and a value in [values] that its
 * line in [search] does not allow. So no such slip is ever stored in a folder. */
tt_status tt_objective_check_program(const tt_experiment *experiment, tt_error *error);

/* Warns of each name that never reaches the program. */
void tt_objective_warn(const tt_experiment *experiment, const tt_callbacks *callbacks);

#endif
