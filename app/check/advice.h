/* What `check` says of a valid simulation, on standard error. */
#ifndef TT_APP_CHECK_ADVICE_H
#define TT_APP_CHECK_ADVICE_H

#include "app/check/pilot.h"

/* `pilot` may be NULL in both. */
void tt_advise_cost(const tt_experiment *experiment, const tt_pilot *pilot);
void tt_advise_settings(const tt_experiment *experiment, const tt_pilot *pilot);

#endif
