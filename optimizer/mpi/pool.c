#include "optimizer/mpi/pool.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/notice.h"
#include "termitune/common/maths.h"

static const double TICK_SECONDS = 0.1;
static const double PATIENCE_SECONDS = 10;
/* A rank may be silent this many times as long as any that then answered. */
static const double PATIENCE_FACTOR = 4;
/* A longer gap between two looks means that we were suspended, and probably the workers too. */
static const double LONGEST_LOOK_SECONDS = 1;

/* A job that is out. It has several holders if one of them fell silent; the first reply counts. */
typedef struct errand {
    const tt_producer *producer; /* NULL once its result is no longer wanted */
    uint64_t id;
    uint32_t experiment;
    tt_message message;
    int holders, handovers;
    bool orphaned; /* it waits for another holder */
} errand;

/* Stands for the producer while a worker settles, which no other can do for it. */
static const tt_producer settling = {0};

typedef enum condition { IDLE, BUSY, DISMISSED, GONE } condition;

/* A worker has one job at a time: a second in reserve would hide a millisecond of delay, but could
 * wait behind a slow one while other ranks idle. */
typedef struct worker {
    condition condition;
    errand *errand;
    double heard; /* on the clock `awake` */
    bool silent, named;
    size_t experiments; /* sent so far */
} worker;

struct tt_pool {
    tt_pool_def def;
    tt_transport *transport;
    tt_message *experiments;
    size_t experiment_count;
    char *farewell;

    worker *workers;
    int *idle;
    int idle_count, gone_count, orphan_count, wanted_count;
    size_t turn;
    double now, awake; /* the second stands still while we do not listen */
    double longest_silence;
    tt_pool_usage usage;
};

static tt_status start(tt_pool *pool, tt_error *error)
{
    const tt_pool_def *def = &pool->def;
    if (def->jobs < 0 || def->jobs > TT_JOBS_MAX)
        return TT_FAIL(error, TT_BAD_INPUT, "%d jobs are not between 1 and %d", def->jobs,
                       TT_JOBS_MAX);
    if (!pool->transport && def->jobs == 0)
        TT_TRY(tt_ranks_open(&def->evaluator, def->callbacks, &pool->transport, error));
    if (!pool->transport)
        TT_TRY(tt_local_open(&def->evaluator, TT_MAX(def->jobs, 1), def->forker, &pool->transport,
                             error));
    if (tt_pool_rank(pool) > 0)
        return TT_OK;
    int ranks = tt_pool_ranks(pool);
    pool->workers = calloc((size_t)ranks, sizeof *pool->workers);
    pool->idle = calloc((size_t)ranks, sizeof *pool->idle);
    if (!pool->workers || !pool->idle)
        return TT_FAIL_MEMORY(error);
    for (; pool->idle_count < ranks; pool->idle_count++)
        pool->idle[pool->idle_count] = pool->idle_count;
    return TT_OK;
}

tt_status tt_pool_create(const tt_pool_def *def, tt_pool **pool, tt_error *error)
{
    *pool = malloc(sizeof **pool);
    if (!*pool)
        return TT_FAIL_MEMORY(error);
    **pool = (tt_pool){.def = *def, .transport = def->transport};
    if (def->patience <= 0)
        (*pool)->def.patience = PATIENCE_SECONDS;
    tt_status status = start(*pool, error);
    if (status != TT_OK) {
        tt_pool_destroy(*pool);
        *pool = NULL;
    }
    return status;
}

int tt_pool_rank(const tt_pool *pool)
{
    return pool->transport->rank;
}

int tt_pool_ranks(const tt_pool *pool)
{
    return pool->transport->ranks;
}

tt_pool_usage tt_pool_usage_get(const tt_pool *pool)
{
    return pool->usage;
}

tt_status tt_pool_set_farewell(tt_pool *pool, const char *text, tt_error *error)
{
    free(pool->farewell);
    return (pool->farewell = strdup(text)) ? TT_OK : TT_FAIL_MEMORY(error);
}

const char *tt_pool_farewell(const tt_pool *pool)
{
    return pool->farewell ? pool->farewell : "";
}

