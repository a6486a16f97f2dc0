/* What makes an experiment invalid although each of its values is within its limits. */
#include "sim/state.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/settle.h"

static const tt_world_params *world_of(const tt_config *config)
{
    return tt_config_values(config, "world", &tt_world_table);
}

static tt_status check_world(const tt_world_params *world, const tt_inputs *inputs, tt_error *error)
{
    const int *size = world->size;
    if ((int64_t)size[0] * size[1] * size[2] > TT_MAX_POINTS)
        return TT_FAIL_KEY(error, "world", "size", "more than the limit of %d points",
                           TT_MAX_POINTS);
    if (!world->terrain[0] && world->ground >= size[2])
        return TT_FAIL_KEY(error, "world", "ground", "%d layers leave no air in a world %d high",
                           world->ground, size[2]);
    if (!world->terrain[0])
        return TT_OK;
    const tt_grid *file = tt_inputs_find(inputs, "world.terrain");
    if (!file)
        return TT_FAIL_KEY(error, "world", "terrain", "the file has not been read");
    if (memcmp(file->size, size, sizeof file->size) != 0)
        return TT_FAIL_KEY(error, "world", "terrain",
                           "the file has the size %d %d %d, but world.size is %d %d %d",
                           file->size[0], file->size[1], file->size[2], size[0], size[1], size[2]);
    return TT_OK;
}

static tt_status check_point(const tt_world_params *world, const tt_block *block, const char *key,
                             const tt_point *point, tt_error *error)
{
    /* Uneven ground is not known yet; a place that it lifts out of the world is clamped. */
    bool uneven = world->roughness != 0 || world->terrain[0];
    double z = !point->grounded ? point->z : uneven ? 0 : point->z + world->ground - 0.5;
    const double place[3] = {point->x, point->y, z};
    for (int axis = 0; axis < 3 && point->given; axis++)
        if (place[axis] < 0 || place[axis] > world->size[axis] - 1)
            return TT_FAIL_KEY(error, block->section, key,
                               "%c = %g is outside the world, which runs from 0 to %d", 'x' + axis,
                               place[axis], world->size[axis] - 1);
    return TT_OK;
}

tt_status tt_check_points(const tt_config *config, const tt_block *block, tt_error *error)
{
    for (size_t i = 0; i < block->table->count; i++) {
        const tt_param *param = &block->table->rows[i];
        const void *field = (const char *)block->values + param->offset;
        if (param->type == TT_PARAM_POINT)
            TT_TRY(check_point(world_of(config), block, param->key, field, error));
    }
    return TT_OK;
}

static tt_status check_source(const tt_config *config, const tt_block *block, tt_error *error)
{
    const tt_source_params *source = block->values;
    if (!source->pheromone[0])
        return TT_FAIL_KEY(error, block->section, "pheromone", "name the pheromone that it emits");
    if (tt_pheromone_number(config, source->pheromone) < 0)
        return TT_FAIL_KEY(error, block->section, "pheromone", "there is no section [pheromone.%s]",
                           source->pheromone);
    if (!source->at.given)
        return TT_FAIL_KEY(error, block->section, "at", "give the source's place, x y z");
    return tt_check_points(config, block, error);
}

static tt_status check_needs(const tt_config *config, tt_caste *caste, tt_error *error)
{
    TT_TRY(tt_caste_prepare(caste, config, error));
    tt_needs needs = caste->strategy->needs(&caste->params);
    if (needs.senses & ~caste->body->senses || needs.actions & ~caste->body->actions)
        return TT_FAIL_KEY(error, caste->params.section, "strategy",
                           "it needs senses or actions that the body '%s' lacks",
                           caste->body->name);
    return TT_OK;
}

static tt_status check_caste(const tt_config *config, const tt_block *block, tt_error *error)
{
    tt_caste caste = {0};
    tt_caste_bind(&caste, config, block);
    TT_TRY(tt_check_points(config, block, error));
    if (strcmp(caste.common->strategy, caste.strategy->name) != 0)
        return TT_FAIL_KEY(error, block->section, "strategy",
                           "a caste's strategy is fixed once the experiment has been read");
    if (caste.body->check)
        TT_TRY(caste.body->check(config, &caste, error));
    if (caste.strategy->check)
        TT_TRY(caste.strategy->check(&caste.params, error));
    if (caste.strategy->prepare && !(caste.prepared = calloc(1, caste.strategy->prepared_size + 1)))
        return TT_FAIL_MEMORY(error);
    tt_status status = check_needs(config, &caste, error);
    free(caste.prepared);
    return status;
}

