#include "sim/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { LINE = 64, HUGE_PAGE = 2 << 20 };

/* Agents read a large world all over, and with small pages would wait on the page tables. */
static void ask_for_huge_pages(char *start, size_t bytes)
{
    size_t skipped = -(uintptr_t)start % HUGE_PAGE;
    if (bytes >= (size_t)4 * HUGE_PAGE)
        madvise(start + skipped, (bytes - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
}

void *tt_arena_take(tt_arena *arena, size_t count, size_t size)
{
    /* calloc, because the pages of an array that is never used then cost nothing. */
    void **block = calloc(1, count * size + (size_t)4 * LINE);
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    ask_for_huge_pages((char *)block, count * size);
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
