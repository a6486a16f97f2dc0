/* What the bodies foot-bot, eye-bot and hand-bot have in common. */
#ifndef TT_SIM_MODELS_SWARMANOID_CHASSIS_H
#define TT_SIM_MODELS_SWARMANOID_CHASSIS_H

#include "sim/models/swarmanoid/fleet.h"

typedef struct tt_chassis {
    const tt_body *body;
    tt_robot_kind kind;
    float radius, height;
    /* Carries out one robot's decision. */
    void (*drive)(tt_fleet *fleet, tt_robot *robot, const tt_robot_actuators *wish);
} tt_chassis;

extern const tt_chassis tt_foot_bot_chassis, tt_eye_bot_chassis, tt_hand_bot_chassis;

/* NULL for any other body. */
const tt_chassis *tt_chassis_of(const tt_body *body);

float tt_chassis_reach(const tt_caste *caste);
void tt_chassis_place(tt_sim *sim, const tt_caste *caste, int agent, const float position[3],
                      tt_random *random);
void tt_chassis_sense(const tt_sim *sim, tt_squad *squad);
void tt_chassis_move(const tt_sim *sim, tt_squad *squad);
void tt_chassis_act(tt_sim *sim, tt_squad *squad);
float tt_chassis_probe(const tt_sim *sim, const tt_squad *squad, int agent, tt_probe probe,
                       int pheromone);
tt_status tt_chassis_check(const tt_config *config, const tt_caste *caste, tt_error *error);
float tt_chassis_length(const tt_sim *sim, const tt_caste *caste);

/* clang-format off */
/* The fields of a tt_body that are the same for all three. */
#define TT_CHASSIS_BODY \
    .reach = tt_chassis_reach, .place = tt_chassis_place, .sense = tt_chassis_sense, \
    .move = tt_chassis_move, .act = tt_chassis_act, .probe = tt_chassis_probe, \
    .state_size = sizeof(tt_robot_state), .sensors_size = sizeof(tt_robot_sensors), \
    .actuators_size = sizeof(tt_robot_actuators), .check = tt_chassis_check, \
    .length = tt_chassis_length

/* Likewise the rows of their tables. */
#define TT_CHASSIS_ROWS(MESSAGE_RANGE, CAMERA_RANGE) \
    TT_REAL(tt_robot_params, message_range, MESSAGE_RANGE, 0, 1e3, "m", TT_BASIC, \
            "From how far it hears messages and places their senders."), \
    TT_REAL(tt_robot_params, camera_range, CAMERA_RANGE, 0, 1e3, "m", TT_BASIC, \
            "How far its camera sees, along the floor."), \
    TT_INT(tt_robot_params, failed, "0", 0, TT_MAX_AGENTS, "robots", TT_ADVANCED | TT_LIVE, \
           "This many, the caste's first, stop for good: they fall silent and let go.")
/* clang-format on */

#endif
