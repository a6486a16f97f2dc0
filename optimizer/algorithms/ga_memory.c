#include "optimizer/algorithms/ga_memory.h"

#include <math.h>
#include <stdlib.h>

#include "termitune/common/maths.h"

/* A fit takes the cube of this. */
#define MOST_RUNS 128

/* Two words of a choice lie as far apart, squared, as two children do in any other gene. */
#define WORDS_APART 2.0

/* The targets are the logits of the ranks, with the tails cut short by these. */
#define BOTTOM_MARGIN 0.08
#define TOP_MARGIN 0.2

/* The part of a run's luck that selection takes from it. */
#define LUCK_REMOVED 0.7

void tt_ga_memory_create(tt_ga_memory *memory, tt_solver *solver)
{
    size_t capacity = solver->genes <= TT_SPREAD_MOST_CORRELATED ? MOST_RUNS : 0;
    *memory = (tt_ga_memory){.solver = solver,
                             .capacity = capacity,
                             .points = tt_solver_allocate_points(solver, capacity),
                             .runs = tt_solver_allocate(solver, capacity, sizeof *memory->runs),
                             .order = tt_solver_allocate(solver, capacity, sizeof(size_t)),
                             .merits = tt_solver_allocate(solver, capacity, sizeof(double)),
                             .centre = tt_solver_allocate_points(solver, 1),
                             .step = tt_solver_allocate_points(solver, 1),
                             .features = tt_solver_allocate_points(solver, 1)};
    tt_spread_create(&memory->frame, solver);
    tt_surrogate_create(&memory->model, solver, capacity);
    for (size_t j = 0; memory->model.farthest && j < solver->genes; j++)
        memory->model.farthest[j] = tt_solver_is_word(solver, j) ? WORDS_APART : INFINITY;
}

void tt_ga_memory_add(tt_ga_memory *memory, size_t index, const tt_outcome *outcome)
{
    if (memory->capacity == 0)
        return;
    const tt_solver *solver = memory->solver;
    size_t place = memory->added++ % memory->capacity;
    tt_solver_copy(solver, memory->points + place * solver->genes, tt_solver_point(solver, index));
    memory->runs[place] = (tt_recollection){*outcome, solver->seeds[index]};
}

static size_t place_of(const tt_ga_memory *memory, size_t age)
{
    return (memory->added - 1 - age) % memory->capacity;
}

static const tt_outcome *outcome_of(const tt_ga_memory *memory, size_t age)
{
    return &memory->runs[place_of(memory, age)].outcome;
}

/* The features are the white step from the centre, and the number of each word. A gene that does
 * not count is taken to be at the centre. */
static void describe(const tt_ga_memory *memory, const double *point)
{
    const tt_solver *solver = memory->solver;
    for (size_t j = 0; j < solver->genes; j++) {
        const tt_gene *gene = tt_solver_gene(solver, j);
        bool counts = gene->condition < 0 || tt_space_active(solver->setup.space, point, j);
        memory->step[j] = counts && gene->kind != TT_GENE_CHOICE ? point[j] - memory->centre[j] : 0;
    }
    tt_spread_whiten(&memory->frame, memory->step, memory->features);
    for (size_t j = 0; j < solver->genes; j++) {
        const tt_gene *gene = tt_solver_gene(solver, j);
        if (gene->kind == TT_GENE_CHOICE)
            memory->features[j] = WORDS_APART * (double)tt_gene_level(gene, point[j]);
    }
}

static int worst_first(const void *left, const void *right, void *memory)
{
    size_t a = *(const size_t *)left, b = *(const size_t *)right;
    int order = tt_outcome_compare(outcome_of(memory, b), outcome_of(memory, a));
    return order ? order : (a > b) - (a < b);
}

/* The model learns ranks, so that neither a cliff nor a wild run hides the slope among the best. */
static void find_targets(tt_ga_memory *memory)
{
    tt_surrogate *model = &memory->model;
    size_t *order = memory->order, count = model->count;
    for (size_t age = 0; age < count; age++)
        order[age] = age;
    qsort_r(order, count, sizeof *order, worst_first, memory);
    double mean = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && tt_outcome_compare(outcome_of(memory, order[first]),
                                                 outcome_of(memory, order[end])) == 0)
            end++;
        double share = (double)(first + end) / 2 / (double)count;
        double target = tt_log((share + BOTTOM_MARGIN) / (1 - share + TOP_MARGIN));
        for (size_t rank = first; rank < end; rank++)
            model->targets[order[rank]] = target;
        mean += target * (double)(end - first) / (double)count;
    }
    for (size_t age = 0; age < count; age++)
        model->targets[age] -= mean;
}

void tt_ga_memory_fit(tt_ga_memory *memory, size_t count, const double *centre,
                      const tt_spread *spread, int rounds)
{
    tt_surrogate *model = &memory->model;
    size_t genes = memory->solver->genes;
    tt_solver_copy(memory->solver, memory->centre, centre);
    tt_spread_copy_shape(&memory->frame, spread);
    model->count = TT_MIN(count, TT_MIN(memory->added, memory->capacity));
    for (size_t age = 0; age < model->count; age++) {
        describe(memory, memory->points + place_of(memory, age) * genes);
        for (size_t j = 0; j < genes; j++)
            model->features[j * model->capacity + age] = memory->features[j];
        model->seeds[age] = memory->runs[place_of(memory, age)].seed;
    }
    find_targets(memory);
    for (int round = 0; round < rounds; round++)
        tt_surrogate_fit(model);
}

static int by_merit(const void *left, const void *right, void *context)
{
    const double *merits = context;
    size_t a = *(const size_t *)left, b = *(const size_t *)right;
    return merits[a] != merits[b] ? (merits[a] < merits[b] ? 1 : -1) : (a > b) - (a < b);
}

void tt_ga_memory_rank(tt_ga_memory *memory, size_t count)
{
    const tt_surrogate *model = &memory->model;
    for (size_t age = 0; age < count; age++) {
        double luck = model->targets[age] - model->smoothed[age];
        memory->merits[age] = model->targets[age] - LUCK_REMOVED * luck;
        memory->order[age] = age;
    }
    qsort_r(memory->order, count, sizeof *memory->order, by_merit, memory->merits);
}

const double *tt_ga_memory_favourite(const tt_ga_memory *memory, size_t count)
{
    const tt_surrogate *model = &memory->model;
    size_t best = 0;
    for (size_t age = 1; age < TT_MIN(count, model->count); age++)
        if (model->smoothed[age] > model->smoothed[best])
            best = age;
    return memory->points + place_of(memory, best) * memory->solver->genes;
}

double tt_ga_memory_predict(const tt_ga_memory *memory, const double *point)
{
    describe(memory, point);
    return tt_surrogate_predict(&memory->model, memory->features);
}
