/** @file
 * The layout of evaluations.csv, and the jobs of its rows. A task is one parameter set on one seed,
 * and takes a row for each scenario.
 */
#ifndef TT_OPTIMIZER_SEARCH_ROW_LAYOUT_H
#define TT_OPTIMIZER_SEARCH_ROW_LAYOUT_H

#include "optimizer/problem.h"
#include "optimizer/search/journal.h"

typedef struct tt_task {
    const double *point; /**< NULL for the experiment's own values. */
    uint32_t seed;
    size_t generation, island;
    const char *phase;
    const char *const *texts; /**< If not NULL, a value for each gene in place of the point. */
} tt_task;

typedef struct tt_row_layout tt_row_layout;

/** The problem must outlive it. `experiment` is for the jobs. */
tt_status tt_row_layout_create(const tt_problem *problem, uint32_t experiment,
                               tt_row_layout **layout, tt_error *error);
void tt_row_layout_destroy(tt_row_layout *layout);

tt_journal_def tt_row_layout_journal(const tt_row_layout *layout, const char *path);

/** Fills in the job of a row, whose scenario is `row` modulo their number, and its labels unless
 * `labels` is NULL. A gene that does not count has an empty value. Both last until the next call.
 */
void tt_row_layout_describe(tt_row_layout *layout, size_t row, const tt_task *task, tt_job *job,
                            const char **labels);

/** Writes a gene's value, or nothing if it does not count, and returns `text`. */
char *tt_gene_cell(const tt_space *space, const double *point, size_t gene,
                   char text[TT_GENE_TEXT_MAX]);

#endif
