/* The simplified boids of Truman, Seitz and von Mammen: five urges, each of length 1 times its
 * weight, with the whole sub-swarm as the neighbourhood. */
#include <math.h>

#include "termitune/common/maths.h"
#include "termitune/sim/bodies/flyer.h"
#include "termitune/sim/strategy.h"

typedef struct boid {
    double cohesion_urge, alignment_urge, separation_urge, target_urge, random_urge;
    double drop_interval, drop_size;
    int snap;
} boid;

static const tt_param rows[] = {
    TT_REAL(boid, cohesion_urge, "2", 0, 1000, "", TT_LIVE | TT_NONLOCAL,
            "Towards its sub-swarm's centre."),
    TT_REAL(boid, alignment_urge, "1", 0, 1000, "", TT_LIVE | TT_NONLOCAL,
            "Towards its sub-swarm's mean velocity."),
    TT_REAL(boid, separation_urge, "1", 0, 1000, "", TT_LIVE, "Away from those too near."),
    TT_REAL(boid, target_urge, "2", 0, 1000, "", TT_LIVE | TT_NONLOCAL,
            "Towards its sub-swarm's control point."),
    TT_REAL(boid, random_urge, "1", 0, 1000, "", TT_LIVE, "In a new random direction each step."),
    TT_REAL(boid, drop_interval, "10", 1, 1e6, "steps", TT_LIVE, "The time between two drops."),
    TT_REAL(boid, drop_size, "1", 0, TT_DROP_SIZE_MAX, "cells", TT_LIVE,
            "The edge of the cube that it drops; 0 for none."),
    TT_SWITCH(boid, snap, "off", TT_LIVE, "Cubes fall into a grid of their own size."),
};

typedef struct memory {
    float left; /* the share of the interval until its next drop; 0 before its first step */
} memory;

static tt_needs needs(const tt_caste_params *params)
{
    (void)params;
    return (tt_needs){0};
}

static void add_urge(float urge[3], const float towards[3], float weight)
{
    float square = towards[0] * towards[0] + towards[1] * towards[1] + towards[2] * towards[2];
    float scale = square > 1e-12F ? weight / sqrtf(square) : 0;
    for (int axis = 0; axis < 3; axis++)
        urge[axis] += towards[axis] * scale;
}

static void steer(const tt_batch *batch, int agent, const float settings[TT_ORDERS], float urge[3])
{
    const tt_flyer_sensors *sensors = (const tt_flyer_sensors *)batch->sensors + agent;
    const float whim[3] = {batch->random[0][agent] - 0.5F, batch->random[1][agent] - 0.5F,
                           batch->random[2][agent] - 0.5F};
    add_urge(urge, sensors->to_centre, settings[TT_ORDER_COHESION]);
    add_urge(urge, sensors->to_velocity, settings[TT_ORDER_ALIGNMENT]);
    add_urge(urge, sensors->from_crowd, settings[TT_ORDER_SEPARATION]);
    add_urge(urge, sensors->to_waypoint, settings[TT_ORDER_TARGET]);
    add_urge(urge, whim, settings[TT_ORDER_RANDOM]);
}

/* Each starts at its own point of the interval, so that the swarm's drops fall evenly. */
static bool drop_is_due(memory *clock, float interval, float random)
{
    if (!(clock->left > 0))
        clock->left = 1 - random;
    clock->left -= 1 / TT_MAX(interval, 1);
    bool due = clock->left <= 0;
    clock->left += (float)due;
    return due;
}

static void decide(const tt_batch *batch)
{
    const boid *p = batch->params.own;
    const double own[TT_ORDERS] = {
        p->cohesion_urge, p->alignment_urge, p->separation_urge, p->target_urge,
        p->random_urge,   p->drop_interval,  p->drop_size,       p->snap};
    const tt_flyer_sensors *sensors = batch->sensors;
    tt_flyer_actuators *actuators = batch->actuators;
    memory *clocks = batch->memory;
    for (int i = 0; i < batch->count; i++) {
        float settings[TT_ORDERS];
        for (int k = 0; k < TT_ORDERS; k++)
            settings[k] = sensors[i].orders[k] >= 0 ? sensors[i].orders[k] : (float)own[k];
        steer(batch, i, settings, actuators[i].urge);
        if (drop_is_due(&clocks[i], settings[TT_ORDER_DROP_INTERVAL], batch->random[0][i]))
            actuators[i].drop_size = settings[TT_ORDER_DROP_SIZE];
        actuators[i].snap = settings[TT_ORDER_SNAP] > 0;
    }
}

const tt_strategy tt_boid = {
    .size = sizeof(tt_strategy),
    .name = "boid",
    .help = "Flocks towards control points, and drops material at an interval.",
    .body = "flyer",
    .params = TT_TABLE(boid, rows),
    .memory_size = sizeof(memory),
    .needs = needs,
    .decide = decide,
};
