/* A run falls into stages, parted by moves: of home or the goal, or a shape that appears. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "fitness/scores/wayfinding/visitor.h"
#include "termitune/fitness/lookup.h"
#include "termitune/fitness/terms.h"

typedef struct params {
    char caste[TT_NAME_MAX], pheromone[TT_NAME_MAX];
    double visible, tolerance, time_scale;
} params;

static const tt_param rows[] = {
    TT_NAME(params, caste, "", TT_BASIC,
            "The caste whose `home` and `goal` the trail must join; empty means the first."),
    TT_NAME(params, pheromone, "trail", TT_BASIC, "What the visitor follows."),
    TT_REAL(params, visible, "0.1", 1e-9, 1e6, "amount", TT_BASIC,
            "The least of it that the visitor notices."),
    TT_REAL(params, tolerance, "1.3", 1, 1e3, "", TT_BASIC,
            "The trail is right if the walk is at most so many times the shortest path."),
    TT_REAL(params, time_scale, "2000", 0, 1e9, "steps", TT_BASIC,
            "Taking this long to get the trail right halves a stage's score; 0 for no hurry."),
};

enum { REACHED, STRETCH, STRETCH_BEFORE, FIRST_RIGHT, RECOVERY, OLD_TRAIL, STAGES, PASSED };

static const tt_detail detail_rows[] = {
    [REACHED] = {"reached", "", "1 if the visitor gets from home to the goal now."},
    [STRETCH] = {"stretch", "", "That walk over the shortest path; empty if it fails."},
    [STRETCH_BEFORE] = {"stretch_before", "", "The same just before the last move."},
    [FIRST_RIGHT] = {"first_right", "steps", "When the trail was first right; empty if never."},
    [RECOVERY] =
        {"recovery", "steps",
         "From the last move until the trail was right and stayed so; empty if it is not."},
    [OLD_TRAIL] = {"old_trail", "",
                   "The share of the walks before moves, away from the present one, that is still "
                   "visible."},
    [STAGES] = {"stages", "", "The stages between moves that had a home, a goal and a way."},
    [PASSED] = {"passed", "", "1 if each ended with the trail right, and no old trail is visible."},
};

/* The visitor comes this often. */
enum { INTERVAL = 10 };

/* An old trail counts where it is more than this many cells from the present walk. */
enum { ASIDE = 3 };

/* What a visit finds. `stretch` is 0 if it fails; `since` is when the trail became right, or 0. */
typedef struct stage {
    double home, goal, start, possible, stretch, since;
} stage;

/* It is kept as an array of TT_F64. */
typedef struct history {
    stage stage;
    double visits, first_right, stretch_before;
    double stages, stages_right, sum; /* of those that have ended */
} history;

/* Bits of `walked`. */
enum { WALKED_LAST = 1, WALKED_BEFORE = 2 };

typedef struct state {
    const tt_point *home, *goal;
    tt_visitor visitor;
    history *history;
    uint8_t *walked, *beside; /* by place */
    /* The shortest path, which holds while the stage and the soil stay as they were. */
    double shortest, shortest_from;
    int64_t shortest_events;
} state;

static const tt_block *find_caste(const tt_config *config, const params *p)
{
    const tt_block *block = tt_lookup_section(config, "caste", NULL);
    while (block && p->caste[0] && strcmp(tt_block_name(block), p->caste) != 0)
        block = tt_lookup_section(config, "caste", block);
    return block;
}

static tt_status require_place(const tt_config *config, const tt_block *caste, const char *name,
                               tt_error *error)
{
    char key[2 * TT_KEY_MAX];
    snprintf(key, sizeof key, "%s.%s", caste->section, name);
    for (const tt_block *block = NULL; (block = tt_lookup_section(config, "change", block));)
        if (strcmp(tt_lookup_in(block, "key"), key) == 0)
            return TT_OK;
    const tt_point *point = tt_lookup_in(caste, name);
    return point->given ? TT_OK
                        : TT_FAIL_KEY(error, caste->section, name,
                                      "the score wayfinding needs this place, x y z");
}

static tt_status check(const tt_config *config, const tt_inputs *inputs, const void *values,
                       tt_error *error)
{
    (void)inputs;
    const params *p = values;
    if (p->caste[0])
        TT_TRY(tt_lookup_require(config, "fitness.wayfinding", "caste", p->caste, error));
    const tt_block *caste = find_caste(config, p);
    if (!caste)
        return TT_FAIL_KEY(error, "fitness", "wayfinding",
                           "the score needs a [caste.NAME] with a home and a goal");
    TT_TRY(require_place(config, caste, "home", error));
    TT_TRY(require_place(config, caste, "goal", error));
    return tt_lookup_require(config, "fitness.wayfinding", "pheromone", p->pheromone, error);
}

