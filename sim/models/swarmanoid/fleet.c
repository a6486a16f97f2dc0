#include "sim/models/swarmanoid/fleet.h"

#include "sim/state.h"

tt_robot *tt_fleet_robot(const tt_fleet *fleet, const tt_caste *caste, int agent)
{
    return fleet->robots + fleet->first[caste - fleet->sim->swarm.castes] + (agent - caste->first);
}

void tt_fleet_file(tt_fleet *fleet, tt_robot *robot)
{
    int row = tt_fleet_bucket(fleet, robot->at.y, fleet->rows);
    int column = tt_fleet_bucket(fleet, robot->at.x, fleet->columns);
    robot->next = fleet->buckets[row * fleet->columns + column];
    fleet->buckets[row * fleet->columns + column] = robot;
}

static float floor_height(const tt_sim *sim)
{
    return (float)sim->world->ground - 0.5F;
}

void tt_fleet_publish(tt_fleet *fleet, tt_robot *robot)
{
    const tt_sim *sim = fleet->sim;
    const tt_bodies *all = &sim->swarm.all;
    float per_metre = fleet->plan.per_metre;
    const float position[3] = {robot->at.x * per_metre, robot->at.y * per_metre,
                               floor_height(sim) + robot->z * per_metre};
    for (int axis = 0; axis < 3; axis++) {
        float inside = TT_CLAMP(position[axis], 0, (float)(sim->world->size[axis] - 1));
        all->position[axis][robot->agent] = inside;
        all->anchor[axis][robot->agent] = (int32_t)floorf(inside + 0.5F);
    }
    all->heading[0][robot->agent] = robot->heading.x;
    all->heading[1][robot->agent] = robot->heading.y;
    all->normal[2][robot->agent] = 1;
}

/* Each step starts from the swarm's arrays, so that a stored world goes on exactly. */
void tt_fleet_recall(tt_fleet *fleet, tt_robot *robot)
{
    const tt_bodies *all = &fleet->sim->swarm.all;
    int agent = robot->agent;
    robot->at =
        tt_xy_scale((tt_xy){all->position[0][agent], all->position[1][agent]}, fleet->plan.scale);
    robot->z = (all->position[2][agent] - floor_height(fleet->sim)) * fleet->plan.scale;
    robot->heading = (tt_xy){all->heading[0][agent], all->heading[1][agent]};
    robot->cell = tt_plan_cell(&fleet->plan, robot->at);
    robot->next_carrier = NULL;
    robot->pull = (tt_xy){0};
}
