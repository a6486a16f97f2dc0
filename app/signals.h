/* Stopping a study tidily on SIGINT, SIGTERM and SIGUSR1. */
#ifndef TT_APP_SIGNALS_H
#define TT_APP_SIGNALS_H

#include <stdbool.h>

/* Catches them, and prepares the process for long work in other ways. */
void tt_signals_catch(void);

/* Whether one came, or the launcher is gone. */
bool tt_signalled(void);

/* The same, for tt_callbacks::cancelled. */
bool tt_signals_cancelled(void *context);

#endif
