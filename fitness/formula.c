#include "fitness/formula.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/config_keep.h"
#include "common/formula/formula.h"
#include "sim/params.h"
#include "termitune/common/maths.h"

typedef struct formula_params {
    char formula[TT_TEXT_MAX], success[TT_TEXT_MAX];
} formula_params;

static const tt_param rows[] = {
    TT_FORMULA(formula_params, formula, "", "", TT_BASIC,
               "The score, from other scores, their details, constants and keys."),
    TT_FORMULA(formula_params, success, "", "", TT_BASIC,
               "When the viewer calls the aim met, as in slender >= 5. It changes no score."),
};
const tt_table tt_formula_score_table = TT_TABLE(formula_params, rows);

static const char prefix[] = "score.";

static bool is_formula_section(const char *section)
{
    return strncmp(section, prefix, strlen(prefix)) == 0;
}

bool tt_formula_score_named(const tt_settings *settings, const char *name)
{
    for (size_t i = 0; i < settings->count; i++) {
        const char *section = settings->items[i].section;
        if (is_formula_section(section) && strcmp(section + strlen(prefix), name) == 0)
            return true;
    }
    return false;
}

bool tt_formula_scores_use(const tt_settings *settings, const char *name)
{
    for (size_t i = 0; i < settings->count; i++) {
        const tt_setting *item = &settings->items[i];
        if (!is_formula_section(item->section) || !tt_formula_mentions(item->value, name))
            continue;
        char key[2 * TT_KEY_MAX];
        for (size_t row = 0; row < TT_COUNT(rows); row++) {
            snprintf(key, sizeof key, "%s.%s", item->section, rows[row].key);
            if (tt_settings_find(settings, key) == item)
                return true;
        }
    }
    return false;
}

/* A formula's value comes from tt_formula_scores_read, once the others have finished. */
static double leave_empty(const tt_scoring *scoring,
                          double *details) /* NOLINT(readability-non-const-parameter) */
{
    (void)scoring, (void)details;
    return NAN;
}

bool tt_score_is_formula(const tt_score *score)
{
    return score->finish == leave_empty;
}

typedef struct formula_record {
    tt_score score;
    tt_param weight;
    char name[TT_NAME_MAX];
} formula_record;

static tt_status weigh(tt_config *config, const char *name, tt_error *error)
{
    const tt_score model = {TT_SCORE("", "A formula of this experiment."), .finish = leave_empty};
    formula_record *record = tt_config_keep(config, sizeof *record);
    if (!record)
        return TT_FAIL_MEMORY(error);
    *record = (formula_record){.score = model, .weight = model.weight.rows[0]};
    snprintf(record->name, sizeof record->name, "%s", name);
    record->score.name = record->weight.key = record->name;
    record->score.weight.rows = &record->weight;
    return tt_config_add(config, "fitness", &record->score.weight, &record->score, error);
}

tt_status tt_formula_scores_weigh(tt_config *config, tt_error *error)
{
    /* By number, since adding a block may move the others. */
    for (size_t i = 0; i < tt_config_count(config); i++)
        if (tt_config_block(config, i)->table == &tt_formula_score_table)
            TT_TRY(weigh(config, tt_block_name(tt_config_block(config, i)), error));
    return TT_OK;
}

/* The formulas are worked out in the file's order, and each may use those before it. */
typedef struct reading {
    const tt_config *config;
    const double *columns; /* NULL if nothing has been measured */
    bool foreseeing;
    size_t done;
    double results[TT_MAX_FORMULA_SCORES];
} reading;

static void offer_score(tt_name_search *search, tt_name_rank rank, const tt_score *score,
                        const double *value, const double *details)
{
    tt_name_offer(search, rank, score->name, "", tt_operand_number(value ? *value : NAN));
    for (size_t i = 0; i < score->detail_count; i++)
        tt_name_offer(search, rank, score->name, score->details[i].name,
                      tt_operand_number(details ? details[i] : NAN));
}

static void offer_names(const void *context, tt_name_search *search)
{
    const reading *r = context;
    size_t count = tt_fitness_score_count(r->config), formulas = 0, details = 1 + count;
    for (size_t i = 0; i < count; i++) {
        const tt_score *score = tt_fitness_score(r->config, i).score;
        if (!tt_score_is_formula(score))
            offer_score(search, TT_NAME_OWN, score, r->columns ? r->columns + 1 + i : NULL,
                        r->columns ? r->columns + details : NULL);
        else if (formulas < r->done)
            offer_score(search, TT_NAME_OWN, score, &r->results[formulas++], NULL);
        details += score->detail_count;
    }
    for (const tt_score *const *score = tt_scores(); *score; score++)
        offer_score(search, TT_NAME_SUGGESTED, *score, NULL, NULL);
}

static bool changes_during_run(const tt_config *config, const char *key)
{
    for (const tt_block *block = NULL; (block = tt_config_next(config, &tt_change_table, block));) {
        const char *changed = ((const tt_change_params *)block->values)->key;
        if (tt_formula_mentions(key, changed))
            return true;
    }
    return false;
}

