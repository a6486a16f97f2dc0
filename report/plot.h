/** @file
 * A plot is a data file and a gnuplot script in plots/, and the SVG that they make. The script is
 * the plot's labels and ranges followed by one of scripts/gnuplot/. All of these functions accept
 * a NULL plot, which tt_plot_start returns if the page has failed.
 */
#ifndef TT_REPORT_PLOT_H
#define TT_REPORT_PLOT_H

#include "report/page.h"
#include "termitune/common/maths.h"

/** What a row holds, after which its series stand in this order. */
typedef enum tt_plot_kind {
    TT_PLOT_BANDS,     /**< x, median, quartiles, extremes. One series. */
    TT_PLOT_LINES,     /**< x, y, interval. Any series. */
    TT_PLOT_DOTS,      /**< x, y. Pale dots, a line, bold dots. */
    TT_PLOT_INTERVALS, /**< x, row, interval of x. Pale dots, then any series of estimates. */
    TT_PLOT_EFFECT,    /**< x, y, interval. Pale dots, a line with error bars. */
    TT_PLOT_BARS,      /**< x, row. One series. */
    TT_PLOT_HEAT,      /**< Column, row, value. One series. */
    TT_PLOT_FIT,       /**< x, y, interval. A model's band, then data with their errors. */
    TT_PLOT_HISTOGRAM, /**< x, y. A filled outline, then a dashed one. */
} tt_plot_kind;

/** The share of the page's width that a plot is drawn for. */
typedef enum tt_plot_width { TT_PLOT_FULL = 1, TT_PLOT_HALF, TT_PLOT_THIRD } tt_plot_width;

/** An axis covers its data, with a margin. */
typedef struct tt_axis {
    const char *label;
    bool log;                 /**< Ignored where the values do not suit it. */
    bool whole;               /**< Tick whole numbers only. */
    double low, high;         /**< If they differ, it covers these too. */
    const char *const *words; /**< If not NULL, the axis has these at 0, 1, 2, ... */
    size_t word_count;
    bool lower_is_better; /**< Of y: failures lie along its upper edge. */
} tt_axis;

typedef struct tt_plot_def {
    const char *name; /**< Of its files: a word or a parameter's key, never free text. */
    const char *title;
    tt_plot_kind kind;
    tt_plot_width width;
    tt_axis x, y, colour;
} tt_plot_def;

typedef struct tt_plot tt_plot;

/** The definition's texts must last until tt_plot_finish. */
tt_plot *tt_plot_start(tt_page *page, const tt_plot_def *def);

/** Starts the next series. An empty title keeps it out of the legend. */
void tt_plot_series(tt_plot *plot, const char *title);

void tt_plot_row(tt_plot *plot, const double *values, size_t count);
#define TT_PLOT_ROW(plot, ...)                                                                     \
    tt_plot_row(plot, (double[]){__VA_ARGS__}, TT_COUNT(((double[]){__VA_ARGS__})))

/** A dashed line across the plot where the axis 'x' or 'y' has this value. */
void tt_plot_mark(tt_plot *plot, char axis, double value);

/** A red line where a limit lies. */
void tt_plot_limit(tt_plot *plot, char axis, double value);

/** A point that breaks a limit, and one that failed. They are drawn over all series. A failure
 * whose `y` is NaN lies on the worse edge of the plot. */
void tt_plot_breach(tt_plot *plot, double x, double y);
void tt_plot_failure(tt_plot *plot, double x, double y);

/** Shades the plot between two values of x. */
void tt_plot_shade(tt_plot *plot, double low, double high);

/** Draws the plot and puts it on the page as a figure, unless it has nothing to show. The caption
 * is plain text and may be NULL. */
void tt_plot_finish(tt_plot *plot, const char *caption);

#endif
