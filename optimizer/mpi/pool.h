/** @file
 * Runs jobs on every rank: those of an MPI job, forked copies of this process, or this process
 * alone. Rank 0 hands out the jobs; the others need no files, only what it shares. The job of a
 * rank that falls silent goes to another.
 */
#ifndef TT_OPTIMIZER_MPI_POOL_H
#define TT_OPTIMIZER_MPI_POOL_H

#include "optimizer/mpi/transport.h"
#include "termitune/common/callbacks.h"

typedef struct tt_pool tt_pool;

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

enum { TT_JOBS_MAX = 4096 };

/** All but the evaluator may be zero. */
typedef struct tt_pool_def {
    tt_evaluator evaluator;
    /** 0 for the ranks of MPI, if there are any. Else so many on this host, with no MPI. */
    int jobs;
    tt_forker forker;
    const tt_callbacks *callbacks; /**< For warnings. It must outlive the pool. */
    /** The seconds that a rank may always be silent for; by default 10. */
    double patience;
    tt_transport *transport; /**< In place of real ranks. The pool closes it. */
} tt_pool_def;

/** Every rank calls it. It starts MPI if a launcher is there, and ends it when the process ends. */
tt_status tt_pool_create(const tt_pool_def *def, tt_pool **pool, tt_error *error);
/** On rank 0 it also dismisses the others. */
void tt_pool_destroy(tt_pool *pool);

/** A text that rank 0 sets, and that the others have once they are dismissed; else "". */
tt_status tt_pool_set_farewell(tt_pool *pool, const char *text, tt_error *error);
const char *tt_pool_farewell(const tt_pool *pool);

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
