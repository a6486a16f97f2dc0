/* Points that are kept, and evaluated again, by the algorithms that report a front or a map.
 * The run that got a point noticed was probably lucky, so it is forgotten as soon as there is
 * another, and a member is reported only with TT_CONFIRMED_RUNS in all. */
#ifndef TT_OPTIMIZER_ALGORITHMS_MEMBERS_H
#define TT_OPTIMIZER_ALGORITHMS_MEMBERS_H

#include "optimizer/algorithms/solver.h"

enum { TT_CONFIRMED_RUNS = 3 };

typedef struct tt_member {
    double *point;
    /* It counts as failed, or as breaking a limit, if more than a quarter of its runs did. */
    tt_outcome mean;
    size_t runs, failures, violations;
    double violation_sum;
    uint32_t planned; /* runs in the generation that is being asked */
    size_t rank;      /* for the algorithm's use; the lower, the more it is worth another run */
    double crowding;  /* for the algorithm's use */
} tt_member;

typedef struct tt_members {
    tt_member *items;
    size_t count;
    bool noisy;          /* whether a point has ever given two different outcomes */
    size_t first_repeat; /* the generation's points from here on are members */
    size_t *repeated;    /* which ones */
} tt_members;

/* `most` are kept between generations; there is room for a generation more. */
void tt_members_create(tt_members *members, tt_solver *solver, size_t most);

/* How many of a generation's `size` points should be new, if `repeats` are wanted for members and
 * the last `reserve` points of the budget are for them alone. */
size_t tt_members_newcomers(const tt_members *members, size_t size, size_t repeats, size_t room,
                            size_t reserve);

/* Fills the generation up to `size` with the members that most need another run. Every ask ends
 * with this. */
void tt_members_repeat(tt_members *members, tt_solver *solver, size_t size);

/* Adds the generation's runs to the members' means, and its new points as members. Those that
 * count as failed are removed. */
void tt_members_absorb(tt_members *members, const tt_solver *solver, const tt_outcome *outcomes);

/* The last member takes its place. */
void tt_members_remove(tt_members *members, size_t index);

const tt_member *tt_members_any(const tt_members *members, tt_solver *solver);

/* Whether the member has enough runs, and keeps the limits. */
bool tt_member_reportable(const tt_member *member);
tt_elite tt_member_elite(const tt_member *member);

/* Writes the members of the best mean fitness, confirmed ones first; returns how many. */
size_t tt_members_fittest(const tt_members *members, const tt_solver *solver, double *points);

/* Whether `a` breaks the limits less, or else is better in some objective and worse in none. */
bool tt_outcome_dominates(const tt_outcome *a, const tt_outcome *b, size_t objective_count);

#endif
