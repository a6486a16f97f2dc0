#include "sim/models/sbots/rigid/rig.h"

/* No robot gets this fast but by being wedged. Bounded speeds keep all numbers finite, and ODE
 * aborts on others. */
#define MOST_SPEED 10.0
#define MOST_SPIN 100.0
#define SIDE_ARM_FORCE 10.0

static tt_xyz xyz_of(const dReal *values)
{
    return (tt_xyz){values[0], values[1], values[2]};
}

static void put(dBodyID body, tt_pose pose)
{
    const dQuaternion turn = {pose.turn.w, pose.turn.v.x, pose.turn.v.y, pose.turn.v.z};
    dBodySetPosition(body, pose.at.x, pose.at.y, pose.at.z);
    dBodySetQuaternion(body, turn);
}

static bool is_body(const tt_bot *bot, int part)
{
    return tt_bot_host(bot, part) == part;
}

/* A part that is not a body moves without dynamics, and is locked while a grip would load it. */
static void move_riders(tt_bot *bot, double seconds)
{
    for (int part = TT_TURRET; part < TT_FIRST_WHEEL; part++) {
        if (is_body(bot, part) || !tt_bot_has(bot, part))
            continue;
        double *joint = &bot->state->parts[part].joint;
        if (!(part == TT_TURRET ? bot->linked : bot->state->holds[part - TT_FIRST_ARM]))
            *joint += seconds * tt_bot_motor_rate(bot, part, seconds);
        if (part == TT_TURRET && fabs(*joint) > TT_PI)
            *joint -= copysign(2 * TT_PI, *joint);
        tt_bot_attach(bot, part);
    }
}

static dBodyID make_body(const tt_bot *bot, int host, dWorldID world)
{
    double mass = 0, inertia = 0;
    for (int part = host; part < TT_PARTS; part++)
        if (tt_bot_has(bot, part) && tt_bot_host(bot, part) == host) {
            tt_xyz arm = tt_xyz_sub(tt_bot_pose(bot, part).at, tt_bot_pose(bot, host).at);
            mass += tt_parts[part].mass;
            inertia += tt_parts[part].inertia + tt_parts[part].mass * tt_xyz_dot(arm, arm) * 2 / 3;
        }
    dMass whole;
    dMassSetParameters(&whole, mass, 0, 0, 0, inertia, inertia, inertia, 0, 0, 0);
    dBodyID body = dBodyCreate(world);
    dBodySetMass(body, &whole);
    /* An inertia that is the same about every axis has no gyroscopic torque. */
    dBodySetGyroscopicMode(body, 0);
    dBodySetMaxAngularSpeed(body, MOST_SPIN);
    return body;
}

static void set_joint(const tt_rig *rig, int part, int parameter, double value)
{
    (part == TT_SIDE_ARM ? dJointSetSliderParam : dJointSetHingeParam)(rig->joints[part], parameter,
                                                                       value);
}

static double motor_strength(const tt_s_bot_params *params, int part)
{
    return part == TT_TURRET      ? params->turret_torque
           : part == TT_FIRST_ARM ? params->arm_torque
           : part == TT_SIDE_ARM  ? SIDE_ARM_FORCE
                                  : params->wheel_torque;
}

/* ODE takes a joint's zero from where its bodies are, so this puts the part at rest first. */
static void make_joint(tt_rig *rig, int part, dWorldID world)
{
    const tt_part *design = &tt_parts[part];
    dBodyID parent = rig->bodies[design->parent];
    tt_xyz at = tt_xyz_add(xyz_of(dBodyGetPosition(parent)), design->centre), axis = design->axis;
    dBodySetPosition(rig->bodies[part], at.x, at.y, at.z);
    dJointID joint = rig->joints[part] =
        part == TT_SIDE_ARM ? dJointCreateSlider(world, NULL) : dJointCreateHinge(world, NULL);
    dJointAttach(joint, rig->bodies[part], parent);
    if (part == TT_SIDE_ARM) {
        dJointSetSliderAxis(joint, axis.x, axis.y, axis.z);
    } else {
        dJointSetHingeAnchor(joint, at.x, at.y, at.z);
        dJointSetHingeAxis(joint, axis.x, axis.y, axis.z);
    }
    set_joint(rig, part, dParamFMax, motor_strength(rig->bot->params, part));
    /* The stops lie beyond the travel, so that only an overloaded arm meets them. */
    if (design->high > design->low) {
        set_joint(rig, part, dParamLoStop, design->low - design->high / 10);
        set_joint(rig, part, dParamHiStop, design->high + design->high / 10);
    }
    if (part == TT_TURRET)
        dJointSetFeedback(joint, &rig->bearing);
}

