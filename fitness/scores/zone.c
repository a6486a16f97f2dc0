/* Where agents pick up and deposit, as an observer counts it: inside a marked zone or outside. */
#include <math.h>
#include <stdio.h>

#include "termitune/fitness/targets.h"

enum { DEPOSITS, PICKUPS, TIME_SHARE, PICKUP_SHARE, DEPOSIT_SHARE, PICKUP_BIAS, DEPOSIT_BIAS };

static const tt_detail detail_rows[] = {
    [DEPOSITS] = {"deposits", "pellets", "The pellets placed in the zone."},
    [PICKUPS] = {"pickups", "pellets", "The pellets picked up in it."},
    [TIME_SHARE] = {"time_share", "", "The share of the agents' time that they spent in it."},
    [PICKUP_SHARE] = {"pickup_share", "", "Its share of all pick-ups; empty before the first."},
    [DEPOSIT_SHARE] = {"deposit_share", "", "Its share of all deposits; empty before the first."},
    [PICKUP_BIAS] = {"pickup_bias", "",
                     "That of pick-ups over that of empty agents' time; 1 is indifferent."},
    [DEPOSIT_BIAS] = {"deposit_bias", "",
                      "That of deposits over that of loaded agents' time; 1 is indifferent."},
};

/* Each is by load, and then outside or inside. */
typedef struct counts {
    int64_t steps[2][2], acts[2][2];
} counts;

enum { SEEN = 1, LOADED = 2, INSIDE = 4 };

typedef struct state {
    tt_targets *targets;
    const uint8_t *design;
    int observed;   /* the last step */
    counts *counts; /* kept */
    uint8_t *was;   /* kept: the flags of each agent after the last step */
} state;

static tt_status check(const tt_config *config, const tt_inputs *inputs, const void *params,
                       tt_error *error)
{
    (void)inputs, (void)params;
    if (tt_targets_ask(config, TT_TARGET_SOLID))
        return TT_OK;
    return TT_FAIL_KEY(error, "fitness", "zone", "mark the zone with one or more [target.NAME]");
}

static tt_status start(const tt_scoring *scoring, tt_error *error)
{
    state *s = scoring->state;
    s->counts = tt_scoring_keep(scoring, "counts", TT_I64, sizeof(counts) / sizeof(int64_t));
    s->was = tt_scoring_keep(scoring, "was", TT_U8, (size_t)tt_sim_agents(scoring->sim).count);
    return tt_targets_start(scoring, &s->targets, error);
}

/* An agent acts where it stood before its step. */
static void observe(const tt_scoring *scoring)
{
    state *s = scoring->state;
    const tt_lattice *lattice = tt_sim_lattice(scoring->sim);
    tt_agents_view agents = tt_sim_agents(scoring->sim);
    int now = tt_sim_now(scoring->sim);
    /* Steps are missed only when a world is loaded, and the zone follows that one's ground. */
    if (!s->design || now != s->observed + 1)
        s->design = tt_targets_lay_out(s->targets);
    s->observed = now;
    for (int i = 0; i < agents.count; i++) {
        bool loaded = s->was[i] & LOADED, inside = s->was[i] & INSIDE;
        if (s->was[i] & SEEN && now > tt_sim_warmup(scoring->sim)) {
            s->counts->steps[loaded][inside]++;
            s->counts->acts[loaded][inside] += loaded != (agents.load[i] != 0);
        }
        size_t point = (size_t)((agents.az[i] * lattice->ny + agents.ay[i]) * lattice->nx) +
                       (size_t)agents.ax[i];
        s->was[i] = (uint8_t)(SEEN | (agents.load[i] ? LOADED : 0) |
                              (s->design[point] == TT_TARGET_SOLID ? INSIDE : 0));
    }
}

static double share_inside(const int64_t count[2])
{
    return count[0] + count[1] > 0 ? (double)count[1] / (double)(count[0] + count[1]) : NAN;
}

static double finish(const tt_scoring *scoring, double *details)
{
    const counts *all = ((const state *)scoring->state)->counts;
    details[PICKUPS] = (double)all->acts[0][1];
    details[DEPOSITS] = (double)all->acts[1][1];
    details[TIME_SHARE] = share_inside(
        (int64_t[]){all->steps[0][0] + all->steps[1][0], all->steps[0][1] + all->steps[1][1]});
    for (int loaded = 0; loaded < 2; loaded++) {
        double share = details[PICKUP_SHARE + loaded] = share_inside(all->acts[loaded]);
        if (all->steps[loaded][1] > 0)
            details[PICKUP_BIAS + loaded] = share / share_inside(all->steps[loaded]);
    }
    return isnan(details[DEPOSIT_SHARE]) ? 0 : details[DEPOSIT_SHARE];
}

static tt_attainment verdict(const tt_scoring *scoring, double value, const double *details,
                             char words[TT_VERDICT_MAX])
{
    (void)scoring;
    double bias = isnan(details[DEPOSIT_BIAS]) ? 0 : details[DEPOSIT_BIAS];
    snprintf(words, TT_VERDICT_MAX,
             "%.0f%% of the pellets are placed in the target, %.1f times as many as by chance; the "
             "aim is twice as many, or 90%%.",
             floor(100 * value), floor(10 * bias) / 10);
    return bias >= 2 || value >= 0.9 ? TT_AIM_MET : bias > 1 ? TT_AIM_PARTLY_MET : TT_AIM_MISSED;
}

const tt_score tt_zone = {
    TT_SCORE("zone", "The share of the pellets that are placed within the targets."),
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
