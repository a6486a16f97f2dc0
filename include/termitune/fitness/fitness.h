/** @file
 * The `[fitness]` part of an experiment: which scores are measured, and how they make one number.
 */
#ifndef TT_FITNESS_FITNESS_H
#define TT_FITNESS_FITNESS_H

#include "score.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** The built-in scores, ending in NULL. */
const tt_score *const *tt_scores(void);

/** Adds the blocks of `[fitness]`, of each `[target.NAME]`, and of each score that the settings
 * name by a weight or by `[fitness.NAME]`, holding defaults. A score of weight 0 is measured but
 * not counted. `plugins` lists further scores, ends in NULL, and may be NULL. */
tt_status tt_fitness_declare(tt_config *config, const tt_settings *settings,
                             const tt_score *const *plugins, tt_error *error);

/** Checks what no single value shows, such as a score of a source that does not exist.
 * `error->key` is the key at fault. */
tt_status tt_fitness_check(const tt_config *config, const tt_inputs *inputs, tt_error *error);

/** A score that an experiment measures. */
typedef struct tt_measured {
    const tt_score *score; /**< As it was given: it may end at `finish`, as its size tells. */
    double weight;
    const void *params;
} tt_measured;

size_t tt_fitness_score_count(const tt_config *config);
/** In the order of tt_scores, then of the plug-ins. */
tt_measured tt_fitness_score(const tt_config *config, size_t index);

/** tt_score::version, from 1, of a record of any size. */
int tt_fitness_score_version(const tt_config *config, size_t index);

/** Whether any score has a weight above 0. If none has, fitness is always 0. */
bool tt_fitness_counts(const tt_config *config);

/** The weighted mean, or geometric mean, of one value a score. NaN if a counted one is NaN. */
double tt_fitness_combine(const tt_config *config, const double *scores);

typedef enum tt_column_kind { TT_COLUMN_FITNESS, TT_COLUMN_SCORE, TT_COLUMN_DETAIL } tt_column_kind;

typedef struct tt_column {
    char name[TT_KEY_MAX];
    tt_column_kind kind;
    const char *unit, *help;
} tt_column;

/** The columns are `fitness`, then every score, then every detail as `score.detail`. So score i
 * is column 1 + i. */
size_t tt_fitness_column_count(const tt_config *config);
tt_column tt_fitness_column(const tt_config *config, size_t index);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
