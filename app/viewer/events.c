#include "app/viewer/events.h"

#include "app/viewer/edits.h"
#include "sim/params.h"

static void add_event(json_t *events, int step, json_t *words, const char *key, bool is_edit)
{
    if (step > 0)
        json_array_append_new(events, json_pack("{si so ss* sb}", "step", step, "words", words,
                                                "key", key, "edit", is_edit));
    else
        json_decref(words);
}

json_t *tt_describe_events(const tt_config *config)
{
    json_t *events = json_array();
    const tt_world_params *world = tt_config_values(config, "world", &tt_world_table);
    add_event(events, world->warmup, json_string("digging and building start"), NULL, false);
    for (size_t b = 0; b < tt_config_count(config); b++) {
        const tt_block *block = tt_config_block(config, b);
        const tt_common_params *caste = block->values;
        const tt_shape_params *shape = block->values;
        const tt_change_params *change = block->values;
        const char *name = tt_block_name(block);
        if (block->table == &tt_caste_table)
            add_event(events, caste->start_step, json_sprintf("the %s start", name), NULL, false);
        else if (block->table == &tt_shape_table)
            add_event(
                events, shape->step,
                json_sprintf("the shape %s %s", name,
                             shape->material == TT_MATERIAL_AIR ? "is carved out" : "appears"),
                NULL, false);
        else if (block->table == &tt_change_table)
            add_event(events, change->step,
                      json_sprintf("%s becomes %s", change->key,
                                   change->value[0] ? change->value : "empty"),
                      change->key, tt_edit_made(block->section));
    }
    return events;
}
