#include "common/clock.h"

#include <math.h>
#include <stdio.h>

#include "termitune/common/maths.h"

double tt_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

struct timespec tt_timespec(double seconds)
{
    time_t whole = (time_t)seconds;
    return (struct timespec){whole, (long)((seconds - (double)whole) * 1e9)};
}

void tt_sleep(double seconds)
{
    struct timespec span = tt_timespec(seconds);
    nanosleep(&span, NULL);
}

char *tt_duration_format(double seconds, char text[TT_DURATION_MAX])
{
    long whole = lround(TT_CLAMP(seconds, 0, 1e12));
    if (whole < 60)
        snprintf(text, TT_DURATION_MAX, "%ld s", whole);
    else if (whole < 3600)
        snprintf(text, TT_DURATION_MAX, "%ld min %ld s", whole / 60, whole % 60);
    else
        snprintf(text, TT_DURATION_MAX, "%ld h %ld min", whole / 3600, whole / 60 % 60);
    return text;
}
