/* Material that falls from above and stays where it lands. */
#ifndef TT_SIM_MODELS_FLYERS_DROP_H
#define TT_SIM_MODELS_FLYERS_DROP_H

#include "sim/terrain.h"

typedef struct tt_drop {
    float from[3];
    float size; /* the edge of a cube */
    bool snap;
    int32_t stamp; /* these two go into tt_terrain::placed_at and _by */
    uint8_t group;
} tt_drop;

/* Each column of the lattice takes the part of the cube above it, so nothing floats. Returns the
 * soil added: what falls beside the world or would fill its top layer is lost. */
int tt_drop_land(tt_terrain *terrain, const tt_drop *drop);

#endif
