#include "optimizer/inference/sampler.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "optimizer/inference/features.h"
#include "optimizer/inference/metric.h"
#include "termitune/common/maths.h"

/* Rounds grow by an eighth of all before them, so these are enough for any budget. */
enum { LEAST_ROUND = 100, ROUND_GROWTH = 8, MOST_ROUNDS = 160 };
enum { RUNS_A_FEATURE = 8, FITTED_ROWS = 300 };

/* The effective particles to keep, over the root of all particles. More of them mean less noise in
 * the answer but a wider tolerance, and both vanish as the budget grows. Steering needs fewer. */
static const double FOR_ANSWER = 4, FOR_STEERING = 2;
static const double LEAST_TOLERANCE = 0x1p-24, MOST_TOLERANCE = 0x1p48, MOST_RESIDUAL = 1e7;

struct tt_sampler {
    tt_sampler_def def;
    size_t genes, round, drawn;
    tt_arena arena;
    tt_proposal *proposals[MOST_ROUNDS];
    size_t sizes[MOST_ROUNDS];
    tt_posterior posterior;

    /* By particle. */
    double *normal, *points; /* where the prior is a standard normal, and in the cube */
    double *residuals;
    bool *usable;
    double *density;  /* over the prior's, summed over all draws of all rounds */
    double *nearness; /* the density of the core of the last proposal */
    double *weights;
};

/* The standard normal distribution function, by its Taylor series (Marsaglia 2004). */
static double normal_share(double x)
{
    if (fabs(x) > 7)
        return x > 0;
    double sum = x, term = x;
    for (int i = 3; fabs(term) > 1e-17 * fabs(sum); i += 2)
        sum += term *= x * x / i;
    double share = 0.5 + sum * tt_exp(-x * x / 2) / sqrt(2 * TT_PI);
    return TT_CLAMP(share, 0, 1);
}

static void draw_round(tt_sampler *s)
{
    size_t size = TT_MAX(TT_MAX(LEAST_ROUND, 10 * s->genes), s->def.least_round);
    size = TT_MIN(TT_MAX(size, s->drawn / ROUND_GROWTH), s->def.budget - s->drawn);
    s->sizes[s->round] = size;
    for (size_t end = s->drawn + size; s->drawn < end; s->drawn++) {
        double *normal = s->normal + s->drawn * s->genes;
        tt_random random =
            tt_random_make(s->def.seed, TT_PURPOSE('s', 'm', 'c', 'p'), (uint32_t)s->drawn, 0);
        tt_proposal_draw(s->proposals[s->round], s->genes, &random, normal);
        for (size_t i = 0; i < s->genes; i++)
            s->points[s->drawn * s->genes + i] = normal_share(normal[i]);
    }
}

tt_status tt_sampler_create(const tt_sampler_def *def, tt_sampler **sampler, tt_error *error)
{
    tt_sampler *s = *sampler = calloc(1, sizeof *s);
    if (!s)
        return TT_FAIL_MEMORY(error);
    s->def = *def;
    s->genes = tt_space_count(def->space);
    s->normal = tt_arena_take(&s->arena, def->budget * s->genes, sizeof(double));
    s->points = tt_arena_take(&s->arena, def->budget * s->genes, sizeof(double));
    s->residuals = tt_arena_take(&s->arena, def->budget * def->data_count, sizeof(double));
    s->usable = tt_arena_take(&s->arena, def->budget, sizeof(bool));
    s->density = tt_arena_take(&s->arena, def->budget, sizeof(double));
    s->nearness = tt_arena_take(&s->arena, def->budget, sizeof(double));
    s->weights = tt_arena_take(&s->arena, def->budget, sizeof(double));
    if (s->arena.failed) {
        tt_sampler_destroy(s);
        *sampler = NULL;
        return TT_FAIL_MEMORY(error);
    }
    draw_round(s);
    return TT_OK;
}

void tt_sampler_destroy(tt_sampler *sampler)
{
    if (!sampler)
        return;
    for (size_t i = 0; i <= sampler->round; i++)
        free(sampler->proposals[i]);
    tt_arena_free(&sampler->arena);
    free(sampler);
}

size_t tt_sampler_drawn(const tt_sampler *sampler)
{
    return sampler->drawn;
}

