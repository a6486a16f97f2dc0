#include "formats/experiment/experiment.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "formats/experiment/building.h"
#include "formats/experiment/reader.h"
#include "formats/experiment/source.h"
#include "formats/plugin.h"

tt_status tt_experiment_start(const char *name, const char *origin, const char *folder,
                              tt_experiment **experiment, tt_error *error)
{
    tt_experiment *made = *experiment = calloc(1, sizeof *made);
    if (!made)
        return TT_FAIL_MEMORY(error);
    made->name = strdup(name);
    made->origin = strdup(origin);
    made->folder = strdup(folder);
    made->plugins = calloc(1, sizeof *made->plugins);
    return made->name && made->origin && made->folder && made->plugins ? TT_OK
                                                                       : TT_FAIL_MEMORY(error);
}

void tt_experiment_destroy(tt_experiment *experiment)
{
    if (!experiment)
        return;
    for (size_t i = 0; i < experiment->inputs.count; i++)
        free(experiment->inputs.items[i].grid.values);
    free(experiment->inputs.items);
    tt_space_destroy(experiment->space);
    tt_config_destroy(experiment->config);
    tt_settings_clear(&experiment->settings);
    free(experiment->plugins);
    free(experiment->name);
    free(experiment->origin);
    free(experiment->folder);
    free(experiment);
}

tt_status tt_experiment_finish(tt_status status, tt_experiment **experiment, tt_error *error)
{
    if (status == TT_OK)
        status = tt_experiment_build(*experiment, error);
    if (status != TT_OK) {
        tt_experiment_destroy(*experiment);
        *experiment = NULL;
    }
    return status;
}

/* Splits a copy of KEY=VALUE, which `*copy` then owns. */
static tt_status split_set(const char *set, char **copy, tt_override *override, tt_error *error)
{
    if (!(*copy = strdup(set)))
        return TT_FAIL_MEMORY(error);
    char *equals = strchr(*copy, '=');
    if (!equals)
        return TT_FAIL(error, TT_BAD_INPUT, "--set: '%s' is not KEY=VALUE", set);
    *equals = '\0';
    char *key = tt_text_trim(*copy), *value = tt_text_trim(equals + 1);
    *override = (tt_override){key, tt_key_is_verbatim(key) ? value : tt_text_unquote(value)};
    return TT_OK;
}

static tt_status add_sets(tt_settings *settings, const char *const *sets, tt_error *error)
{
    size_t count = 0;
    while (sets && sets[count])
        count++;
    char **copies = calloc(count + 1, sizeof *copies);
    tt_override *overrides = calloc(count + 1, sizeof *overrides);
    tt_status status = copies && overrides ? TT_OK : TT_FAIL_MEMORY(error);
    for (size_t i = 0; i < count && status == TT_OK; i++)
        status = split_set(sets[i], &copies[i], &overrides[i], error);
    if (status == TT_OK)
        status = tt_settings_override(settings, overrides, count, "--set", error);
    for (size_t i = 0; copies && i < count; i++)
        free(copies[i]);
    free(copies);
    free(overrides);
    return status;
}

tt_status tt_experiment_parse(const char *text, size_t size, const char *origin, const char *folder,
                              const char *const *sets, tt_experiment **experiment, tt_error *error)
{
    char name[NAME_MAX + 1];
    snprintf(name, sizeof name, "%s", basename(origin));
    char *extension = strrchr(name, '.');
    if (extension && extension > name && strcasecmp(extension, ".ini") == 0)
        *extension = '\0';

    tt_status status = tt_experiment_start(name, origin, folder, experiment, error);
    if (status == TT_OK)
        status = tt_settings_read(&(*experiment)->settings, text, size, origin, error);
    if (status == TT_OK)
        status = add_sets(&(*experiment)->settings, sets, error);
    status = tt_experiment_finish(status, experiment, error);
    if (status == TT_BAD_INPUT)
        tt_error_count_columns_in_file(error, text, size, origin);
    return status;
}

tt_status tt_experiment_load(const char *name, const char *const *sets, tt_experiment **experiment,
                             tt_error *error)
{
    *experiment = NULL;
    tt_experiment_source source;
    tt_status status = tt_experiment_source_read(name, &source, error);
    if (status == TT_OK)
        status = tt_experiment_parse(source.text, source.size, name, source.folder, sets,
                                     experiment, error);
    free(source.text);
    free(source.folder);
    return status;
}

