/* The strategy that hands columns of senses to a caller's function. */
#ifndef TT_SIM_MODELS_TERMITES_ARRAY_RULE_H
#define TT_SIM_MODELS_TERMITES_ARRAY_RULE_H

#include "termitune/sim/rule.h"
#include "termitune/sim/strategy.h"

/* The strategy is never freed, since any config may point to it. */
tt_status tt_array_rule_create(const tt_rule_def *def, const tt_strategy **strategy,
                               tt_error *error);

/* Whether the block of a strategy's own keys belongs to such a rule, and that asks for the sense.
 */
bool tt_array_rule_reads(const tt_block *block, const char *sense);

#endif
