/** @file
 * The senses and actions of the body `flyer`: tt_batch::sensors and tt_batch::actuators.
 */
#ifndef TT_SIM_BODIES_FLYER_H
#define TT_SIM_BODIES_FLYER_H

/** What control points can set. */
enum {
    TT_ORDER_COHESION,
    TT_ORDER_ALIGNMENT,
    TT_ORDER_SEPARATION,
    TT_ORDER_TARGET,
    TT_ORDER_RANDOM,
    TT_ORDER_DROP_INTERVAL,
    TT_ORDER_DROP_SIZE,
    TT_ORDER_SNAP,
    TT_ORDERS,
};

/** The longest edge of a drop, in cells. */
enum { TT_DROP_SIZE_MAX = 16 };

/** Vectors are in the world's axes, and 0 where there is nothing to sense. */
typedef struct tt_flyer_sensors {
    float to_centre[3];   /**< From the agent to the mean place of its sub-swarm. */
    float to_velocity[3]; /**< The sub-swarm's mean velocity less its own. */
    float from_crowd[3];  /**< Away from the centre of those within `separation_radius`. */
    float to_waypoint[3];
    /** By TT_ORDER_: what its sub-swarm took from control points; below 0 if nothing. */
    const float *orders;
} tt_flyer_sensors;

typedef struct tt_flyer_actuators {
    float urge[3];   /**< Times `agility` it is the acceleration. */
    float drop_size; /**< The edge of the cube that it drops in this step; 0 for none. */
    int snap;        /**< Not 0 to drop it into a grid of such cubes. */
} tt_flyer_actuators;

#endif
