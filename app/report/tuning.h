/** @file
 * What the sections of the tuning report share.
 */
#ifndef TT_APP_REPORT_TUNING_H
#define TT_APP_REPORT_TUNING_H

#include "app/report/columns.h"
#include "app/search/results.h"

/** The most small plots in a section. */
enum { TT_PANELS_MAX = 60 };

/** One probe that moved a gene. */
typedef struct tt_move {
    double coordinate, fitness;
    double loss; /**< Smoothed: it never falls with the distance from the recommendation. */
} tt_move;

/** What moving one gene does. */
typedef struct tt_drift {
    tt_move *moves; /**< In the order of their coordinates. */
    size_t count;
    double importance; /**< The mean loss over the gene's range; NaN if it was not moved. */
    double low, high;  /**< The coordinates between which the loss is tolerable. */
} tt_drift;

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
    tt_drift *drifts;                 /**< One a gene, or NULL if none was moved. */
} tt_tuning_report;

/** The point of a table's row. NULL means that the page has failed. */
double *tt_report_point(const tt_tuning_report *report, const tt_csv *table, size_t row);

/** Fills in `tolerable` and `drifts` from the probes, whose joined fitness is given. */
void tt_drift_measure(tt_tuning_report *report, tt_values fitness);

/** Appends the values of a gene that keep the fitness within 10%. */
void tt_drift_tell(const tt_tuning_report *report, size_t index);

void tt_report_answer(const tt_tuning_report *report);
void tt_report_parameters(const tt_tuning_report *report);
void tt_report_validation(const tt_tuning_report *report);
void tt_report_measurements(const tt_tuning_report *report);
void tt_report_drift(const tt_tuning_report *report);
void tt_report_history(const tt_tuning_report *report);
void tt_report_elites(const tt_tuning_report *report);

#endif
