#include "optimizer/problem.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/nearest.h"
#include "common/text.h"
#include "termitune/common/maths.h"

static bool is_fixed_column(const char *name)
{
    static const char *const fixed[] = {"id",     "generation", "seed",        "status", "phase",
                                        "island", "scenario",   "evaluations", "cell_x", "cell_y"};
    for (size_t i = 0; i < TT_COUNT(fixed); i++)
        if (strcmp(name, fixed[i]) == 0)
            return true;
    return false;
}

static size_t number_index(const tt_problem *p, const char *name)
{
    size_t i = 0;
    while (i < p->number_count && strcmp(p->numbers[i], name) != 0)
        i++;
    return i;
}

static tt_status check_columns(const tt_problem *p, tt_error *error)
{
    for (size_t i = 0; i < p->number_count; i++)
        if (is_fixed_column(p->numbers[i]) || number_index(p, p->numbers[i]) != i)
            return TT_FAIL_KEY(error, "objective", "scores", "there is a column '%s' already",
                               p->numbers[i]);
    for (size_t i = 0; i < tt_space_count(p->space); i++) {
        const char *key = tt_space_gene(p->space, i)->key;
        if (is_fixed_column(key) || number_index(p, key) < p->number_count)
            return TT_FAIL_KEY(error, "search", key, "there is a column '%s' already", key);
    }
    return TT_OK;
}

static tt_status find_number(const tt_problem *p, const char *name, const char *section,
                             const char *key, size_t *index, tt_error *error)
{
    *index = number_index(p, name);
    if (*index < p->number_count)
        return TT_OK;
    tt_nearest nearest = {.typed = name};
    for (size_t i = 0; i < p->number_count; i++)
        tt_nearest_offer(&nearest, p->numbers[i]);
    return TT_FAIL_KEY(error, section, key, "'%.200s' is no score or detail; the nearest is '%s'",
                       name, nearest.best);
}

static tt_status read_limits(tt_problem *p, const tt_config *config, tt_error *error)
{
    for (const tt_block *b = NULL; (b = tt_config_next(config, &tt_limit_table, b));) {
        const tt_limit_params *given = b->values;
        tt_limit *limit = &p->limits[p->limit_count++];
        *limit = (tt_limit){tt_block_name(b), 0, given->at_least, given->at_most};
        TT_TRY(find_number(p, given->of, b->section, "of", &limit->number, error));
        if (isinf(limit->at_least) && isinf(limit->at_most))
            return TT_FAIL_KEY(error, b->section, "of", "the limit needs at_least or at_most");
        if (limit->at_least > limit->at_most)
            return TT_FAIL_KEY(error, b->section, "at_least", "it is above at_most");
    }
    return TT_OK;
}

static tt_status find_scenario(tt_problem *p, const tt_setting *item, tt_scenario **found,
                               tt_error *error)
{
    const char *name = strchr(item->section, '.') + 1;
    for (*found = p->scenarios; *found < p->scenarios + p->scenario_count; ++*found)
        if (strcmp((*found)->name, name) == 0)
            return TT_OK;
    if (!tt_name_valid(name))
        return TT_FAIL_KEY(error, item->section, item->name,
                           "'%s' is not a name: a letter, then letters, digits or _", name);
    if (p->scenario_count == TT_SCENARIOS_MAX)
        return TT_FAIL_KEY(error, item->section, item->name, "more than %d scenarios",
                           TT_SCENARIOS_MAX);
    p->scenarios[p->scenario_count++].name = name;
    return TT_OK;
}

static tt_status set_in_scenario(tt_scenario *s, const tt_setting *item, tt_error *error)
{
    size_t place = 0;
    while (place < s->count && strcmp(s->keys[place], item->name) != 0)
        place++;
    if (place == TT_GENES_MAX)
        return TT_FAIL_KEY(error, item->section, item->name, "more than %d keys", TT_GENES_MAX);
    if (!s->keys) {
        s->keys = calloc(2 * (size_t)TT_GENES_MAX, sizeof *s->keys);
        if (!s->keys)
            return TT_FAIL_MEMORY(error);
        s->values = s->keys + TT_GENES_MAX;
    }
    s->keys[place] = item->name;
    s->values[place] = item->value;
    s->count = TT_MAX(s->count, place + 1);
    return TT_OK;
}

