#include "termitune/common/config.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/config_keep.h"
#include "common/nearest.h"

/* Memory from tt_config_keep. Its holders are configs and the piece that was kept next. */
typedef struct kept {
    struct kept *earlier;
    atomic_size_t holders;
    max_align_t bytes[];
} kept;

struct tt_config {
    tt_block *blocks;
    size_t count, capacity;
    kept *last_kept;
};

void *tt_config_keep(tt_config *config, size_t size)
{
    kept *piece = calloc(1, sizeof *piece + size);
    if (!piece)
        return NULL;
    piece->earlier = config->last_kept;
    atomic_init(&piece->holders, 1);
    config->last_kept = piece;
    return piece->bytes;
}

static void let_go(kept *piece)
{
    while (piece && atomic_fetch_sub(&piece->holders, 1) == 1) {
        kept *earlier = piece->earlier;
        free(piece);
        piece = earlier;
    }
}

tt_status tt_config_create(tt_config **config, tt_error *error)
{
    *config = calloc(1, sizeof **config);
    return *config ? TT_OK : TT_FAIL_MEMORY(error);
}

void tt_config_destroy(tt_config *config)
{
    if (!config)
        return;
    for (size_t i = 0; i < config->count; i++)
        free(config->blocks[i].values);
    free(config->blocks);
    let_go(config->last_kept);
    free(config);
}

/* Appends a block like `model` with room for its own values, or returns NULL. */
static tt_block *append(tt_config *config, const tt_block *model)
{
    if (config->count == config->capacity) {
        size_t capacity = 2 * config->capacity + 16;
        tt_block *blocks = reallocarray(config->blocks, capacity, sizeof *blocks);
        if (!blocks)
            return NULL;
        config->blocks = blocks;
        config->capacity = capacity;
    }
    void *values = malloc(model->table->size + 1);
    if (!values)
        return NULL;
    tt_block *block = &config->blocks[config->count++];
    *block = *model;
    block->values = values;
    return block;
}

tt_status tt_config_copy(const tt_config *from, tt_config **config, tt_error *error)
{
    TT_TRY(tt_config_create(config, error));
    (*config)->last_kept = from->last_kept;
    if (from->last_kept)
        atomic_fetch_add(&from->last_kept->holders, 1);
    for (size_t i = 0; i < from->count; i++) {
        tt_block *block = append(*config, &from->blocks[i]);
        if (!block) {
            tt_config_destroy(*config);
            *config = NULL;
            return TT_FAIL_MEMORY(error);
        }
        memcpy(block->values, from->blocks[i].values, block->table->size);
    }
    return TT_OK;
}

/* What follows "PREFIX." in `text`, or NULL. */
static const char *after(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 && text[length] == '.' ? text + length + 1 : NULL;
}

static bool find_in_block(const tt_block *block, const char *name, tt_slot *slot)
{
    for (size_t i = 0; i < block->table->count; i++) {
        const tt_param *param = &block->table->rows[i];
        const char *part = tt_param_has_parts(param) ? after(name, param->key) : NULL;
        bool is_part = part && part[0] >= 'x' && part[0] <= 'z' && part[1] == '\0';
        if (is_part || strcmp(name, param->key) == 0) {
            *slot = (tt_slot){block, param, is_part ? part[0] - 'x' : TT_WHOLE};
            return true;
        }
    }
    return false;
}

/* A key may stand once in a section, and a subsection may not be named as a key. */
static const char *collision(const tt_block *old, const char *section, const tt_table *table)
{
    tt_slot slot;
    const char *subsection = after(section, old->section);
    if (subsection && find_in_block(old, subsection, &slot))
        return slot.param->key;
    for (size_t i = 0; i < table->count && strcmp(section, old->section) == 0; i++)
        if (find_in_block(old, table->rows[i].key, &slot))
            return slot.param->key;
    return NULL;
}

tt_status tt_config_add(tt_config *config, const char *section, const tt_table *table,
                        const void *record, tt_error *error)
{
    for (size_t i = 0; i < config->count; i++) {
        const char *name = collision(&config->blocks[i], section, table);
        if (name)
            return TT_FAIL_KEY(error, config->blocks[i].section, name,
                               "'%s' is a parameter, so it cannot name anything else", name);
    }
    tt_block model = {.table = table, .record = record};
    snprintf(model.section, sizeof model.section, "%s", section);
    tt_block *block = append(config, &model);
    return block ? tt_table_defaults(table, block->values, error) : TT_FAIL_MEMORY(error);
}

static tt_status check_name(const tt_setting *item, const char *name, tt_error *error)
{
    if (tt_name_valid(name))
        return TT_OK;
    return TT_FAIL(error, TT_BAD_INPUT,
                   "%s: '%s' is not a name: a letter, then letters, digits or _, %d at most",
                   item->origin, name, TT_NAME_MAX - 1);
}

tt_status tt_config_add_named(tt_config *config, const tt_settings *settings, const char *kind,
                              const tt_table *table, size_t most, tt_error *error)
{
    size_t added = 0;
    for (size_t i = 0; i < settings->count; i++) {
        const tt_setting *item = &settings->items[i];
        const char *name = after(item->section, kind);
        if (!name || strchr(name, '.') || tt_config_values(config, item->section, table))
            continue;
        TT_TRY(check_name(item, name, error));
        if (++added > most)
            return TT_FAIL(error, TT_BAD_INPUT, "%s: more than %zu [%s.NAME] sections",
                           item->origin, most, kind);
        TT_TRY(tt_config_add(config, item->section, table, NULL, error));
    }
    return TT_OK;
}

