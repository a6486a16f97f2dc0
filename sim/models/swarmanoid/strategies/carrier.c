/* A foot-bot docks to a climber that calls. The carrier that the climber names steers the load past
 * obstacles, and the others drive as it says. */
#include "sim/models/swarmanoid/strategies/network.h"

typedef struct params {
    double cruise, margin, lookahead, stand_off;
} params;

static const tt_param rows[] = {
    TT_REAL(params, cruise, "0.2", 0, 10, "m/s", TT_LIVE, "The speed at which it drives."),
    TT_REAL(params, margin, "0.1", 0, 10, "m", TT_LIVE,
            "The room that it leaves between the load and an obstacle."),
    TT_REAL(params, lookahead, "0.5", 0.05, 10, "m", TT_LIVE,
            "It leads the load a way that is free this far."),
    TT_REAL(params, stand_off, "0.7", 0.3, 10, "m", TT_LIVE,
            "How far from a climber it waits while that one climbs."),
};

/* Between the centres of a climber and a carrier that touch. */
#define DOCKED (TT_HAND_BOT_RADIUS + TT_FOOT_BOT_RADIUS)

typedef struct memory {
    int32_t climber; /* its id; 0 for none */
    tt_note orders;  /* the last from it */
    tt_xy at;        /* where it is */
    float unheard;
    tt_xy velocity; /* of the load */
    tt_helm helm;
    int32_t bereft; /* the climber that it carried fell silent */
    tt_guide guide;
} memory;

typedef struct carrier {
    const params *p;
    const tt_robot_sensors *sensors;
    tt_robot_actuators *actuators;
    memory *m;
    float chance;
} carrier;

/* Of several climbers that call, all carriers serve the one with the lowest id. */
static void take_orders(const carrier *c)
{
    const float forgotten = 3; /* seconds */
    const tt_robot_sensors *sensors = c->sensors;
    memory *m = c->m;
    m->at = sensors->gripping ? tt_xy_into(m->at, sensors->turned) : tt_reckon(sensors, m->at);
    m->velocity = tt_xy_into(m->velocity, sensors->turned);
    m->unheard += sensors->seconds;
    if (m->unheard > forgotten) {
        m->bereft |= sensors->gripping;
        m->climber = 0;
    }
    for (const tt_heard *heard = sensors->heard; heard < sensors->heard + sensors->heard_count;
         heard++) {
        tt_note note = tt_note_of(heard);
        bool better = !m->climber || (!sensors->gripping && heard->sender < m->climber);
        if (heard->sender == m->climber || (note.role == TT_CLIMBER_CALLING && better)) {
            m->climber = heard->sender;
            m->orders = note;
            m->at = heard->at;
            m->unheard = 0;
        }
    }
    /* The camera places the climber's lights without noise. */
    for (int i = 0; i < sensors->light_count; i++)
        if (sensors->lights[i].colour == TT_COLOUR_CALL &&
            tt_xy_length(tt_xy_sub(sensors->lights[i].at, m->at)) < TT_HAND_BOT_RADIUS)
            m->at = sensors->lights[i].at;
}

static void go(const carrier *c, tt_xy goal)
{
    const tt_course course = {
        .goal = goal, .radius = TT_FOOT_BOT_RADIUS + 0.02F, .lookahead = 0.3F};
    tt_xy direction = tt_steer(&c->m->helm, c->sensors, &course, c->chance);
    tt_drive(c->sensors, tt_xy_scale(direction, (float)c->p->cruise), c->actuators);
}

static void dock(const carrier *c)
{
    const float last_bit = 0.04F;
    tt_xy towards = tt_xy_unit(c->m->at);
    float gap = tt_xy_length(c->m->at) - DOCKED;
    c->actuators->grip = gap < last_bit;
    if (gap > last_bit)
        go(c, tt_xy_scale(towards, gap - 0.75F * last_bit));
    else
        tt_drive(c->sensors,
                 tt_xy_scale(towards, (gap - TT_FOOT_BOT_GRIP / 2) / c->sensors->seconds),
                 c->actuators);
}

static void lead(const carrier *c, tt_note *note)
{
    memory *m = c->m;
    tt_xy axis = tt_xy_scale(m->at, -1);
    const tt_course course = {.centre = m->at,
                              .goal = tt_note_aim(&m->orders, axis),
                              .radius = DOCKED + TT_FOOT_BOT_RADIUS + (float)c->p->margin,
                              .lookahead = (float)c->p->lookahead};
    m->velocity = (tt_xy){0};
    if (tt_xy_length(course.goal) > 0)
        m->velocity =
            tt_xy_scale(tt_steer(&m->helm, c->sensors, &course, c->chance), (float)c->p->cruise);
    note->role = TT_CARRIER_LEADING;
    tt_note_set_aim(note, m->velocity, axis);
}

static void follow(const carrier *c)
{
    const tt_heard *leader = tt_heard_from(c->sensors, c->m->orders.partner);
    if (!leader)
        return;
    tt_note note = tt_note_of(leader);
    c->m->velocity = tt_note_aim(&note, tt_xy_sub(leader->at, c->m->at));
}

static void carry(const carrier *c)
{
    tt_note note = {.role = TT_CARRIER_DOCKED, .partner = c->m->climber};
    if (c->m->orders.role != TT_CLIMBER_RIDING)
        c->m->velocity = (tt_xy){0};
    else if (c->m->orders.partner == c->sensors->id)
        lead(c, &note);
    else
        follow(c);
    c->actuators->grip = true;
    c->actuators->unused = TT_SENSE_CAMERA;
    if (c->m->orders.partner != c->sensors->id)
        c->actuators->unused |= TT_SENSE_SCANNER;
    tt_drive(c->sensors, c->m->velocity, c->actuators);
    tt_note_send(&note, c->actuators);
}

/* A spare climber may be calling there. */
static void go_to_nest(const carrier *c)
{
    tt_guide *guide = &c->m->guide;
    tt_guide_follow(guide, c->sensors, TT_TO_NEST);
    if (guide->nearness > 0 && !tt_guide_at_the_end(guide))
        go(c, guide->at);
}

static void control(const carrier *c)
{
    memory *m = c->m;
    take_orders(c);
    if (!m->climber && m->bereft)
        go_to_nest(c);
    else if (!m->climber)
        c->actuators->unused = TT_SENSE_SCANNER | TT_SENSE_CAMERA;
    else if (m->orders.role != TT_CLIMBER_CLIMBING)
        (c->sensors->gripping ? carry : dock)(c);
    else if (tt_xy_length(m->at) < c->p->stand_off)
        go(c, tt_xy_scale(tt_xy_unit(m->at), -0.1F));
}

static tt_needs needs(const tt_caste_params *caste)
{
    (void)caste;
    return (tt_needs){.senses = TT_SENSE_SCANNER | TT_SENSE_CAMERA | TT_SENSE_MESSAGES};
}

static void decide(const tt_batch *batch)
{
    for (int i = 0; i < batch->count; i++)
        control(&(carrier){batch->params.own, (const tt_robot_sensors *)batch->sensors + i,
                           (tt_robot_actuators *)batch->actuators + i, (memory *)batch->memory + i,
                           batch->random[0][i]});
}

const tt_strategy tt_carrier = {
    .size = sizeof(tt_strategy),
    .name = "carrier",
    .help = "A foot-bot that docks to a climber and carries it where it wants to go.",
    .body = "foot-bot",
    .params = TT_TABLE(params, rows),
    .memory_size = sizeof(memory),
    .needs = needs,
    .decide = decide,
};
