/* The search without a pool: results come back in any order, and the work is dropped at any point.
 */
#include "tests/support/unit.h"

#include <stdlib.h>
#include <unistd.h>

#include "common/file.h"
#include "optimizer/search/race.h"
#include "optimizer/search/search.h"
#include "termitune/common/maths.h"
#include "termitune/common/random.h"

enum { MOST_OUT = 40 };

typedef struct fixture {
    tt_settings settings;
    tt_config *config;
    tt_space *space;
    tt_problem *problem;
    char folder[TT_NAME_MAX];
} fixture;

static int set_up(void **state)
{
    static const tt_gene_line genes[] = {{"x", "real 0 1"}, {"y", "log 0.1 1"}};
    tt_error error;
    fixture *f = *state = calloc(1, sizeof *f);
    assert_non_null(f);
    assert_ok(tt_settings_add(&f->settings, "scenario.a", "wind", "0", "", &error));
    assert_ok(tt_settings_add(&f->settings, "scenario.b", "wind", "0.2", "", &error));
    assert_ok(tt_config_create(&f->config, &error));
    assert_ok(tt_optimizer_declare(f->config, &f->settings, &error));
    assert_ok(tt_config_set(f->config, "optimizer.budget", "400", &error));
    assert_ok(tt_config_set(f->config, "optimizer.islands", "3", &error));
    assert_ok(tt_config_set(f->config, "optimizer.population", "8", &error));
    assert_ok(tt_space_create(genes, TT_COUNT(genes), &f->space, &error));
    tt_problem_def def = {
        f->config, &f->settings, f->space, (const char *[]){"fitness"}, (bool[]){true}, 1};
    assert_ok(tt_problem_create(&def, &f->problem, &error));
    snprintf(f->folder, sizeof f->folder, "/tmp/termitune-XXXXXX");
    return mkdtemp(f->folder) ? 0 : -1;
}

static int tear_down(void **state)
{
    fixture *f = *state;
    int status = rmdir(f->folder);
    tt_problem_destroy(f->problem);
    tt_space_destroy(f->space);
    tt_config_destroy(f->config);
    tt_settings_clear(&f->settings);
    free(f);
    return status;
}

static double evaluate(const tt_job *job)
{
    tt_random noise = tt_random_make(job->seed, 0, 0, 0);
    double x = strtod(job->values[1], NULL) - strtod(job->values[0], NULL);
    double y = strtod(job->values[2], NULL);
    return x > 0.9 ? NAN : tt_random_normal(&noise) / 100 - (x - 0.3) * (x - 0.3) - y * y;
}

/* Keeps up to `width` jobs out, and answers at most `answers` of them. Returns how many it did. */
static size_t drive(const fixture *f, size_t width, size_t answers, tt_random *random)
{
    tt_error error;
    tt_search *search = NULL;
    tt_search_def def = {
        .problem = f->problem, .folder = f->folder, .raised = (size_t[]){600}, .raised_count = 1};
    assert_ok(tt_search_create(&def, &search, &error));
    tt_producer producer = tt_search_producer(search);
    uint64_t ids[MOST_OUT];
    double values[MOST_OUT];
    size_t answered = 0;
    for (size_t out = 0; answered < answers; answered++) {
        for (bool given = true; given && out < width; out += given) {
            tt_job job;
            assert_ok(producer.next(producer.context, &job, &given, &error));
            ids[out] = job.id;
            values[out] = given ? evaluate(&job) : 0;
        }
        if (out == 0)
            break;
        size_t i = tt_random_below(random, (uint32_t)out--);
        tt_result result = {isnan(values[i]) ? TT_ENDED_NAN : TT_ENDED_OK, &values[i], 1, ""};
        assert_ok(producer.take(producer.context, ids[i], &result, &error));
        ids[i] = ids[out];
        values[i] = values[out];
    }
    assert_true(answered == answers || tt_search_state_get(search).phase == TT_PHASE_FINISHED);
    tt_search_destroy(search);
    return answered;
}

static char *take_file(const fixture *f, const char *name)
{
    tt_error error;
    char path[TT_PATH_MAX];
    char *bytes = NULL;
    size_t size = 0;
    assert_ok(tt_path_join(f->folder, name, path, &error));
    assert_ok(tt_file_read(path, SIZE_MAX, &bytes, &size, &error));
    assert_int_equal(unlink(path), 0);
    return bytes;
}

