/* Agents and sources, made of balls. */
#include <string.h>

#include "app/world/draw/scene.h"
#include "app/world/palette.h"
#include "common/maths.h"

/* In cells, from the place where a figure stands. */
typedef struct ball {
    float ahead, above, radius;
} ball;

static const ball worker[] = {{-0.52f, 0.24f, 0.2f},
                              {-0.38f, 0.26f, 0.26f},
                              {-0.24f, 0.26f, 0.24f},
                              {0.04f, 0.26f, 0.15f},
                              {0.32f, 0.28f, 0.2f}};
static const ball pellet = {0.66f, 0.42f, 0.3f};
static const ball queen[] = {{-1.7f, 0, 0.55f}, {-1.25f, 0, 0.78f}, {-0.65f, 0, 0.9f}, {0, 0, 0.9f},
                             {0.6f, 0, 0.76f},  {1.35f, 0, 0.42f},  {1.95f, 0, 0.44f}};

typedef struct figure {
    tt_vec place, heading, normal;
    float sky, sun;
} figure;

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

static void draw_ball(tt_scene *scene, const figure *figure, ball ball, uint32_t rgb)
{
    const tt_camera *camera = &scene->camera;
    tt_vec centre = tt_camera_project(camera, figure->place + figure->heading * ball.ahead +
                                                  figure->normal * ball.above);
    tt_vec glint = tt_vec_unit(scene->light.sun - camera->forward);
    float pixels = ball.radius * camera->scale, most = TT_MIN(2 * pixels, 1);
    patch patch = patch_around(scene, centre, ball.radius);
    for (int y = patch.top; y < patch.bottom; y++)
        for (int x = patch.left; x < patch.right; x++) {
            tt_vec offset = offset_to(scene, centre, x, y) / ball.radius;
            float square = tt_vec_dot(offset, offset), bulge = sqrtf(TT_MAX(1 - square, 0));
            float covered = TT_MIN((1 - sqrtf(square)) * pixels + 0.5f, most);
            float depth = centre[2] - bulge * ball.radius, *nearest = tt_scene_depth(scene, x, y);
            if (covered <= 0 || depth > *nearest)
                continue;
            tt_vec normal = tt_vec_unit(camera->right * offset[0] + camera->down * offset[1] -
                                        camera->forward * bulge);
            tt_vec colour =
                tt_colour_of(rgb) * tt_light_on(&scene->light, normal, figure->sky, figure->sun);
            colour +=
                0.16f * (0.3f + figure->sun) * tt_ramp(0.9f, 1.02f, tt_vec_dot(normal, glint));
            tt_scene_blend(scene, x, y, colour, covered);
            if (covered >= 0.5f)
                *nearest = depth;
        }
}

/* Darkens the soil near a place, without which a figure seems to float. */
static void draw_shadow(tt_scene *scene, tt_vec place, float radius)
{
    tt_vec centre = tt_camera_project(&scene->camera, place);
    patch patch = patch_around(scene, centre, radius);
    for (int y = patch.top; y < patch.bottom; y++)
        for (int x = patch.left; x < patch.right; x++) {
            tt_vec offset = offset_to(scene, centre, x, y);
            offset[2] = *tt_scene_depth(scene, x, y) - centre[2];
            float share = tt_vec_dot(offset, offset) / (radius * radius);
            if (share < 1)
                tt_scene_blend(scene, x, y, (tt_vec){0}, 0.45f * (1 - share) * (1 - share));
        }
}

static figure figure_at(const tt_scene *scene, tt_vec place, tt_vec heading, tt_vec normal)
{
    int at[3];
    for (int a = 0; a < 3; a++)
        at[a] = TT_CLAMP((int)(place[a] + normal[a] * 0.7f + 0.5f), scene->camera.box.low[a],
                         scene->camera.box.high[a]);
    return (figure){place, heading, normal, tt_light_sky(&scene->light, at, normal),
                    tt_light_sun(&scene->light, at)};
}

static void draw_agent(tt_scene *scene, const tt_agents_view *agents, int i, uint32_t rgb)
{
    tt_vec place = tt_vec_of(agents->x[i], agents->y[i], agents->z[i]);
    if (!tt_box_holds(&scene->camera.box, place, 0))
        return;
    figure figure = figure_at(scene, place, tt_vec_of(agents->hx[i], agents->hy[i], agents->hz[i]),
                              tt_vec_of(agents->nx[i], agents->ny[i], agents->nz[i]));
    for (size_t b = 0; b < TT_COUNT(worker); b++)
        draw_ball(scene, &figure, worker[b], rgb);
    if (agents->load[i])
        draw_ball(scene, &figure, pellet, TT_COLOUR_PELLET);
}

void tt_draw_agents(tt_scene *scene)
{
    tt_agents_view agents = tt_sim_agents(scene->sim);
    for (int i = 0; i < agents.count; i++) {
        tt_vec place = tt_vec_of(agents.x[i], agents.y[i], agents.z[i]);
        tt_vec normal = tt_vec_of(agents.nx[i], agents.ny[i], agents.nz[i]);
        if (tt_box_holds(&scene->camera.box, place, 0))
            draw_shadow(scene, place + (normal - scene->light.sun) * 0.2f, 0.8f);
    }
    for (int c = 0; c < tt_sim_caste_count(scene->sim); c++) {
        tt_caste_view caste = tt_sim_caste(scene->sim, c);
        for (int i = caste.first; i < caste.first + caste.count; i++)
            draw_agent(scene, &agents, i, tt_palette_caste(c));
    }
}

static void draw_source(tt_scene *scene, tt_source_view source, const float at[3])
{
    tt_vec place = tt_vec_of(at[0], at[1], at[2]);
    if (!tt_box_holds(&scene->camera.box, place, 1))
        return;
    figure figure = figure_at(scene, place, tt_vec_of(1, 0, 0), tt_vec_of(0, 0, 1));
    uint32_t rgb = tt_palette_pheromone(source.pheromone);
    if (source.is_line || strcmp(source.name, "queen") != 0) {
        draw_ball(scene, &figure, (ball){.radius = source.is_line ? 0.3f : 0.9f}, rgb);
        return;
    }
    for (size_t b = 0; b < TT_COUNT(queen); b++)
        draw_ball(scene, &figure, queen[b], rgb);
}

void tt_draw_sources(tt_scene *scene)
{
    for (int s = 0; s < tt_sim_source_count(scene->sim); s++) {
        tt_source_view source = tt_sim_source(scene->sim, s);
        for (int i = 0; i < source.count; i++)
            draw_source(scene, source, source.places[i]);
    }
}
