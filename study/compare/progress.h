/* How one search of a comparison went, from its journal. */
#ifndef TT_STUDY_COMPARE_PROGRESS_H
#define TT_STUDY_COMPARE_PROGRESS_H

#include "study/compare/findings.h"
#include "study/evolve/results.h"

/* Fills in the summary's medians, its start and its records. */
void tt_search_follow(tt_scratch *scratch, const tt_results *results, tt_search_summary *search);

#endif
