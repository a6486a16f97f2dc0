/* Designing from a shape: fit templates, find how long their builders need, and take the fewest
 * beacons that build nearly as well as any. */
#include <math.h>
#include <string.h>

#include "common/csv.h"
#include "common/file.h"
#include "common/notice.h"
#include "sim/params.h"
#include "study/design/brief.h"
#include "study/design/ladder.h"
#include "study/notes.h"
#include "termitune/common/maths.h"

enum { MOST_GUESSES = 12, SEEDS = 2, FIRST_STEPS = 2000, DOUBLINGS = 3, CELLS_AN_AGENT = 6 };

/* More steps or more beacons must gain this much fitness. */
static const double WORTH_STEPS = 0.015, WORTH_BEACONS = 0.01;
/* It settles fast, and only a field's first cell feels the lattice. */
static const double DIFFUSION = 0.125;

typedef struct habit {
    const char *key, *scale;
    double guess, low, high;
} habit;

static const habit habits[] = {
    {TT_QUARRY_KEY, "log", 1, 0.1, 4}, /* in units of what suits the template */
    {"constants.level", "log", 1, 0.7, 1.4},
    {"constants.build_chance", "log", 0.06, 0.015, 1},
    {"constants.dig_chance", "log", 0.1, 0.02, 1},
    {"constants.wander", "log", 0.8, 0.2, 2},
    {"constants.seek", "real", 1.2, 0, 3},
    {"constants.leave", "real", 0.7, 0, 2},
    {"constants.climb", "real", 0.05, -0.2, 0.6},
    {"constants.descend", "real", 0.3, -0.2, 1},
    {"caste.builders.pellet_radius", "real", 1.5, 1.2, 2.2},
    {"caste.builders.antenna_height", "real", 0.2, 0.05, 0.7},
    {"caste.builders.antenna_length", "real", 1.8, 0.6, 3},
};
enum { HABITS = TT_COUNT(habits) };

typedef struct behaviour {
    double values[HABITS];
    int steps;
} behaviour;

typedef struct shaping {
    const tt_design_brief *brief;
    tt_site site;
    tt_fitter fitter;
    tt_ladder *ladder;
    const char *names[2]; /* of the pheromones */
    const char *lines[TT_MAX_RUNGS];
    uint32_t shared[TT_MAX_RUNGS];
    double quarries[TT_MAX_RUNGS];
    tt_scratch scratch;
} shaping;

static const char *place_text(const shaping *s, tt_draft *d, const float at[3])
{
    double z = TT_MIN(floor(100 * at[2] + 0.5) / 100, s->brief->beacon_height);
    return tt_draft_text(d, "%s %s %s%s", tt_draft_number(d, floor(100 * at[0] + 0.5) / 100),
                         tt_draft_number(d, floor(100 * at[1] + 0.5) / 100),
                         !s->fitter.grounded ? ""
                         : z < 0             ? "ground"
                                             : "ground+",
                         tt_draft_number(d, z));
}

/* A settled source of rate q gives q exp(-r / reach) / (4 pi D r (1 - decay)). On the
 * lattice it would fade more slowly, by a term that is here averaged over the directions. */
static void draft_pheromone(const shaping *s, const tt_beacon_set *it, int kind, tt_draft *d)
{
    const char *name = s->names[kind];
    double fading = tt_exp(-2 * it->log_reach[kind]);
    double decay = DIFFUSION / (1 / (fading * (1 + fading / 20)) + DIFFUSION);
    const tt_override keys[] = {{"diffusion", tt_draft_number(d, DIFFUSION)},
                                {"decay", tt_draft_number(d, decay)},
                                {"permeability", "1"},
                                {"settled", "on"}};
    for (size_t i = 0; i < TT_COUNT(keys); i++)
        tt_draft_set(d, tt_draft_text(d, "pheromone.%s.%s", name, keys[i].key), keys[i].value);
    int number = 0;
    for (const tt_beacon *beacon = it->beacons; beacon < it->beacons + it->count; beacon++) {
        if (beacon->kind != kind)
            continue;
        const char *source = tt_name_unused(&d->scratch, s->brief->goal, "source",
                                            tt_draft_text(d, "%s%d", name, ++number));
        double length = tt_beacon_length(beacon);
        double rate = tt_exp(beacon->log_strength) * 4 * TT_PI * DIFFUSION * (1 - decay);
        bool is_line = length > 0.4;
        tt_draft_set(d, tt_draft_text(d, "source.%s.pheromone", source), name);
        for (int end = 0; end <= is_line; end++)
            tt_draft_set(d, tt_draft_text(d, "source.%s.%s", source, end ? "to" : "at"),
                         place_text(s, d, beacon->ends[end]));
        tt_draft_set(d, tt_draft_text(d, "source.%s.rate", source),
                     tt_draft_number(d, is_line ? rate / length : rate));
    }
}

