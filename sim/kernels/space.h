/* Vectors of places and directions, one agent a lane. */
#ifndef TT_SIM_KERNELS_SPACE_H
#define TT_SIM_KERNELS_SPACE_H

#include "sim/kernels/kernels.h"
#include "sim/kernels/vector.h"

typedef struct v3 {
    vf x, y, z;
} v3;

INLINE v3 load3(float *const from[3], int first)
{
    return (v3){load(from[0] + first), load(from[1] + first), load(from[2] + first)};
}

INLINE void store3(float *const to[3], int first, v3 v, int count)
{
    store_first(to[0] + first, (vi)v.x, count);
    store_first(to[1] + first, (vi)v.y, count);
    store_first(to[2] + first, (vi)v.z, count);
}

INLINE vf dot(v3 a, v3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

INLINE v3 cross(v3 a, v3 b)
{
    return (v3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

INLINE v3 scaled(v3 a, vf factor)
{
    return (v3){a.x * factor, a.y * factor, a.z * factor};
}

/* a + b * factor */
INLINE v3 moved(v3 a, v3 b, vf factor)
{
    return (v3){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

INLINE v3 pick3(vi mask, v3 yes, v3 no)
{
    return (v3){pick(mask, yes.x, no.x), pick(mask, yes.y, no.y), pick(mask, yes.z, no.z)};
}

INLINE v3 inside(const tt_lattice *lattice, v3 place)
{
    return (v3){clamp(place.x, 0, (float)(lattice->nx - 1)),
                clamp(place.y, 0, (float)(lattice->ny - 1)),
                clamp(place.z, 0, (float)(lattice->nz - 1))};
}

INLINE vi index_of(const tt_lattice *lattice, vi x, vi y, vi z)
{
    return z * lattice->plane + y * lattice->row + x;
}

typedef struct cells {
    vi x, y, z;
    v3 part;
    int32_t index[LANES];
    int32_t cube[LANES]; /* where tt_terrain::cubes has the cell, in words of 32 bits */
} cells;

/* For places inside the world. */
INLINE void locate(const tt_lattice *lattice, v3 place, cells *cell)
{
    vi x = to_int(lesser(place.x, splat((float)(lattice->nx - 2))));
    vi y = to_int(lesser(place.y, splat((float)(lattice->ny - 2))));
    vi z = to_int(lesser(place.z, splat((float)(lattice->nz - 2))));
    vi index = index_of(lattice, x, y, z);
    cell->x = x;
    cell->y = y;
    cell->z = z;
    cell->part = (v3){place.x - to_float(x), place.y - to_float(y), place.z - to_float(z)};
    store_first(cell->index, index, LANES);
    store_first(cell->cube, index + index, LANES);
}

/* The two halves of tt_cube. */
typedef struct cubes {
    vi lower, upper;
} cubes;

INLINE cubes cubes_of(const tt_terrain *terrain, const cells *cell)
{
    vf lower, upper;
    gather_pairs((const void *)terrain->cubes, cell->cube, &lower, &upper);
    return (cubes){(vi)lower, (vi)upper};
}

#endif
