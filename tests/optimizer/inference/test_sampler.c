/* The sampler against posteriors that are known exactly. */
#include "tests/support/unit.h"

#include <stdio.h>

#include "optimizer/inference/sampler.h"
#include "termitune/common/maths.h"

enum { MOST_DATA = 24, MOST_GENES = 12 };

/* Gives a run's residuals from its genes' values. */
typedef void model(const double *values, tt_random *chance, double *residuals);

typedef struct fit {
    tt_space *space;
    tt_sampler *sampler;
    tt_posterior posterior;
} fit;

static fit calibrate(const char *const *genes, model *run, size_t data, size_t budget)
{
    static const char *const keys[MOST_GENES] = {"a", "b", "c", "d", "e", "f",
                                                 "g", "h", "i", "j", "k", "l"};
    tt_error error;
    tt_gene_line lines[MOST_GENES];
    size_t count = 0;
    for (; genes[count]; count++)
        lines[count] = (tt_gene_line){keys[count], genes[count]};
    fit it;
    assert_ok(tt_space_create(lines, count, &it.space, &error));
    assert_ok(
        tt_sampler_create(&(tt_sampler_def){it.space, data, budget, 0, 1}, &it.sampler, &error));
    for (size_t particle = 0; particle < budget;) {
        double values[MOST_GENES] = {0}, residuals[MOST_DATA];
        for (size_t i = 0; i < count; i++)
            values[i] = tt_space_value(it.space, tt_sampler_point(it.sampler, particle), i);
        tt_random chance = tt_random_make(7, 0, (uint32_t)particle, 0);
        run(values, &chance, residuals);
        tt_sampler_tell(it.sampler, particle, residuals);
        if (++particle == tt_sampler_drawn(it.sampler))
            assert_ok(tt_sampler_advance(it.sampler, &error));
    }
    it.posterior = tt_sampler_posterior(it.sampler);
    return it;
}

static void release(fit it)
{
    tt_sampler_destroy(it.sampler);
    tt_space_destroy(it.space);
}

static double gene(fit it, size_t particle, size_t index)
{
    return tt_space_value(it.space, tt_sampler_point(it.sampler, particle), index);
}

/* Sets `result` to the posterior mean of an expression in V(0), V(1) and so on. */
#define V(index) gene(it, particle, index)
#define EXPECT(result, expression)                                                                 \
    double result = 0;                                                                             \
    for (size_t particle = 0; particle < it.posterior.count; particle++)                           \
    (result) += it.posterior.weights[particle] * (expression)
#define GENES(...) ((const char *[]){__VA_ARGS__, NULL})
#define WIDE "real -3 3"

/* a + b = 1 and a - b = 0.4, with variances 0.01 + 0.01 and 0.09 + 0.09 of error and chance. */
static void sum_and_difference(const double *v, tt_random *chance, double *residuals)
{
    residuals[0] = (v[0] + v[1] - 1) / 0.1 + tt_random_normal(chance);
    residuals[1] = (v[0] - v[1] - 0.4) / 0.3 + tt_random_normal(chance);
}

static void assert_is_that_gaussian(fit it, double slack)
{
    EXPECT(a, V(0));
    EXPECT(b, V(1));
    EXPECT(variance, (V(0) - a) * (V(0) - a));
    EXPECT(covariance, (V(0) - a) * (V(1) - b));
    assert_near(a, 0.7, 0.2 * slack);
    assert_near(b, 0.3, 0.2 * slack);
    assert_near(variance, 0.05, 0.05 * slack);
    assert_near(covariance, -0.04, 0.05 * slack);
}

static void a_correlated_gaussian_and_a_key_with_no_effect(UNUSED void **state)
{
    fit it = calibrate(GENES(WIDE, WIDE, "log 0.01 100"), sum_and_difference, 2, 4000);
    assert_true(it.posterior.tolerance == 0);
    assert_is_that_gaussian(it, 0.12);
    EXPECT(below_tenth, V(2) < 0.1);
    EXPECT(below_one, V(2) < 1);
    assert_near(below_tenth, 0.25, 0.04);
    assert_near(below_one, 0.5, 0.04);
    release(it);
}

static void many_keys_with_no_effect_do_not_hide_the_others(UNUSED void **state)
{
    fit it =
        calibrate(GENES(WIDE, WIDE, WIDE, WIDE, WIDE, WIDE, WIDE, WIDE, WIDE, WIDE, WIDE, WIDE),
                  sum_and_difference, 2, 3000);
    assert_is_that_gaussian(it, 0.3);
    EXPECT(square, V(11) * V(11));
    assert_near(square, 3, 0.5);
    release(it);
}

