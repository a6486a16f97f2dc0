/* The part of the world that a picture shows. All outside it counts as air. */
#ifndef TT_REPORT_RENDER_DRAW_BOX_H
#define TT_REPORT_RENDER_DRAW_BOX_H

#include "formats/world/volume.h"
#include "report/render/vector.h"

/* Lattice points, both ends included. */
typedef struct tt_box {
    int low[3], high[3];
} tt_box;

static inline tt_box tt_box_of(const tt_lattice *lattice)
{
    return (tt_box){{0, 0, 0}, {lattice->nx - 1, lattice->ny - 1, lattice->nz - 1}};
}

static inline bool tt_box_holds(const tt_box *box, tt_vec place, float margin)
{
    for (int a = 0; a < 3; a++)
        if (!(place[a] >= (float)box->low[a] - margin && place[a] <= (float)box->high[a] + margin))
            return false;
    return true;
}

/* The stretch of the line `origin + t * direction` that lies in a box. */
typedef struct tt_ray_span {
    float enter, leave; /* It misses the box unless enter < leave. */
    int axis;           /* Across the side through which it enters. */
} tt_ray_span;

/* No part of `direction` may be 0. */
static inline tt_ray_span tt_box_span(const tt_box *box, tt_vec origin, tt_vec direction)
{
    tt_vec low = tt_vec_of((float)box->low[0], (float)box->low[1], (float)box->low[2]);
    tt_vec high = tt_vec_of((float)box->high[0], (float)box->high[1], (float)box->high[2]);
    tt_vec inverse = 1 / (direction + (tt_vec){0, 0, 0, 1});
    tt_vec to_low = (low - origin) * inverse, to_high = (high - origin) * inverse;
    tt_ray_span span = {-INFINITY, INFINITY, 0};
    for (int a = 0; a < 3; a++) {
        float near = direction[a] > 0 ? to_low[a] : to_high[a];
        float far = direction[a] > 0 ? to_high[a] : to_low[a];
        if (near > span.enter) {
            span.enter = near;
            span.axis = a;
        }
        span.leave = far < span.leave ? far : span.leave;
    }
    return span;
}

/* The cell of the box that is nearest to a place, and where in it the place lies. */
typedef struct tt_ray_cell {
    int at[3];
    tt_vec within;
} tt_ray_cell;

static inline tt_ray_cell tt_box_cell(const tt_box *box, tt_vec place)
{
    tt_ray_cell cell;
    for (int a = 0; a < 3; a++) {
        int at = (int)place[a];
        cell.at[a] = at < box->low[a] ? box->low[a] : at < box->high[a] ? at : box->high[a] - 1;
    }
    cell.within = place - tt_vec_of((float)cell.at[0], (float)cell.at[1], (float)cell.at[2]);
    return cell;
}

/* A cell's eight densities: those of the lower and of the upper layer. */
typedef struct tt_corners {
    tt_vec below, above;
} tt_corners;

static inline tt_corners tt_corners_of(const tt_volume *volume, const int at[3])
{
    const uint8_t *v = volume->values + tt_lattice_index(&volume->lattice, at[0], at[1], at[2]);
    const uint8_t *w = v + volume->lattice.plane;
    int row = volume->lattice.row;
    return (tt_corners){{v[0], v[1], v[row], v[row + 1]}, {w[0], w[1], w[row], w[row + 1]}};
}

static inline float tt_corners_blend(tt_corners corners, tt_vec within)
{
    tt_vec layer = tt_vec_mix(corners.below, corners.above, within[2]);
    float left = layer[0] + (layer[2] - layer[0]) * within[1];
    float right = layer[1] + (layer[3] - layer[1]) * within[1];
    return left + (right - left) * within[0];
}

static inline float tt_volume_sample(const tt_volume *volume, const tt_box *box, tt_vec place)
{
    tt_ray_cell cell = tt_box_cell(box, place);
    return tt_corners_blend(tt_corners_of(volume, cell.at), cell.within);
}

#endif
