/* Growing rules. Many small random sets of rules are tried, and the best that differ found lines of
 * descent. Each line gains, loses and borrows mechanisms and moves their genes; the worse half of
 * the lines is then dropped, until one is left (successive halving). From its best set, whatever
 * is not needed is taken away. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "study/design/breeding.h"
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
    MENDING_ROUNDS = 3,
    MENDING_BROOD = 8,
    POLISHING = 60, /* runs of the final search, once nothing is left to gain */
};

/* Shares of the budget; the final search has the rest. */
static const double FOUNDING = 0.14, GROWING = 0.62, PRUNING = 0.14;
/* Shares of the fitness: what a mechanism must add to be preferred, and to be kept in the end. */
static const double PARSIMONY = 0.004, NEEDED = 0.02;
/* The largest loss that moving the other genes is tried against. */
static const double MENDABLE = 0.2;
/* A fitness that cannot pass 1 is good enough from here. */
static const double PERFECT = 0.995;

typedef struct member {
    tt_rule_set set;
    int line;
    size_t born;
    double runs, sum;
    double value; /* by which members are ranked */
} member;

typedef struct growth {
    const tt_design_brief *brief;
    tt_catalogue catalogue;
    uint32_t blank;
    tt_breeder breeder;
    member members[MOST_MEMBERS], ancestors[MOST_LINES];
    size_t count, births, ancestor_count;
    size_t spent, seeds;
    double scatter, weight; /* their ratio is the square of a run's noise, as a share of its mean */
    tt_draft drafts[BATCH];
} growth;

static size_t below(growth *g, size_t count)
{
    return tt_random_below(&g->breeder.random, (uint32_t)count);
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
        tt_rule_set_draft(&g->catalogue, &members[i]->set, d);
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
        m->value =
            mean_of(m) - fabs(mean_of(m)) * (noise / sqrt(m->runs) +
                                             PARSIMONY * tt_rule_set_size(&g->catalogue, &m->set));
    qsort(g->members, g->count, sizeof *g->members, better_first);
    g->brief->tryouts->best = g->members[0].sum > TT_NO_MERIT / 2 ? mean_of(g->members) : NAN;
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
        while (twin < kept && memcmp(g->members[twin].set.has, g->members[i].set.has,
                                     sizeof g->members->set.has) != 0)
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
                tt_breed_add(&g->breeder, &batch[i]->set);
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
            child->set = parents[TT_MIN(first, second)]->set;
            tt_breed_vary(&g->breeder, &child->set, &parents[TT_MAX(first, second)]->set,
                          &g->ancestors[below(g, g->ancestor_count)].set);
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

typedef struct pruning {
    member kept;
    double full;              /* the winner's fitness */
    size_t first_seed, seeds; /* on which the winner was chosen */
    size_t end;               /* of the runs that it may spend */
} pruning;

static tt_status retry(growth *g, const pruning *p, member *it, tt_error *error)
{
    size_t next_seed = g->seeds;
    g->seeds = p->first_seed;
    it->runs = it->sum = 0;
    TT_TRY(try_members(g, &it, 1, p->seeds, "pruning", error));
    g->seeds = next_seed;
    return TT_OK;
}

/* Losses are held against the winner too, so that many small ones cannot add up. */
static bool will_do(const pruning *p, const member *it)
{
    double loss = NEEDED * fabs(p->full);
    return mean_of(it) >= TT_MAX(TT_MIN(mean_of(&p->kept), p->full) - loss, p->full - 2 * loss);
}

/* A mechanism may only make up for a badly set one, so the others get a chance to do without it. */
static tt_status mend(growth *g, const pruning *p, member *it, tt_error *error)
{
    for (int round = 0; round < MENDING_ROUNDS; round++) {
        member brood[MENDING_BROOD], *batch[MENDING_BROOD];
        for (int i = 0; i < MENDING_BROOD; i++) {
            batch[i] = &brood[i];
            brood[i] = (member){.set = it->set};
            if (i > 0)
                tt_breed_move(&g->breeder, &brood[i].set);
        }
        TT_TRY(try_members(g, batch, MENDING_BROOD, 1, "mending", error));
        *it = brood[0];
        for (int i = 1; i < MENDING_BROOD; i++)
            *it = brood[i].sum > it->sum ? brood[i] : *it;
    }
    return retry(g, p, it, error);
}

/* Leaves each mechanism out in turn. One that only comes with others goes with the last of them. */
static tt_status prune_once(growth *g, pruning *p, bool mending, tt_error *error)
{
    size_t cost = p->seeds + (mending ? p->seeds + MENDING_ROUNDS * MENDING_BROOD : 0);
    for (int m = g->catalogue.count - 1; m > 0 && g->spent + cost <= p->end; m--) {
        const tt_mechanism *it = &g->catalogue.mechanisms[m];
        if (!p->kept.set.has[m] || (it->weight == 0 && it->verb != TT_WORK))
            continue;
        member less = p->kept;
        tt_rule_set_remove(&g->catalogue, &less.set, m);
        TT_TRY(retry(g, p, &less, error));
        if (mending && !will_do(p, &less) && mean_of(&less) > p->full - MENDABLE * fabs(p->full))
            TT_TRY(mend(g, p, &less, error));
        if (will_do(p, &less))
            p->kept = less;
    }
    return TT_OK;
}

static tt_status prune(growth *g, size_t seeds, tt_rule_set *set, tt_error *error)
{
    size_t end = (size_t)((FOUNDING + GROWING + PRUNING) * (double)g->brief->budget);
    pruning p = {g->members[0], mean_of(g->members), g->seeds - seeds, seeds, end};
    TT_TRY(prune_once(g, &p, false, error));
    TT_TRY(prune_once(g, &p, true, error));
    *set = p.kept.set;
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
    size_t seeds = TT_CLAMP(g->brief->budget / 300, 1, 12);
    tryouts->total = (size_t)((FOUNDING + GROWING + PRUNING) * (double)g->brief->budget) *
                     tryouts->problem->scenario_count;
    TT_TRY(grow(g, error));
    draft->most_tuning = is_perfect(g) ? POLISHING : 0;
    TT_TRY(choose_winner(g, seeds, error));
    if (g->members[0].sum <= TT_NO_MERIT / 2)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "no set of rules gave a fitness on every seed; " TT_TRYOUTS_FILE
                       " has the status of each run");
    tt_rule_set set;
    TT_TRY(prune(g, seeds, &set, error));
    tt_rule_set_draft(&g->catalogue, &set, draft);
    return TT_OK;
}

tt_status tt_design_from_goal(const tt_design_brief *brief, tt_draft *draft, tt_error *error)
{
    growth *g = calloc(1, sizeof *g);
    if (!g)
        return TT_FAIL_MEMORY(error);
    g->brief = brief;
    g->breeder.catalogue = &g->catalogue;
    g->breeder.random = tt_random_make((uint32_t)brief->tryouts->problem->options->seed,
                                       TT_PURPOSE('g', 'r', 'o', 'w'), 0, 0);
    tt_status status = design(g, draft, error);
    free(g);
    return status;
}
