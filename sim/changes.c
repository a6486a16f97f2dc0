/* Changes during a run: timed ones from the experiment, and live ones from a user. */
#include "sim/state.h"

#include <limits.h>

#include "sim/landscape.h"
#include "sim/settle.h"
#include "termitune/common/maths.h"

void tt_sim_tune(tt_sim *sim)
{
    for (int i = 0; i < sim->field_count; i++)
        tt_field_tune(&sim->fields[i]);
    for (int i = 0; i < sim->source_count; i++)
        tt_source_tune(&sim->sources[i], &sim->terrain);
    tt_swarm_tune(sim);
    tt_settle_fields(sim);
    tt_modules_tune(sim);
}

tt_status tt_sim_set(tt_sim *sim, const char *key, const char *value, tt_error *error)
{
    char before[TT_TEXT_MAX];
    TT_TRY(tt_config_get(sim->config, key, before, error));
    TT_TRY(tt_live_set(sim->config, key, value, error));
    tt_status status = tt_live_check(sim->config, error);
    tt_error ignored;
    if (status != TT_OK)
        tt_config_set(sim->config, key, before, &ignored);
    tt_sim_tune(sim);
    return status;
}

/* tt_sim_check has tried every change already, so none fails here. */
static void apply(tt_sim *sim, const tt_change_params *change)
{
    tt_error ignored;
    tt_config_set(sim->config, change->key, change->value, &ignored);
}

void tt_sim_replay_changes(tt_sim *sim)
{
    for (const tt_block *block = NULL;
         (block = tt_change_next(sim->config, block)) && tt_change_step(block) < sim->now;)
        apply(sim, block->values);
    tt_sim_tune(sim);
    sim->next_event = sim->now;
}

static void add_timed_shapes(tt_sim *sim)
{
    bool added = false;
    for (const tt_block *block = NULL;
         (block = tt_config_next(sim->config, &tt_shape_table, block));) {
        const tt_shape_params *shape = block->values;
        if (shape->step > sim->now)
            sim->next_event = TT_MIN(sim->next_event, shape->step);
        if (shape->step != sim->now || shape->step == 0)
            continue;
        sim->tally.soil_added += tt_landscape_add(&sim->terrain, shape);
        added = true;
    }
    if (added) {
        tt_landscape_settle(&sim->terrain, sim->held, sim->queue);
        tt_terrain_derive(&sim->terrain);
    }
}

void tt_sim_apply_events(tt_sim *sim)
{
    sim->next_event = INT_MAX;
    add_timed_shapes(sim);
    for (const tt_block *block = NULL;
         (block = tt_config_next(sim->config, &tt_change_table, block));) {
        if (tt_change_step(block) == sim->now)
            apply(sim, block->values);
        else if (tt_change_step(block) > sim->now)
            sim->next_event = TT_MIN(sim->next_event, tt_change_step(block));
    }
    tt_sim_tune(sim);
}
