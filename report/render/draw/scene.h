/* One view being drawn, and the stages that draw it. */
#ifndef TT_REPORT_RENDER_DRAW_SCENE_H
#define TT_REPORT_RENDER_DRAW_SCENE_H

#include "report/render/draw/camera.h"
#include "report/render/draw/colour.h"
#include "report/render/draw/light.h"
#include "report/render/draw/tracer.h"

typedef struct tt_scene {
    const tt_sim *sim;
    const tt_picture *picture;
    tt_camera camera;
    tt_tracer soil;
    tt_light light;
    tt_image image;
    float *depths; /* By pixel: of the nearest opaque thing. */
} tt_scene;

static inline float *tt_scene_depth(const tt_scene *scene, int x, int y)
{
    return scene->depths + (size_t)y * (size_t)scene->image.width + (size_t)x;
}

/* The ray through a pixel's centre starts here. */
static inline tt_vec tt_scene_origin(const tt_scene *scene, int x, int y)
{
    return tt_camera_origin(&scene->camera, (float)x + 0.5f, (float)y + 0.5f);
}

/* In this order. The first fills the depths. */
tt_status tt_draw_terrain(tt_scene *scene, tt_error *error);
void tt_draw_agents(tt_scene *scene);
void tt_draw_sources(tt_scene *scene);
tt_status tt_draw_pheromone(tt_scene *scene, int pheromone, tt_error *error);
void tt_draw_air_scalar(tt_scene *scene);
tt_status tt_draw_target(tt_scene *scene, tt_error *error);
void tt_draw_scale_bar(tt_scene *scene);

/* Once for all the panels of a picture. */
void tt_draw_step(tt_image *image, int step);
void tt_draw_colour_key(tt_image *image, const tt_scalar_levels *scalar);

#endif
