#include <stdio.h>
#include <stdlib.h>

#include "common/formula/formula.h"
#include "termitune/common/maths.h"
#include "termitune/common/random.h"
#include "tests/support/unit.h"
#include "tests/support/world.h"

static tt_error error;
static tt_vocabulary names;

static const tt_operand inputs[] = {
    {true, 0, -INFINITY, INFINITY}, {true, 1, 0, 1}, {true, 2, -3, 5}};
static const char *const input_names[] = {"any", "share", "some"};

/* With a context, which holds their values, the inputs are numbers. */
static void offer(const void *values, tt_name_search *search)
{
    for (size_t i = 0; i < TT_COUNT(inputs); i++)
        tt_name_offer(search, TT_NAME_BUILT_IN, input_names[i], "",
                      values ? tt_operand_number(((const double *)values)[i]) : inputs[i]);
}

static int set_up(UNUSED void **state)
{
    names = (tt_vocabulary){.offer = offer,
                            .config = config_make("[constants]\nlow = 0.25\nzero = 0\n"
                                                  "[world]\nsize = 20 24 16\n[pheromone.p]\n"
                                                  "[source.s]\nat = 3 4 ground+1\n")};
    return 0;
}

static int tear_down(UNUSED void **state)
{
    tt_config_destroy((tt_config *)names.config);
    return 0;
}

static double as_score(const char *text)
{
    tt_vocabulary numbers = names;
    numbers.context = (const double[]){NAN, 0.5, 2};
    double value = 0;
    assert_ok(tt_formula_value(text, &numbers, &value, &error));
    return value;
}

static double as_rule(const char *text)
{
    tt_formula formula;
    double result = NAN;
    assert_ok(tt_formula_compile(text, &names, &formula, &error));
    assert_int_equal(formula.input_count, 0);
    tt_formula_run(&formula, NULL, 1, &result);
    return result;
}

static void gives_known_answers(UNUSED void **state)
{
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        {"1 + 2 * 3", 7},
        {"(1 + 2) * 3", 9},
        {"8 / 4 / 2", 1},
        {"8 - 4 - 2", 2},
        {"-2^2", -4},
        {"2^3^2", 512},
        {"2^-2 * 8", 2},
        {"(-3) ** 3", -27},
        {"(-1)^2001", -1},
        {"--+1.5e1", 15},
        {".5E-1 * 20", 1},
        {"1 + 1 == 2", 1},
        {"not 1 > 2 and 3", 1},
        {"1 or 0 and 0", 1},
        {"(2 <= 2) + (2 < 2) + (2 >= 3) + (2 != 3)", 2},
        {"0 || 2 && NOT 0", 1},
        {"6 \u00d7 2 \u2212 9 \u00f7\u00a03 \u2265 9", 1},
        {"if(0, 1, 2) + if(-1, 10, 20)", 12},
        {"min(3, 1, 2) + max(3, 9, 4, 5)", 10},
        {"clamp(7, 0, 2) + abs(-1)", 3},
        {"floor(-1.5) + mod(-1, 5)", 2},
        {"sqrt(16) + exp(0) + log(1) + sin(0) + cos(0)", 6},
        {"response(2, 2, 4)", 0.5},
        {"response(1, 3, 1) + response(-1, 3, 2)", 0.25},
        {"Low * 4 + constants.low", 1.25},
        {"world.size.y + source.s.at.x + source.s.sinks", 27},
        {"log(0) < -1e300", 1},
        {"1 / inf", 0},
    };
    for (size_t i = 0; i < TT_COUNT(cases); i++) {
        assert_near(as_score(cases[i].text), cases[i].value, 0);
        assert_near(as_rule(cases[i].text), cases[i].value, 0);
    }
    assert_near(as_score("2^0.5 + tanh(1) + atan2(1, -1) + sin(pi / 6) + log(10)"),
                sqrt(2) + tanh(1) + atan2(1, -1) + 0.5 + log(10), 1e-13);
}

static void no_value_is_zero_in_a_rule_and_spreads_in_a_score(UNUSED void **state)
{
    static const char *const faults[] = {"1 / 0",    "0 / zero", "sqrt(-1)",  "log(-1)", "0^-1",
                                         "(-2)^0.5", "inf * 0",  "mod(1, 0)", "sin(inf)"};
    for (size_t i = 0; i < TT_COUNT(faults); i++) {
        char text[TT_KEY_MAX];
        snprintf(text, sizeof text, "3 + (%s)", faults[i]);
        assert_near(as_rule(text), 3, 0);
        snprintf(text, sizeof text, "min(1, (%s) > 2)", faults[i]);
        assert_true(isnan(as_score(text)));
    }
    assert_true(isnan(as_score("0 * any")) && isnan(as_score("if(any, 1, 1)")));
    assert_near(as_score("if(zero > 0, 1 / zero, 5) + (0 and any) + (1 or any)"), 6, 0);
}

static void a_mistake_has_its_column(UNUSED void **state)
{
    static const char *const cases[][2] = {
        {"", "column 1 of the formula: expected a number"},
        {"2 \u00d7 lwo",
         "column 5 of the formula: unknown name 'lwo'; the nearest valid one is 'low'"},
        {"world.stpes", "'world.steps'"},
        {"1 + sqr(2)",
         "column 5 of the formula: unknown function 'sqr'; the nearest valid one is 'sqrt'"},
        {"sqrt 2", "write sqrt(x)"},
        {"2 low", "column 3 of the formula: expected an operator"},
        {"0,5 * low", "decimals with a point"},
        {"1.2.3", "not a finite number"},
        {"1e999", "not a finite number"},
        {"(1 + 2", "column 7 of the formula: expected an operator or ')'"},
        {"1 + 2)", "closes no"},
        {"1 < 2 < 3", "column 7 of the formula: comparisons do not chain"},
        {"low = 1", "compare with =="},
        {"low ? 1 : 2", "if(condition"},
        {"2 * not 1", "brackets"},
        {"clamp(1, 2)", "too few"},
        {"abs(1, 2)", "too many"},
        {"world.size", "three parts"},
        {"world.edges", "not a number"},
        {"source.s.at.z", "plain number"},
    };
    tt_formula formula;
    for (size_t i = 0; i < TT_COUNT(cases); i++)
        assert_refused(tt_formula_compile(cases[i][0], &names, &formula, &error), cases[i][1]);
}

