/* How one search of a comparison went, from its journal. */
#ifndef TT_STUDY_COMPARE_PROGRESS_H
#define TT_STUDY_COMPARE_PROGRESS_H

#include "study/columns.h"
#include "study/evolve/results.h"

typedef struct tt_search_course {
    /* By generation. A run that failed or broke a limit ranks last, so a median may be NaN. */
    tt_values spent, median;
    double start;                   /* the median of the first generation's other runs */
    tt_values record_spent, record; /* each such run that beat all before it */
} tt_search_course;

/* Memory is the scratch's. */
tt_search_course tt_search_course_of(tt_scratch *scratch, const tt_results *results);

#endif
