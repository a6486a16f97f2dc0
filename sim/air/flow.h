/* The steady flow of air through a terrain. Between neighbouring points its velocity is
 *
 *     conductance * (wind + lift - the rise in pressure)
 *
 * with the pressure such that no air gathers anywhere. Where the conductance is 1 this is potential
 * flow, and in soil it is Darcy's law. */
#ifndef TT_SIM_AIR_FLOW_H
#define TT_SIM_AIR_FLOW_H

#include "sim/air/pressure.h"

/* All that decides a flow. */
typedef struct tt_flow_problem {
    const tt_terrain *terrain;
    float wind[3];
    float permeability, buoyancy;
    const float *warmth; /* by the terrain's lattice, or NULL */
} tt_flow_problem;

/* The fastest that warmth can drive air, in cells a step. It bounds the pheromones' sub-steps. */
#define TT_MOST_LIFT 10.0F

/* Improves `pressure`, and fills in the velocity through each point's lower face along each axis,
 * those of the points just beyond the upper borders too. All are arrays of tt_pressure_array. */
void tt_flow_solve(tt_pressure_solver *solver, const tt_flow_problem *problem, double tolerance,
                   float *pressure, float *const velocity[3]);

/* A hash of the problem; never 0. */
uint64_t tt_flow_fingerprint(const tt_flow_problem *problem);

#endif
