/** @file
 * Rays through the lattice. They pass from point to point by faces, as gas and agents do, so none
 * slips through a wall that is sealed.
 */
#ifndef TT_FITNESS_RAYS_H
#define TT_FITNESS_RAYS_H

#include "marks.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** This record never grows. */
typedef struct tt_hit {
    bool found; /**< False if the ray left the world or its reach. */
    float distance;
    tt_spot cell;
} tt_hit;

/** The lattice point nearest to a place, within the world. */
tt_spot tt_spot_at(const tt_lattice *lattice, const float place[3]);

/** The first solid point along a direction of length 1. */
tt_hit tt_ray_cast(const tt_sim *sim, const float from[3], const float direction[3], float reach);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
