/* A walker with a steepest slope turns back from steeper ground, as a wheeled robot must. */
#ifndef TT_SIM_MODELS_TERMITES_SLOPE_H
#define TT_SIM_MODELS_TERMITES_SLOPE_H

#include "sim/state.h"

/* Walks as the kernel does, but refuses each move on to ground that is steeper than `degrees`. */
void tt_slope_walk(const tt_sim *sim, tt_squad *squad, const tt_gait *gait, double degrees);

#endif
