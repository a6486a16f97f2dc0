/* The 3 x 3 x 3 points around a point as 27 bits: bit (dx + 1) + 3 (dy + 1) + 9 (dz + 1). */
#ifndef TT_SIM_BLOCK_H
#define TT_SIM_BLOCK_H

#include <stdint.h>

enum {
    TT_BLOCK_ALL = (1 << 27) - 1,
    TT_BLOCK_CENTRE = 1 << 13,
    TT_BLOCK_FACES = 1 << 4 | 1 << 10 | 1 << 12 | 1 << 14 | 1 << 16 | 1 << 22,
    /* The nine points at -1 along an axis; shifts by 1, 3 and 9 give those at 0 and +1. */
    TT_BLOCK_LOW_X = 0111111111,
    TT_BLOCK_LOW_Y = 0007007007,
    TT_BLOCK_LOW_Z = 0000000777,
};

/* The set with its six neighbours. A macro, so that it serves numbers and vectors alike. */
#define TT_BLOCK_GROW(set)                                                                         \
    ((set) | ((set) & ~(TT_BLOCK_LOW_X << 2)) << 1 | ((set) & ~TT_BLOCK_LOW_X) >> 1 |              \
     ((set) & ~(TT_BLOCK_LOW_Y << 6)) << 3 | ((set) & ~TT_BLOCK_LOW_Y) >> 3 |                      \
     ((set) & ~(TT_BLOCK_LOW_Z << 18)) << 9 | (set) >> 9)

/* The points of `within` that face-to-face steps reach from `start`. */
static inline int32_t tt_block_flood(int32_t start, int32_t within)
{
    int32_t reached = start & within;
    for (int32_t before = 0; reached != before;) {
        before = reached;
        reached = TT_BLOCK_GROW(reached) & within;
    }
    return reached;
}

#endif
