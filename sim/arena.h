/* Owns every array of a simulation, so that set-up checks for failure once and frees once. */
#ifndef TT_SIM_ARENA_H
#define TT_SIM_ARENA_H

#include <stdbool.h>
#include <stddef.h>

typedef struct tt_arena {
    void *last; /* each allocation starts with a pointer to the one before */
    bool failed;
} tt_arena;

/* Zeroed and aligned to a cache line, with a spare line on either side, which kernels may read.
 * Returns NULL and sets `failed` if there is no memory. */
void *tt_arena_take(tt_arena *arena, size_t count, size_t size);

void tt_arena_free(tt_arena *arena);

#endif
