/* Growing rules. Many small random plans are tried, and the best that differ found lines of
 * descent. Each line gains, loses and borrows mechanisms and moves their genes; the worse half of
 * the lines is then dropped, until one is left (successive halving). From its best plan, whatever
 * is not needed is taken away. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "study/design/catalogue.h"
#include "termitune/common/maths.h"
#include "termitune/common/random.h"

enum {
    MOST_LINES = 8,
    SURVIVORS = 4, /* of a line */
    RETRIED = 2,   /* of them, in each generation */
    BROOD = 24,    /* children in a generation, at least 6 a line */
    FINALISTS = 3 * MOST_LINES,
    BATCH = 80,
    MOST_MEMBERS = FINALISTS + BATCH + MOST_LINES * SURVIVORS,
    TRUSTED_RUNS = 12,
};

/* Shares of the budget; the final search has the rest. */
static const double FOUNDING = 0.14, GROWING = 0.66;
/* Shares of the fitness: what a mechanism must add to be preferred, and to be kept in the end. */
static const double PARSIMONY = 0.004, NEEDED = 0.02;
/* A fitness that cannot pass 1 is good enough from here. */
static const double PERFECT = 0.995;

typedef struct member {
    tt_rule_set plan;
    int line;
    size_t born;
    double runs, sum;
    double value; /* by which members are ranked */
} member;

typedef struct growth {
    const tt_design_brief *brief;
    tt_catalogue catalogue;
    uint32_t blank;
    tt_random random;
    member members[MOST_MEMBERS], ancestors[MOST_LINES];
    size_t count, births, ancestor_count;
    size_t spent, seeds;
    double scatter, weight; /* their ratio is the square of a run's noise, as a share of its mean */
    tt_draft drafts[BATCH];
} growth;

static double uniform(growth *g)
{
    return tt_random_uniform(&g->random);
}

static size_t below(growth *g, size_t count)
{
    return tt_random_below(&g->random, (uint32_t)count);
}

static double mean_of(const member *m)
{
    return m->sum / m->runs;
}

static void count_run(growth *g, member *m, double merit)
{
    if (m->runs > 0 && merit > TT_NO_MERIT && m->sum > TT_NO_MERIT / 2) {
        double miss = merit - mean_of(m), both = (merit + mean_of(m)) / 2;
        g->scatter = 0.98 * g->scatter + miss * miss / (1 + 1 / m->runs);
        g->weight = 0.98 * g->weight + both * both;
    }
    m->runs++;
    m->sum += merit;
}

/* Runs each member on `seeds` new seeds, the same for all. */
static tt_status try_members(growth *g, member *const *members, size_t count, size_t seeds,
                             const char *stage, tt_error *error)
{
    tt_tryouts *tryouts = g->brief->tryouts;
    tt_tryout batch[BATCH];
    for (size_t i = 0; i < count; i++) {
        tt_draft *d = &g->drafts[i];
        d->count = d->range_count = d->rule_count = 0;
        tt_rule_set_draft(&g->catalogue, &members[i]->plan, d);
        for (size_t k = 0; k < seeds; k++)
            batch[i * seeds + k] =
                (tt_tryout){g->blank, d->settings, d->count,
                            tt_tryout_seed(tryouts->problem, g->seeds + k), .stage = stage};
    }
    tt_status status = tt_tryouts_run(tryouts, batch, count * seeds, error);
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < seeds; k++)
            count_run(g, members[i], batch[i * seeds + k].merit);
        tt_error ignored;
        if (tt_scratch_release(&g->drafts[i].scratch, &ignored) != TT_OK && status == TT_OK)
            status = TT_FAIL_MEMORY(error);
    }
    g->spent += count * seeds;
    g->seeds += seeds;
    return status;
}

static int size_of(const growth *g, const tt_rule_set *plan)
{
    int count = 0;
    for (int m = 0; m < g->catalogue.count; m++)
        count += plan->has[m];
    return count;
}

/* Where all do equally, the younger goes first, so that a line keeps moving. */
static int better_first(const void *first, const void *second)
{
    const member *a = first, *b = second;
    if (a->value != b->value)
        return a->value > b->value ? -1 : 1;
    return (a->born < b->born) - (a->born > b->born);
}

