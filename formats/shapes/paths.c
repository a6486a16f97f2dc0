#include "formats/shapes/paths.h"

/* A binary heap of (cost so far, point), packed so that ties fall the same way everywhere. */
typedef struct heap {
    uint64_t *items;
    size_t count;
} heap;

static void push(heap *h, uint64_t cost, int index)
{
    uint64_t item = cost << 32 | (uint32_t)index;
    size_t at = h->count++;
    for (; at > 0 && h->items[(at - 1) / 2] > item; at = (at - 1) / 2)
        h->items[at] = h->items[(at - 1) / 2];
    h->items[at] = item;
}

static uint64_t pop(heap *h)
{
    uint64_t least = h->items[0], last = h->items[--h->count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < h->count; at = child) {
        child += child + 1 < h->count && h->items[child + 1] < h->items[child];
        if (h->items[child] >= last)
            break;
        h->items[at] = h->items[child];
    }
    h->items[at] = last;
    return least;
}

int tt_grid_neighbours(const int size[3], int index, int beside[6])
{
    int count = 0;
    for (int axis = 0, stride = 1; axis < 3; stride *= size[axis++]) {
        int at = index / stride % size[axis];
        if (at > 0)
            beside[count++] = index - stride;
        if (at + 1 < size[axis])
            beside[count++] = index + stride;
    }
    return count;
}

tt_paths tt_paths_find(const int size[3], const uint16_t *costs, const bool *starts,
                       tt_arena *arena)
{
    size_t points = (size_t)size[0] * (size_t)size[1] * (size_t)size[2];
    tt_paths paths = {.before = tt_arena_take(arena, points, sizeof(int32_t)),
                      .order = tt_arena_take(arena, points, sizeof(int32_t))};
    heap waiting = {.items = tt_arena_take(arena, points, sizeof(uint64_t))};
    if (arena->failed)
        return paths;
    for (size_t i = 0; i < points; i++) {
        paths.before[i] = starts[i] && costs[i] ? TT_PATH_START : TT_PATH_NONE;
        if (paths.before[i] == TT_PATH_START)
            push(&waiting, costs[i], (int)i);
    }
    /* The cost lies in the point and not in the step, so the first way to it is the cheapest. */
    while (waiting.count > 0) {
        uint64_t item = pop(&waiting);
        int index = (int)(item & UINT32_MAX), beside[6];
        paths.order[paths.count++] = index;
        for (int i = 0, count = tt_grid_neighbours(size, index, beside); i < count; i++)
            if (costs[beside[i]] && paths.before[beside[i]] == TT_PATH_NONE) {
                paths.before[beside[i]] = index;
                push(&waiting, (item >> 32) + costs[beside[i]], beside[i]);
            }
    }
    return paths;
}
