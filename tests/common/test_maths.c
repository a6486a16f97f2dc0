#include "tests/support/unit.h"

#include "termitune/common/maths.h"
#include "termitune/common/number.h"
#include "termitune/common/random.h"

static void functions_agree_with_the_c_library(UNUSED void **state)
{
    tt_random random = tt_random_make(1, 0, 0, 0);
    for (int i = 0; i < 10000; i++) {
        double x = 20 * tt_random_normal(&random);
        double y = tt_random_normal(&random);
        assert_near(tt_exp(x) / exp(x), 1, 1e-14);
        assert_near(tt_log(exp(x)), x, 1e-13);
        assert_near(tt_pow(fabs(x), y) / pow(fabs(x), y), 1, 1e-13);
        assert_near(tt_sin(x), sin(x), 1e-14);
        assert_near(tt_cos(x), cos(x), 1e-14);
        assert_near(tt_atan2(y, x), atan2(y, x), 1e-14);
        assert_near(tt_tanh(y), tanh(y), 1e-14);
    }
    assert_true(tt_pow(0, 2) == 0 && tt_exp(0) == 1 && tt_log(1) == 0);
}

static void normal_draws_have_unit_variance(UNUSED void **state)
{
    tt_random random = tt_random_make(2, 0, 0, 0);
    double sum = 0, squares = 0;
    for (int i = 0; i < 100000; i++) {
        double x = tt_random_normal(&random);
        sum += x;
        squares += x * x;
    }
    assert_near(sum / 1e5, 0, 0.01);
    assert_near(squares / 1e5, 1, 0.02);
}

static void numbers_round_trip(UNUSED void **state)
{
    tt_random random = tt_random_make(3, 0, 0, 0);
    char text[TT_NUMBER_MAX];
    for (int i = 0; i < 10000; i++) {
        double value = tt_exp(50 * tt_random_normal(&random)), back = 0;
        assert_true(tt_number_parse(tt_number_format(value, text), &back));
        assert_true(back == value);
    }
    assert_string_equal(tt_number_format(0.1, text), "0.1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(functions_agree_with_the_c_library),
        cmocka_unit_test(normal_draws_have_unit_variance),
        cmocka_unit_test(numbers_round_trip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
