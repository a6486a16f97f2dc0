#include "tests/support/unit.h"

#include <stdlib.h>

#include "common/clock.h"
#include "optimizer/search/job_list.h"
#include "termitune/common/maths.h"

enum { JOBS = 50, ENDLESS_SEED = 999 };

/* An experiment is a factor, and a job's result its seed times that, plus its one value. */
typedef struct multiplier {
    double factors[2];
    size_t count;
    double answer;
} multiplier;

static tt_status load(void *context, const void *bytes, size_t size, tt_error *error)
{
    multiplier *m = context;
    if (size != sizeof(double))
        return TT_FAIL(error, TT_FAILED, "not a factor");
    memcpy(&m->factors[m->count++], bytes, size);
    return TT_OK;
}

static tt_status evaluate(void *context, const tt_job *job, const tt_cancel *cancel,
                          tt_result *result, UNUSED tt_error *error)
{
    multiplier *m = context;
    while (job->seed == ENDLESS_SEED) {
        if (cancel->requested(cancel->context))
            return TT_STOPPED;
        tt_sleep(0.001);
    }
    m->answer = m->factors[job->experiment] * job->seed + strtod(job->values[0], NULL);
    *result = (tt_result){TT_ENDED_OK, &m->answer, 1, ""};
    return TT_OK;
}

typedef struct series {
    double factor;
    uint32_t experiment, first_seed;
    size_t taken;
} series;

static tt_status describe(void *context, size_t index, tt_job *job, UNUSED const char **labels,
                          UNUSED tt_error *error)
{
    static const char *const texts[] = {"offset", "0.5"};
    const series *s = context;
    *job = (tt_job){0, s->experiment, s->first_seed + (uint32_t)index, 1, texts, texts + 1, 0};
    return TT_OK;
}

static tt_status done(void *context, size_t index, const tt_result *result, UNUSED tt_error *error)
{
    series *s = context;
    assert_int_equal(index, s->taken++);
    assert_true(result->numbers[0] == s->factor * (double)(s->first_seed + index) + 0.5);
    return TT_OK;
}

static tt_status run(tt_pool *pool, series *list, size_t count, const tt_watcher *watcher,
                     tt_error *error)
{
    tt_job_list *batches[2] = {NULL};
    tt_producer producers[2] = {0};
    for (size_t i = 0; i < count; i++) {
        tt_job_list_def def = {{.number_count = 1}, JOBS, describe, done, &list[i]};
        TT_TRY(tt_job_list_create(&def, &batches[i], error));
        producers[i] = tt_job_list_producer(batches[i]);
    }
    tt_status status = tt_pool_run(pool, producers, count, watcher, error);
    for (size_t i = 0; i < count; i++)
        tt_job_list_destroy(batches[i]);
    return status;
}

static tt_status stop(UNUSED void *context, UNUSED tt_error *error)
{
    return TT_STOPPED;
}

static void producers_share_a_pool_that_outlives_a_stop(UNUSED void **state)
{
    tt_error error;
    tt_pool *pool = NULL;
    multiplier m = {0};
    series list[] = {{.factor = 2, .first_seed = 1}, {.factor = -3, .first_seed = 100}};
    assert_ok(tt_pool_create(
        &(tt_pool_def){.evaluator = {.load = load, .evaluate = evaluate, .context = &m}}, &pool,
        &error));
    for (size_t i = 0; i < TT_COUNT(list); i++)
        assert_ok(
            tt_pool_share(pool, &list[i].factor, sizeof(double), &list[i].experiment, &error));

    series endless = {.first_seed = ENDLESS_SEED};
    assert_int_equal(run(pool, &endless, 1, &(tt_watcher){stop, NULL}, &error), TT_STOPPED);
    assert_int_equal(endless.taken, 0);

    assert_ok(run(pool, list, 2, NULL, &error));
    assert_int_equal(list[0].taken + list[1].taken, 2 * JOBS);
    assert_int_equal(tt_pool_usage_get(pool).evaluations, 2 * JOBS);

    series broken = {0};
    assert_ok(tt_pool_share(pool, "x", 1, &broken.experiment, &error));
    assert_int_equal(run(pool, &broken, 1, NULL, &error), TT_FAILED);
    assert_string_equal(error.message, "rank 0: not a factor");
    tt_pool_destroy(pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(producers_share_a_pool_that_outlives_a_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
