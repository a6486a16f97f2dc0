/* What tells a chamber from other things that merely block the view from the queen. */
#ifndef TT_FITNESS_SCORES_CHAMBER_CLOSURE_SHELTER_H
#define TT_FITNESS_SCORES_CHAMBER_CLOSURE_SHELTER_H

#include "termitune/fitness/cavity.h"

/* Of the room between the eye and its walls, the share that has soil straight above it. A chimney
 * or a thicket hides nearly all of the sky and has none. */
double tt_shelter_overhead(const tt_enclosure *enclosure, const tt_sim *sim);

/* The greatest height of the cavity above the first ground under the same place. */
double tt_shelter_headroom(const tt_cavity *cavity, const tt_sim *sim);

/* The area of all openings but the `allowed` largest entrances. Bit k of `entrances` is set if
 * opening k is one. */
int tt_shelter_leak(const tt_cavity *cavity, uint64_t entrances, int allowed);

/* The share of the air inside that lies within 2.5 radii of the eye; 1 if there is none. */
double tt_shelter_compactness(const tt_cavity *cavity, const tt_enclosure *enclosure);

/* The share of the level directions from the queen, just above the first ground, in which soil
 * stands near. A dome on posts has none, however low its openings are. */
double tt_shelter_walled(const tt_enclosure *enclosure, const tt_sim *sim);

#endif
