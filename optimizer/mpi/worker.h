/** @file
 * A rank's side of the pool: it evaluates what rank 0 sends.
 */
#ifndef TT_OPTIMIZER_MPI_WORKER_H
#define TT_OPTIMIZER_MPI_WORKER_H

#include "optimizer/mpi/message.h"

/** For an evaluation to ask, some times a second, whether it is still wanted. Asking also tells
 * rank 0 that this rank is alive. */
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
    /** A forked rank calls it before it ends. May be NULL. */
    void (*clear)(void *context);
} tt_evaluator;

/** A worker's line to rank 0. */
typedef struct tt_link {
    /** Waits for the next message. */
    tt_status (*receive)(void *context, tt_message *message, tt_error *error);
    /** Whether `receive` would not have to wait. */
    bool (*pending)(void *context);
    /** Takes the message over. */
    tt_status (*send)(void *context, tt_message message, tt_error *error);
    void *context;
} tt_link;

/** Evaluates until dismissed, and gives rank 0's last word for the caller to free. */
tt_status tt_worker_serve(const tt_evaluator *evaluator, const tt_link *link, char **farewell,
                          tt_error *error);

#endif
