#include <math.h>
#include <stdio.h>
#include <string.h>

#include "fitness/scores/gallery_coverage/outlets.h"
#include "termitune/fitness/lookup.h"
#include "termitune/fitness/rays.h"
#include "termitune/fitness/terms.h"
#include "termitune/fitness/traffic.h"

enum { AUTO, TRAFFIC, SOURCES, FIELD };

typedef struct params {
    char pheromone[TT_NAME_MAX];
    int route;
    double target_length, range;
} params;

static const tt_param rows[] = {
    TT_NAME(params, pheromone, "trail", TT_BASIC, "The pheromone of the trail."),
    TT_CHOICE(params, route, "auto", "auto traffic sources field", TT_ADVANCED,
              "What gives the route: the traffic of the pheromone's layers, its line sources, or "
              "the ridge of its field; auto takes the first that there is."),
    TT_REAL(params, target_length, "60", 1, 1e6, "cells", TT_BASIC,
            "A shorter route of traffic earns only that share."),
    TT_REAL(params, range, "30", 1, 1e4, "cells", TT_ADVANCED,
            "Traffic that keeps to a smaller patch is a mill, not a route."),
};

enum { LENGTH, COVERED, HEADROOM, REACH, PASSABLE, IN_USE, STRAY_ROOF, WALLED, OPEN_ENDS };

static const tt_detail detail_rows[] = {
    [LENGTH] = {"length", "cells", "The length of the route."},
    [COVERED] = {"covered", "", "The share of it with a roof and headroom of at least 1.2."},
    [HEADROOM] = {"headroom", "cells", "The mean headroom where it is covered."},
    [REACH] = {"reach", "", "The share of it that can be walked in one go."},
    [PASSABLE] = {"passable", "", "1 if that is at least 0.97."},
    [IN_USE] = {"in_use", "",
                "The share of it with agents under its roof in the last 1,000 steps."},
    [STRAY_ROOF] = {"stray_roof", "", "The share of the floor 7 to 12 cells away that is roofed."},
    [WALLED] = {"walled", "", "The share of what is covered that has walls on both sides."},
    [OPEN_ENDS] = {"open_ends", "", "The share of the route's ends by which one can leave."},
};

typedef struct state {
    tt_route route;
    tt_outlets outlets;
    int pheromone;
    tt_traffic *traffic;
    float *ridge; /* the field's greatest value in each column */
    float *field;
} state;

static tt_status check(const tt_config *config, const tt_inputs *inputs, const void *values,
                       tt_error *error)
{
    (void)inputs;
    const params *p = values;
    return tt_lookup_require(config, "fitness.gallery_coverage", "pheromone", p->pheromone, error);
}

static tt_status start(const tt_scoring *scoring, tt_error *error)
{
    const params *p = scoring->params;
    state *s = scoring->state;
    TT_TRY(tt_route_start(&s->route, scoring, error));
    TT_TRY(tt_outlets_start(&s->outlets, scoring, error));
    const tt_marks *floor = s->route.floor;
    s->pheromone = tt_sim_pheromone_find(scoring->sim, p->pheromone);
    TT_TRY(tt_traffic_start(scoring, floor, s->pheromone, p->range, TT_TRAFFIC_SHELTER, &s->traffic,
                            error));
    s->ridge = tt_scoring_scratch(scoring, (size_t)floor->plane, sizeof(float));
    int points = floor->nx * floor->ny * tt_sim_lattice(scoring->sim)->nz;
    s->field = tt_scoring_scratch(scoring, (size_t)points, sizeof(float));
    return TT_OK;
}

static void observe(const tt_scoring *scoring)
{
    state *s = scoring->state;
    tt_traffic_observe(s->traffic);
}

static bool mark_sources(tt_route *route, const tt_sim *sim, int pheromone)
{
    bool any = false;
    tt_marks_set_all(route->floor, TT_AIR);
    for (int i = 0; i < tt_sim_source_count(sim); i++) {
        tt_source_view source = tt_sim_source(sim, i);
        for (int j = 0; j < source.count && source.is_line && source.pheromone == pheromone; j++) {
            tt_spot cell = tt_spot_at(tt_sim_lattice(sim), source.places[j]);
            int index = tt_marks_index(route->floor, cell.x, cell.y, 0);
            route->floor->at[index] = TT_CENTRE;
            /* A line floats a little above the floor of its gallery. */
            route->level[index] = source.places[j][2] - 0.5f;
            any = true;
        }
    }
    tt_network_thin(route->floor);
    return any;
}

