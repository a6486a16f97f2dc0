/** @file
 * The columns of a folder's tables as numbers. A table may be NULL, and memory is the scratch's.
 */
#ifndef TT_STUDY_COLUMNS_H
#define TT_STUDY_COLUMNS_H

#include "common/csv.h"
#include "common/scratch.h"
#include "common/statistics.h"
#include "formats/experiment/experiment.h"
#include "optimizer/standing.h"

typedef struct tt_values {
    double *items;
    size_t count;
} tt_values;

/** Room for `count` values, holding none yet. `items` is NULL if the scratch has failed. */
tt_values tt_values_make(tt_scratch *scratch, size_t count);

/** A sorted copy of the finite values. */
tt_values tt_values_sorted(tt_scratch *scratch, tt_values values);

/** The mean of the finite values. If each is 0 or 1 it is a share, and so is its interval. */
tt_estimate tt_values_mean(tt_scratch *scratch, tt_values values);

size_t tt_table_rows(const tt_csv *table);

/** "" and NaN where there is no such column. */
const char *tt_cell_text(const tt_csv *table, size_t row, const char *name);
double tt_cell_number(const tt_csv *table, size_t row, const char *name);

/** A column of a table that has a row for each scenario in turn, joined as the search does. */
tt_values tt_column_joined(tt_scratch *scratch, const tt_problem *problem, const tt_csv *table,
                           const char *name);

/** The same for some of its runs. */
tt_values tt_values_of_runs(tt_scratch *scratch, tt_runs runs, const char *name);

/** Those of the runs that did not fail and keep every limit. */
tt_runs tt_runs_sound(tt_scratch *scratch, tt_runs runs);

/** A cell's number, or for a choice the place of its word; NaN if it is empty. */
double tt_gene_position(const tt_gene *gene, const char *text);

/** Cuts a fitness's interval off at 0 and 1, if the fitness is a share. */
tt_estimate tt_fitness_within(const tt_experiment *experiment, tt_estimate estimate);

/** How evaluations ended. Zero it to start. */
typedef struct tt_endings {
    size_t total, counts[TT_ENDINGS];
} tt_endings;

/** Counts the `status` column of a table, which may be NULL. */
void tt_endings_add(tt_endings *endings, const tt_csv *table);

#endif
