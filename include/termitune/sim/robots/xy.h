/** @file
 * Vectors in the plane of the floor. A direction is a vector of length 1, so that turning needs no
 * trigonometry.
 */
#ifndef TT_SIM_ROBOTS_XY_H
#define TT_SIM_ROBOTS_XY_H

#include <math.h>

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

/** In a robot's own frame, x is ahead and y to its left. */
typedef struct tt_xy {
    float x, y;
} tt_xy;

static inline tt_xy tt_xy_add(tt_xy a, tt_xy b)
{
    return (tt_xy){a.x + b.x, a.y + b.y};
}

static inline tt_xy tt_xy_sub(tt_xy a, tt_xy b)
{
    return (tt_xy){a.x - b.x, a.y - b.y};
}

static inline tt_xy tt_xy_scale(tt_xy a, float factor)
{
    return (tt_xy){a.x * factor, a.y * factor};
}

static inline float tt_xy_dot(tt_xy a, tt_xy b)
{
    return a.x * b.x + a.y * b.y;
}

static inline float tt_xy_length(tt_xy a)
{
    return sqrtf(tt_xy_dot(a, a));
}

/** The direction of `a`; straight ahead if it has none. */
static inline tt_xy tt_xy_unit(tt_xy a)
{
    float length = tt_xy_length(a);
    return length > 1e-9F ? tt_xy_scale(a, 1 / length) : (tt_xy){1, 0};
}

/** `a`, shortened to `most` if it is longer. */
static inline tt_xy tt_xy_limit(tt_xy a, float most)
{
    float length = tt_xy_length(a);
    return length > most ? tt_xy_scale(a, most / length) : a;
}

/** `a` in the frame whose x axis is the direction `axis`. */
static inline tt_xy tt_xy_into(tt_xy a, tt_xy axis)
{
    return (tt_xy){a.x * axis.x + a.y * axis.y, a.y * axis.x - a.x * axis.y};
}

/** The inverse of tt_xy_into. */
static inline tt_xy tt_xy_out_of(tt_xy a, tt_xy axis)
{
    return (tt_xy){a.x * axis.x - a.y * axis.y, a.y * axis.x + a.x * axis.y};
}

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
