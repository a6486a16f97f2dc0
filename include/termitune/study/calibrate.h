/** @file
 * A calibration finds which values of an experiment's `[search]` keys explain a table of
 * measurements, and how surely. It is a study like those of study.h.
 */
#ifndef TT_STUDY_CALIBRATE_H
#define TT_STUDY_CALIBRATE_H

#include "study.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** The ranges are the priors. The seed and budget are the experiment's `optimizer.seed` and
 * `optimizer.budget`. */
typedef struct tt_calibrate_def {
    size_t size;
    const tt_experiment *experiment;
    const char *data; /**< The path of a CSV file, such as one with `step,measure,mean,sd`. */
    const char *out;  /**< The folder; by default a new one under runs/. */
    int runs;         /**< The data are compared with the mean of so many runs; by default 1. */
} tt_calibrate_def;

/** The study's answer is `estimates.csv`; `posterior.csv` has each searched key and `weight`. */
tt_status tt_calibrate_create(tt_cluster *cluster, const tt_calibrate_def *def, tt_study **study,
                              tt_error *error);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
