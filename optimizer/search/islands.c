#include "optimizer/search/islands.h"

#include <stdlib.h>
#include <string.h>

#include "optimizer/search/sizing.h"
#include "termitune/common/maths.h"

/* Migrants take at most one place in this many. */
enum { PLACES_A_MIGRANT = 8 };

static size_t share(size_t total, size_t parts, size_t index)
{
    return total / parts + (index < total % parts);
}

tt_status tt_islands_init(tt_islands *islands, const tt_problem *problem, size_t budget,
                          const double *starts, size_t start_count, tt_error *error)
{
    tt_sizing sizing = tt_search_sizing(problem, budget);
    size_t count = sizing.islands;
    size_t genes = tt_space_count(problem->space);
    *islands = (tt_islands){problem, calloc(count, sizeof(tt_island)), 0, genes,
                            calloc(TT_CANDIDATES_MAX * genes, sizeof(double))};
    if (!islands->items || !islands->migrants)
        return TT_FAIL_MEMORY(error);
    for (size_t i = 0, dealt = 0; i < count; i++) {
        tt_solver_setup setup = {.space = problem->space,
                                 .params = problem->algorithm_params,
                                 .seed = (uint32_t)problem->options->seed,
                                 .island = (uint32_t)i,
                                 .islands = (uint32_t)count,
                                 .budget = share(budget, count, i),
                                 .population = sizing.population,
                                 .objective_count = problem->objective_count,
                                 .starts = starts ? starts + dealt * genes : NULL,
                                 .start_count = share(start_count, count, i)};
        dealt += setup.start_count;
        tt_island *island = &islands->items[i];
        TT_TRY(tt_solver_create(problem->algorithm, &setup, &island->solver, error));
        islands->count++;
        island->outcomes = calloc(tt_solver_capacity(island->solver), sizeof *island->outcomes);
        island->late = calloc(tt_solver_capacity(island->solver), sizeof *island->late);
        if (!island->outcomes || !island->late)
            return TT_FAIL_MEMORY(error);
    }
    return TT_OK;
}

void tt_islands_clear(tt_islands *islands)
{
    for (size_t i = 0; i < islands->count; i++) {
        tt_solver_destroy(islands->items[i].solver);
        free(islands->items[i].outcomes);
        free(islands->items[i].late);
    }
    free(islands->items);
    free(islands->migrants);
    *islands = (tt_islands){0};
}

void tt_islands_allow(tt_islands *islands, size_t points)
{
    for (size_t i = 0; i < islands->count; i++)
        islands->items[i].room = share(points, islands->count, i);
}

static void migrate(tt_islands *islands, size_t index, size_t generation)
{
    size_t interval = (size_t)islands->problem->options->migration;
    tt_island *to = &islands->items[index];
    const tt_island *from = &islands->items[(index + islands->count - 1) % islands->count];
    if (from == to || !from->told || !to->told || interval == 0 || generation % interval != 0)
        return;
    size_t count = tt_solver_emigrants(from->solver, islands->migrants);
    size_t most = TT_MAX(1, tt_solver_population(to->solver) / PLACES_A_MIGRANT);
    tt_solver_immigrate(to->solver, islands->migrants, TT_MIN(count, most));
}

void tt_islands_ask(tt_islands *islands, size_t index, size_t generation)
{
    tt_island *island = &islands->items[index];
    migrate(islands, index, generation);
    island->asked = tt_solver_ask(island->solver, island->room);
    island->generation = generation;
    island->room -= island->asked.count;
}

void tt_islands_tell(tt_islands *islands, size_t index)
{
    tt_island *island = &islands->items[index];
    tt_solver_tell(island->solver, island->outcomes);
    island->told = true;
}

static bool is_among(const double *point, const double *points, size_t count, size_t genes)
{
    for (size_t i = 0; i < count; i++) {
        size_t same = 0;
        while (same < genes && point[same] == points[i * genes + same])
            same++;
        if (same == genes)
            return true;
    }
    return false;
}

size_t tt_islands_candidates(const tt_islands *islands, size_t most, double *points, size_t *homes)
{
    size_t count = 0;
    size_t genes = islands->genes;
    for (size_t place = 0; place < TT_CANDIDATES_MAX; place++) {
        for (size_t i = 0; i < islands->count && count < most; i++) {
            const double *point = islands->migrants + place * genes;
            if (!islands->items[i].told ||
                tt_solver_candidates(islands->items[i].solver, islands->migrants) <= place ||
                is_among(point, points, count, genes))
                continue;
            memcpy(points + count * genes, point, genes * sizeof *point);
            homes[count++] = i;
        }
    }
    return count;
}

static const double *best_start(const tt_islands *islands, size_t *home)
{
    const double *best = NULL;
    tt_outcome to_beat = {0};
    for (size_t i = 0; i < islands->count; i++) {
        tt_outcome outcome;
        const double *point = tt_solver_best_start(islands->items[i].solver, &outcome);
        if (!point || (best && tt_outcome_compare(&outcome, &to_beat) >= 0))
            continue;
        best = point;
        to_beat = outcome;
        *home = i;
    }
    return best;
}

size_t tt_islands_racers(const tt_islands *islands, size_t most, double *points, size_t *homes)
{
    size_t count = tt_islands_candidates(islands, most, points, homes), home = 0;
    const double *start = best_start(islands, &home);
    if (!start || most < 2 || is_among(start, points, count, islands->genes))
        return count;
    size_t place = TT_MIN(count, most - 1);
    memcpy(points + place * islands->genes, start, islands->genes * sizeof *start);
    homes[place] = home;
    return place + 1;
}

tt_status tt_islands_elites(const tt_islands *islands, tt_elite **elites, size_t *count,
                            tt_error *error)
{
    size_t capacity = 1;
    for (size_t i = 0; i < islands->count; i++)
        capacity += tt_solver_elite_capacity(islands->items[i].solver);
    *count = 0;
    *elites = calloc(capacity, sizeof **elites);
    if (!*elites)
        return TT_FAIL_MEMORY(error);
    for (size_t i = 0; i < islands->count; i++)
        *count += tt_solver_elites(islands->items[i].solver, *elites + *count);
    const tt_problem *problem = islands->problem;
    *count = tt_elites_merge(problem->algorithm->keeps, problem->objective_count, *elites, *count);
    return TT_OK;
}
