/* CMA-ES with negative weights, after N. Hansen's "The CMA Evolution Strategy: A Tutorial". The
 * distribution lives in unbounded space, which is folded onto the cube. The population grows
 * while noise hides the progress, and the answer is the mean of the last centres. */
#include <math.h>
#include <string.h>

#include "optimizer/algorithms/eigen.h"
#include "optimizer/algorithms/solver.h"
#include "termitune/common/maths.h"

/* A decomposition costs the cube of this, and learning a matrix its square in evaluations. */
enum { MOST_GENES = 200 };

#define FIRST_SIGMA 0.25

/* Factors on the population after a generation whose median is above that of LAG generations
 * before, and after any other. It grows unless about six in seven are. */
#define AFTER_PROGRESS 0.95
#define AFTER_STANDSTILL 1.35
enum { LAG = 3 };

typedef struct cmaes {
    size_t generations;  /* since the last start; 0 while it looks for a first slope */
    size_t stale;        /* points since the last decomposition */
    double size;         /* of the next generation */
    double medians[LAG]; /* a ring */
    double sigma;
    double *mean, *sigma_path, *shape_path;
    double *covariance, *axes, *lengths, *work;
    double *steps;   /* of each point from the mean, in units of sigma */
    double *weights; /* by rank */
    double *move, *white;
    size_t strangers; /* the generation's first points, which it did not draw */
    bool late;
    double *answer;
    size_t averaged;
} cmaes;

/* The learning rates. */
typedef struct rates {
    double mass; /* the effective number of parents */
    double sigma_path, damping, shape_path, rank_one, rank_many;
} rates;

static tt_status check(const tt_solver_setup *setup, tt_error *error)
{
    size_t genes = tt_space_count(setup->space);
    if (genes > MOST_GENES)
        return TT_FAIL_KEY(error, "optimizer", "algorithm",
                           "cmaes takes at most %d searched keys, not %zu; use ga", MOST_GENES,
                           genes);
    return TT_OK;
}

static size_t population(const tt_solver_setup *setup)
{
    return 4 + (size_t)(3 * tt_log((double)tt_space_count(setup->space)));
}

static tt_status create(tt_solver *solver, tt_error *error)
{
    cmaes *state = solver->state = tt_solver_allocate(solver, 1, sizeof *state);
    if (!state)
        return TT_FAIL_MEMORY(error);
    state->size = (double)solver->population;
    if (!solver->setup.population)
        solver->capacity = TT_MAX(solver->population, tt_usual_population(&solver->setup) * 3 / 4);
    double **points[] = {&state->mean, &state->sigma_path, &state->shape_path, &state->lengths,
                         &state->move, &state->white,      &state->answer};
    for (size_t i = 0; i < TT_COUNT(points); i++)
        *points[i] = tt_solver_allocate_points(solver, 1);
    state->covariance = tt_solver_allocate_points(solver, solver->genes);
    state->axes = tt_solver_allocate_points(solver, solver->genes);
    state->work = tt_solver_allocate_points(solver, solver->genes);
    state->steps = tt_solver_allocate_points(solver, solver->capacity);
    state->weights = tt_solver_allocate(solver, solver->capacity, sizeof(double));
    return TT_OK;
}

static double dot(const double *a, const double *b, size_t count)
{
    double sum = 0;
    for (size_t j = 0; j < count; j++)
        sum += a[j] * b[j];
    return sum;
}

static void add_scaled(double *to, double factor, const double *from, size_t count)
{
    for (size_t j = 0; j < count; j++)
        to[j] += factor * from[j];
}

/* Sets `white` to the step under the inverse root of the covariance, and returns its square. */
static double whiten(cmaes *state, const double *step, size_t genes)
{
    memset(state->white, 0, genes * sizeof(double));
    for (size_t k = 0; k < genes; k++) {
        const double *axis = state->axes + k * genes;
        add_scaled(state->white, dot(axis, step, genes) / state->lengths[k], axis, genes);
    }
    return dot(state->white, state->white, genes);
}

/* The step to a given point, cut to a length that could have been drawn. */
static void adopt(tt_solver *solver, size_t index)
{
    cmaes *state = solver->state;
    size_t genes = solver->genes;
    double *step = state->steps + index * genes;
    for (size_t j = 0; j < genes; j++)
        step[j] = (tt_solver_point(solver, index)[j] - state->mean[j]) / state->sigma;
    double length = sqrt(whiten(state, step, genes));
    double longest = sqrt((double)genes) + 2;
    for (size_t j = 0; length > longest && j < genes; j++)
        step[j] *= longest / length;
}

static void draw(tt_solver *solver)
{
    cmaes *state = solver->state;
    size_t genes = solver->genes;
    double *step = memset(state->steps + solver->count * genes, 0, genes * sizeof(double));
    for (size_t k = 0; k < genes; k++)
        add_scaled(step, state->lengths[k] * tt_random_normal(&solver->random),
                   state->axes + k * genes, genes);
    double *point = tt_solver_add(solver);
    for (size_t j = 0; j < genes; j++)
        point[j] = tt_reflect(state->mean[j] + state->sigma * step[j]);
}

