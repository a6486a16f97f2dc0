/* How a family makes children. */
#include <math.h>

#include "optimizer/algorithms/ga_family.h"
#include "termitune/common/maths.h"

/* A child is the model's choice among so many, if the model explains everything. Without noise
 * it always seems to, and too strict a choice would narrow the family before it is at the top. */
#define MOST_SIBLINGS 50
#define NOISELESS_SIBLINGS 6

/* At first the model is trusted only so far, lest the family climb the nearest hill; fully from
 * this progress on. */
#define FIRST_TRUST 0.42
#define TRUST_PROGRESS 0.6

/* A sibling is given the benefit of so many standard deviations of the model's doubt. */
#define BENEFIT_OF_DOUBT 2.1

/* At full clarity so many of the children are sports: the centre, but with one gene anywhere in its
 * range. They find what a gene is good for that makes no difference where the family is. */
#define SPORTS 0.15

/* Of a step beyond a bound, selection sees this part. With none a centre could not rest on the
 * bound, and with all the part that makes no difference would blur the slope. */
#define OVERSHOOT 0.35

/* However well the family has settled, a choice or an int tries another value with this chance,
 * or less if a child would stray in more than so many genes. */
#define STRAY_CHANCE 0.03
#define STRAYS_A_CHILD 0.5

/* A family gets narrower than this only on a peak that stands out from the noise. */
#define SHARP_WIDTH 0.015

bool tt_family_is_exploring(const tt_family *family, const tt_brood *brood)
{
    return !brood->noiseless && tt_spread_log_width(&family->spread) > tt_log(SHARP_WIDTH);
}

static bool strays(tt_solver *solver)
{
    return tt_random_uniform(&solver->random) <
           TT_MIN(STRAY_CHANCE, STRAYS_A_CHILD / (double)solver->genes);
}

static double inherit_word(const tt_family *family, tt_solver *solver, size_t j)
{
    double draw = tt_random_uniform(&solver->random);
    /* This favours the better parents. */
    size_t rank = (size_t)(draw * (1 + draw) / 2 * (double)family->parent_count);
    return family->parents[rank * solver->genes + j];
}

void tt_family_draw(const tt_family *family, const tt_brood *brood)
{
    tt_solver *solver = brood->solver;
    tt_spread_draw(&family->spread, &solver->random, brood->step);
    for (size_t j = 0; j < solver->genes; j++) {
        if (tt_solver_is_word(solver, j)) {
            brood->point[j] = inherit_word(family, solver, j);
            continue;
        }
        double coordinate = family->centre[j] + brood->step[j];
        brood->point[j] = TT_CLAMP(coordinate, 0, 1);
        brood->step[j] -= (1 - OVERSHOOT) * (coordinate - brood->point[j]);
    }
}

void tt_family_step_to(const tt_family *family, const tt_brood *brood, const double *point,
                       double *step)
{
    for (size_t j = 0; j < brood->solver->genes; j++) {
        bool word = tt_solver_is_word(brood->solver, j);
        step[j] = word ? 0 : point[j] - family->centre[j];
    }
}

/* This comes after the model's choice, since the model knows nothing of values that were not tried.
 */
static void let_stray(const tt_family *family, tt_solver *solver, double *child, double *step)
{
    for (size_t j = 0; j < solver->genes; j++) {
        const tt_gene *gene = tt_solver_gene(solver, j);
        if (gene->levels == 0 || !strays(solver))
            continue;
        if (gene->kind == TT_GENE_CHOICE) {
            child[j] = tt_random_uniform(&solver->random);
            continue;
        }
        child[j] += (step[j] < 0 ? -1 : 1) / (double)gene->levels;
        child[j] = TT_CLAMP(child[j], 0, 1);
        step[j] = child[j] - family->centre[j];
    }
}

/* The gene in which the next child is a sport, or the number of genes if it is none. */
static size_t choose_sport(const tt_family *family, const tt_brood *brood)
{
    tt_solver *solver = brood->solver;
    if (tt_random_uniform(&solver->random) >= SPORTS * family->clarity)
        return solver->genes;
    size_t gene = tt_random_below(&solver->random, (uint32_t)solver->genes);
    return tt_solver_is_word(solver, gene) ? solver->genes : gene;
}

static void draw_sport(const tt_family *family, const tt_brood *brood, size_t gene)
{
    tt_solver_copy(brood->solver, brood->point, family->centre);
    brood->point[gene] = tt_random_uniform(&brood->solver->random);
    tt_family_step_to(family, brood, brood->point, brood->step);
}

/* What the model hopes of the point that it has just judged, or no more than `best` if that is not
 * beaten. */
static double find_hope(const tt_family *family, double expected, double best)
{
    double least = (best - expected) / BENEFIT_OF_DOUBT;
    return expected + BENEFIT_OF_DOUBT * tt_surrogate_doubt(&family->memory.model, least);
}

static void add_child(const tt_family *family, const tt_brood *brood, int siblings, bool exploring)
{
    tt_solver *solver = brood->solver;
    double *step = brood->steps + solver->count * solver->genes;
    double *reject = brood->rejects + solver->count * solver->genes;
    double *child = tt_solver_add(solver);
    size_t sport = exploring ? choose_sport(family, brood) : solver->genes;
    double best = -INFINITY, worst = INFINITY;
    for (int i = 0; i < siblings; i++) {
        if (sport < solver->genes)
            draw_sport(family, brood, sport);
        else
            tt_family_draw(family, brood);
        double expected = siblings > 1 ? tt_ga_memory_predict(&family->memory, brood->point) : 0;
        double hope = siblings > 1 ? find_hope(family, expected, best) : 0;
        if (i == 0 || hope > best) {
            best = hope;
            tt_solver_copy(solver, child, brood->point);
            tt_solver_copy(solver, step, brood->step);
        }
        if (i == 0 || expected < worst) {
            worst = expected;
            tt_solver_copy(solver, reject, brood->step);
        }
    }
    let_stray(family, solver, child, step);
}

void tt_family_breed(const tt_family *family, const tt_brood *brood, size_t size)
{
    double trust = FIRST_TRUST + (1 - FIRST_TRUST) * TT_MIN(brood->progress / TRUST_PROGRESS, 1);
    double siblings = tt_pow(MOST_SIBLINGS, family->clarity * trust);
    if (brood->noiseless)
        siblings = tt_pow(NOISELESS_SIBLINGS, family->clarity);
    bool exploring = brood->solver->count < size && tt_family_is_exploring(family, brood);
    while (brood->solver->count < size)
        add_child(family, brood, (int)(siblings + 0.5), exploring);
}
