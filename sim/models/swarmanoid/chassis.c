#include "sim/models/swarmanoid/chassis.h"

#include <string.h>

#include "sim/models/swarmanoid/motion.h"
#include "sim/models/swarmanoid/sensing.h"
#include "sim/state.h"

/* From a TT_SENSE_ bit to tt_robot_state::unused. */
enum { SENSE_SHIFT = 16 };

const tt_chassis *tt_chassis_of(const tt_body *body)
{
    const tt_chassis *const all[] = {&tt_foot_bot_chassis, &tt_eye_bot_chassis,
                                     &tt_hand_bot_chassis};
    for (size_t i = 0; i < TT_COUNT(all); i++)
        if (all[i]->body == body)
            return all[i];
    return NULL;
}

/* The fleet has a grid of its own. */
float tt_chassis_reach(const tt_caste *caste)
{
    (void)caste;
    return 0;
}

static tt_xy draw_direction(tt_random *random)
{
    double angle = 2 * TT_PI * tt_random_uniform(random);
    return (tt_xy){(float)tt_cos(angle), (float)tt_sin(angle)};
}

/* A free place, ever further from the one wanted, and at first not behind a wall. */
static tt_xy find_room(const tt_fleet *fleet, const tt_robot *robot, tt_xy wanted,
                       tt_random *random)
{
    enum { TRIES_IN_SIGHT = 100, TRIES = 2000 };
    const tt_plan *plan = &fleet->plan;
    float across = (float)TT_MAX(plan->nx, plan->ny) * plan->scale;
    for (int tries = 0; tries < TRIES; tries++) {
        float distance = TT_MIN((float)tries * robot->radius / 2, across);
        distance *= (float)tt_random_uniform(random);
        tt_xy at = tt_xy_add(wanted, tt_xy_scale(draw_direction(random), distance));
        if (tt_plan_clearance(plan, at) >= 0 && tt_motion_fits(fleet, robot, at) &&
            (tries >= TRIES_IN_SIGHT ||
             tt_plan_sees(plan, tt_plan_cell(plan, wanted), tt_plan_cell(plan, at))))
            return at;
    }
    return wanted;
}

void tt_chassis_place(tt_sim *sim, const tt_caste *caste, int agent, const float position[3],
                      tt_random *random)
{
    tt_fleet *fleet = tt_fleet_of(sim);
    tt_robot *robot = tt_fleet_robot(fleet, caste, agent);
    tt_xy wanted = tt_xy_scale((tt_xy){position[0], position[1]}, fleet->plan.scale);
    robot->heading = draw_direction(random);
    robot->at = find_room(fleet, robot, wanted, random);
    robot->state->turned = (tt_xy){1, 0};
    tt_fleet_file(fleet, robot);
    tt_fleet_publish(fleet, robot);
}

void tt_chassis_sense(const tt_sim *sim, tt_squad *squad)
{
    const tt_fleet *fleet = tt_fleet_of(sim);
    const tt_robot *robots = tt_fleet_robot(fleet, squad->caste, squad->first);
    tt_robot_sensors *sensors = squad->sensors;
    uint32_t senses = tt_errand_over(&fleet->errand) ? 0 : squad->caste->needs.senses;
    for (int i = 0; i < squad->bodies.count; i++) {
        uint32_t unused = (uint32_t)robots[i].state->unused << SENSE_SHIFT;
        tt_sensing_read(fleet, &robots[i], senses & ~unused, &sensors[i]);
    }
}

/* Robots stand in each other's way, so they move in their order, in tt_chassis_act. */
void tt_chassis_move(const tt_sim *sim, tt_squad *squad)
{
    (void)sim;
    (void)squad;
}

void tt_chassis_act(tt_sim *sim, tt_squad *squad)
{
    tt_fleet *fleet = tt_fleet_of(sim);
    if (tt_errand_over(&fleet->errand))
        return;
    const tt_chassis *chassis = tt_chassis_of(squad->caste->body);
    tt_robot *robots = tt_fleet_robot(fleet, squad->caste, squad->first);
    const tt_robot_actuators *wishes = squad->batch.actuators;
    for (int i = 0; i < squad->bodies.count; i++) {
        tt_robot_state *state = robots[i].state;
        memcpy(state->message, wishes[i].message, sizeof state->message);
        state->sending = wishes[i].send;
        state->colour = wishes[i].colour;
        state->unused = (uint16_t)(wishes[i].unused >> SENSE_SHIFT);
        state->moved = (tt_xy){0};
        chassis->drive(fleet, &robots[i], &wishes[i]);
        tt_fleet_publish(fleet, &robots[i]);
    }
}

/* Robots have none of the termites' senses. */
float tt_chassis_probe(const tt_sim *sim, const tt_squad *squad, int agent, tt_probe probe,
                       int pheromone)
{
    (void)sim;
    (void)squad;
    (void)agent;
    (void)probe;
    (void)pheromone;
    return 0;
}

static tt_status check_world(const tt_config *config, const tt_chassis *chassis, tt_error *error)
{
    const tt_world_params *world = tt_config_values(config, "world", &tt_world_table);
    const tt_fleet_params *robots = tt_config_values(config, "robots", &tt_fleet_table);
    if (world->roughness != 0)
        return TT_FAIL_KEY(error, "world", "roughness", "%ss need a flat floor",
                           chassis->body->name);
    if (world->ground >= world->size[2])
        return TT_FAIL_KEY(error, "world", "ground", "the robots' floor is above the world");
    double headroom = (world->size[2] - world->ground - 0.5) * world->metres_per_cell;
    if (chassis->kind != TT_FOOT_BOT && robots->ceiling > headroom + 1e-9)
        return TT_FAIL_KEY(error, "robots", "ceiling",
                           "%g m does not fit: the world ends %g m above the floor",
                           robots->ceiling, headroom);
    return TT_OK;
}

tt_status tt_chassis_check(const tt_config *config, const tt_caste *caste, tt_error *error)
{
    const tt_world_params *world = tt_config_values(config, "world", &tt_world_table);
    const tt_chassis *chassis = tt_chassis_of(caste->body);
    const tt_robot_params *params = caste->body_params;
    const char *section = caste->params.section, *name = caste->body->name;
    TT_TRY(check_world(config, chassis, error));
    if (caste->common->exit.given)
        return TT_FAIL_KEY(error, section, "exit", "%ss cannot leave the world", name);
    double width = 2.0 * chassis->radius, scale = world->metres_per_cell;
    double speed = TT_MAX(params->speed + params->drift, params->climb_speed);
    if (speed * world->seconds_per_step > width)
        return TT_FAIL_KEY(error, "world", "seconds_per_step",
                           "at %g m/s %ss would jump over things; take at most %.3g", speed, name,
                           width / speed * 0.995);
    double floor = (world->size[0] - 2) * (world->size[1] - 2) * scale * scale;
    if (caste->common->count * width * width > floor / 2)
        return TT_FAIL_KEY(error, section, "count",
                           "%d %ss would fill over half of the floor's %g square metres; see "
                           "world.size and world.metres_per_cell",
                           caste->common->count, name, floor);
    return TT_OK;
}

float tt_chassis_length(const tt_sim *sim, const tt_caste *caste)
{
    return 2 * tt_chassis_of(caste->body)->radius / (float)sim->world->metres_per_cell;
}
