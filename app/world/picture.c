#include "app/world/picture.h"

#include <stdlib.h>

#include "app/world/draw/scene.h"

tt_picture tt_picture_default(void)
{
    return (tt_picture){1600, 600, TT_VIEW_PAIR, .trails = true, .agents = true, .sources = true};
}

tt_picture tt_picture_thumbnail(void)
{
    return (tt_picture){
        240, 180, TT_VIEW_WHOLE, .fixed_frame = true, .trails = true, .sources = true};
}

static bool fits(const tt_grid *grid, const tt_lattice *lattice)
{
    return !grid || (grid->size[0] == lattice->nx && grid->size[1] == lattice->ny &&
                     grid->size[2] == lattice->nz);
}

static tt_status draw_stages(tt_scene *scene, tt_error *error)
{
    const tt_picture *picture = scene->picture;
    TT_TRY(tt_image_create(picture->width, picture->height, &scene->image, error));
    scene->depths = malloc((size_t)picture->width * (size_t)picture->height * sizeof(float));
    if (!scene->depths)
        return TT_FAIL_MEMORY(error);
    TT_TRY(tt_tracer_create(tt_volume_of_soil(scene->sim), &scene->soil, error));
    scene->camera = tt_camera_aim(scene->sim, picture);
    tt_light_init(&scene->light, scene->soil.volume, &scene->camera.box, scene->soil.top);

    TT_TRY(tt_draw_terrain(scene, error));
    if (picture->agents)
        tt_draw_agents(scene);
    if (picture->sources)
        tt_draw_sources(scene);
    for (int p = 0; p < tt_sim_pheromone_count(scene->sim); p++)
        if (picture->pheromones >> p & 1)
            TT_TRY(tt_draw_pheromone(scene, p, error));
    return picture->target ? tt_draw_target(scene, error) : TT_OK;
}

/* Draws one view into the columns `left` to `right` - 1 of the image. */
static tt_status draw_view(const tt_sim *sim, tt_picture picture, tt_picture_view view, int left,
                           int right, tt_image *image, tt_error *error)
{
    picture.view = view;
    picture.width = right - left;
    tt_scene scene = {.sim = sim, .picture = &picture};
    tt_status status = draw_stages(&scene, error);
    if (status == TT_OK)
        tt_image_paste(image, &scene.image, left, 0);
    tt_tracer_clear(&scene.soil);
    free(scene.depths);
    tt_image_clear(&scene.image);
    return status;
}

static tt_status draw_views(const tt_sim *sim, const tt_picture *picture, tt_image *image,
                            tt_error *error)
{
    int width = picture->width;
    if (picture->view != TT_VIEW_PAIR)
        return draw_view(sim, *picture, picture->view, 0, width, image, error);
    TT_TRY(draw_view(sim, *picture, TT_VIEW_WHOLE, 0, width / 2, image, error));
    return draw_view(sim, *picture, TT_VIEW_CUT, width / 2, width, image, error);
}

tt_status tt_picture_draw(const tt_sim *sim, const tt_picture *picture, tt_image *image,
                          tt_error *error)
{
    *image = (tt_image){0};
    const tt_lattice *lattice = tt_sim_lattice(sim);
    if (!fits(picture->target, lattice) || !fits(picture->labels, lattice))
        return TT_FAIL(error, TT_BAD_INPUT, "a picture's target and labels need the world's size");
    TT_TRY(tt_image_create(picture->width, picture->height, image, error));
    tt_status status = draw_views(sim, picture, image, error);
    if (status != TT_OK)
        tt_image_clear(image);
    return status;
}

tt_status tt_picture_write(const char *path, const tt_sim *sim, const tt_picture *picture,
                           tt_error *error)
{
    tt_image image;
    TT_TRY(tt_picture_draw(sim, picture, &image, error));
    tt_status status = tt_image_write(path, &image, error);
    tt_image_clear(&image);
    return status;
}
