#include "sim/terrain.h"

#include <endian.h>
#include <string.h>

#include "sim/block.h"
#include "termitune/common/maths.h"

const int tt_face_steps[TT_FACES][3] = {{-1, 0, 0}, {1, 0, 0},  {0, -1, 0},
                                        {0, 1, 0},  {0, 0, -1}, {0, 0, 1}};

tt_lattice tt_lattice_make(const int size[3])
{
    int row = (size[0] + 15) / 16 * 16, plane = row * size[1];
    /* Planes a multiple of 4 KiB apart would compete for the same sets of the cache. */
    if (plane % 256 == 0)
        plane += 336;
    return (tt_lattice){size[0], size[1], size[2], row, plane};
}

void tt_terrain_allocate(tt_terrain *terrain, const int size[3], tt_arena *arena)
{
    terrain->lattice = tt_lattice_make(size);
    size_t points = terrain->points = (size_t)terrain->lattice.plane * (size_t)size[2];
    terrain->soil = tt_arena_take_padded(arena, points, 1);
    terrain->first_soil = tt_arena_take_padded(arena, points, 1);
    terrain->rock = tt_arena_take_padded(arena, points, 1);
    terrain->placed_at = tt_arena_take_padded(arena, points, sizeof(int32_t));
    terrain->placed_by = tt_arena_take_padded(arena, points, 1);
    terrain->ground = tt_arena_take_padded(arena, (size_t)size[0] * (size_t)size[1], sizeof(float));
    terrain->cubes = tt_arena_take_padded(arena, points, sizeof(tt_cube));
    terrain->air = tt_arena_take_padded(arena, points, sizeof(int32_t));
    terrain->faces = tt_arena_take_padded(arena, points, sizeof(uint16_t));
    terrain->rows =
        tt_arena_take_padded(arena, (size_t)size[1] * (size_t)size[2], sizeof(tt_row_census));
}

static uint16_t faces_of(int32_t air)
{
    int32_t west = air >> 12 & 1, east = air >> 14 & 1, south = air >> 10 & 1;
    int32_t north = air >> 16 & 1, below = air >> 4 & 1, above = air >> 22 & 1;
    int32_t bits = west | east << 1 | south << 2 | north << 3 | below << 4 | above << 5;
    int32_t count = west + east + south + north + below + above;
    return (uint16_t)(air & TT_BLOCK_CENTRE ? bits | count << TT_FACE_COUNT_SHIFT : 0);
}

static const uint8_t *clamped_row(const tt_terrain *terrain, int y, int z)
{
    const tt_lattice *lattice = &terrain->lattice;
    return terrain->soil + tt_lattice_index(lattice, 0, TT_CLAMP(y, 0, lattice->ny - 1),
                                            TT_CLAMP(z, 0, lattice->nz - 1));
}

static void derive_air(const tt_terrain *terrain, int y, int z, int32_t *air)
{
    int nx = terrain->lattice.nx;
    int32_t slices[TT_MAX_SIDE + 2]; /* the nine points at each x, as the block's side at -1 */
    memset(slices, 0, (size_t)(nx + 2) * sizeof *slices);
    for (int line = 0; line < 9; line++) {
        const uint8_t *soil = clamped_row(terrain, y + line % 3 - 1, z + line / 3 - 1);
        for (int x = 0; x < nx; x++)
            slices[x + 1] |= (soil[x] < TT_SOLID) << 3 * line;
    }
    slices[0] = slices[1];
    slices[nx + 1] = slices[nx];
    for (int x = 0; x < nx; x++)
        air[x] = slices[x] | slices[x + 1] << 1 | slices[x + 2] << 2;
}

static uint32_t quad_at(const uint8_t *near, const uint8_t *far, int x)
{
    return near[x] | (uint32_t)near[x + 1] << 8 | (uint32_t)far[x] << 16 |
           (uint32_t)far[x + 1] << 24;
}

static void derive_cubes(const tt_terrain *terrain, int y, int z, tt_cube *restrict cubes)
{
    const uint8_t *near = clamped_row(terrain, y, z), *far = clamped_row(terrain, y + 1, z);
    const uint8_t *near_above = clamped_row(terrain, y, z + 1);
    const uint8_t *far_above = clamped_row(terrain, y + 1, z + 1);
    for (int x = 0, cells = terrain->lattice.nx - 1; x < cells; x++)
        cubes[x] = (tt_cube){quad_at(near, far, x), quad_at(near_above, far_above, x)};
}

