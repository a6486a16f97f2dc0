/* What a report says of senses that are not local. */
#ifndef TT_REPORT_SENSES_H
#define TT_REPORT_SENSES_H

#include "formats/experiment/nonlocal.h"
#include "report/page.h"

/* Names those of the experiment, if it has any. `label` tells it from others on the page, and
 * `sets` are a sweep's; either may be NULL. */
void tt_html_nonlocal_senses(tt_page *page, const tt_experiment *experiment, const char *label,
                             const tt_csv *sets);

#endif
