/* The life of a solver: what happens around each algorithm's create, ask and tell. */
#include "optimizer/algorithms/solver.h"

#include <stdlib.h>
#include <string.h>

#include "termitune/common/maths.h"

void *tt_solver_allocate(tt_solver *solver, size_t count, size_t size)
{
    return tt_arena_take(&solver->arena, count, size);
}

double *tt_solver_allocate_points(tt_solver *solver, size_t count)
{
    return tt_solver_allocate(solver, count * solver->genes, sizeof(double));
}

static tt_status copy_setup(tt_solver *solver, tt_error *error)
{
    tt_solver_setup *setup = &solver->setup;
    const tt_table *table = &solver->algorithm->params;
    void *params = tt_solver_allocate(solver, 1, table->size);
    double *starts = tt_solver_allocate_points(solver, setup->start_count);
    if (!params || !starts)
        return TT_FAIL_MEMORY(error);
    if (setup->params)
        memcpy(params, setup->params, table->size);
    else
        TT_TRY(tt_table_defaults(table, params, error));
    for (size_t i = 0; i < setup->start_count * solver->genes; i++)
        starts[i] = TT_CLAMP(setup->starts[i], 0, 1);
    setup->params = params;
    setup->starts = starts;
    setup->islands = TT_MAX(setup->islands, 1);
    setup->budget = TT_MAX(setup->budget, 1);
    return TT_OK;
}

static tt_status prepare(tt_solver *solver, tt_error *error)
{
    const tt_algorithm *algorithm = solver->algorithm;
    const tt_solver_setup *setup = &solver->setup;
    size_t given = setup->population;
    if (solver->genes == 0)
        return TT_FAIL(error, TT_BAD_INPUT, "there are no keys to search");
    if (given && (given < TT_POPULATION_MIN || given > TT_POPULATION_MAX))
        return TT_FAIL_KEY(error, "optimizer", "population", "%zu is not between %d and %d", given,
                           TT_POPULATION_MIN, TT_POPULATION_MAX);
    TT_TRY(copy_setup(solver, error));
    if (algorithm->check)
        TT_TRY(algorithm->check(setup, error));
    size_t population = given ? given : algorithm->population(setup);
    solver->population = TT_CLAMP(population, TT_POPULATION_MIN, TT_POPULATION_MAX);
    solver->capacity = solver->population;
    if (algorithm->create)
        TT_TRY(algorithm->create(solver, error));
    solver->points = tt_solver_allocate_points(solver, solver->capacity);
    solver->seeds = tt_solver_allocate(solver, solver->capacity, sizeof *solver->seeds);
    solver->order = tt_solver_allocate(solver, solver->capacity, sizeof *solver->order);
    solver->values = tt_solver_allocate(solver, solver->capacity, sizeof *solver->values);
    solver->immigrants = tt_solver_allocate_points(solver, TT_CANDIDATES_MAX);
    solver->best.points = tt_solver_allocate_points(solver, TT_CANDIDATES_MAX);
    solver->best_starts.points = tt_solver_allocate_points(solver, TT_CANDIDATES_MAX);
    return solver->arena.failed ? TT_FAIL_MEMORY(error) : TT_OK;
}

tt_status tt_solver_create(const tt_algorithm *algorithm, const tt_solver_setup *setup,
                           tt_solver **solver, tt_error *error)
{
    *solver = NULL;
    tt_solver *made = malloc(sizeof *made);
    if (!made)
        return TT_FAIL_MEMORY(error);
    *made =
        (tt_solver){.algorithm = algorithm, .setup = *setup, .genes = tt_space_count(setup->space)};
    made->random = tt_random_make(setup->seed, TT_PURPOSE('m', 'a', 'k', 'e'), setup->island, 0);
    tt_status status = prepare(made, error);
    if (status == TT_OK)
        *solver = made;
    else
        tt_solver_destroy(made);
    return status;
}

void tt_solver_destroy(tt_solver *solver)
{
    if (solver)
        tt_arena_free(&solver->arena);
    free(solver);
}

size_t tt_solver_population(const tt_solver *solver)
{
    return solver->population;
}

size_t tt_solver_capacity(const tt_solver *solver)
{
    return solver->capacity;
}

tt_generation tt_solver_ask(tt_solver *solver, size_t room)
{
    solver->random = tt_random_make(solver->setup.seed, TT_PURPOSE('a', 's', 'k', ' '),
                                    solver->setup.island, solver->generation);
    solver->count = solver->starts_here = 0;
    solver->algorithm->ask(solver, room);
    solver->immigrant_count = 0;
    return (tt_generation){solver->count, solver->points, solver->seeds};
}

