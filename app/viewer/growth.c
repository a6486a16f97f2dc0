#include "app/viewer/growth.h"

#include <string.h>

#include "termitune/common/maths.h"

static bool is_offered(const tt_sim *sim, const char *kind)
{
    for (int m = 0, count = tt_sim_marker_count(sim); m < count; m++) {
        tt_marker marker = tt_sim_marker(sim, m);
        if (marker.leads && strcmp(marker.leads_to, kind) == 0)
            return true;
    }
    return false;
}

static void choose_name(const tt_config *config, const char *kind, char name[TT_NAME_MAX],
                        char key[TT_KEY_MAX])
{
    tt_slot slot;
    tt_error ignored;
    int number = 0;
    do {
        snprintf(name, TT_NAME_MAX, "new_%d", ++number);
        snprintf(key, TT_KEY_MAX, "%s.%s.at", kind, name);
    } while (tt_config_find(config, key, &slot, &ignored) == TT_OK);
}

static tt_status copy_value(const tt_block *block, const tt_param *param, tt_sim *to,
                            tt_error *error)
{
    char key[2 * TT_KEY_MAX], wanted[TT_TEXT_MAX], present[TT_TEXT_MAX];
    snprintf(key, sizeof key, "%s.%s", block->section, param->key);
    tt_param_format(param, TT_WHOLE, block->values, wanted);
    TT_TRY(tt_config_get(tt_sim_config(to), key, present, error));
    return strcmp(wanted, present) == 0 ? TT_OK : tt_sim_set(to, key, wanted, error);
}

/* One value may be valid only after another, as the ends of a range are, so it goes round again
 * while fewer are refused each time. */
static tt_status copy_live_values(const tt_config *from, tt_sim *to, tt_error *error)
{
    for (size_t before = SIZE_MAX, refused = 0;; before = refused, refused = 0) {
        for (size_t b = 0; b < tt_config_count(from); b++) {
            const tt_block *block = tt_config_block(from, b);
            for (size_t row = 0; row < block->table->count; row++)
                refused += block->table->rows[row].flags & TT_LIVE &&
                           copy_value(block, &block->table->rows[row], to, error) != TT_OK;
        }
        if (refused == 0 || refused >= before)
            return refused == 0 ? TT_OK : TT_BAD_INPUT;
    }
}

/* Both trials list the same arrays in the same order, so the names need no storing. */
static tt_status tape_array(tt_archive *archive, const char *name, tt_element element, size_t count,
                            void *data, tt_error *error)
{
    size_t size = element == TT_U8 ? 1 : element == TT_I64 || element == TT_F64 ? 8 : 4;
    size_t done = archive->loading ? fread(data, size, count, archive->context)
                                   : fwrite(data, size, count, archive->context);
    return done == count ? TT_OK : TT_FAIL(error, TT_FAILED, "cannot carry over %s", name);
}

static tt_status play_tape(tt_trial *from, tt_trial *to, FILE *tape, tt_error *error)
{
    const tt_config *config = tt_sim_config(tt_trial_sim(from));
    TT_TRY(tt_trial_transfer(from, &(tt_archive){false, tape_array, tape}, error));
    rewind(tape);
    /* Before, so that what is loaded fits the values; after, as loading replays timed changes. */
    TT_TRY(copy_live_values(config, tt_trial_sim(to), error));
    TT_TRY(tt_trial_transfer(to, &(tt_archive){true, tape_array, tape}, error));
    return copy_live_values(config, tt_trial_sim(to), error);
}

static tt_status carry_over(const tt_session *session, const tt_experiment *start, tt_trial **trial,
                            tt_error *error)
{
    tt_sim_def def = tt_sim_def_default(start->config);
    def.inputs = &start->inputs;
    def.seed = tt_sim_seed(tt_session_sim(session));
    def.kernels = session->kernels;
    TT_TRY(tt_trial_create(&def, trial, error));
    FILE *tape = tmpfile();
    if (!tape)
        return TT_FAIL(error, TT_FAILED, "cannot make a temporary file");
    tt_status status = play_tape(session->run.trial, *trial, tape, error);
    fclose(tape);
    return status;
}

tt_status tt_growth_add(tt_session *session, const char *kind, const double at[3],
                        char name[TT_NAME_MAX], tt_error *error)
{
    if (!is_offered(tt_session_sim(session), kind))
        return TT_FAIL(error, TT_BAD_INPUT, "such a section can be added only in the file");
    char key[TT_KEY_MAX], place[TT_KEY_MAX];
    choose_name(session->next->config, kind, name, key);
    snprintf(place, sizeof place, "%g %g %g", at[0], at[1], at[2]);

    tt_experiment **old[] = {&session->run.start, &session->run.seen, &session->next};
    tt_experiment *grown[TT_COUNT(old)] = {0};
    tt_trial *trial = NULL;
    tt_status status = TT_OK;
    for (size_t i = 0; i < TT_COUNT(old) && status == TT_OK; i++)
        status = tt_experiment_derive(*old[i], &(tt_override){key, place}, 1, "viewer", &grown[i],
                                      error);
    if (status == TT_OK)
        status = carry_over(session, grown[0], &trial, error);
    tt_trial_destroy(status == TT_OK ? session->run.trial : trial);
    for (size_t i = 0; i < TT_COUNT(old); i++)
        tt_experiment_destroy(status == TT_OK ? *old[i] : grown[i]);
    TT_TRY(status);
    for (size_t i = 0; i < TT_COUNT(old); i++)
        *old[i] = grown[i];
    session->run.trial = trial;
    session->edit_number++;
    return TT_OK;
}
