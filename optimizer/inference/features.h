/* A point of a search space as the terms of a polynomial, for a regression. */
#ifndef TT_OPTIMIZER_INFERENCE_FEATURES_H
#define TT_OPTIMIZER_INFERENCE_FEATURES_H

#include "termitune/optimizer/space.h"

enum { TT_FEATURES_MAX = 64 };

/* The terms of first degree: a number for each gene, and for a choice a 0 or 1 for each word but
 * the first. Returns how many there are, which is the same for all points. */
size_t tt_features_linear(const tt_space *space, const double *point,
                          double features[TT_FEATURES_MAX]);

/* Follows the first `linear` terms with their squares, products and cubes, up to `most` terms in
 * all. Returns how many there are then. */
size_t tt_features_extend(double features[TT_FEATURES_MAX], size_t linear, size_t most);

#endif
