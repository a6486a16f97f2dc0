/* The transport over MPI. Only the thread that opened it calls MPI. */
#include <limits.h>
#include <mpi.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/notice.h"
#include "optimizer/mpi/launcher.h"
#include "optimizer/mpi/transport.h"
#include "termitune/common/maths.h"

typedef char host_name[HOST_NAME_MAX + 1];

typedef struct sending {
    void *bytes;
    MPI_Request request;
    struct sending *next;
} sending;

typedef struct network {
    tt_transport base;
    MPI_Comm world; /* a copy, so that the caller's own messages stay apart */
    double last_sent;
    sending *under_way;   /* MPI_Send would wait for a worker that is evaluating */
    tt_transport *thread; /* rank 0's own worker */
    host_name *hosts;     /* on rank 0 */
} network;

/* For the whole process, as MPI is. */
static bool rank_stranded;

/* A blocking MPI call burns a core, so we look and nap. A nap is a share of the time waited
 * so far, which bounds both the delay and the number of looks. */
static double nap_after(double waited)
{
    return TT_CLAMP(waited / 4, 2e-5, waited < 2 ? 1e-3 : 5e-3);
}

static tt_status checked(int code, tt_error *error)
{
    char text[MPI_MAX_ERROR_STRING] = "";
    int length = 0;
    if (code == MPI_SUCCESS)
        return TT_OK;
    MPI_Error_string(code, text, &length);
    return TT_FAIL(error, TT_FAILED, "MPI failed: %s", text);
}

static void release_sent(network *n)
{
    for (sending **link = &n->under_way; *link;) {
        sending *sent = *link;
        int done = 0;
        if (MPI_Test(&sent->request, &done, MPI_STATUS_IGNORE) == MPI_SUCCESS && !done) {
            link = &sent->next;
            continue;
        }
        *link = sent->next;
        free(sent->bytes);
        free(sent);
    }
}

static tt_status post(network *n, int rank, tt_message message, tt_error *error)
{
    sending *sent = malloc(sizeof *sent);
    if (!sent) {
        free(message.bytes);
        return TT_FAIL_MEMORY(error);
    }
    *sent = (sending){message.bytes, MPI_REQUEST_NULL, n->under_way};
    n->under_way = sent;
    int code = MPI_Isend(message.bytes, (int)message.size, MPI_BYTE, rank, (int)message.kind,
                         n->world, &sent->request);
    release_sent(n);
    return checked(code, error);
}

static int probe(network *n, int *found, MPI_Status *status)
{
    /* The first call may only make the progress that the second sees. */
    int code = MPI_SUCCESS;
    *found = 0;
    for (int i = 0; i < 2 && !*found && code == MPI_SUCCESS; i++)
        code = MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, n->world, found, status);
    return code;
}

/* Sets `*rank` to -1 if there is no message. */
static tt_status look(network *n, int *rank, tt_message *message, tt_error *error)
{
    MPI_Status status;
    int found = 0, size = 0;
    *rank = -1;
    TT_TRY(checked(probe(n, &found, &status), error));
    if (!found)
        return TT_OK;
    MPI_Get_count(&status, MPI_BYTE, &size);
    TT_TRY(
        tt_message_from_bytes((tt_message_kind)status.MPI_TAG, NULL, (size_t)size, message, error));
    *rank = status.MPI_SOURCE;
    int code = MPI_Recv(message->bytes, size, MPI_BYTE, *rank, status.MPI_TAG, n->world,
                        MPI_STATUS_IGNORE);
    if (code != MPI_SUCCESS)
        free(message->bytes);
    return checked(code, error);
}

static tt_status link_receive(void *context, tt_message *message, tt_error *error)
{
    for (double start = tt_clock();; tt_sleep(nap_after(tt_clock() - start))) {
        int sender = 0;
        TT_TRY(look(context, &sender, message, error));
        if (sender >= 0)
            return TT_OK;
    }
}

static bool link_pending(void *context)
{
    MPI_Status status;
    int found = 0;
    return probe(context, &found, &status) != MPI_SUCCESS || found;
}

static tt_status link_send(void *context, tt_message message, tt_error *error)
{
    return post(context, 0, message, error);
}

static tt_status send_to(tt_transport *transport, int worker, tt_message message, tt_error *error)
{
    network *n = (network *)transport;
    n->last_sent = tt_clock();
    return worker ? post(n, worker, message, error) : n->thread->send(n->thread, 0, message, error);
}

static tt_status collect(tt_transport *transport, double deadline, double delay, int *worker,
                         tt_message *message, tt_error *error)
{
    network *n = (network *)transport;
    for (double wake = 0;;) {
        TT_TRY(n->thread->collect(n->thread, wake, 0, worker, message, error));
        if (*worker < 0)
            TT_TRY(look(n, worker, message, error));
        double now = tt_clock();
        if (*worker >= 0 || now >= deadline)
            return TT_OK;
        wake = now + TT_MAX(nap_after(now - n->last_sent), delay);
    }
}

