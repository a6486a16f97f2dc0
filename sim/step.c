#include "sim/state.h"

#include <string.h>

#include "sim/kernels/vector.h"
#include "sim/parallel.h"
#include "sim/wet.h"

static bool resting(const tt_sim *sim, const tt_squad *squad)
{
    return sim->now < squad->caste->common->start_step;
}

static void sense(const tt_sim *sim, tt_squad *squad)
{
    sim->kernels->draw(sim->seed, TT_PURPOSE('s', 't', 'e', 'p'), (uint32_t)sim->now, squad->first,
                       squad->bodies.count, squad->random);
    squad->caste->body->sense(sim, squad);
}

/* An agent that has broken down does nothing, whatever its strategy decided. */
static void silence_broken(const tt_sim *sim, tt_squad *squad)
{
    uint8_t *broken = sim->swarm.broken + squad->first;
    float chance = (float)squad->caste->common->breakdown;
    if (chance == 0 && !memchr(broken, 1, (size_t)squad->bodies.count))
        return;
    for (int i = 0; i < squad->bodies.count; i++) {
        broken[i] |= squad->random[3][i] < chance;
        if (!broken[i])
            continue;
        squad->batch.turn[i] = squad->batch.pace[i] = 0;
        squad->batch.soil[i] = TT_KEEP;
        size_t size = squad->caste->body->actuators_size;
        memset((char *)squad->batch.actuators + (size_t)i * size, 0, size);
        for (int pheromone = 0; pheromone < sim->field_count; pheromone++)
            squad->lay[pheromone][i] = 0;
    }
}

bool tt_squad_fumbles(const tt_sim *sim, const tt_squad *squad, int agent)
{
    double chance = squad->caste->common->action_failure;
    tt_random random = tt_random_make(sim->seed, TT_PURPOSE('f', 'a', 'i', 'l'), (uint32_t)sim->now,
                                      (uint32_t)(squad->first + agent));
    return chance > 0 && tt_random_uniform(&random) < chance;
}

static void list_attempt(const tt_sim *sim, tt_squad *squad, int agent)
{
    const tt_batch *batch = &squad->batch;
    if (agent >= batch->count ||
        batch->soil[agent] != (batch->load[agent] ? TT_DEPOSIT : TT_PICK_UP) ||
        tt_squad_fumbles(sim, squad, agent))
        return;
    tt_attempt *attempt = &squad->attempts[squad->attempt_count++];
    attempt->agent = agent;
    tt_bodies_get(squad->bodies.position, agent, attempt->position);
    tt_bodies_get(squad->bodies.normal, agent, attempt->normal);
    for (int axis = 0; axis < 3; axis++)
        attempt->anchor[axis] = squad->bodies.anchor[axis][agent];
}

static void list_attempts(const tt_sim *sim, tt_squad *squad)
{
    const tt_batch *batch = &squad->batch;
    squad->attempt_count = 0;
    if (!batch->building || !(squad->caste->needs.actions & TT_ACTION_SOIL))
        return;
    /* Few agents try in any one step, and the array is padded to whole vectors. */
    for (int first = 0; first < batch->count; first += LANES)
        for (uint32_t trying = lane_bits(load_int(batch->soil + first) != TT_KEEP); trying;
             trying &= trying - 1)
            list_attempt(sim, squad, first + __builtin_ctz(trying));
}

static void decide(const tt_sim *sim, tt_squad *squad)
{
    tt_batch *batch = &squad->batch;
    batch->step = sim->now;
    batch->building = sim->now >= sim->world->warmup;
    for (int i = 0, count = batch->count; i < count; i++) {
        batch->turn[i] = 0;
        batch->pace[i] = 1;
    }
    memset(batch->actuators, 0, (size_t)batch->count * squad->caste->body->actuators_size);
    squad->caste->strategy->decide(batch);
    silence_broken(sim, squad);
    list_attempts(sim, squad);
}

/* These stages read the world and change only the squad, so squads may take them in any order. */
static void sense_decide_move(void *context, int number)
{
    const tt_sim *sim = context;
    tt_squad *squad = &sim->swarm.squads[number];
    if (resting(sim, squad))
        return;
    sense(sim, squad);
    decide(sim, squad);
    squad->caste->body->move(sim, squad);
}

static void let_out(tt_sim *sim, const tt_squad *squad)
{
    const tt_common_params *params = squad->caste->common;
    float gate[3], radius = (float)params->gate_radius;
    tt_point_locate(&sim->terrain, &params->exit, gate);
    for (int i = 0; i < squad->bodies.count; i++) {
        float square = 0;
        for (int axis = 0; axis < 3; axis++) {
            float offset = squad->bodies.position[axis][i] - gate[axis];
            square += offset * offset;
        }
        if (square < radius * radius && !sim->swarm.broken[squad->first + i])
            tt_swarm_replace(sim, squad->caste, squad->first + i);
    }
}

static void act(tt_sim *sim)
{
    for (int i = 0; i < sim->swarm.squad_count; i++) {
        tt_squad *squad = &sim->swarm.squads[i];
        if (resting(sim, squad))
            continue;
        squad->caste->body->act(sim, squad);
        if (squad->caste->common->exit.given)
            let_out(sim, squad);
    }
}

static void diffuse(tt_sim *sim)
{
    bool due[TT_MAX_PHEROMONES];
    for (int i = 0; i < sim->field_count; i++)
        due[i] = !sim->fields[i].held && (sim->now + 1) % sim->fields[i].interval == 0;
    for (tt_source *source = sim->sources; source < sim->sources + sim->source_count; source++)
        if (due[source->pheromone])
            tt_source_emit(source, &sim->terrain, &sim->fields[source->pheromone]);
    /* In turns forwards and backwards, so that the first field is the one still in the cache. */
    for (int i = 0; i < sim->field_count; i++) {
        tt_field *field = &sim->fields[sim->now % 2 ? sim->field_count - 1 - i : i];
        if (!due[field - sim->fields])
            continue;
        if (field->params->wet_soil > 0)
            tt_wet_refill(field);
        tt_field_update(field, sim->kernels, sim->now);
    }
}

void tt_sim_step(tt_sim *sim)
{
    if (sim->now >= sim->next_event)
        tt_sim_apply_events(sim);
    if (sim->swarm.crowd.reach > 0)
        tt_crowd_index(&sim->swarm.crowd, &sim->terrain.lattice, &sim->swarm.all);
    tt_modules_before_step(sim);
    tt_parallel_for(sim->threads, sim->swarm.squad_count, sense_decide_move, sim);
    act(sim);
    tt_modules_after_step(sim);
    diffuse(sim);
    sim->now++;
}
