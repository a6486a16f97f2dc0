#include "app/studies.h"
#include "study/sweep/sets.h"

enum { GRID = TT_FIRST_OWN_OPTION, DESIGN, SAMPLE, SENSITIVITY };

static const struct argp_option options[] = {
    {"grid", GRID, "KEY=V1,V2,...", 0,
     "Try these values, or ranges such as 1..5, 0..1:0.25 and 1..64:x2; repeat it for every "
     "combination of several keys",
     0},
    {"design", DESIGN, "FILE.csv", 0, "Try the rows of a table whose header names the keys", 0},
    {"sample", SAMPLE, "N", 0, "Try N sets spread evenly over the [search] ranges", 0},
    {"sensitivity", SENSITIVITY, "N", 0,
     "Estimate Sobol indices over the [search] ranges from N base samples, which for D keys are "
     "N * (D + 2) sets",
     0},
    {0},
};

typedef struct request {
    tt_sweep_def def;
    const char *grids[TT_GRID_KEYS_MAX + 1];
} request;

static tt_status option(int key, const char *value, void *own, tt_error *error)
{
    request *given = own;
    tt_sweep_def *def = &given->def;
    if (def->table || def->sample || def->sensitivity)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "a sweep takes one of --grid, --design, --sample and --sensitivity");
    switch (key) {
    case GRID:
        def->grids = given->grids;
        return tt_option_append(given->grids, TT_GRID_KEYS_MAX, value, error);
    case DESIGN:
        def->table = value;
        return TT_OK;
    case SAMPLE:
        return tt_whole_number_parse(value, 1, TT_SWEEP_SETS_MAX, &def->sample, error);
    default:
        return tt_whole_number_parse(value, 2, TT_SWEEP_SETS_MAX, &def->sensitivity, error);
    }
}

static tt_status create(tt_cluster *cluster, const tt_arguments *arguments, tt_study **study,
                        tt_error *error)
{
    tt_experiment *experiment = NULL;
    TT_TRY(tt_experiment_load(arguments->operands[0], arguments->sets, &experiment, error));
    tt_sweep_def def = ((const request *)arguments->own)->def;
    def.size = sizeof def;
    def.experiment = experiment;
    def.out = arguments->out;
    def.first_seed = arguments->first_seed;
    def.last_seed = arguments->last_seed;
    tt_status status = tt_sweep_create(cluster, &def, study, error);
    tt_experiment_destroy(experiment);
    return status;
}

static tt_status run(const tt_arguments *arguments, tt_error *error)
{
    return tt_study_main(create, arguments, error);
}

const tt_command tt_command_sweep = {
    .name = "sweep",
    .summary = "Run a grid, a table or a sample of parameter sets",
    .operands = "EXP.ini",
    .least_operands = 1,
    .most_operands = 1,
    .help =
        "Runs every parameter set of a design on every seed, and reports how fitness depends on "
        "the parameters. Prints each set's mean scores as CSV, or with --sensitivity the indices.",
    .examples = "  termitune sweep pillars --grid world.steps=500,1000,2000 --seeds 1-5\n"
                "  termitune sweep runs/royal-chamber/best.ini --design sets.csv --seeds 1-10\n"
                "  mpirun termitune sweep royal-chamber --sensitivity 256",
    .shared =
        TT_OPTION_SET | TT_OPTION_SEEDS | TT_OPTION_OUT | TT_OPTION_NO_REPORT | TT_OPTION_JOBS,
    .options = options,
    .own_size = sizeof(request),
    .option = option,
    .run = run,
};
