/* Tells whether the scores have any noise, by running a point again on another seed. A model cannot
 * tell that: to it, a rugged landscape looks like noise too. */
#ifndef TT_OPTIMIZER_ALGORITHMS_GA_RECHECK_H
#define TT_OPTIMIZER_ALGORITHMS_GA_RECHECK_H

#include "optimizer/algorithms/solver.h"

typedef struct tt_recheck {
    double *point; /* of an earlier generation, with what it gave there */
    tt_outcome outcome;
    bool chosen, asked;
    size_t index;  /* in the generation that asks it */
    uint32_t due;  /* the next generation that may */
    size_t agreed; /* rechecks that gave the same */
    bool differed; /* and then there are no more */
} tt_recheck;

/* Adds the point to the generation, if it is time. */
void tt_recheck_ask(tt_recheck *recheck, tt_solver *solver);

void tt_recheck_tell(tt_recheck *recheck, const tt_solver *solver, const tt_outcome *outcomes);

bool tt_recheck_finds_no_noise(const tt_recheck *recheck);

#endif
