#include "sim/models/wayfinders/floor.h"

const int tt_way_steps[TT_WAYS][2] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                      {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

tt_floor tt_floor_of(const tt_sim *sim)
{
    return (tt_floor){*tt_sim_lattice(sim), tt_sim_soil(sim)};
}

int tt_floor_place(const tt_floor *floor, const tt_point *point)
{
    return point->given ? (int)(point->y + 0.5) * floor->lattice.nx + (int)(point->x + 0.5)
                        : TT_NOWHERE;
}

unsigned tt_floor_ways(const tt_floor *floor, int x, int y)
{
    int highest = tt_floor_level(floor, x, y) + 1;
    unsigned open = 0;
    for (int way = 0; way < TT_WAYS; way++) {
        int to_x = x + tt_way_steps[way][0], to_y = y + tt_way_steps[way][1];
        bool inside =
            to_x >= 0 && to_y >= 0 && to_x < floor->lattice.nx && to_y < floor->lattice.ny;
        open |= (unsigned)(inside && tt_floor_level(floor, to_x, to_y) <= highest) << way;
    }
    const unsigned straight = 0x55;
    unsigned flanked = (open << 1 | open >> 7) & (open >> 1 | open << 7);
    return open & (straight | flanked);
}

void tt_floor_position(const tt_floor *floor, int place, float position[3])
{
    int x = place % floor->lattice.nx, y = place / floor->lattice.nx;
    position[0] = (float)x;
    position[1] = (float)y;
    position[2] = TT_MAX((float)tt_floor_level(floor, x, y) - 0.5F, 0);
}

int tt_stepper_place(const tt_sim *sim, const tt_point *point)
{
    tt_floor floor = tt_floor_of(sim);
    return tt_floor_place(&floor, point);
}

int tt_stepper_level(const tt_sim *sim, int place)
{
    tt_floor floor = tt_floor_of(sim);
    return tt_floor_level(&floor, place % floor.lattice.nx, place / floor.lattice.nx);
}

void tt_stepper_position(const tt_sim *sim, int place, float position[3])
{
    tt_floor floor = tt_floor_of(sim);
    tt_floor_position(&floor, place, position);
}

unsigned tt_stepper_ways(const tt_sim *sim, int place, int ends[TT_WAYS])
{
    tt_floor floor = tt_floor_of(sim);
    int nx = floor.lattice.nx;
    for (int way = 0; way < TT_WAYS; way++)
        ends[way] = place + tt_way_steps[way][1] * nx + tt_way_steps[way][0];
    return tt_floor_ways(&floor, place % nx, place / nx);
}
