/* The module that holds control points and sub-swarms: set-up, saving and markers. */
#include <stdio.h>
#include <string.h>

#include "sim/models/flyers/guidance.h"

extern const tt_module tt_flight_module;

/* A sub-swarm's marker floats this far over its centre, clear of the agents and of their point. */
static const float flag_height = 4;

const tt_flock *tt_flocks(const tt_sim *sim)
{
    return ((const tt_guidance *)tt_module_state(sim, &tt_flight_module))->flocks;
}

uint8_t tt_flock_of_caste(const tt_sim *sim, const tt_caste *caste)
{
    int group = 1;
    for (const tt_caste *before = sim->swarm.castes; before < caste; before++)
        group += before->body == &tt_flyer;
    return (uint8_t)group;
}

static void list_points(const tt_config *config, tt_guidance *guidance)
{
    for (const tt_block *block = NULL;
         (block = tt_config_next(config, &tt_control_point_table, block));) {
        tt_waypoint *point = &guidance->points[guidance->point_count++];
        point->name = tt_block_name(block);
        point->params = block->values;
        snprintf(point->at_key, TT_KEY_MAX, "point.%s.at", point->name);
        snprintf(point->link_keys[TT_NEXT], TT_KEY_MAX, "point.%s.next", point->name);
        snprintf(point->link_keys[TT_REST], TT_KEY_MAX, "point.%s.rest", point->name);
    }
}

static void form_groups(const tt_sim *sim, tt_guidance *guidance)
{
    for (int group = 0; group < TT_GROUPS; group++) {
        guidance->flocks[group].orders = guidance->orders[group];
        for (int i = 0; i < TT_ORDERS; i++)
            guidance->orders[group][i] = -1;
    }
    for (int i = 0; i < sim->swarm.caste_count; i++) {
        const tt_caste *caste = &sim->swarm.castes[i];
        if (caste->body != &tt_flyer)
            continue;
        int group = tt_flock_of_caste(sim, caste);
        guidance->legs[group] = (tt_leg){TT_LEG_IDLE, i, TT_NO_POINT, TT_NO_POINT, 0, 0};
        guidance->group_end = group + 1;
        snprintf(guidance->first_keys[i], TT_KEY_MAX, "caste.%s.first_point", caste->name);
    }
}

static tt_status start(tt_sim *sim, void **state, tt_error *error)
{
    if (!tt_config_next(sim->config, &tt_flyer.params, NULL))
        return TT_OK;
    tt_guidance *guidance = tt_arena_take_padded(&sim->arena, 1, sizeof *guidance);
    tt_waypoint *points = tt_arena_take_padded(&sim->arena, TT_MAX_CONTROL_POINTS, sizeof *points);
    if (!guidance || !points)
        return TT_FAIL_MEMORY(error);
    guidance->points = points;
    list_points(sim->config, guidance);
    form_groups(sim, guidance);
    *state = guidance;
    return TT_OK;
}

static void tune(tt_sim *sim, void *state)
{
    tt_guidance *guidance = state;
    for (tt_waypoint *it = guidance->points; it < guidance->points + guidance->point_count; it++) {
        tt_point_locate(&sim->terrain, &it->params->at, it->place);
        it->links[TT_NEXT] = tt_points_find(sim->config, it->params->next);
        it->links[TT_REST] = tt_points_find(sim->config, it->params->rest);
    }
    for (int i = 0; i < sim->swarm.caste_count; i++) {
        const tt_flyer_params *params = sim->swarm.castes[i].body_params;
        if (sim->swarm.castes[i].body == &tt_flyer)
            guidance->first_points[i] = tt_points_find(sim->config, params->first_point);
    }
}

static void before_step(tt_sim *sim, void *state)
{
    tt_guidance_advance(sim, state);
}

static bool leg_is_sound(const tt_sim *sim, const tt_guidance *guidance, const tt_leg *leg)
{
    if (leg->phase < 0 || leg->phase >= TT_LEG_PHASES || leg->caste < 0 ||
        leg->caste >= sim->swarm.caste_count)
        return false;
    return leg->phase == TT_LEG_UNUSED ||
           (sim->swarm.castes[leg->caste].body == &tt_flyer &&
            leg->point >= (leg->phase == TT_LEG_IDLE ? TT_NO_POINT : 0) &&
            leg->point < guidance->point_count && leg->last >= TT_NO_POINT &&
            leg->last < guidance->point_count && leg->merged >= 0 && leg->merged <= TT_GROUPS &&
            leg->since >= 0);
}

