/* A family of the genetic algorithm: the children that are bred around one centre. */
#ifndef TT_OPTIMIZER_ALGORITHMS_GA_FAMILY_H
#define TT_OPTIMIZER_ALGORITHMS_GA_FAMILY_H

#include "optimizer/algorithms/ga_memory.h"

/* What the families share in a generation. */
typedef struct tt_brood {
    tt_solver *solver;
    double progress;     /* the part of the budget that is spent once this generation is */
    bool noiseless;      /* as far as rechecks have shown */
    size_t fewest, most; /* children of a family */
    /* By child: its step from the centre as selection sees it, and the step of the worst sibling
     * that the model turned down for it. */
    double *steps, *rejects;
    const tt_outcome *outcomes;
    size_t *ranked; /* the children that a family learns from, the best first */
    size_t count;
    double *step, *point, *active, *slope, *axis; /* scratch */
} tt_brood;

typedef struct tt_family {
    size_t generations; /* that it has learnt from; 0 while it has no parents */
    size_t lost;        /* generations in a row in which every child was worse than the parents */
    double level;       /* the parents' median value */
    double *parents;
    size_t parent_count;
    double *centre;
    tt_spread spread;
    tt_ga_memory memory;
    /* The part of the differences between children that the model explains, and not noise. */
    double clarity;
    double size;     /* the children that it wants */
    double *answer;  /* a mean of the recent centres */
    double averaged; /* how many */
} tt_family;

void tt_family_create(tt_family *family, tt_solver *solver);

/* Whether noise may still hide where to go, or else the family is closing in on one peak. */
bool tt_family_is_exploring(const tt_family *family, const tt_brood *brood);

/* Draws a child into brood->step and brood->point. */
void tt_family_draw(const tt_family *family, const tt_brood *brood);

/* The step from the centre to a point that the family did not draw in this generation. */
void tt_family_step_to(const tt_family *family, const tt_brood *brood, const double *point,
                       double *step);

/* Adds children until the generation has `size` points. */
void tt_family_breed(const tt_family *family, const tt_brood *brood, size_t size);

/* Forgets everything, and settles among the best of brood->ranked, unless they all tie. */
void tt_family_found(tt_family *family, const tt_brood *brood, size_t most_parents);

/* Selects the better half of brood->ranked, and moves towards them. */
void tt_family_learn(tt_family *family, const tt_brood *brood);

#endif
