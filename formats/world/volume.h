/* Densities 0..255 on a lattice, whether a simulation's or a file's. */
#ifndef TT_FORMATS_WORLD_VOLUME_H
#define TT_FORMATS_WORLD_VOLUME_H

#include "sim/terrain.h"
#include "termitune/sim/view.h"

#define TT_SURFACE_LEVEL (TT_SOLID - 0.5f)

typedef struct tt_volume {
    tt_lattice lattice;
    const uint8_t *values;
} tt_volume;

static inline tt_volume tt_volume_of_soil(const tt_sim *sim)
{
    return (tt_volume){*tt_sim_lattice(sim), tt_sim_soil(sim)};
}

static inline tt_volume tt_volume_of_grid(const tt_grid *grid)
{
    const int *size = grid->size;
    return (tt_volume){{size[0], size[1], size[2], size[0], size[0] * size[1]}, grid->values};
}

static inline size_t tt_lattice_points(const tt_lattice *lattice)
{
    return (size_t)lattice->nx * (size_t)lattice->ny * (size_t)lattice->nz;
}

/* The point must lie in the volume. */
static inline int tt_volume_at(const tt_volume *volume, int x, int y, int z)
{
    return volume->values[tt_lattice_index(&volume->lattice, x, y, z)];
}

#endif
