/* A multi-parent genetic algorithm for noisy scores. Nobody survives a generation and the answer is
 * a centre, so a lucky run has little say. Two families may go on side by side for a while. */
#include <math.h>
#include <string.h>

#include "optimizer/algorithms/ga_founding.h"
#include "optimizer/algorithms/ga_recheck.h"
#include "termitune/common/maths.h"

/* Without noise a family has FEWEST + FEWEST_A_LOG * ln(genes) children.
 * Under noise it has up to MOST_A_ROOT * sqrt(budget). */
#define FEWEST 2.5
#define FEWEST_A_LOG 3
#define MOST_A_ROOT 1.2

/* The first hypercube has FIRST_A_ROOT * sqrt(budget) points, or at most this part of the budget.
 */
#define FIRST_A_ROOT 3.8
#define FIRST_SHARE 0.25

/* The part of the budget for which two families may go on side by side, and the squared distance,
 * in spreads, at which they have met. */
#define DUEL_SHARE 0.33
#define MEETING 1.5

/* Without noise, a family that is this narrow has found its hill's top. Before this progress there
 * is time to look for another. */
#define SETTLED_WIDTH 1e-7
#define LAST_NEW_START 0.8

typedef struct ga {
    tt_brood brood;
    tt_family families[2];
    bool rivals;     /* whether the second family lives */
    double duel_end; /* the progress at which one of them must go */
    /* The generation holds start points, immigrants and a recheck, then each family's children. */
    size_t bounds[3];
    tt_recheck recheck;
    /* The highest top on which a family has settled, and its level; -INFINITY before the first. */
    double *top, top_level;
} ga;

static size_t population(const tt_solver_setup *setup)
{
    return (size_t)(FEWEST + FEWEST_A_LOG * tt_log((double)tt_space_count(setup->space)));
}

static size_t largest_population(const tt_solver *solver)
{
    size_t size = (size_t)(MOST_A_ROOT * sqrt((double)solver->setup.budget));
    return solver->setup.population ? solver->population : TT_MAX(size, solver->population);
}

static size_t first_size(const tt_solver *solver)
{
    double budget = (double)solver->setup.budget;
    size_t size = (size_t)fmin(FIRST_A_ROOT * sqrt(budget), FIRST_SHARE * budget);
    size = TT_MAX(size, largest_population(solver));
    return TT_MIN(size + solver->setup.start_count, TT_POPULATION_MAX);
}

static tt_status create(tt_solver *solver, tt_error *error)
{
    ga *state = solver->state = tt_solver_allocate(solver, 1, sizeof *state);
    if (!state)
        return TT_FAIL_MEMORY(error);
    size_t most = largest_population(solver);
    size_t capacity = solver->capacity = TT_MAX(first_size(solver), 3 * most);
    state->brood = (tt_brood){
        .solver = solver,
        .fewest = solver->population,
        .most = most,
        .steps = tt_solver_allocate_points(solver, capacity),
        .rejects = tt_solver_allocate_points(solver, capacity),
        .ranked = tt_solver_allocate(solver, capacity, sizeof(size_t)),
        .step = tt_solver_allocate_points(solver, 1),
        .point = tt_solver_allocate_points(solver, 1),
        .active = tt_solver_allocate_points(solver, 1),
        .slope = tt_solver_allocate_points(solver, 1),
        .axis = tt_solver_allocate_points(solver, 1),
    };
    state->top = tt_solver_allocate_points(solver, 1);
    state->top_level = -INFINITY;
    state->recheck.point = tt_solver_allocate_points(solver, 1);
    tt_family_create(&state->families[0], solver);
    tt_family_create(&state->families[1], solver);
    return TT_OK;
}

static size_t next_size(const tt_solver *solver)
{
    const ga *state = solver->state;
    if (!state->families[0].generations)
        return solver->generation ? state->brood.most : first_size(solver);
    if (solver->setup.population)
        return solver->population;
    return (size_t)(state->families[0].size + (state->rivals ? state->families[1].size : 0) + 0.5);
}

static void ask(tt_solver *solver, size_t room)
{
    ga *state = solver->state;
    tt_brood *brood = &state->brood;
    size_t size = next_size(solver);
    /* A few points left over would make a poor last generation. */
    if (room < size + TT_MIN(size, brood->most) / 2)
        size = TT_MIN(room, solver->capacity);
    brood->progress = (double)(solver->told + size) / ((double)solver->told + (double)room);

    tt_solver_add_waiting(solver, size);
    if (!state->families[0].generations)
        tt_founding_add_points(solver, size);
    else if (solver->count < size)
        tt_recheck_ask(&state->recheck, solver);
    state->bounds[0] = solver->count;
    state->bounds[1] = size - (state->rivals ? (size - solver->count) / 2 : 0);
    state->bounds[2] = size;
    tt_family_breed(&state->families[0], brood, state->bounds[1]);
    tt_family_breed(&state->families[1], brood, state->bounds[2]);
}

