#include "fitness/memory.h"

#include <stdio.h>

typedef struct tt_array {
    struct tt_array *next;
    char name[TT_NAME_MAX];
    tt_element element;
    size_t count;
    void *data;
} tt_array;

void *tt_scoring_scratch(const tt_scoring *scoring, size_t count, size_t size)
{
    return tt_arena_take(&scoring->memory->arena, count, size);
}

void *tt_scoring_keep(const tt_scoring *scoring, const char *name, tt_element element, size_t count)
{
    static const size_t sizes[] = {
        [TT_U8] = 1, [TT_I32] = 4, [TT_U32] = 4, [TT_I64] = 8, [TT_F32] = 4, [TT_F64] = 8};
    tt_memory *memory = scoring->memory;
    tt_array *array = tt_arena_take(&memory->arena, 1, sizeof *array);
    void *data = tt_arena_take(&memory->arena, count, sizes[element]);
    if (!array || !data)
        return NULL;
    *array = (tt_array){.next = memory->kept, .element = element, .count = count, .data = data};
    memory->kept = array;
    snprintf(array->name, sizeof array->name, "%s", name);
    return array->data;
}

tt_status tt_memory_transfer(tt_memory *memory, const char *score, tt_archive *archive,
                             tt_error *error)
{
    for (tt_array *array = memory->kept; array; array = array->next) {
        if (!array->name[0] || array->count == 0)
            continue;
        char path[TT_KEY_MAX];
        snprintf(path, sizeof path, "scores/%s/%s", score, array->name);
        TT_TRY(archive->array(archive, path, array->element, array->count, array->data, error));
    }
    return TT_OK;
}
