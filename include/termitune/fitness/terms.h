/** @file
 * The factors from which scores are made. Each lies in [0, 1].
 */
#ifndef TT_FITNESS_TERMS_H
#define TT_FITNESS_TERMS_H

#include "../common/maths.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** 0 up to `low`, rising evenly to 1 at `high`. */
static inline double tt_ramp(double value, double low, double high)
{
    double share = (value - low) / (high - low);
    return TT_CLAMP(share, 0.0, 1.0);
}

/** Rises from `least` to 1 as `share` goes from 0 to 1. It is exactly 1 there. */
static inline double tt_lift(double share, double least)
{
    return 1 - (1 - least) * (1 - share);
}

/** A bell curve around the target; a target of 0 switches it off. */
static inline double tt_closeness(double value, double target, double tolerance)
{
    double miss = (value - target) / tolerance;
    return target > 0 ? tt_exp(-0.5 * miss * miss) : 1;
}

/** A half when the cost equals the scale; a scale of 0 switches it off. */
static inline double tt_thrift(double cost, double scale)
{
    return scale > 0 ? 1 / (1 + cost / scale) : 1;
}

/** `part` over `whole`, and 0 if there is no whole. */
static inline double tt_share(double part, double whole)
{
    return whole > 0 ? part / whole : 0;
}

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
