/* The files of a calibration's answer. */
#ifndef TT_STUDY_CALIBRATE_TABLES_H
#define TT_STUDY_CALIBRATE_TABLES_H

#include "optimizer/inference/sampler.h"
#include "study/calibrate/calibration.h"

/* Writes posterior.csv, and saves the notes that go with it. */
tt_status tt_posterior_write(const tt_calibration *calibration, const tt_sampler *sampler,
                             tt_error *error);

/* From the folder's tables it writes estimates.csv, fitted.ini and fit.csv. `written` stays false
 * if there is no posterior yet. */
tt_status tt_inference_write(const tt_calibration *calibration, bool *written, tt_error *error);

#endif
