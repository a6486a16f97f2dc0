/* Finds where a ray first meets the surface on which agents walk: that of the trilinear density. */
#ifndef TT_REPORT_RENDER_DRAW_TRACER_H
#define TT_REPORT_RENDER_DRAW_TRACER_H

#include "report/render/draw/box.h"

typedef struct tt_tracer {
    tt_volume volume;
    uint8_t *room; /* By cell: how many cells away the nearest one with a solid corner is. */
    int top;       /* The highest layer with a solid point, or -1. */
} tt_tracer;

enum { TT_HIT_NOTHING = -2, TT_HIT_SURFACE = -1 };

typedef struct tt_ray_hit {
    float depth; /* Along the ray; infinite for nothing. */
    int face;    /* TT_HIT_NOTHING, TT_HIT_SURFACE, or the axis across a side of the box. */
} tt_ray_hit;

tt_status tt_tracer_create(tt_volume volume, tt_tracer *tracer, tt_error *error);
void tt_tracer_clear(tt_tracer *tracer);

/* The ray is a whole line, and no part of `direction` may be 0. */
tt_ray_hit tt_tracer_cast(const tt_tracer *tracer, const tt_box *whole, tt_vec origin,
                          tt_vec direction);

#endif
