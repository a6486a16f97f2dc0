/* The lists of bodies, strategies (tt_strategies) and modules. Each ends in NULL. */
#ifndef TT_SIM_RECORDS_H
#define TT_SIM_RECORDS_H

#include "sim/body.h"

extern const tt_body *const tt_bodies_built_in[];
extern const tt_module *const tt_modules_built_in[];

#endif
