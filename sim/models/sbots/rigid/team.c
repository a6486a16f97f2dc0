#include "sim/models/sbots/rigid/team.h"

#include <string.h>

#include "sim/state.h"

static const tt_xyz ahead = {1, 0, 0}, up = {0, 0, 1};

tt_bot *tt_team_bot(const tt_sim *sim, const tt_caste *caste, int agent)
{
    const tt_team *team = tt_sim_team(sim);
    return team->bots + team->first[caste - sim->swarm.castes] + (agent - caste->first);
}

tt_status tt_team_start(tt_sim *sim, void **state, tt_error *error)
{
    const tt_rigid_params *params = tt_config_values(sim->config, "rigid", &tt_rigid_table);
    if (!params)
        return TT_OK;
    tt_team *team = tt_arena_take_padded(&sim->arena, 1, sizeof *team);
    tt_bot *bots = tt_arena_take_padded(&sim->arena, TT_MAX_S_BOTS, sizeof *bots);
    if (!team || !bots)
        return TT_FAIL_MEMORY(error);
    *team = (tt_team){.params = params, .seconds = sim->world->seconds_per_step, .bots = bots};
    for (int number = 0; number < sim->swarm.caste_count; number++) {
        const tt_caste *caste = &sim->swarm.castes[number];
        team->first[number] = team->count;
        for (int i = 0; caste->body == &tt_s_bot && i < caste->common->count; i++)
            bots[team->count++] = (tt_bot){.state = (tt_bot_state *)caste->body_state + i,
                                           .params = caste->body_params,
                                           .agent = caste->first + i};
    }
    tt_ground_allocate(&team->ground, &sim->terrain.lattice, sim->world->metres_per_cell,
                       &sim->arena);
    *state = team;
    return tt_physics_start(team, &sim->arena, error);
}

void tt_team_survey(tt_sim *sim, void *state)
{
    tt_team *team = state;
    tt_ground_survey(&team->ground, &sim->terrain);
    team->surveyed = sim->tally.deposits + sim->tally.pickups;
}

/* An agent's place is the point between its middle wheels, on the floor. */
static void publish(tt_sim *sim, const tt_bot *bot)
{
    const tt_bodies *all = &sim->swarm.all;
    tt_pose pose = tt_bot_pose(bot, TT_TREELS);
    tt_xyz foot = tt_pose_out(pose, tt_xyz_scale(tt_parts[TT_TREELS].centre, -1));
    const tt_xyz vectors[3] = {tt_xyz_scale(foot, 1 / sim->world->metres_per_cell),
                               tt_turn_apply(pose.turn, ahead), tt_turn_apply(pose.turn, up)};
    float values[3][3];
    for (int i = 0; i < 3; i++) {
        values[i][0] = (float)vectors[i].x;
        values[i][1] = (float)vectors[i].y;
        values[i][2] = (float)vectors[i].z;
    }
    tt_sim_agent_place(sim, bot->agent, values[0]);
    for (int axis = 0; axis < 3; axis++) {
        all->heading[axis][bot->agent] = values[1][axis];
        all->normal[axis][bot->agent] = values[2][axis];
    }
}

static bool is_free(const tt_team *team, tt_xyz at)
{
    for (const tt_bot *other = team->bots; other < team->bots + team->count; other++) {
        tt_xyz offset = tt_xyz_sub(tt_bot_pose(other, TT_TURRET).at, at);
        offset.z = 0;
        if (other->placed && tt_xyz_length(offset) < 2.2 * TT_S_BOT_RADIUS)
            return false;
    }
    double highest = 0;
    return tt_ground_around(&team->ground, at, TT_S_BOT_RADIUS, &highest) != TT_STEPPED;
}

/* Looks ever further from the wanted place for one that is clear of robots and steps. */
static tt_xyz find_room(const tt_team *team, tt_xyz wanted, tt_random *random)
{
    const tt_ground *ground = &team->ground;
    double margin = 1.3 * TT_S_BOT_RADIUS - ground->cell / 2;
    tt_xyz at = wanted;
    for (int attempt = 0; attempt < 1000; attempt++) {
        double x = wanted.x + 0.005 * attempt * (tt_random_uniform(random) - 0.5);
        double y = wanted.y + 0.005 * attempt * (tt_random_uniform(random) - 0.5);
        at.x = TT_CLAMP(x, margin, (ground->nx - 1) * ground->cell - margin);
        at.y = TT_CLAMP(y, margin, (ground->ny - 1) * ground->cell - margin);
        if (is_free(team, at))
            break;
    }
    return at;
}

/* The height at which a level robot just clears the ground. */
static double standing_height(const tt_ground *ground, tt_pose pose)
{
    double floor = 0;
    for (int wheel = TT_FIRST_WHEEL; wheel < TT_PARTS; wheel++) {
        tt_xyz at = tt_pose_out(pose, tt_parts[wheel].centre);
        floor = TT_MAX(floor, tt_ground_height(ground, at.x, at.y));
    }
    return floor + tt_parts[TT_TREELS].centre.z;
}

