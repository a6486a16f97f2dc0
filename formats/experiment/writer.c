/* An experiment as INI that reads back as the same experiment. */
#include <stdlib.h>
#include <string.h>

#include "formats/experiment/building.h"
#include "formats/experiment/reader.h"
#include "formats/experiment/versions.h"
#include "optimizer/options.h"
#include "termitune/optimizer/space.h"
#include "termitune/sim/sim.h"

enum { REMARK_COLUMN = 40 };

typedef struct writer {
    FILE *out;
    const tt_experiment *experiment;
    const tt_write_options *options;
    bool started;
} writer;

static void put_heading(writer *w, const char *section)
{
    fprintf(w->out, "%s[%s]\n", w->started ? "\n" : "", section);
    w->started = true;
}

static void put_line(const writer *w, const char *section, const char *name, const char *value)
{
    char key[2 * TT_KEY_MAX];
    snprintf(key, sizeof key, "%s.%s", section, name);
    const char *quote = tt_key_is_verbatim(key) ? "" : tt_text_quote_for(value);
    quote = quote ? quote : "";
    int width = fprintf(w->out, "%s =%s%s%s%s", name, value[0] ? " " : "", quote, value, quote);
    const char *remark = w->options->remark ? w->options->remark(w->options->context, key) : NULL;
    if (remark)
        fprintf(w->out, "%*s# %s", width < REMARK_COLUMN ? REMARK_COLUMN - width : 1, "", remark);
    putc('\n', w->out);
}

/* A constant, a memory or a measured score exists only by its line, whatever its value. */
static bool is_left_out(const writer *w, const tt_block *block, const tt_param *param)
{
    if (!w->options->brief || strcmp(block->section, "constants") == 0 ||
        strcmp(tt_block_name(block), "memory") == 0 ||
        (strcmp(block->section, "fitness") == 0 && block->record))
        return false;
    char text[TT_TEXT_MAX], usual[TT_TEXT_MAX];
    tt_error ignored;
    void *defaults = calloc(1, block->table->size);
    bool same = defaults &&
                tt_param_parse(param, TT_WHOLE, param->fallback, defaults, &ignored) == TT_OK &&
                strcmp(tt_param_format(param, TT_WHOLE, defaults, usual),
                       tt_param_format(param, TT_WHOLE, block->values, text)) == 0;
    free(defaults);
    return same;
}

/* A heading alone declares a [KIND.NAME], or has a score measured that has no weight. */
static bool has_something_to_say(const writer *w, const tt_config *config, const char *section)
{
    char weight[TT_TEXT_MAX];
    tt_error ignored;
    const char *dot = strchr(section, '.');
    bool weighted =
        tt_config_get(config, section, weight, &ignored) == TT_OK && strcmp(weight, "0") != 0;
    bool says = !w->options->brief || (dot && !strchr(dot + 1, '.') && !weighted);
    for (size_t i = 0; i < tt_config_count(config) && !says; i++) {
        const tt_block *block = tt_config_block(config, i);
        for (size_t row = 0; strcmp(block->section, section) == 0 && row < block->table->count;
             row++)
            says |= !is_left_out(w, block, &block->table->rows[row]);
    }
    return says;
}

static void put_block(const writer *w, const tt_block *block)
{
    for (size_t i = 0; i < block->table->count; i++) {
        char text[TT_TEXT_MAX];
        const tt_param *param = &block->table->rows[i];
        if (!is_left_out(w, block, param))
            put_line(w, block->section, param->key,
                     tt_param_format(param, TT_WHOLE, block->values, text));
    }
}

static size_t first_of_section(const tt_config *config, const char *section)
{
    size_t first = 0;
    while (strcmp(tt_config_block(config, first)->section, section) != 0)
        first++;
    return first;
}

/* The blocks of one section may lie apart. */
static void put_config(writer *w, const tt_config *config, bool with_version)
{
    for (size_t i = 0; i < tt_config_count(config); i++) {
        const tt_block *block = tt_config_block(config, i);
        if (first_of_section(config, block->section) < i ||
            (block->table == &tt_version_table && !with_version) ||
            !has_something_to_say(w, config, block->section))
            continue;
        put_heading(w, block->section);
        for (size_t j = i; j < tt_config_count(config); j++)
            if (strcmp(tt_config_block(config, j)->section, block->section) == 0)
                put_block(w, tt_config_block(config, j));
    }
}

