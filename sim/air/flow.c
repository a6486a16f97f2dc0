#include "sim/air/flow.h"

#include <string.h>

enum { WEST, EAST, SOUTH, NORTH, BELOW, ABOVE };

/* Beyond a border, terrain and warmth count as the same as at the border. */
static int clamped_row(const tt_lattice *lattice, int y, int z)
{
    return tt_lattice_index(lattice, 0, TT_CLAMP(y, 0, lattice->ny - 1),
                            TT_CLAMP(z, 0, lattice->nz - 1));
}

static bool rows_alike(const tt_terrain *terrain, int y, int z)
{
    int a = clamped_row(&terrain->lattice, y, z), b = clamped_row(&terrain->lattice, y - 1, z);
    size_t count = (size_t)terrain->lattice.nx;
    return memcmp(terrain->soil + a, terrain->soil + b, count) == 0 &&
           memcmp(terrain->rock + a, terrain->rock + b, count) == 0;
}

static bool ducts_as_before(const tt_terrain *terrain, int y, int z)
{
    return y > 0 && rows_alike(terrain, y, z) && rows_alike(terrain, y + 1, z) &&
           rows_alike(terrain, y - 1, z) && rows_alike(terrain, y, z - 1) &&
           rows_alike(terrain, y, z + 1);
}

static float conductance_of(uint8_t soil, uint8_t rock, float permeability)
{
    int solid = soil >= TT_SOLID;
    return (float)!solid + (float)(solid & (rock == 0)) * permeability;
}

/* Of each of the `nx` points of a row, and of one more at either end. */
static void read_conductances(const tt_flow_problem *problem, int nx, int y, int z,
                              float *restrict out)
{
    const tt_terrain *terrain = problem->terrain;
    int first = clamped_row(&terrain->lattice, y, z);
    const uint8_t *soil = terrain->soil + first, *rock = terrain->rock + first;
    float permeability = problem->permeability;
    out[nx + 1] = conductance_of(soil[nx - 1], rock[nx - 1], permeability);
    out[0] = conductance_of(soil[0], rock[0], permeability);
    for (int x = 0; x < nx; x++)
        out[x + 1] = conductance_of(soil[x], rock[x], permeability);
}

/* Two half cells in series have the harmonic mean of their conductances. The floor is closed. */
static void lay_row(const tt_flow_problem *problem, tt_pressure_level *level, int y, int z)
{
    int nx = level->lattice.nx;
    float *ducts = tt_pressure_new_row(level, y, z), here[TT_MAX_SIDE + 2], next[TT_MAX_SIDE + 2];
    read_conductances(problem, nx, y, z, here);
    for (int face = 0; face < TT_FACES; face++) {
        const int *step = tt_face_steps[face];
        if (face == BELOW && z == 0)
            continue;
        if (face > EAST)
            read_conductances(problem, nx, y + step[1], z + step[2], next);
        const float *a = here + 1, *b = (face > EAST ? next : here) + 1 + step[0];
        float *restrict to = ducts + (ptrdiff_t)face * level->width;
        for (int x = 0; x < nx; x++)
            to[x] = 2 * (a[x] * b[x]) / (a[x] + b[x] + 1e-30F);
    }
}

static void lay_ducts(tt_pressure_solver *solver, const tt_flow_problem *problem)
{
    tt_pressure_level *level = solver->levels;
    const float **ducts = level->ducts;
    for (int z = 0; z < level->lattice.nz; z++)
        for (int y = 0; y < level->lattice.ny; y++, ducts++)
            if (ducts_as_before(problem->terrain, y, z))
                ducts[0] = ducts[-1];
            else
                lay_row(problem, level, y, z);
    tt_pressure_prepare(solver);
}

/* What drives air up through the faces between the planes z - 1 and z. */
static void read_updrive(const tt_flow_problem *problem, int nx, int y, int z,
                         float *restrict drive)
{
    const tt_lattice *lattice = &problem->terrain->lattice;
    float wind = problem->wind[2], half = problem->buoyancy / 2;
    for (int x = 0; x < nx; x++)
        drive[x] = wind;
    if (!problem->warmth)
        return;
    const float *low = problem->warmth + clamped_row(lattice, y, z - 1);
    const float *high = problem->warmth + clamped_row(lattice, y, z);
    for (int x = 0; x < nx; x++) {
        float lift = half * (low[x] + high[x]);
        drive[x] += TT_CLAMP(lift, -TT_MOST_LIFT, TT_MOST_LIFT);
    }
}