typedef struct open_table {
    tt_table table;
    tt_param rows[];
} open_table;

static tt_status add_row(tt_config *config, open_table *open, const tt_param *model,
                         const char *name, size_t value_size, tt_error *error)
{
    char *key = tt_config_keep(config, TT_NAME_MAX);
    if (!key)
        return TT_FAIL_MEMORY(error);
    snprintf(key, TT_NAME_MAX, "%s", name);
    tt_param *row = &open->rows[open->table.count++];
    *row = *model;
    row->key = key;
    row->offset = open->table.size;
    open->table.size += value_size;
    return TT_OK;
}

tt_status tt_config_add_open(tt_config *config, const tt_settings *settings, const char *section,
                             const tt_param *model, size_t value_size, size_t most, tt_error *error)
{
    open_table *open = NULL;
    for (size_t i = 0; i < settings->count; i++) {
        const tt_setting *item = &settings->items[i];
        char key[2 * TT_KEY_MAX];
        snprintf(key, sizeof key, "%s.%s", item->section, item->name);
        const char *name = after(key, section);
        if (!name)
            continue;
        if (!open && !(open = tt_config_keep(config, sizeof *open + most * sizeof *model)))
            return TT_FAIL_MEMORY(error);
        open->table.rows = open->rows;
        if (!item->name[0] ||
            find_in_block(&(tt_block){.table = &open->table}, name, &(tt_slot){0}))
            continue;
        TT_TRY(check_name(item, name, error));
        if (open->table.count == most)
            return TT_FAIL(error, TT_BAD_INPUT, "%s: more than %zu keys in [%s]", item->origin,
                           most, section);
        TT_TRY(add_row(config, open, model, name, value_size, error));
    }
    return open ? tt_config_add(config, section, &open->table, model, error) : TT_OK;
}

const tt_block *tt_config_open_block(const tt_config *config, const char *section,
                                     const tt_param *model)
{
    for (size_t i = 0; i < config->count; i++)
        if (config->blocks[i].record == model && strcmp(config->blocks[i].section, section) == 0)
            return &config->blocks[i];
    return NULL;
}

size_t tt_config_count(const tt_config *config)
{
    return config->count;
}

const tt_block *tt_config_block(const tt_config *config, size_t index)
{
    return &config->blocks[index];
}

const tt_block *tt_config_next(const tt_config *config, const tt_table *table,
                               const tt_block *previous)
{
    for (size_t i = previous ? (size_t)(previous - config->blocks) + 1 : 0; i < config->count; i++)
        if (config->blocks[i].table == table)
            return &config->blocks[i];
    return NULL;
}

void *tt_config_values(const tt_config *config, const char *section, const tt_table *table)
{
    for (const tt_block *block = NULL; (block = tt_config_next(config, table, block));)
        if (strcmp(block->section, section) == 0)
            return block->values;
    return NULL;
}

const char *tt_block_name(const tt_block *block)
{
    const char *dot = strrchr(block->section, '.');
    return dot ? dot + 1 : block->section;
}

static void explain_unknown(const tt_config *config, const char *key, tt_error *error)
{
    tt_nearest nearest = {.typed = key};
    for (size_t i = 0; i < config->count; i++) {
        const tt_block *block = &config->blocks[i];
        for (size_t j = 0; j < block->table->count; j++) {
            char valid[2 * TT_KEY_MAX];
            snprintf(valid, sizeof valid, "%s.%s", block->section, block->table->rows[j].key);
            tt_nearest_offer(&nearest, valid);
        }
    }
    if (nearest.best[0])
        tt_error_set(error, "unknown key '%s'; the nearest valid one is '%s'", key, nearest.best);
    else
        tt_error_set(error, "unknown key '%s'", key);
    snprintf(error->key, sizeof error->key, "%s", key);
}

tt_status tt_config_find(const tt_config *config, const char *key, tt_slot *slot, tt_error *error)
{
    for (size_t i = 0; i < config->count; i++) {
        const char *name = after(key, config->blocks[i].section);
        if (name && find_in_block(&config->blocks[i], name, slot))
            return TT_OK;
    }
    explain_unknown(config, key, error);
    return TT_BAD_INPUT;
}

tt_status tt_config_set(tt_config *config, const char *key, const char *text, tt_error *error)
{
    tt_slot slot = {0};
    TT_TRY(tt_config_find(config, key, &slot, error));
    tt_status status = tt_param_parse(slot.param, slot.part, text, slot.block->values, error);
    if (status != TT_OK) {
        tt_error_prefix(error, "%s: ", key);
        snprintf(error->key, sizeof error->key, "%s", key);
    }
    return status;
}

tt_status tt_config_get(const tt_config *config, const char *key, char text[TT_TEXT_MAX],
                        tt_error *error)
{
    tt_slot slot = {0};
    TT_TRY(tt_config_find(config, key, &slot, error));
    tt_param_format(slot.param, slot.part, slot.block->values, text);
    return TT_OK;
}
