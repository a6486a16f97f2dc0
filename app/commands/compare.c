#include <math.h>
#include <string.h>

#include "app/studies.h"
#include "study/compare/comparison.h"
#include "termitune/common/number.h"

enum { MARGIN = TT_FIRST_OWN_OPTION, TARGET, ROBUSTNESS, CONDITION, TEST };

static const struct argp_option options[] = {
    {"margin", MARGIN, "F", 0,
     "Call two experiments equivalent if the interval of their difference lies within F of zero",
     0},
    {"target", TARGET, "F", 0,
     "The fitness that counts as working (default: 80% of the way to the best experiment's)", 0},
    {"robustness", ROBUSTNESS, "N", 0,
     "Runs of each recommendation in each test of robustness (default 5; 0 for no such tests)", 0},
    {"condition", CONDITION, "LIST", 0,
     "KEY=VALUE,... to test, in place of wind, swarm size and sensor noise; repeatable. * in "
     "a key is any name, a value xN is N times as much, and `none` tests no condition",
     0},
    {"test", TEST, "KEY=VALUE", 0,
     "Measure every recommendation with this setting, whatever it was tuned with; repeatable", 0},
    {0},
};

typedef struct request {
    tt_compare_def def;
    double target;
    const char *conditions[TT_CONDITIONS_MAX + 1], *tests[TT_TESTS_MAX + 1];
} request;

static tt_status option(int key, const char *value, void *own, tt_error *error)
{
    request *given = own;
    tt_compare_def *def = &given->def;
    switch (key) {
    case MARGIN:
        return tt_number_parse(value, &def->margin) && def->margin > 0 && isfinite(def->margin)
                   ? TT_OK
                   : TT_FAIL(error, TT_BAD_INPUT, "'%.200s' is no number above 0", value);
    case TARGET:
        def->target = &given->target;
        return tt_number_parse(value, &given->target) && isfinite(given->target)
                   ? TT_OK
                   : TT_FAIL(error, TT_BAD_INPUT, "'%.200s' is no number", value);
    case ROBUSTNESS:
        TT_TRY(tt_whole_number_parse(value, 0, TT_ROBUSTNESS_MAX, &def->robustness, error));
        def->robustness = def->robustness ? def->robustness : -1;
        return TT_OK;
    case CONDITION:
        def->conditions = given->conditions;
        if (strcmp(value, "none") == 0)
            return TT_OK;
        return tt_option_append(given->conditions, TT_CONDITIONS_MAX, value, error);
    default:
        def->tests = given->tests;
        return tt_option_append(given->tests, TT_TESTS_MAX, value, error);
    }
}

static tt_status create(tt_cluster *cluster, const tt_arguments *arguments, tt_study **study,
                        tt_error *error)
{
    tt_experiment *experiments[TT_ARMS_MAX + 1] = {0};
    tt_status status = TT_OK;
    for (int i = 0; i < arguments->operand_count && status == TT_OK; i++)
        status =
            tt_experiment_load(arguments->operands[i], arguments->sets, &experiments[i], error);
    tt_compare_def def = ((const request *)arguments->own)->def;
    def.size = sizeof def;
    def.experiments = (const tt_experiment *const *)experiments;
    def.out = arguments->out;
    def.seed = arguments->first_seed;
    def.repeats = arguments->repeats;
    def.budget = arguments->budget;
    def.sets = arguments->sets;
    if (status == TT_OK)
        status = tt_compare_create(cluster, &def, study, error);
    for (int i = 0; i < arguments->operand_count; i++)
        tt_experiment_destroy(experiments[i]);
    return status;
}

static tt_status run(const tt_arguments *arguments, tt_error *error)
{
    return tt_study_main(create, arguments, error);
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
              TT_OPTION_REPEATS | TT_OPTION_NO_REPORT | TT_OPTION_JOBS,
    .options = options,
    .own_size = sizeof(request),
    .option = option,
    .run = run,
};
