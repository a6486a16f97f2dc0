/* The files that an experiment names: grids, plug-ins and a template. */
#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/assets.h"
#include "common/file.h"
#include "fitness/data/fit.h"
#include "formats/experiment/building.h"
#include "formats/experiment/data.h"
#include "formats/plugin.h"
#include "formats/shapes/input.h"
#include "optimizer/options.h"
#include "termitune/fitness/lookup.h"

enum { TEMPLATE_BYTES_MAX = 1 << 26 };

/* `shipped:NAME` is the program's own copy of experiments/NAME, from whatever folder. */
static const char shipped[] = "shipped:";

static bool is_shipped(const char *path)
{
    return strncmp(path, shipped, strlen(shipped)) == 0;
}

FILE *tt_input_open(const char *path)
{
    if (!is_shipped(path))
        return fopen(path, "rbe");
    char name[PATH_MAX];
    snprintf(name, sizeof name, "experiments/%.*s", NAME_MAX, path + strlen(shipped));
    const tt_asset *asset = tt_asset_find(tt_assets, name);
    errno = ENOENT;
    return asset ? fmemopen((void *)asset->data, asset->size, "rb") : NULL;
}

/* The last dot and what follows, if that is a plain word. */
static const char *extension_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    if (!dot || strlen(dot) >= TT_NAME_MAX)
        return "";
    for (const char *c = dot + 1; *c; c++)
        if (!isalnum((unsigned char)*c))
            return "";
    return dot;
}

bool tt_experiment_next_file(const tt_experiment *experiment, tt_named_file *file)
{
    for (; file->block < tt_config_count(experiment->config); file->block++, file->row = 0) {
        const tt_block *block = tt_config_block(experiment->config, file->block);
        while (file->row < block->table->count) {
            const tt_param *param = &block->table->rows[file->row++];
            const char *name = (const char *)block->values + param->offset;
            if (param->type != TT_PARAM_PATH || !name[0])
                continue;
            bool absolute = name[0] == '/' || is_shipped(name);
            snprintf(file->key, sizeof file->key, "%.*s.%.*s", 2 * TT_NAME_MAX, block->section,
                     TT_NAME_MAX, param->key);
            snprintf(file->path, sizeof file->path, "%s%s%s", absolute ? "" : experiment->folder,
                     absolute ? "" : "/", name);
            snprintf(file->stored, sizeof file->stored, "inputs/%s%s", file->key,
                     extension_of(name));
            /* The program may need a template's own name. */
            if (strcmp(file->key, TT_TEMPLATE_KEY) == 0)
                snprintf(file->stored, sizeof file->stored, "inputs/template/%.*s", NAME_MAX,
                         basename(name));
            file->is_plugin = block->table == &tt_plugin_table;
            return true;
        }
    }
    return false;
}

size_t tt_grid_bytes(const int size[3])
{
    return (size_t)size[0] * (size_t)size[1] * (size_t)size[2];
}

/* The experiment takes over the grid's values, also on a failure. */
static tt_status take_input(tt_experiment *experiment, const char *key, tt_grid grid,
                            tt_error *error)
{
    tt_inputs *inputs = &experiment->inputs;
    tt_input *items = reallocarray(inputs->items, inputs->count + 1, sizeof *items);
    if (!items) {
        free(grid.values);
        return TT_FAIL_MEMORY(error);
    }
    inputs->items = items;
    items[inputs->count].grid = grid;
    snprintf(items[inputs->count++].key, TT_KEY_MAX, "%s", key);
    return TT_OK;
}

tt_status tt_experiment_add_input(tt_experiment *experiment, const char *key, const int size[3],
                                  const void *values, tt_error *error)
{
    tt_grid grid = {{size[0], size[1], size[2]}, malloc(tt_grid_bytes(size) + 1)};
    if (!grid.values)
        return TT_FAIL_MEMORY(error);
    memcpy(grid.values, values, tt_grid_bytes(size));
    return take_input(experiment, key, grid, error);
}

static tt_status read_template(tt_experiment *experiment, const char *path, tt_error *error)
{
    char *text = NULL;
    size_t size = 0;
    TT_TRY(tt_file_read(path, TEMPLATE_BYTES_MAX, &text, &size, error));
    if (strlen(text) == size)
        return take_input(experiment, TT_TEMPLATE_KEY,
                          (tt_grid){{(int)size + 1, 1, 1}, (uint8_t *)text}, error);
    free(text);
    return TT_FAIL(error, TT_BAD_INPUT, "%s is not plain text; save it as UTF-8", path);
}

static tt_status read_file(tt_experiment *experiment, const tt_named_file *file, tt_error *error)
{
    if (tt_plugins_find(experiment->plugins, file->key) ||
        tt_inputs_find(&experiment->inputs, file->key))
        return TT_OK;
    if (file->is_plugin) {
        const tt_loaded_plugin *plugin = NULL;
        TT_TRY(tt_plugin_open(file->path, &plugin, error));
        return tt_plugins_add(experiment->plugins, file->key, plugin, error);
    }
    if (strcmp(file->key, TT_TEMPLATE_KEY) == 0)
        return read_template(experiment, file->path, error);
    tt_grid grid = {0};
    FILE *stream = tt_input_open(file->path);
    const tt_block *block = tt_config_block(experiment->config, file->block);
    tt_status status = block->table == &tt_target_table
                           ? tt_target_read(stream, file->path, block->values,
                                            tt_lookup_size(experiment->config), &grid, error)
                       : block->record == &tt_data_fit
                           ? tt_data_file_read(stream, file->path, &grid, error)
                           : tt_grid_read_stream(stream, file->path, &grid, error);
    if (stream)
        fclose(stream);
    return status == TT_OK ? take_input(experiment, file->key, grid, error) : status;
}

tt_status tt_experiment_read_files(tt_experiment *experiment, bool plugins, tt_error *error)
{
    for (tt_named_file file = {0}; tt_experiment_next_file(experiment, &file);) {
        tt_status status = file.is_plugin == plugins ? read_file(experiment, &file, error) : TT_OK;
        if (status != TT_OK) {
            tt_error_prefix(error, "%s: ", file.key);
            memcpy(error->key, file.key, sizeof error->key);
            return status;
        }
    }
    return TT_OK;
}

static tt_status copy_input(const void *path, FILE *to, tt_error *error)
{
    char buffer[BUFSIZ];
    FILE *from = tt_input_open(path);
    for (size_t size; from && (size = fread(buffer, 1, sizeof buffer, from)) > 0;)
        fwrite(buffer, 1, size, to);
    tt_status status = from && !ferror(from) ? TT_OK
                                             : TT_FAIL(error, TT_FAILED, "cannot copy %s: %s",
                                                       (const char *)path, strerror(errno));
    if (from)
        fclose(from);
    return status;
}

tt_status tt_experiment_store_inputs(const tt_experiment *experiment, const char *folder,
                                     tt_error *error)
{
    for (tt_named_file file = {0}; tt_experiment_next_file(experiment, &file);) {
        TT_TRY(tt_directory_make(folder, "inputs", error));
        if (strcmp(file.key, TT_TEMPLATE_KEY) == 0)
            TT_TRY(tt_directory_make(folder, "inputs/template", error));
        TT_TRY(tt_file_replace(folder, file.stored, copy_input, file.path, error));
    }
    return TT_OK;
}
