#include "sim/records.h"

extern const tt_body tt_walker;

const tt_body *const tt_bodies_built_in[] = {
    &tt_walker,
    NULL,
};

extern const tt_strategy tt_builder;

static const tt_strategy *const strategies[] = {
    &tt_builder,
    NULL,
};

const tt_module *const tt_modules_built_in[] = {
    NULL,
};

const tt_strategy *const *tt_strategies(void)
{
    return strategies;
}
