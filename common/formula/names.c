#include "common/formula/names.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/config_keep.h"
#include "common/nearest.h"
#include "termitune/common/maths.h"

static const tt_param constant = {
    .type = TT_PARAM_REAL,
    .flags = TT_LIVE,
    .fallback = "0",
    .min = -INFINITY,
    .max = INFINITY,
    .unit = "",
    .choices = "",
    .help = "A number of your own, which formulas use by its name.",
};

tt_status tt_constants_declare(tt_config *config, const tt_settings *settings, tt_error *error)
{
    return tt_config_add_open(config, settings, "constants", &constant, sizeof(double),
                              TT_MAX_CONSTANTS, error);
}

const tt_block *tt_constants_block(const tt_config *config)
{
    return tt_config_open_block(config, "constants", &constant);
}

struct tt_name_search {
    const char *name;
    tt_nearest *nearest; /* only once the name has proved unknown */
    tt_name_rank rank;
    int matches; /* of that rank */
    tt_operand operand;
};

static bool spells(const char *name, const char *first, const char *second)
{
    size_t length = strlen(first);
    if (strncmp(name, first, length) != 0)
        return false;
    return second[0] ? name[length] == '.' && strcmp(name + length + 1, second) == 0
                     : !name[length];
}

void tt_name_offer(tt_name_search *search, tt_name_rank rank, const char *first, const char *second,
                   tt_operand operand)
{
    if (search->nearest) {
        char name[2 * TT_KEY_MAX];
        snprintf(name, sizeof name, "%s%s%s", first, second[0] ? "." : "", second);
        tt_nearest_offer(search->nearest, name);
    }
    if (rank == TT_NAME_SUGGESTED || rank < search->rank || !spells(search->name, first, second))
        return;
    search->matches = rank == search->rank ? search->matches + 1 : 1;
    search->rank = rank;
    search->operand = operand;
}

static tt_operand key_operand(const tt_vocabulary *vocabulary, const char *key, double value)
{
    bool unknown = vocabulary->is_unknown && vocabulary->is_unknown(vocabulary->config, key);
    return tt_operand_number(unknown ? NAN : value);
}

static void offer_all(const tt_vocabulary *vocabulary, tt_name_search *search)
{
    if (vocabulary->offer)
        vocabulary->offer(vocabulary->context, search);
    const tt_block *constants = tt_constants_block(vocabulary->config);
    for (size_t i = 0; constants && i < constants->table->count; i++) {
        const char *name = constants->table->rows[i].key;
        if (!search->nearest && strcmp(name, search->name) != 0)
            continue;
        char key[TT_KEY_MAX];
        snprintf(key, sizeof key, "%s.%s", "constants", name);
        tt_name_offer(search, TT_NAME_OWN, name, "",
                      key_operand(vocabulary, key, ((const double *)constants->values)[i]));
    }
    tt_name_offer(search, TT_NAME_BUILT_IN, "pi", "", tt_operand_number(TT_PI));
    tt_name_offer(search, TT_NAME_BUILT_IN, "inf", "", tt_operand_number(INFINITY));
}

static bool is_switch(const tt_param *param)
{
    return param->type == TT_PARAM_CHOICE && strcmp(param->choices, "off on") == 0;
}

static bool holds_number(const tt_param *param)
{
    return param->type == TT_PARAM_INT || param->type == TT_PARAM_REAL || is_switch(param);
}

static tt_status read_key(const tt_slot *slot, const char *key, double *value, tt_error *error)
{
    const void *field = (const char *)slot->block->values + slot->param->offset;
    const tt_point *point = field;
    tt_param_type type = slot->param->type;
    if (slot->part == TT_WHOLE && tt_param_has_parts(slot->param))
        return TT_FAIL(error, TT_BAD_INPUT, "'%s' has three parts; name one, such as '%s.x'", key,
                       key);
    if (slot->part == TT_WHOLE && !holds_number(slot->param))
        return TT_FAIL(error, TT_BAD_INPUT, "'%s' is not a number", key);
    if (type == TT_PARAM_POINT && (!point->given || (slot->part == 2 && point->grounded)))
        return TT_FAIL(error, TT_BAD_INPUT, "'%s' is not given as a plain number", key);
    int part = TT_MAX(slot->part, 0);
    if (type == TT_PARAM_POINT)
        *value = (const double[]){point->x, point->y, point->z}[part];
    else if (type == TT_PARAM_REAL || type == TT_PARAM_VECTOR)
        *value = ((const double *)field)[part];
    else
        *value = ((const int *)field)[part];
    return TT_OK;
}

static tt_status fail_unknown(const tt_vocabulary *vocabulary, const char *name, tt_error *error)
{
    tt_nearest nearest = {.typed = name};
    tt_name_search search = {.name = name, .nearest = &nearest};
    offer_all(vocabulary, &search);
    for (size_t i = 0; strchr(name, '.') && i < tt_config_count(vocabulary->config); i++) {
        const tt_block *block = tt_config_block(vocabulary->config, i);
        for (size_t row = 0; row < block->table->count; row++)
            if (holds_number(&block->table->rows[row]))
                tt_name_offer(&search, TT_NAME_SUGGESTED, block->section,
                              block->table->rows[row].key, tt_operand_number(0));
    }
    return TT_FAIL(error, TT_BAD_INPUT, "unknown name '%s'; the nearest valid one is '%s'", name,
                   nearest.best);
}

tt_status tt_name_find(const tt_vocabulary *vocabulary, const char *name, tt_operand *operand,
                       tt_error *error)
{
    tt_name_search search = {.name = name};
    offer_all(vocabulary, &search);
    *operand = search.operand;
    if (search.matches > 1)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "the experiment has two things called '%s'; rename one of them", name);
    if (search.matches == 1)
        return TT_OK;
    tt_slot slot = {0};
    if (tt_config_find(vocabulary->config, name, &slot, error) != TT_OK)
        return fail_unknown(vocabulary, name, error);
    double value = 0;
    TT_TRY(read_key(&slot, name, &value, error));
    *operand = key_operand(vocabulary, name, value);
    return TT_OK;
}
