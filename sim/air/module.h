/* The section [air]: a flow that follows the building, carries pheromones and can be felt. */
#ifndef TT_SIM_AIR_MODULE_H
#define TT_SIM_AIR_MODULE_H

#include "sim/module.h"

extern const tt_module tt_air_module;

/* The velocity that an agent feels at a place; 0 without [air]. */
void tt_air_sample(const tt_sim *sim, const float position[3], float velocity[3]);

/* The pheromone that lifts the air, or -1. */
int tt_air_warm_pheromone(const tt_sim *sim);

bool tt_air_carries(const tt_sim *sim, int pheromone);

/* What the air does in `steps` steps from `step` on while one pheromone settles. */
void tt_air_settle(tt_sim *sim, int pheromone, int step, int steps);

/* About how many bytes it needs for each lattice point; 0 without [air]. */
size_t tt_air_memory(const tt_config *config);

#endif
