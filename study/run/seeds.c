/* Rank 0's part of a run: it hands out the seeds and writes a row for each. */
#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/csv.h"
#include "common/file.h"
#include "study/folder.h"
#include "study/kind.h"
#include "study/objective/check.h"
#include "study/objective/values.h"
#include "study/problem.h"
#include "study/run/runner.h"

typedef struct series {
    const tt_run_def *run;
    uint32_t first_seed;
    tt_experiment *experiment;
    tt_problem *problem;
    uint32_t shared;
    tt_folder *folder;
    FILE *copy; /* runs.csv */
} series;

/* A scenario's lines replace the experiment's own; for an objective, those of [values]. */
static tt_status apply_scenario(series *s, const char *name, tt_error *error)
{
    size_t place = 0;
    while (place < s->problem->scenario_count &&
           strcmp(s->problem->scenarios[place].name, name) != 0)
        place++;
    if (place == s->problem->scenario_count)
        return TT_FAIL(error, TT_BAD_INPUT, "--scenario: %s has no [scenario.%s]",
                       s->experiment->origin, name);
    const tt_scenario *scenario = &s->problem->scenarios[place];
    struct line {
        char key[2 * TT_KEY_MAX];
    } *lines = calloc(scenario->count + 1, sizeof *lines);
    tt_override *overrides = calloc(scenario->count + 1, sizeof *overrides);
    tt_status status = lines && overrides ? TT_OK : TT_FAIL_MEMORY(error);
    for (size_t i = 0; i < scenario->count && status == TT_OK; i++) {
        snprintf(lines[i].key, sizeof lines[i].key, "%s%s",
                 s->experiment->external ? "values." : "", scenario->keys[i]);
        overrides[i] = (tt_override){lines[i].key, scenario->values[i]};
    }
    tt_experiment *derived = NULL;
    if (status == TT_OK)
        status = tt_experiment_derive(s->experiment, overrides, scenario->count, "--scenario",
                                      &derived, error);
    free(lines);
    free(overrides);
    tt_problem_destroy(s->problem);
    s->problem = NULL;
    tt_experiment_destroy(s->experiment);
    s->experiment = derived;
    return status;
}

static tt_status load(series *s, tt_error *error)
{
    const tt_run_def *run = s->run;
    TT_TRY(tt_experiment_load(run->experiment, run->sets, &s->experiment, error));
    if (run->scenario) {
        TT_TRY(tt_experiment_problem(s->experiment, &s->problem, error));
        TT_TRY(apply_scenario(s, run->scenario, error));
    }
    if (run->steps_given)
        TT_TRY(tt_experiment_set_int(&s->experiment, "world.steps", run->steps, "--steps", error));
    return tt_experiment_problem(s->experiment, &s->problem, error);
}

static tt_status check_objective(const series *s, tt_error *error)
{
    TT_TRY(tt_objective_check_program(s->experiment, error));
    tt_objective_warn(s->experiment, s->run->setup->callbacks);
    tt_objective_values *values = malloc(sizeof *values);
    tt_status status =
        values ? tt_objective_values_init(values, s->experiment, error) : TT_FAIL_MEMORY(error);
    if (status == TT_OK &&
        (status = tt_objective_values_fill(values, &(tt_job){0}, error)) != TT_OK)
        tt_error_prefix(error, "%s: ", s->experiment->origin);
    free(values);
    return status;
}

/* The stored world brings its seed, and is tried here so that a refusal leaves nothing written. */
static tt_status try_stored_world(series *s, const char *path, tt_error *error)
{
    const tt_run_def *run = s->run;
    tt_trial *trial = NULL;
    tt_status status = tt_run_start(s->experiment, run, 1, &trial, error);
    if (status == TT_OK) {
        const tt_sim *sim = tt_trial_sim(trial);
        s->first_seed = tt_sim_seed(sim);
        if (run->seed_given &&
            (run->first_seed != s->first_seed || run->last_seed != s->first_seed))
            status =
                TT_FAIL(error, TT_BAD_INPUT, "%s: this run has the seed %u, and goes on with it",
                        path, s->first_seed);
        else if (tt_sim_now(sim) > tt_sim_last_step(sim))
            status = TT_FAIL(error, TT_BAD_INPUT,
                             "%s: this run is at step %d, past the last step %d; raise --steps",
                             path, tt_sim_now(sim), tt_sim_last_step(sim));
    }
    tt_trial_destroy(trial);
    return status;
}

