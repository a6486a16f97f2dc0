#include "optimizer/options.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#include "termitune/optimizer/algorithm.h"

#define S tt_optimizer_params
static const tt_param optimizer_rows[] = {
    TT_TEXT(S, algorithm, "ga", TT_BASIC, "How to search; `termitune list algorithms` names them."),
    TT_INT(S, budget, "2000", 1, TT_BUDGET_MAX, "evaluations", TT_BASIC,
           "Simulations to spend, the final race included; only the validation is extra."),
    TT_INT(S, seed, "1", 0, INT_MAX, "", TT_BASIC, "The same seed gives the same search."),
    TT_INT(S, validation, "20", 2, 100000, "seeds", TT_BASIC,
           "Unseen seeds on which the recommendation is measured."),
    TT_INT(S, workers, "0", 0, 1000000, "ranks", TT_BASIC,
           "Chooses islands and a population that keep so many ranks busy; any number may run it."),
    TT_SWITCH(S, asynchronous, "off", TT_ADVANCED,
              "Go on without the slowest evaluations. It resumes exactly, but a second run may "
              "differ."),
    TT_INT(S, population, "0", 0, TT_POPULATION_MAX, "parameter sets", TT_ADVANCED,
           "Size of one island's generation; 0 lets the algorithm choose."),
    TT_INT(S, islands, "1", 1, TT_ISLANDS_MAX, "", TT_ADVANCED,
           "Populations that evolve side by side, to keep many ranks busy."),
    TT_INT(S, migration, "1", 0, 1000000, "generations", TT_ADVANCED,
           "How often an island takes migrants from the others; 0 is never."),
    TT_REAL(S, target, "inf", -INFINITY, INFINITY, "", TT_ADVANCED,
            "Go on to the race once a generation's median fitness reaches this; inf is never."),
    TT_INT(S, stagnation, "0", 0, 1000000, "generations", TT_ADVANCED,
           "Go on to the race after so many generations without progress; 0 is never."),
    TT_CHOICE(S, settle, "auto", "auto on off", TT_ADVANCED,
              "Go on to the race once more runs would gain less than the noise; auto is on if no "
              "budget is stated."),
    TT_INT(S, idle_steps, "0", 0, INT_MAX, "steps", TT_ADVANCED,
           "Score a run of the generations early once no pellet has moved for so long; 0 is never. "
           "The race and the validation run whole."),
    TT_REAL(S, wall_time, "inf", 0, INFINITY, "seconds", TT_ADVANCED,
            "Stop after this long, with a provisional answer; `resume` gets as long again."),
    TT_TEXT(S, start, "", TT_ADVANCED,
            "A CSV file of known parameter sets to try first, such as an earlier best.csv."),
    TT_TEXT(S, start_score, "", TT_ADVANCED,
            "The column that ranks those sets, with - before it to turn its direction round; empty "
            "means the fitness, if the table has one."),
    TT_CHOICE(S, scenarios, "mean", "mean worst", TT_ADVANCED,
              "Which fitness of the [scenario.NAME] sections counts."),
    TT_TEXT(S, objectives, "", TT_ADVANCED,
            "The scores or details of a Pareto front, with - before one to turn its direction "
            "round; empty means every score."),
};
#undef S

#define S tt_objective_params
static const tt_param objective_rows[] = {
    TT_TEXT(S, command, "", TT_BASIC,
            "The program to tune and its arguments, where {seed} and {NAME} stand for values."),
    TT_CHOICE(S, mode, "once", "once stream tagged", TT_BASIC,
              "A process an evaluation, or one a rank that reads CSV rows and answers each; "
              "tagged answers start with the row's id."),
    TT_REAL(S, timeout, "600", 0.001, INFINITY, "seconds", TT_BASIC,
            "How long one evaluation may take."),
    TT_CHOICE(S, goal, "maximise", "maximise minimise", TT_BASIC, "Which way is better."),
    TT_TEXT(S, scores, "fitness", TT_BASIC,
            "The numbers on the line that it prints; the one called fitness, or else the first, is "
            "the fitness."),
    TT_TEXT(S, directory, "", TT_ADVANCED,
            "Where the command runs; empty means the experiment file's folder."),
    TT_PATH(S, template, TT_BASIC,
            "A file whose {NAME}s are filled in for each evaluation; {template} in the command is "
            "the filled copy."),
    TT_TEXT(S, output, "", TT_BASIC,
            "The file in which the program leaves its answer; empty means what it prints."),
    TT_TEXT(
        S, pattern, "", TT_BASIC,
        "A regular expression whose last match is the answer, with {fitness} or another score's "
        "name for each number; empty means the last line."),
    TT_CHOICE(
        S, run_in, "auto", "auto folder directory", TT_ADVANCED,
        "A fresh folder for each evaluation, or `directory`; auto is the folder if there is a "
        "template or an output."),
    TT_CHOICE(S, keep, "failed", "failed all none", TT_ADVANCED, "Which fresh folders stay."),
    TT_TEXT(S, scratch, "", TT_ADVANCED,
            "Where fresh folders are made; empty means TMPDIR, or else /tmp."),
};
#undef S

#define S tt_limit_params
static const tt_param limit_rows[] = {
    TT_TEXT(S, of, "", TT_BASIC, "The score or detail to limit, as its column is named."),
    TT_REAL(S, at_least, "-inf", -INFINITY, INFINITY, "", TT_BASIC, "Its lowest allowed value."),
    TT_REAL(S, at_most, "inf", -INFINITY, INFINITY, "", TT_BASIC, "Its highest allowed value."),
};
#undef S

const tt_table tt_optimizer_table = TT_TABLE(tt_optimizer_params, optimizer_rows);
const tt_table tt_objective_table = TT_TABLE(tt_objective_params, objective_rows);
const tt_table tt_limit_table = TT_TABLE(tt_limit_params, limit_rows);

static bool has_section(const tt_settings *settings, const char *section)
{
    for (size_t i = 0; i < settings->count; i++)
        if (strcmp(settings->items[i].section, section) == 0)
            return true;
    return false;
}

tt_status tt_optimizer_declare(tt_config *config, const tt_settings *settings, tt_error *error)
{
    const tt_algorithm *algorithm = tt_algorithm_at(0);
    const tt_setting *named = tt_settings_find(settings, "optimizer.algorithm");
    if (named && tt_algorithm_find(named->value, &algorithm, error) != TT_OK) {
        tt_error_prefix(error, "%s: ", named->origin);
        error->key[0] = '\0';
        return TT_BAD_INPUT;
    }
    if (has_section(settings, "objective"))
        TT_TRY(tt_config_add(config, "objective", &tt_objective_table, NULL, error));
    TT_TRY(tt_config_add(config, "optimizer", &tt_optimizer_table, NULL, error));
    TT_TRY(tt_config_add(config, "optimizer", &algorithm->params, algorithm, error));
    return tt_config_add_named(config, settings, "limit", &tt_limit_table, TT_LIMITS_MAX, error);
}

bool tt_objective_name_valid(const char *name)
{
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_.-?");
    return name[0] >= 'a' && name[0] <= 'z' && !name[length] && length < TT_OBJECTIVE_NAME_MAX;
}

bool tt_is_scenario_section(const char *section)
{
    return strncmp(section, "scenario.", strlen("scenario.")) == 0;
}
