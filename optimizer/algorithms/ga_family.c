/* What a family learns from its children. The constants were fitted together, on noisy problems of
 * 6 to 60 genes; after a change, run scripts/bench/optimisers. */
#include "optimizer/algorithms/ga_family.h"

#include <math.h>

#include "termitune/common/maths.h"

#define UNIFORM_SPREAD 0.289
#define WIDEST_SPREAD 0.33
#define NARROWEST_SPREAD 1e-12

enum { MOST_POOLED = 4096, MOST_LOST = 6 };

typedef struct selection {
    double trust;   /* the parents that were found, as a part of those wanted */
    double squares; /* of the weights */
} selection;

/* What a generation says of one gene. */
typedef struct evidence {
    double mean, deviation; /* of the children */
    double parents;         /* their weighted mean */
    double slope;           /* the covariance of gene and merit */
    double active;          /* the part of the children in which the gene counts */
} evidence;

void tt_family_create(tt_family *family, tt_solver *solver)
{
    size_t parents = solver->population / 2;
    size_t pool = solver->genes * parents * 6 / 5;
    family->pool_size = TT_MAX(TT_MIN(pool, MOST_POOLED), 2 * parents);
    family->pool = tt_solver_allocate_points(solver, family->pool_size);
    family->parents = tt_solver_allocate_points(solver, solver->capacity / 2 + 1);
    double **points[] = {&family->centre,    &family->origin, &family->spread, &family->trend,
                         &family->pool_norm, &family->answer, &family->bolder};
    for (size_t i = 0; i < TT_COUNT(points); i++)
        *points[i] = tt_solver_allocate_points(solver, 1);
}

void tt_family_reset(tt_family *family, const tt_solver *solver)
{
    family->generations = family->lost = family->pooled = family->averaged = 0;
    for (size_t j = 0; j < solver->genes; j++) {
        family->spread[j] = UNIFORM_SPREAD;
        family->trend[j] = 0;
    }
}

static double value_at(const tt_brood *brood, size_t rank)
{
    return brood->solver->values[brood->ranked[rank]];
}

static double gene_at(const tt_brood *brood, size_t rank, size_t j)
{
    return brood->genomes[brood->ranked[rank] * brood->solver->genes + j];
}

/* A child that ties with the worst is no parent: where most score 0, the rest show the way. */
static selection select_parents(tt_family *family, const tt_brood *brood, size_t most)
{
    const tt_solver *solver = brood->solver;
    double total = 0;
    double spread_total = 0;
    size_t count = 0;
    for (; count < most && value_at(brood, count) > value_at(brood, brood->count - 1); count++) {
        total += brood->weights[count] = tt_log(((double)most + 0.5) / ((double)count + 1));
        spread_total += brood->spread_weights[count] = sqrt(brood->weights[count]);
        tt_solver_copy(solver, family->parents + count * solver->genes,
                       tt_solver_point(solver, brood->ranked[count]));
    }
    family->parent_count = count;
    family->level = value_at(brood, count / 2);
    selection selection = {.trust = (double)count / (double)most};
    for (size_t rank = 0; rank < count; rank++) {
        brood->weights[rank] /= total;
        brood->spread_weights[rank] /= spread_total;
        selection.squares += brood->weights[rank] * brood->weights[rank];
    }
    return selection;
}

/* Standard scores of the values. Unlike ranks they tell a reliable hill from a peak that often
 * fails. The extremes are pulled in, or one wild run would decide the step. */
static void find_merits(const tt_brood *brood, size_t parent_count)
{
    double count = (double)brood->count;
    size_t extremes = brood->count / 10;
    double high = value_at(brood, TT_MIN(extremes, parent_count / 4));
    double low = value_at(brood, brood->count - 1 - extremes);
    double mean = 0;
    double variance = 0;
    for (size_t rank = 0; rank < brood->count; rank++) {
        brood->merits[rank] = TT_CLAMP(value_at(brood, rank), low, high) - low;
        mean += brood->merits[rank] / count;
    }
    for (size_t rank = 0; rank < brood->count; rank++) {
        brood->merits[rank] -= mean;
        variance += brood->merits[rank] * brood->merits[rank] / count;
    }
    for (size_t rank = 0; rank < brood->count; rank++)
        brood->merits[rank] = variance > 0 ? brood->merits[rank] / sqrt(variance) : 0;
}

