/** @file
 * Reading the CSV files in a folder of results, also while they are being written.
 */
#ifndef TT_COMMON_CSV_PUBLIC_H
#define TT_COMMON_CSV_PUBLIC_H

#include <stdbool.h>
#include <stddef.h>

#include "error.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** A table in memory: a header, and rows of as many fields. */
typedef struct tt_csv tt_csv;

/** Reads a file that termitune wrote and may still be writing. A cut-off last row is left out, so
 * an empty file gives no columns. Damage elsewhere is TT_BAD_INPUT, with the path and line. */
tt_status tt_csv_read(const char *path, tt_csv **csv, tt_error *error);

void tt_csv_destroy(tt_csv *csv);

size_t tt_csv_columns(const tt_csv *csv);
/** Without the header. */
size_t tt_csv_rows(const tt_csv *csv);
const char *tt_csv_name(const tt_csv *csv, size_t column);
/** Without the `'` that keeps a spreadsheet from taking a text for a formula. */
const char *tt_csv_text(const tt_csv *csv, size_t row, size_t column);

/** Fills `numbers` with a number a row, and NaN for an empty field. False if the column holds other
 * text. */
bool tt_csv_numbers(const tt_csv *csv, size_t column, double *numbers);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
