/** @file
 * What a search is made from, and the phases that it goes through.
 */
#ifndef TT_OPTIMIZER_SEARCH_DEFINITION_H
#define TT_OPTIMIZER_SEARCH_DEFINITION_H

#include "optimizer/problem.h"

typedef struct tt_search tt_search;

enum { TT_BUDGETS_MAX = 1000 };

typedef struct tt_search_def {
    const tt_problem *problem; /**< Must outlive the search. */
    uint32_t experiment;       /**< From tt_pool_share. */
    const char *folder;        /**< For its files, which it goes on with. NULL keeps none. */
    /** Each budget that the search was raised to after that of its options, rising. Every budget
     * ends with a race; sizes and schedules follow the first. */
    const size_t *raised;
    size_t raised_count;
    const double *starts; /**< Points to try first. */
    size_t start_count;
    /** Hears of each new evaluation that failed, with its row in the journal `file`. May be NULL.
     */
    void (*failed)(void *context, const char *file, size_t row, const tt_result *result);
    void *context;
} tt_search_def;

typedef enum tt_phase {
    TT_PHASE_SEARCH,
    TT_PHASE_RACE,
    TT_PHASE_VALIDATION,
    TT_PHASE_FINISHED,
} tt_phase;

#endif
