#include "tests/support/unit.h"

#include <stdlib.h>

#include "formats/experiment/building.h"
#include "formats/experiment/source.h"
#include "formats/experiment/versions.h"
#include "termitune/common/maths.h"
#include "termitune/optimizer/space.h"

#define WORLD                                                                                      \
    "[world]\nsize = 16 16 12\nground = 4\n"                                                       \
    "[pheromone.queen]\n"                                                                          \
    "[source.queen]\npheromone = queen\nat = 8 8 ground+1\n"                                       \
    "[caste.b]\ncount = 5\n"                                                                       \
    "[fitness]\nchamber_closure = 1\n"
#define SETS(...) ((const char *const[]){__VA_ARGS__, NULL})

static tt_experiment *parsed(const char *text, const char *const *sets)
{
    tt_error error;
    tt_experiment *experiment = NULL;
    assert_ok(tt_experiment_parse(text, strlen(text), "a.ini", "/", sets, &experiment, &error));
    return experiment;
}

static void assert_rejected(const char *text, const char *const *sets, const char *words)
{
    tt_error error;
    tt_experiment *experiment = NULL;
    assert_refused(tt_experiment_parse(text, strlen(text), "a.ini", "/", sets, &experiment, &error),
                   words);
    assert_null(experiment);
}

static char *written(const tt_experiment *experiment, const tt_write_options *options)
{
    tt_error error;
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    assert_ok(tt_experiment_write(experiment, options, out, &error));
    fclose(out);
    return text;
}

static void assert_key(const tt_experiment *experiment, const char *key, const char *value)
{
    tt_error error;
    char text[TT_TEXT_MAX];
    assert_ok(tt_config_get(experiment->config, key, text, &error));
    assert_string_equal(text, value);
}

static void assert_same(const tt_experiment *a, const tt_experiment *b)
{
    char *left = written(a, NULL), *right = written(b, NULL);
    assert_string_equal(left, right);
    free(left);
    free(right);
}

static void every_shipped_experiment_survives_writing(UNUSED void **state)
{
    int count = 0;
    for (const tt_asset *asset = tt_assets; asset->path; asset++) {
        char name[TT_KEY_MAX];
        if (!tt_shipped_name(asset, name))
            continue;
        tt_experiment *first = parsed(asset->data, NULL);
        /* A stored experiment names copies of its inputs, which only a search makes. */
        char *text = written(first, &(tt_write_options){.stored = first->inputs.count == 0});
        tt_experiment *second = parsed(text, NULL);
        assert_same(first, second);
        free(text);
        tt_experiment_destroy(first);
        tt_experiment_destroy(second);
        count++;
    }
    assert_true(count > 0);
}

static void packing_keeps_settings_and_grids(UNUSED void **state)
{
    tt_error error;
    tt_experiment *first = parsed(WORLD "[scenario.calm]\n", SETS("scenario.big.caste.b.count=9"));
    assert_ok(tt_experiment_add_input(first, "some.key", (int[]){3, 1, 2}, "abcdef", &error));
    void *bytes = NULL;
    size_t size = 0;
    tt_experiment *second = NULL;
    assert_ok(tt_experiment_pack(first, &bytes, &size, &error));
    assert_int_equal(tt_experiment_unpack(bytes, size - 1, &second, &error), TT_FAILED);
    assert_ok(tt_experiment_unpack(bytes, size, &second, &error));
    assert_same(first, second);
    assert_memory_equal(tt_inputs_find(&second->inputs, "some.key")->values, "abcdef", 6);
    char *text = written(second, NULL);
    assert_non_null(strstr(text, "[scenario.calm]\n\n[scenario.big]\ncaste.b.count = 9\n"));
    free(text);
    free(bytes);
    tt_experiment_destroy(first);
    tt_experiment_destroy(second);
}

static void overrides_set_parts_and_add_sections(UNUSED void **state)
{
    tt_experiment *experiment =
        parsed(WORLD, SETS("Source.Queen.At.X = 3", "world.size='20x20x12'", "caste.b.count=6",
                           "caste.b.count=7", "caste.c.count=2", "caste.c.strategy=builder"));
    assert_key(experiment, "source.queen.at", "3 8 ground+1");
    assert_key(experiment, "world.size", "20 20 12");
    assert_key(experiment, "caste.b.count", "7");
    assert_key(experiment, "caste.c.count", "2");

    tt_error error;
    assert_refused(tt_experiment_set_int(&experiment, "world.steps", -1, "--steps", &error),
                   "--steps: world.steps");
    assert_ok(tt_experiment_set_int(&experiment, "world.steps", 12, "--steps", &error));
    assert_key(experiment, "world.steps", "12");
    tt_experiment_destroy(experiment);
}

