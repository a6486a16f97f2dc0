/* Whether what was built bears its own weight, now and at every stage so far. */
#include <math.h>
#include <stdio.h>

#include "termitune/common/maths.h"
#include "termitune/fitness/lookup.h"
#include "termitune/fitness/score.h"
#include "termitune/sim/stress.h"

enum {
    TENSION,
    COMPRESSION,
    USAGE,
    OVERLOADED,
    WORST_X,
    WORST_Y,
    WORST_Z,
    PEAK_TENSION,
    PEAK_COMPRESSION,
    PEAK_USAGE,
    FAILED_AT,
    FALLEN
};

#define STRESS "weight/cell^2"

static const tt_detail detail_rows[] = {
    [TENSION] = {"tension", STRESS, "The greatest principal tension in the soil now."},
    [COMPRESSION] = {"compression", STRESS, "The greatest principal compression now."},
    [USAGE] = {"usage", "", "The greater of the two as a share of its strength; above 1 it fails."},
    [OVERLOADED] = {"overloaded", "cells^3", "The points that fail now, or that nothing holds."},
    [WORST_X] = {"worst_x", "cells", "Where the usage is greatest now: its x."},
    [WORST_Y] = {"worst_y", "cells", "The y of that place."},
    [WORST_Z] = {"worst_z", "cells", "The z of that place."},
    [PEAK_TENSION] = {"peak_tension", STRESS, "The greatest tension, now or at any stage."},
    [PEAK_COMPRESSION] = {"peak_compression", STRESS,
                          "The greatest compression, now or at any stage."},
    [PEAK_USAGE] = {"peak_usage", "", "The greatest usage, now or at any stage."},
    [FAILED_AT] = {"failed_at", "steps", "The first stage that did not stand; empty if all did."},
    [FALLEN] = {"fallen", "cells^3", "The points that have broken off; empty unless soil breaks."},
};

static const tt_scalar scalars[] = {
    [TENSION] = {"strength.tension", STRESS, "The greatest principal tension.", true},
    [COMPRESSION] = {"strength.compression", STRESS, "The greatest principal compression.", true},
    [USAGE] = {"strength.usage", "", "The share of the strength in use; above 1 it fails.", true},
};

/* Over the stages so far. */
typedef struct peaks {
    double tension, compression, usage;
    double failed_at; /* 0 while all have stood */
    double unsolved;  /* the stages that had too much soil to solve for */
} peaks;

typedef struct state {
    tt_stresses *stresses;
    peaks *peaks;        /* kept */
    const int *interval; /* it follows the experiment's, or else points to the next */
    int usual_interval;
} state;

static tt_status start(const tt_scoring *scoring, tt_error *error)
{
    (void)error;
    state *s = scoring->state;
    const tt_config *config = tt_sim_config(scoring->sim);
    const int *size = tt_lookup_size(config);
    s->stresses = tt_stresses_make(tt_scoring_scratch(scoring, tt_stresses_bytes(size), 1), size);
    s->peaks = tt_scoring_keep(scoring, "peaks", TT_F64, sizeof(peaks) / sizeof(double));
    s->usual_interval = tt_soil_interval(config);
    s->interval = tt_lookup_key(config, "soil.interval");
    s->interval = s->interval ? s->interval : &s->usual_interval;
    return TT_OK;
}

static tt_strengths strengths_of(const tt_scoring *scoring)
{
    return tt_soil_strengths(tt_sim_config(scoring->sim));
}

static void add_stage(peaks *so_far, const tt_burden *stage, int step)
{
    so_far->tension = TT_MAX(so_far->tension, stage->tension);
    so_far->compression = TT_MAX(so_far->compression, stage->compression);
    so_far->usage = TT_MAX(so_far->usage, stage->usage);
    if (so_far->failed_at == 0 && stage->overloaded + stage->loose > 0)
        so_far->failed_at = step;
}

static void observe(const tt_scoring *scoring)
{
    const state *s = scoring->state;
    int now = tt_sim_now(scoring->sim);
    if (now % *s->interval != 0)
        return;
    /* Where soil breaks, what was overloaded at this stage has fallen already. */
    const tt_breakage *breakage = tt_sim_breakage(scoring->sim);
    s->peaks->unsolved += !breakage && !tt_stresses_update(s->stresses, scoring->sim);
    tt_burden stage =
        breakage ? breakage->before : tt_stresses_burden(s->stresses, strengths_of(scoring));
    add_stage(s->peaks, &stage, now);
}

static bool anything_built(const tt_scoring *scoring)
{
    const tt_stresses *stresses = ((const state *)scoring->state)->stresses;
    const tt_lattice *lattice = tt_sim_lattice(scoring->sim);
    const uint8_t *first = tt_sim_first_soil(scoring->sim);
    int count = 0, at[3];
    const tt_stress *points = tt_stresses_points(stresses, &count);
    for (int i = 0; i < count; i++) {
        tt_stresses_locate(stresses, points[i].point, at);
        if (first[tt_lattice_index(lattice, at[0], at[1], at[2])] < TT_SOLID)
            return true;
    }
    return false;
}

