/** @file
 * The air of an experiment that has the section `[air]`.
 */
#ifndef TT_SIM_AIR_H
#define TT_SIM_AIR_H

#include "view.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** Only the library makes one, so it may grow at the end. */
typedef struct tt_airflow {
    tt_lattice lattice; /**< The world's size, but a layout of its own. */
    /** By axis, then tt_lattice_index: the velocity from the point before to this one, in cells a
     * step. There is also one for each point just beyond the upper borders. */
    const float *velocity[3];
} tt_airflow;

/** The steady flow through the terrain as it stands now, or NULL without `[air]`. Unlike the flow
 * that the agents feel, it does not lag behind the building, and so the first call after a change
 * has to solve for it. It is valid until the next step, and does not change the run. */
const tt_airflow *tt_sim_airflow(const tt_sim *sim);

/** The velocity at a lattice point: along each axis, the mean over its two faces. */
void tt_airflow_at(const tt_airflow *flow, int x, int y, int z, float velocity[3]);

/** Puts the pheromone `air.warm`, if there is one, into the steady state that its sources give in
 * the present terrain. It is for a structure that was made elsewhere. */
void tt_sim_warmth_settle(tt_sim *sim);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
