/* A program of the user's, run so that nothing of it outlives us: it gets a process group of its
 * own, with a guard that kills the group if this process dies, even by SIGKILL. */
#ifndef TT_STUDY_OBJECTIVE_CHILD_H
#define TT_STUDY_OBJECTIVE_CHILD_H

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

#include "termitune/common/error.h"

enum { TT_CHILD_TAIL = 1 << 16, TT_CHILD_COPY_MAX = 1 << 28 };

/* The end of what it has written to a stream. */
typedef struct tt_child_output {
    int pipe;   /* -1 after its end */
    FILE *copy; /* the caller may set it after the start, to get all */
    size_t size;
    char text[TT_CHILD_TAIL + 1];
} tt_child_output;

/* Zero it to start. */
typedef struct tt_child {
    pid_t pid, guard; /* `guard` is 0 unless it was started */
    int lifeline;
    int input[2]; /* we keep the reading end too, so that writing never raises SIGPIPE */
    bool exited;
    int status; /* as from waitpid */
    tt_child_output out, err;
} tt_child;

tt_status tt_child_start(tt_child *child, char *const *words, const char *directory,
                         tt_error *error);

/* Waits up to `seconds` for something to happen: takes in its output, notes its exit, and writes
 * what it will take of `*input`, moving that on. Once `exited`, all its output is in. */
void tt_child_pump(tt_child *child, const char **input, double seconds);

void tt_child_end_input(tt_child *child);

/* Kills what is left of its group. The output stays. */
void tt_child_stop(tt_child *child);

#endif
