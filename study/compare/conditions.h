/* A changed condition is a list such as `caste.*.count=x2,pheromone.queen.wind.x=0.05`. A `*` in a
 * key stands for any name, and a value `xN` is N times the value that the key would have had. */
#ifndef TT_STUDY_COMPARE_CONDITIONS_H
#define TT_STUDY_COMPARE_CONDITIONS_H

#include "study/assignment.h"

/* Wind, a smaller and a larger swarm, and sensor noise. It ends in NULL. */
extern const char *const tt_default_conditions[];

/* Plain words for a default condition, or else the condition itself. */
const char *tt_condition_title(const char *condition);

/* Refuses a key that matches nothing in the experiment. */
tt_status tt_condition_apply(const char *condition, const tt_experiment *experiment,
                             tt_assignment *assignment, tt_error *error);

/* Assigns `value`, rounded and cut off at the limits as the key needs it. */
tt_status tt_assign_number(tt_assignment *assignment, const tt_experiment *experiment,
                           const char *key, double value, tt_error *error);

#endif