/* What wind and lift would bring to each point of a row if there were no pressure. */
static void supply_row(const tt_flow_problem *problem, const tt_pressure_level *level, int y, int z)
{
    int nx = level->lattice.nx;
    float below[TT_MAX_SIDE], above[TT_MAX_SIDE], east = problem->wind[0], north = problem->wind[1];
    read_updrive(problem, nx, y, z, below);
    read_updrive(problem, nx, y, z + 1, above);
    const float *k = level->ducts[z * level->lattice.ny + y];
    float *restrict supply = level->supply + tt_lattice_index(&level->lattice, 0, y, z);
    ptrdiff_t w = level->width;
    for (int x = 0; x < nx; x++)
        supply[x] = east * (k[WEST * w + x] - k[EAST * w + x]) +
                    north * (k[SOUTH * w + x] - k[NORTH * w + x]) +
                    (below[x] * k[BELOW * w + x] - above[x] * k[ABOVE * w + x]);
}

/* The velocities through one face of each point of a row. */
static void cross(const tt_flow_problem *problem, const tt_pressure_level *level,
                  const float *pressure, float *const velocity[3], const int row[2], int face)
{
    const tt_lattice *lattice = &level->lattice;
    int nx = lattice->nx, axis = face / 2, stride = (int[]){1, lattice->row, lattice->plane}[axis];
    int first = tt_lattice_index(lattice, 0, row[0], row[1]) + face % 2 * stride;
    const float *k = level->ducts[row[1] * lattice->ny + row[0]] + (ptrdiff_t)face * level->width;
    const float *high = pressure + first, *low = high - stride;
    float *restrict out = velocity[axis] + first, drive[TT_MAX_SIDE], wind = problem->wind[axis];
    if (axis == 2) {
        read_updrive(problem, nx, row[0], row[1] + face % 2, drive);
        for (int x = 0; x < nx; x++)
            out[x] = k[x] * (drive[x] - (high[x] - low[x]));
    } else {
        for (int x = face == EAST ? nx - 1 : 0; x < nx; x++)
            out[x] = k[x] * (wind - (high[x] - low[x]));
    }
}

void tt_flow_solve(tt_pressure_solver *solver, const tt_flow_problem *problem, double tolerance,
                   float *pressure, float *const velocity[3])
{
    const tt_pressure_level *level = solver->levels;
    int ny = level->lattice.ny, nz = level->lattice.nz;
    lay_ducts(solver, problem);
    for (int z = 0; z < nz; z++)
        for (int y = 0; y < ny; y++)
            supply_row(problem, level, y, z);
    tt_pressure_solve(solver, pressure, tolerance);
    for (int z = 0; z < nz; z++)
        for (int y = 0; y < ny; y++)
            for (int face = 0; face < TT_FACES; face++)
                if ((face != NORTH || y == ny - 1) && (face != ABOVE || z == nz - 1))
                    cross(problem, level, pressure, velocity, (int[]){y, z}, face);
}

static uint64_t mix(uint64_t hash, const void *data, size_t bytes)
{
    for (size_t done = 0; done + sizeof hash <= bytes; done += sizeof hash) {
        uint64_t word;
        memcpy(&word, (const char *)data + done, sizeof word);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 29;
    }
    return hash;
}

uint64_t tt_flow_fingerprint(const tt_flow_problem *problem)
{
    const tt_terrain *terrain = problem->terrain;
    const double keys[] = {problem->wind[0], problem->wind[1], problem->wind[2],
                           problem->permeability, problem->buoyancy};
    uint64_t hash = mix(1, keys, sizeof keys);
    hash = mix(mix(hash, terrain->soil, terrain->points), terrain->rock, terrain->points);
    if (problem->warmth)
        hash = mix(hash, problem->warmth, terrain->points * sizeof(float));
    return hash | 1;
}
