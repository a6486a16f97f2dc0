#include "termitune/fitness/marks.h"

#include <stdlib.h>
#include <string.h>

static tt_status make(const tt_scoring *scoring, int layers, tt_marks **made, tt_error *error)
{
    const tt_lattice *lattice = tt_sim_lattice(scoring->sim);
    tt_marks marks = {.size = sizeof marks,
                      .nx = lattice->nx,
                      .ny = lattice->ny,
                      .nz = layers,
                      .row = lattice->nx + 2};
    marks.plane = marks.row * (marks.ny + 2);
    /* A floor has no border above and below: its steps in z lead back to the same cell. */
    int up = layers > 1 ? marks.plane : 0;
    marks.count = marks.plane * layers + 2 * up;
    marks.origin = up + marks.row + 1;
    int faces = 0, others = TT_BY_FACES;
    for (int i = 0; i < 27; i++) {
        int x = i % 3 - 1, y = i / 3 % 3 - 1, z = i / 9 - 1;
        int moves = abs(x) + abs(y) + abs(z);
        if (moves > 0)
            marks.steps[moves == 1 ? faces++ : others++] = z * up + y * marks.row + x;
    }
    marks.at = tt_scoring_scratch(scoring, (size_t)marks.count, 1);
    marks.queue = tt_scoring_scratch(scoring, (size_t)marks.count, sizeof(int32_t));
    *made = tt_scoring_scratch(scoring, 1, sizeof marks);
    if (!marks.at || !marks.queue || !*made)
        return TT_FAIL_MEMORY(error);
    **made = marks;
    return TT_OK;
}

tt_status tt_marks_of_world(const tt_scoring *scoring, tt_marks **marks, tt_error *error)
{
    return make(scoring, tt_sim_lattice(scoring->sim)->nz, marks, error);
}

tt_status tt_marks_of_floor(const tt_scoring *scoring, tt_marks **marks, tt_error *error)
{
    return make(scoring, 1, marks, error);
}

void tt_marks_load(tt_marks *marks, const tt_sim *sim)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    const uint8_t *soil = tt_sim_soil(sim);
    int nx = marks->nx;
    for (int z = 0; z < marks->nz; z++)
        for (int y = 0; y < marks->ny; y++) {
            const uint8_t *restrict from = soil + tt_lattice_index(lattice, 0, y, z);
            uint8_t *restrict to = marks->at + tt_marks_index(marks, 0, y, z);
            for (int x = 0; x < nx; x++)
                to[x] = from[x] >= TT_SOLID ? TT_SOIL : TT_AIR;
        }
}

void tt_marks_set_all(tt_marks *marks, uint8_t mark)
{
    for (int z = 0; z < marks->nz; z++)
        for (int y = 0; y < marks->ny; y++)
            memset(marks->at + tt_marks_index(marks, 0, y, z), mark, (size_t)marks->nx);
}

int tt_marks_next(const tt_marks *marks, int index, uint8_t mark)
{
    const uint8_t *found = memchr(marks->at + index, mark, (size_t)(marks->count - index));
    return found ? (int)(found - marks->at) : -1;
}

int tt_marks_fill(tt_marks *marks, int start, int neighbours, uint8_t to)
{
    uint8_t *restrict at = marks->at;
    int32_t *restrict queue = marks->queue;
    uint8_t from = at[start];
    int count = 0;
    at[start] = to;
    queue[count++] = start;
    for (int done = 0; done < count; done++)
        for (int i = 0, index = queue[done]; i < neighbours; i++) {
            int next = index + marks->steps[i];
            if (at[next] == from) {
                at[next] = to;
                queue[count++] = next;
            }
        }
    return count;
}

void tt_marks_fill_from_outside(tt_marks *marks, uint8_t from, uint8_t to)
{
    for (int z = 0; z < marks->nz; z++)
        for (int y = 0; y < marks->ny; y++) {
            bool on_face = z == marks->nz - 1 || y == 0 || y == marks->ny - 1;
            for (int x = 0; x < marks->nx; x += on_face ? 1 : marks->nx - 1) {
                int index = tt_marks_index(marks, x, y, z);
                if (marks->at[index] == from)
                    tt_marks_fill(marks, index, TT_BY_FACES, to);
            }
        }
}

void tt_marks_paint(tt_marks *marks, int count, uint8_t mark)
{
    for (int i = 0; i < count; i++)
        marks->at[marks->queue[i]] = mark;
}

bool tt_marks_touches(const tt_marks *marks, int index, int neighbours, uint8_t mark)
{
    for (int i = 0; i < neighbours; i++)
        if (marks->at[index + marks->steps[i]] == mark)
            return true;
    return false;
}
