#include <math.h>
#include <stdio.h>

#include "termitune/fitness/cavity.h"
#include "termitune/fitness/lookup.h"
#include "termitune/fitness/terms.h"
#include "termitune/sim/air.h"

typedef struct params {
    char source[TT_NAME_MAX];
    double needed, closed;
} params;

static const tt_param rows[] = {
    TT_NAME(params, source, "queen", TT_BASIC, "The source that is to get fresh air."),
    TT_REAL(params, needed, "0.5", 1e-9, 1e9, "cells^3/step", TT_BASIC,
            "The fresh air that she needs; it earns half the score, and more earns more."),
    TT_REAL(params, closed, "0.85", 0.51, 1, "", TT_ADVANCED,
            "The closure from which she counts as enclosed; 0.5 earns nothing."),
};

enum { EXCHANGE, FRESH, SPEED, CLOSURE, WALLED, SHADED, VOLUME, OPENINGS };

static const tt_detail detail_rows[] = {
    [EXCHANGE] = {"exchange", "cells^3/step",
                  "The air that passes through the cavity around her; 0 without one."},
    [FRESH] = {"fresh", "cells^3/step",
               "That, or if less the speed at her times the cavity's cross-section."},
    [SPEED] = {"speed", "cells/step", "The mean speed of the air within 2 cells of her."},
    [CLOSURE] = {"closure", "",
                 "The share of upward rays that meet soil or rock 3 or more cells away."},
    [WALLED] = {"walled", "", "The same for the rays within 6 degrees of the horizon."},
    [SHADED] = {"shaded", "", "The share of the room within 6 cells of her that has a roof."},
    [VOLUME] = {"volume", "cells^3", "The air in the cavity."},
    [OPENINGS] = {"openings", "", "The holes in its walls and roof."},
};

enum { BREATH_RADIUS = 2, SHADE_RADIUS = 6 };

/* A wall may be two fifths doors, and a chimney of radius 2 may stand right over her. */
static const double level_ray = 0.1, enough_wall = 0.6, enough_shade = 0.85;

typedef struct state {
    tt_enclosure *enclosure;
    tt_cavity *cavity;
} state;

static tt_status check(const tt_config *config, const tt_inputs *inputs, const void *values,
                       tt_error *error)
{
    (void)inputs;
    if (!tt_lookup_key(config, "air.wind"))
        return TT_FAIL_KEY(error, "fitness", "ventilation",
                           "it needs a section [air], with a wind or a warm pheromone");
    return tt_lookup_require(config, "fitness.ventilation", "source",
                             ((const params *)values)->source, error);
}

static tt_status start(const tt_scoring *scoring, tt_error *error)
{
    state *s = scoring->state;
    TT_TRY(tt_enclosure_start(scoring, &s->enclosure, error));
    return tt_cavity_start(scoring, &s->cavity, error);
}

/* To the air, ground and rock are walls like any other, so a burrow is a chamber too. */
static void look_around(tt_enclosure *enclosure, const tt_sim *sim, double *details)
{
    tt_enclosure_measure(enclosure, sim);
    int walls = 0, level = 0, level_walls = 0;
    double distance = 0;
    for (int ray = 0; ray < TT_SKY_RAYS; ray++) {
        bool wall =
            enclosure->sights[ray] != TT_SEES_SKY && enclosure->distances[ray] >= TT_NEAREST_WALL;
        bool low = enclosure->directions[ray][2] < level_ray;
        walls += wall;
        level += low;
        level_walls += wall && low;
        distance += wall ? enclosure->distances[ray] : 0;
    }
    details[CLOSURE] = enclosure->closure = tt_share(walls, TT_SKY_RAYS);
    details[WALLED] = tt_share(level_walls, level);
    enclosure->radius = tt_share(distance, walls);
}

static bool is_inside(const tt_cavity *cavity, int index)
{
    return cavity->marks->at[index] >= TT_INSIDE;
}

/* As much leaves as enters, so this is half of all that crosses the cavity's bounds. */
static double exchange_of(const tt_cavity *cavity, const tt_airflow *flow)
{
    const tt_marks *marks = cavity->marks;
    const int strides[3] = {1, flow->lattice.row, flow->lattice.plane};
    const int steps[3] = {1, marks->row, marks->plane};
    double crossing = 0;
    for (const int32_t *point = cavity->points; point < cavity->points + cavity->volume; point++) {
        tt_spot at = tt_marks_spot(marks, *point);
        int index = tt_lattice_index(&flow->lattice, at.x, at.y, at.z);
        for (int axis = 0; axis < 3; axis++) {
            if (!is_inside(cavity, *point - steps[axis]))
                crossing += fabsf(flow->velocity[axis][index]);
            if (!is_inside(cavity, *point + steps[axis]))
                crossing += fabsf(flow->velocity[axis][index + strides[axis]]);
        }
    }
    return crossing / 2;
}

