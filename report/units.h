/* Values in real units, for an experiment that says what a cell and a step stand for. */
#ifndef TT_REPORT_UNITS_H
#define TT_REPORT_UNITS_H

#include "common/scratch.h"
#include "common/units.h"
#include "formats/experiment/experiment.h"
#include "report/page.h"

/* The real unit for a value in the model's, or false if there is none. A stored experiment names
 * both scales, so one counts as given if it is not the default or is among the `relied_on`. */
bool tt_real_unit(const tt_experiment *experiment, unsigned relied_on, const char *unit,
                  double value, tt_conversion *conversion);

/* `/s` for `1/s`. */
const char *tt_unit_after_number(const char *unit);

/* A small line for a table: `lead` and the value in its real unit, if there is one. */
void tt_html_real(tt_page *page, const tt_experiment *experiment, const char *lead,
                  const char *unit, double value);

/* `a cell is 0.5 mm and a step is 2 s`, or "" if neither is given. */
const char *tt_scale_text(tt_scratch *scratch, const tt_experiment *experiment, unsigned relied_on);

#endif
