/* The strategy whose rules are the user's formulas. */
#ifndef TT_SIM_MODELS_TERMITES_FORMULA_H
#define TT_SIM_MODELS_TERMITES_FORMULA_H

#include "termitune/common/config.h"

/* Whether the block is a [caste.NAME.memory]. */
bool tt_block_holds_memories(const tt_block *block);

#endif
