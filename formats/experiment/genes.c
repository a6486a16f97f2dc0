/* The lines of [search]: each * expanded, and each gene held against the parameter that it sets. */
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/formula/formula.h"
#include "formats/experiment/building.h"
#include "formats/experiment/reader.h"
#include "formats/experiment/sections.h"
#include "optimizer/options.h"
#include "optimizer/steps.h"
#include "termitune/common/maths.h"
#include "termitune/common/number.h"
#include "termitune/optimizer/space.h"

typedef struct gene_lines {
    size_t count;
    char keys[TT_GENES_MAX][TT_KEY_MAX];
    const tt_setting *settings[TT_GENES_MAX];
    tt_gene_line lines[TT_GENES_MAX];
} gene_lines;

/* A change's value is text, which the simulator reads as the value of the key that changes. */
static bool can_vary(const tt_slot *slot)
{
    tt_param_type type = slot->param->type;
    return type == TT_PARAM_INT || type == TT_PARAM_REAL || type == TT_PARAM_CHOICE ||
           slot->part != TT_WHOLE ||
           (tt_key_within(slot->block->section, "change") && !strcmp(slot->param->key, "value"));
}

tt_status tt_experiment_check_variable(const tt_experiment *experiment, const char *key,
                                       tt_error *error)
{
    if (experiment->external && !tt_objective_name_valid(key))
        return TT_FAIL(
            error, TT_BAD_INPUT,
            "'%s' is not a name: a letter, then letters, digits or any of _.-?, %d at most", key,
            TT_OBJECTIVE_NAME_MAX - 1);
    if (experiment->external)
        return TT_OK;
    tt_slot slot = {0};
    TT_TRY(tt_config_find(experiment->config, key, &slot, error));
    if (tt_section_is(slot.block->section, TT_SECTION_FIXED))
        return TT_FAIL(error, TT_BAD_INPUT,
                       "'%s' belongs to the scores or the search, so it cannot vary", key);
    if (can_vary(&slot))
        return TT_OK;
    if (slot.param->flags & TT_HOLDS_FORMULA)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "'%s' is a formula; give its numbers names in [constants], and vary those",
                       key);
    if (tt_param_has_parts(slot.param))
        return TT_FAIL(error, TT_BAD_INPUT, "'%s' has three parts; vary one, such as '%s.x'", key,
                       key);
    return TT_FAIL(error, TT_BAD_INPUT, "'%s' is no number or choice, so it cannot vary", key);
}

/* A later line replaces an earlier one for the same key, and `none` takes the gene away. */
static tt_status put(gene_lines *genes, const char *key, const tt_setting *item, tt_error *error)
{
    size_t place = 0;
    while (place < genes->count && strcmp(genes->keys[place], key) != 0)
        place++;
    if (strcasecmp(item->value, "none") == 0) {
        genes->count -= place < genes->count;
        for (; place < genes->count; place++) {
            memcpy(genes->keys[place], genes->keys[place + 1], TT_KEY_MAX);
            genes->settings[place] = genes->settings[place + 1];
        }
        return TT_OK;
    }
    if (place == TT_GENES_MAX)
        return TT_FAIL(error, TT_BAD_INPUT, "more than %d genes", TT_GENES_MAX);
    genes->count += place == genes->count;
    snprintf(genes->keys[place], TT_KEY_MAX, "%s", key);
    genes->settings[place] = item;
    return TT_OK;
}

static tt_status expand_row(gene_lines *genes, const tt_block *block, const tt_param *param,
                            const tt_setting *item, size_t *matches, tt_error *error)
{
    static const char *const endings[] = {"", ".x", ".y", ".z"};
    for (int part = TT_WHOLE; part < (tt_param_has_parts(param) ? 3 : 0); part++) {
        char key[2 * TT_KEY_MAX];
        snprintf(key, sizeof key, "%s.%s%s", block->section, param->key, endings[part + 1]);
        if (!can_vary(&(tt_slot){block, param, part}) || fnmatch(item->name, key, 0) != 0)
            continue;
        ++*matches;
        TT_TRY(put(genes, key, item, error));
    }
    return TT_OK;
}

