/* Tables and records that are made while an experiment is read, such as that of its constants. */
#ifndef TT_COMMON_CONFIG_KEEP_H
#define TT_COMMON_CONFIG_KEEP_H

#include "termitune/common/config.h"

/* Zeroed memory that lives as long as the config or any copy of it, or NULL. The copies share it,
 * so fill it at once and never change it. */
void *tt_config_keep(tt_config *config, size_t size);

/* Adds a block whose keys the user names: a row like `model` for each key of `section` in the
 * settings, in their order. The values lie `value_size` bytes apart. Without that section it adds
 * nothing. */
tt_status tt_config_add_open(tt_config *config, const tt_settings *settings, const char *section,
                             const tt_param *model, size_t value_size, size_t most,
                             tt_error *error);

/* The block that tt_config_add_open added for this model, or NULL. */
const tt_block *tt_config_open_block(const tt_config *config, const char *section,
                                     const tt_param *model);

#endif
