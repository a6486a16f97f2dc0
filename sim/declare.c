/* Which tables an experiment gets. */
#include "sim/state.h"

#include <stdio.h>
#include <string.h>

#include "common/config_keep.h"
#include "common/formula/names.h"
#include "common/nearest.h"
#include "common/record.h"
#include "sim/records.h"

const tt_body *tt_body_find(const char *name)
{
    const tt_body *const *body = tt_bodies_built_in;
    while (*body && strcmp((*body)->name, name ? name : "walker") != 0)
        body++;
    return *body;
}

static const tt_strategy *find_strategy(const tt_strategy *const *list, tt_nearest *nearest)
{
    for (; list && *list; list++) {
        if (strcmp((*list)->name, nearest->typed) == 0)
            return *list;
        tt_nearest_offer(nearest, (*list)->name);
    }
    return NULL;
}

static tt_status choose_strategy(const tt_block *caste, const tt_settings *settings,
                                 const tt_strategy *const *plugins, tt_config *named,
                                 const tt_strategy **strategy, tt_error *error)
{
    char key[2 * TT_KEY_MAX];
    snprintf(key, sizeof key, "%s.strategy", caste->section);
    const tt_setting *chosen = tt_settings_find(settings, key);
    if (chosen)
        TT_TRY(tt_config_set(named, key, chosen->value, error));
    tt_nearest nearest = {.typed = ((const tt_common_params *)caste->values)->strategy};
    /* A plug-in keeps its name when a later release has a strategy of that name too. */
    *strategy = find_strategy(plugins, &nearest);
    if (!*strategy)
        *strategy = find_strategy(tt_strategies(), &nearest);
    if (!*strategy)
        return TT_FAIL_KEY(error, caste->section, "strategy",
                           "there is no strategy '%s'; the nearest is '%s'", nearest.typed,
                           nearest.best);
    if (!tt_body_find((*strategy)->body))
        return TT_FAIL_KEY(error, caste->section, "strategy",
                           "it needs the body '%s', which this build lacks", (*strategy)->body);
    return TT_OK;
}

/* Replaces a record of another release by a copy of today's size, which the config keeps. */
static tt_status make_whole(tt_config *config, const tt_strategy **strategy, tt_error *error)
{
    const tt_strategy *given = *strategy;
    if (given->size == sizeof *given)
        return TT_OK;
    tt_strategy *whole = tt_config_keep(config, sizeof *whole);
    if (!whole)
        return TT_FAIL_MEMORY(error);
    *strategy = whole;
    if (given->size != 0)
        return TT_RECORD_COPY(tt_strategy, whole, given, error);
    /* Release 1.0 let a program leave the size out. Its record ended with `decide`. */
    memcpy(whole, given, offsetof(tt_strategy, decide) + sizeof given->decide);
    whole->size = sizeof *whole;
    return TT_OK;
}

static tt_status declare_caste(tt_config *config, const tt_settings *settings, const char *section,
                               const tt_strategy *strategy, tt_error *error)
{
    TT_TRY(make_whole(config, &strategy, error));
    const tt_body *body = tt_body_find(strategy->body);
    TT_TRY(tt_config_add(config, section, &tt_caste_table, NULL, error));
    tt_common_params *common = tt_config_values(config, section, &tt_caste_table);
    snprintf(common->strategy, sizeof common->strategy, "%s", strategy->name);
    TT_TRY(tt_config_add(config, section, &body->params, body, error));
    TT_TRY(tt_config_add(config, section, &strategy->params, strategy, error));
    for (size_t i = 0, count = tt_config_count(config); i < count; i++) {
        const tt_block *block = tt_config_block(config, i);
        char subsection[2 * TT_KEY_MAX];
        snprintf(subsection, sizeof subsection, "%s.%s", section, tt_block_name(block));
        if (block->table == &tt_pheromone_table)
            TT_TRY(tt_config_add(config, subsection, &strategy->pheromone_params, strategy, error));
    }
    return strategy->declare ? strategy->declare(config, settings, section, error) : TT_OK;
}

/* `named` is scratch: it collects the castes, so that each one's blocks can follow each other. */
static tt_status declare_castes(tt_config *config, const tt_settings *settings,
                                const tt_strategy *const *plugins, tt_config *named,
                                tt_error *error)
{
    TT_TRY(tt_config_add_named(named, settings, "caste", &tt_caste_table, TT_MAX_CASTES, error));
    for (size_t i = 0; i < tt_config_count(named); i++) {
        const tt_block *caste = tt_config_block(named, i);
        const tt_strategy *strategy = NULL;
        TT_TRY(choose_strategy(caste, settings, plugins, named, &strategy, error));
        TT_TRY(declare_caste(config, settings, caste->section, strategy, error));
    }
    return TT_OK;
}

tt_status tt_sim_declare(tt_config *config, const tt_settings *settings,
                         const tt_strategy *const *plugins, tt_error *error)
{
    TT_TRY(tt_constants_declare(config, settings, error));
    TT_TRY(tt_config_add(config, "world", &tt_world_table, NULL, error));
    TT_TRY(tt_config_add_named(config, settings, "shape", &tt_shape_table, TT_MAX_SHAPES, error));
    TT_TRY(tt_config_add_named(config, settings, "pheromone", &tt_pheromone_table,
                               TT_MAX_PHEROMONES, error));
    TT_TRY(
        tt_config_add_named(config, settings, "source", &tt_source_table, TT_MAX_SOURCES, error));
    tt_config *named = NULL;
    TT_TRY(tt_config_create(&named, error));
    tt_status status = declare_castes(config, settings, plugins, named, error);
    tt_config_destroy(named);
    TT_TRY(status);
    TT_TRY(tt_modules_declare(config, settings, error));
    return tt_config_add_named(config, settings, "change", &tt_change_table, TT_MAX_CHANGES, error);
}

int tt_pheromone_number(const tt_config *config, const char *name)
{
    int number = 0;
    for (const tt_block *block = NULL; (block = tt_config_next(config, &tt_pheromone_table, block));
         number++)
        if (strcmp(tt_block_name(block), name) == 0)
            return number;
    return -1;
}

void tt_sim_resolve_heights(tt_config *config)
{
    const tt_world_params *world = tt_config_values(config, "world", &tt_world_table);
    if (!world || world->roughness != 0 || world->terrain[0])
        return;
    for (size_t i = 0; i < tt_config_count(config); i++) {
        const tt_block *block = tt_config_block(config, i);
        for (size_t row = 0; row < block->table->count; row++) {
            const tt_param *param = &block->table->rows[row];
            void *field = (char *)block->values + param->offset;
            tt_point *point = field;
            if (param->type == TT_PARAM_POINT && point->grounded)
                *point = (tt_point){point->x, point->y, point->z + (world->ground - 0.5), 0, 1};
        }
    }
}
