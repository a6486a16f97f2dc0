/* How a family makes children. */
#include <math.h>

#include "optimizer/algorithms/ga_family.h"
#include "termitune/common/maths.h"

enum { MATES = 16 };

/* Adds up the deviations of many parents with random signs, so that steps follow the valleys in
 * which the parents lie. */
static void cross(const tt_family *family, tt_solver *solver, double *step)
{
    size_t genes = solver->genes;
    uint32_t pooled = (uint32_t)TT_MIN(family->pooled, family->pool_size);
    for (size_t j = 0; j < genes; j++)
        step[j] = 0;
    for (int mate = 0; mate < MATES; mate++) {
        uint32_t draw = tt_random_below(&solver->random, 2 * pooled);
        const double *deviation = family->pool + draw / 2 * genes;
        double sign = draw % 2 ? 1 : -1;
        for (size_t j = 0; j < genes; j++)
            step[j] += sign * deviation[j];
    }
    for (size_t j = 0; j < genes; j++)
        step[j] *= family->spread[j] / (family->pool_norm[j] * sqrt(MATES));
}

static void mutate(const tt_family *family, tt_solver *solver, double *step)
{
    for (size_t j = 0; j < solver->genes; j++)
        step[j] = family->spread[j] * tt_random_normal(&solver->random);
}

/* Mutation needs no evidence, so it is chosen more while the pool fills and with many genes. */
static void draw_step(const tt_family *family, tt_solver *solver, double *step)
{
    double filled = (double)TT_MIN(family->pooled, family->pool_size) / (double)family->pool_size;
    double crossover = sqrt(filled) / (1 + (double)solver->genes / 80);
    if (tt_random_uniform(&solver->random) < crossover)
        cross(family, solver, step);
    else
        mutate(family, solver, step);
}

/* How often a choice or an int tries another value, however well the family has settled. */
static bool strays(tt_solver *solver)
{
    return tt_random_uniform(&solver->random) < TT_MIN(0.03, 0.5 / (double)solver->genes);
}

static double inherit(const tt_family *family, tt_solver *solver, size_t j, double step)
{
    const tt_gene *gene = tt_solver_gene(solver, j);
    if (gene->kind == TT_GENE_CHOICE) {
        double draw = tt_random_uniform(&solver->random);
        if (strays(solver))
            return draw;
        /* This favours the better parents. */
        size_t rank = (size_t)(draw * (1 + draw) / 2 * (double)family->parent_count);
        return family->parents[rank * solver->genes + j];
    }
    if (gene->kind == TT_GENE_INT && strays(solver))
        step += (step < 0 ? -1 : 1) / (double)gene->levels;
    return family->origin[j] + step;
}

/* Children come in mirrored pairs, whose difference shows the slope with little noise. */
void tt_family_breed(const tt_family *family, const tt_brood *brood, size_t size)
{
    tt_solver *solver = brood->solver;
    for (bool mirror = false; solver->count < size; mirror = !mirror) {
        if (!mirror)
            draw_step(family, solver, brood->step);
        double *genome = brood->genomes + solver->count * solver->genes;
        double *child = tt_solver_add(solver);
        for (size_t j = 0; j < solver->genes; j++) {
            double coordinate =
                inherit(family, solver, j, mirror ? -brood->step[j] : brood->step[j]);
            child[j] = TT_CLAMP(coordinate, 0, 1);
            genome[j] = child[j] + brood->progress * (coordinate - child[j]);
        }
    }
}
