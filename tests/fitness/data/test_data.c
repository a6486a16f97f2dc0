/* Tables of measurements, their units, and the score that compares a run with them. */
#include "fitness/data/fit.h"
#include "tests/support/trial.h"

static const tt_column columns[] = {
    {.name = "structure.top", .unit = "cells"},
    {.name = "structure.volume", .unit = "cells^3"},
    {.name = "structure.peaks", .unit = ""},
    {.name = "structure", .unit = ""},
};

static tt_scratch scratch;
static tt_data data;
static tt_error error;

/* A cell is 0.5 mm and a step 2 s. */
static tt_status read_text(const char *text)
{
    tt_arena_free(&scratch.arena);
    scratch = (tt_scratch){0};
    tt_data_def def = {"d.csv", text, strlen(text), columns, 4, false, {0.0005, 2}, 10000};
    return tt_data_read(&def, &scratch, &data, &error);
}

static void assert_point(size_t index, size_t measure, int step, double mean, double sd)
{
    tt_observable what = data.observables[data.points[index].observable];
    assert_int_equal(what.column, measure);
    assert_int_equal(what.step, step);
    assert_near(data.points[index].mean, mean, 1e-9);
    assert_near(data.points[index].sd, sd, 1e-9);
}

static void every_form_gives_the_same_points(UNUSED void **state)
{
    static const char *const forms[] = {
        "step,measure,mean,sd\n900,structure.top,4,1\n1800,structure.top,9,0.5\n"
        "1800,structure.volume,80,8\n",
        "\xEF\xBB\xBFMy ants\r\n\r\nSD;Mean;Measure;Step\r\n8;80;Structure.Volume;1800\r\n"
        "0,5;9;structure.top;1800\r\n1;4;structure.top;900\r\n;NA;structure.volume;900\r\n",
        "time (h),measure,mean,se,unit\n0.5,structure.top,2,0.5,mm\n1,structure.top,0.45,0.025,cm\n"
        "1,structure.volume,10,1,mm^3\n",
        "time_min\tstructure.top (mm)\tstructure.top sd (mm)\tstructure.volume_mm3\t"
        "sd_structure.volume\n30\t2\t0.5\t-\t\n60\t4.5\t0.25\t10\t1\n",
        "Hours,structure.top,sd,structure.volume,sd,notes\n0.5,4,1,,,dry\n1,9,0.5,80,10%,\n",
        "time,structure.top,structure.volume\n30 min,4 \u00b1 1,\n1\u00a0h,4.5 +- 0.25 mm,80+/-8\n",
        "arena,step,structure.top,structure.volume\n1,900,3,\n2,900,5,n/a\n1,1800,8.5,72\n"
        "2,1800,9.5,88\n3,1800,,\n",
        "step,measure,rep1,rep 2,rep_3\n900,structure.top,3,5,\n1800,structure.top,,9.5,8.5\n"
        "1800,structure.volume,72,NaN,88\n",
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        assert_ok(read_text(forms[i]));
        assert_int_equal(data.count, 3);
        assert_int_equal(data.note_count, 0);
        assert_point(0, 0, 900, 4, 1);
        assert_point(1, 0, 1800, 9, 0.5);
        assert_point(2, 1, 1800, 80, 8);
    }
}

static void what_is_assumed_is_told(UNUSED void **state)
{
    assert_ok(read_text("step,measure,mean,sd,n,weather\n0,structure.top,0,0,5,dry\n"
                        "10,structure.top,3,2,5,dry\n10,structure.peaks,40,,5,dry\n"));
    assert_point(0, 0, 0, 0, 2);
    assert_point(2, 2, 10, 40, 2);
    assert_int_equal(data.note_count, 3);
    assert_non_null(strstr(data.notes[0], "root of their number"));
    assert_non_null(strstr(data.notes[1], "'weather'"));
    assert_non_null(strstr(data.notes[2], "2 for structure.top, 2 for structure.peaks"));
}

