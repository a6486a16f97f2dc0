#include <math.h>
#include <stdio.h>
#include <string.h>

#include "fitness/scores/trail_stability/control.h"
#include "termitune/fitness/lookup.h"
#include "termitune/fitness/network.h"
#include "termitune/fitness/spread.h"
#include "termitune/fitness/terms.h"
#include "termitune/fitness/traffic.h"

typedef struct params {
    char pheromone[TT_NAME_MAX];
    int early_step;
    double range;
} params;

static const tt_param rows[] = {
    TT_NAME(params, pheromone, "trail", TT_BASIC,
            "The traffic is that of the castes that lay this, or of all agents if none does."),
    TT_INT(params, early_step, "3000", TT_TRAFFIC_WINDOW, 1e9, "steps", TT_BASIC,
           "The traffic of the 1,000 steps before this is compared with that of the last 1,000."),
    TT_REAL(params, range, "30", 1, 1e4, "cells", TT_ADVANCED,
            "An agent that covers this much ground in 250 steps is travelling."),
};

enum {
    CORRELATION,
    TRAVELLING,
    MILLING,
    STANDING,
    MILLS,
    BUSY_CELLS,
    AT_EDGE,
    TRAILS,
    LENGTH,
    WIDTH,
    CURVATURE,
    ON_TRAIL,
    AXIS_BIAS,
    COMPANY,
    UNAIDED,
};

static const tt_detail detail_rows[] = {
    [CORRELATION] = {"correlation", "",
                     "Of the early and the last traffic; empty before step 2,000."},
    [TRAVELLING] = {"travelling", "", "The share of the agents that are travelling."},
    [MILLING] = {"milling", "", "The share that keep moving within a patch smaller than range."},
    [STANDING] = {"standing", "", "The share that walk less than 10 cells in 250 steps."},
    [MILLS] = {"mills", "", "The patches smaller than range that hold 5% or more of the traffic."},
    [BUSY_CELLS] = {"busy_cells", "cells^2", "The fewest cells that hold 80% of the traffic."},
    [AT_EDGE] = {"at_edge", "", "The share of the traffic within 3 cells of the world's edge."},
    [TRAILS] = {"trails", "", "The stretches of 8 cells or more between ends and junctions."},
    [LENGTH] = {"length", "cells", "The length of all trails."},
    [WIDTH] = {"width", "cells", "Their width, were their traffic spread evenly."},
    [CURVATURE] = {"curvature", "rad/cell", "How sharply agents turn on them, away from the edge."},
    [ON_TRAIL] = {"on_trail", "", "The share of the agents' time that is spent on them."},
    [AXIS_BIAS] = {"axis_bias", "", "1 if all moves follow the axes, -1 the diagonals; 0 is none."},
    [COMPANY] = {"company", "agents", "How many different agents use an average place, up to 32."},
    [UNAIDED] = {"unaided", "", "How much of the trail agents make who do not smell it, 0 to 1."},
};

enum { EDGE = 3 };

typedef struct state {
    int pheromone;
    tt_marks *floor;
    tt_traffic *traffic;
    float *first, *early; /* the visits of two windows */
    float *blind;         /* those of the control experiment */
    float *ranked;
} state;

static tt_status check(const tt_config *config, const tt_inputs *inputs, const void *values,
                       tt_error *error)
{
    (void)inputs;
    const params *p = values;
    if (p->early_step % TT_TRAFFIC_LAP != 0)
        return TT_FAIL_KEY(error, "fitness.trail_stability", "early_step",
                           "%d is not a multiple of %d", p->early_step, TT_TRAFFIC_LAP);
    return tt_lookup_require(config, "fitness.trail_stability", "pheromone", p->pheromone, error);
}

static tt_status start(const tt_scoring *scoring, tt_error *error)
{
    const params *p = scoring->params;
    state *s = scoring->state;
    TT_TRY(tt_marks_of_floor(scoring, &s->floor, error));
    s->pheromone = tt_sim_pheromone_find(scoring->sim, p->pheromone);
    TT_TRY(tt_traffic_start(scoring, s->floor, s->pheromone, p->range, TT_TRAFFIC_TURNING,
                            &s->traffic, error));
    s->first = tt_scoring_keep(scoring, "first", TT_F32, (size_t)s->floor->plane);
    s->early = tt_scoring_keep(scoring, "early", TT_F32, (size_t)s->floor->plane);
    s->ranked = tt_scoring_scratch(scoring, (size_t)s->floor->plane, sizeof(float));
    s->blind = tt_scoring_keep(scoring, "blind", TT_F32, (size_t)s->floor->plane);
    if (!s->blind)
        return TT_FAIL_MEMORY(error);
    return tt_control_run(scoring, s->pheromone, s->floor, s->blind, error);
}

