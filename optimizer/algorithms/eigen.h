/* Eigenvectors with the same bits on every CPU, which GSL's and LAPACK's do not have. */
#ifndef TT_OPTIMIZER_ALGORITHMS_EIGEN_H
#define TT_OPTIMIZER_ALGORITHMS_EIGEN_H

#include <stddef.h>

/* Diagonalises the symmetric `size` x `size` matrix in place, by Jacobi's rotations. Row i of
 * `vectors` becomes the unit eigenvector of diagonal entry i. */
void tt_eigen(double *matrix, size_t size, double *vectors);

#endif
