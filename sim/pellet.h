/* Places and digs pellets. Either moves exactly TT_PELLET units of soil, or nothing. */
#ifndef TT_SIM_PELLET_H
#define TT_SIM_PELLET_H

#include "sim/terrain.h"

#define TT_PELLET_RADIUS_MAX 4

/* Adds soil only at or next to solid. `stamp` and `group` go into tt_terrain::placed_at and _by. */
bool tt_pellet_place(tt_terrain *terrain, const float centre[3], float radius, int32_t stamp,
                     uint8_t group);

/* Refuses a dig that could leave soil floating. */
bool tt_pellet_dig(tt_terrain *terrain, const float centre[3], float radius);

#endif
