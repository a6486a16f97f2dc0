#include "common/digits.h"
#include "termitune/common/maths.h"
#include "tests/support/unit.h"

static void a_figure_goes_down_to_its_unit(void **state UNUSED)
{
    static const struct {
        double value, unit;
        const char *text;
    } cases[] = {{440.4012, 0.01, "440.40"}, {440.4, 0.01, "440.4"},      {440.4, NAN, "440"},
                 {0.9998, 0.001, "1.000"},   {-0.012349, NAN, "-0.0123"}, {16, 0.1, "16"},
                 {123456.7, 100, "123457"},  {0.1 + 0.2, NAN, "0.3"},     {NAN, 1, "–"}};
    tt_scratch scratch = {0};
    tt_error error;
    for (size_t i = 0; i < TT_COUNT(cases); i++)
        assert_string_equal(tt_digits_text(&scratch, cases[i].value, cases[i].unit), cases[i].text);
    assert_ok(tt_scratch_release(&scratch, &error));
}

static void the_ends_of_an_interval_never_read_the_same(void **state UNUSED)
{
    tt_scratch scratch = {0};
    tt_error error;
    assert_string_equal(tt_interval_words(&scratch, (tt_estimate){100, 99.99987, 100.00013}, NAN),
                        "95% interval 99.99987 to 100.00013");
    assert_string_equal(tt_interval_words(&scratch, (tt_estimate){2, 2, 2}, NAN), "no spread");
    tt_estimate certain = {499.5, 499.5, 499.5};
    assert_string_equal(tt_digits_text(&scratch, certain.value, tt_unit_of(certain, NAN)), "499.5");
    assert_ok(tt_scratch_release(&scratch, &error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_figure_goes_down_to_its_unit),
        cmocka_unit_test(the_ends_of_an_interval_never_read_the_same)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
