/* Sensing and laying pheromones: trilinear, on the air corners of a cell. */
#ifndef TT_SIM_KERNELS_SMELL_H
#define TT_SIM_KERNELS_SMELL_H

#include "sim/kernels/space.h"
#include "termitune/common/maths.h"

typedef struct corners {
    cells cell;
    cubes cube;
    vf weight[8]; /* x changes fastest */
    vf scale;     /* what makes them sum to 1 */
} corners;

/* The place that the reach gives, and its mirror image on the agent's other side. */
INLINE void reach_out(const tt_bodies *bodies, int first, tt_reach reach, v3 places[2])
{
    v3 heading = load3(bodies->heading, first), normal = load3(bodies->normal, first);
    v3 place = moved(load3(bodies->position, first), normal, splat(reach.up));
    place = moved(place, heading, splat(reach.ahead));
    v3 aside = scaled(cross(normal, heading), splat(reach.left));
    places[0] = (v3){place.x + aside.x, place.y + aside.y, place.z + aside.z};
    places[1] = (v3){place.x - aside.x, place.y - aside.y, place.z - aside.z};
}

INLINE vf rounded(vf part)
{
    return only(part >= 0.5F, splat(1));
}

INLINE v3 shares(const cells *cell, bool nearest)
{
    return nearest ? (v3){rounded(cell->part.x), rounded(cell->part.y), rounded(cell->part.z)}
                   : cell->part;
}

INLINE vf trilinear(v3 t, int corner)
{
    return (corner & 1 ? t.x : 1 - t.x) * (corner & 2 ? t.y : 1 - t.y) *
           (corner & 4 ? t.z : 1 - t.z);
}

/* Soil corners get no weight, unless the place has no air corner at all. Returns the weights' sum,
 * added in pairs as by tt_field_sample, or else one by one. */
INLINE vf weigh(corners *at, bool nearest, bool in_pairs)
{
    v3 t = shares(&at->cell, nearest);
    vf lower[4], upper[4], columns[4];
#pragma GCC unroll 4
    for (int corner = 0; corner < 4; corner++) {
        lower[corner] = only_with_bit(~at->cube.lower, 8 * corner + 7, trilinear(t, corner));
        upper[corner] = only_with_bit(~at->cube.upper, 8 * corner + 7, trilinear(t, corner + 4));
        columns[corner] = lower[corner] + upper[corner];
    }
    vf total = in_pairs ? (columns[0] + columns[1]) + (columns[2] + columns[3])
                        : columns[0] + columns[1] + columns[2] + columns[3];
    vi buried = total < 1e-6F;
#pragma GCC unroll 4
    for (int corner = 0; corner < 4; corner++) {
        at->weight[corner] = pick(buried, trilinear(t, corner), lower[corner]);
        at->weight[corner + 4] = pick(buried, trilinear(t, corner + 4), upper[corner]);
    }
    return pick(buried, splat(1), total);
}

INLINE int pair_offset(const tt_lattice *lattice, int pair)
{
    return (pair & 1) * lattice->row + (pair >> 1) * lattice->plane;
}

INLINE vf sample(const tt_lattice *lattice, const float *values, const corners *at)
{
    vf sum = splat(0);
#pragma GCC unroll 4
    for (int corner = 0; corner < 8; corner += 2) {
        vf west, east;
        gather_pairs(values + pair_offset(lattice, corner / 2), at->cell.index, &west, &east);
        sum +=
            west * (at->weight[corner] * at->scale) + east * (at->weight[corner + 1] * at->scale);
    }
    return sum;
}

/* Agents are taken in groups, one pass at a time, so that the CPU can overlap their latencies. */
enum { GROUP = 128 };

/* Fills `at` with one or two sides of each vector of agents in turn, and returns its length. */
INLINE int weigh_group(const tt_terrain *terrain, const tt_bodies *bodies, int first, int sides,
                       tt_reach reach, bool nearest, corners *at)
{
    const tt_lattice *lattice = &terrain->lattice;
    int count = 0;
    for (int i = first, end = TT_MIN(first + GROUP / sides, bodies->count); i < end; i += LANES) {
        v3 places[2];
        reach_out(bodies, i, reach, places);
#pragma GCC unroll 2
        for (int side = 0; side < sides; side++)
            locate(lattice, inside(lattice, places[side]), &at[count++].cell);
    }
    for (int i = 0; i < count; i++)
        at[i].cube = cubes_of(terrain, &at[i].cell);
    for (int i = 0; i < count; i++)
        at[i].scale = 1 / weigh(&at[i], nearest, false);
    return count;
}

static inline void sense(const tt_terrain *given_terrain, const tt_bodies *given_bodies,
                         tt_reach reach, bool nearest, const tt_reading *readings, int count)
{
    const tt_terrain *terrain =
        &(const tt_terrain){.lattice = given_terrain->lattice, .cubes = given_terrain->cubes};
    const tt_bodies own_bodies = *given_bodies, *bodies = &own_bodies;
    for (int first = 0; first < bodies->count; first += GROUP / 2) {
        corners at[GROUP / LANES];
        int vectors = weigh_group(terrain, bodies, first, 2, reach, nearest, at);
        for (const tt_reading *reading = readings; reading < readings + count; reading++) {
            vf sums[GROUP / LANES];
            for (int i = 0; i < vectors; i++)
                sums[i] = splat(0);
            for (int layer = 0; layer < 2; layer++)
                for (int i = 0; reading->layers[layer] && i < vectors; i++)
                    sums[i] += sample(&terrain->lattice, reading->layers[layer], &at[i]);
            for (int i = 0; i < vectors; i++)
                store(reading->out[i % 2] + first + i / 2 * LANES, sums[i]);
        }
    }
}