static void put_genes(writer *w)
{
    const tt_space *space = w->experiment->space;
    if (tt_space_count(space) > 0)
        put_heading(w, "search");
    for (size_t i = 0; i < tt_space_count(space); i++)
        put_line(w, "search", tt_space_gene(space, i)->key, tt_space_gene(space, i)->text);
}

static tt_status put_free_section(writer *w, const char *section, tt_error *error)
{
    tt_override lines[TT_MAX_FREE_KEYS];
    size_t count = 0;
    TT_TRY(tt_experiment_section(w->experiment, section, lines, &count, error));
    put_heading(w, section);
    for (size_t i = 0; i < count; i++)
        put_line(w, section, lines[i].key, lines[i].value);
    return TT_OK;
}

static tt_status put_free_sections(writer *w, bool with_values, tt_error *error)
{
    const tt_settings *settings = &w->experiment->settings;
    for (size_t i = 0; i < settings->count; i++) {
        const char *section = settings->items[i].section;
        if (!tt_is_scenario_section(section) && !(with_values && strcmp(section, "values") == 0))
            continue;
        size_t first = i > 0 && strcmp(settings->items[i - 1].section, section) == 0 ? i - 1 : 0;
        while (strcmp(settings->items[first].section, section) != 0)
            first++;
        if (first == i)
            TT_TRY(put_free_section(w, section, error));
    }
    return TT_OK;
}

/* A height above the ground must stay one if the ground itself may be given other values. */
static bool ground_may_vary(const tt_experiment *experiment)
{
    for (size_t i = 0; i < experiment->settings.count; i++) {
        const char *name = experiment->settings.items[i].name;
        if (strcmp(name, "world.ground") == 0 || strcmp(name, "world.roughness") == 0)
            return true;
    }
    return false;
}

static tt_status prepare(const tt_experiment *experiment, const tt_write_options *options,
                         tt_config *config, tt_error *error)
{
    for (tt_named_file file = {0}; tt_experiment_next_file(experiment, &file);)
        TT_TRY(tt_config_set(config, file.key, options->stored ? file.stored : file.path, error));
    *(tt_versions *)tt_config_values(config, "version", &tt_version_table) =
        tt_versions_now(config);
    if (options->plain_heights && !experiment->external && !ground_may_vary(experiment))
        tt_sim_resolve_heights(config);
    return TT_OK;
}

static bool is_overridden(const tt_write_options *options, const char *key)
{
    for (size_t i = 0; i < options->override_count; i++)
        if (strcmp(options->overrides[i].key, key) == 0)
            return true;
    return false;
}

static tt_status put_new_values(writer *w, const tt_write_options *options, tt_error *error)
{
    tt_override own[TT_MAX_FREE_KEYS];
    size_t count = 0;
    TT_TRY(tt_experiment_section(w->experiment, "values", own, &count, error));
    put_heading(w, "values");
    for (size_t i = 0; i < options->override_count; i++)
        put_line(w, "values", options->overrides[i].key, options->overrides[i].value);
    for (size_t i = 0; i < count; i++)
        if (!is_overridden(options, own[i].key))
            put_line(w, "values", own[i].key, own[i].value);
    return TT_OK;
}

static tt_status put_all(writer *w, const tt_write_options *options, tt_config *config,
                         tt_error *error)
{
    bool new_values = w->experiment->external && options->override_count > 0;
    TT_TRY(prepare(w->experiment, options, config, error));
    put_config(w, config, options->stored);
    put_genes(w);
    if (new_values)
        TT_TRY(put_new_values(w, options, error));
    return put_free_sections(w, !new_values, error);
}

tt_status tt_experiment_write(const tt_experiment *experiment, const tt_write_options *options,
                              FILE *out, tt_error *error)
{
    const tt_write_options plain = {0};
    options = options ? options : &plain;
    tt_config *config = NULL;
    TT_TRY(tt_experiment_configure(experiment, options->overrides,
                                   experiment->external ? 0 : options->override_count, &config,
                                   error));
    tt_status status = put_all(&(writer){out, experiment, options, false}, options, config, error);
    tt_config_destroy(config);
    return status;
}
