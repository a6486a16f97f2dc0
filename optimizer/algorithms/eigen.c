#include "optimizer/algorithms/eigen.h"

#include <math.h>
#include <stdbool.h>

enum { MOST_SWEEPS = 50 };

static void rotate(double *a, double *b, size_t count, size_t stride, double cosine, double sine)
{
    for (size_t i = 0; i < count * stride; i += stride) {
        double first = a[i];
        a[i] = cosine * first - sine * b[i];
        b[i] = sine * first + cosine * b[i];
    }
}

/* Zeroes the entry (p, q), and returns whether there was a need. */
static bool annul(double *matrix, size_t size, double *vectors, size_t p, size_t q)
{
    double pp = matrix[p * size + p];
    double qq = matrix[q * size + q];
    double pq = matrix[p * size + q];
    if (fabs(pq) <= 1e-14 * sqrt(fabs(pp * qq)))
        return false;
    double half = (qq - pp) / 2;
    double tangent = (half < 0 ? -pq : pq) / (fabs(half) + sqrt(half * half + pq * pq));
    double cosine = 1 / sqrt(1 + tangent * tangent);
    double sine = tangent * cosine;
    rotate(matrix + p * size, matrix + q * size, size, 1, cosine, sine);
    rotate(matrix + p, matrix + q, size, size, cosine, sine);
    rotate(vectors + p * size, vectors + q * size, size, 1, cosine, sine);
    matrix[p * size + q] = matrix[q * size + p] = 0;
    return true;
}

void tt_eigen(double *matrix, size_t size, double *vectors)
{
    for (size_t i = 0; i < size * size; i++)
        vectors[i] = i % (size + 1) == 0;
    bool changed = true;
    for (int sweep = 0; sweep < MOST_SWEEPS && changed; sweep++) {
        changed = false;
        for (size_t p = 0; p < size; p++)
            for (size_t q = p + 1; q < size; q++)
                changed |= annul(matrix, size, vectors, p, q);
    }
}
