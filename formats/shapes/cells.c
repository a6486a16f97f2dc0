/* Each cell is sampled at several places, and is solid if half of them lie in the shape. */
#include "formats/shapes/cells.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "fitness/measure/region.h"
#include "formats/shapes/paths.h"
#include "sim/shape.h"
#include "termitune/common/maths.h"

enum { MOST_SAMPLES_A_SIDE = 4, THIN_COVER = 40 };

/* How the file's space maps to the samples, which lie at whole coordinates. */
typedef struct frame {
    tt_rotation turn;
    double low[3], high[3]; /* of the turned shape */
    double scale, shift[3];
    int each, size[3]; /* the samples along a cell, and along the shape */
    int8_t *votes;     /* above 0 for a sample that is inside */
    tt_arena arena;
} frame;

static size_t volume_of(const int size[3])
{
    return (size_t)size[0] * (size_t)size[1] * (size_t)size[2];
}

static size_t index_in(const int size[3], const int at[3])
{
    return ((size_t)at[2] * (size_t)size[1] + (size_t)at[1]) * (size_t)size[0] + (size_t)at[0];
}

static frame frame_of(const tt_placement *placement)
{
    static const double uprights[3][3] = {{0, -90, 0}, {90, 0, 0}, {0, 0, 0}};
    return (frame){.turn = tt_rotation_after(tt_rotation_of(uprights[placement->up]),
                                             tt_rotation_of(placement->rotation)),
                   .low = {INFINITY, INFINITY, INFINITY},
                   .high = {-INFINITY, -INFINITY, -INFINITY}};
}

static void include(frame *f, const double place[3])
{
    double turned[3];
    tt_rotation_apply(&f->turn, place, turned);
    for (int axis = 0; axis < 3; axis++) {
        f->low[axis] = TT_MIN(f->low[axis], turned[axis]);
        f->high[axis] = TT_MAX(f->high[axis], turned[axis]);
    }
}

/* The shape lies in the middle of its cells, and on their floor. */
static tt_status lay_out(frame *f, const tt_placement *placement, double usual_scale,
                         tt_grid *cells, tt_error *error)
{
    double scale = INFINITY, sides[3];
    for (int axis = 0; axis < 3; axis++)
        if (placement->size[axis] > 0)
            scale = TT_MIN(scale, placement->size[axis] / (f->high[axis] - f->low[axis]));
    scale = isinf(scale) ? usual_scale : scale;
    for (int axis = 0; axis < 3; axis++)
        sides[axis] = TT_MAX(ceil(scale * (f->high[axis] - f->low[axis]) - 1e-3), 1);
    double count = sides[0] * sides[1] * sides[2];
    if (!(count <= TT_MAX_SHAPE_CELLS))
        return TT_FAIL(error, TT_BAD_INPUT,
                       "at this size it takes %g x %g x %g cells, and may take at most %d",
                       sides[0], sides[1], sides[2], TT_MAX_SHAPE_CELLS);
    f->each = MOST_SAMPLES_A_SIDE;
    while (count * f->each * f->each * f->each > TT_MAX_SHAPE_CELLS)
        f->each--;
    f->scale = scale * f->each;
    for (int axis = 0; axis < 3; axis++) {
        cells->size[axis] = (int)sides[axis] + (axis == 2);
        f->size[axis] = (int)sides[axis] * f->each;
        double spare = f->size[axis] - f->scale * (f->high[axis] - f->low[axis]);
        /* The odd offset keeps samples off the edges of a mesh that was drawn on a grid. */
        f->shift[axis] =
            (axis < 2 ? spare / 2 : 0) - f->scale * f->low[axis] - 0.5 + 0.00137 * (axis + 1.618);
    }
    f->votes = tt_arena_take(&f->arena, volume_of(f->size), 1);
    cells->values = calloc(volume_of(cells->size), 1);
    return f->votes && cells->values ? TT_OK : TT_FAIL_MEMORY(error);
}

/* Twice the area of a, b and (p, q). Both faces at an edge get the same bits, with opposite signs.
 */
static double edge_side(const float *a, const float *b, int u, int v, double p, double q)
{
    return (a[u] - p) * (b[v] - q) - (a[v] - q) * (b[u] - p);
}

