/* A robot as bodies and joints of ODE. A rig lives for one step: it is built from the robot's state
 * and read back into it. So ODE remembers nothing, and a stored world goes on exactly. */
#ifndef TT_SIM_MODELS_SBOTS_RIGID_RIG_H
#define TT_SIM_MODELS_SBOTS_RIGID_RIG_H

#include <ode/ode.h>

#include "sim/models/sbots/rigid/anatomy.h"

typedef struct tt_rig {
    tt_bot *bot;
    dBodyID bodies[TT_PARTS];  /* of each part's host */
    dJointID joints[TT_PARTS]; /* to the parent, or NULL if the part is not a body */
    dJointFeedback bearing;    /* the forces in the turret's joint */
    tt_xyz balls[TT_BALLS];    /* each in its host's frame */
    tt_xyz turret;             /* the turret's centre now */
} tt_rig;

/* `seconds` is the step, over which the parts that are not bodies move at once. */
void tt_rig_build(tt_rig *rig, tt_bot *bot, dWorldID world, double seconds);

/* Joins an arm to the turret that it holds. */
void tt_rig_grip(const tt_rig *rig, int arm, const tt_rig *held, dWorldID world);

/* Sets the motors for a sub-step of `seconds`. */
void tt_rig_drive(const tt_rig *rig, double seconds);

/* Reads the bodies back after a sub-step that was `share` of the step. */
void tt_rig_read(const tt_rig *rig, double share);

/* Brings the parts that are not bodies along, at the end of the step. */
void tt_rig_finish(const tt_rig *rig);

#endif
