/** @file
 * The columns of a folder's tables as a report needs them. A table may be NULL, and memory is the
 * page's.
 */
#ifndef TT_APP_REPORT_COLUMNS_H
#define TT_APP_REPORT_COLUMNS_H

#include "app/experiment/experiment.h"
#include "app/report/plot.h"
#include "common/csv.h"
#include "optimizer/problem.h"

typedef struct tt_values {
    double *items;
    size_t count;
} tt_values;

/** Room for `count` values, holding none yet. `items` is NULL if the page has failed. */
tt_values tt_values_make(tt_page *page, size_t count);

/** A sorted copy of the finite values. */
tt_values tt_values_sorted(tt_page *page, tt_values values);

/** The mean of the finite values. */
tt_estimate tt_values_mean(tt_page *page, tt_values values);

size_t tt_table_rows(const tt_csv *table);

/** "" and NaN where there is no such column. */
const char *tt_cell_text(const tt_csv *table, size_t row, const char *name);
double tt_cell_number(const tt_csv *table, size_t row, const char *name);

/** A column of a table that has a row for each scenario in turn, joined as the search does. */
tt_values tt_column_joined(tt_page *page, const tt_problem *problem, const tt_csv *table,
                           const char *name);

/** A cell's text with a number shortened for reading. */
const char *tt_brief_text(tt_page *page, const char *text);

/** The unit of an experiment's key, or "". */
const char *tt_key_unit(const tt_experiment *experiment, const char *key);

/** `name`, and then the unit in brackets if there is one. */
const char *tt_with_unit(tt_page *page, const char *name, const char *unit);

/** An axis over a gene's whole range, labelled `name` and the unit. */
tt_axis tt_gene_axis(tt_page *page, const tt_experiment *experiment, const tt_gene *gene,
                     const char *name);

/** Where a cell's text lies on that axis; NaN if it is empty. */
double tt_gene_position(const tt_gene *gene, const char *text);

/** Cuts a fitness's interval off at 0 and 1, unless the fitness is another program's. */
tt_estimate tt_fitness_within(const tt_experiment *experiment, tt_estimate estimate);

/** An axis of fitness, which for a simulation covers 0 to 1. */
tt_axis tt_fitness_axis(const tt_experiment *experiment, const tt_problem *problem);

#endif
