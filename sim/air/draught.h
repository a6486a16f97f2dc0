/* The flow as the pheromones and the agents meet it. */
#ifndef TT_SIM_AIR_DRAUGHT_H
#define TT_SIM_AIR_DRAUGHT_H

#include "sim/kernels/kernels.h"

/* From the velocities of tt_flow_solve. */
void tt_draught_set(tt_draught *draught, float *const velocity[3]);

/* Sets `outflow` from the rest. */
void tt_draught_measure(tt_draught *draught);

/* The velocity at a place, from the air corners of its cell; 0 if there is none. */
void tt_draught_sample(const tt_draught *draught, const tt_terrain *terrain,
                       const float position[3], float velocity[3]);

#endif
