#include "app/viewer/edits.h"

#include <inttypes.h>
#include <string.h>

#include "common/formula/formula.h"
#include "formats/experiment/sections.h"
#include "sim/params.h"
#include "termitune/common/maths.h"

/* What a message about a value from the page starts with. */
#define ORIGIN "viewer"

bool tt_edit_shows(const tt_block *block)
{
    return !tt_section_is(block->section, TT_SECTION_HIDDEN);
}

bool tt_edit_allows(const tt_block *block, const tt_param *param)
{
    /* Other texts may name a file or a command. A formula can only compute. */
    bool is_free_text = param->type == TT_PARAM_TEXT && !(param->flags & TT_HOLDS_FORMULA);
    return tt_edit_shows(block) && param->type != TT_PARAM_PATH && !is_free_text;
}

/* Rewrites a typed value as the experiment's writer would, so nothing else reaches a file. */
static tt_status tidy(const tt_config *config, const char *key, const char *value,
                      char text[TT_TEXT_MAX], tt_error *error)
{
    tt_config *copy;
    TT_TRY(tt_config_copy(config, &copy, error));
    tt_status status = tt_config_set(copy, key, value, error);
    if (status == TT_OK)
        status = tt_config_get(copy, key, text, error);
    tt_config_destroy(copy);
    return status;
}

static tt_status derive_change(const tt_run *run, tt_override change, tt_experiment **seen,
                               tt_error *error)
{
    static const char *const names[] = {"step", "key", "value"};
    char keys[3][TT_KEY_MAX], step[16];
    /* An experiment that the viewer saved has such changes already. */
    for (int number = run->change_count + 1;; number++) {
        for (int i = 0; i < 3; i++)
            snprintf(keys[i], sizeof keys[i], "change.viewer_%d.%s", number, names[i]);
        if (!tt_settings_find(&run->seen->settings, keys[1]))
            break;
    }
    snprintf(step, sizeof step, "%d", tt_sim_now(tt_trial_sim(run->trial)));
    tt_override lines[] = {{keys[0], step}, {keys[1], change.key}, {keys[2], change.value}};
    return tt_experiment_derive(run->seen, lines, TT_COUNT(lines), ORIGIN, seen, error);
}

/* The experiment's own change would come after ours in this run, but before it in a replay. */
static tt_status check_no_rival(const tt_run *run, const char *key, tt_error *error)
{
    int now = tt_sim_now(tt_trial_sim(run->trial));
    const tt_config *config = run->start->config;
    for (const tt_block *block = NULL; (block = tt_config_next(config, &tt_change_table, block));) {
        const tt_change_params *change = block->values;
        size_t shorter = TT_MIN(strlen(key), strlen(change->key));
        if (change->step == now && strncmp(key, change->key, shorter) == 0)
            return TT_FAIL(error, TT_BAD_INPUT,
                           "[%s] sets this in the coming step; take that step first",
                           block->section);
    }
    return TT_OK;
}

static tt_status change_now(tt_run *run, tt_override change, tt_error *error)
{
    TT_TRY(check_no_rival(run, change.key, error));
    tt_experiment *seen;
    TT_TRY(derive_change(run, change, &seen, error));
    tt_status status = tt_sim_set(tt_trial_sim(run->trial), change.key, change.value, error);
    tt_experiment_destroy(status == TT_OK ? run->seen : seen);
    if (status == TT_OK) {
        run->seen = seen;
        run->change_count++;
    }
    return status;
}

/* A key that came with a strategy chosen since the last reset is not in the run yet. */
static bool is_live(const tt_sim *sim, const char *key)
{
    tt_slot slot;
    tt_error ignored;
    return tt_config_find(tt_sim_config(sim), key, &slot, &ignored) == TT_OK &&
           (slot.param->flags & TT_LIVE);
}

static tt_status apply(tt_session *session, tt_override change, tt_error *error)
{
    const tt_sim *sim = tt_session_sim(session);
    tt_experiment *before = session->next, *after;
    TT_TRY(tt_experiment_derive(before, &change, 1, ORIGIN, &after, error));
    session->next = after;
    tt_status status = tt_session_check_size(after->config, error);
    if (status == TT_OK && tt_sim_now(sim) == 0)
        status = tt_session_reset(session, tt_sim_seed(sim), error);
    else if (status == TT_OK && is_live(sim, change.key))
        status = change_now(&session->run, change, error);
    if (status != TT_OK)
        session->next = before;
    tt_experiment_destroy(status == TT_OK ? before : after);
    session->edit_number++;
    return status;
}

static void drop_prefix(tt_error *error, const char *prefix)
{
    size_t length = strlen(prefix);
    char *text = error->message;
    if (strncmp(text, prefix, length) == 0 && strncmp(text + length, ": ", 2) == 0)
        memmove(text, text + length + 2, strlen(text + length + 2) + 1);
}

tt_status tt_edit_set(tt_session *session, const char *key, const char *value, tt_error *error)
{
    tt_slot slot;
    TT_TRY(tt_config_find(session->next->config, key, &slot, error));
    if (!tt_edit_allows(slot.block, slot.param))
        return TT_FAIL(error, TT_BAD_INPUT, "%s can be set only in the experiment file", key);
    char text[TT_TEXT_MAX];
    tt_status status = tidy(session->next->config, key, value, text, error);
    if (status == TT_OK)
        status = apply(session, (tt_override){key, text}, error);
    if (status != TT_OK) {
        /* The message will stand beside the field. */
        drop_prefix(error, ORIGIN);
        drop_prefix(error, key);
    }
    return status;
}

tt_status tt_edit_write_experiment(const tt_session *session, FILE *out, tt_error *error)
{
    const tt_sim *sim = tt_session_sim(session);
    int now = tt_sim_now(sim);
    char steps[16];
    snprintf(steps, sizeof steps, "%d", now > 0 ? now : tt_sim_last_step(sim));
    if (now > 0)
        fprintf(out,
                "# `termitune run FILE --seed %" PRIu32 "` replays what the viewer showed at step "
                "%d,\n# and ends in the state_hash %016" PRIx64 ".\n\n",
                tt_sim_seed(sim), now, tt_sim_hash(sim));
    tt_write_options options = {.overrides = &(tt_override){"world.steps", steps},
                                .override_count = 1};
    return tt_experiment_write(session->run.seen, &options, out, error);
}
