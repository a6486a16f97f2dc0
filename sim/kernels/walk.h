/* A step along the surface of the soil. */
#ifndef TT_SIM_KERNELS_WALK_H
#define TT_SIM_KERNELS_WALK_H

#include "sim/block.h"
#include "sim/kernels/space.h"
#include "termitune/common/maths.h"

/* Moves of a few vectors of agents, made one pass at a time so that the CPU can overlap them. */
enum { WALKERS = 128, PROJECTIONS = 4 };

typedef struct stride {
    v3 place, heading;
    cells cell;
    v3 gradient;
    vf steepness; /* the gradient's square */
    vf excess;    /* of the density over the surface's */
    vi landed, moving;
    int32_t anchor_index[LANES];
    v3 normal, carried;
    vi air; /* around the old anchor */
} stride;

/* To the left about the normal, by the series of the half angle, good to 0.01 rad at pi. */
INLINE v3 turned(v3 heading, v3 normal, vf angle)
{
    vf half = angle * 0.5F, square = half * half;
    vf sine = half * (1 + square * (-1 / 6.F + square * (1 / 120.F)));
    vf cosine = 1 + square * (-0.5F + square * (1 / 24.F + square * (-1 / 720.F)));
    return moved(scaled(heading, cosine * cosine - sine * sine), cross(normal, heading),
                 2 * sine * cosine);
}

/* The direction in the plane of `normal`, of length 1; `fallback` if it has next to none. */
INLINE v3 tangent(v3 direction, v3 normal, v3 fallback)
{
    v3 flat = moved(direction, normal, -dot(direction, normal));
    vf square = dot(flat, flat);
    return pick3(square > 1e-4F, scaled(flat, 1 / root(square)), fallback);
}

INLINE v3 turned_at_edges(const tt_lattice *lattice, bool to_centre, v3 place, v3 heading,
                          v3 normal)
{
    v3 held = inside(lattice, place);
    vi x = held.x != place.x, y = held.y != place.y, z = held.z != place.z;
    if (!any(x | y | z))
        return heading;
    v3 wanted = {pick(x, -heading.x, heading.x), pick(y, -heading.y, heading.y),
                 pick(z, -heading.z, heading.z)};
    if (to_centre)
        wanted = pick3(x | y,
                       (v3){(float)(lattice->nx - 1) / 2 - held.x,
                            (float)(lattice->ny - 1) / 2 - held.y, splat(0)},
                       wanted);
    return pick3(x | y | z, tangent(wanted, normal, scaled(heading, splat(-1))), heading);
}

INLINE void set_out(const tt_terrain *terrain, const tt_bodies *bodies, const tt_gait *gait,
                    int first, stride *next)
{
    v3 normal = load3(bodies->normal, first);
    vf angle = clamp(load(gait->turn + first), -gait->max_turn, gait->max_turn);
    v3 heading = turned(load3(bodies->heading, first), normal, angle);
    /* A refused move is tried again at less than half the length. */
    vf length = pick(has_bit(load_int(bodies->rejections + first), 0), splat(0.4F * gait->speed),
                     splat(gait->speed));
    v3 place = moved(load3(bodies->position, first), heading,
                     length * clamp(load(gait->pace + first), 0, 1));
    next->heading = turned_at_edges(&terrain->lattice, gait->to_centre, place, heading, normal);
    next->place = inside(&terrain->lattice, place);
    locate(&terrain->lattice, next->place, &next->cell);
    store_first(next->anchor_index,
                index_of(&terrain->lattice, load_int(bodies->anchor[0] + first),
                         load_int(bodies->anchor[1] + first), load_int(bodies->anchor[2] + first)),
                LANES);
}

/* The bilinear density in a quad, and its slopes along x and y. */
INLINE v3 quad_slopes(vi quad, v3 part)
{
    vf a = to_float(byte_of(quad, 0)), b = to_float(byte_of(quad, 1));
    vf c = to_float(byte_of(quad, 2)), d = to_float(byte_of(quad, 3));
    vf near_slope = b - a, far_slope = d - c;
    vf near = a + near_slope * part.x, across = (c + far_slope * part.x) - near;
    return (v3){near_slope + (far_slope - near_slope) * part.y, across, near + across * part.y};
}

