/* Fitness against each key and each pair of keys, and the contact sheet. */
#ifndef TT_REPORT_SWEEP_EFFECTS_H
#define TT_REPORT_SWEEP_EFFECTS_H

#include "report/flaws.h"
#include "study/sweep/sweep.h"

/* The sets that failed on any seed, and the others that break a limit. */
tt_flaws tt_sweep_flaws(const tt_sweep_results *results);

/* The last digit that a set's fitness needs beside those of the others. */
double tt_sweep_fitness_unit(const tt_sweep_results *results);

/* A plot of fitness against the measurement of each limit. */
void tt_sweep_limits(tt_page *page, const tt_sweep_results *results);

void tt_sweep_effects(tt_page *page, const tt_sweep_results *results);

#endif
