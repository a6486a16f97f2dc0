#include "app/viewer/search.h"

#include <stdlib.h>
#include <string.h>

#include "common/clock.h"
#include "termitune/optimizer/space.h"

/* Reading the folder takes at most one part in this many of the time. */
enum { READING_SHARE = 10 };

static size_t rows_of(const tt_csv *csv)
{
    return csv ? tt_csv_rows(csv) : 0;
}

/* "" if there is no such column. */
static const char *text_in(const tt_csv *csv, size_t row, const char *name)
{
    size_t column;
    return tt_csv_find(csv, name, &column) ? tt_csv_text(csv, row, column) : "";
}

static double number_in(const tt_csv *csv, size_t row, const char *name)
{
    size_t column;
    return tt_csv_find(csv, name, &column) ? tt_csv_number(csv, row, column) : NAN;
}

tt_status tt_watch_open(tt_watch *watch, const char *path, tt_session *session, tt_error *error)
{
    *watch = (tt_watch){.path = path, .replayed = TT_REPLAY_OWN_VALUES};
    TT_TRY(tt_results_read(path, &watch->results, error));
    if (watch->results->best)
        return tt_watch_replay(watch, TT_REPLAY_BEST, session, error);
    return tt_session_open(session, watch->results->experiment, 1, error);
}

void tt_watch_close(tt_watch *watch)
{
    if (watch->results)
        tt_results_destroy(watch->results);
}

/* If the folder cannot be read just now, what was read before stands. */
static void refresh(tt_watch *watch)
{
    double start = tt_clock();
    tt_results *results;
    tt_error ignored;
    if (start < watch->rested || tt_results_read(watch->path, &results, &ignored) != TT_OK)
        return;
    tt_results_destroy(watch->results);
    watch->results = results;
    watch->rested = start + READING_SHARE * (tt_clock() - start);
}

/* A list of values for each name. */
static json_t *columns_of(const tt_csv *csv, size_t first, const char *const *names)
{
    json_t *columns = json_object();
    for (; *names; names++) {
        json_t *values = json_array();
        for (size_t row = first; row < rows_of(csv); row++)
            json_array_append_new(values, tt_json_number(number_in(csv, row, *names)));
        json_object_set_new(columns, *names, values);
    }
    return columns;
}

static json_t *describe_validation(const tt_results *results)
{
    double sum = 0;
    json_int_t count = 0;
    for (size_t i = 0; i < results->validated_count; i++)
        if (!isnan(results->validated[i])) {
            sum += results->validated[i];
            count++;
        }
    return count ? json_pack("{sf sI}", "mean", sum / (double)count, "seeds", count) : json_null();
}

json_t *tt_watch_describe(tt_watch *watch, size_t first)
{
    static const char *const of_evaluations[] = {"id", "generation", "seed", "fitness", NULL};
    static const char *const of_generations[] = {"evaluations", "median", NULL};
    refresh(watch);
    const tt_results *results = watch->results;
    const char *state = tt_folder_busy(results->folder) ? "running"
                        : results->finished             ? "finished"
                                                        : "stopped";
    return json_pack("{ss so sb sI so so so}", "state", state, "budget",
                     tt_json_text(tt_folder_get(results->folder, "budget")), "recommended",
                     results->best != NULL, "replayed", (json_int_t)watch->replayed, "validation",
                     describe_validation(results), "evaluations",
                     columns_of(results->evaluations, first, of_evaluations), "generations",
                     columns_of(results->generations, 0, of_generations));
}

static const tt_scenario *scenario_named(const tt_problem *problem, const char *name)
{
    for (size_t i = 0; i < problem->scenario_count; i++)
        if (strcmp(problem->scenarios[i].name, name) == 0)
            return &problem->scenarios[i];
    return &problem->scenarios[0];
}

/* The scenario comes first and the genes after it, as in the search. */
static tt_status derive_row(const tt_results *results, const tt_csv *csv, size_t row,
                            tt_experiment **experiment, tt_error *error)
{
    const tt_scenario *scenario = scenario_named(results->problem, text_in(csv, row, "scenario"));
    const tt_space *space = results->experiment->space;
    tt_override *overrides = calloc(scenario->count + tt_space_count(space) + 1, sizeof *overrides);
    if (!overrides)
        return TT_FAIL_MEMORY(error);
    size_t count = 0;
    for (; count < scenario->count; count++)
        overrides[count] = (tt_override){scenario->keys[count], scenario->values[count]};
    for (size_t gene = 0; gene < tt_space_count(space); gene++) {
        const char *key = tt_space_gene(space, gene)->key, *value = text_in(csv, row, key);
        if (*value)
            overrides[count++] = (tt_override){key, value};
    }
    tt_status status = tt_experiment_derive(results->experiment, overrides, count, "these values",
                                            experiment, error);
    free(overrides);
    return status;
}

tt_status tt_watch_replay(tt_watch *watch, long long id, tt_session *session, tt_error *error)
{
    bool best = id == TT_REPLAY_BEST;
    const tt_csv *csv = best ? watch->results->best : watch->results->evaluations;
    /* The journal's rows are in the order of their ids, from 0. */
    size_t row = best ? 0 : (size_t)id;
    if (row >= rows_of(csv))
        return TT_FAIL(error, TT_BAD_INPUT, "the search has no such evaluation yet");
    double seed = best ? TT_VALIDATION_SEEDS + 1 : number_in(csv, row, "seed");
    if (!(seed >= 0 && seed <= INT32_MAX))
        return TT_FAIL(error, TT_BAD_INPUT, "the evaluation has no seed");
    tt_experiment *experiment;
    TT_TRY(derive_row(watch->results, csv, row, &experiment, error));
    tt_status status = tt_session_open(session, experiment, (uint32_t)seed, error);
    tt_experiment_destroy(experiment);
    if (status == TT_OK)
        watch->replayed = id;
    return status;
}
