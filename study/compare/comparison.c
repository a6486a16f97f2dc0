/* A comparison's plan, and its searches. */
#include "study/compare/comparison.h"

#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <string.h>

#include "study/assignment.h"
#include "study/evolve/tuning.h"
#include "study/notes.h"
#include "study/problem.h"
#include "termitune/common/maths.h"
#include "termitune/common/random.h"

/* Each open search holds several files, and a process may often have only 1,024. */
enum { MOST_AT_ONCE = 128 };

/* [values] takes any name, so a misspelt one would go unnoticed. It may be given bare. */
static tt_status name_in_values(const tt_experiment *experiment, char key[TT_KEY_MAX],
                                tt_error *error)
{
    static const char section[] = "values.";
    char name[TT_KEY_MAX];
    bool full = strncmp(key, section, strlen(section)) == 0;
    if (!experiment->external || (!full && strchr(key, '.')))
        return TT_OK;
    snprintf(name, sizeof name, "%.*s", TT_KEY_MAX - 1, key + (full ? strlen(section) : 0));
    TT_TRY(tt_keys_check(experiment, name, error));
    snprintf(key, TT_KEY_MAX, "%s%.*s", section, TT_NAME_MAX, name);
    return TT_OK;
}

static tt_status prepare_arm(const tt_comparison *comparison, tt_arm *arm, tt_error *error)
{
    char keys[TT_TESTS_MAX][TT_KEY_MAX];
    tt_override overrides[TT_TESTS_MAX];
    for (size_t i = 0; i < comparison->test_count; i++) {
        overrides[i].key = keys[i];
        TT_TRY(tt_setting_split(comparison->tests[i], keys[i], &overrides[i].value, error));
        TT_TRY(name_in_values(arm->experiment, keys[i], error));
    }
    TT_TRY(tt_experiment_derive(arm->experiment, overrides, comparison->test_count, "--test",
                                &arm->tested, error));
    return tt_experiment_problem(arm->tested, &arm->problem, error);
}

tt_status tt_comparison_prepare(tt_comparison *comparison, tt_error *error)
{
    const tt_arm *first = comparison->arms;
    for (tt_arm *arm = comparison->arms; arm < first + comparison->arm_count; arm++) {
        TT_TRY(prepare_arm(comparison, arm, error));
        if (arm->problem->sign != first->problem->sign)
            return TT_FAIL(error, TT_BAD_INPUT,
                           "%s and %s cannot be compared: one is maximised "
                           "and the other minimised",
                           first->file, arm->file);
    }
    return TT_OK;
}

static tt_status note_plan(const tt_comparison *comparison, tt_error *error)
{
    tt_folder *folder = comparison->folder;
    TT_TRY(tt_note_set_number(folder, "seed", comparison->seed, error));
    TT_TRY(tt_note_set_number(folder, "repeats", comparison->repeats, error));
    TT_TRY(tt_note_set_number(folder, "budget", comparison->budget, error));
    TT_TRY(tt_note_set_number(folder, "robustness", comparison->robustness, error));
    TT_TRY(tt_note_set_number(folder, "margin", comparison->margin, error));
    TT_TRY(tt_note_set_number(folder, "target", comparison->target, error));
    return tt_folder_set(folder, "state", "unfinished", error);
}

/* A text that came from the notes is not set again, which would free it. */
static tt_status note_once(tt_folder *folder, const char *key, size_t index, const char *value,
                           tt_error *error)
{
    return *tt_note_item(folder, key, index) ? TT_OK
                                             : tt_note_set_item(folder, key, index, value, error);
}

tt_status tt_comparison_save(tt_comparison *comparison, const tt_cluster *cluster, tt_error *error)
{
    tt_folder *folder = comparison->folder;
    TT_TRY(note_plan(comparison, error));
    for (size_t i = 0; i < comparison->arm_count; i++) {
        TT_TRY(note_once(folder, "label", i, comparison->arms[i].label, error));
        TT_TRY(note_once(folder, "file", i, comparison->arms[i].file, error));
    }
    for (size_t i = 0; i < comparison->condition_count; i++)
        TT_TRY(note_once(folder, "condition", i, comparison->conditions[i], error));
    for (size_t i = 0; i < comparison->test_count; i++)
        TT_TRY(note_once(folder, "test", i, comparison->tests[i], error));
    return tt_folder_save(folder, cluster, error);
}

static size_t read_list(const tt_folder *folder, const char *key, const char **items, size_t most)
{
    size_t count = 0;
    while (count < most && *(items[count] = tt_note_item(folder, key, count)))
        count++;
    return count;
}

/* The first search's folder holds the experiment for all. */
static tt_status load_arm(tt_comparison *comparison, size_t index, tt_error *error)
{
    char path[TT_PATH_MAX];
    tt_folder *first = NULL;
    TT_TRY(tt_comparison_path(comparison, index, 1, path, error));
    TT_TRY(tt_folder_look(path, &first, error));
    tt_status status = tt_folder_load_experiment(first, &comparison->arms[index].experiment, error);
    tt_folder_close(first);
    return status;
}

