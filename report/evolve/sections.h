/** @file
 * What the sections of the tuning report share.
 */
#ifndef TT_REPORT_EVOLVE_SECTIONS_H
#define TT_REPORT_EVOLVE_SECTIONS_H

#include "report/columns.h"
#include "report/evolve/values.h"
#include "report/flaws.h"

/** The most small plots in a section. */
enum { TT_PANELS_MAX = 60 };

typedef struct tt_tuning_report {
    tt_page *page;
    const tt_results *results;
    const tt_experiment *experiment;
    const tt_problem *problem;
    const tt_space *space;
    size_t genes;
    double *best; /**< The recommendation in the unit cube, or NULL if there is none yet. */
    tt_runs validated, own, random;
    tt_standing standing; /**< Of the recommendation, like `fitness`. */
    tt_estimate fitness;
    double unit; /**< The last digit of a fitness. */
    tt_drift drift;
} tt_tuning_report;

tt_tuning_report tt_tuning_report_measure(tt_page *page, const tt_results *results);

/** The mean fitness of the runs that worked. */
tt_estimate tt_report_mean(const tt_tuning_report *report, tt_runs runs);

/** Appends the cell of a gene's safe range, and a sentence on what those mean. */
void tt_safe_range_tell(const tt_tuning_report *report, size_t index);
void tt_safe_ranges_explain(const tt_tuning_report *report);

void tt_report_bounds(const tt_tuning_report *report);
void tt_report_limits(const tt_tuning_report *report);
void tt_report_answer(const tt_tuning_report *report);
void tt_report_parameters(const tt_tuning_report *report);
void tt_report_structures(const tt_tuning_report *report);
void tt_report_validation(const tt_tuning_report *report);
void tt_report_measurements(const tt_tuning_report *report);
void tt_report_safe_ranges(const tt_tuning_report *report);
void tt_report_history(const tt_tuning_report *report);
void tt_report_elites(const tt_tuning_report *report);

#endif
