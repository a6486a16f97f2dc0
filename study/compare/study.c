/* A comparison as a study. */
#include <math.h>
#include <string.h>

#include "common/notice.h"
#include "common/record.h"
#include "formats/experiment/versions.h"
#include "study/compare/conditions.h"
#include "study/compare/differences.h"
#include "study/evolve/tuning.h"
#include "study/kind.h"
#include "study/notes.h"
#include "termitune/common/maths.h"
#include "termitune/common/number.h"

enum { DEFAULT_REPEATS = 8, DEFAULT_ROBUSTNESS = 5, LABEL_MAX = 240 };

/* A comparison, and the texts of a new one. */
typedef struct plan_state {
    tt_comparison comparison;
    char labels[TT_ARMS_MAX][LABEL_MAX + TT_NUMBER_MAX];
    tt_scratch texts;
} plan_state;

/* The file's name, with a number if an earlier experiment has it. It also names a folder. */
static void choose_label(plan_state *state, size_t index)
{
    const char *name = state->comparison.arms[index].experiment->name;
    char *label = state->labels[index];
    if (!name[strspn(name, ".")] || strlen(name) > LABEL_MAX)
        name = "experiment";
    snprintf(label, sizeof state->labels[index], "%s", name);
    for (size_t other = 0, number = 2; other < index;) {
        if (strcmp(state->labels[other++], label) == 0) {
            snprintf(label, sizeof state->labels[index], "%s-%zu", name, number++);
            other = 0;
        }
    }
    state->comparison.arms[index].label = label;
}

static const tt_optimizer_params *optimizer_of(const tt_arm *arm)
{
    return tt_config_values(arm->experiment->config, "optimizer", &tt_optimizer_table);
}

static tt_status add_arms(plan_state *state, const tt_experiment *const *experiments,
                          tt_error *error)
{
    tt_comparison *plan = &state->comparison;
    size_t count = 0;
    while (experiments && experiments[count])
        count++;
    if (count < 2 || count > TT_ARMS_MAX)
        return TT_FAIL(error, TT_BAD_INPUT, "a comparison needs 2 to %d experiments", TT_ARMS_MAX);
    for (size_t i = 0; i < count; i++) {
        tt_arm *arm = &plan->arms[plan->arm_count++];
        arm->file = tt_scratch_text(&state->texts, "%s", experiments[i]->origin);
        TT_TRY(tt_experiment_derive(experiments[i], NULL, 0, "", &arm->experiment, error));
        choose_label(state, i);
    }
    return TT_OK;
}

/* All get the largest budget and the most validation seeds that any asks for. */
static tt_status level_arms(tt_comparison *plan, const tt_cluster *cluster, int budget,
                            tt_error *error)
{
    int validation = 0;
    for (const tt_arm *arm = plan->arms; arm < plan->arms + plan->arm_count; arm++) {
        plan->budget = budget ? budget : TT_MAX(plan->budget, optimizer_of(arm)->budget);
        validation = TT_MAX(validation, optimizer_of(arm)->validation);
    }
    for (tt_arm *arm = plan->arms; arm < plan->arms + plan->arm_count; arm++) {
        TT_TRY(tt_experiment_set_int(&arm->experiment, "optimizer.budget", plan->budget, "--budget",
                                     error));
        TT_TRY(tt_experiment_set_int(&arm->experiment, "optimizer.validation", validation,
                                     arm->file, error));
        arm->experiment->callback_fitness = tt_cluster_setup(cluster)->fitness != NULL;
        TT_TRY(tt_tuning_check(arm->experiment, arm->experiment->callback_fitness, error));
        TT_TRY(tt_cluster_check_program(cluster, arm->experiment, error));
        tt_tuning_warn(cluster, arm->experiment);
    }
    return tt_comparison_prepare(plan, error);
}