static void mark_map(const tt_scoring *scoring, const float *map, double threshold)
{
    tt_route *route = &((state *)scoring->state)->route;
    tt_network_find(route->floor, map, threshold, ((const params *)scoring->params)->range);
    for (int index = 0; (index = tt_marks_next(route->floor, index + 1, TT_CENTRE)) >= 0;) {
        tt_spot cell = tt_marks_spot(route->floor, index);
        route->level[index] = tt_sim_ground(scoring->sim, (float)cell.x, (float)cell.y);
    }
}

/* False if the field is empty. */
static bool mark_field(const tt_scoring *scoring)
{
    state *s = scoring->state;
    const tt_marks *floor = s->route.floor;
    tt_sim_pheromone_read(scoring->sim, s->pheromone, s->field);
    memset(s->ridge, 0, (size_t)floor->plane * sizeof *s->ridge);
    const float *value = s->field;
    for (int z = 0; z < tt_sim_lattice(scoring->sim)->nz; z++)
        for (int y = 0; y < floor->ny; y++)
            for (int x = 0; x < floor->nx; x++, value++) {
                float *top = &s->ridge[tt_marks_index(floor, x, y, 0)];
                *top = TT_MAX(*top, *value);
            }
    double sum = 0, peak = 0;
    for (int index = 0; index < floor->plane; index++) {
        sum += s->ridge[index];
        peak = TT_MAX(peak, s->ridge[index]);
    }
    mark_map(scoring, s->ridge, TT_MAX(2 * sum / (floor->nx * floor->ny), 0.1 * peak));
    return peak > 0;
}

/* Marks the route and returns what gave it, or AUTO if it cannot be known. */
static int mark_route(const tt_scoring *scoring, const tt_traffic_window *window)
{
    state *s = scoring->state;
    int wanted = ((const params *)scoring->params)->route;
    bool has_history = scoring->known & TT_KNOWN_HISTORY;
    bool has_traffic = window->total > 0 && tt_traffic_has_layers(scoring->sim, s->pheromone);
    if (wanted == TRAFFIC || (wanted == AUTO && has_history && has_traffic)) {
        mark_map(scoring, window->visits, window->threshold);
        return has_history ? TRAFFIC : AUTO;
    }
    if (wanted != FIELD &&
        (mark_sources(&s->route, scoring->sim, s->pheromone) || wanted == SOURCES))
        return SOURCES;
    return mark_field(scoring) || has_history ? FIELD : AUTO;
}

typedef struct cover {
    bool roofed;
    double begun; /* the share of rays, upward and level, that meet new soil */
} cover;

/* Nothing can be built beyond the world's edge, so a ray that would leave there is mirrored. */
static float inwards(float direction, int place, int size)
{
    return (direction < 0 ? place : size - 1 - place) < 4 ? -direction : direction;
}

static cover look_around(const tt_sim *sim, tt_spot cell)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    static const float r = 0.70710678f;
    const float around[8][2] = {{1, 0},  {r, r},   {0, 1},  {-r, r},
                                {-1, 0}, {-r, -r}, {0, -1}, {r, -r}};
    const float from[3] = {(float)cell.x, (float)cell.y, (float)cell.z};
    int upward = 0, built = 0;
    for (int ray = 0; ray < 17; ray++) {
        /* One straight up, eight at 45 degrees, and eight level. */
        float across = ray == 0 ? 0 : ray <= 8 ? r : 1;
        float up = ray == 0 ? 1 : ray <= 8 ? r : 0;
        const float direction[3] = {inwards(across * around[ray % 8][0], cell.x, lattice->nx),
                                    inwards(across * around[ray % 8][1], cell.y, lattice->ny), up};
        tt_hit hit = tt_ray_cast(sim, from, direction, ray <= 8 ? 12 : 6);
        int index = tt_lattice_index(lattice, hit.cell.x, hit.cell.y, hit.cell.z);
        upward += hit.found && ray <= 8;
        built += hit.found && tt_sim_first_soil(sim)[index] < TT_SOLID;
    }
    return (cover){upward >= 8, built / 17.0};
}

static bool is_used(const tt_marks *floor, const float *sheltered, int index)
{
    for (int i = 0; i < TT_BY_CORNERS; i++)
        if (sheltered[index + floor->steps[i]] > 0)
            return true;
    return false;
}

