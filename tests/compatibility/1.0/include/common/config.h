/** @file
 * An experiment as checked values: a list of blocks, each the struct of one table in one section.
 * Each layer declares its blocks (tt_sim_declare, for one); after that any key can be read or set
 * by name. A section may hold several blocks: a caste has its own, its body's and its strategy's.
 */
#ifndef TT_COMMON_CONFIG_H
#define TT_COMMON_CONFIG_H

#include "common/param.h"
#include "common/settings.h"

typedef struct tt_config tt_config;

typedef struct tt_block {
    char section[TT_KEY_MAX];
    const tt_table *table;
    const void *record; /**< The strategy, body or score that the block belongs to, or NULL. */
    void *values;       /**< The table's struct. It stays in place while the config lives. */
} tt_block;

/** Where a key's value lies. It is valid until the next block is added. */
typedef struct tt_slot {
    const tt_block *block;
    const tt_param *param;
    int part; /**< TT_WHOLE, or 0 to 2 for a key that ends in .x, .y or .z. */
} tt_slot;

tt_status tt_config_create(tt_config **config, tt_error *error);
tt_status tt_config_copy(const tt_config *from, tt_config **config, tt_error *error);
void tt_config_destroy(tt_config *config);

/** Adds a block that holds the table's defaults. Refuses a key that the section has already. */
tt_status tt_config_add(tt_config *config, const char *section, const tt_table *table,
                        const void *record, tt_error *error);

/** Adds a block for each section `KIND.NAME` of the settings; refuses more than `most`. */
tt_status tt_config_add_named(tt_config *config, const tt_settings *settings, const char *kind,
                              const tt_table *table, size_t most, tt_error *error);

size_t tt_config_count(const tt_config *config);
const tt_block *tt_config_block(const tt_config *config, size_t index);

/** The first block of `table` after `previous` (NULL to start), or NULL. */
const tt_block *tt_config_next(const tt_config *config, const tt_table *table,
                               const tt_block *previous);

/** The struct of `table` in `section`, or NULL. */
void *tt_config_values(const tt_config *config, const char *section, const tt_table *table);

/** The last word of a block's section: `queen` for `source.queen`. */
const char *tt_block_name(const tt_block *block);

/** Looks up a full key. The message for an unknown one names the nearest valid key. */
tt_status tt_config_find(const tt_config *config, const char *key, tt_slot *slot, tt_error *error);

/** Parses and stores a value, without allocating. A failure changes nothing. */
tt_status tt_config_set(tt_config *config, const char *key, const char *text, tt_error *error);

tt_status tt_config_get(const tt_config *config, const char *key, char text[TT_TEXT_MAX],
                        tt_error *error);

#endif
