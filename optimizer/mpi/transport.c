#include "optimizer/mpi/transport.h"

#include <mpi.h>
#include <pthread.h>
#include <stdlib.h>

#include "common/clock.h"
#include "termitune/common/maths.h"

typedef struct queued {
    tt_message message;
    MPI_Request request;
    struct queued *next;
} queued;

typedef struct queue {
    queued *first, *last;
    pthread_cond_t filled;
} queue;

struct tt_transport {
    int rank, ranks;
    bool uses_mpi;
    MPI_Comm world;   /* a copy, so that the caller's own messages stay apart */
    double last_sent; /* by the dispatcher */
    queued *sending;  /* MPI_Send would wait for a worker that is evaluating */
    pthread_mutex_t mutex;
    queue to_thread, from_thread;
};

/* A blocking MPI call burns a core, so we look and nap. A nap is a share of the time waited
 * so far, which bounds both the delay and the number of looks. */
static double nap_after(double waited)
{
    return TT_CLAMP(waited / 4, 2e-5, waited < 2 ? 1e-3 : 5e-3);
}

/* A message that was half passed on cannot be taken back, so the only way out is to end the job,
 * as MPI itself does when it has no memory. */
static void *must(void *memory)
{
    if (!memory)
        abort();
    return memory;
}

bool tt_transport_launched(void)
{
    return getenv("OMPI_COMM_WORLD_SIZE") || getenv("PMIX_RANK") || getenv("PMI_RANK");
}

/* MPI can start only once, and a process may open one transport after another. */
static void end_mpi(void)
{
    int ended = 0;
    MPI_Finalized(&ended);
    if (!ended)
        MPI_Finalize();
}

static tt_status start_mpi(tt_transport *transport, tt_error *error)
{
    int started = 0;
    int support = 0;
    MPI_Initialized(&started);
    if (!started && MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &support) != MPI_SUCCESS)
        return TT_FAIL(error, TT_FAILED, "MPI did not start");
    if (!started)
        atexit(end_mpi);
    transport->uses_mpi = true;
    MPI_Comm_dup(MPI_COMM_WORLD, &transport->world);
    MPI_Comm_rank(transport->world, &transport->rank);
    MPI_Comm_size(transport->world, &transport->ranks);
    return TT_OK;
}

tt_status tt_transport_open(tt_transport **transport, tt_error *error)
{
    tt_transport *p = *transport = calloc(1, sizeof *p);
    if (!p)
        return TT_FAIL_MEMORY(error);
    p->ranks = 1;
    pthread_mutex_init(&p->mutex, NULL);
    pthread_cond_init(&p->to_thread.filled, NULL);
    pthread_cond_init(&p->from_thread.filled, NULL);
    /* Without a launcher MPI_Init is slow, and fails where there is no ssh. */
    return tt_transport_launched() ? start_mpi(p, error) : TT_OK;
}

static void release_sent(tt_transport *transport)
{
    for (queued **link = &transport->sending; *link;) {
        queued *sent = *link;
        int done = 0;
        MPI_Test(&sent->request, &done, MPI_STATUS_IGNORE);
        if (!done) {
            link = &sent->next;
            continue;
        }
        *link = sent->next;
        free(sent->message.bytes);
        free(sent);
    }
}

void tt_transport_close(tt_transport *transport)
{
    if (!transport)
        return;
    for (release_sent(transport); transport->sending; release_sent(transport))
        tt_sleep(1e-3);
    if (transport->uses_mpi)
        MPI_Comm_free(&transport->world);
    pthread_cond_destroy(&transport->to_thread.filled);
    pthread_cond_destroy(&transport->from_thread.filled);
    pthread_mutex_destroy(&transport->mutex);
    free(transport);
}

int tt_transport_rank(const tt_transport *transport)
{
    return transport->rank;
}

int tt_transport_ranks(const tt_transport *transport)
{
    return transport->ranks;
}

