#include "tests/support/unit.h"

#include <stdlib.h>

#include "common/csv.h"
#include "termitune/common/maths.h"
#include "termitune/common/random.h"

static const char *const keys[] = {"speed", "rule"};

static tt_status parse_user(const char *text, tt_csv **csv, tt_error *error)
{
    return tt_csv_parse("f.csv", text, strlen(text), keys, TT_COUNT(keys), csv, error);
}

static void texts_and_numbers_come_back_exactly(UNUSED void **state)
{
    static const char letters[] = "a1 ,;\"'\n\r\t=+-@.";
    enum { ROWS = 2000 };
    static char texts[ROWS][6];
    static double numbers[ROWS];
    char *bytes = NULL;
    size_t size = 0;
    tt_csv_writer out = {.file = open_memstream(&bytes, &size)};
    tt_random random = tt_random_make(1, 0, 0, 0);
    fputs("text,number\n", out.file);
    for (size_t i = 0; i < ROWS; i++) {
        for (size_t j = 0; j < i % sizeof texts[i]; j++)
            texts[i][j] = letters[tt_random_below(&random, sizeof letters - 1)];
        numbers[i] = ldexp(tt_random_normal(&random), (int)i - ROWS / 2);
        tt_csv_put_text(&out, texts[i]);
        tt_csv_put_number(&out, numbers[i]);
        tt_csv_end_row(&out);
    }
    fclose(out.file);
    tt_error error;
    tt_csv *csv = NULL;
    assert_ok(tt_csv_parse("f.csv", bytes, size, NULL, 0, &csv, &error));
    assert_int_equal(tt_csv_rows(csv), ROWS);
    for (size_t i = 0; i < ROWS; i++) {
        assert_string_equal(tt_csv_text(csv, i, 0), texts[i]);
        assert_true(tt_csv_number(csv, i, 1) == numbers[i]);
    }
    tt_csv_destroy(csv);
    free(bytes);
}

static void a_formula_stays_text(UNUSED void **state)
{
    char bytes[100] = "";
    tt_csv_writer out = {.file = fmemopen(bytes, sizeof bytes, "w")};
    tt_csv_put_text(&out, "=SUM(A1,B1)");
    tt_csv_put_text(&out, "-3.5");
    tt_csv_put_text(&out, "-3+A1");
    tt_csv_put_number(&out, NAN);
    tt_csv_put_integer(&out, 7);
    tt_csv_end_row(&out);
    fclose(out.file);
    assert_string_equal(bytes, "\"'=SUM(A1,B1)\",-3.5,'-3+A1,,7\n");
}

static void our_own_file_may_be_cut_anywhere(UNUSED void **state)
{
    static const char text[] = "a,b\n1,\"x,y\"\n22,z\n";
    for (size_t size = 0; size < sizeof text; size++) {
        tt_error error;
        tt_csv *csv = NULL;
        assert_ok(tt_csv_parse("f.csv", text, size, NULL, 0, &csv, &error));
        assert_int_equal(tt_csv_rows(csv), (size >= 12) + (size >= 17));
        assert_int_equal(tt_csv_columns(csv), size >= 4 ? 2 : 0);
        tt_csv_destroy(csv);
    }
}

static void what_spreadsheets_save_reads_alike(UNUSED void **state)
{
    static const char *const forms[] = {
        "speed,rule\n0.5,range\n2,response",
        "\xEF\xBB\xBF\"Speed\",\"RULE\"\r\n\"0.5\",\"range\"\r\n\"2\",\"response\"\r\n",
        "My design;;\n;;\nrule;speed;\nrange;0,5;\n;;\nresponse;2;\n",
        "sep=\t\nspeed\trule\r0,5\trange\r2\tresponse\r",
        ",speed,rule\n0,\"0,5\", range \n1,2\xC2\xA0,response\n\n\n",
    };
    for (size_t i = 0; i < TT_COUNT(forms); i++) {
        tt_error error;
        tt_csv *csv = NULL;
        size_t speed = 0;
        size_t rule = 0;
        assert_ok(parse_user(forms[i], &csv, &error));
        assert_int_equal(tt_csv_columns(csv), 2);
        assert_int_equal(tt_csv_rows(csv), 2);
        assert_true(tt_csv_find(csv, "speed", &speed) && tt_csv_find(csv, "rule", &rule));
        assert_string_equal(tt_csv_text(csv, 0, speed), "0.5");
        assert_string_equal(tt_csv_text(csv, 1, speed), "2");
        assert_string_equal(tt_csv_text(csv, 0, rule), "range");
        tt_csv_destroy(csv);
    }
}

static void what_is_ambiguous_names_its_line(UNUSED void **state)
{
    static const char *const cases[][2] = {
        {"speed,rule\n\n0,5,range\n", "f.csv:3: 'range' is in no named column"},
        {"speed,rule\n\"1,500\",range\n", "f.csv:2: '1,500' may be a decimal"},
        {"speed;rule\n0,5;range\n1.500;range\n", "f.csv:3: '1.500' may be a decimal"},
        {"title\nspeed,Speed\n1,2\n", "f.csv:2: the column 'speed' stands twice"},
        {"speed,rule\n1,\"range\n2,range\n", "f.csv:2: a quote"},
        {"a,b\n1,2\n", "no header"},
        {"", "no header"},
    };
    for (size_t i = 0; i < TT_COUNT(cases); i++) {
        tt_error error;
        tt_csv *csv = NULL;
        assert_refused(parse_user(cases[i][0], &csv, &error), cases[i][1]);
        assert_null(csv);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(texts_and_numbers_come_back_exactly),
        cmocka_unit_test(a_formula_stays_text),
        cmocka_unit_test(our_own_file_may_be_cut_anywhere),
        cmocka_unit_test(what_spreadsheets_save_reads_alike),
        cmocka_unit_test(what_is_ambiguous_names_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
