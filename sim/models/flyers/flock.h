/* What the body `flyer` and the control points know of each other. */
#ifndef TT_SIM_MODELS_FLYERS_FLOCK_H
#define TT_SIM_MODELS_FLYERS_FLOCK_H

#include "sim/state.h"
#include "termitune/sim/bodies/flyer.h"

typedef struct tt_flyer_params {
    char first_point[TT_NAME_MAX];
    double speed, agility, max_acceleration, separation_radius;
} tt_flyer_params;

/* A flyer's own state. */
typedef struct tt_flight {
    float velocity[3];
} tt_flight;

/* A sub-swarm as its members see it in this step. */
typedef struct tt_flock {
    float centre[3], velocity[3], waypoint[3];
    bool has_waypoint;
    const float *orders;
} tt_flock;

extern const tt_body tt_flyer;

/* By group. */
const tt_flock *tt_flocks(const tt_sim *sim);

/* The group in which a caste of flyers starts. */
uint8_t tt_flock_of_caste(const tt_sim *sim, const tt_caste *caste);

#endif
