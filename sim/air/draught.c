#include "sim/air/draught.h"

#define LANES 4
#include "sim/kernels/vector.h"

/* The steps of `unit` in the greatest velocity. */
static const float steps = 32000;

/* The planes with the spare one on top. What lies between their rows is 0. */
static int count_of(const tt_lattice *lattice)
{
    return lattice->plane * (lattice->nz + 1) - lattice->row;
}

/* The bits of floats without their signs are in the same order as their sizes. */
static float greatest_size(const float *values, int count)
{
    vi most[2] = {0};
    for (int i = 0; i < count; i += 2 * LANES)
        for (int half = 0; half < 2; half++)
            most[half] =
                (vi)greater((vf)((vi)load(values + i + half * LANES) & INT32_MAX), (vf)most[half]);
    vf both = greater((vf)most[0], (vf)most[1]);
    return TT_MAX(TT_MAX(both[0], both[1]), TT_MAX(both[2], both[3]));
}

void tt_draught_set(tt_draught *draught, float *const velocity[3])
{
    int count = count_of(&draught->lattice);
    float fastest = 1e-20F;
    for (int axis = 0; axis < 3; axis++) {
        float along = greatest_size(velocity[axis], count);
        fastest = TT_MAX(fastest, along);
    }
    draught->unit = fastest / steps;
    float scale = steps / fastest;
    for (int axis = 0; axis < 3; axis++) {
        int16_t *restrict to = draught->velocity[axis];
        const float *from = velocity[axis];
        for (int i = 0; i < count; i++)
            to[i] = (int16_t)(from[i] * scale + copysignf(0.5F, from[i]));
    }
    tt_draught_measure(draught);
}

/* A quarter of what goes out along an axis, rounded up, so that the sum of three fits 16 bits. */
static inline uint16_t quarter_out(int16_t low, int16_t high)
{
    int16_t back = TT_MIN(low, (int16_t)0), forth = TT_MAX(high, (int16_t)0);
    return (uint16_t)(((uint16_t)(forth - back) >> 2) + 1);
}

void tt_draught_measure(tt_draught *draught)
{
    const tt_lattice lattice = draught->lattice;
    const int16_t *u = draught->velocity[0], *v = draught->velocity[1], *w = draught->velocity[2];
    uint16_t most = 0;
    for (int i = 0; i < lattice.plane * lattice.nz - lattice.row; i++) {
        uint16_t out =
            (uint16_t)(quarter_out(u[i], u[i + 1]) + quarter_out(v[i], v[i + lattice.row]) +
                       quarter_out(w[i], w[i + lattice.plane]));
        most = TT_MAX(most, out);
    }
    draught->outflow = 4 * (float)most * draught->unit;
}

void tt_draught_sample(const tt_draught *draught, const tt_terrain *terrain,
                       const float position[3], float velocity[3])
{
    const int strides[3] = {1, draught->lattice.row, draught->lattice.plane};
    tt_cell cell = tt_lattice_cell(&terrain->lattice, position);
    float total = 0, sum[3] = {0};
    for (int corner = 0; corner < 8; corner++) {
        int at[3];
        float weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            at[axis] = cell.at[axis] + (corner >> axis & 1);
            weight *= corner >> axis & 1 ? cell.part[axis] : 1 - cell.part[axis];
        }
        if (tt_terrain_solid(terrain, at[0], at[1], at[2]))
            continue;
        total += weight;
        int index = tt_lattice_index(&draught->lattice, at[0], at[1], at[2]);
        for (int axis = 0; axis < 3; axis++) {
            const int16_t *faces = draught->velocity[axis] + index;
            sum[axis] += weight * (float)(faces[0] + faces[strides[axis]]);
        }
    }
    for (int axis = 0; axis < 3; axis++)
        velocity[axis] = total > 0 ? sum[axis] / total * (draught->unit / 2) : 0;
}
