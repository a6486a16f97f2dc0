/* The language of scouts, relays, carriers and climbers. Robots that keep a post form a network and
 * pass on how near they are, along it, to the nest, to the shelf and to a scout that wants relief.
 * Nearness fades unless it is renewed, so the network forgets a way that has broken. */
#ifndef TT_SIM_MODELS_SWARMANOID_STRATEGIES_NETWORK_H
#define TT_SIM_MODELS_SWARMANOID_STRATEGIES_NETWORK_H

#include <string.h>

#include "sim/models/swarmanoid/strategies/steering.h"

typedef enum tt_way { TT_TO_NEST, TT_TO_SHELF, TT_TO_RELIEVE, TT_WAYS } tt_way;

/* The nearness at a way's end, which is thus its greatest length, in metres. 0 is no way. */
#define TT_AT_THE_END 60.0F

typedef enum tt_role {
    TT_SCOUT_WAITING = 1,
    TT_SCOUT_FLYING,
    TT_SCOUT_POSTED,
    TT_SCOUT_ASKING, /* posted, and wants a foot-bot to take over */
    TT_RELAY_POSTED,
    TT_RELAY_ASIDE, /* posted, but has stepped aside for a load */
    TT_RELAY_FREE,
    TT_CARRIER_DOCKED,
    TT_CARRIER_LEADING,
    TT_CLIMBER_CALLING,
    TT_CLIMBER_RIDING,
    TT_CLIMBER_CLIMBING,
} tt_role;

enum { TT_COLOUR_CALL = 1 };

/* A message. Lengths are in centimetres. */
typedef struct tt_note {
    uint16_t role;
    uint16_t nearness[TT_WAYS];
    /* A post's next towards the nest; a carrier's climber; a climber's leading carrier. */
    int32_t partner;
    /* From a climber where it wants to go, and from its leader the velocity to drive at. The x axis
     * runs from the climber to the leader, which is a direction that all of them can measure. */
    int16_t aim[2];
} tt_note;

_Static_assert(sizeof(tt_note) == TT_ROBOT_MESSAGE_BYTES, "a note fills a message");

static inline tt_note tt_note_of(const tt_heard *heard)
{
    tt_note note;
    memcpy(&note, heard->data, sizeof note);
    return note;
}

static inline bool tt_note_posted(const tt_note *note)
{
    return note->role >= TT_SCOUT_POSTED && note->role <= TT_RELAY_ASIDE;
}

/* Whether it comes from a post that has a way to the nest. */
static inline bool tt_note_connected(const tt_note *note)
{
    return tt_note_posted(note) && note->nearness[TT_TO_NEST] > 0;
}

static inline float tt_note_nearness(const tt_note *note, tt_way way)
{
    return (float)note->nearness[way] * 0.01F;
}

void tt_note_send(const tt_note *note, tt_robot_actuators *actuators);
void tt_note_set_aim(tt_note *note, tt_xy aim, tt_xy axis);
tt_xy tt_note_aim(const tt_note *note, tt_xy axis);

/* The message from one robot, or NULL. */
const tt_heard *tt_heard_from(const tt_robot_sensors *sensors, int32_t id);

/* What a robot at its post knows. */
typedef struct tt_post {
    float nearness[TT_WAYS];
    int32_t parent;
} tt_post;

/* Learns from the posts within `link` metres. */
void tt_post_listen(tt_post *post, const tt_robot_sensors *sensors, float link);
void tt_post_tell(const tt_post *post, tt_role role, tt_robot_actuators *actuators);

/* The post that a robot heads for. It is kept by odometry while out of sight. */
typedef struct tt_guide {
    tt_xy at;
    float nearness; /* 0 if there is none */
    int32_t id, role;
} tt_guide;

/* Call it in every step. */
void tt_guide_follow(tt_guide *guide, const tt_robot_sensors *sensors, tt_way way);

/* Whether the robot is beside the last post of its way. */
static inline bool tt_guide_at_the_end(const tt_guide *guide)
{
    return guide->nearness >= TT_AT_THE_END - 0.05F && tt_xy_length(guide->at) < 0.6F;
}

#endif
