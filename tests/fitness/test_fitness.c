#include "tests/support/trial.h"

typedef struct constant_params {
    double value;
} constant_params;

static const tt_param constant_rows[] = {
    TT_REAL(constant_params, value, "0.25", 0, 1, "", TT_BASIC, "The score."),
};

static double finish_constant(const tt_scoring *scoring, UNUSED double *details)
{
    return ((const constant_params *)scoring->params)->value;
}

static const tt_score constant = {
    TT_SCORE("constant", "Whatever it is told."),
    .params = TT_TABLE(constant_params, constant_rows),
    .finish = finish_constant,
};

static tt_status start_counter(const tt_scoring *scoring, UNUSED tt_error *error)
{
    *(int32_t **)scoring->state = tt_scoring_keep(scoring, "looks", TT_I32, 1);
    return TT_OK;
}

static void observe_counter(const tt_scoring *scoring)
{
    ++**(int32_t **)scoring->state;
}

static double finish_counter(const tt_scoring *scoring, double *details)
{
    return details[0] = **(int32_t **)scoring->state;
}

static const tt_detail counter_details[] = {{"looks", "", "How often it has observed."}};

static const tt_score counter = {
    TT_SCORE("counter", "1 once it has observed."),
    TT_DETAILS(counter_details),
    .state_size = sizeof(int32_t *),
    .needs_history = true,
    .interval = 10,
    .start = start_counter,
    .observe = observe_counter,
    .finish = finish_counter,
};

static const tt_score *const plugins[] = {&constant, &counter, NULL};

static tt_trial *run_with_plugins(const char *text)
{
    tt_error error;
    tt_trial *trial = NULL;
    assert_ok(trial_try(text, plugins, NULL, &trial, &error));
    tt_trial_run(trial, 35);
    return trial;
}

static double fitness_of(const char *text)
{
    tt_trial *trial = run_with_plugins(text);
    double fitness = column(trial, "fitness");
    tt_trial_destroy(trial);
    return fitness;
}

static void weights_make_a_mean_or_a_product(UNUSED void **state)
{
    assert_true(fitness_of("[fitness]\nconstant = 3\ncounter = 1\n") == (3 * 0.25 + 1) / 4);
    assert_near(fitness_of("[fitness]\ncombine = product\nconstant = 2\ncounter = 2\n"), 0.5,
                1e-12);
    assert_true(fitness_of("[fitness]\ncombine = product\nconstant = 1\nexcavation = 1\n") == 0);
    assert_true(fitness_of("[fitness]\ncombine = product\nconstant = 7\nexcavation = 0\n") == 0.25);
    assert_true(fitness_of("[world]\n") == 0);
}

static void columns_are_fitness_then_scores_then_details(UNUSED void **state)
{
    tt_trial *trial = run_with_plugins("[fitness]\ncounter = 1\n[fitness.constant]\nvalue = 0.5\n");
    const tt_config *config = tt_sim_config(tt_trial_sim(trial));
    const char *const names[] = {"fitness", "constant", "counter", "counter.looks"};
    const double values[] = {1, 0.5, 1, 3};
    assert_int_equal(tt_fitness_column_count(config), 4);
    for (size_t i = 0; i < 4; i++) {
        tt_column it = tt_fitness_column(config, i);
        assert_string_equal(it.name, names[i]);
        assert_true(tt_trial_read(trial)[i] == values[i]);
    }
    tt_trial_destroy(trial);
}

static tt_status lacks_everything(UNUSED tt_archive *archive, UNUSED const char *name,
                                  UNUSED tt_element element, UNUSED size_t count, UNUSED void *data,
                                  UNUSED tt_error *error)
{
    return TT_OK;
}

static void a_score_that_a_file_lacks_has_no_history(UNUSED void **state)
{
    tt_error error;
    tt_trial *trial = run_with_plugins("[fitness]\nconstant = 1\ncounter = 0\n");
    assert_true(tt_trial_has_history(trial));
    assert_ok(tt_trial_transfer(trial, &(tt_archive){true, lacks_everything, NULL}, &error));
    assert_false(tt_trial_has_history(trial));
    assert_true(isnan(column(trial, "looks")) && column(trial, "fitness") == 0.25);
    tt_trial_destroy(trial);
}

