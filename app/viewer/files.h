/* The files of the page: ours, which are embedded, and those of three.js, which the system holds.
 */
#ifndef TT_APP_VIEWER_FILES_H
#define TT_APP_VIEWER_FILES_H

#include <stdio.h>

#include "termitune/common/error.h"

/* Says what to install if three.js is missing. */
tt_status tt_page_files_check(tt_error *error);

/* The content type of the file at a request's path, or NULL if there is none. */
const char *tt_page_file_type(const char *path);

tt_status tt_page_file_write(const char *path, FILE *out, tt_error *error);

#endif
