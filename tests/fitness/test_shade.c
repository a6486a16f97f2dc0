#include "tests/support/trial.h"

#define SCORED "[fitness]\nshade = 1\n" RESTING(4)
#define HUT (within(x, 10, 20) && within(y, 10, 20) && h < 6)
#define ROOM (within(x, 12, 18) && within(y, 12, 18) && within(h, 0, 4))

static void three_in_the_hut(int agent, UNUSED int step, double place[3])
{
    place[0] = place[1] = agent ? 15 : 40;
}

static void shade_counts_from_when_the_roof_is_there(void **state)
{
    tt_trial *trial = trial_make(GROUND(state), SCORED);
    follow(trial, three_in_the_hut, 400);
    assert_true(column(trial, "fitness") == 0);
    BUILD(trial, HUT && !ROOM && x < 18);
    follow(trial, three_in_the_hut, 600);
    assert_true(column(trial, "fitness") == 0.25 && column(trial, "last_third") == 0.75);
    assert_true(column(trial, "now") == 0.75 && column(trial, "buried") == 0);
    tt_trial_destroy(trial);
}

static void being_sealed_in_or_buried_is_no_shade(void **state)
{
    tt_trial *trial = trial_make(GROUND(state), SCORED);
    BUILD(trial, HUT && !ROOM);
    follow(trial, three_in_the_hut, 100);
    assert_true(column(trial, "fitness") == 0 && column(trial, "buried") == 0.75);
    BUILD(trial, HUT);
    follow(trial, three_in_the_hut, 200);
    DIG(trial, x == 15 && within(h, 0.01, 1));
    follow(trial, three_in_the_hut, 300);
    assert_true(column(trial, "fitness") == 0 && column(trial, "buried") == 0.75);
    tt_trial_destroy(trial);
}

static void a_pinhole_is_no_way_out(void **state)
{
    tt_trial *trial = trial_make(GROUND(state), SCORED);
    BUILD(trial, HUT && !ROOM);
    DIG(trial, x > 15 && y == 15 && within(h, 0.01, 3));
    DIG(trial, x == 13 && y == 13 && h > 1);
    follow(trial, three_in_the_hut, 100);
    assert_true(column(trial, "fitness") == 0 && column(trial, "buried") == 0.75);
    DIG(trial, x > 15 && y == 16 && within(h, 0.01, 3.5));
    assert_true(column(trial, "now") == 0.75);
    tt_trial_destroy(trial);
}

static void three_below_ground(int agent, int step, double place[3])
{
    three_in_the_hut(agent, step, place);
    place[2] = agent ? -3.5 : 0.5;
}

static void a_burrow_counts_unless_the_user_says_not(UNUSED void **state)
{
    for (int burrows = 0; burrows < 2; burrows++) {
        tt_trial *trial =
            trial_make(FLAT, SCORED "[fitness.shade]\nburrows = %s\n", burrows ? "on" : "off");
        DIG(trial, within(x, 12, 25) && within(y, 12, 18) && within(h, -4, x > 21 ? 0 : -1));
        follow(trial, three_below_ground, 50);
        assert_true(column(trial, "fitness") == 0.75 * burrows && column(trial, "buried") == 0);
        DIG(trial, within(x, 12, 25) && within(y, 12, 18) && within(h, -4, 0));
        BUILD(trial, HUT && h > 0);
        assert_true(column(trial, "now") == 0.75 * burrows);
        DIG(trial, ROOM);
        assert_true(column(trial, "now") == 0.75 * burrows);
        follow(trial, three_in_the_hut, 51);
        assert_true(column(trial, "now") == 0.75);
        tt_trial_destroy(trial);
    }
}

static void a_long_run_keeps_its_proportions(UNUSED void **state)
{
    tt_trial *trial = trial_make(FLAT, "size = 24 24 16\n[fitness]\nshade = 1\n" RESTING(1));
    put(trial, 0, 15, 15, 0.5);
    tt_trial_run(trial, 24000);
    BUILD(trial, HUT && !ROOM && x < 18);
    tt_trial_run(trial, 30000);
    assert_near(column(trial, "overall"), 0.2, 1e-9);
    assert_near(column(trial, "last_third"), 0.6, 0.015);
    tt_trial_destroy(trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_BOTH(shade_counts_from_when_the_roof_is_there),
        ON_BOTH(being_sealed_in_or_buried_is_no_shade),
        ON_BOTH(a_pinhole_is_no_way_out),
        cmocka_unit_test(a_burrow_counts_unless_the_user_says_not),
        cmocka_unit_test(a_long_run_keeps_its_proportions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
