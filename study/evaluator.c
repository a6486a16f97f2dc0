#include "study/evaluator.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/clock.h"
#include "common/notice.h"
#include "fitness/data/fit.h"
#include "fitness/formula.h"
#include "sim/idle.h"
#include "study/limits.h"
#include "study/objective/objective.h"
#include "study/objective/values.h"
#include "termitune/fitness/trial.h"
#include "termitune/sim/view.h"

static const double LOOK_SECONDS = 0.05;

typedef struct tt_shared_experiment {
    tt_experiment *experiment;
    tt_objective *objective;
    tt_objective_values *given; /* for a function that stands in for an objective */
    double *numbers;
    size_t columns;
} shared_experiment;

static tt_status load(void *context, const void *bytes, size_t size, tt_error *error)
{
    tt_experiment_evaluator *evaluator = context;
    shared_experiment *all = reallocarray(evaluator->shared, evaluator->count + 1, sizeof *all);
    if (!all)
        return TT_FAIL_MEMORY(error);
    evaluator->shared = all;
    shared_experiment *shared = &all[evaluator->count++];
    *shared = (shared_experiment){0};
    TT_TRY(tt_experiment_unpack(bytes, size, &shared->experiment, error));
    bool external = shared->experiment->external;
    if (external && !evaluator->setup->fitness)
        return tt_objective_create(shared->experiment, &shared->objective, error);
    if (external) {
        if (!(shared->given = malloc(sizeof *shared->given)))
            return TT_FAIL_MEMORY(error);
        TT_TRY(tt_objective_values_init(shared->given, shared->experiment, error));
    }
    shared->columns = external ? 1 : tt_fitness_column_count(shared->experiment->config);
    shared->numbers = calloc(shared->columns + 2 + TT_DATA_POINTS_MAX, sizeof *shared->numbers);
    return shared->numbers ? TT_OK : TT_FAIL_MEMORY(error);
}

static bool unwanted(void *context)
{
    const tt_experiment_evaluator *evaluator = context;
    return tt_cancelled(evaluator->setup->callbacks) ||
           evaluator->cancel->requested(evaluator->cancel->context);
}

/* For TT_BAD_INPUT, `*refusal` says on what grounds. */
static tt_status make_trial(const tt_experiment_evaluator *evaluator,
                            const tt_experiment *experiment, const tt_job *job, tt_trial **trial,
                            tt_ending *refusal, tt_error *error)
{
    tt_config *config = NULL;
    tt_status status = tt_config_copy(experiment->config, &config, error);
    /* A gene that does not count is empty, and leaves the experiment's own value. */
    for (size_t i = 0; i < job->count && status == TT_OK; i++)
        if (job->values[i][0])
            status = tt_config_set(config, job->keys[i], job->values[i], error);
    *refusal = TT_ENDED_INVALID;
    if (status == TT_OK && (status = tt_limits_foresee(config, error)) != TT_OK)
        *refusal = TT_ENDED_FORBIDDEN;
    tt_sim_def def = tt_sim_def_default(config);
    def.inputs = &experiment->inputs;
    def.seed = job->seed;
    def.kernels = evaluator->setup->kernels;
    if (status == TT_OK)
        status = tt_trial_create(&def, trial, error);
    tt_config_destroy(config);
    return status;
}

static tt_status check(const tt_cluster_def *setup, tt_error *error)
{
    return setup->check ? setup->check(setup->fitness_context, error) : TT_OK;
}

static tt_status run_trial(tt_experiment_evaluator *evaluator, shared_experiment *shared,
                           const tt_job *job, tt_trial *trial, tt_error *error)
{
    const tt_sim *sim = tt_trial_sim(trial);
    tt_idle_watch watch = {0};
    for (double look = 0; tt_sim_now(sim) < tt_sim_last_step(sim); tt_trial_step(trial)) {
        if (job->idle_steps && tt_idle_steps(&watch, sim) >= job->idle_steps)
            break;
        if (tt_clock() < look)
            continue;
        if (unwanted(evaluator))
            return TT_STOPPED;
        TT_TRY(check(evaluator->setup, error));
        look = tt_clock() + LOOK_SECONDS;
    }
    uint64_t hash = tt_sim_hash(sim);
    memcpy(shared->numbers, tt_trial_read(trial), shared->columns * sizeof *shared->numbers);
    shared->numbers[shared->columns] = (double)(hash >> 32);
    shared->numbers[shared->columns + 1] = (double)(hash & UINT32_MAX);
    return check(evaluator->setup, error);
}

