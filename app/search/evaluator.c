#include "app/search/evaluator.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "app/search/objective.h"
#include "fitness/trial.h"
#include "optimizer/clock.h"
#include "sim/view.h"

static const double LOOK_SECONDS = 0.05;

/* One shared experiment. */
typedef struct tt_workbench {
    tt_experiment *experiment;
    tt_objective *objective;
    double *numbers;
    size_t columns;
} workbench;

static tt_status load(void *context, const void *bytes, size_t size, tt_error *error)
{
    tt_workshop *shop = context;
    workbench *benches = reallocarray(shop->benches, shop->count + 1, sizeof *benches);
    if (!benches)
        return TT_FAIL_MEMORY(error);
    shop->benches = benches;
    workbench *bench = &benches[shop->count++];
    *bench = (workbench){0};
    TT_TRY(tt_experiment_unpack(bytes, size, &bench->experiment, error));
    if (bench->experiment->external)
        return tt_objective_create(bench->experiment, &bench->objective, error);
    bench->columns = tt_fitness_column_count(bench->experiment->config);
    bench->numbers = calloc(bench->columns + 2, sizeof *bench->numbers);
    return bench->numbers ? TT_OK : TT_FAIL_MEMORY(error);
}

static bool unwanted(void *context)
{
    const tt_workshop *shop = context;
    return *shop->stopping || shop->cancel->requested(shop->cancel->context);
}

static tt_status make_trial(const tt_workshop *shop, const tt_experiment *experiment,
                            const tt_job *job, tt_trial **trial, tt_error *error)
{
    tt_config *config = NULL;
    tt_status status = tt_config_copy(experiment->config, &config, error);
    /* A gene that does not count is empty, and leaves the experiment's own value. */
    for (size_t i = 0; i < job->count && status == TT_OK; i++)
        if (job->values[i][0])
            status = tt_config_set(config, job->keys[i], job->values[i], error);
    tt_sim_def def = tt_sim_def_default(config);
    def.inputs = &experiment->inputs;
    def.seed = job->seed;
    def.kernels = shop->kernels;
    if (status == TT_OK)
        status = tt_trial_create(&def, trial, error);
    tt_config_destroy(config);
    return status;
}

static tt_status run_trial(tt_workshop *shop, workbench *bench, tt_trial *trial, tt_result *result)
{
    const tt_sim *sim = tt_trial_sim(trial);
    for (double look = 0; tt_sim_now(sim) < tt_sim_last_step(sim); tt_trial_step(trial)) {
        if (tt_clock() < look)
            continue;
        if (unwanted(shop))
            return TT_STOPPED;
        look = tt_clock() + LOOK_SECONDS;
    }
    uint64_t hash = tt_sim_hash(sim);
    memcpy(bench->numbers, tt_trial_read(trial), bench->columns * sizeof *bench->numbers);
    bench->numbers[bench->columns] = (double)(hash >> 32);
    bench->numbers[bench->columns + 1] = (double)(hash & UINT32_MAX);
    *result = (tt_result){TT_ENDED_OK, bench->numbers, bench->columns + 2, ""};
    if (!isfinite(bench->numbers[0])) {
        result->ending = TT_ENDED_NAN;
        result->message = "a score is not a number";
    }
    return TT_OK;
}

static tt_status simulate(tt_workshop *shop, workbench *bench, const tt_job *job, tt_result *result,
                          tt_error *error)
{
    tt_trial *trial = NULL;
    tt_status status = make_trial(shop, bench->experiment, job, &trial, error);
    if (status == TT_BAD_INPUT) {
        shop->why = *error;
        *result = (tt_result){.ending = TT_ENDED_INVALID, .message = shop->why.message};
        return TT_OK;
    }
    TT_TRY(status);
    status = run_trial(shop, bench, trial, result);
    tt_trial_destroy(trial);
    return status;
}

static tt_status evaluate(void *context, const tt_job *job, const tt_cancel *cancel,
                          tt_result *result, tt_error *error)
{
    tt_workshop *shop = context;
    workbench *bench = &shop->benches[job->experiment];
    shop->cancel = cancel;
    if (*shop->stopping)
        return TT_STOPPED;
    if (!bench->objective)
        return simulate(shop, bench, job, result, error);
    TT_TRY(
        tt_objective_evaluate(bench->objective, job, &(tt_cancel){unwanted, shop}, result, error));
    /* The signal may have reached the program too, and cut its work short. */
    return *shop->stopping ? TT_STOPPED : TT_OK;
}

tt_evaluator tt_workshop_evaluator(tt_workshop *workshop)
{
    return (tt_evaluator){load, evaluate, workshop};
}

void tt_workshop_clear(tt_workshop *workshop)
{
    for (size_t i = 0; i < workshop->count; i++) {
        tt_objective_destroy(workshop->benches[i].objective);
        tt_experiment_destroy(workshop->benches[i].experiment);
        free(workshop->benches[i].numbers);
    }
    free(workshop->benches);
    workshop->benches = NULL;
    workshop->count = 0;
}
