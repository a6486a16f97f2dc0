#include "tests/support/trial.h"

static tt_trial *four_agents(void)
{
    return trial_make(FLAT, RESTING(4) "[fitness]\ncrossing = 1\n[fitness.crossing]\nline = 40\n");
}

static void only_those_that_stand_count(UNUSED void **state)
{
    tt_trial *trial = four_agents();
    put(trial, 0, 50, 30, 0);
    put(trial, 1, 50, 30, -3);
    put(trial, 2, 20, 30, 0);
    put(trial, 3, 30, 30, -3);
    assert_true(column(trial, "over") == 1 && column(trial, "fallen") == 2);
    assert_true(column(trial, "crossed") == 0 && isnan(column(trial, "crossed_at")));
    assert_near(column(trial, "fitness"), (0.1 * 1.5 + 0.3) / 4, 1e-9);
    tt_trial_destroy(trial);
}

/* All are over from step 50, but one is back on the near side from 100 to 199. */
static void second_thoughts(int agent, int step, double place[3])
{
    place[0] = step < 50 || (agent == 2 && step >= 100 && step < 200) ? 30 : 50;
    place[1] = 30;
}

static void the_time_counts_from_when_all_stay_over(UNUSED void **state)
{
    tt_trial *trial = four_agents();
    follow(trial, second_thoughts, 90);
    assert_near(column(trial, "crossed_at"), 5, 0.11);
    follow(trial, second_thoughts, 150);
    assert_true(column(trial, "crossed") == 0);
    follow(trial, second_thoughts, 300);
    assert_true(column(trial, "crossed") == 1);
    assert_near(column(trial, "fitness"), 0.8, 0.002);
    tt_trial_destroy(trial);
}

static void a_line_outside_the_world_is_refused(UNUSED void **state)
{
    tt_error error;
    tt_trial *trial = NULL;
    assert_refused(trial_try("[fitness]\ncrossing = 1\n[fitness.crossing]\nline = 63\n", NULL, NULL,
                             &trial, &error),
                   "ends at x = 63");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_those_that_stand_count),
        cmocka_unit_test(the_time_counts_from_when_all_stay_over),
        cmocka_unit_test(a_line_outside_the_world_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
