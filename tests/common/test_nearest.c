#include "common/nearest.h"
#include "termitune/common/maths.h"
#include "tests/support/unit.h"

static void slips_and_shortened_words_find_their_word(void **state)
{
    (void)state;
    static const char *const words[] = {
        "shade",           "combine",          "chamber_closure_rate",
        "chamber_closure", "gallery_coverage", "shader_kind"};
    static const char *const cases[][2] = {{"chamber", "chamber_closure"},
                                           {"closure", "chamber_closure"},
                                           {"gallery", "gallery_coverage"},
                                           {"shader", "shade"},
                                           {"cmobine", "combine"}};
    for (size_t i = 0; i < TT_COUNT(cases); i++) {
        tt_nearest nearest = {.typed = cases[i][0]};
        for (size_t j = 0; j < TT_COUNT(words); j++)
            tt_nearest_offer(&nearest, words[j]);
        assert_string_equal(nearest.best, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(slips_and_shortened_words_find_their_word)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
