/* The little linear algebra that inference needs, with the same bits on every CPU. Matrices are
 * square and stored row after row. */
#ifndef TT_OPTIMIZER_INFERENCE_MATRIX_H
#define TT_OPTIMIZER_INFERENCE_MATRIX_H

#include <stddef.h>

/* Rows of `size` numbers, each with a weight. A row of weight 0 is never read. */
typedef struct tt_sample {
    double *rows, *weights;
    size_t count, size;
} tt_sample;

/* How many rows of equal weight would be worth as much: (sum w)^2 / sum w^2. */
double tt_effective_count(const double *weights, size_t count);

/* Fills in the weighted mean and covariance, and returns the sum of the weights. */
double tt_sample_moments(const tt_sample *sample, double *mean, double *covariance);

/* Replaces a symmetric matrix by the lower triangle L with L L' equal to it. A variable that the
 * earlier ones already determine gets a column of zeros, which the solvers pass over. */
void tt_cholesky(double *matrix, size_t size);

/* Replace `vector` by the solution x of L x = vector, or of L' x = vector. */
void tt_solve_lower(const double *lower, size_t size, double *vector);
void tt_solve_upper(const double *lower, size_t size, double *vector);

/* Fills `inverse` for a positive definite matrix, which is overwritten. */
void tt_invert(double *matrix, size_t size, double *inverse);

/* Takes out of a covariance matrix what a linear regression on one variable explains. */
void tt_covariance_condition(double *covariance, size_t size, size_t variable);

double tt_dot(const double *a, const double *b, size_t size);

#endif