static const char *repeated(const char *before, const char *middle, const char *after, int times)
{
    static char text[TT_TEXT_MAX];
    int used = 0;
    for (int i = 0; i <= 2 * times; i++)
        used += snprintf(text + used, sizeof text - (size_t)used, "%s",
                         i < times    ? before
                         : i == times ? middle
                                      : after);
    return text;
}

static void limits_are_exact(UNUSED void **state)
{
    tt_formula formula;
    assert_near(as_rule(repeated("(", "1", ")", TT_FORMULA_NESTING)), 1, 0);
    assert_near(as_rule(repeated("1+", "+1", "", TT_FORMULA_TOKENS / 2 - 1)), 250, 0);
    assert_refused(tt_formula_compile(repeated("1+", "1", "", 250), &names, &formula, &error),
                   "more than 500");
    static const char *const nests[] = {"(", "-", "not ", "2^", "abs("};
    for (size_t i = 0; i < TT_COUNT(nests); i++)
        assert_refused(
            tt_formula_compile(repeated(nests[i], "1", "", 33), &names, &formula, &error),
            "nested more than 32");
}

static void an_input_that_cannot_matter_is_dropped(UNUSED void **state)
{
    tt_formula formula;
    assert_ok(tt_formula_compile("zero * any + if(zero, share, low) * (some > 1) * (some < 2)",
                                 &names, &formula, &error));
    assert_int_equal(formula.input_count, 1);
    assert_int_equal(formula.inputs[0], 2);
    assert_true(formula.low == 0 && formula.high == 0.25);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void invent(tt_random *random, int depth, FILE *out)
{
    static const char *const forms[] = {"any",
                                        "share",
                                        "some",
                                        "0",
                                        "2",
                                        "0.5",
                                        "inf",
                                        "(# + #)",
                                        "(# - #)",
                                        "(# * #)",
                                        "(# / #)",
                                        "(# ^ #)",
                                        "(-#)",
                                        "(# < #)",
                                        "(# >= #)",
                                        "(# == #)",
                                        "(# != #)",
                                        "(# and #)",
                                        "(# or #)",
                                        "(not #)",
                                        "if(#, #, #)",
                                        "min(#, #)",
                                        "max(#, #, #)",
                                        "clamp(#, #, #)",
                                        "abs(#)",
                                        "floor(#)",
                                        "mod(#, #)",
                                        "sqrt(#)",
                                        "exp(#)",
                                        "log(#)",
                                        "sin(#)",
                                        "cos(#)",
                                        "tanh(#)",
                                        "atan2(#, #)",
                                        "response(#, #, #)"};
    for (const char *c = forms[tt_random_below(random, depth ? TT_COUNT(forms) : 7)]; *c; c++) {
        if (*c == '#')
            invent(random, depth - 1, out);
        else
            fputc(*c, out);
    }
}

static void check_against_single_cases(const char *text, tt_random *random)
{
    enum { CASES = 7 };
    static const double pool[] = {-INFINITY, -1e300, -3, -0.5, 0, 1e-300, 0.3, 1, 5, 800, INFINITY};
    double values[CASES][3], columns[3][TT_FORMULA_LANES], results[CASES];
    tt_formula formula, single;
    assert_ok(tt_formula_compile(text, &names, &formula, &error));
    for (int i = 0; i < CASES; i++) {
        for (int j = 0; j < 3; j++) {
            double value = pool[tt_random_below(random, TT_COUNT(pool))];
            values[i][j] = TT_CLAMP(value, inputs[j].low, inputs[j].high);
        }
        for (int place = 0; place < formula.input_count; place++)
            columns[place][i] = values[i][formula.inputs[place]];
    }
    tt_formula_run(&formula, columns, CASES, results);
    for (int i = 0; i < CASES; i++) {
        tt_vocabulary numbers = {.config = names.config, .offer = offer, .context = values[i]};
        assert_ok(tt_formula_compile(text, &numbers, &single, &error));
        if (results[i] != single.low || results[i] < formula.low || results[i] > formula.high)
            fail_msg("%s at %g %g %g: %g, alone %g, bounds %g %g", text, values[i][0], values[i][1],
                     values[i][2], results[i], single.low, formula.low, formula.high);
    }
}

static void a_batch_equals_its_cases_and_keeps_to_its_bounds(UNUSED void **state)
{
    for (uint32_t round = 0; round < 8000; round++) {
        char text[TT_TEXT_MAX];
        tt_random random = tt_random_make(1, 0, round, 0);
        FILE *out = fmemopen(text, sizeof text, "w");
        invent(&random, 1 + (int)(round % 3), out);
        fclose(out);
        check_against_single_cases(text, &random);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_known_answers),
        cmocka_unit_test(no_value_is_zero_in_a_rule_and_spreads_in_a_score),
        cmocka_unit_test(a_mistake_has_its_column),
        cmocka_unit_test(limits_are_exact),
        cmocka_unit_test(an_input_that_cannot_matter_is_dropped),
        cmocka_unit_test(a_batch_equals_its_cases_and_keeps_to_its_bounds),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
