/* What the posterior says of each key, alone and together with others. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "study/calibrate/findings.h"
#include "termitune/common/maths.h"
#include "termitune/common/number.h"

enum { PERCENTILES = 101, LOW = 5, HIGH = 95 };

/* Shares of the posterior. */
static const double LEAST_IN_USE = 0.02, DECISIVE = 0.9;
/* A posterior is like the prior if their distribution functions differ by less than the first of
 * these, or than the second over the root of the particles (Kolmogorov's bound at 1%). */
static const double LEAST_DIFFERENCE = 0.1, BY_CHANCE = 1.63;
/* Keys trade off if the others explain this share of one's variance: a correlation of 0.8. */
static const double TIED = 0.64, CLEARLY_LESS = 0.7;

static bool is_like_prior(const tt_key_finding *it, double difference)
{
    return difference < TT_MAX(LEAST_DIFFERENCE, BY_CHANCE / sqrt(it->effective));
}

static void judge_choice(const tt_inference *f, tt_key_finding *it)
{
    if (!(it->chances = tt_scratch_take(f->scratch, it->gene->levels, sizeof *it->chances)))
        return;
    for (size_t row = 0; row < f->count && it->share > 0; row++)
        it->chances[(size_t)it->values[row]] += it->weights[row] / it->share;
    size_t best = 0;
    double moved = 0;
    for (size_t word = 0; word < it->gene->levels; word++) {
        best = it->chances[word] > it->chances[best] ? word : best;
        moved += fabs(it->chances[word] - 1 / (double)it->gene->levels) / 2;
    }
    it->estimate = (tt_estimate){(double)best, NAN, NAN};
    it->knowledge = it->chances[best] >= DECISIVE ? TT_KNOWN_WELL
                    : is_like_prior(it, moved)    ? TT_KNOWN_NOT
                                                  : TT_KNOWN_LOOSELY;
}

static void find_percentiles(const tt_inference *f, const tt_key_finding *it,
                             double places[PERCENTILES])
{
    double shares[PERCENTILES];
    for (int i = 0; i < PERCENTILES; i++)
        shares[i] = i / 100.0;
    tt_inference_quantiles(f, it->places, it->weights, shares, PERCENTILES, places);
}

/* Looks for a stretch with at most 2% of the weight that takes a quarter of the interval. */
static bool find_two_ways(const tt_inference *f, tt_key_finding *it, const double *places)
{
    int gap = 8;
    for (int i = gap; i + 2 <= 92; i++)
        gap = places[i + 2] - places[i] > places[gap + 2] - places[gap] ? i : gap;
    double least = TT_MAX(0.25, 20 / it->effective) * (places[HIGH] - places[LOW]);
    double *weights = tt_scratch_take(f->scratch, f->count, sizeof *weights);
    if (!weights || places[gap + 2] - places[gap] <= least)
        return false;
    double middle = (places[gap] + places[gap + 2]) / 2;
    for (int upper = 0; upper < 2; upper++) {
        for (size_t row = 0; row < f->count; row++) {
            weights[row] = (it->places[row] > middle) == upper ? it->weights[row] : 0;
            it->lower_way += upper ? 0 : weights[row] / it->share;
        }
        it->ways[upper] = tt_inference_interval(f, it->values, weights);
    }
    return true;
}

/* Whether the posterior is still dense where the range ends, `distance` from its 2nd percentile. */
static bool reaches_end(double distance, const double *places)
{
    return distance < 0.06 * (places[HIGH] - places[LOW]);
}

static tt_knowledge judge_number(const tt_inference *f, tt_key_finding *it)
{
    double places[PERCENTILES], difference = 0;
    find_percentiles(f, it, places);
    for (int i = 1; i < 100; i++)
        difference = TT_MAX(difference, fabs(places[i] - i / 100.0));
    if (find_two_ways(f, it, places))
        return TT_KNOWN_TWO_WAYS;
    if (is_like_prior(it, difference))
        return TT_KNOWN_NOT;
    if (it->estimate.low == it->estimate.high)
        return TT_KNOWN_WELL;
    bool low = reaches_end(places[2], places), high = reaches_end(1 - places[98], places);
    if (low != high && places[HIGH] - places[LOW] < 0.7)
        return low ? TT_KNOWN_AT_MOST : TT_KNOWN_AT_LEAST;
    return places[HIGH] - places[LOW] < 0.45 ? TT_KNOWN_WELL : TT_KNOWN_LOOSELY;
}

