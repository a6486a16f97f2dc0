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
    for (size_t i = 0; i < count; i++)
        grid->values[i] = grid->values[i] == TT_TARGET_SOLID ? 255 : 0;
    return TT_OK;
}

tt_status tt_picture_draw_targeted(const tt_sim *sim, const tt_inputs *inputs, tt_picture picture,
                                   tt_image *image, tt_error *error)
{
    tt_grid target;
    TT_TRY(tt_picture_target(sim, inputs, &target, error));
    picture.target = target.values ? &target : NULL;
    tt_status status = tt_picture_draw(sim, &picture, image, error);
    free(target.values);
    return status;
}