static tt_status expand(const tt_experiment *experiment, gene_lines *genes, const tt_setting *item,
                        tt_error *error)
{
    if (experiment->external || !strchr(item->name, '*')) {
        TT_TRY(tt_experiment_check_variable(experiment, item->name, error));
        return put(genes, item->name, item, error);
    }
    size_t matches = 0;
    for (size_t i = 0; i < tt_config_count(experiment->config); i++) {
        const tt_block *block = tt_config_block(experiment->config, i);
        bool fixed = tt_section_is(block->section, TT_SECTION_FIXED);
        for (size_t j = 0; j < block->table->count && !fixed; j++)
            TT_TRY(expand_row(genes, block, &block->table->rows[j], item, &matches, error));
    }
    return matches ? TT_OK
                   : TT_FAIL(error, TT_BAD_INPUT, "'%s' matches no key that can vary", item->name);
}

static tt_status gather(const tt_experiment *experiment, gene_lines *genes, tt_error *error)
{
    size_t lines = 0;
    for (size_t i = 0; i < experiment->settings.count; i++) {
        const tt_setting *item = &experiment->settings.items[i];
        if (!item->name[0] || strcmp(item->section, "search") != 0)
            continue;
        tt_status status = ++lines > 2 * (size_t)TT_GENES_MAX
                               ? TT_FAIL(error, TT_BAD_INPUT, "more than %d genes", TT_GENES_MAX)
                               : expand(experiment, genes, item, error);
        if (status != TT_OK) {
            tt_error_prefix(error, "%s: ", item->origin);
            return status;
        }
    }
    return TT_OK;
}

/* Sets both ends, or every word, in a config that is then thrown away. */
static tt_status try_gene(tt_config *scratch, const tt_gene *gene, tt_error *error)
{
    tt_slot slot = {0};
    TT_TRY(tt_config_find(scratch, gene->key, &slot, error));
    for (size_t i = 0; gene->choices && i < gene->levels; i++)
        TT_TRY(tt_config_set(scratch, gene->key, gene->choices[i], error));
    if (gene->choices)
        return TT_OK;
    tt_param_type type = slot.param->type;
    if (type == TT_PARAM_CHOICE)
        return TT_FAIL(error, TT_BAD_INPUT, "%s: this is a choice; write: choice %s", gene->key,
                       slot.param->choices);
    if ((type == TT_PARAM_INT || type == TT_PARAM_SIZE) && !tt_gene_is_whole(gene))
        return TT_FAIL(error, TT_BAD_INPUT, "%s: this is a whole number; write: int LOW HIGH",
                       gene->key);
    char text[TT_NUMBER_MAX];
    TT_TRY(tt_config_set(scratch, gene->key, tt_number_format(gene->least, text), error));
    return tt_config_set(scratch, gene->key, tt_number_format(gene->most, text), error);
}

static tt_status try_genes(const tt_experiment *experiment, const gene_lines *genes,
                           tt_error *error)
{
    tt_config *scratch = NULL;
    TT_TRY(tt_config_copy(experiment->config, &scratch, error));
    tt_status status = TT_OK;
    for (size_t i = 0; i < genes->count && status == TT_OK; i++) {
        status = try_gene(scratch, tt_space_gene(experiment->space, i), error);
        if (status != TT_OK)
            tt_error_prefix(error, "%s: ", genes->settings[i]->origin);
    }
    tt_config_destroy(scratch);
    return status;
}

static tt_status build_space(tt_experiment *experiment, gene_lines *genes, tt_error *error)
{
    TT_TRY(gather(experiment, genes, error));
    for (size_t i = 0; i < genes->count; i++) {
        char *text = genes->settings[i]->value;
        /* Another program may mind the case of its words; all of ours are in lower case. */
        genes->lines[i] =
            (tt_gene_line){genes->keys[i], experiment->external ? text : tt_text_lower(text)};
    }
    tt_status status = tt_space_create(genes->lines, genes->count, &experiment->space, error);
    if (status == TT_OK)
        return experiment->external ? TT_OK : try_genes(experiment, genes, error);
    for (size_t i = 0; i < genes->count && tt_key_within(error->key, "search"); i++)
        if (strcmp(error->key + strlen("search."), genes->keys[i]) == 0)
            tt_error_prefix(error, "%s: ", genes->settings[i]->origin);
    return status;
}

tt_status tt_experiment_build_space(tt_experiment *experiment, tt_error *error)
{
    gene_lines *genes = calloc(1, sizeof *genes);
    tt_status status = genes ? build_space(experiment, genes, error) : TT_FAIL_MEMORY(error);
    free(genes);
    return status;
}
