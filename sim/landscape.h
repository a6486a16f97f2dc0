/* Makes the first terrain, and adds shapes to it. */
#ifndef TT_SIM_LANDSCAPE_H
#define TT_SIM_LANDSCAPE_H

#include "sim/params.h"
#include "sim/terrain.h"

/* These write the soil directly: call tt_terrain_derive afterwards. */

/* `file` is the terrain that the world names, or NULL. */
void tt_landscape_make(tt_terrain *terrain, const tt_world_params *world, const tt_grid *file,
                       uint32_t seed);

/* Returns the soil that the shape added, or less than 0 what it took. */
int64_t tt_landscape_add(tt_terrain *terrain, const tt_shape_params *shape);

/* Soil that neither the bottom layer nor rock holds up falls straight down. `held` and `queue` have
 * room for every point. */
void tt_landscape_settle(tt_terrain *terrain, uint8_t *held, int32_t *queue);

#endif
