/* [score.NAME]: a score that is a formula over other scores, their details and the keys. */
#ifndef TT_FITNESS_FORMULA_H
#define TT_FITNESS_FORMULA_H

#include "termitune/fitness/fitness.h"

enum { TT_MAX_FORMULA_SCORES = 64 };

extern const tt_table tt_formula_score_table;

/* Whether the settings have [score.`name`]. */
bool tt_formula_score_named(const tt_settings *settings, const char *name);

/* Whether the formula of any [score.NAME] uses this score or one of its details. */
bool tt_formula_scores_use(const tt_settings *settings, const char *name);

/* Adds the weight of each [score.NAME] in the config to [fitness]. */
tt_status tt_formula_scores_weigh(tt_config *config, tt_error *error);

/* Such a score is any number, not a share, and is worked out after those that measure. */
bool tt_score_is_formula(const tt_score *score);

/* Refuses a formula with a mistake. */
tt_status tt_formula_scores_check(const tt_config *config, tt_error *error);

/* Fills in their columns among `values`, from the other columns. Returns whether all are numbers.
 */
bool tt_formula_scores_read(const tt_config *config, double *values);

/* Whether one has no value among these columns. If so, `why` names the first. */
bool tt_formula_scores_explain(const tt_config *config, const double *values, tt_error *why);

/* The formula of [score.`name`], or NULL if there is no such section. */
const char *tt_formula_score_text(const tt_config *config, const char *name);

/* What the key `success` of the formula score `name` says of these columns. */
tt_attainment tt_formula_score_verdict(const tt_config *config, const char *name,
                                       const double *values, char words[TT_VERDICT_MAX]);

/* The value that the formula score `name` will have, whatever happens in the run; NaN if only the
 * run can tell, or if there is no such score. */
double tt_formula_score_foresee(const tt_config *config, const char *name);

#endif