/* Finds how far each agent is from the surface, and returns whether any still has to move. */
INLINE bool survey(const tt_terrain *terrain, stride *next, float tolerance)
{
    cubes cube = cubes_of(terrain, &next->cell);
    v3 part = next->cell.part;
    v3 lower = quad_slopes(cube.lower, part), upper = quad_slopes(cube.upper, part);
    v3 gradient = {lower.x + (upper.x - lower.x) * part.z, lower.y + (upper.y - lower.y) * part.z,
                   upper.z - lower.z};
    vf excess = lower.z + gradient.z * part.z - TT_SURFACE;
    vf steepness = dot(gradient, gradient);
    vi sloped = steepness >= 25;
    vi near = excess * excess < steepness * (tolerance * tolerance);
    next->gradient = gradient;
    next->steepness = steepness;
    next->excess = excess;
    next->landed = sloped & near;
    next->moving = sloped & ~near;
    return any(next->moving);
}

/* One step of Newton's method towards the surface. Those who have landed stay, so the result does
 * not depend on who shares the vector. */
INLINE void approach(const tt_lattice *lattice, stride *next)
{
    vf inverse = 1 / root(next->steepness);
    vf back = clamp(next->excess * inverse, -0.35F, 0.35F) * inverse;
    next->place = pick3(next->moving, inside(lattice, moved(next->place, next->gradient, -back)),
                        next->place);
    locate(lattice, next->place, &next->cell);
}

INLINE void land(const tt_terrain *terrain, stride *strides, int count)
{
    uint64_t busy = (UINT64_C(1) << count) - 1; /* a bit a vector */
    for (int round = 0; busy; round++) {
        bool last = round == PROJECTIONS;
        uint64_t still = 0;
        for (; busy; busy &= busy - 1) {
            int i = __builtin_ctzll(busy);
            still |= (uint64_t)survey(terrain, &strides[i], last ? 0.1F : 0.03F) << i;
        }
        busy = last ? 0 : still;
        for (uint64_t left = busy; left; left &= left - 1)
            approach(&terrain->lattice, &strides[__builtin_ctzll(left)]);
    }
}

/* By axis, the sides of a block, with nothing beyond it. A cell that starts at an offset of -2 to 1
 * from the block's centre has the entries offset + 2 and offset + 3 as its own two sides. */
static const int32_t block_sides[3][9] = {
    {0, TT_BLOCK_LOW_X, TT_BLOCK_LOW_X << 1, TT_BLOCK_LOW_X << 2},
    {0, TT_BLOCK_LOW_Y, TT_BLOCK_LOW_Y << 3, TT_BLOCK_LOW_Y << 6},
    {0, TT_BLOCK_LOW_Z, TT_BLOCK_LOW_Z << 9, TT_BLOCK_LOW_Z << 18}};

/* Narrows a set of a cell's corners to one side along an axis, and returns that side: 0 or 1. */
INLINE vi choose_side(vi *set, vi low, vi high, vi prefer_high)
{
    vi go_high = ((*set & low) == 0) | (prefer_high & ((*set & high) != 0));
    *set &= pick_int(go_high, high, low);
    return -go_high;
}

/* The anchor test: a move stands only if air joins the anchor, within its block, to a corner of the
 * new cell. That corner is the new anchor. So no agent passes a wall that gas cannot pass. */
INLINE vi reanchor(const stride *next, v3 normal, vi air, vi anchor[3])
{
    vi x = next->cell.x - anchor[0] + 2, y = next->cell.y - anchor[1] + 2,
       z = next->cell.z - anchor[2] + 2;
    vi west = look_up(block_sides[0], x), east = look_up(block_sides[0] + 1, x);
    vi south = look_up(block_sides[1], y), north = look_up(block_sides[1] + 1, y);
    vi below = look_up(block_sides[2], z), above = look_up(block_sides[2] + 1, z);
    vi set = has_bit(air, 13) & air & (TT_BLOCK_CENTRE | TT_BLOCK_FACES);
    set = TT_BLOCK_GROW(set) & air;
    set = TT_BLOCK_GROW(set) & air & (west | east) & (south | north) & (below | above);
    vi joined = set != 0;
    v3 aim = moved(next->place, normal, splat(0.3F));
    anchor[2] =
        next->cell.z + choose_side(&set, below, above, aim.z - to_float(next->cell.z) >= 0.5F);
    anchor[1] =
        next->cell.y + choose_side(&set, south, north, aim.y - to_float(next->cell.y) >= 0.5F);
    anchor[0] =
        next->cell.x + choose_side(&set, west, east, aim.x - to_float(next->cell.x) >= 0.5F);
    return joined;
}

