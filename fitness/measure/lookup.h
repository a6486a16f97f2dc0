/* What scores need to know of the rest of an experiment. */
#ifndef TT_FITNESS_MEASURE_LOOKUP_H
#define TT_FITNESS_MEASURE_LOOKUP_H

#include "termitune/common/config.h"

/* The value of `KIND.NAME.KEY`, of its parameter's type, or NULL. */
const void *tt_lookup(const tt_config *config, const char *kind, const char *name, const char *key);

/* Refuses a setting `KIND = NAME` of the score's section if there is no `[KIND.NAME]`. */
tt_status tt_lookup_require(const tt_config *config, const char *section, const char *kind,
                            const char *name, tt_error *error);

/* `world.size` */
const int *tt_lookup_size(const tt_config *config);

/* Refuses a setting `at` of the section that lies outside the world. */
tt_status tt_lookup_require_inside(const tt_config *config, const char *section, const tt_point *at,
                                   tt_error *error);

#endif