tt_status tt_pool_serve(tt_pool *pool, tt_error *error)
{
    free(pool->farewell);
    pool->farewell = NULL;
    return tt_worker_serve(&pool->def.evaluator, &pool->transport->link, &pool->farewell, error);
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

static tt_status send_copy(tt_pool *pool, int rank, tt_message original, tt_error *error)
{
    tt_message copy;
    TT_TRY(tt_message_from_bytes(original.kind, original.bytes, original.size, &copy, error));
    return pool->transport->send(pool->transport, rank, copy, error);
}

static tt_status assign(tt_pool *pool, errand *e, tt_error *error)
{
    int rank = pool->idle[--pool->idle_count];
    worker *w = &pool->workers[rank];
    w->condition = BUSY;
    w->errand = e;
    w->heard = pool->awake;
    e->holders++;
    for (; e->producer != &settling && w->experiments <= e->experiment; w->experiments++)
        TT_TRY(send_copy(pool, rank, pool->experiments[w->experiments], error));
    return send_copy(pool, rank, e->message, error);
}

/* Takes the errand's message over. */
static tt_status send_errand(tt_pool *pool, errand model, tt_error *error)
{
    errand *e = malloc(sizeof *e);
    if (!e) {
        free(model.message.bytes);
        return TT_FAIL_MEMORY(error);
    }
    *e = model;
    pool->wanted_count++;
    return assign(pool, e, error);
}

static tt_status send_job(tt_pool *pool, const tt_producer *producer, const tt_job *job,
                          tt_error *error)
{
    if (job->experiment >= pool->experiment_count)
        return TT_FAIL(error, TT_FAILED, "experiment %u was never shared", job->experiment);
    errand e = {.producer = producer, .id = job->id, .experiment = job->experiment};
    TT_TRY(tt_message_from_job(job, &e.message, error));
    return send_errand(pool, e, error);
}

static void set_orphaned(tt_pool *pool, errand *e, bool orphaned)
{
    pool->orphan_count += orphaned - e->orphaned;
    e->orphaned = orphaned;
}

static tt_status hand_over(tt_pool *pool, tt_error *error)
{
    for (int i = 0; pool->orphan_count && pool->idle_count && i < tt_pool_ranks(pool); i++) {
        errand *e = pool->workers[i].errand;
        if (!e || !e->orphaned)
            continue;
        set_orphaned(pool, e, false);
        e->handovers++;
        TT_TRY(assign(pool, e, error));
    }
    return TT_OK;
}

static tt_status hand_out(tt_pool *pool, const tt_producer *producers, size_t count,
                          tt_error *error)
{
    TT_TRY(hand_over(pool, error));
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

static void give_up(tt_pool *pool, errand *e)
{
    pool->wanted_count -= e->producer != NULL;
    e->producer = NULL;
    set_orphaned(pool, e, false);
}

static void let_go(worker *w)
{
    if (w->errand && --w->errand->holders == 0) {
        free(w->errand->message.bytes);
        free(w->errand);
    }
    w->errand = NULL;
}

/* For a worker that is silent or gone. */
static void relieve(tt_pool *pool, worker *w)
{
    if (w->errand && w->errand->producer == &settling) {
        give_up(pool, w->errand);
        let_go(w);
    } else if (w->errand) {
        set_orphaned(pool, w->errand, true);
    }
}

/* Cancels the holders of one errand, or for NULL of all. */
static void cancel(tt_pool *pool, const errand *which)
{
    tt_error ignored;
    for (int i = 0; i < tt_pool_ranks(pool); i++) {
        worker *w = &pool->workers[i];
        if (!w->errand || (which && w->errand != which))
            continue;
        give_up(pool, w->errand);
        let_go(w);
        if (w->condition == BUSY)
            (void)send_copy(pool, i, (tt_message){.kind = TT_MESSAGE_CANCEL}, &ignored);
    }
}

static tt_status pass_on(const tt_producer *producer, uint64_t id, int rank, const tt_reply *reply,
                         tt_error *error)
{
    if (reply->status == TT_OK)
        return producer == &settling ? TT_OK
                                     : producer->take(producer->context, id, &reply->result, error);
    if (reply->status == TT_STOPPED)
        return TT_FAIL(error, TT_STOPPED, "%s", reply->result.message);
    tt_error_set(error, "rank %d: %s", rank, reply->result.message);
    snprintf(error->key, sizeof error->key, "%s", reply->key);
    return reply->status;
}

static tt_status take_reply(tt_pool *pool, int rank, const tt_message *message, tt_error *error)
{
    worker *w = &pool->workers[rank];
    tt_reply reply = tt_message_reply(message);
    if (w->condition == BUSY) {
        w->condition = IDLE;
        pool->idle[pool->idle_count++] = rank;
    }
    errand *e = w->errand;
    if (!e)
        return TT_OK;
    const tt_producer *producer = e->producer;
    uint64_t id = e->id;
    bool shared = e->holders > 1;
    if (producer != &settling) {
        pool->usage.busy_seconds += reply.seconds;
        pool->usage.evaluations += reply.status == TT_OK;
    }
    give_up(pool, e);
    let_go(w);
    if (shared)
        cancel(pool, e);
    return pass_on(producer, id, rank, &reply, error);
}

/* An evaluation that ends two ranks would end them all. */
static tt_status take_end(tt_pool *pool, int rank, const char *how, tt_error *error)
{
    worker *w = &pool->workers[rank];
    for (int i = 0; i < pool->idle_count; i++)
        if (pool->idle[i] == rank)
            pool->idle[i] = pool->idle[--pool->idle_count];
    w->condition = GONE;
    if (++pool->gone_count == tt_pool_ranks(pool) || (w->errand && w->errand->handovers))
        return TT_FAIL(error, TT_FAILED, "rank %d %s", rank, how);
    tt_warn(pool->def.callbacks, "rank %d on %s %s; the others take over its work", rank,
            pool->transport->host(pool->transport, rank), how);
    relieve(pool, w);
    return TT_OK;
}

static tt_status take_message(tt_pool *pool, int rank, const tt_message *message, tt_error *error)
{
    worker *w = &pool->workers[rank];
    /* If its result is still wanted, a long silence was the evaluation's and not the rank's. */
    if (w->errand && message->kind != TT_MESSAGE_GONE)
        pool->longest_silence = TT_MAX(pool->longest_silence, pool->awake - w->heard);
    w->heard = pool->awake;
    w->silent = false;
    if (message->kind == TT_MESSAGE_REPLY)
        return take_reply(pool, rank, message, error);
    if (message->kind == TT_MESSAGE_GONE)
        return take_end(pool, rank, message->bytes, error);
    if (message->kind == TT_MESSAGE_LEAVING)
        w->condition = GONE;
    return TT_OK;
}

/* Waits for one message. Each look for one interrupts rank 0's own evaluation, so long jobs are
 * looked for seldom. */
static tt_status listen(tt_pool *pool, double deadline, tt_error *error)
{
    tt_transport *transport = pool->transport;
    double typical = pool->usage.busy_seconds / ((double)pool->usage.evaluations + 1);
    int rank = 0;
    tt_message message;
    TT_TRY(transport->collect(transport, deadline, TT_MIN(typical / 50, 1e-3), &rank, &message,
                              error));
    double now = transport->now(transport);
    pool->awake += TT_MIN(now - pool->now, LONGEST_LOOK_SECONDS);
    pool->now = now;
    if (rank < 0)
        return TT_OK;
    tt_status status = take_message(pool, rank, &message, error);
    free(message.bytes);
    return status;
}

static bool is_awaited(const worker *w)
{
    return (w->condition == BUSY || w->condition == DISMISSED) && !w->silent;
}

static void find_silent(tt_pool *pool)
{
    double patience = TT_MAX(pool->def.patience, PATIENCE_FACTOR * pool->longest_silence);
    for (int i = 0; tt_pool_ranks(pool) > 1 && i < tt_pool_ranks(pool); i++) {
        worker *w = &pool->workers[i];
        double silence = pool->awake - w->heard;
        /* A job that silenced one rank may just be slow, so it does not go round them all. */
        int handovers = w->errand ? w->errand->handovers : 0;
        if (!is_awaited(w) || silence < patience * (1 + PATIENCE_FACTOR * handovers * handovers))
            continue;
        w->silent = true;
        relieve(pool, w);
        if (!w->named)
            tt_warn(pool->def.callbacks, "rank %d on %s has been silent for %.0f s; %s", i,
                    pool->transport->host(pool->transport, i), silence,
                    w->errand ? "its evaluation goes to another rank" : "it is not waited for");
        w->named = true;
    }
}

/* Listens until every worker that was cancelled or dismissed has answered, or is silent. */
static void await_all(tt_pool *pool)
{
    tt_error ignored;
    for (int i = 0; i < tt_pool_ranks(pool); i++) {
        for (double tick = pool->now + TICK_SECONDS; is_awaited(&pool->workers[i]);) {
            if (listen(pool, tick, &ignored) != TT_OK)
                return;
            if (pool->now < tick)
                continue;
            tick = pool->now + TICK_SECONDS;
            find_silent(pool);
        }
    }
}

static tt_status dispatch(tt_pool *pool, const tt_producer *producers, size_t count,
                          const tt_watcher *watcher, tt_error *error)
{
    pool->now = pool->transport->now(pool->transport);
    for (double tick = pool->now + TICK_SECONDS;;) {
        if (pool->gone_count == tt_pool_ranks(pool))
            return TT_FAIL(error, TT_FAILED, "no rank is left to evaluate");
        TT_TRY(hand_out(pool, producers, count, error));
        if (pool->wanted_count == 0 && pool->idle_count > 0)
            return TT_OK;
        double last = pool->now;
        tt_status status = listen(pool, tick, error);
        pool->usage.seconds += pool->now - last;
        TT_TRY(status);
        if (pool->now < tick)
            continue;
        tick = pool->now + TICK_SECONDS;
        find_silent(pool);
        if (watcher)
            TT_TRY(watcher->tick(watcher->context, error));
    }
}

static tt_status settle(tt_pool *pool, const tt_watcher *watcher, tt_error *error)
{
    while (pool->idle_count > 0)
        TT_TRY(send_errand(pool, (errand){.producer = &settling, .message.kind = TT_MESSAGE_SETTLE},
                           error));
    return dispatch(pool, NULL, 0, watcher, error);
}

tt_status tt_pool_run(tt_pool *pool, const tt_producer *producers, size_t count,
                      const tt_watcher *watcher, tt_error *error)
{
    tt_status status = dispatch(pool, producers, count, watcher, error);
    if (status == TT_OK && pool->def.evaluator.settle)
        status = settle(pool, watcher, error);
    cancel(pool, NULL);
    await_all(pool);
    return status;
}

/* Whether all have answered. */
static bool dismiss(tt_pool *pool)
{
    tt_error ignored;
    tt_message word = {TT_MESSAGE_DISMISS, pool->farewell, strlen(tt_pool_farewell(pool))};
    pool->now = pool->transport->now(pool->transport);
    for (int i = 0; i < tt_pool_ranks(pool); i++) {
        worker *w = &pool->workers[i];
        if (w->condition == GONE)
            continue;
        w->condition = DISMISSED;
        w->heard = pool->awake;
        (void)send_copy(pool, i, word, &ignored);
    }
    await_all(pool);
    for (int i = 0; i < tt_pool_ranks(pool); i++) {
        if (pool->workers[i].condition == GONE)
            continue;
        tt_warn(pool->def.callbacks,
                "rank %d on %s is still silent, so it is ended by force; no "
                "result is lost",
                i, pool->transport->host(pool->transport, i));
        return false;
    }
    return true;
}

void tt_pool_destroy(tt_pool *pool)
{
    if (!pool)
        return;
    if (pool->transport) {
        bool all_left = tt_pool_rank(pool) > 0 || (pool->workers && pool->idle && dismiss(pool));
        pool->transport->close(pool->transport, !all_left);
    }
    for (size_t i = 0; i < pool->experiment_count; i++)
        free(pool->experiments[i].bytes);
    free(pool->experiments);
    free(pool->farewell);
    free(pool->workers);
    free(pool->idle);
    free(pool);
}
