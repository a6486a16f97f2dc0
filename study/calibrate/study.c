/* A calibration as a study. */
#include <string.h>

#include "common/file.h"
#include "common/notice.h"
#include "common/record.h"
#include "formats/experiment/versions.h"
#include "study/calibrate/runs.h"
#include "study/calibrate/tables.h"
#include "study/kind.h"
#include "study/notes.h"
#include "study/objective/check.h"
#include "termitune/common/maths.h"
#include "termitune/common/number.h"
#include "termitune/study/calibrate.h"

static void advise_on_runs(const tt_callbacks *callbacks, const tt_calibration *c)
{
    size_t fewest = TT_PARTICLE_RUNS_MAX;
    for (size_t i = 0; i < c->data.count; i++)
        fewest = TT_MIN(fewest, c->data.points[i].replicates);
    if (c->runs == 1 && fewest > 1)
        tt_inform(callbacks,
                  "Means of %zu or more replicates are compared with single runs, which errs on "
                  "the wide side. --runs %zu with %zu times the budget may narrow the intervals.",
                  fewest, fewest, fewest);
}

static void advise(const tt_cluster *cluster, const tt_calibration *c)
{
    const tt_callbacks *callbacks = tt_cluster_callbacks(cluster);
    for (size_t i = 0; i < c->data.note_count; i++)
        tt_warn(callbacks, "%s", c->data.notes[i]);
    if (c->problem->limit_count)
        tt_warn(callbacks, "A calibration heeds a [limit.NAME] only if it is on keys alone, not on "
                           "what a run measures.");
    if (!tt_cluster_setup(cluster)->fitness)
        tt_objective_warn(c->experiment, callbacks);
    advise_on_runs(callbacks, c);
    char text[TT_TEXT_MAX];
    tt_error ignored;
    double steps = 0;
    int last = c->data.observables[c->data.observable_count - 1].step;
    if (tt_config_get(c->experiment->config, "world.steps", text, &ignored) == TT_OK &&
        tt_number_parse(text, &steps) && steps > 1.25 * last)
        tt_inform(callbacks,
                  "The data end at step %d of %s, so --set world.steps=%d would be faster.", last,
                  text, last);
}

static tt_status begin(const tt_cluster *cluster, const tt_calibrate_def *def, tt_calibration *c,
                       tt_error *error)
{
    char name[TT_PATH_MAX];
    snprintf(name, sizeof name, "%s-calibration", def->experiment->name);
    TT_TRY(tt_calibration_draft(c, def->experiment, def->data, def->runs ? (size_t)def->runs : 1,
                                error));
    TT_TRY(tt_cluster_check_program(cluster, c->experiment, error));
    advise(cluster, c);
    TT_TRY(tt_folder_create(tt_cluster_setup(cluster), def->out, name, tt_study_calibrate.name,
                            &c->folder, error));
    return tt_calibration_store(c, def->data, error);
}

/* A new calibration too runs from what its folder holds, so that a resumed one cannot differ. */
static tt_status load(tt_study *study, tt_error *error)
{
    tt_calibration *c = study->state;
    study->folder = c->folder;
    TT_TRY(tt_calibration_load(c, error));
    return tt_experiment_check_parts(c->experiment, TT_PARTS_MEASURING, error);
}

static tt_status start(tt_study *study, const void *given, tt_error *error)
{
    tt_calibration *c = study->state;
    tt_calibrate_def def;
    TT_TRY(TT_RECORD_COPY(tt_calibrate_def, &def, given, error));
    if (!def.experiment || !def.data || def.runs < 0 || def.runs > TT_PARTICLE_RUNS_MAX)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "a calibration needs an experiment, a file of data, and 1 to %d runs a "
                       "particle",
                       TT_PARTICLE_RUNS_MAX);
    TT_TRY(begin(study->cluster, &def, c, error));
    tt_folder *folder = c->folder;
    c->folder = NULL;
    tt_calibration_clear(c);
    c->folder = folder;
    return load(study, error);
}

/* The fresh runs were drawn from the posterior that the larger budget will replace. */
static tt_status raise_budget(tt_calibration *c, size_t budget, tt_error *error)
{
    static const char *const outdated[] = {"predictions.csv", "predictions.csv.waiting", "fit.csv"};
    if (budget < c->budget)
        return TT_FAIL(error, TT_BAD_INPUT, "%s has a budget of %zu, which can only be raised",
                       tt_folder_path(c->folder), c->budget);
    TT_TRY(tt_calibration_set_budget(c, budget, error));
    for (size_t i = 0; i < TT_COUNT(outdated); i++)
        TT_TRY(tt_file_remove(tt_folder_path(c->folder), outdated[i], error));
    TT_TRY(tt_note_set_number(c->folder, "budget", (double)budget, error));
    TT_TRY(tt_folder_set(c->folder, "state", "unfinished", error));
    return tt_folder_save(c->folder, NULL, error);
}

static tt_status resume(tt_study *study, const char *path, const tt_resume_def *def,
                        tt_error *error)
{
    tt_calibration *c = study->state;
    if (def->repeats)
        return TT_FAIL(error, TT_BAD_INPUT, "%s is a calibration, which has no repeats", path);
    TT_TRY(tt_folder_open(tt_cluster_setup(study->cluster), path, &c->folder, error));
    TT_TRY(load(study, error));
    TT_TRY(tt_cluster_check_program(study->cluster, c->experiment, error));
    size_t budget = (size_t)def->budget;
    return budget && budget != c->budget ? raise_budget(c, budget, error) : TT_OK;
}

static tt_status conclude(tt_study *study, tt_error *error)
{
    tt_calibration *c = study->state;
    size_t genes = tt_space_count(c->problem->space);
    tt_inform(tt_cluster_callbacks(study->cluster),
              "Calibrating %zu key%s to %zu measurement%s with %zu evaluations, into %s", genes,
              genes == 1 ? "" : "s", c->data.count, c->data.count == 1 ? "" : "s", c->budget,
              tt_study_path(study));
    tt_status status = tt_calibration_run(c, study->cluster, &study->dead_end, error);
    tt_error later;
    bool written = false;
    if (status == TT_OK)
        status = tt_inference_write(c, &written, error);
    else if (status == TT_STOPPED)
        tt_inference_write(c, &written, &later);
    study->answer = written ? "estimates.csv" : NULL;
    return tt_note_ending(c->folder, study->cluster, status, error);
}

static void clear(void *state)
{
    tt_calibration_clear(state);
}

static const char *answer_of(const tt_folder *folder)
{
    (void)folder;
    return "estimates.csv";
}

static const tt_renewal renewal = {
    .parts = TT_PARTS_MEASURING, .defining = "data.csv", .answer = answer_of};

const tt_study_kind tt_study_calibrate = {
    .name = "calibrate",
    .state_size = sizeof(tt_calibration),
    .start = start,
    .resume = resume,
    .conclude = conclude,
    .clear = clear,
    .renewal = &renewal,
};

tt_status tt_calibrate_create(tt_cluster *cluster, const tt_calibrate_def *def, tt_study **study,
                              tt_error *error)
{
    return tt_study_start(&tt_study_calibrate, cluster, def, study, error);
}
