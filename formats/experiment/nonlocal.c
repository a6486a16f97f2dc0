#include "formats/experiment/nonlocal.h"

#include <math.h>
#include <string.h>

#include "common/formula/formula.h"
#include "formats/experiment/building.h"
#include "sim/models/termites/array_rule.h"
#include "sim/models/termites/named_senses.h"
#include "sim/state.h"
#include "termitune/common/number.h"
#include "termitune/optimizer/space.h"

typedef struct survey {
    const tt_experiment *experiment;
    const tt_csv *sets;
    tt_nonlocal_visitor *visit;
    void *context;
} survey;

/* Whether a key's value switches a sense on. `word` is the sense, if the key holds words. */
typedef struct question {
    char key[2 * TT_KEY_MAX];
    const tt_param *row;
    const char *word;
} question;

static bool switches_on(const question *q, const char *value)
{
    double number = 0;
    if (q->word)
        return tt_formula_mentions(value, q->word);
    /* A gene's definition is no number, and counts. */
    return tt_number_parse(value, &number) ? isfinite(number) && number > q->row->min
                                           : strcmp(value, "none") != 0;
}

static bool is_on_by_change(const tt_config *config, const question *q)
{
    for (const tt_block *block = NULL; (block = tt_config_next(config, &tt_change_table, block));) {
        const tt_change_params *change = block->values;
        if (strcmp(change->key, q->key) == 0 && switches_on(q, change->value))
            return true;
    }
    return false;
}

static bool is_on_in_scenario(const tt_settings *settings, const question *q)
{
    for (const tt_setting *it = settings->items; it < settings->items + settings->count; it++)
        if (tt_key_within(it->section, "scenario") && strcmp(it->name, q->key) == 0 &&
            switches_on(q, it->value))
            return true;
    return false;
}

static bool is_on_in_set(const tt_csv *sets, const question *q)
{
    size_t column = 0, rows = sets && tt_csv_find(sets, q->key, &column) ? tt_csv_rows(sets) : 0;
    for (size_t row = 0; row < rows; row++)
        if (switches_on(q, tt_csv_text(sets, row, column)))
            return true;
    return false;
}

static bool is_ever_on(const survey *s, const tt_block *block, const question *q)
{
    const tt_experiment *experiment = s->experiment;
    char value[TT_TEXT_MAX];
    int gene = tt_space_find(experiment->space, q->key);
    return switches_on(q, tt_param_format(q->row, TT_WHOLE, block->values, value)) ||
           (gene >= 0 && switches_on(q, tt_space_gene(experiment->space, (size_t)gene)->text)) ||
           is_on_by_change(experiment->config, q) || is_on_in_scenario(&experiment->settings, q) ||
           is_on_in_set(s->sets, q);
}

/* In a rule the user's own names hide the built-in ones. `section` is a caste's, or within one. */
static bool is_own_name(const tt_config *config, const char *section, const char *word)
{
    char key[2 * TT_KEY_MAX];
    tt_slot slot;
    tt_error ignored;
    int caste = (int)(strlen("caste.") + strcspn(section + strlen("caste."), "."));
    snprintf(key, sizeof key, "%.*s.memory.%s", caste, section, word);
    if (tt_config_find(config, key, &slot, &ignored) == TT_OK)
        return true;
    snprintf(key, sizeof key, "constants.%s", word);
    return tt_config_find(config, key, &slot, &ignored) == TT_OK ||
           tt_pheromone_number(config, word) >= 0;
}

static void survey_row(const survey *s, const tt_block *block, const tt_param *row)
{
    question q = {.row = row};
    snprintf(q.key, sizeof q.key, "%s.%s", block->section, row->key);
    bool is_formula = row->flags & TT_HOLDS_FORMULA;
    if (!is_formula && row->type != TT_PARAM_CHOICE) {
        if (is_ever_on(s, block, &q))
            s->visit(&(tt_nonlocal){block->section, row->key, NULL, row->help}, s->context);
        return;
    }
    for (const tt_named_sense *sense = tt_named_senses; (q.word = sense->name); sense++)
        if (!sense->local && is_ever_on(s, block, &q) &&
            !(is_formula && is_own_name(s->experiment->config, block->section, q.word)))
            s->visit(&(tt_nonlocal){block->section, row->key, q.word, sense->help}, s->context);
}

static void survey_array_rule(const survey *s, const tt_block *block)
{
    for (const tt_named_sense *sense = tt_named_senses; sense->name; sense++)
        if (!sense->local && tt_array_rule_reads(block, sense->name) &&
            tt_pheromone_number(s->experiment->config, sense->name) < 0)
            s->visit(&(tt_nonlocal){block->section, "strategy", sense->name, sense->help},
                     s->context);
}

void tt_experiment_visit_nonlocal(const tt_experiment *experiment, const tt_csv *sets,
                                  tt_nonlocal_visitor *visit, void *context)
{
    const survey s = {experiment, sets, visit, context};
    for (size_t i = 0; i < tt_config_count(experiment->config); i++) {
        const tt_block *block = tt_config_block(experiment->config, i);
        if (!tt_key_within(block->section, "caste"))
            continue;
        for (size_t row = 0; row < block->table->count; row++)
            if (block->table->rows[row].flags & (TT_NONLOCAL | TT_HOLDS_FORMULA))
                survey_row(&s, block, &block->table->rows[row]);
        /* A caste's own block is followed by its body's, and then by its strategy's. */
        if (block->table == &tt_caste_table)
            survey_array_rule(&s, block + 2);
    }
}
