/* Carries messages between the dispatcher and the workers, and tells the dispatcher the time.
 * Waiting costs almost no CPU. */
#ifndef TT_OPTIMIZER_MPI_TRANSPORT_H
#define TT_OPTIMIZER_MPI_TRANSPORT_H

#include "optimizer/mpi/worker.h"
#include "termitune/common/callbacks.h"

typedef struct tt_transport tt_transport;

/* Each kind of transport has this as its first field. */
struct tt_transport {
    int rank, ranks;
    tt_link link; /* on every rank but 0; the functions below, except `close`, are rank 0's */

    /* Never waits, and takes the message over. */
    tt_status (*send)(tt_transport *transport, int worker, tt_message message, tt_error *error);
    /* Sets `*worker` to -1 if no message came before `deadline`. One may lie unseen for `delay`
     * seconds. */
    tt_status (*collect)(tt_transport *transport, double deadline, double delay, int *worker,
                         tt_message *message, tt_error *error);
    double (*now)(tt_transport *transport);
    const char *(*host)(tt_transport *transport, int worker);
    /* With `stranded`, some worker has not answered its dismissal, and must not be waited for. */
    void (*close)(tt_transport *transport, bool stranded);
};

/* Stands in for fork(), unless it is NULL. */
typedef struct tt_forker {
    int (*fork)(void *context);
    void *context;
} tt_forker;

/* Workers on this host: one is a thread, and several are forked processes. */
tt_status tt_local_open(const tt_evaluator *evaluator, int workers, tt_forker forker,
                        tt_transport **transport, tt_error *error);

/* The ranks of MPI, of which rank 0 evaluates on a thread. Gives NULL if this process is on its
 * own. */
tt_status tt_ranks_open(const tt_evaluator *evaluator, const tt_callbacks *callbacks,
                        tt_transport **transport, tt_error *error);

/* Whether a rank of MPI never answered its dismissal, so that the job cannot end tidily. */
bool tt_ranks_stranded(void);

#endif
