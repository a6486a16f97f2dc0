/* What the algorithms that keep a front or a map share. */
#ifndef TT_OPTIMIZER_ALGORITHMS_ELITES_H
#define TT_OPTIMIZER_ALGORITHMS_ELITES_H

#include "optimizer/algorithms/solver.h"

/* Whether `a` breaks the limits less, or else is better in some objective and worse in none. */
bool tt_outcome_dominates(const tt_outcome *a, const tt_outcome *b, size_t objective_count);

#endif
