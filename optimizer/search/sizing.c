#include "optimizer/search/sizing.h"

#include <math.h>

#include "termitune/common/maths.h"

/* While one island waits for its last results, the others' jobs must fill the ranks. More islands
 * would need fewer jobs, but each would have fewer parents. scripts/bench/cluster measures this. */
enum { ISLANDS = 3 };
static const double JOBS_A_RANK = 2.25;

/* With this many jobs a rank, the wait at the end of a generation is too short to matter. */
enum { JOBS_A_RANK_ALONE = 8 };

/* A search of fewer generations learns too little, so then the ranks had better idle. */
enum { FEWEST_GENERATIONS = 10 };

/* A population that is set no longer grows with the noise, so the islands together get at least
 * this times the root of the budget. */
static const double POINTS_A_ROOT = 1.5;

size_t tt_budget_for_ranks(size_t ranks)
{
    /* A tenth more for the race, and up to the next hundred. */
    return 100 * (size_t)ceil(1.1 * JOBS_A_RANK * FEWEST_GENERATIONS * (double)ranks / 100);
}

static size_t own_population(const tt_problem *problem, size_t points, size_t islands)
{
    if (problem->options->population)
        return (size_t)problem->options->population;
    tt_solver_setup setup = {.space = problem->space,
                             .params = problem->algorithm_params,
                             .islands = (uint32_t)islands,
                             .budget = TT_MAX(points / islands, 1),
                             .objective_count = problem->objective_count};
    return TT_MAX(problem->algorithm->population(&setup), TT_POPULATION_MIN);
}

static size_t parts(size_t total, size_t each)
{
    return (total + each - 1) / each;
}

tt_sizing tt_search_sizing(const tt_problem *problem, size_t points)
{
    const tt_optimizer_params *options = problem->options;
    tt_sizing sizing = {(size_t)options->islands, (size_t)options->population};
    size_t ranks = (size_t)options->workers, scenarios = problem->scenario_count;
    size_t alone = own_population(problem, points, 1);
    if (ranks < 2 || (sizing.islands == 1 && alone * scenarios >= JOBS_A_RANK_ALONE * ranks))
        return sizing;
    size_t width = parts((size_t)ceil(JOBS_A_RANK * (double)ranks), scenarios);
    width = TT_MIN(width, points / FEWEST_GENERATIONS);
    if (width < ISLANDS * TT_POPULATION_MIN && width <= alone)
        return sizing;
    if (sizing.islands == 1 && sizing.population)
        sizing.islands = TT_CLAMP(parts(width, sizing.population), 2, TT_ISLANDS_MAX);
    else if (sizing.islands == 1)
        sizing.islands = TT_CLAMP(parts(width, TT_POPULATION_MAX), ISLANDS, TT_ISLANDS_MAX);
    /* Together the islands are no smaller than the algorithm's own population. */
    size_t least = TT_MAX(alone, (size_t)(POINTS_A_ROOT * sqrt((double)points)));
    size_t each = parts(TT_MAX(width, least), 2 * sizing.islands) * 2;
    if (!sizing.population)
        sizing.population = TT_CLAMP(each, TT_POPULATION_MIN, TT_POPULATION_MAX);
    return sizing;
}
