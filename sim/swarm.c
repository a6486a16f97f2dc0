#include "sim/state.h"

#include <math.h>
#include <string.h>

#include "sim/senses.h"
#include "termitune/common/maths.h"

/* tt_sim_declare adds a caste's blocks in this order: its own, its body's, its strategy's, and one
 * a pheromone. */
void tt_caste_bind(tt_caste *caste, const tt_config *config, const tt_block *block)
{
    caste->name = tt_block_name(block);
    caste->common = block[0].values;
    caste->body = block[1].record;
    caste->body_params = block[1].values;
    caste->strategy = block[2].record;
    caste->strategy_params = block[2].values;
    int count = 0;
    for (const tt_block *each = NULL; (each = tt_config_next(config, &tt_pheromone_table, each));) {
        caste->pheromone_params[count] = block[3 + count].values;
        caste->pheromone_sections[count] = block[3 + count].section;
        count++;
    }
    caste->params = (tt_caste_params){block->section, block[2].values, count,
                                      caste->pheromone_params, caste->pheromone_sections};
}

tt_status tt_caste_prepare(tt_caste *caste, const tt_config *config, tt_error *error)
{
    if (!caste->strategy->prepare)
        return TT_OK;
    tt_caste_params given = caste->params;
    given.own = caste->strategy_params;
    caste->params.own = caste->prepared;
    return caste->strategy->prepare(config, &given, caste->prepared, error);
}

/* Four bytes an agent, for whole vectors. */
static void *take(tt_sim *sim, int agents)
{
    return tt_arena_take_padded(&sim->arena, (size_t)agents + 16, 4);
}

static tt_bodies slice(const tt_bodies *all, int first, int count)
{
    tt_bodies part = {.count = count, .rejections = all->rejections + first};
    for (int axis = 0; axis < 3; axis++) {
        part.position[axis] = all->position[axis] + first;
        part.heading[axis] = all->heading[axis] + first;
        part.normal[axis] = all->normal[axis] + first;
        part.anchor[axis] = all->anchor[axis] + first;
    }
    return part;
}

static void allocate_scratch(tt_sim *sim, tt_squad *squad, int count)
{
    for (int i = 0; i < 4; i++) {
        squad->random[i] = take(sim, count);
        squad->noise[i] = take(sim, count);
    }
    for (int pheromone = 0; pheromone < sim->field_count; pheromone++) {
        squad->antennae[0][pheromone] = take(sim, count);
        squad->antennae[1][pheromone] = take(sim, count);
        squad->lay[pheromone] = take(sim, count);
        squad->mark[pheromone] = take(sim, count);
    }
    for (int place = 0; place < 2; place++) {
        squad->bearing[place] = take(sim, count);
        squad->distance[place] = take(sim, count);
    }
    squad->slope = take(sim, count);
    squad->crowd = take(sim, count);
    squad->sensors =
        tt_arena_take_padded(&sim->arena, (size_t)count, squad->caste->body->sensors_size);
    squad->attempts = tt_arena_take_padded(&sim->arena, (size_t)count, sizeof(tt_attempt));
}

static void form_squad(tt_sim *sim, tt_squad *squad, const tt_caste *caste, int offset)
{
    int count = TT_MIN(TT_SQUAD_SIZE, caste->common->count - offset), first = caste->first + offset;
    *squad = (tt_squad){
        .sim = sim, .caste = caste, .first = first, .bodies = slice(&sim->swarm.all, first, count)};
    squad->body_state = caste->body_state + (size_t)offset * caste->body->state_size;
    allocate_scratch(sim, squad, count);
    squad->batch = (tt_batch){
        .count = count,
        .params = caste->params,
        .memory = caste->memory + (size_t)offset * caste->strategy->memory_size,
        .random = {squad->random[0], squad->random[1], squad->random[2]},
        .load = sim->swarm.load + first,
        .left = (const float *const *)squad->antennae[0],
        .right = (const float *const *)squad->antennae[1],
        .slope = squad->slope,
        .bearing = {squad->bearing[0], squad->bearing[1]},
        .distance = {squad->distance[0], squad->distance[1]},
        .crowd = squad->crowd,
        .probe = tt_senses_probe,
        .turn = take(sim, count),
        .pace = take(sim, count),
        .soil = take(sim, count),
        .lay = squad->lay,
        .mark = squad->mark,
        .body = squad,
        .sensors = squad->sensors,
        .actuators = tt_arena_take_padded(&sim->arena, (size_t)count, caste->body->actuators_size)};
}

static void allocate_agents(tt_sim *sim)
{
    tt_swarm *swarm = &sim->swarm;
    int count = swarm->all.count;
    for (int axis = 0; axis < 3; axis++) {
        swarm->all.position[axis] = take(sim, count);
        swarm->all.heading[axis] = take(sim, count);
        swarm->all.normal[axis] = take(sim, count);
        swarm->all.anchor[axis] = take(sim, count);
    }
    swarm->all.rejections = take(sim, count);
    swarm->load = take(sim, count);
    swarm->broken = tt_arena_take_padded(&sim->arena, (size_t)count, 1);
    swarm->group = tt_arena_take_padded(&sim->arena, (size_t)count, 1);
    swarm->squads = tt_arena_take_padded(&sim->arena, (size_t)swarm->squad_count, sizeof(tt_squad));
    tt_crowd_allocate(&swarm->crowd, count, &sim->arena);
}

