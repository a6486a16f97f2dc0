#include <math.h>
#include <stdlib.h>

#include "common/clock.h"
#include "common/notice.h"
#include "common/record.h"
#include "study/dispatch.h"
#include "study/evaluator.h"
#include "study/objective/check.h"

/* A rank gives no sign of life while it is in a caller's function. */
static const double FUNCTION_PATIENCE_SECONDS = 300;

struct tt_cluster {
    tt_cluster_def setup;
    tt_callbacks callbacks;
    tt_experiment_evaluator evaluator;
    tt_pool *pool;
    bool used;                /* by a study */
    double started, deadline; /* the deadline is NaN until it is set */
    tt_pool_usage earlier;    /* of the studies before this one */
};

tt_status tt_cluster_make_pool(const tt_cluster_def *setup, tt_evaluator evaluator, tt_pool **pool,
                               tt_error *error)
{
    tt_pool_def def = {.evaluator = evaluator,
                       .jobs = setup->jobs,
                       .forker = {setup->fork, setup->fitness_context},
                       .callbacks = setup->callbacks,
                       .patience = setup->fitness ? FUNCTION_PATIENCE_SECONDS : 0};
    return tt_pool_create(&def, pool, error);
}

static tt_status set_up(tt_cluster *cluster, const tt_cluster_def *def, tt_error *error)
{
    TT_TRY(TT_RECORD_COPY(tt_cluster_def, &cluster->setup, def, error));
    TT_TRY(TT_RECORD_COPY(tt_callbacks, &cluster->callbacks, cluster->setup.callbacks, error));
    cluster->setup.callbacks = &cluster->callbacks;
    cluster->evaluator.setup = &cluster->setup;
    cluster->started = tt_clock();
    return tt_cluster_make_pool(&cluster->setup, tt_experiment_evaluator_get(&cluster->evaluator),
                                &cluster->pool, error);
}

tt_status tt_cluster_create(const tt_cluster_def *def, tt_cluster **cluster, tt_error *error)
{
    if (!(*cluster = calloc(1, sizeof **cluster)))
        return TT_FAIL_MEMORY(error);
    tt_status status = set_up(*cluster, def, error);
    if (status != TT_OK) {
        free(*cluster);
        *cluster = NULL;
    }
    return status;
}

void tt_cluster_destroy(tt_cluster *cluster)
{
    if (!cluster)
        return;
    tt_pool_destroy(cluster->pool);
    tt_experiment_evaluator_clear(&cluster->evaluator);
    free(cluster);
}

int tt_cluster_rank(const tt_cluster *cluster)
{
    return tt_pool_rank(cluster->pool);
}

int tt_cluster_ranks(const tt_cluster *cluster)
{
    return tt_pool_ranks(cluster->pool);
}

tt_status tt_cluster_serve(tt_cluster *cluster, tt_error *error)
{
    if (tt_cluster_rank(cluster) == 0)
        return TT_FAIL(error, TT_BAD_INPUT, "rank 0 runs the studies, and does not serve");
    return tt_pool_serve(cluster->pool, error);
}

tt_status tt_cluster_set_farewell(tt_cluster *cluster, const char *text, tt_error *error)
{
    return tt_pool_set_farewell(cluster->pool, text, error);
}

const char *tt_cluster_farewell(const tt_cluster *cluster)
{
    return tt_pool_farewell(cluster->pool);
}

const tt_cluster_def *tt_cluster_setup(const tt_cluster *cluster)
{
    return &cluster->setup;
}

const tt_callbacks *tt_cluster_callbacks(const tt_cluster *cluster)
{
    return &cluster->callbacks;
}

void tt_cluster_begin_study(tt_cluster *cluster)
{
    if (cluster->used)
        cluster->started = tt_clock();
    cluster->used = true;
    cluster->deadline = NAN;
    cluster->earlier = tt_pool_usage_get(cluster->pool);
}

