#include "sim/models/sbots/rigid/anatomy.h"

/* The middle wheels are larger and further out, so that the robot turns on the spot. */
#define SMALL 0.02
#define LARGE 0.021
#define AXLE (-0.009)
#define INNER 0.035
#define OUTER (TT_S_BOT_TRACK / 2)

/* clang-format off */
#define WHEEL(x, y, radius) {TT_TREELS, TT_MEDIUM, {x, y, AXLE}, {0, 1, 0}, 0.04, 3e-5, radius, 0, 0, 0}
#define TYRE(wheel, radius) {{0, 0, 0}, radius, TT_FIRST_WHEEL + (wheel), TT_TYRE, TT_MEDIUM, TT_DETAILED}
#define TRACK(x, y) {{x, y, AXLE}, SMALL, TT_TREELS, TT_BELT, TT_DETAILED, TT_DETAILED}
#define FRONT_JAWS {0.03, 0, 0}
#define SIDE_JAWS {0, 0.045, 0}
/* clang-format on */

/* 660 g in all. The inertias include the geared motors'. */
const tt_part tt_parts[TT_PARTS] = {
    {TT_TREELS, TT_FAST, {0, 0, LARGE - AXLE}, {0, 0, 1}, 0.18, 4e-4, 0, 0, 0, 0},
    {TT_TREELS, TT_SIMPLE, {0, 0, 0.05}, {0, 0, 1}, 0.15, 5e-4, 0, 0, 0, 4},
    {TT_TURRET, TT_DETAILED, {0.04, 0, 0}, {0, -1, 0}, 0.06, 4e-4, 0, -0.8, 0.8, 1},
    {TT_TURRET, TT_DETAILED, {0, 0.025, 0}, {0, 1, 0}, 0.03, 1e-4, 0, 0, 0.06, 0.05},
    WHEEL(0.04, INNER, SMALL),
    WHEEL(0.04, -INNER, SMALL),
    WHEEL(0, OUTER, LARGE),
    WHEEL(0, -OUTER, LARGE),
    WHEEL(-0.04, INNER, SMALL),
    WHEEL(-0.04, -INNER, SMALL),
};

const tt_xyz tt_jaws[TT_S_BOT_ARMS] = {FRONT_JAWS, SIDE_JAWS};

const tt_ball tt_balls[TT_BALLS] = {
    {{0, 0, 0}, TT_S_BOT_RADIUS, TT_TURRET, TT_SKID, TT_FAST, TT_DETAILED},
    /* Two driving wheels and two casters. */
    {{0, OUTER, AXLE}, LARGE, TT_TREELS, TT_BELT, TT_FAST, TT_SIMPLE},
    {{0, -OUTER, AXLE}, LARGE, TT_TREELS, TT_BELT, TT_FAST, TT_SIMPLE},
    {{0.04, 0, AXLE}, SMALL, TT_TREELS, TT_SKID, TT_FAST, TT_SIMPLE},
    {{-0.04, 0, AXLE}, SMALL, TT_TREELS, TT_SKID, TT_FAST, TT_SIMPLE},
    TYRE(0, SMALL),
    TYRE(1, SMALL),
    TYRE(2, LARGE),
    TYRE(3, LARGE),
    TYRE(4, SMALL),
    TYRE(5, SMALL),
    /* The tracks between the wheels. */
    TRACK(0.02, INNER),
    TRACK(0.02, -INNER),
    TRACK(-0.02, INNER),
    TRACK(-0.02, -INNER),
    {FRONT_JAWS, 0.008, TT_FIRST_ARM, TT_SKID, TT_MEDIUM, TT_DETAILED},
    {SIDE_JAWS, 0.008, TT_SIDE_ARM, TT_SKID, TT_MEDIUM, TT_DETAILED},
};

bool tt_bot_has(const tt_bot *bot, int part)
{
    return part == TT_FIRST_ARM ? bot->params->front_arm
                                : part != TT_SIDE_ARM || bot->params->side_arm;
}

int tt_bot_host(const tt_bot *bot, int part)
{
    while (tt_parts[part].level > bot->state->level || !tt_bot_has(bot, part))
        part = tt_parts[part].parent;
    return part;
}

/* A strategy's NaN stops the motor. */
static double within(double value, double limit)
{
    return isnan(value) ? 0 : TT_CLAMP(value, -limit, limit);
}

void tt_bot_accelerate(tt_bot *bot, double seconds)
{
    for (int side = 0; side < 2; side++) {
        double wished = within(side ? bot->wish.right : bot->wish.left, bot->params->speed);
        double *speed = &bot->state->treels[side];
        *speed += within(wished - *speed, bot->params->acceleration * seconds);
    }
}

double tt_bot_treel_speed(const tt_bot *bot, double y)
{
    return bot->state->treels[y < 0];
}

double tt_bot_motor_rate(const tt_bot *bot, int part, double seconds)
{
    const tt_part *design = &tt_parts[part];
    if (part >= TT_FIRST_WHEEL)
        return tt_bot_treel_speed(bot, design->centre.y) / design->radius;
    if (part == TT_TURRET)
        return within(bot->wish.turret, design->rate);
    double target = TT_MAX(within(bot->wish.arm[part - TT_FIRST_ARM], design->high), design->low);
    return within((target - bot->state->parts[part].joint) / seconds, design->rate);
}

void tt_bot_attach(tt_bot *bot, int part)
{
    const tt_part *design = &tt_parts[part];
    tt_part_state *own = &bot->state->parts[part];
    const tt_part_state *parent = &bot->state->parts[design->parent];
    tt_pose offset = {design->centre, {.w = 1}};
    if (part == TT_SIDE_ARM)
        offset.at = tt_xyz_along(offset.at, design->axis, own->joint);
    else if (own->joint != 0)
        offset.turn = tt_turn_about(design->axis, own->joint);
    own->pose = tt_pose_join(parent->pose, offset);
    own->velocity = tt_xyz_add(
        parent->velocity, tt_xyz_cross(parent->spin, tt_xyz_sub(own->pose.at, parent->pose.at)));
    own->spin = parent->spin;
    if (part >= TT_FIRST_WHEEL)
        own->spin = tt_xyz_along(own->spin, tt_turn_apply(parent->pose.turn, design->axis),
                                 tt_bot_motor_rate(bot, part, 1));
}
