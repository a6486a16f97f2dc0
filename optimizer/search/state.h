/* A search's state, for the files that implement it. */
#ifndef TT_OPTIMIZER_SEARCH_STATE_H
#define TT_OPTIMIZER_SEARCH_STATE_H

#include "common/file.h"
#include "optimizer/search/census.h"
#include "optimizer/search/definition.h"
#include "optimizer/search/history.h"
#include "optimizer/search/job_list.h"
#include "optimizer/search/race.h"
#include "optimizer/search/row_layout.h"
#include "optimizer/search/stragglers.h"

/* A place in the order of tasks: within a race's round, or an island's generation. */
typedef struct tt_cursor {
    size_t turn; /* counts the generations that were asked */
    size_t task;
} tt_cursor;

struct tt_search {
    const tt_problem *problem;
    tt_search_def def;
    char folder[TT_PATH_MAX];
    size_t budgets[TT_BUDGETS_MAX], budget_count, stage; /* in tasks */
    size_t race_tasks;                                   /* of this stage */
    size_t planned;                                      /* tasks in the batch */
    tt_phase phase;

    tt_census census; /* it has sets only until its race has ended */
    tt_islands islands;
    tt_history history;
    tt_race race;
    tt_row_layout *layout;
    tt_job_list *batch, *validation;

    size_t order[TT_ISLANDS_MAX], turns; /* a ring of the islands whose generations are out */
    tt_cursor describing, telling;
    double *numbers, *joined; /* of the task that is being told */
    bool late;                /* some row of that task is */
    tt_turnout turnout;       /* of the generation or round that is being told */
    double *candidates;
    size_t homes[TT_RACERS_MAX];
    double *best;
    /* The point of the best single task so far. It always races, so that without noise nothing
     * worse is recommended, and it is the answer where no race has found one that works. */
    double *champion;
    tt_outcome champion_outcome; /* `failed` while there is none */
    size_t champion_home;
    char seed_text[TT_NAME_MAX];

    tt_job first_job; /* found while the journal was taken in */
    bool has_first_job;
    size_t opening_rows; /* if these all fail, the search stops */
    bool any_success, hopeless;
    tt_error first_failure;
};

/* Sets `path` to a file in the search's folder, or to NULL if it has none. */
tt_status tt_search_path(const tt_search *search, const char *name, char room[TT_PATH_MAX],
                         const char **path, tt_error *error);

/* Makes the batch of the validation. */
tt_status tt_search_validate(tt_search *search, tt_error *error);

#endif