static void mistakes_are_refused_with_their_cause(UNUSED void **state)
{
    static const char *const cases[][2] = {
        {"[fitness]\nchamber_closur = 1\n", "'fitness.chamber_closure'"},
        {"[fitness.pilar_spacing]\n", "'fitness.pillar_spacing'"},
        {"[fitness]\nshade = -1\n", "fitness.shade"},
        {"[fitness]\nchamber_closure = 1\n", "[source.queen]"},
        {"[fitness.chamber_closure]\nat = 5 70 9\n", "y lies outside"},
        {"[fitness]\ngallery_coverage = 1\n", "[pheromone.trail]"},
        {"[fitness.trail_stability]\nearly_step = 1100\n", "multiple of 250"},
        {"[fitness.floor_coverage]\ncaste = maids\n", "[caste.maids]"},
        {"[fitness]\nshape_match = 1\n", "[target.NAME]"},
        {"[target.wall]\nsize = 3 3 3\n", "needs a centre"},
        {"[fitness]\nrepair = 1\n", "needs a breach"},
    };
    tt_error error;
    tt_trial *trial = NULL;
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++)
        assert_refused(trial_try(cases[i][0], NULL, NULL, &trial, &error), cases[i][1]);
}

static void a_faulty_plugin_is_refused(UNUSED void **state)
{
    tt_error error;
    tt_trial *trial = NULL;
    tt_score faulty = counter;
    const tt_score *const list[] = {&faulty, NULL};
    faulty.name = "shade";
    assert_refused(trial_try("", list, NULL, &trial, &error), "taken");
    faulty.interval = 0;
    assert_refused(trial_try("", list, NULL, &trial, &error), "interval");
    faulty.size = offsetof(tt_score, finish);
    assert_refused(trial_try("", list, NULL, &trial, &error), "finish");
    faulty.size = 0;
    assert_refused(trial_try("", list, NULL, &trial, &error), "size");
}

static void an_older_shorter_record_works(UNUSED void **state)
{
    tt_error error;
    const size_t sizes[] = {offsetof(tt_score, progress), offsetof(tt_score, version)};
    for (size_t i = 0; i < 2; i++) {
        /* What follows its end would crash if it were called. */
        tt_score older = constant;
        older.size = sizes[i];
        memset((char *)&older + sizes[i], 1, sizeof older - sizes[i]);
        tt_trial *trial = NULL;
        assert_ok(trial_try("[fitness]\nconstant = 1\n", (const tt_score *[]){&older, NULL}, NULL,
                            &trial, &error));
        assert_true(column(trial, "fitness") == 0.25 && tt_trial_progress(trial) == 0.25);
        assert_int_equal(tt_fitness_score_version(tt_sim_config(tt_trial_sim(trial)), 0), 1);
        tt_trial_destroy(trial);
    }
}

static void a_plugin_keeps_a_name_that_a_later_score_took(UNUSED void **state)
{
    const tt_score mine = {TT_SCORE("structure", "A plug-in's own."),
                           .params = TT_TABLE(constant_params, constant_rows),
                           .finish = finish_constant};
    tt_error error;
    tt_trial *trial = NULL;
    assert_ok(trial_try("[fitness]\nstructure = 1\n", (const tt_score *[]){&mine, NULL}, NULL,
                        &trial, &error));
    assert_int_equal(tt_fitness_column_count(tt_sim_config(tt_trial_sim(trial))), 2);
    assert_true(column(trial, "fitness") == 0.25);
    tt_trial_destroy(trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(weights_make_a_mean_or_a_product),
        cmocka_unit_test(columns_are_fitness_then_scores_then_details),
        cmocka_unit_test(a_score_that_a_file_lacks_has_no_history),
        cmocka_unit_test(mistakes_are_refused_with_their_cause),
        cmocka_unit_test(a_faulty_plugin_is_refused),
        cmocka_unit_test(an_older_shorter_record_works),
        cmocka_unit_test(a_plugin_keeps_a_name_that_a_later_score_took),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
