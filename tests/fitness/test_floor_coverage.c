#include "tests/support/trial.h"

static void mowing(int agent, int step, double place[3])
{
    int cell = (step - 1) % 400, row = cell / 20;
    place[0] = agent ? 0.5 : cell % 20 + 0.5;
    place[1] = agent ? 0.5 : row + 0.5;
}

static void a_mower_covers_a_cell_a_step(UNUSED void **state)
{
    tt_trial *trial = trial_make(FLAT, "size = 21 21 16\nroughness = 3\n[fitness]\n"
                                       "floor_coverage = 1\n[fitness.floor_coverage]\n"
                                       "time_scale = 360\n" RESTING(1));
    assert_true(column(trial, "fitness") == 0);
    follow(trial, mowing, 100);
    assert_true(column(trial, "covered") == 0.25 && isnan(column(trial, "goal_step")));
    follow(trial, mowing, 600);
    assert_true(column(trial, "goal_step") == 360 && column(trial, "fitness") == 0.5);
    tt_trial_destroy(trial);
}

static void only_the_named_caste_counts(UNUSED void **state)
{
    tt_trial *trial = trial_make(FLAT, "size = 21 21 16\n[fitness.floor_coverage]\n"
                                       "caste = workers\n[caste.mower]\ncount = 1\n" RESTING(1));
    follow(trial, mowing, 100);
    assert_true(column(trial, "covered") == 1 / 400.0);
    tt_trial_destroy(trial);
}

static void walkers_can_reach_all_of_the_floor(void **state)
{
    tt_trial *trial = trial_make(GROUND(state), "[fitness]\nfloor_coverage = 1\n"
                                                "[caste.cleaners]\npickup_chance = 0\n");
    tt_trial_run(trial, 500);
    assert_between(column(trial, "fitness"), 0.99, 1);
    tt_trial_destroy(trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mower_covers_a_cell_a_step),
        cmocka_unit_test(only_the_named_caste_counts),
        ON_BOTH(walkers_can_reach_all_of_the_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
