/* How a family makes children. */
#include <math.h>

#include "optimizer/algorithms/ga_family.h"
#include "termitune/common/maths.h"

/* A child is the model's choice among so many, if the model explains everything. */
#define MOST_SIBLINGS 32

/* Of a step beyond a bound, selection sees this part. With none a centre could not rest on the
 * bound, and with all the part that makes no difference would blur the slope. */
#define OVERSHOOT 0.25

/* However well the family has settled, a choice or an int tries another value with this chance,
 * or less if a child would stray in more than so many genes. */
#define STRAY_CHANCE 0.03
#define STRAYS_A_CHILD 0.5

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
        if (tt_solver_gene(solver, j)->kind == TT_GENE_CHOICE) {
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
        bool word = tt_solver_gene(brood->solver, j)->kind == TT_GENE_CHOICE;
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

static void add_child(const tt_family *family, const tt_brood *brood, int siblings)
{
    tt_solver *solver = brood->solver;
    double *step = brood->steps + solver->count * solver->genes;
    double *reject = brood->rejects + solver->count * solver->genes;
    double *child = tt_solver_add(solver);
    double best = 0, worst = 0;
    for (int i = 0; i < siblings; i++) {
        tt_family_draw(family, brood);
        double expected = siblings > 1 ? tt_ga_memory_predict(&family->memory, brood->point) : 0;
        if (i == 0 || expected > best) {
            best = expected;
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
    int siblings = (int)(tt_pow(MOST_SIBLINGS, family->clarity) + 0.5);
    while (brood->solver->count < size)
        add_child(family, brood, siblings);
}
