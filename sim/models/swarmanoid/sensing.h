/* The robots' sensors. */
#ifndef TT_SIM_MODELS_SWARMANOID_SENSING_H
#define TT_SIM_MODELS_SWARMANOID_SENSING_H

#include "sim/models/swarmanoid/fleet.h"

/* Fills in the robot's own state, and the readings that `senses` names. */
void tt_sensing_read(const tt_fleet *fleet, const tt_robot *robot, uint32_t senses,
                     tt_robot_sensors *sensors);

/* Whether a place is within the range of a robot's camera, with no wall between. */
bool tt_sensing_in_view(const tt_fleet *fleet, const tt_robot *robot, tt_xy at);

#endif
