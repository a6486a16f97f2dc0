#include "study/limits.h"

#include "fitness/formula.h"
#include "optimizer/options.h"

tt_status tt_limits_foresee(const tt_config *config, tt_error *error)
{
    for (const tt_block *block = NULL; (block = tt_config_next(config, &tt_limit_table, block));) {
        const tt_limit_params *limit = block->values;
        double value = tt_formula_score_foresee(config, limit->of);
        if (value < limit->at_least)
            return TT_FAIL_KEY(error, block->section, "at_least", "%s would be %g, below %g",
                               limit->of, value, limit->at_least);
        if (value > limit->at_most)
            return TT_FAIL_KEY(error, block->section, "at_most", "%s would be %g, above %g",
                               limit->of, value, limit->at_most);
    }
    return TT_OK;
}
