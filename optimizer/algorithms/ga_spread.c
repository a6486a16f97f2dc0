#include "optimizer/algorithms/ga_spread.h"

#include <math.h>
#include <string.h>

#include "optimizer/algorithms/eigen.h"
#include "termitune/common/maths.h"

#define WIDEST 0.33
#define NARROWEST 1e-14
#define LEAST_EIGENVALUE 1e-12

/* A factor on the paper's rate for the correlations, which is meant for far longer searches. */
#define SHAPE_HASTE 1.15

/* The most that one generation changes the correlations, which keeps them positive definite. */
#define LARGEST_CHANGE 0.75

/* In lengths of a usual step. */
#define LONGEST_PATH 2.0

typedef struct rates {
    double path, rank_one, rank_many;
} rates;

void tt_spread_create(tt_spread *spread, tt_solver *solver)
{
    *spread = (tt_spread){.genes = solver->genes};
    double **points[] = {&spread->widths,      &spread->size_path, &spread->width_path,
                         &spread->shape_path,  &spread->move,      &spread->white,
                         &spread->width_change};
    for (size_t i = 0; i < TT_COUNT(points); i++)
        *points[i] = tt_solver_allocate_points(solver, 1);
    double **matrices[] = {&spread->root, &spread->inverse_root, &spread->shape_change,
                           &spread->work[0], &spread->work[1]};
    for (size_t i = 0; i < TT_COUNT(matrices) && solver->genes <= TT_SPREAD_MOST_CORRELATED; i++)
        *matrices[i] = tt_solver_allocate_points(solver, solver->genes);
}

void tt_spread_reset(tt_spread *spread, double width)
{
    size_t genes = spread->genes;
    spread->elongation = 1;
    for (size_t j = 0; j < genes; j++) {
        spread->widths[j] = width;
        spread->size_path[j] = spread->width_path[j] = spread->shape_path[j] = 0;
    }
    for (size_t i = 0; spread->root && i < genes * genes; i++)
        spread->root[i] = spread->inverse_root[i] = i % (genes + 1) == 0;
}

static void add_scaled(double *restrict to, double factor, const double *restrict from,
                       size_t count)
{
    for (size_t j = 0; j < count; j++)
        to[j] += factor * from[j];
}

static double square_of(const double *vector, size_t count)
{
    double sum = 0;
    for (size_t j = 0; j < count; j++)
        sum += vector[j] * vector[j];
    return sum;
}

/* Adds a multiple of row `j` of a matrix, where NULL is the identity. */
static void add_row(double *to, double factor, const double *matrix, size_t j, size_t genes)
{
    if (matrix)
        add_scaled(to, factor, matrix + j * genes, genes);
    else
        to[j] += factor;
}

void tt_spread_draw(const tt_spread *spread, tt_random *random, double *step)
{
    memset(step, 0, spread->genes * sizeof *step);
    for (size_t j = 0; j < spread->genes; j++)
        add_row(step, tt_random_normal(random), spread->root, j, spread->genes);
    for (size_t j = 0; j < spread->genes; j++)
        step[j] *= spread->widths[j];
}

void tt_spread_whiten(const tt_spread *spread, const double *step, double *white)
{
    memset(white, 0, spread->genes * sizeof *white);
    for (size_t j = 0; j < spread->genes; j++)
        add_row(white, step[j] / spread->widths[j], spread->inverse_root, j, spread->genes);
}

void tt_spread_shorten(tt_spread *spread, double *step, double most)
{
    tt_spread_whiten(spread, step, spread->white);
    double length = sqrt(square_of(spread->white, spread->genes) / (double)spread->genes);
    for (size_t j = 0; length > most && j < spread->genes; j++)
        step[j] *= most / length;
}

/* Notes that the spread along `white` should be that vector's length, and not 1. */
static void note_shape(tt_spread *spread, const double *white, double weight)
{
    size_t genes = spread->genes;
    for (size_t j = 0; spread->root && j < genes; j++) {
        add_scaled(spread->shape_change + j * genes, weight * white[j], white, genes);
        spread->shape_change[j * genes + j] -= weight;
    }
}

void tt_spread_note(tt_spread *spread, double *step, double weight)
{
    size_t genes = spread->genes;
    double *white = spread->white;
    tt_spread_whiten(spread, step, white);
    double length = sqrt(square_of(white, genes)) + 1e-9, usual = sqrt((double)genes);
    /* Of a step to avoid, only the direction counts. */
    double factor = weight > 0 ? TT_MIN((usual + 2) / length, 1) : usual / length;
    for (size_t j = 0; j < genes; j++) {
        white[j] *= factor;
        step[j] *= factor;
        spread->width_change[j] += weight * (white[j] * white[j] - 1);
    }
    note_shape(spread, white, weight);
    if (weight > 0) {
        add_scaled(spread->move, weight, step, genes);
        spread->squared_weights += weight * weight;
    }
}

/* The numbers here and in find_growth are the paper's. */
static rates rates_for(double freedoms, double genes, double parents, double haste)
{
    double one = 1 / (2 * (freedoms / genes + 1) * tt_pow(genes + 1, 0.75) + parents / 2);
    double many = TT_MIN(haste * (parents + 1 / parents - 1.65) * one, 1 - one);
    return (rates){sqrt(parents * one) / 2, one, many};
}

/* Keeps a path as long as a single step is, if the moves are random. */
static void extend(double *path, double rate, const double *move, double parents, size_t genes)
{
    for (size_t j = 0; j < genes; j++)
        path[j] = (1 - rate) * path[j] + sqrt(rate * (2 - rate) * parents) * move[j];
}

