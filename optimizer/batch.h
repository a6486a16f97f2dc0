/** @file
 * A numbered list of jobs with a journal: the results come back in order, and a batch that is made
 * again on the same file runs only what is missing.
 *
 *     tt_batch_create(&def, &batch, error);
 *     tt_producer producer = tt_batch_producer(batch);
 *     tt_pool_run(pool, &producer, 1, NULL, error);
 */
#ifndef TT_OPTIMIZER_BATCH_H
#define TT_OPTIMIZER_BATCH_H

#include "optimizer/journal.h"
#include "optimizer/pool.h"

typedef struct tt_batch tt_batch;

typedef struct tt_batch_def {
    tt_journal_def journal; /**< A result's numbers beyond its `number_count` are dropped. */
    size_t count;
    /** Fills in job `index`, except its id, and the journal's `label_count` labels. It is called
     * once a job, in order, and its texts must last until the next call. */
    tt_status (*describe)(void *context, size_t index, tt_job *job, const char **labels,
                          tt_error *error);
    /** Gets every result, stored or new, in order. May be NULL. */
    tt_status (*done)(void *context, size_t index, const tt_result *result, tt_error *error);
    void *context;
} tt_batch_def;

tt_status tt_batch_create(const tt_batch_def *def, tt_batch **batch, tt_error *error);
void tt_batch_destroy(tt_batch *batch);

tt_producer tt_batch_producer(tt_batch *batch);

/** Adds jobs at the end; `done` may call it. A file with more rows than the batch has jobs once all
 * are done is refused, so add those that an earlier run had before running it. */
void tt_batch_extend(tt_batch *batch, size_t more);

size_t tt_batch_count(const tt_batch *batch);
/** How many jobs have their result, in order or not. */
size_t tt_batch_finished(const tt_batch *batch);

#endif