static int count_of(const tt_beacon_set *it, int kind)
{
    int count = 0;
    for (int i = 0; i < it->count; i++)
        count += it->beacons[i].kind == kind;
    return count;
}

/* A loaded builder turns up the slope of build / (1 + veto), which on the surface is highest where
 * the most soil is missing. An empty one stops leaving where it may dig, or it would end at the
 * world's edge. */
static void draft_formulas(const shaping *s, bool vetoed, tt_draft *d)
{
    const char *b = s->names[TT_BUILD], *v = s->names[TT_VETO];
    const char *shun = tt_draft_text(
        d, " - load * seek * heed * (%s.left - %s.right) / (2 + %s.left + %s.right)", v, v, v, v);
    tt_draft_set(d, "caste.builders.strategy", "formula");
    tt_draft_set(
        d, "caste.builders.turn",
        tt_draft_text(
            d,
            "wander * (random - 0.5) + if(load, climb, -descend * (%s.left > quarry)) * slope + "
            "if(load, seek, -leave * (%s.left > quarry)) * (%s.left - %s.right) / (%s.left + "
            "%s.right)%s",
            b, b, b, b, b, b, vetoed ? shun : ""));
    /* Deep soil smells as faint as far soil, so without the sky they would tunnel under the site.
     */
    tt_draft_set(d, "caste.builders.pickup",
                 tt_draft_text(d, "dig_chance * (%s < quarry) * sun", b));
    tt_draft_set(d, "caste.builders.deposit",
                 tt_draft_text(d, "build_chance * (%s > level%s)", b,
                               vetoed ? tt_draft_text(d, " * (1 + heed * %s)", v) : ""));
    if (vetoed)
        tt_draft_tune(d, "constants.heed", 1, "log", 0.8, 1.25);
}

static void draft_words(const shaping *s, const tt_beacon_set *it, tt_draft *d)
{
    const char *b = s->names[TT_BUILD], *v = s->names[TT_VETO];
    int builds = count_of(it, TT_BUILD), vetoes = count_of(it, TT_VETO);
    const tt_draft_rule rules[] = {
        {"swarm", TT_RULE_BASIC,
         "{caste.builders.count} builders work for {world.steps} steps, and each carries one "
         "pellet at a time.",
         ""},
        {"build near the beacons", TT_RULE_TEMPLATE,
         tt_draft_text(d,
                       "%d beacon%s the pheromone `%s`. A loaded builder places its pellet only "
                       "where that is "
                       "above {constants.level}, with a chance of {constants.build_chance} a step.",
                       builds, builds == 1 ? " emits" : "s emit", b),
         "constants.level=0"},
        {vetoes ? "heed the veto" : NULL, TT_RULE_TEMPLATE,
         tt_draft_text(d,
                       "%d more emit%s `%s`, which keeps places open: each unit of it raises that "
                       "threshold by {constants.heed} times its value.",
                       vetoes, vetoes == 1 ? "s" : "", v),
         "constants.heed=0"},
        {"dig far from the site", TT_RULE_TEMPLATE,
         tt_draft_text(d,
                       "An empty builder digs only under open sky, where `%s` is below "
                       "{constants.quarry}, with a "
                       "chance of {constants.dig_chance} a step.",
                       b),
         "constants.quarry=1e12"},
        {"seek missing soil", TT_RULE_MOVEMENT,
         tt_draft_text(d, "A loaded one turns towards `%s`%s (strength {constants.seek}).", b,
                       vetoes ? tt_draft_text(d, " and away from `%s`", v) : ""),
         "constants.seek=0"},
        {"leave when empty", TT_RULE_MOVEMENT,
         tt_draft_text(
             d, "An empty one turns away from `%s` until it may dig (strength {constants.leave}).",
             b),
         "constants.leave=0"},
        {"follow slopes", TT_RULE_MOVEMENT,
         "A loaded one turns {?constants.climb:uphill:downhill} and an empty one "
         "{?constants.descend:downhill:uphill} until it may dig "
         "(strengths {constants.climb} and {constants.descend}).",
         "constants.climb=0; constants.descend=0"},
    };
    for (size_t i = 0; i < TT_COUNT(rules); i++)
        if (rules[i].name)
            tt_draft_rule_add(d, rules[i]);
}

static void draft_behaviour(const shaping *s, int rung, const behaviour *how, tt_draft *d)
{
    if (s->brief->free_steps)
        tt_draft_set(d, "world.steps", tt_draft_text(d, "%d", how->steps));
    for (size_t i = 0; i < HABITS; i++) {
        double unit = i == 0 ? s->quarries[rung] : 1;
        tt_draft_tune(d, habits[i].key, unit * how->values[i], habits[i].scale,
                      unit * habits[i].low, unit * habits[i].high);
    }
}