void tt_inference_judge_key(tt_inference *f, size_t key)
{
    tt_key_finding *it = &f->by_key[key];
    it->effective = tt_effective_count(it->weights, f->count);
    it->estimate = tt_inference_interval(f, it->values, it->weights);
    if (it->gene->choices)
        judge_choice(f, it);
    if (it->share < LEAST_IN_USE)
        it->knowledge = TT_KNOWN_UNUSED;
    else if (!it->gene->choices)
        it->knowledge = judge_number(f, it);
}

/* The covariance of every key's place and its square, so that a bent ridge or a ring shows too. */
typedef struct ties {
    size_t keys, size;
    double *covariance, *work;
    bool squares; /* there are enough particles to use them */
    double effective;
} ties;

static bool measure_ties(const tt_inference *f, const tt_key_finding *own, ties *t)
{
    size_t size = 2 * f->keys;
    double mean[2 * TT_INFERRED_MAX];
    *t = (ties){.keys = f->keys,
                .size = size,
                .covariance = tt_scratch_take(f->scratch, size * size, sizeof(double)),
                .work = tt_scratch_take(f->scratch, size * size, sizeof(double)),
                .squares = own->effective > 8 * (double)size,
                .effective = own->effective};
    tt_sample sample = {calloc(f->count * size, sizeof(double)), own->weights, f->count, size};
    if (!sample.rows)
        tt_scratch_ok(f->scratch, TT_FAIL_MEMORY(&f->scratch->error));
    for (size_t key = 0; key < f->keys && sample.rows; key++) {
        const tt_key_finding *it = &f->by_key[key];
        double centre = tt_dot(it->places, it->weights, f->count) / it->share;
        for (size_t row = 0; row < f->count && !it->gene->choices; row++) {
            double offset = it->weights[row] > 0 ? it->places[row] - centre : 0;
            sample.rows[row * size + 2 * key] = offset;
            sample.rows[row * size + 2 * key + 1] = offset * offset;
        }
    }
    if (f->scratch->status == TT_OK)
        tt_sample_moments(&sample, mean, t->covariance);
    free(sample.rows);
    return f->scratch->status == TT_OK;
}

/* The share of a variable's variance that a regression on the keys in `given` leaves. */
static double unexplained(const ties *t, size_t variable, const bool *given)
{
    size_t diagonal = variable * (t->size + 1);
    double terms = 0;
    memcpy(t->work, t->covariance, t->size * t->size * sizeof *t->work);
    for (size_t i = 0; i < t->size; i++) {
        if (!given[i / 2] || (i % 2 && !t->squares))
            continue;
        tt_covariance_condition(t->work, t->size, i);
        terms++;
    }
    if (t->effective < 2 * terms + 10 || !(t->covariance[diagonal] > 0))
        return 1;
    return t->work[diagonal] / t->covariance[diagonal] * t->effective / (t->effective - terms - 1);
}

/* A partner explains much alone, or is missed when it is left out. */
static bool name_partners(const ties *t, size_t variable, bool *partners)
{
    bool others[TT_INFERRED_MAX] = {false}, any = false;
    for (size_t key = 0; key < t->keys; key++)
        others[key] = key != variable / 2;
    double left = unexplained(t, variable, others);
    for (size_t key = 0; key < t->keys && left < 1 - TIED; key++) {
        bool alone[TT_INFERRED_MAX] = {false};
        if (key == variable / 2)
            continue;
        alone[key] = true;
        others[key] = false;
        any |= partners[key] = unexplained(t, variable, alone) < 1 - TIED ||
                               unexplained(t, variable, others) > 1.5 * left;
        others[key] = true;
    }
    return any;
}

