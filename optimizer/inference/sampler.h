/* Sequential Monte Carlo for approximate Bayesian computation. The prior is uniform on the cube of
 * a search space. Particles are drawn in rounds, each from a proposal fitted to the posterior so
 * far. Every particle of every round counts in the end, weighted by the mixture of all proposals
 * (Cornuet et al. 2012), and the tolerance is the least that leaves enough of them.
 *
 * Like an algorithm it is ask/tell, and its state is a function of what it was told. The rounds do
 * not depend on the budget, so a larger one goes on exactly where a smaller one stopped.
 */
#ifndef TT_OPTIMIZER_INFERENCE_SAMPLER_H
#define TT_OPTIMIZER_INFERENCE_SAMPLER_H

#include "optimizer/inference/proposal.h"
#include "termitune/optimizer/space.h"

typedef struct tt_sampler tt_sampler;

typedef struct tt_sampler_def {
    const tt_space *space; /* with 1 to TT_INFERRED_MAX genes; it must outlive the sampler */
    size_t data_count;
    size_t budget;      /* particles */
    size_t least_round; /* more particles a round than it would choose, to keep many ranks busy */
    uint32_t seed;
} tt_sampler_def;

tt_status tt_sampler_create(const tt_sampler_def *def, tt_sampler **sampler, tt_error *error);
void tt_sampler_destroy(tt_sampler *sampler);

/* The particles of this round and all earlier ones. */
size_t tt_sampler_drawn(const tt_sampler *sampler);
/* This round's number, from 0. */
size_t tt_sampler_round(const tt_sampler *sampler);

/* The point in the cube of a particle that is drawn. */
const double *tt_sampler_point(const tt_sampler *sampler, size_t particle);

/* Gives a particle its differences from the data, in units of their errors. A NaN among them means
 * that it cannot have given the data. */
void tt_sampler_tell(tt_sampler *sampler, size_t particle, const double *residuals);

/* Once all that are drawn are told: weighs them, and draws the next round unless the budget is
 * spent. */
tt_status tt_sampler_advance(tt_sampler *sampler, tt_error *error);

typedef struct tt_posterior {
    const double *weights; /* by particle, with a sum of 1 unless `effective` is 0 */
    size_t count;
    double effective; /* the number of equal weights that they are worth */
    /* The variance added to the data's errors where they say most about the genes, as a share of
     * the variance of errors and chance. 0 means that the posterior is exact. */
    double tolerance;
} tt_posterior;

/* As of the last tt_sampler_advance. */
tt_posterior tt_sampler_posterior(const tt_sampler *sampler);

/* Picks `count` particles in proportion to their weights, at even steps and in rising order. */
void tt_posterior_pick(const tt_posterior *posterior, size_t count, size_t *particles);

#endif
