#include "app/listing/parameters.h"

#include <stdlib.h>
#include <string.h>

#include "common/formula/formula.h"
#include "formats/experiment/building.h"
#include "formats/experiment/reader.h"
#include "formats/experiment/sections.h"
#include "formats/experiment/versions.h"
#include "formats/plugin.h"
#include "optimizer/options.h"

enum { ENTRIES_MAX = 256, USERS_MAX = 512 };

/* A table in a kind of section. */
typedef struct entry {
    char section[TT_KEY_MAX];
    const tt_table *table;
    char users[USERS_MAX]; /* the strategies or algorithms that have it */
    size_t user_count;
    bool everyone;
} entry;

typedef struct catalogue {
    entry entries[ENTRIES_MAX];
    size_t count;
    tt_config *samples[ENTRIES_MAX]; /* they own the tables of constants and memories */
    size_t sample_count;
} catalogue;

/* The sample sections below are all called `name`. */
static void generic_section(const char *section, char out[TT_KEY_MAX])
{
    const char *dot = strchr(section, '.');
    if (!dot || !tt_key_within(dot + 1, "name")) {
        snprintf(out, TT_KEY_MAX, "%s", section);
        return;
    }
    const char *rest = dot + strlen(".name");
    snprintf(out, TT_KEY_MAX, "%.*s.NAME%s", (int)(dot - section), section,
             strcmp(rest, ".name") == 0 ? ".PHEROMONE" : rest);
}

/* Tables of one section stay together. Strategies may share rows, though not the table itself. */
static entry *entry_for(catalogue *all, const tt_block *block)
{
    entry wanted = {.table = block->table};
    generic_section(block->section, wanted.section);
    size_t place = all->count;
    for (size_t i = 0; i < all->count; i++) {
        entry *old = &all->entries[i];
        if (strcmp(old->section, wanted.section) != 0)
            continue;
        if (old->table->rows == block->table->rows && old->table->count == block->table->count)
            return old;
        place = i + 1;
    }
    if (all->count == ENTRIES_MAX)
        return NULL;
    entry *added = &all->entries[place];
    memmove(added + 1, added, (all->count++ - place) * sizeof *added);
    *added = wanted;
    return added;
}

static tt_status take_blocks(catalogue *all, const tt_config *config, const char *user,
                             size_t user_count, tt_error *error)
{
    for (size_t i = 0; i < tt_config_count(config); i++) {
        if (tt_config_block(config, i)->table->count == 0)
            continue;
        entry *found = entry_for(all, tt_config_block(config, i));
        if (!found)
            return TT_FAIL(error, TT_FAILED, "too many tables to list");
        size_t used = strlen(found->users);
        snprintf(found->users + used, USERS_MAX - used, "%s%s", used ? " " : "", user);
        found->everyone |= ++found->user_count == user_count;
    }
    return TT_OK;
}

typedef tt_status declarer(tt_config *config, tt_settings *settings, const char *variant,
                           tt_error *error);

/* One section of each kind, with a memory. Each layer declares those that it knows.
 */
static tt_status add_samples(tt_settings *settings, tt_error *error)
{
    tt_section_kind kind;
    for (size_t i = 0; (kind = tt_section_kind_at(i)).heading; i++) {
        char section[TT_KEY_MAX];
        snprintf(section, sizeof section, "%s", kind.heading);
        TT_TRY(tt_settings_add(settings, tt_text_lower(section), "", "", "list", error));
    }
    return tt_settings_add(settings, "caste.name.memory", "name", "0", "list", error);
}

static tt_status declare_world(tt_config *config, tt_settings *settings, const char *strategy,
                               tt_error *error)
{
    TT_TRY(tt_settings_add(settings, "caste.name", "strategy", strategy, "list", error));
    return tt_sim_declare(config, settings, NULL, error);
}

static tt_status declare_scores(tt_config *config, tt_settings *settings, const char *variant,
                                tt_error *error)
{
    (void)variant;
    TT_TRY(tt_settings_add(settings, "constants", "name", "0", "list", error));
    TT_TRY(tt_constants_declare(config, settings, error));
    for (const tt_score *const *score = tt_scores(); *score; score++)
        TT_TRY(tt_settings_add(settings, "fitness", (*score)->name, "1", "list", error));
    return tt_fitness_declare(config, settings, NULL, error);
}

static tt_status declare_search(tt_config *config, tt_settings *settings, const char *algorithm,
                                tt_error *error)
{
    TT_TRY(tt_settings_add(settings, "optimizer", "algorithm", algorithm, "list", error));
    TT_TRY(tt_optimizer_declare(config, settings, error));
    TT_TRY(tt_config_add(config, "plugin.name", &tt_plugin_table, NULL, error));
    return tt_config_add(config, "version", &tt_version_table, NULL, error);
}

static tt_status sample(catalogue *all, declarer *declare, const char *variant, size_t variants,
                        tt_error *error)
{
    tt_settings settings = {0};
    tt_config *config = NULL;
    TT_TRY(tt_config_create(&config, error));
    all->samples[all->sample_count++] = config;
    tt_status status = add_samples(&settings, error);
    if (status == TT_OK)
        status = declare(config, &settings, variant, error);
    if (status == TT_OK)
        status = take_blocks(all, config, variant, variants, error);
    tt_settings_clear(&settings);
    return status;
}

