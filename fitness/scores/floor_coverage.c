#include <math.h>
#include <stdio.h>
#include <string.h>

#include "termitune/fitness/lookup.h"
#include "termitune/fitness/score.h"
#include "termitune/fitness/terms.h"

typedef struct params {
    char caste[TT_NAME_MAX];
    double goal, time_scale;
} params;

static const tt_param rows[] = {
    TT_NAME(params, caste, "", TT_BASIC, "The caste whose visits count; empty for all."),
    TT_REAL(params, goal, "0.9", 0.01, 1, "", TT_BASIC, "The share at which the floor is done."),
    TT_REAL(params, time_scale, "0", 0, 1e9, "steps", TT_BASIC,
            "Taking this long to reach the goal halves the score; 0 for no hurry."),
};

enum { COVERED, GOAL_STEP };

static const tt_detail detail_rows[] = {
    [COVERED] = {"covered", "", "The share of the floor's cells that an agent has been in."},
    [GOAL_STEP] = {"goal_step", "steps", "When that reached the goal; empty if never."},
};

/* The floor's cells are the squares between the lattice's columns. */
typedef struct state {
    int nx, ny;
    int first, count; /* the agents that count */
    uint8_t *visited;
    int32_t *covered, *goal_step;
} state;

static tt_status check(const tt_config *config, const tt_inputs *inputs, const void *values,
                       tt_error *error)
{
    (void)inputs;
    const params *p = values;
    return p->caste[0]
               ? tt_lookup_require(config, "fitness.floor_coverage", "caste", p->caste, error)
               : TT_OK;
}

static tt_status start(const tt_scoring *scoring, tt_error *error)
{
    (void)error;
    const params *p = scoring->params;
    state *s = scoring->state;
    s->nx = tt_sim_lattice(scoring->sim)->nx - 1;
    s->ny = tt_sim_lattice(scoring->sim)->ny - 1;
    s->count = tt_sim_agents(scoring->sim).count;
    for (int i = 0; i < tt_sim_caste_count(scoring->sim); i++) {
        tt_caste_view caste = tt_sim_caste(scoring->sim, i);
        if (strcmp(caste.name, p->caste) == 0) {
            s->first = caste.first;
            s->count = caste.count;
        }
    }
    s->visited = tt_scoring_keep(scoring, "visited", TT_U8, (size_t)s->nx * (size_t)s->ny);
    s->covered = tt_scoring_keep(scoring, "covered", TT_I32, 1);
    s->goal_step = tt_scoring_keep(scoring, "goal_step", TT_I32, 1);
    return TT_OK;
}

static double share_covered(const tt_scoring *scoring)
{
    const state *s = scoring->state;
    return (double)*s->covered / (s->nx * s->ny);
}

static void observe(const tt_scoring *scoring)
{
    const params *p = scoring->params;
    const state s = *(const state *)scoring->state;
    if (*s.covered == s.nx * s.ny)
        return;
    tt_agents_view agents = tt_sim_agents(scoring->sim);
    int fresh = 0;
    for (int i = s.first; i < s.first + s.count; i++) {
        int x = (int)TT_CLAMP(agents.x[i], 0.0f, (float)(s.nx - 1));
        int y = (int)TT_CLAMP(agents.y[i], 0.0f, (float)(s.ny - 1));
        fresh += !s.visited[y * s.nx + x];
        s.visited[y * s.nx + x] = 1;
    }
    *s.covered += fresh;
    if (!*s.goal_step && share_covered(scoring) >= p->goal)
        *s.goal_step = tt_sim_now(scoring->sim);
}

static double finish(const tt_scoring *scoring, double *details)
{
    const params *p = scoring->params;
    const state *s = scoring->state;
    details[COVERED] = share_covered(scoring);
    details[GOAL_STEP] = *s->goal_step ? (double)*s->goal_step : NAN;
    int taken = *s->goal_step ? *s->goal_step : tt_sim_now(scoring->sim);
    return details[COVERED] * tt_thrift(taken, p->time_scale);
}

static tt_attainment verdict(const tt_scoring *scoring, double value, const double *details,
                             char words[TT_VERDICT_MAX])
{
    (void)value;
    const params *p = scoring->params;
    int used =
        snprintf(words, TT_VERDICT_MAX, "%.0f%% of the floor has been visited; the goal of %.0f%% ",
                 floor(100 * details[COVERED]), 100 * p->goal);
    snprintf(words + used, TT_VERDICT_MAX - (size_t)used,
             isnan(details[GOAL_STEP]) ? "is not reached." : "was reached at step %.0f.",
             details[GOAL_STEP]);
    if (!isnan(details[GOAL_STEP]))
        return TT_AIM_MET;
    return details[COVERED] >= p->goal / 2 ? TT_AIM_PARTLY_MET : TT_AIM_MISSED;
}

const tt_score tt_floor_coverage = {
    TT_SCORE("floor_coverage", "How much of the floor the agents have visited."),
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
    .progress = share_covered,
};
