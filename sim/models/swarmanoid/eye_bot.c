/* The eye-bot of Dorigo et al. (2013), "Swarmanoid". It flies in any direction without turning. */
#include "sim/models/swarmanoid/chassis.h"
#include "sim/models/swarmanoid/motion.h"
#include "sim/state.h"

static const tt_param rows[] = {
    TT_REAL(tt_robot_params, speed, "1", 0, 10, "m/s", TT_BASIC, "Its highest speed in flight."),
    TT_REAL(tt_robot_params, climb_speed, "0.5", 0.001, 10, "m/s", TT_ADVANCED,
            "How fast it rises and sinks."),
    TT_REAL(tt_robot_params, endurance, "600", 0, 1e6, "s", TT_BASIC,
            "The time in flight that its battery allows; at the ceiling it spends none."),
    TT_REAL(tt_robot_params, drift, "0.05", 0, 10, "m/s", TT_ADVANCED,
            "The speed of the random drift in flight, which its odometry misses."),
    TT_REAL(tt_robot_params, scanner_range, "4", 0.1, 100, "m", TT_ADVANCED,
            "How far from its centre the distance scanner reaches."),
    TT_CHASSIS_ROWS("12", "2.5"),
};

static tt_xy draw_drift(const tt_fleet *fleet, const tt_robot *robot)
{
    tt_random random = tt_random_make(fleet->sim->seed, TT_PURPOSE('g', 'u', 's', 't'),
                                      (uint32_t)fleet->sim->now, (uint32_t)robot->agent);
    return tt_xy_scale(tt_robot_rays[tt_random_below(&random, TT_ROBOT_RAYS)],
                       (float)robot->params->drift * fleet->seconds);
}

static bool above_a_foot_bot(const tt_fleet *fleet, const tt_robot *robot)
{
    tt_nearby nearby = tt_nearby_start(fleet, robot->at, robot->radius + fleet->margin);
    for (const tt_robot *other; (other = tt_nearby_next(&nearby));)
        if (other->kind == TT_FOOT_BOT &&
            tt_xy_length(tt_xy_sub(other->at, robot->at)) < robot->radius)
            return true;
    return false;
}

static void fly(tt_fleet *fleet, tt_robot *robot, const tt_robot_actuators *wish)
{
    robot->state->flown += fleet->seconds;
    fleet->errand.flown++;
    bool attached = tt_motion_headroom(fleet, robot) == 0;
    tt_motion_lift(fleet, robot,
                   tt_motion_limit(wish->climb, robot->params->climb_speed) * fleet->seconds);
    if (attached && tt_motion_headroom(fleet, robot) > 0)
        fleet->errand.reliefs += above_a_foot_bot(fleet, robot);
    if (robot->z == 0)
        return;
    tt_xy drift = draw_drift(fleet, robot);
    tt_xy move = tt_xy_add(tt_motion_wish(fleet, robot, wish->velocity), drift);
    move = tt_motion_slide(fleet, robot, move);
    robot->state->moved = tt_xy_into(tt_xy_sub(move, drift), robot->heading);
}

static void drive(tt_fleet *fleet, tt_robot *robot, const tt_robot_actuators *wish)
{
    if (wish->fly && robot->state->flown < robot->params->endurance)
        fly(fleet, robot, wish);
    else if (tt_motion_headroom(fleet, robot) > 0)
        tt_motion_lift(fleet, robot, -(float)robot->params->climb_speed * fleet->seconds);
}

const tt_chassis tt_eye_bot_chassis = {&tt_eye_bot, TT_EYE_BOT, TT_EYE_BOT_RADIUS,
                                       TT_EYE_BOT_HEIGHT, drive};

const tt_body tt_eye_bot = {
    .name = "eye-bot",
    .help = "Flies while its battery lasts, attaches to the ceiling, and looks down.",
    .params = TT_TABLE(tt_robot_params, rows),
    .senses = TT_SENSE_SCANNER | TT_SENSE_CAMERA | TT_SENSE_MESSAGES,
    .look = TT_LOOK_FLYER,
    TT_CHASSIS_BODY,
};
