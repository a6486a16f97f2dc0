/** @file
 * The stresses in soil under its own weight, in the weight of one cell of soil a cell^2, and what
 * the soil bears. The manual's page on strength describes the model. These records never grow.
 */
#ifndef TT_SIM_STRESS_H
#define TT_SIM_STRESS_H

#include "view.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** More points that bear loads cannot be solved for. */
enum { TT_MOST_BEARING = 1 << 20 };

typedef struct tt_strengths {
    double tensile, compressive;
} tt_strengths;

/** The present values of `[soil]`, or its defaults where the experiment has no such section. */
tt_strengths tt_soil_strengths(const tt_config *config);
int tt_soil_interval(const tt_config *config);

/** A point that bears loads. */
typedef struct tt_stress {
    int32_t point; /**< Its index, in the order (z, y, x) with no gaps. */
    int32_t part;  /**< From 0; the same for points that are joined without the foundation. */
    float tension, compression; /**< The greatest principal stresses; both are 0 or more. */
    bool loose;                 /**< Nothing joins it to a foundation, so it has no stresses. */
} tt_stress;

/** The greater of the two stresses, each as a share of its strength. Above 1 the soil fails. */
double tt_stress_usage(const tt_stress *stress, tt_strengths strengths);

/** A solver, and its last results. */
typedef struct tt_stresses tt_stresses;

/** The memory for a world of this size. Only as much is touched as the soil needs. */
size_t tt_stresses_bytes(const int size[3]);

/** Sets up in zeroed memory of that many bytes, which stays the caller's. NULL gives NULL. */
tt_stresses *tt_stresses_make(void *memory, const int size[3]);

/** Solves for the world as it is now, unless it was the same the last time. It allocates nothing.
 * False means that there are no results, since there was too much soil or no convergence. */
bool tt_stresses_update(tt_stresses *stresses, const tt_sim *sim);

/** The results, by rising index. They last until the next update. */
const tt_stress *tt_stresses_points(const tt_stresses *stresses, int *count);

/** The x, y and z of an index. */
void tt_stresses_locate(const tt_stresses *stresses, int32_t point, int place[3]);

/** The results in short. */
typedef struct tt_burden {
    double tension, compression, usage; /**< The greatest of each. */
    int overloaded, loose;              /**< The points that fail, and those that nothing holds. */
    int32_t worst; /**< A loose point, or else that of the greatest usage; -1 if there is none. */
} tt_burden;

tt_burden tt_stresses_burden(const tt_stresses *stresses, tt_strengths strengths);

typedef struct tt_breakage {
    int64_t fallen;   /**< The solid points that have fallen so far. */
    tt_burden before; /**< If the last step was a stage: the soil before any of it broke. */
} tt_breakage;

/** NULL unless `soil.breaks` is on. */
const tt_breakage *tt_sim_breakage(const tt_sim *sim);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
