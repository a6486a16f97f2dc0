#include "optimizer/clock.h"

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
