#include "study/objective/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/clock.h"
#include "optimizer/mpi/launcher.h"
#include "termitune/common/maths.h"

/* With the launcher's variables, a program that uses MPI would take itself for one of our ranks. */
static char **plain_environment(void)
{
    size_t count = 0;
    while (environ[count])
        count++;
    char **kept = calloc(count + 1, sizeof *kept);
    for (size_t i = 0, n = 0; kept && i < count; i++)
        if (!tt_launcher_owns(environ[i]))
            kept[n++] = environ[i];
    return kept;
}

/* mpirun binds a rank to a core or a socket unasked, which would leave all threads of a program
 * there. It inherits the cores of the calling thread, so that takes mpirun's for a moment. */
static bool unbind(cpu_set_t *own)
{
    cpu_set_t all;
    return getenv("OMPI_COMM_WORLD_SIZE") && !getenv("OMPI_MCA_hwloc_base_binding_policy") &&
           sched_getaffinity(0, sizeof *own, own) == 0 &&
           sched_getaffinity(getppid(), sizeof all, &all) == 0 &&
           sched_setaffinity(0, sizeof all, &all) == 0;
}

/* Returns 0 or an errno. A `group` of 0 starts a new one. */
static int spawn(char *const *words, const char *directory, const int streams[3], pid_t group,
                 pid_t *pid)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3; i++)
        posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    posix_spawn_file_actions_addchdir_np(&actions, directory);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setpgroup(&attributes, group);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    char **environment = plain_environment();
    cpu_set_t own;
    bool unbound = unbind(&own);
    int failure = environment
                      ? posix_spawnp(pid, words[0], &actions, &attributes, words, environment)
                      : ENOMEM;
    if (unbound)
        sched_setaffinity(0, sizeof own, &own);
    free(environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static void close_once(int *descriptor)
{
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

/* The guard reads a pipe that only we can write to, so its read ends when we do. */
static int start_guard(tt_child *child)
{
    static char *const words[] = {"/bin/sh", "-c", "read -r _; kill -s KILL 0", NULL};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return errno;
    child->lifeline = ends[1];
    int failure = spawn(words, "/", (int[]){ends[0], ends[0], ends[0]}, 0, &child->guard);
    close(ends[0]);
    return failure;
}

static int start_program(tt_child *child, char *const *words, const char *directory)
{
    int out[2] = {-1, -1};
    int err[2] = {-1, -1};
    bool piped = pipe2(child->input, O_CLOEXEC) == 0 && pipe2(out, O_CLOEXEC) == 0 &&
                 pipe2(err, O_CLOEXEC) == 0 && fcntl(child->input[1], F_SETFL, O_NONBLOCK) == 0;
    int failure = piped ? spawn(words, directory, (int[]){child->input[0], out[1], err[1]},
                                child->guard, &child->pid)
                        : errno;
    child->out.pipe = out[0];
    child->err.pipe = err[0];
    close_once(&out[1]);
    close_once(&err[1]);
    return failure;
}

tt_status tt_child_start(tt_child *child, char *const *words, const char *directory,
                         tt_error *error)
{
    *child = (tt_child){.lifeline = -1, .input = {-1, -1}, .out.pipe = -1, .err.pipe = -1};
    int failure = start_guard(child);
    if (!failure)
        failure = start_program(child, words, directory);
    if (!failure)
        return TT_OK;
    close_once(&child->lifeline);
    tt_child_stop(child);
    return TT_FAIL(error, TT_FAILED, "cannot run %s in %s: %s", words[0], directory,
                   strerror(failure));
}

static void take_in(tt_child_output *output)
{
    if (output->size == TT_CHILD_TAIL) {
        output->size /= 2;
        memmove(output->text, output->text + output->size, output->size);
    }
    char *end = output->text + output->size;
    ssize_t size = read(output->pipe, end, TT_CHILD_TAIL - output->size);
    if (size <= 0)
        close_once(&output->pipe);
    for (ssize_t i = 0; i < size; i++, output->size++)
        if (end[i] == '\0')
            end[i] = '?';
    output->text[output->size] = '\0';
    if (output->copy && ftell(output->copy) <= TT_CHILD_COPY_MAX)
        fputs(end, output->copy);
}

/* Whether anything happened. */
static bool exchange(tt_child *child, const char **input, double seconds)
{
    bool writing = input && **input;
    struct pollfd polls[] = {{child->out.pipe, POLLIN, 0},
                             {child->err.pipe, POLLIN, 0},
                             {writing ? child->input[1] : -1, POLLOUT, 0}};
    struct timespec span = tt_timespec(seconds);
    if (ppoll(polls, TT_COUNT(polls), &span, NULL) <= 0)
        return false;
    if (polls[0].revents)
        take_in(&child->out);
    if (polls[1].revents)
        take_in(&child->err);
    if (writing && polls[2].revents) {
        ssize_t written = write(child->input[1], *input, strlen(*input));
        *input += TT_MAX(written, 0);
    }
    return true;
}

void tt_child_pump(tt_child *child, const char **input, double seconds)
{
    /* Once its streams are closed only its exit is left, which wakes no poll. */
    bool silent = child->out.pipe < 0 && child->err.pipe < 0;
    exchange(child, input, silent ? TT_MIN(seconds, 5e-4) : seconds);
    if (child->exited || waitpid(child->pid, &child->status, WNOHANG) == 0)
        return;
    child->exited = true;
    /* What it started may hold the pipes and go on writing, so that ends first. */
    kill(-child->guard, SIGKILL);
    for (int reads = 0; reads < 64 && exchange(child, NULL, 0); reads++)
        continue;
}

void tt_child_end_input(tt_child *child)
{
    close_once(&child->input[1]);
}

void tt_child_stop(tt_child *child)
{
    if (!child->guard)
        return;
    kill(-child->guard, SIGKILL);
    if (child->pid && !child->exited) {
        kill(child->pid, SIGKILL); /* it may have left the group */
        waitpid(child->pid, &child->status, 0);
    }
    waitpid(child->guard, NULL, 0);
    child->guard = 0;
    close_once(&child->lifeline);
    close_once(&child->input[0]);
    close_once(&child->input[1]);
    close_once(&child->out.pipe);
    close_once(&child->err.pipe);
}
