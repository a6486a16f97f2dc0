/* What every algorithm builds on: the generation's arrays, its ranking, the points that wait to be
 * asked, and memory that is freed with the solver.
 *
 * Of an algorithm's record, `population` gives its own choice of size. `create` makes `state` and
 * may raise `capacity`. `ask` adds 1 to min(room, capacity) points. `tell` finds them ranked.
 * `candidates` writes the algorithm's own guesses, at most TT_GUESSES_MAX, to which the best single
 * runs are added; it may be NULL, and so may `create`, `tell` and `elites`.
 */
#ifndef TT_OPTIMIZER_ALGORITHMS_SOLVER_H
#define TT_OPTIMIZER_ALGORITHMS_SOLVER_H

#include <string.h>

#include "common/arena.h"
#include "termitune/common/random.h"
#include "termitune/optimizer/algorithm.h"

enum { TT_GUESSES_MAX = 5 };

/* Points in order of their outcomes, the best first. */
typedef struct tt_podium {
    size_t count;
    double *points;
    tt_outcome outcomes[TT_CANDIDATES_MAX];
} tt_podium;

struct tt_solver {
    const tt_algorithm *algorithm;
    tt_solver_setup setup; /* with its own copies of the parameters and the starts */
    size_t genes, population, capacity, elite_capacity;
    void *state;
    tt_random random; /* a fresh stream for each generation */

    uint32_t generation; /* the number told so far */
    size_t told;         /* points, not counting this generation's */
    size_t count;        /* this generation's points */
    double *points;
    uint32_t *seeds;
    uint32_t first_seed;
    size_t *order; /* after a tell, the points from best to worst */
    /* After a tell, a number for each point that follows `order`. It is the fitness, or below every
     * fitness if a limit is broken. A failed point gets the lowest of the others' values. */
    double *values;
    bool hopeless; /* after a tell: every point failed or broke a limit */

    size_t starts_asked, starts_here; /* so far, and in this generation */
    double *immigrants;
    size_t immigrant_count;
    tt_podium best, best_starts;
    tt_arena arena;
};

/* Zeroed memory. After a failure, which gives NULL, `create` need only return: it is reported. */
void *tt_solver_allocate(tt_solver *solver, size_t count, size_t size);
double *tt_solver_allocate_points(tt_solver *solver, size_t count);

static inline double *tt_solver_point(const tt_solver *solver, size_t index)
{
    return solver->points + index * solver->genes;
}

static inline const tt_gene *tt_solver_gene(const tt_solver *solver, size_t index)
{
    return tt_space_gene(solver->setup.space, index);
}

/* Whether the gene is a choice, whose values have no order or mean. */
static inline bool tt_solver_is_word(const tt_solver *solver, size_t index)
{
    return tt_solver_gene(solver, index)->kind == TT_GENE_CHOICE;
}

static inline void tt_solver_copy(const tt_solver *solver, double *to, const double *from)
{
    memmove(to, from, solver->genes * sizeof *to);
}

/* Adds a point on the generation's shared seed, for the caller to fill in. */
double *tt_solver_add(tt_solver *solver);

/* Adds a copy of a point on the generation's seed number `repeat`, where 0 is the shared one.
 * Each lower number must be in use already. */
void tt_solver_add_repeat(tt_solver *solver, const double *point, uint32_t repeat);

/* Adds start points until the generation has `size` points, then immigrants until it has a quarter
 * of that. Call it before adding anything else. */
void tt_solver_add_waiting(tt_solver *solver, size_t size);

/* Fills the generation up to `size` points with a Latin hypercube. */
void tt_solver_add_hypercube(tt_solver *solver, size_t size);

/* Whether the generation just told gives no reason to prefer any point. */
bool tt_solver_flat(const tt_solver *solver);

/* Fills in `order` and `values`. */
void tt_solver_rank(tt_solver *solver, const tt_outcome *outcomes);

/* An even number that grows with the root of the budget: 52 for 1,900 points. */
size_t tt_usual_population(const tt_solver_setup *setup);

/* Folds a coordinate back into [0, 1]. */
double tt_reflect(double coordinate);

#endif
