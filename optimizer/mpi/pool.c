#include "optimizer/mpi/pool.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/clock.h"
#include "optimizer/mpi/transport.h"
#include "termitune/common/maths.h"

static const double TICK_SECONDS = 0.1;

/* A worker has one job at a time: a second in reserve would hide a millisecond of delay, but could
 * wait behind a slow one while other ranks idle. */
typedef struct worker {
    const tt_producer *producer; /* of its job; NULL if it is idle */
    uint64_t id;
    size_t experiments; /* sent so far */
} worker;

/* Stands for the producer while a worker settles. */
static const tt_producer settling = {0};

struct tt_pool {
    tt_evaluator evaluator;
    tt_transport *transport;
    pthread_t thread;
    bool has_thread;
    tt_message *experiments;
    size_t experiment_count;
    worker *workers;
    int *idle;
    int idle_count;
    size_t turn;
    tt_pool_usage usage;
};

/* Nothing but a cancellation is sent to a worker that has a job. */
static bool cancelled(void *transport)
{
    return tt_transport_pending(transport);
}

/* A worker that could not load an experiment answers every job with that failure. */
static tt_status answer(tt_pool *pool, tt_message *message, tt_status loaded, tt_error *error)
{
    tt_cancel cancel = {cancelled, pool->transport};
    tt_reply reply = {.status = loaded};
    double start = tt_clock();
    if (loaded == TT_OK)
        error->message[0] = error->key[0] = '\0';
    if (loaded == TT_OK && message->kind == TT_MESSAGE_SETTLE) {
        reply.status = pool->evaluator.settle(pool->evaluator.context, &cancel, error);
    } else if (loaded == TT_OK) {
        tt_job job = tt_message_job(message);
        reply.status =
            pool->evaluator.evaluate(pool->evaluator.context, &job, &cancel, &reply.result, error);
    }
    reply.seconds = tt_clock() - start;
    if (reply.status != TT_OK) {
        reply.result = (tt_result){.message = error->message};
        reply.key = error->key;
    }
    tt_message packed;
    TT_TRY(tt_message_from_reply(&reply, &packed, error));
    tt_transport_reply(pool->transport, packed);
    return TT_OK;
}

tt_status tt_pool_serve(tt_pool *pool, tt_error *error)
{
    tt_status loaded = TT_OK;
    for (;;) {
        tt_message message = tt_transport_receive(pool->transport);
        tt_status status = TT_OK;
        if (message.kind == TT_MESSAGE_EXPERIMENT && loaded == TT_OK)
            loaded =
                pool->evaluator.load(pool->evaluator.context, message.bytes, message.size, error);
        else if (message.kind == TT_MESSAGE_JOB || message.kind == TT_MESSAGE_SETTLE)
            status = answer(pool, &message, loaded, error);
        free(message.bytes);
        if (status != TT_OK || message.kind == TT_MESSAGE_DISMISS)
            return status;
    }
}

static void *serve_on_thread(void *pool)
{
    tt_error error;
    /* Without memory for a reply the main thread would wait for ever. */
    if (tt_pool_serve(pool, &error) != TT_OK)
        abort();
    return NULL;
}

bool tt_pool_launched(void)
{
    return tt_transport_launched();
}

static tt_status start(tt_pool *pool, tt_error *error)
{
    TT_TRY(tt_transport_open(&pool->transport, error));
    if (tt_pool_rank(pool) > 0)
        return TT_OK;
    int ranks = tt_pool_ranks(pool);
    pool->workers = calloc((size_t)ranks, sizeof *pool->workers);
    pool->idle = calloc((size_t)ranks, sizeof *pool->idle);
    if (!pool->workers || !pool->idle)
        return TT_FAIL_MEMORY(error);
    while (pool->idle_count < ranks) {
        pool->idle[pool->idle_count] = pool->idle_count;
        pool->idle_count++;
    }
    int failure = pthread_create(&pool->thread, NULL, serve_on_thread, pool);
    pool->has_thread = failure == 0;
    return failure ? TT_FAIL(error, TT_FAILED, "cannot start a thread: %s", strerror(failure))
                   : TT_OK;
}

tt_status tt_pool_create(const tt_evaluator *evaluator, tt_pool **pool, tt_error *error)
{
    *pool = calloc(1, sizeof **pool);
    if (!*pool)
        return TT_FAIL_MEMORY(error);
    (*pool)->evaluator = *evaluator;
    tt_status status = start(*pool, error);
    if (status != TT_OK) {
        tt_pool_destroy(*pool);
        *pool = NULL;
    }
    return status;
}

void tt_pool_destroy(tt_pool *pool)
{
    if (!pool)
        return;
    if (pool->transport && tt_pool_rank(pool) == 0)
        for (int i = pool->has_thread ? 0 : 1; i < tt_pool_ranks(pool); i++)
            tt_transport_send(pool->transport, i, (tt_message){.kind = TT_MESSAGE_DISMISS});
    if (pool->has_thread)
        pthread_join(pool->thread, NULL);
    tt_transport_close(pool->transport);
    for (size_t i = 0; i < pool->experiment_count; i++)
        free(pool->experiments[i].bytes);
    free(pool->experiments);
    free(pool->workers);
    free(pool->idle);
    free(pool);
}

int tt_pool_rank(const tt_pool *pool)
{
    return tt_transport_rank(pool->transport);
}

int tt_pool_ranks(const tt_pool *pool)
{
    return tt_transport_ranks(pool->transport);
}