/* A straight line through the values of two keys, or through their logarithms. */
typedef struct line {
    bool logarithmic;
    double factor; /* the first plus this times the second is the same all along it */
    double left;   /* the share of the variance that it does not explain */
} line;

static double on_scale(const line *along, double value)
{
    return along->logarithmic ? tt_log(value) : value;
}

static line fit_line(const tt_inference *f, const tt_key_finding *it, const tt_key_finding *other,
                     bool logarithmic)
{
    line along = {logarithmic, NAN, 1};
    double mean[2], covariance[4];
    tt_sample sample = {tt_scratch_take(f->scratch, 2 * f->count, sizeof(double)), it->weights,
                        f->count, 2};
    for (size_t row = 0; row < f->count; row++) {
        if (!sample.rows || (logarithmic && !(it->values[row] > 0 && other->values[row] > 0)))
            return along;
        sample.rows[2 * row] = on_scale(&along, it->values[row]);
        sample.rows[2 * row + 1] = on_scale(&along, other->values[row]);
    }
    tt_sample_moments(&sample, mean, covariance);
    along.factor = -copysign(sqrt(covariance[0] / covariance[3]), covariance[1]);
    along.left = 1 - covariance[1] * covariance[1] / (covariance[0] * covariance[3]);
    return along;
}

static void find_combination(const tt_inference *f, tt_key_finding *it, size_t partner)
{
    const tt_key_finding *other = &f->by_key[partner];
    double *joined = tt_scratch_take(f->scratch, f->count, sizeof *joined);
    if (!joined || other->share < it->share)
        return;
    /* The ranges suggest a sum or a product, but a count and a rate, say, have unlike ones. */
    bool logarithmic = it->gene->kind == TT_GENE_LOG || other->gene->kind == TT_GENE_LOG;
    line usual = fit_line(f, it, other, logarithmic), rival = fit_line(f, it, other, !logarithmic);
    line along = rival.left < CLEARLY_LESS * usual.left ? rival : usual;
    if (!(along.left < 1 - TIED))
        return;
    /* The interval must be that of the factor as it is printed. */
    char text[TT_NUMBER_MAX];
    double factor = along.factor;
    snprintf(text, sizeof text, "%.0fe%d", factor / tt_pow(10, floor(log10(fabs(factor))) - 2),
             (int)floor(log10(fabs(factor))) - 2);
    tt_number_parse(text, &factor);
    for (size_t row = 0; row < f->count; row++) {
        double sum =
            on_scale(&along, it->values[row]) + factor * on_scale(&along, other->values[row]);
        joined[row] = along.logarithmic ? tt_exp(sum) : sum;
    }
    it->combination = (tt_combination){true, along.logarithmic, partner, factor,
                                       tt_inference_interval(f, joined, it->weights)};
}

static bool is_hemmed_in(const tt_inference *f, const tt_key_finding *it)
{
    double places[PERCENTILES];
    find_percentiles(f, it, places);
    return reaches_end(places[2], places) || reaches_end(1 - places[98], places);
}

void tt_inference_find_partners(tt_inference *f, size_t key)
{
    tt_key_finding *it = &f->by_key[key];
    ties t;
    if (it->gene->choices || it->knowledge == TT_KNOWN_UNUSED || !measure_ties(f, it, &t))
        return;
    if (!name_partners(&t, 2 * key, it->partners) &&
        !(t.squares && name_partners(&t, 2 * key + 1, it->partners)))
        return;
    /* A key that is narrow only because a partner's range ends is not known by itself. */
    size_t count = 0, last = 0;
    bool loose = it->knowledge != TT_KNOWN_WELL;
    for (size_t other = 0; other < f->keys; other++) {
        if (!it->partners[other])
            continue;
        count++;
        last = other;
        loose |= is_hemmed_in(f, &f->by_key[other]);
    }
    if (it->knowledge == TT_KNOWN_TWO_WAYS)
        return;
    if (loose)
        it->knowledge = TT_KNOWN_JOINTLY;
    if (count == 1)
        find_combination(f, it, last);
}
