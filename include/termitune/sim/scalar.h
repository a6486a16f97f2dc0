/** @file
 * Scalars: numbers on the lattice other than soil and pheromones, such as a stress or the air's
 * speed. A score or a model declares one, and figures, the viewer and world files then show it.
 */
#ifndef TT_SIM_SCALAR_H
#define TT_SIM_SCALAR_H

#include <stdbool.h>

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** Its values are floats in the order (z, y, x) with no gaps, and NaN where it has none. */
typedef struct tt_scalar {
    const char *name; /**< With a dot, as in `strength.tension`, so that it is no pheromone's. */
    const char *unit;
    const char *help;
    /** It is painted on the soil. If not, it belongs to the air, and is drawn on a plane. */
    bool in_soil;
} tt_scalar;

/** Sets `scalars` and `scalar_count` from an array. */
#define TT_SCALARS(array) .scalars = (array), .scalar_count = sizeof(array) / sizeof((array)[0])

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
