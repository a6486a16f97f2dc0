#include <math.h>
#include <stdio.h>

#include "termitune/fitness/marks.h"
#include "termitune/fitness/terms.h"

typedef struct params {
    double period;
    int burrows;
} params;

static const tt_param rows[] = {
    TT_REAL(params, period, "1", 0.01, 1, "", TT_BASIC,
            "The last part of the run that counts; the warm-up never does."),
    TT_SWITCH(params, burrows, "on", TT_BASIC,
              "Whether a hole in the ground is shade; off asks for a roof that is built above it."),
};

enum { OVERALL, LAST_THIRD, NOW, BURIED };

static const tt_detail detail_rows[] = {
    [OVERALL] = {"overall", "", "The share of the agents' time in the shade since the warm-up."},
    [LAST_THIRD] = {"last_third", "", "The same in the last third of the run."},
    [NOW] = {"now", "", "The share of the agents that are in the shade now."},
    [BURIED] = {"buried", "", "The share that are out of the sun, but sealed in or in a crack."},
};

enum { INTERVAL = 50, BINS = 256 };
enum { LIT = TT_FIRST_MARK, OPEN, SEALED };

typedef struct state {
    tt_marks *marks, *cubes;
    /* The whole run, in bins that are merged in pairs whenever they are all used. */
    double *shares;
    int32_t *looks;
} state;

typedef struct census {
    double shaded, buried;
} census;

static tt_status start(const tt_scoring *scoring, tt_error *error)
{
    state *s = scoring->state;
    TT_TRY(tt_marks_of_world(scoring, &s->marks, error));
    TT_TRY(tt_marks_of_world(scoring, &s->cubes, error));
    s->shares = tt_scoring_keep(scoring, "shares", TT_F64, BINS);
    s->looks = tt_scoring_keep(scoring, "looks", TT_I32, BINS);
    return TT_OK;
}

/* The sun stands straight overhead. */
static void mark_lit(tt_marks *marks)
{
    int plane = marks->plane;
    for (int z = marks->nz; z >= 1; z--) {
        uint8_t *restrict layer = marks->at + z * plane;
        const uint8_t *restrict above = layer + plane;
        uint8_t sky = z == marks->nz ? TT_BORDER : LIT;
        for (int i = 0; i < plane; i++)
            layer[i] = ((layer[i] == TT_AIR) & (above[i] == sky)) ? LIT : layer[i];
    }
}

/* Each cube of 2 x 2 x 2 points, at its lowest corner: LIT if all are, TT_AIR if all are air. */
static void mark_cubes(tt_marks *cubes, const tt_marks *marks)
{
    _Static_assert((LIT & TT_AIR) == TT_AIR && !(TT_SOIL & TT_AIR) && !(TT_BORDER & TT_AIR),
                   "one bit tells air");
    int row = marks->row, plane = marks->plane, end = marks->count - marks->origin;
    const uint8_t *restrict low = marks->at, *restrict high = marks->at + plane;
    uint8_t *restrict cube = cubes->at;
    for (int i = marks->origin; i < end; i++)
        cube[i] = low[i] & low[i + 1] & low[i + row] & low[i + row + 1] & high[i] & high[i + 1] &
                  high[i + row] & high[i + row + 1];
}

/* Marks a patch of cubes by whether there is a way out of it into the sun. */
static void mark_patch(tt_marks *cubes, int start)
{
    int count = tt_marks_fill(cubes, start, TT_BY_FACES, OPEN);
    for (int i = 0; i < count; i++)
        if (tt_marks_touches(cubes, cubes->queue[i], TT_BY_FACES, LIT))
            return;
    tt_marks_paint(cubes, count, SEALED);
}

/* Whether a cube that holds the point can slide out. A pinhole is no way out, a crack no room. */
static bool has_way_out(tt_marks *cubes, int index)
{
    for (int corner = 0; corner < 8; corner++) {
        int cube = index - corner % 2 - corner / 2 % 2 * cubes->row - corner / 4 * cubes->plane;
        if (cubes->at[cube] == TT_AIR)
            mark_patch(cubes, cube);
        if (cubes->at[cube] == OPEN)
            return true;
    }
    return false;
}

/* Whether a shaded agent has new soil for its ceiling, and stands at most a cell below the first
 * ground. A hole is no better for the spoil that covers it. */
