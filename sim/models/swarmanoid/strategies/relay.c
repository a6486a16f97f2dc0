/* A foot-bot follows the network to a scout that wants relief, and takes over its post for good. */
#include "sim/models/swarmanoid/strategies/network.h"

typedef struct params {
    double cruise, queue, give_way, step_aside;
} params;

static const tt_param rows[] = {
    TT_REAL(params, cruise, "0.2", 0, 10, "m/s", TT_LIVE, "The speed at which it drives."),
    TT_REAL(params, queue, "1", 0.3, 100, "m", TT_LIVE,
            "This near to a scout it waits, if another relay is nearer."),
    TT_REAL(params, give_way, "1.2", 0, 100, "m", TT_LIVE,
            "Without a post, it keeps this far from a climber at work."),
    TT_REAL(params, step_aside, "0.8", 0, 100, "m", TT_LIVE,
            "With one, it keeps this far from a climber that rides past, and then goes back."),
};

typedef struct memory {
    int32_t posted, moving, at_nest;
    int32_t joined; /* it has heard the network */
    float unheard;  /* the seconds since then */
    float parking;  /* the seconds for which it has been almost under its scout */
    tt_xy place;    /* of its post */
    tt_post post;
    tt_guide guide;
    tt_helm helm;
} memory;

/* What it makes of the messages. */
typedef struct outlook {
    bool connected, shelf_known;
    bool second;   /* another relay is nearer to its guide */
    tt_xy retreat; /* away from a climber; zero if none is near */
} outlook;

static outlook look_out(const params *p, const tt_robot_sensors *sensors, const tt_guide *guide)
{
    outlook it = {0};
    for (const tt_heard *heard = sensors->heard; heard < sensors->heard + sensors->heard_count;
         heard++) {
        tt_note note = tt_note_of(heard);
        it.connected |= tt_note_connected(&note);
        it.shelf_known |= tt_note_connected(&note) && note.nearness[TT_TO_SHELF] > 0;
        it.second |= (note.role == TT_RELAY_FREE || note.role == TT_RELAY_POSTED) &&
                     tt_xy_length(tt_xy_sub(guide->at, heard->at)) <
                         TT_MIN(tt_xy_length(guide->at), p->queue) &&
                     heard->sender != guide->id;
        if (note.role >= TT_CLIMBER_CALLING && heard->range < p->give_way)
            it.retreat = tt_xy_scale(tt_xy_unit(heard->at), -1);
    }
    return it;
}

/* Where to go; zero to stay. */
static tt_xy choose_goal(const params *p, const tt_robot_sensors *sensors, const outlook *outlook,
                         memory *m)
{
    const float near = 0.35F, exactly = 0.05F, slackening = 0.02F; /* m, m and m/s */
    float distance = tt_xy_length(m->guide.at);
    bool asked = m->guide.role == TT_SCOUT_ASKING;
    m->parking = asked && distance < near ? m->parking + sensors->seconds : 0;
    if (tt_xy_length(outlook->retreat) > 0)
        return outlook->retreat;
    if (outlook->shelf_known || m->guide.nearness == 0 ||
        (asked ? outlook->second && distance < p->queue : distance < near))
        return (tt_xy){0};
    /* A robot that has broken down may stand on the very spot. */
    m->posted = asked && distance < exactly + slackening * m->parking;
    return m->posted ? (tt_xy){0} : m->guide.at;
}

static tt_xy seek_post(const params *p, const tt_robot_sensors *sensors, memory *m, float chance)
{
    const float orphaned = 5; /* seconds */
    tt_guide_follow(&m->guide, sensors, TT_TO_RELIEVE);
    outlook outlook = look_out(p, sensors, &m->guide);
    m->joined |= outlook.connected;
    m->unheard = outlook.connected ? 0 : m->unheard + sensors->seconds;
    tt_xy goal = choose_goal(p, sensors, &outlook, m);
    m->at_nest = sensors->ground == UINT8_MAX;
    /* If the post in the nest has failed, one of those that stand there takes it. */
    if (m->joined && m->unheard > orphaned && m->at_nest && chance < sensors->seconds / orphaned)
        m->posted = true;
    return m->posted ? (tt_xy){0} : goal;
}

static tt_xy keep_post(const params *p, const tt_robot_sensors *sensors, memory *m)
{
    const float back = 0.02F;
    m->place = tt_reckon(sensors, m->place);
    tt_post_listen(&m->post, sensors, INFINITY);
    if (m->at_nest)
        m->post.nearness[TT_TO_NEST] = TT_AT_THE_END;
    for (const tt_heard *heard = sensors->heard; heard < sensors->heard + sensors->heard_count;
         heard++)
        if (tt_note_of(heard).role == TT_CLIMBER_RIDING && heard->range < p->step_aside)
            return tt_xy_scale(tt_xy_unit(heard->at), -1);
    return tt_xy_length(m->place) > back ? m->place : (tt_xy){0};
}

static void go(const params *p, const tt_robot_sensors *sensors, memory *m, tt_xy goal,
               float chance, tt_robot_actuators *actuators)
{
    /* Its scanner is off while it stands, so it looks for a step before it goes. */
    bool scanned = m->moving;
    m->moving = tt_xy_length(goal) > 0;
    actuators->unused = m->moving ? 0 : TT_SENSE_SCANNER;
    if (!m->moving || !scanned)
        return;
    const tt_course course = {
        .goal = goal, .radius = TT_FOOT_BOT_RADIUS + 0.04F, .lookahead = 0.3F};
    float speed = TT_MIN((float)p->cruise, tt_xy_length(goal) / sensors->seconds);
    tt_drive(sensors, tt_xy_scale(tt_steer(&m->helm, sensors, &course, chance), speed), actuators);
}

static void decide(const tt_batch *batch)
{
    const params *p = batch->params.own;
    for (int i = 0; i < batch->count; i++) {
        const tt_robot_sensors *sensors = (const tt_robot_sensors *)batch->sensors + i;
        tt_robot_actuators *actuators = (tt_robot_actuators *)batch->actuators + i;
        memory *m = (memory *)batch->memory + i;
        bool posted = m->posted;
        tt_xy goal =
            posted ? keep_post(p, sensors, m) : seek_post(p, sensors, m, batch->random[1][i]);
        go(p, sensors, m, goal, batch->random[0][i], actuators);
        tt_role at_post = m->moving ? TT_RELAY_ASIDE : TT_RELAY_POSTED;
        tt_post_tell(&m->post, posted ? at_post : TT_RELAY_FREE, actuators);
    }
}

static tt_needs needs(const tt_caste_params *caste)
{
    (void)caste;
    return (tt_needs){.senses = TT_SENSE_SCANNER | TT_SENSE_GROUND | TT_SENSE_MESSAGES};
}

const tt_strategy tt_relay = {
    .size = sizeof(tt_strategy),
    .name = "relay",
    .help = "A foot-bot that takes over a scout's post in the network, and so frees the scout.",
    .body = "foot-bot",
    .params = TT_TABLE(params, rows),
    .memory_size = sizeof(memory),
    .needs = needs,
    .decide = decide,
};