static tt_status read_scenarios(tt_problem *p, const tt_settings *settings, tt_error *error)
{
    for (size_t i = 0; i < settings->count; i++) {
        const tt_setting *item = &settings->items[i];
        tt_scenario *scenario = NULL;
        if (!tt_is_scenario_section(item->section))
            continue;
        TT_TRY(find_scenario(p, item, &scenario, error));
        if (tt_space_find(p->space, item->name) >= 0)
            return TT_FAIL_KEY(error, item->section, item->name,
                               "it is searched, so a scenario cannot set it");
        if (item->name[0])
            TT_TRY(set_in_scenario(scenario, item, error));
    }
    if (p->scenario_count == 0)
        p->scenarios[p->scenario_count++].name = "";
    return TT_OK;
}

static tt_status add_objective(tt_problem *p, const char *word, tt_error *error)
{
    if (p->objective_count == TT_OBJECTIVES_MAX)
        return TT_FAIL_KEY(error, "optimizer", "objectives", "more than %d", TT_OBJECTIVES_MAX);
    bool turned = word[0] == '-';
    p->objective_signs[p->objective_count] = turned ? -p->sign : p->sign;
    return find_number(p, word + turned, "optimizer", "objectives",
                       &p->objectives[p->objective_count++], error);
}

static tt_status read_objectives(tt_problem *p, const bool *counted, tt_error *error)
{
    size_t count = 0;
    char **words = tt_text_list_split(p->options->objectives, &count);
    tt_status status = words ? TT_OK : TT_FAIL_MEMORY(error);
    for (size_t i = 0; i < count && status == TT_OK; i++)
        status = add_objective(p, words[i], error);
    for (size_t i = 0; i < p->number_count && count == 0 && status == TT_OK; i++)
        if (counted[i])
            status = add_objective(p, p->numbers[i], error);
    free(words);
    return status;
}

static tt_status read_descriptors(tt_problem *p, tt_error *error)
{
    for (int axis = 0; axis < 2; axis++) {
        const char *name = p->algorithm->descriptor(p->algorithm_params, axis);
        /* The algorithm's own check says best what is missing. */
        if (name[0])
            TT_TRY(find_number(p, name, "optimizer", axis ? "map_y" : "map_x",
                               &p->descriptors[axis], error));
    }
    return TT_OK;
}

static tt_status check_idle_steps(const tt_problem *p, tt_error *error)
{
    if (p->options->idle_steps && p->external)
        return TT_FAIL_KEY(error, "optimizer", "idle_steps",
                           "an [objective] has no steps to watch");
    if (p->options->idle_steps && p->algorithm->elites)
        return TT_FAIL_KEY(error, "optimizer", "idle_steps",
                           "%s reports the figures of its own runs, so they must be whole",
                           p->algorithm->name);
    return TT_OK;
}

static tt_status fill(tt_problem *p, const tt_problem_def *def, tt_error *error)
{
    const tt_objective_params *objective =
        tt_config_values(def->config, "objective", &tt_objective_table);
    p->space = def->space;
    p->external = objective != NULL;
    p->sign = objective && objective->goal == TT_GOAL_MINIMISE ? -1 : 1;
    p->options = tt_config_values(def->config, "optimizer", &tt_optimizer_table);
    TT_TRY(tt_algorithm_find(p->options->algorithm, &p->algorithm, error));
    p->algorithm_params = tt_config_values(def->config, "optimizer", &p->algorithm->params);
    p->numbers = tt_text_list_copy(def->numbers, def->number_count);
    if (!p->numbers)
        return TT_FAIL_MEMORY(error);
    p->number_count = def->number_count;
    TT_TRY(check_idle_steps(p, error));
    TT_TRY(check_columns(p, error));
    TT_TRY(read_limits(p, def->config, error));
    TT_TRY(read_scenarios(p, def->settings, error));
    if (p->algorithm->keeps == TT_KEEPS_FRONT)
        return read_objectives(p, def->counted, error);
    return p->algorithm->keeps == TT_KEEPS_MAP ? read_descriptors(p, error) : TT_OK;
}

