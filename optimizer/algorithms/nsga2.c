/* NSGA-II (Deb, Pratap, Agarwal and Meyarivan, 2002), with simulated binary crossover and
 * polynomial mutation. Survivors are evaluated again, and the end of the budget goes to the front
 * alone. */
#include <math.h>
#include <stdlib.h>

#include "optimizer/algorithms/members.h"
#include "termitune/common/maths.h"

/* Distribution indices: the higher, the nearer a child lies to its parent. */
#define CROSSOVER_INDEX 10.0
#define MUTATION_INDEX 15.0

static tt_status check(const tt_solver_setup *setup, tt_error *error)
{
    if (setup->objective_count < 1 || setup->objective_count > TT_OBJECTIVES_MAX)
        return TT_FAIL_KEY(error, "optimizer", "algorithm", "nsga2 takes 1 to %d scores, not %zu",
                           TT_OBJECTIVES_MAX, setup->objective_count);
    return TT_OK;
}

static size_t population(const tt_solver_setup *setup)
{
    return tt_usual_population(setup) * 2 / 3;
}

static tt_status create(tt_solver *solver, tt_error *error)
{
    tt_members *members = solver->state = tt_solver_allocate(solver, 1, sizeof *members);
    if (!members)
        return TT_FAIL_MEMORY(error);
    tt_members_create(members, solver, solver->population);
    solver->elite_capacity = solver->population;
    return TT_OK;
}

/* The members lie in order of merit, so a tournament of two takes the earlier. */
static const double *choose_parent(tt_solver *solver)
{
    const tt_member *a = tt_members_any(solver->state, solver);
    const tt_member *b = tt_members_any(solver->state, solver);
    return TT_MIN(a, b)->point;
}

static double cross(tt_random *random, const tt_gene *gene, double own, double other)
{
    if (tt_random_below(random, 2))
        return own;
    double side = tt_random_below(random, 2) ? 1 : -1;
    if (gene->kind == TT_GENE_CHOICE)
        return side > 0 ? own : other;
    double draw = tt_random_uniform(random);
    double width = tt_pow(draw < 0.5 ? 2 * draw : 0.5 / (1 - draw), 1 / (CROSSOVER_INDEX + 1));
    return (own + other + side * width * (own - other)) / 2;
}

static double mutate(tt_random *random, const tt_gene *gene, double coordinate)
{
    double draw = tt_random_uniform(random);
    if (gene->kind == TT_GENE_CHOICE)
        return draw;
    double step = 1 - tt_pow(draw, 1 / (MUTATION_INDEX + 1));
    if (gene->kind == TT_GENE_INT)
        step += 0.5 / (double)gene->levels;
    return coordinate + (tt_random_below(random, 2) ? step : -step);
}

static void breed(tt_solver *solver)
{
    const double *mother = choose_parent(solver);
    const double *father = choose_parent(solver);
    double *child = tt_solver_add(solver);
    for (size_t j = 0; j < solver->genes; j++) {
        const tt_gene *gene = tt_solver_gene(solver, j);
        double coordinate = cross(&solver->random, gene, mother[j], father[j]);
        if (tt_random_below(&solver->random, (uint32_t)solver->genes) == 0)
            coordinate = mutate(&solver->random, gene, coordinate);
        child[j] = TT_CLAMP(coordinate, 0, 1);
    }
}

/* Whether some member differs from the others, so that selection has something to go by. */
static bool has_slope(const tt_members *members, size_t objective_count)
{
    for (size_t i = 1; i < members->count; i++)
        for (size_t k = 0; k < objective_count; k++)
            if (members->items[i].rank > 0 ||
                members->items[i].mean.objectives[k] != members->items[0].mean.objectives[k])
                return true;
    return false;
}

static void ask(tt_solver *solver, size_t room)
{
    tt_members *members = solver->state;
    size_t size = TT_MIN(room, solver->population);
    size_t reserve =
        TT_MIN((members->noisy ? 6 : 2) * solver->population, (solver->told + room) / 3);
    size_t fresh = tt_members_newcomers(members, size, size / 3, room, reserve);
    tt_solver_add_waiting(solver, fresh);
    if (!has_slope(members, solver->setup.objective_count))
        tt_solver_add_hypercube(solver, fresh);
    while (solver->count < fresh)
        breed(solver);
    tt_members_repeat(members, solver, size);
}