static tt_status gather(catalogue *all, tt_error *error)
{
    size_t strategies = 0;
    while (tt_strategies()[strategies])
        strategies++;
    for (size_t i = 0; i < strategies; i++)
        TT_TRY(sample(all, declare_world, tt_strategies()[i]->name, strategies, error));
    TT_TRY(sample(all, declare_scores, "", 1, error));
    for (size_t i = 0; i < tt_algorithm_count(); i++)
        TT_TRY(sample(all, declare_search, tt_algorithm_at(i)->name, tt_algorithm_count(), error));
    return TT_OK;
}

typedef struct facts {
    const char *type, *level, *live, *local;
    char min[TT_NUMBER_MAX], max[TT_NUMBER_MAX];
} facts;

static facts facts_of(const tt_param *param)
{
    static const char *const types[] = {
        [TT_PARAM_INT] = "int",   [TT_PARAM_REAL] = "real",     [TT_PARAM_CHOICE] = "choice",
        [TT_PARAM_SIZE] = "size", [TT_PARAM_VECTOR] = "vector", [TT_PARAM_POINT] = "point",
        [TT_PARAM_NAME] = "name", [TT_PARAM_TEXT] = "text",     [TT_PARAM_PATH] = "path"};
    facts f = {.type = param->flags & TT_HOLDS_FORMULA ? "formula" : types[param->type],
               .level = param->flags & TT_ADVANCED ? "advanced" : "basic",
               .live = param->flags & TT_LIVE ? "yes" : "no",
               .local = param->flags & TT_NONLOCAL ? "no" : ""};
    if (param->min < param->max) {
        tt_number_format(param->min, f.min);
        tt_number_format(param->max, f.max);
    }
    return f;
}

static tt_listing start_keys(tt_listing_format format)
{
    static const char *const columns[] = {"key",     "type",  "default", "min",  "max",
                                          "choices", "unit",  "level",   "live", "only_for",
                                          "help",    "local", NULL};
    return tt_listing_start(format, columns);
}

static void put_keys(const tt_listing *listing, const char *section, const tt_table *table,
                     const char *users)
{
    for (size_t i = 0; i < table->count; i++) {
        const tt_param *param = &table->rows[i];
        char key[2 * TT_KEY_MAX];
        snprintf(key, sizeof key, "%s.%s", section, param->key);
        facts f = facts_of(param);
        tt_listing_put(listing, (const char *const[]){key, f.type, param->fallback, f.min, f.max,
                                                      param->choices, param->unit, f.level, f.live,
                                                      users, param->help, f.local});
    }
}

static void put_reference_rows(const tt_listing *listing, const tt_table *table)
{
    for (size_t i = 0; i < table->count; i++) {
        const tt_param *param = &table->rows[i];
        facts f = facts_of(param);
        char values[TT_TEXT_MAX], meaning[TT_TEXT_MAX];
        snprintf(meaning, sizeof meaning, "%s%s", param->help,
                 !f.local[0]                      ? ""
                 : param->type == TT_PARAM_CHOICE ? " **Not all are local senses.**"
                                                  : " **Not a local sense.**");
        if (param->type == TT_PARAM_CHOICE)
            snprintf(values, sizeof values, "one of: %s", param->choices);
        else if (f.min[0] && param->type != TT_PARAM_POINT)
            snprintf(values, sizeof values, "%s, %s to %s", f.type, f.min, f.max);
        else
            snprintf(values, sizeof values, "%s", f.type);
        tt_listing_put(listing,
                       (const char *const[]){param->key, param->fallback, values, param->unit,
                                             param->flags & TT_LIVE ? "yes" : "", meaning});
    }
}

static const char *users_of(const entry *e)
{
    return e->everyone ? "" : e->users;
}

static void put_reference(const catalogue *all)
{
    static const char *const columns[] = {"Key",  "Default", "Values", "Unit",
                                          "Live", "Meaning", NULL};
    puts("# Parameter reference\n\n"
         "`termitune list parameters --format markdown` prints this page from the program's own\n"
         "tables. A full key is the section, a dot and the key. A live key may change during a "
         "run.\n[Experiment files](experiment-files.md) describes the types of value.");
    tt_listing listing = {0};
    const entry *previous = NULL;
    for (const entry *e = all->entries; e < all->entries + all->count; e++) {
        if (!previous || strcmp(previous->section, e->section) != 0 ||
            strcmp(users_of(previous), users_of(e)) != 0) {
            printf("\n## [%s]%s%s\n\n", e->section, e->everyone ? "" : " for: ", users_of(e));
            listing = tt_listing_start(TT_LISTING_MARKDOWN, columns);
        }
        put_reference_rows(&listing, e->table);
        previous = e;
    }
}

static void put_catalogue(const catalogue *all, tt_listing_format format)
{
    tt_listing listing = start_keys(format);
    for (const entry *e = all->entries; e < all->entries + all->count; e++)
        put_keys(&listing, e->section, e->table, users_of(e));
}

tt_status tt_list_parameters(const tt_experiment *experiment, tt_listing_format format,
                             tt_error *error)
{
    if (experiment) {
        tt_listing listing = start_keys(format);
        for (size_t i = 0; i < tt_config_count(experiment->config); i++) {
            const tt_block *block = tt_config_block(experiment->config, i);
            put_keys(&listing, block->section, block->table, "");
        }
        return TT_OK;
    }
    catalogue *all = calloc(1, sizeof *all);
    tt_status status = all ? gather(all, error) : TT_FAIL_MEMORY(error);
    if (status == TT_OK && format == TT_LISTING_MARKDOWN)
        put_reference(all);
    else if (status == TT_OK)
        put_catalogue(all, format);
    for (size_t i = 0; all && i < all->sample_count; i++)
        tt_config_destroy(all->samples[i]);
    free(all);
    return status;
}
