/* Running a calibration's particles, and then fresh runs of its posterior. */
#ifndef TT_STUDY_CALIBRATE_RUNS_H
#define TT_STUDY_CALIBRATE_RUNS_H

#include "study/calibrate/calibration.h"

/* Runs what evaluations.csv and predictions.csv lack, and writes posterior.csv, also after a stop.
 * `dead_end` is set if going on would fail in the same way. */
tt_status tt_calibration_run(tt_calibration *calibration, tt_cluster *cluster, bool *dead_end,
                             tt_error *error);

#endif