static tt_status transfer(tt_sim *sim, void *state, tt_archive *archive, tt_error *error)
{
    tt_guidance *guidance = state;
    TT_TRY(archive->array(archive, "flight/legs", TT_I32,
                          TT_GROUPS * sizeof(tt_leg) / sizeof(int32_t), guidance->legs, error));
    TT_TRY(archive->array(archive, "flight/courses", TT_F32,
                          TT_GROUPS * sizeof(tt_flight_course) / sizeof(float), guidance->courses,
                          error));
    TT_TRY(archive->array(archive, "flight/orders", TT_F32, (size_t)TT_GROUPS * TT_ORDERS,
                          guidance->orders, error));
    for (int group = 1; group < TT_GROUPS; group++) {
        if (!leg_is_sound(sim, guidance, &guidance->legs[group]))
            return TT_FAIL(error, TT_BAD_INPUT,
                           "the stored sub-swarm %d does not fit the experiment's points", group);
        if (guidance->legs[group].phase != TT_LEG_UNUSED)
            guidance->group_end = TT_MAX(guidance->group_end, group + 1);
    }
    for (int agent = 0; agent < sim->swarm.all.count; agent++)
        guidance->group_end = TT_MAX(guidance->group_end, sim->swarm.group[agent] + 1);
    return TT_OK;
}

/* A marker has one link, so a point has a second one for its `rest`. */
static int marker_count(const void *state)
{
    const tt_guidance *guidance = state;
    int count = guidance->point_count;
    for (int i = 0; i < guidance->point_count; i++)
        count += guidance->points[i].links[TT_REST] != TT_NO_POINT;
    for (int group = 1; group < guidance->group_end; group++)
        count += guidance->legs[group].phase != TT_LEG_UNUSED;
    return count;
}

static const char *free_link(const tt_waypoint *point, int from)
{
    for (int link = from; link <= TT_REST; link++)
        if (point->links[link] == TT_NO_POINT)
            return point->link_keys[link];
    return NULL;
}

static tt_marker point_marker(const tt_guidance *guidance, const tt_waypoint *point, int link)
{
    tt_marker marker = {.kind = "point", .name = point->name, .radius = 0.7F, .leads_to = "point"};
    memcpy(marker.position, point->place, sizeof marker.position);
    if (link == TT_NEXT) {
        marker.key = point->at_key;
        marker.leads = free_link(point, TT_NEXT);
    }
    marker.linked = point->links[link] != TT_NO_POINT;
    if (marker.linked)
        memcpy(marker.link, guidance->points[point->links[link]].place, sizeof marker.link);
    return marker;
}

static tt_marker flock_marker(const tt_sim *sim, const tt_guidance *guidance, int group)
{
    const tt_leg *leg = &guidance->legs[group];
    tt_marker marker = {.kind = "sub-swarm",
                        .name = sim->swarm.castes[leg->caste].name,
                        .radius = 0.7F,
                        .linked = true,
                        .group = group,
                        .leads_to = "point"};
    int point = leg->phase == TT_LEG_IDLE ? guidance->first_points[leg->caste] : leg->point;
    marker.leads = point == TT_NO_POINT ? guidance->first_keys[leg->caste]
                                        : free_link(&guidance->points[point],
                                                    leg->phase == TT_LEG_LEFT ? TT_REST : TT_NEXT);
    for (int axis = 0; axis < 3; axis++) {
        double sum = 0, count = 0;
        for (int agent = 0; agent < sim->swarm.all.count; agent++) {
            bool member = sim->swarm.group[agent] == group;
            sum += member ? sim->swarm.all.position[axis][agent] : 0;
            count += member;
        }
        marker.link[axis] = (float)(sum / TT_MAX(count, 1));
        marker.position[axis] = marker.link[axis] + (axis == 2 ? flag_height : 0);
    }
    return marker;
}

static tt_marker marker(const tt_sim *sim, const void *state, int number)
{
    const tt_guidance *guidance = state;
    for (const tt_waypoint *it = guidance->points; it < guidance->points + guidance->point_count;
         it++) {
        if (number-- == 0)
            return point_marker(guidance, it, TT_NEXT);
        if (it->links[TT_REST] != TT_NO_POINT && number-- == 0)
            return point_marker(guidance, it, TT_REST);
    }
    int group = 1;
    while (guidance->legs[group].phase == TT_LEG_UNUSED || number-- > 0)
        group++;
    return flock_marker(sim, guidance, group);
}

const tt_module tt_flight_module = {
    .sections = (const char *const[]){"point.NAME", NULL},
    .declare = tt_points_declare,
    .check = tt_points_check,
    .start = start,
    .tune = tune,
    .before_step = before_step,
    .transfer = transfer,
    .marker_count = marker_count,
    .marker = marker,
};
