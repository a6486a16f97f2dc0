#include <math.h>

#include "app/command.h"
#include "formats/experiment/experiment.h"
#include "study/run/columns.h"
#include "termitune/fitness/fitness.h"
#include "termitune/fitness/trial.h"
#include "termitune/formats/world_file.h"

/* Returns how many cells are empty. */
static size_t print_scores(const tt_config *config, tt_trial *trial)
{
    const double *values = tt_trial_read(trial);
    tt_csv_writer out = {.file = stdout};
    tt_columns_put_names(&out, config);
    tt_csv_end_row(&out);
    tt_columns_put_values(&out, config, values);
    tt_csv_end_row(&out);
    size_t empty = 0;
    for (size_t i = 0; i < tt_fitness_column_count(config); i++)
        empty += isnan(values[i]) ? 1 : 0;
    return empty;
}

static tt_status score_world(const tt_experiment *experiment, const tt_arguments *arguments,
                             tt_error *error)
{
    TT_TRY(tt_experiment_need_world(experiment, error));
    const char *path = arguments->operands[1];
    tt_sim_def def = tt_experiment_sim_def(experiment);
    def.kernels = arguments->kernels;
    def.seed = arguments->first_seed;
    tt_trial *trial = NULL;
    TT_TRY(tt_trial_create(&def, &trial, error));

    bool has_history = false;
    tt_status status = tt_world_load(path, trial, &has_history, error);
    size_t empty = status == TT_OK ? print_scores(experiment->config, trial) : 0;
    if (empty && !(has_history && tt_trial_has_history(trial)))
        tt_say("%s lacks the history of a run with these scores, so what needs it is left empty",
               path);
    tt_trial_destroy(trial);
    return status;
}

static tt_status run(const tt_arguments *arguments, tt_error *error)
{
    tt_experiment *experiment = NULL;
    TT_TRY(tt_experiment_load(arguments->operands[0], arguments->sets, &experiment, error));
    tt_status status = score_world(experiment, arguments, error);
    tt_experiment_destroy(experiment);
    return status;
}

const tt_command tt_command_score = {
    .name = "score",
    .summary = "Score a stored world",
    .operands = "EXP.ini WORLD.vtkhdf",
    .least_operands = 2,
    .most_operands = 2,
    .help = "Prints the experiment's scores for a world file as CSV. The file may hold nothing but "
            "terrain; the experiment and the seed then give the first ground.",
    .examples = "  termitune score royal-chamber dome/world.vtkhdf\n"
                "  termitune score my.ini scan.vtkhdf --set fitness.pillar_spacing=1",
    .shared = TT_OPTION_SET | TT_OPTION_SEED,
    .run = run,
};
