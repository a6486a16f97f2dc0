#include <math.h>
#include <stdio.h>

#include "termitune/fitness/marks.h"
#include "termitune/fitness/terms.h"

typedef struct params {
    double stuck_radius;
    int stuck_steps;
} params;

static const tt_param rows[] = {
    TT_REAL(params, stuck_radius, "3", 0.1, 1e4, "cells", TT_ADVANCED,
            "An agent that stays this near to one place for stuck_steps is stuck."),
    TT_INT(params, stuck_steps, "1000", 10, 1e9, "steps", TT_ADVANCED, "How long that is."),
};

enum { STUCK, RESCUES, FALLS, SOIL_BALANCE, FLOATING };

static const tt_detail detail_rows[] = {
    [STUCK] = {"stuck", "", "The share of the agents that are stuck now."},
    [RESCUES] = {"rescues", "", "The times that an agent was lifted out of soil or a pocket."},
    [FALLS] = {"falls", "", "The times that an agent lost its footing."},
    [SOIL_BALANCE] = {"soil_balance", "pellets", "Soil gained from nowhere; 0 when conserved."},
    [FLOATING] = {"floating", "points", "Solid points joined to neither the bottom nor rock."},
};

enum { HELD = TT_FIRST_MARK };

typedef struct state {
    tt_marks *marks;
    float (*posts)[3]; /* the place that each agent has stayed near */
    int32_t *since;
    int64_t *first_total;
} state;

/* In the terrain and carried, less what was brought in. */
static int64_t total_soil(const tt_sim *sim)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    int64_t total = -tt_sim_tally(sim).soil_added;
    for (int z = 0; z < lattice->nz; z++)
        for (int y = 0; y < lattice->ny; y++) {
            const uint8_t *row = tt_sim_soil(sim) + tt_lattice_index(lattice, 0, y, z);
            for (int x = 0; x < lattice->nx; x++)
                total += row[x];
        }
    tt_agents_view agents = tt_sim_agents(sim);
    for (int i = 0; i < agents.count; i++)
        total += agents.load[i];
    return total;
}

static tt_status start(const tt_scoring *scoring, tt_error *error)
{
    state *s = scoring->state;
    size_t agents = (size_t)tt_sim_agents(scoring->sim).count;
    TT_TRY(tt_marks_of_world(scoring, &s->marks, error));
    s->posts = tt_scoring_keep(scoring, "posts", TT_F32, 3 * agents);
    s->since = tt_scoring_keep(scoring, "since", TT_I32, agents);
    s->first_total = tt_scoring_keep(scoring, "first_total", TT_I64, 1);
    if (!s->first_total)
        return TT_FAIL_MEMORY(error);
    *s->first_total = total_soil(scoring->sim);
    return TT_OK;
}

static void observe(const tt_scoring *scoring)
{
    const params *p = scoring->params;
    state *s = scoring->state;
    tt_agents_view agents = tt_sim_agents(scoring->sim);
    int now = tt_sim_now(scoring->sim);
    for (int i = 0; i < agents.count; i++) {
        float *post = s->posts[i];
        float dx = agents.x[i] - post[0], dy = agents.y[i] - post[1], dz = agents.z[i] - post[2];
        if (s->since[i] && dx * dx + dy * dy + dz * dz <= p->stuck_radius * p->stuck_radius)
            continue;
        post[0] = agents.x[i];
        post[1] = agents.y[i];
        post[2] = agents.z[i];
        s->since[i] = now;
    }
}

static int count_floating(tt_marks *marks, const tt_sim *sim)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    const uint8_t *rock = tt_sim_rock(sim);
    tt_marks_load(marks, sim);
    for (int index = 0; (index = tt_marks_next(marks, index + 1, TT_SOIL)) >= 0;) {
        tt_spot at = tt_marks_spot(marks, index);
        if (at.z == 0 || rock[tt_lattice_index(lattice, at.x, at.y, at.z)])
            tt_marks_fill(marks, index, TT_BY_FACES, HELD);
    }
    int floating = 0;
    for (int index = 0; (index = tt_marks_next(marks, index + 1, TT_SOIL)) >= 0;)
        floating++;
    return floating;
}

static double finish(const tt_scoring *scoring, double *details)
{
    const params *p = scoring->params;
    state *s = scoring->state;
    details[FLOATING] = count_floating(s->marks, scoring->sim);
    if (!(scoring->known & TT_KNOWN_HISTORY))
        return NAN;
    int agents = tt_sim_agents(scoring->sim).count, stuck = 0;
    for (int i = 0; i < agents; i++)
        stuck += s->since[i] && tt_sim_now(scoring->sim) - s->since[i] >= p->stuck_steps;
    tt_tally tally = tt_sim_tally(scoring->sim);
    details[STUCK] = tt_share(stuck, agents);
    details[RESCUES] = (double)tally.rescues;
    details[FALLS] = (double)tally.falls;
    details[SOIL_BALANCE] = (double)(total_soil(scoring->sim) - *s->first_total) / TT_PELLET;
    return tt_share(agents - stuck, agents);
}

static tt_attainment verdict(const tt_scoring *scoring, double value, const double *details,
                             char words[TT_VERDICT_MAX])
{
    (void)scoring;
    snprintf(words, TT_VERDICT_MAX,
             value == 1 ? "No agent is stuck." : "%.2g%% of the agents are stuck.",
             100 * details[STUCK]);
    return value >= 0.95 ? TT_AIM_MET : value >= 0.5 ? TT_AIM_PARTLY_MET : TT_AIM_MISSED;
}

const tt_score tt_mobility = {
    TT_SCORE("mobility", "The share of the agents that are not stuck; its details check the run."),
    .params = TT_TABLE(params, rows),
    TT_DETAILS(detail_rows),
    .state_size = sizeof(state),
    .interval = 10,
    .start = start,
    .observe = observe,
    .finish = finish,
    .verdict = verdict,
};
