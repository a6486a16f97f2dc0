/* Filling a generation with points, and ranking it. */
#include <math.h>
#include <stdlib.h>

#include "optimizer/algorithms/solver.h"
#include "termitune/common/maths.h"

double *tt_solver_add(tt_solver *solver)
{
    solver->seeds[solver->count] = solver->first_seed;
    return tt_solver_point(solver, solver->count++);
}

void tt_solver_add_repeat(tt_solver *solver, const double *point, uint32_t repeat)
{
    tt_solver_copy(solver, tt_solver_add(solver), point);
    solver->seeds[solver->count - 1] += repeat;
}

void tt_solver_add_waiting(tt_solver *solver, size_t size)
{
    const tt_solver_setup *setup = &solver->setup;
    while (solver->count < size && solver->starts_asked < setup->start_count)
        tt_solver_add_repeat(solver, setup->starts + solver->starts_asked++ * solver->genes, 0);
    solver->starts_here = solver->count;
    for (size_t i = 0; i < solver->immigrant_count && solver->count < size / 4; i++)
        tt_solver_add_repeat(solver, solver->immigrants + i * solver->genes, 0);
}

void tt_solver_add_hypercube(tt_solver *solver, size_t size)
{
    size_t first = solver->count;
    size_t count = size - first;
    for (size_t i = 0; i < count; i++) {
        double *point = tt_solver_add(solver);
        for (size_t j = 0; j < solver->genes; j++) {
            uint32_t place = tt_random_below(&solver->random, (uint32_t)i + 1);
            double *other = tt_solver_point(solver, first + place);
            point[j] = other[j];
            other[j] = ((double)i + tt_random_uniform(&solver->random)) / (double)count;
        }
    }
}

double tt_reflect(double coordinate)
{
    double folded = fabs(coordinate - 2 * floor(coordinate / 2 + 0.5));
    return TT_CLAMP(folded, 0, 1);
}

int tt_outcome_compare(const tt_outcome *a, const tt_outcome *b)
{
    if (a->failed || b->failed)
        return a->failed - b->failed;
    if (a->violation != b->violation)
        return a->violation < b->violation ? -1 : 1;
    return (a->fitness < b->fitness) - (a->fitness > b->fitness);
}

static int by_outcome(const void *left, const void *right, void *context)
{
    const tt_outcome *outcomes = context;
    size_t a = *(const size_t *)left;
    size_t b = *(const size_t *)right;
    int order = tt_outcome_compare(&outcomes[a], &outcomes[b]);
    return order ? order : (a > b) - (a < b);
}

void tt_solver_rank(tt_solver *solver, const tt_outcome *outcomes)
{
    size_t *order = solver->order;
    for (size_t i = 0; i < solver->count; i++)
        order[i] = i;
    qsort_r(order, solver->count, sizeof *order, by_outcome, (void *)outcomes);

    solver->hopeless = outcomes[order[0]].failed || outcomes[order[0]].violation > 0;
    double value = 0;
    double step = 1; /* between the ranks of those that break a limit */
    for (size_t rank = 0; rank < solver->count; rank++) {
        const tt_outcome *outcome = &outcomes[order[rank]];
        if (!outcome->failed && outcome->violation <= 0) {
            /* Bounded, so that sums of squares stay finite. */
            value = TT_CLAMP(outcome->fitness, -1e100, 1e100);
            double range = rank ? solver->values[order[0]] - value : 0;
            step = (range > 0 ? range : 1 + fabs(value)) / (double)(rank + 1);
        } else if (!outcome->failed && rank > 0 &&
                   tt_outcome_compare(outcome, &outcomes[order[rank - 1]]) != 0) {
            value -= step;
        }
        solver->values[order[rank]] = value;
    }
}

bool tt_solver_flat(const tt_solver *solver)
{
    return solver->values[solver->order[0]] == solver->values[solver->order[solver->count - 1]];
}

size_t tt_usual_population(const tt_solver_setup *setup)
{
    return 2 * (size_t)(0.6 * sqrt((double)setup->budget) + 0.5);
}
