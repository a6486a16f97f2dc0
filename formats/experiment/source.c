#include "formats/experiment/source.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/nearest.h"
#include "formats/experiment/experiment.h"

bool tt_shipped_name(const tt_asset *asset, char name[TT_KEY_MAX])
{
    static const char folder[] = "experiments/";
    const char *extension = strrchr(asset->path, '.');
    if (strncmp(asset->path, folder, strlen(folder)) != 0 || !extension ||
        strcmp(extension, ".ini") != 0)
        return false;
    const char *start = asset->path + strlen(folder);
    snprintf(name, TT_KEY_MAX, "%.*s", (int)(extension - start), start);
    return true;
}

static const tt_asset *find_shipped(tt_nearest *nearest)
{
    for (const tt_asset *asset = tt_assets; asset->path; asset++) {
        char name[TT_KEY_MAX];
        if (!tt_shipped_name(asset, name))
            continue;
        if (strcmp(name, nearest->typed) == 0)
            return asset;
        tt_nearest_offer(nearest, name);
    }
    return NULL;
}

static tt_status copy_shipped(const tt_asset *asset, tt_experiment_source *source, tt_error *error)
{
    source->text = strdup(asset->data);
    source->size = asset->size;
    source->folder = realpath(".", NULL);
    if (!source->folder)
        return TT_FAIL(error, TT_FAILED, "the working folder: %s", strerror(errno));
    return source->text ? TT_OK : TT_FAIL_MEMORY(error);
}

/* One byte past the limit is enough for the reader to refuse the file. */
static tt_status read_file(const char *path, tt_experiment_source *source, tt_error *error)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return TT_FAIL(error, TT_BAD_INPUT, "%s: %s", path, strerror(errno));
    source->text = malloc(TT_MAX_FILE_BYTES + 1);
    source->size = source->text ? fread(source->text, 1, TT_MAX_FILE_BYTES + 1, file) : 0;
    int failure = ferror(file) ? errno : 0;
    fclose(file);
    if (failure)
        return TT_FAIL(error, TT_BAD_INPUT, "%s: %s", path, strerror(failure));
    char *copy = strdup(path);
    source->folder = copy ? realpath(dirname(copy), NULL) : NULL;
    free(copy);
    return source->text && source->folder ? TT_OK : TT_FAIL_MEMORY(error);
}

tt_status tt_experiment_source_read(const char *name, tt_experiment_source *source, tt_error *error)
{
    *source = (tt_experiment_source){0};
    struct stat about;
    bool exists = stat(name, &about) == 0;
    if (exists ? !S_ISDIR(about.st_mode) : errno != ENOENT)
        return read_file(name, source, error);

    /* A folder does not hide a shipped name, since results are often called after one. */
    tt_nearest nearest = {.typed = name};
    const tt_asset *shipped = find_shipped(&nearest);
    if (shipped)
        return copy_shipped(shipped, source, error);
    if (exists)
        return TT_FAIL(error, TT_BAD_INPUT, "%s: this is a folder; name an experiment file", name);
    return TT_FAIL(error, TT_BAD_INPUT,
                   "%s: no such file or shipped experiment; the nearest shipped one is '%s'", name,
                   nearest.best);
}
