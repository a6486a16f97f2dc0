/* The world as a map of places, one a column of the lattice, for those who step from each to the
 * next. Scores see it through sim/bodies/stepper_map.h. */
#ifndef TT_SIM_MODELS_WAYFINDERS_FLOOR_H
#define TT_SIM_MODELS_WAYFINDERS_FLOOR_H

#include "termitune/common/maths.h"
#include "termitune/sim/bodies/stepper_map.h"

typedef struct tt_floor {
    tt_lattice lattice;
    const uint8_t *soil;
} tt_floor;

/* Along x and y. */
extern const int tt_way_steps[TT_WAYS][2];

tt_floor tt_floor_of(const tt_sim *sim);

/* The place nearest to a point, or TT_NOWHERE for `none`. */
int tt_floor_place(const tt_floor *floor, const tt_point *point);

/* The lowest air point of a column, in which one stands. */
static inline int tt_floor_level(const tt_floor *floor, int x, int y)
{
    const uint8_t *soil = floor->soil + tt_lattice_index(&floor->lattice, x, y, 0);
    int z = 0;
    for (; z < floor->lattice.nz - 1 && *soil >= TT_SOLID; z++)
        soil += floor->lattice.plane;
    return z;
}

/* The set of open ways. One can climb one cell and drop any height, and cannot
 * cut the corner of an obstacle. */
unsigned tt_floor_ways(const tt_floor *floor, int x, int y);

/* Where on the surface a place lies. */
void tt_floor_position(const tt_floor *floor, int place, float position[3]);

#endif
