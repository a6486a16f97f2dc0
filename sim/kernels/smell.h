/* Sensing and laying pheromones: trilinear, on the air corners of a cell. */
#ifndef TT_SIM_KERNELS_SMELL_H
#define TT_SIM_KERNELS_SMELL_H

#include "sim/kernels/space.h"
#include "termitune/common/maths.h"

typedef struct corners {
    vf weight[8]; /* x changes fastest; they sum to 1 */
    int32_t index[LANES];
    vf y, z; /* of the cell */
} corners;

INLINE v3 reached(const tt_bodies *bodies, int first, tt_reach reach)
{
    v3 heading = load3(bodies->heading, first), normal = load3(bodies->normal, first);
    v3 place = moved(load3(bodies->position, first), normal, splat(reach.up));
    place = moved(place, heading, splat(reach.ahead));
    return moved(place, cross(normal, heading), splat(reach.left));
}

INLINE vf rounded(vf part)
{
    return only(part >= 0.5F, splat(1));
}

/* Soil corners get no weight, unless the place has no air corner at all. */
INLINE void weigh(const tt_terrain *terrain, v3 place, bool nearest, corners *out)
{
    cells cell = cells_at(terrain, inside(&terrain->lattice, place));
    v3 t = nearest ? (v3){rounded(cell.part.x), rounded(cell.part.y), rounded(cell.part.z)}
                   : cell.part;
    const vf flat[4] = {(1 - t.x) * (1 - t.y), t.x * (1 - t.y), (1 - t.x) * t.y, t.x * t.y};
    vf total = splat(0);
#pragma GCC unroll 4
    for (int corner = 0; corner < 4; corner++) {
        vf lower = pick(has_bit(cell.lower, 8 * corner + 7), splat(0), 1 - t.z);
        vf upper = pick(has_bit(cell.upper, 8 * corner + 7), splat(0), t.z);
        out->weight[corner] = flat[corner] * lower;
        out->weight[corner + 4] = flat[corner] * upper;
        total += out->weight[corner] + out->weight[corner + 4];
    }
    vi buried = total < 1e-6F;
    vf scale = 1 / pick(buried, splat(1), total);
#pragma GCC unroll 4
    for (int corner = 0; corner < 4; corner++) {
        out->weight[corner] = pick(buried, flat[corner] * (1 - t.z), out->weight[corner] * scale);
        out->weight[corner + 4] = pick(buried, flat[corner] * t.z, out->weight[corner + 4] * scale);
    }
    memcpy(out->index, &cell.index, sizeof out->index);
    out->y = to_float(cell.y);
    out->z = to_float(cell.z);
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
        gather_pairs(values + pair_offset(lattice, corner / 2), at->index, &west, &east);
        sum += west * at->weight[corner] + east * at->weight[corner + 1];
    }
    return sum;
}

/* Agents are taken in groups, one pass at a time, so that the CPU can overlap their latencies. */
enum { GROUP = 64 };

static inline void sense(const tt_terrain *terrain, const tt_bodies *bodies, tt_reach reach,
                         bool nearest, const tt_reading *readings, int count)
{
    for (int first = 0; first < bodies->count; first += GROUP) {
        corners at[GROUP / LANES];
        int agents = TT_MIN(GROUP, bodies->count - first);
        for (int i = 0; i < agents; i += LANES)
            weigh(terrain, reached(bodies, first + i, reach), nearest, &at[i / LANES]);
        for (const tt_reading *reading = readings; reading < readings + count; reading++)
            for (int i = 0; i < agents; i += LANES) {
                vf sum = splat(0);
                for (int layer = 0; layer < 2; layer++)
                    if (reading->layers[layer])
                        sum += sample(&terrain->lattice, reading->layers[layer], &at[i / LANES]);
                store(reading->out + first + i, sum);
            }
    }
}

INLINE void scatter(const tt_lattice *lattice, float *values, corners *at, vf amounts, int count)
{
    for (int corner = 0; corner < 8; corner++)
        at->weight[corner] *= amounts;
    for (int lane = 0; lane < count; lane++)
#pragma GCC unroll 8
        for (int corner = 0; corner < 8; corner++)
            values[at->index[lane] + pair_offset(lattice, corner / 2) + corner % 2] +=
                at->weight[corner][lane];
}

static inline void lay(const tt_terrain *terrain, const tt_bodies *bodies, tt_reach reach,
                       bool nearest, const float *amounts, float *values, tt_extent *extent)
{
    const tt_lattice lattice = terrain->lattice;
    vf low[2] = {splat(TT_MAX_SIDE), splat(TT_MAX_SIDE)}, high[2] = {splat(-2), splat(-2)};
    for (int first = 0; first < bodies->count; first += GROUP) {
        corners at[GROUP / LANES];
        int agents = TT_MIN(GROUP, bodies->count - first);
        for (int i = 0; i < agents; i += LANES)
            weigh(terrain, reached(bodies, first + i, reach), nearest, &at[i / LANES]);
        for (int i = 0; i < agents; i += LANES) {
            corners *these = &at[i / LANES];
            vf amount = clamp(load(amounts + first + i), 0, 1e6F);
            vi laying = (amount > 0) & (lane_numbers() < agents - i);
            if (!any(laying))
                continue;
            for (int axis = 0; axis < 2; axis++) {
                vf cell = axis ? these->z : these->y;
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
