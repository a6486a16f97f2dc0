#include <math.h>
#include <stdio.h>

#include "fitness/scores/chamber_closure/outline.h"
#include "fitness/scores/chamber_closure/shelter.h"
#include "fitness/scores/chamber_closure/tracks.h"
#include "termitune/fitness/lookup.h"
#include "termitune/fitness/terms.h"

typedef struct params {
    char source[TT_NAME_MAX];
    tt_point at;
    double target_radius, radius_tolerance;
    double time_scale, soil_scale, worker_weight;
    int target_entrances, extra_entrances, entrance_area;
    double closed;
} params;

static const tt_param rows[] = {
    TT_NAME(params, source, "queen", TT_BASIC, "The source that the chamber is to hold."),
    TT_POINT(params, at, "none", TT_ADVANCED, "A place to look from instead of the source."),
    TT_REAL(params, target_radius, "0", 0, 1e4, "cells", TT_BASIC,
            "The wanted mean distance of the wall; 0 for any."),
    TT_REAL(params, radius_tolerance, "2", 0.01, 1e4, "cells", TT_ADVANCED,
            "A radius that is this far off keeps 61% of the score."),
    TT_REAL(params, time_scale, "0", 0, 1e9, "steps", TT_BASIC,
            "Taking this long after the warm-up to close halves the score; 0 for no hurry."),
    TT_REAL(params, soil_scale, "0", 0, 1e12, "pellets", TT_BASIC,
            "This many deposits halve the score; 0 makes them free."),
    TT_REAL(params, worker_weight, "0", 0, 1, "", TT_BASIC,
            "The share of the score that is lost if all agents are inside with no entrance."),
    TT_INT(params, target_entrances, "0", 0, 32, "", TT_BASIC,
           "The wanted entrances, each in use both ways; 0 asks for a closed dome."),
    TT_INT(params, extra_entrances, "0", 0, 32, "", TT_ADVANCED,
           "How many entrances beyond the target cost nothing."),
    TT_INT(params, entrance_area, "40", 2, 100000, "cells^2", TT_ADVANCED,
           "A larger opening is a missing wall, not an entrance."),
    TT_REAL(params, closed, "0.95", 0.01, 1, "", TT_ADVANCED,
            "The closure from which the chamber counts as closed."),
};

enum {
    CLOSURE,
    RADIUS,
    VOLUME,
    AIRTIGHT,
    LENGTH,
    WIDTH,
    HEIGHT,
    DOWNWIND,
    TRIANGULARITY,
    CLOSED_STEP,
    DEPOSITS,
    INSIDE,
    SEALED_IN,
    ENTRANCES,
    ENTRANCES_USED,
    ROOF,
    ROOF_FINISHED,
    OVERHEAD,
    LEAK,
    COMPACT,
    WALLED,
};

static const tt_detail detail_rows[] = {
    [CLOSURE] = {"closure", "", "The share of upward rays that meet a wall 3 or more cells away."},
    [RADIUS] = {"radius", "cells", "The mean distance at which they meet it."},
    [VOLUME] = {"volume", "cells^3", "The air inside."},
    [AIRTIGHT] = {"airtight", "", "1 if no air path leads out of the chamber."},
    [LENGTH] = {"length", "cells", "The cavity's extent along the wind, or along x in a calm."},
    [WIDTH] = {"width", "cells", "Its extent across that."},
    [HEIGHT] = {"height", "cells", "The height of its ceiling above the first ground."},
    [DOWNWIND] = {"downwind", "cells", "How far its centre lies downwind of the queen."},
    [TRIANGULARITY] = {"triangularity", "", "Of its plan: 0 for an ellipse, 1 for a triangle."},
    [CLOSED_STEP] = {"closed_step", "steps", "When it was first closed; empty if never."},
    [DEPOSITS] = {"deposits", "pellets", "The pellets placed, anywhere."},
    [INSIDE] = {"inside", "", "The share of the agents that are inside."},
    [SEALED_IN] = {"sealed_in", "", "That share if it is closed and has no entrance, else 0."},
    [ENTRANCES] = {"entrances", "", "The low openings at the foot of the wall."},
    [ENTRANCES_USED] = {"entrances_used", "", "Those crossed both ways in the last 1,000 steps."},
    [ROOF] = {"roof", "", "Closure, leaving out the rays that pass through entrances."},
    [ROOF_FINISHED] = {"roof_finished", "",
                       "1 if that is at least 0.98, and overhead at least 0.9."},
    [OVERHEAD] = {"overhead", "", "The share of the room around the queen that has a roof."},
    [LEAK] = {"leak", "cells^2", "The openings besides its entrances; empty without a cavity."},
    [COMPACT] = {"compact", "", "The share of the air inside that is within 2.5 radii of her."},
    [WALLED] = {"walled", "", "The share of the level directions with a wall near, at the ground."},
};

