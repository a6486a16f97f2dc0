/* The s-bot of the Swarm-bots project, after its simulator Swarmbot3D. */
#include "termitune/sim/bodies/s_bot.h"

#include "sim/models/sbots/s_bot_params.h"
#include "sim/swarm.h"

#if TT_WITH_ODE
#include "sim/models/sbots/rigid/team.h"
#endif

static const tt_param rows[] = {
    TT_CHOICE(tt_s_bot_params, detail, "switching", "fast simple medium detailed switching",
              TT_LIVE, "The model of its mechanics; switching takes the cheapest that will do."),
    TT_SWITCH(tt_s_bot_params, front_arm, "on", TT_BASIC,
              "It has the short arm that grips rigidly and lifts."),
    TT_SWITCH(tt_s_bot_params, side_arm, "on", TT_BASIC,
              "It has the arm that extends to the left and grips with a joint that swivels."),
    TT_REAL(tt_s_bot_params, speed, "0.2", 0, 0.5, "m/s", TT_LIVE, "A treel's highest speed."),
    TT_REAL(tt_s_bot_params, acceleration, "1.5", 0, 100, "m/s^2", TT_ADVANCED | TT_LIVE,
            "How fast a treel's speed may change. Jerks can topple a robot."),
    TT_REAL(tt_s_bot_params, wheel_torque, "0.1", 0, 10, "N m", TT_ADVANCED | TT_LIVE,
            "The most that a wheel's motor gives."),
    TT_REAL(tt_s_bot_params, turret_torque, "0.5", 0, 10, "N m", TT_ADVANCED | TT_LIVE,
            "The most that the turret's motor gives."),
    TT_REAL(tt_s_bot_params, arm_torque, "1", 0, 10, "N m", TT_ADVANCED | TT_LIVE,
            "The most that the front arm's motor gives; holding up an s-bot takes about 0.6."),
    TT_REAL(tt_s_bot_params, proximity_range, "0.12", 0.001, 1, "m", TT_ADVANCED | TT_LIVE,
            "How far from the turret the proximity sensors reach."),
    TT_REAL(tt_s_bot_params, camera_range, "0.6", 0, 100, "m", TT_ADVANCED | TT_LIVE,
            "How far the camera sees lit rings."),
};

static const tt_param rigid_rows[] = {
    TT_VECTOR(tt_rigid_params, light, "1 0 0", -1, 1, "", TT_LIVE,
              "The direction towards a distant light; 0 0 0 is darkness."),
    TT_REAL(tt_rigid_params, gravity, "9.81", 0, 30, "m/s^2", TT_ADVANCED | TT_LIVE,
            "The acceleration of a fall."),
    TT_REAL(tt_rigid_params, friction, "0.8", 0, 10, "", TT_LIVE,
            "The coefficient of friction between treels and ground."),
    TT_REAL(tt_rigid_params, substep, "0.0125", 0.0001, 0.025, "s", TT_ADVANCED,
            "A step is split into equal parts no longer than this. Shorter ones are stiffer."),
    TT_INT(tt_rigid_params, iterations, "20", 5, 1000, "", TT_ADVANCED,
           "The solver's passes over all joints and contacts in a sub-step."),
};
const tt_table tt_rigid_table = TT_TABLE(tt_rigid_params, rigid_rows);

static tt_status declare(tt_config *config, const tt_settings *settings, tt_error *error)
{
    (void)settings;
    if (!tt_config_next(config, &tt_s_bot.params, NULL))
        return TT_OK;
    return tt_config_add(config, "rigid", &tt_rigid_table, NULL, error);
}

static int count_s_bots(const tt_config *config)
{
    int count = 0;
    for (const tt_block *block = NULL; (block = tt_config_next(config, &tt_s_bot.params, block));) {
        const tt_common_params *caste = tt_config_values(config, block->section, &tt_caste_table);
        count += caste->count;
    }
    return count;
}

static tt_status check(const tt_config *config, const tt_caste *caste, tt_error *error)
{
    const tt_world_params *world = tt_config_values(config, "world", &tt_world_table);
    if (!TT_WITH_ODE)
        return TT_FAIL_KEY(error, caste->params.section, "strategy",
                           "s-bots need ODE, the Open Dynamics Engine, which this build lacks; "
                           "install it (libode-dev) and run make again");
    if (count_s_bots(config) > TT_MAX_S_BOTS)
        return TT_FAIL_KEY(error, caste->params.section, "count",
                           "all castes together exceed the limit of %d s-bots", TT_MAX_S_BOTS);
    if (world->metres_per_cell < 0.005 || world->metres_per_cell > 1)
        return TT_FAIL_KEY(error, "world", "metres_per_cell", "s-bots need 0.005 to 1");
    if (world->seconds_per_step < 0.001 || world->seconds_per_step > 1)
        return TT_FAIL_KEY(error, "world", "seconds_per_step", "s-bots need 0.001 to 1");
    if (TT_MIN(world->size[0], world->size[1]) * world->metres_per_cell < 3 * TT_S_BOT_RADIUS)
        return TT_FAIL_KEY(error, "world", "size", "s-bots need a world at least %g m wide",
                           3 * TT_S_BOT_RADIUS);
    return TT_OK;
}

static float reach(const tt_caste *caste)
{
    (void)caste;
    return 0;
}

static float length(const tt_sim *sim, const tt_caste *caste)
{
    (void)caste;
    const tt_world_params *world = tt_config_values(tt_sim_config(sim), "world", &tt_world_table);
    return (float)(2 * TT_S_BOT_RADIUS / world->metres_per_cell);
}

const tt_body tt_s_bot = {
    .name = "s-bot",
    .help = "A rigid-body robot of treels, a turret and two arms, which grips others.",
    .params = TT_TABLE(tt_s_bot_params, rows),
    .senses = TT_S_BOT_INFRARED | TT_S_BOT_CAMERA,
    .reach = reach,
    .sensors_size = sizeof(tt_s_bot_sensors),
    .actuators_size = sizeof(tt_s_bot_actuators),
    .look = TT_LOOK_ROBOT,
    .check = check,
    .length = length,
#if TT_WITH_ODE
    .state_size = sizeof(tt_bot_state),
    .place = tt_team_place,
    .sense = tt_team_sense,
    .move = tt_team_move,
    .act = tt_team_act,
    .probe = tt_team_probe,
#endif
};

const tt_module tt_rigid_module = {
    .sections = (const char *const[]){"rigid", NULL},
    .declare = declare,
#if TT_WITH_ODE
    .start = tt_team_start,
    .tune = tt_team_survey,
    .after_step = tt_team_step,
    .transfer = tt_team_transfer,
    .marker_count = tt_grips_count,
    .marker = tt_grips_marker,
    .tables = tt_team_tables,
#endif
};