static void describe_now(const state *s, const tt_burden *now, double *details)
{
    details[TENSION] = now->tension;
    details[COMPRESSION] = now->compression;
    details[USAGE] = now->usage;
    details[OVERLOADED] = now->overloaded + now->loose;
    if (now->worst < 0)
        return;
    int at[3];
    tt_stresses_locate(s->stresses, now->worst, at);
    for (int axis = 0; axis < 3; axis++)
        details[WORST_X + axis] = at[axis];
}

static double finish(const tt_scoring *scoring, double *details)
{
    const state *s = scoring->state;
    bool has_history = scoring->known & TT_KNOWN_HISTORY;
    peaks all = has_history ? *s->peaks : (peaks){0};
    if (!tt_stresses_update(s->stresses, scoring->sim) || all.unsolved > 0)
        return NAN;
    tt_burden now = tt_stresses_burden(s->stresses, strengths_of(scoring));
    describe_now(s, &now, details);
    add_stage(&all, &now, tt_sim_now(scoring->sim));
    if (has_history) {
        const tt_breakage *breakage = tt_sim_breakage(scoring->sim);
        details[PEAK_TENSION] = all.tension;
        details[PEAK_COMPRESSION] = all.compression;
        details[PEAK_USAGE] = all.usage;
        details[FAILED_AT] = all.failed_at > 0 || details[OVERLOADED] > 0 ? all.failed_at : NAN;
        details[FALLEN] = breakage ? (double)breakage->fallen : NAN;
    }
    return now.loose > 0 || !anything_built(scoring) ? 0 : 1 / TT_MAX(all.usage, 1);
}

static tt_attainment verdict(const tt_scoring *scoring, double value, const double *details,
                             char words[TT_VERDICT_MAX])
{
    tt_strengths soil = strengths_of(scoring);
    bool pulled = details[TENSION] / soil.tensile >= details[USAGE];
    const double *at = &details[WORST_X];
    if (value == 0 && details[OVERLOADED] == 0)
        snprintf(words, TT_VERDICT_MAX, "Nothing is built.");
    else if (value == 0 && details[USAGE] <= 1)
        snprintf(words, TT_VERDICT_MAX, "It cannot stand: nothing holds the soil at %g %g %g.",
                 at[0], at[1], at[2]);
    else if (value == 0)
        snprintf(words, TT_VERDICT_MAX, "It cannot stand: %.0f points are overloaded or loose.",
                 details[OVERLOADED]);
    else if (details[USAGE] > 1)
        snprintf(words, TT_VERDICT_MAX,
                 "It cannot stand: at %g %g %g the %s is %.4g, and the soil bears %g.", at[0],
                 at[1], at[2], pulled ? "tension" : "compression",
                 details[pulled ? TENSION : COMPRESSION], pulled ? soil.tensile : soil.compressive);
    else if (value < 1)
        snprintf(words, TT_VERDICT_MAX,
                 "What is there now stands, but the stage at step %.0f did not; the load reached "
                 "%.3g times the soil's strength.",
                 details[FAILED_AT], details[PEAK_USAGE]);
    else if (isnan(details[PEAK_USAGE]))
        snprintf(words, TT_VERDICT_MAX,
                 "It stands, and uses %.0f%% of the soil's strength; its stages are not known.",
                 100 * details[USAGE]);
    else
        snprintf(words, TT_VERDICT_MAX,
                 "It stands, as did every stage, and has used up to %.0f%% of the soil's strength.",
                 100 * details[PEAK_USAGE]);
    return value == 1 ? TT_AIM_MET : TT_AIM_MISSED;
}

static void read_scalar(const tt_scoring *scoring, size_t scalar, float *values)
{
    const state *s = scoring->state;
    const int *size = tt_lookup_size(tt_sim_config(scoring->sim));
    for (int i = 0; i < size[0] * size[1] * size[2]; i++)
        values[i] = NAN;
    tt_stresses_update(s->stresses, scoring->sim);
    tt_strengths soil = strengths_of(scoring);
    int count = 0;
    const tt_stress *points = tt_stresses_points(s->stresses, &count);
    for (const tt_stress *it = points; it < points + count; it++)
        if (!it->loose)
            values[it->point] = scalar == TENSION       ? it->tension
                                : scalar == COMPRESSION ? it->compression
                                                        : (float)tt_stress_usage(it, soil);
}

const tt_score tt_strength = {
    TT_SCORE("strength", "1 if what is built has borne its weight at every stage; else the soil's "
                         "strength over the worst stress."),
    TT_DETAILS(detail_rows),
    .state_size = sizeof(state),
    .interval = 1,
    .start = start,
    .observe = observe,
    .finish = finish,
    .verdict = verdict,
    TT_SCALARS(scalars),
    .read_scalar = read_scalar,
};
