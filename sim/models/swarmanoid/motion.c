#include "sim/models/swarmanoid/motion.h"

/* The gap, in metres, that counts as contact. It is well above the rounding of a position. */
#define TOUCH 1e-3F

/* Whether a robot would hit something at `to`, and in which direction. Where it overlaps something
 * already, as after a timed shape, it may still move away. */
static bool hits(const tt_fleet *fleet, const tt_robot *robot, tt_xy to, tt_xy *towards)
{
    tt_xy ignored;
    float gap = tt_plan_nearest(&fleet->plan, to, robot->radius, towards);
    if (gap < robot->radius &&
        gap <= tt_plan_nearest(&fleet->plan, robot->at, robot->radius, &ignored))
        return true;
    tt_nearby nearby = tt_nearby_start(fleet, to, robot->radius + fleet->margin);
    for (const tt_robot *other; (other = tt_nearby_next(&nearby));) {
        tt_xy offset = tt_xy_sub(other->at, to), before = tt_xy_sub(other->at, robot->at);
        float square = tt_xy_dot(offset, offset), least = robot->radius + other->radius;
        if (square < least * least && square <= tt_xy_dot(before, before) &&
            tt_robots_level(robot, other) && !tt_robots_joined(fleet, robot, other)) {
            *towards = tt_xy_unit(before);
            return true;
        }
    }
    return false;
}

bool tt_motion_fits(const tt_fleet *fleet, const tt_robot *robot, tt_xy at)
{
    tt_xy ignored;
    if (tt_plan_nearest(&fleet->plan, at, robot->radius, &ignored) < robot->radius)
        return false;
    tt_nearby nearby = tt_nearby_start(fleet, at, robot->radius + fleet->margin);
    for (const tt_robot *other; (other = tt_nearby_next(&nearby));)
        if (other != robot && tt_robots_level(robot, other) &&
            tt_xy_length(tt_xy_sub(other->at, at)) < robot->radius + other->radius)
            return false;
    return true;
}

static bool any_hits(const tt_fleet *fleet, const tt_robot *robot, tt_xy move, tt_xy *towards)
{
    for (; robot; robot = robot->next_carrier)
        if (hits(fleet, robot, tt_xy_add(robot->at, move), towards))
            return true;
    return false;
}

tt_xy tt_motion_slide(tt_fleet *fleet, tt_robot *robot, tt_xy move)
{
    tt_xy towards = {0};
    if (move.x == 0 && move.y == 0)
        return move;
    if (any_hits(fleet, robot, move, &towards)) {
        move = tt_xy_sub(move, tt_xy_scale(towards, tt_xy_dot(move, towards)));
        if (any_hits(fleet, robot, move, &towards))
            return (tt_xy){0};
    }
    for (; robot; robot = robot->next_carrier)
        robot->at = tt_xy_add(robot->at, move);
    return move;
}

float tt_motion_headroom(const tt_fleet *fleet, const tt_robot *robot)
{
    float gap = fleet->ceiling - robot->height - robot->z;
    return gap > TOUCH ? gap : 0;
}

void tt_motion_lift(const tt_fleet *fleet, tt_robot *robot, float rise)
{
    tt_robot lifted = *robot;
    lifted.z = TT_CLAMP(robot->z + rise, 0, fleet->ceiling - robot->height);
    if (lifted.z == robot->z)
        return;
    tt_nearby nearby = tt_nearby_start(fleet, robot->at, robot->radius + fleet->margin);
    for (const tt_robot *other; (other = tt_nearby_next(&nearby));)
        if (other != robot && (other->z > robot->z) == (rise > 0) &&
            tt_robots_level(&lifted, other) &&
            tt_xy_length(tt_xy_sub(other->at, robot->at)) < robot->radius + other->radius - TOUCH)
            return;
    robot->z = lifted.z;
}

int tt_motion_carriers(const tt_robot *hand_bot)
{
    int count = 0;
    for (const tt_robot *carrier = hand_bot; (carrier = carrier->next_carrier);)
        count++;
    return count;
}

static void carry(tt_fleet *fleet, tt_robot *hand_bot)
{
    tt_xy sum = {0};
    for (const tt_robot *carrier = hand_bot; (carrier = carrier->next_carrier);)
        sum = tt_xy_add(sum, carrier->pull);
    tt_xy move =
        tt_motion_slide(fleet, hand_bot, tt_xy_scale(sum, 1 / (float)tt_motion_carriers(hand_bot)));
    for (tt_robot *robot = hand_bot; robot; robot = robot->next_carrier) {
        tt_xy before = tt_xy_into(robot->heading, robot->state->turned);
        robot->state->moved = tt_xy_into(move, before);
        tt_fleet_publish(fleet, robot);
    }
}

void tt_motion_carry(tt_fleet *fleet)
{
    for (tt_robot *robot = fleet->robots; robot < fleet->robots + fleet->count; robot++)
        if (robot->kind == TT_HAND_BOT && tt_motion_carriers(robot) >= robot->params->carriers)
            carry(fleet, robot);
}

tt_xy tt_motion_wish(const tt_fleet *fleet, const tt_robot *robot, tt_xy velocity)
{
    const double finite = 1e6;
    velocity = (tt_xy){tt_motion_limit(velocity.x, finite), tt_motion_limit(velocity.y, finite)};
    velocity = tt_xy_limit(velocity, (float)robot->params->speed);
    return tt_xy_scale(tt_xy_out_of(velocity, robot->heading), fleet->seconds);
}
