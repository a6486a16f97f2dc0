#include "sim/landscape.h"

#include <math.h>
#include <string.h>

#include "sim/shape.h"
#include "termitune/common/maths.h"
#include "termitune/common/random.h"

/* The density of a point that lies `depth` cells below a surface. */
static uint8_t density_at_depth(double depth)
{
    return (uint8_t)TT_CLAMP(TT_SOLID + depth * 255, 0, 255);
}

/* The slopes through the corners of one square of the noise's grid. Many columns share a square. */
typedef struct square {
    int x, y;
    double east[4], north[4], length[4];
} square;

static void enter_square(square *at, uint32_t seed, int x, int y)
{
    at->x = x;
    at->y = y;
    for (int corner = 0; corner < 4; corner++) {
        tt_random random =
            tt_random_make(seed, TT_PURPOSE('h', 'i', 'l', 'l'), (uint32_t)(x + (corner & 1)),
                           (uint32_t)(y + (corner >> 1)));
        double east = at->east[corner] = tt_random_uniform(&random) - 0.5;
        double north = at->north[corner] = tt_random_uniform(&random) - 0.5;
        at->length[corner] = sqrt(east * east + north * north);
    }
}

static double fade(double t)
{
    return t * t * t * (t * (t * 6 - 15) + 10);
}

/* Perlin's gradient noise, in [-1, 1]. */
static double noise(square *at, uint32_t seed, double x, double y)
{
    if (at->x != (int)x || at->y != (int)y)
        enter_square(at, seed, (int)x, (int)y);
    double dx = x - at->x, dy = y - at->y, sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        int east = corner & 1, north = corner >> 1;
        double rise = (at->east[corner] * (dx - east) + at->north[corner] * (dy - north)) /
                      at->length[corner];
        sum += fade(east ? dx : 1 - dx) * fade(north ? dy : 1 - dy) * rise;
    }
    return sum * sqrt(2);
}

static double height_at(const tt_world_params *world, square octaves[2], uint32_t seed, int x,
                        int y)
{
    double height = world->ground - 0.5;
    if (world->roughness == 0)
        return height;
    double u = x / world->roughness_scale, v = y / world->roughness_scale;
    /* Noise is 0 on its grid, so the finer octave is shifted off the coarser one's. */
    height += world->roughness * (0.75 * noise(&octaves[0], seed, u + 0.3, v + 0.7) +
                                  0.25 * noise(&octaves[1], seed, 2 * u + 5000, 2 * v));
    return TT_CLAMP(height, 0.5, world->size[2] - 1.5);
}

static void raise_hills(tt_terrain *terrain, const tt_world_params *world, uint32_t seed)
{
    const tt_lattice *lattice = &terrain->lattice;
    square octaves[2] = {{.x = -1}, {.x = -1}};
    for (int y = 0; y < lattice->ny; y++)
        for (int x = 0; x < lattice->nx; x++) {
            double height = height_at(world, octaves, seed, x, y);
            for (int z = 0; z < height + 0.5; z++)
                terrain->soil[tt_lattice_index(lattice, x, y, z)] = density_at_depth(height - z);
        }
}

void tt_landscape_make(tt_terrain *terrain, const tt_world_params *world, const tt_grid *file,
                       uint32_t seed)
{
    const tt_lattice *lattice = &terrain->lattice;
    if (file)
        tt_lattice_unpack(lattice, 1, file->values, terrain->soil);
    else
        raise_hills(terrain, world, world->terrain_seed ? (uint32_t)world->terrain_seed : seed);
    for (int y = 0; y < lattice->ny; y++)
        for (int x = 0; x < lattice->nx; x++)
            terrain->ground[y * lattice->nx + x] = tt_terrain_floor_height(terrain, x, y, 0);
}

static int paint(tt_terrain *terrain, int index, int material, uint8_t cover)
{
    int before = terrain->soil[index];
    int after = material == TT_MATERIAL_AIR ? TT_MIN(before, 255 - cover) : TT_MAX(before, cover);
    terrain->soil[index] = (uint8_t)after;
    if (cover >= TT_SOLID) {
        terrain->rock[index] = material == TT_MATERIAL_ROCK;
        terrain->placed_at[index] = 0;
    }
    return after - before;
}

int64_t tt_landscape_add(tt_terrain *terrain, const tt_shape_params *shape)
{
    const tt_lattice *lattice = &terrain->lattice;
    const int size[3] = {lattice->nx, lattice->ny, lattice->nz};
    double centre[3] = {shape->at.x, shape->at.y, shape->at.z};
    if (shape->at.grounded)
        centre[2] += tt_terrain_ground(terrain, (float)centre[0], (float)centre[1]);
    int low[3], high[3];
    tt_rotation rotation = tt_rotation_of(shape->rotation);
    for (int axis = 0; axis < 3; axis++) {
        double half = tt_rotation_extent(&rotation, shape->size, axis) / 2;
        low[axis] = TT_MAX((int)(centre[axis] - half) - 1, 0);
        high[axis] = TT_MIN((int)(centre[axis] + half) + 1, size[axis] - 1);
    }
    /* The bottom layer stays, so that there is always a floor. */
    low[2] = TT_MAX(low[2], shape->material == TT_MATERIAL_AIR);
    int64_t added = 0;
    for (int z = low[2]; z <= high[2]; z++)
        for (int y = low[1]; y <= high[1]; y++)
            for (int x = low[0]; x <= high[0]; x++) {
                const double away[3] = {x - centre[0], y - centre[1], z - centre[2]};
                double offset[3];
                tt_rotation_undo(&rotation, away, offset);
                double depth = tt_shape_depth((tt_form)shape->form, shape->size, offset);
                added += paint(terrain, tt_lattice_index(lattice, x, y, z), shape->material,
                               density_at_depth(depth));
            }
    return added;
}

static void mark_held(const tt_terrain *terrain, uint8_t *held, int32_t *queue)
{
    const tt_lattice *lattice = &terrain->lattice;
    size_t count = 0;
    for (int index = 0; (size_t)index < terrain->points; index++) {
        held[index] =
            terrain->soil[index] >= TT_SOLID && (index < lattice->plane || terrain->rock[index]);
        if (held[index])
            queue[count++] = index;
    }
    while (count > 0) {
        int index = queue[--count], in_plane = index % lattice->plane;
        for (int face = 0; face < TT_FACES; face++) {
            int x = in_plane % lattice->row + tt_face_steps[face][0];
            int y = in_plane / lattice->row + tt_face_steps[face][1];
            int z = index / lattice->plane + tt_face_steps[face][2];
            int next = tt_lattice_index(lattice, x, y, z);
            if (tt_lattice_holds(lattice, x, y, z) && !held[next] &&
                terrain->soil[next] >= TT_SOLID) {
                held[next] = 1;
                queue[count++] = next;
            }
        }
    }
}

void tt_landscape_settle(tt_terrain *terrain, uint8_t *held, int32_t *queue)
{
    int plane = terrain->lattice.plane;
    mark_held(terrain, held, queue);
    for (int index = plane; (size_t)index < terrain->points; index++) {
        uint8_t density = terrain->soil[index];
        if (density < TT_SOLID || held[index])
            continue;
        int rest = index;
        while (rest >= plane && terrain->soil[rest - plane] < TT_SOLID)
            rest -= plane;
        terrain->soil[index] = terrain->soil[rest];
        terrain->soil[rest] = density;
        terrain->placed_at[index] = 0;
    }
}