/* A mean of few runs counts for less, since the best of many such is mostly lucky. */
static void rank(growth *g)
{
    double noise = g->weight > 0 ? TT_MIN(sqrt(g->scatter / g->weight), 0.6) : 0;
    for (member *m = g->members; m < g->members + g->count; m++)
        m->value = mean_of(m) -
                   fabs(mean_of(m)) * (noise / sqrt(m->runs) + PARSIMONY * size_of(g, &m->plan));
    qsort(g->members, g->count, sizeof *g->members, better_first);
    g->brief->tryouts->best = g->members[0].sum > TT_NO_MERIT / 2 ? mean_of(g->members) : NAN;
}

static void draw_genes(growth *g, tt_rule_set *plan, int mechanism)
{
    for (int k = 0; k < TT_MECHANISM_GENES; k++)
        plan->genes[mechanism][k] = (float)uniform(g);
}

/* A pheromone that is there already is likelier to get another use. */
static void add_mechanism(growth *g, tt_rule_set *plan)
{
    const tt_catalogue *c = &g->catalogue;
    bool used[TT_MAX_SCENTS] = {false};
    for (int m = 0; m < c->count; m++)
        if (plan->has[m] && c->mechanisms[m].scent >= 0)
            used[c->mechanisms[m].scent] = true;
    double total = 0;
    int chosen = 0;
    for (int m = 0; m < c->count; m++) {
        const tt_mechanism *it = &c->mechanisms[m];
        double weight = plan->has[m] ? 0 : it->weight * (it->scent >= 0 && used[it->scent] ? 2 : 1);
        if (weight > 0 && uniform(g) * (total += weight) < weight)
            chosen = m;
    }
    const tt_rule_set before = *plan;
    tt_rule_set_add(c, plan, chosen);
    for (int m = 0; m < c->count; m++)
        if (plan->has[m] && !before.has[m])
            draw_genes(g, plan, m);
}

/* Any but the first, which every plan has; 0 if there is no other. */
static int some_mechanism(growth *g, const tt_rule_set *plan)
{
    int chosen = 0;
    for (int m = 1, seen = 0; m < g->catalogue.count; m++)
        if (plan->has[m] && below(g, (size_t)++seen) == 0)
            chosen = m;
    return chosen;
}

static void borrow_mechanism(growth *g, tt_rule_set *plan, const tt_rule_set *donor)
{
    const tt_rule_set before = *plan;
    int chosen = some_mechanism(g, donor);
    tt_rule_set_add(&g->catalogue, plan, chosen);
    for (int m = 0; m < g->catalogue.count; m++)
        if (m == chosen || (plan->has[m] && !before.has[m]))
            memcpy(plan->genes[m], donor->genes[m], sizeof plan->genes[m]);
}

/* Moves a few genes far or most of them a little. */
static void move_genes(growth *g, tt_rule_set *plan)
{
    const tt_catalogue *c = &g->catalogue;
    bool few = uniform(g) < 0.6;
    double width = few ? 0.2 : 0.07, chance = few ? 1.2 / size_of(g, plan) : 0.8;
    for (bool moved = false; !moved;)
        for (int m = 0; m < c->count; m++)
            for (int k = 0; plan->has[m] && k < c->mechanisms[m].genes; k++)
                if (uniform(g) < chance) {
                    double gene = fabs(plan->genes[m][k] + width * tt_random_normal(&g->random));
                    plan->genes[m][k] = (float)TT_CLAMP(1 - fabs(1 - gene), 0, 1);
                    moved = true;
                }
}

/* Each gene goes on from the mate's value through its own, by as much again at most. */
static void cross_genes(growth *g, tt_rule_set *plan, const tt_rule_set *mate)
{
    double part = 1.5 * uniform(g) - 1;
    for (int m = 0; m < g->catalogue.count; m++)
        for (int k = 0; plan->has[m] && mate->has[m] && k < TT_MECHANISM_GENES; k++) {
            double gene = plan->genes[m][k] + part * (mate->genes[m][k] - plan->genes[m][k]);
            plan->genes[m][k] = (float)TT_CLAMP(gene, 0, 1);
        }
}

