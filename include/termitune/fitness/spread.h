/** @file
 * How things are spread over the floor.
 */
#ifndef TT_FITNESS_SPREAD_H
#define TT_FITNESS_SPREAD_H

#include "score.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** Puts the map's values above 0 into `ranked`, the largest first, and returns how many. */
int tt_spread_rank(const float *map, int cells, float *ranked);

/** The mean distance from each of two or more places (x, y) to the nearest other. `deviation` gets
 * its standard deviation, and may be NULL. The places are sorted on the way. */
double tt_spread_spacing(double (*places)[2], int count, double *deviation);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
