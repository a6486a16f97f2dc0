#include "sim/wet.h"

#include <math.h>

void tt_wet_refill(tt_field *field)
{
    const tt_terrain *terrain = field->stencil.terrain;
    const tt_lattice lattice = terrain->lattice;
    float level = (float)field->params->wet_soil;
    for (int z = 0; z < lattice.nz; z++)
        for (int y = 0; y < lattice.ny; y++) {
            if (terrain->rows[z * lattice.ny + y].solid == 0)
                continue;
            int first = tt_lattice_index(&lattice, 0, y, z);
            const uint8_t *soil = terrain->soil + first, *rock = terrain->rock + first;
            float *restrict gas = field->gas.values + first;
            for (int x = 0; x < lattice.nx; x++)
                gas[x] = ((soil[x] >= TT_SOLID) & (rock[x] == 0)) ? level : gas[x];
            tt_extent_widen(&field->gas.extent, (tt_extent){{y, z}, {y, z}});
        }
}

static bool is_wet(const tt_terrain *terrain, const int at[3], const int step[3])
{
    int x = at[0] + step[0], y = at[1] + step[1], z = at[2] + step[2];
    return tt_lattice_holds(&terrain->lattice, x, y, z) && tt_terrain_solid(terrain, x, y, z) &&
           !terrain->rock[tt_lattice_index(&terrain->lattice, x, y, z)];
}

/* Along how many axes an air point has wet soil beside it. */
static int wet_axes(const tt_terrain *terrain, const int at[3])
{
    int count = 0;
    for (int face = 0; face < TT_FACES; face += 2)
        count += is_wet(terrain, at, tt_face_steps[face]) ||
                 is_wet(terrain, at, tt_face_steps[face + 1]);
    return count;
}

float tt_wet_flux(const tt_field *field, const float position[3])
{
    const tt_terrain *terrain = field->stencil.terrain;
    const tt_pheromone_params *params = field->params;
    tt_cell cell = tt_lattice_cell(&terrain->lattice, position);
    float sum = 0, total = 0;
    for (int corner = 0; corner < 8 && params->wet_soil > 0; corner++) {
        int at[3];
        float weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            at[axis] = cell.at[axis] + (corner >> axis & 1);
            weight *= corner >> axis & 1 ? cell.part[axis] : 1 - cell.part[axis];
        }
        int axes = tt_terrain_solid(terrain, at[0], at[1], at[2]) ? 0 : wet_axes(terrain, at);
        float gas = field->gas.values[tt_lattice_index(&terrain->lattice, at[0], at[1], at[2])];
        /* The same flux crosses a face on each of those axes; these are its components. */
        sum += weight * ((float)params->wet_soil - gas) * sqrtf((float)axes);
        total += axes ? weight : 0;
    }
    return total > 0 ? (float)(params->permeability * params->diffusion) * sum / total : 0;
}