/* The spread grows while the centre keeps moving one way, and shrinks if it goes to and fro. */
static double find_growth(tt_spread *spread, double parents)
{
    double n = (double)spread->genes, rate = (parents + 2) / (n + parents + 5);
    double damping = 1 + rate + 2 * TT_MAX(0, sqrt((parents - 1) / (n + 1)) - 1);
    tt_spread_whiten(spread, spread->move, spread->white);
    extend(spread->size_path, rate, spread->white, parents, spread->genes);
    double by_chance = sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n * n));
    double length = sqrt(square_of(spread->size_path, spread->genes)) / by_chance;
    return rate / damping * TT_MIN(length - 1, 1);
}

static void multiply(const double *a, const double *b, size_t genes, double *product)
{
    memset(product, 0, genes * genes * sizeof *product);
    for (size_t j = 0; j < genes; j++)
        for (size_t k = 0; k < genes; k++)
            add_scaled(product + j * genes, a[j * genes + k], b + k * genes, genes);
}

/* Moves the matrix's diagonal into the widths, and takes the roots of the rest. */
static void decompose(tt_spread *spread, double *matrix)
{
    size_t genes = spread->genes;
    double *axes = spread->work[1], *deviations = spread->white;
    for (size_t j = 0; j < genes; j++) {
        deviations[j] = sqrt(matrix[j * genes + j]);
        spread->widths[j] *= deviations[j];
    }
    for (size_t j = 0; j < genes; j++)
        for (size_t k = 0; k <= j; k++)
            matrix[k * genes + j] = matrix[j * genes + k] /= deviations[j] * deviations[k];
    tt_eigen(matrix, genes, axes);
    memset(spread->root, 0, genes * genes * sizeof(double));
    memset(spread->inverse_root, 0, genes * genes * sizeof(double));
    double longest = 0, shortest = INFINITY;
    for (size_t k = 0; k < genes; k++) {
        const double *axis = axes + k * genes;
        double length = sqrt(TT_MAX(matrix[k * genes + k], LEAST_EIGENVALUE));
        longest = TT_MAX(longest, length);
        shortest = TT_MIN(shortest, length);
        for (size_t j = 0; j < genes; j++) {
            add_scaled(spread->root + j * genes, axis[j] * length, axis, genes);
            add_scaled(spread->inverse_root + j * genes, axis[j] / length, axis, genes);
        }
    }
    spread->elongation = longest / shortest;
}

static void adapt_shape(tt_spread *spread, rates rate)
{
    size_t genes = spread->genes;
    double *change = spread->shape_change;
    double size = rate.rank_many * sqrt(square_of(change, genes * genes));
    double factor = rate.rank_many * (size > LARGEST_CHANGE ? LARGEST_CHANGE / size : 1);
    for (size_t i = 0; i < genes * genes; i++)
        change[i] = (i % (genes + 1) == 0) + factor * change[i];
    multiply(spread->root, change, genes, spread->work[1]);
    multiply(spread->work[1], spread->root, genes, spread->work[0]);
    decompose(spread, spread->work[0]);
    memset(change, 0, genes * genes * sizeof *change);
}

/* Follows a path, and leaves it in `white`. While the size is still catching up the path is long
 * for that reason alone, so it is cut. */
static void follow(tt_spread *spread, double *path, rates rate, double parents)
{
    size_t genes = spread->genes;
    extend(path, rate.path, spread->move, parents, genes);
    tt_spread_whiten(spread, path, spread->white);
    double longest = LONGEST_PATH * sqrt((double)genes),
           length = sqrt(square_of(spread->white, genes));
    for (size_t j = 0; length > longest && j < genes; j++) {
        spread->white[j] *= longest / length;
        path[j] *= longest / length;
    }
}

void tt_spread_adapt(tt_spread *spread, const double *active)
{
    size_t genes = spread->genes;
    double n = (double)genes, parents = 1 / spread->squared_weights;
    double growth = find_growth(spread, parents);
    rates shape = rates_for(n * (n + 1) / 2, n, parents, SHAPE_HASTE);
    follow(spread, spread->shape_path, shape, parents);
    note_shape(spread, spread->white, shape.rank_one / shape.rank_many);

    rates width = rates_for(n, n, parents, 1);
    follow(spread, spread->width_path, width, parents);
    /* In a narrow slanted valley, a change of one width would turn the spread out of it. */
    double damping = 2 * TT_MAX(1, spread->elongation - 1);
    for (size_t j = 0; j < genes; j++) {
        double own = width.rank_many * spread->width_change[j] +
                     width.rank_one * (spread->white[j] * spread->white[j] - 1);
        spread->widths[j] *= tt_exp(active[j] * (growth + TT_CLAMP(own / damping, -1, 1)));
        spread->move[j] = spread->width_change[j] = 0;
    }
    spread->squared_weights = 0;
    if (spread->root)
        adapt_shape(spread, shape);
    tt_spread_scale(spread, 1);
}

void tt_spread_copy_shape(tt_spread *to, const tt_spread *from)
{
    memcpy(to->widths, from->widths, from->genes * sizeof(double));
    if (from->root)
        memcpy(to->inverse_root, from->inverse_root, from->genes * from->genes * sizeof(double));
}

double tt_spread_log_width(const tt_spread *spread)
{
    double sum = 0;
    for (size_t j = 0; j < spread->genes; j++)
        sum += tt_log(spread->widths[j]);
    return sum / (double)spread->genes;
}

void tt_spread_scale(tt_spread *spread, double factor)
{
    for (size_t j = 0; j < spread->genes; j++)
        spread->widths[j] = TT_CLAMP(spread->widths[j] * factor, NARROWEST, WIDEST);
}
