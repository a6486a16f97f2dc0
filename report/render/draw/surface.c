#include "report/render/draw/surface.h"

#include <stdlib.h>
#include <string.h>

#include "report/render/figurine.h"
#include "report/render/levels.h"
#include "report/render/palette.h"

/* Only points that a ray comes near are worked out, and they are kept in a table of fixed size, so
 * a large world costs no more memory here. A prime spreads any lattice over it. */
enum { KEPT_POINTS = 65521 };

/* What blends between lattice points. Light and trails belong to air points and paint to solid
 * ones; each is later divided by the weight of its kind, so nothing shows through a thin wall. */
typedef struct sample {
    tt_vec shape; /* The normal, and last the first soil's density. */
    tt_vec light; /* 1 for air, the sky, the sun, and the soil's density. */
    tt_vec trail; /* The colour times the opacity, and the opacity. */
    tt_vec paint; /* The same for a scalar, labels, rock and the deposits of sub-swarms. */
} sample;

struct tt_surface {
    const tt_scene *scene;
    tt_grid trails[TT_MAX_PHEROMONES];
    int cell[3]; /* The last one met, which the next ray mostly meets too. */
    sample corners[8];
    int kept_indices[KEPT_POINTS]; /* Plus 1, so that 0 is none. */
    sample kept[KEPT_POINTS];
};

tt_status tt_surface_create(const tt_scene *scene, tt_surface **created, tt_error *error)
{
    tt_surface *surface = calloc(1, sizeof *surface);
    if (!surface)
        return TT_FAIL_MEMORY(error);
    surface->scene = scene;
    surface->cell[0] = -1;
    uint32_t trails = scene->picture->trails ? tt_levels_trails(scene->sim) : 0;
    tt_status status = TT_OK;
    for (int p = 0; p < TT_MAX_PHEROMONES && status == TT_OK; p++)
        if (trails >> p & 1)
            status =
                tt_levels_read(scene->sim, p, TT_LEVELS_ROOT, &surface->trails[p], NULL, error);
    if (status == TT_OK)
        *created = surface;
    else
        tt_surface_destroy(surface);
    return status;
}

void tt_surface_destroy(tt_surface *surface)
{
    for (int p = 0; p < TT_MAX_PHEROMONES; p++)
        free(surface->trails[p].values);
    free(surface);
}

static int grid_at(const tt_grid *grid, const int at[3])
{
    tt_volume volume = tt_volume_of_grid(grid);
    return tt_volume_at(&volume, at[0], at[1], at[2]);
}

static tt_vec opaque(uint32_t rgb)
{
    return tt_colour_of(rgb) + (tt_vec){0, 0, 0, 1};
}

static tt_vec trail_at(const tt_surface *surface, const int at[3])
{
    tt_vec trail = {0};
    for (int p = 0; p < TT_MAX_PHEROMONES; p++)
        if (surface->trails[p].values) {
            float bare = 1 - (float)grid_at(&surface->trails[p], at) / 255;
            trail = tt_vec_mix(trail, opaque(tt_palette_pheromone(p)), 0.85f * (1 - bare * bare));
        }
    return trail;
}

static sample work_out(const tt_surface *surface, const int at[3], int index)
{
    const tt_scene *scene = surface->scene;
    sample point = {.shape = tt_light_normal(&scene->soil.volume, at)};
    float density = scene->soil.volume.values[index];
    int label = scene->picture->labels ? grid_at(scene->picture->labels, at) : 0;
    const tt_scalar_levels *scalar = scene->picture->scalar;
    int level = scalar && scalar->about.in_soil ? grid_at(&scalar->grid, at) : 0;
    if (density < TT_SOLID) {
        point.light = tt_vec_of(1, tt_light_sky(&scene->light, at, point.shape),
                                tt_light_sun(&scene->light, at));
        point.trail = trail_at(surface, at);
    } else if (level) {
        point.paint = opaque(tt_palette_scalar((float)(level - 1) / 254));
    } else if (label) {
        point.paint = opaque(tt_palette_label(label));
    } else if (tt_sim_rock(scene->sim)[index]) {
        point.paint = opaque(TT_COLOUR_ROCK);
    } else if (tt_deposit_colour(scene->sim, index)) {
        point.paint = opaque(tt_deposit_colour(scene->sim, index));
    }
    point.shape[3] = tt_sim_first_soil(scene->sim)[index];
    point.light[3] = density;
    return point;
}

