#include "termitune/study/calibrate.h"

#include "app/studies.h"
#include "study/calibrate/calibration.h"

enum { RUNS = TT_FIRST_OWN_OPTION };

static const struct argp_option options[] = {
    {"runs", RUNS, "N", 0,
     "Compare the data with the mean of N runs (default 1), for data that are means of N arenas",
     0},
    {0},
};

static tt_status option(int key, const char *value, void *own, tt_error *error)
{
    (void)key;
    return tt_whole_number_parse(value, 1, TT_PARTICLE_RUNS_MAX, own, error);
}

static tt_status create(tt_cluster *cluster, const tt_arguments *arguments, tt_study **study,
                        tt_error *error)
{
    tt_experiment *experiment = NULL;
    tt_status status = tt_search_experiment_load(arguments, &experiment, error);
    tt_calibrate_def def = {sizeof def, experiment, arguments->operands[1], arguments->out,
                            *(const int *)arguments->own};
    if (status == TT_OK)
        status = tt_calibrate_create(cluster, &def, study, error);
    tt_experiment_destroy(experiment);
    return status;
}

static tt_status run(const tt_arguments *arguments, tt_error *error)
{
    return tt_study_main(create, arguments, error);
}

const tt_command tt_command_calibrate = {
    .name = "calibrate",
    .summary = "Fit a model to measurements, with intervals",
    .operands = "EXP.ini DATA.csv",
    .least_operands = 2,
    .most_operands = 2,
    .help = "Finds which values of the keys in [search] explain the data, and how surely; the "
            "ranges are the priors. DATA.csv has the columns step,measure,mean,sd, or a column for "
            "each measure, or replicates. A measure is any score or detail, and sd is the error of "
            "its mean. Each key's estimate and 90% interval go to standard output as CSV, and the "
            "weighted particles to posterior.csv in the folder.",
    .examples = "  termitune calibrate ants.ini counts.csv\n"
                "  mpirun termitune calibrate ants.ini counts.csv --budget 20000 --runs 5\n",
    .shared = TT_OPTION_SET | TT_OPTION_SEED | TT_OPTION_BUDGET | TT_OPTION_OUT |
              TT_OPTION_NO_REPORT | TT_OPTION_JOBS,
    .options = options,
    .own_size = sizeof(int),
    .option = option,
    .run = run,
};
