/* Looking at an experiment, and simulating it. */

#include "common/file.h"
#include "fitness/formula.h"
#include "formats/experiment/experiment.h"

const char *tt_experiment_name(const tt_experiment *experiment)
{
    return experiment->name;
}

const tt_config *tt_experiment_config(const tt_experiment *experiment)
{
    return experiment->config;
}

const tt_space *tt_experiment_space(const tt_experiment *experiment)
{
    return experiment->space;
}

bool tt_experiment_fitness_is_share(const tt_experiment *experiment)
{
    return !experiment->external && !experiment->callback_fitness &&
           !tt_config_next(experiment->config, &tt_formula_score_table, NULL);
}

static tt_status fill_text(const void *experiment, FILE *out, tt_error *error)
{
    return tt_experiment_write(experiment, NULL, out, error);
}

tt_status tt_experiment_text(const tt_experiment *experiment, char **text, tt_error *error)
{
    return tt_memory_fill(fill_text, experiment, text, NULL, error);
}

tt_status tt_experiment_need_world(const tt_experiment *experiment, tt_error *error)
{
    if (!experiment->external)
        return TT_OK;
    return TT_FAIL(error, TT_BAD_INPUT, "%s: this needs a world, and the file has an [objective]",
                   experiment->origin);
}

tt_sim_def tt_experiment_sim_def(const tt_experiment *experiment)
{
    tt_sim_def def = tt_sim_def_default(experiment->config);
    def.inputs = &experiment->inputs;
    return def;
}

tt_status tt_experiment_trial(const tt_experiment *experiment, uint32_t seed, tt_trial **trial,
                              tt_error *error)
{
    *trial = NULL;
    TT_TRY(tt_experiment_need_world(experiment, error));
    tt_sim_def def = tt_experiment_sim_def(experiment);
    def.seed = seed;
    return tt_trial_create(&def, trial, error);
}
