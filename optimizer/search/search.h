/** @file
 * A search as a producer of jobs: generations on every island, a race of the best candidates, and
 * the winner's validation on unseen seeds. It depends on nothing but its definition and the
 * results, which it takes in the order of their rows; so the journal is its checkpoint, and the
 * number of ranks changes nothing.
 */
#ifndef TT_OPTIMIZER_SEARCH_SEARCH_H
#define TT_OPTIMIZER_SEARCH_SEARCH_H

#include "optimizer/mpi/pool.h"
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

typedef struct tt_search_state {
    tt_phase phase;
    size_t done, total; /**< Evaluations, those of the validation included. */
    size_t generations;
    size_t width;         /**< The evaluations of one generation of all islands. */
    double best;          /**< The best fitness of one point in the search so far, or NaN. */
    const char *ended_by; /**< `budget`, `target` or `stagnation`. */
    bool hopeless;        /**< It stopped because its first evaluations all failed. */
} tt_search_state;

/** Takes in what the folder's journal has, and refuses one that does not fit. */
tt_status tt_search_create(const tt_search_def *def, tt_search **search, tt_error *error);
void tt_search_destroy(tt_search *search);

tt_producer tt_search_producer(tt_search *search);

tt_search_state tt_search_state_get(const tt_search *search);

/** The recommendation as a point; provisional before the validation, and NULL before the first
 * success. It lasts until the search is next used. */
const double *tt_search_best(tt_search *search);

/** Replaces generations.csv, best.csv and, if the algorithm has one, pareto.csv or archive.csv. */
tt_status tt_search_write(tt_search *search, tt_error *error);

/** `search`, `race`, `validation` or `finished`. */
const char *tt_phase_name(tt_phase phase);

#endif
