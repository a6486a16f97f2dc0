/* What a picture shows, and from where. Rays are parallel, so lengths compare across a picture. */
#ifndef TT_REPORT_RENDER_DRAW_CAMERA_H
#define TT_REPORT_RENDER_DRAW_CAMERA_H

#include "report/render/draw/box.h"
#include "report/render/picture.h"

typedef struct tt_camera {
    tt_box box;
    tt_vec right, down, forward; /* Of length 1. */
    tt_vec corner;               /* The place at the image's top left corner, at depth 0. */
    float scale;                 /* Pixels a cell. */
    double swing;                /* Degrees by which it stands round from its usual place. */
    int cut_axis, cut_at;        /* The plane of the cut, also in a view that is not cut open. */
} tt_camera;

/* For a picture of one view, not a pair. */
tt_camera tt_camera_aim(const tt_sim *sim, const tt_picture *picture);

static inline tt_vec tt_camera_origin(const tt_camera *camera, float x, float y)
{
    return camera->corner + (camera->right * x + camera->down * y) * (1 / camera->scale);
}

/* x and y in pixels, and the depth in cells. */
static inline tt_vec tt_camera_project(const tt_camera *camera, tt_vec place)
{
    tt_vec offset = place - camera->corner;
    return tt_vec_of(tt_vec_dot(offset, camera->right) * camera->scale,
                     tt_vec_dot(offset, camera->down) * camera->scale,
                     tt_vec_dot(offset, camera->forward));
}

#endif
