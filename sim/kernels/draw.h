/* Random numbers for many agents at once. */
#ifndef TT_SIM_KERNELS_DRAW_H
#define TT_SIM_KERNELS_DRAW_H

#include "common/threefry.h"

/* The compiler vectorises this loop for each kernel set. */
static inline void draw(uint32_t seed, uint32_t purpose, uint32_t step, int first, int count,
                        float *const out[4])
{
    float *a = out[0], *b = out[1], *c = out[2], *d = out[3];
    int whole = (count + LANES - 1) / LANES * LANES;
#pragma omp simd
    for (int i = 0; i < whole; i++) {
        threefry4x32_ctr_t words = tt_threefry(seed, purpose, step, (uint32_t)(first + i), 0);
        a[i] = (float)(int32_t)(words.v[0] >> 8) * 0x1p-24F;
        b[i] = (float)(int32_t)(words.v[1] >> 8) * 0x1p-24F;
        c[i] = (float)(int32_t)(words.v[2] >> 8) * 0x1p-24F;
        d[i] = (float)(int32_t)(words.v[3] >> 8) * 0x1p-24F;
    }
}

#endif
