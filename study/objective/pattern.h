/* Picks an objective's scores out of a text, by objective.pattern. */
#ifndef TT_STUDY_OBJECTIVE_PATTERN_H
#define TT_STUDY_OBJECTIVE_PATTERN_H

#include "optimizer/options.h"

typedef struct tt_pattern tt_pattern;

/* Gives NULL if there is no pattern. Refuses one that has not one place for each score. */
tt_status tt_pattern_create(const tt_objective_params *params, tt_pattern **pattern,
                            tt_error *error);
void tt_pattern_destroy(tt_pattern *pattern);

/* Writes what the last match has for the scores as one line, in their order. If there is no match,
 * or it cuts a number, it fails with words that may follow the text's name. It changes `text`. */
tt_status tt_pattern_pick(const tt_pattern *pattern, char *text, size_t size,
                          char line[TT_TEXT_MAX], tt_error *error);

#endif
