/* Sensing and laying at single places, as the kernels do it for whole swarms. The four corners of a
 * cell's floor, or of its ceiling, are one vector. */
#include "sim/field.h"

#define LANES 4
#include "sim/kernels/vector.h"

typedef struct corners {
    tt_cell cell;
    int index;
    vf weight[2];
    float total;
} corners;

INLINE float sum_of(vf v)
{
    return (v[0] + v[1]) + (v[2] + v[3]);
}

/* Trilinear weights on the air corners, or on all if there is none. */
INLINE corners corners_at(const tt_terrain *terrain, const float position[3], bool interpolate)
{
    tt_cell cell = tt_lattice_cell(&terrain->lattice, position);
    int index = tt_lattice_index(&terrain->lattice, cell.at[0], cell.at[1], cell.at[2]);
    for (int axis = 0; axis < 3 && !interpolate; axis++)
        cell.part[axis] = (float)(cell.part[axis] >= 0.5F);
    float x = cell.part[0], y = cell.part[1], z = cell.part[2];
    vf flat = (vf){1 - x, x, 1 - x, x} * (vf){1 - y, 1 - y, y, y};
    const vu solid = {1U << 7, 1U << 15, 1U << 23, 1U << 31};
    vf lower = only((terrain->cubes[index].lower & solid) == 0, flat * (1 - z));
    vf upper = only((terrain->cubes[index].upper & solid) == 0, flat * z);
    float total = sum_of(lower + upper);
    if (total < 1e-6F)
        return (corners){cell, index, {flat * (1 - z), flat * z}, 1};
    return (corners){cell, index, {lower, upper}, total};
}

static uint64_t solid_corners(const tt_terrain *terrain, int index)
{
    tt_cube cube = terrain->cubes[index];
    return ((uint64_t)cube.upper << 32 | cube.lower) & 0x8080808080808080;
}

static void aim(tt_outlet *outlet, const tt_field *field, const float position[3])
{
    const tt_terrain *terrain = field->stencil.terrain;
    corners at = corners_at(terrain, position, field->params->interpolate_placing);
    *outlet = (tt_outlet){.position = {position[0], position[1], position[2]},
                          .interpolated = field->params->interpolate_placing,
                          .solid = solid_corners(terrain, at.index),
                          .y = at.cell.at[1],
                          .z = at.cell.at[2],
                          .index = at.index,
                          .total = at.total};
    store(outlet->weights[0], at.weight[0]);
    store(outlet->weights[1], at.weight[1]);
}

static bool still_aimed(const tt_outlet *outlet, const tt_field *field, const float position[3])
{
    return outlet->total > 0 && outlet->position[0] == position[0] &&
           outlet->position[1] == position[1] && outlet->position[2] == position[2] &&
           outlet->interpolated == field->params->interpolate_placing &&
           outlet->solid == solid_corners(field->stencil.terrain, outlet->index);
}

INLINE void pour(const tt_lattice *lattice, float *values, const tt_outlet *outlet, float amount)
{
    for (int level = 0; level < 2; level++) {
        float *near = &values[outlet->index + level * lattice->plane], *far = near + lattice->row;
        vf shares = load(outlet->weights[level]) * (amount / outlet->total);
        for (int x = 0; x < 2; x++) {
            near[x] += shares[x];
            far[x] += shares[2 + x];
        }
    }
}

void tt_field_add_at_each(tt_field *field, const float (*positions)[3], tt_outlet *outlets,
                          int count, float amount)
{
    const tt_lattice lattice = field->stencil.terrain->lattice;
    tt_layer *layer = tt_field_receiver(field);
    tt_extent extent = layer->extent;
    for (int i = 0; i < count && amount > 0; i++) {
        tt_outlet *outlet = &outlets[i];
        if (!still_aimed(outlet, field, positions[i]))
            aim(outlet, field, positions[i]);
        pour(&lattice, layer->values, outlet, TT_MIN(amount, 1e12F));
        tt_extent_widen(&extent,
                        (tt_extent){{outlet->y, outlet->z}, {outlet->y + 1, outlet->z + 1}});
    }
    layer->extent = extent;
}

void tt_field_add(tt_field *field, const float position[3], float amount)
{
    tt_field_add_at_each(field, (const float(*)[3])position, &(tt_outlet){0}, 1, amount);
}

INLINE vf weighted(const tt_lattice *lattice, const float *values, const corners *at)
{
    const float *low = values + at->index, *high = low + lattice->plane;
    int row = lattice->row;
    return (vf){low[0], low[1], low[row], low[row + 1]} * at->weight[0] +
           (vf){high[0], high[1], high[row], high[row + 1]} * at->weight[1];
}

float tt_field_sample(const tt_field *field, const float position[3])
{
    const tt_terrain *terrain = field->stencil.terrain;
    corners at = corners_at(terrain, position, field->params->interpolate_sensing);
    vf sum = splat(0);
    if (tt_layer_in_use(&field->gas))
        sum += weighted(&terrain->lattice, field->gas.values, &at);
    if (tt_layer_in_use(&field->liquid))
        sum += weighted(&terrain->lattice, field->liquid.values, &at);
    return sum_of(sum) / at.total;
}