static bool is_overridden(const char *key, const tt_override *overrides, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strcasecmp(overrides[i].key, key) == 0)
            return true;
    return false;
}

/* A target's grid is its file as it was scaled and turned, and `at` may call for that. */
static bool is_reshaped(const char *key, const tt_override *overrides, size_t count)
{
    static const char *const names[] = {"size", "rotation", "up", "at"};
    for (size_t i = 0; i < count && tt_key_within(key, "target"); i++)
        for (size_t n = 0; n < sizeof names / sizeof *names; n++) {
            char other[TT_KEY_MAX];
            snprintf(other, sizeof other, "%.*s.%s", (int)(strrchr(key, '.') - key), key, names[n]);
            if (tt_key_within(overrides[i].key, other))
                return true;
        }
    return false;
}

/* Other files are not read again: they may have changed, or be on another host. */
static tt_status inherit(tt_experiment *to, const tt_experiment *from, const tt_override *overrides,
                         size_t count, tt_error *error)
{
    for (size_t i = 0; i < from->settings.count; i++) {
        const tt_setting *item = &from->settings.items[i];
        TT_TRY(tt_settings_add(&to->settings, item->section, item->name, item->value, item->origin,
                               error));
    }
    for (size_t i = 0; i < from->inputs.count; i++) {
        const tt_input *input = &from->inputs.items[i];
        if (!is_overridden(input->key, overrides, count) &&
            !is_reshaped(input->key, overrides, count))
            TT_TRY(tt_experiment_add_input(to, input->key, input->grid.size, input->grid.values,
                                           error));
    }
    to->callback_fitness = from->callback_fitness;
    const tt_plugins *plugins = from->plugins;
    for (size_t i = 0; i < plugins->count; i++)
        if (!is_overridden(plugins->keys[i], overrides, count))
            TT_TRY(tt_plugins_add(to->plugins, plugins->keys[i], plugins->loaded[i], error));
    return TT_OK;
}

tt_status tt_experiment_derive(const tt_experiment *from, const tt_override *overrides,
                               size_t count, const char *origin, tt_experiment **experiment,
                               tt_error *error)
{
    tt_status status =
        tt_experiment_start(from->name, from->origin, from->folder, experiment, error);
    if (status == TT_OK)
        status = inherit(*experiment, from, overrides, count, error);
    if (status == TT_OK)
        status = tt_settings_override(&(*experiment)->settings, overrides, count, origin, error);
    return tt_experiment_finish(status, experiment, error);
}

tt_status tt_experiment_set_int(tt_experiment **experiment, const char *key, long value,
                                const char *origin, tt_error *error)
{
    char text[TT_NUMBER_MAX];
    snprintf(text, sizeof text, "%ld", value);
    tt_experiment *derived = NULL;
    TT_TRY(
        tt_experiment_derive(*experiment, &(tt_override){key, text}, 1, origin, &derived, error));
    tt_experiment_destroy(*experiment);
    *experiment = derived;
    return TT_OK;
}

tt_status tt_experiment_configure(const tt_experiment *experiment, const tt_override *overrides,
                                  size_t count, tt_config **config, tt_error *error)
{
    tt_status status = tt_config_copy(experiment->config, config, error);
    for (size_t i = 0; i < count && status == TT_OK; i++)
        status = tt_config_set(*config, overrides[i].key, overrides[i].value, error);
    if (status != TT_OK) {
        tt_config_destroy(*config);
        *config = NULL;
    }
    return status;
}

tt_status tt_experiment_section(const tt_experiment *experiment, const char *section,
                                tt_override lines[TT_MAX_FREE_KEYS], size_t *count, tt_error *error)
{
    *count = 0;
    for (size_t i = 0; i < experiment->settings.count; i++) {
        const tt_setting *item = &experiment->settings.items[i];
        if (!item->name[0] || strcmp(item->section, section) != 0)
            continue;
        size_t place = 0;
        while (place < *count && strcmp(lines[place].key, item->name) != 0)
            place++;
        if (place == TT_MAX_FREE_KEYS)
            return TT_FAIL(error, TT_BAD_INPUT, "%s: more than %d keys in [%s]", item->origin,
                           TT_MAX_FREE_KEYS, section);
        *count += place == *count;
        lines[place] = (tt_override){item->name, item->value};
    }
    return TT_OK;
}