static void remember(const tt_scoring *scoring, float *map)
{
    state *s = scoring->state;
    const tt_traffic_window *window = tt_traffic_read(s->traffic);
    memcpy(map, window->visits, (size_t)s->floor->plane * sizeof *map);
}

static void observe(const tt_scoring *scoring)
{
    const params *p = scoring->params;
    state *s = scoring->state;
    tt_traffic_observe(s->traffic);
    if (tt_sim_now(scoring->sim) == TT_TRAFFIC_WINDOW)
        remember(scoring, s->first);
    if (tt_sim_now(scoring->sim) == p->early_step)
        remember(scoring, s->early);
}

/* Pearson's, over the cells of the floor; the maps are 0 on its border. */
static double correlate(const tt_marks *floor, const float *a, const float *b)
{
    double cells = floor->nx * floor->ny, sum_a = 0, sum_b = 0, aa = 0, ab = 0, bb = 0;
    for (int i = 0; i < floor->plane; i++) {
        sum_a += a[i];
        sum_b += b[i];
        aa += (double)a[i] * a[i];
        ab += (double)a[i] * b[i];
        bb += (double)b[i] * b[i];
    }
    double spread = (cells * aa - sum_a * sum_a) * (cells * bb - sum_b * sum_b);
    return spread > 0 ? (cells * ab - sum_a * sum_b) / sqrt(spread) : 0;
}

/* The slope of the blind agents' share of visits against that of the real ones, over the cells of
 * the floor: 1 if both keep to the same trail as closely, and 0 if the blind take no heed of it. */
static double measure_unaided(const state *s, const tt_traffic_window *window)
{
    double cells = s->floor->nx * s->floor->ny, blind = 0, both = 0, squares = 0;
    for (int i = 0; i < s->floor->plane; i++) {
        blind += s->blind[i];
        both += (double)s->blind[i] * window->visits[i];
        squares += (double)window->visits[i] * window->visits[i];
    }
    double slope = tt_share(tt_share(both, blind * window->total) - 1 / cells,
                            tt_share(squares, window->total * window->total) - 1 / cells);
    return TT_CLAMP(slope, 0.0, 1.0);
}

/* 1 for a trail that several agents share, and that they would not keep to without a scent. */
static double judge_following(const tt_scoring *scoring, const tt_traffic_window *window,
                              double *details)
{
    details[COMPANY] = window->company;
    const state *s = scoring->state;
    details[UNAIDED] =
        tt_control_is_needless(scoring->sim, s->pheromone) ? 1 : measure_unaided(s, window);
    double company = isnan(window->company) ? tt_sim_agents(scoring->sim).count : window->company;
    return tt_ramp(company, 1, 4) * (1 - tt_ramp(details[UNAIDED], 0.3, 0.8));
}

static int count_busy_cells(state *s, const tt_traffic_window *window)
{
    int visited = tt_spread_rank(window->visits, s->floor->plane, s->ranked), busy = 0;
    for (double held = 0; busy < visited && held < 0.8 * window->total; busy++)
        held += s->ranked[busy];
    return busy;
}

static void describe_trails(const tt_scoring *scoring, const tt_traffic_window *window,
                            double *details)
{
    tt_marks *floor = ((state *)scoring->state)->floor;
    details[MILLS] = tt_network_find(floor, window->visits, window->threshold,
                                     ((const params *)scoring->params)->range);
    details[TRAILS] = tt_network_stretches(floor);
    details[LENGTH] = tt_network_length(floor);
    double at_edge = 0, on_trail = 0, squares = 0, inner = 0, turning = 0;
    for (int y = 0; y < floor->ny; y++)
        for (int x = 0; x < floor->nx; x++) {
            int index = tt_marks_index(floor, x, y, 0);
            double visits = window->visits[index];
            bool is_edge =
                TT_MIN(x, floor->nx - 1 - x) < EDGE || TT_MIN(y, floor->ny - 1 - y) < EDGE;
            at_edge += is_edge ? visits : 0;
            if (floor->at[index] == TT_AIR)
                continue;
            on_trail += visits;
            squares += visits * visits;
            inner += is_edge ? 0 : visits;
            turning += is_edge ? 0 : window->extra[index];
        }
    details[AT_EDGE] = tt_share(at_edge, window->total);
    details[ON_TRAIL] = tt_share(on_trail, window->total);
    details[WIDTH] = tt_share(tt_share(on_trail * on_trail, squares), details[LENGTH]);
    details[CURVATURE] = inner > 0 ? turning / inner : NAN;
}