static double now(tt_transport *transport)
{
    (void)transport;
    return tt_clock();
}

static const char *host(tt_transport *transport, int worker)
{
    return ((network *)transport)->hosts[worker];
}

static void close_network(tt_transport *transport, bool stranded)
{
    network *n = (network *)transport;
    if (n->thread)
        n->thread->close(n->thread, stranded);
    /* What a stranded rank has not taken stays with MPI. */
    rank_stranded |= stranded;
    for (release_sent(n); n->under_way && !stranded; release_sent(n))
        tt_sleep(1e-3);
    if (!stranded && n->world != MPI_COMM_NULL)
        MPI_Comm_free(&n->world);
    free(n->hosts);
    free(n);
}

bool tt_ranks_stranded(void)
{
    return rank_stranded;
}

/* MPI can start only once, and a process may open one transport after another, so it ends with the
 * process. MPI_Finalize would wait for a stranded rank for ever; without it, the launcher ends the
 * job. */
static void end_mpi(void)
{
    int ended = 0;
    MPI_Finalized(&ended);
    if (!ended && !rank_stranded)
        MPI_Finalize();
}

static tt_status start_mpi(const tt_launcher *launcher, const tt_callbacks *callbacks,
                           tt_error *error)
{
    int support = 0, ranks = 0;
#ifdef OPEN_MPI
    /* Its own failure ends the process, so this cannot wait until it has happened. */
    if (launcher->slurm_pmi)
        tt_warn(callbacks, "srun offers PMI-2, which most builds of Open MPI lack; if MPI does not "
                           "start, use `srun --mpi=pmix` or mpirun");
#else
    (void)callbacks;
#endif
    TT_TRY(checked(MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &support), error));
    atexit(end_mpi);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    if (ranks > 1 || launcher->tasks == 0)
        return TT_OK;
    return TT_FAIL(
        error, TT_BAD_INPUT,
        "the launcher started %d processes, but MPI did not join them; use the mpirun of "
        "the MPI that termitune was built with",
        launcher->tasks);
}

static tt_status join(network *n, const tt_evaluator *evaluator, tt_error *error)
{
    host_name own = "";
    gethostname(own, sizeof own - 1);
    TT_TRY(checked(MPI_Comm_dup(MPI_COMM_WORLD, &n->world), error));
    MPI_Comm_set_errhandler(n->world, MPI_ERRORS_RETURN);
    MPI_Comm_rank(n->world, &n->base.rank);
    MPI_Comm_size(n->world, &n->base.ranks);
    bool leading = n->base.rank == 0;
    if (leading && !(n->hosts = calloc((size_t)n->base.ranks, sizeof *n->hosts)))
        return TT_FAIL_MEMORY(error);
    TT_TRY(checked(
        MPI_Gather(own, sizeof own, MPI_CHAR, n->hosts, sizeof own, MPI_CHAR, 0, n->world), error));
    return leading ? tt_local_open(evaluator, 1, (tt_forker){0}, &n->thread, error) : TT_OK;
}

tt_status tt_ranks_open(const tt_evaluator *evaluator, const tt_callbacks *callbacks,
                        tt_transport **transport, tt_error *error)
{
    tt_launcher launcher = tt_launcher_find();
    int started = 0, ended = 0;
    MPI_Initialized(&started);
    MPI_Finalized(&ended);
    *transport = NULL;
    /* One process needs no MPI, whose start is slow, and fails the second time in one task. */
    if (launcher.tasks == 1)
        return TT_OK;
    if (ended)
        return TT_FAIL(error, TT_FAILED, "MPI has been finalised, and cannot start again");
    if (!started && !launcher.joins)
        return TT_FAIL(
            error, TT_BAD_INPUT,
            "srun started %d tasks without joining them by MPI, so each would do all the "
            "work; use `srun --mpi=pmix` or mpirun, or --jobs 1 if each has its own work",
            launcher.tasks);
    if (!started)
        TT_TRY(start_mpi(&launcher, callbacks, error));
    network *n = malloc(sizeof *n);
    if (!n)
        return TT_FAIL_MEMORY(error);
    *n = (network){.base = {.link = {link_receive, link_pending, link_send, n},
                            .send = send_to,
                            .collect = collect,
                            .now = now,
                            .host = host,
                            .close = close_network},
                   .world = MPI_COMM_NULL};
    tt_status status = join(n, evaluator, error);
    if (status == TT_OK)
        *transport = &n->base;
    else
        close_network(&n->base, true);
    return status;
}
