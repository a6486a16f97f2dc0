/** @file
 * What the sections of the tuning report share.
 */
#ifndef TT_REPORT_EVOLVE_SECTIONS_H
#define TT_REPORT_EVOLVE_SECTIONS_H

#include "report/columns.h"
#include "study/evolve/results.h"

/** The most small plots in a section. */
enum { TT_PANELS_MAX = 60 };

/** One probe that moved a gene. */
typedef struct tt_move {
    double coordinate, fitness;
    double loss; /**< Smoothed: it never falls with the distance from the recommendation. */
} tt_move;

/** What moving one gene does. */
typedef struct tt_safe_range {
    tt_move *moves; /**< In the order of their coordinates. */
    size_t count;
    double importance; /**< The mean loss over the gene's range; NaN if it was not moved. */
    double low, high;  /**< The coordinates between which the loss is tolerable. */
} tt_safe_range;

typedef struct tt_tuning_report {
    tt_page *page;
    const tt_results *results;
    const tt_experiment *experiment;
    const tt_problem *problem;
    const tt_space *space;
    size_t genes;
    double *best; /**< The recommendation in the unit cube, or NULL if there is none yet. */
    tt_values validated, own, random; /**< By seed; NaN where a run failed. */
    tt_estimate fitness;              /**< Of the recommendation. */
    double tolerable;                 /**< The loss of fitness that counts as 10%. */
    tt_safe_range *safe_ranges;       /**< One a gene, or NULL if none was moved. */
} tt_tuning_report;

tt_tuning_report tt_tuning_report_measure(tt_page *page, const tt_results *results);

/** The point of a table's row. NULL means that the page has failed. */
double *tt_report_point(const tt_tuning_report *report, const tt_csv *table, size_t row);

/** Fills in `tolerable` and `safe_ranges` from the probes, whose joined fitness is given. */
void tt_safe_ranges_measure(tt_tuning_report *report, tt_values fitness);

/** Appends the values of a gene that keep the fitness within 10%. */
void tt_safe_range_tell(const tt_tuning_report *report, size_t index);

void tt_report_answer(const tt_tuning_report *report);
void tt_report_parameters(const tt_tuning_report *report);
void tt_report_structures(const tt_tuning_report *report);
void tt_report_validation(const tt_tuning_report *report);
void tt_report_measurements(const tt_tuning_report *report);
void tt_report_safe_ranges(const tt_tuning_report *report);
void tt_report_history(const tt_tuning_report *report);
void tt_report_elites(const tt_tuning_report *report);

#endif
