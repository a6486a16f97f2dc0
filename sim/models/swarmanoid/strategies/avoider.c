/* The usual benchmark of robot simulators: drive straight, and turn away from whatever is near. */
#include "sim/models/swarmanoid/strategies/steering.h"

typedef struct params {
    double cruise, tolerance;
} params;

static const tt_param rows[] = {
    TT_REAL(params, cruise, "0.1", 0, 10, "m/s", TT_LIVE, "The speed at which it drives."),
    TT_REAL(params, tolerance, "0.1", 0, 24, "", TT_LIVE,
            "It turns once the proximity readings ahead, summed as vectors, exceed this."),
};

static tt_needs needs(const tt_caste_params *caste)
{
    (void)caste;
    return (tt_needs){.senses = TT_SENSE_PROXIMITY};
}

static void decide(const tt_batch *batch)
{
    const params *p = batch->params.own;
    const tt_robot_sensors *sensors = batch->sensors;
    tt_robot_actuators *actuators = batch->actuators;
    int8_t *turning = batch->memory;
    for (int i = 0; i < batch->count; i++) {
        tt_xy sum = {0};
        for (int ray = 0; ray < TT_ROBOT_RAYS; ray++)
            if (tt_robot_rays[ray].x > 0)
                sum = tt_xy_add(sum, tt_xy_scale(tt_robot_rays[ray], sensors[i].proximity[ray]));
        /* It turns one way until it is clear, or it would dither in a corner. */
        if (sum.x <= p->tolerance)
            turning[i] = 0;
        else if (!turning[i])
            turning[i] = sum.y > 0 ? -1 : 1;
        actuators[i].left = turning[i] > 0 ? -(float)p->cruise : (float)p->cruise;
        actuators[i].right = turning[i] < 0 ? -(float)p->cruise : (float)p->cruise;
    }
}

const tt_strategy tt_avoider = {
    .size = sizeof(tt_strategy),
    .name = "avoider",
    .help = "A foot-bot that drives straight and turns away from walls and other robots.",
    .body = "foot-bot",
    .params = TT_TABLE(params, rows),
    .memory_size = sizeof(int8_t),
    .needs = needs,
    .decide = decide,
};
