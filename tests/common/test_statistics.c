/* The expected figures are SciPy 1.10's: t.interval, ttest_ind with unequal variances,
 * permutation_test, mannwhitneyu and binomtest's Wilson interval. */
#include "tests/support/unit.h"

#include "common/statistics.h"
#include "termitune/common/maths.h"
#include "termitune/common/random.h"

static const double A[] = {0.91, 0.87, 0.95, 0.78, 0.99, 0.85, 0.87};
static const double B[] = {0.80, 0.62, 0.87, 0.71, 0.93, 0.55};

static void expect_interval(tt_estimate estimate, double low, double high)
{
    assert_near(estimate.low, low, 1e-9);
    assert_near(estimate.high, high, 1e-9);
}

static double p_value_of(const double *a, size_t a_count, const double *b, size_t b_count)
{
    tt_error error;
    double p_value = 0;
    assert_ok(tt_permutation_test(a, a_count, b, b_count, &p_value, &error));
    return p_value;
}

static void intervals_agree_with_scipy(UNUSED void **state)
{
    expect_interval(tt_estimate_mean(A, 7), 0.8248468113065307, 0.9522960458363264);
    expect_interval(tt_estimate_difference(A, 7, B, 6), -0.013227768583624455, 0.2970372923931482);
    expect_interval(tt_estimate_share(7, 40), 0.08745413746035918, 0.3194999033178771);
}

static void tests_and_effect_size_agree_with_scipy(UNUSED void **state)
{
    assert_near(p_value_of(A, 7, B, 6), 0.045454545454545456, 1e-12);
    assert_near(p_value_of(A, 6, B, 6), 0.06926406926406926, 1e-12);
    assert_near(tt_cliffs_delta(A, 7, B, 6), 0.5714285714285714, 1e-12);
}

static void a_sampled_test_is_near_the_exact_one(UNUSED void **state)
{
    double a[11];
    double b[11];
    for (int i = 0; i < 11; i++) {
        a[i] = i;
        b[i] = 1.1 * i + 2;
    }
    assert_true(tt_permutation_count(11, 11) > TT_EXACT_SPLITS);
    assert_near(p_value_of(a, 11, b, 11), 0.10935993830730673, 0.003);
}

static void equal_or_too_few_values_claim_nothing(UNUSED void **state)
{
    const double same[] = {0.1, 0.1, 0.1, 0.1};
    assert_true(p_value_of(same, 4, same, 4) == 1);
    expect_interval(tt_estimate_difference(same, 4, same, 4), 0, 0);
    assert_true(isnan(tt_estimate_mean(A, 1).low));
    assert_true(isnan(tt_estimate_mean(A, 0).value));
    assert_true(isnan(tt_estimate_difference(A, 1, B, 6).low));
    assert_true(isnan(p_value_of(A, 0, B, 6)));
}

static void holm_scales_by_rank_and_keeps_the_order(UNUSED void **state)
{
    const double raw[] = {0.04, 0.01, NAN, 0.03, 0.01, 0.6};
    const double expected[] = {0.09, 0.05, NAN, 0.09, 0.05, 0.6};
    double corrected[TT_COUNT(raw)];
    tt_holm(raw, TT_COUNT(raw), corrected);
    for (size_t i = 0; i < TT_COUNT(raw); i++)
        assert_true(isnan(expected[i]) ? isnan(corrected[i])
                                       : fabs(corrected[i] - expected[i]) < 1e-12);
}

/* Searches often end at either 0 or nearly 1, which is as far from normal as fitness gets. */
static void equal_groups_show_a_winner_no_more_often_than_chance(UNUSED void **state)
{
    enum { TRIALS = 2000, GROUPS = 3, SIZE = 6 };
    tt_random random = tt_random_make(1, 0, 0, 0);
    int winners = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double groups[GROUPS][SIZE];
        for (int i = 0; i < GROUPS * SIZE; i++) {
            double draw = tt_random_uniform(&random);
            groups[i / SIZE][i % SIZE] = draw < 0.3 ? 0 : 0.9 + draw / 10;
        }
        double raw[GROUPS];
        double corrected[GROUPS];
        for (int i = 0; i < GROUPS; i++)
            raw[i] = p_value_of(groups[i], SIZE, groups[(i + 1) % GROUPS], SIZE);
        tt_holm(raw, GROUPS, corrected);
        winners += fmin(corrected[0], fmin(corrected[1], corrected[2])) < 0.05;
    }
    assert_between((double)winners / TRIALS, 0.01, 0.06);
}

static void the_rising_fit_pools_what_falls(UNUSED void **state)
{
    double values[] = {1, 3, 2, 4, 8, 0, 9};
    const double expected[] = {1, 2.5, 2.5, 4, 4, 4, 9};
    tt_fit_rising(values, TT_COUNT(values));
    assert_memory_equal(values, expected, sizeof values);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(intervals_agree_with_scipy),
        cmocka_unit_test(tests_and_effect_size_agree_with_scipy),
        cmocka_unit_test(a_sampled_test_is_near_the_exact_one),
        cmocka_unit_test(equal_or_too_few_values_claim_nothing),
        cmocka_unit_test(holm_scales_by_rank_and_keeps_the_order),
        cmocka_unit_test(equal_groups_show_a_winner_no_more_often_than_chance),
        cmocka_unit_test(the_rising_fit_pools_what_falls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
