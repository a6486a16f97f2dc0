/* The solvers of a search, which take turns. An island breeds again as soon as its own generation
 * is told, while the others' are still out, so ranks do not idle. Since generations are told in the
 * order in which they were asked, what a migrant is does not depend on timing. */
#ifndef TT_OPTIMIZER_SEARCH_ISLANDS_H
#define TT_OPTIMIZER_SEARCH_ISLANDS_H

#include "optimizer/problem.h"

typedef struct tt_island {
    tt_solver *solver;
    size_t room; /* points that it may still ask for */
    bool told;   /* ever */
    tt_generation asked;
    size_t generation; /* the number of `asked` */
    tt_outcome *outcomes;
    bool *late; /* for each point: its outcome was not waited for, and is only a guess */
} tt_island;

typedef struct tt_islands {
    const tt_problem *problem;
    tt_island *items;
    size_t count, genes;
    double *migrants;
} tt_islands;

/* `budget` is the points of all islands together. After a failure too, call tt_islands_clear. */
tt_status tt_islands_init(tt_islands *islands, const tt_problem *problem, size_t budget,
                          const double *starts, size_t start_count, tt_error *error);
void tt_islands_clear(tt_islands *islands);

/* Shares out the points that may be asked for from now on; the first islands get the odd ones. */
void tt_islands_allow(tt_islands *islands, size_t points);

/* Takes in migrants if it is time, and asks an island that has room for this generation. */
void tt_islands_ask(tt_islands *islands, size_t index, size_t generation);
void tt_islands_tell(tt_islands *islands, size_t index);

/* Writes up to `most` different points and their islands: each island's first, then each one's
 * second, and so on. */
size_t tt_islands_candidates(const tt_islands *islands, size_t most, double *points, size_t *homes);

/* The same for a race. The best start is among them if there are two places or more, so that a
 * search does not end worse than it began. */
size_t tt_islands_racers(const tt_islands *islands, size_t most, double *points, size_t *homes);

/* The front or the map of all islands, which the caller frees. */
tt_status tt_islands_elites(const tt_islands *islands, tt_elite **elites, size_t *count,
                            tt_error *error);

#endif
