/* Fitness against each key and each pair of keys, and the contact sheet. */
#ifndef TT_REPORT_SWEEP_EFFECTS_H
#define TT_REPORT_SWEEP_EFFECTS_H

#include "report/page.h"
#include "study/sweep/sweep.h"

void tt_sweep_effects(tt_page *page, const tt_sweep_results *results);

#endif
