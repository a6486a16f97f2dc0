/** @file
 * The simulator. A run is a pure function of its config and seed; looking at it (sim/view.h) never
 * changes it.
 */
#ifndef TT_SIM_SIM_H
#define TT_SIM_SIM_H

#include <stdint.h>

#include "../common/archive.h"
#include "../common/config.h"
#include "../common/grid.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

enum {
    /** Rises whenever the result of a seed changes: its world, or a built-in score of it. */
    TT_MODEL_VERSION = 2,
    /** The first model version that gives a seed the same world as this one. Those after it only
     * corrected scores, which have versions of their own. */
    TT_MODEL_SAME_WORLDS_SINCE = 1,
};

/** Beyond these an experiment is refused before anything is allocated. */
enum {
    TT_MAX_SIDE = 2048,
    TT_MAX_POINTS = 1 << 28,
    TT_MAX_AGENTS = 1000000,
    TT_MAX_PHEROMONES = 32,
    TT_MAX_CASTES = 32,
    TT_MAX_SOURCES = 1024,
    TT_MAX_SHAPES = 1024,
    TT_MAX_CHANGES = 1024,
};

typedef struct tt_sim tt_sim;
typedef struct tt_strategy tt_strategy;

/** Kernel sets differ in speed, never in results. */
typedef enum tt_kernel_set {
    TT_KERNELS_BEST,
    TT_KERNELS_SCALAR,
    TT_KERNELS_AVX2,
    TT_KERNELS_AVX512,
} tt_kernel_set;

/** The set called `scalar`, `avx2` or `avx512`; for NULL or "" the best that this CPU runs.
 * Refuses one that it cannot run. */
tt_status tt_kernel_set_find(const char *name, tt_kernel_set *set, tt_error *error);
const char *tt_kernel_set_name(tt_kernel_set set);

/** The built-in strategies, ending in NULL. */
const tt_strategy *const *tt_strategies(void);

/** Adds the blocks of the world, shapes, pheromones, sources, castes and changes that the settings
 * name, holding defaults. `plugins` lists further strategies, ends in NULL, and may be NULL. */
tt_status tt_sim_declare(tt_config *config, const tt_settings *settings,
                         const tt_strategy *const *plugins, tt_error *error);

/** Checks what no single value shows: names that refer to nothing, places outside the world, ranges
 * out of order, limits. `error->key` is the key at fault. */
tt_status tt_sim_check(const tt_config *config, const tt_inputs *inputs, tt_error *error);

/** Rewrites each point `x y ground+h` with a plain height, if the ground is flat and stays so under
 * any seed. The run is the same afterwards. */
void tt_sim_resolve_heights(tt_config *config);

/** About how many bytes a simulation of this config needs. */
size_t tt_sim_memory(const tt_config *config);

typedef struct tt_sim_def {
    const tt_config *config; /**< Copied. */
    const tt_inputs *inputs; /**< May be NULL. */
    uint32_t seed;
    tt_kernel_set kernels;
    int threads;
} tt_sim_def;

/** Seed 1, the best kernels, one thread. */
tt_sim_def tt_sim_def_default(const tt_config *config);

/** Checks the config as tt_sim_check does, and sets up step 0. */
tt_status tt_sim_create(const tt_sim_def *def, tt_sim **sim, tt_error *error);
void tt_sim_destroy(tt_sim *sim);

/** Takes one step. It allocates nothing and cannot fail. */
void tt_sim_step(tt_sim *sim);

/** Changes a TT_LIVE parameter before the next step, exactly as a `[change.NAME]` whose `step` is
 * tt_sim_now would. A failure changes nothing. */
tt_status tt_sim_set(tt_sim *sim, const char *key, const char *value, tt_error *error);

/** A hash of the values of terrain, pheromones and agents. */
uint64_t tt_sim_hash(const tt_sim *sim);

/** Saves, or loads into a new simulation of the same experiment, all that it needs to go on
 * exactly: the step and seed too. */
tt_status tt_sim_transfer(tt_sim *sim, tt_archive *archive, tt_error *error);

/** Replaces the soil, to score a structure that was made elsewhere. The first ground stays. */
tt_status tt_sim_soil_write(tt_sim *sim, const tt_grid *soil, tt_error *error);

/** Replaces a pheromone with `values`, in the order (z, y, x) with no gaps. */
void tt_sim_pheromone_write(tt_sim *sim, int pheromone, const float *values);

/** Puts an agent exactly at `position`, to score tracks that were made elsewhere. */
void tt_sim_agent_place(tt_sim *sim, int agent, const float position[3]);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
