#include "common/arena.h"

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

typedef struct block {
    void *before;
    max_align_t bytes[];
} block;

/* calloc, because the pages of an array that is never used then cost nothing. */
static char *take(tt_arena *arena, size_t count, size_t size, size_t spare)
{
    bool fits = size == 0 || count <= (SIZE_MAX - sizeof(block) - spare) / size;
    block *taken = fits ? calloc(1, sizeof *taken + count * size + spare) : NULL;
    if (!taken) {
        arena->failed = true;
        return NULL;
    }
    taken->before = arena->last;
    arena->last = taken;
    return (char *)taken->bytes;
}

void *tt_arena_take(tt_arena *arena, size_t count, size_t size)
{
    return take(arena, count, size, 0);
}

void *tt_arena_take_padded(tt_arena *arena, size_t count, size_t size)
{
    char *bytes = take(arena, count, size, (size_t)4 * LINE);
    if (!bytes)
        return NULL;
    ask_for_huge_pages(bytes, count * size);
    char *start = bytes + LINE;
    return start + (LINE - (uintptr_t)start % LINE) % LINE;
}

void tt_arena_free(tt_arena *arena)
{
    while (arena->last) {
        block *last = arena->last;
        arena->last = last->before;
        free(last);
    }
}