static void faults_are_named_with_their_line(UNUSED void **state)
{
    static const char *const faults[][2] = {
        {"step,measure,mean,sd\n5,structure.tpo,1,1\n", "d.csv:2: 'structure.tpo' is no score or "
                                                        "detail; the nearest is 'structure.top'"},
        {"step,volume (mm3)\n5,1\n", "the nearest is 'structure.volume'"},
        {"step,measure,mean,sd\n5,structure.top,1,-1\n", "d.csv:2: an sd cannot be negative"},
        {"step,structure.top\n5,1\n6,tall\n", "d.csv:3: 'tall' in the column"},
        {"step,structure.top\n5,1 500\n", "is not a number"},
        {"step,structure.top\n5,inf\n", "is not a number"},
        {"step,structure.top\n1.5,1\n", "not a whole number"},
        {"step,structure.top\n,1\n", "needs a time"},
        {"time,structure.top\n5,1\n", "needs a unit"},
        {"time (h),structure.top\n6,1\n", "step 10800, but the run ends at step 10000"},
        {"time (s),structure.top\n100,1\n100.5,2\n", "fall in the same step"},
        {"step,structure.volume (mm)\n5,1\n", "cannot be in 'mm'; it is in cells^3"},
        {"step,time (h),structure.top\n5,1,1\n", "mean the same"},
        {"step,measure,mean,sd,se\n5,structure.top,1,2,1\n", "keep the standard error"},
        {"step,structure.top,structure.top\n5,1,2\n", "stands twice"},
        {"step,structure.top\n5,1\u00a0500\n", "no mark between thousands"},
        {"zeit,measure,mean\n5,structure.top,1\n", "'zeit' is not understood"},
        {"arena,step,structure.top\n1,5,1\n2,5,3\nMean,5,2\n", "d.csv:4: this row sums up"},
        {"step,mobility.stuck\n5,1\n", "add `mobility = 0` to [fitness]"},
        {"step,mean,sd\n5,1,1\n", "belongs to no measure"},
        {"step,measure,mean,sd\n", "holds no measurements"},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        assert_refused(read_text(faults[i][0]), faults[i][1]);
}

static void keys_are_given_in_real_units(UNUSED void **state)
{
    const tt_scale scale = {0.0005, 2};
    const unsigned both = TT_SCALE_OF_SPACE | TT_SCALE_OF_TIME;
    tt_conversion it;
    assert_true(tt_unit_real("cells^2/step", 1, scale, both, &it));
    assert_string_equal(it.unit, "mm^2/s");
    assert_near(1 / it.factor, 0.125, 1e-12);
    assert_true(tt_unit_real("steps", 9000, scale, both, &it));
    assert_string_equal(it.unit, "h");
    assert_near(9000 / it.factor, 5, 1e-12);
    assert_true(tt_unit_real("amount/step", 1, scale, both, &it));
    assert_string_equal(it.unit, "amount/s");
    assert_false(tt_unit_real("cells/step", 1, scale, TT_SCALE_OF_SPACE, &it));
    assert_false(tt_unit_real("rad", 1, scale, both, &it));
}

static void the_score_compares_each_step_with_its_own_row(UNUSED void **state)
{
    char text[] = "step,measure,mean,sd\n0,structure.volume,3,1\n5,structure.volume,8,1\n"
                  "9,structure.peak_spacing,4,1\n";
    tt_input file = {TT_DATA_FIT_FILE, {{(int)strlen(text), 1, 1}, (uint8_t *)text}};
    tt_trial *trial = NULL;
    assert_ok(trial_try("[world]\nsize = 16 16 12\nground = 4\n[fitness]\nstructure = 0\n"
                        "data_fit = 1\n",
                        NULL, &(tt_inputs){&file, 1}, &trial, &error));
    assert_near(column(trial, "misfit"), 3, 1e-12);
    BUILD(trial, x < 2 && y < 2 && z == 4);
    tt_trial_run(trial, 5);
    BUILD(trial, x < 4 && y < 4 && z == 4);
    assert_near(column(trial, "misfit"), sqrt((9 + 16) / 2.0), 1e-12);
    double before = column(trial, "fitness");
    assert_near(before, 1 / (1 + sqrt(12.5)), 1e-12);
    tt_trial_run(trial, 9);
    assert_true(column(trial, "missing") == 1 && column(trial, "fitness") == before / 2);
    tt_trial_destroy(trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_gives_the_same_points),
        cmocka_unit_test(what_is_assumed_is_told),
        cmocka_unit_test(faults_are_named_with_their_line),
        cmocka_unit_test(keys_are_given_in_real_units),
        cmocka_unit_test(the_score_compares_each_step_with_its_own_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
