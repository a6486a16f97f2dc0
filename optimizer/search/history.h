/* What each generation of all islands together came to, and whether that ends the search. */
#ifndef TT_OPTIMIZER_SEARCH_HISTORY_H
#define TT_OPTIMIZER_SEARCH_HISTORY_H

#include <stdio.h>

#include "optimizer/search/chapter.h"
#include "optimizer/search/islands.h"

typedef enum tt_reason {
    TT_REASON_BUDGET,
    TT_REASON_TARGET,
    TT_REASON_STAGNATION,
    TT_REASON_EXHAUSTED,
    TT_REASON_SETTLED
} tt_reason;

/* A level that rises only by steps that matter. */
typedef struct tt_mark {
    double first, highest;
} tt_mark;

typedef struct tt_history {
    const tt_problem *problem;
    tt_chapter *chapters;
    size_t count, capacity;
    tt_reason reason;
    tt_mark mean, median, violation;
    size_t stagnant;
    bool may_settle;

    /* The generation that is being told. */
    double *fitness;
    size_t points, succeeded, on_target;
    size_t kept; /* the points within the limits */
    double best; /* of those */
    double violation_sum;
    double *sums, *squares; /* of each gene's coordinate */
} tt_history;

tt_status tt_history_init(tt_history *history, const tt_islands *islands, tt_error *error);
void tt_history_clear(tt_history *history);

/* Adds the outcomes of an island's generation. */
void tt_history_add(tt_history *history, const tt_island *island);

/* Ends the generation; `evaluations` counts from the start of the search. */
tt_status tt_history_close(tt_history *history, size_t evaluations, tt_error *error);

/* Writes generations.csv. */
void tt_history_write(const tt_history *history, FILE *file);

#endif
