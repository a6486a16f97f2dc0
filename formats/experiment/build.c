/* From settings to a checked config. */
#include <string.h>

#include "common/nearest.h"
#include "formats/experiment/building.h"
#include "formats/experiment/data.h"
#include "formats/experiment/sections.h"
#include "formats/experiment/versions.h"
#include "formats/plugin.h"
#include "formats/rules.h"
#include "optimizer/options.h"

static tt_status check_heading(const tt_config *config, const char *section, tt_error *error)
{
    for (size_t i = 0; i < tt_config_count(config); i++)
        if (strcmp(tt_config_block(config, i)->section, section) == 0)
            return TT_OK;
    const char *name = strchr(section, '.'), *last = strrchr(section, '.');
    if (tt_key_within(section, "caste") && name != last && strcmp(last, ".memory") == 0)
        return TT_FAIL(error, TT_BAD_INPUT, "[%s] needs a [%.*s] with strategy = formula", section,
                       (int)(last - section), section);
    if (tt_key_within(section, "caste") && name != last)
        return TT_FAIL(error, TT_BAD_INPUT, "[%s] needs the sections [%.*s] and [pheromone%s]",
                       section, (int)(last - section), section, last);
    tt_nearest nearest = {.typed = section};
    for (size_t i = 0; i < tt_config_count(config); i++)
        tt_nearest_offer(&nearest, tt_config_block(config, i)->section);
    tt_section_kind kind;
    for (size_t i = 0; (kind = tt_section_kind_at(i)).heading; i++) {
        int length = tt_section_kind_length(kind);
        if (strcmp(section, kind.heading) == 0)
            return TT_FAIL(error, TT_BAD_INPUT, "nothing in this experiment uses [%s]", section);
        char heading[TT_KEY_MAX];
        snprintf(heading, sizeof heading, "%.*s%s", length, kind.heading,
                 kind.heading[length] && name && name == last ? name : kind.heading + length);
        tt_nearest_offer(&nearest, heading);
    }
    return TT_FAIL(error, TT_BAD_INPUT, "unknown section [%s]; the nearest valid one is [%s]",
                   section, nearest.best);
}

static tt_status apply_one(tt_experiment *experiment, const tt_setting *item, tt_error *error)
{
    if (experiment->external && tt_section_is(item->section, TT_SECTION_WORLD))
        return TT_FAIL(error, TT_BAD_INPUT, "[%s] has no use in an experiment with an [objective]",
                       item->section);
    if (!experiment->external && strcmp(item->section, "values") == 0)
        return TT_FAIL(error, TT_BAD_INPUT, "[values] is for an experiment with an [objective]");
    if (tt_section_is(item->section, TT_SECTION_FREE))
        return TT_OK;
    if (!item->name[0])
        return check_heading(experiment->config, item->section, error);
    char key[TT_KEY_MAX];
    snprintf(key, sizeof key, "%s.%s", item->section, item->name);
    return tt_config_set(experiment->config, key, item->value, error);
}

/* The early settings decide what the others may be. */
static tt_status apply(tt_experiment *experiment, bool early, tt_error *error)
{
    for (size_t i = 0; i < experiment->settings.count; i++) {
        const tt_setting *item = &experiment->settings.items[i];
        if (tt_section_is(item->section, TT_SECTION_EARLY) != early)
            continue;
        tt_status status = apply_one(experiment, item, error);
        if (status != TT_OK) {
            tt_error_prefix(error, "%s: ", item->origin);
            return status;
        }
    }
    return TT_OK;
}

static tt_status declare_early(tt_experiment *experiment, tt_error *error)
{
    tt_config *config = experiment->config;
    TT_TRY(tt_config_add(config, "version", &tt_version_table, NULL, error));
    TT_TRY(tt_config_add_named(config, &experiment->settings, "plugin", &tt_plugin_table,
                               TT_MAX_PLUGINS, error));
    TT_TRY(apply(experiment, true, error));
    const tt_versions *versions = tt_config_values(config, "version", &tt_version_table);
    if (versions->format > TT_FORMAT_VERSION)
        return TT_FAIL_KEY(error, "version", "format",
                           "the file is from a newer termitune; this one reads format %d",
                           TT_FORMAT_VERSION);
    for (const tt_block *block = NULL; (block = tt_config_next(config, &tt_plugin_table, block));)
        if (!*(const char *)block->values)
            return TT_FAIL_KEY(error, block->section, "file", "name the shared object to load");
    return tt_experiment_read_files(experiment, true, error);
}

static tt_status build(tt_experiment *experiment, tt_error *error)
{
    const tt_settings *settings = &experiment->settings;
    for (size_t i = 0; i < settings->count; i++)
        experiment->external |= strcmp(settings->items[i].section, "objective") == 0;
    if (settings->count == 0)
        return TT_FAIL(error, TT_BAD_INPUT, "the file is empty; it needs a [world] or [objective]");

    TT_TRY(tt_config_create(&experiment->config, error));
    tt_config *config = experiment->config;
    TT_TRY(declare_early(experiment, error));
    if (!experiment->external) {
        const tt_strategy *list[TT_FURTHER_STRATEGIES_MAX + 1];
        TT_TRY(tt_sim_declare(config, settings, tt_further_strategies(experiment->plugins, list),
                              error));
        TT_TRY(tt_fitness_declare(config, settings, experiment->plugins->scores, error));
    }
    TT_TRY(tt_optimizer_declare(config, settings, error));
    TT_TRY(apply(experiment, false, error));
    TT_TRY(tt_experiment_read_files(experiment, false, error));
    if (!experiment->external) {
        TT_TRY(tt_sim_check(config, &experiment->inputs, error));
        TT_TRY(tt_fitness_check(config, &experiment->inputs, error));
        TT_TRY(tt_experiment_check_data(experiment, error));
    }
    return tt_experiment_build_space(experiment, error);
}

tt_status tt_experiment_build(tt_experiment *experiment, tt_error *error)
{
    tt_status status = build(experiment, error);
    if (status != TT_OK)
        tt_experiment_locate(experiment, error);
    return status;
}

static bool starts_with_origin(const char *message, const char *origin)
{
    size_t length = strlen(origin);
    return strncmp(message, origin, length) == 0 && message[length] == ':';
}

/* The last setting of the key or of one of its parts; for a default, its section's heading. */
static const tt_setting *setting_at_fault(const tt_settings *settings, const char *key)
{
    const tt_setting *heading = NULL;
    for (size_t i = settings->count; key[0] && i-- > 0;) {
        const tt_setting *item = &settings->items[i];
        char full[TT_KEY_MAX];
        snprintf(full, sizeof full, "%s.%s", item->section, item->name);
        if (tt_key_within(full, key) || (item->name[0] && tt_key_within(key, full)))
            return item;
        if (tt_key_within(key, item->section) &&
            (!heading || strlen(item->section) >= strlen(heading->section)))
            heading = item;
    }
    return heading;
}

void tt_experiment_locate(const tt_experiment *experiment, tt_error *error)
{
    const tt_settings *settings = &experiment->settings;
    for (size_t i = 0; i < settings->count; i++)
        if (starts_with_origin(error->message, settings->items[i].origin))
            return;
    const tt_setting *item = setting_at_fault(settings, error->key);
    if (!starts_with_origin(error->message, experiment->origin))
        tt_error_prefix(error, "%s: ", item ? item->origin : experiment->origin);
}
