/* Time, for waiting and for telling the user. No result may depend on it, timeouts apart. */
#ifndef TT_COMMON_CLOCK_H
#define TT_COMMON_CLOCK_H

#include <time.h>

/* Seconds on CLOCK_MONOTONIC. */
double tt_clock(void);

struct timespec tt_timespec(double seconds);

void tt_sleep(double seconds);

enum { TT_DURATION_MAX = 32 };

/* Writes `42 s`, `3 min 5 s` or `2 h 10 min`, and returns `text`. */
char *tt_duration_format(double seconds, char text[TT_DURATION_MAX]);

#endif
