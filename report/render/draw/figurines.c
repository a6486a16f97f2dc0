/* Agents, sources and markers. */
#include "report/render/draw/scene.h"
#include "report/render/figurine.h"
#include "report/render/palette.h"
#include "termitune/common/maths.h"

/* The shares of the sky and the sun that a figurine sees. */
typedef struct exposure {
    float sky, sun;
} exposure;

/* Pixels; the right and bottom ones are left out. */
typedef struct patch {
    int left, top, right, bottom;
} patch;

static patch patch_around(const tt_scene *scene, tt_vec centre, float radius)
{
    float reach = radius * scene->camera.scale + 1;
    float width = (float)scene->image.width, height = (float)scene->image.height;
    return (patch){(int)TT_CLAMP(centre[0] - reach, 0, width),
                   (int)TT_CLAMP(centre[1] - reach, 0, height),
                   (int)TT_CLAMP(centre[0] + reach + 1, 0, width),
                   (int)TT_CLAMP(centre[1] + reach + 1, 0, height)};
}

/* From a projected place to a pixel's centre, in cells. */
static tt_vec offset_to(const tt_scene *scene, tt_vec centre, int x, int y)
{
    return tt_vec_of((float)x + 0.5f - centre[0], (float)y + 0.5f - centre[1], 0) /
           scene->camera.scale;
}

static tt_vec combine(const tt_vec axes[3], tt_vec amounts)
{
    return axes[0] * amounts[0] + axes[1] * amounts[1] + axes[2] * amounts[2];
}

static tt_vec along(const tt_vec axes[3], tt_vec direction)
{
    return tt_vec_of(tt_vec_dot(axes[0], direction), tt_vec_dot(axes[1], direction),
                     tt_vec_dot(axes[2], direction));
}

static tt_vec shine(const tt_scene *scene, uint32_t rgb, tt_vec normal, exposure seen)
{
    tt_vec glint = tt_vec_unit(scene->light.sun - scene->camera.forward);
    return tt_colour_of(rgb) * tt_light_on(&scene->light, normal, seen.sky, seen.sun) +
           0.14f * (0.3f + seen.sun) * tt_smoothstep(0.9f, 1.02f, tt_vec_dot(normal, glint));
}

/* It works in the blob's own coordinates, in which that is a ball of radius 1. */
static void draw_blob(tt_scene *scene, const tt_figurine *figurine, const tt_blob *blob,
                      exposure seen)
{
    const tt_camera *camera = &scene->camera;
    tt_vec axes[3] = {figurine->heading, tt_vec_cross(figurine->normal, figurine->heading),
                      figurine->normal};
    tt_vec middle = tt_vec_of(blob->centre[0], blob->centre[1], blob->centre[2]) * figurine->scale;
    tt_vec centre = tt_camera_project(camera, figurine->place + combine(axes, middle));
    float longest =
        TT_MAX(blob->radii[0], TT_MAX(blob->radii[1], blob->radii[2])) * figurine->scale;
    for (int a = 0; a < 3; a++)
        axes[a] /= blob->radii[a] * figurine->scale;
    tt_vec forward = along(axes, camera->forward), ray = tt_vec_unit(forward);
    tt_vec right = along(axes, camera->right), down = along(axes, camera->down);
    float most = TT_MIN(2 * longest * camera->scale, 1);
    patch patch = patch_around(scene, centre, longest);
    for (int y = patch.top; y < patch.bottom; y++)
        for (int x = patch.left; x < patch.right; x++) {
            tt_vec offset = offset_to(scene, centre, x, y),
                   start = right * offset[0] + down * offset[1];
            tt_vec closest = start - ray * tt_vec_dot(start, ray), outward = tt_vec_unit(closest);
            float square = tt_vec_dot(closest, closest);
            tt_vec slope = tt_vec_of(tt_vec_dot(outward, right), tt_vec_dot(outward, down), 0);
            float inside =
                (1 - sqrtf(square)) * camera->scale / sqrtf(tt_vec_dot(slope, slope) + 1e-9f);
            float covered = TT_MIN(inside + 0.5f, most), *nearest = tt_scene_depth(scene, x, y);
            tt_vec hit = closest - ray * sqrtf(TT_MAX(1 - square, 0));
            float depth = centre[2] + tt_vec_dot(hit - start, ray) / tt_vec_dot(forward, ray);
            if (covered <= 0 || depth > *nearest)
                continue;
            uint32_t rgb = blob->is_pellet ? TT_COLOUR_PELLET : figurine->colour;
            tt_image_blend(&scene->image, x, y,
                           shine(scene, rgb, tt_vec_unit(combine(axes, hit)), seen), covered);
            if (covered >= 0.5f)
                *nearest = depth;
        }
}

/* Darkens the soil near a place, without which a figurine seems to float. */
static void draw_shadow(void *context, const tt_figurine *figurine)
{
    tt_scene *scene = context;
    if (!tt_box_holds(&scene->camera.box, figurine->place, 0))
        return;
    float radius = 0.8f * figurine->scale;
    tt_vec centre = tt_camera_project(
        &scene->camera, figurine->place + (figurine->normal - scene->light.sun) * (radius / 4));
    patch patch = patch_around(scene, centre, radius);
    for (int y = patch.top; y < patch.bottom; y++)
        for (int x = patch.left; x < patch.right; x++) {
            tt_vec offset = offset_to(scene, centre, x, y);
            offset[2] = *tt_scene_depth(scene, x, y) - centre[2];
            float share = tt_vec_dot(offset, offset) / (radius * radius);
            if (share < 1)
                tt_image_blend(&scene->image, x, y, (tt_vec){0}, 0.45f * (1 - share) * (1 - share));
        }
}

static void draw_figurine(void *context, const tt_figurine *figurine)
{
    tt_scene *scene = context;
    const tt_box *box = &scene->camera.box;
    /* A cut through the queen leaves her whole. */
    if (!tt_box_holds(box, figurine->place, figurine->form <= TT_FORM_QUEEN ? 0.5f : 0))
        return;
    int at[3];
    for (int a = 0; a < 3; a++)
        at[a] = TT_CLAMP((int)(figurine->place[a] + figurine->normal[a] * 0.7f + 0.5f), box->low[a],
                         box->high[a]);
    exposure seen = {tt_light_sky(&scene->light, at, figurine->normal),
                     tt_light_sun(&scene->light, at)};
    for (const tt_blob *blob = tt_form_blobs(figurine->form); blob->radii[0] > 0; blob++)
        if (figurine->loaded || !blob->is_pellet)
            draw_blob(scene, figurine, blob, seen);
}

void tt_draw_agents(tt_scene *scene)
{
    for (int c = 0; c < tt_sim_caste_count(scene->sim); c++)
        if (scene->picture->castes >> c & 1)
            tt_figurines_of_caste(scene->sim, c, draw_shadow, scene);
    for (int c = 0; c < tt_sim_caste_count(scene->sim); c++)
        if (scene->picture->castes >> c & 1)
            tt_figurines_of_caste(scene->sim, c, draw_figurine, scene);
}

void tt_draw_sources(tt_scene *scene)
{
    tt_figurines_of_props(scene->sim, draw_figurine, scene);
}
