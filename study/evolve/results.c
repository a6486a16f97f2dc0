#include "study/evolve/results.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/file.h"
#include "termitune/common/maths.h"

static tt_status read_table(const tt_results *r, const char *name, tt_csv **csv, tt_error *error)
{
    char path[TT_PATH_MAX];
    TT_TRY(tt_path_join(tt_folder_path(r->folder), name, path, error));
    if (access(path, F_OK) != 0)
        return TT_OK;
    TT_TRY(tt_csv_read(path, csv, error));
    if (tt_csv_rows(*csv) == 0) {
        tt_csv_destroy(*csv);
        *csv = NULL;
    }
    return TT_OK;
}

static tt_status join_validation(tt_results *r, tt_error *error)
{
    /* Only the fitness is joined, since another version may have had other scores. */
    tt_problem fitness_only = *r->problem;
    fitness_only.number_count = 1;
    size_t scenarios = r->problem->scenario_count;
    size_t column = 0;
    if (r->validation && tt_csv_find(r->validation, "fitness", &column))
        r->validated_count = tt_csv_rows(r->validation) / scenarios;
    r->validated = calloc(r->validated_count + 1, sizeof *r->validated);
    if (!r->validated)
        return TT_FAIL_MEMORY(error);
    for (size_t i = 0; i < r->validated_count; i++) {
        double fitness[TT_SCENARIOS_MAX];
        for (size_t s = 0; s < scenarios; s++)
            fitness[s] = tt_csv_number(r->validation, i * scenarios + s, column);
        tt_problem_join(&fitness_only, fitness, &r->validated[i]);
    }
    return TT_OK;
}

static tt_status check_journal(const tt_results *r, tt_error *error)
{
    size_t column = 0, rows = r->evaluations ? tt_csv_rows(r->evaluations) : 0;
    if (!r->finished || !r->generations || !tt_csv_find(r->generations, "evaluations", &column))
        return TT_OK;
    double counted = tt_csv_number(r->generations, tt_csv_rows(r->generations) - 1, column);
    if (counted > (double)rows)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "%s/evaluations.csv has %zu rows, but the search made %.0f or more; "
                       "`termitune resume` runs the rest again",
                       tt_folder_path(r->folder), rows, counted);
    return TT_OK;
}

static tt_status fill(tt_results *r, const char *path, tt_error *error)
{
    TT_TRY(tt_folder_look(path, &r->folder, error));
    /* A design ends with a search, in the same files. */
    const char *command = tt_folder_get(r->folder, "command");
    if (strcmp(command, "evolve") != 0 && strcmp(command, "design") != 0)
        return TT_FAIL(error, TT_BAD_INPUT, "%s holds no search: `%s` wrote it", path, command);
    TT_TRY(tt_folder_load_experiment(r->folder, &r->experiment, error));
    TT_TRY(tt_experiment_problem(r->experiment, &r->problem, error));
    r->finished = strcmp(tt_folder_get(r->folder, "state"), "finished") == 0;
    /* The journal comes last, so that it has every row that the others speak of. */
    TT_TRY(read_table(r, "probes.csv", &r->probes, error));
    TT_TRY(read_table(r, "validation.csv", &r->validation, error));
    TT_TRY(read_table(r, "best.csv", &r->best, error));
    TT_TRY(read_table(r, "pareto.csv", &r->pareto, error));
    TT_TRY(read_table(r, "archive.csv", &r->archive, error));
    TT_TRY(read_table(r, "generations.csv", &r->generations, error));
    TT_TRY(read_table(r, "evaluations.csv", &r->evaluations, error));
    TT_TRY(check_journal(r, error));
    return join_validation(r, error);
}

tt_status tt_results_read(const char *path, tt_results **results, tt_error *error)
{
    *results = calloc(1, sizeof **results);
    tt_status status = *results ? fill(*results, path, error) : TT_FAIL_MEMORY(error);
    if (status != TT_OK) {
        tt_results_destroy(*results);
        *results = NULL;
    }
    return status;
}

void tt_results_destroy(tt_results *r)
{
    if (!r)
        return;
    tt_csv *tables[] = {r->evaluations, r->generations, r->best,   r->validation,
                        r->probes,      r->pareto,      r->archive};
    for (size_t i = 0; i < TT_COUNT(tables); i++)
        tt_csv_destroy(tables[i]);
    free(r->validated);
    tt_problem_destroy(r->problem);
    tt_experiment_destroy(r->experiment);
    tt_folder_close(r->folder);
    free(r);
}