/* A newcomer goes before its equals: it comes from a search that knows more. */
static void offer(const tt_solver *solver, tt_podium *podium, size_t index,
                  const tt_outcome *outcome)
{
    size_t place = podium->count;
    while (place > 0 && tt_outcome_compare(outcome, &podium->outcomes[place - 1]) <= 0)
        place--;
    if (outcome->failed || place == TT_CANDIDATES_MAX)
        return;
    podium->count = TT_MIN(podium->count + 1, TT_CANDIDATES_MAX);
    for (size_t i = podium->count - 1; i > place; i--) {
        podium->outcomes[i] = podium->outcomes[i - 1];
        tt_solver_copy(solver, podium->points + i * solver->genes,
                       podium->points + (i - 1) * solver->genes);
    }
    podium->outcomes[place] = *outcome;
    tt_solver_copy(solver, podium->points + place * solver->genes, tt_solver_point(solver, index));
}

void tt_solver_tell(tt_solver *solver, const tt_outcome *outcomes)
{
    tt_solver_rank(solver, outcomes);
    uint32_t last_seed = solver->first_seed;
    for (size_t i = 0; i < solver->count; i++) {
        offer(solver, i < solver->starts_here ? &solver->best_starts : &solver->best, i,
              &outcomes[i]);
        last_seed = TT_MAX(last_seed, solver->seeds[i]);
    }
    if (solver->algorithm->tell)
        solver->algorithm->tell(solver, outcomes);
    solver->first_seed = last_seed + 1;
    solver->told += solver->count;
    solver->generation++;
}

static bool same_values(const tt_solver *solver, const double *a, const double *b)
{
    const tt_space *space = solver->setup.space;
    for (size_t j = 0; j < solver->genes; j++)
        if (tt_space_active(space, a, j) &&
            tt_space_value(space, a, j) != tt_space_value(space, b, j))
            return false;
    return true;
}

/* Appends those of `more` that are new, up to `most` points in all, and returns the new count. */
static size_t append(const tt_solver *solver, double *points, size_t count, size_t most,
                     const double *more, size_t more_count)
{
    for (size_t i = 0; i < more_count && count < most; i++) {
        const double *point = more + i * solver->genes;
        size_t same = 0;
        while (same < count && !same_values(solver, point, points + same * solver->genes))
            same++;
        if (same == count)
            tt_solver_copy(solver, points + count++ * solver->genes, point);
    }
    return count;
}

size_t tt_solver_candidates(const tt_solver *solver, double *points)
{
    const tt_podium *best = &solver->best;
    const tt_podium *starts = &solver->best_starts;
    size_t count = 0;
    if (solver->algorithm->candidates) {
        size_t guesses = solver->algorithm->candidates(solver, points);
        count = append(solver, points, 0, TT_GUESSES_MAX, points, guesses);
    }
    /* The best start comes before all points that did no better. */
    if (starts->count && best->count && tt_outcome_compare(best->outcomes, starts->outcomes) < 0)
        count = append(solver, points, count, TT_CANDIDATES_MAX, best->points, 1);
    count =
        append(solver, points, count, TT_CANDIDATES_MAX, starts->points, TT_MIN(starts->count, 1));
    count = append(solver, points, count, TT_CANDIDATES_MAX, best->points, best->count);
    if (count > 0)
        return count;
    for (size_t j = 0; j < solver->genes; j++)
        points[j] = solver->setup.start_count ? solver->setup.starts[j] : 0.5;
    return 1;
}

const double *tt_solver_best_start(const tt_solver *solver, tt_outcome *outcome)
{
    *outcome = solver->best_starts.outcomes[0];
    return solver->best_starts.count ? solver->best_starts.points : NULL;
}

size_t tt_solver_emigrants(const tt_solver *solver, double *points)
{
    return solver->generation ? tt_solver_candidates(solver, points) : 0;
}

void tt_solver_immigrate(tt_solver *solver, const double *points, size_t count)
{
    solver->immigrant_count = append(solver, solver->immigrants, solver->immigrant_count,
                                     TT_CANDIDATES_MAX, points, count);
}

size_t tt_solver_elite_capacity(const tt_solver *solver)
{
    return solver->elite_capacity;
}

size_t tt_solver_elites(const tt_solver *solver, tt_elite *elites)
{
    return solver->algorithm->elites ? solver->algorithm->elites(solver, elites) : 0;
}
