/* The dispatcher and a search on simulated ranks, whose clock costs no waiting. */
#include "tests/support/unit.h"

#include <stdlib.h>
#include <unistd.h>

#include "common/file.h"
#include "tests/support/simulated_cluster.h"

static cluster_outcome simulate(cluster_trial trial)
{
    tt_error error;
    cluster_outcome outcome;
    assert_ok(simulate_cluster(&trial, &outcome, &error));
    return outcome;
}

static void a_thousand_ranks_are_kept_busy(UNUSED void **state)
{
    cluster_outcome outcome =
        simulate((cluster_trial){.ranks = 1024, .workers = 1024, .budget = 30000});
    assert_true(outcome.busy_in_generations > 0.9 && outcome.quality > 0.98);
}

static void stragglers_are_not_waited_for(UNUSED void **state)
{
    cluster_trial trial = {.ranks = 32, .workers = 32, .load = LOAD_STRAGGLERS, .budget = 10000};
    cluster_outcome waiting = simulate(trial);
    trial.asynchronous = true;
    cluster_outcome going_on = simulate(trial);
    assert_true(waiting.busy < 0.3);
    assert_true(going_on.busy_in_generations > 0.85 && going_on.busy > 0.6);
    assert_true(going_on.quality > waiting.quality - 0.003);
    assert_int_equal(going_on.evaluations, waiting.evaluations);
}

static void a_slow_region_is_not_shunned(UNUSED void **state)
{
    cluster_trial trial = {
        .ranks = 16, .workers = 16, .load = LOAD_SLOW_SUMMIT, .budget = 2000, .asynchronous = true};
    assert_true(simulate(trial).quality > 0.97);
}

static void count_warning(void *count, UNUSED tt_severity severity, const char *text)
{
    assert_non_null(strstr(text, "rank 5 on simulated"));
    ++*(int *)count;
}

/* The ranks that take 10 s for an evaluation give signs of life, and are not named. */
static void only_a_frozen_rank_is_given_up(UNUSED void **state)
{
    int warnings = 0;
    tt_callbacks callbacks = {sizeof callbacks, &warnings, .message = count_warning};
    cluster_trial trial = {
        .ranks = 8, .load = LOAD_STRAGGLERS, .budget = 600, .callbacks = &callbacks};
    cluster_outcome sound = simulate(trial);
    assert_true(warnings == 0 && !sound.stranded);
    trial.frozen_rank = 5;
    cluster_outcome frozen = simulate(trial);
    assert_true(warnings == 2 && frozen.stranded && frozen.quality == sound.quality);
    assert_int_equal(frozen.evaluations, sound.evaluations);
}

static char *take_file(const char *folder, const char *name)
{
    tt_error error;
    char path[TT_PATH_MAX], *bytes = NULL;
    size_t size = 0;
    assert_ok(tt_path_join(folder, name, path, &error));
    assert_ok(tt_file_read(path, SIZE_MAX, &bytes, &size, &error));
    assert_int_equal(unlink(path), 0);
    return bytes;
}

static void an_asynchronous_search_survives_stops_and_replays(UNUSED void **state)
{
    char folder[] = "/tmp/termitune-XXXXXX";
    assert_non_null(mkdtemp(folder));
    cluster_trial trial = {.ranks = 16,
                           .workers = 16,
                           .budget = 1000,
                           .asynchronous = true,
                           .load = LOAD_STRAGGLERS,
                           .folder = folder};
    tt_error error;
    cluster_outcome outcome;
    int stops = 0;
    for (trial.stop_at = 0.7; simulate_cluster(&trial, &outcome, &error) == TT_STOPPED; stops++) {
        trial.stop_at += 0.7;
        trial.ranks = 7 + stops * 5 % 40;
    }
    trial.stop_at = 0;
    assert_true(stops > 3 && simulate(trial).evaluations == 0);
    char *first = take_file(folder, "evaluations.csv");
    trial.ranks = 3;
    assert_true(simulate(trial).quality == outcome.quality);
    char *again = take_file(folder, "evaluations.csv");
    assert_string_equal(first, again);
    free(first);
    free(again);
    free(take_file(folder, "late.csv"));
    free(take_file(folder, "validation.csv"));
    assert_int_equal(rmdir(folder), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_ranks_are_kept_busy),
        cmocka_unit_test(stragglers_are_not_waited_for),
        cmocka_unit_test(a_slow_region_is_not_shunned),
        cmocka_unit_test(only_a_frozen_rank_is_given_up),
        cmocka_unit_test(an_asynchronous_search_survives_stops_and_replays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