/* Each line of samples along `axis` that the face crosses gets 1 or -1 at the sample beyond. */
static void cross_face(const frame *f, float at[3][3], int axis, int8_t *crossings)
{
    int u = (axis + 1) % 3, v = (axis + 2) % 3, low[3] = {0}, high[3] = {0}, line[3];
    for (int k = 0; k < 3; k++)
        if (k != axis) {
            low[k] = (int)ceilf(TT_MAX(TT_MIN(TT_MIN(at[0][k], at[1][k]), at[2][k]), 0));
            high[k] = (int)floorf(TT_MAX(TT_MAX(at[0][k], at[1][k]), at[2][k]));
            high[k] = TT_MIN(high[k], f->size[k] - 1);
        }
    const int room[3] = {f->size[0] + 1, f->size[1] + 1, f->size[2] + 1};
    TT_FOR_BOX (line, low, high) {
        double sum = 0, depth = 0;
        int sides = 0;
        for (int k = 0; k < 3; k++) {
            double weight = edge_side(at[(k + 1) % 3], at[(k + 2) % 3], u, v, line[u], line[v]);
            sides |= (weight > 0) | (weight < 0) << 1;
            sum += weight;
            depth += weight * at[k][axis];
        }
        if (sides != 1 && sides != 2)
            continue;
        int beyond[3] = {line[0], line[1], line[2]};
        beyond[axis] = (int)TT_CLAMP(ceil(depth / sum), 0, f->size[axis]);
        int8_t *crossing = &crossings[index_in(room, beyond)];
        *crossing = (int8_t)(*crossing + (sum > 0 ? 1 : -1));
    }
}

/* A sample is inside where more faces have been entered than left, so parts may overlap. A line
 * that does not come out again has passed through a hole, and leaves the vote to the other axes. */
static void vote_along(frame *f, int axis, const int8_t *crossings)
{
    const int room[3] = {f->size[0] + 1, f->size[1] + 1, f->size[2] + 1}, origin[3] = {0};
    int last[3] = {f->size[0] - 1, f->size[1] - 1, f->size[2] - 1}, line[3];
    last[axis] = 0;
    TT_FOR_BOX (line, origin, last) {
        int at[3] = {line[0], line[1], line[2]}, winding = 0;
        for (at[axis] = 0; at[axis] < room[axis]; at[axis]++)
            winding += crossings[index_in(room, at)];
        if (winding != 0)
            continue;
        for (at[axis] = 0; at[axis] < f->size[axis]; at[axis]++) {
            int8_t *vote = &f->votes[index_in(f->size, at)];
            winding += crossings[index_in(room, at)];
            *vote = (int8_t)(*vote + (winding ? 3 : -2));
        }
    }
}

static void measure_cover(const frame *f, tt_grid *cells)
{
    const int origin[3] = {0}, corner[3] = {f->each - 1, f->each - 1, f->each - 1};
    const int last[3] = {cells->size[0] - 1, cells->size[1] - 1, cells->size[2] - 2};
    int cell[3], part[3], samples = f->each * f->each * f->each;
    TT_FOR_BOX (cell, origin, last) {
        int inside = 0;
        TT_FOR_BOX (part, origin, corner) {
            const int at[3] = {cell[0] * f->each + part[0], cell[1] * f->each + part[1],
                               cell[2] * f->each + part[2]};
            inside += f->votes[index_in(f->size, at)] > 0;
        }
        cells->values[index_in(cells->size, cell)] =
            (uint8_t)((255 * inside + samples / 2) / samples);
    }
}

/* Whether a wall or rod that fills no cell by half runs through this one more than beside it. */
static bool holds_thin_part(const tt_grid *cells, int index)
{
    int beside[6], count = tt_grid_neighbours(cells->size, index, beside), fuller = 0;
    for (int i = 0; i < count; i++) {
        if (cells->values[beside[i]] >= TT_SOLID)
            return false;
        int more = cells->values[beside[i]] - cells->values[index];
        fuller += more > 0 || (more == 0 && beside[i] < index);
    }
    return cells->values[index] >= THIN_COVER && fuller <= 2;
}

/* Whether the shape touches its base here more than anywhere beside, however thinly. */
static bool holds_foot(const tt_grid *cells, int index)
{
    int x = index % cells->size[0], y = index / cells->size[0], at[3];
    const int low[3] = {TT_MAX(x - 1, 0), TT_MAX(y - 1, 0), 0};
    const int high[3] = {TT_MIN(x + 1, cells->size[0] - 1), TT_MIN(y + 1, cells->size[1] - 1), 0};
    if (y >= cells->size[1])
        return false;
    TT_FOR_BOX (at, low, high) {
        int other = (int)index_in(cells->size, at);
        int more = cells->values[other] - cells->values[index];
        if (more > 0 || (more == 0 && other < index))
            return false;
    }
    return true;
}

/* Takes away the votes of the body that holds this sample, marks its cells with a number of its
 * own, and gives the fullest of them. */
