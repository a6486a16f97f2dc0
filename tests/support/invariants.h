/* What holds for every simulation at every step. */
#ifndef TT_TESTS_SUPPORT_INVARIANTS_H
#define TT_TESTS_SUPPORT_INVARIANTS_H

#include "termitune/sim/view.h"

/* A pheromone in the order (z, y, x); free it. */
float *pheromone_values(const tt_sim *sim, int pheromone);
double pheromone_mass(const tt_sim *sim, int pheromone);

/* Soil is conserved and none floats, concentrations are finite and not negative, and agents are in
 * the world with headings of length 1. */
void assert_sound(const tt_sim *sim);

#endif
