#include "tests/support/trial.h"

#define SCORED "[fitness]\nmobility = 1\n"

static void one_of_four_jitters(int agent, int step, double place[3])
{
    place[0] = to_and_fro(step / 2.0, 10, agent ? 30 : 12);
    place[1] = 10;
}

static void an_agent_is_stuck_after_a_thousand_steps(void **state)
{
    tt_trial *trial = trial_make(GROUND(state), SCORED RESTING(4));
    follow(trial, one_of_four_jitters, 990);
    assert_true(column(trial, "stuck") == 0);
    follow(trial, one_of_four_jitters, 1020);
    assert_true(column(trial, "stuck") == 0.25 && column(trial, "fitness") == 0.75);
    tt_trial_destroy(trial);
}

static void building_keeps_the_balance(void **state)
{
    tt_trial *trial = trial_make(GROUND(state), SCORED "[caste.workers]\narrives_loaded = on\n"
                                                       "leaves_after_deposit = on\ncount = 50\n");
    tt_trial_run(trial, 200);
    assert_true(tt_sim_tally(tt_trial_sim(trial)).deposits > 50);
    assert_true(column(trial, "soil_balance") == 0 && column(trial, "floating") == 0);
    BUILD(trial, x < 2 && y < 3 && z == 45);
    assert_true(column(trial, "soil_balance") == 6 && column(trial, "floating") == 6);
    tt_trial_destroy(trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_BOTH(an_agent_is_stuck_after_a_thousand_steps),
        ON_BOTH(building_keeps_the_balance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
