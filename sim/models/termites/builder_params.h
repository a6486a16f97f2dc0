/* The builder's parameters. */
#ifndef TT_SIM_MODELS_TERMITES_BUILDER_PARAMS_H
#define TT_SIM_MODELS_TERMITES_BUILDER_PARAMS_H

#include "sim/models/termites/thresholds.h"
#include "termitune/common/param.h"

/* Pairs are indexed by the load: what holds for an empty agent, which may pick up, and for a loaded
 * one, which may deposit. */
enum { EMPTY, LOADED };

enum { ROUTE_SHUTTLE, ROUTE_BY_LOAD };

typedef struct builder {
    int rule;
    double chance[2], turn_noise, climb[2];
    double homing, arrival_radius;
    int route;
    double untouched[2], curvature[2], lowest[2], highest[2];
    double pickup_company, pickup_alone;
    int pickup_pause;
} builder;

/* How a builder treats one pheromone. */
typedef struct scent {
    double attract[2], faint, lay[2], mark[2];
    tt_thresholds thresholds[2];
} scent;

/* A row whose key is not its field's name. */
#define KEYED(type, S, key, field, fallback, min, max, unit, choices, flags, help)                 \
    {                                                                                              \
        key, type, (flags) | TT_LIVE, offsetof(S, field), fallback, min, max, unit, choices, help  \
    }
#define REAL(S, key, field, fallback, min, max, unit, flags, help)                                 \
    KEYED(TT_PARAM_REAL, S, key, field, fallback, min, max, unit, "", flags, help)

/* clang-format off */
#define SHAPE_ROWS(action, load, verb) \
    REAL(builder, action "_untouched", untouched[load], "1", 0, 1, "", TT_ADVANCED, \
         "The factor on the chance to " verb " where it touches no wall or step."), \
    REAL(builder, action "_curvature", curvature[load], "0", -20, 20, "", TT_ADVANCED, \
         "Above 0 it would rather " verb " on ridges, below 0 in hollows."), \
    REAL(builder, action "_lowest", lowest[load], "-inf", -INFINITY, INFINITY, "cells", \
         TT_ADVANCED | TT_NONLOCAL, \
         "The least height above the first ground at which it may " verb "."), \
    REAL(builder, action "_highest", highest[load], "inf", -INFINITY, INFINITY, "cells", \
         TT_ADVANCED | TT_NONLOCAL, \
         "The greatest height above the first ground at which it may " verb ".")

#define THRESHOLD_ROWS(action, load, verb) \
    REAL(scent, action "_low", thresholds[load].low, "0", 0, 1e12, "amount", TT_BASIC, \
         "The concentration above which it tends to " verb "; 0 for no such threshold."), \
    REAL(scent, action "_high", thresholds[load].high, "inf", 0, INFINITY, "amount", TT_BASIC, \
         "The concentration below which it tends to " verb "; inf for no such threshold."), \
    REAL(scent, action "_exponent", thresholds[load].exponent, "4", 0.1, 64, "", TT_BASIC, \
         "How sharp these thresholds are, under the rules response and feltell."), \
    REAL(scent, action "_floor", thresholds[load].floor, "0", 0, 1, "", TT_ADVANCED, \
         "The share of the chance to " verb " that remains at any concentration."), \
    KEYED(TT_PARAM_CHOICE, scent, action "_rule", thresholds[load].rule, "caste", 0, 0, "", \
          "caste range response linear", TT_ADVANCED, "A rule for these thresholds alone.")
/* clang-format on */

static const tt_param builder_rows[] = {
    TT_CHOICE(builder, rule, "range", "range response linear feltell", TT_LIVE,
              "How the thresholds of each pheromone change the chance to pick up and to deposit."),
    REAL(builder, "pickup_chance", chance[EMPTY], "0.02", 0, 1, "1/step", TT_BASIC,
         "The chance that an empty agent digs a pellet, where nothing holds it back."),
    REAL(builder, "deposit_chance", chance[LOADED], "0.1", 0, 1, "1/step", TT_BASIC,
         "The chance that a loaded agent places its pellet, where nothing holds it back."),
    TT_REAL(builder, turn_noise, "0.2", 0, 2, "rad", TT_LIVE,
            "The standard deviation of its random turn in a step."),
    REAL(builder, "climb_empty", climb[EMPTY], "0", -10, 10, "rad", TT_BASIC,
         "How sharply an empty agent turns uphill; below 0, downhill."),
    REAL(builder, "climb_loaded", climb[LOADED], "0", -10, 10, "rad", TT_BASIC,
         "How sharply a loaded agent turns uphill; below 0, downhill."),
    TT_REAL(builder, homing, "0", 0, 1, "", TT_ADVANCED | TT_LIVE | TT_NONLOCAL,
            "The share of the angle to its `home` or `goal` by which it turns in a step."),
    TT_CHOICE(builder, route, "shuttle", "shuttle by_load", TT_ADVANCED | TT_LIVE,
              "It makes for goal and home in turn, or for the goal while it is loaded."),
    TT_REAL(builder, arrival_radius, "3", 0, 1e4, "cells", TT_ADVANCED | TT_LIVE,
            "How near to its home or goal counts as being there."),
    SHAPE_ROWS("pickup", EMPTY, "pick up"),
    SHAPE_ROWS("deposit", LOADED, "deposit"),
    TT_REAL(builder, pickup_alone, "1", 0, 1, "", TT_ADVANCED | TT_LIVE,
            "The factor on the chance to pick up with nobody within `crowd_radius`."),
    TT_REAL(builder, pickup_company, "2", 0.1, 32, "agents", TT_ADVANCED | TT_LIVE,
            "The company at which that factor is half-way back to 1."),
    TT_INT(builder, pickup_pause, "0", 0, 100000, "steps", TT_ADVANCED | TT_LIVE,
           "How long it stays at a dig."),
};

static const tt_param scent_rows[] = {
    REAL(scent, "attract_empty", attract[EMPTY], "0", -1000, 1000, "rad", TT_BASIC,
         "How sharply an empty agent turns to the stronger side; below 0, away from it."),
    REAL(scent, "attract_loaded", attract[LOADED], "0", -1000, 1000, "rad", TT_BASIC,
         "How sharply a loaded agent turns to the stronger side; below 0, away from it."),
    TT_REAL(scent, faint, "0.0001", 1e-12, 1e6, "amount", TT_ADVANCED | TT_LIVE,
            "The turn is attract (L - R) / (L + R + faint), so readings below this steer little."),
    REAL(scent, "lay_empty", lay[EMPTY], "0", 0, 1e6, "amount/step", TT_BASIC,
         "What an empty agent lays as it goes."),
    REAL(scent, "lay_loaded", lay[LOADED], "0", 0, 1e6, "amount/step", TT_BASIC,
         "What a loaded agent lays as it goes."),
    REAL(scent, "mark_pickup", mark[EMPTY], "0", 0, 1e6, "amount", TT_ADVANCED,
         "What it leaves where it digs."),
    REAL(scent, "mark_deposit", mark[LOADED], "0", 0, 1e6, "amount", TT_BASIC,
         "What it leaves with each pellet."),
    THRESHOLD_ROWS("pickup", EMPTY, "pick up"),
    THRESHOLD_ROWS("deposit", LOADED, "deposit"),
};

#endif
