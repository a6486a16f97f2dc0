/* Where to cut a structure open. */
#ifndef TT_REPORT_RENDER_CUT_H
#define TT_REPORT_RENDER_CUT_H

#include "termitune/sim/sim.h"

/* The first point source that is named `queen` or has built soil above it; else the middle of the
 * plane across y that shows the most of what was built and roofed. */
void tt_cut_choose(const tt_sim *sim, float place[3]);

#endif
