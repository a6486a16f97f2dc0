/* Sets a simulation up. sim/step.c runs it. */
#include "sim/state.h"

#include <stdlib.h>
#include <string.h>

#include "sim/air/module.h"
#include "sim/landscape.h"
#include "sim/settle.h"
#include "termitune/common/maths.h"

tt_sim_def tt_sim_def_default(const tt_config *config)
{
    return (tt_sim_def){.config = config, .seed = 1, .kernels = TT_KERNELS_BEST, .threads = 1};
}

static void allocate_fields(tt_sim *sim)
{
    const float *zeros =
        tt_arena_take_padded(&sim->arena, (size_t)sim->terrain.lattice.plane, sizeof(float));
    for (const tt_block *block = NULL;
         (block = tt_config_next(sim->config, &tt_pheromone_table, block));) {
        tt_field *field = &sim->fields[sim->field_count++];
        field->name = tt_block_name(block);
        field->params = block->values;
        tt_field_allocate(field, &sim->terrain, zeros, sim->threads, &sim->arena);
    }
}

static void allocate_sources(tt_sim *sim)
{
    sim->sources =
        tt_arena_take_padded(&sim->arena, tt_config_count(sim->config), sizeof(tt_source));
    for (const tt_block *block = NULL;
         sim->sources && (block = tt_config_next(sim->config, &tt_source_table, block));) {
        tt_source *source = &sim->sources[sim->source_count++];
        source->name = tt_block_name(block);
        source->params = block->values;
        source->pheromone = tt_pheromone_number(sim->config, source->params->pheromone);
        tt_source_allocate(source, &sim->terrain.lattice, &sim->arena);
    }
}

static tt_status allocate(tt_sim *sim, tt_error *error)
{
    tt_terrain_allocate(&sim->terrain, sim->world->size, &sim->arena);
    if (sim->world->terrain[0] || tt_config_next(sim->config, &tt_shape_table, NULL)) {
        sim->held = tt_arena_take_padded(&sim->arena, sim->terrain.points, 1);
        sim->queue = tt_arena_take_padded(&sim->arena, sim->terrain.points, sizeof(int32_t));
    }
    allocate_fields(sim);
    allocate_sources(sim);
    tt_swarm_allocate(sim);
    return sim->arena.failed ? TT_FAIL_MEMORY(error) : TT_OK;
}

static void make_terrain(tt_sim *sim, const tt_inputs *inputs)
{
    const tt_grid *file = sim->world->terrain[0] ? tt_inputs_find(inputs, "world.terrain") : NULL;
    tt_landscape_make(&sim->terrain, sim->world, file, sim->seed);
    for (const tt_block *block = NULL;
         (block = tt_config_next(sim->config, &tt_shape_table, block));)
        if (((const tt_shape_params *)block->values)->step == 0)
            tt_landscape_add(&sim->terrain, block->values);
    if (sim->held)
        tt_landscape_settle(&sim->terrain, sim->held, sim->queue);
    memcpy(sim->terrain.first_soil, sim->terrain.soil, sim->terrain.points);
    tt_terrain_derive(&sim->terrain);
}

static tt_status set_up(tt_sim *sim, const tt_sim_def *def, tt_error *error)
{
    sim->kernels = tt_kernels_get(def->kernels);
    if (!sim->kernels)
        return TT_FAIL(error, TT_BAD_INPUT, "this CPU cannot run the %s kernels",
                       tt_kernel_set_name(def->kernels));
    sim->seed = def->seed;
    sim->threads = TT_MAX(def->threads, 1);
    TT_TRY(tt_config_copy(def->config, &sim->config, error));
    sim->world = tt_config_values(sim->config, "world", &tt_world_table);
    TT_TRY(allocate(sim, error));
    make_terrain(sim, def->inputs);
    TT_TRY(tt_modules_start(sim, error));
    tt_sim_tune(sim);
    tt_swarm_populate(sim);
    return TT_OK;
}

tt_status tt_sim_create(const tt_sim_def *def, tt_sim **sim, tt_error *error)
{
    *sim = NULL;
    TT_TRY(tt_sim_check(def->config, def->inputs, error));
    tt_sim *made = calloc(1, sizeof *made);
    if (!made)
        return TT_FAIL_MEMORY(error);
    tt_status status = set_up(made, def, error);
    if (status == TT_OK)
        *sim = made;
    else
        tt_sim_destroy(made);
    return status;
}

void tt_sim_destroy(tt_sim *sim)
{
    if (!sim)
        return;
    tt_modules_stop(sim);
    tt_arena_free(&sim->arena);
    tt_config_destroy(sim->config);
    free(sim);
}

size_t tt_sim_memory(const tt_config *config)
{
    const tt_world_params *world = tt_config_values(config, "world", &tt_world_table);
    size_t a_point = 21 + tt_air_memory(config), an_agent = 200, agents = 0;
    if (world->terrain[0] || tt_config_next(config, &tt_shape_table, NULL))
        a_point += 5;
    for (const tt_block *block = NULL;
         (block = tt_config_next(config, &tt_pheromone_table, block));) {
        a_point += ((const tt_pheromone_params *)block->values)->phase == TT_PHASE_LIQUID ? 8 : 4;
        an_agent += 16;
    }
    for (const tt_block *block = NULL; (block = tt_config_next(config, &tt_caste_table, block));) {
        tt_caste caste = {0};
        tt_caste_bind(&caste, config, block);
        const tt_body *body = caste.body;
        agents += (size_t)caste.common->count *
                  (an_agent + body->state_size + body->sensors_size + body->actuators_size);
    }
    return a_point * (size_t)tt_lattice_make(world->size).plane * (size_t)world->size[2] + agents;
}
