#include "sim/models/swarmanoid/sensing.h"

#include <string.h>

#include "sim/models/swarmanoid/motion.h"
#include "sim/state.h"

#define C15 0.96592583F
#define C30 0.8660254F
#define C45 0.70710678F
#define C75 0.25881905F

const tt_xy tt_robot_rays[TT_ROBOT_RAYS] = {
    {1, 0},  {C15, C75},   {C30, 0.5F},   {C45, C45},   {0.5F, C30},   {C75, C15},
    {0, 1},  {-C75, C15},  {-0.5F, C30},  {-C45, C45},  {-C30, 0.5F},  {-C15, C75},
    {-1, 0}, {-C15, -C75}, {-C30, -0.5F}, {-C45, -C45}, {-0.5F, -C30}, {-C75, -C15},
    {0, -1}, {C75, -C15},  {0.5F, -C30},  {C45, -C45},  {C30, -0.5F},  {C15, -C75},
};

static tt_xy relative(const tt_robot *robot, tt_xy at)
{
    return tt_xy_into(tt_xy_sub(at, robot->at), robot->heading);
}

/* Shortens the rays that meet a disc. */
static void cast_on_disc(tt_xy centre, float radius, float rays[TT_ROBOT_RAYS])
{
    float outside = tt_xy_dot(centre, centre) - radius * radius;
    for (int ray = 0; ray < TT_ROBOT_RAYS; ray++) {
        float along = tt_xy_dot(centre, tt_robot_rays[ray]), chord = along * along - outside;
        if (along > 0 && chord > 0)
            rays[ray] = TT_CLAMP(along - sqrtf(chord), 0, rays[ray]);
    }
}

/* The distances from a robot's centre, up to `most`. */
static void cast_rays(const tt_fleet *fleet, const tt_robot *robot, float most,
                      float rays[TT_ROBOT_RAYS])
{
    for (int ray = 0; ray < TT_ROBOT_RAYS; ray++)
        rays[ray] = most;
    if (tt_plan_clearance(&fleet->plan, robot->at) < most)
        for (int ray = 0; ray < TT_ROBOT_RAYS; ray++)
            rays[ray] = tt_plan_ray(&fleet->plan, robot->at,
                                    tt_xy_out_of(tt_robot_rays[ray], robot->heading), most);
    tt_nearby nearby = tt_nearby_start(fleet, robot->at, most + fleet->margin);
    for (const tt_robot *other; (other = tt_nearby_next(&nearby));) {
        tt_xy offset = tt_xy_sub(other->at, robot->at);
        float reach = most + other->radius;
        if (tt_xy_dot(offset, offset) < reach * reach && tt_robots_level(robot, other) &&
            !tt_robots_joined(fleet, robot, other))
            cast_on_disc(tt_xy_into(offset, robot->heading), other->radius, rays);
    }
}

static void read_proximity(const tt_fleet *fleet, const tt_robot *robot, float *readings)
{
    float range = (float)robot->params->proximity_range, most = robot->radius + range;
    cast_rays(fleet, robot, most, readings);
    for (int ray = 0; ray < TT_ROBOT_RAYS; ray++)
        readings[ray] = TT_MIN((most - readings[ray]) / range, 1);
}

static uint8_t read_ground(const tt_fleet *fleet, const tt_robot *robot)
{
    unsigned bits = 0;
    for (int i = 0; i < TT_ROBOT_GROUND_SENSORS; i++) {
        tt_xy rim = tt_xy_scale(tt_xy_out_of(tt_robot_rays[3 * i], robot->heading), robot->radius);
        bits |= (unsigned)tt_errand_in_nest(&fleet->errand, tt_xy_add(robot->at, rim)) << i;
    }
    return (uint8_t)bits;
}

/* Most robots are in the cell that they were in a step ago, so the answers are kept. */
static bool in_sight(const tt_fleet *fleet, const tt_robot *robot, const tt_robot *other)
{
    tt_sight_line *line =
        &fleet->sight_lines[robot - fleet->robots][(other - fleet->robots) % TT_SIGHT_LINES];
    if (line->from != robot->cell || line->to != other->cell)
        *line = (tt_sight_line){robot->cell, other->cell,
                                tt_plan_sees(&fleet->plan, robot->cell, other->cell)};
    return line->clear;
}

bool tt_sensing_in_view(const tt_fleet *fleet, const tt_robot *robot, tt_xy at)
{
    const tt_plan *plan = &fleet->plan;
    return tt_xy_length(tt_xy_sub(at, robot->at)) <= robot->params->camera_range &&
           tt_plan_sees(plan, tt_plan_cell(plan, robot->at), tt_plan_cell(plan, at));
}

/* Where a reading goes in a list that keeps the nearest `most`; -1 if nowhere. */
static int admit(float *distances, int *count, int most, float distance)
{
    int place = *count;
    if (*count < most) {
        ++*count;
    } else {
        place = 0;
        for (int i = 1; i < most; i++)
            place = distances[i] > distances[place] ? i : place;
        if (distances[place] <= distance)
            return -1;
    }
    distances[place] = distance;
    return place;
}