tt_status tt_problem_create(const tt_problem_def *def, tt_problem **problem, tt_error *error)
{
    *problem = calloc(1, sizeof **problem);
    tt_status status = *problem ? fill(*problem, def, error) : TT_FAIL_MEMORY(error);
    if (status != TT_OK) {
        tt_problem_destroy(*problem);
        *problem = NULL;
    }
    return status;
}

void tt_problem_destroy(tt_problem *problem)
{
    if (!problem)
        return;
    for (size_t i = 0; i < problem->scenario_count; i++)
        free(problem->scenarios[i].keys);
    free(problem->numbers);
    free(problem);
}

void tt_problem_join(const tt_problem *problem, const double *numbers, double *joined)
{
    size_t count = problem->number_count;
    size_t worst = 0;
    bool failed = false;
    for (size_t s = 0; s < problem->scenario_count; s++) {
        failed = failed || isnan(numbers[s * count]);
        if (problem->sign * numbers[s * count] < problem->sign * numbers[worst * count])
            worst = s;
    }
    for (size_t i = 0; i < count; i++) {
        double mean = 0;
        for (size_t s = 0; s < problem->scenario_count; s++)
            mean += numbers[s * count + i] / (double)problem->scenario_count;
        joined[i] =
            problem->options->scenarios == TT_SCENARIOS_WORST ? numbers[worst * count + i] : mean;
        if (failed)
            joined[i] = NAN;
    }
}

double tt_problem_join_fitness(const tt_problem *problem, const double *fitness)
{
    double worst = fitness[0], mean = 0;
    for (size_t s = 0; s < problem->scenario_count; s++) {
        if (problem->sign * fitness[s] < problem->sign * worst)
            worst = fitness[s];
        mean += fitness[s] / (double)problem->scenario_count;
    }
    return problem->options->scenarios == TT_SCENARIOS_WORST && !isnan(mean) ? worst : mean;
}

double tt_limit_violation(const tt_limit *limit, const double *numbers)
{
    double value = numbers[limit->number];
    if (isnan(value))
        return 1;
    double nearest = TT_CLAMP(value, limit->at_least, limit->at_most);
    return fabs(value - nearest) / (nearest == 0 ? 1 : fabs(nearest));
}

double tt_problem_violation(const tt_problem *problem, const double *numbers)
{
    double sum = 0;
    for (size_t s = 0; s < problem->scenario_count; s++)
        for (size_t i = 0; i < problem->limit_count; i++)
            sum += tt_limit_violation(&problem->limits[i], numbers + s * problem->number_count);
    return sum;
}

tt_outcome tt_problem_outcome(const tt_problem *problem, const double *numbers, double *joined)
{
    tt_problem_join(problem, numbers, joined);
    tt_outcome outcome = {.failed = isnan(joined[0]), .fitness = problem->sign * joined[0]};
    for (size_t i = 0; i < problem->objective_count; i++) {
        outcome.objectives[i] = problem->objective_signs[i] * joined[problem->objectives[i]];
        outcome.failed = outcome.failed || !isfinite(outcome.objectives[i]);
    }
    for (int axis = 0; axis < 2; axis++) {
        outcome.descriptors[axis] = joined[problem->descriptors[axis]];
        outcome.failed = outcome.failed || !isfinite(outcome.descriptors[axis]);
    }
    outcome.violation = tt_problem_violation(problem, numbers);
    return outcome.failed ? (tt_outcome){.failed = true} : outcome;
}
