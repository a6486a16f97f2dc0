/** @file
 * What scores need to know of the rest of an experiment. A value has the C type of its parameter
 * (common/param.h), stays in place while the config lives, and follows timed changes.
 */
#ifndef TT_FITNESS_LOOKUP_H
#define TT_FITNESS_LOOKUP_H

#include "../common/config.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** The value of a full key such as `world.seconds_per_step`, or NULL. */
const void *tt_lookup_key(const tt_config *config, const char *key);

/** The value of `KIND.NAME.KEY`, or NULL. */
const void *tt_lookup(const tt_config *config, const char *kind, const char *name, const char *key);

/** `world.size` */
const int *tt_lookup_size(const tt_config *config);

/** The first block of the next section `KIND.NAME` after `previous` (NULL to start), or NULL. */
const tt_block *tt_lookup_section(const tt_config *config, const char *kind,
                                  const tt_block *previous);

/** The value of a key of that block, or NULL. */
const void *tt_lookup_in(const tt_block *block, const char *key);

/** Refuses a setting `KIND = NAME` of the score's section if there is no `[KIND.NAME]`. */
tt_status tt_lookup_require(const tt_config *config, const char *section, const char *kind,
                            const char *name, tt_error *error);

/** Refuses a setting `at` of the section that lies outside the world. */
tt_status tt_lookup_require_inside(const tt_config *config, const char *section, const tt_point *at,
                                   tt_error *error);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
