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

INLINE void add_at(const tt_lattice *lattice, tt_layer *layer, const corners *at, float amount)
{
    for (int level = 0; level < 2; level++) {
        float *near = &layer->values[at->index + level * lattice->plane],
              *far = near + lattice->row;
        vf shares = at->weight[level] * (TT_MIN(amount, 1e12F) / at->total);
        for (int x = 0; x < 2; x++) {
            near[x] += shares[x];
            far[x] += shares[2 + x];
        }
    }
}

/* All weights of a group are found before any is added, so that the CPU can overlap them. */
void tt_field_add_at_each(tt_field *field, const float (*positions)[3], int count, float amount)
{
    enum { GROUP = 32 };
    const tt_terrain *terrain = field->stencil.terrain;
    tt_layer *layer = tt_field_receiver(field);
    for (int first = 0; first < count && amount > 0; first += GROUP) {
        corners at[GROUP];
        int places = TT_MIN(GROUP, count - first);
        for (int i = 0; i < places; i++)
            at[i] = corners_at(terrain, positions[first + i], field->params->interpolate_placing);
        for (int i = 0; i < places; i++) {
            int y = at[i].cell.at[1], z = at[i].cell.at[2];
            add_at(&terrain->lattice, layer, &at[i], amount);
            tt_extent_widen(&layer->extent, (tt_extent){{y, z}, {y + 1, z + 1}});
        }
    }
}

void tt_field_add(tt_field *field, const float position[3], float amount)
{
    tt_field_add_at_each(field, (const float(*)[3])position, 1, amount);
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
