/* Finds a walker a place to stand when the kernel cannot: at the start, buried, undermined, wedged
 * or walled in. */
#ifndef TT_SIM_MODELS_TERMITES_FOOTING_H
#define TT_SIM_MODELS_TERMITES_FOOTING_H

#include "sim/state.h"

/* Stands the agent on the floor of the column at `position`, with a random heading. */
void tt_footing_place(tt_sim *sim, int agent, const float position[3], tt_random *random);

void tt_footing_new_heading(tt_sim *sim, int agent, tt_random *random);

void tt_footing_recover(tt_sim *sim, int agent, tt_random *random);

/* Lifts the agent out if it is shut in a tiny pocket. */
void tt_footing_check_pocket(tt_sim *sim, int agent, tt_random *random);

#endif
