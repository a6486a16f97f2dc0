#ifndef TT_FITNESS_SCORES_LIST_H
#define TT_FITNESS_SCORES_LIST_H

#include "termitune/fitness/fitness.h"

/* Whether release 1.0 had a score of this name. A plug-in may have taken the name of any later
 * one, and then goes on working in its place. */
bool tt_score_name_is_reserved(const char *name);

#endif
