#include "tests/support/simulated_cluster.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "optimizer/search/search.h"
#include "termitune/common/maths.h"
#include "termitune/common/random.h"

enum { KEYS = 10 };

/* One way, with the nap that a waiting rank may be in. */
static const double LATENCY_SECONDS = 5e-4;
/* Of rank 0's time in MPI, for each message. */
static const double MESSAGE_SECONDS = 1e-5;
static const double ALIVE_SECONDS = 2;

typedef struct event {
    double time, due; /* a reply that is not yet due is a sign of life */
    int rank;
    tt_message message;
} event;

typedef struct network {
    tt_transport base;
    const cluster_trial *trial;
    cluster_outcome *outcome;
    double now, cpu_mark, busy_seconds;
    bool racing;
    event *events; /* a heap by time, with at most two for each rank */
    size_t count;
} network;

static double hill(const double *x)
{
    double sum = 0;
    for (int i = 0; i < KEYS; i++) {
        double offset = x[i] - 0.3 - 0.04 * i + (i ? 0.5 * (x[i - 1] - 0.26 - 0.04 * i) : 0);
        sum += (0.5 + 0.5 * i) * offset * offset;
    }
    return tt_exp(-sum);
}

static double cpu_seconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* Between `enter` and `leave`, CPU time is the simulation's and not the dispatcher's. */
static network *enter(tt_transport *transport)
{
    network *n = (network *)transport;
    n->now += n->trial->charge_cpu ? cpu_seconds() - n->cpu_mark : 0;
    return n;
}

static void leave(network *n)
{
    n->cpu_mark = n->trial->charge_cpu ? cpu_seconds() : 0;
}

static void push(network *n, event e)
{
    size_t place = n->count++;
    for (; place > 0 && n->events[(place - 1) / 2].time > e.time; place = (place - 1) / 2)
        n->events[place] = n->events[(place - 1) / 2];
    n->events[place] = e;
}

static event pop(network *n)
{
    event first = n->events[0], last = n->events[--n->count];
    size_t place = 0;
    for (size_t child = 1; child < n->count; place = child, child = 2 * place + 1) {
        child += child + 1 < n->count && n->events[child + 1].time < n->events[child].time;
        if (n->events[child].time >= last.time)
            break;
        n->events[place] = n->events[child];
    }
    n->events[place] = last;
    return first;
}

static void note_start_of_race(network *n)
{
    double busy = n->busy_seconds;
    for (size_t i = 0; i < n->count; i++)
        busy -= TT_MAX(n->events[i].due - LATENCY_SECONDS - n->now, 0);
    n->outcome->busy_in_generations = busy / n->now / n->base.ranks;
    n->racing = true;
}

static tt_status evaluate(network *n, int rank, const tt_job *job, tt_error *error)
{
    if (!n->racing && job->seed >= TT_RACE_SEEDS)
        note_start_of_race(n);
    double x[KEYS];
    for (int i = 0; i < KEYS; i++)
        x[i] = strtod(job->values[i], NULL);
    tt_random random = tt_random_make(job->seed, 0, (uint32_t)job->id, 0);
    double fitness = hill(x) + 0.05 * tt_random_normal(&random), draw = tt_random_uniform(&random);
    double seconds[] = {[LOAD_SPREAD] = 0.1 + 0.9 * draw,
                        [LOAD_STRAGGLERS] = draw < 0.01 ? 10 : 0.1,
                        [LOAD_SLOW_SUMMIT] = hill(x) > 0.8 ? 1 : 0.1};
    tt_reply reply = {.seconds = seconds[n->trial->load], .result = {TT_ENDED_OK, &fitness, 1, ""}};
    event e = {.due = n->now + reply.seconds + 2 * LATENCY_SECONDS, .rank = rank};
    e.time = TT_MIN(e.due, n->now + ALIVE_SECONDS);
    TT_TRY(tt_message_from_reply(&reply, &e.message, error));
    push(n, e);
    n->busy_seconds += reply.seconds;
    n->outcome->evaluations++;
    return TT_OK;
}

static tt_status send_to(tt_transport *transport, int rank, tt_message message, tt_error *error)
{
    network *n = enter(transport);
    bool frozen = rank && rank == n->trial->frozen_rank;
    tt_status status = TT_OK;
    n->now += MESSAGE_SECONDS;
    if (message.kind == TT_MESSAGE_JOB && !frozen) {
        tt_job job = tt_message_job(&message);
        status = evaluate(n, rank, &job, error);
    } else if (message.kind == TT_MESSAGE_DISMISS && !frozen) {
        double time = n->now + 2 * LATENCY_SECONDS;
        push(n, (event){time, time, rank, {.kind = TT_MESSAGE_LEAVING}});
    }
    free(message.bytes);
    leave(n);
    return status;
}

