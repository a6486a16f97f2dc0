#include "sim/models/swarmanoid/strategies/steering.h"

/* In seconds: after these a robot tries a random direction, and the other way round. */
#define LONGEST_STALL 1.5F
#define LONGEST_DETOUR 8.0F

typedef struct obstacles {
    int count;
    tt_xy points[TT_ROBOT_RAYS];
    float radius, ahead;
} obstacles;

static void gather(const tt_robot_sensors *sensors, const tt_course *course, obstacles *all)
{
    all->count = 0;
    all->radius = course->radius;
    all->ahead = TT_MIN(course->lookahead, tt_xy_length(course->goal));
    for (int ray = 0; ray < TT_ROBOT_RAYS; ray++) {
        tt_xy point =
            tt_xy_sub(tt_xy_scale(tt_robot_rays[ray], sensors->scanner[ray]), course->centre);
        if (sensors->scanner[ray] < sensors->scanner_range &&
            tt_xy_length(point) < all->ahead + all->radius)
            all->points[all->count++] = point;
    }
}

static bool is_free(const obstacles *all, tt_xy direction)
{
    for (int i = 0; i < all->count; i++) {
        tt_xy point = tt_xy_into(all->points[i], direction);
        float chord = all->radius * all->radius - point.y * point.y;
        if (point.x > 0 && chord > 0 && point.x - sqrtf(chord) < all->ahead)
            return false;
    }
    return true;
}

static tt_xy turned(tt_xy direction, int rays)
{
    return tt_xy_out_of(tt_robot_rays[(rays + TT_ROBOT_RAYS) % TT_ROBOT_RAYS], direction);
}

/* It keeps to the side that it chose, or it would dither before a wide obstacle. */
static tt_xy go_round(tt_helm *helm, const obstacles *all, tt_xy direct, int first_side)
{
    for (int rays = 1; helm->side && rays <= TT_ROBOT_RAYS / 3; rays++) {
        tt_xy direction = turned(direct, helm->side > 0 ? rays : -rays);
        if (is_free(all, direction))
            return direction;
    }
    for (int rays = 1; rays <= TT_ROBOT_RAYS / 2; rays++)
        for (int side = first_side, tries = 0; tries < 2; tries++, side = -side)
            if (is_free(all, turned(direct, side * rays))) {
                helm->side = side;
                return turned(direct, side * rays);
            }
    return direct;
}

static bool escaping(tt_helm *helm, const tt_robot_sensors *sensors, float chance)
{
    const float crawl = 0.02F; /* m/s */
    bool still = tt_xy_length(sensors->moved) < crawl * sensors->seconds;
    helm->escape = tt_xy_into(helm->escape, sensors->turned);
    helm->stalled = still || helm->stalled < 0 ? helm->stalled + sensors->seconds : 0;
    if (helm->stalled > LONGEST_STALL) {
        helm->stalled = -LONGEST_STALL;
        helm->escape = tt_any_direction(chance);
    }
    return helm->stalled < 0;
}

tt_xy tt_steer(tt_helm *helm, const tt_robot_sensors *sensors, const tt_course *course,
               float chance)
{
    if (escaping(helm, sensors, chance))
        return helm->escape;
    obstacles all;
    gather(sensors, course, &all);
    tt_xy direct = tt_xy_unit(course->goal);
    if (is_free(&all, direct)) {
        helm->side = 0;
        helm->detour = 0;
        return direct;
    }
    helm->detour += sensors->seconds;
    if (helm->detour > LONGEST_DETOUR) {
        helm->side = helm->side < 0 ? 1 : -1;
        helm->detour = -LONGEST_DETOUR * chance;
    }
    return go_round(helm, &all, direct, chance < 0.5F ? 1 : -1);
}

void tt_drive(const tt_robot_sensors *sensors, tt_xy velocity, tt_robot_actuators *actuators)
{
    velocity = tt_xy_limit(velocity, sensors->speed);
    if (velocity.x == 0 && velocity.y == 0)
        return;
    /* The sine of the angle still to turn stands in for the angle. */
    tt_xy direction = tt_xy_unit(velocity);
    float turn = velocity.x < 0 ? -direction.y : direction.y;
    float spin = turn * TT_FOOT_BOT_TRACK / 2 / sensors->seconds;
    spin = TT_CLAMP(spin, -sensors->speed, sensors->speed);
    float spare = sensors->speed - fabsf(spin), forward = TT_CLAMP(velocity.x, -spare, spare);
    actuators->left = forward - spin;
    actuators->right = forward + spin;
}
