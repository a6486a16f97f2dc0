/** @file
 * The tuning report of a folder that `evolve` wrote: report.html, and in plots/ each
 * plot with its data and its gnuplot script.
 */
#ifndef TT_APP_REPORT_REPORT_H
#define TT_APP_REPORT_REPORT_H

#include <stdbool.h>

#include "common/error.h"

typedef struct tt_report_options {
    bool pdf; /**< Draw each plot as PDF too. */
    bool
        no_pictures; /**< Leave out the pictures of structures, each of which costs a simulation. */
} tt_report_options;

/** Writes the report from the folder's files alone, so the work may be running or stopped.
 * `options` may be NULL. Without gnuplot it writes the page without plots, says on standard error
 * how to add them later, and succeeds. */
tt_status tt_report_write(const char *folder, const tt_report_options *options, tt_error *error);

#endif
