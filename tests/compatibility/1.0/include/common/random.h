/** @file
 * Counter-based random numbers (Random123's Threefry). A draw is a pure function of a seed, a
 * purpose and two counters, so no order of work can change it. Take one draw a statement:
 * compilers evaluate arguments in different orders.
 */
#ifndef TT_COMMON_RANDOM_H
#define TT_COMMON_RANDOM_H

#include <stdint.h>

/** A purpose, written as four letters, keeps the streams of one seed apart. */
#define TT_PURPOSE(a, b, c, d)                                                                     \
    ((uint32_t)(a) << 24 | (uint32_t)(b) << 16 | (uint32_t)(c) << 8 | (uint32_t)(d))

/** A stream. It holds no pointers, so it may be copied. */
typedef struct tt_random {
    uint32_t seed, purpose, major, minor;
    uint64_t drawn;
    uint32_t words[4];
} tt_random;

/** `major` and `minor` are, say, the step and the agent, or the generation and the child. */
tt_random tt_random_make(uint32_t seed, uint32_t purpose, uint32_t major, uint32_t minor);

uint32_t tt_random_bits(tt_random *random);
/** Uniform in (0, 1). */
double tt_random_uniform(tt_random *random);
/** Uniform among 0 .. count - 1. */
uint32_t tt_random_below(tt_random *random, uint32_t count);
/** Normal with mean 0 and deviation 1. */
double tt_random_normal(tt_random *random);

#endif
