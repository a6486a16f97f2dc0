#include "app/viewer/legend.h"

#include <string.h>

#include "fitness/target.h"
#include "report/render/figurine.h"
#include "report/render/levels.h"
#include "report/render/palette.h"

enum { GROUPS = UINT8_MAX + 1 };

static json_t *describe_source(const tt_sim *sim, tt_source_view source)
{
    const char *pheromone = tt_sim_pheromone_name(sim, source.pheromone);
    return json_pack(
        "{so? so ss ss ss so so si}", "key",
        source.is_line ? NULL : json_sprintf("source.%s.at", source.name), "place",
        tt_json_triple(source.places[source.count / 2]), "kind", "source", "name", source.name,
        "label", source.name, "title", json_sprintf("source %s", source.name), "help",
        json_sprintf("It gives off %s%s.", pheromone, source.is_line ? " all along its line" : ""),
        "colour", (int)tt_palette_pheromone(source.pheromone));
}

/* A marker that cannot be moved may float over what it stands for; links start from that level. */
static json_t *describe_marker(tt_marker marker)
{
    bool floats = !marker.key && marker.linked, unnamed = strcmp(marker.kind, marker.name) == 0;
    json_t *title = floats && marker.group ? json_sprintf("%s %d", marker.kind, marker.group)
                    : unnamed              ? json_string(marker.kind)
                                           : json_sprintf("%s %s", marker.kind, marker.name);
    /* A section's name tells it from the others of its kind; a caste's name does not. */
    bool is_section = marker.key && tt_keys_overlap(marker.key, marker.kind);
    json_t *label = floats && marker.group ? json_incref(title)
                                           : json_string(is_section ? marker.name : marker.kind);
    return json_pack("{ss? so ss ss so so si si ss? ss? so}", "key", marker.key, "place",
                     tt_json_triple(marker.position), "kind", marker.kind, "name", marker.name,
                     "label", label, "title", title, "colour", (int)tt_marker_colour(marker),
                     "group", marker.group, "leads", marker.leads, "leads_to", marker.leads_to,
                     "level", tt_json_number(floats ? marker.link[2] : marker.position[2]));
}

static bool coincide(tt_marker a, tt_marker b)
{
    return a.name == b.name && a.group == b.group && a.position[0] == b.position[0] &&
           a.position[1] == b.position[1] && a.position[2] == b.position[2];
}

json_t *tt_legend_things(const tt_sim *sim)
{
    json_t *list = json_array();
    for (int s = 0; s < tt_sim_source_count(sim); s++)
        json_array_append_new(list, describe_source(sim, tt_sim_source(sim, s)));
    tt_marker before = {.name = ""};
    for (int m = 0, count = tt_sim_marker_count(sim); m < count; m++) {
        tt_marker marker = tt_sim_marker(sim, m);
        /* A second marker in the same place only carries a second link. */
        if (m == 0 || marker.key || !coincide(marker, before))
            json_array_append_new(list, describe_marker(marker));
        before = marker;
    }
    return list;
}

/* `layer` is what its box switches, and a colour of -1 is none. It frees `name`. */
static void add_row(json_t *rows, const char *group, json_t *name, int colour, const char *help,
                    const char *layer, int index)
{
    json_t *row = json_pack("{ss so si ss ss? si}", "group", group, "name", name, "colour", colour,
                            "help", help, "layer", layer, "index", index);
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (json_equal(json_array_get(rows, i), row)) {
            json_decref(row);
            return;
        }
    json_array_append_new(rows, row);
}

