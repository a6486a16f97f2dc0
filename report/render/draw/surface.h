/* The colour of the soil where a ray meets it. */
#ifndef TT_REPORT_RENDER_DRAW_SURFACE_H
#define TT_REPORT_RENDER_DRAW_SURFACE_H

#include "report/render/draw/scene.h"

typedef struct tt_surface tt_surface;

tt_status tt_surface_create(const tt_scene *scene, tt_surface **created, tt_error *error);
void tt_surface_destroy(tt_surface *surface);

/* `face` is that of a tt_ray_hit. */
tt_vec tt_surface_colour(tt_surface *surface, tt_vec place, int face);

#endif
