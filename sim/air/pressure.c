#include "sim/air/pressure.h"

#include <string.h>

#define LANES 4
#include "sim/kernels/vector.h"

enum { VECTOR = 16, MOST_ITERATIONS = 200 };

/* A block of 2 x 2 x 2 points has four faces on each side, but lies twice as far from the next. A
 * little more than a half allows for the world's borders and for walls, which are not twice as
 * thick. */
static const float coarse_share = 0.55F;

static int whole_vectors(int count)
{
    return (count + VECTOR - 1) / VECTOR * VECTOR;
}

void *tt_pressure_array(const tt_lattice *lattice, size_t size, tt_arena *arena)
{
    size_t plane = (size_t)lattice->plane;
    char *bytes = tt_arena_take_padded(arena, plane * (size_t)(lattice->nz + 2), size);
    return bytes ? bytes + (plane + (size_t)lattice->row) * size : NULL;
}

static void allocate_level(tt_pressure_level *level, int nx, int ny, int nz, tt_arena *arena)
{
    int row = whole_vectors(nx + 1);
    size_t rows = (size_t)ny * (size_t)nz;
    level->lattice = (tt_lattice){nx, ny, nz, row, row * (ny + 2)};
    level->width = whole_vectors(nx);
    level->ducts = tt_arena_take(arena, rows, sizeof *level->ducts);
    level->pool =
        tt_arena_take_padded(arena, rows * TT_DUCT_ARRAYS * (size_t)level->width, sizeof(float));
    level->supply = tt_pressure_array(&level->lattice, sizeof(float), arena);
    level->pressure = tt_pressure_array(&level->lattice, sizeof(float), arena);
}

void tt_pressure_allocate(tt_pressure_solver *solver, const int size[3], const tt_kernels *kernels,
                          tt_arena *arena)
{
    _Static_assert(1 << (TT_PRESSURE_LEVELS - 1) >= TT_MAX_SIDE, "the last level is one point");
    solver->kernels = kernels;
    for (int nx = size[0], ny = size[1], nz = size[2];;
         nx = (nx + 1) / 2, ny = (ny + 1) / 2, nz = (nz + 1) / 2) {
        allocate_level(&solver->levels[solver->level_count++], nx, ny, nz, arena);
        if (nx == 1 && ny == 1 && nz == 1)
            break;
    }
    const tt_lattice *lattice = &solver->levels[0].lattice;
    solver->direction = tt_pressure_array(lattice, sizeof(float), arena);
    solver->row = tt_arena_take_padded(arena, (size_t)lattice->row, sizeof(float));
    solver->zeros = tt_arena_take_padded(arena, (size_t)lattice->row, sizeof(float));
}

float *tt_pressure_new_row(tt_pressure_level *level, int y, int z)
{
    if (y == 0 && z == 0)
        level->pool_used = 0;
    size_t floats = TT_DUCT_ARRAYS * (size_t)level->width;
    float *ducts = memset(level->pool + level->pool_used, 0, floats * sizeof(float));
    level->pool_used += floats;
    level->ducts[z * level->lattice.ny + y] = ducts;
    return ducts;
}

static void invert_sums(const tt_pressure_level *level)
{
    ptrdiff_t width = level->width;
    for (float *ducts = level->pool; ducts < level->pool + level->pool_used;
         ducts += TT_DUCT_ARRAYS * width) {
        float *restrict give = ducts + TT_FACES * width;
        for (int face = 0; face < TT_FACES; face++)
            for (int x = 0; x < width; x++)
                give[x] += ducts[face * width + x];
        for (int x = 0; x < width; x++)
            give[x] = give[x] > 0 ? 1 / give[x] : 0;
    }
}

/* The four rows of a coarse row, by dy + 2 dz; NULL beyond the lattice. */
static void rows_within(const tt_pressure_level *fine, int y, int z, const float *rows[4])
{
    for (int i = 0; i < 4; i++) {
        int fine_y = 2 * y + i % 2, fine_z = 2 * z + i / 2;
        bool inside = fine_y < fine->lattice.ny && fine_z < fine->lattice.nz;
        rows[i] = inside ? fine->ducts[fine_z * fine->lattice.ny + fine_y] : NULL;
    }
}

