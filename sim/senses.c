#include "sim/senses.h"

#include <math.h>

#include "sim/air/module.h"
#include "sim/state.h"
#include "termitune/common/maths.h"

enum { FEWEST_FOR_VECTORS = 4 };

static bool flawless(const tt_common_params *params)
{
    return params->sensor_noise == 0 && params->detection_floor == 0;
}

/* The difference of two uniform numbers, times the root of 6, has a deviation of 1. */
static float degraded(const tt_common_params *params, float reading, float u, float v)
{
    reading *= 1 + (float)params->sensor_noise * 2.4494897F * (u - v);
    return reading > (float)params->detection_floor ? reading : 0;
}

static void degrade_antennae(const tt_sim *sim, tt_squad *squad, int pheromone)
{
    sim->kernels->draw(sim->seed, TT_PURPOSE('a', 'n', 't', pheromone), (uint32_t)sim->now,
                       squad->first, squad->bodies.count, squad->noise);
    for (int side = 0; side < 2; side++) {
        float *readings = squad->antennae[side][pheromone];
        for (int i = 0; i < squad->bodies.count; i++)
            readings[i] = degraded(squad->caste->common, readings[i], squad->noise[side][i],
                                   squad->noise[side + 2][i]);
    }
}

static void read_antennae(const tt_sim *sim, tt_squad *squad, tt_reach reach, bool nearest)
{
    tt_reading readings[TT_MAX_PHEROMONES];
    int count = 0;
    for (int pheromone = 0; pheromone < sim->field_count; pheromone++) {
        const tt_field *field = &sim->fields[pheromone];
        if (squad->caste->needs.antennae >> pheromone & 1 &&
            nearest == !field->params->interpolate_sensing)
            readings[count++] =
                (tt_reading){{tt_layer_in_use(&field->gas), tt_layer_in_use(&field->liquid)},
                             {squad->antennae[0][pheromone], squad->antennae[1][pheromone]}};
    }
    if (count > 0)
        sim->kernels->sense(&sim->terrain, &squad->bodies, reach, nearest, readings, count);
}

void tt_senses_antennae(const tt_sim *sim, tt_squad *squad, tt_reach reach)
{
    read_antennae(sim, squad, reach, false);
    read_antennae(sim, squad, reach, true);
    for (int pheromone = 0; pheromone < sim->field_count; pheromone++)
        if (!flawless(squad->caste->common) && squad->caste->needs.antennae >> pheromone & 1)
            degrade_antennae(sim, squad, pheromone);
}

static void left_of(const tt_bodies *bodies, int agent, float left[3])
{
    for (int axis = 0; axis < 3; axis++) {
        int a = (axis + 1) % 3, b = (axis + 2) % 3;
        left[axis] = bodies->normal[a][agent] * bodies->heading[b][agent] -
                     bodies->normal[b][agent] * bodies->heading[a][agent];
    }
}

void tt_senses_relative(const tt_bodies *bodies, int agent, const float offset[3], float *ahead,
                        float *left)
{
    float side[3];
    left_of(bodies, agent, side);
    *ahead = *left = 0;
    for (int axis = 0; axis < 3; axis++) {
        *ahead += offset[axis] * bodies->heading[axis][agent];
        *left += offset[axis] * side[axis];
    }
}

void tt_senses_reach(const tt_bodies *bodies, int agent, tt_reach reach, float position[3])
{
    float left[3];
    left_of(bodies, agent, left);
    for (int axis = 0; axis < 3; axis++)
        position[axis] = bodies->position[axis][agent] + bodies->normal[axis][agent] * reach.up +
                         bodies->heading[axis][agent] * reach.ahead + left[axis] * reach.left;
}

/* A place that the caste does not have lies straight ahead, infinitely far. */
static void take_bearings(const tt_sim *sim, tt_squad *squad, const tt_point *point, int which)
{
    float place[3];
    tt_point_locate(&sim->terrain, point, place);
    for (int i = 0; i < squad->bodies.count; i++) {
        float offset[3], ahead = 1, left = 0, square = point->given ? 0 : INFINITY;
        for (int axis = 0; axis < 3; axis++) {
            offset[axis] = place[axis] - squad->bodies.position[axis][i];
            square += offset[axis] * offset[axis];
        }
        if (point->given)
            tt_senses_relative(&squad->bodies, i, offset, &ahead, &left);
        squad->bearing[which][i] = point->given ? (float)tt_atan2(left, ahead) : 0;
        squad->distance[which][i] = sqrtf(square);
    }
}

static void count_company(const tt_sim *sim, tt_squad *squad)
{
    for (int i = 0; i < squad->bodies.count; i++) {
        tt_sighting seen[TT_CROWD_MOST];
        float position[3];
        tt_bodies_get(squad->bodies.position, i, position);
        squad->crowd[i] = (float)tt_crowd_near(&sim->swarm.crowd, squad->first + i, position,
                                               (float)squad->caste->common->crowd_radius, seen);
    }
}

