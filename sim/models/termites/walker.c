#include <math.h>
#include <stdio.h>

#include "sim/models/termites/footing.h"
#include "sim/models/termites/hops.h"
#include "sim/models/termites/slope.h"
#include "sim/pellet.h"
#include "sim/senses.h"
#include "sim/wet.h"
#include "termitune/common/maths.h"

enum { COLLISIONS_OFF, COLLISIONS_AVOID, COLLISIONS_BOUNCE, COLLISIONS_HALT };
enum { PELLET_SPREAD, PELLET_CELL };

/* Each agent looks this often whether it has been walled in. */
enum { POCKET_PERIOD = 128 };

typedef struct walker {
    double speed, max_turn;
    double antenna_length, antenna_angle, antenna_height;
    double pellet_radius, pellet_offset;
    int collisions;
    double collision_radius;
    int hops, pellet_form;
    double steepest_slope;
} walker;

static const tt_param rows[] = {
    TT_REAL(walker, speed, "0.5", 0, 1, "cells/step", TT_LIVE, "How fast it walks."),
    TT_REAL(walker, max_turn, "0.8", 0, 3.14, "rad/step", TT_ADVANCED | TT_LIVE,
            "The sharpest turn in one step."),
    TT_REAL(walker, antenna_length, "2", 0, 100, "cells", TT_LIVE,
            "How far from the agent its antennae sense."),
    TT_REAL(walker, antenna_angle, "0.6", 0, 3.14, "rad", TT_ADVANCED | TT_LIVE,
            "The angle between each antenna and the heading."),
    TT_REAL(walker, antenna_height, "0.4", 0, 10, "cells", TT_ADVANCED | TT_LIVE,
            "How far above the surface it senses."),
    TT_REAL(walker, pellet_radius, "1.8", 1.2, TT_PELLET_RADIUS_MAX, "cells", TT_LIVE,
            "How widely a pellet is spread; it always holds one cell of soil."),
    TT_REAL(walker, pellet_offset, "0.3", -1, 1, "cells", TT_ADVANCED | TT_LIVE,
            "How far above the surface a pellet is placed, and below it dug."),
    TT_CHOICE(walker, collisions, "off", "off avoid bounce halt", TT_LIVE,
              "With another agent close ahead it walks on, turns aside, rebounds or waits."),
    TT_REAL(walker, collision_radius, "1", 0.1, 100, "cells", TT_ADVANCED | TT_LIVE,
            "How close that is."),
    TT_INT(walker, hops, "0", 0, 100000, "1/step", TT_ADVANCED | TT_LIVE,
           "Above 0 it does not steer, but tries so many random moves from point to point."),
    TT_CHOICE(walker, pellet_form, "spread", "spread cell", TT_ADVANCED | TT_LIVE,
              "A pellet is spread out, or is one whole point: the agent's own, or that below it."),
    TT_REAL(walker, steepest_slope, "180", 0, 180, "degrees", TT_ADVANCED | TT_LIVE,
            "It turns back from steeper ground; a wall is 90 and a ceiling 180."),
};

static tt_status check(const tt_config *config, const tt_caste *caste, tt_error *error)
{
    (void)config;
    const walker *params = caste->body_params;
    if (params->hops == 0 || params->steepest_slope == 180)
        return TT_OK;
    char section[TT_KEY_MAX];
    snprintf(section, sizeof section, "caste.%s", caste->name);
    return TT_FAIL_KEY(error, section, "steepest_slope", "an agent with `hops` knows no slope");
}

/* Pheromones are laid a little above the feet, clear of the far side of a thin wall. */
static const tt_reach gland = {0, 0, 0.4F};

static float reach(const tt_caste *caste)
{
    const walker *params = caste->body_params;
    return params->collisions == COLLISIONS_OFF ? 0 : (float)params->collision_radius;
}

static void place(tt_sim *sim, const tt_caste *caste, int agent, const float position[3],
                  tt_random *random)
{
    (void)caste;
    tt_footing_place(sim, agent, position, random);
}

static void sense(const tt_sim *sim, tt_squad *squad)
{
    const walker *params = squad->caste->body_params;
    if (squad->caste->needs.antennae)
        tt_senses_antennae(
            sim, squad,
            (tt_reach){(float)(params->antenna_length * tt_cos(params->antenna_angle)),
                       (float)(params->antenna_length * tt_sin(params->antenna_angle)),
                       (float)params->antenna_height});
    tt_senses_surroundings(sim, squad);
}

static float density_at(const tt_sim *sim, const tt_squad *squad, int agent, tt_reach where)
{
    float position[3];
    tt_senses_reach(&squad->bodies, agent, where, position);
    return tt_terrain_density(&sim->terrain, position);
}