INLINE void add_columns(const tt_lattice *lattice, const float *values, const corners *at,
                        vf columns[4])
{
#pragma GCC unroll 2
    for (int corner = 0; corner < 4; corner += 2) {
        vf low[2], high[2];
        const float *row = values + pair_offset(lattice, corner / 2);
        gather_pairs(row, at->cell.index, &low[0], &low[1]);
        gather_pairs(row + lattice->plane, at->cell.index, &high[0], &high[1]);
        columns[corner] += low[0] * at->weight[corner] + high[0] * at->weight[corner + 4];
        columns[corner + 1] += low[1] * at->weight[corner + 1] + high[1] * at->weight[corner + 5];
    }
}

/* The places above the chosen agents. Spare lanes take the first agent's. */
INLINE v3 above_chosen(const tt_bodies *bodies, const int32_t *agents, int count, float height)
{
    int32_t last[LANES];
    if (count < LANES) {
        for (int lane = 0; lane < LANES; lane++)
            last[lane] = agents[lane < count ? lane : 0];
        agents = last;
    }
    vf place[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++)
        place[axis] = (vf)gather(bodies->position[axis], agents) +
                      (vf)gather(bodies->normal[axis], agents) * height;
    return (v3){place[0], place[1], place[2]};
}

static inline void probe(const tt_terrain *terrain, const tt_bodies *bodies, tt_chosen chosen,
                         float height, bool nearest, const tt_reading *reading)
{
    const tt_lattice lattice = terrain->lattice;
    for (int first = 0; first < chosen.count; first += GROUP) {
        corners at[GROUP / LANES];
        vf totals[GROUP / LANES];
        int agents = TT_MIN(GROUP, chosen.count - first);
        for (int i = 0; i < agents; i += LANES) {
            v3 place = above_chosen(bodies, chosen.agents + first + i, agents - i, height);
            locate(&lattice, inside(&lattice, place), &at[i / LANES].cell);
        }
        for (int i = 0; i < agents; i += LANES) {
            at[i / LANES].cube = cubes_of(terrain, &at[i / LANES].cell);
            totals[i / LANES] = weigh(&at[i / LANES], nearest, true);
        }
        for (int i = 0; i < agents; i += LANES) {
            vf columns[4] = {splat(0), splat(0), splat(0), splat(0)};
            for (int layer = 0; layer < 2; layer++)
                if (reading->layers[layer])
                    add_columns(&lattice, reading->layers[layer], &at[i / LANES], columns);
            vf sum = (columns[0] + columns[1]) + (columns[2] + columns[3]);
            store_first(reading->out[0] + first + i, (vi)(sum / totals[i / LANES]), agents - i);
        }
    }
}

INLINE void scatter(const tt_lattice *lattice, float *values, corners *at, vf amounts, int count)
{
    for (int corner = 0; corner < 8; corner++)
        at->weight[corner] = at->weight[corner] * at->scale * amounts;
    for (int lane = 0; lane < count; lane++)
#pragma GCC unroll 4
        for (int corner = 0; corner < 8; corner += 2) {
            float *west = values + pair_offset(lattice, corner / 2) + at->cell.index[lane];
            west[0] += at->weight[corner][lane];
            west[1] += at->weight[corner + 1][lane];
        }
}

static inline void lay(const tt_terrain *terrain, const tt_bodies *bodies, tt_reach reach,
                       bool nearest, const float *amounts, float *values, tt_extent *extent)
{
    const tt_lattice lattice = terrain->lattice;
    vf low[2] = {splat(TT_MAX_SIDE), splat(TT_MAX_SIDE)}, high[2] = {splat(-2), splat(-2)};
    for (int first = 0; first < bodies->count; first += GROUP) {
        corners at[GROUP / LANES];
        int agents = TT_MIN(GROUP, bodies->count - first);
        weigh_group(terrain, bodies, first, 1, reach, nearest, at);
        for (int i = 0; i < agents; i += LANES) {
            corners *these = &at[i / LANES];
            vf amount = clamp(load(amounts + first + i), 0, 1e6F);
            vi laying = (amount > 0) & (lane_numbers() < agents - i);
            if (!any(laying))
                continue;
            for (int axis = 0; axis < 2; axis++) {
                vf cell = to_float(axis ? these->cell.z : these->cell.y);
                low[axis] = pick(laying, lesser(cell, low[axis]), low[axis]);
                high[axis] = pick(laying, greater(cell, high[axis]), high[axis]);
            }
            scatter(&lattice, values, these, amount, TT_MIN(LANES, agents - i));
        }
    }
    for (int axis = 0; axis < 2; axis++)
        for (int lane = 0; lane < LANES; lane++) {
            extent->low[axis] = TT_MIN(extent->low[axis], (int)low[axis][lane]);
            extent->high[axis] = TT_MAX(extent->high[axis], (int)high[axis][lane] + 1);
        }
}

#endif
