/* Limits that a set of values breaks whatever happens in the run. */
#ifndef TT_STUDY_LIMITS_H
#define TT_STUDY_LIMITS_H

#include "termitune/common/config.h"

/* Refuses the config if a [limit.NAME] forbids it through a formula that needs no measurement. */
tt_status tt_limits_foresee(const tt_config *config, tt_error *error);

#endif
