#include "app/search/progress.h"

#include <math.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "common/maths.h"
#include "optimizer/clock.h"

enum { BAR_CELLS = 20 };

tt_progress tt_progress_start(bool bar)
{
    double now = tt_clock();
    return (tt_progress){.bar = bar, .started = now, .shown = now};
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

static void describe(const tt_progress_state *state, double rate, char *text, size_t size)
{
    char best[TT_DURATION_MAX] = "";
    char pace[3 * TT_DURATION_MAX] = "";
    char left[TT_DURATION_MAX];
    if (!isnan(state->best))
        snprintf(best, sizeof best, ", best %.4g", state->best);
    if (rate > 0 && state->total >= state->done)
        snprintf(pace, sizeof pace, ", %.*f/s, %s left", rate < 1 ? 3 : rate < 100, rate,
                 tt_duration_format((double)(state->total - state->done) / rate, left));
    snprintf(text, size, "%zu/%zu%s%s", state->done, state->total, best, pace);
}

static void draw_bar(const tt_progress_state *state, const char *figures)
{
    char bar[BAR_CELLS + 1] = "";
    for (size_t i = 0; i < BAR_CELLS; i++)
        bar[i] = (i + 1) * state->total <= state->done * BAR_CELLS ? '#' : '.';
    char line[256];
    snprintf(line, sizeof line, "%s [%s] %s", state->title, bar, figures);
    /* A line that wraps cannot be drawn over. */
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    fprintf(stderr, "\r%.*s\033[K", window.ws_col ? window.ws_col - 1 : 79, line);
}

void tt_progress_show(tt_progress *progress, const tt_progress_state *state, size_t evaluated)
{
    double now = tt_clock();
    double elapsed = now - progress->started;
    /* Lines thin out, so that the log of a long job stays short. */
    if (now - progress->shown < (progress->bar ? 0.1 : TT_CLAMP(elapsed / 20, 5, 600)))
        return;
    progress->shown = now;
    progress->drawn = progress->bar;
    char figures[200];
    describe(state, (double)evaluated / elapsed, figures, sizeof figures);
    if (progress->bar)
        draw_bar(state, figures);
    else
        fprintf(stderr, "%s %s\n", state->title, figures);
}

void tt_progress_end(tt_progress *progress)
{
    if (progress->drawn)
        fputs("\r\033[K", stderr);
    progress->drawn = false;
}
