#include "tests/support/unit.h"

#include "termitune/common/maths.h"
#include "termitune/common/number.h"
#include "tests/support/solve.h"

static const char *const every_kind[] = {"ratio x2 1.05 20",
                                         "real -3 0.7",
                                         "log 1e-4 10",
                                         "int -2 5",
                                         "choice range response linear",
                                         "ratio x0 1 3",
                                         "\tchoice  on off  if x4=response linear\r",
                                         "real 0 1 if x6 = on",
                                         NULL};
enum { GENES = TT_COUNT(every_kind) - 1 };

static void expect_texts(const tt_space *space, double coordinate, const char *const *expected)
{
    double point[GENES];
    char text[TT_GENE_TEXT_MAX];
    for (size_t j = 0; j < GENES; j++)
        point[j] = coordinate;
    for (size_t j = 0; j < 4; j++)
        assert_string_equal(tt_space_decode(space, point, j + 1, text), expected[j]);
}

static void the_corners_are_the_bounds(UNUSED void **state)
{
    tt_space *space = space_of(GENES, every_kind);
    expect_texts(space, 0, (const char *[]){"-3", "0.0001", "-2", "range"});
    expect_texts(space, 1, (const char *[]){"0.7", "10", "5", "linear"});
    double point[GENES] = {1, 0.5, 0.6, 0.5, 0.5, 0};
    assert_near(tt_space_value(space, point, 2), 0.1, 1e-14);
    assert_near(tt_space_value(space, point, 0), 2, 1e-13);
    assert_near(tt_space_value(space, point, 5), 2, 1e-13);
    assert_near(tt_space_gene(space, 5)->most, 600, 1e-12);
    assert_int_equal(tt_space_find(space, "x3"), 3);
    assert_int_equal(tt_space_find(space, "x"), -1);
    tt_space_destroy(space);
}

static void values_stay_in_bounds_and_order_and_round_trip(UNUSED void **state)
{
    tt_error error;
    tt_space *space = space_of(GENES, every_kind);
    tt_random random = tt_random_make(1, 0, 0, 0);
    for (int trial = 0; trial < 1000; trial++) {
        double point[GENES], back[GENES];
        char texts[GENES][TT_GENE_TEXT_MAX];
        const char *list[GENES];
        for (size_t j = 0; j < GENES; j++) {
            double wide = 1.4 * tt_random_uniform(&random) - 0.2;
            point[j] = TT_CLAMP(wide, 0, 1);
        }
        for (size_t j = 0; j < GENES; j++)
            list[j] = tt_space_decode(space, point, j, texts[j]);
        assert_ok(tt_space_encode(space, list, back, &error));
        for (size_t j = 0; j < GENES; j++) {
            const tt_gene *gene = tt_space_gene(space, j);
            double value = tt_space_value(space, point, j);
            double read = value;
            assert_between(value, gene->least, gene->most);
            assert_true(gene->kind == TT_GENE_CHOICE || tt_number_parse(texts[j], &read));
            assert_true(read == value);
            assert_near(tt_space_value(space, back, j), value, 1e-12 * fabs(value) + 1e-15);
        }
        assert_true(tt_space_value(space, point, 2) < tt_space_value(space, point, 0));
    }
    tt_space_destroy(space);
}

static void a_gene_counts_only_if_all_conditions_above_it_hold(UNUSED void **state)
{
    tt_space *space = space_of(GENES, every_kind);
    double point[GENES] = {0};
    assert_true(tt_space_active(space, point, 4));
    assert_false(tt_space_active(space, point, 6) || tt_space_active(space, point, 7));
    point[4] = 0.9;
    assert_true(tt_space_active(space, point, 6) && tt_space_active(space, point, 7));
    point[6] = 0.9;
    assert_false(tt_space_active(space, point, 7));
    tt_space_destroy(space);
}

static void bad_definitions_name_their_cause(UNUSED void **state)
{
    static const char *const cases[][2] = {
        {"", "expected 'real LOW HIGH', 'log"},
        {"uniform 0 1", "not 'uniform 0 1'"},
        {"real 0", "expected 'real LOW HIGH', perhaps"},
        {"real 0 1 2", "expected 'real LOW HIGH', perhaps"},
        {"real 0 1 step 0", "above 0"},
        {"real 0 1 step 2", "too large"},
        {"int 0 9 step 1.5", "whole number"},
        {"logint 0 9", "above 0"},
        {"logint 1 9.5", "whole numbers"},
        {"real 0,5 1", "a point in decimals"},
        {"real 0 inf", "not between"},
        {"real nan 1", "not between"},
        {"real 3 2", "must be below"},
        {"log 0 1", "above 0"},
        {"int 0 2.5", "whole numbers"},
        {"choice a", "needs 2 to"},
        {"choice a, b", "only spaces"},
        {"choice a b a", "'a' twice"},
        {"ratio 1 2", "'ratio KEY LOW HIGH'"},
        {"ratio sped 1 2", "nearest key there is 'speed'"},
        {"ratio rule 1 2", "multiplies a number"},
        {"ratio speed 1 2", "0 or more"},
        {"ratio own 1 2", "ratios go round"},
        {"real 0 1 if", "'if KEY = WORD"},
        {"real 0 1 if rule range", "'if KEY = WORD"},
        {"real 0 1 if speed = 1", "needs a choice"},
        {"real 0 1 if rule = rang", "never 'rang'"},
        {"choice a b if own = a", "conditions go round"},
    };
    tt_error error;
    tt_space *space = NULL;
    for (size_t i = 0; i < TT_COUNT(cases); i++) {
        tt_gene_line lines[] = {
            {"own", cases[i][0]}, {"rule", "choice range response"}, {"speed", "real -1 1"}};
        assert_refused(tt_space_create(lines, 3, &space, &error), cases[i][1]);
        assert_string_equal(error.key, "search.own");
        assert_null(space);
    }
    tt_gene_line twice[] = {{"a", "real 0 1"}, {"a", "real 0 2"}};
    assert_refused(tt_space_create(twice, 2, &space, &error), "searched twice");
    assert_refused(tt_space_create(twice, TT_GENES_MAX + 1, &space, &error), "limit is 1000");
}

static void bad_values_are_not_encoded(UNUSED void **state)
{
    static const struct {
        size_t gene;
        const char *text, *cause;
    } cases[] = {{1, "0.71", "x1: 0.71 is outside"}, {1, "nan", "outside"},
                 {2, "fast", "not a number"},        {3, "1.5", "not a whole number"},
                 {4, "Range", "is not in"},          {0, "0.03", "outside 'ratio x2"}};
    tt_error error;
    tt_space *space = space_of(GENES, every_kind);
    double point[GENES];
    for (size_t i = 0; i < TT_COUNT(cases); i++) {
        const char *texts[GENES] = {""};
        assert_ok(tt_space_encode(space, texts, point, &error));
        assert_true(point[0] == 0.5 && point[1] == 0.5);
        texts[cases[i].gene] = cases[i].text;
        assert_refused(tt_space_encode(space, texts, point, &error), cases[i].cause);
    }
    tt_space_destroy(space);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_corners_are_the_bounds),
        cmocka_unit_test(values_stay_in_bounds_and_order_and_round_trip),
        cmocka_unit_test(a_gene_counts_only_if_all_conditions_above_it_hold),
        cmocka_unit_test(bad_definitions_name_their_cause),
        cmocka_unit_test(bad_values_are_not_encoded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
