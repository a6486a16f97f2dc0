#include "app/check/advice.h"
#include "app/command.h"
#include "app/progress.h"
#include "fitness/target.h"
#include "formats/experiment/data.h"
#include "study/design/site.h"
#include "study/evolve/tuning.h"
#include "study/problem.h"
#include "termitune/common/number.h"

static const double USUAL_SECONDS = 0.3;
/* A larger world gets a trial run only when one is asked for. */
static const size_t USUAL_BYTES = (size_t)256 << 20;

typedef struct check_options {
    bool given;
    double seconds;
} check_options;

static const struct argp_option options[] = {
    {"trial", TT_FIRST_OWN_OPTION, "SECONDS", 0,
     "How long to simulate for the estimates and warnings (default 0.3; 0 for not at all)", 0},
    {0},
};

static tt_status option(int key, const char *value, void *own, tt_error *error)
{
    (void)key;
    check_options *check = own;
    check->given = tt_number_parse(value, &check->seconds) && check->seconds >= 0;
    return check->given ? TT_OK
                        : TT_FAIL(error, TT_BAD_INPUT, "'%s' is no number of seconds", value);
}

static tt_status advise(const tt_experiment *experiment, const tt_arguments *arguments,
                        tt_error *error)
{
    const check_options *own = arguments->own;
    double usual = tt_sim_memory(experiment->config) <= USUAL_BYTES ? USUAL_SECONDS : 0;
    double seconds = own->given ? own->seconds : usual;
    tt_pilot pilot;
    if (seconds > 0)
        TT_TRY(tt_pilot_fly(experiment, arguments->kernels, seconds, &pilot, error));
    tt_advise_cost(experiment, seconds > 0 ? &pilot : NULL);
    tt_advise_settings(experiment, seconds > 0 ? &pilot : NULL);
    tt_terminal terminal;
    tt_callbacks callbacks = tt_terminal_callbacks(&terminal);
    tt_experiment_warn_of_data(experiment, &callbacks);
    if (seconds == 0 || !tt_target_any(experiment->config))
        return TT_OK;
    return tt_site_advise(experiment, &callbacks, NULL, error);
}

static tt_status check(const tt_experiment *experiment, const tt_arguments *arguments,
                       tt_error *error)
{
    tt_problem *problem = NULL;
    TT_TRY(tt_experiment_problem(experiment, &problem, error));
    tt_problem_destroy(problem);
    if (tt_space_count(experiment->space) > 0)
        TT_TRY(tt_tuning_check(experiment, false, error));
    if (!experiment->external)
        TT_TRY(advise(experiment, arguments, error));
    return tt_experiment_write(experiment, &(tt_write_options){.plain_heights = true}, stdout,
                               error);
}

static tt_status run(const tt_arguments *arguments, tt_error *error)
{
    tt_experiment *experiment = NULL;
    TT_TRY(tt_experiment_load(arguments->operands[0], arguments->sets, &experiment, error));
    tt_status status = check(experiment, arguments, error);
    tt_experiment_destroy(experiment);
    return status;
}

const tt_command tt_command_check = {
    .name = "check",
    .summary = "Validate an experiment and print it with every default",
    .operands = "EXP.ini",
    .least_operands = 1,
    .most_operands = 1,
    .help = "Validates the experiment and prints it as INI with every default filled in. On "
            "standard error it estimates memory and time, and warns of settings that cannot work.",
    .examples = "  termitune check my.ini\n"
                "  termitune check royal-chamber --set world.steps=6000 > longer.ini",
    .shared = TT_OPTION_SET,
    .options = options,
    .own_size = sizeof(check_options),
    .option = option,
    .run = run,
};
