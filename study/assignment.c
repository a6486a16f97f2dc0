#include "study/assignment.h"

#include <ctype.h>
#include <string.h>

#include "common/nearest.h"
#include "study/objective/values.h"
#include "termitune/common/maths.h"

tt_status tt_setting_split(const char *text, char key[TT_KEY_MAX], const char **value,
                           tt_error *error)
{
    text += strspn(text, " ");
    const char *equals = strchr(text, '=');
    size_t length = strcspn(text, " =");
    if (!equals || length == 0 || length >= TT_KEY_MAX ||
        text + length + strspn(text + length, " ") != equals)
        return TT_FAIL(error, TT_BAD_INPUT, "'%.200s' is not KEY=VALUE", text);
    for (size_t i = 0; i < length; i++)
        key[i] = (char)tolower((unsigned char)text[i]);
    key[length] = '\0';
    *value = equals + 1 + strspn(equals + 1, " ");
    return TT_OK;
}

static size_t place_of(const tt_assignment *assignment, const char *key)
{
    size_t place = 0;
    while (place < assignment->count && strcmp(assignment->keys[place], key) != 0)
        place++;
    return place;
}

tt_status tt_assign(tt_assignment *assignment, const char *key, const char *value, tt_error *error)
{
    if (!*value)
        return TT_OK;
    size_t place = place_of(assignment, key);
    if (place == TT_ASSIGNED_MAX)
        return TT_FAIL(error, TT_BAD_INPUT, "more than %d keys are set at once", TT_ASSIGNED_MAX);
    if (strlen(key) >= TT_KEY_MAX || strlen(value) >= TT_GENE_TEXT_MAX)
        return TT_FAIL(error, TT_BAD_INPUT, "%.200s: the key or its value is too long", key);
    assignment->keys[place] = memmove(assignment->key_texts[place], key, strlen(key) + 1);
    assignment->values[place] = memmove(assignment->value_texts[place], value, strlen(value) + 1);
    assignment->count = TT_MAX(assignment->count, place + 1);
    return TT_OK;
}

tt_status tt_assign_scenario(tt_assignment *assignment, const tt_scenario *scenario,
                             tt_error *error)
{
    for (size_t i = 0; i < scenario->count; i++)
        TT_TRY(tt_assign(assignment, scenario->keys[i], scenario->values[i], error));
    return TT_OK;
}

const char *tt_assigned(const tt_assignment *assignment, const char *key)
{
    size_t place = place_of(assignment, key);
    return place < assignment->count ? assignment->values[place] : NULL;
}

static tt_status check_names(const tt_assignment *assignment, const tt_space *space,
                             tt_error *error)
{
    for (size_t i = 0; i < tt_space_count(space); i++) {
        const tt_gene *gene = tt_space_gene(space, i);
        const char *text = tt_assigned(assignment, gene->key);
        char room[TT_NUMBER_MAX];
        if (text)
            TT_TRY(tt_gene_plain(gene, text, room, &text, error));
    }
    return TT_OK;
}

tt_status tt_assignment_check(const tt_assignment *assignment, const tt_experiment *experiment,
                              tt_error *error)
{
    if (experiment->external)
        return check_names(assignment, experiment->space, error);
    tt_config *config = NULL;
    tt_status status = tt_config_copy(experiment->config, &config, error);
    for (size_t i = 0; i < assignment->count && status == TT_OK; i++)
        status = tt_config_set(config, assignment->keys[i], assignment->values[i], error);
    tt_config_destroy(config);
    return status;
}

void tt_assignment_job(const tt_assignment *assignment, uint32_t experiment, uint32_t seed,
                       tt_job *job)
{
    job->experiment = experiment;
    job->seed = seed;
    job->count = assignment->count;
    job->keys = assignment->keys;
    job->values = assignment->values;
}

const char *tt_objective_default(const tt_experiment *experiment, const char *name)
{
    char key[2 * TT_KEY_MAX];
    snprintf(key, sizeof key, "values.%s", name);
    const tt_setting *setting = tt_settings_find(&experiment->settings, key);
    return setting ? setting->value : NULL;
}

static tt_status visit_names(const tt_experiment *experiment, tt_key_visitor *visit, void *context,
                             tt_error *error)
{
    for (size_t i = 0; i < tt_space_count(experiment->space); i++)
        TT_TRY(visit(context, tt_space_gene(experiment->space, i)->key, error));
    for (size_t i = 0; i < experiment->settings.count; i++) {
        const tt_setting *setting = &experiment->settings.items[i];
        if (*setting->name && strcmp(setting->section, "values") == 0 &&
            tt_objective_default(experiment, setting->name) == setting->value &&
            tt_space_find(experiment->space, setting->name) < 0)
            TT_TRY(visit(context, setting->name, error));
    }
    return TT_OK;
}

tt_status tt_keys_visit(const tt_experiment *experiment, tt_key_visitor *visit, void *context,
                        tt_error *error)
{
    static const char *const parts[] = {"", ".x", ".y", ".z"};
    if (experiment->external)
        return visit_names(experiment, visit, context, error);
    for (size_t i = 0; i < tt_config_count(experiment->config); i++) {
        const tt_block *block = tt_config_block(experiment->config, i);
        for (size_t row = 0; row < block->table->count; row++) {
            const tt_param *param = &block->table->rows[row];
            for (size_t part = 0; part < (tt_param_has_parts(param) ? TT_COUNT(parts) : 1);
                 part++) {
                char key[2 * TT_KEY_MAX];
                snprintf(key, sizeof key, "%s.%s%s", block->section, param->key, parts[part]);
                TT_TRY(visit(context, key, error));
            }
        }
    }
    return TT_OK;
}

static tt_status offer(void *nearest, const char *key, tt_error *error)
{
    (void)error;
    tt_nearest_offer(nearest, key);
    return TT_OK;
}

tt_status tt_keys_check(const tt_experiment *experiment, const char *key, tt_error *error)
{
    TT_TRY(tt_experiment_check_variable(experiment, key, error));
    tt_nearest nearest = {.typed = key};
    TT_TRY(tt_keys_visit(experiment, offer, &nearest, error));
    if (strcmp(nearest.best, key) != 0)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "'%s' is in neither [search] nor [values]; the nearest "
                       "is '%s'",
                       key, nearest.best);
    return TT_OK;
}
