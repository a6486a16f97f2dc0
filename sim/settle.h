/* Pheromones that start in the steady state of their sources. */
#ifndef TT_SIM_SETTLE_H
#define TT_SIM_SETTLE_H

#include "sim/state.h"

/* Refuses a pheromone that is to start settled and would take too long to, or never does. */
tt_status tt_settle_check(const tt_config *config, const tt_block *pheromone, tt_error *error);

/* Call it once the fields, the sources and the swarm are tuned. At the start it settles each
 * pheromone that asks for it; later only those that are held and whose keys or sources changed. */
void tt_settle_fields(tt_sim *sim);

#endif
