/* All of a simulation. Only sim/ includes this. */
#ifndef TT_SIM_STATE_H
#define TT_SIM_STATE_H

#include "sim/source.h"
#include "sim/swarm.h"

struct tt_sim {
    tt_config *config;
    const tt_world_params *world;
    const tt_kernels *kernels;
    uint32_t seed;
    int threads;
    tt_arena arena;

    int now;
    int next_event; /* the next step with a timed change or shape */
    tt_tally tally;
    tt_terrain terrain;
    uint8_t *held; /* room for tt_landscape_settle, if the world has shapes or a terrain file */
    int32_t *queue;
    int field_count, source_count;
    tt_field fields[TT_MAX_PHEROMONES];
    tt_source *sources;
    tt_swarm swarm;
    int module_count;
    struct {
        const tt_module *record;
        void *state;
    } modules[TT_MAX_MODULES]; /* only those in use */
};

/* Derives all that follows from live parameters. */
void tt_sim_tune(tt_sim *sim);

/* Applies the timed changes and shapes of the present step. */
void tt_sim_apply_events(tt_sim *sim);

/* Applies the timed changes that a run has behind it at the present step. */
void tt_sim_replay_changes(tt_sim *sim);

/* Sets a parameter that may change during a run, and checks the result. */
tt_status tt_live_set(tt_config *config, const char *key, const char *value, tt_error *error);

/* Of the values that may change during a run. */
tt_status tt_live_check(const tt_config *config, tt_error *error);

/* Refuses a block with a point outside the world. */
tt_status tt_check_points(const tt_config *config, const tt_block *block, tt_error *error);

static inline int tt_change_step(const tt_block *block)
{
    return ((const tt_change_params *)block->values)->step;
}

/* The timed change after `previous` (NULL to start), by step and then as written. */
const tt_block *tt_change_next(const tt_config *config, const tt_block *previous);

/* The place of a pheromone among those of the config, or -1. */
int tt_pheromone_number(const tt_config *config, const char *name);

#endif
