#include "termitune/common/settings.h"

#include <stdlib.h>
#include <string.h>

static void free_setting(tt_setting *setting)
{
    free(setting->section);
    free(setting->name);
    free(setting->value);
    free(setting->origin);
}

tt_status tt_settings_add(tt_settings *settings, const char *section, const char *name,
                          const char *value, const char *origin, tt_error *error)
{
    if (settings->count == settings->capacity) {
        size_t capacity = 2 * settings->capacity + 16;
        tt_setting *items = reallocarray(settings->items, capacity, sizeof *items);
        if (!items)
            return TT_FAIL_MEMORY(error);
        settings->items = items;
        settings->capacity = capacity;
    }
    tt_setting added = {strdup(section), strdup(name), strdup(value), strdup(origin)};
    if (!added.section || !added.name || !added.value || !added.origin) {
        free_setting(&added);
        return TT_FAIL_MEMORY(error);
    }
    settings->items[settings->count++] = added;
    return TT_OK;
}

const tt_setting *tt_settings_find(const tt_settings *settings, const char *key)
{
    for (size_t i = settings->count; i-- > 0;) {
        const tt_setting *item = &settings->items[i];
        size_t length = strlen(item->section);
        if (strncmp(key, item->section, length) == 0 && key[length] == '.' &&
            strcmp(key + length + 1, item->name) == 0)
            return item;
    }
    return NULL;
}

void tt_settings_clear(tt_settings *settings)
{
    for (size_t i = 0; i < settings->count; i++)
        free_setting(&settings->items[i]);
    free(settings->items);
    *settings = (tt_settings){0};
}
