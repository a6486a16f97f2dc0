/* A real search on the real dispatcher, over a network, ranks and a clock that are simulated. */
#ifndef TT_TESTS_SUPPORT_SIMULATED_CLUSTER_H
#define TT_TESTS_SUPPORT_SIMULATED_CLUSTER_H

#include <stdbool.h>
#include <stdint.h>

#include "termitune/common/callbacks.h"
#include "termitune/common/error.h"

typedef enum cluster_load {
    LOAD_SPREAD,      /* evaluations take 0.1 to 1 s */
    LOAD_STRAGGLERS,  /* 0.1 s, and 1% take 10 s */
    LOAD_SLOW_SUMMIT, /* 0.1 s, and 1 s wherever the fitness is above 0.8 */
} cluster_load;

/* The objective is a tilted hill of height 1 over ten keys, with noise of 0.05. */
typedef struct cluster_trial {
    int ranks;
    cluster_load load;
    int budget, seed, workers;
    bool asynchronous;
    const char *folder; /* for the journal; may be NULL */
    bool charge_cpu; /* rank 0's real CPU time passes on the clock, which is then not repeatable */
    int frozen_rank; /* stops for good at its first job; 0 for none */
    double stop_at;  /* seconds; 0 for never */
    const tt_callbacks *callbacks;
} cluster_trial;

typedef struct cluster_outcome {
    double seconds;
    double busy, busy_in_generations; /* shares of the ranks' time */
    double quality;                   /* the recommendation's fitness without noise */
    size_t evaluations;               /* that were run */
    bool stranded;
} cluster_outcome;

tt_status simulate_cluster(const cluster_trial *trial, cluster_outcome *outcome, tt_error *error);

#endif
