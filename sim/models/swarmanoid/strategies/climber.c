/* A hand-bot calls carriers once the network knows a way to the shelf, rides there, climbs for the
 * book, and rides home. */
#include "sim/models/swarmanoid/strategies/network.h"

typedef struct params {
    int crew;
    double patience, approach;
} params;

static const tt_param rows[] = {
    TT_INT(params, crew, "3", 1, 10, "foot-bots", TT_LIVE, "The carriers that it waits for."),
    TT_REAL(params, patience, "20", 0, 1e6, "s", TT_LIVE,
            "After this long it sets off with those that it has."),
    TT_REAL(params, approach, "0.6", 0.3, 0.69, "m", TT_LIVE,
            "It climbs once it is this near to the book, along the floor."),
};

enum { IDLE, CALLING, RIDING, CLIMBING };

typedef struct memory {
    int32_t state;
    float waited;
    int32_t leader;
    float leader_unheard;
    tt_xy leader_at;
    tt_xy foot; /* where it left the floor */
    tt_xy book;
    float recall; /* the seconds for which it still trusts that place */
    tt_guide guide;
} memory;

/* Keeps its leader while that one answers, and returns how many carriers it hears. */
static int muster(const tt_robot_sensors *sensors, memory *m)
{
    const float gone = 1.5F; /* seconds */
    int crew = 0;
    m->leader_unheard += sensors->seconds;
    if (m->leader_unheard > gone)
        m->leader = 0;
    for (const tt_heard *heard = sensors->heard; heard < sensors->heard + sensors->heard_count;
         heard++) {
        tt_note note = tt_note_of(heard);
        if ((note.role != TT_CARRIER_DOCKED && note.role != TT_CARRIER_LEADING) ||
            note.partner != sensors->id)
            continue;
        crew++;
        if (!m->leader || heard->sender == m->leader) {
            m->leader = heard->sender;
            m->leader_at = heard->at;
            m->leader_unheard = 0;
        }
    }
    return crew;
}

/* It may glimpse the book through a door, and lose sight of it on the way there. */
static void watch_book(const tt_robot_sensors *sensors, memory *m)
{
    const float trusted = 15; /* seconds */
    bool seen = sensors->book.seen && !sensors->gripping;
    m->book = seen ? sensors->book.at : tt_reckon(sensors, m->book);
    m->recall = seen ? trusted : TT_MAX(m->recall - sensors->seconds, 0);
}

static bool at_the_shelf(const params *p, const tt_robot_sensors *sensors)
{
    return !sensors->gripping && sensors->book.seen && tt_xy_length(sensors->book.at) < p->approach;
}

/* Zero to stay. It aims short of its goal, since a wall or a post stands there. */
static tt_xy choose_goal(const params *p, const tt_robot_sensors *sensors, const memory *m)
{
    const tt_guide *guide = &m->guide;
    const float slack = 0.05F;
    if (m->recall > 0)
        return tt_xy_limit(m->book, TT_MAX(tt_xy_length(m->book) - (float)p->approach, 0) + slack);
    bool home = sensors->gripping && tt_guide_at_the_end(guide);
    return guide->nearness == 0 || home ? (tt_xy){0} : guide->at;
}

static void climb(const tt_robot_sensors *sensors, memory *m, tt_robot_actuators *actuators)
{
    const float hands = 0.15F; /* their height on its body */
    m->foot = tt_reckon(sensors, m->foot);
    tt_xy goal = sensors->gripping ? m->foot : sensors->book.at;
    actuators->velocity = tt_xy_scale(goal, 1 / sensors->seconds);
    /* Even for a low book it leaves the floor, or it could not sway. */
    float rise = TT_MAX(sensors->book.up - hands, 0.01F - sensors->altitude);
    actuators->climb = (sensors->gripping ? -hands : rise) / sensors->seconds;
    if (sensors->altitude == 0 && (sensors->gripping || !sensors->book.seen))
        *m = (memory){.state = CALLING};
}

static void control(const params *p, const tt_robot_sensors *sensors, memory *m,
                    tt_robot_actuators *actuators)
{
    tt_guide_follow(&m->guide, sensors, sensors->gripping ? TT_TO_NEST : TT_TO_SHELF);
    watch_book(sensors, m);
    int crew = muster(sensors, m);
    m->waited = m->state == CALLING ? m->waited + sensors->seconds : 0;
    if (m->state != CLIMBING && at_the_shelf(p, sensors))
        *m = (memory){.state = CLIMBING};
    else if ((m->state == IDLE && m->guide.nearness > 0) || (m->state == RIDING && !m->leader))
        m->state = CALLING;
    else if (m->state == CALLING && m->leader && (crew >= p->crew || m->waited > p->patience))
        m->state = RIDING;

    tt_note note = {.role = TT_CLIMBER_CALLING, .partner = m->leader};
    if (m->state == RIDING) {
        note.role = TT_CLIMBER_RIDING;
        tt_note_set_aim(&note, choose_goal(p, sensors, m), m->leader_at);
    } else if (m->state == CLIMBING) {
        note.role = TT_CLIMBER_CLIMBING;
        climb(sensors, m, actuators);
    }
    actuators->grip = true;
    actuators->colour = m->state == CALLING || m->state == RIDING ? TT_COLOUR_CALL : 0;
    if (m->state != IDLE)
        tt_note_send(&note, actuators);
}

static tt_needs needs(const tt_caste_params *caste)
{
    (void)caste;
    return (tt_needs){.senses = TT_SENSE_CAMERA | TT_SENSE_MESSAGES};
}

static void decide(const tt_batch *batch)
{
    for (int i = 0; i < batch->count; i++)
        control(batch->params.own, (const tt_robot_sensors *)batch->sensors + i,
                (memory *)batch->memory + i, (tt_robot_actuators *)batch->actuators + i);
}

const tt_strategy tt_climber = {
    .size = sizeof(tt_strategy),
    .name = "climber",
    .help = "A hand-bot that has itself carried to the shelf, climbs for the book, and rides home.",
    .body = "hand-bot",
    .params = TT_TABLE(params, rows),
    .memory_size = sizeof(memory),
    .needs = needs,
    .decide = decide,
};
