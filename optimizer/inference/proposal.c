#include "optimizer/inference/proposal.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "optimizer/algorithms/eigen.h"
#include "termitune/common/maths.h"

enum { MOST_PARTS = 6, MOST_TRIES = 10, TRIAL_PASSES = 5, FINAL_PASSES = 10 };
enum { SQUARE = TT_INFERRED_MAX * TT_INFERRED_MAX };

/* These shares are drawn from the prior and from one wide Gaussian, so that no weight can be huge
 * and a region that an early round missed is still found (Hesterberg's defensive mixture). */
static const double PRIOR_SHARE = 0.08, WIDE_SHARE = 0.1, WIDE_SHARPNESS = 0.3;
/* This share is spread evenly over the parts, so that a peak with few particles does not starve. */
static const double EVEN_SHARE = 0.3;
/* The gain in log likelihood that each further number of the mixture must bring. */
static const double PRICE = 1.3;
static const double LEAST_VARIANCE = 1e-16, MOST_EXPONENT = 600;

typedef struct gaussian {
    double share, log_height;
    double mean[TT_INFERRED_MAX], covariance[SQUARE], lower[SQUARE];
} gaussian;

struct tt_proposal {
    size_t size, count;
    gaussian parts[MOST_PARTS + 1]; /* the wide one follows the `count` others */
};

typedef struct fitting {
    const tt_sample *sample;
    double effective, total;
    double *memberships; /* by part and row */
    gaussian whole;
    tt_proposal trial, best;
} fitting;

static void factorise(gaussian *part, size_t size)
{
    for (size_t i = 0; i < size; i++)
        part->covariance[i * size + i] += LEAST_VARIANCE + 1e-9 * part->covariance[i * size + i];
    memcpy(part->lower, part->covariance, size * size * sizeof *part->lower);
    tt_cholesky(part->lower, size);
    part->log_height = 0;
    for (size_t i = 0; i < size; i++)
        part->log_height -= tt_log(part->lower[i * size + i]);
}

static double log_density(const gaussian *part, size_t size, const double *point)
{
    double offset[TT_INFERRED_MAX];
    for (size_t i = 0; i < size; i++)
        offset[i] = point[i] - part->mean[i];
    tt_solve_lower(part->lower, size, offset);
    return part->log_height - tt_dot(offset, offset, size) / 2;
}

/* Shares each row's weight among the parts, and returns the log likelihood. */
static double share_out(fitting *fit, const tt_proposal *mixture)
{
    const tt_sample *sample = fit->sample;
    double likelihood = 0;
    for (size_t row = 0; row < sample->count; row++) {
        double heights[MOST_PARTS], top = -INFINITY, sum = 0;
        for (size_t i = 0; i < mixture->count; i++) {
            heights[i] =
                log_density(&mixture->parts[i], sample->size, sample->rows + row * sample->size);
            top = TT_MAX(top, heights[i]);
        }
        for (size_t i = 0; i < mixture->count; i++)
            sum += heights[i] = mixture->parts[i].share * tt_exp(heights[i] - top);
        for (size_t i = 0; i < mixture->count; i++)
            fit->memberships[i * sample->count + row] = sample->weights[row] * heights[i] / sum;
        likelihood += sample->weights[row] * (top + tt_log(sum));
    }
    return likelihood * fit->effective / fit->total;
}

static double least_rows(size_t size)
{
    return 2 * (double)size + 4;
}

/* Passes of expectation-maximisation. Returns the log likelihood, or -inf once a part has too few
 * rows to be trusted. */
static double improve(fitting *fit, tt_proposal *mixture, int passes)
{
    double likelihood = share_out(fit, mixture);
    for (int pass = 0; pass < passes; pass++) {
        for (size_t i = 0; i < mixture->count; i++) {
            gaussian *part = &mixture->parts[i];
            tt_sample own = *fit->sample;
            own.weights = fit->memberships + i * own.count;
            part->share = tt_sample_moments(&own, part->mean, part->covariance) / fit->total;
            if (!(part->share * fit->effective >= least_rows(own.size)))
                return -INFINITY;
            factorise(part, own.size);
        }
        likelihood = share_out(fit, mixture);
    }
    return likelihood;
}

/* Parts one Gaussian into its two halves along a gene. */
static void split(tt_proposal *mixture, size_t index, size_t gene)
{
    static const double REACH = 0.85; /* in deviations */
    size_t size = mixture->size;
    gaussian *part = &mixture->parts[index], *other = &mixture->parts[mixture->count++];
    double shift[TT_INFERRED_MAX];
    for (size_t i = 0; i < size; i++)
        shift[i] =
            REACH * part->covariance[gene * size + i] / sqrt(part->covariance[gene * size + gene]);
    for (size_t i = 0; i < size * size; i++)
        part->covariance[i] -= shift[i / size] * shift[i % size];
    part->share /= 2;
    factorise(part, size);
    *other = *part;
    for (size_t i = 0; i < size; i++) {
        part->mean[i] -= shift[i];
        other->mean[i] += shift[i];
    }
}

