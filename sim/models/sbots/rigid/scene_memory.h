/* The memory from which ODE builds the scene of one step, so that a step calls no malloc. */
#ifndef TT_SIM_MODELS_SBOTS_RIGID_SCENE_MEMORY_H
#define TT_SIM_MODELS_SBOTS_RIGID_SCENE_MEMORY_H

#include "common/arena.h"

typedef struct tt_scene_memory {
    char *bytes;
    size_t size, used;
} tt_scene_memory;

tt_scene_memory tt_scene_memory_make(int robots, tt_arena *arena);

/* Between these calls ODE allocates from it on this thread, and must free all that it
 * allocates. One thread at a time may be between them. */
void tt_scene_memory_enter(tt_scene_memory *memory);
void tt_scene_memory_leave(void);

#endif
