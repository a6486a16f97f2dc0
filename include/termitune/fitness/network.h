/** @file
 * The trails in a map of the floor, and their centre lines.
 */
#ifndef TT_FITNESS_NETWORK_H
#define TT_FITNESS_NETWORK_H

#include "marks.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** A cell of the floor is TT_AIR, or one of these. */
enum { TT_VERGE = TT_FIRST_MARK, TT_CENTRE, TT_FIRST_FREE_MARK };

/** Marks as trails the places where the map, averaged over 3 x 3 cells, exceeds the threshold. A
 * patch whose diameter is below `range` is no trail. Returns the number of such patches that hold
 * a twentieth or more of the map: the mills. */
int tt_network_find(tt_marks *floor, const float *map, double threshold, double range);

/** Peels cells off each side of what is marked TT_CENTRE, until only lines are left. */
void tt_network_thin(tt_marks *floor);

/** The length of all centre lines, in cells. */
double tt_network_length(const tt_marks *floor);

/** The stretches of centre line, between ends and junctions, that are at least 8 cells long. */
int tt_network_stretches(tt_marks *floor);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
