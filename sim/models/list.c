#include "sim/records.h"

#include "sim/air/module.h"
#include "sim/models/swarmanoid/fleet.h"

extern const tt_body tt_walker, tt_flyer, tt_stepper, tt_s_bot;

const tt_body *const tt_bodies_built_in[] = {
    &tt_walker, &tt_foot_bot, &tt_eye_bot, &tt_hand_bot, &tt_flyer, &tt_stepper, &tt_s_bot, NULL,
};

extern const tt_strategy tt_builder, tt_neural, tt_formula_strategy, tt_boid, tt_wayfinder;
extern const tt_strategy tt_avoider, tt_scout, tt_relay, tt_carrier, tt_climber, tt_linker;

static const tt_strategy *const strategies[] = {
    &tt_builder,   &tt_neural,  &tt_avoider,          &tt_scout,
    &tt_relay,     &tt_carrier, &tt_climber,          &tt_boid,
    &tt_wayfinder, &tt_linker,  &tt_formula_strategy, NULL,
};

extern const tt_module tt_flight_module, tt_gates_module, tt_rigid_module, tt_soil_module;

const tt_module *const tt_modules_built_in[] = {
    &tt_fleet_module,
    &tt_flight_module,
    &tt_gates_module,
    &tt_rigid_module,
    &tt_air_module,
    &tt_soil_module,
    NULL,
};

const tt_strategy *const *tt_strategies(void)
{
    return strategies;
}
