#include "study/compare/conditions.h"

#include <fnmatch.h>
#include <math.h>
#include <string.h>

#include "optimizer/steps.h"
#include "termitune/common/maths.h"
#include "termitune/common/number.h"

const char *const tt_default_conditions[] = {
    "pheromone.*.wind.x=0.01",
    "caste.*.count=x0.5",
    "caste.*.count=x2",
    "caste.*.sensor_noise=0.1",
    NULL,
};

const char *tt_condition_title(const char *condition)
{
    static const char *const titles[] = {"wind", "half the swarm", "twice the swarm",
                                         "sensor noise"};
    for (size_t i = 0; i < TT_COUNT(titles); i++)
        if (strcmp(condition, tt_default_conditions[i]) == 0)
            return titles[i];
    return condition;
}

tt_status tt_assign_number(tt_assignment *assignment, const tt_experiment *experiment,
                           const char *key, double value, tt_error *error)
{
    int place = tt_space_find(experiment->space, key);
    const tt_gene *gene = place < 0 ? NULL : tt_space_gene(experiment->space, (size_t)place);
    bool whole = gene && tt_gene_is_whole(gene);
    if (!experiment->external) {
        tt_slot slot;
        TT_TRY(tt_config_find(experiment->config, key, &slot, error));
        value = TT_CLAMP(value, slot.param->min, slot.param->max);
        whole = slot.param->type == TT_PARAM_INT || slot.param->type == TT_PARAM_SIZE;
    }
    char text[TT_NUMBER_MAX];
    return tt_assign(assignment, key, tt_number_format(whole ? round(value) : value, text), error);
}

typedef struct change {
    const tt_experiment *experiment;
    tt_assignment *assignment;
    char pattern[TT_KEY_MAX];
    const char *value;
    size_t matches;
} change;

static tt_status scale(const change *change, const char *key, double factor, tt_error *error)
{
    char own[TT_TEXT_MAX];
    const char *text = tt_assigned(change->assignment, key);
    if (!text && change->experiment->external) {
        text = tt_objective_default(change->experiment, key);
    } else if (!text) {
        TT_TRY(tt_config_get(change->experiment->config, key, own, error));
        text = own;
    }
    double value = 0;
    if (!text || !tt_number_parse(text, &value))
        return TT_FAIL(error, TT_BAD_INPUT, "%s has no number to multiply", key);
    return tt_assign_number(change->assignment, change->experiment, key, value * factor, error);
}

static tt_status change_if_matching(void *context, const char *key, tt_error *error)
{
    change *change = context;
    if (fnmatch(change->pattern, key, 0) != 0)
        return TT_OK;
    change->matches++;
    TT_TRY(tt_experiment_check_variable(change->experiment, key, error));
    double factor = 0;
    if (change->value[0] == 'x' && tt_number_parse(change->value + 1, &factor))
        return scale(change, key, factor, error);
    return tt_assign(change->assignment, key, change->value, error);
}

static tt_status apply_one(change *change, const char *text, tt_error *error)
{
    TT_TRY(tt_setting_split(text, change->pattern, &change->value, error));
    if (!*change->value)
        return TT_FAIL(error, TT_BAD_INPUT, "%s has no value", change->pattern);
    TT_TRY(tt_keys_visit(change->experiment, change_if_matching, change, error));
    if (change->matches)
        return TT_OK;
    if (!strchr(change->pattern, '*'))
        TT_TRY(tt_experiment_check_variable(change->experiment, change->pattern, error));
    return TT_FAIL(error, TT_BAD_INPUT,
                   change->experiment->external ? "'%s' is in neither [search] nor [values]"
                                                : "no key matches '%s'",
                   change->pattern);
}

tt_status tt_condition_apply(const char *condition, const tt_experiment *experiment,
                             tt_assignment *assignment, tt_error *error)
{
    for (const char *at = condition;; at++) {
        char text[TT_TEXT_MAX];
        size_t length = strcspn(at, ",");
        snprintf(text, sizeof text, "%.*s", (int)length, at);
        TT_TRY(
            apply_one(&(change){.experiment = experiment, .assignment = assignment}, text, error));
        at += length;
        if (!*at)
            return TT_OK;
    }
}
