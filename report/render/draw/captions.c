/* What is written on a picture: the scale bar, the step and the key to a scalar's colours. */
#include <stdio.h>

#include "report/render/draw/lettering.h"
#include "report/render/draw/scene.h"
#include "report/render/palette.h"
#include "sim/params.h"
#include "termitune/common/maths.h"

static tt_pen pen_for(tt_image *image)
{
    float panel = (float)TT_MIN(image->height, image->width * 3 / 4);
    return (tt_pen){image, TT_MAX(panel / 38, 8)};
}

/* The greatest of 1, 2 or 5 times a power of ten that is no more than `most`. */
static double round_length(double most)
{
    double power = pow(10, floor(log10(most)));
    return power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}

/* A round length of at most `most` cells: gives it in cells, and writes it with its unit. */
static double choose_bar(const tt_scene *scene, double most, char text[TT_NAME_MAX])
{
    const tt_world_params *world =
        tt_config_values(tt_sim_config(scene->sim), "world", &tt_world_table);
    double cell = scene->picture->in_metres ? world->metres_per_cell : 1,
           length = round_length(most * cell);
    if (!scene->picture->in_metres)
        snprintf(text, TT_NAME_MAX, "%g %s", length, length == 1 ? "cell" : "cells");
    else if (length < 1)
        snprintf(text, TT_NAME_MAX, "%g mm", 1000 * length);
    else
        snprintf(text, TT_NAME_MAX, "%g m", length);
    return length / cell;
}

/* Rays are parallel, so the bar holds for whatever lies across the picture, near or far. */
void tt_draw_scale_bar(tt_scene *scene)
{
    tt_pen pen = pen_for(&scene->image);
    char text[TT_NAME_MAX];
    double cells = choose_bar(scene, 0.27 * scene->image.width / scene->camera.scale, text);
    float length = (float)cells * scene->camera.scale, width = tt_pen_measure(pen, text);
    float middle = pen.size + TT_MAX(length, width) / 2, y = (float)scene->image.height - pen.size;
    tt_pen_bar(pen, middle - length / 2, middle + length / 2, y);
    tt_pen_write(pen, middle - width / 2, y - 0.7f * pen.size, text);
}

void tt_draw_step(tt_image *image, int step)
{
    tt_pen pen = pen_for(image);
    char text[TT_NAME_MAX];
    snprintf(text, sizeof text, "step %d", step);
    tt_pen_write(pen, pen.size, 2 * pen.size, text);
}

void tt_draw_colour_key(tt_image *image, const tt_scalar_levels *scalar)
{
    tt_pen pen = pen_for(image);
    char title[2 * TT_KEY_MAX], low[TT_NAME_MAX], high[TT_NAME_MAX];
    const char *unit = scalar->about.unit ? scalar->about.unit : "";
    snprintf(title, sizeof title, "%s%s%s", scalar->about.name, *unit ? ", " : "", unit);
    snprintf(low, sizeof low, "%.3g", (double)scalar->low);
    snprintf(high, sizeof high, "%.3g%s", (double)scalar->high, scalar->exceeded ? "+" : "");
    float right = (float)image->width - pen.size, left = TT_MAX(right - 11 * pen.size, 0);
    for (int y = (int)(2.7f * pen.size); y < TT_MIN((int)(3.5f * pen.size), image->height); y++)
        for (int x = (int)left; x < (int)right; x++)
            tt_image_blend(image, x, y,
                           tt_colour_of(tt_palette_scalar(((float)x - left) / (right - left))), 1);
    tt_pen_write(pen, right - tt_pen_measure(pen, title), 2 * pen.size, title);
    tt_pen_write(pen, left, 5 * pen.size, low);
    tt_pen_write(pen, right - tt_pen_measure(pen, high), 5 * pen.size, high);
}
