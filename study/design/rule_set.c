/* From the genes of a set of rules to settings and sentences. Every range is stated in the world's
 * own measures, so that one catalogue suits worlds of any size and length. */
#include <math.h>
#include <string.h>

#include "sim/params.h"
#include "study/design/catalogue.h"
#include "termitune/common/maths.h"

/* The most that the agents of a caste walk in a run, for each cell of the floor. */
static const double MOST_STEPS_A_CELL = 500;
/* The steps of such a caste in a whole design, which take about ten minutes of one core. */
static const double USUAL_WORK = 5e9;
/* Faster gases would need an update in nearly every step. */
static const double FASTEST_DIFFUSION = 0.03;
static const double BEACON_REACH = 4, BEACON_DIFFUSION = 0.125;
/* The final search moves a gene by this much. */
static const double LEEWAY = 0.15;

typedef struct drafting {
    const tt_catalogue *catalogue;
    const tt_rule_set *set;
    tt_draft *draft;
    /* Of the mechanism at hand. */
    const tt_mechanism *it;
    const float *genes;
    const tt_scent *scent;
    const char *caste, *section;
} drafting;

#define TEXT(w, ...) tt_draft_text((w)->draft, __VA_ARGS__)

static double between(double gene, double low, double high)
{
    return low + (high - low) * gene;
}

static double log_between(double gene, double low, double high)
{
    return low * tt_pow(high / low, gene);
}

/* These set a key of the section at hand, and return its full name. */

static const char *fix(const drafting *w, const char *name, double value)
{
    const char *key = TEXT(w, "%s.%s", w->section, name);
    tt_draft_set(w->draft, key, tt_draft_number(w->draft, value));
    return key;
}

static const char *tune_real(const drafting *w, const char *name, double gene, double low,
                             double high)
{
    const char *key = TEXT(w, "%s.%s", w->section, name);
    tt_draft_tune(w->draft, key, between(gene, low, high), "real",
                  between(TT_MAX(gene - LEEWAY, 0), low, high),
                  between(TT_MIN(gene + LEEWAY, 1), low, high));
    return key;
}

static const char *tune_log(const drafting *w, const char *name, double value, double factor,
                            double most)
{
    const char *key = TEXT(w, "%s.%s", w->section, name);
    tt_draft_tune(w->draft, key, value, "log", value / factor, TT_MIN(value * factor, most));
    return key;
}

static void say(const drafting *w, const char *name, const char *kind, const char *sentence,
                const char *off)
{
    if (w->it->caste == 1 && w->it->verb != TT_WORK)
        name = TEXT(w, "%s: %s", w->caste, name);
    tt_draft_rule_add(w->draft, (tt_draft_rule){name, kind, sentence, off});
}

static double floor_area(const tt_catalogue *c)
{
    return (double)c->size[0] * c->size[1];
}

static double most_agents(double area, int steps)
{
    return TT_CLAMP(area * TT_MIN(MOST_STEPS_A_CELL / steps, 0.25), 30, 20000);
}

static double agents_of(const tt_catalogue *c, double gene)
{
    return log_between(gene, 1.0 / 6, 1) * most_agents(floor_area(c), c->steps - c->warmup);
}

int tt_design_growing_budget(const tt_experiment *goal)
{
    const tt_world_params *world = tt_config_values(goal->config, "world", &tt_world_table);
    int steps = TT_MAX(world->steps - world->warmup, 1);
    double work = most_agents((double)world->size[0] * world->size[1], steps) * steps;
    return 100 * (int)TT_CLAMP(USUAL_WORK / work / 100, 12, 50);
}

/* The genes of the mechanism that emits a pheromone of this origin, or NULL if there is none. */
static const float *maker_of(const drafting *w, tt_scent_origin origin, const tt_scent **scent)
{
    const tt_catalogue *c = w->catalogue;
    for (*scent = c->scents; *scent < c->scents + c->scent_count; ++*scent)
        if ((*scent)->origin == origin && w->set->has[(*scent)->maker])
            return w->set->genes[(*scent)->maker];
    return NULL;
}

enum { SPACING, HEAD_START, HASTE, SEED, SHYNESS }; /* the pioneers' genes */

static double spacing_of(const tt_catalogue *c, const float *pioneers)
{
    return log_between(pioneers[SPACING], 4, TT_MAX(TT_MIN(c->size[0], c->size[1]) / 2.5, 6));
}