static bool is_under_a_built_roof(const tt_sim *sim, const tt_agents_view *agents, int agent)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    const uint8_t *soil = tt_sim_soil(sim), *first = tt_sim_first_soil(sim);
    int place = tt_lattice_index(lattice, agents->ax[agent], agents->ay[agent], agents->az[agent]);
    int ceiling = place + lattice->plane;
    while (soil[ceiling] < TT_SOLID)
        ceiling += lattice->plane;
    return first[place + lattice->plane] < TT_SOLID && first[ceiling] < TT_SOLID &&
           first[ceiling - lattice->plane] < TT_SOLID;
}

static census count_agents(const tt_scoring *scoring)
{
    const params *p = scoring->params;
    state *s = scoring->state;
    const tt_sim *sim = scoring->sim;
    tt_marks_load(s->marks, sim);
    mark_lit(s->marks);
    mark_cubes(s->cubes, s->marks);
    tt_agents_view agents = tt_sim_agents(sim);
    int shaded = 0, counted = 0, lit = 0;
    for (int i = 0; i < agents.count; i++) {
        int index = tt_marks_agent(s->marks, &agents, i);
        bool in_shade = s->marks->at[index] == TT_AIR && has_way_out(s->cubes, index);
        shaded += in_shade;
        counted += in_shade && (p->burrows || is_under_a_built_roof(sim, &agents, i));
        lit += s->marks->at[index] == LIT;
    }
    return (census){tt_share(counted, agents.count),
                    tt_share(agents.count - shaded - lit, agents.count)};
}

/* The steps that a bin covers once so many have been taken. */
static int64_t bin_steps(int now)
{
    int64_t steps = INTERVAL;
    while (steps * BINS < now)
        steps *= 2;
    return steps;
}

static void observe(const tt_scoring *scoring)
{
    state *s = scoring->state;
    int now = tt_sim_now(scoring->sim);
    if (bin_steps(now) != bin_steps(now - INTERVAL))
        for (int bin = 0; bin < BINS; bin++) {
            s->shares[bin] = bin < BINS / 2 ? s->shares[2 * bin] + s->shares[2 * bin + 1] : 0;
            s->looks[bin] = bin < BINS / 2 ? s->looks[2 * bin] + s->looks[2 * bin + 1] : 0;
        }
    if (now <= tt_sim_warmup(scoring->sim))
        return;
    int64_t bin = (now - 1) / bin_steps(now);
    s->shares[bin] += count_agents(scoring).shaded;
    s->looks[bin]++;
}

static double mean_of_last(const tt_scoring *scoring, double part)
{
    const state *s = scoring->state;
    int last_look = tt_sim_now(scoring->sim) / INTERVAL * INTERVAL;
    double steps = (double)bin_steps(last_look), share = 0, looks = 0;
    for (int bin = (int)((last_look * (1 - part) + 0.001) / steps); bin < BINS; bin++) {
        share += s->shares[bin];
        looks += s->looks[bin];
    }
    return tt_share(share, looks);
}

static double progress(const tt_scoring *scoring)
{
    return count_agents(scoring).shaded;
}

static double finish(const tt_scoring *scoring, double *details)
{
    if (scoring->known & TT_KNOWN_AGENTS) {
        census now = count_agents(scoring);
        details[NOW] = now.shaded;
        details[BURIED] = now.buried;
    }
    if (!(scoring->known & TT_KNOWN_HISTORY))
        return NAN;
    details[OVERALL] = mean_of_last(scoring, 1);
    details[LAST_THIRD] = mean_of_last(scoring, 1.0 / 3);
    return mean_of_last(scoring, ((const params *)scoring->params)->period);
}

static tt_attainment verdict(const tt_scoring *scoring, double value, const double *details,
                             char words[TT_VERDICT_MAX])
{
    (void)details;
    snprintf(words, TT_VERDICT_MAX, "The agents spend %.0f%% of their time %s.", 100 * value,
             ((const params *)scoring->params)->burrows ? "out of the sun, burrows included"
                                                        : "under a built roof");
    return value >= 0.75 ? TT_AIM_MET : value >= 0.25 ? TT_AIM_PARTLY_MET : TT_AIM_MISSED;
}

const tt_score tt_shade = {
    TT_SCORE("shade",
             "The share of the agents' time that is spent out of the sun, but not buried."),
    .params = TT_TABLE(params, rows),
    TT_DETAILS(detail_rows),
    .state_size = sizeof(state),
    .interval = INTERVAL,
    .start = start,
    .observe = observe,
    .finish = finish,
    .progress = progress,
    .verdict = verdict,
};