void tt_rig_build(tt_rig *rig, tt_bot *bot, dWorldID world, double seconds)
{
    *rig = (tt_rig){.bot = bot};
    move_riders(bot, seconds);
    for (int part = 0; part < TT_PARTS; part++) {
        int host = tt_bot_host(bot, part);
        rig->bodies[part] = host == part ? make_body(bot, part, world) : rig->bodies[host];
        if (host == part && part != TT_TREELS)
            make_joint(rig, part, world);
    }
    for (int part = 0; part < TT_PARTS; part++) {
        const tt_part_state *own = &bot->state->parts[part];
        if (!is_body(bot, part))
            continue;
        put(rig->bodies[part], own->pose);
        dBodySetLinearVel(rig->bodies[part], own->velocity.x, own->velocity.y, own->velocity.z);
        dBodySetAngularVel(rig->bodies[part], own->spin.x, own->spin.y, own->spin.z);
    }
    for (int i = 0; i < TT_BALLS; i++) {
        const tt_ball *ball = &tt_balls[i];
        rig->balls[i] = tt_pose_in(tt_bot_pose(bot, tt_bot_host(bot, ball->part)),
                                   tt_pose_out(tt_bot_pose(bot, ball->part), ball->centre));
    }
    bot->state->traction = (tt_xyz){0};
}

void tt_rig_grip(const tt_rig *rig, int arm, const tt_rig *held, dWorldID world)
{
    tt_pose hand = tt_bot_pose(rig->bot, TT_FIRST_ARM + arm);
    tt_pose host = tt_bot_pose(held->bot, tt_bot_host(held->bot, TT_TURRET));
    tt_pose turret_as_gripped = tt_pose_join(hand, rig->bot->state->held[arm]);
    dBodyID other = held->bodies[TT_TURRET];
    /* The joint is made as the grip was, so that it pulls back whatever has given way since. */
    put(other,
        tt_pose_join(turret_as_gripped, tt_pose_within(tt_bot_pose(held->bot, TT_TURRET), host)));
    dJointID joint =
        arm == TT_S_BOT_FRONT ? dJointCreateFixed(world, NULL) : dJointCreateBall(world, NULL);
    dJointAttach(joint, rig->bodies[TT_FIRST_ARM + arm], other);
    if (arm == TT_S_BOT_FRONT) {
        dJointSetFixed(joint);
    } else {
        tt_xyz jaws = tt_pose_out(hand, tt_jaws[arm]);
        dJointSetBallAnchor(joint, jaws.x, jaws.y, jaws.z);
    }
    put(other, host);
}

void tt_rig_drive(const tt_rig *rig, double seconds)
{
    tt_bot_accelerate(rig->bot, seconds);
    /* An arm makes up half of its error in a sub-step; all of it would ring. */
    for (int part = TT_TURRET; part < TT_PARTS; part++)
        if (rig->joints[part])
            set_joint(rig, part, dParamVel, tt_bot_motor_rate(rig->bot, part, 2 * seconds));
}

static void read_body(dBodyID body, tt_part_state *own)
{
    const dReal *turn = dBodyGetQuaternion(body);
    own->pose = (tt_pose){xyz_of(dBodyGetPosition(body)), {turn[0], xyz_of(turn + 1)}};
    own->spin = xyz_of(dBodyGetAngularVel(body));
    own->velocity = xyz_of(dBodyGetLinearVel(body));
    double speed = tt_xyz_length(own->velocity);
    if (speed > MOST_SPEED) {
        own->velocity = tt_xyz_scale(own->velocity, MOST_SPEED / speed);
        dBodySetLinearVel(body, own->velocity.x, own->velocity.y, own->velocity.z);
    }
}

/* Not ODE's angle, which comes from the C library's atan2. */
static double joint_value(const tt_bot *bot, int part)
{
    const tt_part *design = &tt_parts[part];
    tt_pose pose = tt_pose_within(tt_bot_pose(bot, design->parent), tt_bot_pose(bot, part));
    if (part == TT_SIDE_ARM)
        return tt_xyz_dot(tt_xyz_sub(pose.at, design->centre), design->axis);
    double sine = tt_xyz_dot(pose.turn.v, design->axis);
    return 2 * tt_atan2(pose.turn.w < 0 ? -sine : sine, fabs(pose.turn.w));
}

void tt_rig_read(const tt_rig *rig, double share)
{
    tt_bot_state *state = rig->bot->state;
    read_body(rig->bodies[TT_TREELS], &state->parts[TT_TREELS]);
    for (int part = TT_TURRET; part < TT_PARTS; part++) {
        if (!rig->joints[part])
            continue;
        read_body(rig->bodies[part], &state->parts[part]);
        if (part < TT_FIRST_WHEEL)
            state->parts[part].joint = joint_value(rig->bot, part);
    }
    state->traction = tt_xyz_along(state->traction, xyz_of(rig->bearing.f2), share);
}

void tt_rig_finish(const tt_rig *rig)
{
    for (int part = TT_TURRET; part < TT_PARTS; part++)
        if (!rig->joints[part])
            tt_bot_attach(rig->bot, part);
}
