#include "app/viewer/editor.h"

#include <string.h>

#include "termitune/common/maths.h"

static int step_of(const json_t *edit)
{
    return (int)json_integer_value(json_object_get(edit, "step"));
}

static bool is_reset(const json_t *edit)
{
    return json_object_get(edit, "seed") != NULL;
}

/* Whether the world at step 0 may be another with the edit than without it. */
static bool changes_the_start(const json_t *edit)
{
    return is_reset(edit) || (step_of(edit) == 0 && json_object_get(edit, "set"));
}

/* The caller clears the plan, also after a failure. */
static tt_status plan_of(const tt_session *session, const json_t *edits, size_t count,
                         tt_edit_plan *plan, tt_error *error)
{
    TT_TRY(tt_edit_plan_start(session->base.experiment, session->base.seed, plan, error));
    for (size_t i = 0; i < count; i++)
        TT_TRY(tt_edit_plan_apply(plan, json_array_get(edits, i), &(bool){false}, error));
    return TT_OK;
}

static tt_status copy_plan(const tt_edit_plan *from, tt_edit_plan *to, tt_error *error)
{
    *to = (tt_edit_plan){.seed = from->seed};
    TT_TRY(tt_experiment_derive(from->seen, NULL, 0, "", &to->seen, error));
    return tt_experiment_derive(from->next, NULL, 0, "", &to->next, error);
}

/* Takes over the plan if all went well so far, and else frees it. */
static tt_status adopt(tt_session *session, tt_edit_plan *plan, tt_status status)
{
    tt_edit_plan_clear(status == TT_OK ? &session->plan : plan);
    if (status == TT_OK) {
        session->plan = *plan;
        session->edit_number++;
    }
    return status;
}

/* Brings the run to `step` under a plan that differs from the present one by `edit`. */
static tt_status rerun(tt_session *session, const tt_edit_plan *plan, const json_t *edit, int step,
                       tt_error *error)
{
    tt_run *run = &session->run;
    if (changes_the_start(edit)) {
        TT_TRY(tt_session_restart(session, plan, error));
    } else {
        TT_TRY(tt_run_rewind(run, plan, TT_MIN(step_of(edit), step), error));
        tt_run_forget_after(run, step_of(edit));
    }
    run->goal = step;
    tt_run_arrive(run);
    return TT_OK;
}

/* Whether the present trial could take the edit, which saves making a new one. */
static bool set_live(tt_run *run, json_t *values)
{
    const char *key;
    json_t *value;
    tt_sim *sim = tt_trial_sim(run->trial);
    json_object_foreach(values, key, value)
    {
        tt_slot slot;
        tt_error ignored;
        if (tt_config_find(tt_sim_config(sim), key, &slot, &ignored) != TT_OK ||
            !(slot.param->flags & TT_LIVE))
            continue;
        tt_run_forget_after(run, tt_sim_now(sim));
        if (tt_sim_set(sim, key, json_string_value(value), &ignored) != TT_OK)
            return false;
    }
    return true;
}

static tt_status apply(tt_session *session, json_t *edit, tt_edit_plan *plan, tt_error *error)
{
    bool overruled = false;
    int now = tt_run_now(&session->run);
    json_t *values = json_object_get(edit, "set");
    TT_TRY(copy_plan(&session->plan, plan, error));
    TT_TRY(tt_edit_plan_apply(plan, edit, &overruled, error));
    if (values && now > 0 && step_of(edit) == now && !overruled && set_live(&session->run, values))
        return TT_OK;
    return rerun(session, plan, edit, is_reset(edit) ? 0 : TT_MAX(now, step_of(edit)), error);
}

static tt_status append(tt_session *session, json_t *edit, tt_error *error)
{
    tt_edit_plan plan = {0};
    TT_TRY(adopt(session, &plan, apply(session, edit, &plan, error)));
    json_array_append(session->edits, edit);
    return TT_OK;
}

/* Frees `edit`, which has no step yet. */
static tt_status make(tt_session *session, json_t *edit, tt_error *error)
{
    tt_status status = json_object_set_new(edit, "step", json_integer(tt_run_now(&session->run)))
                           ? TT_FAIL_MEMORY(error)
                           : append(session, edit, error);
    json_decref(edit);
    if (status == TT_OK)
        json_array_clear(session->undone);
    return status;
}

