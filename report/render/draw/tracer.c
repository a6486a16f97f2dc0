#include "report/render/draw/tracer.h"

#include <stdlib.h>
#include <string.h>

#include "termitune/common/maths.h"

enum { MOST_ROOM = 8 };

static void lower(uint8_t *restrict to, const uint8_t *restrict from, size_t count, uint8_t least)
{
    for (size_t i = 0; i < count; i++) {
        uint8_t offer = TT_MAX(from[i], least);
        to[i] = TT_MIN(to[i], offer);
    }
}

/* One axis of a chessboard distance. Rows run on into each other, which only shortens a leap. */
static void spread(uint8_t *room, uint8_t *before, size_t count, size_t stride)
{
    memcpy(before, room, count);
    for (size_t k = 1; k <= MOST_ROOM && k * stride < count; k++) {
        lower(room, before + k * stride, count - k * stride, (uint8_t)(k - 1));
        lower(room + k * stride, before, count - k * stride, (uint8_t)k);
    }
}

tt_status tt_tracer_create(tt_volume volume, tt_tracer *tracer, tt_error *error)
{
    const tt_lattice *lattice = &volume.lattice;
    size_t count = (size_t)lattice->plane * (size_t)lattice->nz;
    *tracer = (tt_tracer){volume, malloc(count), -1};
    uint8_t *before = malloc(count);
    if (!tracer->room || !before) {
        free(before);
        tt_tracer_clear(tracer);
        return TT_FAIL_MEMORY(error);
    }
    memset(tracer->room, MOST_ROOM, count);
    for (int z = 0; z < lattice->nz; z++)
        for (int y = 0; y < lattice->ny; y++)
            for (int x = 0; x < lattice->nx; x++)
                if (tt_volume_at(&volume, x, y, z) >= TT_SOLID) {
                    tracer->room[tt_lattice_index(lattice, x, y, z)] = 0;
                    tracer->top = z;
                }
    spread(tracer->room, before, count, 1);
    spread(tracer->room, before, count, (size_t)lattice->row);
    spread(tracer->room, before, count, (size_t)lattice->plane);
    free(before);
    return TT_OK;
}

void tt_tracer_clear(tt_tracer *tracer)
{
    free(tracer->room);
    tracer->room = NULL;
}

/* How far along the ray the surface lies within one cell, or -1. */
static float find_crossing(tt_corners corners, tt_vec start, tt_vec direction, float length)
{
    float near = 0, near_excess = tt_corners_blend(corners, start) - TT_SURFACE_LEVEL;
    if (near_excess >= 0)
        return 0;
    int pieces = length > 0.5f ? 3 : 1;
    for (int piece = 1; piece <= pieces; piece++) {
        float far = length * (float)piece / (float)pieces;
        float far_excess = tt_corners_blend(corners, start + direction * far) - TT_SURFACE_LEVEL;
        if (far_excess >= 0)
            return near + (far - near) * near_excess / (near_excess - far_excess);
        near = far;
        near_excess = far_excess;
    }
    return -1;
}

tt_ray_hit tt_tracer_cast(const tt_tracer *tracer, const tt_box *whole, tt_vec origin,
                          tt_vec direction)
{
    const tt_ray_hit nothing = {INFINITY, TT_HIT_NOTHING};
    /* Takes the ray into the next cell in spite of rounding, also in the largest world. */
    const float nudge = 2e-3f;
    tt_box box = *whole;
    box.high[2] = TT_CLAMP(tracer->top + 1, box.low[2] + 1, box.high[2]);
    tt_ray_span span = tt_box_span(&box, origin, direction);
    if (!(span.enter < span.leave))
        return nothing;
    if (tt_volume_sample(&tracer->volume, &box, origin + direction * span.enter) > TT_SURFACE_LEVEL)
        return (tt_ray_hit){span.enter, span.axis};

    tt_vec inverse = 1 / (direction + (tt_vec){0, 0, 0, 1});
    tt_vec ahead = tt_vec_of(direction[0] > 0, direction[1] > 0, direction[2] > 0);
    for (float depth = span.enter; depth < span.leave;) {
        tt_ray_cell cell = tt_box_cell(&box, origin + direction * depth);
        int room = tracer->room[tt_lattice_index(&tracer->volume.lattice, cell.at[0], cell.at[1],
                                                 cell.at[2])];
        tt_vec exits =
            (ahead + (2 * ahead - 1) * (float)TT_MAX(room - 1, 0) - cell.within) * inverse;
        float length = TT_MIN(TT_MIN(exits[0], exits[1]), TT_MIN(exits[2], span.leave - depth));
        if (room == 0) {
            float crossing = find_crossing(tt_corners_of(&tracer->volume, cell.at), cell.within,
                                           direction, length);
            if (crossing >= 0)
                return (tt_ray_hit){depth + crossing, TT_HIT_SURFACE};
        }
        depth += TT_MAX(length, 0) + nudge;
    }
    return nothing;
}