/* Directions in the agent's own plane: ahead first, then further and further round. */
static const float ring[8][2] = {{1, 0},  {0.7071F, 0.7071F},  {0.7071F, -0.7071F},  {0, 1},
                                 {0, -1}, {-0.7071F, 0.7071F}, {-0.7071F, -0.7071F}, {-1, 0}};

static float touch(const tt_sim *sim, const tt_squad *squad, int agent)
{
    for (int i = 0; i < 5; i++)
        if (density_at(sim, squad, agent, (tt_reach){1.5F * ring[i][0], 1.5F * ring[i][1], 0.5F}) >
            TT_SURFACE)
            return 1;
    return 0;
}

/* On a ridge a ring around the agent lies in air, and in a hollow in soil. */
static float curvature(const tt_sim *sim, const tt_squad *squad, int agent)
{
    float sum = 0;
    for (int i = 0; i < 8; i++)
        sum += density_at(sim, squad, agent, (tt_reach){2 * ring[i][0], 2 * ring[i][1], 0});
    return 1 - sum / (8 * TT_SURFACE);
}

static float probe(const tt_sim *sim, const tt_squad *squad, int agent, tt_probe what,
                   int pheromone)
{
    const walker *params = squad->caste->body_params;
    if (what == TT_PROBE_PHEROMONE) {
        float position[3];
        for (int axis = 0; axis < 3; axis++)
            position[axis] = squad->bodies.position[axis][agent] +
                             squad->bodies.normal[axis][agent] * (float)params->antenna_height;
        return tt_field_sample(&sim->fields[pheromone], position);
    }
    if (what == TT_PROBE_FLUX) {
        float position[3];
        tt_senses_reach(&squad->bodies, agent, (tt_reach){0, 0, 0.5F}, position);
        return tt_wet_flux(&sim->fields[pheromone], position);
    }
    if (what == TT_PROBE_TOUCH)
        return touch(sim, squad, agent);
    if (what == TT_PROBE_CURVATURE)
        return curvature(sim, squad, agent);
    return tt_senses_probe_place(sim, squad, agent, what);
}

static void probe_pheromone(const tt_sim *sim, const tt_squad *squad, const int32_t *agents,
                            int count, int pheromone, float *readings)
{
    const walker *params = squad->caste->body_params;
    const tt_field *field = &sim->fields[pheromone];
    tt_reading reading = {{tt_layer_in_use(&field->gas), tt_layer_in_use(&field->liquid)},
                          {readings}};
    sim->kernels->probe(&sim->terrain, &squad->bodies, (tt_chosen){agents, count},
                        (float)params->antenna_height, !field->params->interpolate_sensing,
                        &reading);
}

/* The nearest other agent in front of this one, in its own frame. */
static bool find_obstacle(const tt_sim *sim, const tt_squad *squad, int agent, float *ahead,
                          float *left)
{
    float position[3], heading[3], offset[3];
    tt_bodies_get(squad->bodies.position, agent, position);
    tt_bodies_get(squad->bodies.heading, agent, heading);
    if (!tt_crowd_ahead(&sim->swarm.crowd, squad->first + agent, position, heading,
                        reach(squad->caste), offset))
        return false;
    tt_senses_relative(&squad->bodies, agent, offset, ahead, left);
    return *ahead > 1e-6F;
}

/* Mirrors the heading in the plane between the two agents. */
static void rebound(tt_bodies *bodies, int agent, float ahead, float left)
{
    float square = ahead * ahead + left * left, target[3];
    tt_senses_reach(bodies, agent,
                    (tt_reach){1 - 2 * ahead * ahead / square, -2 * ahead * left / square, 0},
                    target);
    for (int axis = 0; axis < 3; axis++)
        bodies->heading[axis][agent] = target[axis] - bodies->position[axis][agent];
}

static void collide(const tt_sim *sim, tt_squad *squad)
{
    const walker *params = squad->caste->body_params;
    for (int i = 0; i < squad->bodies.count; i++) {
        float ahead = 0, left = 0;
        if (squad->batch.pace[i] == 0 || !find_obstacle(sim, squad, i, &ahead, &left))
            continue;
        if (params->collisions == COLLISIONS_AVOID)
            squad->batch.turn[i] = copysignf((float)params->max_turn, -left);
        else if (params->collisions == COLLISIONS_BOUNCE)
            rebound(&squad->bodies, i, ahead, left);
        /* One step in ten it pushes on, or two who meet head on would wait for ever. */
        else if (ahead > fabsf(left) && squad->random[3][i] < 0.9F)
            squad->batch.pace[i] = 0;
    }
}