/* How like a trail the last window's traffic is, whether or not it stays. */
static double judge_traffic(const tt_scoring *scoring, const tt_traffic_window *window,
                            double *details)
{
    state *s = scoring->state;
    describe_trails(scoring, window, details);
    details[TRAVELLING] = window->travelling;
    details[MILLING] = window->milling;
    details[STANDING] = window->standing;
    details[AXIS_BIAS] = window->axis_bias;
    double busy = details[BUSY_CELLS] = count_busy_cells(s, window);
    /* 35 to 250 cells on a floor of 64 x 64, and in proportion to the side on others. */
    double side = sqrt(s->floor->nx * s->floor->ny) / 64;
    double narrow = tt_ramp(250 * side, 0, TT_MAX(busy, 1));
    /* A mill just short of the range counts as nearly travelling, so milling costs by itself. */
    double moving = tt_ramp(window->travelling, 0, 0.9) * (1 - 0.95 * window->milling);
    return judge_following(scoring, window, details) * moving *
           tt_ramp(busy, 0, 35 * TT_MIN(side, 1)) * narrow * narrow *
           (1 - tt_ramp(details[AT_EDGE], 0.25, 0.6));
}

static double finish(const tt_scoring *scoring, double *details)
{
    const params *p = scoring->params;
    state *s = scoring->state;
    const tt_traffic_window *window = tt_traffic_read(s->traffic);
    double likeness = judge_traffic(scoring, window, details);
    /* The two windows must not overlap, so a short run is compared with its first. */
    int now = tt_sim_now(scoring->sim);
    if (now < 2 * TT_TRAFFIC_WINDOW)
        return 0;
    const float *before = now - TT_TRAFFIC_WINDOW >= p->early_step ? s->early : s->first;
    details[CORRELATION] = correlate(s->floor, before, window->visits);
    return TT_MAX(details[CORRELATION], 0) * likeness;
}

static double progress(const tt_scoring *scoring)
{
    state *s = scoring->state;
    double details[TT_COUNT(detail_rows)];
    const tt_traffic_window *window = tt_traffic_read(s->traffic);
    return judge_traffic(scoring, window, details);
}

static tt_attainment verdict(const tt_scoring *scoring, double value, const double *details,
                             char words[TT_VERDICT_MAX])
{
    (void)scoring;
    const char *lack = details[TRAILS] == 0   ? "No trail has formed."
                       : details[COMPANY] < 3 ? "There are tracks, but few agents share them."
                       : details[UNAIDED] > 0.5
                           ? "The agents would go these ways without the pheromone."
                       : isnan(details[CORRELATION])
                           ? "There is a trail, but it is too early to tell whether it stays."
                           : NULL;
    if (lack)
        snprintf(words, TT_VERDICT_MAX, "%s", lack);
    else
        snprintf(words, TT_VERDICT_MAX,
                 "%.0f cells of trail hold %.0f%% of the traffic, which correlates by %.2f with "
                 "that before.",
                 details[LENGTH], 100 * details[ON_TRAIL], details[CORRELATION]);
    return value >= 0.8 && !lack ? TT_AIM_MET : value >= 0.3 ? TT_AIM_PARTLY_MET : TT_AIM_MISSED;
}

const tt_score tt_trail_stability = {
    TT_SCORE("trail_stability",
             "How well narrow trails, shared and followed by scent, stay where they were."),
    .params = TT_TABLE(params, rows),
    TT_DETAILS(detail_rows),
    .state_size = sizeof(state),
    .needs_history = true,
    .interval = TT_TRAFFIC_INTERVAL,
    .check = check,
    .start = start,
    .observe = observe,
    .finish = finish,
    .progress = progress,
    .verdict = verdict,
    .version = 2,
};
