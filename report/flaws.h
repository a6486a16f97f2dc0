/** @file
 * Failed runs and broken limits, as every report tells and draws them.
 */
#ifndef TT_REPORT_FLAWS_H
#define TT_REPORT_FLAWS_H

#include "optimizer/standing.h"
#include "report/plot.h"

/** What a limit asks, such as `heat at most 0.4`. */
const char *tt_limit_words(tt_scratch *scratch, const tt_problem *problem, const tt_limit *limit);

/** The last digit that shows on which side of a limit a value lies, or `unit` if that is finer. */
double tt_limit_unit(const tt_limit *limit, double value, double unit);

/** Appends `the limit cool (heat at most 0.4)`, or a list of them all. */
void tt_html_limits(tt_page *page, const tt_problem *problem);

/** Draws every limit on the column `name` across the axis 'x' or 'y'. */
void tt_plot_limits(tt_plot *plot, char axis, const tt_problem *problem, const char *name);

/** Draws a point as a dot of the present series only if it is sound, and else with a mark. */
void tt_plot_standing(tt_plot *plot, tt_standing standing, double x, double y);

/** Single runs or sets by what is wrong with them. One that a limit ruled out unrun breaks it. */
typedef struct tt_flaws {
    size_t failed, breaking;
} tt_flaws;

tt_flaws tt_flaws_of_runs(tt_runs runs);

/** `3 failed and 9 broke a limit`, or as much of it as applies. */
const char *tt_flaws_words(tt_page *page, tt_flaws flaws);

/** `failed in 2 of 5 runs, breaks a limit`, or as much of it as applies. */
const char *tt_standing_words(tt_page *page, tt_standing standing);

/** A sentence on the marks of tt_plot_standing that these flaws bring, or "". */
const char *tt_flaws_legend(tt_page *page, tt_flaws flaws);

#endif