static void a_mistyped_override_adds_nothing(UNUSED void **state)
{
    assert_rejected(WORLD, SETS("pheromone.quen.decay=0"),
                    "--set: unknown key 'pheromone.quen.decay'; the nearest valid one is "
                    "'pheromone.queen.decay'");
    assert_rejected(WORLD, SETS("steps=1"), "not a full key");
    assert_rejected(WORLD, SETS("world.steps"), "not KEY=VALUE");
}

static void messages_carry_the_line(UNUSED void **state)
{
    assert_rejected(WORLD "[world]\nstep = 3\n", NULL,
                    "a.ini:13: unknown key 'world.step'; the nearest valid one is 'world.steps'");
    assert_rejected(WORLD "[pheromon.trail]\n", NULL,
                    "a.ini:12: unknown section [pheromon.trail]; the nearest valid one is "
                    "[pheromone.trail]");
    assert_rejected(WORLD "[caste.b.trail]\n", NULL,
                    "a.ini:12: [caste.b.trail] needs the sections [caste.b] and [pheromone.trail]");
    assert_rejected(WORLD "[source.s]\nat = 1 1 6\npheromone = nope\n", NULL,
                    "a.ini:14: source.s.pheromone");
    assert_rejected(WORLD "[source.s]\npheromone = queen\n", NULL, "a.ini:12: source.s.at");
    assert_rejected(WORLD "[version]\nformat = 99\n[future]\n", NULL, "a.ini:13: version.format");
    assert_rejected(WORLD "[objective]\ncommand = x\n", NULL, "a.ini:1: [world] has no use");
    assert_rejected("# nothing\n", NULL, "a.ini: the file is empty");
}

static void genes_are_held_against_their_parameters(UNUSED void **state)
{
    static const char *const cases[][2] = {
        {"caste.b.cont = int 1 2", "the nearest valid one is 'caste.b.count'"},
        {"caste.b.count = real 1 2", "this is a whole number"},
        {"caste.b.count = int -1 2", "outside the limits"},
        {"pheromone.queen.decay = log 0.1 2", "outside the limits"},
        {"pheromone.queen.decay = log 0.2 0.1", "pheromone.queen.decay"},
        {"caste.b.rule = choice range nope", "'nope' is not one of"},
        {"caste.b.rule = int 0 1", "this is a choice"},
        {"source.queen.at = real 1 2", "such as 'source.queen.at.x'"},
        {"source.queen.pheromone = choice a b", "no number or choice"},
        {"fitness.chamber_closure = real 0 1", "belongs to the scores or the search"},
        {"optimizer.budget = int 100 200", "belongs to the scores or the search"},
        {"fitness.* = real 0 1", "matches no key"},
    };
    for (size_t i = 0; i < TT_COUNT(cases); i++) {
        char text[TT_TEXT_MAX];
        snprintf(text, sizeof text, WORLD "[search]\n%s\n", cases[i][0]);
        assert_rejected(text, NULL, cases[i][1]);
        assert_rejected(text, NULL, "a.ini:13: ");
    }
}

static void a_star_expands_and_later_lines_win(UNUSED void **state)
{
    tt_experiment *experiment = parsed(WORLD "[search]\npheromone.queen.wind.* = REAL -1 1\n"
                                             "pheromone.queen.wind.z = real 0 2\n",
                                       SETS("search.pheromone.queen.wind.x=none"));
    assert_int_equal(tt_space_count(experiment->space), 2);
    assert_string_equal(tt_space_gene(experiment->space, 0)->key, "pheromone.queen.wind.y");
    assert_near(tt_space_gene(experiment->space, 0)->high, 1, 0);
    assert_near(tt_space_gene(experiment->space, 1)->high, 2, 0);
    tt_experiment_destroy(experiment);
}

static void results_of_another_model_cannot_be_continued(UNUSED void **state)
{
    tt_error error;
    tt_experiment *experiment = parsed(WORLD "[version]\nmodel = 999\n", NULL);
    assert_refused(tt_experiment_check_versions(experiment, &error), "a.ini:13: version.model");
    char *text = written(experiment, &(tt_write_options){.stored = true});
    tt_experiment *stored = parsed(text, NULL);
    assert_ok(tt_experiment_check_versions(stored, &error));
    free(text);
    tt_experiment_destroy(stored);
    tt_experiment_destroy(experiment);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shipped_experiment_survives_writing),
        cmocka_unit_test(packing_keeps_settings_and_grids),
        cmocka_unit_test(overrides_set_parts_and_add_sections),
        cmocka_unit_test(a_mistyped_override_adds_nothing),
        cmocka_unit_test(messages_carry_the_line),
        cmocka_unit_test(genes_are_held_against_their_parameters),
        cmocka_unit_test(a_star_expands_and_later_lines_win),
        cmocka_unit_test(results_of_another_model_cannot_be_continued),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
