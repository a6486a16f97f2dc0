#include "sim/arena.h"

#include <stdint.h>
#include <stdlib.h>

enum { LINE = 64 };

void *tt_arena_take(tt_arena *arena, size_t count, size_t size)
{
    /* calloc, because the pages of an array that is never used then cost nothing. */
    void **block = calloc(1, count * size + (size_t)4 * LINE);
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    *block = arena->last;
    arena->last = block;
    char *start = (char *)(block + 1) + LINE;
    return start + (LINE - (uintptr_t)start % LINE) % LINE;
}

void tt_arena_free(tt_arena *arena)
{
    while (arena->last) {
        void **block = arena->last;
        arena->last = *block;
        free(block);
    }
}