static void vary(growth *g, tt_rule_set *plan, const tt_rule_set *mate)
{
    double draw = uniform(g);
    if (draw < 0.34) {
        for (int more = uniform(g) < 0.25 ? 2 : 1; more > 0; more--)
            add_mechanism(g, plan);
    } else if (draw < 0.41 && size_of(g, plan) > 1) {
        tt_rule_set_remove(&g->catalogue, plan, some_mechanism(g, plan));
    } else if (draw < 0.5) {
        borrow_mechanism(g, plan, &g->ancestors[below(g, g->ancestor_count)].plan);
    } else if (draw < 0.65) {
        cross_genes(g, plan, mate);
    }
    if (draw >= 0.5 || uniform(g) < 0.3)
        move_genes(g, plan);
}

static member *give_birth(growth *g, int line)
{
    member *child = &g->members[g->count++];
    *child = (member){.line = line, .born = g->births++};
    return child;
}

/* Keeps the best `most` members, and of each set of mechanisms only the best. */
static void keep_different(growth *g, size_t most)
{
    rank(g);
    size_t kept = 0;
    for (size_t i = 0; i < g->count && kept < most; i++) {
        size_t twin = 0;
        while (twin < kept && memcmp(g->members[twin].plan.has, g->members[i].plan.has,
                                     sizeof g->members->plan.has) != 0)
            twin++;
        if (twin == kept)
            g->members[kept++] = g->members[i];
    }
    g->count = kept;
}

static tt_status found_lines(growth *g, size_t lines, tt_error *error)
{
    member *batch[BATCH];
    size_t share = (size_t)(FOUNDING * (double)g->brief->budget) + 2;
    while (g->spent < share) {
        size_t count = TT_MIN(share - g->spent, BATCH);
        for (size_t i = 0; i < count; i++) {
            batch[i] = give_birth(g, 0);
            for (size_t more = 1 + below(g, 4); more > 0; more--)
                add_mechanism(g, &batch[i]->plan);
        }
        TT_TRY(try_members(g, batch, count, 1, "founding", error));
        keep_different(g, TT_MIN(3 * lines, share / 4 + 1));
    }
    for (size_t i = 0; i < g->count; i++)
        batch[i] = &g->members[i];
    TT_TRY(try_members(g, batch, g->count, 1, "founding", error));
    keep_different(g, lines);
    for (size_t i = 0; i < g->count; i++) {
        g->members[i].line = (int)i;
        g->ancestors[g->ancestor_count++] = g->members[i];
    }
    return TT_OK;
}

/* Keeps the survivors of the best `lines` lines, and notes each line's best as its ancestor. */
static size_t cull(growth *g, size_t lines)
{
    size_t sizes[MOST_LINES] = {0}, kept = 0, alive = 0;
    rank(g);
    for (size_t i = 0; i < g->count; i++) {
        size_t *size = &sizes[g->members[i].line];
        if (*size == SURVIVORS || (*size == 0 && alive == lines))
            continue;
        if ((*size)++ == 0) {
            alive++;
            g->ancestors[g->members[i].line] = g->members[i];
        }
        g->members[kept++] = g->members[i];
    }
    g->count = kept;
    return alive;
}

static tt_status breed(growth *g, size_t lines, size_t room, tt_error *error)
{
    member *batch[BATCH];
    size_t count = 0, adults = g->count;
    for (int line = 0; line < MOST_LINES; line++) {
        member *parents[SURVIVORS];
        size_t size = 0;
        for (size_t i = 0; i < adults; i++)
            if (g->members[i].line == line)
                parents[size++] = &g->members[i];
        for (size_t i = 0, most = lines > 2 ? RETRIED : SURVIVORS; i < TT_MIN(size, most); i++)
            if (parents[i]->runs < TRUSTED_RUNS && count < room)
                batch[count++] = parents[i];
        for (size_t i = 0; size > 0 && i < TT_MAX(BROOD / lines, 6) && count < room; i++) {
            size_t first = below(g, size), second = below(g, size);
            member *child = batch[count++] = give_birth(g, line);
            child->plan = parents[TT_MIN(first, second)]->plan;
            vary(g, &child->plan, &parents[TT_MAX(first, second)]->plan);
        }
    }
    return try_members(g, batch, count, 1, lines > 1 ? "competing" : "growing", error);
}

