#include "study/calibrate/runs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/clock.h"
#include "common/file.h"
#include "common/notice.h"
#include "optimizer/inference/sampler.h"
#include "optimizer/search/row_layout.h"
#include "study/calibrate/tables.h"
#include "termitune/common/maths.h"

enum { LEAST_DRAWS = 10, HASH_NUMBERS = 2 };
/* Of a round, so that its last jobs keep few ranks waiting. */
enum { JOBS_A_RANK = 4 };

/* It shares no factor with TT_RACE_SEEDS, so no two rows get the same seed. */
static const uint64_t SEED_STRIDE = 433494437;
static const double SAVE_SECONDS = 5;

typedef struct runner {
    tt_calibration *calibration;
    tt_cluster *cluster;
    tt_sampler *sampler;
    tt_row_layout *layout;
    tt_job_list *list;
    tt_producer journal; /* the list's own, which gets each result once it is in our columns */
    size_t rows;         /* of a particle */
    size_t *draws;       /* particles of the posterior, once the fresh runs have begun */
    double saved;
    bool dead_end;

    /* Of the particle whose results are coming in, by datum. */
    double sums[TT_DATA_POINTS_MAX], counts[TT_DATA_POINTS_MAX];
    bool failed;
    size_t endings[TT_ENDINGS], lacking[TT_DATA_POINTS_MAX];
} runner;

static uint32_t seed_of(const runner *r, size_t row)
{
    if (r->draws)
        return TT_VALIDATION_SEEDS + 1 + (uint32_t)row;
    tt_random random = tt_random_make((uint32_t)r->calibration->problem->options->seed,
                                      TT_PURPOSE('s', 'm', 'c', 's'), 0, 0);
    return (uint32_t)((tt_random_bits(&random) + row * SEED_STRIDE) % TT_RACE_SEEDS);
}

static tt_status describe(void *context, size_t row, tt_job *job, const char **labels,
                          tt_error *error)
{
    (void)error;
    runner *r = context;
    size_t particle = row / r->rows;
    tt_task task = {
        .point = tt_sampler_point(r->sampler, r->draws ? r->draws[particle / 2] : particle),
        .seed = seed_of(r, row),
        .generation = r->draws ? particle / 2 : tt_sampler_round(r->sampler),
        .phase = r->draws ? "prediction" : "calibration",
    };
    tt_row_layout_describe(r->layout, row, &task, job, labels);
    return TT_OK;
}

static double observed(const tt_calibration *c, const tt_result *result, size_t observable)
{
    size_t place = c->experiment->external ? c->data.observables[observable].column
                                           : c->problem->number_count + HASH_NUMBERS + observable;
    return place < result->count && isfinite(result->numbers[place]) ? result->numbers[place] : NAN;
}

/* Only the measures matter here, so a run with those is sound even if it has no fitness. */
static tt_status take(void *context, uint64_t row, const tt_result *result, tt_error *error)
{
    runner *r = context;
    const tt_calibration *c = r->calibration;
    if (result->ending != TT_ENDED_OK && result->ending != TT_ENDED_NAN)
        return r->journal.take(r->journal.context, row,
                               &(tt_result){result->ending, NULL, 0, result->message}, error);
    double numbers[1 + TT_DATA_POINTS_MAX], squares = 0, count = 0;
    for (size_t i = 0; i < c->data.observable_count; i++)
        numbers[1 + i] = observed(c, result, i);
    for (size_t i = 0; i < c->data.count; i++) {
        const tt_datum *point = &c->data.points[i];
        if (c->scenario_of[i] != row % c->problem->scenario_count)
            continue;
        double residual = (numbers[1 + point->observable] - point->mean) / point->sd;
        squares += residual * residual;
        count++;
    }
    numbers[0] = sqrt(squares / count);
    tt_result own = {isnan(squares) ? TT_ENDED_NAN : TT_ENDED_OK, numbers,
                     1 + c->data.observable_count, ""};
    return r->journal.take(r->journal.context, row, &own, error);
}

static tt_status next(void *context, tt_job *job, bool *given, tt_error *error)
{
    runner *r = context;
    return r->journal.next(r->journal.context, job, given, error);
}

static tt_status save_posterior(runner *r, tt_error *error)
{
    tt_posterior posterior = tt_sampler_posterior(r->sampler);
    r->saved = tt_clock();
    return posterior.effective > 0 ? tt_posterior_write(r->calibration, r->sampler, error) : TT_OK;
}

/* While stored rows are replayed, the folder's posterior is the later one. */
static bool has_news(const runner *r)
{
    return tt_cluster_usage(r->cluster).evaluations > 0;
}

static tt_status end_round(runner *r, tt_error *error)
{
    size_t before = tt_sampler_drawn(r->sampler);
    if (r->endings[TT_ENDED_OK] + r->endings[TT_ENDED_NAN] + r->endings[TT_ENDED_INVALID] +
            r->endings[TT_ENDED_FORBIDDEN] ==
        0) {
        r->dead_end = true;
        return TT_FAIL(error, TT_FAILED, "every evaluation of the first round failed");
    }
    TT_TRY(tt_sampler_advance(r->sampler, error));
    tt_job_list_extend(r->list, (tt_sampler_drawn(r->sampler) - before) * r->rows);
    return has_news(r) && tt_clock() > r->saved + SAVE_SECONDS ? save_posterior(r, error) : TT_OK;
}

