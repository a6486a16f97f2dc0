#include "app/viewer/edits.h"

#include <stdlib.h>
#include <string.h>

#include "common/formula/formula.h"
#include "formats/experiment/sections.h"
#include "sim/params.h"
#include "termitune/common/maths.h"

/* What a message about a value from the page starts with. */
#define ORIGIN "viewer"
#define OWN_CHANGE "change.viewer_"

bool tt_edit_shows(const tt_block *block)
{
    return !tt_section_is(block->section, TT_SECTION_HIDDEN) && !tt_edit_made(block->section);
}

bool tt_edit_allows(const tt_block *block, const tt_param *param)
{
    /* Other texts may name a file or a command. A formula can only compute. */
    bool is_free_text = param->type == TT_PARAM_TEXT && !(param->flags & TT_HOLDS_FORMULA);
    return tt_edit_shows(block) && param->type != TT_PARAM_PATH && !is_free_text;
}

bool tt_edit_made(const char *section)
{
    return strncmp(section, OWN_CHANGE, strlen(OWN_CHANGE)) == 0;
}

bool tt_keys_overlap(const char *a, const char *b)
{
    size_t shorter = TT_MIN(strlen(a), strlen(b));
    return strncmp(a, b, shorter) == 0 && strchr(".", a[shorter]) && strchr(".", b[shorter]);
}

static void drop_prefix(tt_error *error, const char *prefix)
{
    size_t length = strlen(prefix);
    char *text = error->message;
    if (strncmp(text, prefix, length) == 0 && strncmp(text + length, ": ", 2) == 0)
        memmove(text, text + length + 2, strlen(text + length + 2) + 1);
}

static tt_status tidy_value(tt_config *copy, const tt_config *running, const char *key,
                            const char *value, json_t *values, tt_error *error)
{
    tt_slot slot;
    tt_error ignored;
    TT_TRY(tt_config_find(copy, key, &slot, error));
    if (!tt_edit_allows(slot.block, slot.param))
        return TT_FAIL(error, TT_BAD_INPUT, "%s can be set only in the experiment file", key);
    char whole[2 * TT_KEY_MAX], text[TT_TEXT_MAX];
    snprintf(whole, sizeof whole, "%s.%s", slot.block->section, slot.param->key);
    if (slot.param->flags & TT_LIVE && !json_object_get(values, whole) &&
        tt_config_get(running, whole, text, &ignored) == TT_OK)
        TT_TRY(tt_config_set(copy, whole, text, error));
    TT_TRY(tt_config_set(copy, key, value, error));
    TT_TRY(tt_config_get(copy, whole, text, error));
    return json_object_set_new(values, whole, json_string(text)) ? TT_FAIL_MEMORY(error) : TT_OK;
}

static tt_status tidy_values(tt_config *copy, const tt_config *running, json_t *typed,
                             json_t *values, tt_error *error)
{
    const char *key;
    json_t *value;
    if (json_object_size(typed) == 0)
        return TT_FAIL(error, TT_BAD_INPUT, "the request needs a key and a value, as texts");
    json_object_foreach(typed, key, value)
    {
        tt_status status =
            json_is_string(value)
                ? tidy_value(copy, running, key, json_string_value(value), values, error)
                : TT_FAIL(error, TT_BAD_INPUT, "the request needs a key and a value, as texts");
        if (status != TT_OK) {
            drop_prefix(error, key);
            return status;
        }
    }
    return TT_OK;
}

tt_status tt_edit_tidy(const tt_edit_plan *plan, const tt_config *running, json_t *typed,
                       json_t **values, tt_error *error)
{
    tt_config *copy;
    *values = NULL;
    TT_TRY(tt_config_copy(plan->next->config, &copy, error));
    tt_status status = tidy_values(copy, running, typed, *values = json_object(), error);
    tt_config_destroy(copy);
    if (status != TT_OK) {
        json_decref(*values);
        *values = NULL;
    }
    return status;
}

static tt_status check_size(const tt_config *config, tt_error *error)
{
    const int *size = ((tt_world_params *)tt_config_values(config, "world", &tt_world_table))->size;
    if ((int64_t)size[0] * size[1] * size[2] > TT_MAX_VIEWED_POINTS)
        return TT_FAIL_KEY(error, "world", "size", "the viewer shows at most %d points",
                           TT_MAX_VIEWED_POINTS);
    return TT_OK;
}

tt_status tt_edit_plan_start(const tt_experiment *experiment, uint32_t seed, tt_edit_plan *plan,
                             tt_error *error)
{
    *plan = (tt_edit_plan){.seed = seed};
    TT_TRY(tt_experiment_need_world(experiment, error));
    TT_TRY(check_size(experiment->config, error));
    TT_TRY(tt_experiment_derive(experiment, NULL, 0, "", &plan->seen, error));
    return tt_experiment_derive(experiment, NULL, 0, "", &plan->next, error);
}

void tt_edit_plan_clear(tt_edit_plan *plan)
{
    tt_experiment_destroy(plan->seen);
    tt_experiment_destroy(plan->next);
    *plan = (tt_edit_plan){0};
}

/* An edit is the user's last word on a key, from its step on. */
static bool is_overruled(const tt_config *config, const char *section, const char *key, int step)
{
    const tt_change_params *change =
        tt_edit_made(section) ? tt_config_values(config, section, &tt_change_table) : NULL;
    return change && change->step >= step && tt_keys_overlap(change->key, key);
}

/* Replaces an experiment by one with further lines, and without the changes that an edit of `key`
 * at `step` overrules. */
