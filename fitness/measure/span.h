/* The diameter of a set of places on the floor, to within 8%: its largest extent along the axes
 * and the diagonals. */
#ifndef TT_FITNESS_MEASURE_SPAN_H
#define TT_FITNESS_MEASURE_SPAN_H

#include "termitune/common/maths.h"

typedef struct tt_span {
    float low[4], high[4];
} tt_span;

static inline tt_span tt_span_at(float x, float y)
{
    float up = 0.70710678f * (x + y), down = 0.70710678f * (x - y);
    return (tt_span){{x, y, up, down}, {x, y, up, down}};
}

static inline void tt_span_add(tt_span *span, float x, float y)
{
    tt_span place = tt_span_at(x, y);
#pragma omp simd
    for (int i = 0; i < 4; i++) {
        span->low[i] = TT_MIN(span->low[i], place.low[i]);
        span->high[i] = TT_MAX(span->high[i], place.low[i]);
    }
}

static inline float tt_span_diameter(const tt_span *span)
{
    float diameter = 0;
    for (int i = 0; i < 4; i++)
        diameter = TT_MAX(diameter, span->high[i] - span->low[i]);
    return diameter;
}

#endif
