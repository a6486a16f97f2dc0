/* Kinematics. Robots are upright cylinders that move one after another, slide along what they meet,
 * and push nothing. */
#ifndef TT_SIM_MODELS_SWARMANOID_MOTION_H
#define TT_SIM_MODELS_SWARMANOID_MOTION_H

#include "sim/models/swarmanoid/fleet.h"

/* Whether a robot would fit at a place, at its present height. */
bool tt_motion_fits(const tt_fleet *fleet, const tt_robot *robot, tt_xy at);

/* Moves a robot, with any carriers listed after it, as far as it can go. Returns the move made. */
tt_xy tt_motion_slide(tt_fleet *fleet, tt_robot *robot, tt_xy move);

/* Raises or lowers a robot, between floor and ceiling, unless another is in the way. */
void tt_motion_lift(const tt_fleet *fleet, tt_robot *robot, float rise);

/* The gap between a robot's top and the ceiling; exactly 0 when it is there. */
float tt_motion_headroom(const tt_fleet *fleet, const tt_robot *robot);

/* Moves each hand-bot that has enough carriers, and them with it, by the mean of their pulls. */
void tt_motion_carry(tt_fleet *fleet);

/* The foot-bots that have gripped a hand-bot in this step. */
int tt_motion_carriers(const tt_robot *hand_bot);

/* An actuator's value within -most .. most; 0 for a NaN. */
static inline float tt_motion_limit(float value, double most)
{
    return isnan(value) ? 0 : TT_CLAMP(value, (float)-most, (float)most);
}

/* The move in a step that a velocity in a robot's own frame asks for. */
tt_xy tt_motion_wish(const tt_fleet *fleet, const tt_robot *robot, tt_xy velocity);

#endif
