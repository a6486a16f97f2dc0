#include "report/render/picture.h"

#include <stdlib.h>
#include <string.h>

#include "report/render/draw/scene.h"
#include "termitune/common/maths.h"

static bool fits(const tt_grid *grid, const tt_lattice *lattice)
{
    return !grid || (grid->size[0] == lattice->nx && grid->size[1] == lattice->ny &&
                     grid->size[2] == lattice->nz);
}

static tt_status draw_stages(tt_scene *scene, tt_error *error)
{
    const tt_picture *picture = scene->picture;
    TT_TRY(tt_image_create_blank(picture->width, picture->height, picture->transparent,
                                 &scene->image, error));
    scene->depths = malloc((size_t)picture->width * (size_t)picture->height * sizeof(float));
    if (!scene->depths)
        return TT_FAIL_MEMORY(error);
    TT_TRY(tt_tracer_create(tt_volume_of_soil(scene->sim), &scene->soil, error));
    scene->camera = tt_camera_aim(scene->sim, picture);
    tt_light_init(&scene->light, scene->soil.volume, &scene->camera.box, scene->soil.top,
                  scene->camera.swing);

    TT_TRY(tt_draw_terrain(scene, error));
    tt_draw_agents(scene);
    if (picture->sources)
        tt_draw_sources(scene);
    for (int p = 0; p < tt_sim_pheromone_count(scene->sim); p++)
        if (picture->pheromones >> p & 1)
            TT_TRY(tt_draw_pheromone(scene, p, error));
    if (picture->scalar && !picture->scalar->about.in_soil)
        tt_draw_air_scalar(scene);
    if (picture->target)
        TT_TRY(tt_draw_target(scene, error));
    if (picture->scale_bar)
        tt_draw_scale_bar(scene);
    return TT_OK;
}

/* Draws a picture of one view into the image, with its top left corner at (x, y). */
static tt_status draw_view(const tt_sim *sim, const tt_picture *picture, int x, int y,
                           tt_image *image, tt_error *error)
{
    tt_scene scene = {.sim = sim, .picture = picture};
    tt_status status = draw_stages(&scene, error);
    if (status == TT_OK)
        tt_image_paste(image, &scene.image, x, y);
    tt_tracer_clear(&scene.soil);
    free(scene.depths);
    tt_image_clear(&scene.image);
    return status;
}

bool tt_picture_soil_moved(const tt_sim *sim)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    for (int z = 0; z < lattice->nz; z++)
        for (int y = 0; y < lattice->ny; y++) {
            int row = tt_lattice_index(lattice, 0, y, z);
            if (memcmp(tt_sim_soil(sim) + row, tt_sim_first_soil(sim) + row, (size_t)lattice->nx) !=
                0)
                return true;
        }
    return false;
}

/* A series of pictures keeps the cut-away throughout. */
static bool is_worth_a_cut(const tt_sim *sim, const tt_picture *picture)
{
    return picture->cut_at.given || picture->scalar || picture->fixed_frame ||
           picture->pheromones || picture->target || tt_picture_soil_moved(sim);
}

static tt_status draw_views(const tt_sim *sim, const tt_picture *picture, tt_image *image,
                            tt_error *error)
{
    if (picture->view != TT_VIEW_PAIR)
        return draw_view(sim, picture, 0, 0, image, error);
    tt_picture half = *picture;
    half.view = TT_VIEW_WHOLE;
    half.width = TT_MAX(half.width / 2, 1);
    TT_TRY(draw_view(sim, &half, 0, 0, image, error));
    half.view = is_worth_a_cut(sim, picture) ? TT_VIEW_CUT : TT_VIEW_TOP;
    /* The top view has no margin of its own. */
    int margin = half.view == TT_VIEW_TOP ? TT_MIN(half.width, half.height) / 24 : 0;
    half.width -= 2 * margin;
    half.height -= 2 * margin;
    return draw_view(sim, &half, picture->width / 2 + margin, margin, image, error);
}

tt_status tt_picture_draw(const tt_sim *sim, const tt_picture *picture, tt_image *image,
                          tt_error *error)
{
    *image = (tt_image){0};
    const tt_lattice *lattice = tt_sim_lattice(sim);
    if (!fits(picture->target, lattice) || !fits(picture->labels, lattice))
        return TT_FAIL(error, TT_BAD_INPUT, "a picture's target and labels need the world's size");
    TT_TRY(
        tt_image_create_blank(picture->width, picture->height, picture->transparent, image, error));
    tt_status status = draw_views(sim, picture, image, error);
    if (status == TT_OK && picture->step)
        tt_draw_step(image, tt_sim_now(sim));
    if (status == TT_OK && picture->scalar)
        tt_draw_colour_key(image, picture->scalar);
    if (status != TT_OK)
        tt_image_clear(image);
    return status;
}