void tt_senses_surroundings(const tt_sim *sim, tt_squad *squad)
{
    const tt_bodies *bodies = &squad->bodies;
    uint32_t senses = squad->caste->needs.senses;
    if (senses & TT_SENSE_SLOPE)
        for (int i = 0; i < bodies->count; i++)
            squad->slope[i] = bodies->normal[0][i] * bodies->heading[1][i] -
                              bodies->normal[1][i] * bodies->heading[0][i];
    if (senses & TT_SENSE_BEARING) {
        take_bearings(sim, squad, &squad->caste->common->home, 0);
        take_bearings(sim, squad, &squad->caste->common->goal, 1);
    }
    if (senses & TT_SENSE_CROWD)
        count_company(sim, squad);
}

/* The pellets in the block around a point, and the stamp of the newest. */
static int count_pellets(const tt_terrain *terrain, const int at[3], int32_t *newest)
{
    const tt_lattice *lattice = &terrain->lattice;
    int count = 0;
    int32_t latest = 0;
    for (int z = TT_MAX(at[2] - 1, 0); z <= TT_MIN(at[2] + 1, lattice->nz - 1); z++)
        for (int y = TT_MAX(at[1] - 1, 0); y <= TT_MIN(at[1] + 1, lattice->ny - 1); y++) {
            const int32_t *row = terrain->placed_at + tt_lattice_index(lattice, 0, y, z);
            for (int x = TT_MAX(at[0] - 1, 0); x <= TT_MIN(at[0] + 1, lattice->nx - 1); x++) {
                count += row[x] > 0;
                latest = TT_MAX(latest, row[x]);
            }
        }
    *newest = latest;
    return count;
}

static float feel_air(const tt_sim *sim, const tt_bodies *bodies, int agent, tt_probe probe)
{
    float position[3], v[3], ahead = 0, left = 0;
    tt_senses_reach(bodies, agent, (tt_reach){0, 0, 0.5F}, position);
    tt_air_sample(sim, position, v);
    if (probe == TT_PROBE_AIR_SPEED)
        return sqrtf(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
    tt_senses_relative(bodies, agent, v, &ahead, &left);
    return probe == TT_PROBE_AIR_AHEAD ? ahead : left;
}

float tt_senses_probe_place(const tt_sim *sim, const tt_squad *squad, int agent, tt_probe probe)
{
    const tt_bodies *bodies = &squad->bodies;
    const int at[3] = {bodies->anchor[0][agent], bodies->anchor[1][agent],
                       bodies->anchor[2][agent]};
    int32_t newest = 0;
    switch (probe) {
    case TT_PROBE_CLEARANCE:
        return bodies->position[2][agent] - tt_terrain_ground(&sim->terrain,
                                                              bodies->position[0][agent],
                                                              bodies->position[1][agent]);
    case TT_PROBE_PELLETS:
        return (float)count_pellets(&sim->terrain, at, &newest);
    case TT_PROBE_PELLET_AGE:
        return count_pellets(&sim->terrain, at, &newest) ? (float)(sim->now - newest) : INFINITY;
    case TT_PROBE_SUN:
        return tt_terrain_under_sky(&sim->terrain, at[0], at[1], at[2]);
    case TT_PROBE_GAP:
        return (float)TT_MAX(at[2] - tt_terrain_floor(&sim->terrain, at[0], at[1], at[2]), 0);
    case TT_PROBE_AIR_SPEED:
    case TT_PROBE_AIR_AHEAD:
    case TT_PROBE_AIR_LEFT:
        return feel_air(sim, bodies, agent, probe);
    default:
        return 0;
    }
}

void tt_senses_degrade(const tt_squad *squad, int agent, int pheromone, float *readings, int count)
{
    if (flawless(squad->caste->common))
        return;
    tt_random random = tt_random_make(squad->sim->seed, TT_PURPOSE('p', 'r', 'o', pheromone),
                                      (uint32_t)squad->sim->now, (uint32_t)(squad->first + agent));
    for (int i = 0; i < count; i++) {
        float u = (float)tt_random_uniform(&random);
        float v = (float)tt_random_uniform(&random);
        readings[i] = degraded(squad->caste->common, readings[i], u, v);
    }
}

float tt_senses_probe(const tt_batch *batch, int agent, tt_probe probe, int pheromone)
{
    const tt_squad *squad = batch->body;
    const tt_sim *sim = squad->sim;
    bool smells = probe == TT_PROBE_PHEROMONE || probe == TT_PROBE_FLUX;
    if (smells && (pheromone < 0 || pheromone >= sim->field_count))
        return 0;
    float value = squad->caste->body->probe(sim, squad, agent, probe, pheromone);
    if (smells)
        tt_senses_degrade(squad, agent, pheromone, &value, 1);
    return value;
}

void tt_batch_probe_pheromone(const tt_batch *batch, const int32_t *agents, int count,
                              int pheromone, float *readings)
{
    const tt_squad *squad = batch->body;
    const tt_body *body = squad->caste->body;
    if (count < FEWEST_FOR_VECTORS || !body->probe_pheromone || pheromone < 0 ||
        pheromone >= squad->sim->field_count) {
        for (int i = 0; i < count; i++)
            readings[i] = tt_senses_probe(batch, agents[i], TT_PROBE_PHEROMONE, pheromone);
        return;
    }
    body->probe_pheromone(squad->sim, squad, agents, count, pheromone, readings);
    if (!flawless(squad->caste->common))
        for (int i = 0; i < count; i++)
            tt_senses_degrade(squad, agents[i], pheromone, &readings[i], 1);
}
