#include "fitness/target.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "fitness/measure/region.h"
#include "sim/params.h"
#include "termitune/common/maths.h"
#include "termitune/fitness/lookup.h"

static const tt_param rows[] = {
    TT_CHOICE(tt_target_params, form, "box", TT_FORMS, TT_BASIC, "A cylinder stands upright."),
    TT_CHOICE(tt_target_params, fill, "solid", "solid clear", TT_BASIC,
              "Whether it is to be built or kept clear; where targets overlap, clear wins."),
    TT_POINT(tt_target_params, at, "none", TT_BASIC,
             "The centre of a form, or the middle of a file's base, which by default stands in the "
             "middle of the ground. With a height such as ground+4 all of it follows the ground."),
    TT_VECTOR(tt_target_params, size, "0 0 0", 0, 1e4, "cells", TT_BASIC,
              "A form's extent along x, y and z, where 0 is 8. A file's shape keeps its "
              "proportions and is scaled to fit this, where 0 leaves an axis free."),
    TT_VECTOR(tt_target_params, rotation, "0 0 0", -360, 360, "degrees", TT_ADVANCED,
              "How far it is turned: about x, then y, then z."),
    TT_PATH(tt_target_params, file, TT_BASIC,
            "Instead of a form: a mesh, a .npy array or a world file, or a grey PNG that is "
            "stretched over the ground as a height map."),
    TT_CHOICE(tt_target_params, up, "auto", "x y z auto", TT_BASIC,
              "The file's axis that points up; auto is y for glTF, FBX and Collada, and else z."),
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

static bool is_turned(const tt_target_params *target)
{
    return target->rotation[0] != 0 || target->rotation[1] != 0 || target->rotation[2] != 0 ||
           target->up < TT_UP_Z;
}

bool tt_target_is_placed(const tt_target_params *target, const tt_grid *grid, const int world[3])
{
    return !is_height_map(grid) && (target->at.given || is_turned(target) ||
                                    memcmp(grid->size, world, sizeof grid->size) != 0);
}

static tt_point place_of(const tt_target_params *target, const int world[3])
{
    return target->at.given ? target->at
                            : (tt_point){(world[0] - 1) / 2.0, (world[1] - 1) / 2.0, 0, 1, 1};
}

static int corner_of(const tt_point *at, const tt_grid *grid, int axis)
{
    return (int)floor((axis ? at->y : at->x) - grid->size[axis] / 2.0 + 1);
}

static tt_status check_room(const tt_config *config, const tt_block *block, const tt_grid *grid,
                            tt_error *error)
{
    const tt_world_params *world = tt_config_values(config, "world", &tt_world_table);
    tt_point at = place_of(block->values, world->size);
    double base = at.z + (at.grounded && !world->terrain[0] ? world->ground - 0.5 : 0);
    /* The grid's last layer is empty, as the world's must stay. */
    bool fits = ceil(base) + grid->size[2] <= world->size[2];
    for (int axis = 0; axis < 2; axis++) {
        int corner = corner_of(&at, grid, axis);
        fits = fits && corner >= 0 && corner + grid->size[axis] <= world->size[axis];
    }
    if (fits)
        return TT_OK;
    return TT_FAIL_KEY(error, block->section, "size",
                       "the shape takes %d x %d x %d cells, and where it stands it sticks out of "
                       "the world of %d x %d x %d; make it smaller or the world larger",
                       grid->size[0], grid->size[1], grid->size[2] - 1, world->size[0],
                       world->size[1], world->size[2]);
}

static tt_status check_target(const tt_config *config, const tt_inputs *inputs,
                              const tt_block *block, tt_error *error)
{
    const tt_target_params *target = block->values;
    if (!target->file[0] && !target->at.given)
        return TT_FAIL_KEY(error, block->section, "at", "a target needs a centre, or a file");
    for (int axis = 0; axis < 3; axis++)
        if (target->size[axis] > 0 && target->size[axis] < 1)
            return TT_FAIL_KEY(error, block->section, "size", "%g is less than a cell",
                               target->size[axis]);
    if (!target->file[0])
        return tt_lookup_require_inside(config, block->section, &target->at, error);
    const tt_grid *grid = tt_target_grid(block, inputs);
    if (!grid)
        return TT_FAIL_KEY(error, block->section, "file", "the file has not been read");
    if (is_height_map(grid) && (target->at.given || is_turned(target)))
        return TT_FAIL_KEY(error, block->section, target->at.given ? "at" : "rotation",
                           "a height map covers the whole ground, and cannot be moved or turned");
    if (!tt_target_is_placed(target, grid, tt_lookup_size(config)))
        return TT_OK;
    return check_room(config, block, grid, error);
}

tt_status tt_target_check(const tt_config *config, const tt_inputs *inputs, tt_error *error)
{
    for (const tt_block *block = NULL; (block = tt_config_next(config, &tt_target_table, block));)
        TT_TRY(check_target(config, inputs, block, error));
    return TT_OK;
}

static void bound_form(tt_region *region)
{
    const double centre[3] = {region->at.x, region->at.y, region->at.z};
    for (int axis = 0; axis < 3; axis++)
        region->size[axis] = region->target->size[axis] > 0 ? region->target->size[axis] : 8;
    region->rotation = tt_rotation_of(region->target->rotation);
    for (int axis = 0; axis < (region->at.grounded ? 2 : 3); axis++) {
        double half = tt_rotation_extent(&region->rotation, region->size, axis) / 2;
        region->low[axis] = TT_MAX((int)ceil(centre[axis] - half), 0);
        region->high[axis] = TT_MIN((int)floor(centre[axis] + half), region->high[axis]);
    }
}

tt_region tt_region_of(const tt_block *block, const tt_sim *sim, const tt_inputs *inputs)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    const int world[3] = {lattice->nx, lattice->ny, lattice->nz};
    const tt_target_params *target = block->values;
    tt_region region = {target, tt_target_grid(block, inputs), sim,
                        .high = {world[0] - 1, world[1] - 1, world[2] - 1},
                        .at = place_of(target, world)};
    if (!region.grid)
        bound_form(&region);
    region.placed = region.grid && tt_target_is_placed(target, region.grid, world);
    for (int axis = 0; axis < 2 && region.placed; axis++) {
        int corner = region.corner[axis] = corner_of(&region.at, region.grid, axis);
        region.low[axis] = TT_MAX(corner, 0);
        region.high[axis] = TT_MIN(corner + region.grid->size[axis] - 1, region.high[axis]);
    }
    return region;
}

