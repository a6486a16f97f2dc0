/* A multi-parent genetic algorithm for noisy scores. Nobody survives a generation, and the answer
 * is a centre, so a lucky run has little say. */
#include <math.h>

#include "common/maths.h"
#include "optimizer/algorithms/solver.h"

enum { MEMORY = 4 };

typedef struct ga {
    size_t most_parents, parent_count;
    double *parents;
    double *deviations; /* of the parents of the last MEMORY generations from their means */
    size_t deviations_made;
    double *centre, *heading, *answer, *mean, *step;
    size_t bred, averaged;
} ga;

static tt_status create(tt_solver *solver, tt_error *error)
{
    ga *state = solver->state = tt_solver_allocate(solver, 1, sizeof *state);
    if (!state)
        return TT_FAIL_MEMORY(error);
    solver->capacity = TT_CLAMP(solver->setup.budget / 10, solver->population, TT_POPULATION_MAX);
    state->most_parents = TT_MAX(solver->population / 3, 2);
    state->parents = tt_solver_allocate_points(solver, state->most_parents);
    state->deviations = tt_solver_allocate_points(solver, MEMORY * state->most_parents);
    state->centre = tt_solver_allocate_points(solver, 1);
    state->heading = tt_solver_allocate_points(solver, 1);
    state->answer = tt_solver_allocate_points(solver, 1);
    state->mean = tt_solver_allocate_points(solver, 1);
    state->step = tt_solver_allocate_points(solver, 1);
    return TT_OK;
}

static const double *any_parent(tt_solver *solver)
{
    const ga *state = solver->state;
    return state->parents +
           solver->genes * tt_random_below(&solver->random, (uint32_t)state->parent_count);
}

static void draw_step(tt_solver *solver)
{
    ga *state = solver->state;
    bool combine = tt_random_uniform(&solver->random) < 0.6;
    size_t count = TT_MIN(state->deviations_made, MEMORY * state->most_parents);
    for (size_t j = 0; j < solver->genes; j++) {
        state->step[j] = 0;
        if (combine)
            continue;
        double from = any_parent(solver)[j];
        double to = any_parent(solver)[j];
        state->step[j] = (to - from) * (2 * tt_random_uniform(&solver->random) - 1) * sqrt(1.5);
    }
    for (size_t i = 0; combine && i < count; i++) {
        double weight = tt_random_normal(&solver->random) / sqrt((double)count);
        for (size_t j = 0; j < solver->genes; j++)
            state->step[j] += weight * state->deviations[i * solver->genes + j];
    }
}

static void ask(tt_solver *solver, size_t room)
{
    const ga *state = solver->state;
    tt_random *random = &solver->random;
    size_t size = TT_MIN(room, solver->generation ? solver->population : solver->capacity);
    tt_solver_add_waiting(solver, size);
    if (!state->bred)
        tt_solver_add_hypercube(solver, size);
    for (bool mirror = false; solver->count < size; mirror = !mirror) {
        if (!mirror)
            draw_step(solver);
        double *child = tt_solver_add(solver);
        for (size_t j = 0; j < solver->genes; j++) {
            double x = state->centre[j] + 0.2 * state->heading[j] +
                       (mirror ? -state->step[j] : state->step[j]);
            if (tt_solver_gene(solver, j)->kind == TT_GENE_CHOICE)
                x = tt_random_uniform(random) < 0.05 ? tt_random_uniform(random)
                                                     : any_parent(solver)[j];
            else if (tt_random_uniform(random) < 0.1 / (double)solver->genes)
                x += 0.1 * tt_random_normal(random);
            child[j] = tt_reflect(x);
        }
    }
}

static void tell(tt_solver *solver, const tt_outcome *outcomes)
{
    (void)outcomes;
    ga *state = solver->state;
    if (tt_solver_flat(solver))
        return;
    size_t genes = solver->genes;
    double count = (double)solver->count;
    double lowest = solver->values[solver->order[solver->count - 1]];
    double mean = 0;
    double variance = 0;
    for (size_t i = 0; i < solver->count; i++)
        mean += solver->values[i] / count;
    for (size_t i = 0; i < solver->count; i++)
        variance += (solver->values[i] - mean) * (solver->values[i] - mean) / count;
    state->parent_count = TT_MIN(state->most_parents, solver->count);
    for (size_t i = 0; i < state->parent_count; i++)
        tt_solver_copy(solver, state->parents + i * genes,
                       tt_solver_point(solver, solver->order[i]));
    bool late = (solver->told + solver->count) * 5 > solver->setup.budget * 4;
    state->averaged = late ? state->averaged + 1 : 0;
    for (size_t j = 0; j < genes; j++) {
        double total = 0;
        double weighted = 0;
        double slope = 0;
        state->mean[j] = 0;
        for (size_t i = 0; i < state->parent_count; i++) {
            double weight = tt_log(((double)state->parent_count + 0.5) / ((double)i + 1));
            weight = solver->values[solver->order[i]] > lowest ? weight : 0;
            total += weight;
            weighted += weight * state->parents[i * genes + j];
            state->mean[j] += state->parents[i * genes + j] / (double)state->parent_count;
        }
        for (size_t i = 0; i < solver->count; i++)
            slope += tt_solver_point(solver, i)[j] *
                     (1 + (solver->values[i] - mean) / sqrt(variance)) / count;
        double centre = TT_CLAMP(0.4 * weighted / total + 0.6 * slope, 0, 1);
        state->heading[j] = state->bred ? centre - state->centre[j] : 0;
        state->centre[j] = centre;
        state->answer[j] += (centre - state->answer[j]) / (double)TT_MAX(state->averaged, 1);
        if (tt_solver_gene(solver, j)->kind == TT_GENE_CHOICE)
            state->answer[j] = state->centre[j] = state->parents[j];
    }
    for (size_t i = 0; i < state->parent_count; i++) {
        size_t slot = state->deviations_made++ % (MEMORY * state->most_parents);
        for (size_t j = 0; j < genes; j++)
            state->deviations[slot * genes + j] = state->parents[i * genes + j] - state->mean[j];
    }
    state->bred++;
}

static size_t candidates(const tt_solver *solver, double *points)
{
    const ga *state = solver->state;
    if (!state->bred)
        return 0;
    tt_solver_copy(solver, points, state->answer);
    tt_solver_copy(solver, points + solver->genes, state->centre);
    tt_solver_copy(solver, points + 2 * solver->genes, state->parents);
    return 3;
}

const tt_algorithm tt_algorithm_ga = {
    .name = "ga",
    .help = "A multi-parent genetic algorithm for noisy scores that are 0 in most of the space.",
    .version = 1,
    .race_share = 0.05,
    .population = tt_usual_population,
    .create = create,
    .ask = ask,
    .tell = tell,
    .candidates = candidates,
};