static void derive_row(tt_terrain *terrain, int y, int z)
{
    int nx = terrain->lattice.nx, first = tt_lattice_index(&terrain->lattice, 0, y, z);
    const uint8_t *restrict near = clamped_row(terrain, y, z);
    derive_cubes(terrain, y, z, terrain->cubes + first);
    derive_air(terrain, y, z, terrain->air + first);
    int open = 0, solid = 0;
    for (int x = 0; x < nx; x++) {
        uint16_t faces = terrain->faces[first + x] = faces_of(terrain->air[first + x]);
        open += faces == TT_FACES_ALL_OPEN;
        solid += near[x] >= TT_SOLID;
    }
    terrain->rows[z * terrain->lattice.ny + y] = (tt_row_census){(int16_t)open, (int16_t)solid};
}

void tt_terrain_derive(tt_terrain *terrain)
{
    for (int z = 0; z < terrain->lattice.nz; z++)
        for (int y = 0; y < terrain->lattice.ny; y++)
            derive_row(terrain, y, z);
}

/* The sides of the block around `centre` that show `point` along one axis; two at a border. */
static int32_t sides_showing(int point, int centre, int size, int32_t low_side, int shift)
{
    int32_t sides = low_side << shift * (point - centre + 1);
    if (point == centre && point == 0)
        sides |= low_side;
    if (point == centre && point == size - 1)
        sides |= low_side << 2 * shift;
    return sides;
}

static inline void derive_faces(tt_terrain *terrain, int index, tt_row_census *census)
{
    int was_open = terrain->faces[index] == TT_FACES_ALL_OPEN;
    uint16_t faces = terrain->faces[index] = faces_of(terrain->air[index]);
    census->open = (int16_t)(census->open + (faces == TT_FACES_ALL_OPEN) - was_open);
}

static void flip_in_row(tt_terrain *terrain, int x, int row_y, int row_z, int32_t sides)
{
    const tt_lattice *lattice = &terrain->lattice;
    tt_row_census *census = &terrain->rows[row_z * lattice->ny + row_y];
    for (int i = TT_MAX(x - 1, 0); i <= TT_MIN(x + 1, lattice->nx - 1); i++) {
        int index = tt_lattice_index(lattice, i, row_y, row_z);
        terrain->air[index] ^= sides & sides_showing(x, i, lattice->nx, TT_BLOCK_LOW_X, 1);
        derive_faces(terrain, index, census);
    }
}

/* Away from the borders a point shows once in each of the 27 blocks around it. Only its own faces
 * and those of its six neighbours change. */
static void flip_inside(tt_terrain *terrain, int x, int y, int z)
{
    const tt_lattice lattice = terrain->lattice;
    int centre = tt_lattice_index(&lattice, x, y, z);
#pragma GCC unroll 27
    for (int bit = 0; bit < 27; bit++) {
        int dx = 1 - bit % 3, dy = 1 - bit / 3 % 3, dz = 1 - bit / 9;
        int index = centre + tt_lattice_index(&lattice, dx, dy, dz);
        terrain->air[index] ^= 1 << bit;
        if ((TT_BLOCK_CENTRE | TT_BLOCK_FACES) >> bit & 1)
            derive_faces(terrain, index, &terrain->rows[(z + dz) * lattice.ny + y + dy]);
    }
}

static void flip(tt_terrain *terrain, int x, int y, int z, bool solid)
{
    const tt_lattice *lattice = &terrain->lattice;
    tt_row_census *census = &terrain->rows[z * lattice->ny + y];
    census->solid = (int16_t)(census->solid + (solid ? 1 : -1));
    if (x > 0 && y > 0 && z > 0 && tt_lattice_holds(lattice, x + 1, y + 1, z + 1)) {
        flip_inside(terrain, x, y, z);
        return;
    }
    for (int k = TT_MAX(z - 1, 0); k <= TT_MIN(z + 1, lattice->nz - 1); k++)
        for (int j = TT_MAX(y - 1, 0); j <= TT_MIN(y + 1, lattice->ny - 1); j++)
            flip_in_row(terrain, x, j, k,
                        sides_showing(z, k, lattice->nz, TT_BLOCK_LOW_Z, 9) &
                            sides_showing(y, j, lattice->ny, TT_BLOCK_LOW_Y, 3));
}

