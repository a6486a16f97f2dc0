/** @file
 * What every kind of report ends with: failures, cost, versions and the meaning of its terms.
 */
#ifndef TT_REPORT_FACTS_H
#define TT_REPORT_FACTS_H

#include "report/columns.h"
#include "study/folder.h"

/** Warns that the work is running or was stopped, if it is unfinished, and that its model or scores
 * have changed since, if they have. `work` is `search`, say. */
void tt_facts_unfinished(tt_page *page, const tt_folder *folder, const char *work);

/** Rows of a table of class `facts`: evaluations, failures, time, versions and the command. */
void tt_facts_rows(tt_page *page, const tt_folder *folder, const tt_experiment *experiment,
                   const tt_endings *endings);

/** Whether a command can repeat the work. If not, it says why. */
bool tt_facts_repeatable(tt_page *page, const tt_experiment *experiment);

/** Opens the list of terms with those that every report uses. The caller closes the `dl`. */
void tt_facts_terms(tt_page *page, const tt_experiment *experiment, const tt_problem *problem);

#endif