static void read_lights(const tt_fleet *fleet, const tt_robot *robot, tt_robot_sensors *sensors)
{
    float distances[TT_ROBOT_MOST_SEEN] = {0}, range = (float)robot->params->camera_range;
    tt_nearby nearby = tt_nearby_start(fleet, robot->at, range);
    for (const tt_robot *other; (other = tt_nearby_next(&nearby));) {
        if (other == robot || !other->state->colour)
            continue;
        tt_xy at = relative(robot, other->at);
        float distance = tt_xy_length(at);
        if (distance > range || !in_sight(fleet, robot, other))
            continue;
        int place = admit(distances, &sensors->light_count, TT_ROBOT_MOST_SEEN, distance);
        if (place >= 0)
            sensors->lights[place] = (tt_light_seen){at, other->state->colour};
    }
}

static void read_camera(const tt_fleet *fleet, const tt_robot *robot, tt_robot_sensors *sensors)
{
    const tt_errand *errand = &fleet->errand;
    /* An eye-bot's camera is under it. */
    if (robot->kind == TT_EYE_BOT && robot->z == 0)
        return;
    read_lights(fleet, robot, sensors);
    if (!errand->params || robot->kind == TT_FOOT_BOT)
        return;
    tt_xy book = tt_errand_book(errand);
    if (tt_sensing_in_view(fleet, robot, book))
        sensors->book = (tt_thing_seen){true, relative(robot, book), errand->book[2] - robot->z};
    if (robot->kind == TT_EYE_BOT && tt_sensing_in_view(fleet, robot, errand->nest))
        sensors->nest = (tt_thing_seen){true, relative(robot, errand->nest), -robot->z};
}

/* Of the low 16 bits: uniform, with the mean 0 and the deviation 1. */
static float scatter(uint32_t bits)
{
    return ((float)(bits & 0xffff) - 32767.5F) * (1.7320508F / 32768);
}

static void read_messages(const tt_fleet *fleet, const tt_robot *robot, tt_robot_sensors *sensors)
{
    const tt_fleet_params *params = fleet->params;
    float distances[TT_ROBOT_MOST_HEARD], range = (float)robot->params->message_range;
    tt_random random = tt_random_make(fleet->sim->seed, TT_PURPOSE('h', 'e', 'a', 'r'),
                                      (uint32_t)fleet->sim->now, (uint32_t)robot->agent);
    tt_nearby nearby = tt_nearby_start(fleet, robot->at, range);
    for (const tt_robot *other; (other = tt_nearby_next(&nearby));) {
        if (other == robot || !other->state->sending)
            continue;
        tt_xy at = relative(robot, other->at);
        float up = other->z - robot->z, distance = sqrtf(tt_xy_dot(at, at) + up * up);
        if (distance > range || (params->line_of_sight && !in_sight(fleet, robot, other)))
            continue;
        uint32_t level = tt_random_bits(&random);
        uint32_t rest = tt_random_bits(&random);
        if ((rest >> 16) < params->message_loss * 65536)
            continue;
        int place = admit(distances, &sensors->heard_count, TT_ROBOT_MOST_HEARD, distance);
        if (place < 0)
            continue;
        float noise = (float)params->position_noise * distance;
        tt_heard *heard = &sensors->heard[place];
        heard->at = (tt_xy){at.x + noise * scatter(level), at.y + noise * scatter(level >> 16)};
        heard->up = up + noise * scatter(rest);
        heard->range = tt_xy_length(heard->at);
        heard->sender = tt_fleet_id(fleet, other);
        memcpy(heard->data, other->state->message, sizeof heard->data);
    }
}

static void read_self(const tt_fleet *fleet, const tt_robot *robot, tt_robot_sensors *sensors)
{
    const tt_robot_state *state = robot->state;
    sensors->id = tt_fleet_id(fleet, robot);
    sensors->seconds = fleet->seconds;
    sensors->speed = (float)robot->params->speed;
    sensors->scanner_range = (float)robot->params->scanner_range;
    sensors->moved = state->moved;
    sensors->turned = state->turned;
    sensors->altitude = robot->z;
    sensors->headroom = tt_motion_headroom(fleet, robot);
    sensors->flight = TT_MAX((float)robot->params->endurance - state->flown, 0);
    sensors->gripping = state->holds || fleet->errand.holder == sensors->id;
}

void tt_sensing_read(const tt_fleet *fleet, const tt_robot *robot, uint32_t senses,
                     tt_robot_sensors *sensors)
{
    read_self(fleet, robot, sensors);
    sensors->nest = sensors->book = (tt_thing_seen){0};
    sensors->light_count = sensors->heard_count = 0;
    sensors->ground = senses & TT_SENSE_GROUND ? read_ground(fleet, robot) : 0;
    if (senses & TT_SENSE_PROXIMITY)
        read_proximity(fleet, robot, sensors->proximity);
    if (senses & TT_SENSE_SCANNER)
        cast_rays(fleet, robot, sensors->scanner_range, sensors->scanner);
    if (senses & TT_SENSE_CAMERA)
        read_camera(fleet, robot, sensors);
    if (senses & TT_SENSE_MESSAGES)
        read_messages(fleet, robot, sensors);
}