static evidence weigh_gene(const tt_family *family, const tt_brood *brood, size_t j)
{
    const tt_solver *solver = brood->solver;
    bool conditional = tt_solver_gene(solver, j)->condition >= 0;
    double count = (double)brood->count;
    evidence gene = {0};
    for (size_t rank = 0; rank < brood->count; rank++) {
        const double *point = tt_solver_point(solver, brood->ranked[rank]);
        gene.mean += gene_at(brood, rank, j);
        gene.active += !conditional || tt_space_active(solver->setup.space, point, j);
    }
    gene.mean /= count;
    gene.active /= count;
    double variance = 0;
    for (size_t rank = 0; rank < brood->count; rank++) {
        double offset = gene_at(brood, rank, j) - gene.mean;
        variance += offset * offset;
        gene.slope += offset * brood->merits[rank];
    }
    gene.slope /= count;
    gene.deviation = sqrt(variance / count) + NARROWEST_SPREAD;
    for (size_t rank = 0; rank < family->parent_count; rank++)
        gene.parents += brood->weights[rank] * gene_at(brood, rank, j);
    return gene;
}

/* The centre follows the parents and the slope, or the parents alone where they are few. Momentum
 * fades over the budget. */
static void move_gene(tt_family *family, const tt_brood *brood, const selection *selection,
                      const evidence *gene, size_t j)
{
    double pull = gene->parents - gene->mean;
    double stride = (0.5 * pull + 0.8 * gene->slope) * (family->generations ? 1 : 1.4);
    double shift = selection->trust * stride + (1 - selection->trust) * pull;
    double centre = TT_CLAMP(gene->mean + gene->active * shift, 0, 1);
    double momentum = 0;
    if (family->generations) {
        double move = (gene->parents - family->origin[j]) / gene->deviation;
        move = TT_CLAMP(move, -10, 10) / sqrt(selection->squares);
        family->trend[j] = 0.6 * family->trend[j] + 0.8 * move;
        momentum = 0.5 * (1 - brood->progress) * (centre - family->centre[j]);
    }
    family->centre[j] = centre;
    family->origin[j] = TT_CLAMP(centre + momentum, 0, 1);
    double bolder = TT_CLAMP(centre + pull / 2, 0, 1);
    family->answer[j] += (centre - family->answer[j]) / (double)family->averaged;
    family->bolder[j] += (bolder - family->bolder[j]) / (double)family->averaged;
}

/* Words have no mean, so the parents vote. */
static void elect_word(tt_family *family, const tt_brood *brood, size_t j)
{
    const tt_gene *gene = tt_solver_gene(brood->solver, j);
    double votes[TT_GENE_CHOICES_MAX] = {0};
    double most = 0;
    for (size_t rank = 0; rank < family->parent_count; rank++) {
        double coordinate = family->parents[rank * brood->solver->genes + j];
        double *vote = &votes[tt_gene_level(gene, coordinate)];
        *vote += brood->weights[rank];
        if (*vote > most) {
            most = *vote;
            family->centre[j] = family->answer[j] = family->bolder[j] = coordinate;
        }
    }
}

/* Returns the parents' variance as a part of the children's, about 1 if selection was blind.
 * It is taken about a point short of their mean, so that a family on a slope does not stall. */
static double pool_gene(tt_family *family, const tt_brood *brood, const selection *selection,
                        const evidence *gene, size_t j)
{
    size_t genes = brood->solver->genes;
    double behind = 0.4;
    double about = gene->parents + behind * (gene->mean - gene->parents);
    double variance = (1 - behind * behind) * selection->squares;
    for (size_t rank = 0; rank < family->parent_count; rank++) {
        double deviation = (gene_at(brood, rank, j) - about) / gene->deviation;
        double weight = brood->spread_weights[rank];
        variance += weight * deviation * deviation;
        family->pool[(family->pooled + rank) % family->pool_size * genes + j] =
            deviation * sqrt(weight * (double)family->parent_count);
    }
    return variance;
}

