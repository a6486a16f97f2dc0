#include "optimizer/algorithms/ga_founding.h"

#include <math.h>

#include "termitune/common/maths.h"

enum { SMALLEST_FAMILY = 6 };

/* Few points cannot cover the cube, and users choose ranges that have sensible values in the
 * middle. So the very first points lie closer to it, by INWARD_A_ROOT / sqrt(budget). */
#define INWARD_A_ROOT 6.5
#define INWARD_MOST 0.45

/* The founders, and the points that are searched for camps, as parts of the largest family. A
 * camp's weaker points lie between the hills, so only its very best become founders. */
#define FOUNDERS 0.6
#define CAMP_POINTS 0.27
#define CAMP_FOUNDERS 0.07

/* Points form camps if their variance along some axis is this part of the most that chance gives.
 */
#define CAMPS_APART 0.77

static double inward_share(const tt_solver *solver)
{
    double share = INWARD_A_ROOT / sqrt((double)solver->setup.budget);
    return solver->generation ? 0 : TT_MIN(share, INWARD_MOST);
}

/* An offset u from the middle, where the bounds are at 1, becomes (1 - share) u + share u^5. So the
 * points still reach the bounds. */
void tt_founding_add_points(tt_solver *solver, size_t size)
{
    size_t first = solver->count;
    double share = inward_share(solver);
    tt_solver_add_hypercube(solver, size);
    for (size_t i = first; i < size; i++)
        for (size_t j = 0; j < solver->genes; j++) {
            double *coordinate = tt_solver_point(solver, i) + j, u = 2 * *coordinate - 1;
            if (!tt_solver_is_word(solver, j))
                *coordinate -= share * u * (1 - u * u * u * u) / 2;
        }
}

/* Of one coordinate of those points. */
static double first_variance(const tt_solver *solver)
{
    double share = inward_share(solver), rest = 1 - share;
    return (rest * rest / 3 + 2 * rest * share / 7 + share * share / 11) / 4;
}

/* How far along the axis the point of this rank lies from the middle of the cube. */
static double place(const tt_solver *solver, const double *axis, size_t rank)
{
    const double *point = tt_solver_point(solver, solver->order[rank]);
    double sum = 0;
    for (size_t j = 0; j < solver->genes; j++)
        sum += (point[j] - 0.5) * axis[j];
    return sum;
}

/* Finds the axis along which the best `count` points vary most, by power iteration. Returns their
 * variance along it, and their mean place in `middle`. */
static double find_axis(const tt_brood *brood, size_t count, double *middle)
{
    tt_solver *solver = brood->solver;
    double *next = brood->step;
    double variance = 0;
    for (size_t j = 0; j < solver->genes; j++)
        next[j] = tt_random_normal(&solver->random);
    for (int round = 0; round < 20; round++) {
        double length = 1e-300;
        for (size_t j = 0; j < solver->genes; j++) {
            next[j] = tt_solver_is_word(solver, j) ? 0 : next[j];
            length += next[j] * next[j];
        }
        for (size_t j = 0; j < solver->genes; j++) {
            brood->axis[j] = next[j] / sqrt(length);
            next[j] = 0;
        }
        *middle = variance = 0;
        for (size_t rank = 0; rank < count; rank++)
            *middle += place(solver, brood->axis, rank) / (double)count;
        for (size_t rank = 0; rank < count; rank++) {
            double offset = place(solver, brood->axis, rank) - *middle;
            variance += offset * offset / (double)count;
            for (size_t j = 0; j < solver->genes; j++)
                next[j] += offset * tt_solver_point(solver, solver->order[rank])[j];
        }
    }
    return variance;
}

/* Whether the best points lie further apart, along some axis, than chance explains: for n points in
 * d dimensions the largest variance is about (1 + sqrt(d / n))^2 times that of a coordinate. */
static bool find_camps(const tt_brood *brood, size_t most, double *middle)
{
    const tt_solver *solver = brood->solver;
    double lowest = solver->values[solver->order[solver->count - 1]];
    size_t count = 0;
    while (count < most && solver->values[solver->order[count]] > lowest)
        count++;
    if (count < SMALLEST_FAMILY || brood->most < 2 * SMALLEST_FAMILY)
        return false;
    double chance = 1 + sqrt((double)solver->genes / (double)count);
    return find_axis(brood, count, middle) > CAMPS_APART * chance * chance * first_variance(solver);
}

bool tt_founding_settle(tt_family *families, tt_brood *brood)
{
    const tt_solver *solver = brood->solver;
    double middle = 0, most = (double)brood->most;
    size_t campers = (size_t)(CAMP_POINTS * most);
    bool camps = find_camps(brood, TT_MIN(campers, solver->count / 2), &middle);
    size_t parents = (size_t)(camps ? CAMP_FOUNDERS * most + 1 : FOUNDERS * most);
    for (size_t side = 0; side <= camps; side++) {
        brood->count = 0;
        for (size_t rank = 0; rank < solver->count; rank++)
            if (!camps || (place(solver, brood->axis, rank) > middle) == side)
                brood->ranked[brood->count++] = solver->order[rank];
        tt_family_found(&families[side], brood, parents);
    }
    return camps;
}