static void no_order_or_break_changes_a_byte_or_repeats_a_job(void **state)
{
    static const char *const files[] = {"evaluations.csv", "validation.csv"};
    const fixture *f = *state;
    tt_random random = tt_random_make(1, 0, 0, 0);
    assert_int_equal(drive(f, 1, SIZE_MAX, &random), 640);
    char *whole[] = {take_file(f, files[0]), take_file(f, files[1])};
    for (int round = 0; round < 4; round++) {
        size_t total = 0;
        for (size_t answered = 1; answered; total += answered) {
            size_t width = 1 + tt_random_below(&random, MOST_OUT);
            answered = drive(f, width, 1 + tt_random_below(&random, 50), &random);
        }
        assert_int_equal(total, 640);
        for (size_t i = 0; i < TT_COUNT(files); i++) {
            char *broken = take_file(f, files[i]);
            assert_string_equal(broken, whole[i]);
            free(broken);
        }
    }
    free(whole[0]);
    free(whole[1]);
}

/* Each candidate always gives its `fitness`, but number `flaky` fails on every other seed. */
static size_t race(const fixture *f, const double *fitness, size_t count, size_t flaky,
                   size_t tasks)
{
    tt_error error;
    tt_race r;
    assert_ok(tt_race_init(&r, f->problem, &error));
    tt_race_begin(&r, count, tasks);
    size_t spent = 0;
    for (; tt_race_advance(&r); spent += r.round) {
        for (size_t i = 0; i < r.round; i++) {
            size_t candidate = tt_race_candidate(&r, i);
            tt_outcome outcome = {.failed = candidate == flaky && tt_race_seed(&r, i) % 2,
                                  .fitness = fitness[candidate]};
            tt_race_record(&r, i, &outcome, (double[]){outcome.fitness, outcome.fitness});
        }
    }
    assert_int_equal(spent, tasks);
    size_t winner = r.in[0];
    tt_race_clear(&r);
    return winner;
}

static void a_race_spends_its_share_and_finds_the_best(void **state)
{
    static const double fitness[TT_RACERS_MAX] = {0.1, 0.9, 0.3, 0.9, 0.8};
    for (size_t tasks = TT_RACE_MIN; tasks < 200; tasks++)
        assert_int_equal(race(*state, fitness, tt_race_entries(tasks), SIZE_MAX, tasks), 1);
    assert_int_equal(race(*state, fitness, 2, 1, 40), 0);
    assert_int_equal(race(*state, (double[]){0, 0, 0, 0}, 4, SIZE_MAX, 40), 0);
}

/* The leads of a second candidate over the first, seed by seed. */
static size_t duel(const fixture *f, const double *leads, size_t seeds)
{
    tt_error error;
    tt_race r;
    assert_ok(tt_race_init(&r, f->problem, &error));
    tt_race_begin(&r, 2, 2 * seeds);
    while (tt_race_advance(&r)) {
        for (size_t i = 0; i < r.round; i++) {
            tt_outcome outcome = {.fitness = tt_race_candidate(&r, i) ? leads[i / 2] : 0};
            tt_race_record(&r, i, &outcome, (double[]){outcome.fitness, outcome.fitness});
        }
    }
    size_t winner = r.in[0];
    tt_race_clear(&r);
    return winner;
}

static void one_wild_run_decides_no_race(void **state)
{
    assert_int_equal(duel(*state, (double[]){-1, -1.1, 900, -0.9, -1, -1.2}, 6), 0);
    assert_int_equal(duel(*state, (double[]){1, 1.1, -900, 0.9, 1, 1.2}, 6), 1);
    assert_int_equal(duel(*state, (double[]){1, -1, 1.2, -0.9, 1, -1.1}, 6), 0);
    assert_int_equal(duel(*state, (double[]){1e-9}, 1), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_order_or_break_changes_a_byte_or_repeats_a_job),
        cmocka_unit_test(one_wild_run_decides_no_race),
        cmocka_unit_test(a_race_spends_its_share_and_finds_the_best),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