/* A stranger counts only if it would be a parent, and then as if it were an outlying child. */
static void teach(tt_solver *solver, size_t side)
{
    ga *state = solver->state;
    tt_brood *brood = &state->brood;
    tt_family *family = &state->families[side];
    size_t first = state->bounds[side];
    size_t end = state->bounds[side + 1];
    brood->count = 0;
    for (size_t rank = 0; rank < solver->count; rank++) {
        size_t index = solver->order[rank];
        bool stranger = index < state->bounds[0];
        if (stranger ? state->rivals || rank >= solver->count / 2 : index < first || index >= end)
            continue;
        brood->ranked[brood->count++] = index;
        if (!stranger)
            continue;
        tt_family_step_to(family, brood, tt_solver_point(solver, index),
                          brood->steps + index * solver->genes);
        memset(brood->rejects + index * solver->genes, 0, solver->genes * sizeof(double));
    }
    tt_family_learn(family, brood);
}

static bool families_met(const tt_solver *solver)
{
    const tt_family *families = ((const ga *)solver->state)->families;
    double distance = 0;
    double spread = 0;
    for (size_t j = 0; j < solver->genes; j++) {
        if (tt_solver_is_word(solver, j))
            continue;
        double apart = families[0].centre[j] - families[1].centre[j];
        distance += apart * apart;
        spread += families[0].spread.widths[j] * families[1].spread.widths[j];
    }
    return distance < MEETING * spread;
}

/* Puts the better family first, and ends the other once it has had its chance. */
static void judge_rivals(tt_solver *solver)
{
    ga *state = solver->state;
    tt_family *families = state->families;
    if (!families[0].generations ||
        (families[1].generations && families[1].level > families[0].level)) {
        tt_family better = families[1];
        families[1] = families[0];
        families[0] = better;
    }
    state->rivals =
        families[1].generations && state->brood.progress < state->duel_end && !families_met(solver);
}

static bool has_settled(const ga *state)
{
    const tt_spread *spread = &state->families[0].spread;
    for (size_t j = 0; j < spread->genes; j++)
        if (spread->widths[j] > SETTLED_WIDTH && !tt_solver_is_word(state->brood.solver, j))
            return false;
    return state->brood.noiseless && !state->rivals && state->families[0].generations;
}

static void start_again(tt_solver *solver)
{
    ga *state = solver->state;
    tt_family *family = &state->families[0];
    if (family->level > state->top_level) {
        state->top_level = family->level;
        tt_solver_copy(solver, state->top, family->centre);
    }
    family->generations = 0;
}

static void tell(tt_solver *solver, const tt_outcome *outcomes)
{
    ga *state = solver->state;
    tt_recheck_tell(&state->recheck, solver, outcomes);
    state->brood.noiseless = tt_recheck_finds_no_noise(&state->recheck);
    state->brood.outcomes = outcomes;
    if (state->families[0].generations) {
        for (size_t side = 0; side <= state->rivals; side++)
            teach(solver, side);
    } else {
        state->rivals = tt_founding_settle(state->families, &state->brood);
        state->duel_end = state->brood.progress + DUEL_SHARE;
    }
    if (state->rivals)
        judge_rivals(solver);
    if (state->brood.progress < LAST_NEW_START && has_settled(state))
        start_again(solver);
}

static size_t candidates(const tt_solver *solver, double *points)
{
    const ga *state = solver->state;
    const tt_family *family = &state->families[0];
    const double *guesses[] = {state->top, family->answer, family->centre, family->parents};
    double level = family->generations ? family->level : -INFINITY;
    size_t first = state->top_level > level ? 0 : 1;
    size_t end = family->generations ? TT_COUNT(guesses) : 1;
    for (size_t i = first; i < end; i++)
        for (size_t j = 0; j < solver->genes; j++)
            *points++ = TT_CLAMP(guesses[i][j], 0, 1);
    return end - first;
}

const tt_algorithm tt_algorithm_ga = {
    .name = "ga",
    .help = "A multi-parent genetic algorithm for noisy scores that are 0 in most of the space.",
    .version = 3,
    .race_share = 0.05,
    .population = population,
    .create = create,
    .ask = ask,
    .tell = tell,
    .candidates = candidates,
};