/* As an experimenter would, it takes the mean over the runs in which a measure has a value. */
static void tell_particle(runner *r, size_t particle)
{
    const tt_data *data = &r->calibration->data;
    double residuals[TT_DATA_POINTS_MAX];
    for (size_t i = 0; i < data->count; i++) {
        const tt_datum *point = &data->points[i];
        bool known = !r->failed && r->counts[i] > 0;
        residuals[i] = known ? (r->sums[i] / r->counts[i] - point->mean) / point->sd : NAN;
        r->lacking[i] += !r->failed && !known;
        r->sums[i] = r->counts[i] = 0;
    }
    r->failed = false;
    tt_sampler_tell(r->sampler, particle, residuals);
}

static tt_status done(void *context, size_t row, const tt_result *result, tt_error *error)
{
    runner *r = context;
    const tt_calibration *c = r->calibration;
    bool failed = result->ending != TT_ENDED_OK && result->ending != TT_ENDED_NAN;
    if (r->endings[result->ending]++ == 0 && failed && *result->message &&
        result->ending != TT_ENDED_FORBIDDEN)
        tt_warn(tt_cluster_callbacks(r->cluster), "evaluation %zu failed (%s): %s", row,
                tt_ending_name(result->ending), result->message);
    r->failed |= failed;
    for (size_t i = 0; i < c->data.count; i++) {
        double value = result->numbers[1 + c->data.points[i].observable];
        if (c->scenario_of[i] == row % c->problem->scenario_count && !isnan(value)) {
            r->sums[i] += value;
            r->counts[i]++;
        }
    }
    if ((row + 1) % r->rows == 0)
        tell_particle(r, row / r->rows);
    return row + 1 == tt_sampler_drawn(r->sampler) * r->rows ? end_round(r, error) : TT_OK;
}

static tt_status measure(void *context, tt_progress *progress, tt_error *error)
{
    (void)error;
    const runner *r = context;
    progress->title = r->draws ? "fresh runs" : "calibration";
    progress->done = tt_job_list_finished(r->list);
    progress->total =
        r->draws ? tt_job_list_count(r->list) : r->calibration->budget / r->rows * r->rows;
    return TT_OK;
}

static tt_status run_list(runner *r, const char *name, size_t particles, tt_error *error)
{
    const tt_calibration *c = r->calibration;
    char path[TT_PATH_MAX];
    TT_TRY(tt_path_join(tt_folder_path(c->folder), name, path, error));
    tt_job_list_def def = {.journal = tt_row_layout_journal(r->layout, path),
                           .count = particles * r->rows,
                           .describe = describe,
                           .done = r->draws ? NULL : done,
                           .context = r};
    def.journal.numbers = c->numbers;
    def.journal.number_count = 1 + c->data.observable_count;
    TT_TRY(tt_job_list_create(&def, &r->list, error));
    r->journal = tt_job_list_producer(r->list);
    tt_status status = tt_cluster_run(r->cluster, &(tt_producer){next, take, r}, 1,
                                      &(tt_progress_source){measure, r}, error);
    tt_job_list_destroy(r->list);
    return status;
}

static tt_status fail_empty(runner *r, tt_error *error)
{
    const tt_calibration *c = r->calibration;
    size_t worst = 0;
    for (size_t i = 0; i < c->data.count; i++)
        worst = r->lacking[i] > r->lacking[worst] ? i : worst;
    r->dead_end = true;
    if (r->lacking[worst] == 0)
        return TT_FAIL(error, TT_FAILED, "every particle had an evaluation that failed");
    return TT_FAIL(error, TT_FAILED,
                   "no values fit: no run had a value for every measurement. %s (line %zu of the "
                   "data) was empty most often; widen the ranges, or leave it out",
                   c->numbers[1 + c->data.points[worst].observable], c->data.points[worst].line);
}

static tt_status run_both(runner *r, tt_error *error)
{
    tt_calibration *c = r->calibration;
    tt_status status = run_list(r, "evaluations.csv", tt_sampler_drawn(r->sampler), error);
    tt_error later;
    if (status == TT_STOPPED && has_news(r))
        save_posterior(r, &later);
    TT_TRY(status);
    tt_posterior posterior = tt_sampler_posterior(r->sampler);
    if (posterior.effective == 0)
        return fail_empty(r, error);
    TT_TRY(save_posterior(r, error));
    size_t draws = TT_MAX(2 * (size_t)c->problem->options->validation, LEAST_DRAWS);
    if (!(r->draws = tt_scratch_take(&c->scratch, draws, sizeof *r->draws)))
        return TT_FAIL_MEMORY(error);
    tt_posterior_pick(&posterior, draws, r->draws);
    return run_list(r, "predictions.csv", 2 * draws, error);
}

static tt_status run(runner *r, tt_error *error)
{
    const tt_calibration *c = r->calibration;
    const tt_optimizer_params *options = c->problem->options;
    uint32_t experiment = 0;
    tt_sampler_def def = {.space = c->problem->space,
                          .data_count = c->data.count,
                          .budget = c->budget / r->rows,
                          .least_round = TT_MAX((size_t)options->population,
                                                JOBS_A_RANK * (size_t)options->workers / r->rows),
                          .seed = (uint32_t)options->seed};
    TT_TRY(tt_sampler_create(&def, &r->sampler, error));
    TT_TRY(tt_cluster_share(r->cluster, c->experiment, &experiment, error));
    TT_TRY(tt_row_layout_create(c->problem, experiment, &r->layout, error));
    tt_cluster_limit_time(r->cluster, options->wall_time);
    return run_both(r, error);
}

tt_status tt_calibration_run(tt_calibration *calibration, tt_cluster *cluster, bool *dead_end,
                             tt_error *error)
{
    runner r = {.calibration = calibration,
                .cluster = cluster,
                .rows = tt_calibration_rows(calibration),
                .saved = tt_clock()};
    tt_status status = run(&r, error);
    *dead_end = r.dead_end;
    tt_row_layout_destroy(r.layout);
    tt_sampler_destroy(r.sampler);
    return status;
}