size_t tt_sampler_round(const tt_sampler *sampler)
{
    return sampler->round;
}

const double *tt_sampler_point(const tt_sampler *sampler, size_t particle)
{
    return sampler->points + particle * sampler->genes;
}

void tt_sampler_tell(tt_sampler *sampler, size_t particle, const double *residuals)
{
    size_t count = sampler->def.data_count;
    sampler->usable[particle] = true;
    for (size_t i = 0; i < count; i++) {
        sampler->usable[particle] &= !isnan(residuals[i]);
        sampler->residuals[particle * count + i] =
            TT_CLAMP(residuals[i], -MOST_RESIDUAL, MOST_RESIDUAL);
    }
}

tt_posterior tt_sampler_posterior(const tt_sampler *sampler)
{
    return sampler->posterior;
}

void tt_posterior_pick(const tt_posterior *posterior, size_t count, size_t *particles)
{
    size_t picked = 0, last = 0;
    double sum = 0;
    for (size_t i = 0; i < posterior->count; i++) {
        sum += posterior->weights[i];
        last = posterior->weights[i] > 0 ? i : last;
        while (picked < count && sum * (double)count > (double)picked + 0.5)
            particles[picked++] = i;
    }
    while (picked < count)
        particles[picked++] = last;
}

static void add_densities(tt_sampler *s)
{
    size_t earlier = s->drawn - s->sizes[s->round];
    for (size_t i = 0; i < s->drawn; i++)
        for (size_t round = i < earlier ? s->round : 0; round <= s->round && s->usable[i]; round++)
            s->density[i] +=
                (double)s->sizes[round] *
                tt_proposal_density(s->proposals[round], s->normal + i * s->genes, &s->nearness[i]);
}

/* The regression sees the runs as if they had come from the last proposal. Weights that depended on
 * the residuals would hide the model's chance from it. */
static tt_metric fit_metric(const tt_sampler *s, tt_arena *arena)
{
    size_t data = s->def.data_count, linear = 0;
    double *weights = tt_arena_take(arena, s->drawn, sizeof *weights);
    if (!weights)
        return (tt_metric){0};
    double terms[TT_FEATURES_MAX] = {0}, centre[TT_FEATURES_MAX] = {0}, total = 0;
    for (size_t i = 0; i < s->drawn; i++) {
        total += weights[i] = s->usable[i] ? s->nearness[i] / s->density[i] : 0;
        linear = tt_features_linear(s->def.space, tt_sampler_point(s, i), terms);
        for (size_t j = 0; j < linear; j++)
            centre[j] += weights[i] * terms[j];
    }
    size_t most = (size_t)(tt_effective_count(weights, s->drawn) / RUNS_A_FEATURE);
    size_t features = tt_features_extend(terms, linear, most);
    tt_sample runs = {tt_arena_take(arena, s->drawn * (features + data), sizeof(double)), weights,
                      s->drawn, features + data};
    for (size_t i = 0; runs.rows && total > 0 && i < s->drawn; i++) {
        tt_features_linear(s->def.space, tt_sampler_point(s, i), terms);
        for (size_t j = 0; j < linear; j++)
            terms[j] -= centre[j] / total;
        tt_features_extend(terms, linear, most);
        double *row = runs.rows + i * runs.size;
        memcpy(row, terms, features * sizeof *row);
        memcpy(row + features, s->residuals + i * data, data * sizeof *row);
    }
    return tt_metric_fit(&runs, features, arena);
}

typedef struct weighing {
    tt_sampler *sampler;
    tt_metric metric;
    double *squares, *log_prior; /* by particle */
    double *factors;
} weighing;

static void prepare(weighing *w, tt_arena *arena)
{
    const tt_sampler *s = w->sampler;
    size_t data = s->def.data_count;
    w->metric = fit_metric(s, arena);
    w->squares = tt_arena_take(arena, s->drawn * data, sizeof(double));
    w->log_prior = tt_arena_take(arena, s->drawn, sizeof(double));
    w->factors = tt_arena_take(arena, data, sizeof(double));
    for (size_t i = 0; i < s->drawn && !arena->failed; i++) {
        if (!s->usable[i])
            continue;
        tt_metric_squares(&w->metric, s->residuals + i * data, w->squares + i * data);
        w->log_prior[i] = -tt_log(s->density[i]);
    }
}

