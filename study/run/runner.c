#include "study/run/runner.h"

#include <stdlib.h>
#include <string.h>

#include "common/file.h"
#include "common/notice.h"
#include "fitness/formula.h"
#include "termitune/common/maths.h"
#include "termitune/formats/world_file.h"

enum { STEPS_BETWEEN_ASKING = 256 };

tt_status tt_run_start(const tt_experiment *experiment, const tt_run_def *run, uint32_t seed,
                       tt_trial **trial, tt_error *error)
{
    tt_sim_def def = tt_experiment_sim_def(experiment);
    def.seed = seed;
    def.kernels = run->setup->kernels;
    def.threads = TT_MAX(run->threads, 1);
    *trial = NULL;
    TT_TRY(tt_trial_create(&def, trial, error));
    return run->from ? tt_world_restore(run->from, *trial, error) : TT_OK;
}

static tt_status open_recorder(const tt_runner *runner, uint32_t seed, tt_trial *trial,
                               tt_recorder **recorder, tt_error *error)
{
    const tt_run_def *run = runner->run;
    char name[TT_NAME_MAX], folder[TT_PATH_MAX];
    if (run->first_seed == run->last_seed)
        return tt_recorder_open(run->out, &run->recording, trial, runner->experiment, recorder,
                                error);
    snprintf(name, sizeof name, "seed-%u", seed);
    TT_TRY(tt_directory_make(run->out, name, error));
    TT_TRY(tt_path_join(run->out, name, folder, error));
    return tt_recorder_open(folder, &run->recording, trial, runner->experiment, recorder, error);
}

static tt_status run_to_end(tt_trial *trial, tt_recorder *recorder, const tt_cancel *cancel,
                            tt_error *error)
{
    const tt_sim *sim = tt_trial_sim(trial);
    for (;; tt_trial_step(trial)) {
        if (recorder)
            TT_TRY(tt_recorder_step(recorder, error));
        if (tt_sim_now(sim) >= tt_sim_last_step(sim))
            return recorder ? tt_recorder_finish(recorder, error) : TT_OK;
        if (tt_sim_now(sim) % STEPS_BETWEEN_ASKING == 0 && cancel->requested(cancel->context))
            return TT_FAIL(error, TT_STOPPED, "stopped");
    }
}

/* With several seeds, grow.mp4 becomes grow-seed-3.mp4. */
static tt_status film(const tt_runner *runner, uint32_t seed, tt_trial *finished, tt_error *error)
{
    const tt_run_def *run = runner->run;
    const tt_drawing *drawing = &run->recording.drawing;
    char numbered[TT_PATH_MAX + TT_NAME_MAX];
    const char *ending = strrchr(run->movie, '.');
    snprintf(numbered, sizeof numbered, "%.*s-seed-%u%s", (int)(ending - run->movie), run->movie,
             seed, ending);
    tt_trial *fresh = NULL;
    tt_status status = tt_run_start(runner->experiment, run, seed, &fresh, error);
    if (status == TT_OK)
        status = drawing->movie(drawing->options,
                                run->first_seed == run->last_seed ? run->movie : numbered,
                                runner->experiment, fresh, finished, error);
    tt_trial_destroy(fresh);
    return status;
}

static tt_result read_result(const tt_runner *runner, tt_trial *trial)
{
    size_t count = tt_fitness_column_count(runner->experiment->config);
    uint64_t hash = tt_sim_hash(tt_trial_sim(trial));
    memcpy(runner->numbers, tt_trial_read(trial), count * sizeof *runner->numbers);
    tt_error why;
    if (tt_formula_scores_explain(runner->experiment->config, runner->numbers, &why))
        tt_warn(runner->run->setup->callbacks, "seed %u: %s", tt_sim_seed(tt_trial_sim(trial)),
                why.message);
    runner->numbers[count] = (uint32_t)(hash >> 32);
    runner->numbers[count + 1] = (uint32_t)hash;
    return (tt_result){.numbers = runner->numbers, .count = count + 2, .message = ""};
}

static tt_status simulate(const tt_runner *runner, const tt_job *job, const tt_cancel *cancel,
                          tt_result *result, tt_error *error)
{
    tt_trial *trial = NULL;
    tt_recorder *recorder = NULL;
    tt_status status = tt_run_start(runner->experiment, runner->run, job->seed, &trial, error);
    if (status == TT_OK && runner->run->out)
        status = open_recorder(runner, job->seed, trial, &recorder, error);
    if (status == TT_OK)
        status = run_to_end(trial, recorder, cancel, error);
    if (status == TT_OK && runner->run->movie)
        status = film(runner, job->seed, trial, error);
    if (status == TT_OK)
        *result = read_result(runner, trial);
    tt_recorder_close(recorder);
    tt_trial_destroy(trial);
    return status;
}

static tt_status evaluate(void *context, const tt_job *job, const tt_cancel *cancel,
                          tt_result *result, tt_error *error)
{
    const tt_runner *runner = context;
    if (!runner->objective)
        return simulate(runner, job, cancel, result, error);
    TT_TRY(tt_objective_evaluate(runner->objective, job, cancel, result, error));
    return result->ending == TT_ENDED_OK
               ? TT_OK
               : TT_FAIL(error, TT_FAILED, "seed %u: %s", job->seed, result->message);
}

static tt_status load(void *context, const void *bytes, size_t size, tt_error *error)
{
    tt_runner *runner = context;
    TT_TRY(tt_experiment_unpack(bytes, size, &runner->experiment, error));
    if (runner->experiment->external)
        return tt_objective_create(runner->experiment, &runner->objective, error);
    size_t count = tt_fitness_column_count(runner->experiment->config);
    runner->numbers = calloc(count + 2, sizeof *runner->numbers);
    return runner->numbers ? TT_OK : TT_FAIL_MEMORY(error);
}

static tt_status settle(void *context, const tt_cancel *cancel, tt_error *error)
{
    const tt_runner *runner = context;
    return runner->objective ? tt_objective_settle(runner->objective, cancel, error) : TT_OK;
}

static void clear(void *runner)
{
    tt_runner_clear(runner);
}

tt_evaluator tt_runner_evaluator(tt_runner *runner)
{
    return (tt_evaluator){
        .load = load, .evaluate = evaluate, .context = runner, .settle = settle, .clear = clear};
}

void tt_runner_clear(tt_runner *runner)
{
    tt_objective_destroy(runner->objective);
    tt_experiment_destroy(runner->experiment);
    free(runner->numbers);
}
