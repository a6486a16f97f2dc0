#include "termitune/fitness/fitness.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/nearest.h"
#include "common/record.h"
#include "fitness/formula.h"
#include "fitness/measure/region.h"
#include "fitness/scores/list.h"
#include "fitness/weights.h"
#include "termitune/common/maths.h"

static bool gives_way(const tt_score *built_in, const tt_score *const *plugins)
{
    for (; plugins && *plugins; plugins++)
        if (strcmp((*plugins)->name, built_in->name) == 0)
            return true;
    return false;
}

/* The built-in scores and then the plug-ins, or NULL past the last. */
static const tt_score *available(const tt_score *const *plugins, size_t index)
{
    for (const tt_score *const *score = tt_scores(); *score; score++)
        if (!gives_way(*score, plugins) && index-- == 0)
            return *score;
    return plugins ? plugins[index] : NULL;
}

static bool is_reserved(const char *name)
{
    static const char *const taken[] = {"combine",    "fitness",    "seed",  "id",
                                        "generation", "status",     "phase", "island",
                                        "scenario",   "state_hash", "step"};
    for (size_t i = 0; i < TT_COUNT(taken); i++)
        if (strcmp(name, taken[i]) == 0)
            return true;
    return tt_score_name_is_reserved(name);
}

static tt_status check_record(const tt_score *const *plugins, size_t index, tt_error *error)
{
    /* A record with `finish` has all fields before it. Only a whole copy shows those after it. */
    tt_score whole;
    const tt_score *score = &whole;
    TT_TRY(TT_RECORD_COPY(tt_score, &whole, plugins[index], error));
    if (!score->name || !tt_name_valid(score->name) || !score->finish || score->weight.count != 1)
        return TT_FAIL(error, TT_BAD_INPUT, "a score needs TT_SCORE with a valid name, and finish");
    if (score->observe && score->interval < 1)
        return TT_FAIL(error, TT_BAD_INPUT, "the score '%s' has no interval", score->name);
    bool is_taken = is_reserved(score->name);
    for (size_t i = 0; i < index; i++)
        is_taken |= strcmp(score->name, plugins[i]->name) == 0;
    if (is_taken)
        return TT_FAIL(error, TT_BAD_INPUT, "a score cannot be named '%s': that name is taken",
                       score->name);
    return TT_OK;
}

/* Gives the word after `fitness.` in a setting's key; false if the key has no such word. */
static bool names_word(const tt_setting *setting, char word[TT_KEY_MAX])
{
    static const char prefix[] = "fitness.";
    const char *rest = "";
    if (strcmp(setting->section, "fitness") == 0)
        rest = setting->name;
    else if (strncmp(setting->section, prefix, strlen(prefix)) == 0)
        rest = setting->section + strlen(prefix);
    snprintf(word, TT_KEY_MAX, "%.*s", (int)strcspn(rest, "."), rest);
    return word[0] != '\0';
}

static tt_status check_named(const tt_config *config, const tt_setting *setting,
                             const tt_score *const *plugins, tt_error *error)
{
    char word[TT_KEY_MAX];
    if (!names_word(setting, word) || strcmp(word, "combine") == 0)
        return TT_OK;
    tt_nearest nearest = {.typed = word};
    tt_nearest_offer(&nearest, "combine");
    for (size_t i = 0; available(plugins, i); i++) {
        if (strcmp(word, available(plugins, i)->name) == 0)
            return TT_OK;
        tt_nearest_offer(&nearest, available(plugins, i)->name);
    }
    for (const tt_block *block = NULL;
         (block = tt_config_next(config, &tt_formula_score_table, block));) {
        if (strcmp(word, tt_block_name(block)) == 0)
            return TT_OK;
        tt_nearest_offer(&nearest, tt_block_name(block));
    }
    return TT_FAIL(error, TT_BAD_INPUT,
                   "%s: unknown score '%s'; the nearest valid key is 'fitness.%s'", setting->origin,
                   word, nearest.best);
}

/* Whether the setting is the `of` of a limit, and names the score or one of its details. */
static bool is_limited_by(const tt_settings *settings, const tt_setting *setting, const char *score)
{
    size_t length = strlen(score);
    char key[2 * TT_KEY_MAX];
    if (strncmp(setting->section, "limit.", strlen("limit.")) != 0 ||
        strcspn(setting->value, ".") != length || strncmp(setting->value, score, length) != 0)
        return false;
    snprintf(key, sizeof key, "%s.of", setting->section);
    return tt_settings_find(settings, key) == setting;
}

static bool is_named(const tt_settings *settings, const tt_score *score)
{
    char word[TT_KEY_MAX];
    if (tt_formula_score_named(settings, score->name))
        return false;
    for (size_t i = 0; i < settings->count; i++)
        if ((names_word(&settings->items[i], word) && strcmp(word, score->name) == 0) ||
            is_limited_by(settings, &settings->items[i], score->name))
            return true;
    return tt_formula_scores_use(settings, score->name);
}

