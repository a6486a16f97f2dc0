#include "app/world/save.h"

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

tt_status tt_bytes_save(const char *path, const void *bytes, size_t size, tt_error *error)
{
    char *draft;
    if (asprintf(&draft, "%s.part", path) < 0)
        return TT_FAIL_MEMORY(error);
    FILE *file = fopen(draft, "wb");
    bool saved = file && fwrite(bytes, 1, size, file) == size;
    saved = file && fclose(file) == 0 && saved && rename(draft, path) == 0;
    if (!saved) {
        tt_error_set(error, "%s: cannot write: %s", path, strerror(errno));
        remove(draft);
    }
    free(draft);
    return saved ? TT_OK : TT_FAILED;
}
