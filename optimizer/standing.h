/** @file
 * The one order in which results rank, wherever something is called the best or the better.
 */
#ifndef TT_OPTIMIZER_STANDING_H
#define TT_OPTIMIZER_STANDING_H

#include "common/csv.h"
#include "optimizer/problem.h"

/** What one parameter set came to in one run or several. A run is one seed in every scenario. */
typedef struct tt_standing {
    size_t runs, failures;
    /** How far the means of the runs that worked lie outside the limits; 0 if they keep all. */
    double violation;
    double fitness; /**< The mean of the runs that worked, as the user sees it; else NaN. */
} tt_standing;

/** Below 0 if `a` ranks before `b`, 0 if they tie. First comes the one that failed in a smaller
 * share of its runs, then the one that breaks the limits by less, then the one with the better
 * fitness. For single runs this is the order of tt_outcome_compare. */
int tt_standing_compare(const tt_problem *problem, tt_standing a, tt_standing b);

/** Whether it ran, never failed, and keeps every limit. */
bool tt_standing_is_sound(tt_standing standing);

/** Some runs of a table such as evaluations.csv, in which a run takes a row for each scenario. */
typedef struct tt_runs {
    const tt_problem *problem;
    const tt_csv *table; /**< May be NULL if `count` is 0. */
    size_t first, count;
    const size_t *places; /**< If not NULL, the `count` runs, in place of those from `first` on. */
    size_t skipped_rows;  /**< Before run 0, where a table also holds runs of other problems. */
} tt_runs;

/** All the runs of a table, which may be NULL. */
tt_runs tt_runs_all(const tt_problem *problem, const tt_csv *table);

/** Which run of the table the one at `index` is. */
size_t tt_runs_at(tt_runs runs, size_t index);

tt_standing tt_runs_standing(tt_runs runs);

/** That of one run. */
tt_standing tt_run_standing(const tt_problem *problem, const tt_csv *table, size_t run);

/** The mean of a limit's measurement over the runs that worked, in the scenario where it is worst.
 * `*violation` gets how far the means lie outside the limit, summed over the scenarios. */
double tt_runs_limited(tt_runs runs, const tt_limit *limit, double *violation);

#endif
