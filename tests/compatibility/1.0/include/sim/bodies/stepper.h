/** @file
 * The senses and actions of the body `stepper`: tt_batch::sensors and tt_batch::actuators.
 */
#ifndef TT_SIM_BODIES_STEPPER_H
#define TT_SIM_BODIES_STEPPER_H

#include "sim/strategy.h"

/** A place has eight neighbours. Way 0 leads along x, and each further one an eighth of a turn to
 * the left. A set of ways has bit w for way w. */
enum { TT_WAYS = 8 };

typedef struct tt_stepper_sensors {
    uint8_t open;     /**< The ways that no obstacle blocks. */
    uint8_t occupied; /**< Those of them that lead to another agent. */
    uint8_t to_goal;  /**< The one of them that leads onto the caste's `goal`, if any. */
    bool at_goal, at_home, has_home;
    int32_t home_square;           /**< The square of its distance from `home`, seen from above. */
    int32_t home_squares[TT_WAYS]; /**< The same for each neighbour. */
    /** Reads a pheromone at each neighbour; 0 where the way is blocked. */
    void (*smell)(const tt_batch *batch, int agent, int pheromone, float readings[TT_WAYS]);
} tt_stepper_sensors;

/** What is in tt_batch::lay falls where the agent was before the step. */
typedef struct tt_stepper_actuators {
    bool steps; /**< It takes `way`, if that is open. */
    uint8_t way;
    bool makes_gate; /**< At the place where it ends the step. */
} tt_stepper_actuators;

#endif
