#include "sim/models/sbots/rigid/scene_memory.h"

#include <ode/ode.h>
#include <stdint.h>

/* Several times what a heap of detailed robots takes. Pages that are never touched cost nothing. */
enum { BYTES_A_SCENE = 1 << 19, BYTES_A_ROBOT = 1 << 18, ALIGNMENT = 16 };

/* ODE's handlers take no context, and other threads of the caller's may be using ODE meanwhile. */
static _Thread_local tt_scene_memory *current;
static dAllocFunction *others_allocate;
static dFreeFunction *others_free;

tt_scene_memory tt_scene_memory_make(int robots, tt_arena *arena)
{
    size_t size = BYTES_A_SCENE + BYTES_A_ROBOT * (size_t)robots;
    return (tt_scene_memory){tt_arena_take(arena, size, 1), size, 0};
}

static void *allocate(dsizeint size)
{
    size_t rounded = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!current || rounded >= current->size - current->used)
        return others_allocate ? others_allocate(size) : malloc(size);
    current->used += rounded;
    return current->bytes + current->used - rounded;
}

static void release(void *block, dsizeint size)
{
    if (current && (uintptr_t)block - (uintptr_t)current->bytes < current->size)
        return;
    if (others_free)
        others_free(block, size);
    else
        free(block);
}

void tt_scene_memory_enter(tt_scene_memory *memory)
{
    memory->used = 0;
    current = memory;
    others_allocate = dGetAllocHandler();
    others_free = dGetFreeHandler();
    dSetAllocHandler(allocate);
    dSetFreeHandler(release);
}

void tt_scene_memory_leave(void)
{
    dSetAllocHandler(others_allocate);
    dSetFreeHandler(others_free);
    current = NULL;
}
