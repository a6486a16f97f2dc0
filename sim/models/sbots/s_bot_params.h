/* The s-bots' parameters. Every build has them, so that all describe the same keys; what moves the
 * robots is in rigid/ and needs ODE. */
#ifndef TT_SIM_MODELS_SBOTS_S_BOT_PARAMS_H
#define TT_SIM_MODELS_SBOTS_S_BOT_PARAMS_H

#include "sim/body.h"

enum { TT_MAX_S_BOTS = 200 };

/* The levels of detail, and the choice that switches among them. */
enum { TT_FAST, TT_SIMPLE, TT_MEDIUM, TT_DETAILED, TT_LEVELS, TT_SWITCHING = TT_LEVELS };

typedef struct tt_s_bot_params {
    int detail, front_arm, side_arm;
    double speed, acceleration, wheel_torque, turret_torque, arm_torque;
    double proximity_range, camera_range;
} tt_s_bot_params;

typedef struct tt_rigid_params {
    double light[3];
    double gravity, friction, substep;
    int iterations;
} tt_rigid_params;

extern const tt_table tt_rigid_table;
extern const tt_body tt_s_bot;
extern const tt_module tt_rigid_module;

#endif