static double head_start_of(const tt_catalogue *c, const float *pioneers)
{
    return between(pioneers[HEAD_START], 0.1, 0.75) * (c->steps - c->warmup);
}

static double claim_reach(double spacing)
{
    return TT_MAX(spacing / 7, 1);
}

/* The steady field of one unit source. */
static double field_at(double distance, double reach, double diffusion)
{
    return tt_exp(-distance / reach) / (4 * TT_PI * diffusion * distance);
}

/* A concentration of the pheromone at hand, from near its origin at 0 to far from it at 1, and
 * then so many `cells` further. What agents lay is scaled so that a busy place has about 1. */
static double level(const drafting *w, double gene, double cells)
{
    const tt_catalogue *c = w->catalogue;
    const tt_scent *scent = w->scent;
    if (scent->origin == TT_FROM_SOURCES) {
        double distance = TT_CLAMP(between(gene, 1, scent->reach) + cells, 0, TT_LEVELS - 1.01);
        const double *levels = &scent->log_levels[(int)distance];
        return tt_exp(between(distance - floor(distance), levels[0], levels[1]));
    }
    if (scent->origin == TT_FROM_BEACONS)
        return field_at(TT_MAX(between(gene, 1, TT_MIN(c->size[0], c->size[1]) / 2.0) + cells, 0.5),
                        BEACON_REACH, BEACON_DIFFUSION);
    if (scent->origin != TT_FROM_PIONEERS)
        return log_between(gene, 10, 0.003) * tt_exp(-0.6 * cells);
    double spacing = spacing_of(c, w->set->genes[scent->maker]);
    return field_at(TT_MAX(between(gene, 1, 0.7 * spacing) + cells, 0.5), claim_reach(spacing),
                    FASTEST_DIFFUSION);
}

static void draft_work(const drafting *w)
{
    const tt_catalogue *c = w->catalogue;
    const tt_scent *claim;
    const float *pioneers = maker_of(w, TT_FROM_PIONEERS, &claim);
    double wait = pioneers ? head_start_of(c, pioneers) : 0;
    if (w->it->caste == 1)
        wait += TT_MAX(between(w->genes[3], -0.5, 0.8), 0) * (c->steps - c->warmup - wait);
    tt_draft_set(w->draft, TEXT(w, "%s.strategy", w->section), "builder");
    const char *count = fix(w, "count", floor(agents_of(c, w->genes[0])));
    const char *dig = tune_log(w, "pickup_chance", log_between(w->genes[1], 0.0002, 0.5), 2, 1);
    const char *build = tune_log(w, "deposit_chance", log_between(w->genes[2], 0.002, 1), 2, 1);
    const char *start = TEXT(w, "%s.start_step", w->section);
    if (c->warmup + (int)wait > 0)
        tt_draft_set(w->draft, start, TEXT(w, "%d", c->warmup + (int)wait));
    say(w, w->caste, TT_RULE_BASIC,
        TEXT(w,
             "{%s} %s walk at random%s. Where nothing holds them back, they dig with a chance of "
             "{%s} "
             "a step and place their pellet with one of {%s}.",
             count, w->caste, (int)wait ? TEXT(w, " from step {%s}", start) : "", dig, build),
        w->it->caste ? TEXT(w, "%s=0", count) : "");
}

/* A mechanism that is one number of its caste. The sentence has the caste and then the key. */
typedef struct habit {
    const char *name, *kind, *key, *off;
    double low, high;
    const char *before, *words, *after;
} habit;

