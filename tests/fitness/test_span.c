#include "tests/support/trial.h"

static tt_trial *spanning(ground on)
{
    return trial_make(on, "[fitness]\nspan = 1\n");
}

static void a_gate_spans_from_foot_to_foot_once_it_is_closed(void **state)
{
    tt_trial *trial = spanning(GROUND(state));
    BUILD(trial, within(x, 30, 33) && within(y, 10, 29) && h > 0 && z < 35 &&
                     (!within(y, 14, 25) || z > 30) && y != 20);
    assert_true(column(trial, "width") == 0 && column(trial, "fitness") == 0);
    BUILD(trial, x == 31 && y == 20 && z == 33);
    assert_true(column(trial, "width") == 12 && column(trial, "fitness") == 0.75);
    BUILD(trial, x == 31 && y == 17 && h > 0 && z < 35);
    assert_true(column(trial, "width") == 8);
    tt_trial_destroy(trial);
}

static void domes_ledges_and_roofs_over_pits_span_nothing(UNUSED void **state)
{
    tt_trial *trial = spanning(FLAT);
    BUILD(trial, within(norm(x - 15, y - 15, h), 10, 12) && h > 0);
    BUILD(trial, within(x, 5, 30) && y == 40 && h > 0 && h < 9 && (x < 8 || h > 7));
    DIG(trial, within(x, 35, 55) && within(y, 35, 55) && within(h, -4, 0));
    BUILD(trial, within(x, 33, 57) && within(y, 44, 46) && within(h, 0, 1));
    assert_true(column(trial, "width") == 0);
    tt_trial_destroy(trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_gate_spans_from_foot_to_foot_once_it_is_closed),
        cmocka_unit_test(domes_ledges_and_roofs_over_pits_span_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