static tt_status start(const tt_scoring *scoring, tt_error *error)
{
    (void)error;
    const params *p = scoring->params;
    state *s = scoring->state;
    const tt_block *caste = find_caste(tt_sim_config(scoring->sim), p);
    s->home = tt_lookup_in(caste, "home");
    s->goal = tt_lookup_in(caste, "goal");
    tt_visitor_start(&s->visitor, scoring, tt_sim_pheromone_find(scoring->sim, p->pheromone),
                     p->visible);
    s->history = tt_scoring_keep(scoring, "history", TT_F64, sizeof(history) / sizeof(double));
    s->walked = tt_scoring_keep(scoring, "walked", TT_U8, (size_t)s->visitor.places);
    s->beside = tt_scoring_scratch(scoring, (size_t)s->visitor.places, 1);
    s->shortest_from = -1;
    return TT_OK;
}

/* The step of the last visit before the present one. */
static int last_visit(const tt_sim *sim)
{
    return TT_MAX(tt_sim_now(sim) - 1, 0) / INTERVAL * INTERVAL;
}

static bool shape_appeared(const tt_sim *sim)
{
    const tt_config *config = tt_sim_config(sim);
    for (const tt_block *block = NULL; (block = tt_lookup_section(config, "shape", block));) {
        int step = *(const int *)tt_lookup_in(block, "step");
        if (step > 0 && step >= last_visit(sim) && step < tt_sim_now(sim))
            return true;
    }
    return false;
}

static double worth(const params *p, const stage *it, double end)
{
    double delay = (it->since > 0 ? it->since : end) - it->start;
    return it->stretch > 0 ? tt_thrift(delay, p->time_scale) / it->stretch : 0;
}

static void end_stage(const params *p, history *h, double end)
{
    h->stretch_before = h->stage.stretch;
    h->stages += h->stage.possible;
    h->stages_right += h->stage.since > 0;
    h->sum += worth(p, &h->stage, end);
}

static double shortest_path(const tt_scoring *scoring, const stage *it)
{
    state *s = scoring->state;
    tt_tally tally = tt_sim_tally(scoring->sim);
    if (it->home == TT_NOWHERE || it->goal == TT_NOWHERE)
        return INFINITY;
    if (s->shortest_from != it->start || s->shortest_events != tally.deposits + tally.pickups)
        s->shortest = tt_visitor_shortest(&s->visitor, (int)it->home, (int)it->goal);
    s->shortest_from = it->start;
    s->shortest_events = tally.deposits + tally.pickups;
    return s->shortest;
}

/* Sends the visitor, and brings a history up to date. Returns whether there was a move. */
static bool visit(const tt_scoring *scoring, history *h)
{
    const params *p = scoring->params;
    state *s = scoring->state;
    int now = tt_sim_now(scoring->sim), last = last_visit(scoring->sim);
    int home = tt_stepper_place(scoring->sim, s->home);
    int goal = tt_stepper_place(scoring->sim, s->goal);
    bool moved = h->visits > 0 && (home != h->stage.home || goal != h->stage.goal ||
                                   (h->stage.start < last && shape_appeared(scoring->sim)));
    if (moved)
        end_stage(p, h, last);
    if (moved || h->visits == 0)
        h->stage = (stage){.home = home, .goal = goal, .start = last};
    h->visits++;

    double shortest = shortest_path(scoring, &h->stage);
    bool reached = tt_visitor_walk(&s->visitor, home, goal);
    h->stage.possible = shortest > 0 && !isinf(shortest);
    h->stage.stretch = reached && shortest > 0 ? TT_MAX(s->visitor.length / shortest, 1) : 0;
    if (h->stage.stretch == 0 || h->stage.stretch > p->tolerance + 1e-9)
        h->stage.since = 0;
    else if (h->stage.since == 0)
        h->stage.since = TT_MAX(now, 1);
    if (h->first_right == 0)
        h->first_right = h->stage.since;
    return moved;
}

static void observe(const tt_scoring *scoring)
{
    state *s = scoring->state;
    bool moved = visit(scoring, s->history);
    for (int place = 0; place < s->visitor.places; place++)
        s->walked[place] =
            s->walked[place] & WALKED_BEFORE || (moved && s->walked[place]) ? WALKED_BEFORE : 0;
    for (int i = 0; i < s->visitor.count; i++)
        s->walked[s->visitor.route[i]] |= WALKED_LAST;
}