static void measure_pool(tt_family *family, size_t genes)
{
    size_t count = TT_MIN(family->pooled, family->pool_size);
    for (size_t j = 0; j < genes; j++)
        family->pool_norm[j] = 1e-12;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < genes; j++)
            family->pool_norm[j] += family->pool[i * genes + j] * family->pool[i * genes + j];
    for (size_t j = 0; j < genes; j++)
        family->pool_norm[j] = sqrt(family->pool_norm[j] / (double)count);
}

static void scale_spread(tt_family *family, size_t j, double factor)
{
    family->spread[j] = TT_CLAMP(family->spread[j] * factor, NARROWEST_SPREAD, WIDEST_SPREAD);
}

/* Each spread follows its own gene's parents, and more quickly all genes' together. It widens
 * while the family keeps moving one way, and narrows if few children score. */
static void adapt_spreads(tt_family *family, const tt_brood *brood, const selection *selection,
                          const double *variances, const double *active)
{
    size_t genes = brood->solver->genes;
    double total = 0;
    double variance = 0;
    double trend = 0;
    for (size_t j = 0; j < genes; j++) {
        total += active[j];
        variance += active[j] * variances[j];
        trend += active[j] * family->trend[j] * family->trend[j];
    }
    if (total <= 0)
        return;
    trend = TT_MIN(trend / total, 4);
    double growth =
        0.28 * selection->trust * tt_log(variance / total) - 0.4 * (1 - selection->trust);
    if (family->generations)
        growth += 0.13 * (trend - 1);
    double rate = selection->trust / (1 + (double)genes / 7);
    for (size_t j = 0; j < genes; j++) {
        double own = 1 + rate * (variances[j] - 1) +
                     0.03 * (TT_MIN(family->trend[j] * family->trend[j], 9) - trend);
        scale_spread(family, j, tt_exp(active[j] * (growth + tt_log(TT_MAX(own, 0.1)) / 2)));
    }
}

/* All children tied. Below their parents they have overshot a small good region, or the parents
 * were a fluke; otherwise they stand on a terrace, whose edge lies further out. */
static void learn_from_tie(tt_family *family, const tt_brood *brood)
{
    bool worse = value_at(brood, 0) < family->level || brood->solver->hopeless;
    family->lost = worse ? family->lost + 1 : 0;
    for (size_t j = 0; j < brood->solver->genes; j++) {
        scale_spread(family, j, worse ? 0.5 : 1.2);
        family->origin[j] = family->centre[j];
    }
    if (family->lost == MOST_LOST)
        tt_family_reset(family, brood->solver);
}

void tt_family_learn(tt_family *family, const tt_brood *brood, size_t most_parents)
{
    if (brood->count < 2)
        return;
    if (value_at(brood, 0) == value_at(brood, brood->count - 1)) {
        if (family->generations)
            learn_from_tie(family, brood);
        return;
    }
    selection selection = select_parents(family, brood, TT_MIN(most_parents, brood->count / 2));
    find_merits(brood, family->parent_count);
    family->averaged = brood->progress > 0.9 ? family->averaged + 1 : 1;
    double variances[TT_GENES_MAX] = {0};
    double active[TT_GENES_MAX] = {0};
    for (size_t j = 0; j < brood->solver->genes; j++) {
        if (tt_solver_gene(brood->solver, j)->kind == TT_GENE_CHOICE) {
            elect_word(family, brood, j);
            continue;
        }
        evidence gene = weigh_gene(family, brood, j);
        move_gene(family, brood, &selection, &gene, j);
        variances[j] = pool_gene(family, brood, &selection, &gene, j);
        active[j] = gene.active;
    }
    family->pooled += family->parent_count;
    measure_pool(family, brood->solver->genes);
    adapt_spreads(family, brood, &selection, variances, active);
    family->generations++;
    family->lost = 0;
}
