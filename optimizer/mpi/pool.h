/** @file
 * Runs jobs on every rank, or in this process where no launcher started it. Rank 0 hands out jobs
 * on its main thread and evaluates on a second; the others need no files, only what it shares.
 */
#ifndef TT_OPTIMIZER_MPI_POOL_H
#define TT_OPTIMIZER_MPI_POOL_H

#include "optimizer/job.h"
#include "termitune/common/error.h"

typedef struct tt_pool tt_pool;

/** For an evaluation to ask, some times a second, whether it is still wanted. */
typedef struct tt_cancel {
    bool (*requested)(void *context);
    void *context;
} tt_cancel;

/** What a rank does with jobs. Only one thread calls it. */
typedef struct tt_evaluator {
    /** Takes the next of the experiments that rank 0 shared, in their order. */
    tt_status (*load)(void *context, const void *bytes, size_t size, tt_error *error);
    /** A job that goes wrong is a result like another. Any status but TT_OK means that there is no
     * result, and ends tt_pool_run. What `result` points to must last until the next call. */
    tt_status (*evaluate)(void *context, const tt_job *job, const tt_cancel *cancel,
                          tt_result *result, tt_error *error);
    void *context;
    /** After the last job of a tt_pool_run: may still find fault with the results that it gave,
     * which fails the run. May be NULL. */
    tt_status (*settle)(void *context, const tt_cancel *cancel, tt_error *error);
} tt_evaluator;

/** A source of jobs, such as a batch or a search. */
typedef struct tt_producer {
    /** Sets `*given` if it has a job now. The job's texts must last until the next call. */
    tt_status (*next)(void *context, tt_job *job, bool *given, tt_error *error);
    /** Takes results, in any order. */
    tt_status (*take)(void *context, uint64_t id, const tt_result *result, tt_error *error);
    void *context;
} tt_producer;

/** Called about ten times a second. Any status but TT_OK ends the run with that status. */
typedef struct tt_watcher {
    tt_status (*tick)(void *context, tt_error *error);
    void *context;
} tt_watcher;

/** Totals since the pool was made. */
typedef struct tt_pool_usage {
    size_t evaluations;
    double seconds;      /**< Spent in tt_pool_run. */
    double busy_seconds; /**< Spent evaluating, summed over the ranks. */
} tt_pool_usage;

/** Whether mpirun or srun started this process. */
bool tt_pool_launched(void);

/** Every rank calls it. It starts MPI if a launcher is there, and ends it when the process ends. */
tt_status tt_pool_create(const tt_evaluator *evaluator, tt_pool **pool, tt_error *error);
/** On rank 0 it also dismisses the others. */
void tt_pool_destroy(tt_pool *pool);

int tt_pool_rank(const tt_pool *pool);
int tt_pool_ranks(const tt_pool *pool);

/** On all ranks but 0: evaluates until dismissed. The functions below are for rank 0. */
tt_status tt_pool_serve(tt_pool *pool, tt_error *error);

/** Copies an experiment for every rank's evaluator, and gives the number that jobs call it by. */
tt_status tt_pool_share(tt_pool *pool, const void *bytes, size_t size, uint32_t *experiment,
                        tt_error *error);

/** Serves the producers in turn until none has a job and no job is out. After a failure or a stop
 * the jobs that were out are cancelled, and their producers are of no more use. `watcher` may be
 * NULL. */
tt_status tt_pool_run(tt_pool *pool, const tt_producer *producers, size_t count,
                      const tt_watcher *watcher, tt_error *error);

tt_pool_usage tt_pool_usage_get(const tt_pool *pool);

#endif
