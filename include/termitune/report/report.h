/** @file
 * What a study's folder says, in a page and in a few lines. Both come from the folder's files
 * alone, so the work may be running or stopped.
 */
#ifndef TT_REPORT_REPORT_H
#define TT_REPORT_REPORT_H

#include "../common/callbacks.h"
#include "../common/error.h"
#include "figure.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** Set `.size = sizeof(tt_report_options)`; the rest may be zero. */
typedef struct tt_report_options {
    size_t size;
    const tt_callbacks *callbacks;
    /** Draw each plot as PDF too. */
    bool pdf;
    /** Leave out the pictures of structures, each of which costs a simulation. */
    bool no_pictures;
    /** How to draw the structures; may be NULL. Small pictures keep their own size and frame. */
    const tt_figure *figure;
} tt_report_options;

/** Writes report.html, and in plots/ each plot with its data and its gnuplot script. `options` may
 * be NULL. Without gnuplot it writes the page without plots, warns, and succeeds. */
tt_status tt_report_write(const char *folder, const tt_report_options *options, tt_error *error);

/** Gives the lines that the program prints when the study ends, which the caller frees. */
tt_status tt_report_summary(const char *folder, char **text, tt_error *error);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
