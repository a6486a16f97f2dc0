/* A family of the genetic algorithm: the children that are bred around one centre. */
#ifndef TT_OPTIMIZER_ALGORITHMS_GA_FAMILY_H
#define TT_OPTIMIZER_ALGORITHMS_GA_FAMILY_H

#include "optimizer/algorithms/solver.h"

/* What the families share in a generation. */
typedef struct tt_brood {
    tt_solver *solver;
    double progress; /* the part of the budget that is spent once this generation is */
    /* The points as selection sees them. A child that was cut off at a bound keeps more and more of
     * its overshoot here: early that would blur the slope, late it lets a centre rest on the bound.
     */
    double *genomes;
    double *step;   /* one point of scratch */
    size_t *ranked; /* the children that a family learns from, the best first */
    size_t count;
    double *weights, *spread_weights, *merits; /* by rank */
} tt_brood;

typedef struct tt_family {
    size_t generations; /* that it has learnt from; 0 while it has no parents */
    size_t lost;        /* generations in a row in which every child was worse than the parents */
    double level;       /* the parents' median value */
    double *parents;
    size_t parent_count;
    double *centre;
    double *origin; /* of the next children: the centre, carried on by its last move */
    double *spread; /* of the children, gene by gene */
    double *trend;  /* of the recent moves, scaled to be standard normal if they are random */
    /* A ring of recent parents' deviations, in units of their generation's spread. */
    double *pool, *pool_norm;
    size_t pool_size, pooled;
    /* Means over the last generations: of the centre, and of the centre moved to the parents. */
    double *answer, *bolder;
    size_t averaged;
} tt_family;

void tt_family_create(tt_family *family, tt_solver *solver);

/* Forgets everything. */
void tt_family_reset(tt_family *family, const tt_solver *solver);

/* Adds children until the generation has `size` points. */
void tt_family_breed(const tt_family *family, const tt_brood *brood, size_t size);

/* Selects the better half of brood->ranked, or `most_parents` if fewer, and moves towards them. */
void tt_family_learn(tt_family *family, const tt_brood *brood, size_t most_parents);

#endif
