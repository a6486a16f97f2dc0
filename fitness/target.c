#include "fitness/target.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "fitness/measure/region.h"
#include "sim/shape.h"
#include "termitune/common/maths.h"
#include "termitune/fitness/lookup.h"

static const tt_param rows[] = {
    TT_CHOICE(tt_target_params, form, "box", TT_FORMS, TT_BASIC, "A cylinder stands upright."),
    TT_CHOICE(tt_target_params, fill, "solid", "solid clear", TT_BASIC,
              "Whether it is to be built or kept clear; where targets overlap, clear wins."),
    TT_POINT(tt_target_params, at, "none", TT_BASIC,
             "Its centre. With a height such as ground+4 all of it follows the ground."),
    TT_VECTOR(tt_target_params, size, "8 8 8", 1, 1e4, "cells", TT_BASIC,
              "Its extent along x, y and z; for a sphere, the diameter three times."),
    TT_PATH(tt_target_params, file, TT_BASIC,
            "Instead of a form: a world file of the same size, whose solid points are the target, "
            "or a grey PNG that is stretched over the ground as a height map."),
    TT_REAL(tt_target_params, height, "8", 0, TT_MAX_SIDE, "cells", TT_BASIC,
            "How far above the first ground white lies in a height map; black lies on it."),
    TT_CHOICE(tt_target_params, through, "auto", "x y z auto none", TT_ADVANCED,
              "The axis along which a clear target must be passable; auto takes the level one "
              "along which the design is open at both ends, if there is one."),
};
const tt_table tt_target_table = TT_TABLE(tt_target_params, rows);

bool tt_target_any(const tt_config *config)
{
    return tt_config_next(config, &tt_target_table, NULL) != NULL;
}

const tt_grid *tt_target_grid(const tt_block *block, const tt_inputs *inputs)
{
    char key[TT_KEY_MAX + 8];
    snprintf(key, sizeof key, "%s.file", block->section);
    return ((const tt_target_params *)block->values)->file[0] ? tt_inputs_find(inputs, key) : NULL;
}

static bool is_height_map(const tt_grid *grid)
{
    return grid->size[2] == 1;
}

static tt_status check_target(const tt_config *config, const tt_inputs *inputs,
                              const tt_block *block, tt_error *error)
{
    const tt_target_params *target = block->values;
    if (!target->file[0] && !target->at.given)
        return TT_FAIL_KEY(error, block->section, "at", "a target needs a centre, or a file");
    if (!target->file[0])
        return tt_lookup_require_inside(config, block->section, &target->at, error);
    if (target->at.given)
        return TT_FAIL_KEY(error, block->section, "at", "a target that is a file cannot be moved");
    const tt_grid *grid = tt_target_grid(block, inputs);
    const int *size = tt_lookup_size(config);
    if (!grid)
        return TT_FAIL_KEY(error, block->section, "file", "the file has not been read");
    if (!is_height_map(grid) && memcmp(grid->size, size, sizeof grid->size) != 0)
        return TT_FAIL_KEY(error, block->section, "file",
                           "the file is %d x %d x %d, but the world is %d x %d x %d", grid->size[0],
                           grid->size[1], grid->size[2], size[0], size[1], size[2]);
    return TT_OK;
}

tt_status tt_target_check(const tt_config *config, const tt_inputs *inputs, tt_error *error)
{
    for (const tt_block *block = NULL; (block = tt_config_next(config, &tt_target_table, block));)
        TT_TRY(check_target(config, inputs, block, error));
    return TT_OK;
}

tt_region tt_region_of(const tt_block *block, const tt_sim *sim, const tt_inputs *inputs)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    const tt_target_params *target = block->values;
    tt_region region = {target, tt_target_grid(block, inputs), sim,
                        .high = {lattice->nx - 1, lattice->ny - 1, lattice->nz - 1}};
    const double centre[3] = {target->at.x, target->at.y, target->at.z};
    for (int axis = 0; axis < (target->at.grounded ? 2 : 3) && !region.grid; axis++) {
        double half = target->size[axis] / 2;
        region.low[axis] = TT_MAX((int)ceil(centre[axis] - half), 0);
        region.high[axis] = TT_MIN((int)floor(centre[axis] + half), region.high[axis]);
    }
    return region;
}

/* Each column takes the pixel under its centre. */
static bool under_height_map(const tt_region *region, const int point[3])
{
    const tt_grid *map = region->grid;
    const tt_lattice *lattice = tt_sim_lattice(region->sim);
    int x = (2 * point[0] + 1) * map->size[0] / (2 * lattice->nx);
    int y = (2 * point[1] + 1) * map->size[1] / (2 * lattice->ny);
    double height = region->target->height * map->values[y * map->size[0] + x] / 255;
    if (height == 0)
        return false;
    double above = (double)point[2] - tt_sim_ground(region->sim, (float)point[0], (float)point[1]);
    return above > 0 && above <= height;
}

bool tt_region_holds(const tt_region *region, const int point[3])
{
    for (int axis = 0; axis < 3; axis++)
        if (point[axis] < region->low[axis] || point[axis] > region->high[axis])
            return false;
    const tt_grid *grid = region->grid;
    if (grid && is_height_map(grid))
        return under_height_map(region, point);
    if (grid)
        return grid->values[(point[2] * grid->size[1] + point[1]) * grid->size[0] + point[0]] >=
               TT_SOLID;
    const tt_point *at = &region->target->at;
    double ground = at->grounded ? tt_sim_ground(region->sim, (float)point[0], (float)point[1]) : 0;
    const double offset[3] = {point[0] - at->x, point[1] - at->y, point[2] - ground - at->z};
    return tt_shape_depth((tt_form)region->target->form, region->target->size, offset) >= 0;
}

void tt_target_fill(const tt_sim *sim, const tt_inputs *inputs, uint8_t *values)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    const tt_config *config = tt_sim_config(sim);
    memset(values, TT_TARGET_NONE, (size_t)(lattice->nx * lattice->ny) * (size_t)lattice->nz);
    for (const tt_block *block = NULL; (block = tt_config_next(config, &tt_target_table, block));) {
        tt_region region = tt_region_of(block, sim, inputs);
        uint8_t wish = region.target->fill == TT_FILL_CLEAR ? TT_TARGET_CLEAR : TT_TARGET_SOLID;
        int point[3];
        TT_FOR_BOX (point, region.low, region.high) {
            uint8_t *value = &values[(point[2] * lattice->ny + point[1]) * lattice->nx + point[0]];
            if (*value < wish && tt_region_holds(&region, point))
                *value = wish;
        }
    }
}
