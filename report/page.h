/** @file
 * A self-contained HTML page. Like a stream it remembers its first failure, which tt_page_close
 * returns, so the sections of a report need no error handling of their own.
 */
#ifndef TT_REPORT_PAGE_H
#define TT_REPORT_PAGE_H

#include <stdio.h>

#include "common/scratch.h"
#include "common/statistics.h"
#include "termitune/common/number.h"
#include "termitune/report/report.h"

typedef struct tt_page {
    const char *folder;
    tt_report_options options;
    FILE *out;
    char *text; /**< What `out` has written. */
    size_t size;
    bool plots_ready, gnuplot_missing;
    tt_scratch scratch;
} tt_page;

/** Starts the page that is to be `folder`/report.html. `options` may be NULL. */
tt_status tt_page_open(tt_page *page, const char *folder, const tt_report_options *options,
                       const char *kind, const char *title, tt_error *error);

/** Replaces report.html in one step, unless something failed, and frees the page. */
tt_status tt_page_close(tt_page *page, tt_error *error);

/** The page's scratch: its first failure fails the page, and its memory is freed with the page. */
#define tt_page_ok(page, status) tt_scratch_ok(&(page)->scratch, (status))
#define tt_page_scratch(page, count, size) tt_scratch_take(&(page)->scratch, (count), (size))
#define tt_page_text(page, ...) tt_scratch_text(&(page)->scratch, __VA_ARGS__)

/** Writes plots/`name`.`extension`. */
tt_status tt_page_store(tt_page *page, const char *name, const char *extension, const void *bytes,
                        size_t size, tt_error *error);

/** Appends `markup`, in which `%s` is text and is escaped, `%g` a number as tt_brief writes it,
 * `%zu` a count with its thousands apart, `%d` a plain whole number and `%%` a per cent sign. */
void tt_html(tt_page *page, const char *markup, ...) __attribute__((format(printf, 2, 3)));

/** Appends the interval as `0.9 to 0.95`, with the digits that its width needs, or a dash. */
void tt_html_interval(tt_page *page, tt_estimate estimate);

/** Appends two table cells: the value and its interval. */
void tt_html_estimate_cells(tt_page *page, tt_estimate estimate);

/** The same, with digits down to `unit` at least, which tells the rows of a table apart. */
void tt_html_fine_cells(tt_page *page, tt_estimate estimate, double unit);

/** Appends an `img` that holds the bytes, of a media type such as `image/png`. */
void tt_html_image(tt_page *page, const char *type, const void *bytes, size_t size,
                   const char *description);

/** Appends a word as a shell would need it typed. */
void tt_html_shell_word(tt_page *page, const char *word);

/** A number for reading: three significant digits, or all that stand before the point. */
char *tt_brief(double value, char text[TT_NUMBER_MAX]);

/** The same with more digits, if needed for the last to stand at or below `unit`. Use it for every
 * figure that is read against another; common/digits.h gives units. NaN asks for no more digits. */
const char *tt_fine(tt_page *page, double value, double unit);

#endif
