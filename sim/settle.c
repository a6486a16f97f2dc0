/* A field settles by its own updates, so it ends where a long warm-up would. */
#include "sim/settle.h"

#include <math.h>
#include <string.h>

#include "sim/air/module.h"
#include "sim/wet.h"
#include "termitune/common/maths.h"
#include "termitune/sim/air.h"

/* After so many lifetimes of its slowest part, a field is within 0.1% of its steady state. */
enum { LIFETIMES = 7, MOST_STEPS = 200000 };

static double steps_to_settle(const tt_pheromone_params *params, const int size[3])
{
    double loss = params->decay;
    /* Soil may close the floor, so only the four walls count as ways out. */
    for (int axis = 0; axis < 2 && params->borders == TT_BORDERS_ABSORB; axis++)
        loss += params->diffusion * TT_PI * TT_PI / (size[axis] + 1) / (size[axis] + 1);
    if (params->phase == TT_PHASE_LIQUID)
        loss = TT_MIN(loss, params->evaporation);
    return LIFETIMES / loss;
}

tt_status tt_settle_check(const tt_config *config, const tt_block *pheromone, tt_error *error)
{
    const tt_world_params *world = tt_config_values(config, "world", &tt_world_table);
    const tt_pheromone_params *params = pheromone->values;
    if (params->settled && params->wet_soil > 0)
        return TT_FAIL_KEY(error, pheromone->section, "settled",
                           "a gas from wet soil cannot start settled; give it a world.warmup");
    if (params->settled && steps_to_settle(params, world->size) > MOST_STEPS)
        return TT_FAIL_KEY(error, pheromone->section, "settled",
                           "it would not settle within %d steps; it needs more decay%s", MOST_STEPS,
                           params->phase == TT_PHASE_LIQUID ? " or evaporation" : "");
    return TT_OK;
}

static bool only_sources_change(const tt_sim *sim, int pheromone)
{
    for (int i = 0; i < sim->swarm.caste_count; i++) {
        const tt_needs *needs = &sim->swarm.castes[i].needs;
        if ((needs->lays | needs->marks) >> pheromone & 1)
            return false;
    }
    for (int i = 0; i < sim->source_count; i++)
        if (sim->sources[i].pheromone == pheromone && sim->sources[i].params->sinks)
            return false;
    return sim->fields[pheromone].params->permeability == 1 && !tt_air_carries(sim, pheromone);
}

/* FNV-1a over the bits of the numbers. */
static uint64_t mix(uint64_t hash, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        for (int shift = 0; shift < 64; shift += 8)
            hash = (hash ^ (uint8_t)(bits >> shift)) * 0x100000001b3;
    }
    return hash;
}

/* Of all that decides the steady state; never 0. */
static uint64_t fingerprint(const tt_sim *sim, int pheromone)
{
    const tt_pheromone_params *p = sim->fields[pheromone].params;
    const double keys[] = {p->diffusion,   p->decay,   p->constant_decay, p->cap,
                           p->wind[0],     p->wind[1], p->wind[2],        p->borders,
                           p->evaporation, p->vapour,  p->interval,       p->interpolate_placing,
                           p->carried};
    uint64_t hash = mix(0xcbf29ce484222325, keys, TT_COUNT(keys));
    for (int i = 0; i < sim->source_count; i++) {
        const tt_source_params *s = sim->sources[i].params;
        const double source[] = {s->rate, s->at.x, s->at.y, s->at.z,        s->at.grounded,
                                 s->to.x, s->to.y, s->to.z, s->to.grounded, s->to.given};
        if (sim->sources[i].pheromone == pheromone)
            hash = mix(hash, source, TT_COUNT(source));
    }
    return hash | 1;
}

static void settle(tt_sim *sim, int pheromone)
{
    tt_field *field = &sim->fields[pheromone];
    tt_layer *layers[] = {&field->gas, &field->liquid};
    for (size_t i = 0; i < TT_COUNT(layers); i++)
        if (tt_layer_in_use(layers[i])) {
            memset(layers[i]->values, 0, sim->terrain.points * sizeof(float));
            tt_layer_measure(layers[i], &sim->terrain.lattice);
        }
    double steps = TT_MIN(steps_to_settle(field->params, sim->world->size), MOST_STEPS);
    for (int step = 0; step < steps; step += field->interval) {
        tt_air_settle(sim, pheromone, step, field->interval);
        for (int i = 0; i < sim->source_count; i++)
            if (sim->sources[i].pheromone == pheromone)
                tt_source_emit(&sim->sources[i], &sim->terrain, field);
        if (field->params->wet_soil > 0)
            tt_wet_refill(field);
        tt_field_update(field, sim->kernels, step);
    }
}

static void settle_if_asked(tt_sim *sim, int pheromone)
{
    tt_field *field = &sim->fields[pheromone];
    if (!field->params->settled)
        return;
    uint64_t wanted = fingerprint(sim, pheromone);
    field->held = only_sources_change(sim, pheromone);
    if (!field->settled_for || (field->held && field->settled_for != wanted)) {
        settle(sim, pheromone);
        field->settled_for = wanted;
    }
}

void tt_settle_fields(tt_sim *sim)
{
    /* Warmth goes first, since it moves the air that carries the others. */
    int warm = tt_air_warm_pheromone(sim);
    if (warm >= 0)
        settle_if_asked(sim, warm);
    for (int i = 0; i < sim->field_count; i++)
        if (i != warm)
            settle_if_asked(sim, i);
}

void tt_sim_warmth_settle(tt_sim *sim)
{
    int warm = tt_air_warm_pheromone(sim);
    if (warm >= 0)
        settle(sim, warm);
}
