/* Where to cut a structure open. */
#ifndef TT_REPORT_RENDER_CUT_H
#define TT_REPORT_RENDER_CUT_H

#include "termitune/sim/sim.h"

/* For a plane across `axis`, 0 to 2: the source that a score wants held, or the only point source
 * if it has built soil above it; else the middle of the plane that shows the most of what was built
 * and roofed. A level plane lies a little above that. */
void tt_cut_choose(const tt_sim *sim, int axis, float place[3]);

#endif
