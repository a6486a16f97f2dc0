/* The inner loops of the air's pressure solver. */
#ifndef TT_SIM_KERNELS_PRESSURE_H
#define TT_SIM_KERNELS_PRESSURE_H

#include "sim/kernels/kernels.h"
#include "sim/kernels/vector.h"

INLINE vf surplus_at(const tt_pressure_row *at, ptrdiff_t x)
{
    const float *here = at->pressure + x;
    const float *const beside[TT_FACES] = {here - 1,       here + 1,         here - at->row,
                                           here + at->row, here - at->plane, here + at->plane};
    vf centre = load(here), in[TT_FACES];
#pragma GCC unroll 6
    for (int face = 0; face < TT_FACES; face++)
        in[face] = load(at->ducts + face * at->width + x) * (load(beside[face]) - centre);
    return ((in[0] + in[1]) + (in[2] + in[3])) + ((in[4] + in[5]) + load(at->supply + x));
}

static inline void surplus(const tt_pressure_row *given, float *out)
{
    const tt_pressure_row at = *given;
    for (ptrdiff_t x = 0; x < at.width; x += LANES)
        store(out + x, surplus_at(&at, x));
}

/* A vector is stored only once the next has been worked out, so all of the row sees old values. */
static inline void relax(const tt_pressure_row *given)
{
    const tt_pressure_row at = *given;
    const float *give = at.ducts + TT_FACES * at.width;
    vf pending = load(at.pressure) + load(give) * surplus_at(&at, 0);
    for (ptrdiff_t x = LANES; x < at.width; x += LANES) {
        vf next = load(at.pressure + x) + load(give + x) * surplus_at(&at, x);
        store(at.pressure + x - LANES, pending);
        pending = next;
    }
    store(at.pressure + at.width - LANES, pending);
}

#endif
