/* S-bots that form a chain towards the light and drive there together. Each queues behind the robot
 * that is next nearer to the light, and grips it once that one belongs to the chain. Word that the
 * chain is whole passes forward by the rings' colours, and word to go passes back. */
#include <math.h>

#include "termitune/common/maths.h"
#include "termitune/sim/bodies/s_bot.h"
#include "termitune/sim/strategy.h"

typedef struct params {
    double approach, closing, standoff, funnel, steering;
    double settle, patience;
    double cruise, compliance, lift, brace;
} params;

static const tt_param rows[] = {
    TT_REAL(params, approach, "0.1", 0, 0.5, "m/s", TT_LIVE, "Its highest speed while it queues."),
    TT_REAL(params, closing, "1.5", 0, 20, "1/s", TT_LIVE,
            "Its speed for each metre that it is from its place."),
    TT_REAL(params, standoff, "0.04", 0, 0.3, "m", TT_LIVE,
            "How far back it keeps while it is out of line."),
    TT_REAL(params, funnel, "0.03", 0.001, 0.3, "m", TT_LIVE,
            "How nearly in line it must be to close in and grip."),
    TT_REAL(params, steering, "3", 0, 20, "1/s", TT_LIVE,
            "How fast treels and turret turn, for each radian that they are off."),
    TT_REAL(params, settle, "0.5", 0, 1e6, "s", TT_LIVE,
            "How long the first robot waits once the chain seems whole."),
    TT_REAL(params, patience, "60", 0, 1e6, "s", TT_LIVE,
            "The time at which the first robot sets off, whole chain or not."),
    TT_REAL(params, cruise, "0.1", 0, 0.5, "m/s", TT_LIVE, "The chain's speed."),
    TT_REAL(params, compliance, "0", 0, 10, "rad/N", TT_LIVE,
            "How far it steers to the side to which the chain pulls it."),
    TT_REAL(params, lift, "0", -0.8, 0.8, "rad", TT_LIVE,
            "Its arm's elevation while the robot ahead is over a void."),
    TT_REAL(params, brace, "0", -0.8, 0.8, "rad", TT_LIVE,
            "Its arm's elevation while it is over a void itself."),
};

/* The rings' colours, in the order in which a robot shows them. */
enum { SEEKING = 1, LINKED, READY, GOING, HANGING, ARRIVED };

typedef struct memory {
    double unready_at; /* the last time that the chain did not seem whole */
    int32_t going, arrived;
} memory;

/* What a robot makes of its sensors. Bearings are in the turret's frame. */
typedef struct situation {
    const tt_s_bot_sensors *sensors;
    double light;
    const tt_s_bot_blob *next; /* the robot next nearer to the light; NULL for the first */
    double ahead, aside;       /* where that is, along and across the light's direction */
    bool rear_ready, hanging;
    int32_t furthest; /* the latest colour in sight */
} situation;

#define MOST_TURNING 2.5
#define ALIGNED 0.3
#define VOID_BELOW 0.1
#define WALL_ABOVE 0.4

static double wrap(double angle)
{
    return angle - 2 * TT_PI * floor(angle / (2 * TT_PI) + 0.5);
}

static situation assess(const tt_s_bot_sensors *sensors)
{
    const double *light = sensors->light;
    double x = light[0] - light[4] + sqrt(0.5) * (light[1] - light[3] - light[5] + light[7]);
    double y = light[2] - light[6] + sqrt(0.5) * (light[1] + light[3] - light[5] - light[7]);
    situation s = {.sensors = sensors, .light = tt_atan2(y, x), .rear_ready = true};
    double cosine = tt_cos(s.light), sine = tt_sin(s.light);
    for (const tt_s_bot_blob *blob = sensors->blobs; blob < sensors->blobs + sensors->blob_count;
         blob++) {
        double ahead = blob->x * cosine + blob->y * sine;
        s.furthest = TT_MAX(s.furthest, blob->colour);
        if (ahead <= 0) {
            s.rear_ready &= blob->colour >= READY;
        } else if (!s.next || ahead < s.ahead) {
            s.next = blob;
            s.ahead = ahead;
            s.aside = blob->y * cosine - blob->x * sine;
        }
    }
    for (int i = 0; i < TT_S_BOT_GROUNDS; i++)
        s.hanging |= sensors->ground[i] < VOID_BELOW;
    return s;
}

/* Turns the treels by `error` under a turret that keeps its direction, and drives as they come
 * into line. */