/* Like a plug-in, a formula may take the name of a built-in score that is not reserved. */
static tt_status declare_formulas(tt_config *config, const tt_settings *settings,
                                  const tt_score *const *plugins, tt_error *error)
{
    TT_TRY(tt_config_add_named(config, settings, "score", &tt_formula_score_table,
                               TT_MAX_FORMULA_SCORES, error));
    for (const tt_block *block = NULL;
         (block = tt_config_next(config, &tt_formula_score_table, block));) {
        const char *name = tt_block_name(block);
        if (is_reserved(name) || gives_way(&(tt_score){.name = name}, plugins))
            return TT_FAIL_KEY(error, "score", name, "a score or column has this name already");
    }
    return TT_OK;
}

tt_status tt_fitness_declare(tt_config *config, const tt_settings *settings,
                             const tt_score *const *plugins, tt_error *error)
{
    for (size_t i = 0; plugins && plugins[i]; i++)
        TT_TRY(check_record(plugins, i, error));
    TT_TRY(declare_formulas(config, settings, plugins, error));
    for (size_t i = 0; i < settings->count; i++)
        TT_TRY(check_named(config, &settings->items[i], plugins, error));
    TT_TRY(
        tt_config_add_named(config, settings, "target", &tt_target_table, TT_MAX_TARGETS, error));

    /* The sections come before the weights, since a config refuses a section named as a key. */
    const tt_score *score = NULL;
    char section[TT_KEY_MAX];
    for (size_t i = 0; (score = available(plugins, i)); i++)
        if (score->params.count > 0 && is_named(settings, score))
            TT_TRY(tt_config_add(config, tt_score_section(score, section), &score->params, score,
                                 error));
    TT_TRY(tt_config_add(config, "fitness", &tt_fitness_table, NULL, error));
    for (size_t i = 0; (score = available(plugins, i)); i++)
        if (is_named(settings, score))
            TT_TRY(tt_config_add(config, "fitness", &score->weight, score, error));
    return tt_formula_scores_weigh(config, error);
}

int tt_fitness_score_version(const tt_config *config, size_t index)
{
    const tt_score *score = tt_fitness_score(config, index).score;
    return score->size > offsetof(tt_score, version) ? TT_MAX(score->version, 1) : 1;
}

tt_status tt_fitness_check(const tt_config *config, const tt_inputs *inputs, tt_error *error)
{
    TT_TRY(tt_target_check(config, inputs, error));
    for (size_t i = 0, count = tt_fitness_score_count(config); i < count; i++) {
        tt_measured measured = tt_fitness_score(config, i);
        if (measured.score->check)
            TT_TRY(measured.score->check(config, inputs, measured.params, error));
    }
    return tt_formula_scores_check(config, error);
}

static double total_weight(const tt_config *config)
{
    double total = 0;
    for (size_t i = 0, count = tt_fitness_score_count(config); i < count; i++)
        total += tt_fitness_score(config, i).weight;
    return total;
}

bool tt_fitness_counts(const tt_config *config)
{
    return total_weight(config) > 0;
}

double tt_fitness_combine(const tt_config *config, const double *scores)
{
    double total = total_weight(config);
    if (total == 0)
        return 0;
    double mean = 0;
    double product = 1;
    double most = 1;
    for (size_t i = 0, count = tt_fitness_score_count(config); i < count; i++) {
        tt_measured measured = tt_fitness_score(config, i);
        double share = measured.weight / total;
        if (share == 0)
            continue;
        if (isnan(scores[i]))
            return NAN;
        most = tt_score_is_formula(measured.score) ? INFINITY : most;
        mean += share * scores[i];
        product *= share == 1 ? scores[i] : tt_pow(scores[i], share);
    }
    const tt_fitness_params *params = tt_config_values(config, "fitness", &tt_fitness_table);
    double fitness = params->combine == TT_COMBINE_PRODUCT ? product : mean;
    /* Rounding must not lift a mean of shares above 1. */
    return fitness > most ? most : fitness;
}

size_t tt_fitness_column_count(const tt_config *config)
{
    size_t columns = 1;
    for (size_t i = 0, count = tt_fitness_score_count(config); i < count; i++)
        columns += 1 + tt_fitness_score(config, i).score->detail_count;
    return columns;
}

tt_column tt_fitness_column(const tt_config *config, size_t index)
{
    tt_column column = {"fitness", TT_COLUMN_FITNESS, "", "The counted scores, combined."};
    size_t count = tt_fitness_score_count(config);
    if (index == 0)
        return column;
    if (index <= count) {
        const tt_score *score = tt_fitness_score(config, index - 1).score;
        column = (tt_column){"", TT_COLUMN_SCORE, "", score->help};
        snprintf(column.name, sizeof column.name, "%s", score->name);
        return column;
    }
    index -= 1 + count;
    const tt_score *score = tt_fitness_score(config, 0).score;
    for (size_t i = 1; index >= score->detail_count; i++) {
        index -= score->detail_count;
        score = tt_fitness_score(config, i).score;
    }
    const tt_detail *detail = &score->details[index];
    column = (tt_column){"", TT_COLUMN_DETAIL, detail->unit, detail->help};
    snprintf(column.name, sizeof column.name, "%s.%s", score->name, detail->name);
    return column;
}
