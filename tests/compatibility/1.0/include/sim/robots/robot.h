/** @file
 * What a controller of a `foot-bot`, an `eye-bot` or a `hand-bot` senses and does. It is a strategy
 * whose tt_batch::sensors and tt_batch::actuators are arrays of the structs below. Everything is in
 * metres, seconds and the robot's own frame: no robot knows where it is or which way it faces.
 */
#ifndef TT_SIM_ROBOTS_ROBOT_H
#define TT_SIM_ROBOTS_ROBOT_H

#include "sim/robots/xy.h"
#include "sim/strategy.h"

/** For tt_needs::senses. */
enum {
    TT_SENSE_PROXIMITY = 1 << 16, /**< The foot-bot's. */
    TT_SENSE_SCANNER = 1 << 17,   /**< The foot-bot's and the eye-bot's. */
    TT_SENSE_GROUND = 1 << 18,    /**< The foot-bot's. */
    TT_SENSE_CAMERA = 1 << 19,
    TT_SENSE_MESSAGES = 1 << 20,
};

enum {
    TT_ROBOT_RAYS = 24,
    TT_ROBOT_GROUND_SENSORS = 8,
    TT_ROBOT_MESSAGE_BYTES = 16,
    TT_ROBOT_MOST_HEARD = 32, /**< Of more messages, the nearest arrive. */
    TT_ROBOT_MOST_SEEN = 16,  /**< Likewise for lights. */
};

#define TT_FOOT_BOT_RADIUS 0.065F
/** The distance between the treels. */
#define TT_FOOT_BOT_TRACK 0.11F
/** The widest gap to a hand-bot across which the gripper closes. */
#define TT_FOOT_BOT_GRIP 0.03F
#define TT_EYE_BOT_RADIUS 0.25F
#define TT_EYE_BOT_HEIGHT 0.54F
#define TT_HAND_BOT_RADIUS 0.22F
/** How far from its centre, sideways, a hand-bot grasps. */
#define TT_HAND_BOT_REACH 0.3F
/** How far its fans move it from under its rope's anchor. */
#define TT_HAND_BOT_SWAY 0.4F

/** The directions of the rays: ray 0 points ahead, and each next one 15 degrees further left. */
extern const tt_xy tt_robot_rays[TT_ROBOT_RAYS];

/** A message, and where the range-and-bearing system places its sender. */
typedef struct tt_heard {
    tt_xy at;
    float up;
    float range; /**< The length of `at`, so along the floor. */
    int32_t sender;
    uint8_t data[TT_ROBOT_MESSAGE_BYTES];
} tt_heard;

/** Another robot's lit LEDs. */
typedef struct tt_light_seen {
    tt_xy at;
    int32_t colour;
} tt_light_seen;

/** A thing that the camera recognises. */
typedef struct tt_thing_seen {
    bool seen;
    tt_xy at;
    float up; /**< Its height less that of the robot's underside. */
} tt_thing_seen;

/** What a body lacks, or the controller did not ask for, is zero. */
typedef struct tt_robot_sensors {
    int32_t id;     /**< Its serial number, from 1, which others hear as tt_heard::sender. */
    float seconds;  /**< The length of a step. */
    float speed;    /**< Its highest speed. */
    tt_xy moved;    /**< Odometry: the last step's move, in the frame before that step. */
    tt_xy turned;   /**< Odometry: the direction that it faces now, in that frame. */
    float altitude; /**< Of its underside. */
    float headroom; /**< From its top to the ceiling. */
    float flight;   /**< Eye-bot: the seconds of flight left in its battery. */
    bool gripping;  /**< Foot-bot: it holds a hand-bot. Hand-bot: it holds the book. */
    uint8_t ground; /**< GROUND: bit i is set if the sensor under ray 3 i is over the nest. */

    /** PROXIMITY: 0 with nothing in range, rising to 1 at contact. */
    float proximity[TT_ROBOT_RAYS];
    /** SCANNER: from its centre to a wall or a robot at its height; `scanner_range` if none. It
     * looks past the hand-bot that it grips and past that one's other carriers. */
    float scanner[TT_ROBOT_RAYS];
    float scanner_range;

    tt_thing_seen nest; /**< CAMERA of an eye-bot: the nest's centre. */
    tt_thing_seen book; /**< CAMERA of an eye-bot or a hand-bot. */
    int light_count, heard_count;
    tt_light_seen lights[TT_ROBOT_MOST_SEEN]; /**< CAMERA */
    tt_heard heard[TT_ROBOT_MOST_HEARD];      /**< MESSAGES: those sent in the step before. */
} tt_robot_sensors;

/** Speeds beyond a body's limits are cut to them. */
typedef struct tt_robot_actuators {
    float left, right; /**< Foot-bot: the speeds of its treels. */
    tt_xy velocity;    /**< Eye-bot in flight; hand-bot on its rope. */
    float climb;       /**< Likewise, upwards. */
    /** Eye-bot: its rotors run. Without them it holds on if at the ceiling, and sinks if not. */
    bool fly;
    /** Foot-bot: holds, or tries to take, a hand-bot on the floor. Hand-bot: likewise the book. */
    bool grip;
    uint8_t colour; /**< Of its LEDs; 0 is off. */
    bool send;
    uint8_t message[TT_ROBOT_MESSAGE_BYTES];
    /** TT_SENSE_ bits that it can do without in the next step, which saves computing them. Their
     * rays are then stale, and their lists empty. */
    uint32_t unused;
} tt_robot_actuators;

#endif
