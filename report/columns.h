/** @file
 * The columns of a folder's tables as a reader sees them: short numbers, units and axes.
 */
#ifndef TT_REPORT_COLUMNS_H
#define TT_REPORT_COLUMNS_H

#include "report/plot.h"
#include "study/columns.h"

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

/** An axis of fitness, which for a simulation covers 0 to 1. */
tt_axis tt_fitness_axis(const tt_experiment *experiment, const tt_problem *problem);

#endif