/* Adds a part if that pays, and says whether it did. */
static bool grow(fitting *fit, tt_proposal *mixture, double *likelihood)
{
    size_t size = mixture->size, ways = mixture->count * size;
    size_t tries = TT_MIN(ways, TT_MAX(MOST_TRIES, size));
    double best = -INFINITY;
    for (size_t i = 0; i < tries; i++) {
        size_t way = i * ways / tries;
        fit->trial = *mixture;
        split(&fit->trial, way / size, way % size);
        double reached = improve(fit, &fit->trial, TRIAL_PASSES);
        if (reached > best) {
            best = reached;
            fit->best = fit->trial;
        }
    }
    if (isinf(best))
        return false;
    best = improve(fit, &fit->best, FINAL_PASSES);
    if (best - *likelihood < PRICE * (double)((size + 1) * (size + 2)) / 2)
        return false;
    *mixture = fit->best;
    *likelihood = best;
    return true;
}

/* Moves the precision towards that of the prior; a `sharpness` of 1 would change nothing. */
static void widen(gaussian *part, size_t size, double sharpness)
{
    double *axes = part->lower, variances[TT_INFERRED_MAX];
    tt_eigen(part->covariance, size, axes);
    for (size_t i = 0; i < size; i++) {
        double variance = TT_MAX(part->covariance[i * size + i], LEAST_VARIANCE);
        variances[i] = variance / (sharpness + (1 - sharpness) * variance);
    }
    memset(part->covariance, 0, sizeof part->covariance);
    for (size_t axis = 0; axis < size; axis++)
        for (size_t i = 0; i < size * size; i++)
            part->covariance[i] +=
                variances[axis] * (axes[axis * size + i / size] * axes[axis * size + i % size]);
    factorise(part, size);
}

static void finish(const fitting *fit, tt_proposal *mixture)
{
    double size = (double)mixture->size;
    for (size_t i = 0; i < mixture->count; i++) {
        gaussian *part = &mixture->parts[i];
        /* Width costs more in many dimensions, and a fit to few rows needs more of it. */
        double rows = part->share * fit->effective;
        widen(part, mixture->size, rows / (rows + 2 * size) / (1 + 1 / sqrt(size)));
        part->share = (1 - PRIOR_SHARE - WIDE_SHARE) *
                      ((1 - EVEN_SHARE) * part->share + EVEN_SHARE / (double)mixture->count);
    }
    gaussian *wide = &mixture->parts[mixture->count];
    *wide = fit->whole;
    wide->share = WIDE_SHARE;
    widen(wide, mixture->size, WIDE_SHARPNESS);
}

static void fit_mixture(fitting *fit, tt_proposal *mixture)
{
    fit->total = tt_sample_moments(fit->sample, fit->whole.mean, fit->whole.covariance);
    fit->whole.share = 1;
    factorise(&fit->whole, fit->sample->size);
    mixture->size = fit->sample->size;
    mixture->count = 1;
    mixture->parts[0] = fit->whole;
    double likelihood = share_out(fit, mixture);
    while (mixture->count < MOST_PARTS && grow(fit, mixture, &likelihood))
        continue;
    finish(fit, mixture);
}

tt_status tt_proposal_fit(const tt_sample *sample, double effective, tt_proposal **proposal,
                          tt_error *error)
{
    *proposal = NULL;
    if (effective < least_rows(sample->size))
        return TT_OK;
    fitting *fit = calloc(1, sizeof *fit);
    double *memberships = calloc(MOST_PARTS * sample->count, sizeof *memberships);
    if (fit && memberships && (*proposal = calloc(1, sizeof **proposal))) {
        fit->sample = sample;
        fit->effective = effective;
        fit->memberships = memberships;
        fit_mixture(fit, *proposal);
    }
    free(memberships);
    free(fit);
    return *proposal ? TT_OK : TT_FAIL_MEMORY(error);
}

void tt_proposal_draw(const tt_proposal *proposal, size_t size, tt_random *random, double *point)
{
    double left = tt_random_uniform(random);
    for (size_t i = 0; i < size; i++)
        point[i] = tt_random_normal(random);
    for (size_t index = 0; proposal && index <= proposal->count; index++) {
        const gaussian *part = &proposal->parts[index];
        if ((left -= part->share) >= 0)
            continue;
        for (size_t i = size; i-- > 0;)
            point[i] = part->mean[i] + tt_dot(part->lower + i * size, point, i + 1);
        return;
    }
}

double tt_proposal_density(const tt_proposal *proposal, const double *point, double *core)
{
    *core = 1;
    if (!proposal)
        return 1;
    double prior = -tt_dot(point, point, proposal->size) / 2, sum = 0;
    for (size_t i = 0; i <= proposal->count; i++) {
        double exponent = log_density(&proposal->parts[i], proposal->size, point) - prior;
        *core = sum;
        sum += proposal->parts[i].share * tt_exp(TT_MIN(exponent, MOST_EXPONENT));
    }
    return sum + PRIOR_SHARE;
}
