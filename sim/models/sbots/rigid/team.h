/* All the s-bots of a simulation, and the stages of their step. */
#ifndef TT_SIM_MODELS_SBOTS_RIGID_TEAM_H
#define TT_SIM_MODELS_SBOTS_RIGID_TEAM_H

#include "sim/models/sbots/rigid/anatomy.h"
#include "sim/models/sbots/rigid/ground.h"
#include "sim/models/sbots/rigid/scene_memory.h"
#include "sim/swarm.h"

typedef struct tt_team {
    const tt_rigid_params *params;
    double seconds; /* of a step */
    tt_ground ground;
    int64_t surveyed; /* the pellets that had been moved at the last survey */
    int count;
    int first[TT_MAX_CASTES]; /* each caste's first robot */
    tt_bot *bots;
    struct tt_rig *rigs; /* room for tt_physics_step */
    tt_scene_memory memory;
} tt_team;

static inline tt_team *tt_sim_team(const tt_sim *sim)
{
    return tt_module_state(sim, &tt_rigid_module);
}

tt_bot *tt_team_bot(const tt_sim *sim, const tt_caste *caste, int agent);

/* The functions of the records tt_s_bot and tt_rigid_module. */
void tt_team_place(tt_sim *sim, const tt_caste *caste, int agent, const float position[3],
                   tt_random *random);
void tt_team_sense(const tt_sim *sim, tt_squad *squad);
void tt_team_move(const tt_sim *sim, tt_squad *squad);
void tt_team_act(tt_sim *sim, tt_squad *squad);
float tt_team_probe(const tt_sim *sim, const tt_squad *squad, int agent, tt_probe probe,
                    int pheromone);
tt_status tt_team_start(tt_sim *sim, void **state, tt_error *error);
void tt_team_survey(tt_sim *sim, void *state);
void tt_team_step(tt_sim *sim, void *state);
tt_status tt_team_transfer(tt_sim *sim, void *state, tt_archive *archive, tt_error *error);
void tt_team_tables(const tt_sim *sim, const void *state, tt_export *out);
int tt_grips_count(const void *state);
tt_marker tt_grips_marker(const tt_sim *sim, const void *state, int marker);

/* The number from 1 of the robot whose ring lies between an arm's jaws, or 0. */
int32_t tt_grips_find(const tt_team *team, const tt_bot *bot, int arm);

/* Closes and opens the grippers as the robots wish, and notes who is linked. */
void tt_grips_update(tt_team *team);

/* Sets each robot's level of detail for this step. */
void tt_levels_choose(tt_team *team);

tt_status tt_physics_start(tt_team *team, tt_arena *arena, tt_error *error);

/* Moves all robots on by a step. `order` seeds the order in which the solver takes the joints. */
void tt_physics_step(tt_team *team, uint32_t order);

#endif