INLINE void touch_down(const tt_terrain *terrain, stride *next)
{
    next->normal = scaled(next->gradient, -1 / root(next->steepness));
    next->air = gather(terrain->air, next->anchor_index);
}

/* Takes or refuses the move, and returns the rejections. */
INLINE vi arrive(const tt_bodies *bodies, int first, stride *next)
{
    int count = bodies->count - first;
    const vi old[3] = {load_int(bodies->anchor[0] + first), load_int(bodies->anchor[1] + first),
                       load_int(bodies->anchor[2] + first)};
    vi anchor[3] = {old[0], old[1], old[2]};
    vi air = next->air;
    v3 before = load3(bodies->normal, first), normal = next->normal;
    vf bend = dot(before, normal);
    vi taken = next->landed & (bend > -0.2F) & reanchor(next, normal, air, anchor);

    /* The rotation that takes the old normal to the new one carries the heading along. */
    v3 sum = {before.x + normal.x, before.y + normal.y, before.z + normal.z};
    v3 carried = moved(next->heading, sum, -dot(next->heading, normal) / (1 + bend));
    next->normal = pick3(taken, normal, before);
    next->carried = pick3(taken, carried, next->heading);
    store3(bodies->position, first, pick3(taken, next->place, load3(bodies->position, first)),
           count);
    for (int axis = 0; axis < 3; axis++)
        store_first(bodies->anchor[axis] + first, pick_int(taken, anchor[axis], old[axis]), count);

    vi lost = ~has_bit(air, 13) | (air == TT_BLOCK_ALL);
    vi rejections =
        ~taken & pick_int(lost, TT_LOST + (vi){0}, load_int(bodies->rejections + first) + 1);
    store_first(bodies->rejections + first, rejections, count);
    return rejections & (lane_numbers() < count);
}

INLINE void straighten(const tt_bodies *bodies, int first, const stride *next)
{
    int count = bodies->count - first;
    store3(bodies->heading, first, tangent(next->carried, next->normal, next->heading), count);
    store3(bodies->normal, first, next->normal, count);
}

static inline int walk(const tt_terrain *given_terrain, const tt_bodies *given_bodies,
                       const tt_gait *given_gait)
{
    /* Copies, which no store can change, so that the compiler need not read them again and again.
     */
    const tt_terrain *terrain = &(const tt_terrain){.lattice = given_terrain->lattice,
                                                    .cubes = given_terrain->cubes,
                                                    .air = given_terrain->air};
    const tt_bodies own_bodies = *given_bodies, *bodies = &own_bodies;
    const tt_gait own_gait = *given_gait, *gait = &own_gait;
    vf worst = splat(0);
    for (int first = 0; first < bodies->count; first += WALKERS) {
        stride strides[WALKERS / LANES];
        int vectors = (TT_MIN(WALKERS, bodies->count - first) + LANES - 1) / LANES;
        for (int i = 0; i < vectors; i++)
            set_out(terrain, bodies, gait, first + i * LANES, &strides[i]);
        land(terrain, strides, vectors);
        for (int i = 0; i < vectors; i++)
            touch_down(terrain, &strides[i]);
        for (int i = 0; i < vectors; i++)
            worst = greater(worst, to_float(arrive(bodies, first + i * LANES, &strides[i])));
        for (int i = 0; i < vectors; i++)
            straighten(bodies, first + i * LANES, &strides[i]);
    }
    int most = 0;
    for (int lane = 0; lane < LANES; lane++)
        most = TT_MAX(most, (int)worst[lane]);
    return most;
}

#endif
