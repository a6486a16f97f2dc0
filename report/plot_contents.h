/* What has been put into a plot, from which report/plot_script.c writes its script. */
#ifndef TT_REPORT_PLOT_CONTENTS_H
#define TT_REPORT_PLOT_CONTENTS_H

#include "report/plot.h"

/* The most characters of a series' title or of a word on an axis. */
enum { TT_PLOT_WORD_ROOM = 44 };

typedef struct tt_plot_extent {
    double low, high;
} tt_plot_extent;

/* A file that is written in memory. */
typedef struct tt_plot_draft {
    FILE *out;
    char *text;
    size_t size;
} tt_plot_draft;

/* The marks that go over the series. */
enum { TT_PLOT_BREACHES, TT_PLOT_FAILURES, TT_PLOT_FAILURES_ON_EDGE, TT_PLOT_FLAW_KINDS };

struct tt_plot {
    tt_page *page;
    tt_plot_def def;
    tt_plot_draft data, titles, marks, script, flaws[TT_PLOT_FLAW_KINDS];
    size_t series, rows, series_rows;
    tt_plot_extent x, y, colour;
};

static inline bool tt_plot_has_rows(const tt_plot *plot)
{
    return plot->def.kind == TT_PLOT_INTERVALS || plot->def.kind == TT_PLOT_BARS;
}

/* The names of a row's values. */
const char *tt_plot_columns(tt_plot_kind kind);

/* Writes to `script`. The other drafts must have been flushed. */
void tt_plot_write_script(tt_plot *plot);

#endif