void tt_swarm_allocate(tt_sim *sim)
{
    tt_swarm *swarm = &sim->swarm;
    for (const tt_block *block = NULL;
         (block = tt_config_next(sim->config, &tt_caste_table, block));) {
        tt_caste *caste = &swarm->castes[swarm->caste_count++];
        tt_caste_bind(caste, sim->config, block);
        if (caste->strategy->prepare)
            caste->params.own = caste->prepared =
                tt_arena_take(&sim->arena, 1, caste->strategy->prepared_size);
        caste->first = swarm->all.count;
        caste->memory = tt_arena_take_padded(&sim->arena, (size_t)caste->common->count,
                                             caste->strategy->memory_size);
        caste->body_state = tt_arena_take_padded(&sim->arena, (size_t)caste->common->count,
                                                 caste->body->state_size);
        swarm->all.count += caste->common->count;
        swarm->squad_count += (caste->common->count + TT_SQUAD_SIZE - 1) / TT_SQUAD_SIZE;
    }
    allocate_agents(sim);
    tt_squad *squad = swarm->squads;
    for (int i = 0; i < swarm->caste_count && !sim->arena.failed; i++)
        for (int offset = 0; offset < swarm->castes[i].common->count; offset += TT_SQUAD_SIZE)
            form_squad(sim, squad++, &swarm->castes[i], offset);
}

void tt_swarm_tune(tt_sim *sim)
{
    tt_swarm *swarm = &sim->swarm;
    uint32_t known = (uint32_t)((1ULL << sim->field_count) - 1);
    swarm->crowd.reach = 0;
    for (tt_caste *caste = swarm->castes; caste < swarm->castes + swarm->caste_count; caste++) {
        /* These values have passed tt_live_check. */
        tt_error ignored;
        tt_caste_prepare(caste, sim->config, &ignored);
        caste->needs = caste->strategy->needs(&caste->params);
        caste->needs.antennae &= known;
        caste->needs.lays &= known;
        caste->needs.marks &= known;
        float reach = caste->body->reach(caste);
        if (caste->needs.senses & TT_SENSE_CROWD)
            reach = TT_MAX(reach, (float)caste->common->crowd_radius);
        swarm->crowd.reach = TT_MAX(swarm->crowd.reach, reach);
    }
}

/* Uniform in the disc around `centre`, or on all of the ground if there is none. */
static void draw_place(const tt_sim *sim, tt_point centre, double radius, tt_random *random,
                       float position[3])
{
    const tt_lattice *lattice = &sim->terrain.lattice;
    double u = tt_random_uniform(random);
    double v = tt_random_uniform(random);
    tt_point place = {u * (lattice->nx - 1), v * (lattice->ny - 1), 0, 1, 1};
    if (centre.given) {
        double x = centre.x + radius * sqrt(u) * tt_cos(2 * TT_PI * v);
        double y = centre.y + radius * sqrt(u) * tt_sin(2 * TT_PI * v);
        place = (tt_point){TT_CLAMP(x, 0, lattice->nx - 1), TT_CLAMP(y, 0, lattice->ny - 1),
                           centre.z, centre.grounded, 1};
    }
    tt_point_locate(&sim->terrain, &place, position);
}

static void enter(tt_sim *sim, const tt_caste *caste, int agent, bool at_entry)
{
    const tt_common_params *params = caste->common;
    uint32_t purpose = at_entry ? TT_PURPOSE('g', 'a', 't', 'e') : TT_PURPOSE('b', 'o', 'r', 'n');
    tt_random random = tt_random_make(sim->seed, purpose, (uint32_t)sim->now, (uint32_t)agent);
    float position[3];
    if (params->entry.given && (at_entry || !params->start.given))
        draw_place(sim, params->entry, params->gate_radius, &random, position);
    else
        draw_place(sim, params->start, params->start_radius, &random, position);
    caste->body->place(sim, caste, agent, position, &random);
    int load = params->arrives_loaded ? TT_PELLET : 0;
    sim->tally.soil_added += load - sim->swarm.load[agent];
    sim->swarm.load[agent] = load;
}

void tt_swarm_populate(tt_sim *sim)
{
    for (int i = 0; i < sim->swarm.caste_count; i++) {
        const tt_caste *caste = &sim->swarm.castes[i];
        for (int agent = caste->first; agent < caste->first + caste->common->count; agent++)
            enter(sim, caste, agent, false);
    }
}

void tt_swarm_replace(tt_sim *sim, const tt_caste *caste, int agent)
{
    size_t size = caste->strategy->memory_size;
    memset(caste->memory + (size_t)(agent - caste->first) * size, 0, size);
    enter(sim, caste, agent, true);
    sim->tally.exits++;
}
