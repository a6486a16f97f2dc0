/* A sweep as a study. */
#include <stdlib.h>
#include <string.h>

#include "common/file.h"
#include "common/notice.h"
#include "common/record.h"
#include "formats/experiment/data.h"
#include "formats/experiment/versions.h"
#include "study/kind.h"
#include "study/notes.h"
#include "study/objective/check.h"
#include "study/problem.h"
#include "study/sweep/sweep.h"

/* The sets stay in memory until all is checked, since bad input must write nothing. */
typedef struct draft {
    tt_sweep_def def;
    tt_sweep_sets_def wanted;
    tt_problem *problem;
    char *text;
    size_t size;
    size_t *sets;
} draft;

static tt_status choose_sets(const tt_sweep_def *def, tt_sweep_sets_def *wanted, tt_error *error)
{
    for (const char *const *grid = def->grids; grid && *grid; grid++) {
        if (wanted->grid_count == TT_GRID_KEYS_MAX)
            return TT_FAIL(error, TT_BAD_INPUT, "a grid has at most %d keys", TT_GRID_KEYS_MAX);
        wanted->grids[wanted->grid_count++] = *grid;
    }
    if (!!wanted->grid_count + !!def->table + !!def->sample + !!def->sensitivity != 1)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "a sweep takes one of --grid, --design, --sample and --sensitivity");
    wanted->kind = def->table         ? TT_SWEEP_FILE
                   : def->sample      ? TT_SWEEP_SAMPLE
                   : def->sensitivity ? TT_SWEEP_SENSITIVITY
                                      : TT_SWEEP_GRID;
    wanted->file = def->table;
    wanted->count = def->sample + def->sensitivity;
    if (wanted->count < 0 || wanted->count > TT_SWEEP_SETS_MAX || def->sensitivity == 1)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "a sample has 1 to %d sets, and Sobol indices need at least 2",
                       TT_SWEEP_SETS_MAX);
    return TT_OK;
}

static tt_status fill_sets(const void *context, FILE *file, tt_error *error)
{
    const draft *plan = context;
    return tt_sweep_sets_write(&plan->wanted, plan->def.experiment, plan->problem, file, plan->sets,
                               error);
}

static tt_status check(const tt_cluster *cluster, draft *plan, tt_error *error)
{
    const tt_sweep_def *def = &plan->def;
    if (!def->experiment || def->last_seed < def->first_seed || def->last_seed > INT32_MAX)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "a sweep needs an experiment, and rising seeds up to %d", INT32_MAX);
    TT_TRY(choose_sets(def, &plan->wanted, error));
    TT_TRY(tt_experiment_problem(def->experiment, &plan->problem, error));
    TT_TRY(tt_cluster_check_program(cluster, def->experiment, error));
    if (!tt_cluster_setup(cluster)->fitness)
        tt_objective_warn(def->experiment, plan->wanted.callbacks);
    tt_experiment_warn_of_data(def->experiment, plan->wanted.callbacks);
    TT_TRY(tt_memory_fill(fill_sets, plan, &plan->text, &plan->size, error));
    size_t seeds = (size_t)def->last_seed - def->first_seed + 1;
    if (*plan->sets * seeds * plan->problem->scenario_count > TT_BUDGET_MAX)
        return TT_FAIL(
            error, TT_BAD_INPUT,
            "%zu sets on %zu seeds are more than the %d evaluations that a sweep may have",
            *plan->sets, seeds, TT_BUDGET_MAX);
    return TT_OK;
}