static void put(tt_transport *transport, queue *box, tt_message message)
{
    queued *added = must(calloc(1, sizeof *added));
    added->message = message;
    pthread_mutex_lock(&transport->mutex);
    *(box->first ? &box->last->next : &box->first) = added;
    box->last = added;
    pthread_mutex_unlock(&transport->mutex);
    pthread_cond_signal(&box->filled);
}

static bool get(tt_transport *transport, queue *box, double seconds, tt_message *message)
{
    struct timespec until = tt_timespec(tt_clock() + seconds);
    pthread_mutex_lock(&transport->mutex);
    if (!box->first && seconds > 0)
        pthread_cond_clockwait(&box->filled, &transport->mutex, CLOCK_MONOTONIC, &until);
    queued *first = box->first;
    if (first)
        box->first = first->next;
    pthread_mutex_unlock(&transport->mutex);
    if (!first)
        return false;
    *message = first->message;
    free(first);
    return true;
}

static void send_mpi(tt_transport *transport, int rank, tt_message message)
{
    queued *sent = must(malloc(sizeof *sent));
    *sent = (queued){.message = message, .next = transport->sending};
    transport->sending = sent;
    MPI_Isend(message.bytes, (int)message.size, MPI_BYTE, rank, (int)message.kind, transport->world,
              &sent->request);
    release_sent(transport);
}

static bool probe(tt_transport *transport, MPI_Status *status)
{
    /* The first call may only make the progress that the second sees. */
    int found = 0;
    for (int i = 0; i < 2 && !found; i++)
        MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, transport->world, &found, status);
    return found;
}

static bool receive_mpi(tt_transport *transport, int *rank, tt_message *message)
{
    MPI_Status status;
    if (!probe(transport, &status))
        return false;
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    *rank = status.MPI_SOURCE;
    *message =
        (tt_message){(tt_message_kind)status.MPI_TAG, must(malloc((size_t)size + 1)), (size_t)size};
    MPI_Recv(message->bytes, size, MPI_BYTE, *rank, status.MPI_TAG, transport->world,
             MPI_STATUS_IGNORE);
    return true;
}

void tt_transport_send(tt_transport *transport, int worker, tt_message message)
{
    transport->last_sent = tt_clock();
    if (worker == 0)
        put(transport, &transport->to_thread, message);
    else
        send_mpi(transport, worker, message);
}

bool tt_transport_collect(tt_transport *transport, double deadline, double patience, int *worker,
                          tt_message *reply)
{
    for (double nap = 0;;) {
        *worker = 0;
        if (get(transport, &transport->from_thread, nap, reply))
            return true;
        if (transport->ranks > 1 && receive_mpi(transport, worker, reply))
            return true;
        double now = tt_clock();
        if (now >= deadline)
            return false;
        nap = transport->ranks > 1 ? TT_MAX(nap_after(now - transport->last_sent), patience)
                                   : deadline - now;
    }
}

tt_message tt_transport_receive(tt_transport *transport)
{
    tt_message message = {0};
    if (transport->rank == 0) {
        while (!get(transport, &transport->to_thread, 60, &message))
            continue;
        return message;
    }
    int sender = 0;
    double start = tt_clock();
    while (!receive_mpi(transport, &sender, &message))
        tt_sleep(nap_after(tt_clock() - start));
    return message;
}

bool tt_transport_pending(tt_transport *transport)
{
    MPI_Status status;
    if (transport->rank > 0)
        return probe(transport, &status);
    pthread_mutex_lock(&transport->mutex);
    bool pending = transport->to_thread.first != NULL;
    pthread_mutex_unlock(&transport->mutex);
    return pending;
}

void tt_transport_reply(tt_transport *transport, tt_message reply)
{
    if (transport->rank == 0)
        put(transport, &transport->from_thread, reply);
    else
        send_mpi(transport, 0, reply);
}
