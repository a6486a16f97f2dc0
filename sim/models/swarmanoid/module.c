/* The fleet as a module: its section, its start, and its part in each step. */
#include "sim/models/swarmanoid/fleet.h"

#include <string.h>

#include "sim/models/swarmanoid/chassis.h"
#include "sim/models/swarmanoid/motion.h"
#include "sim/state.h"

static const tt_param rows[] = {
    TT_REAL(tt_fleet_params, ceiling, "2.5", 0.6, 100, "m", TT_BASIC,
            "The height at which eye-bots attach and hand-bots anchor their ropes."),
    TT_SWITCH(tt_fleet_params, line_of_sight, "on", TT_LIVE, "Walls stop messages."),
    TT_REAL(tt_fleet_params, position_noise, "0.02", 0, 0.5, "", TT_LIVE,
            "The standard deviation of a sender's place along each axis, as a share of its "
            "distance."),
    TT_REAL(tt_fleet_params, message_loss, "0.05", 0, 1, "", TT_LIVE,
            "The chance that a robot misses a message."),
};
const tt_table tt_fleet_table = TT_TABLE(tt_fleet_params, rows);

static tt_status declare(tt_config *config, const tt_settings *settings, tt_error *error)
{
    (void)settings;
    bool used = false;
    for (const tt_block *block = NULL; (block = tt_config_next(config, &tt_caste_table, block));) {
        tt_caste caste = {0};
        tt_caste_bind(&caste, config, block);
        used |= tt_chassis_of(caste.body) != NULL;
    }
    if (!used)
        return TT_OK;
    TT_TRY(tt_config_add(config, "robots", &tt_fleet_table, NULL, error));
    return tt_config_add(config, "errand", &tt_errand_table, NULL, error);
}

static void enlist(tt_fleet *fleet, const tt_caste *caste, const tt_chassis *chassis)
{
    const tt_robot_params *params = caste->body_params;
    for (int i = 0; i < caste->common->count; i++)
        *tt_fleet_robot(fleet, caste, caste->first + i) =
            (tt_robot){.radius = chassis->radius,
                       .height = chassis->height,
                       .kind = chassis->kind,
                       .agent = caste->first + i,
                       .params = params,
                       .state = (tt_robot_state *)caste->body_state + i};
    /* tt_chassis_check keeps a step's move within a diameter; a hand-bot may move as its carriers.
     */
    float move = (float)(params->speed + params->drift) * fleet->seconds;
    if (chassis->kind == TT_HAND_BOT)
        move = TT_MAX(move, 2 * TT_FOOT_BOT_RADIUS);
    fleet->margin = TT_MAX(fleet->margin, chassis->radius + move);
}

static void allocate(tt_fleet *fleet, tt_arena *arena)
{
    const tt_sim *sim = fleet->sim;
    tt_plan_allocate(&fleet->plan, &sim->terrain.lattice, sim->world->metres_per_cell, arena);
    for (int i = 0; i < sim->swarm.caste_count; i++) {
        fleet->first[i] = fleet->count;
        if (tt_chassis_of(sim->swarm.castes[i].body))
            fleet->count += sim->swarm.castes[i].common->count;
    }
    fleet->robots = tt_arena_take_padded(arena, (size_t)fleet->count, sizeof *fleet->robots);
    fleet->sight_lines =
        tt_arena_take_padded(arena, (size_t)fleet->count, sizeof *fleet->sight_lines);
    /* About a bucket a robot. */
    float width = (float)fleet->plan.nx * fleet->plan.scale;
    float depth = (float)fleet->plan.ny * fleet->plan.scale;
    fleet->per_bucket = sqrtf((float)fleet->count / (width * depth));
    fleet->columns = (int)(width * fleet->per_bucket) + 1;
    fleet->rows = (int)(depth * fleet->per_bucket) + 1;
    fleet->buckets = tt_arena_take_padded(arena, (size_t)fleet->columns * (size_t)fleet->rows,
                                          sizeof(tt_robot *));
}

