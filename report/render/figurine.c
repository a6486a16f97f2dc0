#include "report/render/figurine.h"

#include <string.h>

#include "report/render/palette.h"
#include "termitune/common/maths.h"
#include "termitune/fitness/fitness.h"

/* In cells: the length of an agent's form at scale 1, and sizes of props. */
static const float agent_length = 1.3f, source_radius = 0.9f, least_radius = 0.35f;
static const float bead_radius = 0.13f, bead_gap = 0.2f;

enum { FEW_SOURCES = 4 };

/* clang-format off */
static const tt_blob ball[] = {{{0, 0, 0}, {1, 1, 1}, false}, {.radii = {0}}};

static const tt_blob queen[] = {
    {{-1.2f, 0, 0}, {1, 0.74f, 0.72f}, false},
    {{-0.4f, 0, 0}, {1, 0.9f, 0.86f}, false},
    {{0.35f, 0, 0}, {0.9f, 0.78f, 0.75f}, false},
    {{1.4f, 0, 0}, {0.42f, 0.4f, 0.38f}, false},
    {{2, 0, 0}, {0.46f, 0.42f, 0.4f}, false},
    {.radii = {0}}};

static const tt_blob insect[] = {
    {{-0.28f, 0, 0.26f}, {0.46f, 0.26f, 0.24f}, false},
    {{0.3f, 0, 0.28f}, {0.24f, 0.2f, 0.19f}, false},
    {{0.7f, 0, 0.4f}, {0.29f, 0.29f, 0.29f}, true},
    {.radii = {0}}};

static const tt_blob flyer[] = {
    {{0, 0, 0}, {0.42f, 0.26f, 0.17f}, false},
    {{0.38f, 0.38f, 0.1f}, {0.3f, 0.3f, 0.05f}, false},
    {{0.38f, -0.38f, 0.1f}, {0.3f, 0.3f, 0.05f}, false},
    {{-0.38f, 0.38f, 0.1f}, {0.3f, 0.3f, 0.05f}, false},
    {{-0.38f, -0.38f, 0.1f}, {0.3f, 0.3f, 0.05f}, false},
    {{0, 0, -0.4f}, {0.29f, 0.29f, 0.29f}, true},
    {.radii = {0}}};

static const tt_blob robot[] = {
    {{0, 0, 0.24f}, {0.65f, 0.55f, 0.22f}, false},
    {{0.36f, 0, 0.42f}, {0.18f, 0.18f, 0.16f}, false},
    {{0, 0.52f, 0.22f}, {0.24f, 0.09f, 0.24f}, false},
    {{0, -0.52f, 0.22f}, {0.24f, 0.09f, 0.24f}, false},
    {{-0.15f, 0, 0.62f}, {0.25f, 0.25f, 0.25f}, true},
    {.radii = {0}}};
/* clang-format on */

const tt_blob *tt_form_blobs(tt_figurine_form form)
{
    static const tt_blob *const forms[TT_FORMS] = {ball, queen, insect, flyer, robot};
    return forms[form];
}

tt_figurine_form tt_form_of_caste(tt_caste_view caste)
{
    if (caste.look == TT_LOOK_FLYER)
        return TT_FORM_FLYER;
    return caste.look == TT_LOOK_ROBOT ? TT_FORM_ROBOT : TT_FORM_INSECT;
}

void tt_figurines_of_caste(const tt_sim *sim, int caste, tt_figurine_sink *sink, void *context)
{
    tt_caste_view view = tt_sim_caste(sim, caste);
    tt_agents_view a = tt_sim_agents(sim);
    tt_figurine figurine = {.form = tt_form_of_caste(view),
                            .scale = view.length > 0 ? view.length / agent_length : 1};
    for (int i = view.first; i < view.first + view.count; i++) {
        figurine.place = tt_vec_of(a.x[i], a.y[i], a.z[i]);
        figurine.heading = tt_vec_of(a.hx[i], a.hy[i], a.hz[i]);
        /* A flyer that climbs has a heading that is not square to its normal. */
        tt_vec left = tt_vec_cross(tt_vec_of(a.nx[i], a.ny[i], a.nz[i]), figurine.heading);
        left = tt_vec_unit(left + tt_vec_of(0, 1e-4f, 0));
        figurine.normal = tt_vec_unit(tt_vec_cross(figurine.heading, left));
        figurine.colour = a.group[i] ? tt_palette_label(a.group[i]) : tt_palette_caste(caste);
        figurine.loaded = a.load[i] != 0;
        sink(context, &figurine);
    }
}

