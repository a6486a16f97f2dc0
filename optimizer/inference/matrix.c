#include "optimizer/inference/matrix.h"

#include <math.h>
#include <string.h>

/* A variance that has fallen to this share of what it was is rounding error. */
static const double NEGLIGIBLE = 1e-13;
/* Regressions pile up more of it. */
static const double DETERMINED = 1e-9;

double tt_dot(const double *a, const double *b, size_t size)
{
    double sum = 0;
    for (size_t i = 0; i < size; i++)
        sum += a[i] * b[i];
    return sum;
}

double tt_effective_count(const double *weights, size_t count)
{
    double sum = 0, squares = tt_dot(weights, weights, count);
    for (size_t i = 0; i < count; i++)
        sum += weights[i];
    return squares > 0 ? sum * sum / squares : 0;
}

static double find_mean(const tt_sample *sample, double *mean)
{
    double total = 0;
    memset(mean, 0, sample->size * sizeof *mean);
    for (size_t row = 0; row < sample->count; row++) {
        double weight = sample->weights[row];
        total += weight;
        for (size_t i = 0; i < sample->size && weight > 0; i++)
            mean[i] += weight * sample->rows[row * sample->size + i];
    }
    for (size_t i = 0; i < sample->size && total > 0; i++)
        mean[i] /= total;
    return total;
}

double tt_sample_moments(const tt_sample *sample, double *mean, double *covariance)
{
    size_t size = sample->size;
    double total = find_mean(sample, mean);
    memset(covariance, 0, size * size * sizeof *covariance);
    for (size_t row = 0; row < sample->count; row++) {
        const double *values = sample->rows + row * size;
        for (size_t i = 0; i < size && sample->weights[row] > 0; i++) {
            double part = sample->weights[row] / total * (values[i] - mean[i]);
            for (size_t j = 0; j <= i; j++)
                covariance[i * size + j] += part * (values[j] - mean[j]);
        }
    }
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j < i; j++)
            covariance[j * size + i] = covariance[i * size + j];
    return total;
}

void tt_cholesky(double *matrix, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        double *row = matrix + i * size;
        for (size_t j = 0; j < i; j++) {
            const double *earlier = matrix + j * size;
            row[j] = earlier[j] > 0 ? (row[j] - tt_dot(row, earlier, j)) / earlier[j] : 0;
        }
        double rest = row[i] - tt_dot(row, row, i);
        row[i] = rest > NEGLIGIBLE * row[i] ? sqrt(rest) : 0;
        memset(row + i + 1, 0, (size - i - 1) * sizeof *row);
    }
}

void tt_solve_lower(const double *lower, size_t size, double *vector)
{
    for (size_t i = 0; i < size; i++) {
        const double *row = lower + i * size;
        vector[i] = row[i] > 0 ? (vector[i] - tt_dot(row, vector, i)) / row[i] : 0;
    }
}

void tt_solve_upper(const double *lower, size_t size, double *vector)
{
    for (size_t i = size; i-- > 0;) {
        const double *row = lower + i * size;
        vector[i] = row[i] > 0 ? vector[i] / row[i] : 0;
        for (size_t j = 0; j < i; j++)
            vector[j] -= row[j] * vector[i];
    }
}

void tt_invert(double *matrix, size_t size, double *inverse)
{
    tt_cholesky(matrix, size);
    for (size_t i = 0; i < size; i++) {
        double *row = inverse + i * size;
        for (size_t j = 0; j < size; j++)
            row[j] = i == j;
        tt_solve_lower(matrix, size, row);
        tt_solve_upper(matrix, size, row);
    }
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j < i; j++)
            inverse[j * size + i] = inverse[i * size + j];
}

void tt_covariance_condition(double *covariance, size_t size, size_t variable)
{
    double *given = covariance + variable * size;
    for (size_t i = 0; i < size && given[variable] > 0; i++) {
        double *row = covariance + i * size;
        double slope = given[i] / given[variable], before = row[i];
        for (size_t j = 0; j < size && i != variable; j++)
            row[j] -= slope * given[j];
        if (row[i] < DETERMINED * before)
            row[i] = 0;
    }
    memset(given, 0, size * sizeof *given);
}
