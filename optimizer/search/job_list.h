/** @file
 * A numbered list of jobs with a journal: the results come back in order, and a batch that is made
 * again on the same file runs only what is missing.
 *
 *     tt_job_list_create(&def, &batch, error);
 *     tt_producer producer = tt_job_list_producer(batch);
 *     tt_pool_run(pool, &producer, 1, NULL, error);
 */
#ifndef TT_OPTIMIZER_SEARCH_JOB_LIST_H
#define TT_OPTIMIZER_SEARCH_JOB_LIST_H

#include "optimizer/mpi/pool.h"
#include "optimizer/search/journal.h"

typedef struct tt_job_list tt_job_list;

typedef struct tt_job_list_def {
    tt_journal_def journal; /**< A result's numbers beyond its `number_count` are dropped. */
    size_t count;
    /** Fills in job `index`, except its id, and the journal's `label_count` labels. It is called
     * once a job, in order, and its texts must last until the next call. */
    tt_status (*describe)(void *context, size_t index, tt_job *job, const char **labels,
                          tt_error *error);
    /** Gets every result, stored or new, in order. May be NULL. */
    tt_status (*done)(void *context, size_t index, const tt_result *result, tt_error *error);
    void *context;
} tt_job_list_def;

tt_status tt_job_list_create(const tt_job_list_def *def, tt_job_list **batch, tt_error *error);
void tt_job_list_destroy(tt_job_list *batch);

tt_producer tt_job_list_producer(tt_job_list *batch);

/** Adds jobs at the end; `done` may call it. A file with more rows than the batch has jobs once all
 * are done is refused, so add those that an earlier run had before running it. */
void tt_job_list_extend(tt_job_list *batch, size_t more);

size_t tt_job_list_count(const tt_job_list *batch);
/** How many jobs have their result, in order or not. */
size_t tt_job_list_finished(const tt_job_list *batch);

#endif