tt_pool_usage tt_pool_usage_get(const tt_pool *pool)
{
    return pool->usage;
}

tt_status tt_pool_share(tt_pool *pool, const void *bytes, size_t size, uint32_t *experiment,
                        tt_error *error)
{
    size_t count = pool->experiment_count;
    tt_message *list = reallocarray(pool->experiments, count + 1, sizeof *list);
    if (!list)
        return TT_FAIL_MEMORY(error);
    pool->experiments = list;
    TT_TRY(tt_message_from_bytes(TT_MESSAGE_EXPERIMENT, bytes, size, &list[count], error));
    *experiment = (uint32_t)pool->experiment_count++;
    return TT_OK;
}

static tt_status send_job(tt_pool *pool, const tt_producer *producer, const tt_job *job,
                          tt_error *error)
{
    if (job->experiment >= pool->experiment_count)
        return TT_FAIL(error, TT_FAILED, "experiment %u was never shared", job->experiment);
    int rank = pool->idle[pool->idle_count - 1];
    worker *w = &pool->workers[rank];
    tt_message message;
    for (; w->experiments <= job->experiment; w->experiments++) {
        const tt_message *shared = &pool->experiments[w->experiments];
        TT_TRY(tt_message_from_bytes(shared->kind, shared->bytes, shared->size, &message, error));
        tt_transport_send(pool->transport, rank, message);
    }
    TT_TRY(tt_message_from_job(job, &message, error));
    tt_transport_send(pool->transport, rank, message);
    w->producer = producer;
    w->id = job->id;
    pool->idle_count--;
    return TT_OK;
}

static tt_status hand_out(tt_pool *pool, const tt_producer *producers, size_t count,
                          tt_error *error)
{
    for (size_t empty = 0; pool->idle_count > 0 && empty < count;) {
        const tt_producer *producer = &producers[pool->turn++ % count];
        tt_job job;
        bool given = false;
        TT_TRY(producer->next(producer->context, &job, &given, error));
        if (given)
            TT_TRY(send_job(pool, producer, &job, error));
        empty = given ? 0 : empty + 1;
    }
    return TT_OK;
}

/* Each look for a reply interrupts rank 0's own evaluation, so long jobs are looked for seldom. */
static double patience(const tt_pool *pool)
{
    double typical = pool->usage.busy_seconds / ((double)pool->usage.evaluations + 1);
    return TT_MIN(typical / 50, 1e-3);
}

/* Waits for one reply, and passes it on if `wanted`. */
static tt_status collect(tt_pool *pool, double deadline, bool wanted, tt_error *error)
{
    int rank = 0;
    tt_message message;
    if (!tt_transport_collect(pool->transport, deadline, patience(pool), &rank, &message))
        return TT_OK;
    worker *w = &pool->workers[rank];
    tt_reply reply = tt_message_reply(&message);
    bool was_job = w->producer != &settling;
    pool->usage.busy_seconds += was_job ? reply.seconds : 0;
    pool->usage.evaluations += was_job && reply.status == TT_OK;
    tt_status status = TT_OK;
    if (wanted && reply.status != TT_OK) {
        status = TT_FAIL(error, reply.status, "rank %d: %s", rank, reply.result.message);
        snprintf(error->key, sizeof error->key, "%s", reply.key);
    } else if (wanted && was_job) {
        status = w->producer->take(w->producer->context, w->id, &reply.result, error);
    }
    free(message.bytes);
    w->producer = NULL;
    pool->idle[pool->idle_count++] = rank;
    return status;
}

static tt_status dispatch(tt_pool *pool, const tt_producer *producers, size_t count,
                          const tt_watcher *watcher, tt_error *error)
{
    double last = tt_clock();
    for (double tick = last + TICK_SECONDS;;) {
        TT_TRY(hand_out(pool, producers, count, error));
        if (pool->idle_count == tt_pool_ranks(pool))
            return TT_OK;
        TT_TRY(collect(pool, tick, true, error));
        double now = tt_clock();
        pool->usage.seconds += now - last;
        last = now;
        if (now < tick)
            continue;
        tick = now + TICK_SECONDS;
        if (watcher)
            TT_TRY(watcher->tick(watcher->context, error));
    }
}

/* Every worker is idle when this starts. */
static tt_status settle(tt_pool *pool, tt_error *error)
{
    int ranks = tt_pool_ranks(pool);
    for (int i = 0; i < ranks; i++) {
        tt_transport_send(pool->transport, i, (tt_message){.kind = TT_MESSAGE_SETTLE});
        pool->workers[i].producer = &settling;
    }
    for (pool->idle_count = 0; pool->idle_count < ranks;)
        TT_TRY(collect(pool, tt_clock() + TICK_SECONDS, true, error));
    return TT_OK;
}

tt_status tt_pool_run(tt_pool *pool, const tt_producer *producers, size_t count,
                      const tt_watcher *watcher, tt_error *error)
{
    tt_status status = dispatch(pool, producers, count, watcher, error);
    if (status == TT_OK && pool->evaluator.settle)
        status = settle(pool, error);
    for (int i = 0; i < tt_pool_ranks(pool); i++)
        if (pool->workers[i].producer)
            tt_transport_send(pool->transport, i, (tt_message){.kind = TT_MESSAGE_CANCEL});
    while (pool->idle_count < tt_pool_ranks(pool))
        (void)collect(pool, tt_clock() + TICK_SECONDS, false, error);
    return status;
}
