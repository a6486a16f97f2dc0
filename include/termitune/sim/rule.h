/** @file
 * A walker's rule as one function from columns of senses to columns of actions, for a language that
 * works on whole arrays. The senses and actions are those of `strategy = formula`, which
 * `termitune list formulas` names. Any number is a safe action: it is cut to its limits, and NaN
 * counts as 0.
 */
#ifndef TT_SIM_RULE_H
#define TT_SIM_RULE_H

#include <stddef.h>

#include "../common/error.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** The most entries in each list of a definition, and the most rules with different names. */
enum { TT_RULE_LIST_MAX = 32, TT_RULES_MAX = 256 };

/** Decides for `count` agents. Each column has `count` numbers, and the columns lie one after
 * another. To keep a run repeatable it treats each agent by itself and keeps no state.
 *
 * `senses` has a column for each of tt_rule_def::senses. `actions` has `turn`, `pace`, `pickup` and
 * `deposit`, then a column for each of `lays`, `marks` and `memories`. They start as 0, but for a
 * pace of 1 and the memories' present values. */
typedef void tt_rule_function(void *context, int count, const double *parameters,
                              const double *senses, double *actions);

/** Set `.size = sizeof(tt_rule_def)`. Each list ends in NULL, and may be NULL. */
typedef struct tt_rule_def {
    size_t size;
    const char *name; /**< The word after `strategy =`. */
    const char *help;
    /** Senses, pheromones and memories; an antenna is `PHEROMONE_left` or `PHEROMONE_right`. */
    const char *const *senses;
    const char *const *lays, *const *marks; /**< Pheromones. */
    const char *const *memories;            /**< Numbers that each agent keeps, 0 at first. */
    const char *const *parameters;          /**< Live keys of `[caste.NAME]`, each a real. */
    const double *defaults;                 /**< One for each parameter. */
    tt_rule_function *decide;
    void *context;
} tt_rule_def;

/** Makes the rule a strategy of every experiment that this process loads from now on, in place of
 * an earlier rule of its name. Every rank must register the same rules before it serves. The texts
 * are copied; the function and its context must last as long as the process. */
tt_status tt_rule_register(const tt_rule_def *def, tt_error *error);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
