/* The agents, their castes, and the squads in which they pass through a step. */
#ifndef TT_SIM_SWARM_H
#define TT_SIM_SWARM_H

#include "sim/body.h"
#include "sim/crowd.h"
#include "sim/params.h"

/* Few enough that a squad's arrays stay in the cache from stage to stage. */
enum { TT_SQUAD_SIZE = 512 };

struct tt_caste {
    const char *name;
    const tt_common_params *common;
    const tt_body *body;
    const void *body_params;
    const tt_strategy *strategy;
    tt_caste_params params; /* `own` is `prepared`, if the strategy prepares anything */
    const void *strategy_params;
    void *prepared;
    const void *pheromone_params[TT_MAX_PHEROMONES];
    const char *pheromone_sections[TT_MAX_PHEROMONES];
    tt_needs needs;
    int first;
    char *memory, *body_state;
};

/* An attempt to dig or build, at the place where the agent decided on it. */
typedef struct tt_attempt {
    int agent; /* in the squad */
    float position[3], normal[3];
    int anchor[3];
} tt_attempt;

/* Consecutive agents of one caste. The arrays are those of the batch, but writable. */
struct tt_squad {
    const tt_sim *sim;
    const tt_caste *caste;
    int first;
    tt_bodies bodies;
    tt_batch batch;
    float *random[4]; /* the last is the body's */
    float *noise[4];
    float *antennae[2][TT_MAX_PHEROMONES];
    float *lay[TT_MAX_PHEROMONES], *mark[TT_MAX_PHEROMONES];
    float *slope, *bearing[2], *distance[2], *crowd;
    void *sensors, *body_state;
    tt_attempt *attempts;
    int attempt_count;
    int worst_rejections;
};

typedef struct tt_swarm {
    tt_bodies all;
    int32_t *load;
    uint8_t *broken, *group;
    int caste_count, squad_count;
    tt_caste castes[TT_MAX_CASTES];
    tt_squad *squads;
    tt_crowd crowd;
} tt_swarm;

/* Reads a caste's records and parameters from the config. */
void tt_caste_bind(tt_caste *caste, const tt_config *config, const tt_block *block);

/* Calls the strategy's `prepare`, if it has one, with the room that `prepared` points to. */
tt_status tt_caste_prepare(tt_caste *caste, const tt_config *config, tt_error *error);

void tt_swarm_allocate(tt_sim *sim);

/* Asks the strategies what they need; call it again when parameters change. */
void tt_swarm_tune(tt_sim *sim);

void tt_swarm_populate(tt_sim *sim);

/* The agent leaves the world, and comes in again as a new one. */
void tt_swarm_replace(tt_sim *sim, const tt_caste *caste, int agent);

/* Whether an agent's attempt in this step comes to nothing, by its caste's `action_failure`. */
bool tt_squad_fumbles(const tt_sim *sim, const tt_squad *squad, int agent);

static inline void tt_bodies_get(float *const vectors[3], int agent, float out[3])
{
    for (int axis = 0; axis < 3; axis++)
        out[axis] = vectors[axis][agent];
}

#endif