/* Each column takes the pixel under its centre. */
static double height_in_map(const tt_region *region, const int point[3])
{
    const tt_grid *map = region->grid;
    const tt_lattice *lattice = tt_sim_lattice(region->sim);
    int x = (2 * point[0] + 1) * map->size[0] / (2 * lattice->nx);
    int y = (2 * point[1] + 1) * map->size[1] / (2 * lattice->ny);
    return region->target->height * map->values[y * map->size[0] + x] / 255;
}

static bool under_height_map(const tt_region *region, const int point[3])
{
    double height = height_in_map(region, point);
    double above = (double)point[2] - tt_sim_ground(region->sim, (float)point[0], (float)point[1]);
    return above > 0 && above <= height;
}

static bool is_solid(const tt_grid *grid, int x, int y, int z)
{
    return grid->values[(z * grid->size[1] + y) * grid->size[0] + x] >= TT_SOLID;
}

bool tt_region_holds(const tt_region *region, const int point[3])
{
    for (int axis = 0; axis < 3; axis++)
        if (point[axis] < region->low[axis] || point[axis] > region->high[axis])
            return false;
    const tt_grid *grid = region->grid;
    if (grid && is_height_map(grid))
        return under_height_map(region, point);
    if (grid && !region->placed)
        return is_solid(grid, point[0], point[1], point[2]);
    const tt_point *at = &region->at;
    double ground = at->grounded ? tt_sim_ground(region->sim, (float)point[0], (float)point[1]) : 0;
    const double away[3] = {point[0] - at->x, point[1] - at->y, point[2] - ground - at->z};
    if (grid)
        return away[2] >= 0 && away[2] < grid->size[2] &&
               is_solid(grid, point[0] - region->corner[0], point[1] - region->corner[1],
                        (int)away[2]);
    double offset[3];
    tt_rotation_undo(&region->rotation, away, offset);
    return tt_shape_depth((tt_form)region->target->form, region->size, offset) >= 0;
}

/* As under_height_map says of each point, but a column at a time. */
static void fill_under_height_map(const tt_region *region, uint8_t wish, uint8_t *values)
{
    const tt_lattice *lattice = tt_sim_lattice(region->sim);
    for (int y = 0; y < lattice->ny; y++)
        for (int x = 0; x < lattice->nx; x++) {
            double height = height_in_map(region, (int[]){x, y, 0});
            double ground = tt_sim_ground(region->sim, (float)x, (float)y);
            for (int z = TT_MAX((int)floor(ground) + 1, 0); z < lattice->nz && z - ground <= height;
                 z++) {
                uint8_t *value = &values[(z * lattice->ny + y) * lattice->nx + x];
                *value = TT_MAX(*value, wish);
            }
        }
}

void tt_target_fill(const tt_sim *sim, const tt_inputs *inputs, uint8_t *values)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    const tt_config *config = tt_sim_config(sim);
    memset(values, TT_TARGET_NONE, (size_t)(lattice->nx * lattice->ny) * (size_t)lattice->nz);
    for (const tt_block *block = NULL; (block = tt_config_next(config, &tt_target_table, block));) {
        tt_region region = tt_region_of(block, sim, inputs);
        uint8_t wish = region.target->fill == TT_FILL_CLEAR ? TT_TARGET_CLEAR : TT_TARGET_SOLID;
        if (region.grid && is_height_map(region.grid)) {
            fill_under_height_map(&region, wish, values);
            continue;
        }
        int point[3];
        TT_FOR_BOX (point, region.low, region.high) {
            uint8_t *value = &values[(point[2] * lattice->ny + point[1]) * lattice->nx + point[0]];
            if (*value < wish && tt_region_holds(&region, point))
                *value = wish;
        }
    }
}