/* Closure is checked this often, so closed_step is a multiple of it. */
enum { CLOSURE_INTERVAL = 5 * TT_TRACK_INTERVAL };

/* So many entrances are no leak, even where none is asked for. */
enum { FREE_ENTRANCES = 2 };

/* From this share overhead the roof counts as whole. */
static const double whole_roof = 0.9;

typedef struct state {
    tt_enclosure *enclosure;
    tt_cavity *cavity;
    tt_marks *plan;
    tt_tracks tracks;
    int32_t *closed_step; /* 0 until then */
} state;

static tt_status check(const tt_config *config, const tt_inputs *inputs, const void *values,
                       tt_error *error)
{
    (void)inputs;
    const params *p = values;
    if (p->at.given)
        return tt_lookup_require_inside(config, "fitness.chamber_closure", &p->at, error);
    return tt_lookup_require(config, "fitness.chamber_closure", "source", p->source, error);
}

static tt_status start(const tt_scoring *scoring, tt_error *error)
{
    state *s = scoring->state;
    TT_TRY(tt_enclosure_start(scoring, &s->enclosure, error));
    TT_TRY(tt_cavity_start(scoring, &s->cavity, error));
    TT_TRY(tt_marks_of_floor(scoring, &s->plan, error));
    tt_tracks_start(&s->tracks, scoring);
    s->closed_step = tt_scoring_keep(scoring, "closed_step", TT_I32, 1);
    return TT_OK;
}

static void observe(const tt_scoring *scoring)
{
    const params *p = scoring->params;
    state *s = scoring->state;
    int now = tt_sim_now(scoring->sim);
    tt_tracks_observe(&s->tracks, scoring->sim, s->cavity->marks);
    if (*s->closed_step || now % CLOSURE_INTERVAL != 0)
        return;
    tt_enclosure_aim(s->enclosure, scoring->sim, p->source, &p->at);
    if (tt_enclosure_reaches(s->enclosure, scoring->sim, p->closed))
        *s->closed_step = now;
}

static double measure_closure(const tt_scoring *scoring)
{
    const params *p = scoring->params;
    state *s = scoring->state;
    tt_enclosure_aim(s->enclosure, scoring->sim, p->source, &p->at);
    tt_enclosure_measure(s->enclosure, scoring->sim);
    return s->enclosure->closure;
}

static void describe_shape(const tt_scoring *scoring, double *details)
{
    const params *p = scoring->params;
    state *s = scoring->state;
    const tt_config *config = tt_sim_config(scoring->sim);
    const char *pheromone = tt_lookup(config, "source", p->source, "pheromone");
    const double *wind = pheromone ? tt_lookup(config, "pheromone", pheromone, "wind") : NULL;
    if (!wind || (wind[0] == 0 && wind[1] == 0))
        wind = tt_lookup_key(config, "air.wind");
    double along[2] = {1, 0};
    double speed = wind ? sqrt(wind[0] * wind[0] + wind[1] * wind[1]) : 0;
    for (int axis = 0; axis < 2 && wind && speed > 0; axis++)
        along[axis] = wind[axis] / speed;
    tt_outline outline =
        tt_outline_measure(s->cavity, scoring->sim, s->enclosure->eye, along, s->plan);
    details[RADIUS] = s->enclosure->radius;
    details[VOLUME] = s->cavity->volume;
    details[AIRTIGHT] = tt_cavity_airtight(s->cavity);
    details[LENGTH] = outline.length;
    details[WIDTH] = outline.width;
    details[HEIGHT] = outline.height;
    details[DOWNWIND] = outline.offset;
    details[TRIANGULARITY] = outline.triangularity;
    details[OVERHEAD] = tt_shelter_overhead(s->enclosure, scoring->sim);
    details[COMPACT] = tt_shelter_compactness(s->cavity, s->enclosure);
    details[WALLED] = tt_shelter_walled(s->enclosure, scoring->sim);
}

