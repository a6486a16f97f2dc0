#include <math.h>

#include "sim/models/flyers/drop.h"
#include "sim/models/flyers/flock.h"
#include "sim/senses.h"

#define S tt_flyer_params
static const tt_param rows[] = {
    TT_NAME(S, first_point, "", TT_LIVE,
            "The [point.NAME] to which the caste sets out; until it has one it stays at `start`."),
    TT_REAL(S, speed, "0.4", 0, 1, "cells/step", TT_LIVE, "How fast it flies at most."),
    TT_REAL(S, agility, "0.01", 0, 1, "cells/step^2", TT_ADVANCED | TT_LIVE,
            "The acceleration that an urge of 1 gives."),
    TT_REAL(S, max_acceleration, "0.15", 0, 2, "cells/step^2", TT_LIVE,
            "The most that all urges together give."),
    TT_REAL(S, separation_radius, "1", 0, 100, "cells", TT_LIVE,
            "How near another agent must be to be avoided."),
};
#undef S

/* A smaller cube holds less than half a unit of soil. */
static const float least_drop = 0.125F;

static float reach(const tt_caste *caste)
{
    return (float)((const tt_flyer_params *)caste->body_params)->separation_radius;
}

static float length_of(const float vector[3])
{
    return sqrtf(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
}

static void limit(float vector[3], float most)
{
    float length = length_of(vector), scale = length > most ? most / length : 1;
    for (int axis = 0; axis < 3; axis++)
        vector[axis] *= scale;
}

/* It rebounds from the world's faces, and rises over any soil that it meets. */
static void arrive(const tt_sim *sim, const tt_bodies *bodies, int agent, float position[3],
                   float velocity[3])
{
    int at[3];
    for (int axis = 0; axis < 3; axis++) {
        float last = (float)(sim->world->size[axis] - 1);
        if (position[axis] < 0 || position[axis] > last)
            velocity[axis] = -velocity[axis];
        position[axis] = TT_CLAMP(position[axis], 0, last);
        at[axis] = (int)(position[axis] + 0.5F);
    }
    if (tt_terrain_solid(&sim->terrain, at[0], at[1], at[2])) {
        at[2] = tt_terrain_floor(&sim->terrain, at[0], at[1], at[2]);
        position[2] = (float)at[2];
        velocity[2] = TT_MAX(velocity[2], 0);
    }
    float speed = length_of(velocity);
    for (int axis = 0; axis < 3; axis++) {
        bodies->position[axis][agent] = position[axis];
        bodies->anchor[axis][agent] = at[axis];
        if (speed > 1e-6F)
            bodies->heading[axis][agent] = velocity[axis] / speed;
    }
}

static void place(tt_sim *sim, const tt_caste *caste, int agent, const float position[3],
                  tt_random *random)
{
    (void)random;
    tt_flight *flight = (tt_flight *)(void *)caste->body_state + (agent - caste->first);
    *flight = (tt_flight){{0}};
    for (int axis = 0; axis < 3; axis++) {
        sim->swarm.all.heading[axis][agent] = axis == 0;
        sim->swarm.all.normal[axis][agent] = axis == 2;
    }
    arrive(sim, &sim->swarm.all, agent, (float[]){position[0], position[1], position[2]},
           flight->velocity);
    /* One that comes in again stays in its sub-swarm. */
    if (sim->swarm.group[agent] == 0)
        sim->swarm.group[agent] = tt_flock_of_caste(sim, caste);
}

static void sense(const tt_sim *sim, tt_squad *squad)
{
    const tt_flock *flocks = tt_flocks(sim);
    const tt_flight *flights = squad->body_state;
    tt_flyer_sensors *sensors = squad->sensors;
    float radius = reach(squad->caste);
    for (int i = 0; i < squad->bodies.count; i++) {
        const tt_flock *flock = &flocks[sim->swarm.group[squad->first + i]];
        float position[3], to_crowd[3] = {0};
        tt_bodies_get(squad->bodies.position, i, position);
        if (radius > 0)
            tt_crowd_centre(&sim->swarm.crowd, position, radius,
                            (uint32_t)(squad->first + i + sim->now), to_crowd);
        sensors[i] = (tt_flyer_sensors){.orders = flock->orders};
        for (int axis = 0; axis < 3; axis++) {
            sensors[i].to_centre[axis] = flock->centre[axis] - position[axis];
            sensors[i].to_velocity[axis] = flock->velocity[axis] - flights[i].velocity[axis];
            if (flock->has_waypoint)
                sensors[i].to_waypoint[axis] = flock->waypoint[axis] - position[axis];
            sensors[i].from_crowd[axis] = -to_crowd[axis];
        }
    }
}

static void move(const tt_sim *sim, tt_squad *squad)
{
    const tt_flyer_params *params = squad->caste->body_params;
    const tt_flyer_actuators *actuators = squad->batch.actuators;
    tt_flight *flights = squad->body_state;
    for (int i = 0; i < squad->bodies.count; i++) {
        float *velocity = flights[i].velocity, acceleration[3], position[3];
        for (int axis = 0; axis < 3; axis++)
            acceleration[axis] =
                (float)params->agility * TT_CLAMP(actuators[i].urge[axis], -1e9F, 1e9F);
        limit(acceleration, (float)params->max_acceleration);
        for (int axis = 0; axis < 3; axis++)
            velocity[axis] += acceleration[axis];
        limit(velocity, (float)params->speed * TT_CLAMP(squad->batch.pace[i], 0, 1));
        for (int axis = 0; axis < 3; axis++)
            position[axis] = squad->bodies.position[axis][i] + velocity[axis];
        arrive(sim, &squad->bodies, i, position, velocity);
    }
}

static void act(tt_sim *sim, tt_squad *squad)
{
    const tt_flyer_actuators *actuators = squad->batch.actuators;
    for (int i = 0; i < squad->bodies.count && squad->batch.building; i++) {
        if (!(actuators[i].drop_size >= least_drop) || tt_squad_fumbles(sim, squad, i))
            continue;
        tt_drop drop = {.size = TT_MIN(actuators[i].drop_size, TT_DROP_SIZE_MAX),
                        .snap = actuators[i].snap,
                        .stamp = sim->now + 1,
                        .group = sim->swarm.group[squad->first + i]};
        tt_bodies_get(squad->bodies.position, i, drop.from);
        int added = tt_drop_land(&sim->terrain, &drop);
        sim->tally.soil_added += added;
        sim->tally.deposits += added > 0;
        if (added > 0 && squad->caste->common->leaves_after_deposit)
            tt_swarm_replace(sim, squad->caste, squad->first + i);
    }
}

static float probe(const tt_sim *sim, const tt_squad *squad, int agent, tt_probe what,
                   int pheromone)
{
    if (what != TT_PROBE_PHEROMONE)
        return tt_senses_probe_place(sim, squad, agent, what);
    float position[3];
    tt_bodies_get(squad->bodies.position, agent, position);
    return tt_field_sample(&sim->fields[pheromone], position);
}

const tt_body tt_flyer = {
    .name = "flyer",
    .help = "Flies in a sub-swarm from one control point to the next, and drops material.",
    .params = TT_TABLE(tt_flyer_params, rows),
    .actions = TT_ACTION_PACE,
    .reach = reach,
    .place = place,
    .sense = sense,
    .move = move,
    .act = act,
    .probe = probe,
    .state_size = sizeof(tt_flight),
    .sensors_size = sizeof(tt_flyer_sensors),
    .actuators_size = sizeof(tt_flyer_actuators),
    .look = TT_LOOK_FLYER,
};
