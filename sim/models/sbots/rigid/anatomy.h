/* What an s-bot is made of. All levels of detail share one set of parts; a level says which of them
 * are bodies of their own, and the rest ride on their parents. So a robot can change level at any
 * step. */
#ifndef TT_SIM_MODELS_SBOTS_RIGID_ANATOMY_H
#define TT_SIM_MODELS_SBOTS_RIGID_ANATOMY_H

#include "sim/models/sbots/rigid/pose.h"
#include "sim/models/sbots/s_bot_params.h"
#include "termitune/sim/bodies/s_bot.h"

/* A parent comes before its children. */
enum {
    TT_TREELS,
    TT_TURRET,
    TT_FIRST_ARM,
    TT_SIDE_ARM = TT_FIRST_ARM + TT_S_BOT_SIDE,
    TT_FIRST_WHEEL = TT_FIRST_ARM + TT_S_BOT_ARMS,
    TT_PARTS = TT_FIRST_WHEEL + 6
};

/* A part turns about an axis through its centre, but the side arm slides along it. */
typedef struct tt_part {
    int parent;
    int level;           /* from which it is a body */
    tt_xyz centre, axis; /* in the parent's frame; the treels' centre is over the floor */
    double mass, inertia;
    double radius;          /* of a wheel */
    double low, high, rate; /* an arm's travel, and an arm's or the turret's highest speed */
} tt_part;

extern const tt_part tt_parts[TT_PARTS];

/* Where each arm's jaws are, in its frame. */
extern const tt_xyz tt_jaws[TT_S_BOT_ARMS];

/* A tyre grips; a belt grips and runs at its treel's speed; a skid slides. */
typedef enum tt_material { TT_TYRE, TT_BELT, TT_SKID } tt_material;

/* Spheres are all that meets the ground. */
typedef struct tt_ball {
    tt_xyz centre;
    double radius;
    int part;
    tt_material surface;
    int first_level, last_level;
} tt_ball;

enum { TT_BALLS = 17 };
extern const tt_ball tt_balls[TT_BALLS];

typedef struct tt_part_state {
    tt_pose pose;
    tt_xyz velocity, spin;
    double joint; /* the angle or the extension; 0 for a wheel */
} tt_part_state;

/* All that an s-bot is from one step to the next. */
typedef struct tt_bot_state {
    tt_part_state parts[TT_PARTS];
    tt_pose held[TT_S_BOT_ARMS]; /* the turret that an arm holds, in the arm's frame */
    tt_xyz traction;
    double treels[2]; /* the speeds at which the left and the right one are being driven */
    int32_t holds[TT_S_BOT_ARMS]; /* its robot's number from 1, or 0 */
    int32_t level, colour;
    int32_t steps_at[TT_LEVELS];
} tt_bot_state;

typedef struct tt_bot {
    tt_bot_state *state;
    const tt_s_bot_params *params;
    int agent;
    bool placed;
    /* These hold within a step. */
    tt_s_bot_actuators wish;
    bool linked;
    int need;
} tt_bot;

bool tt_bot_has(const tt_bot *bot, int part);

/* The part whose body carries this one at the robot's level. */
int tt_bot_host(const tt_bot *bot, int part);

/* Brings the treels' speeds nearer to those wished. */
void tt_bot_accelerate(tt_bot *bot, double seconds);

/* The speed of the treel on the side of `y`. */
double tt_bot_treel_speed(const tt_bot *bot, double y);

/* How fast a part's motor should run for the next `seconds`. */
double tt_bot_motor_rate(const tt_bot *bot, int part, double seconds);

/* Puts a part where its parent and its joint say. */
void tt_bot_attach(tt_bot *bot, int part);

static inline tt_pose tt_bot_pose(const tt_bot *bot, int part)
{
    return bot->state->parts[part].pose;
}

/* Between the turrets' centres. */
static inline double tt_bot_distance(const tt_bot *a, const tt_bot *b)
{
    return tt_xyz_length(tt_xyz_sub(tt_bot_pose(a, TT_TURRET).at, tt_bot_pose(b, TT_TURRET).at));
}

#endif
