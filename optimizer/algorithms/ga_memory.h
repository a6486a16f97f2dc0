/* A family's memory of its recent runs, and the model of them with which it judges a child before
 * the child is run. */
#ifndef TT_OPTIMIZER_ALGORITHMS_GA_MEMORY_H
#define TT_OPTIMIZER_ALGORITHMS_GA_MEMORY_H

#include "optimizer/algorithms/ga_spread.h"
#include "optimizer/algorithms/surrogate.h"

typedef struct tt_recollection {
    tt_outcome outcome;
    uint32_t seed;
} tt_recollection;

typedef struct tt_ga_memory {
    const tt_solver *solver;
    size_t capacity; /* 0 with too many genes for a model */
    size_t added;
    double *points; /* rings */
    tt_recollection *runs;
    size_t *order;
    tt_surrogate model; /* its run 0 is the newest */
    double *merits;     /* by age */
    double *centre;     /* and the frame: the family's centre and spread at the last fit */
    tt_spread frame;
    double *step, *features; /* scratch */
} tt_ga_memory;

void tt_ga_memory_create(tt_ga_memory *memory, tt_solver *solver);

/* Remembers a point of the generation that is being told. */
void tt_ga_memory_add(tt_ga_memory *memory, size_t index, const tt_outcome *outcome);

/* Fits the model to the newest `count` runs, as they lie in the family's spread. */
void tt_ga_memory_fit(tt_ga_memory *memory, size_t count, const double *centre,
                      const tt_spread *spread, int rounds);

/* Puts into `order` the ages of the newest `count` runs, where 0 is the newest, from the best to
 * the worst once the model has taken out luck. */
void tt_ga_memory_rank(tt_ga_memory *memory, size_t count);

/* The point that the model thinks best among the newest `count` runs. */
const double *tt_ga_memory_favourite(const tt_ga_memory *memory, size_t count);

/* The model's opinion of a point: larger is better. */
double tt_ga_memory_predict(const tt_ga_memory *memory, const double *point);

#endif