void tt_team_place(tt_sim *sim, const tt_caste *caste, int agent, const float position[3],
                   tt_random *random)
{
    tt_team *team = tt_sim_team(sim);
    tt_bot *bot = tt_team_bot(sim, caste, agent);
    for (const tt_bot *other = team->bots; other < team->bots + team->count; other++)
        for (int arm = 0; arm < TT_S_BOT_ARMS; arm++)
            if (other->state->holds[arm] == bot - team->bots + 1)
                other->state->holds[arm] = 0;
    memset(bot->state, 0, sizeof *bot->state);
    bot->wish = (tt_s_bot_actuators){0};
    bot->placed = false;

    tt_pose *pose = &bot->state->parts[TT_TREELS].pose;
    tt_xyz wanted = {position[0] * team->ground.cell, position[1] * team->ground.cell, 0};
    pose->turn = tt_turn_about(up, 2 * TT_PI * tt_random_uniform(random));
    pose->at = find_room(team, wanted, random);
    pose->at.z = standing_height(&team->ground, *pose);
    for (int part = TT_TURRET; part < TT_PARTS; part++)
        tt_bot_attach(bot, part);
    bot->placed = true;
    publish(sim, bot);
}

/* Linked robots move as one, so all move together once each has had its say. */
void tt_team_move(const tt_sim *sim, tt_squad *squad)
{
    (void)sim;
    (void)squad;
}

void tt_team_act(tt_sim *sim, tt_squad *squad)
{
    const tt_s_bot_actuators *wishes = squad->batch.actuators;
    for (int i = 0; i < squad->bodies.count; i++)
        tt_team_bot(sim, squad->caste, squad->first + i)->wish = wishes[i];
}

void tt_team_step(tt_sim *sim, void *state)
{
    tt_team *team = state;
    if (team->surveyed != sim->tally.deposits + sim->tally.pickups)
        tt_team_survey(sim, team);
    tt_grips_update(team);
    tt_levels_choose(team);
    tt_random random =
        tt_random_make(sim->seed, TT_PURPOSE('s', 'o', 'l', 'v'), (uint32_t)sim->now, 0);
    tt_physics_step(team, tt_random_bits(&random));
    for (tt_bot *bot = team->bots; bot < team->bots + team->count; bot++) {
        bot->state->colour = bot->wish.colour;
        bot->state->steps_at[bot->state->level]++;
        bot->wish = (tt_s_bot_actuators){0};
        publish(sim, bot);
    }
}

static double agent_held(const tt_team *team, const tt_bot *bot, int arm)
{
    int32_t other = bot->state->holds[arm];
    return other ? team->bots[other - 1].agent : (double)NAN;
}

void tt_team_tables(const tt_sim *sim, const void *state, tt_export *out)
{
    (void)sim;
    static const char *const columns[] = {
        "agent",        "front_holds",  "side_holds",     "fast_steps",
        "simple_steps", "medium_steps", "detailed_steps", NULL};
    const tt_team *team = state;
    out->table(out, "s_bots", columns);
    for (const tt_bot *bot = team->bots; bot < team->bots + team->count; bot++) {
        const int32_t *steps = bot->state->steps_at;
        out->row(out, (double[]){bot->agent, agent_held(team, bot, TT_S_BOT_FRONT),
                                 agent_held(team, bot, TT_S_BOT_SIDE), steps[TT_FAST],
                                 steps[TT_SIMPLE], steps[TT_MEDIUM], steps[TT_DETAILED]});
    }
}

static bool vector_is_sound(tt_xyz vector)
{
    return tt_xyz_length(vector) < 1e7;
}

static bool pose_is_sound(tt_pose pose)
{
    double square = pose.turn.w * pose.turn.w + tt_xyz_dot(pose.turn.v, pose.turn.v);
    return vector_is_sound(pose.at) && fabs(square - 1) < 1e-3;
}

/* ODE aborts on a rotation that is none, so a damaged file must not get that far. */
static bool bot_is_sound(const tt_team *team, const tt_bot *bot)
{
    const tt_bot_state *state = bot->state;
    bool sound = state->level >= 0 && state->level < TT_LEVELS && vector_is_sound(state->traction);
    sound = sound && fabs(state->treels[0]) < 1 && fabs(state->treels[1]) < 1;
    for (int level = 0; level < TT_LEVELS; level++)
        sound = sound && state->steps_at[level] >= 0 && state->steps_at[level] <= 1000000000;
    for (const tt_part_state *part = state->parts; part < state->parts + TT_PARTS; part++)
        sound = sound && pose_is_sound(part->pose) && vector_is_sound(part->velocity) &&
                vector_is_sound(part->spin) && fabs(part->joint) < 1e5;
    for (int arm = 0; arm < TT_S_BOT_ARMS; arm++) {
        int32_t other = state->holds[arm];
        sound = sound && other >= 0 && other <= team->count && other != bot - team->bots + 1 &&
                (!other || pose_is_sound(state->held[arm]));
    }
    return sound;
}

tt_status tt_team_transfer(tt_sim *sim, void *state, tt_archive *archive, tt_error *error)
{
    tt_team *team = state;
    if (!archive->loading)
        return TT_OK;
    tt_team_survey(sim, team);
    for (const tt_bot *bot = team->bots; bot < team->bots + team->count; bot++)
        if (!bot_is_sound(team, bot))
            return TT_FAIL(error, TT_BAD_INPUT, "the stored s-bot %d is damaged", bot->agent);
    return TT_OK;
}