static tt_vec vec_at(const float place[3])
{
    return tt_vec_of(place[0], place[1], place[2]);
}

static tt_figurine prop(tt_figurine_form form, tt_vec place, float scale, uint32_t colour)
{
    return (tt_figurine){place, tt_vec_of(1, 0, 0), tt_vec_of(0, 0, 1), form, scale, colour, false};
}

bool tt_source_is_occupant(const tt_sim *sim, tt_source_view source)
{
    const tt_config *config = tt_sim_config(sim);
    for (size_t i = 0, count = tt_fitness_score_count(config); i < count && !source.is_line; i++) {
        tt_measured it = tt_fitness_score(config, i);
        const char *name = it.score->occupant ? it.score->occupant(it.params) : NULL;
        if (name && strcmp(name, source.name) == 0)
            return true;
    }
    return false;
}

/* Many sources must not hide the structure: they shrink, and those in soil are left out. */
static void list_source(const tt_sim *sim, tt_source_view source, tt_figurine_sink *sink,
                        void *context)
{
    float crowding = (float)tt_sim_source_count(sim) / FEW_SOURCES;
    bool is_queen = tt_source_is_occupant(sim, source), is_minor = crowding > 1 && !is_queen;
    float scale = is_queen ? 1 : source.is_line ? least_radius : source_radius;
    if (is_minor)
        scale = TT_CLAMP(scale / sqrtf(crowding), (source.is_line ? 1.5f : 2) * bead_radius, scale);
    for (int i = 0; i < source.count; i++) {
        const float *at = source.places[i];
        tt_figurine figurine = prop(is_queen ? TT_FORM_QUEEN : TT_FORM_BALL, vec_at(at), scale,
                                    tt_palette_pheromone(source.pheromone));
        if (!is_minor || tt_sim_density(sim, at[0], at[1], at[2]) < TT_SOLID)
            sink(context, &figurine);
    }
}

static int beads_along(float length)
{
    return (int)TT_CLAMP(length / bead_gap, 0, 4096);
}

uint32_t tt_marker_colour(tt_marker marker)
{
    return marker.group > 0 ? tt_palette_label(marker.group) : TT_COLOUR_MARKER;
}

/* A large ball would hide what happens inside it, so a ring shows its radius. */
static void list_marker(tt_marker marker, tt_figurine_sink *sink, void *context)
{
    tt_vec centre = vec_at(marker.position), link = vec_at(marker.link) - centre;
    uint32_t colour = tt_marker_colour(marker);
    bool large = marker.radius > 1.5f;
    tt_figurine figurine = prop(TT_FORM_BALL, centre,
                                large ? least_radius : TT_MAX(marker.radius, least_radius), colour);
    sink(context, &figurine);
    figurine.scale = bead_radius;
    int beads = large ? beads_along(2 * (float)TT_PI * marker.radius) : 0;
    for (int i = 0; i < beads; i++) {
        double angle = 2 * TT_PI * i / beads;
        figurine.place =
            centre + tt_vec_of((float)tt_cos(angle), (float)tt_sin(angle), 0) * marker.radius;
        sink(context, &figurine);
    }
    beads = marker.linked ? beads_along(sqrtf(tt_vec_dot(link, link))) : 0;
    for (int i = 1; i <= beads; i++) {
        figurine.place = centre + link * ((float)i / (float)beads);
        sink(context, &figurine);
    }
}

void tt_figurines_of_props(const tt_sim *sim, tt_figurine_sink *sink, void *context)
{
    for (int s = 0; s < tt_sim_source_count(sim); s++)
        list_source(sim, tt_sim_source(sim, s), sink, context);
    for (int m = 0, count = tt_sim_marker_count(sim); m < count; m++)
        list_marker(tt_sim_marker(sim, m), sink, context);
}

uint32_t tt_deposit_colour(const tt_sim *sim, int index)
{
    int group = tt_sim_placed_by(sim)[index], step = tt_sim_placed_at(sim)[index];
    if (group == 0 || step == 0)
        return 0;
    return tt_palette_deposit(group, (float)step / (float)TT_MAX(tt_sim_last_step(sim), 1));
}
