#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "app/search/objective.h"
#include "app/search/tuning.h"
#include "app/study/conditions.h"
#include "app/study/differences.h"
#include "app/study/notes.h"
#include "common/maths.h"

enum { MARGIN = TT_FIRST_OWN_OPTION, TARGET, ROBUSTNESS, CONDITION, TEST };
enum { DEFAULT_REPEATS = 8, DEFAULT_ROBUSTNESS = 5, LABEL_MAX = 240 };

static const struct argp_option options[] = {
    {"margin", MARGIN, "F", 0,
     "Call two experiments equivalent if the interval of their difference lies within F of zero",
     0},
    {"target", TARGET, "F", 0,
     "The fitness that counts as working (default: 80% of the way to the best experiment's)", 0},
    {"robustness", ROBUSTNESS, "N", 0,
     "Runs of each recommendation in each test of robustness (default 5; 0 for no such tests)", 0},
    {"condition", CONDITION, "KEY=VALUE,...", 0,
     "A changed condition to test, in place of wind, swarm size and sensor noise; repeatable. * in "
     "a key is any name, a value xN is N times as much, and `none` tests no condition",
     0},
    {"test", TEST, "KEY=VALUE", 0,
     "Measure every recommendation with this setting, whatever it was tuned with; repeatable", 0},
    {0},
};

typedef struct request {
    tt_comparison comparison;
    bool margin_given, target_given, robustness_given, conditions_given;
    char labels[TT_ARMS_MAX][LABEL_MAX + TT_NUMBER_MAX];
} request;

static tt_status append(const char **list, size_t *count, size_t most, const char *value,
                        tt_error *error)
{
    char key[TT_KEY_MAX];
    const char *rest = NULL;
    TT_TRY(tt_setting_split(value, key, &rest, error));
    if (*count == most)
        return TT_FAIL(error, TT_BAD_INPUT, "it may be given %zu times at most", most);
    for (size_t i = 0; i < *count; i++)
        if (strcmp(list[i], value) == 0)
            return TT_FAIL(error, TT_BAD_INPUT, "'%.200s' is given twice", value);
    list[(*count)++] = value;
    return TT_OK;
}

static tt_status option(int key, const char *value, void *own, tt_error *error)
{
    request *request = own;
    tt_comparison *plan = &request->comparison;
    switch (key) {
    case MARGIN:
        request->margin_given = tt_number_parse(value, &plan->margin) && plan->margin > 0;
        return request->margin_given && isfinite(plan->margin)
                   ? TT_OK
                   : TT_FAIL(error, TT_BAD_INPUT, "'%.200s' is no number above 0", value);
    case TARGET:
        request->target_given = tt_number_parse(value, &plan->target) && isfinite(plan->target);
        return request->target_given ? TT_OK
                                     : TT_FAIL(error, TT_BAD_INPUT, "'%.200s' is no number", value);
    case ROBUSTNESS:
        request->robustness_given = true;
        return tt_option_int(value, 0, TT_ROBUSTNESS_MAX, &plan->robustness, error);
    case CONDITION:
        request->conditions_given = true;
        if (strcmp(value, "none") == 0)
            return TT_OK;
        return append(plan->conditions, &plan->condition_count, TT_CONDITIONS_MAX, value, error);
    default:
        return append(plan->tests, &plan->test_count, TT_TESTS_MAX, value, error);
    }
}

/* The file's name, with a number if an earlier experiment has it. It also names a folder. */
static void choose_label(request *request, size_t index)
{
    const char *name = request->comparison.arms[index].experiment->name;
    char *label = request->labels[index];
    if (!name[strspn(name, ".")] || strlen(name) > LABEL_MAX)
        name = "experiment";
    snprintf(label, sizeof request->labels[index], "%s", name);
    for (size_t other = 0, number = 2; other < index;) {
        if (strcmp(request->labels[other++], label) == 0) {
            snprintf(label, sizeof request->labels[index], "%s-%zu", name, number++);
            other = 0;
        }
    }
    request->comparison.arms[index].label = label;
}

