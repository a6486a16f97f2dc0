#include "app/world/save.h"

#include "common/file.h"

typedef struct content {
    const void *bytes;
    size_t size;
} content;

static tt_status fill(const void *context, FILE *file, tt_error *error)
{
    (void)error;
    const content *content = context;
    fwrite(content->bytes, 1, content->size, file);
    return TT_OK;
}

tt_status tt_bytes_save(const char *path, const void *bytes, size_t size, tt_error *error)
{
    return tt_file_replace(".", path, fill, &(content){bytes, size}, error);
}
