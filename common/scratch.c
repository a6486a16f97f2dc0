#include "common/scratch.h"

#include <stdarg.h>
#include <stdio.h>

bool tt_scratch_ok(tt_scratch *scratch, tt_status status)
{
    if (scratch->status == TT_OK)
        scratch->status = status;
    return status == TT_OK;
}

void *tt_scratch_take(tt_scratch *scratch, size_t count, size_t size)
{
    void *bytes = tt_arena_take(&scratch->arena, count, size);
    if (!bytes)
        tt_scratch_ok(scratch, TT_FAIL_MEMORY(&scratch->error));
    return bytes;
}

const char *tt_scratch_text(tt_scratch *scratch, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, values) + 1;
    va_end(values);
    char *text = tt_scratch_take(scratch, size, 1);
    if (!text)
        return "";
    va_start(values, format);
    vsnprintf(text, size, format, values);
    va_end(values);
    return text;
}

tt_status tt_scratch_release(tt_scratch *scratch, tt_error *error)
{
    if (scratch->status != TT_OK)
        *error = scratch->error;
    tt_arena_free(&scratch->arena);
    return scratch->status;
}
