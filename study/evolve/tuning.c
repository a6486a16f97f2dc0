/* Making and opening the folder of a search. */
#include <stdlib.h>
#include <string.h>

#include "common/file.h"
#include "common/notice.h"
#include "formats/experiment/data.h"
#include "formats/experiment/versions.h"
#include "optimizer/space_pins.h"
#include "study/evolve/starts.h"
#include "study/evolve/tuning.h"
#include "study/evolve/tuning_state.h"
#include "study/objective/check.h"
#include "termitune/fitness/fitness.h"

static tt_status create_search(const tt_experiment *experiment, tt_search_def def,
                               tt_search **search, tt_error *error)
{
    tt_starts starts;
    tt_status status = tt_starts_read(experiment, def.problem, &starts, error);
    def.starts = starts.points;
    def.start_count = starts.count;
    /* Without a folder this is only a check, of an experiment that is the caller's. */
    if (status == TT_OK && def.folder)
        status = tt_space_pin(experiment->space, starts.points, starts.values, starts.count, error);
    if (status == TT_OK)
        status = tt_search_create(&def, search, error);
    tt_starts_clear(&starts);
    return status;
}

tt_status tt_tuning_check(const tt_experiment *experiment, bool own_fitness, tt_error *error)
{
    tt_problem *problem = NULL;
    tt_search *search = NULL;
    TT_TRY(tt_experiment_problem(experiment, &problem, error));
    tt_status status =
        create_search(experiment, (tt_search_def){.problem = problem}, &search, error);
    if (status == TT_OK && !experiment->external && !own_fitness &&
        !tt_fitness_counts(experiment->config))
        status = TT_FAIL(error, TT_BAD_INPUT,
                         "there is nothing to aim for: give a score a weight in [fitness]");
    if (status != TT_OK)
        tt_experiment_locate(experiment, error);
    tt_search_destroy(search);
    tt_problem_destroy(problem);
    return status;
}

static tt_status note_budgets(tt_tuning *t, tt_error *error)
{
    char text[TT_BUDGETS_MAX * sizeof "100000000 "] = "";
    for (size_t i = 0, used = 0; i < t->raised_count; i++)
        used += (size_t)snprintf(text + used, sizeof text - used, i ? " %zu" : "%zu", t->raised[i]);
    TT_TRY(tt_folder_set(t->folder, "raised_budgets", text, error));
    snprintf(text, sizeof text, "%zu", tt_tuning_budget(t));
    return tt_folder_set(t->folder, "budget", text, error);
}

static tt_status read_budgets(tt_tuning *t, int budget, bool *raising, tt_error *error)
{
    char *end = NULL;
    for (const char *text = tt_folder_get(t->folder, "raised_budgets"); *text; text = end) {
        size_t raised = strtoul(text, &end, 10);
        if (raised <= tt_tuning_budget(t) || raised > TT_BUDGET_MAX ||
            t->raised_count + 1 == TT_BUDGETS_MAX)
            return TT_FAIL(error, TT_BAD_INPUT, "%s/folder.csv: raised_budgets is damaged",
                           tt_folder_path(t->folder));
        t->raised[t->raised_count++] = raised;
    }
    if (budget && (size_t)budget < tt_tuning_budget(t))
        return TT_FAIL(error, TT_BAD_INPUT, "the budget of %s is %zu, and can only be raised",
                       tt_folder_path(t->folder), tt_tuning_budget(t));
    *raising = (size_t)budget > tt_tuning_budget(t);
    if (*raising)
        t->raised[t->raised_count++] = (size_t)budget;
    return TT_OK;
}

static tt_status remove_files(const tt_tuning *t, const char *const *names, tt_error *error)
{
    for (; *names; names++)
        TT_TRY(tt_file_remove(tt_folder_path(t->folder), *names, error));
    return TT_OK;
}

/* A journal of nothing but failures holds nothing worth keeping, and their cause may be mended. */
static tt_status forget_hopeless_start(tt_tuning *t, tt_error *error)
{
    static const char *const files[] = {"evaluations.csv.waiting",
                                        "evaluations.csv",
                                        "late.csv",
                                        "best.csv",
                                        "best.ini",
                                        "generations.csv",
                                        NULL};
    if (strcmp(tt_folder_get(t->folder, "ended_by"), "failures") != 0)
        return TT_OK;
    TT_TRY(remove_files(t, files, error));
    return tt_folder_set(t->folder, "ended_by", "", error);
}

static tt_status load(tt_tuning *t, int budget, tt_error *error)
{
    static const char *const of_the_old_winner[] = {"validation.csv.waiting",
                                                    "validation.csv",
                                                    "probes.csv.waiting",
                                                    "probes.csv",
                                                    "report.html",
                                                    NULL};
    bool raising = false;
    TT_TRY(tt_folder_load_experiment(t->folder, &t->experiment, error));
    TT_TRY(tt_experiment_check_versions(t->experiment, error));
    TT_TRY(tt_experiment_problem(t->experiment, &t->problem, error));
    TT_TRY(read_budgets(t, budget, &raising, error));
    TT_TRY(tt_cluster_share(t->cluster, t->experiment, &t->number, error));
    TT_TRY(forget_hopeless_start(t, error));
    tt_search_def def = {.problem = t->problem,
                         .experiment = t->number,
                         .folder = tt_folder_path(t->folder),
                         .raised = t->raised,
                         .raised_count = t->raised_count,
                         .failed = tt_tuning_log_failure,
                         .context = t};
    TT_TRY(create_search(t->experiment, def, &t->search, error));
    if (raising && strcmp(tt_folder_get(t->folder, "state"), "finished") == 0)
        TT_TRY(tt_tuning_keep_answer(t, error));
    /* In this order a kill leaves either the old search, which validates again, or the new. */
    if (raising || tt_search_state_get(t->search).phase < TT_PHASE_VALIDATION) {
        TT_TRY(tt_folder_set(t->folder, "state", "unfinished", error));
        TT_TRY(remove_files(t, of_the_old_winner, error));
    }
    TT_TRY(note_budgets(t, error));
    return tt_folder_save(t->folder, t->cluster, error);
}

