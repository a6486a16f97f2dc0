/* A control experiment: where the same agents go if they smell nothing. Traffic that they would
 * make anyway, by homing or by bouncing between the edges, owes nothing to a pheromone. */
#ifndef TT_FITNESS_SCORES_TRAIL_STABILITY_CONTROL_H
#define TT_FITNESS_SCORES_TRAIL_STABILITY_CONTROL_H

#include "termitune/fitness/marks.h"

/* In `start`: simulates a few blind agents, and adds their visits to a map of the floor. They are
 * of the castes whose traffic fitness/traffic.h follows. */
tt_status tt_control_run(const tt_scoring *scoring, int pheromone, const tt_marks *floor,
                         float *visits, tt_error *error);

/* Whether none of the agents whose traffic counts reads the pheromone now. */
bool tt_control_is_needless(const tt_sim *sim, int pheromone);

#endif
