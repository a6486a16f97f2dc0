/* The best runs of a search, in the order of optimizer/standing.h. */
#ifndef TT_APP_VIEWER_RANKING_H
#define TT_APP_VIEWER_RANKING_H

#include "app/viewer/json.h"
#include "study/evolve/results.h"

/* `leaders` has each run that was the best so far, `best` the first few in order, and `breaking`
 * the rows of the runs that break a limit. A run has a row for each scenario. */
json_t *tt_describe_ranking(const tt_results *results);

#endif
