/* A body gives a caste its senses, and carries out what its strategy decides. */
#ifndef TT_SIM_BODY_H
#define TT_SIM_BODY_H

#include "sim/module.h"
#include "termitune/common/random.h"
#include "termitune/sim/strategy.h"
#include "termitune/sim/view.h"

typedef struct tt_caste tt_caste;
typedef struct tt_squad tt_squad;

typedef struct tt_body {
    const char *name, *help;
    tt_table params; /* keys of [caste.NAME] */
    uint32_t senses, actions;
    /* How far it looks for other agents with its present parameters. */
    float (*reach)(const tt_caste *caste);
    /* Puts an agent at or near a place: at the start, and when it comes in again. */
    void (*place)(tt_sim *sim, const tt_caste *caste, int agent, const float position[3],
                  tt_random *random);
    /* These two run for several squads at once, so they change nothing but their squad. */
    void (*sense)(const tt_sim *sim, tt_squad *squad);
    void (*move)(const tt_sim *sim, tt_squad *squad);
    /* This runs for one squad after another, and changes the world in the agents' order. */
    void (*act)(tt_sim *sim, tt_squad *squad);
    float (*probe)(const tt_sim *sim, const tt_squad *squad, int agent, tt_probe probe,
                   int pheromone);
    /* TT_PROBE_PHEROMONE for several agents at once, where that is faster. May be NULL. */
    void (*probe_pheromone)(const tt_sim *sim, const tt_squad *squad, const int32_t *agents,
                            int count, int pheromone, float *readings);
    /* Bytes an agent: the body's own state (no pointers or padding; saved and hashed), and the
     * structs behind tt_batch::sensors and tt_batch::actuators. */
    size_t state_size, sensors_size, actuators_size;
    tt_look look;
    /* Refuses values that do not go together, without allocating. May be NULL. */
    tt_status (*check)(const tt_config *config, const tt_caste *caste, tt_error *error);
    /* An agent's length in cells. May be NULL for a point. */
    float (*length)(const tt_sim *sim, const tt_caste *caste);
} tt_body;

/* NULL if there is none of that name. */
const tt_body *tt_body_find(const char *name);

#endif
