#include "tests/support/trial.h"

#define BOX(x0, x1, y0, y1, h0, h1) (within(x, x0, x1) && within(y, y0, y1) && h > (h0) && h < (h1))

static tt_trial *measured(ground on)
{
    return trial_make(on, "[fitness]\nstructure = 1\n");
}

static void bare_ground_measures_nothing(void **state)
{
    static const char *const names[] = {"fitness",   "volume",  "top",      "footprint",
                                        "parts",     "largest", "dug",      "enclosed",
                                        "sheltered", "surface", "overhang", "peaks"};
    tt_trial *trial = measured(GROUND(state));
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++)
        assert_true(column(trial, names[i]) == 0);
    assert_true(isnan(column(trial, "peak_spacing")));
    tt_trial_destroy(trial);
}

static void two_towers_and_a_pit_have_their_sizes(UNUSED void **state)
{
    tt_trial *trial = measured(FLAT);
    BUILD(trial, BOX(10, 12, 10, 12, 0, 12) || BOX(22, 26, 14, 18, 0, 5));
    DIG(trial, BOX(40, 43, 40, 43, -2, 0));
    assert_true(column(trial, "volume") == 9 * 12 + 25 * 5 && column(trial, "largest") == 125);
    assert_near(column(trial, "top"), 12, 1e-5);
    assert_true(column(trial, "footprint") == 34 && column(trial, "parts") == 2);
    assert_true(column(trial, "dug") == 32 && column(trial, "enclosed") == 0);
    assert_true(column(trial, "surface") == 12 * 12 + 9 + 20 * 5 + 25);
    assert_true(column(trial, "peaks") == 2);
    assert_near(column(trial, "peak_spacing"), norm(13, 5, 0), 1e-9);
    tt_trial_destroy(trial);
}

static void a_room_is_enclosed_until_it_has_a_door(UNUSED void **state)
{
    tt_trial *trial = measured(FLAT);
    BUILD(trial, BOX(10, 16, 10, 16, 0, 5) && !BOX(11, 15, 11, 15, 0, 4));
    assert_true(column(trial, "enclosed") == 100 && column(trial, "sheltered") == 100);
    assert_true(column(trial, "overhang") == 25 && column(trial, "peaks") == 1);
    DIG(trial, BOX(10, 10, 12, 13, 0, 3));
    assert_true(column(trial, "enclosed") == 0 && column(trial, "sheltered") == 106);
    assert_true(column(trial, "overhang") == 27 && column(trial, "dug") == 0);
    tt_trial_destroy(trial);
}

static void a_peak_must_stand_out_from_its_ridge(void **state)
{
    tt_trial *trial = measured(GROUND(state));
    BUILD(trial,
          BOX(10, 50, 20, 22, 0, 6) || BOX(10, 12, 20, 22, 0, 14) || BOX(30, 32, 20, 22, 0, 7));
    assert_true(column(trial, "peaks") == 1);
    BUILD(trial, BOX(48, 50, 20, 22, 0, 11));
    assert_true(column(trial, "peaks") == 2 && column(trial, "parts") == 1);
    assert_near(column(trial, "peak_spacing"), 38, 1e-9);
    assert_near(column(trial, "top"), 14, 0.51);
    tt_trial_destroy(trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_BOTH(bare_ground_measures_nothing),
        cmocka_unit_test(two_towers_and_a_pit_have_their_sizes),
        cmocka_unit_test(a_room_is_enclosed_until_it_has_a_door),
        ON_BOTH(a_peak_must_stand_out_from_its_ridge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
