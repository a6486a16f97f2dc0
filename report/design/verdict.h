/* How much of a design is a template that agents trace, and how much they organise themselves. */
#ifndef TT_REPORT_DESIGN_VERDICT_H
#define TT_REPORT_DESIGN_VERDICT_H

#include "common/scratch.h"
#include "study/evolve/results.h"

/* From beacons.csv. */
const char *tt_verdict_on_shape(tt_scratch *scratch, const tt_results *results,
                                const tt_csv *beacons);

/* From mechanisms.csv. */
const char *tt_verdict_on_rules(tt_scratch *scratch, const tt_csv *mechanisms);

#endif