static const habit habits[] = {
    [TT_CLIMB_LOADED] = {"climb when loaded", TT_RULE_SELF, "climb_loaded", "0", -0.7, 2.5,
                         "with a pellet turn", "uphill:downhill", "(strength"},
    [TT_CLIMB_EMPTY] = {"climb when empty", TT_RULE_SELF, "climb_empty", "0", -2, 0.7,
                        "with no pellet turn", "uphill:downhill", "(strength"},
    [TT_BUILD_BY_CURVE] = {"build by curvature", TT_RULE_SELF, "deposit_curvature", "0", -8, 8,
                           "would rather build", "on ridges:in hollows", "(strength"},
    [TT_DIG_BY_CURVE] = {"dig by curvature", TT_RULE_SELF, "pickup_curvature", "0", -8, 8,
                         "would rather dig", "on ridges:in hollows", "(strength"},
    [TT_BUILD_BY_TOUCH] = {"build at walls", TT_RULE_SELF, "deposit_untouched", "1", 0, 0.3,
                           "build less where they touch no wall or step", NULL, "(by a factor of"},
    [TT_DIG_IN_COMPANY] = {"dig in company", TT_RULE_SELF, "pickup_alone", "1", 0, 0.3,
                           "dig less when they are alone", NULL, "(by a factor of"},
    [TT_WANDER] = {"wander", TT_RULE_MOVEMENT, "turn_noise", "0.2", 0.02, 0.8,
                   "turn at random by another amount than usual", NULL, "(in radians,"},
    [TT_SIZE_PELLETS] = {"pellet size", TT_RULE_BASIC, "pellet_radius", "1.8", 1.2, 3,
                         "spread their pellets", NULL, "(over a radius of"},
    [TT_BUILD_LOW] = {"build low", TT_RULE_TEMPLATE, "deposit_highest", "inf", 1, 0,
                      "build only so high above the first ground, which is no local sense", NULL,
                      "(in cells,"},
    [TT_DIG_SHALLOW] = {"dig shallow", TT_RULE_TEMPLATE, "pickup_lowest", "-inf", -3, -0.1,
                        "dig only so deep below the first ground, which is no local sense", NULL,
                        "(in cells,"},
};

static void draft_habit(const drafting *w)
{
    const habit *h = &habits[w->it->verb];
    double high = w->it->verb == TT_BUILD_LOW ? w->catalogue->size[2] : h->high;
    const char *key = tune_real(w, h->key, w->genes[0], h->low, high);
    say(w, h->name, h->kind,
        TEXT(w, "The %s %s%s %s {%s}).", w->caste, h->before,
             h->words ? TEXT(w, " {?%s:%s}", key, h->words) : "", h->after, key),
        TEXT(w, "%s=%s", key, h->off));
}

static const char *kind_of(const tt_scent *scent)
{
    return scent->origin <= TT_FROM_BEACONS ? TT_RULE_TEMPLATE : TT_RULE_SELF;
}

static void draft_band(const drafting *w)
{
    double half = between(w->genes[1], 0.5, 2.5), low = level(w, w->genes[0], half);
    double ratio = TT_MAX(level(w, w->genes[0], -half) / low, 1.1);
    const char *from = tune_log(w, "deposit_low", low, 1.4, 1e12);
    const char *to = fix(w, "deposit_high", low * ratio);
    tt_draft_range(w->draft, to,
                   TEXT(w, "ratio %s %s %s", from, tt_draft_number(w->draft, tt_pow(ratio, 0.6)),
                        tt_draft_number(w->draft, tt_pow(ratio, 1.5))));
    say(w, TEXT(w, "build in a band of %s", w->scent->name), kind_of(w->scent),
        TEXT(w, "The %s build only where `%s` lies between {%s} and {%s}.", w->caste,
             w->scent->name, from, to),
        TEXT(w, "%s=0; %s=inf", from, to));
}

/* Building where pellets lie already must begin somewhere, so a little of the chance remains. */
static void draft_threshold(const drafting *w)
{
    tt_verb verb = w->it->verb;
    bool builds = verb < TT_DIG_BELOW, above = verb == TT_BUILD_ABOVE || verb == TT_DIG_ABOVE;
    const char *action = builds ? "build" : "dig", *side = above ? "above" : "below";
    const char *key =
        tune_log(w, TEXT(w, "%s_%s", builds ? "deposit" : "pickup", above ? "low" : "high"),
                 level(w, w->genes[0], 0), 1.6, 1e12);
    const char *rest = "";
    if (w->it->genes > 1)
        rest = TEXT(w, ", and elsewhere with {%s} of the chance",
                    tune_log(w, "deposit_floor", log_between(w->genes[1], 1e-5, 0.1), 2, 1));
    say(w, TEXT(w, "%s where %s is %s", action, w->scent->name, above ? "strong" : "faint"),
        kind_of(w->scent),
        TEXT(w, "The %s %s %swhere `%s` is %s {%s}%s.", w->caste, action, *rest ? "" : "only ",
             w->scent->name, side, key, rest),
        TEXT(w, "%s=%s", key, above ? "0" : "inf"));
}