tt_status tt_live_check(const tt_config *config, tt_error *error)
{
    for (size_t i = 0; i < tt_config_count(config); i++) {
        const tt_block *block = tt_config_block(config, i);
        if (block->table == &tt_source_table)
            TT_TRY(check_source(config, block, error));
        else if (block->table == &tt_pheromone_table)
            TT_TRY(tt_settle_check(config, block, error));
        else if (block->table == &tt_caste_table)
            TT_TRY(check_caste(config, block, error));
    }
    return tt_modules_check(config, error);
}

static tt_status check_fixed(const tt_config *config, tt_error *error)
{
    int agents = 0;
    for (size_t i = 0; i < tt_config_count(config); i++) {
        const tt_block *block = tt_config_block(config, i);
        if (block->table == &tt_shape_table && !((tt_shape_params *)block->values)->at.given)
            return TT_FAIL_KEY(error, block->section, "at", "give the shape's centre, x y z");
        /* A world file stores each pheromone by name, beside the terrain. */
        if (block->table == &tt_pheromone_table && strcmp(tt_block_name(block), "terrain") == 0)
            return TT_FAIL_KEY(error, "pheromone", "terrain", "this name is taken by the soil");
        if (block->table == &tt_caste_table)
            agents += ((tt_common_params *)block->values)->count;
        if (agents > TT_MAX_AGENTS)
            return TT_FAIL_KEY(error, block->section, "count",
                               "all castes together exceed the limit of %d agents", TT_MAX_AGENTS);
    }
    return TT_OK;
}

static bool precedes(const tt_block *a, const tt_block *b)
{
    return tt_change_step(a) != tt_change_step(b) ? tt_change_step(a) < tt_change_step(b) : a < b;
}

const tt_block *tt_change_next(const tt_config *config, const tt_block *previous)
{
    const tt_block *next = NULL;
    for (const tt_block *block = NULL; (block = tt_config_next(config, &tt_change_table, block));)
        if ((!previous || precedes(previous, block)) && (!next || precedes(block, next)))
            next = block;
    return next;
}

tt_status tt_live_set(tt_config *config, const char *key, const char *value, tt_error *error)
{
    tt_slot slot = {0};
    TT_TRY(tt_config_find(config, key, &slot, error));
    if (!(slot.param->flags & TT_LIVE))
        return TT_FAIL_KEY(error, slot.block->section, slot.param->key,
                           "this cannot change during a run");
    return tt_config_set(config, key, value, error);
}

static tt_status blame(const tt_block *change, const char *name, tt_error *error)
{
    snprintf(error->key, sizeof error->key, "%.*s.%s", TT_KEY_MAX / 2, change->section, name);
    tt_error_prefix(error, "%s: ", error->key);
    return TT_BAD_INPUT;
}

/* Plays the changes on a copy. Those of one step may pass through invalid states together. */
static tt_status try_changes(tt_config *copy, tt_error *error)
{
    for (const tt_block *block = tt_change_next(copy, NULL), *next; block; block = next) {
        const tt_change_params *change = block->values;
        tt_slot slot = {0};
        if (!change->key[0])
            return TT_FAIL_KEY(error, block->section, "key", "name the parameter that changes");
        if (tt_config_find(copy, change->key, &slot, error) != TT_OK)
            return blame(block, "key", error);
        if (tt_live_set(copy, change->key, change->value, error) != TT_OK)
            return blame(block, slot.param->flags & TT_LIVE ? "value" : "key", error);
        next = tt_change_next(copy, block);
        bool last_of_step = !next || tt_change_step(next) != change->step;
        if (last_of_step && tt_live_check(copy, error) != TT_OK)
            return blame(block, "value", error);
    }
    return TT_OK;
}

tt_status tt_sim_check(const tt_config *config, const tt_inputs *inputs, tt_error *error)
{
    if (!world_of(config))
        return TT_FAIL(error, TT_BAD_INPUT, "the experiment has no [world]");
    TT_TRY(check_world(world_of(config), inputs, error));
    TT_TRY(check_fixed(config, error));
    TT_TRY(tt_live_check(config, error));
    if (!tt_change_next(config, NULL))
        return TT_OK;
    tt_config *copy = NULL;
    TT_TRY(tt_config_copy(config, &copy, error));
    tt_status status = try_changes(copy, error);
    tt_config_destroy(copy);
    return status;
}
