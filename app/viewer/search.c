#include "app/viewer/search.h"

#include <stdlib.h>
#include <string.h>

#include "app/viewer/ranking.h"
#include "common/clock.h"
#include "optimizer/standing.h"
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

/* The row of an evaluation, or of the recommendation. False if there is none. */
static bool find_row(const tt_results *results, long long id, const tt_csv **csv, size_t *row)
{
    *csv = id == TT_REPLAY_BEST ? results->best : results->evaluations;
    for (*row = 0; *row < rows_of(*csv); ++*row)
        if (id == TT_REPLAY_BEST || number_in(*csv, *row, "id") == (double)id)
            return true;
    return false;
}

/* What tells one row from another: its searched values, its seed and its fitness. */
static json_t *values_in(const tt_results *results, const tt_csv *csv, size_t row)
{
    const tt_space *space = results->experiment->space;
    json_t *values = json_pack("[ss]", text_in(csv, row, "seed"), text_in(csv, row, "fitness"));
    for (size_t gene = 0; gene < tt_space_count(space); gene++)
        json_array_append_new(values,
                              tt_json_text(text_in(csv, row, tt_space_gene(space, gene)->key)));
    return values;
}

/* Whether the folder now has other values for that evaluation or recommendation. */
static bool differs(const tt_results *results, long long id, const json_t *values)
{
    const tt_csv *csv;
    size_t row;
    json_t *now = find_row(results, id, &csv, &row) ? values_in(results, csv, row) : NULL;
    bool same = json_equal(now, values);
    json_decref(now);
    return !same;
}

tt_status tt_watch_open(tt_watch *watch, const char *path, tt_session *session, tt_error *error)
{
    *watch = (tt_watch){.path = path};
    TT_TRY(tt_results_read(path, &watch->results, error));
    if (watch->results->experiment->external)
        return TT_FAIL(error, TT_BAD_INPUT,
                       "%s: this search has an [objective], so there is no world to show; "
                       "`termitune report` shows its progress",
                       path);
    watch->ranking = tt_describe_ranking(watch->results);
    return tt_watch_replay(watch, watch->results->best ? TT_REPLAY_BEST : TT_REPLAY_OWN_VALUES,
                           session, error);
}

void tt_watch_close(tt_watch *watch)
{
    if (watch->results)
        tt_results_destroy(watch->results);
    json_decref(watch->ranking);
    json_decref(watch->values);
}

/* The folder may have been removed and filled by another search. */
static bool continues(const tt_results *later, const tt_results *earlier)
{
    size_t rows = rows_of(earlier->evaluations);
    json_t *last = rows ? values_in(earlier, earlier->evaluations, rows - 1) : NULL;
    bool same =
        !rows || !differs(later, (long long)number_in(earlier->evaluations, rows - 1, "id"), last);
    json_decref(last);
    return same;
}

/* If the folder cannot be read just now, what was read before stands. */
static void read_again(tt_watch *watch)
{
    double start = tt_clock();
    tt_results *results;
    tt_error ignored;
    if (start < watch->rested || tt_results_read(watch->path, &results, &ignored) != TT_OK)
        return;
    watch->epoch += !continues(results, watch->results);
    tt_results_destroy(watch->results);
    watch->results = results;
    json_decref(watch->ranking);
    watch->ranking = tt_describe_ranking(results);
    watch->rested = start + READING_SHARE * (tt_clock() - start);
}

static bool is_outdated(const tt_watch *watch)
{
    return watch->replayed >= TT_REPLAY_BEST &&
           differs(watch->results, watch->replayed, watch->values);
}

void tt_watch_refresh(tt_watch *watch, tt_session *session)
{
    read_again(watch);
    bool untouched = !tt_session_moves(session) && session->run.reached == 0 &&
                     json_array_size(session->edits) == 0;
    bool behind = watch->replayed == TT_REPLAY_OWN_VALUES ||
                  (watch->replayed == TT_REPLAY_BEST && is_outdated(watch));
    tt_error ignored;
    if (untouched && behind && watch->results->best)
        tt_watch_replay(watch, TT_REPLAY_BEST, session, &ignored);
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
    tt_runs runs = tt_runs_all(results->problem, results->validation);
    if (runs.count == 0)
        return json_null();
    tt_standing standing = tt_runs_standing(runs);
    return json_pack("{so sI sI sb}", "mean", tt_json_number(standing.fitness), "seeds",
                     (json_int_t)(standing.runs - standing.failures), "failures",
                     (json_int_t)standing.failures, "breaks", standing.violation > 0);
}

json_t *tt_watch_describe(const tt_watch *watch, size_t first)
{
    static const char *const of_evaluations[] = {"id", "generation", "seed", "fitness", NULL};
    static const char *const of_generations[] = {"evaluations", "median", NULL};
    const tt_results *results = watch->results;
    const char *state = tt_folder_busy(results->folder) ? "running"
                        : results->finished             ? "finished"
                                                        : "stopped";
    return json_pack("{ss si so so sb sI sb sI so sO so so}", "state", state, "epoch", watch->epoch,
                     "command", tt_json_text(tt_folder_get(results->folder, "command_line")),
                     "budget", tt_json_text(tt_folder_get(results->folder, "budget")),
                     "recommended", results->best != NULL, "replayed", (json_int_t)watch->replayed,
                     "outdated", is_outdated(watch), "scenarios",
                     (json_int_t)results->problem->scenario_count, "validation",
                     describe_validation(results), "ranking", watch->ranking, "evaluations",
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

static tt_status replay_row(tt_watch *watch, long long id, tt_session *session, tt_error *error)
{
    const tt_csv *csv;
    size_t row;
    if (!find_row(watch->results, id, &csv, &row))
        return TT_FAIL(error, TT_BAD_INPUT, "the search has no such evaluation yet");
    double seed = id == TT_REPLAY_BEST ? TT_VALIDATION_SEEDS + 1 : number_in(csv, row, "seed");
    if (!(seed >= 0 && seed <= INT32_MAX))
        return TT_FAIL(error, TT_BAD_INPUT, "the evaluation has no seed");
    tt_base base = {.seed = (uint32_t)seed};
    TT_TRY(derive_row(watch->results, csv, row, &base.experiment, error));
    tt_status status = tt_session_open(session, &base, error);
    tt_base_clear(&base);
    TT_TRY(status);
    json_decref(watch->values);
    watch->values = values_in(watch->results, csv, row);
    return TT_OK;
}

tt_status tt_watch_replay(tt_watch *watch, long long id, tt_session *session, tt_error *error)
{
    if (id == TT_REPLAY_OWN_VALUES)
        TT_TRY(tt_session_open(session, &(tt_base){watch->results->experiment, 1, NULL}, error));
    else
        TT_TRY(replay_row(watch, id, session, error));
    watch->replayed = id;
    return TT_OK;
}