static void draft_following(const drafting *w)
{
    bool loaded = w->it->verb == TT_FOLLOW_LOADED;
    const char *key = loaded ? tune_real(w, "attract_loaded", w->genes[0], -1.5, 4)
                             : tune_real(w, "attract_empty", w->genes[0], -3, 1.5);
    tune_log(w, "faint", TT_MAX(level(w, w->genes[1], 6), 1e-11), 3, 1e6);
    if (loaded) {
        drafting caste = *w;
        caste.section = TEXT(w, "caste.%s", w->caste);
        tune_real(&caste, "antenna_length", w->genes[2], 0.7, 3.5);
    }
    say(w, TEXT(w, "follow %s when %s", w->scent->name, loaded ? "loaded" : "empty"),
        kind_of(w->scent),
        TEXT(w, "The %s with %s pellet turn {?%s:towards:away from} `%s` (strength {%s}).",
             w->caste, loaded ? "a" : "no", key, w->scent->name, key),
        TEXT(w, "%s=0", key));
}

static void spread(drafting *w, double diffusion, double reach)
{
    w->section = TEXT(w, "pheromone.%s", w->scent->name);
    fix(w, "diffusion", diffusion);
    fix(w, "decay", diffusion / (reach * reach));
    fix(w, "permeability", 1);
    fix(w, "interval", 0);
}

enum { REACH, LIFETIME, LOAD }; /* the genes of a pheromone that is laid */

static double lifetime_of(const tt_catalogue *c, const float *genes, double *reach)
{
    double time = c->steps - c->warmup;
    *reach = log_between(genes[REACH], 0.7, 5);
    return TT_MAX(log_between(genes[LIFETIME], time / 50, 4 * time),
                  *reach * *reach / FASTEST_DIFFUSION);
}

/* So much that a hundred marks over the run make about 1. */
static double mark_of(const tt_catalogue *c, const float *genes)
{
    double reach, lifetime = lifetime_of(c, genes, &reach), time = c->steps - c->warmup;
    return 4 * TT_PI * reach * reach * (time / lifetime + 1) / 100 / (1 + lifetime / time / 2);
}

static void draft_laying(drafting *w)
{
    const tt_catalogue *c = w->catalogue;
    double reach, lifetime = lifetime_of(c, w->genes, &reach), amount = mark_of(c, w->genes);
    const char *name = w->scent->name, *off = "";
    const char *key = w->scent->origin == TT_FROM_PELLETS ? "mark_deposit" : "mark_pickup";
    const char *when = w->scent->origin == TT_FROM_PELLETS ? "with each pellet" : "where they dig";
    if (w->scent->given) {
        const tt_pheromone_params *given = tt_config_values(
            c->brief->goal->config, TEXT(w, "pheromone.%s", name), &tt_pheromone_table);
        lifetime = 1 / ((given->phase == TT_PHASE_LIQUID ? given->evaporation : given->decay) +
                        1.0 / c->steps);
    } else {
        spread(w, reach * reach / lifetime, reach);
    }
    if (w->scent->origin == TT_FROM_WALKING) {
        bool loaded = w->genes[LOAD] > 0.5;
        key = loaded ? "lay_loaded" : "lay_empty";
        when = loaded ? "as they walk with a pellet" : "as they walk with no pellet";
        amount =
            reach * floor_area(c) / agents_of(c, w->set->genes[0][0]) / TT_MIN(lifetime, c->steps);
    }
    for (int m = 0; m < c->count; m++)
        if (w->set->has[m] && c->mechanisms[m].verb == TT_WORK) {
            w->section = TEXT(w, "caste.%s.%s", tt_caste_names[c->mechanisms[m].caste], name);
            off = TEXT(w, "%s%s%s=0", off, *off ? "; " : "", fix(w, key, amount));
        }
    say(w, TEXT(w, "lay %s", name), TT_RULE_SELF,
        TEXT(w, "They leave `%s` %s%s.", name, when,
             w->scent->given
                 ? ""
                 : TEXT(w, ", which spreads about %.1f cells and lasts about %.0f steps", reach,
                        lifetime)),
        off);
}

