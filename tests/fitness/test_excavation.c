#include "tests/support/trial.h"

#define SCORED "[fitness]\nexcavation = 1\n"

static void a_few_pits_score_one(void **state)
{
    tt_trial *trial = trial_make(GROUND(state), SCORED);
    assert_true(column(trial, "fitness") == 0);
    DIG(trial, h > -4 && within(y, 30, 37) && fmod(x, 22) < 8);
    assert_true(column(trial, "sites") == 3);
    assert_near(column(trial, "dug"), 3 * 64 * 4, 20);
    assert_near(column(trial, "fitness"), 1, 1e-6);
    tt_trial_destroy(trial);
}

static void digging_everywhere_is_rejected(void **state)
{
    tt_trial *trial = trial_make(GROUND(state), SCORED);
    DIG(trial, h > -3);
    assert_between(column(trial, "fitness"), 0, 0.03);
    tt_trial_destroy(trial);
}

static void scattered_holes_are_rejected(void **state)
{
    for (int side = 1; side <= 2; side++) {
        tt_trial *trial = trial_make(GROUND(state), SCORED);
        DIG(trial, h > -3 && fmod(x, 7) < side && fmod(y, 7) < side);
        assert_between(column(trial, "fitness"), 0, 0.1);
        tt_trial_destroy(trial);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_few_pits_score_one),
        ON_BOTH(digging_everywhere_is_rejected),
        ON_BOTH(scattered_holes_are_rejected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
