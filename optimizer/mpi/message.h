/* What rank 0 and an evaluator say to each other. All ranks must have the same byte order. */
#ifndef TT_OPTIMIZER_MPI_MESSAGE_H
#define TT_OPTIMIZER_MPI_MESSAGE_H

#include "optimizer/job.h"
#include "termitune/common/error.h"

typedef enum tt_message_kind {
    TT_MESSAGE_EXPERIMENT,
    TT_MESSAGE_JOB,
    TT_MESSAGE_SETTLE,
    TT_MESSAGE_CANCEL,
    TT_MESSAGE_DISMISS, /* with rank 0's last word */
    TT_MESSAGE_REPLY,
    TT_MESSAGE_ALIVE,   /* during a long evaluation */
    TT_MESSAGE_LEAVING, /* the answer to a dismissal */
    TT_MESSAGE_GONE,    /* from the transport, with how the worker ended */
} tt_message_kind;

/* Whoever holds a message frees its bytes. One that has arrived has a zero after them. */
typedef struct tt_message {
    tt_message_kind kind;
    void *bytes;
    size_t size;
} tt_message;

typedef struct tt_reply {
    tt_status status; /* unless TT_OK, result.message says why there is no result */
    double seconds;
    tt_result result;
    const char *key; /* of that error; may be NULL */
} tt_reply;

tt_status tt_message_from_bytes(tt_message_kind kind, const void *bytes, size_t size,
                                tt_message *message, tt_error *error);
tt_status tt_message_from_job(const tt_job *job, tt_message *message, tt_error *error);
tt_status tt_message_from_reply(const tt_reply *reply, tt_message *message, tt_error *error);

/* These point into the message. */
tt_job tt_message_job(tt_message *message);
tt_reply tt_message_reply(const tt_message *message);

#endif
