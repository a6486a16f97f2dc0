#include "fitness/data/fit.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "sim/params.h"

typedef struct params {
    char file[TT_TEXT_MAX];
    char scenario[TT_NAME_MAX];
} params;

static const tt_param rows[] = {
    TT_PATH(params, file, TT_BASIC, "A CSV file of measurements, as `calibrate` takes it."),
    TT_NAME(params, scenario, "", TT_ADVANCED,
            "Which rows count, if the table has a column `scenario`."),
};

enum { MISFIT, MISSING };

static const tt_detail detail_rows[] = {
    [MISFIT] = {"misfit", "", "The root mean square difference from the data, in their errors."},
    [MISSING] = {"missing", "", "The measurements so far for which the run had no value."},
};

typedef struct target {
    size_t observable;
    double mean, sd;
} target;

typedef struct state {
    size_t observable_count, target_count;
    tt_observable observables[TT_DATA_POINTS_MAX];
    target targets[TT_DATA_POINTS_MAX];
    double *values; /* kept */
} state;

static tt_measured own_entry(const tt_config *config)
{
    for (size_t i = 0, count = tt_fitness_score_count(config); i < count; i++)
        if (tt_fitness_score(config, i).score == &tt_data_fit)
            return tt_fitness_score(config, i);
    return (tt_measured){0};
}

tt_data_def tt_data_def_of(const tt_config *config, size_t spare, tt_scratch *scratch)
{
    const tt_world_params *world = tt_config_values(config, "world", &tt_world_table);
    size_t count = tt_fitness_column_count(config), length = strlen(tt_data_fit.name);
    tt_column *columns = tt_scratch_take(scratch, count + spare, sizeof *columns);
    /* The fit cannot be measured by itself, nor by a fitness that it is part of. */
    for (size_t i = own_entry(config).weight > 0; columns && i < count; i++) {
        columns[i] = tt_fitness_column(config, i);
        if (strcspn(columns[i].name, ".") == length &&
            strncmp(columns[i].name, tt_data_fit.name, length) == 0)
            columns[i].name[0] = '\0';
    }
    return (tt_data_def){.columns = columns,
                         .column_count = count,
                         .scale = {world->metres_per_cell, world->seconds_per_step},
                         .last_step = world->steps};
}

static bool counts(const params *p, const tt_datum *point)
{
    return !p->scenario[0] || strcmp(p->scenario, point->scenario) == 0;
}

tt_status tt_data_fit_read(const tt_config *config, const tt_inputs *inputs, tt_scratch *scratch,
                           tt_data *data, tt_error *error)
{
    tt_measured own = own_entry(config);
    const params *p = own.params;
    const tt_grid *file = tt_inputs_find(inputs, TT_DATA_FIT_FILE);
    if (!file || !p)
        return TT_FAIL_KEY(error, "fitness.data_fit", "file", "name a table of measurements");
    tt_data_def def = tt_data_def_of(config, 0, scratch);
    if (!def.columns)
        return TT_FAIL_MEMORY(error);
    def.name = p->file;
    def.bytes = (const char *)file->values;
    def.size = (size_t)file->size[0];
    TT_TRY(tt_data_read(&def, scratch, data, error));
    const char *first = data->points[0].scenario, *last = data->points[data->count - 1].scenario;
    if (own.weight > 0 && !p->scenario[0] && strcmp(first, last) != 0)
        return TT_FAIL_KEY(error, "fitness.data_fit", "scenario",
                           "the table has several, such as '%s'; name one here, and in each "
                           "[scenario.NAME] its own",
                           last);
    for (size_t i = 0; i < data->count; i++)
        if (counts(p, &data->points[i]))
            return TT_OK;
    return TT_FAIL_KEY(error, "fitness.data_fit", "scenario", "the table has no rows for '%s'",
                       p->scenario);
}

static tt_status start(const tt_scoring *scoring, tt_error *error)
{
    state *s = scoring->state;
    if (!tt_inputs_find(scoring->inputs, TT_DATA_FIT_FILE))
        return TT_OK;
    tt_scratch scratch = {0};
    tt_data data = {0};
    tt_status status =
        tt_data_fit_read(tt_sim_config(scoring->sim), scoring->inputs, &scratch, &data, error);
    if (status == TT_OK)
        s->values = tt_scoring_keep(scoring, "values", TT_F64, data.observable_count);
    for (; s->values && s->observable_count < data.observable_count; s->observable_count++) {
        s->observables[s->observable_count] = data.observables[s->observable_count];
        s->values[s->observable_count] = NAN;
    }
    for (const tt_datum *it = data.points; s->values && it < data.points + data.count; it++)
        if (counts(scoring->params, it))
            s->targets[s->target_count++] = (target){it->observable, it->mean, it->sd};
    tt_arena_free(&scratch.arena);
    return status;
}

bool tt_data_fit_due(const tt_scoring *scoring)
{
    const state *s = scoring->state;
    int now = tt_sim_now(scoring->sim);
    for (size_t i = 0; i < s->observable_count && s->observables[i].step <= now; i++)
        if (s->observables[i].step == now)
            return true;
    return false;
}

void tt_data_fit_record(const tt_scoring *scoring, const double *columns)
{
    const state *s = scoring->state;
    for (size_t i = 0; i < s->observable_count; i++)
        if (s->observables[i].step == tt_sim_now(scoring->sim))
            s->values[i] = columns[s->observables[i].column];
}

size_t tt_data_fit_values(const tt_scoring *scoring, double values[TT_DATA_POINTS_MAX])
{
    const state *s = scoring->state;
    for (size_t i = 0; i < s->observable_count; i++)
        values[i] = s->values[i];
    return s->observable_count;
}

static double finish(const tt_scoring *scoring, double *details)
{
    const state *s = scoring->state;
    double squares = 0, found = 0;
    details[MISSING] = 0;
    for (const target *it = s->targets; it < s->targets + s->target_count; it++) {
        if (s->observables[it->observable].step > tt_sim_now(scoring->sim))
            continue;
        double residual = (s->values[it->observable] - it->mean) / it->sd;
        squares += isfinite(residual) ? residual * residual : 0;
        found += isfinite(residual) ? 1 : 0;
        details[MISSING] += isfinite(residual) ? 0 : 1;
    }
    if (found == 0)
        return 0;
    details[MISFIT] = sqrt(squares / found);
    /* Lacking a value must not be a way out of a hard one, so each halves the score. */
    return ldexp(1 / (1 + details[MISFIT]), -(int)details[MISSING]);
}

const tt_score tt_data_fit = {
    TT_SCORE("data_fit", "How near other scores and details come to a table of measurements."),
    .params = TT_TABLE(params, rows),
    TT_DETAILS(detail_rows),
    .state_size = sizeof(state),
    .needs_history = true,
    .start = start,
    .finish = finish,
};
