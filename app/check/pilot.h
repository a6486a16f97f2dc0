/* A short run of an experiment, from which `check` learns its cost and what the pheromones do. */
#ifndef TT_APP_CHECK_PILOT_H
#define TT_APP_CHECK_PILOT_H

#include "formats/experiment/experiment.h"
#include "termitune/sim/sim.h"

typedef struct tt_pilot_pheromone {
    char name[TT_NAME_MAX];
    float peak;   /* the highest concentration seen anywhere */
    bool settled; /* the run ended, or the peak had stopped rising */
} tt_pilot_pheromone;

typedef struct tt_pilot {
    int steps;      /* that it took */
    double seconds; /* that a whole run would take at its pace */
    int pheromone_count;
    tt_pilot_pheromone pheromones[TT_MAX_PHEROMONES];
} tt_pilot;

/* Runs seed 1 to its end, or for about `seconds` of processor time. */
tt_status tt_pilot_fly(const tt_experiment *experiment, tt_kernel_set kernels, double seconds,
                       tt_pilot *pilot, tt_error *error);

#endif