static tt_status copy_settings(plan_state *state, const char *const *given, const char **list,
                               size_t *count, size_t most, tt_error *error)
{
    for (; given && *given; given++) {
        char key[TT_KEY_MAX];
        const char *value = NULL;
        TT_TRY(tt_setting_split(*given, key, &value, error));
        if (*count == most)
            return TT_FAIL(error, TT_BAD_INPUT, "it may be given %zu times at most", most);
        for (size_t i = 0; i < *count; i++)
            if (strcmp(list[i], *given) == 0)
                return TT_FAIL(error, TT_BAD_INPUT, "'%.200s' is given twice", *given);
        list[(*count)++] = tt_scratch_text(&state->texts, "%s", *given);
    }
    return TT_OK;
}

static tt_status take_settings(plan_state *state, const tt_compare_def *def, tt_error *error)
{
    tt_comparison *plan = &state->comparison;
    const char *option = "--test";
    tt_status status =
        copy_settings(state, def->tests, plan->tests, &plan->test_count, TT_TESTS_MAX, error);
    if (status == TT_OK) {
        option = "--condition";
        status = copy_settings(state, def->conditions, plan->conditions, &plan->condition_count,
                               TT_CONDITIONS_MAX, error);
    }
    if (status != TT_OK)
        tt_error_prefix(error, "%s: ", option);
    return status;
}

static tt_status choose_conditions(tt_comparison *plan, bool given, tt_error *error)
{
    for (size_t i = 0; i < plan->condition_count; i++)
        TT_TRY(tt_comparison_check_condition(plan, plan->conditions[i], error));
    for (const char *const *known = tt_default_conditions; *known && !given; known++)
        if (tt_comparison_check_condition(plan, *known, error) == TT_OK)
            plan->conditions[plan->condition_count++] = *known;
    return TT_OK;
}

static tt_status check_repeats(int repeats, tt_error *error)
{
    if (repeats < 2 || repeats > TT_REPEATS_MAX)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "--repeats: a comparison needs 2 to %d searches of each "
                       "experiment",
                       TT_REPEATS_MAX);
    return TT_OK;
}

static tt_status take_numbers(tt_comparison *plan, const tt_compare_def *def, tt_error *error)
{
    if (def->seed > INT32_MAX || def->robustness > TT_ROBUSTNESS_MAX)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "a comparison's seed is at most %d, and its robustness %d", INT32_MAX,
                       TT_ROBUSTNESS_MAX);
    if (!isfinite(def->margin) || def->margin < 0 || (def->target && !isfinite(*def->target)))
        return TT_FAIL(error, TT_BAD_INPUT,
                       "a comparison's target must be finite, and its margin above 0");
    plan->seed = (int)def->seed;
    plan->repeats = def->repeats ? def->repeats : DEFAULT_REPEATS;
    plan->robustness = def->robustness ? TT_MAX(def->robustness, 0) : DEFAULT_ROBUSTNESS;
    plan->margin = def->margin > 0 ? def->margin : NAN;
    plan->target = def->target ? *def->target : NAN;
    return check_repeats(plan->repeats, error);
}

static tt_status start(tt_study *study, const void *given, tt_error *error)
{
    tt_compare_def def;
    plan_state *state = study->state;
    tt_comparison *plan = &state->comparison;
    TT_TRY(TT_RECORD_COPY(tt_compare_def, &def, given, error));
    TT_TRY(take_numbers(plan, &def, error));
    TT_TRY(take_settings(state, &def, error));
    TT_TRY(add_arms(state, def.experiments, error));
    if (state->texts.status != TT_OK)
        return TT_FAIL_MEMORY(error);
    TT_TRY(level_arms(plan, study->cluster, def.budget, error));
    TT_TRY(choose_conditions(plan, def.conditions != NULL, error));
    TT_TRY(tt_folder_create(tt_cluster_setup(study->cluster), def.out, "comparison",
                            study->kind->name, &plan->folder, error));
    study->folder = plan->folder;
    TT_TRY(tt_comparison_start_afresh(plan, error));
    for (size_t i = 0; def.sets && def.sets[i]; i++)
        TT_TRY(tt_note_set_item(plan->folder, "set", i, def.sets[i], error));
    return TT_OK;
}