static void move(const tt_sim *sim, tt_squad *squad)
{
    const walker *params = squad->caste->body_params;
    if (params->collisions != COLLISIONS_OFF)
        collide(sim, squad);
    if (params->hops) {
        tt_hops_move(sim, squad, params->hops);
        return;
    }
    tt_gait gait = {(float)params->speed, (float)params->max_turn,
                    sim->world->edges == TT_EDGES_CENTRE, squad->batch.turn, squad->batch.pace};
    if (params->steepest_slope < 180)
        tt_slope_walk(sim, squad, &gait, params->steepest_slope);
    else
        squad->worst_rejections = sim->kernels->walk(&sim->terrain, &squad->bodies, &gait);
}

static tt_random stream(const tt_sim *sim, int agent)
{
    return tt_random_make(sim->seed, TT_PURPOSE('f', 'o', 'o', 't'), (uint32_t)sim->now,
                          (uint32_t)agent);
}

static void keep_footing(tt_sim *sim, const tt_squad *squad)
{
    for (int i = 0; i < squad->bodies.count && squad->worst_rejections >= 2; i++) {
        int rejections = squad->bodies.rejections[i];
        if (rejections < 2 || (rejections < TT_LOST && rejections % 2))
            continue;
        tt_random random = stream(sim, squad->first + i);
        if (rejections >= TT_LOST)
            tt_footing_recover(sim, squad->first + i, &random);
        else
            tt_footing_new_heading(sim, squad->first + i, &random);
    }
    for (int i = sim->now % POCKET_PERIOD; i < squad->bodies.count; i += POCKET_PERIOD) {
        tt_random random = stream(sim, squad->first + i);
        tt_footing_check_pocket(sim, squad->first + i, &random);
    }
}

static void point_off_surface(const tt_attempt *attempt, float height, float position[3])
{
    for (int axis = 0; axis < 3; axis++)
        position[axis] = attempt->position[axis] + attempt->normal[axis] * height;
}

static void work_soil(tt_sim *sim, const tt_squad *squad, const tt_attempt *attempt)
{
    const tt_caste *caste = squad->caste;
    const walker *params = caste->body_params;
    int agent = squad->first + attempt->agent;
    bool placing = sim->swarm.load[agent] != 0;
    float centre[3], radius = (float)params->pellet_radius, offset = (float)params->pellet_offset;
    point_off_surface(attempt, placing ? offset : -offset, centre);
    if (params->pellet_form == PELLET_CELL) {
        radius = 0.5F;
        for (int axis = 0; axis < 3; axis++)
            centre[axis] = (float)(attempt->anchor[axis] - (axis == 2 && !placing));
    }
    if (placing
            ? !tt_pellet_place(&sim->terrain, centre, radius, sim->now + 1, sim->swarm.group[agent])
            : !tt_pellet_dig(&sim->terrain, centre, radius))
        return;
    sim->swarm.load[agent] = placing ? 0 : TT_PELLET;
    ++*(placing ? &sim->tally.deposits : &sim->tally.pickups);
    point_off_surface(attempt, gland.up + (placing ? offset : -offset), centre);
    for (int pheromone = 0; pheromone < sim->field_count; pheromone++)
        if (caste->needs.marks >> pheromone & 1)
            tt_field_add(&sim->fields[pheromone], centre, squad->mark[pheromone][attempt->agent]);
    if (placing && caste->common->leaves_after_deposit)
        tt_swarm_replace(sim, caste, agent);
}

static void act(tt_sim *sim, tt_squad *squad)
{
    keep_footing(sim, squad);
    for (int i = 0; i < squad->attempt_count; i++)
        work_soil(sim, squad, &squad->attempts[i]);
    for (int pheromone = 0; pheromone < sim->field_count; pheromone++) {
        tt_field *field = &sim->fields[pheromone];
        tt_layer *layer = tt_field_receiver(field);
        if (squad->caste->needs.lays >> pheromone & 1)
            sim->kernels->lay(&sim->terrain, &squad->bodies, gland,
                              !field->params->interpolate_placing, squad->lay[pheromone],
                              layer->values, &layer->extent);
    }
}

const tt_body tt_walker = {
    .name = "walker",
    .help = "Walks on floors, walls and ceilings, senses with two antennae, and carries a pellet.",
    .params = TT_TABLE(walker, rows),
    .senses = TT_SENSE_SLOPE | TT_SENSE_BEARING | TT_SENSE_CROWD,
    .actions = TT_ACTION_TURN | TT_ACTION_PACE | TT_ACTION_SOIL,
    .check = check,
    .reach = reach,
    .place = place,
    .sense = sense,
    .move = move,
    .act = act,
    .probe = probe,
    .probe_pheromone = probe_pheromone,
};
