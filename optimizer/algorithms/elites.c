/* Fronts and maps: which member beats which. */
#include <stdlib.h>

#include "optimizer/algorithms/members.h"

/* Whether `a` dominates `b` or equals it. */
static bool covers(const tt_outcome *a, const tt_outcome *b, size_t objective_count)
{
    if (a->violation != b->violation)
        return a->violation < b->violation;
    for (size_t k = 0; k < objective_count; k++)
        if (a->objectives[k] < b->objectives[k])
            return false;
    return true;
}

bool tt_outcome_dominates(const tt_outcome *a, const tt_outcome *b, size_t objective_count)
{
    return covers(a, b, objective_count) && !covers(b, a, objective_count);
}

static bool beats(tt_keeps keeps, size_t objective_count, const tt_elite *a, const tt_elite *b)
{
    if (keeps == TT_KEEPS_FRONT)
        return covers(&a->mean, &b->mean, objective_count);
    return a->cell[0] == b->cell[0] && a->cell[1] == b->cell[1] &&
           tt_outcome_compare(&a->mean, &b->mean) <= 0;
}

/* After a merge no two elites have both the same cell and the same objectives. */
static int by_position(const void *left, const void *right)
{
    const tt_elite *a = left;
    const tt_elite *b = right;
    for (size_t k = 0; k < 2; k++)
        if (a->cell[k] != b->cell[k])
            return a->cell[k] - b->cell[k];
    for (size_t k = 0; k < TT_OBJECTIVES_MAX; k++)
        if (a->mean.objectives[k] != b->mean.objectives[k])
            return a->mean.objectives[k] > b->mean.objectives[k] ? -1 : 1;
    return 0;
}

size_t tt_elites_merge(tt_keeps keeps, size_t objective_count, tt_elite *elites, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        tt_elite newcomer = elites[i];
        bool beaten = false;
        for (size_t k = 0; k < kept && !beaten; k++)
            beaten = beats(keeps, objective_count, &elites[k], &newcomer);
        if (beaten)
            continue;
        size_t left = 0;
        for (size_t k = 0; k < kept; k++)
            if (!beats(keeps, objective_count, &newcomer, &elites[k]))
                elites[left++] = elites[k];
        elites[left] = newcomer;
        kept = left + 1;
    }
    qsort(elites, kept, sizeof *elites, by_position);
    return kept;
}
