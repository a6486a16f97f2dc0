/* Notices when a swarm has stopped building. */
#ifndef TT_SIM_IDLE_H
#define TT_SIM_IDLE_H

#include "termitune/sim/view.h"

/* Start with zeros. */
typedef struct tt_idle_watch {
    int64_t pellets; /* picked up and put down */
    int since;
} tt_idle_watch;

/* Call it before each step. It gives the steps for which no pellet has moved. They count only once
 * the warm-up, every caste's start and all timed changes are past, and only if some caste can dig
 * or build at all. */
int tt_idle_steps(tt_idle_watch *watch, const tt_sim *sim);

#endif
