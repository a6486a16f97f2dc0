#include "optimizer/algorithms/members.h"

#include <math.h>

#include "termitune/common/maths.h"

void tt_members_create(tt_members *members, tt_solver *solver, size_t most)
{
    size_t capacity = most + solver->capacity;
    members->items = tt_solver_allocate(solver, capacity, sizeof *members->items);
    members->repeated = tt_solver_allocate(solver, solver->capacity, sizeof *members->repeated);
    double *points = tt_solver_allocate_points(solver, capacity);
    for (size_t i = 0; members->items && points && i < capacity; i++)
        members->items[i].point = points + i * solver->genes;
}

size_t tt_members_newcomers(const tt_members *members, size_t size, size_t repeats, size_t room,
                            size_t reserve)
{
    if (members->count == 0)
        return TT_MIN(size, room - room / 3);
    /* Where no noise has been seen, a few repeats are enough to go on looking for it. */
    repeats = TT_MIN(repeats, members->noisy ? size : (size + 11) / 12);
    return TT_MIN(size - repeats, room - TT_MIN(room, reserve));
}

/* The lowest goes first: the unconfirmed by rank, then the others by their runs and rank. */
static size_t turn_of(const tt_member *member, size_t member_count)
{
    size_t runs = member->runs + member->planned;
    return runs < TT_CONFIRMED_RUNS ? member->rank : member_count + runs + 3 * member->rank;
}

void tt_members_repeat(tt_members *members, tt_solver *solver, size_t size)
{
    members->first_repeat = solver->count;
    while (members->count > 0 && solver->count < size) {
        /* Ties are broken from a random place, so that no part of a front or map is favoured. */
        size_t first = tt_random_below(&solver->random, (uint32_t)members->count);
        size_t next = first;
        size_t soonest = SIZE_MAX;
        for (size_t i = first; i < first + members->count; i++) {
            const tt_member *member = &members->items[i % members->count];
            size_t turn =
                2 * turn_of(member, members->count) + (member->runs + member->planned < 2);
            if (turn < soonest) {
                soonest = turn;
                next = i % members->count;
            }
        }
        members->repeated[solver->count] = next;
        tt_solver_add_repeat(solver, members->items[next].point, members->items[next].planned++);
    }
}

/* Returns whether the value differs from the mean. */
static bool blend(double *mean, double value, size_t count)
{
    value = TT_CLAMP(value, -1e100, 1e100);
    bool differs = value != *mean;
    *mean = count > 1 ? *mean + (value - *mean) / (double)count : value;
    return differs;
}

/* Returns whether the run differs from the earlier ones. */
static bool add_run(tt_member *member, const tt_solver *solver, const tt_outcome *outcome)
{
    tt_outcome *mean = &member->mean;
    bool mapped = solver->algorithm->keeps == TT_KEEPS_MAP;
    bool failed = outcome->failed ||
                  (mapped && (isnan(outcome->descriptors[0]) || isnan(outcome->descriptors[1])));
    member->planned = 0;
    member->failures += failed;
    member->runs += !failed;
    mean->failed = 3 * member->failures > member->runs;
    if (failed)
        return false;
    member->violations += outcome->violation > 0;
    member->violation_sum += outcome->violation;
    mean->violation =
        4 * member->violations > member->runs ? member->violation_sum / (double)member->runs : 0;
    size_t count = member->runs - 1;
    bool differs = blend(&mean->fitness, outcome->fitness, count);
    for (size_t k = 0; mapped && k < 2; k++)
        differs |= blend(&mean->descriptors[k], outcome->descriptors[k], count);
    for (size_t k = 0; k < TT_MIN(solver->setup.objective_count, TT_OBJECTIVES_MAX); k++)
        differs |= blend(&mean->objectives[k], outcome->objectives[k], count);
    return differs;
}

void tt_members_absorb(tt_members *members, const tt_solver *solver, const tt_outcome *outcomes)
{
    for (size_t i = members->first_repeat; i < solver->count; i++)
        members->noisy |= add_run(&members->items[members->repeated[i]], solver, &outcomes[i]);
    for (size_t i = 0; i < members->first_repeat; i++) {
        tt_member *member = &members->items[members->count++];
        *member = (tt_member){.point = member->point};
        tt_solver_copy(solver, member->point, tt_solver_point(solver, i));
        add_run(member, solver, &outcomes[i]);
    }
    for (size_t i = members->count; i-- > 0;)
        if (members->items[i].mean.failed)
            tt_members_remove(members, i);
}

void tt_members_remove(tt_members *members, size_t index)
{
    /* Swapped, so that the memory of its point stays in the array. */
    tt_member removed = members->items[index];
    members->items[index] = members->items[--members->count];
    members->items[members->count] = removed;
}

const tt_member *tt_members_any(const tt_members *members, tt_solver *solver)
{
    return &members->items[tt_random_below(&solver->random, (uint32_t)members->count)];
}

bool tt_member_reportable(const tt_member *member)
{
    return member->runs >= TT_CONFIRMED_RUNS && member->mean.violation <= 0;
}

tt_elite tt_member_elite(const tt_member *member)
{
    return (tt_elite){
        .point = member->point, .mean = member->mean, .evaluations = member->runs - 1};
}

static bool fitter(const tt_member *a, const tt_member *b)
{
    if (tt_member_reportable(a) != tt_member_reportable(b))
        return tt_member_reportable(a);
    int order = tt_outcome_compare(&a->mean, &b->mean);
    return order ? order < 0 : a < b;
}

size_t tt_members_fittest(const tt_members *members, const tt_solver *solver, double *points)
{
    size_t count = TT_MIN(members->count, TT_GUESSES_MAX);
    const tt_member *previous = NULL;
    for (size_t place = 0; place < count; place++) {
        const tt_member *best = NULL;
        for (const tt_member *other = members->items; other < members->items + members->count;
             other++)
            if ((!previous || fitter(previous, other)) && (!best || fitter(other, best)))
                best = other;
        if (!best)
            return place;
        tt_solver_copy(solver, points + place * solver->genes, best->point);
        previous = best;
    }
    return count;
}