static void set_corner(uint32_t *half, int corner, int density)
{
    ((uint8_t *)half)[BYTE_ORDER == BIG_ENDIAN ? 3 - corner : corner] = (uint8_t)density;
}

void tt_terrain_set(tt_terrain *terrain, int x, int y, int z, int density)
{
    int index = tt_lattice_index(&terrain->lattice, x, y, z), row = terrain->lattice.row;
    int plane = terrain->lattice.plane, change = terrain->soil[index] ^ density;
    tt_cube *cubes = terrain->cubes + index;
    terrain->soil[index] = (uint8_t)density;
#pragma GCC unroll 4
    for (int corner = 0; corner < 4; corner++) {
        if (x < corner % 2 || y < corner / 2)
            continue;
        tt_cube *cube = cubes - corner % 2 - corner / 2 * row;
        set_corner(&cube->lower, corner, density);
        if (z > 0)
            set_corner(&cube[-plane].upper, corner, density);
    }
    if (change & TT_SOLID)
        flip(terrain, x, y, z, density >= TT_SOLID);
}

void tt_lattice_pack(const tt_lattice *lattice, size_t size, const void *from, void *dense)
{
    size_t bytes = (size_t)lattice->nx * size;
    for (int z = 0; z < lattice->nz; z++)
        for (int y = 0; y < lattice->ny; y++, dense = (char *)dense + bytes)
            memcpy(dense, (const char *)from + (size_t)tt_lattice_index(lattice, 0, y, z) * size,
                   bytes);
}

void tt_lattice_unpack(const tt_lattice *lattice, size_t size, const void *dense, void *to)
{
    size_t bytes = (size_t)lattice->nx * size;
    for (int z = 0; z < lattice->nz; z++)
        for (int y = 0; y < lattice->ny; y++, dense = (const char *)dense + bytes)
            memcpy((char *)to + (size_t)tt_lattice_index(lattice, 0, y, z) * size, dense, bytes);
}

static float mix(float a, float b, float part)
{
    return a + (b - a) * part;
}

static float quad_density(uint32_t quad, const float part[3])
{
    return mix(mix((float)(quad & 255), (float)(quad >> 8 & 255), part[0]),
               mix((float)(quad >> 16 & 255), (float)(quad >> 24), part[0]), part[1]);
}

float tt_terrain_density(const tt_terrain *terrain, const float position[3])
{
    tt_cell cell = tt_lattice_cell(&terrain->lattice, position);
    tt_cube cube =
        terrain->cubes[tt_lattice_index(&terrain->lattice, cell.at[0], cell.at[1], cell.at[2])];
    return mix(quad_density(cube.lower, cell.part), quad_density(cube.upper, cell.part),
               cell.part[2]);
}

float tt_terrain_ground(const tt_terrain *terrain, float x, float y)
{
    int nx = terrain->lattice.nx;
    tt_cell cell = tt_lattice_cell(&terrain->lattice, (float[]){x, y, 0});
    const float *ground = &terrain->ground[cell.at[1] * nx + cell.at[0]];
    return mix(mix(ground[0], ground[1], cell.part[0]),
               mix(ground[nx], ground[nx + 1], cell.part[0]), cell.part[1]);
}

bool tt_terrain_under_sky(const tt_terrain *terrain, int x, int y, int z)
{
    while (z < terrain->lattice.nz && !tt_terrain_solid(terrain, x, y, z))
        z++;
    return z == terrain->lattice.nz;
}

int tt_terrain_floor(const tt_terrain *terrain, int x, int y, int z)
{
    while (z < terrain->lattice.nz - 1 && tt_terrain_solid(terrain, x, y, z))
        z++;
    while (z > 0 && !tt_terrain_solid(terrain, x, y, z - 1))
        z--;
    return z;
}

float tt_terrain_floor_height(const tt_terrain *terrain, int x, int y, int z)
{
    z = tt_terrain_floor(terrain, x, y, z);
    if (z == 0 || tt_terrain_solid(terrain, x, y, z))
        return (float)z;
    const uint8_t *air = terrain->soil + tt_lattice_index(&terrain->lattice, x, y, z);
    return (float)z - (TT_SURFACE - (float)*air) / (float)(air[-terrain->lattice.plane] - *air);
}
