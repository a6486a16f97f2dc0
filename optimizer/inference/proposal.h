/* Where a round of particles is drawn: a mixture of Gaussians fitted to the posterior so far, as in
 * population Monte Carlo (Cappe et al. 2008). It lives in the space where the prior is a standard
 * normal, so it has no edges, and a gene that the data leave alone costs nothing. */
#ifndef TT_OPTIMIZER_INFERENCE_PROPOSAL_H
#define TT_OPTIMIZER_INFERENCE_PROPOSAL_H

#include "optimizer/inference/matrix.h"
#include "termitune/common/error.h"
#include "termitune/common/random.h"

/* The most dimensions. Beyond them no budget that a simulator allows would fit a proposal. */
enum { TT_INFERRED_MAX = 40 };

typedef struct tt_proposal tt_proposal;

/* The sample's weights are worth `effective` rows. With too few for a fit it gives NULL, which
 * everywhere below stands for the prior. Release it with free(). */
tt_status tt_proposal_fit(const tt_sample *sample, double effective, tt_proposal **proposal,
                          tt_error *error);

void tt_proposal_draw(const tt_proposal *proposal, size_t size, tt_random *random, double *point);

/* The density over that of the prior. `core` gets the same for the fitted part alone, without the
 * wide parts that guard against a bad fit. */
double tt_proposal_density(const tt_proposal *proposal, const double *point, double *core);

#endif