/* Returns the mean credit of the route's cells. Walls without a roof earn a little, as a slope. */
static double walk_route(const tt_scoring *scoring, const tt_traffic_window *window,
                         bool must_be_used, double *details)
{
    const state *s = scoring->state;
    const tt_route *route = &s->route;
    int covered = 0, used = 0;
    double credit = 0, headroom = 0, walled = 0;
    for (int i = 0; i < route->count; i++) {
        const tt_gap *gap = &route->gaps[route->cells[i]];
        if (!gap->found)
            continue;
        tt_spot cell = tt_marks_spot(route->floor, route->cells[i]);
        cover seen = look_around(scoring->sim, (tt_spot){cell.x, cell.y, gap->low});
        bool is_covered = seen.roofed && isfinite(gap->headroom);
        bool in_use = is_covered && is_used(route->floor, window->extra, route->cells[i]);
        covered += is_covered;
        used += in_use;
        walled += is_covered ? tt_outlets_walled(&s->outlets, route, route->cells[i]) : 0;
        headroom += is_covered ? gap->headroom : 0;
        credit += (must_be_used ? in_use : is_covered) ? 1 : 0.25 * seen.begun;
    }
    details[COVERED] = tt_share(covered, route->count);
    details[HEADROOM] = tt_share(headroom, covered);
    if (scoring->known & TT_KNOWN_HISTORY)
        details[IN_USE] = tt_share(used, route->count);
    details[WALLED] = tt_share(walled, covered);
    /* Ragged mouths and the odd hole are free. A roof alone is worth a little more than walls. */
    double walls = tt_lift(tt_ramp(details[WALLED], 0.2, 0.85), 0.3);
    return tt_share(credit - (1 - walls) * (must_be_used ? used : covered), route->count);
}

static double finish(const tt_scoring *scoring, double *details)
{
    const params *p = scoring->params;
    state *s = scoring->state;
    const tt_traffic_window *window = tt_traffic_read(s->traffic);
    int origin = mark_route(scoring, window);
    if (origin == AUTO)
        return NAN;
    tt_route_survey(&s->route, scoring->sim);
    details[REACH] = tt_route_reach(&s->route);
    tt_outlets_find(&s->outlets, &s->route, scoring->sim);
    details[OPEN_ENDS] = tt_outlets_open_ends(&s->outlets, &s->route, scoring->sim);
    double score = walk_route(scoring, window, origin == TRAFFIC, details);
    details[LENGTH] = tt_network_length(s->route.floor);
    details[PASSABLE] = details[REACH] >= 0.97;
    details[STRAY_ROOF] = tt_route_stray_roof(&s->route, scoring->sim);
    if (origin == TRAFFIC)
        score *= tt_ramp(details[LENGTH], 0, p->target_length);
    if (details[PASSABLE] == 0)
        score *= 0.25 * details[REACH] * details[REACH];
    score *= tt_lift(details[OPEN_ENDS], 0.3);
    return score * (1 - tt_ramp(details[STRAY_ROOF], 0.1, 0.9));
}

static tt_attainment verdict(const tt_scoring *scoring, double value, const double *details,
                             char words[TT_VERDICT_MAX])
{
    (void)scoring;
    const char *lack = details[PASSABLE] == 0   ? ", but the way is blocked"
                       : details[COVERED] == 0  ? ""
                       : details[WALLED] < 0.75 ? ", but it lacks walls"
                       : details[OPEN_ENDS] < 1 ? ", but not all of its ends are open"
                                                : "";
    if (details[LENGTH] == 0)
        snprintf(words, TT_VERDICT_MAX, "There is no trail to roof over.");
    else
        snprintf(words, TT_VERDICT_MAX, "%.0f%% of a trail of %.0f cells is roofed over%s.",
                 100 * details[COVERED], details[LENGTH], lack);
    return value >= 0.9 && !lack[0] ? TT_AIM_MET : value >= 0.3 ? TT_AIM_PARTLY_MET : TT_AIM_MISSED;
}

const tt_score tt_gallery_coverage = {
    TT_SCORE("gallery_coverage",
             "How much of a trail is walled and roofed over, and can still be walked."),
    .params = TT_TABLE(params, rows),
    TT_DETAILS(detail_rows),
    .state_size = sizeof(state),
    .interval = TT_TRAFFIC_INTERVAL,
    .check = check,
    .start = start,
    .observe = observe,
    .finish = finish,
    .verdict = verdict,
    .version = 2,
};
