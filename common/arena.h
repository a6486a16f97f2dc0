/* Owns many allocations, so that their user checks for failure once and frees once. */
#ifndef TT_COMMON_ARENA_H
#define TT_COMMON_ARENA_H

#include <stdbool.h>
#include <stddef.h>

/* Zero it to start. */
typedef struct tt_arena {
    void *last; /* each allocation starts with a pointer to the one before */
    bool failed;
} tt_arena;

/* Zeroed memory. Returns NULL and sets `failed` if there is none. */
void *tt_arena_take(tt_arena *arena, size_t count, size_t size);

/* The same, aligned to a cache line and with a spare line on either side, which kernels may read.
 */
void *tt_arena_take_padded(tt_arena *arena, size_t count, size_t size);

void tt_arena_free(tt_arena *arena);

#endif
