/* An eye-bot flies to the edge of the network, attaches there, and flies on once a foot-bot has
 * taken its post or nobody has built on it. */
#include "sim/models/swarmanoid/strategies/network.h"

typedef struct params {
    double cruise, spacing, corner_spacing, link, clearance;
    double leg, persistence, whim, outward;
    double patience, promise, launch_interval;
} params;

static const tt_param rows[] = {
    TT_REAL(params, cruise, "0.5", 0, 10, "m/s", TT_LIVE, "The speed at which it flies."),
    TT_REAL(params, spacing, "3", 0.5, 100, "m", TT_LIVE,
            "It attaches once the nearest post is this far."),
    TT_REAL(params, corner_spacing, "1.5", 0, 100, "m", TT_LIVE,
            "Or at least this far, where flying on would lose sight of the network."),
    TT_REAL(params, link, "4.4", 0.5, 100, "m", TT_ADVANCED | TT_LIVE,
            "The longest link between posts; robots on the floor must hear as far."),
    TT_REAL(params, clearance, "0.8", 0, 100, "m", TT_LIVE,
            "It attaches no nearer to a wall, so that its relief will not block a door."),
    TT_REAL(params, leg, "2", 0.2, 100, "m", TT_LIVE,
            "It flies this far before it chooses a direction again, away from posts and scouts."),
    TT_REAL(params, persistence, "1", 0, 100, "m", TT_LIVE,
            "In that choice, the worth of keeping its direction."),
    TT_REAL(params, whim, "1", 0, 100, "m", TT_LIVE, "The worth of a random direction."),
    TT_REAL(params, outward, "0.2", 0, 100, "", TT_LIVE,
            "The worth of each metre further from the nest."),
    TT_REAL(params, patience, "60", 1, 1e6, "s", TT_LIVE,
            "It gives up a post on which no other has depended for this long."),
    TT_REAL(params, promise, "5", 0, 30, "m", TT_LIVE,
            "Relays go this much further to relieve a post on which another depends."),
    TT_REAL(params, launch_interval, "5", 0, 1e6, "s", TT_LIVE,
            "The wait before it takes off, once it is next in turn."),
};

enum { WAITING, EXPLORING, RETURNING, POSTED };

/* In seconds: a silence this long is more than a lost message. */
#define SILENCE 0.7F
/* In metres: it counts as being at a place; as being over the nest or over its relief. */
#define THERE 0.15F
#define OVER 0.4F

typedef struct memory {
    int32_t state;
    float timer; /* the seconds in this state; at a post, since another depended on it */
    tt_post post;
    tt_helm helm;
    tt_xy waypoint, course;
    float leg_time;
    float shy;    /* the seconds for which it will not attach */
    tt_xy anchor; /* the nearest post that has a way to the nest */
    int32_t anchor_id;
    float unheard;
    tt_xy spots[2]; /* the last two places that would have done as a post; the older first */
    int32_t spot_count;
    tt_xy contact; /* where it last heard its anchor */
} memory;

typedef struct scout {
    const params *p;
    const tt_robot_sensors *sensors;
    tt_robot_actuators *actuators;
    memory *m;
    float chance[2];
} scout;

static void enter(memory *m, int state)
{
    m->state = state;
    m->timer = m->leg_time = 0;
}

static bool in_contact(const scout *s)
{
    return s->m->anchor_id && s->m->unheard < SILENCE &&
           tt_xy_length(s->m->anchor) < 0.93 * s->p->link;
}

