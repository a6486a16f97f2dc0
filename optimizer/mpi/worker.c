#include "optimizer/mpi/worker.h"

#include <stdlib.h>

#include "common/clock.h"

static const double ALIVE_SECONDS = 2;

typedef struct shift {
    const tt_link *link;
    double spoke;
} shift;

/* Nothing but a cancellation or a dismissal is sent to a worker that has a job. */
static bool cancelled(void *context)
{
    shift *s = context;
    const tt_link *link = s->link;
    tt_error ignored;
    if (tt_clock() - s->spoke >= ALIVE_SECONDS) {
        s->spoke = tt_clock();
        if (link->send(link->context, (tt_message){.kind = TT_MESSAGE_ALIVE}, &ignored) != TT_OK)
            return true;
    }
    return link->pending(link->context);
}

/* A worker that could not load an experiment answers every job with that failure. */
static tt_status answer(const tt_evaluator *evaluator, const tt_link *link, tt_message *message,
                        tt_status loaded, tt_error *error)
{
    double start = tt_clock();
    tt_cancel cancel = {cancelled, &(shift){link, start}};
    tt_reply reply = {.status = loaded};
    if (loaded == TT_OK)
        error->message[0] = error->key[0] = '\0';
    if (loaded == TT_OK && message->kind == TT_MESSAGE_SETTLE) {
        reply.status = evaluator->settle(evaluator->context, &cancel, error);
    } else if (loaded == TT_OK) {
        tt_job job = tt_message_job(message);
        reply.status = evaluator->evaluate(evaluator->context, &job, &cancel, &reply.result, error);
    }
    reply.seconds = tt_clock() - start;
    if (reply.status != TT_OK) {
        reply.result = (tt_result){.message = error->message};
        reply.key = error->key;
    }
    tt_message packed;
    TT_TRY(tt_message_from_reply(&reply, &packed, error));
    return link->send(link->context, packed, error);
}

tt_status tt_worker_serve(const tt_evaluator *evaluator, const tt_link *link, char **farewell,
                          tt_error *error)
{
    tt_status loaded = TT_OK, status = TT_OK;
    while (status == TT_OK) {
        tt_message message;
        TT_TRY(link->receive(link->context, &message, error));
        if (message.kind == TT_MESSAGE_DISMISS) {
            *farewell = message.bytes;
            return link->send(link->context, (tt_message){.kind = TT_MESSAGE_LEAVING}, error);
        }
        if (message.kind == TT_MESSAGE_EXPERIMENT && loaded == TT_OK)
            loaded = evaluator->load(evaluator->context, message.bytes, message.size, error);
        else if (message.kind == TT_MESSAGE_JOB || message.kind == TT_MESSAGE_SETTLE)
            status = answer(evaluator, link, &message, loaded, error);
        free(message.bytes);
    }
    return status;
}
