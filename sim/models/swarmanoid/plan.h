/* The floor plan that robots live on, in metres. The floor is the top of `world.ground`; a column
 * that is solid just above it is a wall up to the ceiling, as is the world's edge. */
#ifndef TT_SIM_MODELS_SWARMANOID_PLAN_H
#define TT_SIM_MODELS_SWARMANOID_PLAN_H

#include "sim/terrain.h"
#include "termitune/common/maths.h"
#include "termitune/sim/robots/xy.h"

typedef struct tt_plan {
    int nx, ny; /* the lattice's; its outermost points are walls */
    float scale, per_metre;
    /* By y * nx + x: the king's moves to the nearest wall, so 0 in one; at most 255. */
    uint8_t *room;
} tt_plan;

void tt_plan_allocate(tt_plan *plan, const tt_lattice *lattice, double scale, tt_arena *arena);

/* Reads the walls from the lattice's layer `z`. */
void tt_plan_survey(tt_plan *plan, const tt_terrain *terrain, int z);

/* The cell that holds a place, clamped into the plan. */
static inline int tt_plan_cell(const tt_plan *plan, tt_xy at)
{
    float x = at.x * plan->per_metre + 0.5F, y = at.y * plan->per_metre + 0.5F;
    return (int)TT_CLAMP(y, 0, (float)(plan->ny - 1)) * plan->nx +
           (int)TT_CLAMP(x, 0, (float)(plan->nx - 1));
}

static inline tt_xy tt_plan_centre(const tt_plan *plan, int cell)
{
    int x = cell % plan->nx, y = cell / plan->nx;
    return (tt_xy){(float)x * plan->scale, (float)y * plan->scale};
}

/* No wall is nearer than this. */
static inline float tt_plan_clearance(const tt_plan *plan, tt_xy at)
{
    return (float)(plan->room[tt_plan_cell(plan, at)] - 1) * plan->scale;
}

/* The distance to the first wall along a direction, or `most`. */
float tt_plan_ray(const tt_plan *plan, tt_xy from, tt_xy direction, float most);

/* Whether no wall lies between the centres of two cells. It is the same both ways. */
bool tt_plan_sees(const tt_plan *plan, int from, int to);

/* The distance to the nearest wall, or `most`; `towards` is set only in the first case. */
float tt_plan_nearest(const tt_plan *plan, tt_xy at, float most, tt_xy *towards);

#endif