static void ask(tt_solver *solver, size_t room)
{
    cmaes *state = solver->state;
    size_t size = TT_MIN(room, state->generations ? (size_t)state->size : solver->capacity);
    state->late = 6 * (double)(room - size) < (double)solver->told;
    tt_solver_add_waiting(solver, size);
    state->strangers = solver->count;
    if (!state->generations)
        tt_solver_add_hypercube(solver, size);
    for (size_t i = 0; state->generations && i < state->strangers; i++)
        adopt(solver, i);
    while (solver->count < size)
        draw(solver);
}

/* Weights by rank, the positive ones adding up to 1. Points that tie share theirs, and those that
 * tie with the worst get none above 0. Returns the effective number of parents. */
static double weigh_ranks(const tt_solver *solver, double *weights)
{
    double total = 0;
    for (size_t first = 0, end = 0; first < solver->count; first = end) {
        double value = solver->values[solver->order[first]];
        double sum = 0;
        for (; end < solver->count && solver->values[solver->order[end]] == value; end++)
            sum += tt_log(((double)solver->count + 1) / 2 / ((double)end + 1));
        for (size_t rank = first; rank < end; rank++)
            weights[rank] = sum / (double)(end - first);
        total += TT_MAX(sum, 0);
    }
    double squares = 0;
    for (size_t rank = 0; rank < solver->count; rank++) {
        weights[rank] /= total;
        squares += weights[rank] > 0 ? weights[rank] * weights[rank] : 0;
    }
    return 1 / squares;
}

static rates find_rates(double mass, double genes)
{
    rates rates = {.mass = mass};
    rates.sigma_path = (mass + 2) / (genes + mass + 5);
    rates.damping = 1 + 2 * TT_MAX(0, sqrt((mass - 1) / (genes + 1)) - 1) + rates.sigma_path;
    rates.shape_path = (4 + mass / genes) / (genes + 4 + 2 * mass / genes);
    rates.rank_one = 2 / ((genes + 1.3) * (genes + 1.3) + mass);
    rates.rank_many = 2 * (mass - 1.75 + 1 / mass) / ((genes + 2) * (genes + 2) + mass);
    rates.rank_many = TT_MIN(rates.rank_many, 1 - rates.rank_one);
    return rates;
}

/* Starts at the weighted mean of a hypercube's best points. */
static void begin(tt_solver *solver)
{
    cmaes *state = solver->state;
    size_t genes = solver->genes;
    state->sigma = FIRST_SIGMA;
    state->averaged = state->stale = 0;
    for (size_t j = 0; j < genes; j++) {
        state->mean[j] = state->sigma_path[j] = state->shape_path[j] = 0;
        state->lengths[j] = 1;
        for (size_t k = 0; k < genes; k++)
            state->covariance[j * genes + k] = state->axes[j * genes + k] = j == k;
    }
    for (size_t rank = 0; rank < solver->count; rank++)
        add_scaled(state->mean, TT_MAX(state->weights[rank], 0),
                   tt_solver_point(solver, solver->order[rank]), genes);
}

static void follow_paths(cmaes *state, const rates *rates, size_t genes)
{
    double c = rates->sigma_path;
    whiten(state, state->move, genes);
    for (size_t j = 0; j < genes; j++)
        state->sigma_path[j] =
            (1 - c) * state->sigma_path[j] + sqrt(c * (2 - c) * rates->mass) * state->white[j];
    double n = (double)genes;
    double expected = sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n * n));
    double length = sqrt(dot(state->sigma_path, state->sigma_path, genes)) / expected;
    state->sigma *= tt_exp(TT_MIN(c / rates->damping * (length - 1), 1));

    /* While sigma is still catching up, a long move says nothing about the shape. */
    double warmed = sqrt(1 - tt_pow(1 - c, 2 * (double)state->generations));
    bool steady = length / warmed < 1.4 + 2 / (n + 1);
    c = rates->shape_path;
    for (size_t j = 0; j < genes; j++)
        state->shape_path[j] = (1 - c) * state->shape_path[j] +
                               (steady ? sqrt(c * (2 - c) * rates->mass) * state->move[j] : 0);
}

static void add_square(double *matrix, double factor, const double *vector, size_t size)
{
    for (size_t j = 0; j < size; j++)
        for (size_t k = 0; k < size; k++)
            matrix[j * size + k] += factor * (vector[j] * vector[k]);
}

