/* How a family's children lie around its centre: a width for each gene and, for up to
 * TT_SPREAD_MOST_CORRELATED genes, the correlations between them. The widths adapt quickly and the
 * correlations slowly, after Akimoto and Hansen, "Diagonal Acceleration for Covariance Matrix
 * Adaptation Evolution Strategies" (2020). A white step is one without either: standard normal. */
#ifndef TT_OPTIMIZER_ALGORITHMS_GA_SPREAD_H
#define TT_OPTIMIZER_ALGORITHMS_GA_SPREAD_H

#include "optimizer/algorithms/solver.h"

enum { TT_SPREAD_MOST_CORRELATED = 64 };

typedef struct tt_spread {
    size_t genes;
    double *widths;
    double *root, *inverse_root; /* of the matrix of correlations; NULL with too many genes */
    double elongation;           /* its longest axis over its shortest */
    /* Fading sums of the centre's moves: a white one for the overall size, and two in the genes'
     * units for the widths and the correlations. */
    double *size_path, *width_path, *shape_path;
    /* What the present generation says. */
    double *move, *width_change, *shape_change;
    double squared_weights;
    double *white, *work[2]; /* scratch */
} tt_spread;

void tt_spread_create(tt_spread *spread, tt_solver *solver);
void tt_spread_reset(tt_spread *spread, double width);

void tt_spread_draw(const tt_spread *spread, tt_random *random, double *step);

/* `white` must not be `step`. */
void tt_spread_whiten(const tt_spread *spread, const double *step, double *white);

/* Cuts a step to at most so many times the usual length. */
void tt_spread_shorten(tt_spread *spread, double *step, double most);

/* Takes note of a parent's step, or with a negative weight of one to avoid. A generation's weights
 * add up to 1 and to -1. A step that is longer than chance allows is shortened in place. */
void tt_spread_note(tt_spread *spread, double *step, double weight);

/* Adapts to the steps noted since the last time. `active` has, for each gene, the part of the
 * children in which it counted. */
void tt_spread_adapt(tt_spread *spread, const double *active);

/* Copies what tt_spread_whiten needs. */
void tt_spread_copy_shape(tt_spread *to, const tt_spread *from);

/* The mean logarithm of the widths. */
double tt_spread_log_width(const tt_spread *spread);

void tt_spread_scale(tt_spread *spread, double factor);

#endif
