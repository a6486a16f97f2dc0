#include "tests/support/unit.h"

#include "termitune/common/config.h"
#include "termitune/common/maths.h"

typedef struct sample {
    int count, mode, lit, size[3];
    double rate, wind[3];
    tt_point at;
    char name[TT_NAME_MAX];
} sample;

static const tt_param rows[] = {
    TT_INT(sample, count, "3", 0, 1000, "", TT_BASIC, ""),
    TT_CHOICE(sample, mode, "slow", "fast slow", TT_BASIC, ""),
    TT_SWITCH(sample, lit, "off", TT_BASIC, ""),
    TT_SIZE(sample, size, "4 4 4", 1, 99, "", TT_BASIC, ""),
    TT_REAL(sample, rate, "inf", 0, INFINITY, "", TT_BASIC, ""),
    TT_VECTOR(sample, wind, "0 0 0", -9, 9, "", TT_BASIC, ""),
    TT_POINT(sample, at, "none", TT_BASIC, ""),
    TT_NAME(sample, name, "", TT_BASIC, ""),
};
static const tt_table table = TT_TABLE(sample, rows);

static tt_config *make(void)
{
    tt_error error;
    tt_config *config = NULL;
    assert_ok(tt_config_create(&config, &error));
    assert_ok(tt_config_add(config, "s", &table, NULL, &error));
    return config;
}

static void values_as_people_type_them_print_in_one_form(UNUSED void **state)
{
    const char *const cases[][3] = {
        {"s.count", "1e3", "1000"},
        {"s.mode", "FAST", "fast"},
        {"s.lit", "true", "on"},
        {"s.lit", "0", "off"},
        {"s.size", "64x32X8", "64 32 8"},
        {"s.size", "64 x 32 x 9", "64 32 9"},
        {"s.size", "64, 32,7", "64 32 7"},
        {"s.size.y", "5", "5"},
        {"s.rate", ".10", "0.1"},
        {"s.wind", "0.5\t-1  2", "0.5 -1 2"},
        {"s.at", "1 2 Ground + 1.5", "1 2 ground+1.5"},
        {"s.at.z", "ground-2", "ground-2"},
        {"s.at", "1, 2, ground", "1 2 ground+0"},
        {"s.at", "None", "none"},
        {"s.name", "Queen", "queen"},
    };
    tt_config *config = make();
    for (size_t i = 0; i < TT_COUNT(cases); i++) {
        tt_error error;
        char text[TT_TEXT_MAX];
        assert_ok(tt_config_set(config, cases[i][0], cases[i][1], &error));
        assert_ok(tt_config_get(config, cases[i][0], text, &error));
        assert_string_equal(text, cases[i][2]);
    }
    tt_config_destroy(config);
}

static void bad_values_name_the_cause_and_change_nothing(UNUSED void **state)
{
    const char *const cases[][3] = {
        {"s.count", "2.5", "whole"},
        {"s.count", "1001", "limits 0 to 1000"},
        {"s.rate", "0,5", "with a point"},
        {"s.rate", "nan", "not a number"},
        {"s.rate", "", "not a number"},
        {"s.mode", "fas", "fast slow"},
        {"s.size", "8 8", "three numbers"},
        {"s.size", "8 8 8 8", "three numbers"},
        {"s.size", "8 8 100", "limits"},
        {"s.wind", "0,5 1 2", "decimal mark"},
        {"s.wind", "0,5 0,5 2", "decimal mark"},
        {"s.at.x", "1", "give all"},
        {"s.at", "1 2 groundhog", "height"},
        {"s.name", "2nd", "not a name"},
        {"s.rte", "1", "nearest valid one is 's.rate'"},
    };
    tt_config *config = make(), *untouched = make();
    for (size_t i = 0; i < TT_COUNT(cases); i++) {
        tt_error error;
        assert_refused(tt_config_set(config, cases[i][0], cases[i][1], &error), cases[i][2]);
        assert_string_equal(error.key, cases[i][0]);
    }
    assert_memory_equal(tt_config_values(config, "s", &table),
                        tt_config_values(untouched, "s", &table), sizeof(sample));
    tt_config_destroy(config);
    tt_config_destroy(untouched);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_as_people_type_them_print_in_one_form),
        cmocka_unit_test(bad_values_name_the_cause_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