tt_pool_usage tt_cluster_usage(const tt_cluster *cluster)
{
    tt_pool_usage usage = tt_pool_usage_get(cluster->pool);
    usage.evaluations -= cluster->earlier.evaluations;
    usage.seconds -= cluster->earlier.seconds;
    usage.busy_seconds -= cluster->earlier.busy_seconds;
    return usage;
}

tt_status tt_cluster_check_program(const tt_cluster *cluster, const tt_experiment *experiment,
                                   tt_error *error)
{
    return cluster->setup.fitness ? TT_OK : tt_objective_check_program(experiment, error);
}

tt_status tt_cluster_share(tt_cluster *cluster, const tt_experiment *experiment, uint32_t *number,
                           tt_error *error)
{
    void *bytes = NULL;
    size_t size = 0;
    TT_TRY(tt_experiment_pack(experiment, &bytes, &size, error));
    tt_status status = tt_pool_share(cluster->pool, bytes, size, number, error);
    free(bytes);
    return status;
}

void tt_cluster_limit_time(tt_cluster *cluster, double seconds)
{
    if (isnan(cluster->deadline))
        cluster->deadline = cluster->started + seconds;
}

/* One call of tt_cluster_run. */
typedef struct stretch {
    tt_cluster *cluster;
    const tt_progress_source *source;
    double started;
    size_t evaluated_before;
} stretch;

static tt_status tell_progress(const stretch *run, bool ended, tt_error *error)
{
    if (!run->source)
        return TT_OK;
    const tt_callbacks *callbacks = &run->cluster->callbacks;
    tt_progress progress = {
        .size = sizeof progress,
        .title = "",
        .best = NAN,
        .seconds = tt_clock() - run->started,
        .evaluated = tt_cluster_usage(run->cluster).evaluations - run->evaluated_before,
        .ended = ended,
    };
    tt_status status = run->source->measure(run->source->context, &progress, error);
    if (callbacks->progress)
        callbacks->progress(callbacks->context, &progress);
    return status;
}

static tt_status tick(void *context, tt_error *error)
{
    const stretch *run = context;
    if (tt_clock() >= run->cluster->deadline)
        return TT_FAIL(error, TT_STOPPED, "stopped at the wall time");
    if (tt_cancelled(&run->cluster->callbacks))
        return TT_FAIL(error, TT_STOPPED, "stopped on request");
    return tell_progress(run, false, error);
}

tt_status tt_cluster_run(tt_cluster *cluster, const tt_producer *producers, size_t count,
                         const tt_progress_source *source, tt_error *error)
{
    stretch run = {cluster, source, tt_clock(), tt_cluster_usage(cluster).evaluations};
    tt_status status =
        tt_pool_run(cluster->pool, producers, count, &(tt_watcher){tick, &run}, error);
    tt_error ignored;
    tell_progress(&run, true, &ignored);
    /* A caller's function that stops the study may have said why. */
    if (status == TT_STOPPED && !error->message[0])
        tt_error_set(error, "stopped on request");
    return status;
}

typedef struct titled_list {
    const char *title;
    tt_job_list *list;
} titled_list;

static tt_status measure_list(void *context, tt_progress *progress, tt_error *error)
{
    (void)error;
    const titled_list *titled = context;
    progress->title = titled->title;
    progress->done = tt_job_list_finished(titled->list);
    progress->total = tt_job_list_count(titled->list);
    return TT_OK;
}

tt_status tt_cluster_run_list(tt_cluster *cluster, const char *title, tt_job_list *list,
                              tt_producer producer, tt_error *error)
{
    tt_progress_source source = {measure_list, &(titled_list){title, list}};
    return tt_cluster_run(cluster, &producer, 1, title ? &source : NULL, error);
}

tt_status tt_cluster_run_jobs(tt_cluster *cluster, const char *title, const tt_job_list_def *def,
                              tt_error *error)
{
    tt_job_list *list = NULL;
    TT_TRY(tt_job_list_create(def, &list, error));
    tt_status status = tt_cluster_run_list(cluster, title, list, tt_job_list_producer(list), error);
    tt_job_list_destroy(list);
    return status;
}