static void drive(const params *p, double error, double speed, tt_s_bot_actuators *out)
{
    double turning = TT_CLAMP(p->steering * error, -MOST_TURNING, MOST_TURNING);
    double cosine = tt_cos(error), forward = cosine > 0 ? speed * cosine * cosine : 0;
    out->left = forward - turning * TT_S_BOT_TRACK / 2;
    out->right = forward + turning * TT_S_BOT_TRACK / 2;
    out->turret = -turning;
}

static void queue(const params *p, const situation *s, tt_s_bot_actuators *out)
{
    const double contact = 2 * TT_S_BOT_RADIUS;
    bool docking = s->next->colour >= LINKED && fabs(s->aside) < p->funnel;
    double along = s->ahead - contact - (docking ? -0.01 : p->standoff);
    /* It drops back before it moves over, or it would run into the other's side. */
    double clear = TT_MIN(s->ahead / contact, 1), across = s->aside * clear * clear;
    double speed = TT_MIN(p->closing * sqrt(along * along + across * across), p->approach);
    double error = wrap(tt_atan2(across, along) + s->light + s->sensors->turret);
    bool reverse = fabs(error) > TT_PI / 2;
    if (s->sensors->ground[reverse ? TT_S_BOT_GROUNDS - 1 : 0] < VOID_BELOW)
        speed = 0;
    drive(p, reverse ? wrap(error + TT_PI) : error, reverse ? -speed : speed, out);
    out->turret += p->steering * tt_atan2(s->next->y, s->next->x);
    out->grip[TT_S_BOT_FRONT] = docking;
    out->colour = SEEKING;
}

static void wait_in_line(const params *p, const situation *s, memory *m, tt_s_bot_actuators *out)
{
    double error = wrap(s->light + s->sensors->turret), clock = s->sensors->clock;
    bool ready = fabs(error) < ALIGNED && s->rear_ready && clock > 0;
    drive(p, error, 0, out);
    out->colour = ready ? READY : LINKED;
    if (!ready)
        m->unready_at = clock;
    if (s->next)
        m->going = s->furthest >= GOING;
    else
        m->going = clock - m->unready_at > p->settle || clock >= p->patience;
}

static bool faces_a_wall(const situation *s)
{
    int sensor = (int)floor((s->light / (2 * TT_PI) + 1) * TT_S_BOT_PROXIMITIES + 0.5);
    return s->sensors->proximity[sensor % TT_S_BOT_PROXIMITIES] > WALL_ABOVE &&
           fabs(s->sensors->pitch) < ALIGNED;
}

static void travel(const params *p, const situation *s, memory *m, tt_s_bot_actuators *out)
{
    double yielding = TT_CLAMP(p->compliance * s->sensors->traction[1], -1, 1);
    drive(p, wrap(s->light + s->sensors->turret + yielding), p->cruise, out);
    if (s->hanging)
        out->arm[TT_S_BOT_FRONT] = p->brace;
    else if (s->next && s->next->colour == HANGING)
        out->arm[TT_S_BOT_FRONT] = p->lift;
    out->colour = s->hanging ? HANGING : GOING;
    m->arrived = !s->hanging && (s->next ? s->furthest == ARRIVED : faces_a_wall(s));
}

static void control(const params *p, const tt_s_bot_sensors *sensors, memory *m,
                    tt_s_bot_actuators *out)
{
    situation s = assess(sensors);
    out->grip[TT_S_BOT_FRONT] = sensors->holding[TT_S_BOT_FRONT] && !m->arrived;
    if (m->arrived) {
        out->colour = ARRIVED;
    } else if (m->going) {
        travel(p, &s, m, out);
    } else if (s.next && !sensors->holding[TT_S_BOT_FRONT]) {
        queue(p, &s, out);
        m->unready_at = sensors->clock;
    } else {
        wait_in_line(p, &s, m, out);
    }
}

static void decide(const tt_batch *batch)
{
    const tt_s_bot_sensors *sensors = batch->sensors;
    tt_s_bot_actuators *actuators = batch->actuators;
    memory *memories = batch->memory;
    for (int i = 0; i < batch->count; i++)
        control(batch->params.own, &sensors[i], &memories[i], &actuators[i]);
}

static tt_needs needs(const tt_caste_params *caste)
{
    (void)caste;
    return (tt_needs){.senses = TT_S_BOT_INFRARED | TT_S_BOT_CAMERA};
}

const tt_strategy tt_linker = {
    .size = sizeof(tt_strategy),
    .name = "linker",
    .help = "An s-bot that joins a chain, drives with it towards the light, and lets go at a wall.",
    .body = "s-bot",
    .params = TT_TABLE(params, rows),
    .memory_size = sizeof(memory),
    .needs = needs,
    .decide = decide,
};