static tt_status rewrite(tt_experiment **experiment, const char *key, int step,
                         const tt_override *lines, size_t count, bool *overruled, tt_error *error)
{
    const tt_settings *all = &(*experiment)->settings;
    tt_experiment kept = **experiment, *derived = NULL;
    kept.settings = (tt_settings){.items = calloc(all->count + 1, sizeof *all->items)};
    if (!kept.settings.items)
        return TT_FAIL_MEMORY(error);
    for (const tt_setting *item = all->items; item < all->items + all->count; item++)
        if (!is_overruled(kept.config, item->section, key, step))
            kept.settings.items[kept.settings.count++] = *item;
    *overruled |= kept.settings.count < all->count;
    tt_status status = tt_experiment_derive(&kept, lines, count, ORIGIN, &derived, error);
    free(kept.settings.items);
    if (status != TT_OK) {
        /* The message will stand beside the field. */
        drop_prefix(error, ORIGIN);
        drop_prefix(error, key);
        return status;
    }
    tt_experiment_destroy(*experiment);
    *experiment = derived;
    return TT_OK;
}

/* The experiment's own change would come after ours in this run, but before it in a replay. */
static tt_status check_no_rival(const tt_config *config, const char *key, int step, tt_error *error)
{
    for (const tt_block *block = NULL; (block = tt_config_next(config, &tt_change_table, block));) {
        const tt_change_params *change = block->values;
        if (!tt_edit_made(block->section) && change->step == step &&
            tt_keys_overlap(key, change->key))
            return TT_FAIL(error, TT_BAD_INPUT,
                           "[%s] sets this in the coming step; take that step first",
                           block->section);
    }
    return TT_OK;
}

static tt_status add_change(tt_edit_plan *plan, tt_override change, int step, bool *overruled,
                            tt_error *error)
{
    static const char *const names[] = {"step", "key", "value"};
    char keys[3][TT_KEY_MAX], when[16];
    TT_TRY(check_no_rival(plan->seen->config, change.key, step, error));
    long last = 0;
    for (const tt_block *block = NULL;
         (block = tt_config_next(plan->seen->config, &tt_change_table, block));)
        if (tt_edit_made(block->section))
            last = TT_MAX(last, strtol(block->section + strlen(OWN_CHANGE), NULL, 10));
    for (int i = 0; i < 3; i++)
        snprintf(keys[i], sizeof keys[i], OWN_CHANGE "%lu.%s", (unsigned long)last + 1, names[i]);
    snprintf(when, sizeof when, "%d", step);
    tt_override lines[] = {{keys[0], when}, {keys[1], change.key}, {keys[2], change.value}};
    return rewrite(&plan->seen, change.key, step, lines, TT_COUNT(lines), overruled, error);
}

static tt_status set_value(tt_edit_plan *plan, tt_override change, int step, bool *overruled,
                           tt_error *error)
{
    tt_slot slot;
    tt_error ignored;
    TT_TRY(rewrite(&plan->next, change.key, 0, &change, 1, &(bool){false}, error));
    TT_TRY(check_size(plan->next->config, error));
    /* A key that came with a strategy chosen since the last reset is not in the run yet. */
    if (tt_config_find(plan->seen->config, change.key, &slot, &ignored) != TT_OK)
        return TT_OK;
    if (step == 0)
        return rewrite(&plan->seen, change.key, 0, &change, 1, overruled, error);
    return slot.param->flags & TT_LIVE ? add_change(plan, change, step, overruled, error) : TT_OK;
}

/* An edit may come back from a page that kept it, so it is checked again. */
static tt_status set_values(tt_edit_plan *plan, json_t *typed, int step, bool *overruled,
                            tt_error *error)
{
    const char *key;
    json_t *values, *value;
    TT_TRY(tt_edit_tidy(plan, plan->next->config, typed, &values, error));
    tt_status status = TT_OK;
    json_object_foreach(values, key, value)
    {
        if (status == TT_OK)
            status = set_value(plan, (tt_override){key, json_string_value(value)}, step, overruled,
                               error);
    }
    json_decref(values);
    return status;
}

/* Nothing leads to it yet, so the run is the same as if it had been there from the start. */
static tt_status add_section(tt_edit_plan *plan, const char *section, const char *place,
                             tt_error *error)
{
    char key[TT_KEY_MAX];
    snprintf(key, sizeof key, "%s.at", section);
    tt_override line = {key, place};
    TT_TRY(rewrite(&plan->next, key, 0, &line, 1, &(bool){false}, error));
    return rewrite(&plan->seen, key, 0, &line, 1, &(bool){false}, error);
}

static tt_status reset(tt_edit_plan *plan, uint32_t seed, tt_error *error)
{
    tt_experiment_destroy(plan->seen);
    plan->seen = NULL;
    plan->seed = seed;
    return tt_experiment_derive(plan->next, NULL, 0, "", &plan->seen, error);
}

tt_status tt_edit_plan_apply(tt_edit_plan *plan, json_t *edit, bool *overruled, tt_error *error)
{
    json_int_t step = -1, seed = -1;
    json_t *values = NULL;
    const char *section = NULL, *place = NULL;
    if (json_unpack(edit, "{sI s?o s?s s?s s?I!}", "step", &step, "set", &values, "add", &section,
                    "at", &place, "seed", &seed) == 0 &&
        step >= 0 && step <= INT32_MAX) {
        if (values && !section && seed < 0)
            return set_values(plan, values, (int)step, overruled, error);
        if (section && place && !values && seed < 0)
            return add_section(plan, section, place, error);
        if (seed >= 0 && seed <= INT32_MAX && !values && !section)
            return reset(plan, (uint32_t)seed, error);
    }
    return TT_FAIL(error, TT_BAD_INPUT, "the viewer cannot read that edit");
}
