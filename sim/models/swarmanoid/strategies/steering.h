/* Getting past obstacles, and driving, from a robot's own sensors alone. */
#ifndef TT_SIM_MODELS_SWARMANOID_STRATEGIES_STEERING_H
#define TT_SIM_MODELS_SWARMANOID_STRATEGIES_STEERING_H

#include "termitune/common/maths.h"
#include "termitune/sim/robots/robot.h"

/* Part of a controller's memory. */
typedef struct tt_helm {
    int32_t side;  /* of the present detour: 1 left, -1 right, 0 none */
    float detour;  /* the seconds that it has taken */
    float stalled; /* the seconds without headway; below 0 while it breaks free */
    tt_xy escape;
} tt_helm;

/* A disc to be steered: the robot, or the load that it leads. */
typedef struct tt_course {
    tt_xy centre; /* in the robot's frame */
    tt_xy goal;   /* from that centre */
    float radius;
    float lookahead; /* a way that is free this far is taken */
} tt_course;

/* The direction in which to go, by the scanner. `chance` is a fresh number in [0, 1). */
tt_xy tt_steer(tt_helm *helm, const tt_robot_sensors *sensors, const tt_course *course,
               float chance);

/* Sets a foot-bot's treels so that it moves at `velocity`, forwards or backwards. */
void tt_drive(const tt_robot_sensors *sensors, tt_xy velocity, tt_robot_actuators *actuators);

/* Where a fixed place lies after the robot's last move. */
static inline tt_xy tt_reckon(const tt_robot_sensors *sensors, tt_xy place)
{
    return tt_xy_into(tt_xy_sub(place, sensors->moved), sensors->turned);
}

/* The ray that a number in [0, 1) picks. */
static inline tt_xy tt_any_direction(float chance)
{
    return tt_robot_rays[(int)(chance * TT_ROBOT_RAYS) % TT_ROBOT_RAYS];
}

#endif
