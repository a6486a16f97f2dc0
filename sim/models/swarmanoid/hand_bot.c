/* The hand-bot of Dorigo et al. (2013), "Swarmanoid". It cannot move along the floor by itself. */
#include "sim/models/swarmanoid/chassis.h"
#include "sim/models/swarmanoid/motion.h"
#include "sim/models/swarmanoid/sensing.h"

static const tt_param rows[] = {
    TT_REAL(tt_robot_params, speed, "0.05", 0, 10, "m/s", TT_ADVANCED,
            "How fast its fans move it sideways on its rope."),
    TT_REAL(tt_robot_params, climb_speed, "0.1", 0.001, 10, "m/s", TT_BASIC,
            "How fast it climbs and descends."),
    TT_INT(tt_robot_params, carriers, "2", 1, 10, "foot-bots", TT_BASIC,
           "How many must grip it before it moves."),
    TT_CHASSIS_ROWS("5", "3"),
};

static bool gripped(const tt_fleet *fleet, const tt_robot *robot)
{
    tt_nearby nearby =
        tt_nearby_start(fleet, robot->at, robot->radius + TT_FOOT_BOT_GRIP + fleet->margin);
    for (const tt_robot *other; (other = tt_nearby_next(&nearby));)
        if (other->state->holds == tt_fleet_id(fleet, robot))
            return true;
    return false;
}

static void hang(tt_fleet *fleet, tt_robot *robot, const tt_robot_actuators *wish)
{
    tt_robot_state *state = robot->state;
    tt_motion_lift(fleet, robot,
                   tt_motion_limit(wish->climb, robot->params->climb_speed) * fleet->seconds);
    if (robot->z == 0) {
        state->swayed = (tt_xy){0};
        return;
    }
    tt_xy move = tt_motion_wish(fleet, robot, wish->velocity);
    move = tt_xy_sub(tt_xy_limit(tt_xy_add(state->swayed, move), TT_HAND_BOT_SWAY), state->swayed);
    move = tt_motion_slide(fleet, robot, move);
    state->swayed = tt_xy_add(state->swayed, move);
    state->moved = tt_xy_into(move, robot->heading);
}

static bool can_grasp(const tt_fleet *fleet, const tt_robot *robot)
{
    const tt_errand *errand = &fleet->errand;
    tt_xy book = tt_errand_book(errand);
    return errand->params && !errand->holder && errand->book[2] >= robot->z &&
           errand->book[2] <= robot->z + robot->height &&
           tt_xy_length(tt_xy_sub(book, robot->at)) <= TT_HAND_BOT_REACH &&
           tt_sensing_in_view(fleet, robot, book);
}

static void drive(tt_fleet *fleet, tt_robot *robot, const tt_robot_actuators *wish)
{
    tt_errand *errand = &fleet->errand;
    if (!gripped(fleet, robot))
        hang(fleet, robot, wish);
    if (wish->grip && can_grasp(fleet, robot)) {
        errand->holder = tt_fleet_id(fleet, robot);
    } else if (!wish->grip && errand->holder == tt_fleet_id(fleet, robot)) {
        errand->holder = 0;
        errand->book[2] = 0;
    }
}

const tt_chassis tt_hand_bot_chassis = {&tt_hand_bot, TT_HAND_BOT, TT_HAND_BOT_RADIUS, 0.29F,
                                        drive};

const tt_body tt_hand_bot = {
    .name = "hand-bot",
    .help = "Climbs a rope to the ceiling and grasps a book, but must be carried by foot-bots.",
    .params = TT_TABLE(tt_robot_params, rows),
    .senses = TT_SENSE_CAMERA | TT_SENSE_MESSAGES,
    .look = TT_LOOK_ROBOT,
    TT_CHASSIS_BODY,
};