static bool is_perfect(const growth *g)
{
    return tt_experiment_fitness_is_share(g->brief->goal) && g->members[0].runs >= 6 &&
           mean_of(g->members) >= PERFECT;
}

static tt_status grow(growth *g, tt_error *error)
{
    size_t lines = MOST_LINES, stages = 4;
    for (; lines > 1 && g->brief->budget < 150 * lines; lines /= 2)
        stages--;
    TT_TRY(found_lines(g, lines, error));
    for (; lines > 0; lines /= 2) {
        size_t end = g->spent + (size_t)(GROWING * (double)g->brief->budget) / stages;
        for (size_t alive; (alive = cull(g, lines)) && g->spent < end && !is_perfect(g);)
            TT_TRY(breed(g, alive, end - g->spent, error));
    }
    return TT_OK;
}

/* The last line's survivors, on fresh seeds alone. */
static tt_status choose_winner(growth *g, size_t seeds, tt_error *error)
{
    member *batch[SURVIVORS];
    g->count = TT_MIN(g->count, seeds);
    for (size_t i = 0; i < g->count; i++) {
        batch[i] = &g->members[i];
        batch[i]->runs = batch[i]->sum = 0;
    }
    TT_TRY(try_members(g, batch, g->count, seeds, "choosing", error));
    rank(g);
    return TT_OK;
}

/* Each mechanism is left out in turn, on the seeds on which the winner was chosen. Losses are held
 * against the winner, so that many small ones cannot add up. */
static tt_status prune(growth *g, size_t seeds, tt_rule_set *plan, tt_error *error)
{
    double full = mean_of(g->members), now = full;
    size_t first_seed = g->seeds - seeds;
    *plan = g->members[0].plan;
    for (int m = g->catalogue.count - 1; m > 0 && g->spent + seeds < g->brief->budget; m--) {
        if (!plan->has[m])
            continue;
        member less = {.plan = *plan}, *batch = &less;
        tt_rule_set_remove(&g->catalogue, &less.plan, m);
        g->seeds = first_seed;
        TT_TRY(try_members(g, &batch, 1, seeds, "pruning", error));
        if (mean_of(&less) >= TT_MAX(now - NEEDED * fabs(full), full - 2 * NEEDED * fabs(full))) {
            *plan = less.plan;
            now = mean_of(&less);
        }
    }
    return TT_OK;
}

static tt_status design(growth *g, tt_draft *draft, tt_error *error)
{
    tt_tryouts *tryouts = g->brief->tryouts;
    TT_TRY(tt_catalogue_make(g->brief, &draft->scratch, &g->catalogue, error));
    tt_experiment *blank = NULL;
    tt_catalogue_blank(&g->catalogue, draft);
    TT_TRY(tt_draft_apply(draft, g->brief->goal, &blank, error));
    draft->count = 0;
    tt_status status = tt_cluster_share(tryouts->cluster, blank, &g->blank, error);
    tt_experiment_destroy(blank);
    TT_TRY(status);
    size_t seeds = TT_CLAMP(g->brief->budget / 200, 1, 16);
    tryouts->total = (size_t)((FOUNDING + GROWING + 0.05) * (double)g->brief->budget) *
                     tryouts->problem->scenario_count;
    TT_TRY(grow(g, error));
    TT_TRY(choose_winner(g, seeds, error));
    if (g->members[0].sum <= TT_NO_MERIT / 2)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "no set of rules gave a fitness on every seed; " TT_TRYOUTS_FILE
                       " has the status of each run");
    tt_rule_set plan;
    TT_TRY(prune(g, seeds, &plan, error));
    tt_rule_set_draft(&g->catalogue, &plan, draft);
    return TT_OK;
}

tt_status tt_design_from_goal(const tt_design_brief *brief, tt_draft *draft, tt_error *error)
{
    growth *g = calloc(1, sizeof *g);
    if (!g)
        return TT_FAIL_MEMORY(error);
    g->brief = brief;
    g->random = tt_random_make((uint32_t)brief->tryouts->problem->options->seed,
                               TT_PURPOSE('g', 'r', 'o', 'w'), 0, 0);
    tt_status status = design(g, draft, error);
    free(g);
    return status;
}
