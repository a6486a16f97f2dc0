#include "termitune/fitness/rays.h"

#include <math.h>

#include "termitune/common/maths.h"

static int nearest(float place, int size)
{
    return (int)TT_CLAMP(place + 0.5f, 0.0f, (float)(size - 1));
}

tt_spot tt_spot_at(const tt_lattice *lattice, const float place[3])
{
    return (tt_spot){nearest(place[0], lattice->nx), nearest(place[1], lattice->ny),
                     nearest(place[2], lattice->nz)};
}

tt_hit tt_ray_cast(const tt_sim *sim, const float from[3], const float direction[3], float reach)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    const uint8_t *soil = tt_sim_soil(sim);
    const int size[3] = {lattice->nx, lattice->ny, lattice->nz};
    const int stride[3] = {1, lattice->row, lattice->plane};
    int at[3], step[3];
    float next[3], pitch[3]; /* the distance to the next face along each axis, and between faces */
    for (int axis = 0; axis < 3; axis++) {
        at[axis] = nearest(from[axis], size[axis]);
        step[axis] = direction[axis] < 0 ? -1 : 1;
        pitch[axis] = 1 / TT_MAX(fabsf(direction[axis]), 1e-9f);
        float ahead = 0.5f + (float)step[axis] * ((float)at[axis] - from[axis]);
        next[axis] = direction[axis] == 0 ? INFINITY : TT_MAX(ahead, 0) * pitch[axis];
    }
    int index = tt_lattice_index(lattice, at[0], at[1], at[2]);
    float distance = 0;
    while (soil[index] < TT_SOLID) {
        int axis = next[0] < next[1] ? 0 : 1;
        axis = next[axis] < next[2] ? axis : 2;
        distance = next[axis];
        next[axis] += pitch[axis];
        at[axis] += step[axis];
        index += step[axis] * stride[axis];
        if (at[axis] < 0 || at[axis] >= size[axis] || distance > reach)
            return (tt_hit){.found = false};
    }
    return (tt_hit){true, distance, {at[0], at[1], at[2]}};
}
