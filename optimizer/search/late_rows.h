/* The rows of a journal whose results were not waited for. With the journal, their file is all that
 * a replay needs to know of the order in which results came. */
#ifndef TT_OPTIMIZER_SEARCH_LATE_ROWS_H
#define TT_OPTIMIZER_SEARCH_LATE_ROWS_H

#include <stdbool.h>
#include <stddef.h>

#include "termitune/common/error.h"

/* Zero it for none. */
typedef struct tt_late_rows {
    char *path;
    size_t *rows; /* rising */
    size_t count, capacity;
    size_t saved, saved_bytes;
} tt_late_rows;

/* Reads the file if it exists. A NULL `path` keeps none. */
tt_status tt_late_rows_open(tt_late_rows *late, const char *path, tt_error *error);
void tt_late_rows_clear(tt_late_rows *late);

bool tt_late_rows_has(const tt_late_rows *late, size_t row);

tt_status tt_late_rows_add(tt_late_rows *late, size_t row, tt_error *error);

/* Appends the added rows, and waits for the disk: rows that follow from them must not outlast them
 * in a power cut. */
tt_status tt_late_rows_save(tt_late_rows *late, tt_error *error);

#endif