static tt_status check_order(const tt_config *config, const tt_block *block, tt_error *error)
{
    const char *text = ((const formula_params *)block->values)->formula;
    for (const tt_block *later = block; later;
         later = tt_config_next(config, &tt_formula_score_table, later))
        if (tt_formula_mentions(text, tt_block_name(later)))
            return TT_FAIL_KEY(error, block->section, "formula",
                               "it can use only the [score.NAME] sections above it, and [%s] is "
                               "not one of them",
                               later->section);
    return TT_OK;
}

static tt_status work_out(reading *r, const tt_block *block, tt_error *error)
{
    tt_vocabulary names = {r->config, offer_names, r, r->foreseeing ? changes_during_run : NULL};
    double value = NAN;
    tt_error cause;
    tt_status status =
        tt_formula_value(((const formula_params *)block->values)->formula, &names, &value, &cause);
    r->results[r->done++] = isfinite(value) ? value : NAN;
    if (status == TT_OK)
        return TT_OK;
    TT_TRY(check_order(r->config, block, error));
    return TT_FAIL_KEY(error, block->section, "formula", "%s", cause.message);
}

static tt_status work_out_all(reading *r, tt_error *error)
{
    for (const tt_block *block = NULL;
         (block = tt_config_next(r->config, &tt_formula_score_table, block));)
        TT_TRY(work_out(r, block, error));
    return TT_OK;
}

/* Once all are worked out. It is NaN if the section states no condition. */
static tt_status work_out_success(const reading *r, const tt_block *block, double *value,
                                  tt_error *error)
{
    const char *text = ((const formula_params *)block->values)->success;
    tt_vocabulary names = {r->config, offer_names, r, NULL};
    tt_error cause;
    *value = NAN;
    if (text[0] && tt_formula_value(text, &names, value, &cause) != TT_OK)
        return TT_FAIL_KEY(error, block->section, "success", "%s", cause.message);
    return TT_OK;
}

tt_status tt_formula_scores_check(const tt_config *config, tt_error *error)
{
    reading r = {.config = config};
    TT_TRY(work_out_all(&r, error));
    for (const tt_block *block = NULL;
         (block = tt_config_next(config, &tt_formula_score_table, block));)
        TT_TRY(work_out_success(&r, block, &(double){0}, error));
    return TT_OK;
}

static const tt_block *section_of(const tt_config *config, const char *name)
{
    const tt_block *block = NULL;
    while ((block = tt_config_next(config, &tt_formula_score_table, block)) &&
           strcmp(tt_block_name(block), name) != 0) {
    }
    return block;
}

const char *tt_formula_score_text(const tt_config *config, const char *name)
{
    const tt_block *block = section_of(config, name);
    return block ? ((const formula_params *)block->values)->formula : NULL;
}

tt_attainment tt_formula_score_verdict(const tt_config *config, const char *name,
                                       const double *values, char words[TT_VERDICT_MAX])
{
    const tt_block *block = section_of(config, name);
    const char *condition = ((const formula_params *)block->values)->success;
    reading r = {.config = config, .columns = values};
    double holds = NAN;
    tt_error ignored;
    if (!condition[0] || work_out_all(&r, &ignored) != TT_OK ||
        work_out_success(&r, block, &holds, &ignored) != TT_OK)
        return TT_AIM_UNSTATED;
    bool met = !isnan(holds) && holds != 0;
    snprintf(words, TT_VERDICT_MAX, "The aim is %s: %.*s.", met ? "met" : "not met",
             TT_VERDICT_MAX - 24, condition);
    return met ? TT_AIM_MET : TT_AIM_MISSED;
}

bool tt_formula_scores_read(const tt_config *config, double *values)
{
    reading r = {.config = config, .columns = values};
    tt_error ignored;
    bool all_numbers = work_out_all(&r, &ignored) == TT_OK;
    for (size_t i = 0, taken = 0; taken < r.done; i++) {
        if (!tt_score_is_formula(tt_fitness_score(config, i).score))
            continue;
        values[1 + i] = r.results[taken++];
        all_numbers &= !isnan(values[1 + i]);
    }
    return all_numbers;
}

bool tt_formula_scores_explain(const tt_config *config, const double *values, tt_error *why)
{
    for (size_t i = 0, count = tt_fitness_score_count(config); i < count; i++) {
        const tt_score *score = tt_fitness_score(config, i).score;
        if (tt_score_is_formula(score) && isnan(values[1 + i])) {
            tt_error_set(why,
                         "[score.%s] has no value: it divides by zero, needs an empty detail "
                         "or is not finite",
                         score->name);
            return true;
        }
    }
    return false;
}

double tt_formula_score_foresee(const tt_config *config, const char *name)
{
    /* Every measurement is NaN here, so a result that is a number needed none. */
    reading r = {.config = config, .foreseeing = true};
    tt_error ignored;
    for (const tt_block *block = NULL;
         (block = tt_config_next(config, &tt_formula_score_table, block));)
        if (work_out(&r, block, &ignored) == TT_OK && strcmp(tt_block_name(block), name) == 0)
            return r.results[r.done - 1];
    return NAN;
}
