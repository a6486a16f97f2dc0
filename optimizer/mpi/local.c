/* Workers on this host, each at the other end of a pair of sockets. The dispatcher's ends never
 * block, so a worker that is stopped in the middle of a message holds nothing up. */
#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/clock.h"
#include "optimizer/mpi/transport.h"
#include "termitune/common/maths.h"

/* A message on its way: the head goes first, then the bytes. */
typedef struct parcel {
    uint32_t head[2]; /* the kind and the size */
    char *bytes;
    size_t moved; /* of both */
    struct parcel *next;
} parcel;

typedef enum passage { PASSED, BLOCKED, BROKEN } passage;

typedef struct peer {
    pid_t pid; /* 0 for the thread, and after the process is reaped */
    bool leaving;
    parcel incoming, *outgoing;
} peer;

typedef struct local {
    tt_transport base;
    tt_evaluator evaluator;
    peer *peers;
    struct pollfd *polls; /* a socket is -1 once its worker has ended */
    int next;             /* the first of the last poll's sockets that is not served yet */
    pthread_t thread;
    bool has_thread;
    int own_end; /* in a worker */
    char host[HOST_NAME_MAX + 1];
} local;

static parcel wrap(tt_message message)
{
    return (parcel){{message.kind, (uint32_t)message.size}, message.bytes, 0, NULL};
}

