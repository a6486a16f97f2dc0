/* A tuning's state, for the files that implement it. */
#ifndef TT_STUDY_EVOLVE_TUNING_STATE_H
#define TT_STUDY_EVOLVE_TUNING_STATE_H

#include "optimizer/search/search.h"
#include "study/folder.h"
#include "study/problem.h"

struct tt_tuning {
    tt_cluster *cluster;
    tt_folder *folder;
    bool borrowed;             /* the folder is another study's, which closes it */
    tt_experiment *experiment; /* as stored, so that a resumed search has the very same */
    tt_problem *problem;
    uint32_t number;
    tt_search *search;
    size_t raised[TT_BUDGETS_MAX], raised_count;
    size_t saved_done; /* the evaluations that the files know of */
    size_t failures[TT_ENDINGS];
};

/* The budget as it now stands. */
static inline size_t tt_tuning_budget(const struct tt_tuning *t)
{
    return t->raised_count ? t->raised[t->raised_count - 1] : (size_t)t->problem->options->budget;
}

/* Copies the recommendation, its validation and its report to budget-N/. */
tt_status tt_tuning_keep_answer(const struct tt_tuning *tuning, tt_error *error);

/* For tt_search_def::failed. */
void tt_tuning_log_failure(void *tuning, const char *file, size_t row, const tt_result *result);

#endif