static const tt_optimizer_params *optimizer_of(const tt_arm *arm)
{
    return tt_config_values(arm->experiment->config, "optimizer", &tt_optimizer_table);
}

/* All get the largest budget and the most validation seeds that any asks for. */
static tt_status load_arms(request *request, const tt_arguments *arguments, tt_error *error)
{
    tt_comparison *plan = &request->comparison;
    int validation = 0;
    for (int i = 0; i < arguments->operand_count; i++) {
        tt_arm *arm = &plan->arms[plan->arm_count++];
        arm->file = arguments->operands[i];
        TT_TRY(tt_experiment_load(arm->file, arguments->sets, &arm->experiment, error));
        choose_label(request, (size_t)i);
        plan->budget = TT_MAX(plan->budget, optimizer_of(arm)->budget);
        validation = TT_MAX(validation, optimizer_of(arm)->validation);
    }
    if (arguments->budget)
        plan->budget = arguments->budget;
    for (tt_arm *arm = plan->arms; arm < plan->arms + plan->arm_count; arm++) {
        TT_TRY(tt_experiment_set_int(&arm->experiment, "optimizer.budget", plan->budget, "--budget",
                                     error));
        TT_TRY(tt_experiment_set_int(&arm->experiment, "optimizer.validation", validation,
                                     arm->file, error));
        TT_TRY(tt_tuning_check(arm->experiment, error));
        TT_TRY(tt_objective_check_program(arm->experiment, error));
    }
    return tt_comparison_prepare(plan, error);
}

