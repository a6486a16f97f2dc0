#include "app/search/cluster.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "app/search/evaluator.h"
#include "common/maths.h"
#include "optimizer/clock.h"

struct tt_cluster {
    tt_workshop workshop;
    tt_pool *pool;
    double started, deadline; /* the deadline is NaN until it is set */
    pid_t launcher;           /* 0 for none */
    tt_progress progress;
    const tt_progress_source *source;
    size_t evaluated_before;
};

/* A process has one set of signals, and can start MPI only once. */
static atomic_bool signalled;
static tt_cluster *current;

static void note_signal(int number)
{
    (void)number;
    signalled = true;
}

/* SIG_IGN would pass on to an objective. */
static void pass_over_signal(int number)
{
    (void)number;
}

/* Handlers only make a stop tidy: mpirun may kill a rank before it runs one. */
static void prepare_process(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGUSR1};
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < TT_COUNT(numbers); i++)
        sigaction(numbers[i], &action, NULL);
    /* A quota on the size of files then shows as a write that fails, like a full disk. */
    action.sa_handler = pass_over_signal;
    sigaction(SIGXFSZ, &action, NULL);
    /* Each of many searches at once holds a few files open. */
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = TT_MAX(files.rlim_cur, TT_MIN(files.rlim_max, 16384));
        setrlimit(RLIMIT_NOFILE, &files);
    }
}

tt_status tt_cluster_main(tt_cluster_lead *lead, const tt_arguments *arguments, tt_error *error)
{
    if (current)
        return lead(current, arguments, error);
    prepare_process();
    tt_cluster cluster = {.workshop = {.kernels = arguments->kernels, .stopping = &signalled},
                          .started = tt_clock(),
                          .deadline = NAN,
                          .launcher = tt_pool_launched() ? getppid() : 0};
    tt_evaluator evaluator = tt_workshop_evaluator(&cluster.workshop);
    TT_TRY(tt_pool_create(&evaluator, &cluster.pool, error));
    current = &cluster;
    tt_status status = tt_pool_rank(cluster.pool) == 0 ? lead(&cluster, arguments, error)
                                                       : tt_pool_serve(cluster.pool, error);
    current = NULL;
    tt_pool_destroy(cluster.pool);
    tt_workshop_clear(&cluster.workshop);
    return status;
}

int tt_cluster_ranks(const tt_cluster *cluster)
{
    return tt_pool_ranks(cluster->pool);
}

tt_pool_usage tt_cluster_usage(const tt_cluster *cluster)
{
    return tt_pool_usage_get(cluster->pool);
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

void tt_cluster_clear_line(tt_cluster *cluster)
{
    tt_progress_end(&cluster->progress);
}

static tt_status tick(void *context, tt_error *error)
{
    tt_cluster *cluster = context;
    /* Left to MPI, a rank outlives its launcher by a second, with the folder locked. */
    bool orphaned = cluster->launcher && getppid() != cluster->launcher;
    if (signalled || orphaned || tt_clock() >= cluster->deadline)
        return TT_STOPPED;
    if (!cluster->source)
        return TT_OK;
    tt_progress_state state = {.title = "", .best = NAN};
    TT_TRY(cluster->source->measure(cluster->source->context, &state, error));
    tt_progress_show(&cluster->progress, &state,
                     tt_cluster_usage(cluster).evaluations - cluster->evaluated_before);
    return TT_OK;
}

tt_status tt_cluster_run(tt_cluster *cluster, const tt_producer *producers, size_t count,
                         const tt_progress_source *source, tt_error *error)
{
    /* Under mpirun a stream that looks like a terminal may be none. */
    cluster->progress = tt_progress_start(!tt_pool_launched() && isatty(STDERR_FILENO));
    cluster->source = source;
    cluster->evaluated_before = tt_cluster_usage(cluster).evaluations;
    tt_status status =
        tt_pool_run(cluster->pool, producers, count, &(tt_watcher){tick, cluster}, error);
    tt_progress_end(&cluster->progress);
    if (status == TT_STOPPED)
        tt_error_set(error, tt_clock() >= cluster->deadline ? "stopped at the wall time"
                                                            : "stopped by a signal");
    return status;
}

typedef struct titled_batch {
    const char *title;
    tt_batch *batch;
} titled_batch;

static tt_status measure_batch(void *context, tt_progress_state *state, tt_error *error)
{
    (void)error;
    const titled_batch *b = context;
    *state =
        (tt_progress_state){b->title, tt_batch_finished(b->batch), tt_batch_count(b->batch), NAN};
    return TT_OK;
}

tt_status tt_cluster_run_batch(tt_cluster *cluster, const char *title, const tt_batch_def *def,
                               tt_error *error)
{
    titled_batch b = {title, NULL};
    TT_TRY(tt_batch_create(def, &b.batch, error));
    tt_producer producer = tt_batch_producer(b.batch);
    tt_progress_source source = {measure_batch, &b};
    tt_status status = tt_cluster_run(cluster, &producer, 1, title ? &source : NULL, error);
    tt_batch_destroy(b.batch);
    return status;
}