static bool has_roof(const tt_marks *marks, int index)
{
    while (marks->at[index] != TT_SOIL && marks->at[index] != TT_BORDER)
        index += marks->plane;
    return marks->at[index] == TT_SOIL;
}

static void survey_room(const tt_cavity *cavity, const tt_airflow *flow, tt_spot eye,
                        double *details)
{
    int near = 0, room = 0, roofed = 0;
    double speeds = 0;
    for (const int32_t *point = cavity->points; point < cavity->points + cavity->volume; point++) {
        tt_spot at = tt_marks_spot(cavity->marks, *point);
        int dx = at.x - eye.x, dy = at.y - eye.y, dz = at.z - eye.z;
        if (dz == 0 && dx * dx + dy * dy <= SHADE_RADIUS * SHADE_RADIUS) {
            room++;
            roofed += has_roof(cavity->marks, *point);
        }
        if (dx * dx + dy * dy + dz * dz <= BREATH_RADIUS * BREATH_RADIUS) {
            float v[3];
            tt_airflow_at(flow, at.x, at.y, at.z, v);
            speeds += sqrtf(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
            near++;
        }
    }
    details[SPEED] = tt_share(speeds, near);
    details[SHADED] = tt_share(roofed, room);
}

static double shelter_of(const params *p, const double *details)
{
    return tt_ramp(details[CLOSURE], 0.5, p->closed) *
           tt_ramp(details[WALLED], enough_wall / 2, enough_wall) *
           tt_ramp(details[SHADED], enough_shade / 2, enough_shade);
}

static double finish(const tt_scoring *scoring, double *details)
{
    const params *p = scoring->params;
    const state *s = scoring->state;
    tt_enclosure_aim(s->enclosure, scoring->sim, p->source, &(tt_point){0});
    look_around(s->enclosure, scoring->sim, details);
    tt_cavity_find(s->cavity, scoring->sim, s->enclosure);
    details[VOLUME] = s->cavity->volume;
    details[OPENINGS] = s->cavity->opening_count;
    details[EXCHANGE] = details[FRESH] = 0;
    if (s->cavity->volume == 0)
        return 0;
    const tt_airflow *flow = tt_sim_airflow(scoring->sim);
    survey_room(s->cavity, flow, tt_spot_at(&flow->lattice, s->enclosure->eye), details);
    details[EXCHANGE] = exchange_of(s->cavity, flow);
    /* Air that passes her by is no use to her, and nor is air that only goes round the room. */
    double section = TT_PI / 2 * s->enclosure->radius * s->enclosure->radius;
    details[FRESH] = TT_MIN(details[EXCHANGE], details[SPEED] * section);
    return shelter_of(p, details) * details[FRESH] / (details[FRESH] + p->needed);
}

/* A chamber that is still being built has no roof, and so no score. */
static double progress(const tt_scoring *scoring)
{
    const state *s = scoring->state;
    double details[TT_COUNT(detail_rows)];
    tt_enclosure_aim(s->enclosure, scoring->sim, ((const params *)scoring->params)->source,
                     &(tt_point){0});
    look_around(s->enclosure, scoring->sim, details);
    return details[CLOSURE];
}

static tt_attainment verdict(const tt_scoring *scoring, double value, const double *details,
                             char words[TT_VERDICT_MAX])
{
    const params *p = scoring->params;
    if (details[VOLUME] == 0) {
        snprintf(words, TT_VERDICT_MAX, "There is no chamber to ventilate.");
        return TT_AIM_MISSED;
    }
    const char *lack = details[SHADED] < enough_shade  ? ", but it lacks a roof"
                       : details[WALLED] < enough_wall ? ", but it lacks walls"
                       : details[CLOSURE] < p->closed  ? ", but it is too open"
                                                       : "";
    snprintf(words, TT_VERDICT_MAX,
             "Fresh air reaches the chamber's middle at %.2g cells^3 a step, where %.2g are "
             "needed%s.",
             details[FRESH], p->needed, lack);
    return value >= 0.5 && !lack[0] ? TT_AIM_MET : value >= 0.2 ? TT_AIM_PARTLY_MET : TT_AIM_MISSED;
}

static const char *occupant(const void *values)
{
    return ((const params *)values)->source;
}

const tt_score tt_ventilation = {
    TT_SCORE("ventilation", "How much fresh air the queen gets while she is enclosed and shaded."),
    .params = TT_TABLE(params, rows),
    TT_DETAILS(detail_rows),
    .state_size = sizeof(state),
    .check = check,
    .start = start,
    .finish = finish,
    .progress = progress,
    .verdict = verdict,
    .occupant = occupant,
};