static tt_status choose_conditions(request *request, tt_error *error)
{
    tt_comparison *plan = &request->comparison;
    for (size_t i = 0; i < plan->condition_count; i++)
        TT_TRY(tt_comparison_check_condition(plan, plan->conditions[i], error));
    for (const char *const *known = tt_default_conditions; *known && !request->conditions_given;
         known++)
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

static tt_status warn(const tt_comparison *comparison, tt_error *error)
{
    tt_page memory = {0};
    for (const char *const *text = tt_differences_warnings(&memory, comparison); *text; text++)
        tt_say("warning: %s", *text);
    if (!tt_comparison_can_show(comparison))
        tt_say("warning: with %d repeats no difference can be shown, however large it is",
               comparison->repeats);
    return tt_page_release(&memory, error);
}

static tt_status carry_out(tt_comparison *comparison, tt_cluster *cluster,
                           const tt_arguments *arguments, tt_error *error)
{
    const char *path = tt_folder_path(comparison->folder);
    TT_TRY(warn(comparison, error));
    fprintf(stderr, "Comparing %zu experiments by %d searches of %d evaluations each, into %s\n",
            comparison->arm_count, comparison->repeats, comparison->budget, path);
    tt_status status = tt_comparison_search(comparison, cluster, error);
    if (status == TT_OK)
        status = tt_comparison_test(comparison, cluster, error);
    if (status == TT_OK)
        status = tt_comparison_summarise(comparison, error);
    TT_TRY(tt_note_ending(comparison->folder, cluster, status, error));
    if (!arguments->no_report) {
        TT_TRY(tt_comparison_report(comparison, NULL, error));
        fprintf(stderr, "Report: %s/report.html\n", path);
    }
    return tt_study_print(comparison->folder, "comparison.csv", error);
}

static tt_status start(tt_cluster *cluster, const tt_arguments *arguments, tt_error *error)
{
    request *request = arguments->own;
    tt_comparison *plan = &request->comparison;
    plan->seed = (int)arguments->first_seed;
    plan->repeats = arguments->repeats ? arguments->repeats : DEFAULT_REPEATS;
    plan->robustness = request->robustness_given ? plan->robustness : DEFAULT_ROBUSTNESS;
    plan->margin = request->margin_given ? plan->margin : NAN;
    plan->target = request->target_given ? plan->target : NAN;
    TT_TRY(check_repeats(plan->repeats, error));
    TT_TRY(load_arms(request, arguments, error));
    TT_TRY(choose_conditions(request, error));
    TT_TRY(tt_folder_create(arguments->out, "comparison", "compare", &plan->folder, error));
    for (size_t i = 0; arguments->sets[i]; i++)
        TT_TRY(tt_note_set_item(plan->folder, "set", i, arguments->sets[i], error));
    return carry_out(plan, cluster, arguments, error);
}

static tt_status lead_new(tt_cluster *cluster, const tt_arguments *arguments, tt_error *error)
{
    tt_status status = start(cluster, arguments, error);
    tt_comparison_clear(&((request *)arguments->own)->comparison);
    return status;
}

static tt_status go_on(tt_comparison *plan, tt_cluster *cluster, const tt_arguments *arguments,
                       tt_error *error)
{
    TT_TRY(tt_folder_open(arguments->operands[0], &plan->folder, error));
    TT_TRY(tt_comparison_load(plan, error));
    int repeats = arguments->repeats ? arguments->repeats : plan->repeats;
    int budget = arguments->budget ? arguments->budget : plan->budget;
    TT_TRY(check_repeats(repeats, error));
    if (repeats < plan->repeats || budget < plan->budget)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "%s has %d repeats and a budget of %d, which can only "
                       "be raised",
                       arguments->operands[0], plan->repeats, plan->budget);
    for (size_t i = 0; i < plan->arm_count; i++)
        TT_TRY(tt_experiment_check_versions(plan->arms[i].experiment, error));
    if (budget > plan->budget) {
        /* The recommendations will change, and with them every test. */
        TT_TRY(tt_file_remove(arguments->operands[0], "robustness.csv.waiting", error));
        TT_TRY(tt_file_remove(arguments->operands[0], "robustness.csv", error));
    }
    if (budget > plan->budget || repeats > plan->repeats)
        TT_TRY(tt_file_remove(arguments->operands[0], "report.html", error));
    plan->repeats = repeats;
    plan->budget = budget;
    TT_TRY(tt_comparison_save(plan, cluster, error));
    return carry_out(plan, cluster, arguments, error);
}

static tt_status lead_old(tt_cluster *cluster, const tt_arguments *arguments, tt_error *error)
{
    tt_comparison comparison = {0};
    tt_status status = go_on(&comparison, cluster, arguments, error);
    tt_comparison_clear(&comparison);
    return status;
}

static tt_status run(const tt_arguments *arguments, tt_error *error)
{
    return tt_cluster_main(lead_new, arguments, error);
}

static tt_status resume(const tt_arguments *arguments, tt_error *error)
{
    return tt_cluster_main(lead_old, arguments, error);
}

const tt_command tt_command_compare = {
    .name = "compare",
    .summary = "Find out which of several experiments is better",
    .operands = "A.ini B.ini [MORE.ini...]",
    .least_operands = 2,
    .most_operands = TT_ARMS_MAX,
    .help = "Searches each experiment several times (8 by default) with the same budget, measures "
            "every recommendation on the same unseen seeds, and tests the differences in fitness, "
            "speed and robustness. Prints a row for each pair as CSV.",
    .examples = "  mpirun termitune compare range.ini response.ini --budget 1000 --margin 0.05\n"
                "  termitune compare calm.ini noisy.ini --test caste.builders.sensor_noise=0.2\n"
                "  termitune resume runs/comparison --repeats 16",
    .shared = TT_OPTION_SET | TT_OPTION_SEED | TT_OPTION_OUT | TT_OPTION_BUDGET |
              TT_OPTION_REPEATS | TT_OPTION_NO_REPORT,
    .options = options,
    .own_size = sizeof(request),
    .option = option,
    .run = run,
    .resume = resume,
};
