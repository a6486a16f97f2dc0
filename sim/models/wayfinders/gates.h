/* What steppers share: who stands where, and the teleport gates that they make. */
#ifndef TT_SIM_MODELS_WAYFINDERS_GATES_H
#define TT_SIM_MODELS_WAYFINDERS_GATES_H

#include "sim/models/wayfinders/floor.h"
#include "sim/state.h"

typedef struct tt_stepper_params {
    int gate_life;
} tt_stepper_params;

extern const tt_body tt_stepper;

/* By place: not 0 where a stepper stood at the start of the step. */
const uint8_t *tt_gates_occupied(const tt_sim *sim);

/* Makes a gate between a place and the caste's home, or keeps the one that is there open. */
void tt_gates_make(tt_sim *sim, const tt_caste *caste, int place);

#endif