/* Adds up the faces that lie on the outside of each block. */
static void merge_rows(const tt_pressure_level *fine, const float *const rows[4],
                       const tt_pressure_level *coarse, float *ducts)
{
    for (int i = 0; i < 4; i++) {
        const bool outer[TT_FACES] = {
            true, true, i % 2 == 0, i % 2 == 1 || !rows[1], i / 2 == 0, i / 2 == 1 || !rows[2]};
        for (int face = 0; face < TT_FACES && rows[i]; face++) {
            const float *from = rows[i] + (ptrdiff_t)face * fine->width;
            float *restrict to = ducts + (ptrdiff_t)face * coarse->width;
            for (ptrdiff_t x = 0; x < coarse->lattice.nx && outer[face]; x++)
                to[x] += coarse_share * (face == 0   ? from[2 * x]
                                         : face == 1 ? from[TT_MIN(2 * x + 1, fine->lattice.nx - 1)]
                                                     : from[2 * x] + from[2 * x + 1]);
        }
    }
}

static void coarsen(const tt_pressure_level *fine, tt_pressure_level *coarse)
{
    const float *before[4] = {0}, *rows[4], **ducts = coarse->ducts;
    for (int z = 0; z < coarse->lattice.nz; z++)
        for (int y = 0; y < coarse->lattice.ny; y++, ducts++) {
            rows_within(fine, y, z, rows);
            if (memcmp(rows, before, sizeof rows) == 0)
                ducts[0] = ducts[-1];
            else
                merge_rows(fine, rows, coarse, tt_pressure_new_row(coarse, y, z));
            memcpy(before, rows, sizeof rows);
        }
}

void tt_pressure_prepare(tt_pressure_solver *solver)
{
    for (int i = 0; i < solver->level_count; i++) {
        if (i > 0)
            coarsen(&solver->levels[i - 1], &solver->levels[i]);
        invert_sums(&solver->levels[i]);
    }
}

static tt_pressure_row row_of(const tt_pressure_level *level, float *pressure, int y, int z)
{
    int first = tt_lattice_index(&level->lattice, 0, y, z);
    return (tt_pressure_row){.ducts = level->ducts[z * level->lattice.ny + y],
                             .supply = level->supply + first,
                             .pressure = pressure + first,
                             .width = level->width,
                             .row = level->lattice.row,
                             .plane = level->lattice.plane};
}

/* The steps below each work on one plane. Those that follow each other go through the lattice
 * together, so that a plane is still in the cache for the next. */

/* Gauss-Seidel from row to row. A sweep back after one forth keeps the cycle symmetric. */
static void smooth(const tt_pressure_solver *solver, const tt_pressure_level *level, int z,
                   bool forth)
{
    for (int y = 0, ny = level->lattice.ny; y < ny; y++) {
        tt_pressure_row at = row_of(level, level->pressure, forth ? y : ny - 1 - y, z);
        solver->kernels->relax(&at);
    }
}

static float *plane_of(const tt_pressure_level *level, float *values, int z)
{
    return values + tt_lattice_index(&level->lattice, 0, 0, z);
}

/* From a plane's first point to the end of its last row. */
static int plane_length(const tt_pressure_level *level)
{
    return level->lattice.row * level->lattice.ny;
}

static void clear(const tt_pressure_level *level, float *values, int z)
{
    memset(plane_of(level, values, z), 0, (size_t)plane_length(level) * sizeof *values);
}

static void hand_down(const tt_pressure_solver *solver, const tt_pressure_level *fine, int z)
{
    const tt_pressure_level *coarse = fine + 1;
    const float *left = solver->row;
    if (z % 2 == 0)
        clear(coarse, coarse->supply, z / 2);
    for (int y = 0; y < fine->lattice.ny; y++) {
        tt_pressure_row at = row_of(fine, fine->pressure, y, z);
        solver->kernels->surplus(&at, solver->row);
        float *restrict to = coarse->supply + tt_lattice_index(&coarse->lattice, 0, y / 2, z / 2);
        for (ptrdiff_t x = 0; x < fine->width / 2; x++)
            to[x] += left[2 * x] + left[2 * x + 1];
    }
}

static void take_up(const tt_pressure_level *fine, int z)
{
    const tt_pressure_level *coarse = fine + 1;
    int nx = fine->lattice.nx;
    for (int y = 0; y < fine->lattice.ny; y++) {
        float *restrict to = fine->pressure + tt_lattice_index(&fine->lattice, 0, y, z);
        const float *from = coarse->pressure + tt_lattice_index(&coarse->lattice, 0, y / 2, z / 2);
        for (ptrdiff_t x = 0; x < nx / 2; x++) {
            to[2 * x] += from[x];
            to[2 * x + 1] += from[x];
        }
        if (nx % 2)
            to[nx - 1] += from[nx / 2];
    }
}

