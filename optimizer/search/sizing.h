/* The islands and their size that keep optimizer.workers ranks busy. */
#ifndef TT_OPTIMIZER_SEARCH_SIZING_H
#define TT_OPTIMIZER_SEARCH_SIZING_H

#include "optimizer/problem.h"

typedef struct tt_sizing {
    size_t islands;
    size_t population; /* 0 leaves it to the algorithm */
} tt_sizing;

/* For a search of so many points. Islands or a population that the user gave stay as they are. */
tt_sizing tt_search_sizing(const tt_problem *problem, size_t points);

/* The budget below which so many ranks cannot be kept busy. */
size_t tt_budget_for_ranks(size_t ranks);

#endif