static tt_posterior weigh(const weighing *w, double tolerance)
{
    static const double NOTHING = -30; /* the log of a weight, beside the largest */
    tt_sampler *s = w->sampler;
    size_t data = s->def.data_count;
    double top = -INFINITY, sum = 0, *weights = s->weights;
    tt_metric_factors(&w->metric, tolerance, w->factors);
    for (size_t i = 0; i < s->drawn; i++) {
        weights[i] = s->usable[i]
                         ? w->log_prior[i] + tt_dot(w->factors, w->squares + i * data, data)
                         : -INFINITY;
        top = TT_MAX(top, weights[i]);
    }
    for (size_t i = 0; i < s->drawn; i++)
        sum += weights[i] = weights[i] - top > NOTHING ? tt_exp(weights[i] - top) : 0;
    for (size_t i = 0; i < s->drawn && sum > 0; i++)
        weights[i] /= sum;
    return (tt_posterior){weights, s->drawn, tt_effective_count(weights, s->drawn), tolerance};
}

/* The least tolerance that leaves so many effective particles, or else the one that leaves most.
 * Their number may fall again at wide tolerances, so this looks from below. */
static double find_tolerance(const weighing *w, double wanted)
{
    tt_posterior fullest = weigh(w, 0);
    if (fullest.effective >= wanted)
        return 0;
    double high = LEAST_TOLERANCE;
    while (high <= MOST_TOLERANCE) {
        tt_posterior tried = weigh(w, high);
        if (tried.effective >= wanted)
            break;
        if (tried.effective > 1.01 * fullest.effective)
            fullest = tried;
        high *= 4;
    }
    if (high > MOST_TOLERANCE)
        return fullest.tolerance;
    double low = high / 4;
    for (int i = 0; i < 5; i++) {
        double middle = sqrt(low * high);
        *(weigh(w, middle).effective >= wanted ? &high : &low) = middle;
    }
    return high;
}

static tt_posterior weigh_for(const weighing *w, double root_share)
{
    const tt_sampler *s = w->sampler;
    double wanted = TT_MAX(root_share * sqrt((double)s->drawn), 4 * ((double)s->genes + 1));
    return weigh(w, find_tolerance(w, wanted));
}

static tt_status steer(tt_sampler *s, const tt_posterior *posterior, tt_arena *arena,
                       tt_error *error)
{
    size_t picks[FITTED_ROWS];
    double weights[FITTED_ROWS];
    tt_sample sample = {tt_arena_take(arena, FITTED_ROWS * s->genes, sizeof(double)), weights, 0,
                        s->genes};
    if (!sample.rows)
        return TT_FAIL_MEMORY(error);
    tt_posterior_pick(posterior, FITTED_ROWS, picks);
    for (size_t i = 0; i < FITTED_ROWS; i++) {
        if (i == 0 || picks[i] != picks[i - 1]) {
            memcpy(sample.rows + sample.count * s->genes, s->normal + picks[i] * s->genes,
                   s->genes * sizeof(double));
            weights[sample.count++] = 0;
        }
        weights[sample.count - 1]++;
    }
    s->round++;
    TT_TRY(tt_proposal_fit(&sample, tt_effective_count(weights, sample.count),
                           &s->proposals[s->round], error));
    return TT_OK;
}

static tt_status advance(tt_sampler *s, tt_arena *arena, tt_error *error)
{
    weighing w = {.sampler = s};
    add_densities(s);
    prepare(&w, arena);
    if (arena->failed)
        return TT_FAIL_MEMORY(error);
    bool more = s->drawn < s->def.budget;
    if (more) {
        tt_posterior steering = weigh_for(&w, FOR_STEERING);
        TT_TRY(steer(s, &steering, arena, error));
    }
    s->posterior = weigh_for(&w, FOR_ANSWER);
    if (more)
        draw_round(s);
    return TT_OK;
}

tt_status tt_sampler_advance(tt_sampler *sampler, tt_error *error)
{
    tt_arena arena = {0};
    tt_status status = advance(sampler, &arena, error);
    tt_arena_free(&arena);
    return status;
}
