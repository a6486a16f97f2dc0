/** @file
 * An experiment as its author wrote it: sections, keys and values as text, each with its origin.
 * It decides which tables a tt_config gets, and then fills them.
 */
#ifndef TT_COMMON_SETTINGS_H
#define TT_COMMON_SETTINGS_H

#include <stddef.h>

#include "common/error.h"

typedef struct tt_setting {
    char *section; /**< `pheromone.queen` */
    char *name;    /**< `diffusion` or `at.x`; empty for the heading of a section. */
    char *value;
    char *origin; /**< What a message starts with: `file.ini:12` or `--set`. */
} tt_setting;

/** Zero it to start. */
typedef struct tt_settings {
    tt_setting *items;
    size_t count, capacity;
} tt_settings;

/** Appends copies of the texts. A later setting of a key overrides an earlier one. */
tt_status tt_settings_add(tt_settings *settings, const char *section, const char *name,
                          const char *value, const char *origin, tt_error *error);

/** The last setting whose section, a dot and name spell `key`, or NULL. */
const tt_setting *tt_settings_find(const tt_settings *settings, const char *key);

/** Frees the items and leaves the list empty. */
void tt_settings_clear(tt_settings *settings);

#endif