static void keep_track(const scout *s)
{
    memory *m = s->m;
    const tt_robot_sensors *sensors = s->sensors;
    tt_xy *const places[] = {&m->waypoint, &m->anchor, &m->spots[0], &m->spots[1], &m->contact};
    for (size_t i = 0; i < TT_COUNT(places); i++)
        *places[i] = tt_reckon(sensors, *places[i]);
    m->timer += sensors->seconds;
    m->unheard += sensors->seconds;
    m->shy -= sensors->seconds;
    for (const tt_heard *heard = sensors->heard; heard < sensors->heard + sensors->heard_count;
         heard++) {
        tt_note note = tt_note_of(heard);
        if (tt_note_connected(&note) && (!in_contact(s) || heard->sender == m->anchor_id ||
                                         heard->range < tt_xy_length(m->anchor))) {
            m->anchor = heard->at;
            m->anchor_id = heard->sender;
            m->unheard = 0;
        }
    }
    tt_post_listen(&m->post, sensors, (float)s->p->link);
}

/* The first takes off at once and founds the network; the others follow in the order of their ids.
 */
static void wait_for_turn(const scout *s)
{
    bool others_wait = false, other_flies = false;
    for (int i = 0; i < s->sensors->heard_count; i++) {
        int role = tt_note_of(&s->sensors->heard[i]).role;
        others_wait |= role == TT_SCOUT_WAITING && s->sensors->heard[i].sender < s->sensors->id;
        other_flies |= role == TT_SCOUT_FLYING;
    }
    if (others_wait || (other_flies && !s->m->anchor_id))
        s->m->timer = 0;
    if (s->m->timer > SILENCE + (s->m->anchor_id ? s->p->launch_interval : 0))
        enter(s->m, EXPLORING);
}

/* How far a place is from the posts and scouts that it hears, and along the network from the nest.
 */
static float novelty(const scout *s, tt_xy place)
{
    float nearest = (float)s->p->link, nearness = 0;
    for (int i = 0; i < s->sensors->heard_count; i++) {
        tt_note note = tt_note_of(&s->sensors->heard[i]);
        if (!tt_note_connected(&note) && note.role != TT_SCOUT_FLYING)
            continue;
        float distance = tt_xy_length(tt_xy_sub(place, s->sensors->heard[i].at));
        nearest = TT_MIN(nearest, distance);
        if (note.role != TT_SCOUT_FLYING)
            nearness = TT_MAX(nearness, tt_note_nearness(&note, TT_TO_NEST) - distance);
    }
    return nearest - (float)s->p->outward * nearness;
}

/* How far along a ray the last place lies that is clear of all that the scanner sees. */
static float room_along(const scout *s, int along)
{
    const float *scanner = s->sensors->scanner;
    float clear = TT_MAX((float)s->p->clearance, TT_EYE_BOT_RADIUS) + THERE / 2;
    float room = scanner[along] - clear;
    for (bool shortened = true; shortened && room > 0;) {
        shortened = false;
        for (int ray = 0; ray < TT_ROBOT_RAYS; ray++) {
            tt_xy point =
                tt_xy_into(tt_xy_scale(tt_robot_rays[ray], scanner[ray]), tt_robot_rays[along]);
            if (scanner[ray] < s->sensors->scanner_range &&
                tt_xy_length((tt_xy){point.x - room, point.y}) < clear) {
                room -= THERE;
                shortened = true;
            }
        }
    }
    return room;
}

/* It judges each direction by the furthest place that it can see that way, which draws it through
 * doors. */
static void choose_leg(const scout *s)
{
    tt_xy liked = tt_xy_add(tt_xy_scale(s->m->course, (float)s->p->persistence),
                            tt_xy_scale(tt_any_direction(s->chance[1]), (float)s->p->whim));
    float best = -INFINITY;
    s->m->waypoint = tt_any_direction(s->chance[1]);
    for (int ray = 0; ray < TT_ROBOT_RAYS; ray++) {
        tt_xy direction = tt_robot_rays[ray];
        float room = room_along(s, ray);
        if (room < 2 * THERE)
            continue;
        float worth = novelty(s, tt_xy_scale(direction, room)) + tt_xy_dot(direction, liked);
        if (worth > best) {
            best = worth;
            s->m->course = direction;
            s->m->waypoint = tt_xy_scale(direction, TT_MIN(room, (float)s->p->leg));
        }
    }
    s->m->leg_time = 2 * tt_xy_length(s->m->waypoint) / (float)TT_MAX(s->p->cruise, 0.01);
}