static void draft_swarm(const shaping *s, int rung, const behaviour *how, tt_draft *d)
{
    const tt_beacon_set *it = &s->ladder->rungs[rung];
    bool vetoed = count_of(it, TT_VETO) > 0;
    draft_behaviour(s, rung, how, d);
    for (int kind = TT_BUILD; kind <= vetoed; kind++)
        draft_pheromone(s, it, kind, d);
    tt_draft_set(d, "caste.builders.count",
                 tt_draft_text(d, "%zu", TT_CLAMP(s->site.volume / CELLS_AN_AGENT, 100, 5000)));
    draft_formulas(s, vetoed, d);
    draft_words(s, it, d);
}

static tt_draft *new_draft(shaping *s)
{
    return tt_scratch_take(&s->scratch, 1, sizeof(tt_draft));
}

static tt_status share_rung(shaping *s, int rung, const behaviour *how, tt_error *error)
{
    tt_draft *d = new_draft(s);
    if (!d)
        return TT_FAIL_MEMORY(error);
    draft_swarm(s, rung, how, d);
    s->lines[rung] = tt_settings_line(&s->scratch, d->settings, d->count);
    tt_experiment *swarm = NULL;
    tt_status status = tt_draft_apply(d, s->brief->goal, &swarm, error);
    if (status == TT_OK)
        status = tt_cluster_share(s->brief->tryouts->cluster, swarm, &s->shared[rung], error);
    tt_experiment_destroy(swarm);
    tt_arena_free(&d->scratch.arena);
    return status;
}

typedef struct trial {
    int rung;
    behaviour how;
    double merit; /* the mean over the seeds */
} trial;

static tt_status try_all(shaping *s, trial *trials, size_t count, size_t seeds, tt_error *error)
{
    tt_tryouts *tryouts = s->brief->tryouts;
    tt_tryout *batch = tt_scratch_take(&s->scratch, count * seeds, sizeof *batch);
    tt_draft *drafts = tt_scratch_take(&s->scratch, count, sizeof *drafts);
    if (!batch || !drafts)
        return TT_FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++) {
        tt_draft *d = &drafts[i];
        draft_behaviour(s, trials[i].rung, &trials[i].how, d);
        const char *stage = tt_draft_text(d, "%d beacons", s->ladder->rungs[trials[i].rung].count);
        for (size_t k = 0; k < seeds; k++)
            batch[i * seeds + k] = (tt_tryout){s->shared[trials[i].rung], d->settings, d->count,
                                               tt_tryout_seed(tryouts->problem, k), .stage = stage};
    }
    tt_status status = tt_tryouts_run(tryouts, batch, count * seeds, error);
    for (size_t i = 0; i < count; i++) {
        trials[i].merit = 0;
        for (size_t k = 0; k < seeds; k++)
            trials[i].merit += batch[i * seeds + k].merit / (double)seeds;
        tt_arena_free(&drafts[i].scratch.arena);
    }
    return status;
}

static size_t best_of(const trial *trials, size_t count)
{
    size_t best = 0;
    for (size_t i = 1; i < count; i++)
        best = trials[i].merit > trials[best].merit ? i : best;
    return best;
}

/* The first guess and some that lie part of the way to random values. */
static tt_status choose_guess(shaping *s, trial *best, tt_error *error)
{
    trial trials[MOST_GUESSES];
    size_t count = TT_CLAMP(s->brief->budget / 30, 1, MOST_GUESSES);
    for (size_t i = 0; i < count; i++) {
        trials[i] = *best;
        for (size_t h = 0; h < HABITS && i > 0; h++) {
            double part = tt_random_uniform(&s->fitter.random) - 0.5,
                   *value = &trials[i].how.values[h];
            if (strcmp(habits[h].scale, "log") == 0)
                *value *= tt_pow(habits[h].high / habits[h].low, 0.6 * part);
            else
                *value += (habits[h].high - habits[h].low) * 0.6 * part;
        }
    }
    TT_TRY(try_all(s, trials, count, 1, error));
    *best = trials[best_of(trials, count)];
    return TT_OK;
}

/* Building may not have begun in earnest yet, so a poor result is given more time regardless. */
static tt_status choose_steps(shaping *s, trial *best, size_t seeds, tt_error *error)
{
    TT_TRY(try_all(s, best, 1, seeds, error));
    trial longer = *best;
    for (int i = 0; i < DOUBLINGS; i++) {
        longer.how.steps *= 2;
        TT_TRY(try_all(s, &longer, 1, seeds, error));
        if (longer.merit > best->merit + WORTH_STEPS)
            *best = longer;
        else if (best->merit > s->ladder->rungs[best->rung].iou / 2)
            break;
    }
    return TT_OK;
}

