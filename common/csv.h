/** @file
 * CSV in and out, through libcsv. Numbers round-trip exactly, and text stays text in a spreadsheet.
 */
#ifndef TT_COMMON_CSV_H
#define TT_COMMON_CSV_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#include "termitune/common/csv.h"

/** Start with `tt_csv_writer out = {.file = file}`. Failures show in ferror(file). */
typedef struct tt_csv_writer {
    FILE *file;
    bool verbatim; /**< For a program to read, not a spreadsheet: no text gets a `'`. */
    bool in_row;
} tt_csv_writer;

/** Writes a field, quoted only if it must be. Text that a spreadsheet would take for a formula gets
 * a `'` in front, which reading takes off again; a number's text, such as `-3`, stays as it is. */
void tt_csv_put_text(tt_csv_writer *writer, const char *text);
/** NaN, which stands for no value, leaves the field empty. */
void tt_csv_put_number(tt_csv_writer *writer, double value);
void tt_csv_put_integer(tt_csv_writer *writer, long long value);
void tt_csv_end_row(tt_csv_writer *writer);

/** The largest file that a user may give, in bytes. */
enum { TT_CSV_USER_MAX = 1 << 28 };

/** Reads a file as a spreadsheet saved it: with a BOM, semicolons or tabs and decimal commas, a
 * title above the header, empty rows or columns. The header is the row that has most of the
 * `count` names `expected`, in any letter case; its names come back in lower case, and numbers with
 * a decimal point. It also reads other programs' tables: fields between blanks, comments, a header
 * after # or %, and an expected name written as `params_NAME`, as `NAME*`, or with others of `_-.`
 * and the blank. Such a name comes back as expected. A column that stands twice is refused, unless
 * `expected` too has its name twice; unknown ones are left to the caller. */
tt_status tt_csv_read_user(const char *path, const char *const *expected, size_t count,
                           tt_csv **csv, tt_error *error);

/** In the message for a user's file in which no row has an expected name. */
#define TT_CSV_NO_HEADER "no header was found"

/** For a table whose header the caller put before the file's own lines. */
void tt_csv_forget_first_line(tt_csv *csv);

/** As tt_csv_read or tt_csv_read_user, from memory; `name` starts the messages. NULL `expected`
 * means our own. */
tt_status tt_csv_parse(const char *name, const char *bytes, size_t size,
                       const char *const *expected, size_t count, tt_csv **csv, tt_error *error);

/** Whether there is a column of this name, and if so which. */
bool tt_csv_find(const tt_csv *csv, const char *name, size_t *column);
/** NaN if the field is empty or no number. */
double tt_csv_number(const tt_csv *csv, size_t row, size_t column);
/** The line of the file on which a row starts, for messages. */
size_t tt_csv_line(const tt_csv *csv, size_t row);
/** The bytes that the header and the whole rows of our own file take. */
size_t tt_csv_size(const tt_csv *csv);

#endif
