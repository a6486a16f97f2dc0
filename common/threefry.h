/* The generator itself, inline so that the kernels can run it on whole vectors of agents. */
#ifndef TT_COMMON_THREEFRY_H
#define TT_COMMON_THREEFRY_H

#define R123_USE_SSE 0
#include <Random123/threefry.h>

/* Twelve rounds, fewer than the default twenty, for speed: the draws only add noise to moves. */
static inline __attribute__((always_inline)) threefry4x32_ctr_t
tt_threefry(uint32_t seed, uint32_t purpose, uint32_t major, uint32_t minor, uint64_t block)
{
    threefry4x32_ctr_t counter = {{minor, major, (uint32_t)block, (uint32_t)(block >> 32)}};
    threefry4x32_key_t key = {{seed, purpose, 0, 0}};
    return threefry4x32_R(12, counter, key);
}

#endif
