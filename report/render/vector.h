/* Places, directions and colours for drawing. */
#ifndef TT_REPORT_RENDER_VECTOR_H
#define TT_REPORT_RENDER_VECTOR_H

#include <math.h>

/* x, y, z and an unused part, with the operators of the compilers' vector extension. */
typedef float tt_vec __attribute__((vector_size(16)));

static inline tt_vec tt_vec_of(float x, float y, float z)
{
    return (tt_vec){x, y, z, 0};
}

static inline float tt_vec_dot(tt_vec a, tt_vec b)
{
    tt_vec product = a * b;
    return product[0] + product[1] + product[2];
}

static inline tt_vec tt_vec_cross(tt_vec a, tt_vec b)
{
    return tt_vec_of(a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                     a[0] * b[1] - a[1] * b[0]);
}

/* Straight up if `a` has no length. */
static inline tt_vec tt_vec_unit(tt_vec a)
{
    float square = tt_vec_dot(a, a);
    return square > 1e-30f ? a * (1 / sqrtf(square)) : tt_vec_of(0, 0, 1);
}

static inline tt_vec tt_vec_mix(tt_vec a, tt_vec b, float share)
{
    return a + (b - a) * share;
}

/* Rises smoothly from 0 at `low` to 1 at `high`. */
static inline float tt_smoothstep(float low, float high, float x)
{
    float t = (x - low) / (high - low);
    t = t > 0 ? (t < 1 ? t : 1) : 0;
    return t * t * (3 - 2 * t);
}

#endif