/* The peak at -1 is twice as narrow as that at 1, so it has a third of the weight. */
static void unequal_peaks(const double *v, UNUSED tt_random *chance, double *residuals)
{
    residuals[0] = v[0] < 0 ? (v[0] + 1) / 0.025 : (v[0] - 1) / 0.05;
    residuals[1] = (v[1] - 0.5) / 0.1;
}

static void two_peaks_keep_their_weights_and_widths(UNUSED void **state)
{
    fit it = calibrate(GENES(WIDE, WIDE), unequal_peaks, 2, 3000);
    EXPECT(left, V(0) < 0);
    EXPECT(right_variance, (V(0) > 0) * (V(0) - 1) * (V(0) - 1));
    EXPECT(between, fabs(V(0)) < 0.7);
    assert_near(left, 1 / 3.0, 0.04);
    assert_near(sqrt(right_variance / (1 - left)), 0.05, 0.005);
    assert_true(between < 1e-6 && it.posterior.effective > 600);
    release(it);
}

/* The second word's own gene must hit 2.3 +- 0.5, where the first word gives 2 outright. */
static void choice_of_models(const double *v, UNUSED tt_random *chance, double *residuals)
{
    residuals[0] = ((v[0] == 0 ? 2 : v[1]) - 2.3) / 0.5;
}

static void a_choice_gets_the_odds_of_its_evidence(UNUSED void **state)
{
    fit it =
        calibrate(GENES("choice plain free", "int 0 9 if a = free"), choice_of_models, 1, 3000);
    double fixed = exp(-0.18), loose = 0;
    for (int value = 0; value <= 9; value++)
        loose += exp(-2 * (value - 2.3) * (value - 2.3)) / 10;
    EXPECT(first, V(0) == 0);
    EXPECT(three, V(0) == 1 && V(1) == 3);
    assert_near(first, fixed / (fixed + loose), 0.02);
    assert_near(three, exp(-0.98) / 10 / (fixed + loose), 0.012);
    release(it);
}

/* No run ever comes within these errors of all the data. */
static void mostly_chance(const double *v, tt_random *chance, double *residuals)
{
    for (int i = 0; i < MOST_DATA; i++)
        residuals[i] = (v[0] - 1 + tt_random_normal(chance) - (i % 2 ? 1 : -1)) / 0.01;
}

static void the_models_chance_sets_the_width_when_the_errors_are_tiny(UNUSED void **state)
{
    fit it = calibrate(GENES(WIDE), mostly_chance, MOST_DATA, 3000);
    EXPECT(mean, V(0));
    EXPECT(variance, (V(0) - mean) * (V(0) - mean));
    assert_near(mean, 1, 0.07);
    assert_between(sqrt(variance * MOST_DATA), 0.9, 1.3);
    assert_between(it.posterior.tolerance, 0.01, 0.5);
    release(it);
}

static void valueless_above_zero(const double *v, UNUSED tt_random *chance, double *residuals)
{
    residuals[0] = v[0] > 0 ? NAN : v[0];
}

static void a_run_without_a_value_has_no_weight(UNUSED void **state)
{
    fit it = calibrate(GENES("real -5 5"), valueless_above_zero, 1, 2000);
    EXPECT(above, V(0) > 0);
    EXPECT(mean, V(0));
    assert_true(above == 0);
    assert_near(mean, -sqrt(2 / TT_PI), 0.05);
    release(it);
    it = calibrate(GENES("real 1 2"), valueless_above_zero, 1, 300);
    assert_true(it.posterior.effective == 0);
    release(it);
}

static void a_larger_budget_draws_the_same_particles_first(UNUSED void **state)
{
    fit small = calibrate(GENES(WIDE, WIDE), sum_and_difference, 2, 450);
    fit large = calibrate(GENES(WIDE, WIDE), sum_and_difference, 2, 700);
    assert_memory_equal(tt_sampler_point(small.sampler, 0), tt_sampler_point(large.sampler, 0),
                        sizeof(double[450][2]));
    release(small);
    release(large);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_correlated_gaussian_and_a_key_with_no_effect),
        cmocka_unit_test(many_keys_with_no_effect_do_not_hide_the_others),
        cmocka_unit_test(two_peaks_keep_their_weights_and_widths),
        cmocka_unit_test(a_choice_gets_the_odds_of_its_evidence),
        cmocka_unit_test(the_models_chance_sets_the_width_when_the_errors_are_tiny),
        cmocka_unit_test(a_run_without_a_value_has_no_weight),
        cmocka_unit_test(a_larger_budget_draws_the_same_particles_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
