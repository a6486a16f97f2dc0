#include "tests/support/unit.h"

#include <stdbool.h>

#include "study/sweep/sensitivity.h"
#include "termitune/common/maths.h"

enum { KEYS = 3, SAMPLES = 2048 };

static double ishigami(const double *point)
{
    double x[KEYS];
    for (int i = 0; i < KEYS; i++)
        x[i] = TT_PI * (2 * point[i] - 1);
    return sin(x[0]) * (1 + 0.1 * pow(x[2], 4)) + 7 * pow(sin(x[1]), 2);
}

static void evaluate(double offset, double scale, double values[SAMPLES * (KEYS + 2)])
{
    static double samples[SAMPLES * 2 * KEYS];
    tt_error error;
    assert_ok(tt_points_spread(SAMPLES, 2 * KEYS, samples, &error));
    for (size_t set = 0; set < SAMPLES * (KEYS + 2); set++) {
        double point[KEYS];
        tt_saltelli_point(samples + set / (KEYS + 2) * 2 * KEYS, KEYS, set % (KEYS + 2), point);
        values[set] = offset + scale * ishigami(point);
    }
}

static void expect_index(tt_estimate index, double known)
{
    assert_near(index.value, known, 0.02);
    assert_between(known, index.low, index.high);
    assert_between(index.high - index.low, 0.01, 0.15);
}

static void ishigami_has_its_known_indices_whatever_its_offset(UNUSED void **state)
{
    static const double first_order[KEYS] = {0.3139, 0.4424, 0};
    static const double total[KEYS] = {0.5576, 0.4424, 0.2437};
    static double values[SAMPLES * (KEYS + 2)];
    tt_error error;
    tt_sobol_index indices[KEYS];
    size_t used = 0;
    evaluate(1000, 1, values);
    values[7] = NAN;
    assert_ok(tt_sobol_indices(values, SAMPLES, KEYS, indices, &used, &error));
    assert_int_equal(used, SAMPLES - 1);
    for (int key = 0; key < KEYS; key++) {
        expect_index(indices[key].first_order, first_order[key]);
        expect_index(indices[key].total, total[key]);
    }
}

static void a_constant_has_no_indices(UNUSED void **state)
{
    static double values[SAMPLES * (KEYS + 2)];
    tt_error error;
    tt_sobol_index indices[KEYS];
    size_t used = 0;
    evaluate(0.1, 0, values);
    assert_ok(tt_sobol_indices(values, 30, KEYS, indices, &used, &error));
    assert_true(isnan(indices[0].total.value) && isnan(indices[0].first_order.low));
}

static void every_dimension_is_spread_evenly(UNUSED void **state)
{
    enum { COUNT = 64, DIMENSIONS = 50 };
    static double points[COUNT * DIMENSIONS];
    tt_error error;
    assert_ok(tt_points_spread(COUNT, DIMENSIONS, points, &error));
    for (int j = 0; j < DIMENSIONS; j++) {
        bool filled[COUNT] = {0};
        for (int i = 0; i < COUNT; i++) {
            int stratum = (int)(points[i * DIMENSIONS + j] * COUNT);
            assert_in_range(stratum, 0, COUNT - 1);
            assert_false(filled[stratum]);
            filled[stratum] = true;
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ishigami_has_its_known_indices_whatever_its_offset),
        cmocka_unit_test(a_constant_has_no_indices),
        cmocka_unit_test(every_dimension_is_spread_evenly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
