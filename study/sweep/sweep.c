#include "study/sweep/sweep.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "common/file.h"
#include "common/notice.h"
#include "study/assignment.h"
#include "study/notes.h"
#include "study/problem.h"
#include "termitune/common/number.h"

static tt_status load_design(tt_sweep *sweep, tt_error *error)
{
    char path[TT_PATH_MAX];
    TT_TRY(tt_path_join(tt_folder_path(sweep->folder), "design.csv", path, error));
    TT_TRY(tt_csv_read(path, &sweep->design, error));
    sweep->sets = tt_csv_rows(sweep->design);
    sweep->keys = tt_csv_columns(sweep->design) - 1;
    const char *kind = tt_folder_get(sweep->folder, "design");
    while (sweep->kind < TT_SWEEP_KINDS && strcmp(tt_sweep_kind_names[sweep->kind], kind) != 0)
        sweep->kind++;
    if (sweep->kind == TT_SWEEP_KINDS || sweep->keys == 0 || sweep->keys > TT_GENES_MAX ||
        (double)sweep->sets != tt_note_number(sweep->folder, "sets"))
        return TT_FAIL(error, TT_BAD_INPUT, "%s is not the design that this sweep began with",
                       path);
    return TT_OK;
}

tt_status tt_sweep_load(tt_sweep *sweep, tt_error *error)
{
    int first = 0;
    int last = 0;
    TT_TRY(tt_note_int(sweep->folder, "first_seed", 0, INT_MAX, &first, error));
    TT_TRY(tt_note_int(sweep->folder, "last_seed", first, INT_MAX, &last, error));
    sweep->first_seed = (uint32_t)first;
    sweep->seeds = (size_t)(last - first) + 1;
    TT_TRY(tt_folder_load_experiment(sweep->folder, &sweep->experiment, error));
    TT_TRY(tt_experiment_problem(sweep->experiment, &sweep->problem, error));
    return load_design(sweep, error);
}

void tt_sweep_clear(tt_sweep *sweep)
{
    tt_csv_destroy(sweep->design);
    tt_problem_destroy(sweep->problem);
    tt_experiment_destroy(sweep->experiment);
    tt_folder_close(sweep->folder);
    *sweep = (tt_sweep){0};
}

const char *tt_sweep_key(const tt_sweep *sweep, size_t key)
{
    return tt_csv_name(sweep->design, key + 1);
}

const char *tt_sweep_cell(const tt_sweep *sweep, size_t set, size_t key)
{
    return tt_csv_text(sweep->design, set, key + 1);
}

/* The labels that stand before and after the keys, as in a search's evaluations.csv. */
enum { BEFORE = 3, AFTER = 3 };

typedef struct runner {
    tt_sweep *sweep;
    const tt_callbacks *callbacks;
    uint32_t experiment;
    tt_assignment assignment;
    char id[TT_NUMBER_MAX], seed[TT_NUMBER_MAX];
    size_t endings[TT_ENDINGS];
} runner;

static tt_status describe(void *context, size_t index, tt_job *job, const char **labels,
                          tt_error *error)
{
    runner *runner = context;
    const tt_sweep *sweep = runner->sweep;
    size_t scenarios = sweep->problem->scenario_count;
    const tt_scenario *scenario = &sweep->problem->scenarios[index % scenarios];
    size_t set = index / scenarios / sweep->seeds;
    runner->assignment.count = 0;
    for (size_t key = 0; key < sweep->keys; key++) {
        labels[BEFORE + key] = tt_sweep_cell(sweep, set, key);
        TT_TRY(
            tt_assign(&runner->assignment, tt_sweep_key(sweep, key), labels[BEFORE + key], error));
    }
    TT_TRY(tt_assign_scenario(&runner->assignment, scenario, error));
    tt_assignment_job(&runner->assignment, runner->experiment,
                      sweep->first_seed + (uint32_t)(index / scenarios % sweep->seeds), job);
    snprintf(runner->id, sizeof runner->id, "%zu", index);
    snprintf(runner->seed, sizeof runner->seed, "%u", job->seed);
    memcpy(labels, (const char *[]){runner->id, "0", runner->seed}, BEFORE * sizeof *labels);
    memcpy(labels + BEFORE + sweep->keys, (const char *[]){"sweep", "0", scenario->name},
           AFTER * sizeof *labels);
    return TT_OK;
}

static tt_status note_result(void *context, size_t index, const tt_result *result, tt_error *error)
{
    (void)error;
    runner *runner = context;
    if (result->ending != TT_ENDED_OK && runner->endings[result->ending]++ == 0)
        tt_warn(runner->callbacks, "evaluation %zu failed (%s)%s%s", index,
                tt_ending_name(result->ending), result->message && *result->message ? ": " : "",
                result->message ? result->message : "");
    return TT_OK;
}

static tt_status run_jobs(runner *runner, tt_cluster *cluster, tt_error *error)
{
    const tt_sweep *sweep = runner->sweep;
    const char *names[BEFORE + TT_GENES_MAX + AFTER] = {"id", "generation", "seed"};
    for (size_t key = 0; key < sweep->keys; key++)
        names[BEFORE + key] = tt_sweep_key(sweep, key);
    memcpy(names + BEFORE + sweep->keys, (const char *[]){"phase", "island", "scenario"},
           AFTER * sizeof *names);
    char path[TT_PATH_MAX];
    TT_TRY(tt_path_join(tt_folder_path(sweep->folder), "evaluations.csv", path, error));
    TT_TRY(tt_cluster_share(cluster, sweep->experiment, &runner->experiment, error));
    tt_job_list_def def = {.journal = {.path = path,
                                       .labels = names,
                                       .label_count = BEFORE + sweep->keys + AFTER,
                                       .labels_before = BEFORE,
                                       .numbers = (const char *const *)sweep->problem->numbers,
                                       .number_count = sweep->problem->number_count,
                                       .status_first = true},
                           .count = sweep->sets * sweep->seeds * sweep->problem->scenario_count,
                           .describe = describe,
                           .done = note_result,
                           .context = runner};
    TT_TRY(tt_cluster_run_jobs(cluster, "sweep", &def, error));
    size_t failed = 0;
    for (size_t i = 0; i < TT_ENDINGS; i++)
        failed += runner->endings[i];
    if ((runner->sweep->all_failed = failed == def.count))
        return TT_FAIL(error, TT_FAILED, "every evaluation of the sweep failed");
    if (failed)
        tt_warn(runner->callbacks, "%zu of %zu evaluations failed", failed, def.count);
    return TT_OK;
}

tt_status tt_sweep_run(tt_sweep *sweep, tt_cluster *cluster, tt_error *error)
{
    runner *runner = calloc(1, sizeof *runner);
    if (!runner)
        return TT_FAIL_MEMORY(error);
    runner->sweep = sweep;
    runner->callbacks = tt_cluster_callbacks(cluster);
    tt_status status = run_jobs(runner, cluster, error);
    free(runner);
    return status;
}
