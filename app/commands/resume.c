#include "app/studies.h"

static tt_status create(tt_cluster *cluster, const tt_arguments *arguments, tt_study **study,
                        tt_error *error)
{
    tt_resume_def def = {sizeof def, arguments->budget, arguments->repeats, arguments->no_report};
    return tt_study_open(cluster, arguments->operands[0], &def, study, error);
}

static tt_status run(const tt_arguments *arguments, tt_error *error)
{
    return tt_study_main(create, arguments, error);
}

const tt_command tt_command_resume = {
    .name = "resume",
    .summary = "Go on with a folder of results",
    .operands = "DIR",
    .least_operands = 1,
    .most_operands = 1,
    .help = "Goes on with work that was stopped or killed, with the settings and inputs stored in "
            "its folder and on any number of ranks; the results are those of an unbroken run. "
            "--budget gives a search more evaluations in all, and --repeats a comparison more "
            "searches.",
    .examples = "  mpirun termitune resume runs/royal-chamber\n"
                "  termitune resume runs/royal-chamber --budget 4000\n",
    .shared = TT_OPTION_BUDGET | TT_OPTION_REPEATS | TT_OPTION_NO_REPORT | TT_OPTION_JOBS,
    .run = run,
};
