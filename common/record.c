#include "common/record.h"

#include <string.h>

#include "termitune/common/maths.h"
#include "termitune/common/version.h"

enum { RECORD_MAX = 4096 };

tt_status tt_record_copy(void *to, size_t size, const void *from, const char *type, tt_error *error)
{
    memset(to, 0, size);
    if (from) {
        size_t given = *(const size_t *)from;
        if (given < sizeof given || given > RECORD_MAX)
            return TT_FAIL(error, TT_BAD_INPUT, "set .size = sizeof(%s)", type);
        for (size_t i = size; i < given; i++)
            if (((const char *)from)[i])
                return TT_FAIL(error, TT_BAD_INPUT, "this %s needs a later library than %s", type,
                               TT_VERSION);
        memcpy(to, from, TT_MIN(size, given));
    }
    *(size_t *)to = size;
    return TT_OK;
}
