#include "tests/support/world.h"

#include <stdio.h>
#include <stdlib.h>

#include "tests/support/unit.h"

enum { TEXT_MAX = 16384 };

#define FORMAT_INTO(text, format)                                                                  \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        vsnprintf(text, sizeof(text), format, arguments);                                          \
        va_end(arguments);                                                                         \
    } while (0)

void settings_from_text(tt_settings *settings, const char *text)
{
    tt_error error;
    char section[TT_KEY_MAX] = "";
    while (*text) {
        char line[512], name[TT_KEY_MAX] = "", value[256] = "";
        size_t length = strcspn(text, "\n");
        snprintf(line, sizeof line, "%.*s", (int)length, text);
        text += length + (text[length] == '\n');
        if (sscanf(line, " [%150[^]]]", section) == 1 ||
            sscanf(line, " %150[^ =] = %255[^\n]", name, value) == 2)
            assert_ok(tt_settings_add(settings, section, name, value, "test", &error));
    }
}

tt_status config_fill(tt_config *config, const tt_settings *settings, tt_error *error)
{
    for (size_t i = 0; i < settings->count; i++) {
        const tt_setting *item = &settings->items[i];
        char key[2 * TT_KEY_MAX];
        snprintf(key, sizeof key, "%s.%s", item->section, item->name);
        if (item->name[0])
            TT_TRY(tt_config_set(config, key, item->value, error));
    }
    return TT_OK;
}

static tt_status build(const char *text, tt_config **config, tt_error *error)
{
    tt_settings settings = {0};
    TT_TRY(tt_config_create(config, error));
    settings_from_text(&settings, text);
    tt_status status = tt_sim_declare(*config, &settings, NULL, error);
    if (status == TT_OK)
        status = config_fill(*config, &settings, error);
    tt_settings_clear(&settings);
    return status;
}

tt_config *config_make(const char *format, ...)
{
    char text[TEXT_MAX];
    tt_error error;
    tt_config *config = NULL;
    FORMAT_INTO(text, format);
    assert_ok(build(text, &config, &error));
    return config;
}

tt_status config_try(tt_error *error, const char *format, ...)
{
    char text[TEXT_MAX];
    tt_config *config = NULL;
    FORMAT_INTO(text, format);
    tt_status status = build(text, &config, error);
    if (status == TT_OK)
        status = tt_sim_check(config, NULL, error);
    tt_config_destroy(config);
    return status;
}

tt_sim *sim_from(tt_sim_def def)
{
    tt_error error;
    tt_sim *sim = NULL;
    assert_ok(tt_sim_create(&def, &sim, &error));
    return sim;
}

tt_sim *sim_make(const char *format, ...)
{
    char text[TEXT_MAX];
    FORMAT_INTO(text, format);
    tt_config *config = config_make("%s", text);
    tt_sim *sim = sim_from(tt_sim_def_default(config));
    tt_config_destroy(config);
    return sim;
}

void sim_run(tt_sim *sim, int steps)
{
    for (int step = 0; step < steps; step++)
        tt_sim_step(sim);
}