static tt_status store(const tt_cluster *cluster, const draft *plan, tt_folder **made,
                       tt_error *error)
{
    const tt_sweep_def *def = &plan->def;
    char name[TT_PATH_MAX], path[TT_PATH_MAX];
    snprintf(name, sizeof name, "%s-sweep", def->experiment->name);
    TT_TRY(tt_folder_create(tt_cluster_setup(cluster), def->out, name, tt_study_sweep.name, made,
                            error));
    tt_folder *folder = *made;
    TT_TRY(tt_folder_store_experiment(folder, def->experiment, error));
    TT_TRY(tt_path_join(tt_folder_path(folder), "design.csv", path, error));
    TT_TRY(tt_bytes_save(path, plan->text, plan->size, error));
    TT_TRY(tt_folder_set(folder, "design", tt_sweep_kind_names[plan->wanted.kind], error));
    TT_TRY(tt_note_set_number(folder, "sets", (double)*plan->sets, error));
    TT_TRY(tt_note_set_number(folder, "first_seed", def->first_seed, error));
    TT_TRY(tt_note_set_number(folder, "last_seed", def->last_seed, error));
    return tt_folder_save(folder, NULL, error);
}

/* A new sweep too runs from what its folder holds, so that a resumed one cannot differ. */
static tt_status load(tt_study *study, tt_error *error)
{
    tt_sweep *sweep = study->state;
    study->folder = sweep->folder;
    TT_TRY(tt_sweep_load(sweep, error));
    return tt_experiment_check_parts(sweep->experiment, TT_PARTS_MEASURING, error);
}

static tt_status start(tt_study *study, const void *def, tt_error *error)
{
    tt_sweep *sweep = study->state;
    draft plan = {.wanted.callbacks = tt_cluster_callbacks(study->cluster), .sets = &sweep->sets};
    TT_TRY(TT_RECORD_COPY(tt_sweep_def, &plan.def, def, error));
    tt_status status = check(study->cluster, &plan, error);
    if (status == TT_OK)
        status = store(study->cluster, &plan, &sweep->folder, error);
    free(plan.text);
    tt_problem_destroy(plan.problem);
    return status == TT_OK ? load(study, error) : status;
}

static tt_status resume(tt_study *study, const char *path, const tt_resume_def *def,
                        tt_error *error)
{
    if (def->budget || def->repeats)
        return TT_FAIL(error, TT_BAD_INPUT, "%s is a sweep, which has no budget and no repeats",
                       path);
    tt_sweep *sweep = study->state;
    TT_TRY(tt_folder_open(tt_cluster_setup(study->cluster), path, &sweep->folder, error));
    return load(study, error);
}

static const char *answer_of(const tt_folder *folder)
{
    const char *indices = tt_sweep_kind_names[TT_SWEEP_SENSITIVITY];
    return strcmp(tt_folder_get(folder, "design"), indices) == 0 ? "sensitivity.csv"
                                                                 : "summary.csv";
}

static tt_status conclude(tt_study *study, tt_error *error)
{
    tt_sweep *sweep = study->state;
    tt_inform(
        tt_cluster_callbacks(study->cluster), "Sweeping %zu parameter set%s on %zu seed%s, into %s",
        sweep->sets, sweep->sets == 1 ? "" : "s", sweep->seeds,
        sweep->seeds == 1 ? " (--seeds 1-5 would give intervals)" : "s", tt_study_path(study));
    tt_status status = tt_sweep_run(sweep, study->cluster, error);
    study->dead_end = sweep->all_failed;
    if (status == TT_OK)
        status = tt_sweep_summarise(sweep, tt_cluster_callbacks(study->cluster), error);
    TT_TRY(tt_note_ending(sweep->folder, study->cluster, status, error));
    study->answer = answer_of(sweep->folder);
    return TT_OK;
}

static void clear(void *state)
{
    tt_sweep_clear(state);
}

static const tt_renewal renewal = {
    .parts = TT_PARTS_MEASURING,
    .defining = "design.csv",
    .answer = answer_of,
};

const tt_study_kind tt_study_sweep = {
    .name = "sweep",
    .state_size = sizeof(tt_sweep),
    .start = start,
    .resume = resume,
    .conclude = conclude,
    .clear = clear,
    .renewal = &renewal,
};

tt_status tt_sweep_create(tt_cluster *cluster, const tt_sweep_def *def, tt_study **study,
                          tt_error *error)
{
    return tt_study_start(&tt_study_sweep, cluster, def, study, error);
}
