/* Turns columns of numbers into a walker's actions, for rules that are not written in C. Any number
 * is safe: each is cut to its action's limits, and NaN counts as 0. */
#ifndef TT_SIM_MODELS_TERMITES_NAMED_ACTIONS_H
#define TT_SIM_MODELS_TERMITES_NAMED_ACTIONS_H

#include "sim/models/termites/named_senses.h"

/* Which of tt_batch::random decides whether an agent digs or builds. */
enum { TT_SOIL_DRAW = 1 };

typedef enum tt_named_action {
    TT_ACT_TURN,    /* radians to the left */
    TT_ACT_PACE,    /* the share of its speed */
    TT_ACT_PICKUP,  /* a chance; it sets tt_batch::soil of the empty agents only */
    TT_ACT_DEPOSIT, /* likewise, of the loaded ones */
    TT_ACT_LAY,     /* an amount of one pheromone */
    TT_ACT_MARK,    /* likewise, left where it digs or builds */
    TT_NAMED_ACTIONS,
} tt_named_action;

/* Adds the action to what the body must carry out. */
void tt_named_action_require(tt_named_action action, int pheromone, tt_needs *needs);

/* `values` has one for each chosen agent. */
void tt_named_action_write(tt_named_action action, int pheromone, const tt_selection *chosen,
                           const double *values);

#endif