static void enter_cell(tt_surface *surface, const int cell[3])
{
    memcpy(surface->cell, cell, sizeof surface->cell);
    for (int corner = 0; corner < 8; corner++) {
        int at[3] = {cell[0] + (corner & 1), cell[1] + (corner >> 1 & 1), cell[2] + (corner >> 2)};
        int index = tt_lattice_index(&surface->scene->soil.volume.lattice, at[0], at[1], at[2]);
        int slot = index % KEPT_POINTS;
        if (surface->kept_indices[slot] != index + 1) {
            surface->kept_indices[slot] = index + 1;
            surface->kept[slot] = work_out(surface, at, index);
        }
        surface->corners[corner] = surface->kept[slot];
    }
}

static sample blend(tt_surface *surface, tt_vec place)
{
    tt_ray_cell cell = tt_box_cell(&surface->scene->camera.box, place);
    if (cell.at[0] != surface->cell[0] || cell.at[1] != surface->cell[1] ||
        cell.at[2] != surface->cell[2])
        enter_cell(surface, cell.at);
    tt_vec high = cell.within, low = 1 - high;
    tt_vec layer =
        (tt_vec){low[0], high[0], low[0], high[0]} * (tt_vec){low[1], low[1], high[1], high[1]};
    tt_vec weights[2] = {layer * low[2], layer * high[2]};
    sample sum = {0};
    for (int corner = 0; corner < 8; corner++) {
        float weight = weights[corner / 4][corner % 4];
        sum.shape += surface->corners[corner].shape * weight;
        sum.light += surface->corners[corner].light * weight;
        sum.trail += surface->corners[corner].trail * weight;
        sum.paint += surface->corners[corner].paint * weight;
    }
    return sum;
}

/* `layer` is a sample's trail or paint, and `weight` that of the points that can hold it. */
static tt_vec cover(tt_vec colour, tt_vec layer, float weight)
{
    layer *= 1 / (weight + 1e-6f);
    return colour * (1 - layer[3]) + layer;
}

static tt_vec surface_colour(const tt_scene *scene, sample here)
{
    float air = here.light[0], gained = TT_SURFACE_LEVEL - here.shape[3];
    tt_vec colour = tt_colour_of(TT_COLOUR_GROUND);
    colour = tt_vec_mix(colour, tt_colour_of(TT_COLOUR_DUG), tt_smoothstep(30, 127, -gained));
    colour = tt_vec_mix(colour, tt_colour_of(TT_COLOUR_BUILT), tt_smoothstep(15, 120, gained));
    colour = cover(cover(colour, here.paint, 1 - air), here.trail, air);
    tt_vec seen = here.light * (1 / (air + 1e-6f));
    return colour * tt_light_on(&scene->light, tt_vec_unit(here.shape), seen[1], seen[2]);
}

/* Cut faces are flat and dark, as in a drawing of a section. */
static tt_vec cut_colour(const tt_scene *scene, sample here, int axis)
{
    static const float brightness[] = {0.62f, 1, 1.2f};
    tt_vec colour =
        tt_vec_mix(tt_colour_of(TT_COLOUR_BUILT_CUT), tt_colour_of(TT_COLOUR_GROUND_CUT),
                   tt_smoothstep(90, 165, here.shape[3]));
    /* A scalar keeps the colours of its key. */
    float shade = scene->picture->scalar ? 1 / brightness[axis] : 0.5f;
    tt_vec paint = here.paint * (tt_vec){shade, shade, shade, 1};
    float outline =
        0.55f + 0.45f * tt_smoothstep(TT_SURFACE_LEVEL + 10, TT_SURFACE_LEVEL + 50, here.light[3]);
    return cover(colour, paint, 1 - here.light[0]) * (brightness[axis] * outline);
}

tt_vec tt_surface_colour(tt_surface *surface, tt_vec place, int face)
{
    sample here = blend(surface, place);
    return face == TT_HIT_SURFACE ? surface_colour(surface->scene, here)
                                  : cut_colour(surface->scene, here, face);
}