/* Bit k is set if opening k is neither a pinhole, a window, a slit up the roof nor a gap. */
static uint64_t find_entrances(const params *p, const tt_cavity *cavity, double height)
{
    uint64_t entrances = 0;
    for (int k = 0; k < cavity->opening_count; k++) {
        const tt_opening *opening = &cavity->openings[k];
        if (opening->area >= 2 && opening->area <= p->entrance_area && opening->bottom <= 2.5f &&
            opening->top <= 0.75 * height)
            entrances |= (uint64_t)1 << k;
    }
    return entrances;
}

static double measure_roof(const tt_scoring *scoring, uint64_t entrances)
{
    const state *s = scoring->state;
    int walls = 0, counted = 0;
    for (int ray = 0; ray < TT_SKY_RAYS; ray++) {
        tt_sight sight = s->enclosure->sights[ray];
        int opening = entrances && sight == TT_SEES_SKY
                          ? tt_cavity_exit(s->cavity, scoring->sim, s->enclosure, ray)
                          : -1;
        walls += sight == TT_SEES_WALL;
        counted += sight != TT_SEES_GROUND && !(opening >= 0 && (entrances >> opening & 1));
    }
    return tt_share(walls, counted);
}

static void describe_entrances(const tt_scoring *scoring, double *details)
{
    const params *p = scoring->params;
    const state *s = scoring->state;
    uint64_t entrances = find_entrances(p, s->cavity, tt_shelter_headroom(s->cavity, scoring->sim));
    details[ENTRANCES] = __builtin_popcountll(entrances);
    details[ROOF] = measure_roof(scoring, entrances);
    details[ROOF_FINISHED] = details[ROOF] >= 0.98 && details[OVERHEAD] >= whole_roof;
    int allowed = TT_MAX(p->target_entrances + p->extra_entrances, FREE_ENTRANCES);
    if (s->cavity->volume > 0)
        details[LEAK] = tt_shelter_leak(s->cavity, entrances, allowed);
    if (scoring->known & TT_KNOWN_HISTORY) {
        uint64_t used = entrances ? tt_tracks_two_way(&s->tracks, scoring->sim, s->cavity) : 0;
        details[ENTRANCES_USED] = __builtin_popcountll(entrances & used);
    }
}

static void describe_workers(const tt_scoring *scoring, double *details)
{
    const params *p = scoring->params;
    const tt_cavity *cavity = ((const state *)scoring->state)->cavity;
    tt_agents_view agents = tt_sim_agents(scoring->sim);
    int inside = 0;
    for (int i = 0; i < agents.count && cavity->volume > 0; i++)
        inside += cavity->marks->at[tt_marks_agent(cavity->marks, &agents, i)] >= TT_INSIDE;
    bool shut =
        tt_cavity_airtight(cavity) || (details[CLOSURE] >= p->closed && details[ENTRANCES] == 0);
    details[INSIDE] = tt_share(inside, agents.count);
    details[SEALED_IN] = shut ? details[INSIDE] : 0;
}

/* A closed dome keeps a quarter, and an entrance earns half its part before it is used. */
static double entrance_term(const params *p, const double *details)
{
    double wanted = p->target_entrances;
    double made =
        (TT_MIN(wanted, details[ENTRANCES]) + TT_MIN(wanted, details[ENTRANCES_USED])) / 2;
    double allowed = wanted + p->extra_entrances;
    return (0.25 + 0.75 * made / wanted) * allowed / TT_MAX(details[ENTRANCES], allowed);
}

/* 1 while the leaks are a hundredth of a dome of this radius, and 0 from a fifth.
 * Entrances that leave hardly any wall standing are as bad. */
