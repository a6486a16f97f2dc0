#include "termitune/fitness/lookup.h"

#include <stdio.h>
#include <string.h>

const void *tt_lookup_key(const tt_config *config, const char *key)
{
    tt_slot slot = {0};
    tt_error ignored;
    if (tt_config_find(config, key, &slot, &ignored) != TT_OK)
        return NULL;
    return (const char *)slot.block->values + slot.param->offset;
}

const void *tt_lookup(const tt_config *config, const char *kind, const char *name, const char *key)
{
    char full[TT_KEY_MAX];
    snprintf(full, sizeof full, "%s.%s.%s", kind, name, key);
    return tt_lookup_key(config, full);
}

const int *tt_lookup_size(const tt_config *config)
{
    return tt_lookup_key(config, "world.size");
}

static bool is_of_kind(const char *section, const char *kind)
{
    size_t length = strlen(kind);
    return strncmp(section, kind, length) == 0 && section[length] == '.' &&
           !strchr(section + length + 1, '.');
}

static bool is_first_of_section(const tt_config *config, const tt_block *block)
{
    const tt_block *first = tt_config_block(config, 0);
    while (strcmp(first->section, block->section) != 0)
        first++;
    return first == block;
}

const tt_block *tt_lookup_section(const tt_config *config, const char *kind,
                                  const tt_block *previous)
{
    size_t next = previous ? (size_t)(previous - tt_config_block(config, 0)) + 1 : 0;
    for (; next < tt_config_count(config); next++) {
        const tt_block *block = tt_config_block(config, next);
        if (is_of_kind(block->section, kind) && is_first_of_section(config, block))
            return block;
    }
    return NULL;
}

const void *tt_lookup_in(const tt_block *block, const char *key)
{
    for (size_t i = 0; i < block->table->count; i++)
        if (strcmp(block->table->rows[i].key, key) == 0)
            return (const char *)block->values + block->table->rows[i].offset;
    return NULL;
}

tt_status tt_lookup_require(const tt_config *config, const char *section, const char *kind,
                            const char *name, tt_error *error)
{
    char wanted[TT_KEY_MAX];
    snprintf(wanted, sizeof wanted, "%s.%s", kind, name);
    for (size_t i = 0; i < tt_config_count(config); i++)
        if (strcmp(tt_config_block(config, i)->section, wanted) == 0)
            return TT_OK;
    return TT_FAIL_KEY(error, section, kind, "the score needs a [%s], and there is none", wanted);
}

tt_status tt_lookup_require_inside(const tt_config *config, const char *section, const tt_point *at,
                                   tt_error *error)
{
    const int *size = tt_lookup_size(config);
    const double place[3] = {at->x, at->y, at->grounded ? 0 : at->z};
    for (int axis = 0; axis < 3; axis++)
        if (place[axis] < 0 || place[axis] > size[axis] - 1)
            return TT_FAIL_KEY(error, section, "at", "%c lies outside the world, 0 to %d",
                               'x' + axis, size[axis] - 1);
    return TT_OK;
}
