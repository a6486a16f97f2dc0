/* Runs a solver on a function of the unit cube, as the search's driver would. */
#ifndef TT_TESTS_SUPPORT_SOLVE_H
#define TT_TESTS_SUPPORT_SOLVE_H

#include "termitune/common/random.h"
#include "termitune/optimizer/algorithm.h"

enum { LANDSCAPE_GENES_MAX = 64 };

/* `noise` is a stream of its own for each evaluation. */
typedef tt_outcome (*landscape)(const double *point, size_t genes, tt_random *noise);

typedef struct solving {
    tt_space *space;
    tt_solver *solver;
    size_t genes;
    uint32_t seed, asked;
    uint64_t hash; /* of every point and seed asked */
    tt_generation last;
    double candidates[TT_CANDIDATES_MAX * LANDSCAPE_GENES_MAX];
    size_t candidate_count;
} solving;

/* Genes x0, x1, ...: first the `definitions`, which end in NULL or are NULL, then `real 0 1`. */
tt_space *space_of(size_t genes, const char *const *definitions);

/* Takes over setup.space. Without parameters a map has 10 x 10 cells over the unit square. */
solving solving_begin(const char *algorithm, tt_solver_setup setup);

/* One generation; returns its size. It checks what every ask promises. */
size_t solving_step(solving *run, landscape function, size_t room);

/* Spends `budget` more points, and fetches the candidates. */
void solving_spend(solving *run, landscape function, size_t budget);

void solving_end(solving *run);

/* The squared distance from the point whose coordinates are all `centre`. */
double distance_squared(const double *point, size_t genes, double centre);

#endif
