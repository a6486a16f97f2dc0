/* A table of parameter sets, as a spreadsheet or another tuning tool wrote it: for a sweep's design
 * and for a search's starts. */
#ifndef TT_STUDY_SET_TABLE_H
#define TT_STUDY_SET_TABLE_H

#include "common/csv.h"
#include "formats/experiment/experiment.h"
#include "termitune/common/callbacks.h"

typedef struct tt_set_table {
    tt_csv *csv;
    size_t *rows; /* of `csv`: all, but of a run that has a row a step only the last */
    size_t count;
    char *cell; /* room for the longest */
} tt_set_table;

/* Columns that mean one of the `keys` have its name. A table of nothing but numbers, with a column
 * for each searched key, needs no header. `callbacks` may be NULL. Clear it after a failure too. */
tt_status tt_set_table_read(const char *path, const tt_experiment *experiment,
                            const char *const *keys, size_t count, const tt_callbacks *callbacks,
                            tt_set_table *table, tt_error *error);
void tt_set_table_clear(tt_set_table *table);

/* A key's value in a row of `csv`, as we would write it: empty for `NA`, and the key's own word for
 * `TRUE`. It lasts until the next call. */
const char *tt_set_table_value(tt_set_table *table, const tt_experiment *experiment, size_t row,
                               size_t column);

/* Whether a column is one that we or another tool keep books in, and so no mistyped key. */
bool tt_is_bookkeeping(const char *column);

/* The column that another tool, or we, keep the score in; NULL if there is none. */
const char *tt_set_table_score(const tt_set_table *table);

#endif
