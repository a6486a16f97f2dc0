/** @file
 * A search as a producer of jobs: generations on every island, a race of the best candidates, and
 * the winner's validation on unseen seeds. It depends on nothing but its definition and the
 * results, which it takes in the order of their rows; so the journal is its checkpoint, and the
 * number of ranks changes nothing. An asynchronous one also depends on which results it did not
 * wait for, and keeps their rows' numbers in late.csv.
 */
#ifndef TT_OPTIMIZER_SEARCH_SEARCH_H
#define TT_OPTIMIZER_SEARCH_SEARCH_H

#include "optimizer/mpi/pool.h"
#include "optimizer/search/definition.h"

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

/** The recommendation as a point; before the validation it is provisional: the last race's winner,
 * or else the best single task. NULL before the first success. It lasts until the search is next
 * used. */
const double *tt_search_best(tt_search *search);

/** Replaces generations.csv, best.csv and, if the algorithm has one, pareto.csv or archive.csv. */
tt_status tt_search_write(tt_search *search, tt_error *error);

/** `search`, `race`, `validation` or `finished`. */
const char *tt_phase_name(tt_phase phase);

#endif
