#include "tests/support/unit.h"

#include <stdlib.h>

#include "formats/experiment/experiment.h"
#include "formats/experiment/reader.h"
#include "termitune/common/maths.h"
#include "termitune/common/random.h"

static tt_status read_text(tt_settings *settings, const char *text, tt_error *error)
{
    tt_settings_clear(settings);
    return tt_settings_read(settings, text, strlen(text), "a.ini", error);
}

static void assert_value(const char *text, const char *key, const char *value)
{
    tt_error error;
    tt_settings settings = {0};
    assert_ok(read_text(&settings, text, &error));
    assert_non_null(tt_settings_find(&settings, key));
    assert_string_equal(tt_settings_find(&settings, key)->value, value);
    tt_settings_clear(&settings);
}

static void every_way_of_typing_a_line_means_the_same(UNUSED void **state)
{
    static const char *const texts[] = {
        "[a.b]\nk=1 2",
        "\xef\xbb\xbf[a.b]\r\nk = 1 2\r\n",
        "[a.b]\rk = 1 2\r",
        "  [ A.B ]  # note\n\tj = 0\n\t\tK\t=\t1 2  \n",
        "[a.b];note\nk: 1 2 ; it's a note = 3\n",
        "[a.b]\nk = 1 2#note\n",
        "[a.b]\nk = \"1 2\" # \"note\"\n",
        "[a.b]\nk = '1 2'\n",
        "[a.b]\nk\u00a0=\u00a01\u00a02\u00a0\n",
        "[a.b]\n[c]\n# k = 0\n[a.b]\nk = 1 2\n",
    };
    for (size_t i = 0; i < TT_COUNT(texts); i++)
        assert_value(texts[i], "a.b.k", "1 2");
}

static void marks_stay_in_names_quotes_and_commands(UNUSED void **state)
{
    assert_value("[a]\nk = run#2.png # note", "a.k", "run#2.png");
    assert_value("[a]\nk = \"My #2; it's\" ; note", "a.k", "My #2; it's");
    assert_value("[objective]\ncommand = \"a b\" -c 'x ; y' # z", "objective.command",
                 "\"a b\" -c 'x ; y' # z");
}

static void long_lines_and_headings_are_whole(UNUSED void **state)
{
    enum { LENGTH = 3000 };
    char word[LENGTH + 1] = "", text[3 * LENGTH], key[TT_KEY_MAX];
    memset(word, 'w', LENGTH);
    snprintf(text, sizeof text, "# %s\n[%.100s]\nk = %s\n", word, word, word);
    snprintf(key, sizeof key, "%.100s.k", word);
    assert_value(text, key, word);
}

static void refusals_name_the_line_and_cause(UNUSED void **state)
{
    static const char *const cases[][2] = {
        {"[a]\nk = 1\n\nK = 1\n", "a.ini:4: 'a.k' is given twice, first at a.ini:2"},
        {"[a]\nb.k = 1\n[a.b]\nk = 2\n", "a.ini:4: 'a.b.k' is given twice"},
        {"k = 1\n", "a.ini:1: 'k' stands before any [section]"},
        {"[a]\r\n\r\nk 1 # a = b\r\n", "a.ini:3: 'k 1 # a = b' is neither"},
        {"[a\n", "a.ini:1: the section's heading lacks its ]"},
        {"[a] k = 1\n", "a.ini:1: a section's heading needs a line of its own"},
        {"[]\n", "no name"},
        {"[a]\n= 1\n", "a.ini:2: the line has a value but no key"},
    };
    tt_error error;
    tt_settings settings = {0};
    for (size_t i = 0; i < TT_COUNT(cases); i++)
        assert_refused(read_text(&settings, cases[i][0], &error), cases[i][1]);
    assert_refused(tt_settings_read(&settings, "\xff\xfe[\0a\0]\0", 8, "a.ini", &error), "UTF-8");
    tt_settings_clear(&settings);
}

static void limits_are_exact(UNUSED void **state)
{
    tt_error error;
    tt_settings settings = {0};
    char *text = malloc(TT_MAX_FILE_BYTES + 1);
    assert_non_null(text);
    memset(text, '#', TT_MAX_FILE_BYTES + 1);
    assert_ok(tt_settings_read(&settings, text, TT_MAX_LINE_BYTES, "a.ini", &error));
    assert_refused(tt_settings_read(&settings, text, TT_MAX_LINE_BYTES + 1, "a.ini", &error),
                   "a.ini:1: the line is longer than 65536 bytes");
    assert_refused(tt_settings_read(&settings, text, TT_MAX_FILE_BYTES + 1, "a.ini", &error),
                   "the file is larger than");
    free(text);
}

static void any_value_can_be_quoted(UNUSED void **state)
{
    static const char letters[] = "a.#; \t\"'=:[";
    tt_random random = tt_random_make(1, TT_PURPOSE('t', 'e', 's', 't'), 0, 0);
    for (int round = 0; round < 2000; round++) {
        char value[8] = "", text[32];
        for (uint32_t i = tt_random_below(&random, sizeof value); i-- > 0;)
            value[i] = letters[tt_random_below(&random, sizeof letters - 1)];
        const char *quote = tt_text_quote_for(value);
        if (!quote)
            continue;
        snprintf(text, sizeof text, "[a]\nk = %s%s%s\n", quote, value, quote);
        assert_value(text, "a.k", value);
    }
    assert_null(tt_text_quote_for("\"#'#"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_typing_a_line_means_the_same),
        cmocka_unit_test(marks_stay_in_names_quotes_and_commands),
        cmocka_unit_test(long_lines_and_headings_are_whole),
        cmocka_unit_test(refusals_name_the_line_and_cause),
        cmocka_unit_test(limits_are_exact),
        cmocka_unit_test(any_value_can_be_quoted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
