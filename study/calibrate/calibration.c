#include "study/calibrate/calibration.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/file.h"
#include "common/nearest.h"
#include "fitness/data/fit.h"
#include "formats/experiment/data.h"
#include "optimizer/inference/proposal.h"
#include "study/notes.h"
#include "study/problem.h"
#include "termitune/common/maths.h"

static const char DATA[] = "data.csv";

static tt_status read_file(tt_calibration *c, const char *path, tt_error *error)
{
    FILE *stream = tt_input_open(path);
    tt_status status = tt_data_file_read(stream, path, &c->file, error);
    if (stream)
        fclose(stream);
    return status;
}

static tt_status read_table(tt_calibration *c, tt_data_def def, const char *name, tt_error *error)
{
    if (!def.columns)
        return TT_FAIL_MEMORY(error);
    def.name = name;
    def.bytes = (const char *)c->file.values;
    def.size = (size_t)c->file.size[0];
    return tt_data_read(&def, &c->scratch, &c->data, error);
}

static tt_data_def objective_def(tt_calibration *c)
{
    size_t count = c->problem->number_count;
    tt_column *columns = tt_scratch_take(&c->scratch, count, sizeof *columns);
    for (size_t i = 0; columns && i < count; i++)
        snprintf(columns[i].name, sizeof columns[i].name, "%s", c->problem->numbers[i]);
    return (tt_data_def){
        .columns = columns, .column_count = count, .timeless = true, .scale = {1, 1}};
}

static tt_status find_scenario(const tt_problem *problem, const tt_datum *point, const char *name,
                               size_t *index, tt_error *error)
{
    tt_nearest nearest = {.typed = point->scenario};
    for (*index = 0; *index < problem->scenario_count; ++*index) {
        if (strcmp(problem->scenarios[*index].name, point->scenario) == 0 ||
            (problem->scenario_count == 1 && !point->scenario[0]))
            return TT_OK;
        tt_nearest_offer(&nearest, problem->scenarios[*index].name);
    }
    tt_error_set(error,
                 !point->scenario[0] ? "the experiment has scenarios, so each row needs a column "
                                       "'scenario' that names its own%s, such as '%s'"
                 : nearest.best[0]   ? "there is no [scenario.%.60s]; the nearest is '%s'"
                                     : "the experiment needs a [scenario.%.60s] for this row%s",
                 point->scenario, nearest.best);
    tt_error_prefix(error, "%s:%zu: ", name, point->line);
    return TT_BAD_INPUT;
}

static tt_status match_scenarios(tt_calibration *c, const char *name, tt_error *error)
{
    bool measured[TT_SCENARIOS_MAX] = {false};
    for (size_t i = 0; i < c->data.count; i++) {
        TT_TRY(find_scenario(c->problem, &c->data.points[i], name, &c->scenario_of[i], error));
        measured[c->scenario_of[i]] = true;
    }
    for (size_t i = 0; i < c->problem->scenario_count; i++)
        if (!measured[i])
            return TT_FAIL(error, TT_BAD_INPUT,
                           "%s has no rows for [scenario.%s]; add some, or take that section out",
                           name, c->problem->scenarios[i].name);
    return TT_OK;
}

/* Once it has its experiment and its file. */
static tt_status set_up(tt_calibration *c, const char *name, tt_error *error)
{
    bool external = c->experiment->external;
    TT_TRY(tt_experiment_problem(c->experiment, &c->problem, error));
    TT_TRY(read_table(
        c, external ? objective_def(c) : tt_data_def_of(c->experiment->config, 0, &c->scratch),
        name, error));
    c->numbers[0] = "data_fit.misfit";
    for (size_t i = 0; i < c->data.observable_count; i++) {
        tt_observable it = c->data.observables[i];
        const char *measure = c->data.columns[it.column].name;
        c->numbers[1 + i] =
            external ? measure : tt_scratch_text(&c->scratch, "%s@%d", measure, it.step);
    }
    return match_scenarios(c, name, error);
}

static bool has_column(const tt_data_def *def, const char *name)
{
    for (size_t i = 0; i < def->column_count; i++)
        if (strcmp(def->columns[i].name, name) == 0)
            return true;
    return false;
}

/* The experiment's columns, and after them those of the built-in scores that it lacks. */
static tt_data_def widest_def(const tt_config *config, tt_scratch *scratch)
{
    size_t spare = 0;
    for (const tt_score *const *score = tt_scores(); *score; score++)
        spare += 1 + (*score)->detail_count;
    tt_data_def def = tt_data_def_of(config, spare, scratch);
    tt_column *columns = (tt_column *)def.columns;
    for (const tt_score *const *score = tt_scores(); columns && *score; score++) {
        if (*score == &tt_data_fit || has_column(&def, (*score)->name))
            continue;
        tt_column *own = &columns[def.column_count++];
        snprintf(own->name, sizeof own->name, "%s", (*score)->name);
        own->unit = "";
        for (size_t i = 0; i < (*score)->detail_count; i++) {
            tt_column *detail = &columns[def.column_count++];
            snprintf(detail->name, sizeof detail->name, "%s.%s", (*score)->name,
                     (*score)->details[i].name);
            detail->unit = (*score)->details[i].unit;
        }
    }
    return def;
}

/* A path in an experiment counts from the experiment's folder, and this one from ours. */
static const char *anchored(const char *path, tt_scratch *scratch)
{
    char whole[PATH_MAX];
    return realpath(path, whole) ? tt_scratch_text(scratch, "%s", whole) : path;
}

