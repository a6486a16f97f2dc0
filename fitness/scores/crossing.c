#include <stdio.h>

#include "termitune/common/maths.h"
#include "termitune/fitness/lookup.h"
#include "termitune/fitness/score.h"

typedef struct params {
    double line, drop, half_time;
} params;

static const tt_param rows[] = {
    TT_REAL(params, line, "16", 0, TT_MAX_SIDE, "cells", TT_BASIC,
            "An agent is over when its x exceeds this and it has not fallen."),
    TT_REAL(params, drop, "2", 0, TT_MAX_SIDE, "cells", TT_BASIC,
            "An agent this far below the first ground has fallen."),
    TT_REAL(params, half_time, "20", 0.001, 1e9, "s", TT_BASIC,
            "A crossing that ends at this time earns half of the share for speed."),
};

enum { CROSSED, OVER, FALLEN, CROSSED_AT };

static const tt_detail detail_rows[] = {
    [CROSSED] = {"crossed", "", "1 if all agents are over, else 0."},
    [OVER] = {"over", "agents", "The agents that are over the line."},
    [FALLEN] = {"fallen", "agents", "The agents that have fallen."},
    [CROSSED_AT] = {"crossed_at", "s", "Since when all have been over."},
};

typedef struct state {
    int32_t *since; /* the step from which all have been over, or 0 */
} state;

typedef struct census {
    int count, over, fallen;
    double way; /* the sum, over those that stand, of the share of the way from x = 0 to the line */
} census;

static tt_status check(const tt_config *config, const tt_inputs *inputs, const void *values,
                       tt_error *error)
{
    (void)inputs;
    int last = tt_lookup_size(config)[0] - 1;
    if (((const params *)values)->line >= last)
        return TT_FAIL_KEY(error, "fitness.crossing", "line",
                           "nobody can pass it in a world that ends at x = %d", last);
    return TT_OK;
}

static tt_status start(const tt_scoring *scoring, tt_error *error)
{
    (void)error;
    ((state *)scoring->state)->since = tt_scoring_keep(scoring, "since", TT_I32, 1);
    return TT_OK;
}

static census take_census(const tt_scoring *scoring)
{
    const params *p = scoring->params;
    tt_agents_view agents = tt_sim_agents(scoring->sim);
    census c = {.count = agents.count};
    for (int i = 0; i < agents.count; i++) {
        if (agents.z[i] < tt_sim_ground(scoring->sim, agents.x[i], agents.y[i]) - p->drop) {
            c.fallen++;
            continue;
        }
        c.over += agents.x[i] > p->line;
        c.way += agents.x[i] >= p->line ? 1 : agents.x[i] / p->line;
    }
    return c;
}

static void observe(const tt_scoring *scoring)
{
    int32_t *since = ((state *)scoring->state)->since;
    census c = take_census(scoring);
    if (c.over < c.count)
        *since = 0;
    else if (!*since)
        *since = tt_sim_now(scoring->sim);
}

static double finish(const tt_scoring *scoring, double *details)
{
    const params *p = scoring->params;
    census c = take_census(scoring);
    details[CROSSED] = c.count > 0 && c.over == c.count;
    details[OVER] = c.over;
    details[FALLEN] = c.fallen;
    double score = (0.1 * c.way + 0.3 * c.over) / TT_MAX(c.count, 1);
    if (details[CROSSED] == 0)
        return score;
    const double *seconds = tt_lookup_key(tt_sim_config(scoring->sim), "world.seconds_per_step");
    double time = *((state *)scoring->state)->since * *seconds;
    details[CROSSED_AT] = time;
    return TT_MIN(score + 0.2 + 0.4 * p->half_time / (p->half_time + time), 1);
}

static tt_attainment verdict(const tt_scoring *scoring, double value, const double *details,
                             char words[TT_VERDICT_MAX])
{
    (void)value;
    int count = tt_sim_agents(scoring->sim).count;
    if (details[CROSSED] == 1) {
        snprintf(words, TT_VERDICT_MAX,
                 "All %d have crossed, after %.1f s. The sooner, the higher the score.", count,
                 details[CROSSED_AT]);
        return TT_AIM_MET;
    }
    snprintf(words, TT_VERDICT_MAX, "%.0f of %d have crossed, and %.0f fallen.", details[OVER],
             count, details[FALLEN]);
    return details[OVER] > 0 ? TT_AIM_PARTLY_MET : TT_AIM_MISSED;
}

const tt_score tt_crossing = {
    TT_SCORE("crossing", "How many agents get past a line without falling, and how soon."),
    .params = TT_TABLE(params, rows),
    TT_DETAILS(detail_rows),
    .state_size = sizeof(state),
    .needs_history = true,
    .interval = 1,
    .check = check,
    .start = start,
    .observe = observe,
    .finish = finish,
    .verdict = verdict,
};
