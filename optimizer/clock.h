/* Time, for waiting and for telling the user. No result may depend on it, timeouts apart. */
#ifndef TT_OPTIMIZER_CLOCK_H
#define TT_OPTIMIZER_CLOCK_H

#include <time.h>

/* Seconds on CLOCK_MONOTONIC. */
double tt_clock(void);

struct timespec tt_timespec(double seconds);

void tt_sleep(double seconds);

#endif
