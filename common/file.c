#include "common/file.h"

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

tt_status tt_path_join(const char *folder, const char *name, char path[TT_PATH_MAX],
                       tt_error *error)
{
    int length = name[0] == '/' ? snprintf(path, TT_PATH_MAX, "%s", name)
                                : snprintf(path, TT_PATH_MAX, "%s/%s", folder, name);
    if (length >= TT_PATH_MAX)
        return TT_FAIL(error, TT_BAD_INPUT, "the path of %.80s is too long", name);
    return TT_OK;
}

/* Reads in growing pieces, because a pipe has no size and a journal may be growing. */
static tt_status read_all(FILE *file, const char *path, size_t most, char **bytes, size_t *size,
                          tt_error *error)
{
    struct stat info = {0};
    fstat(fileno(file), &info);
    size_t room = (size_t)info.st_size + BUFSIZ;
    while ((size_t)info.st_size <= most && *size <= most) {
        char *larger = realloc(*bytes, room + 1);
        if (!larger)
            return TT_FAIL_MEMORY(error);
        *bytes = larger;
        *size += fread(*bytes + *size, 1, room - *size, file);
        (*bytes)[*size] = '\0';
        if (ferror(file))
            return TT_FAIL(error, TT_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
        if (*size < room && *size <= most)
            return TT_OK;
        room *= 2;
    }
    return TT_FAIL(error, TT_BAD_INPUT, "%s is larger than the limit of %zu bytes", path, most);
}

tt_status tt_file_read(const char *path, size_t most, char **bytes, size_t *size, tt_error *error)
{
    *bytes = NULL;
    *size = 0;
    FILE *file = fopen(path, "rbe");
    if (!file)
        return TT_FAIL(error, TT_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    tt_status status = read_all(file, path, most, bytes, size, error);
    fclose(file);
    if (status != TT_OK) {
        free(*bytes);
        *bytes = NULL;
    }
    return status;
}

tt_status tt_file_replace(const char *folder, const char *name, tt_file_filler *fill,
                          const void *context, tt_error *error)
{
    char path[TT_PATH_MAX];
    char part[TT_PATH_MAX + sizeof ".part"];
    TT_TRY(tt_path_join(folder, name, path, error));
    snprintf(part, sizeof part, "%s.part", path);
    FILE *file = fopen(part, "we");
    if (!file)
        return TT_FAIL(error, TT_FAILED, "cannot write %s: %s", path, strerror(errno));
    tt_status status = fill(context, file, error);
    bool written = fflush(file) == 0 && !ferror(file) && fdatasync(fileno(file)) == 0;
    written = fclose(file) == 0 && written;
    if (status == TT_OK && (!written || rename(part, path) != 0))
        status = TT_FAIL(error, TT_FAILED, "cannot write %s: %s", path, strerror(errno));
    if (status != TT_OK)
        unlink(part);
    return status;
}

typedef struct original {
    const char *path;
    size_t most;
} original;

static tt_status fill_copy(const void *context, FILE *out, tt_error *error)
{
    const original *from = context;
    char *bytes = NULL;
    size_t size = 0;
    TT_TRY(tt_file_read(from->path, from->most, &bytes, &size, error));
    fwrite(bytes, 1, size, out);
    free(bytes);
    return TT_OK;
}

tt_status tt_file_copy(const char *path, size_t most, const char *folder, const char *name,
                       tt_error *error)
{
    return tt_file_replace(folder, name, fill_copy, &(original){path, most}, error);
}

tt_status tt_file_remove(const char *folder, const char *name, tt_error *error)
{
    char path[TT_PATH_MAX];
    TT_TRY(tt_path_join(folder, name, path, error));
    if (unlink(path) != 0 && errno != ENOENT)
        return TT_FAIL(error, TT_FAILED, "cannot remove %s: %s", path, strerror(errno));
    return TT_OK;
}

typedef struct content {
    const void *bytes;
    size_t size;
} content;

static tt_status fill_bytes(const void *context, FILE *file, tt_error *error)
{
    (void)error;
    const content *content = context;
    fwrite(content->bytes, 1, content->size, file);
    return TT_OK;
}

tt_status tt_bytes_save(const char *path, const void *bytes, size_t size, tt_error *error)
{
    return tt_file_replace(".", path, fill_bytes, &(content){bytes, size}, error);
}

bool tt_directory_make_new(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
    return mkdir(path, 0777) == 0;
}

tt_status tt_directory_make(const char *folder, const char *name, tt_error *error)
{
    char path[TT_PATH_MAX];
    TT_TRY(tt_path_join(folder, name, path, error));
    if (!tt_directory_make_new(path) && errno != EEXIST)
        return TT_FAIL(error, TT_FAILED, "cannot make %s: %s", path, strerror(errno));
    return TT_OK;
}

tt_status tt_memory_fill(tt_file_filler *fill, const void *context, char **text, size_t *size,
                         tt_error *error)
{
    size_t unwanted = 0;
    *text = NULL;
    FILE *out = open_memstream(text, size ? size : &unwanted);
    if (!out)
        return TT_FAIL_MEMORY(error);
    tt_status status = fill(context, out, error);
    int broken = ferror(out);
    if ((fclose(out) != 0 || broken) && status == TT_OK)
        status = TT_FAIL_MEMORY(error);
    if (status != TT_OK) {
        free(*text);
        *text = NULL;
    }
    return status;
}
