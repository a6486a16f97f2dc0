#include <stdlib.h>
#include <string.h>

#include "common/record.h"
#include "study/kind.h"
#include "study/objective/objective.h"

static const tt_study_kind *const kinds[] = {
    &tt_study_run_seeds,
    &tt_study_evolve,
    &tt_study_sweep,
    &tt_study_compare,
    &tt_study_calibrate,
    &tt_study_design,
    NULL,
};

tt_status tt_study_kind_of(const char *path, const tt_study_kind **kind, tt_error *error)
{
    tt_folder *folder = NULL;
    TT_TRY(tt_folder_look(path, &folder, error));
    const char *name = tt_folder_get(folder, "command");
    const tt_study_kind *const *found = kinds;
    while (*found && strcmp((*found)->name, name) != 0)
        found++;
    const char *flaw = tt_folder_get(folder, "void");
    if (!(*kind = *flaw ? NULL : *found) && *flaw)
        tt_error_set(error, "%s: %s", path, flaw);
    else if (!*kind)
        tt_error_set(error, "%s was written by `%s`, which this version does not know", path, name);
    tt_folder_close(folder);
    return *kind ? TT_OK : TT_BAD_INPUT;
}

static tt_status check_rank(const tt_cluster *cluster, tt_error *error)
{
    if (tt_cluster_rank(cluster) == 0)
        return TT_OK;
    return TT_FAIL(error, TT_BAD_INPUT,
                   "only rank 0 runs a study; the others call tt_cluster_serve");
}

static tt_status allocate(const tt_study_kind *kind, tt_cluster *cluster, tt_study **study,
                          tt_error *error)
{
    void *state = calloc(1, kind->state_size + 1);
    if (!state || !(*study = malloc(sizeof **study))) {
        free(state);
        return TT_FAIL_MEMORY(error);
    }
    **study = (tt_study){.kind = kind, .cluster = cluster, .state = state};
    tt_cluster_begin_study(cluster);
    return TT_OK;
}

static tt_status settle(tt_status status, tt_study **study)
{
    if (status != TT_OK) {
        tt_study_destroy(*study);
        *study = NULL;
    }
    return status;
}

tt_status tt_study_start(const tt_study_kind *kind, tt_cluster *cluster, const void *def,
                         tt_study **study, tt_error *error)
{
    *study = NULL;
    TT_TRY(check_rank(cluster, error));
    TT_TRY(allocate(kind, cluster, study, error));
    return settle(kind->start(*study, def, error), study);
}

static tt_status resume(tt_study *study, const char *path, tt_resume_def *def, tt_error *error)
{
    const tt_renewal *renewal = study->kind->renewal;
    if (renewal)
        TT_TRY(tt_folder_renew(tt_cluster_setup(study->cluster), path, renewal, def, &study->folder,
                               error));
    study->is_history = study->folder != NULL;
    return study->is_history ? TT_OK : study->kind->resume(study, path, def, error);
}

tt_status tt_study_open(tt_cluster *cluster, const char *path, const tt_resume_def *def,
                        tt_study **study, tt_error *error)
{
    *study = NULL;
    tt_resume_def changes;
    const tt_study_kind *kind = NULL;
    TT_TRY(check_rank(cluster, error));
    TT_TRY(TT_RECORD_COPY(tt_resume_def, &changes, def, error));
    if (changes.budget < 0 || changes.repeats < 0)
        return TT_FAIL(error, TT_BAD_INPUT, "a budget or a number of repeats cannot be negative");
    TT_TRY(tt_study_kind_of(path, &kind, error));
    TT_TRY(allocate(kind, cluster, study, error));
    (*study)->no_report = changes.no_report;
    return settle(resume(*study, path, &changes, error), study);
}

/* The rows stay for the user to look at, but no command may take them for results. */
static void mark_void(tt_study *study, const char *reason)
{
    tt_error ignored;
    study->dead_end = true;
    study->answer = NULL;
    tt_file_remove(tt_study_path(study), "best.csv", &ignored);
    tt_file_remove(tt_study_path(study), "best.ini", &ignored);
    if (tt_folder_set(study->folder, "void", reason, &ignored) == TT_OK)
        tt_folder_save(study->folder, NULL, &ignored);
}

tt_status tt_study_run(tt_study *study, tt_error *error)
{
    if (study->has_run)
        return TT_FAIL(error, TT_BAD_INPUT, "this study has run; open its folder again to go on");
    study->has_run = true;
    if (study->is_history) {
        study->answer = study->kind->renewal->answer(study->folder);
        return TT_OK;
    }
    tt_status status = study->kind->conclude(study, error);
    if (status == TT_FAILED && strcmp(error->key, TT_OUT_OF_STEP) == 0)
        mark_void(study, error->message);
    return status;
}

void tt_study_destroy(tt_study *study)
{
    if (!study)
        return;
    if (study->is_history)
        tt_folder_close(study->folder);
    else if (study->kind->clear)
        study->kind->clear(study->state);
    free(study->state);
    free(study);
}

const char *tt_study_path(const tt_study *study)
{
    return tt_folder_path(study->folder);
}

const char *tt_study_answer(const tt_study *study)
{
    return study->answer;
}
