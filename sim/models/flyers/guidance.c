#include "sim/models/flyers/guidance.h"

#include <string.h>

typedef struct census {
    double place[3], velocity[3];
    int count;
} census;

static void count_caste(const tt_sim *sim, const tt_caste *caste, census *sums)
{
    const tt_flight *flights = (const void *)caste->body_state;
    for (int i = 0; i < caste->common->count; i++) {
        int agent = caste->first + i;
        /* One that has broken down would hold the centre back for ever. */
        if (sim->swarm.broken[agent])
            continue;
        census *sum = &sums[sim->swarm.group[agent]];
        sum->count++;
        for (int axis = 0; axis < 3; axis++) {
            sum->place[axis] += sim->swarm.all.position[axis][agent];
            sum->velocity[axis] += flights[i].velocity[axis];
        }
    }
}

static void survey(const tt_sim *sim, tt_guidance *guidance)
{
    census sums[TT_GROUPS];
    memset(sums, 0, (size_t)guidance->group_end * sizeof *sums);
    for (int i = 0; i < sim->swarm.caste_count; i++)
        if (sim->swarm.castes[i].body == &tt_flyer)
            count_caste(sim, &sim->swarm.castes[i], sums);
    for (int group = 1; group < guidance->group_end; group++)
        for (int axis = 0; axis < 3; axis++) {
            const census *sum = &sums[group];
            int count = TT_MAX(sum->count, 1);
            guidance->flocks[group].centre[axis] = (float)(sum->place[axis] / count);
            guidance->flocks[group].velocity[axis] = (float)(sum->velocity[axis] / count);
        }
}

/* Agents lie by number, not by place. So giving every so many of them to another group, up to
 * `moved` of its `size`, takes them from all over the sub-swarm. */
static void reassign(tt_sim *sim, int from, int to, int moved, int size)
{
    int owed = 0;
    for (int agent = 0; agent < sim->swarm.all.count; agent++) {
        if (sim->swarm.group[agent] != from)
            continue;
        owed += moved;
        if (owed >= size) {
            owed -= size;
            sim->swarm.group[agent] = (uint8_t)to;
        }
    }
}

static void set_out(tt_guidance *guidance, int group, int point)
{
    guidance->legs[group].phase = TT_LEG_FLYING;
    guidance->legs[group].point = point;
    guidance->courses[group] = (tt_flight_course){.to = {-1, -1}}; /* no point is there */
}

/* Passing the point counts too, or a swarm that turns slowly would circle it for ever. */
static bool has_reached(const tt_flock *flock, tt_flight_course *course, const tt_waypoint *point)
{
    const float *centre = flock->centre, *place = point->place;
    if (course->to[0] != place[0] || course->to[1] != place[1])
        *course = (tt_flight_course){{centre[0], centre[1]}, {place[0], place[1]}};
    float dx = centre[0] - place[0], dy = centre[1] - place[1];
    return dx * dx + dy * dy <= point->params->radius * point->params->radius ||
           dx * (course->from[0] - place[0]) + dy * (course->from[1] - place[1]) < 0;
}

/* Returns whether it joined a sub-swarm that was there. */
static bool arrive(tt_sim *sim, tt_guidance *guidance, int group)
{
    tt_leg *leg = &guidance->legs[group];
    for (int other = 1; other < guidance->group_end; other++) {
        tt_leg *host = &guidance->legs[other];
        if (host->phase != TT_LEG_ARRIVED || host->point != leg->point)
            continue;
        reassign(sim, group, other, 1, 1);
        host->merged = TT_MIN(host->merged + 1, TT_GROUPS);
        leg->phase = TT_LEG_UNUSED;
        return true;
    }
    *leg = (tt_leg){TT_LEG_ARRIVED, leg->caste, leg->point, leg->point, 1, sim->now};
    return false;
}

static int free_group(const tt_guidance *guidance)
{
    int group = 1;
    while (group < TT_GROUPS && guidance->legs[group].phase != TT_LEG_UNUSED)
        group++;
    return group;
}

/* Sends the point's share on, and returns whether that split the sub-swarm. */
static bool depart(tt_sim *sim, tt_guidance *guidance, int group)
{
    tt_leg *leg = &guidance->legs[group];
    const tt_waypoint *point = &guidance->points[leg->point];
    int size = 0, spare = free_group(guidance);
    for (int agent = 0; agent < sim->swarm.all.count; agent++)
        size += sim->swarm.group[agent] == group;
    int staying = size - (int)(size * point->params->share + 0.5);
    if (staying == size) {
        leg->phase = TT_LEG_LEFT;
        return false;
    }
    bool splits = staying > 0 && spare < TT_GROUPS;
    if (splits) {
        reassign(sim, group, spare, staying, size);
        guidance->legs[spare] = *leg;
        guidance->legs[spare].phase = TT_LEG_LEFT;
        memcpy(guidance->orders[spare], guidance->orders[group], sizeof guidance->orders[group]);
        guidance->group_end = TT_MAX(guidance->group_end, spare + 1);
    }
    set_out(guidance, group, point->links[TT_NEXT]);
    return splits;
}

/* Returns whether agents changed their group. */
static bool advance(tt_sim *sim, tt_guidance *guidance, int group)
{
    tt_leg *leg = &guidance->legs[group];
    if (leg->phase == TT_LEG_IDLE && guidance->first_points[leg->caste] != TT_NO_POINT)
        set_out(guidance, group, guidance->first_points[leg->caste]);
    if (leg->phase <= TT_LEG_IDLE || sim->now < sim->swarm.castes[leg->caste].common->start_step)
        return false;
    const tt_waypoint *point = &guidance->points[leg->point];
    if (leg->phase == TT_LEG_FLYING &&
        has_reached(&guidance->flocks[group], &guidance->courses[group], point) &&
        arrive(sim, guidance, group))
        return true;
    /* In every step, so that a change to the point shows at once. */
    if (leg->last != TT_NO_POINT)
        tt_points_order(guidance->points[leg->last].params, guidance->orders[group]);
    if (leg->phase == TT_LEG_LEFT && point->links[TT_REST] != TT_NO_POINT)
        set_out(guidance, group, point->links[TT_REST]);
    if (leg->phase != TT_LEG_ARRIVED)
        return false;
    if (leg->merged < point->params->gather)
        leg->since = sim->now + 1;
    return sim->now - leg->since >= point->params->stay && point->links[TT_NEXT] != TT_NO_POINT &&
           depart(sim, guidance, group);
}

static void aim(const tt_sim *sim, tt_guidance *guidance, int group)
{
    const tt_leg *leg = &guidance->legs[group];
    const tt_point *start = &sim->swarm.castes[leg->caste].common->start;
    tt_flock *flock = &guidance->flocks[group];
    flock->has_waypoint = leg->phase > TT_LEG_IDLE || start->given;
    if (leg->phase > TT_LEG_IDLE)
        memcpy(flock->waypoint, guidance->points[leg->point].place, sizeof flock->waypoint);
    else
        tt_point_locate(&sim->terrain, start, flock->waypoint);
}

void tt_guidance_advance(tt_sim *sim, tt_guidance *guidance)
{
    survey(sim, guidance);
    bool regrouped = false;
    for (int group = 1; group < guidance->group_end; group++)
        regrouped |= advance(sim, guidance, group);
    if (regrouped)
        survey(sim, guidance);
    for (int group = 1; group < guidance->group_end; group++)
        aim(sim, guidance, group);
}
