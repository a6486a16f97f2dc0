#include "report/render/figure.h"

#include <stdlib.h>

#include "formats/experiment/experiment.h"
#include "formats/world/volume.h"
#include "report/render/cut.h"
#include "report/render/layers.h"
#include "report/render/target.h"
#include "termitune/common/maths.h"

enum { USUAL_HEIGHT = 600 };

/* Cells above the highest soil that a settled frame holds, for the agents up there. */
enum { HEADROOM = 2 };

static int axis_of(const tt_figure *figure)
{
    return figure->cut == TT_CUT_X ? 0 : figure->cut == TT_CUT_Z ? 2 : 1;
}

/* A panel has the shape 4:3, unless both sides are given. */
void tt_figure_size(const tt_figure *figure, int size[2])
{
    int across = figure->view <= TT_FIGURE_PAIR ? 8 : 4;
    int height = figure->width ? TT_MAX(figure->width * 3 / across, 1) : USUAL_HEIGHT;
    size[1] = figure->height ? figure->height : height;
    size[0] = figure->width ? figure->width : TT_MIN(size[1] * across / 3, TT_MAX_IMAGE_SIDE);
}

static tt_picture picture_of(const tt_figure *figure, const tt_layers *layers, const double *turned)
{
    static const tt_picture_view views[] = {TT_VIEW_PAIR, TT_VIEW_PAIR, TT_VIEW_WHOLE, TT_VIEW_CUT,
                                            TT_VIEW_TOP};
    int size[2];
    tt_figure_size(figure, size);
    return (tt_picture){
        .width = size[0],
        .height = size[1],
        .view = views[figure->view],
        .cut_axis = "xyz"[axis_of(figure)],
        .cut_at = {figure->cut_at_given, figure->cut_at},
        .azimuth = {figure->azimuth_given, figure->azimuth},
        .elevation = {figure->elevation_given, figure->elevation},
        .turned = {turned != NULL, turned ? *turned : 0},
        .zoom = (float)figure->zoom,
        .fixed_frame = figure->fixed_frame,
        .ceiling = figure->ceiling,
        .transparent = figure->transparent,
        .scale_bar = figure->scale_bar || figure->in_metres,
        .in_metres = figure->in_metres,
        .step = figure->step,
        .castes = layers->castes,
        .pheromones = layers->pheromones,
        .sources = layers->sources,
        .trails = layers->trails,
    };
}

static tt_status check_cut(const tt_figure *figure, const tt_sim *sim, tt_error *error)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    int axis = axis_of(figure), last = (int[]){lattice->nx, lattice->ny, lattice->nz}[axis] - 1;
    if (figure->cut_at_given && figure->cut_at > last)
        return TT_FAIL(error, TT_BAD_INPUT, "cut_at: %g is outside the world, whose %c ends at %d",
                       figure->cut_at, "xyz"[axis], last);
    return TT_OK;
}

tt_status tt_figure_check(const tt_figure *figure, const tt_trial *trial, tt_error *error)
{
    tt_layers layers;
    TT_TRY(check_cut(figure, tt_trial_sim((tt_trial *)trial), error));
    return tt_layers_choose(figure->layers, trial, &layers, error);
}

tt_status tt_figure_draw(const tt_experiment *experiment, tt_trial *trial, const tt_figure *figure,
                         const double *turned, tt_image *image, tt_error *error)
{
    const tt_sim *sim = tt_trial_sim(trial);
    tt_layers layers;
    *image = (tt_image){0};
    TT_TRY(check_cut(figure, sim, error));
    TT_TRY(tt_layers_choose(figure->layers, trial, &layers, error));
    tt_picture picture = picture_of(figure, &layers, turned);
    tt_grid target = {0};
    tt_scalar_levels scalar = {0};
    tt_status status = TT_OK;
    if (layers.target && experiment)
        status = tt_picture_target(sim, &experiment->inputs, &target, error);
    if (layers.scalar >= 0 && status == TT_OK)
        status = tt_levels_of_scalar(trial, (size_t)layers.scalar, (float)figure->colour_max,
                                     &scalar, error);
    picture.target = target.values ? &target : NULL;
    picture.scalar = scalar.grid.values ? &scalar : NULL;
    if (status == TT_OK)
        status = tt_picture_draw(sim, &picture, image, error);
    free(target.values);
    free(scalar.grid.values);
    return status;
}

tt_status tt_figure_png(const tt_experiment *experiment, tt_trial *trial, const tt_figure *figure,
                        uint8_t **png, size_t *size, tt_error *error)
{
    tt_figure taken;
    tt_image image;
    *png = NULL;
    TT_TRY(tt_figure_take(figure, &taken, error));
    TT_TRY(tt_figure_draw(experiment, trial, &taken, NULL, &image, error));
    tt_status status = tt_image_encode(&image, png, size, error);
    tt_image_clear(&image);
    return status;
}

static int highest_solid(tt_volume volume)
{
    for (int z = volume.lattice.nz - 1; z > 0; z--)
        for (int y = 0; y < volume.lattice.ny; y++)
            for (int x = 0; x < volume.lattice.nx; x++)
                if (tt_volume_at(&volume, x, y, z) >= TT_SOLID)
                    return z;
    return 0;
}

static int highest_thing(const tt_sim *sim, const tt_grid *target)
{
    int top = highest_solid(tt_volume_of_soil(sim));
    top = TT_MAX(top, highest_solid((tt_volume){*tt_sim_lattice(sim), tt_sim_first_soil(sim)}));
    if (target->values)
        top = TT_MAX(top, highest_solid(tt_volume_of_grid(target)));
    tt_agents_view agents = tt_sim_agents(sim);
    for (int i = 0; i < agents.count; i++)
        top = TT_MAX(top, (int)agents.z[i]);
    return top;
}

tt_status tt_figure_settle(const tt_experiment *experiment, tt_trial *trial, tt_figure *figure,
                           tt_error *error)
{
    const tt_sim *sim = tt_trial_sim(trial);
    tt_layers layers;
    TT_TRY(tt_layers_choose(figure->layers, trial, &layers, error));
    figure->fixed_frame = true;
    if (!figure->cut_at_given) {
        float cut[3];
        tt_cut_choose(sim, axis_of(figure), cut);
        figure->cut_at = cut[axis_of(figure)];
        figure->cut_at_given = true;
    }
    if (!figure->ceiling && !layers.pheromones) {
        tt_grid target = {0};
        if (experiment && layers.target)
            TT_TRY(tt_picture_target(sim, &experiment->inputs, &target, error));
        figure->ceiling = TT_MIN(highest_thing(sim, &target) + HEADROOM, TT_MAX_SIDE);
        free(target.values);
    }
    if (layers.scalar >= 0 && figure->colour_max == 0) {
        tt_scalar_levels scalar;
        TT_TRY(tt_levels_of_scalar(trial, (size_t)layers.scalar, 0, &scalar, error));
        figure->colour_max = scalar.high;
        free(scalar.grid.values);
    }
    return TT_OK;
}
