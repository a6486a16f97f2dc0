/* Marching cubes without case tables: each face of a cell joins the crossings on its edges in
 * pairs, and the pairs chain into loops. Neighbouring cells pair a shared face alike, so the
 * surface has no holes. */
#include "report/render/mesh.h"

#include <string.h>

/* Bit a of a corner's number is its offset along axis a. Edge 8 a + c leads from corner c along a.
 */
enum { EDGE_NUMBERS = 24, LONGEST_LOOP = 12, OUTSIDE = -1 };

typedef struct cell {
    int origin[3];
    int density[8];
} cell;

/* Anticlockwise as seen from outside the cell. */
static const int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};

static bool is_solid(const cell *cell, int corner)
{
    return cell->density[corner] >= TT_SOLID;
}

static int edge_between(int a, int b)
{
    return 8 * ((a ^ b) >> 1) + (a & b);
}

static tt_vec crossing(const cell *cell, int edge)
{
    int axis = edge / 8, corner = edge % 8;
    int from = cell->density[corner], to = cell->density[corner | 1 << axis];
    tt_vec place = {0};
    for (int a = 0; a < 3; a++)
        place[a] = (float)(cell->origin[a] + (corner >> a & 1));
    place[axis] += from == OUTSIDE || to == OUTSIDE
                       ? 0.5f
                       : (TT_SURFACE_LEVEL - (float)from) / (float)(to - from);
    return place;
}

/* Cuts off each run of air corners by itself, so air never passes through a face's diagonal. */
static void pair_crossings(const cell *cell, const int face[4], int next[EDGE_NUMBERS])
{
    for (int start = 0; start < 4; start++) {
        if (!is_solid(cell, face[start]) || is_solid(cell, face[(start + 1) % 4]))
            continue;
        int end = start + 1;
        while (!is_solid(cell, face[(end + 1) % 4]))
            end++;
        next[edge_between(face[end % 4], face[(end + 1) % 4])] =
            edge_between(face[start], face[(start + 1) % 4]);
    }
}

/* A longer loop's diagonal could lie in a face and meet the neighbour's, so it fans from its
 * middle. */
static void fill_loop(const tt_vec *loop, int count, tt_triangle_sink *sink, void *context)
{
    if (count <= 4) {
        for (int i = 2; i < count; i++)
            sink(context, (tt_vec[]){loop[0], loop[i - 1], loop[i]});
        return;
    }
    tt_vec sum = {0};
    for (int i = 1; i < count; i++)
        sum += loop[i] - loop[0];
    tt_vec middle = loop[0] + sum / (float)count;
    for (int i = 0; i < count; i++)
        sink(context, (tt_vec[]){middle, loop[i], loop[(i + 1) % count]});
}

static void trace_cell(const cell *cell, tt_triangle_sink *sink, void *context)
{
    int next[EDGE_NUMBERS];
    memset(next, -1, sizeof next);
    for (int face = 0; face < 6; face++)
        pair_crossings(cell, faces[face], next);
    for (int first = 0; first < EDGE_NUMBERS; first++) {
        tt_vec loop[LONGEST_LOOP];
        int count = 0;
        for (int edge = first; next[edge] >= 0;) {
            loop[count++] = crossing(cell, edge);
            int following = next[edge];
            next[edge] = -1;
            edge = following;
        }
        fill_loop(loop, count, sink, context);
    }
}

/* Whether the surface passes through the cell. */
static bool read_cell(const tt_volume *volume, cell *cell)
{
    int solids = 0;
    for (int corner = 0; corner < 8; corner++) {
        int x = cell->origin[0] + (corner & 1), y = cell->origin[1] + (corner >> 1 & 1);
        int z = cell->origin[2] + (corner >> 2);
        bool inside = tt_lattice_holds(&volume->lattice, x, y, z);
        cell->density[corner] = inside ? tt_volume_at(volume, x, y, z) : OUTSIDE;
        solids += is_solid(cell, corner);
    }
    return solids > 0 && solids < 8;
}

void tt_mesh_trace(const tt_volume *volume, tt_triangle_sink *sink, void *context)
{
    for (int z = -1; z < volume->lattice.nz; z++)
        for (int y = -1; y < volume->lattice.ny; y++)
            for (int x = -1; x < volume->lattice.nx; x++) {
                cell cell = {.origin = {x, y, z}};
                if (read_cell(volume, &cell))
                    trace_cell(&cell, sink, context);
            }
}