static passage give(int socket, parcel *p, int flags)
{
    while (p->moved < sizeof p->head + p->head[1]) {
        size_t of_head = TT_MIN(p->moved, sizeof p->head), of_bytes = p->moved - of_head;
        struct iovec parts[] = {{(char *)p->head + of_head, sizeof p->head - of_head},
                                {p->bytes ? p->bytes + of_bytes : NULL, p->head[1] - of_bytes}};
        ssize_t sent = sendmsg(socket, &(struct msghdr){.msg_iov = parts, .msg_iovlen = 2},
                               flags | MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return errno == EAGAIN ? BLOCKED : BROKEN;
        p->moved += (size_t)TT_MAX(sent, 0);
    }
    return PASSED;
}

static passage get(int socket, parcel *p, int flags, tt_message *message)
{
    for (;;) {
        bool headed = p->moved >= sizeof p->head;
        if (headed && !p->bytes && !(p->bytes = calloc(1, (size_t)p->head[1] + 1)))
            return BROKEN;
        size_t missing = sizeof p->head + (headed ? p->head[1] : 0) - p->moved;
        if (missing == 0)
            break;
        char *at = headed ? p->bytes + (p->moved - sizeof p->head) : (char *)p->head + p->moved;
        ssize_t got = recv(socket, at, missing, flags);
        if (got == 0 || (got < 0 && errno != EINTR))
            return got < 0 && errno == EAGAIN ? BLOCKED : BROKEN;
        p->moved += (size_t)TT_MAX(got, 0);
    }
    *message = (tt_message){(tt_message_kind)p->head[0], p->bytes, p->head[1]};
    *p = (parcel){0};
    return PASSED;
}

static tt_status link_receive(void *context, tt_message *message, tt_error *error)
{
    parcel p = {0};
    if (get(((local *)context)->own_end, &p, 0, message) == PASSED)
        return TT_OK;
    free(p.bytes);
    return TT_FAIL(error, TT_FAILED, "cannot hear rank 0");
}

static bool link_pending(void *context)
{
    return poll(&(struct pollfd){((local *)context)->own_end, POLLIN, 0}, 1, 0) > 0;
}

static tt_status link_send(void *context, tt_message message, tt_error *error)
{
    parcel p = wrap(message);
    passage result = give(((local *)context)->own_end, &p, 0);
    free(message.bytes);
    return result == PASSED ? TT_OK : TT_FAIL(error, TT_FAILED, "cannot reach rank 0");
}

/* A worker that fails just hangs up, which the dispatcher reports. */
static void *work(void *context)
{
    local *l = context;
    char *farewell = NULL;
    tt_error ignored;
    tt_link link = {link_receive, link_pending, link_send, l};
    (void)tt_worker_serve(&l->evaluator, &link, &farewell, &ignored);
    free(farewell);
    shutdown(l->own_end, SHUT_RDWR);
    return NULL;
}

/* It works on a new thread, since the one that forked may remember a team of OpenMP threads that
 * did not come along. It never returns to the caller, whose work the parent goes on with. */
static _Noreturn void live_as_fork(local *l)
{
    for (int i = 0; i < l->base.ranks; i++)
        close(l->polls[i].fd);
    if (pthread_create(&l->thread, NULL, work, l) == 0)
        pthread_join(l->thread, NULL);
    if (l->evaluator.clear)
        l->evaluator.clear(l->evaluator.context);
    fflush(NULL);
    _exit(0);
}

static tt_status add_worker(local *l, const tt_forker *forker, tt_error *error)
{
    int ends[2], index = l->base.ranks;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return TT_FAIL(error, TT_FAILED, "cannot start rank %d: %s", index, strerror(errno));
    l->polls[l->base.ranks++] = (struct pollfd){ends[0], POLLIN, 0};
    l->own_end = ends[1];
    int failure = 0;
    if (forker) {
        fflush(NULL); /* or each copy would write it again */
        pid_t pid = forker->fork ? forker->fork(forker->context) : fork();
        if (pid == 0)
            live_as_fork(l);
        failure = pid > 0 ? 0 : forker->fork ? EAGAIN : errno;
        l->peers[index].pid = TT_MAX(pid, 0);
    } else {
        failure = pthread_create(&l->thread, NULL, work, l);
        l->has_thread = failure == 0;
    }
    if (!l->has_thread)
        close(ends[1]);
    return failure ? TT_FAIL(error, TT_FAILED, "cannot start rank %d: %s", index, strerror(failure))
                   : TT_OK;
}

/* What a broken socket cannot take is dropped: reading it tells of the worker's end. */
static void flush(local *l, int worker)
{
    peer *p = &l->peers[worker];
    while (p->outgoing && give(l->polls[worker].fd, p->outgoing, MSG_DONTWAIT) != BLOCKED) {
        parcel *sent = p->outgoing;
        p->outgoing = sent->next;
        free(sent->bytes);
        free(sent);
    }
    l->polls[worker].events = p->outgoing ? POLLIN | POLLOUT : POLLIN;
}

static tt_status send_to(tt_transport *transport, int worker, tt_message message, tt_error *error)
{
    local *l = (local *)transport;
    parcel **last = &l->peers[worker].outgoing;
    while (*last)
        last = &(*last)->next;
    if (!(*last = malloc(sizeof **last))) {
        free(message.bytes);
        return TT_FAIL_MEMORY(error);
    }
    **last = wrap(message);
    flush(l, worker);
    return TT_OK;
}

/* Gives the status of waitpid, which is 0 for the thread. */
static int hang_up(local *l, int worker)
{
    peer *p = &l->peers[worker];
    int status = 0;
    shutdown(l->polls[worker].fd, SHUT_RDWR);
    close(l->polls[worker].fd);
    l->polls[worker].fd = -1;
    flush(l, worker);
    if (p->pid && !p->leaving)
        kill(p->pid, SIGKILL);
    while (p->pid && waitpid(p->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    free(p->incoming.bytes);
    *p = (peer){0};
    return status;
}

static tt_status report_end(local *l, int worker, tt_message *message, tt_error *error)
{
    char text[TT_KEY_MAX];
    int status = hang_up(l, worker);
    if (WIFSIGNALED(status))
        snprintf(text, sizeof text, "was ended by signal %d (%s)", WTERMSIG(status),
                 strsignal(WTERMSIG(status)));
    else
        snprintf(text, sizeof text, "ended with status %d", WEXITSTATUS(status));
    return tt_message_from_bytes(TT_MESSAGE_GONE, text, strlen(text), message, error);
}

static tt_status collect(tt_transport *transport, double deadline, double delay, int *worker,
                         tt_message *message, tt_error *error)
{
    (void)delay;
    local *l = (local *)transport;
    if (l->next >= transport->ranks) {
        struct timespec span = tt_timespec(TT_MAX(deadline - tt_clock(), 0));
        if (ppoll(l->polls, (nfds_t)transport->ranks, &span, NULL) > 0)
            l->next = 0;
    }
    while ((*worker = l->next) < transport->ranks) {
        peer *p = &l->peers[l->next];
        struct pollfd *polled = &l->polls[l->next++];
        if (!polled->revents)
            continue;
        flush(l, *worker);
        passage result = get(polled->fd, &p->incoming, MSG_DONTWAIT, message);
        if (result == BROKEN && p->leaving) {
            close(polled->fd);
            polled->fd = -1;
        } else if (result == BROKEN) {
            return report_end(l, *worker, message, error);
        } else if (result == PASSED) {
            p->leaving = message->kind == TT_MESSAGE_LEAVING;
            return TT_OK;
        }
    }
    *worker = -1;
    return TT_OK;
}

static double now(tt_transport *transport)
{
    (void)transport;
    return tt_clock();
}

static const char *host(tt_transport *transport, int worker)
{
    (void)worker;
    return ((local *)transport)->host;
}

static void close_local(tt_transport *transport, bool stranded)
{
    (void)stranded;
    local *l = (local *)transport;
    for (int i = 0; i < transport->ranks; i++)
        hang_up(l, i);
    if (l->has_thread) {
        pthread_join(l->thread, NULL);
        close(l->own_end);
    }
    free(l->peers);
    free(l->polls);
    free(l);
}

tt_status tt_local_open(const tt_evaluator *evaluator, int workers, tt_forker forker,
                        tt_transport **transport, tt_error *error)
{
    local *l = malloc(sizeof *l);
    if (!l)
        return TT_FAIL_MEMORY(error);
    *l = (local){
        .base =
            {.send = send_to, .collect = collect, .now = now, .host = host, .close = close_local},
        .evaluator = *evaluator,
        .peers = calloc((size_t)workers, sizeof *l->peers),
        .polls = calloc((size_t)workers, sizeof *l->polls),
        .next = workers,
    };
    gethostname(l->host, sizeof l->host - 1);
    tt_status status = l->peers && l->polls ? TT_OK : TT_FAIL_MEMORY(error);
    for (int i = 0; i < workers && status == TT_OK; i++)
        status = add_worker(l, workers > 1 ? &forker : NULL, error);
    if (status == TT_OK)
        *transport = &l->base;
    else
        close_local(&l->base, true);
    return status;
}
