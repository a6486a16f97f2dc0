/* The sections of a calibration's report that show things. */
#ifndef TT_REPORT_CALIBRATE_PLOTS_H
#define TT_REPORT_CALIBRATE_PLOTS_H

#include "report/page.h"
#include "study/calibrate/findings.h"

/* The data over the band of fresh runs. */
void tt_calibration_show_fit(tt_page *page, const tt_inference *findings);

/* Each key's posterior against its prior. */
void tt_calibration_show_keys(tt_page *page, const tt_inference *findings);

void tt_calibration_show_pairs(tt_page *page, const tt_inference *findings);

void tt_calibration_show_pictures(tt_page *page, const tt_inference *findings);

#endif
