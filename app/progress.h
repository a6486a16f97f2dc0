/* Messages and progress on standard error: a bar on a terminal, plain lines under MPI or in a log.
 */
#ifndef TT_APP_PROGRESS_H
#define TT_APP_PROGRESS_H

#include "termitune/common/callbacks.h"

typedef struct tt_terminal {
    bool bar, drawn;
    double shown; /* tt_progress::seconds at the last showing */
} tt_terminal;

/* Sets up `terminal`, which must outlive the callbacks. */
tt_callbacks tt_terminal_callbacks(tt_terminal *terminal);

#endif
