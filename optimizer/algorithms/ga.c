/* A multi-parent genetic algorithm for noisy scores. Nobody survives a generation and the answer is
 * a centre, so a lucky run has little say. A centre between two hills is worth nothing, so if the
 * first parents fall into two camps, each founds a family and the better one goes on. */
#include <math.h>
#include <string.h>

#include "optimizer/algorithms/ga_family.h"
#include "termitune/common/maths.h"

enum { SMALLEST_FAMILY = 6 };

/* Without noise a family has FEWEST + FEWEST_A_LOG * ln(genes) children.
 * Under noise it has up to MOST_A_ROOT * sqrt(budget). */
#define FEWEST 3
#define FEWEST_A_LOG 3
#define MOST_A_ROOT 1.0

/* The first hypercube has FIRST_A_ROOT * sqrt(budget) points, or at most this part of the budget.
 */
#define FIRST_A_ROOT 3.0
#define FIRST_SHARE 0.22

/* The founders, and the points that are searched for camps, as parts of the largest family. A
 * camp's weaker points lie between the hills, so only its very best become founders. */
#define FOUNDERS 0.5
#define CAMP_POINTS 0.4
#define CAMP_FOUNDERS 0.07

/* Points form camps if their variance along some axis is this part of the most that chance gives.
 */
#define CAMPS_APART 0.75

/* The part of the budget for which two families may go on side by side, and the squared distance,
 * in spreads, at which they have met. */
#define DUEL_SHARE 0.28
#define MEETING 1.5

typedef struct ga {
    tt_brood brood;
    tt_family families[2];
    bool rivals;     /* whether the second family lives */
    double duel_end; /* the progress at which one of them must go */
    /* The generation holds start points and immigrants, then each family's children. */
    size_t bounds[3];
    double *axis; /* along which the camps lie apart */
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
    };
    state->axis = tt_solver_allocate_points(solver, 1);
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
        tt_solver_add_hypercube(solver, size);
    state->bounds[0] = solver->count;
    state->bounds[1] = size - (state->rivals ? (size - solver->count) / 2 : 0);
    state->bounds[2] = size;
    tt_family_breed(&state->families[0], brood, state->bounds[1]);
    tt_family_breed(&state->families[1], brood, state->bounds[2]);
}

/* How far along the axis the point of this rank lies from the middle of the cube. */
static double place(const tt_solver *solver, size_t rank)
{
    const ga *state = solver->state;
    const double *point = tt_solver_point(solver, solver->order[rank]);
    double sum = 0;
    for (size_t j = 0; j < solver->genes; j++)
        sum += (point[j] - 0.5) * state->axis[j];
    return sum;
}

/* Finds the axis along which the best `count` points vary most, by power iteration. Returns their
 * variance along it, and their mean place in `middle`. */
static double find_axis(tt_solver *solver, size_t count, double *middle)
{
    ga *state = solver->state;
    double *next = state->brood.step;
    double variance = 0;
    for (size_t j = 0; j < solver->genes; j++)
        next[j] = tt_random_normal(&solver->random);
    for (int round = 0; round < 20; round++) {
        double length = 1e-300;
        for (size_t j = 0; j < solver->genes; j++) {
            next[j] = tt_solver_gene(solver, j)->kind == TT_GENE_CHOICE ? 0 : next[j];
            length += next[j] * next[j];
        }
        for (size_t j = 0; j < solver->genes; j++) {
            state->axis[j] = next[j] / sqrt(length);
            next[j] = 0;
        }
        *middle = variance = 0;
        for (size_t rank = 0; rank < count; rank++)
            *middle += place(solver, rank) / (double)count;
        for (size_t rank = 0; rank < count; rank++) {
            double offset = place(solver, rank) - *middle;
            variance += offset * offset / (double)count;
            for (size_t j = 0; j < solver->genes; j++)
                next[j] += offset * tt_solver_point(solver, solver->order[rank])[j];
        }
    }
    return variance;
}

/* Whether the best points of a hypercube lie further apart, along some axis, than chance explains:
 * for n uniform points in d dimensions the largest variance is about (1 + sqrt(d / n))^2 / 12. */
static bool find_camps(tt_solver *solver, size_t most, double *middle)
{
    double lowest = solver->values[solver->order[solver->count - 1]];
    size_t count = 0;
    while (count < most && solver->values[solver->order[count]] > lowest)
        count++;
    if (count < SMALLEST_FAMILY || ((ga *)solver->state)->brood.most < 2 * SMALLEST_FAMILY)
        return false;
    double chance = 1 + sqrt((double)solver->genes / (double)count);
    return find_axis(solver, count, middle) > CAMPS_APART * chance * chance / 12;
}

static void found_families(tt_solver *solver)
{
    ga *state = solver->state;
    tt_brood *brood = &state->brood;
    double middle = 0, most = (double)brood->most;
    size_t campers = (size_t)(CAMP_POINTS * most);
    bool camps = find_camps(solver, TT_MIN(campers, solver->count / 2), &middle);
    size_t parents = (size_t)(camps ? CAMP_FOUNDERS * most + 1 : FOUNDERS * most);
    for (size_t side = 0; side <= camps; side++) {
        brood->count = 0;
        for (size_t rank = 0; rank < solver->count; rank++)
            if (!camps || (place(solver, rank) > middle) == side)
                brood->ranked[brood->count++] = solver->order[rank];
        tt_family_found(&state->families[side], brood, parents);
    }
    state->rivals = camps;
    state->duel_end = brood->progress + DUEL_SHARE;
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
        if (tt_solver_gene(solver, j)->kind == TT_GENE_CHOICE)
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

static void tell(tt_solver *solver, const tt_outcome *outcomes)
{
    ga *state = solver->state;
    state->brood.outcomes = outcomes;
    if (state->families[0].generations)
        for (size_t side = 0; side <= state->rivals; side++)
            teach(solver, side);
    else
        found_families(solver);
    if (state->rivals)
        judge_rivals(solver);
}

static size_t candidates(const tt_solver *solver, double *points)
{
    const ga *state = solver->state;
    const tt_family *family = &state->families[0];
    if (!family->generations)
        return 0;
    const double *guesses[] = {family->answer, family->centre, family->parents};
    for (size_t i = 0; i < TT_COUNT(guesses); i++)
        for (size_t j = 0; j < solver->genes; j++)
            *points++ = TT_CLAMP(guesses[i][j], 0, 1);
    return TT_COUNT(guesses);
}

const tt_algorithm tt_algorithm_ga = {
    .name = "ga",
    .help = "A multi-parent genetic algorithm for noisy scores that are 0 in most of the space.",
    .version = 2,
    .race_share = 0.05,
    .population = population,
    .create = create,
    .ask = ask,
    .tell = tell,
    .candidates = candidates,
};