static void fly_to(const scout *s, tt_xy goal)
{
    const tt_course course = {.goal = goal, .radius = TT_EYE_BOT_RADIUS + 0.08F, .lookahead = 0.6F};
    float speed = TT_MIN((float)s->p->cruise, tt_xy_length(goal) / s->sensors->seconds);
    s->actuators->velocity =
        tt_xy_scale(tt_steer(&s->m->helm, s->sensors, &course, s->chance[0]), speed);
}

static void roam(const scout *s)
{
    s->m->leg_time -= s->sensors->seconds;
    if (s->m->leg_time <= 0 || tt_xy_length(s->m->waypoint) < THERE)
        choose_leg(s);
    fly_to(s, s->m->waypoint);
}

static bool would_do_as_post(const scout *s)
{
    for (int ray = 0; ray < TT_ROBOT_RAYS; ray++)
        if (s->sensors->scanner[ray] < TT_MIN(s->p->clearance, s->sensors->scanner_range))
            return false;
    return in_contact(s) && s->m->unheard == 0 && s->m->shy <= 0 &&
           tt_xy_length(s->m->anchor) >= s->p->corner_spacing;
}

static void note_spot(memory *m)
{
    if (m->spot_count && tt_xy_length(m->spots[1]) < 2 * THERE)
        return;
    m->spots[0] = m->spot_count ? m->spots[1] : (tt_xy){0};
    m->spots[1] = (tt_xy){0};
    m->spot_count = 1;
}

static bool shelf_known(const memory *m)
{
    return m->post.nearness[TT_TO_SHELF] > 0;
}

static void explore(const scout *s)
{
    memory *m = s->m;
    if (!in_contact(s) && m->anchor_id) {
        m->spot_count = m->spot_count && tt_xy_length(m->spots[0]) < s->p->corner_spacing + 1;
        enter(m, RETURNING);
        return;
    }
    if (m->unheard == 0)
        m->contact = (tt_xy){0};
    bool good = would_do_as_post(s);
    if (good)
        note_spot(m);
    const tt_thing_seen *nest = &s->sensors->nest;
    bool founding = !m->anchor_id && nest->seen;
    bool extends = good && (tt_xy_length(m->anchor) >= s->p->spacing || shelf_known(m));
    bool finds = s->sensors->book.seen && m->unheard == 0 && !shelf_known(m);
    if (extends || finds || (founding && tt_xy_length(nest->at) <= THERE))
        enter(m, POSTED);
    else if (founding)
        fly_to(s, nest->at);
    else
        roam(s);
}

/* It has flown out of the network's sight, so there is something new to be seen from nearby. */
static void go_back(const scout *s)
{
    const float longest = 15; /* seconds */
    memory *m = s->m;
    tt_xy goal = m->spot_count ? m->spots[0] : m->contact;
    if (m->spot_count && tt_xy_length(goal) < THERE) {
        m->spot_count = 0;
        if (in_contact(s) && tt_xy_length(m->anchor) >= 0.8 * s->p->corner_spacing)
            enter(m, POSTED);
    } else if (!m->spot_count && in_contact(s)) {
        m->course = tt_xy_unit(m->anchor);
        enter(m, EXPLORING);
    } else if (m->timer > longest) {
        m->anchor_id = m->spot_count = 0;
        enter(m, EXPLORING);
    } else if (tt_xy_length(goal) < THERE) {
        m->contact = m->anchor;
    } else {
        fly_to(s, goal);
    }
}

static void leave_post(const scout *s, bool relieved)
{
    s->m->spot_count = 0;
    s->m->contact = (tt_xy){0};
    if (!relieved) {
        s->m->course = tt_xy_unit(s->m->anchor);
        s->m->shy = (float)(2 * s->p->spacing / TT_MAX(s->p->cruise, 0.01));
    }
    enter(s->m, EXPLORING);
}

