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
    /** Gets every result, stored or new, in order, and NULL for a late one. May be NULL. */
    tt_status (*done)(void *context, size_t index, const tt_result *result, tt_error *error);
    void *context;
} tt_job_list_def;

tt_status tt_job_list_create(const tt_job_list_def *def, tt_job_list **batch, tt_error *error);
void tt_job_list_destroy(tt_job_list *batch);

tt_producer tt_job_list_producer(tt_job_list *batch);

/** Adds jobs at the end; `done` may call it. A file with more rows than the batch has jobs once all
 * are done is refused, so add those that an earlier run had before running it. */
void tt_job_list_extend(tt_job_list *batch, size_t more);

/** Before the first job: lets it go on without some results. `path`, which may be NULL, keeps the
 * numbers of those rows, so that a list which is made again goes on without the same ones. */
tt_status tt_job_list_allow_late(tt_job_list *batch, const char *path, tt_error *error);

/** Whether a job that `done` has not had yet has its result, which lasts until the next call. */
bool tt_job_list_peek(const tt_job_list *batch, size_t index, tt_result *result);

/** Calls the next `count` jobs late unless they have their results, and goes on. They must be out.
 * Their results still reach the journal. */
tt_status tt_job_list_move_on(tt_job_list *batch, size_t count, tt_error *error);

/** How many results `done` has had. */
size_t tt_job_list_delivered(const tt_job_list *batch);

size_t tt_job_list_count(const tt_job_list *batch);
/** How many jobs have their result, in order or not. */
size_t tt_job_list_finished(const tt_job_list *batch);

#endif