static tt_status add_measures(tt_calibration *c, const tt_experiment *experiment, const char *path,
                              tt_error *error)
{
    tt_status status = read_table(c, widest_def(experiment->config, &c->scratch), path, error);
    /* A missing scale is the likely cause of other faults, such as a time past the run's end. */
    TT_TRY(tt_data_check_scale(experiment, &c->data, path, error));
    TT_TRY(status);
    tt_override added[2 + TT_DATA_POINTS_MAX] = {{TT_DATA_FIT_FILE, anchored(path, &c->scratch)},
                                                 {"fitness.data_fit", "0"}};
    size_t count = 2;
    for (size_t i = 0; i < c->data.observable_count; i++) {
        size_t column = c->data.observables[i].column;
        const char *name = c->data.columns[column].name;
        if (column >= tt_fitness_column_count(experiment->config))
            added[count++] = (tt_override){
                tt_scratch_text(&c->scratch, "fitness.%.*s", (int)strcspn(name, "."), name), "0"};
    }
    return tt_experiment_derive(experiment, added, count, path, &c->experiment, error);
}

static tt_status check_space(const tt_experiment *experiment, tt_error *error)
{
    size_t genes = tt_space_count(experiment->space);
    if (genes == 0)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "%s has nothing to calibrate: give the keys and their ranges in [search]",
                       experiment->origin);
    if (genes > TT_INFERRED_MAX)
        return TT_FAIL(error, TT_BAD_INPUT, "%s searches %zu keys, and a calibration takes %d",
                       experiment->origin, genes, TT_INFERRED_MAX);
    if (tt_space_find(experiment->space, "weight") >= 0)
        return TT_FAIL(
            error, TT_BAD_INPUT,
            "%s: posterior.csv has a column 'weight' already; give that key another name",
            experiment->origin);
    return TT_OK;
}

tt_status tt_calibration_draft(tt_calibration *c, const tt_experiment *experiment, const char *path,
                               size_t runs, tt_error *error)
{
    TT_TRY(check_space(experiment, error));
    TT_TRY(read_file(c, path, error));
    TT_TRY(experiment->external
               ? tt_experiment_derive(experiment, NULL, 0, path, &c->experiment, error)
               : add_measures(c, experiment, path, error));
    TT_TRY(set_up(c, path, error));
    c->runs = runs;
    return tt_calibration_set_budget(c, (size_t)c->problem->options->budget, error);
}

tt_status tt_calibration_store(const tt_calibration *c, const char *path, tt_error *error)
{
    char copy[TT_PATH_MAX];
    const char *slash = strrchr(path, '/');
    TT_TRY(tt_folder_store_experiment(c->folder, c->experiment, error));
    TT_TRY(tt_path_join(tt_folder_path(c->folder), DATA, copy, error));
    TT_TRY(tt_bytes_save(copy, c->file.values, (size_t)c->file.size[0], error));
    TT_TRY(tt_folder_set(c->folder, "data", slash ? slash + 1 : path, error));
    TT_TRY(tt_note_set_number(c->folder, "budget", (double)c->budget, error));
    TT_TRY(tt_note_set_number(c->folder, "runs", (double)c->runs, error));
    return tt_folder_save(c->folder, NULL, error);
}

tt_status tt_calibration_load(tt_calibration *c, tt_error *error)
{
    char path[TT_PATH_MAX];
    int budget = 0, runs = 0;
    TT_TRY(tt_note_int(c->folder, "budget", 1, TT_BUDGET_MAX, &budget, error));
    TT_TRY(tt_note_int(c->folder, "runs", 1, TT_PARTICLE_RUNS_MAX, &runs, error));
    TT_TRY(tt_folder_load_experiment(c->folder, &c->experiment, error));
    TT_TRY(check_space(c->experiment, error));
    TT_TRY(tt_path_join(tt_folder_path(c->folder), DATA, path, error));
    TT_TRY(read_file(c, path, error));
    const tt_grid *own = tt_inputs_find(&c->experiment->inputs, TT_DATA_FIT_FILE);
    if (!c->experiment->external &&
        (!own || own->size[0] != c->file.size[0] ||
         memcmp(own->values, c->file.values, (size_t)own->size[0]) != 0))
        return TT_FAIL(error, TT_BAD_INPUT,
                       "%s has changed since the calibration began; start a new one for new data",
                       path);
    TT_TRY(set_up(c, path, error));
    c->runs = (size_t)runs;
    return tt_calibration_set_budget(c, (size_t)budget, error);
}

void tt_calibration_clear(tt_calibration *c)
{
    free(c->file.values);
    tt_arena_free(&c->scratch.arena);
    tt_problem_destroy(c->problem);
    tt_experiment_destroy(c->experiment);
    tt_folder_close(c->folder);
    *c = (tt_calibration){0};
}

size_t tt_calibration_rows(const tt_calibration *c)
{
    return c->runs * c->problem->scenario_count;
}

tt_status tt_calibration_set_budget(tt_calibration *c, size_t budget, tt_error *error)
{
    size_t rows = tt_calibration_rows(c);
    if (budget < TT_PARTICLES_LEAST * rows || budget > TT_PARTICLES_MAX * rows)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "this calibration takes a budget of %zu to %zu evaluations, not %zu",
                       TT_PARTICLES_LEAST * rows, TT_PARTICLES_MAX * rows, budget);
    c->budget = budget;
    return TT_OK;
}

tt_csv *tt_calibration_table(const tt_calibration *c, const char *name, tt_scratch *scratch)
{
    const char *path = tt_scratch_text(scratch, "%s/%s", tt_folder_path(c->folder), name);
    tt_csv *table = NULL;
    if (access(path, F_OK) == 0)
        tt_scratch_ok(scratch, tt_csv_read(path, &table, &scratch->error));
    return table;
}
