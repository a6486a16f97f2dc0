#include "tests/support/trial.h"

#define WORLD "size = 32 32 12\nground = 4\n[fitness]\nzone = 1\n"

static void indifferent_builders_favour_no_zone(UNUSED void **state)
{
    tt_trial *trial = trial_make(FLAT, WORLD "[target.strip]\nat = 15.5 15.5 6\nsize = 8 32 12\n"
                                             "[caste.c]\ncount = 200\npickup_chance = 0.01\n"
                                             "deposit_chance = 0.01\n");
    tt_trial_run(trial, 1500);
    assert_near(column(trial, "time_share"), 0.25, 0.03);
    assert_near(column(trial, "pickup_bias"), 1, 0.15);
    assert_near(column(trial, "deposit_bias"), 1, 0.15);
    double all = column(trial, "deposits") / column(trial, "deposit_share");
    assert_near(all, (double)tt_sim_tally(tt_trial_sim(trial)).deposits, 1e-6);
    tt_trial_destroy(trial);
}

static void builders_that_deposit_only_there_score_one(UNUSED void **state)
{
    tt_trial *trial = trial_make(FLAT, WORLD "[shape.block]\nat = 15.5 15.5 5.5\nsize = 10 10 4\n"
                                             "[target.high]\nat = 15.5 15.5 8.5\nsize = 32 32 6\n"
                                             "[caste.c]\ncount = 60\ndeposit_lowest = 3.6\n");
    assert_true(isnan(column(trial, "deposit_share")));
    tt_trial_run(trial, 400);
    assert_true(column(trial, "fitness") == 1 && column(trial, "deposit_bias") > 5);
    assert_between(column(trial, "pickup_share"), 0.01, 0.7);
    tt_trial_destroy(trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(indifferent_builders_favour_no_zone),
        cmocka_unit_test(builders_that_deposit_only_there_score_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
