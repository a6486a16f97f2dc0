/* When an asynchronous search may go on without slow evaluations, and what it assumes of them. */
#ifndef TT_OPTIMIZER_SEARCH_STRAGGLERS_H
#define TT_OPTIMIZER_SEARCH_STRAGGLERS_H

#include "optimizer/search/islands.h"
#include "optimizer/search/job_list.h"
#include "optimizer/search/race.h"

/* Of the tasks of a generation or a race's round. Zero it to start. */
typedef struct tt_turnout {
    size_t successes, late;
    double first;
    bool varied; /* some success has another fitness than the first */
} tt_turnout;

/* `fitness` is NaN for a failure. */
void tt_turnout_add(tt_turnout *turnout, double fitness, bool late);

/* The generation or round that the search waits for. All its jobs are out. */
typedef struct tt_wait {
    const tt_job_list *rows; /* whose next result belongs to task `told` */
    size_t scenarios, told, tasks;
    tt_turnout turnout;  /* of the tasks before `told` */
    size_t starts;       /* the first tasks, which the user asked for */
    const tt_race *race; /* NULL for a generation */
} tt_wait;

/* Whether enough results are in to do without the rest. */
bool tt_stragglers_dispensable(const tt_wait *wait);

/* Fills in the outcomes of a generation's late points. */
void tt_stragglers_guess(const tt_problem *problem, tt_island *island);

#endif
