/* The module that foot-bots, eye-bots and hand-bots share: where each is, who is near whom, and who
 * holds what. Lengths are in metres, and heights count from the floor. */
#ifndef TT_SIM_MODELS_SWARMANOID_FLEET_H
#define TT_SIM_MODELS_SWARMANOID_FLEET_H

#include "sim/models/swarmanoid/errand.h"
#include "sim/swarm.h"
#include "termitune/sim/robots/robot.h"

/* [robots] */
typedef struct tt_fleet_params {
    double ceiling;
    int line_of_sight;
    double position_noise, message_loss;
} tt_fleet_params;

/* The keys of a robot's [caste.NAME]. Each body's table has those that apply to it. */
typedef struct tt_robot_params {
    double speed, climb_speed;
    double message_range, camera_range, scanner_range, proximity_range;
    double endurance, drift;
    int carriers, failed;
} tt_robot_params;

/* tt_body::state_size. Position and heading are in the swarm's arrays, as for any agent. */
typedef struct tt_robot_state {
    tt_xy moved, turned;
    tt_xy swayed;  /* hand-bot: from under its rope's anchor */
    float flown;   /* eye-bot: seconds */
    int32_t holds; /* foot-bot: the id of the hand-bot that it grips, or 0 */
    uint8_t message[TT_ROBOT_MESSAGE_BYTES];
    uint8_t sending, colour;
    uint16_t unused; /* tt_robot_actuators::unused, shifted down */
} tt_robot_state;

typedef enum tt_robot_kind { TT_FOOT_BOT, TT_EYE_BOT, TT_HAND_BOT, TT_ROBOT_KINDS } tt_robot_kind;

typedef struct tt_robot {
    tt_xy at, heading;
    float z, radius, height;
    int cell; /* of the plan */
    tt_robot_kind kind;
    int agent;
    const tt_robot_params *params;
    tt_robot_state *state;
    struct tt_robot *next; /* in its bucket */
    /* Within a step: a hand-bot's carriers form a list, and each has the move that it tries. */
    struct tt_robot *next_carrier;
    tt_xy pull;
} tt_robot;

/* What tt_plan_sees answered for two cells. */
typedef struct tt_sight_line {
    int from, to;
    bool clear;
} tt_sight_line;

enum { TT_SIGHT_LINES = 32 };

typedef struct tt_fleet {
    tt_sim *sim;
    const tt_fleet_params *params;
    float seconds, ceiling;
    tt_plan plan;
    int64_t surveyed; /* the deposits and pickups that the plan knows of */
    int count;
    tt_robot *robots; /* a robot's id is its place here, plus 1 */
    int first[TT_MAX_CASTES];
    tt_sight_line (*sight_lines)[TT_SIGHT_LINES]; /* by robot, so that threads share none */
    /* A grid of lists, filled before each step. */
    tt_robot **buckets;
    int columns, rows;
    float per_bucket;
    float margin; /* the largest radius and the longest move together */
    tt_errand errand;
} tt_fleet;

extern const tt_module tt_fleet_module;
extern const tt_table tt_fleet_table;
extern const tt_body tt_foot_bot, tt_eye_bot, tt_hand_bot;

static inline tt_fleet *tt_fleet_of(const tt_sim *sim)
{
    return tt_module_state(sim, &tt_fleet_module);
}

static inline int32_t tt_fleet_id(const tt_fleet *fleet, const tt_robot *robot)
{
    return (int32_t)(robot - fleet->robots) + 1;
}

/* The robot that an agent of a caste is. */
tt_robot *tt_fleet_robot(const tt_fleet *fleet, const tt_caste *caste, int agent);

/* Enters a robot in the grid. */
void tt_fleet_file(tt_fleet *fleet, tt_robot *robot);

/* Call after changing a robot's place, height or heading. */
void tt_fleet_publish(tt_fleet *fleet, tt_robot *robot);

/* The reverse: takes them from the swarm's arrays. */
void tt_fleet_recall(tt_fleet *fleet, tt_robot *robot);

/* Goes through the robots whose centres may be within some distance of a place. */
typedef struct tt_nearby {
    const tt_fleet *fleet;
    int left, right, top, column, row;
    tt_robot *next;
} tt_nearby;

static inline int tt_fleet_bucket(const tt_fleet *fleet, float coordinate, int count)
{
    return (int)TT_CLAMP(coordinate * fleet->per_bucket, 0, (float)(count - 1));
}

static inline tt_nearby tt_nearby_start(const tt_fleet *fleet, tt_xy at, float distance)
{
    int left = tt_fleet_bucket(fleet, at.x - distance, fleet->columns);
    return (tt_nearby){.fleet = fleet,
                       .left = left,
                       .right = tt_fleet_bucket(fleet, at.x + distance, fleet->columns),
                       .top = tt_fleet_bucket(fleet, at.y + distance, fleet->rows),
                       .column = left,
                       .row = tt_fleet_bucket(fleet, at.y - distance, fleet->rows)};
}

/* NULL after the last. */
static inline tt_robot *tt_nearby_next(tt_nearby *nearby)
{
    while (!nearby->next) {
        if (nearby->column > nearby->right) {
            nearby->column = nearby->left;
            nearby->row++;
        }
        if (nearby->row > nearby->top)
            return NULL;
        const tt_fleet *fleet = nearby->fleet;
        nearby->next = fleet->buckets[nearby->row * fleet->columns + nearby->column++];
    }
    tt_robot *robot = nearby->next;
    nearby->next = robot->next;
    return robot;
}

/* Whether two robots are, at least in part, at the same height. */
static inline bool tt_robots_level(const tt_robot *a, const tt_robot *b)
{
    return a->z < b->z + b->height && b->z < a->z + a->height;
}

/* Whether they are one robot, a hand-bot and its carrier, or two carriers of one hand-bot. */
static inline bool tt_robots_joined(const tt_fleet *fleet, const tt_robot *a, const tt_robot *b)
{
    return (a->state->holds ? a->state->holds : tt_fleet_id(fleet, a)) ==
           (b->state->holds ? b->state->holds : tt_fleet_id(fleet, b));
}

#endif
