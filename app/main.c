/* Picks the command, and turns its status into a message and the exit code. */
#include <errno.h>
#include <malloc.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/command.h"
#include "common/nearest.h"
#include "optimizer/mpi/transport.h"
#include "termitune/common/version.h"

static void print_help(FILE *out)
{
    fputs("Usage: termitune COMMAND [OPTION...] [ARGUMENT...]\n"
          "Finds the rules that make a swarm build what you want.\n\nCommands:\n",
          out);
    for (const tt_command *const *command = tt_commands(); *command; command++)
        fprintf(out, "  %-10s %s\n", (*command)->name, (*command)->summary);
    fputs("\nExamples:\n"
          "  termitune list experiments\n"
          "  termitune run royal-chamber --out dome\n"
          "  mpirun termitune evolve royal-chamber --out search\n"
          "\n`termitune COMMAND --help` describes a command; --version names the release.\n",
          out);
}

static tt_status print_version(tt_error *error)
{
    tt_kernel_set kernels = TT_KERNELS_BEST;
    TT_TRY(tt_kernel_set_find(getenv("TERMITUNE_KERNELS"), &kernels, error));
    printf("termitune %s (model %d, kernels %s)\n", TT_VERSION, TT_MODEL_VERSION,
           tt_kernel_set_name(kernels));
    return TT_OK;
}

static tt_status fail_unknown(const char *name, tt_error *error)
{
    tt_nearest nearest = {.typed = name};
    for (const tt_command *const *command = tt_commands(); *command; command++)
        tt_nearest_offer(&nearest, (*command)->name);
    return TT_FAIL(error, TT_BAD_INPUT,
                   "unknown command '%s'; the nearest is '%s', and --help lists them all", name,
                   nearest.best);
}

static bool asks_for_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "-?") == 0 ||
           strcmp(word, "help") == 0;
}

static tt_status dispatch(int argc, char **argv, tt_error *error)
{
    if (argc < 2) {
        print_help(stderr);
        return TT_BAD_INPUT;
    }
    if (strcmp(argv[1], "--version") == 0 || strcmp(argv[1], "-V") == 0)
        return print_version(error);
    if (argc == 2 && asks_for_help(argv[1])) {
        print_help(stdout);
        return TT_OK;
    }
    if (asks_for_help(argv[1])) {
        static char help[] = "--help";
        argv[1] = argv[2];
        argv[2] = help;
    }
    const tt_command *command = tt_command_find(argv[1]);
    return command ? tt_command_execute(command, argc - 1, argv + 1, error)
                   : fail_unknown(argv[1], error);
}

/* Else glibc hands each simulation's memory back, and the next one faults every page in again. */
static void keep_freed_memory(void)
{
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
}

int main(int argc, char **argv)
{
    keep_freed_memory();
    tt_error error = {0};
    tt_status status = dispatch(argc, argv, &error);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == TT_OK)
        status = TT_FAIL(&error, TT_FAILED, "cannot write to standard output: %s", strerror(errno));
    if (status != TT_OK && error.message[0])
        tt_say("%s", error.message);
    /* Only this ends a frozen rank and still gives the launcher our own exit code. */
    if (tt_ranks_stranded())
        MPI_Abort(MPI_COMM_WORLD, (int)status);
    return (int)status;
}
