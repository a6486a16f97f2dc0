/* What the sections of a comparison's report share. */
#ifndef TT_REPORT_COMPARE_REPORT_H
#define TT_REPORT_COMPARE_REPORT_H

#include "report/columns.h"
#include "report/flaws.h"
#include "study/compare/findings.h"

/* An arm's mean of a measure of fitness. */
tt_estimate tt_findings_fitness(const tt_findings *findings, size_t arm, int measure);

/* The last digit that tells the arms' means of a measure apart. */
double tt_findings_unit(const tt_findings *findings, int measure);

tt_axis tt_findings_axis(const tt_findings *findings);

/* The table of all pairs. `better` ends the verdict `LABEL is ...`. */
void tt_findings_table(tt_page *page, const tt_findings *findings, int measure, const char *title,
                       const char *better);

void tt_findings_check_stored(tt_page *page, const tt_findings *findings);
void tt_findings_limits(tt_page *page, const tt_findings *findings);
void tt_findings_speed(tt_page *page, const tt_findings *findings);
void tt_findings_robustness(tt_page *page, const tt_findings *findings);

const char *tt_pair_p_value(tt_page *page, const tt_pair *pair);

#endif