/* `trial` is NULL if the caller's function stands in for an objective. */
static tt_status judge(tt_experiment_evaluator *evaluator, shared_experiment *shared,
                       const tt_job *job, tt_trial *trial, tt_result *result, tt_error *error)
{
    const tt_cluster_def *setup = evaluator->setup;
    if (setup->fitness) {
        tt_evaluation evaluation = {.size = sizeof evaluation,
                                    .experiment = shared->experiment,
                                    .seed = job->seed,
                                    .count = job->count,
                                    .keys = job->keys,
                                    .values = job->values,
                                    .trial = trial,
                                    .unwanted = unwanted,
                                    .unwanted_context = evaluator};
        shared->numbers[0] = NAN;
        TT_TRY(setup->fitness(setup->fitness_context, &evaluation, shared->numbers, error));
    }
    *result = (tt_result){TT_ENDED_OK, shared->numbers, shared->columns + (trial ? 2 : 0), ""};
    if (trial)
        result->count += tt_trial_observables(trial, shared->numbers + result->count);
    if (!isfinite(shared->numbers[0])) {
        shared->numbers[0] = NAN;
        result->ending = TT_ENDED_NAN;
        result->message = setup->fitness ? "the fitness function gave no finite number"
                                         : "a score is not a number";
    }
    return TT_OK;
}

static tt_status simulate(tt_experiment_evaluator *evaluator, shared_experiment *shared,
                          const tt_job *job, tt_result *result, tt_error *error)
{
    tt_trial *trial = NULL;
    tt_ending refusal = TT_ENDED_OK;
    tt_status status = make_trial(evaluator, shared->experiment, job, &trial, &refusal, error);
    if (status == TT_BAD_INPUT) {
        evaluator->why = *error;
        *result = (tt_result){.ending = refusal, .message = evaluator->why.message};
        return TT_OK;
    }
    TT_TRY(status);
    status = run_trial(evaluator, shared, job, trial, error);
    if (status == TT_OK)
        status = judge(evaluator, shared, job, trial, result, error);
    if (status == TT_OK && result->ending == TT_ENDED_NAN && !evaluator->setup->fitness &&
        tt_formula_scores_explain(shared->experiment->config, shared->numbers, &evaluator->why))
        result->message = evaluator->why.message;
    tt_trial_destroy(trial);
    return status;
}

/* The function gets what the program would, but for the seed, which has a field of its own. */
static tt_status ask_function(tt_experiment_evaluator *evaluator, shared_experiment *shared,
                              const tt_job *job, tt_result *result, tt_error *error)
{
    tt_objective_values *given = shared->given;
    if (tt_objective_values_fill(given, job, &evaluator->why) != TT_OK) {
        *result = (tt_result){.ending = TT_ENDED_INVALID, .message = evaluator->why.message};
        return TT_OK;
    }
    tt_job whole = *job;
    whole.count = given->count - 1;
    whole.keys = given->keys + 1;
    whole.values = given->values + 1;
    return judge(evaluator, shared, &whole, NULL, result, error);
}

static tt_status evaluate(void *context, const tt_job *job, const tt_cancel *cancel,
                          tt_result *result, tt_error *error)
{
    tt_experiment_evaluator *evaluator = context;
    shared_experiment *shared = &evaluator->shared[job->experiment];
    evaluator->cancel = cancel;
    if (tt_cancelled(evaluator->setup->callbacks))
        return TT_STOPPED;
    if (!shared->experiment->external)
        return simulate(evaluator, shared, job, result, error);
    if (!shared->objective)
        return ask_function(evaluator, shared, job, result, error);
    TT_TRY(tt_objective_evaluate(shared->objective, job, &(tt_cancel){unwanted, evaluator}, result,
                                 error));
    /* A signal may have reached the program too, and cut its work short. */
    return tt_cancelled(evaluator->setup->callbacks) ? TT_STOPPED : TT_OK;
}

static tt_status settle(void *context, const tt_cancel *cancel, tt_error *error)
{
    tt_experiment_evaluator *evaluator = context;
    evaluator->cancel = cancel;
    for (size_t i = 0; i < evaluator->count; i++)
        if (evaluator->shared[i].objective)
            TT_TRY(tt_objective_settle(evaluator->shared[i].objective,
                                       &(tt_cancel){unwanted, evaluator}, error));
    return TT_OK;
}

static void clear(void *evaluator)
{
    tt_experiment_evaluator_clear(evaluator);
}

tt_evaluator tt_experiment_evaluator_get(tt_experiment_evaluator *evaluator)
{
    return (tt_evaluator){load, evaluate, evaluator, settle, clear};
}

void tt_experiment_evaluator_clear(tt_experiment_evaluator *evaluator)
{
    for (size_t i = 0; i < evaluator->count; i++) {
        tt_objective_destroy(evaluator->shared[i].objective);
        tt_experiment_destroy(evaluator->shared[i].experiment);
        free(evaluator->shared[i].given);
        free(evaluator->shared[i].numbers);
    }
    free(evaluator->shared);
    evaluator->shared = NULL;
    evaluator->count = 0;
}