static void add_castes(json_t *rows, const tt_sim *sim, bool flying[GROUPS])
{
    tt_agents_view agents = tt_sim_agents(sim);
    bool loaded = false;
    for (int c = 0; c < tt_sim_caste_count(sim); c++) {
        tt_caste_view caste = tt_sim_caste(sim, c);
        flying[0] = false;
        for (int i = caste.first; i < caste.first + caste.count; i++) {
            flying[agents.group[i]] = true;
            loaded |= agents.load[i] != 0;
        }
        if (caste.count > 0)
            add_row(
                rows, "Castes", json_string(caste.name), flying[0] ? (int)tt_palette_caste(c) : -1,
                flying[0] ? "" : "Its agents have the colours of their sub-swarms.", "caste", c);
    }
    if (loaded)
        add_row(rows, "Castes", json_string("carried pellet"), TT_COLOUR_PELLET,
                "Soil that an agent carries.", NULL, 0);
}

static void add_sub_swarms(json_t *rows, const bool flying[GROUPS], const tt_soil_kinds *soil)
{
    for (int group = 1; group < GROUPS; group++)
        if (flying[group] || soil->placed_by[group])
            add_row(rows, "Sub-swarms",
                    json_sprintf("%ssub-swarm %d", flying[group] ? "" : "soil of ", group),
                    (int)tt_palette_label(group),
                    "Its agents and the soil that they placed; the older, the paler.", NULL, 0);
}

static void add_pheromones(json_t *rows, const tt_sim *sim)
{
    for (int p = 0; p < tt_sim_pheromone_count(sim); p++)
        add_row(
            rows, "Pheromones", json_string(tt_sim_pheromone_name(sim, p)),
            (int)tt_palette_pheromone(p),
            tt_levels_trails(sim) >> p & 1
                ? "A trail that agents lay. The number is the concentration of the full colour."
                : "A haze. The number is its highest concentration; it fades out at 1/256 of that.",
            "pheromone", p);
}

static void add_things(json_t *rows, const tt_sim *sim, const bool flying[GROUPS])
{
    for (int s = 0; s < tt_sim_source_count(sim); s++) {
        int pheromone = tt_sim_source(sim, s).pheromone;
        add_row(rows, "Places", json_sprintf("source of %s", tt_sim_pheromone_name(sim, pheromone)),
                (int)tt_palette_pheromone(pheromone),
                "A point or a line that gives off this pheromone.", NULL, 0);
    }
    for (int m = 0, count = tt_sim_marker_count(sim); m < count; m++) {
        tt_marker marker = tt_sim_marker(sim, m);
        if (marker.key || !marker.group || !flying[marker.group % GROUPS])
            add_row(rows, "Places", json_string(marker.kind), (int)tt_marker_colour(marker), "",
                    NULL, 0);
    }
}

static void add_soil(json_t *rows, const tt_sim *sim, const tt_soil_kinds *soil)
{
    const struct {
        bool drawn;
        const char *name, *help, *layer;
        int colour;
    } kinds[] = {
        {soil->placed_by[0], "built", "Soil where there was none at first. Cut faces are darker.",
         NULL, TT_COLOUR_BUILT},
        {soil->dug, "dug", "Ground from which soil was taken.", NULL, TT_COLOUR_DUG},
        {soil->ground, "ground", "The first ground. Cut faces are darker.", NULL, TT_COLOUR_GROUND},
        {soil->rock, "rock", "It cannot be dug.", NULL, TT_COLOUR_ROCK},
        {tt_target_any(tt_sim_config(sim)), "target",
         "The part of the target that holds no soil, like glass. Agents cannot see it.", "soil",
         TT_COLOUR_TARGET},
    };
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (kinds[i].drawn)
            add_row(rows, "Soil", json_string(kinds[i].name), kinds[i].colour, kinds[i].help,
                    kinds[i].layer, 0);
}

json_t *tt_legend_rows(const tt_run *run)
{
    const tt_sim *sim = tt_trial_sim(run->trial);
    bool flying[GROUPS] = {0};
    json_t *rows = json_array();
    add_castes(rows, sim, flying);
    add_sub_swarms(rows, flying, &run->chunks.kinds);
    add_pheromones(rows, sim);
    add_things(rows, sim, flying);
    add_soil(rows, sim, &run->chunks.kinds);
    return rows;
}
