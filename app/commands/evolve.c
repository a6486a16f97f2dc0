#include "app/studies.h"

static tt_status create(tt_cluster *cluster, const tt_arguments *arguments, tt_study **study,
                        tt_error *error)
{
    tt_experiment *experiment = NULL;
    tt_status status = tt_search_experiment_load(arguments, &experiment, error);
    tt_evolve_def def = {sizeof def, experiment, arguments->out, arguments->no_report};
    if (status == TT_OK)
        status = tt_evolve_create(cluster, &def, study, error);
    tt_experiment_destroy(experiment);
    return status;
}

static tt_status run(const tt_arguments *arguments, tt_error *error)
{
    return tt_study_main(create, arguments, error);
}

const tt_command tt_command_evolve = {
    .name = "evolve",
    .summary = "Search for the parameters with the best fitness",
    .operands = "EXP.ini",
    .least_operands = 1,
    .most_operands = 1,
    .help =
        "Searches the ranges in [search], measures the winner on seeds that the search never "
        "saw, and writes the results and a report to a folder, by default under runs/. With "
        "--jobs or under mpirun it uses many cores, and the results are the same for any number. "
        "The recommendation goes to standard output as CSV.",
    .examples = "  mpirun termitune evolve royal-chamber\n"
                "  termitune evolve wall.ini --jobs 8 --set optimizer.workers=8\n"
                "  termitune evolve wall.ini --budget 500 --seed 2 --out wall-2\n"
                "  termitune evolve wall.ini --set optimizer.algorithm=cmaes\n",
    .shared = TT_OPTION_SET | TT_OPTION_SEED | TT_OPTION_BUDGET | TT_OPTION_OUT |
              TT_OPTION_NO_REPORT | TT_OPTION_JOBS,
    .run = run,
};