/* The order of the sums is the same with vectors of any width. */
static double dot(const tt_pressure_level *level, float *first, float *second, int z)
{
    const float *a = plane_of(level, first, z), *b = plane_of(level, second, z);
    vf sums[VECTOR / LANES] = {0};
    for (int i = 0; i < plane_length(level); i += VECTOR)
        for (int part = 0, at = i; part < VECTOR / LANES; part++, at += LANES)
            sums[part] += load(a + at) * load(b + at);
    vf sum = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    return ((double)sum[0] + sum[1]) + ((double)sum[2] + sum[3]);
}

static void add(const tt_pressure_level *level, float *values, float share, float *other, int z)
{
    float *restrict to = plane_of(level, values, z);
    const float *from = plane_of(level, other, z);
    for (int i = 0, count = plane_length(level); i < count; i++)
        to[i] += share * from[i];
}

/* The new direction of search keeps a share of the old one. */
static void turn(const tt_pressure_solver *solver, float keep, int z)
{
    const tt_pressure_level *level = solver->levels;
    float *restrict to = plane_of(level, solver->direction, z);
    const float *from = plane_of(level, level->pressure, z);
    if (keep == 0)
        clear(level, solver->direction, z);
    for (int i = 0, count = plane_length(level); i < count; i++)
        to[i] = keep * to[i] + from[i];
}

/* What gathers at each point under `pressure`, with or without the supply. */
static void find_surplus(const tt_pressure_solver *solver, float *pressure, bool supplied,
                         float *out, int z)
{
    const tt_pressure_level *level = solver->levels;
    for (int y = 0; y < level->lattice.ny; y++) {
        tt_pressure_row at = row_of(level, pressure, y, z);
        at.supply = supplied ? at.supply : solver->zeros;
        solver->kernels->surplus(&at, out + tt_lattice_index(&level->lattice, 0, y, z));
    }
}

/* Sets the first level's pressure to a rough answer to its supply, and returns their product. */
static double cycle(const tt_pressure_solver *solver)
{
    const tt_pressure_level *level = solver->levels, *last = level + solver->level_count - 1;
    for (; level <= last; level++) {
        clear(level, level->pressure, 0);
        for (int z = 0, nz = level->lattice.nz; z <= nz; z++) {
            if (z < nz) {
                clear(level, level->pressure, z + 1);
                smooth(solver, level, z, true);
            }
            if (z > 0 && level < last)
                hand_down(solver, level, z - 1);
        }
    }
    double product = 0;
    for (int i = solver->level_count - 2; i >= 0; i--) {
        level = &solver->levels[i];
        take_up(level, level->lattice.nz - 1);
        for (int z = level->lattice.nz - 1; z >= 0; z--) {
            if (z > 0)
                take_up(level, z - 1);
            smooth(solver, level, z, false);
            product += i == 0 ? dot(level, level->supply, level->pressure, z) : 0;
        }
    }
    return product;
}

/* Turns the direction, leaves its surplus in the first level's pressure, and returns how strongly
 * that resists it. */
static double aim(const tt_pressure_solver *solver, float keep)
{
    const tt_pressure_level *level = solver->levels;
    double stiffness = 0;
    turn(solver, keep, 0);
    for (int z = 0; z < level->lattice.nz; z++) {
        if (z + 1 < level->lattice.nz)
            turn(solver, keep, z + 1);
        find_surplus(solver, solver->direction, false, level->pressure, z);
        stiffness -= dot(level, solver->direction, level->pressure, z);
    }
    return stiffness;
}

void tt_pressure_solve(tt_pressure_solver *solver, float *pressure, double tolerance)
{
    const tt_pressure_level *level = solver->levels;
    int nz = level->lattice.nz;
    float *residual = level->supply;
    double goal = 0, before = INFINITY;
    for (int z = 0; z < nz; z++) {
        goal += tolerance * tolerance * dot(level, residual, residual, z);
        find_surplus(solver, pressure, true, residual, z);
    }
    for (int z = 0; z < nz && goal == 0; z++)
        clear(level, pressure, z);
    for (int done = 0; done < MOST_ITERATIONS && goal > 0; done++) {
        double error = cycle(solver);
        double stiffness = error > goal ? aim(solver, (float)(error / before)) : 0;
        if (!(stiffness > 0))
            return;
        for (int z = 0; z < nz; z++) {
            add(level, pressure, (float)(error / stiffness), solver->direction, z);
            add(level, residual, (float)(error / stiffness), level->pressure, z);
        }
        before = error;
    }
}
