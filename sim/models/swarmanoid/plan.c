#include "sim/models/swarmanoid/plan.h"

void tt_plan_allocate(tt_plan *plan, const tt_lattice *lattice, double scale, tt_arena *arena)
{
    *plan = (tt_plan){lattice->nx, lattice->ny, (float)scale, (float)(1 / scale),
                      tt_arena_take_padded(arena, (size_t)lattice->nx * (size_t)lattice->ny, 1)};
}

/* One pass of a distance transform: `back` is -1 going forwards, and 1 going backwards. */
static void relax(tt_plan *plan, int cell, int back)
{
    const uint8_t *room = plan->room + cell, *row = room + back * plan->nx;
    int nearest = TT_MIN(TT_MIN(room[back], row[0]), TT_MIN(row[-1], row[1]));
    plan->room[cell] = (uint8_t)TT_MIN(*room, nearest + 1);
}

void tt_plan_survey(tt_plan *plan, const tt_terrain *terrain, int z)
{
    int nx = plan->nx, ny = plan->ny;
    for (int y = 1; y < ny - 1; y++)
        for (int x = 1; x < nx - 1; x++) {
            plan->room[y * nx + x] = tt_terrain_solid(terrain, x, y, z) ? 0 : UINT8_MAX;
            relax(plan, y * nx + x, -1);
        }
    for (int y = ny - 2; y > 0; y--)
        for (int x = nx - 2; x > 0; x--)
            relax(plan, y * nx + x, 1);
}

/* How far a ray goes, along one axis, before it leaves the `room` - 1 cells beyond `cell`. */
static float to_leave(float start, float inverse, int cell, int room)
{
    return ((float)(inverse > 0 ? cell + room : cell + 1 - room) - start) * inverse;
}

/* The ray crosses at once the whole square of cells that `room` shows to be free. */
float tt_plan_ray(const tt_plan *plan, tt_xy from, tt_xy direction, float most)
{
    /* In cells, shifted so that truncating gives the cell. */
    float x = from.x * plan->per_metre + 0.5F, y = from.y * plan->per_metre + 0.5F;
    float per_x = fabsf(direction.x) > 1e-9F ? 1 / direction.x : 1e9F;
    float per_y = fabsf(direction.y) > 1e-9F ? 1 / direction.y : 1e9F;
    const float nudge = 1e-3F;
    for (float gone = 0, end = most * plan->per_metre; gone < end;) {
        int column = (int)(x + gone * direction.x), row = (int)(y + gone * direction.y);
        int room = plan->room[row * plan->nx + column];
        if (room == 0)
            return gone * plan->scale;
        float across = to_leave(x, per_x, column, room), along = to_leave(y, per_y, row, room);
        gone = TT_MAX(gone, TT_MIN(across, along)) + nudge;
    }
    return most;
}

bool tt_plan_sees(const tt_plan *plan, int from, int to)
{
    tt_xy start = tt_plan_centre(plan, TT_MIN(from, to));
    tt_xy offset = tt_xy_sub(tt_plan_centre(plan, TT_MAX(from, to)), start);
    float length = tt_xy_length(offset);
    return tt_plan_ray(plan, start, tt_xy_unit(offset), length) >= length;
}

float tt_plan_nearest(const tt_plan *plan, tt_xy at, float most, tt_xy *towards)
{
    if (tt_plan_clearance(plan, at) >= most)
        return most;
    int low = tt_plan_cell(plan, (tt_xy){at.x - most, at.y - most});
    int high = tt_plan_cell(plan, (tt_xy){at.x + most, at.y + most});
    float nearest = most, half = plan->scale / 2;
    for (int y = low / plan->nx; y <= high / plan->nx; y++)
        for (int x = low % plan->nx; x <= high % plan->nx; x++) {
            if (plan->room[y * plan->nx + x])
                continue;
            tt_xy offset = {(float)x * plan->scale - at.x, (float)y * plan->scale - at.y};
            offset.x -= TT_CLAMP(offset.x, -half, half);
            offset.y -= TT_CLAMP(offset.y, -half, half);
            if (tt_xy_length(offset) < nearest) {
                nearest = tt_xy_length(offset);
                *towards = tt_xy_unit(offset);
            }
        }
    return nearest;
}
