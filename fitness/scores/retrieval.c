#include <math.h>
#include <stdio.h>

#include "termitune/fitness/lookup.h"
#include "termitune/fitness/score.h"
#include "termitune/sim/robots/errand.h"

typedef struct params {
    double half_time;
} params;

static const tt_param rows[] = {
    TT_REAL(params, half_time, "300", 0.001, 1e9, "s", TT_BASIC,
            "A stage that is reached at this time earns half of its share."),
};

enum { HOME, FIRST_TIME, RELIEFS = FIRST_TIME + TT_STAGES, FLIGHT };

static const tt_detail detail_rows[] = {
    [HOME] = {"home", "", "1 if the book is back in the nest, else 0."},
    [FIRST_TIME + TT_STAGE_FOUND] = {"found_at", "s", "When an eye-bot first saw the book."},
    [FIRST_TIME + TT_STAGE_DOCKED] = {"docked_at", "s", "When a hand-bot had enough carriers."},
    [FIRST_TIME + TT_STAGE_ARRIVED] = {"arrived_at", "s", "When one was at the shelf's foot."},
    [FIRST_TIME + TT_STAGE_GRASPED] = {"grasped_at", "s", "When it took the book."},
    [FIRST_TIME + TT_STAGE_HOME] = {"home_at", "s", "When the book was back."},
    [RELIEFS] = {"reliefs", "", "The times that an eye-bot left the ceiling above a foot-bot."},
    [FLIGHT] = {"flight", "s", "The time in flight of all eye-bots together."},
};

/* The last is the largest, so that a swarm gains little by being quick and then failing. */
static const double shares[TT_STAGES] = {0.1, 0.05, 0.1, 0.1, 0.65};

static tt_status check(const tt_config *config, const tt_inputs *inputs, const void *values,
                       tt_error *error)
{
    (void)inputs;
    (void)values;
    const tt_point *nest = tt_lookup_key(config, "errand.nest");
    if (!nest || !nest->given)
        return TT_FAIL_KEY(error, "fitness", "retrieval",
                           "it needs a caste of robots, and errand.nest");
    return TT_OK;
}

static double finish(const tt_scoring *scoring, double *details)
{
    const params *p = scoring->params;
    const tt_sim *sim = scoring->sim;
    double seconds = *(const double *)tt_lookup_key(tt_sim_config(sim), "world.seconds_per_step");
    double score = 0;
    for (tt_stage stage = 0; stage < TT_STAGES; stage++) {
        if (!tt_errand_reached(sim, stage))
            continue;
        double time = tt_errand_reached(sim, stage) * seconds;
        details[FIRST_TIME + stage] = time;
        score += shares[stage] * p->half_time / (p->half_time + time);
    }
    details[HOME] = tt_errand_reached(sim, TT_STAGE_HOME) != 0;
    details[RELIEFS] = tt_errand_reliefs(sim);
    details[FLIGHT] = (double)tt_errand_flown(sim) * seconds;
    return score;
}

static tt_attainment verdict(const tt_scoring *scoring, double value, const double *details,
                             char words[TT_VERDICT_MAX])
{
    (void)scoring;
    (void)value;
    static const char *const stages[TT_STAGES] = {
        [TT_STAGE_FOUND] = "An eye-bot saw the book",
        [TT_STAGE_DOCKED] = "A hand-bot had its carriers",
        [TT_STAGE_ARRIVED] = "A hand-bot reached the shelf",
        [TT_STAGE_GRASPED] = "A hand-bot took the book",
        [TT_STAGE_HOME] = "The book is back in the nest,",
    };
    int last = TT_STAGES - 1;
    while (last >= 0 && isnan(details[FIRST_TIME + last]))
        last--;
    if (last < 0) {
        snprintf(words, TT_VERDICT_MAX, "The eye-bots have not found the book.");
        return TT_AIM_MISSED;
    }
    snprintf(words, TT_VERDICT_MAX, "%s after %.0f s%s.", stages[last], details[FIRST_TIME + last],
             last == TT_STAGE_HOME ? ". The sooner, the higher the score"
                                   : "; the book is not home");
    return last == TT_STAGE_HOME ? TT_AIM_MET : TT_AIM_PARTLY_MET;
}

const tt_score tt_retrieval = {
    TT_SCORE("retrieval", "How far, and how soon, robots have come in fetching the book."),
    .params = TT_TABLE(params, rows),
    TT_DETAILS(detail_rows),
    .needs_history = true,
    .check = check,
    .finish = finish,
    .verdict = verdict,
};
