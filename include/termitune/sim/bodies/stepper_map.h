/** @file
 * The world as a `stepper` finds it, for scores: a place for each column of the lattice, numbered
 * y * nx + x, and the ways between them.
 */
#ifndef TT_SIM_BODIES_STEPPER_MAP_H
#define TT_SIM_BODIES_STEPPER_MAP_H

#include "../view.h"
#include "stepper.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

enum { TT_NOWHERE = -1 };

/** The place nearest to a point, or TT_NOWHERE for `none`. */
int tt_stepper_place(const tt_sim *sim, const tt_point *point);

/** The lowest air point of a place's column, in which one stands. */
int tt_stepper_level(const tt_sim *sim, int place);

/** Where on the surface a place lies. */
void tt_stepper_position(const tt_sim *sim, int place, float position[3]);

/** Returns the set of open ways, and gives the place to which each leads. One can climb one cell
 * and drop any height, and cannot cut the corner of an obstacle. */
unsigned tt_stepper_ways(const tt_sim *sim, int place, int ends[TT_WAYS]);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
