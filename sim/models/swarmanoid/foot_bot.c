/* The foot-bot of Dorigo et al. (2013), "Swarmanoid". */
#include "sim/models/swarmanoid/chassis.h"
#include "sim/models/swarmanoid/motion.h"

static const tt_param rows[] = {
    TT_REAL(tt_robot_params, speed, "0.3", 0, 10, "m/s", TT_BASIC, "A treel's highest speed."),
    TT_REAL(tt_robot_params, proximity_range, "0.1", 0.001, 10, "m", TT_ADVANCED,
            "How far from its rim the proximity sensors reach."),
    TT_REAL(tt_robot_params, scanner_range, "1.5", 0.1, 100, "m", TT_ADVANCED,
            "How far from its centre the distance scanner reaches."),
    TT_CHASSIS_ROWS("5", "2"),
};

/* The gripper turns about the body, so a hand-bot on any side will do. */
static int32_t within_grip(const tt_fleet *fleet, const tt_robot *robot)
{
    float reach = robot->radius + TT_FOOT_BOT_GRIP;
    tt_nearby nearby = tt_nearby_start(fleet, robot->at, reach + fleet->margin);
    for (const tt_robot *other; (other = tt_nearby_next(&nearby));)
        if (other->kind == TT_HAND_BOT && other->z == 0 &&
            tt_xy_length(tt_xy_sub(other->at, robot->at)) <= reach + other->radius)
            return tt_fleet_id(fleet, other);
    return 0;
}

/* Sets the heading and its odometry, and returns the chord of the arc that the treels drive. */
static tt_xy roll(const tt_fleet *fleet, tt_robot *robot, const tt_robot_actuators *wish)
{
    float left = tt_motion_limit(wish->left, robot->params->speed) * fleet->seconds;
    float right = tt_motion_limit(wish->right, robot->params->speed) * fleet->seconds;
    float half_angle = (right - left) / (2 * TT_FOOT_BOT_TRACK), length = (left + right) / 2;
    robot->state->turned = (tt_xy){1, 0};
    if (half_angle == 0)
        return tt_xy_scale(robot->heading, length);
    tt_xy half = {(float)tt_cos(half_angle), (float)tt_sin(half_angle)};
    tt_xy midway = tt_xy_out_of(half, robot->heading);
    robot->state->turned = tt_xy_out_of(half, half);
    robot->heading = tt_xy_unit(tt_xy_out_of(half, midway));
    return tt_xy_scale(midway, length * half.y / half_angle);
}

static void drive(tt_fleet *fleet, tt_robot *robot, const tt_robot_actuators *wish)
{
    tt_robot_state *state = robot->state;
    if (!wish->grip)
        state->holds = 0;
    else if (!state->holds)
        state->holds = within_grip(fleet, robot);
    tt_xy heading = robot->heading, move = roll(fleet, robot, wish);
    if (!state->holds) {
        state->moved = tt_xy_into(tt_motion_slide(fleet, robot, move), heading);
        return;
    }
    tt_robot *hand_bot = &fleet->robots[state->holds - 1];
    robot->pull = move;
    robot->next_carrier = hand_bot->next_carrier;
    hand_bot->next_carrier = robot;
}

const tt_chassis tt_foot_bot_chassis = {&tt_foot_bot, TT_FOOT_BOT, TT_FOOT_BOT_RADIUS, 0.28F,
                                        drive};

const tt_body tt_foot_bot = {
    .name = "foot-bot",
    .help = "Drives on two treels, senses all round, and grips a hand-bot to carry it.",
    .params = TT_TABLE(tt_robot_params, rows),
    .senses = TT_SENSE_PROXIMITY | TT_SENSE_SCANNER | TT_SENSE_GROUND | TT_SENSE_CAMERA |
              TT_SENSE_MESSAGES,
    .look = TT_LOOK_ROBOT,
    TT_CHASSIS_BODY,
};
