/* An experiment as bytes for the ranks of one job: its settings, grids and plug-ins, each piece
 * after its size. The bytes are never stored, so the layout may change. */
#include <stdlib.h>
#include <string.h>

#include "formats/experiment/building.h"
#include "formats/plugin.h"

static void put(FILE *out, const void *bytes, size_t size)
{
    fwrite(&size, sizeof size, 1, out);
    fwrite(bytes, 1, size, out);
}

static void put_text(FILE *out, const char *text)
{
    put(out, text, strlen(text) + 1);
}

static void put_all(FILE *out, const tt_experiment *experiment)
{
    put_text(out, experiment->name);
    put_text(out, experiment->origin);
    put_text(out, experiment->folder);
    for (size_t i = 0; i < experiment->settings.count; i++) {
        const tt_setting *item = &experiment->settings.items[i];
        put_text(out, "setting");
        put_text(out, item->section);
        put_text(out, item->name);
        put_text(out, item->value);
        put_text(out, item->origin);
    }
    for (size_t i = 0; i < experiment->inputs.count; i++) {
        const tt_input *input = &experiment->inputs.items[i];
        put_text(out, "grid");
        put_text(out, input->key);
        put(out, input->grid.size, sizeof input->grid.size);
        put(out, input->grid.values, tt_grid_bytes(input->grid.size));
    }
    const tt_plugins *plugins = experiment->plugins;
    for (size_t i = 0; i < plugins->count; i++) {
        put_text(out, "plugin");
        put_text(out, plugins->keys[i]);
        put(out, plugins->loaded[i]->bytes, plugins->loaded[i]->size);
    }
}

tt_status tt_experiment_pack(const tt_experiment *experiment, void **bytes, size_t *size,
                             tt_error *error)
{
    char *buffer = NULL;
    FILE *out = open_memstream(&buffer, size);
    if (!out)
        return TT_FAIL_MEMORY(error);
    put_all(out, experiment);
    bool failed = ferror(out);
    if (fclose(out) != 0 || failed) {
        free(buffer);
        return TT_FAIL_MEMORY(error);
    }
    *bytes = buffer;
    return TT_OK;
}

typedef struct cursor {
    const char *rest;
    size_t left;
    size_t size; /* of the last piece */
    bool broken;
} cursor;

static const char *take(cursor *in)
{
    in->broken |= in->left < sizeof in->size;
    if (!in->broken)
        memcpy(&in->size, in->rest, sizeof in->size);
    in->broken |= in->size > in->left - sizeof in->size;
    if (in->broken)
        return "";
    const char *piece = in->rest + sizeof in->size;
    in->rest = piece + in->size;
    in->left -= sizeof in->size + in->size;
    return piece;
}

static const char *take_text(cursor *in)
{
    const char *text = take(in);
    in->broken = in->broken || in->size == 0 || text[in->size - 1] != '\0';
    return in->broken ? "" : text;
}

static tt_status fail_broken(tt_error *error)
{
    return TT_FAIL(error, TT_FAILED,
                   "the experiment arrived damaged; do all hosts run the same termitune?");
}

static tt_status take_item(cursor *in, tt_experiment *experiment, tt_error *error)
{
    const char *kind = take_text(in);
    const char *key = take_text(in);
    if (strcmp(kind, "setting") == 0) {
        const char *name = take_text(in);
        const char *value = take_text(in);
        const char *origin = take_text(in);
        return in->broken ? fail_broken(error)
                          : tt_settings_add(&experiment->settings, key, name, value, origin, error);
    }
    const char *piece = take(in);
    if (strcmp(kind, "plugin") == 0 && !in->broken) {
        const tt_loaded_plugin *plugin = NULL;
        TT_TRY(tt_plugin_open_bytes(piece, in->size, &plugin, error));
        return tt_plugins_add(experiment->plugins, key, plugin, error);
    }
    int size[3];
    if (in->broken || in->size != sizeof size)
        return fail_broken(error);
    memcpy(size, piece, sizeof size);
    const char *values = take(in);
    return in->broken || in->size != tt_grid_bytes(size)
               ? fail_broken(error)
               : tt_experiment_add_input(experiment, key, size, values, error);
}

tt_status tt_experiment_unpack(const void *bytes, size_t size, tt_experiment **experiment,
                               tt_error *error)
{
    cursor in = {.rest = bytes, .left = size};
    const char *name = take_text(&in);
    const char *origin = take_text(&in);
    const char *folder = take_text(&in);
    tt_status status = tt_experiment_start(name, origin, folder, experiment, error);
    while (status == TT_OK && (in.left > 0 || in.broken))
        status = take_item(&in, *experiment, error);
    return tt_experiment_finish(status, experiment, error);
}
