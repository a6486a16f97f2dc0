/* The terrain as rigid bodies meet it, in metres: an upright prism for each column of the lattice,
 * whose top slopes with its neighbours except at a step. So planes and cliffs are exact, and hills
 * nearly smooth. Beyond the lattice there is a wall. */
#ifndef TT_SIM_MODELS_SBOTS_RIGID_GROUND_H
#define TT_SIM_MODELS_SBOTS_RIGID_GROUND_H

#include "sim/models/sbots/rigid/pose.h"
#include "sim/terrain.h"

typedef enum tt_relief { TT_FLAT, TT_UNEVEN, TT_STEPPED } tt_relief;

typedef struct tt_prism {
    double height, slope_x, slope_y;
    tt_relief relief;
} tt_prism;

typedef struct tt_ground {
    int nx, ny;
    double cell;
    tt_prism *prisms; /* with a border of one for the wall */
} tt_ground;

typedef struct tt_touch {
    tt_xyz normal; /* out of the ground */
    double depth;
} tt_touch;

enum { TT_MAX_TOUCHES = 3 };

void tt_ground_allocate(tt_ground *ground, const tt_lattice *lattice, double cell, tt_arena *arena);
void tt_ground_survey(tt_ground *ground, const tt_terrain *terrain);

double tt_ground_height(const tt_ground *ground, double x, double y);

/* The roughest relief (the wall apart) and the greatest height in a square about a place. */
tt_relief tt_ground_around(const tt_ground *ground, tt_xyz at, double reach, double *highest);

/* Where a sphere is in the ground: the deepest touch of each distinct direction. */
int tt_ground_touch(const tt_ground *ground, tt_xyz centre, double radius,
                    tt_touch touches[TT_MAX_TOUCHES]);

/* How far a ray of unit direction gets, at most `range`. */
double tt_ground_ray(const tt_ground *ground, tt_xyz from, tt_xyz direction, double range);

#endif
