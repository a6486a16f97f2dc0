/* Contacts, and ODE's step. */
#include <pthread.h>

#include "sim/models/sbots/rigid/rig.h"
#include "sim/models/sbots/rigid/team.h"

/* ODE has one random generator and one allocator for all its worlds, so simulations on different
 * threads take turns. */
static pthread_mutex_t engine = PTHREAD_MUTEX_INITIALIZER;

typedef struct scene {
    const tt_team *team;
    dWorldID world;
    dJointGroupID contacts;
    dThreadingImplementationID jobs; /* ODE's shared queue would keep memory beyond the step */
} scene;

tt_status tt_physics_start(tt_team *team, tt_arena *arena, tt_error *error)
{
    team->rigs = tt_arena_take_padded(arena, (size_t)team->count, sizeof(tt_rig));
    team->memory = tt_scene_memory_make(team->count, arena);
    /* ODE counts these calls and starts once. It is never closed: other threads may hold data. */
    pthread_mutex_lock(&engine);
    int started = dInitODE2(0);
    pthread_mutex_unlock(&engine);
    return started ? TT_OK : TT_FAIL(error, TT_FAILED, "the Open Dynamics Engine did not start");
}

static void set_vector(dReal *to, tt_xyz from)
{
    to[0] = from.x;
    to[1] = from.y;
    to[2] = from.z;
}

/* Without friction, at the surface of a sphere. */
static dContact contact_at(tt_xyz centre, double radius, tt_touch touch)
{
    dContact contact = {.geom.depth = touch.depth};
    set_vector(contact.geom.pos, tt_xyz_along(centre, touch.normal, -radius));
    set_vector(contact.geom.normal, touch.normal);
    return contact;
}

static void add_friction(const scene *s, const tt_bot *bot, const tt_ball *ball, tt_xyz normal,
                         dContact *contact)
{
    contact->surface.mode = dContactApprox1;
    contact->surface.mu = s->team->params->friction;
    tt_xyz axle = tt_turn_apply(tt_bot_pose(bot, TT_TREELS).turn, (tt_xyz){0, 1, 0});
    tt_xyz rolling = tt_xyz_cross(axle, normal);
    double length = tt_xyz_length(rolling);
    if (length < 0.1)
        return;
    contact->surface.mode |= dContactFDir1;
    set_vector(contact->fdir1, tt_xyz_scale(rolling, 1 / length));
    if (ball->surface == TT_BELT) {
        contact->surface.mode |= dContactMotion1;
        contact->surface.motion1 = length * tt_bot_treel_speed(bot, ball->centre.y);
    }
}

static tt_xyz ball_centre(const tt_rig *rig, int ball)
{
    return tt_pose_out(tt_bot_pose(rig->bot, tt_bot_host(rig->bot, tt_balls[ball].part)),
                       rig->balls[ball]);
}

static void meet_ground(const scene *s, const tt_rig *rig)
{
    int level = rig->bot->state->level;
    for (int i = 0; i < TT_BALLS; i++) {
        const tt_ball *ball = &tt_balls[i];
        if (level < ball->first_level || level > ball->last_level ||
            !tt_bot_has(rig->bot, ball->part))
            continue;
        tt_xyz centre = ball_centre(rig, i);
        tt_touch touches[TT_MAX_TOUCHES];
        int count = tt_ground_touch(&s->team->ground, centre, ball->radius, touches);
        for (const tt_touch *touch = touches; touch < touches + count; touch++) {
            dContact contact = contact_at(centre, ball->radius, *touch);
            if (ball->surface != TT_SKID)
                add_friction(s, rig->bot, ball, touch->normal, &contact);
            dJointAttach(dJointCreateContact(s->world, s->contacts, &contact),
                         rig->bodies[ball->part], NULL);
        }
    }
}

/* Robots meet with their turrets alone. */
static void meet(const scene *s, const tt_rig *a, const tt_rig *b)
{
    tt_xyz away = tt_xyz_sub(a->turret, b->turret);
    if (tt_xyz_dot(away, away) >= 4 * TT_S_BOT_RADIUS * TT_S_BOT_RADIUS)
        return;
    double distance = tt_xyz_length(away);
    tt_touch touch = {distance > 1e-9 ? tt_xyz_scale(away, 1 / distance) : (tt_xyz){1, 0, 0},
                      2 * TT_S_BOT_RADIUS - distance};
    dContact contact = contact_at(a->turret, TT_S_BOT_RADIUS, touch);
    dJointAttach(dJointCreateContact(s->world, s->contacts, &contact), a->bodies[TT_TURRET],
                 b->bodies[TT_TURRET]);
}

static void substep(const scene *s, double share)
{
    tt_rig *rigs = s->team->rigs, *end = rigs + s->team->count;
    double seconds = share * s->team->seconds;
    for (tt_rig *rig = rigs; rig < end; rig++) {
        rig->turret = ball_centre(rig, 0);
        tt_rig_drive(rig, seconds);
        meet_ground(s, rig);
        for (const tt_rig *other = rigs; other < rig; other++)
            meet(s, rig, other);
    }
    dWorldQuickStep(s->world, seconds);
    dJointGroupEmpty(s->contacts);
    for (const tt_rig *rig = rigs; rig < end; rig++)
        tt_rig_read(rig, share);
}

static scene build_scene(const tt_team *team)
{
    scene s = {team, dWorldCreate(), dJointGroupCreate(0),
               dThreadingAllocateSelfThreadedImplementation()};
    dWorldSetStepThreadingImplementation(s.world, dThreadingImplementationGetFunctions(s.jobs),
                                         s.jobs);
    dWorldSetGravity(s.world, 0, 0, -team->params->gravity);
    dWorldSetQuickStepNumIterations(s.world, team->params->iterations);
    /* Nothing is ever disabled, and ODE would take these samples' room past its own allocator. */
    dWorldSetAutoDisableAverageSamplesCount(s.world, 0);
    dWorldSetERP(s.world, 0.5);
    dWorldSetCFM(s.world, 1e-5);
    /* A contact that rests a little deep is not lost and found from one sub-step to the next. */
    dWorldSetContactSurfaceLayer(s.world, 0.0001);
    dWorldSetContactMaxCorrectingVel(s.world, 0.3);
    for (int i = 0; i < team->count; i++)
        tt_rig_build(&team->rigs[i], &team->bots[i], s.world, team->seconds);
    for (int i = 0; i < team->count; i++)
        for (int arm = 0; arm < TT_S_BOT_ARMS; arm++) {
            int32_t held = team->bots[i].state->holds[arm];
            if (held)
                tt_rig_grip(&team->rigs[i], arm, &team->rigs[held - 1], s.world);
        }
    return s;
}

void tt_physics_step(tt_team *team, uint32_t order)
{
    int substeps = (int)ceil(team->seconds / team->params->substep - 1e-9);
    pthread_mutex_lock(&engine);
    /* Any thread may take the next step. */
    dAllocateODEDataForThread(dAllocateFlagBasicData);
    unsigned long others_seed = dRandGetSeed();
    dRandSetSeed(order);
    tt_scene_memory_enter(&team->memory);
    scene s = build_scene(team);
    for (int i = 0; i < substeps; i++)
        substep(&s, 1.0 / substeps);
    dJointGroupDestroy(s.contacts);
    dWorldDestroy(s.world);
    dThreadingFreeImplementation(s.jobs);
    tt_scene_memory_leave();
    dRandSetSeed(others_seed);
    pthread_mutex_unlock(&engine);
    for (int i = 0; i < team->count; i++)
        tt_rig_finish(&team->rigs[i]);
}
