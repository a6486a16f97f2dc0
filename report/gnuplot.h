/** @file
 * Running gnuplot, and writing text for it that stays text.
 */
#ifndef TT_REPORT_GNUPLOT_H
#define TT_REPORT_GNUPLOT_H

#include <stdbool.h>
#include <stdio.h>

#include "termitune/common/error.h"

/** Writes a string constant. Beyond `room` characters the middle gives way to an ellipsis. gnuplot
 * takes the label of a tick for a format, so say whether it `is_format`. */
void tt_gnuplot_quote(FILE *out, const char *text, size_t room, bool is_format);

/** Runs `folder`/`name`.gp, without a shell, to make `name`.`format` there; a failure leaves an
 * earlier file of that name as it was. A missing gnuplot is no failure, but sets `missing`. */
tt_status tt_gnuplot_run(const char *folder, const char *name, const char *format, bool *missing,
                         tt_error *error);

#endif