static void mark_beside(state *s)
{
    int nx = tt_sim_lattice(s->visitor.sim)->nx, ny = tt_sim_lattice(s->visitor.sim)->ny;
    memset(s->beside, 0, (size_t)s->visitor.places);
    for (int i = 0; i < s->visitor.count; i++) {
        int at_x = s->visitor.route[i] % nx, at_y = s->visitor.route[i] / nx;
        for (int y = TT_MAX(at_y - ASIDE, 0); y <= TT_MIN(at_y + ASIDE, ny - 1); y++)
            for (int x = TT_MAX(at_x - ASIDE, 0); x <= TT_MIN(at_x + ASIDE, nx - 1); x++)
                s->beside[y * nx + x] = 1;
    }
}

static double share_left(state *s, unsigned old)
{
    mark_beside(s);
    int count = 0, visible = 0;
    for (int place = 0; place < s->visitor.places; place++)
        if (s->walked[place] & old && !s->beside[place]) {
            count++;
            visible += tt_visitor_smell(&s->visitor, place) >= s->visitor.visible;
        }
    return tt_share(visible, count);
}

static double or_empty(double value)
{
    return value > 0 ? value : NAN;
}

static double finish(const tt_scoring *scoring, double *details)
{
    state *s = scoring->state;
    history h = *s->history;
    /* The soil may have been written, or a move made, since the path was found. */
    s->shortest_from = -1;
    bool moved = visit(scoring, &h);
    s->shortest_from = -1;
    details[REACHED] = h.stage.stretch > 0;
    details[STRETCH] = or_empty(h.stage.stretch);
    details[STRETCH_BEFORE] = or_empty(h.stretch_before);
    details[FIRST_RIGHT] = or_empty(h.first_right);
    details[RECOVERY] = h.stage.start > 0 ? or_empty(h.stage.since) - h.stage.start : NAN;
    details[OLD_TRAIL] = share_left(s, WALKED_BEFORE | (moved ? WALKED_LAST : 0));
    end_stage(scoring->params, &h, tt_sim_now(scoring->sim));
    details[STAGES] = h.stages;
    details[PASSED] = h.stages > 0 && h.stages_right == h.stages && details[OLD_TRAIL] == 0;
    return tt_share(h.sum, h.stages) * (1 - details[OLD_TRAIL] / 2);
}

static void tables(const tt_scoring *scoring, tt_export *out)
{
    static const char *const columns[] = {"x", "y", "z", "concentration", "at_goal", NULL};
    state *s = scoring->state;
    tt_visitor *visitor = &s->visitor;
    int goal = tt_stepper_place(scoring->sim, s->goal);
    tt_visitor_walk(visitor, tt_stepper_place(scoring->sim, s->home), goal);
    out->table(out, "trail", columns);
    for (const int32_t *place = visitor->route; place < visitor->route + visitor->count; place++) {
        float at[3];
        tt_stepper_position(scoring->sim, *place, at);
        out->row(out, (double[]){at[0], at[1], at[2], tt_visitor_smell(visitor, *place),
                                 *place == goal});
    }
}

static tt_attainment verdict(const tt_scoring *scoring, double value, const double *details,
                             char words[TT_VERDICT_MAX])
{
    const params *p = scoring->params;
    if (details[REACHED] == 0) {
        snprintf(words, TT_VERDICT_MAX, "No trail leads from home to the goal now.");
        return value > 0 ? TT_AIM_PARTLY_MET : TT_AIM_MISSED;
    }
    const char *lack = details[PASSED] == 1              ? ""
                       : details[STRETCH] > p->tolerance ? ", which is too long"
                       : details[OLD_TRAIL] > 0          ? ", but an old trail has not faded"
                                                         : ", but none was right before a move";
    snprintf(words, TT_VERDICT_MAX,
             "A trail leads from home to the goal, %.2f times as long as the shortest way%s.",
             details[STRETCH], lack);
    return details[PASSED] == 1 ? TT_AIM_MET : TT_AIM_PARTLY_MET;
}

const tt_score tt_wayfinding = {
    TT_SCORE("wayfinding", "How directly a trail leads from home to the goal, and how soon after a "
                           "move."),
    .params = TT_TABLE(params, rows),
    TT_DETAILS(detail_rows),
    .state_size = sizeof(state),
    .needs_history = true,
    .interval = INTERVAL,
    .check = check,
    .start = start,
    .observe = observe,
    .finish = finish,
    .verdict = verdict,
    .tables = tables,
};
