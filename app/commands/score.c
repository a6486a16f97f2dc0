#include <math.h>
#include <string.h>

#include "app/command.h"
#include "formats/experiment/experiment.h"
#include "study/run/columns.h"
#include "termitune/fitness/fitness.h"
#include "termitune/fitness/trial.h"
#include "termitune/formats/world_file.h"

static void print_scores(const tt_config *config, const double *values)
{
    tt_csv_writer out = {.file = stdout};
    tt_columns_put_names(&out, config);
    tt_csv_end_row(&out);
    tt_columns_put_values(&out, config, values);
    tt_csv_end_row(&out);
}

/* Whether a score that watches the run has an empty cell. Those of others have other causes. */
static bool misses_history(const tt_config *config, const double *values)
{
    for (size_t i = 0; i < tt_fitness_score_count(config); i++) {
        const tt_score *score = tt_fitness_score(config, i).score;
        size_t length = strlen(score->name);
        if (!score->observe && !score->needs_history)
            continue;
        for (size_t j = 1; j < tt_fitness_column_count(config); j++) {
            tt_column column = tt_fitness_column(config, j);
            if (isnan(values[j]) && strcspn(column.name, ".") == length &&
                strncmp(column.name, score->name, length) == 0)
                return true;
        }
    }
    return false;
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
    const double *values = status == TT_OK ? tt_trial_read(trial) : NULL;
    if (values)
        print_scores(experiment->config, values);
    if (values && !(has_history && tt_trial_has_history(trial)) &&
        misses_history(experiment->config, values))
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
