/* How the genetic algorithm starts: its first points, and the families that the best of them found.
 */
#ifndef TT_OPTIMIZER_ALGORITHMS_GA_FOUNDING_H
#define TT_OPTIMIZER_ALGORITHMS_GA_FOUNDING_H

#include "optimizer/algorithms/ga_family.h"

/* Fills the generation up to `size` points that are spread over the cube. */
void tt_founding_add_points(tt_solver *solver, size_t size);

/* Founds the first family among the best points. A centre between two hills is worth nothing, so if
 * those lie in two camps, this founds the second family too and returns true. */
bool tt_founding_settle(tt_family *families, tt_brood *brood);

#endif