tt_status tt_editor_set(tt_session *session, json_t *typed, tt_error *error)
{
    json_t *values;
    TT_TRY(tt_edit_tidy(&session->plan, tt_sim_config(tt_session_sim(session)), typed, &values,
                        error));
    return make(session, json_pack("{so}", "set", values), error);
}

/* `section` is a kind, or a kind with a dot and a name. */
static tt_status check_offered(const tt_sim *sim, const char *section, tt_error *error)
{
    const char *dot = strchr(section, '.');
    for (int m = 0, count = tt_sim_marker_count(sim); m < count; m++) {
        const char *kind = tt_sim_marker(sim, m).leads_to;
        if (kind && tt_keys_overlap(kind, section) && (!dot || tt_name_valid(dot + 1)))
            return TT_OK;
    }
    return TT_FAIL(error, TT_BAD_INPUT, "such a section can be added only in the file");
}

tt_status tt_editor_add(tt_session *session, const char *kind, const double at[3],
                        char name[TT_NAME_MAX], tt_error *error)
{
    char key[TT_KEY_MAX], place[TT_KEY_MAX];
    tt_slot slot;
    tt_error ignored;
    int number = 0;
    do {
        snprintf(name, TT_NAME_MAX, "new_%d", ++number);
        snprintf(key, sizeof key, "%.*s.%s.at", TT_NAME_MAX, kind, name);
    } while (tt_config_find(session->plan.next->config, key, &slot, &ignored) == TT_OK);
    *strrchr(key, '.') = '\0';
    TT_TRY(check_offered(tt_session_sim(session), key, error));
    snprintf(place, sizeof place, "%g %g %g", at[0], at[1], at[2]);
    return make(session, json_pack("{ss ss}", "add", key, "at", place), error);
}

tt_status tt_editor_reset(tt_session *session, uint32_t seed, tt_error *error)
{
    return make(session, json_pack("{sI}", "seed", (json_int_t)seed), error);
}

tt_status tt_editor_undo(tt_session *session, tt_error *error)
{
    size_t count = json_array_size(session->edits);
    if (count == 0)
        return TT_FAIL(error, TT_BAD_INPUT, "there is nothing to undo");
    json_t *edit = json_array_get(session->edits, count - 1);
    int step = is_reset(edit) ? step_of(edit) : tt_run_now(&session->run);
    tt_edit_plan plan;
    tt_status status = plan_of(session, session->edits, count - 1, &plan, error);
    if (status == TT_OK)
        status = rerun(session, &plan, edit, step, error);
    TT_TRY(adopt(session, &plan, status));
    json_array_append(session->undone, edit);
    json_array_remove(session->edits, count - 1);
    return TT_OK;
}

tt_status tt_editor_redo(tt_session *session, tt_error *error)
{
    size_t count = json_array_size(session->undone);
    if (count == 0)
        return TT_FAIL(error, TT_BAD_INPUT, "there is nothing to redo");
    TT_TRY(append(session, json_array_get(session->undone, count - 1), error));
    json_array_remove(session->undone, count - 1);
    return TT_OK;
}

static tt_status restart_with(tt_session *session, const json_t *edits, tt_edit_plan *plan,
                              tt_error *error)
{
    for (size_t i = 0; i < json_array_size(edits); i++) {
        const char *section = json_string_value(json_object_get(json_array_get(edits, i), "add"));
        if (section)
            TT_TRY(check_offered(tt_session_sim(session), section, error));
    }
    TT_TRY(plan_of(session, edits, json_array_size(edits), plan, error));
    return tt_session_restart(session, plan, error);
}

tt_status tt_editor_restore(tt_session *session, size_t kept, json_t *edits, tt_error *error)
{
    json_t *all = json_array();
    for (size_t i = 0; i < TT_MIN(kept, json_array_size(session->edits)); i++)
        json_array_append(all, json_array_get(session->edits, i));
    tt_edit_plan plan = {0};
    tt_status status = json_array_extend(all, edits) == 0
                           ? restart_with(session, all, &plan, error)
                           : TT_FAIL(error, TT_BAD_INPUT, "the request needs a list of edits");
    json_decref(status == TT_OK ? session->edits : all);
    TT_TRY(adopt(session, &plan, status));
    session->edits = all;
    json_array_clear(session->undone);
    return TT_OK;
}
