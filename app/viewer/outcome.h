/* How a run has turned out so far, in words. */
#ifndef TT_APP_VIEWER_OUTCOME_H
#define TT_APP_VIEWER_OUTCOME_H

#include "app/viewer/json.h"
#include "termitune/fitness/trial.h"

/* A list with what each score says, and then each limit that `values`, the trial's columns, break.
 */
json_t *tt_describe_outcome(tt_trial *trial, const double *values);

#endif