tt_status tt_comparison_load(tt_comparison *comparison, tt_error *error)
{
    const tt_folder *folder = comparison->folder;
    TT_TRY(tt_note_int(folder, "seed", 0, INT_MAX, &comparison->seed, error));
    TT_TRY(tt_note_int(folder, "repeats", 1, TT_REPEATS_MAX, &comparison->repeats, error));
    TT_TRY(tt_note_int(folder, "budget", 1, TT_BUDGET_MAX, &comparison->budget, error));
    TT_TRY(tt_note_int(folder, "robustness", 0, TT_ROBUSTNESS_MAX, &comparison->robustness, error));
    comparison->margin = tt_note_number(folder, "margin");
    comparison->target = tt_note_number(folder, "target");
    comparison->condition_count =
        read_list(folder, "condition", comparison->conditions, TT_CONDITIONS_MAX);
    comparison->test_count = read_list(folder, "test", comparison->tests, TT_TESTS_MAX);
    const char *labels[TT_ARMS_MAX];
    comparison->arm_count = read_list(folder, "label", labels, TT_ARMS_MAX);
    if (comparison->arm_count < 2)
        return TT_FAIL(error, TT_BAD_INPUT, "%s/folder.csv does not name two experiments",
                       tt_folder_path(folder));
    for (size_t i = 0; i < comparison->arm_count; i++) {
        comparison->arms[i] = (tt_arm){.label = labels[i], .file = tt_note_item(folder, "file", i)};
        TT_TRY(load_arm(comparison, i, error));
    }
    return tt_comparison_prepare(comparison, error);
}

void tt_comparison_clear(tt_comparison *comparison)
{
    for (size_t i = 0; i < comparison->arm_count; i++) {
        tt_problem_destroy(comparison->arms[i].problem);
        tt_experiment_destroy(comparison->arms[i].tested);
        tt_experiment_destroy(comparison->arms[i].experiment);
    }
    tt_folder_close(comparison->folder);
}

tt_status tt_comparison_path(const tt_comparison *comparison, size_t arm, int repeat,
                             char path[TT_PATH_MAX], tt_error *error)
{
    char name[TT_PATH_MAX];
    snprintf(name, sizeof name, "searches/%s/%d", comparison->arms[arm].label, repeat);
    return tt_path_join(tt_folder_path(comparison->folder), name, path, error);
}

/* Every search has a seed of its own, even across experiments, as the statistics assume. */
static long search_seed(const tt_comparison *comparison, size_t arm, int repeat)
{
    tt_random random = tt_random_make((uint32_t)comparison->seed, TT_PURPOSE('c', 'o', 'm', 'p'),
                                      (uint32_t)arm, (uint32_t)repeat);
    return tt_random_bits(&random) >> 1;
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *place)
{
    (void)info;
    (void)type;
    (void)place;
    return remove(path);
}

static tt_status remove_tree(const char *path, tt_error *error)
{
    if (nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS) != 0 && errno != ENOENT)
        return TT_FAIL(error, TT_FAILED, "cannot remove %s: %s", path, strerror(errno));
    return TT_OK;
}

static int is_journal(const char *path, const struct stat *info, int type, struct FTW *place)
{
    (void)info;
    (void)type;
    return strcmp(path + place->base, "evaluations.csv") == 0;
}

tt_status tt_comparison_start_afresh(const tt_comparison *comparison, tt_error *error)
{
    char path[TT_PATH_MAX];
    TT_TRY(tt_path_join(tt_folder_path(comparison->folder), "searches", path, error));
    if (nftw(path, is_journal, 8, FTW_PHYS) > 0)
        return TT_FAIL(error, TT_BAD_INPUT, "%s holds results already; choose another --out", path);
    return remove_tree(path, error);
}

static tt_status create_search(const tt_comparison *comparison, tt_cluster *cluster, size_t arm,
                               int repeat, const char *path, tt_tuning **tuning, tt_error *error)
{
    /* A kill while the folder was being made leaves a stump without notes. */
    TT_TRY(remove_tree(path, error));
    tt_experiment *experiment = NULL;
    TT_TRY(tt_experiment_derive(comparison->arms[arm].experiment, NULL, 0, "", &experiment, error));
    tt_status status = tt_experiment_set_int(&experiment, "optimizer.seed",
                                             search_seed(comparison, arm, repeat), "--seed", error);
    if (status == TT_OK)
        status = tt_experiment_set_int(&experiment, "optimizer.budget", comparison->budget,
                                       "--budget", error);
    if (status == TT_OK)
        status = tt_tuning_create(cluster, experiment, path, tuning, error);
    tt_experiment_destroy(experiment);
    return status;
}

static tt_status open_search(const tt_comparison *comparison, tt_cluster *cluster, size_t index,
                             tt_tuning **tuning, tt_error *error)
{
    size_t arm = index % comparison->arm_count;
    int repeat = (int)(index / comparison->arm_count) + 1;
    char path[TT_PATH_MAX];
    TT_TRY(tt_comparison_path(comparison, arm, repeat, path, error));
    if (tt_folder_exists(path))
        return tt_tuning_open(cluster, path, comparison->budget, tuning, error);
    return create_search(comparison, cluster, arm, repeat, path, tuning, error);
}

static tt_status run_wave(tt_comparison *comparison, tt_cluster *cluster, size_t first,
                          size_t count, tt_error *error)
{
    tt_tuning *tunings[MOST_AT_ONCE] = {0};
    tt_status status = TT_OK;
    for (size_t i = 0; i < count && status == TT_OK; i++)
        status = open_search(comparison, cluster, first + i, &tunings[i], error);
    /* Only now does the folder hold all that `resume` needs. */
    if (status == TT_OK)
        status = tt_comparison_save(comparison, cluster, error);
    if (status == TT_OK)
        status = tt_tunings_run(cluster, tunings, count, error);
    for (size_t i = 0; i < count; i++)
        tt_tuning_destroy(tunings[i]);
    return status;
}

tt_status tt_comparison_search(tt_comparison *comparison, tt_cluster *cluster, tt_error *error)
{
    size_t count = comparison->arm_count * (size_t)comparison->repeats;
    for (size_t first = 0; first < count; first += MOST_AT_ONCE)
        TT_TRY(run_wave(comparison, cluster, first, TT_MIN(count - first, MOST_AT_ONCE), error));
    return TT_OK;
}