static tt_status collect(tt_transport *transport, double deadline, double delay, int *rank,
                         tt_message *message, tt_error *error)
{
    (void)error;
    network *n = enter(transport);
    *rank = -1;
    if (n->count == 0 || n->events[0].time > TT_MAX(deadline, n->now)) {
        n->now = TT_MAX(deadline, n->now);
    } else {
        event e = pop(n);
        n->now = (e.time > n->now ? e.time + delay : n->now) + MESSAGE_SECONDS;
        *rank = e.rank;
        *message = e.time < e.due ? (tt_message){.kind = TT_MESSAGE_ALIVE} : e.message;
        if (e.time < e.due)
            push(n, (event){TT_MIN(e.due, e.time + ALIVE_SECONDS), e.due, e.rank, e.message});
    }
    leave(n);
    return TT_OK;
}

static double now(tt_transport *transport)
{
    return ((network *)transport)->now;
}

static const char *host(tt_transport *transport, int rank)
{
    (void)transport;
    (void)rank;
    return "simulated";
}

static void close_network(tt_transport *transport, bool stranded)
{
    network *n = (network *)transport;
    n->outcome->stranded = stranded;
    for (size_t i = 0; i < n->count; i++)
        free(n->events[i].message.bytes);
}

static tt_status watch(void *context, tt_error *error)
{
    const network *n = context;
    bool stop = n->trial->stop_at > 0 && n->now >= n->trial->stop_at;
    return stop ? TT_FAIL(error, TT_STOPPED, "stopped") : TT_OK;
}

static tt_status run_search(network *n, const tt_problem *problem, tt_pool *pool, tt_error *error)
{
    tt_search *search = NULL;
    tt_search_def def = {.problem = problem, .folder = n->trial->folder};
    TT_TRY(tt_pool_share(pool, "", 1, &def.experiment, error));
    leave(n);
    TT_TRY(tt_search_create(&def, &search, error));
    tt_producer producer = tt_search_producer(search);
    tt_status status = tt_pool_run(pool, &producer, 1, &(tt_watcher){watch, n}, error);
    n->outcome->seconds = n->now;
    n->outcome->busy = n->busy_seconds / n->now / n->base.ranks;
    n->outcome->quality = status == TT_OK ? hill(tt_search_best(search)) : NAN;
    tt_search_destroy(search);
    return status;
}

static tt_status run_problem(const cluster_trial *trial, const tt_problem *problem,
                             cluster_outcome *outcome, tt_error *error)
{
    network n = {.base = {0, trial->ranks, {0}, send_to, collect, now, host, close_network},
                 .trial = trial,
                 .outcome = outcome,
                 .events = calloc(2 * (size_t)trial->ranks, sizeof(event))};
    tt_pool *pool = NULL;
    tt_pool_def def = {.callbacks = trial->callbacks, .transport = &n.base};
    tt_status status = n.events ? tt_pool_create(&def, &pool, error) : TT_FAIL_MEMORY(error);
    if (status == TT_OK)
        status = run_search(&n, problem, pool, error);
    tt_pool_destroy(pool);
    free(n.events);
    return status;
}

static tt_status configure(const cluster_trial *trial, tt_config *config, tt_error *error)
{
    static const char *const keys[] = {"optimizer.budget", "optimizer.seed", "optimizer.workers"};
    const int values[] = {trial->budget, trial->seed, trial->workers};
    TT_TRY(tt_optimizer_declare(config, &(tt_settings){0}, error));
    for (size_t i = 0; i < TT_COUNT(keys); i++) {
        char text[TT_NAME_MAX];
        snprintf(text, sizeof text, "%d", values[i]);
        TT_TRY(tt_config_set(config, keys[i], text, error));
    }
    return tt_config_set(config, "optimizer.asynchronous", trial->asynchronous ? "on" : "off",
                         error);
}

tt_status simulate_cluster(const cluster_trial *trial, cluster_outcome *outcome, tt_error *error)
{
    static const char *const names[KEYS] = {"a", "b", "c", "d", "e", "f", "g", "h", "i", "j"};
    tt_gene_line lines[KEYS];
    for (int i = 0; i < KEYS; i++)
        lines[i] = (tt_gene_line){names[i], "real 0 1"};
    tt_config *config = NULL;
    tt_space *space = NULL;
    tt_problem *problem = NULL;
    *outcome = (cluster_outcome){0};
    TT_TRY(tt_config_create(&config, error));
    tt_status status = configure(trial, config, error);
    if (status == TT_OK)
        status = tt_space_create(lines, KEYS, &space, error);
    tt_problem_def def = {
        config, &(tt_settings){0}, space, (const char *[]){"fitness"}, (bool[]){true}, 1};
    if (status == TT_OK)
        status = tt_problem_create(&def, &problem, error);
    if (status == TT_OK)
        status = run_problem(trial, problem, outcome, error);
    tt_problem_destroy(problem);
    tt_space_destroy(space);
    tt_config_destroy(config);
    return status;
}
