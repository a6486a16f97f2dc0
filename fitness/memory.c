#include "fitness/memory.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct tt_array {
    struct tt_array *next;
    char name[TT_NAME_MAX]; /* empty for scratch */
    tt_element element;
    size_t count;
    void *data;
} tt_array;

static tt_array *take(tt_memory *memory, size_t count, size_t size)
{
    tt_array *array = calloc(1, sizeof *array);
    void *data = calloc(count ? count : 1, size ? size : 1);
    if (!array || !data) {
        free(array);
        free(data);
        memory->exhausted = true;
        return NULL;
    }
    *array = (tt_array){.next = memory->arrays, .count = count, .data = data};
    memory->arrays = array;
    return array;
}

void *tt_scoring_scratch(const tt_scoring *scoring, size_t count, size_t size)
{
    tt_array *array = take(scoring->memory, count, size);
    return array ? array->data : NULL;
}

void *tt_scoring_keep(const tt_scoring *scoring, const char *name, tt_element element, size_t count)
{
    static const size_t sizes[] = {
        [TT_U8] = 1, [TT_I32] = 4, [TT_U32] = 4, [TT_I64] = 8, [TT_F32] = 4, [TT_F64] = 8};
    tt_array *array = take(scoring->memory, count, sizes[element]);
    if (!array)
        return NULL;
    snprintf(array->name, sizeof array->name, "%s", name);
    array->element = element;
    return array->data;
}

tt_status tt_memory_transfer(tt_memory *memory, const char *score, tt_archive *archive,
                             tt_error *error)
{
    for (tt_array *array = memory->arrays; array; array = array->next) {
        if (!array->name[0] || array->count == 0)
            continue;
        char path[TT_KEY_MAX];
        snprintf(path, sizeof path, "scores/%s/%s", score, array->name);
        TT_TRY(archive->array(archive, path, array->element, array->count, array->data, error));
    }
    return TT_OK;
}

void tt_memory_free(tt_memory *memory)
{
    while (memory->arrays) {
        tt_array *array = memory->arrays;
        memory->arrays = array->next;
        free(array->data);
        free(array);
    }
}
