/* Mends the way that faces point. Faces are neighbours where exactly two share an edge. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/arena.h"
#include "formats/shapes/triangles.h"
#include "termitune/common/maths.h"

/* A part is closed, but for small holes, if its faces' normals cancel to this share. */
static const double OPEN_SHARE = 0.1;

typedef struct edge {
    float ends[2][3]; /* the lesser first */
    int32_t side;     /* 3 x the face + which of its edges */
    bool reversed;
} edge;

typedef struct part {
    size_t first, count; /* its faces, in mending::order */
    double volume;
    bool closed;
    float low[3], high[3];
} part;

typedef struct mending {
    tt_triangles *mesh;
    int32_t *across; /* for each side, 1 + the face beyond it; below 0 if the two disagree */
    int32_t *order;
    int8_t *ways; /* for each face 1, or -1 to turn it over; 0 until it is reached */
    size_t reached;
} mending;

static int compare_corners(const float a[3], const float b[3])
{
    for (int axis = 0; axis < 3; axis++)
        if (a[axis] != b[axis])
            return a[axis] < b[axis] ? -1 : 1;
    return 0;
}

static int compare_edges(const void *first, const void *second)
{
    const edge *a = first, *b = second;
    int order = compare_corners(a->ends[0], b->ends[0]);
    return order ? order : compare_corners(a->ends[1], b->ends[1]);
}

static void find_neighbours(mending *m, edge *edges)
{
    size_t count = 3 * m->mesh->count;
    for (size_t side = 0; side < count; side++) {
        const float *from = m->mesh->corners[side / 3][side % 3];
        const float *to = m->mesh->corners[side / 3][(side + 1) % 3];
        edges[side] = (edge){.side = (int32_t)side, .reversed = compare_corners(from, to) > 0};
        memcpy(edges[side].ends[edges[side].reversed], from, sizeof(float[3]));
        memcpy(edges[side].ends[!edges[side].reversed], to, sizeof(float[3]));
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    for (size_t i = 0, end = 0; i < count; i = end) {
        while (end < count && compare_edges(&edges[i], &edges[end]) == 0)
            end++;
        if (end - i != 2)
            continue;
        int agree = edges[i].reversed != edges[i + 1].reversed ? 1 : -1;
        m->across[edges[i].side] = agree * (1 + edges[i + 1].side / 3);
        m->across[edges[i + 1].side] = agree * (1 + edges[i].side / 3);
    }
}

static void turn_part(mending *m, part *it)
{
    for (size_t i = it->first; i < it->first + it->count; i++)
        m->ways[m->order[i]] = (int8_t)-m->ways[m->order[i]];
    it->volume = -it->volume;
}

/* Also lets the greater share of its area keep the way that it had. */
static void measure_part(mending *m, part *it)
{
    const float *origin = m->mesh->corners[m->order[it->first]][0];
    double area = 0, kept = 0, normals[3] = {0};
    memcpy(it->low, origin, sizeof it->low);
    memcpy(it->high, origin, sizeof it->high);
    for (size_t i = it->first; i < it->first + it->count; i++) {
        float(*at)[3] = m->mesh->corners[m->order[i]];
        double way = m->ways[m->order[i]], square = 0;
        for (int axis = 0; axis < 3; axis++) {
            int u = (axis + 1) % 3, v = (axis + 2) % 3;
            double normal = ((double)at[1][u] - at[0][u]) * ((double)at[2][v] - at[0][v]) -
                            ((double)at[1][v] - at[0][v]) * ((double)at[2][u] - at[0][u]);
            square += normal * normal;
            normals[axis] += way * normal;
            it->volume += way * normal * ((double)at[0][axis] - origin[axis]);
            for (int corner = 0; corner < 3; corner++) {
                it->low[axis] = TT_MIN(it->low[axis], at[corner][axis]);
                it->high[axis] = TT_MAX(it->high[axis], at[corner][axis]);
            }
        }
        area += sqrt(square);
        kept += way * sqrt(square);
    }
    it->closed = fabs(normals[0]) + fabs(normals[1]) + fabs(normals[2]) < OPEN_SHARE * area;
    if (kept < 0)
        turn_part(m, it);
}

static part gather_part(mending *m, size_t seed)
{
    part it = {.first = m->reached};
    m->ways[seed] = 1;
    m->order[m->reached++] = (int32_t)seed;
    for (size_t i = it.first; i < m->reached; i++)
        for (int side = 0; side < 3; side++) {
            int32_t across = m->across[3 * m->order[i] + side], face = abs(across) - 1;
            if (across == 0 || m->ways[face])
                continue;
            m->ways[face] = (int8_t)(across > 0 ? m->ways[m->order[i]] : -m->ways[m->order[i]]);
            m->order[m->reached++] = face;
        }
    it.count = m->reached - it.first;
    measure_part(m, &it);
    return it;
}

static bool lies_within(const part *inner, const part *outer)
{
    for (int axis = 0; axis < 3; axis++)
        if (inner->low[axis] <= outer->low[axis] || inner->high[axis] >= outer->high[axis])
            return false;
    return true;
}

/* A part that faces inwards within the largest one, and against it, is a hollow. */
static void turn_outwards(mending *m, part *parts, size_t count)
{
    part largest = parts[0];
    for (size_t i = 0; i < count; i++)
        largest = fabs(parts[i].volume) > fabs(largest.volume) ? parts[i] : largest;
    for (part *it = parts; it < parts + count; it++) {
        bool hollow = lies_within(it, &largest) && (it->volume < 0) != (largest.volume < 0);
        if (it->closed && (it->volume < 0) != hollow)
            turn_part(m, it);
    }
}

tt_status tt_triangles_orient(tt_triangles *mesh, tt_error *error)
{
    tt_arena arena = {0};
    mending m = {.mesh = mesh,
                 .across = tt_arena_take(&arena, 3 * mesh->count, sizeof(int32_t)),
                 .order = tt_arena_take(&arena, mesh->count, sizeof(int32_t)),
                 .ways = tt_arena_take(&arena, mesh->count, 1)};
    edge *edges = tt_arena_take(&arena, 3 * mesh->count, sizeof *edges);
    part *parts = tt_arena_take(&arena, mesh->count, sizeof *parts);
    if (arena.failed) {
        tt_arena_free(&arena);
        return TT_FAIL_MEMORY(error);
    }
    find_neighbours(&m, edges);
    size_t count = 0;
    for (size_t face = 0; face < mesh->count; face++)
        if (!m.ways[face])
            parts[count++] = gather_part(&m, face);
    turn_outwards(&m, parts, count);
    for (size_t face = 0; face < mesh->count; face++)
        for (int axis = 0; axis < 3 && m.ways[face] < 0; axis++) {
            float first = mesh->corners[face][0][axis];
            mesh->corners[face][0][axis] = mesh->corners[face][1][axis];
            mesh->corners[face][1][axis] = first;
        }
    tt_arena_free(&arena);
    return TT_OK;
}
