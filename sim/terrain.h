/* The soil, and the tables derived from it that make walking and diffusion cheap. */
#ifndef TT_SIM_TERRAIN_H
#define TT_SIM_TERRAIN_H

#include "common/arena.h"
#include "termitune/common/maths.h"
#include "termitune/sim/view.h"

#define TT_SURFACE 127.5F

/* A point's faces in the order -x, +x, -y, +y, -z, +z. A face is open if air is on both sides. */
enum { TT_FACES = 6, TT_FACE_COUNT_SHIFT = 8, TT_FACES_ALL_OPEN = 63 | 6 << TT_FACE_COUNT_SHIFT };

typedef struct tt_row_census {
    int16_t open, solid; /* points with six open faces, and solid points */
} tt_row_census;

/* The densities at a cell's corners, together so that one load fetches them. Each half has a byte
 * for (0, 0), (1, 0), (0, 1) and (1, 1). */
typedef struct tt_cube {
    uint32_t lower, upper;
} tt_cube;

typedef struct tt_terrain {
    tt_lattice lattice;
    size_t points; /* with the gaps */
    uint8_t *soil, *first_soil, *rock;
    int32_t *placed_at; /* the step, from 1, at which a pellet made the point solid; else 0 */
    uint8_t *placed_by; /* the group of the agent that placed it */
    float *ground;      /* by y * nx + x */

    /* Derived. Beyond a border the terrain counts as the same as at the border. */
    tt_cube *cubes;      /* of the cell that starts at the point */
    int32_t *air;        /* the air in the block around the point (sim/block.h) */
    uint16_t *faces;     /* a bit an open face, and their number */
    tt_row_census *rows; /* by z * ny + y */
} tt_terrain;

/* Rows are whole vectors of the widest kernel set. */
tt_lattice tt_lattice_make(const int size[3]);

static inline bool tt_lattice_holds(const tt_lattice *lattice, int x, int y, int z)
{
    return x >= 0 && y >= 0 && z >= 0 && x < lattice->nx && y < lattice->ny && z < lattice->nz;
}

/* The step across each face. */
extern const int tt_face_steps[TT_FACES][3];

void tt_terrain_allocate(tt_terrain *terrain, const int size[3], tt_arena *arena);

/* Call after writing to `soil` directly. */
void tt_terrain_derive(tt_terrain *terrain);

/* Sets one point and keeps the derived tables right. */
void tt_terrain_set(tt_terrain *terrain, int x, int y, int z, int density);

/* Copies between the lattice's layout and (z, y, x) without gaps. */
void tt_lattice_pack(const tt_lattice *lattice, size_t size, const void *from, void *dense);
void tt_lattice_unpack(const tt_lattice *lattice, size_t size, const void *dense, void *to);

static inline bool tt_terrain_solid(const tt_terrain *terrain, int x, int y, int z)
{
    return terrain->soil[tt_lattice_index(&terrain->lattice, x, y, z)] >= TT_SOLID;
}

/* The cell that holds a place, clamped into the world, and where in it the place lies. */
typedef struct tt_cell {
    int at[3];
    float part[3];
} tt_cell;

static inline tt_cell tt_lattice_cell(const tt_lattice *lattice, const float position[3])
{
    const int size[3] = {lattice->nx, lattice->ny, lattice->nz};
    tt_cell cell;
    for (int axis = 0; axis < 3; axis++) {
        float inside = TT_CLAMP(position[axis], 0, (float)(size[axis] - 1));
        cell.at[axis] = TT_MIN((int)inside, size[axis] - 2);
        cell.part[axis] = inside - (float)cell.at[axis];
    }
    return cell;
}

float tt_terrain_density(const tt_terrain *terrain, const float position[3]);
float tt_terrain_ground(const tt_terrain *terrain, float x, float y);

/* Whether the point and all above it are air. */
bool tt_terrain_under_sky(const tt_terrain *terrain, int x, int y, int z);

/* The air point of a column on which something dropped at `z` rests; from inside soil, the first
 * one above. */
int tt_terrain_floor(const tt_terrain *terrain, int x, int y, int z);

/* The height of the surface under that point. */
float tt_terrain_floor_height(const tt_terrain *terrain, int x, int y, int z);

#endif
