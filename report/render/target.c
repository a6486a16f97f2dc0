#include "report/render/target.h"

#include <stdlib.h>

#include "fitness/target.h"
#include "formats/world/volume.h"

tt_status tt_picture_target(const tt_sim *sim, const tt_inputs *inputs, tt_grid *grid,
                            tt_error *error)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    *grid = (tt_grid){{lattice->nx, lattice->ny, lattice->nz}, NULL};
    if (!tt_target_any(tt_sim_config(sim)))
        return TT_OK;
    size_t count = tt_lattice_points(lattice);
    if (!(grid->values = malloc(count)))
        return TT_FAIL_MEMORY(error);
    tt_target_fill(sim, inputs, grid->values);
    tt_volume first = {*lattice, tt_sim_first_soil(sim)};
    uint8_t *value = grid->values;
    for (int z = 0; z < lattice->nz; z++)
        for (int y = 0; y < lattice->ny; y++)
            for (int x = 0; x < lattice->nx; x++, value++)
                *value =
                    *value == TT_TARGET_SOLID && tt_volume_at(&first, x, y, z) < TT_SOLID ? 255 : 0;
    return TT_OK;
}