static tt_status choose_rung(shaping *s, trial *best, size_t seeds, tt_error *error)
{
    trial trials[TT_MAX_RUNGS] = {0};
    size_t count = 0;
    for (int rung = 0; rung < s->ladder->count; rung++)
        if (rung == best->rung || s->ladder->rungs[rung].iou > best->merit - 5 * WORTH_BEACONS)
            trials[count++] = (trial){rung, best->how, 0};
    TT_TRY(try_all(s, trials, count, seeds, error));
    /* Tuning closes most of the gap to the template, so that must be nearly as good too. */
    const trial *top = &trials[best_of(trials, count)], *first = trials;
    while (first->merit < top->merit - WORTH_BEACONS ||
           s->ladder->rungs[first->rung].merit <
               s->ladder->rungs[top->rung].merit - 2 * WORTH_BEACONS)
        first++;
    *best = *first;
    return TT_OK;
}

static tt_status fill_templates(const void *context, FILE *file, tt_error *error)
{
    (void)error;
    const shaping *s = context;
    tt_csv_writer out = {.file = file};
    fputs("beacons,template_iou,settings\n", file);
    for (int rung = 0; rung < s->ladder->count; rung++) {
        tt_csv_put_integer(&out, s->ladder->rungs[rung].count);
        tt_csv_put_number(&out, s->ladder->rungs[rung].iou);
        tt_csv_put_text(&out, s->lines[rung]);
        tt_csv_end_row(&out);
    }
    return TT_OK;
}

static tt_status fit(shaping *s, tt_error *error)
{
    const tt_design_brief *brief = s->brief;
    const tt_callbacks *callbacks = tt_cluster_callbacks(brief->tryouts->cluster);
    if (!(s->ladder = tt_scratch_take(&s->scratch, 1, sizeof *s->ladder)))
        return TT_FAIL_MEMORY(error);
    TT_TRY(tt_site_survey(brief->goal, &s->site, error));
    TT_TRY(tt_site_weigh(&s->site, error));
    TT_TRY(tt_fitter_start(&s->fitter, &s->site, brief->beacon_height,
                           (uint32_t)brief->tryouts->problem->options->seed, error));
    tt_inform(callbacks, "Fitting up to %d beacons to %zu cells", brief->beacons, s->site.volume);
    return tt_ladder_climb(&s->fitter, brief->beacons, callbacks, s->ladder, error);
}

static tt_status design(shaping *s, tt_draft *draft, tt_error *error)
{
    const tt_design_brief *brief = s->brief;
    const tt_world_params *world = tt_config_values(brief->goal->config, "world", &tt_world_table);
    TT_TRY(fit(s, error));
    trial best = {.how.steps = world->warmup + FIRST_STEPS * TT_MAX(world->size[0], 48) / 48};
    for (size_t i = 0; i < HABITS; i++)
        best.how.values[i] = habits[i].guess;
    for (int rung = 0; rung < s->ladder->count; rung++) {
        s->quarries[rung] = tt_beacons_quarry(&s->fitter, &s->ladder->rungs[rung]);
        TT_TRY(share_rung(s, rung, &best.how, error));
        if (s->ladder->rungs[rung].merit > s->ladder->rungs[best.rung].merit)
            best.rung = rung;
    }
    size_t seeds = brief->budget >= 100 ? SEEDS : 1;
    TT_TRY(choose_guess(s, &best, error));
    if (brief->free_steps)
        TT_TRY(choose_steps(s, &best, seeds, error));
    TT_TRY(choose_rung(s, &best, seeds, error));
    draft_swarm(s, best.rung, &best.how, draft);
    TT_TRY(tt_note_set_number(brief->folder, "beacons_used", s->ladder->rungs[best.rung].count,
                              error));
    return tt_file_replace(tt_folder_path(brief->folder), TT_TEMPLATES_FILE, fill_templates, s,
                           error);
}

tt_status tt_design_check_names(const tt_experiment *goal, tt_error *error)
{
    for (size_t i = 0; i <= HABITS; i++) {
        const char *key = i < HABITS ? habits[i].key : "constants.heed";
        if (tt_settings_find(&goal->settings, key))
            return TT_FAIL(error, TT_BAD_INPUT, "the design needs the name %s; rename yours", key);
    }
    return TT_OK;
}

tt_status tt_design_from_shape(const tt_design_brief *brief, tt_draft *draft, tt_error *error)
{
    shaping s = {.brief = brief};
    s.names[TT_BUILD] = tt_name_unused(&draft->scratch, brief->goal, "pheromone", "build");
    s.names[TT_VETO] = tt_name_unused(&draft->scratch, brief->goal, "pheromone", "veto");
    tt_status status = design(&s, draft, error);
    tt_arena_free(&s.fitter.arena);
    tt_site_clear(&s.site);
    tt_arena_free(&s.scratch.arena);
    return status;
}