/* Their claim is a liquid that lasts, so each of their pellets becomes a steady source. */
static void draft_pioneers(drafting *w)
{
    const tt_catalogue *c = w->catalogue;
    const char *name = w->scent->name;
    double spacing = spacing_of(c, w->genes), reach = claim_reach(spacing);
    double sites = floor_area(c) / (spacing * spacing), count = ceil(TT_CLAMP(sites / 2, 2, 500));
    double attempts = sites * log_between(w->genes[HASTE], 1, 8);
    spread(w, FASTEST_DIFFUSION, reach);
    tt_draft_set(w->draft, TEXT(w, "%s.phase", w->section), "liquid");
    fix(w, "evaporation", 1e-6);
    fix(w, "vapour", 1e6);
    w->section = "caste.pioneers";
    tt_draft_set(w->draft, "caste.pioneers.strategy", "builder");
    const char *many = fix(w, "count", count);
    fix(w, "pickup_chance", 0.1);
    tune_log(w, "deposit_chance", TT_MIN(attempts / count / head_start_of(c, w->genes), 1), 1.8, 1);
    w->section = TEXT(w, "caste.pioneers.%s", name);
    fix(w, "mark_deposit", 1);
    fix(w, "faint", 1e-11);
    tune_real(w, "attract_loaded", 1 - w->genes[SHYNESS], -8, 0);
    const char *bar =
        tune_log(w, "deposit_high", field_at(spacing, reach, FASTEST_DIFFUSION), 3, 1e6);
    const tt_scent *cement;
    const float *marking = maker_of(w, TT_FROM_PELLETS, &cement);
    if (marking) {
        w->section = TEXT(w, "caste.pioneers.%s", cement->name);
        tune_log(w, "mark_deposit", mark_of(c, marking) * log_between(w->genes[SEED], 30, 3000), 2,
                 1e6);
    }
    say(w, "pioneers", TT_RULE_SELF,
        TEXT(w,
             "{%s} pioneers go first. They shun `%s`, and only where it is below {%s} do they now "
             "and "
             "then place a pellet, which gives off `%s` from then on%s.",
             many, name, bar, name,
             marking ? TEXT(w, " and smells strongly of `%s`", cement->name) : ""),
        TEXT(w, "%s=0", many));
}

static void draft_beacon(drafting *w)
{
    const tt_catalogue *c = w->catalogue;
    const char *name = c->beacons[w->it - c->mechanisms - w->scent->maker];
    spread(w, BEACON_DIFFUSION, BEACON_REACH);
    tt_draft_set(w->draft, TEXT(w, "%s.settled", w->section), "on");
    double highest = TT_MIN(c->brief->beacon_height, (c->size[2] - c->ground - 1) / 2.0);
    w->section = TEXT(w, "source.%s", name);
    tt_draft_set(w->draft, TEXT(w, "%s.pheromone", w->section), w->scent->name);
    const char *at = TEXT(w, "%s.at", w->section);
    tt_draft_set(w->draft, at,
                 TEXT(w, "%s %s ground+%s",
                      tt_draft_number(w->draft, between(w->genes[0], 1, c->size[0] - 2)),
                      tt_draft_number(w->draft, between(w->genes[1], 1, c->size[1] - 2)),
                      tt_draft_number(w->draft, w->genes[2] * TT_MAX(highest, 0))));
    say(w, name, TT_RULE_TEMPLATE, TEXT(w, "A beacon at {%s} emits `%s`.", at, w->scent->name),
        TEXT(w, "%s=0", fix(w, "rate", 1)));
}

static void draft_mechanism(drafting *w)
{
    tt_verb verb = w->it->verb;
    if (verb == TT_WORK)
        draft_work(w);
    else if (!w->scent)
        draft_habit(w);
    else if (verb == TT_BUILD_WITHIN)
        draft_band(w);
    else if (verb < TT_FOLLOW_LOADED)
        draft_threshold(w);
    else if (verb < TT_EMIT)
        draft_following(w);
    else if (w->scent->origin == TT_FROM_BEACONS)
        draft_beacon(w);
    else if (w->scent->origin == TT_FROM_PIONEERS)
        draft_pioneers(w);
    else
        draft_laying(w);
}

void tt_rule_set_draft(const tt_catalogue *c, const tt_rule_set *set, tt_draft *draft)
{
    for (int m = 0; m < c->count; m++) {
        const tt_mechanism *it = &c->mechanisms[m];
        drafting w = {c,
                      set,
                      draft,
                      it,
                      set->genes[m],
                      it->scent < 0 ? NULL : &c->scents[it->scent],
                      tt_caste_names[it->caste == 1],
                      ""};
        if (!set->has[m])
            continue;
        w.section =
            TEXT(&w, "caste.%s%s%s", w.caste, w.scent ? "." : "", w.scent ? w.scent->name : "");
        draft_mechanism(&w);
    }
}
