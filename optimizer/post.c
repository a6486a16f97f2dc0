#include "optimizer/post.h"

#include <mpi.h>
#include <pthread.h>
#include <stdlib.h>

#include "common/maths.h"
#include "optimizer/clock.h"

typedef struct letter {
    tt_message message;
    MPI_Request request;
    struct letter *next;
} letter;

typedef struct mailbox {
    letter *first, *last;
    pthread_cond_t filled;
} mailbox;

struct tt_post {
    int rank, ranks;
    bool owns_mpi;
    MPI_Comm world;
    double last_sent; /* by the dispatcher */
    letter *sending;  /* MPI_Send would wait for a worker that is evaluating */
    pthread_mutex_t mutex;
    mailbox to_thread, from_thread;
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

bool tt_post_launched(void)
{
    return getenv("OMPI_COMM_WORLD_SIZE") || getenv("PMIX_RANK") || getenv("PMI_RANK");
}

static tt_status start_mpi(tt_post *post, tt_error *error)
{
    int started = 0;
    int support = 0;
    MPI_Initialized(&started);
    if (!started && MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &support) != MPI_SUCCESS)
        return TT_FAIL(error, TT_FAILED, "MPI did not start");
    post->owns_mpi = !started;
    post->world = MPI_COMM_WORLD;
    MPI_Comm_rank(post->world, &post->rank);
    MPI_Comm_size(post->world, &post->ranks);
    return TT_OK;
}

tt_status tt_post_open(tt_post **post, tt_error *error)
{
    tt_post *p = *post = calloc(1, sizeof *p);
    if (!p)
        return TT_FAIL_MEMORY(error);
    p->ranks = 1;
    pthread_mutex_init(&p->mutex, NULL);
    pthread_cond_init(&p->to_thread.filled, NULL);
    pthread_cond_init(&p->from_thread.filled, NULL);
    /* Without a launcher MPI_Init is slow, and fails where there is no ssh. */
    return tt_post_launched() ? start_mpi(p, error) : TT_OK;
}

static void release_sent(tt_post *post)
{
    for (letter **link = &post->sending; *link;) {
        letter *sent = *link;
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

void tt_post_close(tt_post *post)
{
    if (!post)
        return;
    for (release_sent(post); post->sending; release_sent(post))
        tt_sleep(1e-3);
    if (post->owns_mpi)
        MPI_Finalize();
    pthread_cond_destroy(&post->to_thread.filled);
    pthread_cond_destroy(&post->from_thread.filled);
    pthread_mutex_destroy(&post->mutex);
    free(post);
}

int tt_post_rank(const tt_post *post)
{
    return post->rank;
}

int tt_post_ranks(const tt_post *post)
{
    return post->ranks;
}

static void put(tt_post *post, mailbox *box, tt_message message)
{
    letter *added = must(calloc(1, sizeof *added));
    added->message = message;
    pthread_mutex_lock(&post->mutex);
    *(box->first ? &box->last->next : &box->first) = added;
    box->last = added;
    pthread_mutex_unlock(&post->mutex);
    pthread_cond_signal(&box->filled);
}

static bool get(tt_post *post, mailbox *box, double seconds, tt_message *message)
{
    struct timespec until = tt_timespec(tt_clock() + seconds);
    pthread_mutex_lock(&post->mutex);
    if (!box->first && seconds > 0)
        pthread_cond_clockwait(&box->filled, &post->mutex, CLOCK_MONOTONIC, &until);
    letter *first = box->first;
    if (first)
        box->first = first->next;
    pthread_mutex_unlock(&post->mutex);
    if (!first)
        return false;
    *message = first->message;
    free(first);
    return true;
}

static void send_mpi(tt_post *post, int rank, tt_message message)
{
    letter *sent = must(malloc(sizeof *sent));
    *sent = (letter){.message = message, .next = post->sending};
    post->sending = sent;
    MPI_Isend(message.bytes, (int)message.size, MPI_BYTE, rank, (int)message.kind, post->world,
              &sent->request);
    release_sent(post);
}

static bool probe(tt_post *post, MPI_Status *status)
{
    /* The first call may only make the progress that the second sees. */
    int found = 0;
    for (int i = 0; i < 2 && !found; i++)
        MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, post->world, &found, status);
    return found;
}

static bool receive_mpi(tt_post *post, int *rank, tt_message *message)
{
    MPI_Status status;
    if (!probe(post, &status))
        return false;
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    *rank = status.MPI_SOURCE;
    *message =
        (tt_message){(tt_message_kind)status.MPI_TAG, must(malloc((size_t)size + 1)), (size_t)size};
    MPI_Recv(message->bytes, size, MPI_BYTE, *rank, status.MPI_TAG, post->world, MPI_STATUS_IGNORE);
    return true;
}

void tt_post_send(tt_post *post, int worker, tt_message message)
{
    post->last_sent = tt_clock();
    if (worker == 0)
        put(post, &post->to_thread, message);
    else
        send_mpi(post, worker, message);
}

bool tt_post_collect(tt_post *post, double deadline, double patience, int *worker,
                     tt_message *reply)
{
    for (double nap = 0;;) {
        *worker = 0;
        if (get(post, &post->from_thread, nap, reply))
            return true;
        if (post->ranks > 1 && receive_mpi(post, worker, reply))
            return true;
        double now = tt_clock();
        if (now >= deadline)
            return false;
        nap = post->ranks > 1 ? TT_MAX(nap_after(now - post->last_sent), patience) : deadline - now;
    }
}

tt_message tt_post_receive(tt_post *post)
{
    tt_message message = {0};
    if (post->rank == 0) {
        while (!get(post, &post->to_thread, 60, &message))
            continue;
        return message;
    }
    int sender = 0;
    double start = tt_clock();
    while (!receive_mpi(post, &sender, &message))
        tt_sleep(nap_after(tt_clock() - start));
    return message;
}

bool tt_post_pending(tt_post *post)
{
    MPI_Status status;
    if (post->rank > 0)
        return probe(post, &status);
    pthread_mutex_lock(&post->mutex);
    bool pending = post->to_thread.first != NULL;
    pthread_mutex_unlock(&post->mutex);
    return pending;
}

void tt_post_reply(tt_post *post, tt_message reply)
{
    if (post->rank == 0)
        put(post, &post->from_thread, reply);
    else
        send_mpi(post, 0, reply);
}