/* The movie may lie in the folder of the results, which is still to be made. */
static tt_status check_movie_folder(const tt_run_def *run, tt_error *error)
{
    char path[TT_PATH_MAX], inside[TT_PATH_MAX];
    snprintf(path, sizeof path, "%s", run->movie);
    const char *folder = dirname(path);
    TT_TRY(tt_path_join(run->out ? run->out : ".", "file", inside, error));
    if (access(folder, W_OK) == 0 || (run->out && strcmp(folder, dirname(inside)) == 0))
        return TT_OK;
    return TT_FAIL(error, TT_BAD_INPUT, "--movie: cannot write in %s: %s", folder, strerror(errno));
}

static tt_status check_drawing(const series *s, tt_error *error)
{
    const tt_drawing *drawing = &s->run->recording.drawing;
    if (s->run->movie)
        TT_TRY(check_movie_folder(s->run, error));
    tt_trial *trial = NULL;
    tt_status status = tt_run_start(s->experiment, s->run, s->first_seed, &trial, error);
    if (status == TT_OK)
        status = drawing->check(drawing->options, trial, error);
    tt_trial_destroy(trial);
    return status;
}

static tt_status open_folder(series *s, tt_error *error)
{
    const char *out = s->run->out;
    char path[TT_PATH_MAX];
    TT_TRY(tt_path_join(out, "runs.csv", path, error));
    TT_TRY(tt_folder_create(s->run->setup, out, s->experiment->name, tt_study_run_seeds.name,
                            &s->folder, error));
    TT_TRY(tt_folder_store_experiment(s->folder, s->experiment, error));
    TT_TRY(tt_folder_save(s->folder, NULL, error));
    s->copy = fopen(path, "we");
    return s->copy ? TT_OK : TT_FAIL(error, TT_FAILED, "%s: %s", path, strerror(errno));
}

static tt_status describe(void *context, size_t index, tt_job *job, const char **labels,
                          tt_error *error)
{
    (void)labels;
    (void)error;
    const series *s = context;
    *job = (tt_job){.experiment = s->shared, .seed = s->first_seed + (uint32_t)index};
    return TT_OK;
}

static void put_header(const series *s, tt_csv_writer *out)
{
    tt_csv_put_text(out, "seed");
    for (size_t i = 0; i < s->problem->number_count; i++)
        tt_csv_put_text(out, s->problem->numbers[i]);
    if (!s->experiment->external)
        tt_csv_put_text(out, "state_hash");
    tt_csv_end_row(out);
}

static tt_status put_row(const series *s, size_t index, const double *numbers, FILE *file,
                         tt_error *error)
{
    tt_csv_writer out = {.file = file};
    size_t count = s->problem->number_count;
    if (index == 0)
        put_header(s, &out);
    tt_csv_put_integer(&out, s->first_seed + (uint32_t)index);
    for (size_t i = 0; i < count; i++)
        tt_csv_put_number(&out, numbers[i]);
    if (!s->experiment->external) {
        char hash[TT_NAME_MAX];
        snprintf(hash, sizeof hash, "%08x%08x", (uint32_t)numbers[count],
                 (uint32_t)numbers[count + 1]);
        tt_csv_put_text(&out, hash);
    }
    tt_csv_end_row(&out);
    return fflush(file) == 0 ? TT_OK
                             : TT_FAIL(error, TT_FAILED, "cannot write a row: %s", strerror(errno));
}