static void warn_of_overruled_settings(const tt_callbacks *callbacks,
                                       const tt_experiment *experiment)
{
    for (size_t i = 0; i < tt_space_count(experiment->space); i++) {
        const char *key = tt_space_gene(experiment->space, i)->key;
        const tt_setting *setting = tt_settings_find(&experiment->settings, key);
        if (setting && strcmp(setting->origin, "--set") == 0)
            tt_warn(callbacks, "%s is searched; to fix it at %s, add --set search.%s=none", key,
                    setting->value, key);
    }
}

void tt_tuning_warn(const tt_cluster *cluster, const tt_experiment *experiment)
{
    if (!tt_cluster_setup(cluster)->fitness)
        tt_objective_warn(experiment, tt_cluster_callbacks(cluster));
    tt_experiment_warn_of_data(experiment, tt_cluster_callbacks(cluster));
    warn_of_overruled_settings(tt_cluster_callbacks(cluster), experiment);
}

static tt_status store(tt_tuning *t, const tt_experiment *experiment, tt_error *error)
{
    tt_problem *problem = NULL;
    tt_experiment *moved = NULL;
    TT_TRY(tt_experiment_problem(experiment, &problem, error));
    tt_status status = TT_OK;
    tt_override changes[2];
    size_t count = 0;
    /* The stored file states every key, so it must also say whether the user stated the budget. */
    if (problem->options->settle == TT_SETTLE_AUTO && problem->algorithm->tell &&
        problem->algorithm->keeps == TT_KEEPS_NOTHING &&
        !tt_settings_find(&experiment->settings, "optimizer.budget"))
        changes[count++] = (tt_override){"optimizer.settle", "on"};
    if (problem->options->start[0]) {
        status = tt_starts_store(experiment, problem, tt_folder_path(t->folder),
                                 tt_cluster_callbacks(t->cluster), error);
        changes[count++] = (tt_override){"optimizer.start", TT_STORED_STARTS};
    }
    if (status == TT_OK && count)
        status =
            tt_experiment_derive(experiment, changes, count, experiment->origin, &moved, error);
    if (status == TT_OK)
        status = tt_folder_store_experiment(t->folder, moved ? moved : experiment, error);
    tt_experiment_destroy(moved);
    tt_problem_destroy(problem);
    return status;
}

static tt_status settle(tt_status status, tt_tuning **tuning)
{
    if (status != TT_OK) {
        tt_tuning_destroy(*tuning);
        *tuning = NULL;
    }
    return status;
}

tt_status tt_tuning_create(tt_cluster *cluster, const tt_experiment *experiment, const char *path,
                           tt_tuning **tuning, tt_error *error)
{
    *tuning = NULL;
    const tt_cluster_def *setup = tt_cluster_setup(cluster);
    TT_TRY(tt_tuning_check(experiment, setup->fitness != NULL, error));
    TT_TRY(tt_cluster_check_program(cluster, experiment, error));
    tt_tuning *t = *tuning = calloc(1, sizeof *t);
    if (!t)
        return TT_FAIL_MEMORY(error);
    t->cluster = cluster;
    tt_status status = tt_folder_create(setup, path, experiment->name, "evolve", &t->folder, error);
    if (status == TT_OK)
        status = store(t, experiment, error);
    return settle(status == TT_OK ? load(t, 0, error) : status, tuning);
}

tt_status tt_tuning_open(tt_cluster *cluster, const char *path, int budget, tt_tuning **tuning,
                         tt_error *error)
{
    tt_tuning *t = *tuning = calloc(1, sizeof *t);
    if (!t)
        return TT_FAIL_MEMORY(error);
    t->cluster = cluster;
    tt_status status = tt_folder_open(tt_cluster_setup(cluster), path, &t->folder, error);
    return settle(status == TT_OK ? load(t, budget, error) : status, tuning);
}

tt_status tt_tuning_open_within(tt_cluster *cluster, tt_folder *folder, int budget,
                                tt_tuning **tuning, tt_error *error)
{
    tt_tuning *t = *tuning = calloc(1, sizeof *t);
    if (!t)
        return TT_FAIL_MEMORY(error);
    t->cluster = cluster;
    t->folder = folder;
    t->borrowed = true;
    return settle(load(t, budget, error), tuning);
}

void tt_tuning_destroy(tt_tuning *tuning)
{
    if (!tuning)
        return;
    tt_search_destroy(tuning->search);
    tt_problem_destroy(tuning->problem);
    tt_experiment_destroy(tuning->experiment);
    if (!tuning->borrowed)
        tt_folder_close(tuning->folder);
    free(tuning);
}

tt_folder *tt_tuning_folder(const tt_tuning *tuning)
{
    return tuning->folder;
}

bool tt_tuning_has_answer(const tt_tuning *tuning)
{
    return tt_search_best(tuning->search) != NULL;
}