static void survey(tt_sim *sim, void *state)
{
    tt_fleet *fleet = state;
    tt_plan_survey(&fleet->plan, &sim->terrain, sim->world->ground);
    fleet->surveyed = sim->tally.deposits + sim->tally.pickups;
    memset(fleet->sight_lines, 0, (size_t)fleet->count * sizeof *fleet->sight_lines);
}

static tt_status start(tt_sim *sim, void **state, tt_error *error)
{
    const tt_fleet_params *params = tt_config_values(sim->config, "robots", &tt_fleet_table);
    if (!params)
        return TT_OK;
    tt_fleet *fleet = tt_arena_take_padded(&sim->arena, 1, sizeof *fleet);
    if (!fleet)
        return TT_FAIL_MEMORY(error);
    *fleet = (tt_fleet){.sim = sim,
                        .params = params,
                        .seconds = (float)sim->world->seconds_per_step,
                        .ceiling = (float)params->ceiling};
    allocate(fleet, &sim->arena);
    if (sim->arena.failed)
        return TT_FAIL_MEMORY(error);
    for (const tt_caste *caste = sim->swarm.castes;
         caste < sim->swarm.castes + sim->swarm.caste_count; caste++)
        if (tt_chassis_of(caste->body))
            enlist(fleet, caste, tt_chassis_of(caste->body));
    survey(sim, fleet);
    *state = fleet;
    return tt_errand_start(fleet, error);
}

static void before_step(tt_sim *sim, void *state)
{
    tt_fleet *fleet = state;
    if (fleet->surveyed != sim->tally.deposits + sim->tally.pickups)
        survey(sim, fleet);
    memset(fleet->buckets, 0, (size_t)fleet->columns * (size_t)fleet->rows * sizeof(tt_robot *));
    for (tt_robot *robot = fleet->robots; robot < fleet->robots + fleet->count; robot++) {
        tt_fleet_recall(fleet, robot);
        tt_fleet_file(fleet, robot);
    }
    for (const tt_caste *caste = sim->swarm.castes;
         caste < sim->swarm.castes + sim->swarm.caste_count; caste++)
        if (tt_chassis_of(caste->body)) {
            int failed = ((const tt_robot_params *)caste->body_params)->failed;
            memset(sim->swarm.broken + caste->first, 1,
                   (size_t)TT_MIN(failed, caste->common->count));
        }
}

static void after_step(tt_sim *sim, void *state)
{
    (void)sim;
    tt_fleet *fleet = state;
    if (tt_errand_over(&fleet->errand))
        return;
    tt_motion_carry(fleet);
    tt_errand_follow(fleet);
}

static bool is_hand_bot_or_none(const tt_fleet *fleet, int32_t id)
{
    return id == 0 || (id > 0 && id <= fleet->count && fleet->robots[id - 1].kind == TT_HAND_BOT);
}

static tt_status transfer(tt_sim *sim, void *state, tt_archive *archive, tt_error *error)
{
    tt_fleet *fleet = state;
    TT_TRY(tt_errand_transfer(&fleet->errand, archive, error));
    if (!archive->loading)
        return TT_OK;
    survey(sim, fleet);
    bool sound = is_hand_bot_or_none(fleet, fleet->errand.holder);
    for (const tt_robot *robot = fleet->robots; robot < fleet->robots + fleet->count; robot++)
        sound = sound && is_hand_bot_or_none(fleet, robot->state->holds) &&
                (robot->kind == TT_FOOT_BOT || !robot->state->holds);
    return sound ? TT_OK : TT_FAIL(error, TT_BAD_INPUT, "the stored robots' grips are damaged");
}

const tt_module tt_fleet_module = {
    .sections = (const char *const[]){"robots", "errand", NULL},
    .declare = declare,
    .check = tt_errand_check,
    .start = start,
    .tune = survey,
    .before_step = before_step,
    .after_step = after_step,
    .transfer = transfer,
    .marker_count = tt_errand_marker_count,
    .marker = tt_errand_marker,
};