static tt_status done(void *context, size_t index, const tt_result *result, tt_error *error)
{
    const series *s = context;
    if (s->copy)
        TT_TRY(put_row(s, index, result->numbers, s->copy, error));
    return put_row(s, index, result->numbers, s->run->rows, error);
}

static tt_status run_jobs(series *s, tt_pool *pool, tt_error *error)
{
    size_t count = s->problem->number_count + 2;
    const char **unnamed = calloc(count, sizeof *unnamed);
    if (!unnamed)
        return TT_FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        unnamed[i] = "";
    tt_job_list_def def = {
        .journal = {.numbers = unnamed, .number_count = count},
        .count = (size_t)(s->run->last_seed - s->run->first_seed) + 1,
        .describe = describe,
        .done = done,
        .context = s,
    };
    tt_job_list *jobs = NULL;
    tt_status status = tt_job_list_create(&def, &jobs, error);
    if (status == TT_OK) {
        tt_producer producer = tt_job_list_producer(jobs);
        status = tt_pool_run(pool, &producer, 1, NULL, error);
        tt_job_list_destroy(jobs);
    }
    free(unnamed);
    return status;
}

static tt_status share(series *s, tt_pool *pool, tt_error *error)
{
    void *bytes = NULL;
    size_t size = 0;
    TT_TRY(tt_experiment_pack(s->experiment, &bytes, &size, error));
    tt_status status = tt_pool_share(pool, bytes, size, &s->shared, error);
    free(bytes);
    return status;
}

static tt_status lead(series *s, tt_pool *pool, tt_error *error)
{
    const tt_run_def *run = s->run;
    const tt_intervals *every = &run->recording.every;
    if (!s->run->out && (every->scores || every->tracks || every->pictures || every->worlds))
        return TT_FAIL(error, TT_BAD_INPUT, "logs and pictures need a folder: give --out DIR");
    TT_TRY(load(s, error));
    if (run->from || run->out || run->movie)
        TT_TRY(tt_experiment_need_world(s->experiment, error));
    if (s->experiment->external)
        TT_TRY(check_objective(s, error));
    if (run->from)
        TT_TRY(try_stored_world(s, run->from, error));
    if (run->check_drawing)
        TT_TRY(check_drawing(s, error));
    if (s->run->out)
        TT_TRY(open_folder(s, error));
    TT_TRY(share(s, pool, error));
    TT_TRY(run_jobs(s, pool, error));
    if (!s->folder)
        return TT_OK;
    TT_TRY(tt_folder_set(s->folder, "state", "finished", error));
    return tt_folder_save(s->folder, NULL, error);
}

tt_status tt_run_seeds(const tt_run_def *run, tt_error *error)
{
    series s = {.run = run, .first_seed = run->first_seed};
    tt_runner runner = {.run = run};
    tt_evaluator evaluator = tt_runner_evaluator(&runner);
    tt_pool *pool = NULL;
    TT_TRY(tt_cluster_make_pool(run->setup, evaluator, &pool, error));
    tt_status status = tt_pool_rank(pool) == 0 ? lead(&s, pool, error) : tt_pool_serve(pool, error);
    tt_pool_destroy(pool);
    tt_runner_clear(&runner);
    if (s.copy)
        fclose(s.copy);
    tt_folder_close(s.folder);
    tt_problem_destroy(s.problem);
    tt_experiment_destroy(s.experiment);
    return status;
}

static tt_status refuse_to_resume(tt_study *study, const char *path, const tt_resume_def *def,
                                  tt_error *error)
{
    (void)study;
    (void)def;
    return TT_FAIL(error, TT_BAD_INPUT,
                   "%s was written by `run`; `run --from` goes on from a world file", path);
}

/* Its ranks write files as they evaluate, so it has a pool of its own and starts by tt_run_seeds.
 */
const tt_study_kind tt_study_run_seeds = {.name = "run", .resume = refuse_to_resume};
