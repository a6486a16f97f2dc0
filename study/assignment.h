/* The values that one job of a study gives to an experiment's keys. */
#ifndef TT_STUDY_ASSIGNMENT_H
#define TT_STUDY_ASSIGNMENT_H

#include "formats/experiment/experiment.h"
#include "optimizer/problem.h"

enum { TT_ASSIGNED_MAX = 3 * TT_GENES_MAX };

/* It is large, so keep it on the heap. */
typedef struct tt_assignment {
    size_t count;
    const char *keys[TT_ASSIGNED_MAX], *values[TT_ASSIGNED_MAX];
    char key_texts[TT_ASSIGNED_MAX][TT_KEY_MAX], value_texts[TT_ASSIGNED_MAX][TT_GENE_TEXT_MAX];
} tt_assignment;

/* Splits KEY=VALUE, whose key it puts in lower case into `key`. */
tt_status tt_setting_split(const char *text, char key[TT_KEY_MAX], const char **value,
                           tt_error *error);

/* Copies the texts, and replaces an earlier value of the key. An empty value is ignored. */
tt_status tt_assign(tt_assignment *assignment, const char *key, const char *value, tt_error *error);

tt_status tt_assign_scenario(tt_assignment *assignment, const tt_scenario *scenario,
                             tt_error *error);

/* The key's value here, or NULL. */
const char *tt_assigned(const tt_assignment *assignment, const char *key);

/* Refuses a value that the experiment's key cannot take. */
tt_status tt_assignment_check(const tt_assignment *assignment, const tt_experiment *experiment,
                              tt_error *error);

/* The job points into the assignment. */
void tt_assignment_job(const tt_assignment *assignment, uint32_t experiment, uint32_t seed,
                       tt_job *job);

/* The value of one of an objective's names in [values], or NULL. */
const char *tt_objective_default(const tt_experiment *experiment, const char *name);

/* Calls `visit` once with every key that could be assigned: a world's
 * parameters and the parts of its vectors, or an objective's names. */
typedef tt_status tt_key_visitor(void *context, const char *key, tt_error *error);
tt_status tt_keys_visit(const tt_experiment *experiment, tt_key_visitor *visit, void *context,
                        tt_error *error);

/* Refuses a key that is not among those. */
tt_status tt_keys_check(const tt_experiment *experiment, const char *key, tt_error *error);

#endif