static tt_role keep_post(const scout *s)
{
    const tt_robot_sensors *sensors = s->sensors;
    memory *m = s->m;
    float *nearness = m->post.nearness;
    bool relieved = false, at_nest = sensors->nest.seen && tt_xy_length(sensors->nest.at) < OVER;
    bool needed = at_nest;
    for (int i = 0; i < sensors->heard_count; i++) {
        tt_note note = tt_note_of(&sensors->heard[i]);
        relieved |= note.role == TT_RELAY_POSTED && sensors->heard[i].range < OVER;
        needed |= tt_note_connected(&note) && note.partner == sensors->id;
    }
    if (at_nest)
        nearness[TT_TO_NEST] = TT_AT_THE_END;
    if (sensors->book.seen)
        nearness[TT_TO_SHELF] = TT_AT_THE_END - tt_xy_length(sensors->book.at) / 10;
    bool connected = nearness[TT_TO_NEST] > 0;
    if (sensors->book.seen || (shelf_known(m) && connected) || sensors->flight == 0) {
        m->timer = 0;
        return TT_SCOUT_POSTED;
    }
    if (needed)
        m->timer = 0;
    if (relieved || !connected || m->timer > s->p->patience) {
        leave_post(s, relieved);
        return TT_SCOUT_FLYING;
    }
    float urge = TT_AT_THE_END / 2 + (m->timer < SILENCE ? (float)s->p->promise : 0);
    nearness[TT_TO_RELIEVE] = TT_MAX(nearness[TT_TO_RELIEVE], urge);
    return TT_SCOUT_ASKING;
}

static void control(const scout *s)
{
    const float reserve = 5, cruising_headroom = TT_EYE_BOT_HEIGHT + 0.1F;
    const tt_robot_sensors *sensors = s->sensors;
    tt_robot_actuators *actuators = s->actuators;
    memory *m = s->m;
    tt_role role = TT_SCOUT_FLYING;
    keep_track(s);
    if (m->state != WAITING && sensors->flight < reserve)
        m->state = POSTED;
    if (m->state == WAITING) {
        wait_for_turn(s);
        role = TT_SCOUT_WAITING;
    } else if (m->state == POSTED) {
        role = keep_post(s);
    } else if (sensors->altitude > TT_EYE_BOT_HEIGHT) {
        (m->state == EXPLORING ? explore : go_back)(s);
    }
    bool in_flight = m->state == EXPLORING || m->state == RETURNING;
    actuators->fly = in_flight || (m->state == POSTED && sensors->headroom > 0);
    actuators->climb = (sensors->headroom - (in_flight ? cruising_headroom : 0)) / sensors->seconds;
    actuators->unused = in_flight ? 0 : TT_SENSE_SCANNER;
    tt_post_tell(&m->post, role, actuators);
}

static tt_needs needs(const tt_caste_params *caste)
{
    (void)caste;
    return (tt_needs){.senses = TT_SENSE_SCANNER | TT_SENSE_CAMERA | TT_SENSE_MESSAGES};
}

static void decide(const tt_batch *batch)
{
    for (int i = 0; i < batch->count; i++)
        control(&(scout){batch->params.own,
                         (const tt_robot_sensors *)batch->sensors + i,
                         (tt_robot_actuators *)batch->actuators + i,
                         (memory *)batch->memory + i,
                         {batch->random[0][i], batch->random[1][i]}});
}

const tt_strategy tt_scout = {
    .size = sizeof(tt_strategy),
    .name = "scout",
    .help = "An eye-bot that extends a network from the nest until it sees the book.",
    .body = "eye-bot",
    .params = TT_TABLE(params, rows),
    .memory_size = sizeof(memory),
    .needs = needs,
    .decide = decide,
};
