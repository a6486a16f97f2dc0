#include "study/problem.h"

#include <stdlib.h>
#include <string.h>

#include "common/command_line.h"
#include "common/text.h"
#include "fitness/formula.h"

static tt_status create(const tt_experiment *experiment, const char *const *numbers,
                        const bool *counted, size_t count, tt_problem **problem, tt_error *error)
{
    tt_problem_def def = {
        experiment->config, &experiment->settings, experiment->space, numbers, counted, count};
    return tt_problem_create(&def, problem, error);
}

static tt_status create_for_world(const tt_experiment *experiment, tt_problem **problem,
                                  tt_error *error)
{
    size_t count = tt_fitness_column_count(experiment->config);
    tt_column *columns = calloc(count, sizeof *columns);
    const char **names = calloc(count, sizeof *names);
    bool *counted = calloc(count, sizeof *counted);
    bool allocated = columns && names && counted;
    for (size_t i = 0; allocated && i < count; i++) {
        columns[i] = tt_fitness_column(experiment->config, i);
        names[i] = columns[i].name;
        counted[i] = columns[i].kind == TT_COLUMN_SCORE &&
                     tt_fitness_score(experiment->config, i - 1).weight > 0;
    }
    tt_status status = allocated ? create(experiment, names, counted, count, problem, error)
                                 : TT_FAIL_MEMORY(error);
    free(columns);
    free(names);
    free(counted);
    return status;
}

static tt_status create_for_scores(const tt_experiment *experiment, char *const *scores,
                                   tt_problem **problem, tt_error *error)
{
    const char *names[TT_TEXT_MAX / 2 + 1] = {"fitness"};
    bool counted[TT_TEXT_MAX / 2 + 1] = {false};
    size_t count = 1;
    if (!scores[0])
        return TT_FAIL_KEY(error, "objective", "scores", "it needs at least one name");
    for (; *scores; scores++) {
        if (!tt_name_valid(*scores))
            return TT_FAIL_KEY(
                error, "objective", "scores",
                "'%.60s' is not a name: a small letter, then small letters, digits or _", *scores);
        size_t place = strcmp(*scores, "fitness") == 0 && !counted[0] ? 0 : count++;
        names[place] = *scores;
        counted[place] = true;
    }
    return create(experiment, names, counted, count, problem, error);
}

static tt_status create_for_objective(const tt_experiment *experiment, tt_problem **problem,
                                      tt_error *error)
{
    const tt_objective_params *params =
        tt_config_values(experiment->config, "objective", &tt_objective_table);
    char **words = NULL;
    tt_error cause;
    if (tt_command_line_split(params->command, &words, &cause) != TT_OK)
        return TT_FAIL_KEY(error, "objective", "command", "%s", cause.message);
    free(words);
    size_t count = 0;
    char **scores = tt_text_list_split(params->scores, &count);
    tt_status status =
        scores ? create_for_scores(experiment, scores, problem, error) : TT_FAIL_MEMORY(error);
    free(scores);
    return status;
}

/* A scenario changes the conditions, not the yardstick, and no file is read for it. */
static tt_status set_condition(tt_config *config, const char *key, const char *value,
                               tt_error *error)
{
    tt_slot slot = {0};
    TT_TRY(tt_config_find(config, key, &slot, error));
    const char *section = slot.block->section;
    if (slot.param->type == TT_PARAM_PATH || strcmp(slot.param->key, "strategy") == 0 ||
        strcmp(slot.param->key, "body") == 0 || strcmp(section, "fitness") == 0 ||
        strcmp(section, "optimizer") == 0 || slot.block->table == &tt_limit_table ||
        slot.block->table == &tt_formula_score_table)
        return TT_FAIL(error, TT_BAD_INPUT, "'%s' must be the same in every scenario", key);
    return tt_config_set(config, key, value, error);
}

static tt_status fail_in(const tt_scenario *scenario, const char *key, tt_status status,
                         tt_error *error)
{
    tt_error_prefix(error, "[scenario.%s] ", scenario->name);
    snprintf(error->key, sizeof error->key, "scenario.%s.%s", scenario->name, key);
    return status;
}

static tt_status check_conditions(const tt_experiment *experiment, const tt_scenario *scenario,
                                  tt_config *config, tt_error *error)
{
    for (size_t i = 0; i < scenario->count; i++) {
        tt_status status = set_condition(config, scenario->keys[i], scenario->values[i], error);
        if (status != TT_OK)
            return fail_in(scenario, scenario->keys[i], status, error);
    }
    tt_status status = tt_sim_check(config, &experiment->inputs, error);
    if (status == TT_OK)
        status = tt_fitness_check(config, &experiment->inputs, error);
    return status == TT_OK ? TT_OK : fail_in(scenario, scenario->keys[0], status, error);
}

static bool sets(const tt_scenario *scenario, const char *key)
{
    for (size_t i = 0; i < scenario->count; i++)
        if (strcmp(scenario->keys[i], key) == 0)
            return true;
    return false;
}

/* The program must get a value for each name in every scenario. */
static tt_status check_names(const tt_experiment *experiment, const tt_problem *problem,
                             const tt_scenario *scenario, tt_error *error)
{
    for (size_t i = 0; i < scenario->count; i++) {
        const char *name = scenario->keys[i];
        char key[2 * TT_KEY_MAX];
        snprintf(key, sizeof key, "values.%s", name);
        tt_status status = tt_experiment_check_variable(experiment, name, error);
        if (strcmp(name, "seed") == 0)
            status = TT_FAIL(error, TT_BAD_INPUT, "'seed' is the search's to choose");
        bool has_default = tt_settings_find(&experiment->settings, key) != NULL;
        for (size_t j = 0; j < problem->scenario_count && status == TT_OK && !has_default; j++)
            if (!sets(&problem->scenarios[j], name))
                status = TT_FAIL(error, TT_BAD_INPUT,
                                 "'%s' needs a value in [scenario.%s] too, or one in [values]",
                                 name, problem->scenarios[j].name);
        if (status != TT_OK)
            return fail_in(scenario, name, status, error);
    }
    return TT_OK;
}

static tt_status check_scenario(const tt_experiment *experiment, const tt_problem *problem,
                                const tt_scenario *scenario, tt_error *error)
{
    if (experiment->external || scenario->count == 0)
        return check_names(experiment, problem, scenario, error);
    tt_config *config = NULL;
    TT_TRY(tt_config_copy(experiment->config, &config, error));
    tt_status status = check_conditions(experiment, scenario, config, error);
    tt_config_destroy(config);
    return status;
}

tt_status tt_experiment_problem(const tt_experiment *experiment, tt_problem **problem,
                                tt_error *error)
{
    *problem = NULL;
    tt_status status = experiment->external ? create_for_objective(experiment, problem, error)
                                            : create_for_world(experiment, problem, error);
    for (size_t i = 0; status == TT_OK && i < (*problem)->scenario_count; i++)
        status = check_scenario(experiment, *problem, &(*problem)->scenarios[i], error);
    if (status != TT_OK) {
        tt_experiment_locate(experiment, error);
        tt_problem_destroy(*problem);
        *problem = NULL;
    }
    return status;
}
