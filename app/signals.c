#include "app/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <unistd.h>

#include "optimizer/mpi/launcher.h"
#include "termitune/common/maths.h"

enum { OPEN_FILES = 16384 };

static atomic_bool signalled;
static pid_t launcher; /* 0 for none */
static pid_t launched; /* a rank that this one forks has another parent */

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
void tt_signals_catch(void)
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
        files.rlim_cur = TT_MAX(files.rlim_cur, TT_MIN(files.rlim_max, OPEN_FILES));
        setrlimit(RLIMIT_NOFILE, &files);
    }
    launcher = tt_launcher_find().joins ? getppid() : 0;
    launched = getpid();
}

bool tt_signalled(void)
{
    /* Left to MPI, a rank outlives its launcher by a second, with the folder locked. */
    return signalled || (launcher && getpid() == launched && getppid() != launcher);
}

bool tt_signals_cancelled(void *context)
{
    (void)context;
    return tt_signalled();
}
