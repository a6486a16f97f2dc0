/* Progress on standard error: a bar on a terminal, plain lines under MPI or in a log. */
#ifndef TT_APP_SEARCH_PROGRESS_H
#define TT_APP_SEARCH_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>

#include "common/error.h"

typedef struct tt_progress_state {
    const char *title; /* what is going on: `search`, `race` */
    size_t done, total;
    double best; /* NaN for none */
} tt_progress_state;

typedef struct tt_progress_source {
    /* Called about ten times a second; any status but TT_OK ends the run. */
    tt_status (*measure)(void *context, tt_progress_state *state, tt_error *error);
    void *context;
} tt_progress_source;

typedef struct tt_progress {
    bool bar;
    double started, shown; /* on the clock of tt_clock */
    bool drawn;
} tt_progress;

tt_progress tt_progress_start(bool bar);

/* Shows the state if it is time to. The rate counts only the `evaluated` since the start, not
 * results that a journal had. */
void tt_progress_show(tt_progress *progress, const tt_progress_state *state, size_t evaluated);

/* Takes the bar off the screen. */
void tt_progress_end(tt_progress *progress);

enum { TT_DURATION_MAX = 32 };

/* Writes `42 s`, `3 min 5 s` or `2 h 10 min`, and returns `text`. */
char *tt_duration_format(double seconds, char text[TT_DURATION_MAX]);

#endif
