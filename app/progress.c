#include "app/progress.h"

#include <math.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "app/command.h"
#include "common/clock.h"
#include "optimizer/mpi/launcher.h"
#include "termitune/common/maths.h"

enum { BAR_CELLS = 20 };

static void describe(const tt_progress *state, double rate, char *text, size_t size)
{
    char best[TT_DURATION_MAX] = "";
    char pace[3 * TT_DURATION_MAX] = "";
    char left[TT_DURATION_MAX];
    if (!isnan(state->best))
        snprintf(best, sizeof best, ", best %.7g", state->best);
    if (rate > 0 && state->total >= state->done)
        snprintf(pace, sizeof pace, ", %.*f/s, %s left", rate < 1 ? 3 : rate < 100, rate,
                 tt_duration_format((double)(state->total - state->done) / rate, left));
    snprintf(text, size, "%zu/%zu%s%s", state->done, state->total, best, pace);
}

static void draw_bar(const tt_progress *state, const char *figures)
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

static void erase_bar(tt_terminal *terminal)
{
    if (terminal->drawn)
        fputs("\r\033[K", stderr);
    terminal->drawn = false;
}

static void show_progress(void *context, const tt_progress *state)
{
    tt_terminal *terminal = context;
    if (state->ended) {
        erase_bar(terminal);
        terminal->shown = 0;
        return;
    }
    /* Lines thin out, so that the log of a long job stays short. */
    double interval = terminal->bar ? 0.1 : TT_CLAMP(state->seconds / 20, 5, 600);
    if (state->seconds - terminal->shown < interval)
        return;
    terminal->shown = state->seconds;
    terminal->drawn = terminal->bar;
    char figures[200];
    describe(state, (double)state->evaluated / state->seconds, figures, sizeof figures);
    if (terminal->bar)
        draw_bar(state, figures);
    else
        fprintf(stderr, "%s %s\n", state->title, figures);
}

static void show_message(void *context, tt_severity severity, const char *text)
{
    erase_bar(context);
    if (severity == TT_WARNING)
        tt_say("warning: %s", text);
    else
        fprintf(stderr, "%s\n", text);
}

tt_callbacks tt_terminal_callbacks(tt_terminal *terminal)
{
    /* Under mpirun a stream that looks like a terminal may be none. */
    *terminal = (tt_terminal){.bar = !tt_launcher_find().joins && isatty(STDERR_FILENO)};
    return (tt_callbacks){.size = sizeof(tt_callbacks),
                          .context = terminal,
                          .message = show_message,
                          .progress = show_progress};
}