/* Ends every comparison. The points' places in their one array are the same in every run. */
static int by_place(const tt_member *a, const tt_member *b)
{
    return (a->point > b->point) - (a->point < b->point);
}

static int descending(double a, double b)
{
    return (a < b) - (a > b);
}

/* In this order nobody is dominated by a later member. */
static int by_objectives(const void *left, const void *right)
{
    const tt_member *a = left;
    const tt_member *b = right;
    int order = descending(b->mean.violation, a->mean.violation);
    for (size_t k = 0; !order && k < TT_OBJECTIVES_MAX; k++)
        order = descending(a->mean.objectives[k], b->mean.objectives[k]);
    return order ? order : by_place(a, b);
}

static int by_rank_and_objective(const void *left, const void *right, void *objective)
{
    const tt_member *a = left;
    const tt_member *b = right;
    size_t k = *(const size_t *)objective;
    int order = descending((double)b->rank, (double)a->rank);
    order = order ? order : descending(a->mean.objectives[k], b->mean.objectives[k]);
    return order ? order : by_place(a, b);
}

static int by_merit(const void *left, const void *right)
{
    const tt_member *a = left;
    const tt_member *b = right;
    int order = descending((double)b->rank, (double)a->rank);
    order = order ? order : descending(a->crowding, b->crowding);
    return order ? order : by_place(a, b);
}

static void rank_fronts(tt_members *members, size_t objective_count)
{
    tt_member *items = members->items;
    qsort(items, members->count, sizeof *items, by_objectives);
    for (size_t i = 0; i < members->count; i++) {
        items[i].rank = 0;
        items[i].crowding = 0;
        for (size_t k = i; k-- > 0;)
            if (items[k].rank >= items[i].rank &&
                tt_outcome_dominates(&items[k].mean, &items[i].mean, objective_count))
                items[i].rank = items[k].rank + 1;
    }
}

/* Adds to each member the gap between its neighbours on its front, along objective k. */
static void add_crowding(tt_members *members, size_t k)
{
    tt_member *items = members->items;
    qsort_r(items, members->count, sizeof *items, by_rank_and_objective, &k);
    for (size_t first = 0; first < members->count;) {
        size_t last = first;
        while (last + 1 < members->count && items[last + 1].rank == items[first].rank)
            last++;
        double range = items[first].mean.objectives[k] - items[last].mean.objectives[k];
        items[first].crowding = items[last].crowding = INFINITY;
        for (size_t i = first + 1; i < last && range > 0; i++)
            items[i].crowding +=
                (items[i - 1].mean.objectives[k] - items[i + 1].mean.objectives[k]) / range;
        first = last + 1;
    }
}

static void tell(tt_solver *solver, const tt_outcome *outcomes)
{
    tt_members *members = solver->state;
    tt_members_absorb(members, solver, outcomes);
    rank_fronts(members, solver->setup.objective_count);
    for (size_t k = 0; k < solver->setup.objective_count; k++)
        add_crowding(members, k);
    qsort(members->items, members->count, sizeof *members->items, by_merit);
    members->count = TT_MIN(members->count, solver->population);
}

static size_t candidates(const tt_solver *solver, double *points)
{
    return tt_members_fittest(solver->state, solver, points);
}

static size_t elites(const tt_solver *solver, tt_elite *front)
{
    const tt_members *members = solver->state;
    size_t count = 0;
    for (size_t i = 0; i < members->count; i++)
        if (tt_member_reportable(&members->items[i]))
            front[count++] = tt_member_elite(&members->items[i]);
    return tt_elites_merge(TT_KEEPS_FRONT, solver->setup.objective_count, front, count);
}

const tt_algorithm tt_algorithm_nsga2 = {
    .name = "nsga2",
    .help = "Takes the scores as separate objectives, and finds the trade-offs between them.",
    .version = 2,
    .race_share = 0.03,
    .keeps = TT_KEEPS_FRONT,
    .check = check,
    .population = population,
    .create = create,
    .ask = ask,
    .tell = tell,
    .candidates = candidates,
    .elites = elites,
};
