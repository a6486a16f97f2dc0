#include "sim/models/termites/slope.h"

/* At this many rejections the body gives an agent a new heading. */
enum { TURNS_AWAY = 2 };

typedef struct stance {
    float position[3], heading[3], normal[3];
    int32_t anchor[3];
} stance;

static stance stance_of(const tt_bodies *bodies, int agent)
{
    stance it;
    for (int axis = 0; axis < 3; axis++) {
        it.position[axis] = bodies->position[axis][agent];
        it.heading[axis] = bodies->heading[axis][agent];
        it.normal[axis] = bodies->normal[axis][agent];
        it.anchor[axis] = bodies->anchor[axis][agent];
    }
    return it;
}

static void put_back(const tt_bodies *bodies, int agent, const stance *it)
{
    for (int axis = 0; axis < 3; axis++) {
        bodies->position[axis][agent] = it->position[axis];
        bodies->heading[axis][agent] = it->heading[axis];
        bodies->normal[axis][agent] = it->normal[axis];
        bodies->anchor[axis][agent] = it->anchor[axis];
    }
}

void tt_slope_walk(const tt_sim *sim, tt_squad *squad, const tt_gait *gait, double degrees)
{
    const tt_bodies *bodies = &squad->bodies;
    /* The margin lets a slope of exactly that angle pass, such as level ground at 0. */
    float least_upright = (float)tt_cos(degrees * TT_PI / 180) - 1e-5F;
    int count = bodies->count;
    stance before[TT_SQUAD_SIZE];
    for (int i = 0; i < count; i++)
        before[i] = stance_of(bodies, i);
    squad->worst_rejections = sim->kernels->walk(&sim->terrain, bodies, gait);
    for (int i = 0; i < count; i++) {
        /* Digging or building may leave an agent on steeper ground. It may then leave downhill. */
        bool leaves =
            before[i].normal[2] < least_upright && bodies->position[2][i] <= before[i].position[2];
        if (bodies->rejections[i] > 0 || bodies->normal[2][i] >= least_upright || leaves)
            continue;
        put_back(bodies, i, &before[i]);
        bodies->rejections[i] = TURNS_AWAY;
        squad->worst_rejections = TT_MAX(squad->worst_rejections, TURNS_AWAY);
    }
}