static double tightness(const double *details)
{
    double dome = 2 * TT_PI * details[RADIUS] * details[RADIUS];
    double tight = isnan(details[LEAK]) ? 0 : 1 - tt_ramp(details[LEAK], 0.01 * dome, 0.2 * dome);
    return details[AIRTIGHT] == 1 ? tight : TT_MIN(tight, tt_ramp(details[WALLED], 0.25, 0.55));
}

/* Each factor keeps a part for what lacks it, so that rising walls are worth something. */
static double shelter_term(const double *details)
{
    return tt_lift(tt_ramp(details[OVERHEAD], 0, whole_roof), 0.3) *
           tt_lift(tightness(details), 0.4) * tt_lift(tt_ramp(details[COMPACT], 0.75, 0.95), 0.4);
}

static double finish(const tt_scoring *scoring, double *details)
{
    const params *p = scoring->params;
    state *s = scoring->state;
    details[CLOSURE] = measure_closure(scoring);
    tt_cavity_find(s->cavity, scoring->sim, s->enclosure);
    describe_shape(scoring, details);
    describe_entrances(scoring, details);
    if (scoring->known & TT_KNOWN_AGENTS)
        describe_workers(scoring, details);
    double building = NAN;
    if (scoring->known & TT_KNOWN_HISTORY) {
        int until = *s->closed_step ? *s->closed_step : tt_sim_now(scoring->sim);
        building = TT_MAX(until - tt_sim_warmup(scoring->sim), 0);
        details[CLOSED_STEP] = *s->closed_step ? (double)*s->closed_step : NAN;
        details[DEPOSITS] = (double)tt_sim_tally(scoring->sim).deposits;
    }

    /* A term that is switched on and cannot be known makes the score NaN. */
    double score =
        p->target_entrances ? details[ROOF] * entrance_term(p, details) : details[CLOSURE];
    score *= shelter_term(details);
    score *= tt_closeness(details[RADIUS], p->target_radius, p->radius_tolerance);
    score *= tt_thrift(building, p->time_scale) * tt_thrift(details[DEPOSITS], p->soil_scale);
    /* Not `sealed_in`, which a chamber could dodge by staying just short of closed. */
    if (p->worker_weight > 0 && details[ENTRANCES] == 0)
        score *= 1 - p->worker_weight * details[INSIDE];
    return score;
}

static const char *occupant(const void *values)
{
    const params *p = values;
    return p->at.given ? NULL : p->source;
}

static tt_attainment verdict(const tt_scoring *scoring, double value, const double *details,
                             char words[TT_VERDICT_MAX])
{
    (void)value;
    const params *p = scoring->params;
    const char *lack =
        details[CLOSURE] == 0     ? "No wall stands clear of the queen."
        : details[OVERHEAD] < 0.5 ? "There are walls, but no roof over the queen."
        : details[ROOF] < p->closed || details[OVERHEAD] < whole_roof || tightness(details) < 0.8
            ? "The chamber is begun, but still open."
        : details[COMPACT] < 0.9 ? "The queen is roofed over, but in a tunnel, not a chamber."
                                 : NULL;
    if (lack) {
        snprintf(words, TT_VERDICT_MAX, "%s", lack);
        return details[OVERHEAD] < 0.5 ? TT_AIM_MISSED : TT_AIM_PARTLY_MET;
    }
    snprintf(words, TT_VERDICT_MAX,
             "The queen is roofed over, %.1f cells from the wall, with %.0f entrance%s.",
             details[RADIUS], details[ENTRANCES], details[ENTRANCES] == 1 ? "" : "s");
    bool as_asked = tt_closeness(details[RADIUS], p->target_radius, p->radius_tolerance) > 0.6 &&
                    details[ENTRANCES] >= p->target_entrances;
    return as_asked ? TT_AIM_MET : TT_AIM_PARTLY_MET;
}

const tt_score tt_chamber_closure = {
    TT_SCORE("chamber_closure",
             "How well the queen is walled in and roofed over, with room around her."),
    .params = TT_TABLE(params, rows),
    TT_DETAILS(detail_rows),
    .state_size = sizeof(state),
    .interval = TT_TRACK_INTERVAL,
    .check = check,
    .start = start,
    .observe = observe,
    .finish = finish,
    .occupant = occupant,
    .progress = measure_closure,
    .verdict = verdict,
    .version = 2,
};