static void adapt_covariance(tt_solver *solver, const rates *rates)
{
    cmaes *state = solver->state;
    size_t genes = solver->genes;
    double negative = 0;
    for (size_t rank = 0; rank < solver->count; rank++)
        negative -= TT_MIN(state->weights[rank], 0);
    /* The second bound keeps the matrix positive definite. */
    double kept = 1 - rates->rank_one - rates->rank_many;
    double removed = TT_MIN(rates->rank_many + rates->rank_one, kept / (double)genes);
    for (size_t i = 0; i < genes * genes; i++)
        state->covariance[i] *= kept + removed;
    add_square(state->covariance, rates->rank_one, state->shape_path, genes);
    for (size_t rank = 0; rank < solver->count; rank++) {
        size_t index = solver->order[rank];
        const double *step = state->steps + index * genes;
        double weight = state->weights[rank];
        if (weight > 0)
            add_square(state->covariance, rates->rank_many * weight, step, genes);
        else if (index >= state->strangers)
            add_square(state->covariance,
                       removed * weight / negative * (double)genes / whiten(state, step, genes),
                       step, genes);
    }
}

/* Returns whether the distribution is still of use: neither collapsed nor degenerate. */
static bool decompose(cmaes *state, size_t genes)
{
    memcpy(state->work, state->covariance, genes * genes * sizeof(double));
    tt_eigen(state->work, genes, state->axes);
    double longest = 0;
    double shortest = INFINITY;
    for (size_t k = 0; k < genes; k++) {
        state->lengths[k] = sqrt(TT_MAX(state->work[k * genes + k], 0));
        longest = TT_MAX(longest, state->lengths[k]);
        shortest = TT_MIN(shortest, state->lengths[k]);
    }
    state->stale = 0;
    return shortest > 1e-7 * longest && state->sigma * longest > 1e-13 && longest > 1e-50;
}

/* The folded space repeats itself, so the mean may be brought back to the cube if its paths and
 * axes are mirrored with it. A spread much wider than the cube would only lose the slope. */
static void fold_back(cmaes *state, size_t genes)
{
    for (size_t j = 0; j < genes; j++) {
        state->sigma = TT_MIN(state->sigma, 0.4 / sqrt(state->covariance[j * genes + j]));
        bool mirrored = fmod(floor(state->mean[j]), 2) != 0;
        state->mean[j] = tt_reflect(state->mean[j]);
        if (!mirrored)
            continue;
        state->sigma_path[j] *= -1;
        state->shape_path[j] *= -1;
        for (size_t k = 0; k < genes; k++) {
            state->axes[k * genes + j] *= -1;
            state->covariance[j * genes + k] *= -1;
            state->covariance[k * genes + j] *= -1;
        }
    }
}

static bool adapt(tt_solver *solver, const rates *rates)
{
    cmaes *state = solver->state;
    size_t genes = solver->genes;
    memset(state->move, 0, genes * sizeof(double));
    for (size_t rank = 0; rank < solver->count; rank++)
        add_scaled(state->move, TT_MAX(state->weights[rank], 0),
                   state->steps + solver->order[rank] * genes, genes);
    add_scaled(state->mean, state->sigma, state->move, genes);
    follow_paths(state, rates, genes);
    adapt_covariance(solver, rates);
    state->stale += solver->count;
    if (state->stale >= genes && !decompose(state, genes))
        return false;
    fold_back(state, genes);
    return true;
}

static void adapt_size(tt_solver *solver)
{
    cmaes *state = solver->state;
    double median = solver->values[solver->order[solver->count / 2]];
    double *earlier = &state->medians[state->generations % LAG];
    if (state->generations >= LAG)
        state->size *= median > *earlier ? AFTER_PROGRESS : AFTER_STANDSTILL;
    state->size = TT_CLAMP(state->size, (double)solver->population, (double)solver->capacity);
    *earlier = median;
}

static void tell(tt_solver *solver, const tt_outcome *outcomes)
{
    (void)outcomes;
    cmaes *state = solver->state;
    if (tt_solver_flat(solver))
        return;
    rates rates = find_rates(weigh_ranks(solver, state->weights), (double)solver->genes);
    if (!state->generations) {
        begin(solver);
    } else if (!adapt(solver, &rates)) {
        state->generations = 0;
        return;
    }
    adapt_size(solver);
    state->generations++;
    state->averaged = state->late ? state->averaged + 1 : 1;
    for (size_t j = 0; j < solver->genes; j++)
        state->answer[j] += (state->mean[j] - state->answer[j]) / (double)state->averaged;
}

static size_t candidates(const tt_solver *solver, double *points)
{
    const cmaes *state = solver->state;
    if (!state->averaged)
        return 0;
    for (size_t j = 0; j < solver->genes; j++) {
        points[j] = tt_reflect(state->answer[j]);
        points[solver->genes + j] = tt_reflect(state->mean[j]);
    }
    return 2;
}

const tt_algorithm tt_algorithm_cmaes = {
    .name = "cmaes",
    .help = "Covariance matrix adaptation, for up to 200 keys: best on smooth, narrow valleys.",
    .version = 2,
    .race_share = 0.05,
    .check = check,
    .population = population,
    .create = create,
    .ask = ask,
    .tell = tell,
    .candidates = candidates,
};
