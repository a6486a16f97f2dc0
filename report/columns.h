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

/** Cuts the interval of a world's score or detail off at 0 if none of its `sorted` values is
 * negative, and at 1 if it has no unit and none is above that. `column` is as in tt_problem. */
tt_estimate tt_measurement_within(const tt_experiment *experiment, tt_values sorted, size_t column,
                                  tt_estimate estimate);

/** An axis of fitness, which for a simulation covers 0 to 1. */
tt_axis tt_fitness_axis(const tt_experiment *experiment, const tt_problem *problem);

#endif
