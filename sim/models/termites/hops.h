/* A walker's other gait: a random walk from point to point of the lattice, as in lattice models. */
#ifndef TT_SIM_MODELS_TERMITES_HOPS_H
#define TT_SIM_MODELS_TERMITES_HOPS_H

#include "sim/state.h"

/* Each agent tries `hops` times its pace to go to one of its six neighbours. A try succeeds if that
 * point is air with soil among the 26 around it. An agent that ends up buried, or with no soil
 * around it, is marked as lost. */
void tt_hops_move(const tt_sim *sim, tt_squad *squad, int hops);

#endif