static size_t flood_body(frame *f, const tt_grid *cells, int32_t first, int32_t *stack,
                         int32_t *bodies)
{
    size_t fullest = 0, count = 1;
    int most = -1;
    stack[0] = first;
    f->votes[first] = 0;
    while (count > 0) {
        int sample = stack[--count], row = sample / f->size[0], beside[6];
        const int cell[3] = {sample % f->size[0] / f->each, row % f->size[1] / f->each,
                             row / f->size[1] / f->each};
        bodies[index_in(cells->size, cell)] = first + 1;
        if (cells->values[index_in(cells->size, cell)] > most) {
            fullest = index_in(cells->size, cell);
            most = cells->values[fullest];
        }
        for (int i = tt_grid_neighbours(f->size, sample, beside); i-- > 0;)
            if (f->votes[beside[i]] > 0) {
                f->votes[beside[i]] = 0;
                stack[count++] = beside[i];
            }
    }
    return fullest;
}

/* A cost of 1 is a solid cell. Each is joined to a start, through the cells that are filled most.
 */
static void join(const tt_grid *cells, uint16_t *costs, const bool *starts, tt_arena *arena)
{
    tt_paths paths = tt_paths_find(cells->size, costs, starts, arena);
    for (size_t i = paths.count; i-- > 0;) {
        int32_t index = paths.order[i];
        if (costs[index] == 1 && paths.before[index] >= 0)
            costs[paths.before[index]] = 1;
    }
}

static uint16_t cost_of_filling(uint8_t cover)
{
    return (uint16_t)(cover ? 8 * (TT_SOLID + 8 - cover) : 0);
}

static bool touches_other_body(const tt_grid *cells, const int32_t *bodies, int index)
{
    int beside[6];
    for (int i = tt_grid_neighbours(cells->size, index, beside); i-- > 0;)
        if (bodies[beside[i]] && bodies[beside[i]] != bodies[index])
            return true;
    return false;
}

/* Thin parts get a cell's thickness. Each body stays in one piece, and on its base. */
static void keep_thin_parts(frame *f, tt_grid *cells)
{
    int count = (int)volume_of(cells->size);
    uint16_t *costs = tt_arena_take(&f->arena, (size_t)count, sizeof *costs);
    bool *starts = tt_arena_take(&f->arena, (size_t)count, sizeof *starts);
    int32_t *bodies = tt_arena_take(&f->arena, (size_t)count, sizeof *bodies);
    int32_t *stack = tt_arena_take(&f->arena, volume_of(f->size), sizeof *stack);
    if (f->arena.failed)
        return;
    for (int32_t sample = 0; sample < (int32_t)volume_of(f->size); sample++)
        if (f->votes[sample] > 0)
            starts[flood_body(f, cells, sample, stack, bodies)] = true;
    for (int i = 0; i < count; i++) {
        uint8_t cover = cells->values[i];
        if (cover >= TT_SOLID || (cover && (holds_thin_part(cells, i) || holds_foot(cells, i))))
            costs[i] = 1;
        else if (cover && !touches_other_body(cells, bodies, i))
            costs[i] = cost_of_filling(cover);
    }
    join(cells, costs, starts, &f->arena);
    for (int i = 0; i < count; i++) {
        costs[i] = costs[i] == 1 ? 1 : cost_of_filling(cells->values[i]);
        starts[i] = i < cells->size[0] * cells->size[1];
    }
    join(cells, costs, starts, &f->arena);
    for (int i = 0; i < count; i++)
        cells->values[i] = costs[i] == 1 ? 255 : 0;
}

static tt_status finish(frame *f, tt_status status, tt_grid *cells, tt_error *error)
{
    if (status == TT_OK) {
        measure_cover(f, cells);
        keep_thin_parts(f, cells);
        if (f->arena.failed)
            status = TT_FAIL_MEMORY(error);
        else if (!memchr(cells->values, 255, volume_of(cells->size)))
            status = TT_FAIL(error, TT_BAD_INPUT,
                             "it fills no cell at this size: it is an open surface that needs a "
                             "thickness, or it needs a larger size");
    }
    tt_arena_free(&f->arena);
    return status;
}

static tt_status sample_mesh(frame *f, tt_triangles *mesh, tt_error *error)
{
    size_t room = volume_of((int[]){f->size[0] + 1, f->size[1] + 1, f->size[2] + 1});
    int8_t *crossings = tt_arena_take(&f->arena, room, 1);
    if (!crossings)
        return TT_FAIL_MEMORY(error);
    TT_TRY(tt_triangles_orient(mesh, error));
    for (size_t i = 0; i < 3 * mesh->count; i++) {
        float *corner = mesh->corners[i / 3][i % 3];
        double turned[3];
        tt_rotation_apply(&f->turn, (double[]){corner[0], corner[1], corner[2]}, turned);
        for (int axis = 0; axis < 3; axis++)
            corner[axis] = (float)(turned[axis] * f->scale + f->shift[axis]);
    }
    for (int axis = 0; axis < 3; axis++) {
        memset(crossings, 0, room);
        for (size_t face = 0; face < mesh->count; face++)
            cross_face(f, mesh->corners[face], axis, crossings);
        vote_along(f, axis, crossings);
    }
    return TT_OK;
}

