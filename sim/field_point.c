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
    vf lower = only((terrain->quads[index] & solid) == 0, flat * (1 - z));
    vf upper = only((terrain->quads[index + terrain->lattice.plane] & solid) == 0, flat * z);
    float total = sum_of(lower + upper);
    if (total < 1e-6F)
        return (corners){cell, index, {flat * (1 - z), flat * z}, 1};
    return (corners){cell, index, {lower, upper}, total};
}

void tt_field_add(tt_field *field, const float position[3], float amount)
{
    if (!(amount > 0))
        return;
    const tt_terrain *terrain = field->stencil.terrain;
    tt_layer *layer = tt_field_receiver(field);
    corners at = corners_at(terrain, position, field->params->interpolate_placing);
    for (int level = 0; level < 2; level++) {
        float *values = &layer->values[at.index + level * terrain->lattice.plane];
        vf shares = at.weight[level] * (TT_MIN(amount, 1e12F) / at.total);
        for (int corner = 0; corner < 4; corner++)
            values[corner / 2 * terrain->lattice.row + corner % 2] += shares[corner];
    }
    int y = at.cell.at[1], z = at.cell.at[2];
    tt_extent_widen(&layer->extent, (tt_extent){{y, z}, {y + 1, z + 1}});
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
