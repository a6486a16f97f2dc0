/** @file
 * A strategy decides, for a batch of agents, what each does next. It gets local senses and each
 * agent's own memory, and cannot see the world. To keep a run repeatable it must treat each agent
 * by itself, keep no other state, take its random numbers from the batch and use common/maths.h.
 * These records grow only at the end.
 */
#ifndef TT_SIM_STRATEGY_H
#define TT_SIM_STRATEGY_H

#include <stdint.h>

#include "../common/config.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** Senses that a body computes for every agent of a caste whose strategy asks for them. */
enum {
    TT_SENSE_SLOPE = 1 << 0,
    TT_SENSE_BEARING = 1 << 1,
    TT_SENSE_CROWD = 1 << 2,
};

/** What a body can do. */
enum {
    TT_ACTION_TURN = 1 << 0,
    TT_ACTION_PACE = 1 << 1,
    TT_ACTION_SOIL = 1 << 2,
};

/** What a strategy needs with its present parameters. Nothing else is computed. */
typedef struct tt_needs {
    uint32_t senses, actions;
    uint32_t antennae; /**< Bit p: the antennae's readings of pheromone p. */
    uint32_t probes;   /**< Bit p: it probes pheromone p. */
    uint32_t lays;     /**< Bit p: it lays pheromone p as it moves. */
    uint32_t marks;    /**< Bit p: it marks with pheromone p where it digs or builds. */
} tt_needs;

/** Senses that are computed only when asked for, since most agents need them in few steps. */
typedef enum tt_probe {
    TT_PROBE_PHEROMONE,  /**< The concentration at the agent. */
    TT_PROBE_TOUCH,      /**< 1 if a wall or step rises within reach ahead or beside it, else 0. */
    TT_PROBE_CURVATURE,  /**< Of the surface, -1..1: above 0 on a ridge, below 0 in a hollow. */
    TT_PROBE_CLEARANCE,  /**< The height above the first ground, in cells. */
    TT_PROBE_PELLETS,    /**< The deposited pellets next to the agent. */
    TT_PROBE_PELLET_AGE, /**< The steps since the newest of those was placed. */
    TT_PROBE_SUN,        /**< 1 under open sky, 0 with soil overhead. */
    TT_PROBE_GAP,        /**< The cells of air straight below the agent; 0 on a floor. */
    TT_PROBE_FLUX,       /**< What wet soil gives off of a pheromone under the agent. */
    TT_PROBE_AIR_SPEED,  /**< Of the air at the agent, in cells a step; 0 without `[air]`. */
    TT_PROBE_AIR_AHEAD,  /**< Its velocity along the agent's heading. */
    TT_PROBE_AIR_LEFT,   /**< Its velocity towards the agent's left. */
} tt_probe;

/** Values of tt_batch::soil. */
enum { TT_KEEP, TT_PICK_UP, TT_DEPOSIT };

/** A caste's parameters: the structs of the strategy's two tables. */
typedef struct tt_caste_params {
    const char *section; /**< `caste.NAME`, for messages. */
    const void *own;
    int pheromone_count;
    const void *const *pheromones;
    const char *const *pheromone_sections; /**< `caste.NAME.PHEROMONE` */
} tt_caste_params;

/** Some agents of one caste. Each array has `count` entries; those not asked for are not filled. */
typedef struct tt_batch {
    int count;
    int step;
    bool building; /**< False during the warm-up, when soil actions are ignored. */
    tt_caste_params params;
    void *memory; /**< `count` times tt_strategy::memory_size bytes, zero at first. */

    const float *random[3];    /**< Fresh numbers, uniform in [0, 1). */
    const int32_t *load;       /**< Not 0 while it carries a pellet. */
    const float *const *left;  /**< By pheromone, then agent: the left antenna's reading. */
    const float *const *right; /**< The right one's. */
    const float *slope;        /**< SLOPE: -1..1, above 0 if uphill is to the left. */
    const float *bearing[2];   /**< BEARING: the turn towards the caste's `home` and `goal`. */
    const float *distance[2];  /**< BEARING: how far these are. */
    const float *crowd;        /**< CROWD: the other agents within the caste's `crowd_radius`. */
    /** One agent's sense; `pheromone` counts for TT_PROBE_PHEROMONE and _FLUX only. */
    float (*probe)(const struct tt_batch *batch, int agent, tt_probe probe, int pheromone);

    /* The strategy sets every entry of the actions that it declared. */
    float *turn;        /**< TURN: radians to the left. */
    float *pace;        /**< PACE: the share of its speed at which it moves, 0..1. */
    int32_t *soil;      /**< SOIL: TT_KEEP, TT_PICK_UP or TT_DEPOSIT. An attempt may fail. */
    float *const *lay;  /**< By pheromone, then agent: the amount laid in this step. */
    float *const *mark; /**< The amount left where a soil action succeeds; read only then. */

    const void *body; /**< Not for the strategy. */

    /** For a body with senses and actions of its own: a struct an agent, as its header gives them.
     * The actuators are zero before each decision. */
    const void *sensors;
    void *actuators;
} tt_batch;

/** Writes to `readings` what TT_PROBE_PHEROMONE gives for each of `count` agents of the batch. For
 * more than a few agents this is several times as fast as tt_batch::probe. */
void tt_batch_probe_pheromone(const tt_batch *batch, const int32_t *agents, int count,
                              int pheromone, float *readings);

typedef struct tt_strategy {
    size_t size; /**< sizeof(tt_strategy) */
    const char *name;
    const char *help;
    const char *body;          /**< The body that it controls; NULL means `walker`. */
    tt_table params;           /**< Keys of `[caste.NAME]`. */
    tt_table pheromone_params; /**< Keys of `[caste.NAME.PHEROMONE]`. */
    size_t memory_size;        /**< Bytes an agent, without pointers or padding. */
    /** Refuses values that do not go together. May be NULL. */
    tt_status (*check)(const tt_caste_params *params, tt_error *error);
    /** Called at the start and after each change of a parameter. */
    tt_needs (*needs)(const tt_caste_params *params);
    void (*decide)(const tt_batch *batch);

    /** Adds further blocks for the caste whose section is `caste`. May be NULL. */
    tt_status (*declare)(tt_config *config, const tt_settings *settings, const char *caste,
                         tt_error *error);
    size_t prepared_size;
    /** Works out what follows from the parameters, in `prepared_size` bytes that are zero at first.
     * `needs` and `decide` then find those in tt_caste_params::own, in place of the table's struct.
     * It is called before each call of `needs`, may refuse the values, and must not allocate. May
     * be NULL. */
    tt_status (*prepare)(const tt_config *config, const tt_caste_params *params, void *prepared,
                         tt_error *error);
} tt_strategy;

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