tt_status tt_cells_of_mesh(tt_triangles *mesh, const tt_placement *placement, tt_grid *cells,
                           tt_error *error)
{
    frame f = frame_of(placement);
    for (size_t i = 0; i < 3 * mesh->count; i++) {
        const float *corner = mesh->corners[i / 3][i % 3];
        include(&f, (double[]){corner[0], corner[1], corner[2]});
    }
    double longest = 0;
    for (int axis = 0; axis < 3; axis++)
        longest = TT_MAX(longest, f.high[axis] - f.low[axis]);
    if (longest == 0)
        return TT_FAIL(error, TT_BAD_INPUT, "all corners of the mesh lie in one place");
    tt_status status = lay_out(&f, placement, TT_USUAL_MESH_CELLS / longest, cells, error);
    return finish(&f, status == TT_OK ? sample_mesh(&f, mesh, error) : status, cells, error);
}

static bool is_solid(const tt_grid *grid, const int at[3])
{
    return grid->values[index_in(grid->size, at)] >= TT_SOLID;
}

/* The share of a layer that is solid, or of its rim alone. */
static double solid_share(const tt_grid *grid, int z, bool rim)
{
    const int first[3] = {0, 0, z}, last[3] = {grid->size[0] - 1, grid->size[1] - 1, z};
    int at[3], solid = 0, all = 0;
    TT_FOR_BOX (at, first, last)
        if (!rim || at[0] == 0 || at[1] == 0 || at[0] == last[0] || at[1] == last[1]) {
            all++;
            solid += is_solid(grid, at);
        }
    return (double)solid / all;
}

/* The ground may be dug, so it reaches as high as a quarter of the rim is left. */
static int ground_layers(const tt_grid *grid)
{
    if (solid_share(grid, 0, false) < 1 || solid_share(grid, grid->size[2] - 1, false) > 0)
        return 0;
    int layers = 1;
    while (solid_share(grid, layers, true) > 0.25)
        layers++;
    return layers;
}

static void sample_grid(frame *f, const tt_grid *grid, int ground)
{
    const int origin[3] = {0}, last[3] = {f->size[0] - 1, f->size[1] - 1, f->size[2] - 1};
    int sample[3];
    TT_FOR_BOX (sample, origin, last) {
        double turned[3], place[3];
        for (int axis = 0; axis < 3; axis++)
            turned[axis] = (sample[axis] - f->shift[axis]) / f->scale;
        tt_rotation_undo(&f->turn, turned, place);
        bool within = place[2] >= ground;
        for (int axis = 0; axis < 3; axis++)
            within = within && place[axis] >= 0 && place[axis] < grid->size[axis];
        f->votes[index_in(f->size, sample)] =
            (int8_t)(within &&
                     is_solid(grid, (int[]){(int)place[0], (int)place[1], (int)place[2]}));
    }
}

/* Only the two ends of a row can lie furthest out. */
static void include_row(frame *f, const tt_grid *grid, int y, int z)
{
    int ends[2] = {0, grid->size[0]};
    while (ends[0] < ends[1] && !is_solid(grid, (int[]){ends[0], y, z}))
        ends[0]++;
    while (ends[0] < ends[1] && !is_solid(grid, (int[]){ends[1] - 1, y, z}))
        ends[1]--;
    for (int corner = 0; corner < 8 && ends[0] < ends[1]; corner++)
        include(f, (double[]){ends[corner & 1], y + (corner >> 1 & 1), z + (corner >> 2)});
}

tt_status tt_cells_of_grid(const tt_grid *grid, const tt_placement *placement, tt_grid *cells,
                           tt_error *error)
{
    frame f = frame_of(placement);
    int ground = ground_layers(grid);
    for (int z = ground; z < grid->size[2]; z++)
        for (int y = 0; y < grid->size[1]; y++)
            include_row(&f, grid, y, z);
    if (isinf(f.low[0]))
        return TT_FAIL(error, TT_BAD_INPUT, "it has no solid point%s",
                       ground ? " above its ground" : "");
    tt_status status = lay_out(&f, placement, 1, cells, error);
    if (status == TT_OK)
        sample_grid(&f, grid, ground);
    return finish(&f, status, cells, error);
}
