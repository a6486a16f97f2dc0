/* What lets the soil show through: pheromones, a scalar of the air and the target. */
#include <stdlib.h>

#include "report/render/draw/scene.h"
#include "report/render/levels.h"
#include "report/render/palette.h"
#include "termitune/common/maths.h"

static float haze_along(const tt_scene *scene, const tt_volume *levels, int x, int y)
{
    const tt_camera *camera = &scene->camera;
    const float stride = 1.5f;
    tt_vec origin = tt_scene_origin(scene, x, y);
    tt_ray_span span = tt_box_span(&camera->box, origin, camera->forward);
    float end = TT_MIN(span.leave, *tt_scene_depth(scene, x, y));
    if (!(span.enter < end))
        return 0;
    /* Counting from the far end samples the air just above the soil alike for every pixel. */
    float length = end - span.enter, thickness = 0;
    for (int s = 0; (float)s * stride < length; s++) {
        float piece = TT_MIN(stride, length - (float)s * stride);
        tt_vec place = origin + camera->forward * (end - (float)s * stride - piece / 2);
        float level = tt_volume_sample(levels, &camera->box, place) / 255;
        thickness += 0.22f * piece * level * level;
    }
    return 0.8f * thickness / (1 + thickness);
}

/* From above a trail is too thin for a haze, so each column shows its highest level. */
static float peak_below(const tt_scene *scene, const tt_volume *levels, int x, int y)
{
    const tt_box *box = &scene->camera.box;
    tt_vec place = tt_scene_origin(scene, x, y);
    float peak = 0;
    for (int z = box->low[2]; z <= box->high[2]; z++) {
        place[2] = (float)z;
        if (tt_box_holds(box, place, 0.01f))
            peak = fmaxf(peak, tt_volume_sample(levels, box, place) / 255);
    }
    return 0.85f * peak * peak;
}

/* Whether a pixel sees the plane of the cut, and where. */
static bool sees_plane(const tt_scene *scene, int x, int y, tt_vec *place)
{
    const tt_camera *camera = &scene->camera;
    tt_vec origin = tt_scene_origin(scene, x, y);
    float depth =
        ((float)camera->cut_at - origin[camera->cut_axis]) / camera->forward[camera->cut_axis];
    *place = origin + camera->forward * depth;
    return x < scene->image.width && y < scene->image.height &&
           tt_box_holds(&camera->box, *place, 0.01f) &&
           *tt_scene_depth(scene, x, y) >= depth + 0.01f;
}

/* On the plane of the cut, with a contour wherever the concentration halves. */
static float section_at(const tt_scene *scene, const tt_volume *levels, int x, int y)
{
    float doublings[3];
    for (int i = 0; i < 3; i++) {
        tt_vec place;
        if (!sees_plane(scene, x + (i == 1), y + (i == 2), &place))
            return 0;
        doublings[i] =
            tt_volume_sample(levels, &scene->camera.box, place) * TT_LEVEL_DOUBLINGS / 255;
    }
    tt_vec slope = tt_vec_of(doublings[1] - doublings[0], doublings[2] - doublings[0], 0);
    float contour = floorf(doublings[0]) + 0.5f, level = doublings[0] / TT_LEVEL_DOUBLINGS;
    float pixels = fabsf(doublings[0] - contour) / (sqrtf(tt_vec_dot(slope, slope)) + 1e-6f);
    return 0.6f * level + 0.35f * (1 - tt_smoothstep(0.2f, 1.3f, pixels));
}

tt_status tt_draw_pheromone(tt_scene *scene, int pheromone, tt_error *error)
{
    tt_grid grid;
    TT_TRY(tt_levels_read(scene->sim, pheromone, TT_LEVELS_LOGARITHMIC, &grid, NULL, error));
    tt_volume levels = tt_volume_of_grid(&grid);
    tt_vec colour = tt_colour_of(tt_palette_pheromone(pheromone));
    tt_picture_view view = scene->picture->view;
    for (int y = 0; y < scene->image.height; y++)
        for (int x = 0; x < scene->image.width; x++) {
            float opacity = view == TT_VIEW_CUT   ? section_at(scene, &levels, x, y)
                            : view == TT_VIEW_TOP ? peak_below(scene, &levels, x, y)
                                                  : haze_along(scene, &levels, x, y);
            if (opacity > 0)
                tt_image_blend(&scene->image, x, y, colour, opacity);
        }
    free(grid.values);
    return TT_OK;
}

void tt_draw_air_scalar(tt_scene *scene)
{
    /* Where nothing is cut away, what lies behind the plane must still show. */
    float opacity = scene->picture->view == TT_VIEW_WHOLE ? 0.6f : 0.9f;
    tt_volume levels = tt_volume_of_grid(&scene->picture->scalar->grid);
    for (int y = 0; y < scene->image.height; y++)
        for (int x = 0; x < scene->image.width; x++) {
            tt_vec place;
            if (!sees_plane(scene, x, y, &place))
                continue;
            float level = tt_volume_sample(&levels, &scene->camera.box, place);
            if (level > 0)
                tt_image_blend(&scene->image, x, y,
                               tt_colour_of(tt_palette_scalar((level - 1) / 254)), opacity);
        }
}

static tt_vec target_normal(const tt_volume *target, const tt_box *box, tt_vec place)
{
    tt_vec normal = {0};
    for (int a = 0; a < 3; a++) {
        tt_vec behind = place, ahead = place;
        behind[a] = TT_MAX(place[a] - 0.8f, (float)box->low[a]);
        ahead[a] = TT_MIN(place[a] + 0.8f, (float)box->high[a]);
        normal[a] = tt_volume_sample(target, box, behind) - tt_volume_sample(target, box, ahead);
    }
    return tt_vec_unit(normal);
}

static void draw_glass(tt_scene *scene, const tt_tracer *target, int x, int y)
{
    const tt_camera *camera = &scene->camera;
    tt_vec origin = tt_scene_origin(scene, x, y);
    tt_ray_hit hit = tt_tracer_cast(target, &camera->box, origin, camera->forward);
    if (hit.face == TT_HIT_NOTHING)
        return;
    /* It fades where the soil is as good as there. */
    float missing = tt_smoothstep(0.05f, 0.6f, *tt_scene_depth(scene, x, y) - hit.depth);
    if (missing == 0)
        return;
    tt_vec normal = hit.face == TT_HIT_SURFACE ? target_normal(&target->volume, &camera->box,
                                                               origin + camera->forward * hit.depth)
                                               : -camera->forward;
    float grazing = 1 - fabsf(tt_vec_dot(normal, camera->forward));
    tt_vec colour = tt_colour_of(TT_COLOUR_TARGET) * tt_light_on(&scene->light, normal, 1, 1);
    tt_image_blend(&scene->image, x, y, colour, missing * (0.45f + 0.35f * grazing * grazing));
}

tt_status tt_draw_target(tt_scene *scene, tt_error *error)
{
    tt_tracer target;
    TT_TRY(tt_tracer_create(tt_volume_of_grid(scene->picture->target), &target, error));
    for (int y = 0; y < scene->image.height; y++)
        for (int x = 0; x < scene->image.width; x++)
            draw_glass(scene, &target, x, y);
    tt_tracer_clear(&target);
    return TT_OK;
}