static tt_status resume(tt_study *study, const char *path, const tt_resume_def *def,
                        tt_error *error)
{
    tt_comparison *plan = &((plan_state *)study->state)->comparison;
    TT_TRY(tt_folder_open(tt_cluster_setup(study->cluster), path, &plan->folder, error));
    study->folder = plan->folder;
    TT_TRY(tt_comparison_load(plan, error));
    int repeats = def->repeats ? def->repeats : plan->repeats;
    int budget = def->budget ? def->budget : plan->budget;
    TT_TRY(check_repeats(repeats, error));
    if (repeats < plan->repeats || budget < plan->budget)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "%s has %d repeats and a budget of %d, which can only be raised", path,
                       plan->repeats, plan->budget);
    for (size_t i = 0; i < plan->arm_count; i++)
        TT_TRY(tt_experiment_check_versions(plan->arms[i].experiment, error));
    if (budget > plan->budget) {
        /* The recommendations will change, and with them every test. */
        TT_TRY(tt_file_remove(path, "robustness.csv.waiting", error));
        TT_TRY(tt_file_remove(path, "robustness.csv", error));
    }
    if (budget > plan->budget || repeats > plan->repeats)
        TT_TRY(tt_file_remove(path, "report.html", error));
    plan->repeats = repeats;
    plan->budget = budget;
    return tt_comparison_save(plan, study->cluster, error);
}

static tt_status announce(const tt_comparison *plan, const tt_callbacks *callbacks, tt_error *error)
{
    tt_scratch scratch = {0};
    for (const char *const *text = tt_differences_warnings(&scratch, plan); *text; text++)
        tt_warn(callbacks, "%s", *text);
    if (!tt_comparison_can_show(plan))
        tt_warn(callbacks, "with %d repeats no difference can be shown, however large it is",
                plan->repeats);
    tt_inform(callbacks, "Comparing %zu experiments by %d searches of %d evaluations each, into %s",
              plan->arm_count, plan->repeats, plan->budget, tt_folder_path(plan->folder));
    return tt_scratch_release(&scratch, error);
}

static tt_status conclude(tt_study *study, tt_error *error)
{
    tt_comparison *plan = &((plan_state *)study->state)->comparison;
    TT_TRY(announce(plan, tt_cluster_callbacks(study->cluster), error));
    tt_status status = tt_comparison_search(plan, study->cluster, error);
    if (status == TT_OK)
        status = tt_comparison_test(plan, study->cluster, error);
    if (status == TT_OK)
        status = tt_comparison_summarise(plan, tt_cluster_callbacks(study->cluster), error);
    /* Notes without the plan would make a folder that no command can go on with. */
    if (!tt_folder_exists(tt_folder_path(plan->folder)))
        return status;
    TT_TRY(tt_note_ending(plan->folder, study->cluster, status, error));
    study->answer = "comparison.csv";
    return TT_OK;
}

static void clear(void *context)
{
    plan_state *state = context;
    tt_error ignored;
    tt_comparison_clear(&state->comparison);
    tt_scratch_release(&state->texts, &ignored);
}

static const char *answer_of(const tt_folder *folder)
{
    (void)folder;
    return "comparison.csv";
}

/* Its searches must be alike and independent, so each starts afresh. */
static const tt_renewal renewal = {
    .parts = TT_PARTS_ALL, .defining = "searches", .answer = answer_of};

const tt_study_kind tt_study_compare = {
    .name = "compare",
    .state_size = sizeof(plan_state),
    .start = start,
    .resume = resume,
    .conclude = conclude,
    .clear = clear,
    .renewal = &renewal,
};

tt_status tt_compare_create(tt_cluster *cluster, const tt_compare_def *def, tt_study **study,
                            tt_error *error)
{
    return tt_study_start(&tt_study_compare, cluster, def, study, error);
}
