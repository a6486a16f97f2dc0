/* The stresses against beam theory, and the score's stages. */
#include <stdlib.h>

#include "tests/support/trial.h"

#define BOX(x0, x1, y0, y1, h0, h1) (within(x, x0, x1) && within(y, y0, y1) && h > (h0) && h < (h1))

/* A face of rock at x = 7.5, to hold cantilevers. */
#define CLIFF "[shape.cliff]\nmaterial = rock\nat = 4.5 30 24\nsize = 6 30 40\n"

static tt_trial *loaded(ground on, const char *more)
{
    return trial_make(on, "[fitness]\nstrength = 1\n%s", more);
}

static void assert_within(double value, double wanted, double share)
{
    assert_near(value, wanted, wanted * share);
}

static void a_column_bears_its_height(UNUSED void **state)
{
    for (int width = 1; width <= 9; width += 4) {
        tt_trial *trial = loaded(FLAT, "");
        BUILD(trial, BOX(10, 9 + width, 10, 9 + width, 0, 30));
        assert_within(column(trial, "compression"), 30, 1e-3);
        assert_near(column(trial, "tension"), 0, 0.01);
        assert_true(column(trial, "fitness") == 1);
        tt_trial_destroy(trial);
    }
}

static void a_hanging_rod_is_pulled_by_its_length(UNUSED void **state)
{
    tt_trial *trial =
        loaded(FLAT, "[shape.roof]\nmaterial = rock\nat = 20 20 42.5\nsize = 9 9 4\n");
    BUILD(trial, within(x, 19, 21) && within(y, 19, 21) && within(z, 21, 40));
    assert_within(column(trial, "tension"), 20, 1e-3);
    assert_near(column(trial, "compression"), 0, 0.01);
    tt_trial_destroy(trial);
}

static float tension_at(tt_trial *trial, int x, int y, int z)
{
    static float values[48][64][64];
    tt_trial_scalar_read(trial, 0, &values[0][0][0]);
    return values[z][y][x];
}

/* M / W = (L^2 t / 2) / (t^2 / 6). The clamp stops a deep beam's section from warping, which raises
 * the stress at its edge; beam theory holds further out. */
static void a_cantilever_bends_as_a_beam(UNUSED void **state)
{
    static const struct {
        int length, depth, width;
    } beams[] = {{8, 1, 1}, {40, 1, 1}, {16, 2, 3}, {24, 4, 4}, {48, 6, 2}};
    for (size_t i = 0; i < sizeof beams / sizeof beams[0]; i++) {
        int length = beams[i].length, depth = beams[i].depth;
        double at_root = 3.0 * length * length / depth;
        tt_trial *trial = loaded(FLAT, CLIFF);
        BUILD(trial, within(x, 8, 7 + length) && within(y, 30, 29 + beams[i].width) &&
                         within(z, 31 - depth, 30));
        assert_within(column(trial, "tension"), at_root, depth == 1 ? 0.001 : 0.07);
        assert_within(tension_at(trial, 8 + length / 2, 30, 30), at_root / 4, 0.005);
        assert_within(column(trial, "compression"), column(trial, "tension"), 1e-3);
        assert_true(column(trial, "worst_x") == 8);
        tt_trial_destroy(trial);
    }
}

/* Statics alone do not give this one: the ends take w L^2 / 12 only if the stiffnesses are right.
 */
static void a_beam_clamped_at_both_ends_shares_its_moment(UNUSED void **state)
{
    tt_trial *trial =
        loaded(FLAT, CLIFF "[shape.far]\nmaterial = rock\nat = 50.5 30 24\nsize = 6 30 40\n");
    BUILD(trial, BOX(8, 47, 30, 31, 20, 22));
    assert_within(column(trial, "tension"), 40.0 * 40 / (2 * 2), 0.04);
    tt_trial_destroy(trial);
}

/* The distance from a catenary that spans 20 cells between the middles of its feet. */
static double from_catenary(double x, double h)
{
    double least = INFINITY;
    for (int i = -120; i <= 120 && fabs(x) < 14 && h < 18; i++) {
        double u = i / 10.0;
        least = fmin(least, norm(x - u, h - 5 * (cosh(2) - cosh(u / 5)), 0));
    }
    return least;
}

static void a_catenary_has_less_tension_than_a_lintel(UNUSED void **state)
{
    tt_trial *arch = loaded(FLAT, ""), *lintel = loaded(FLAT, "");
    BUILD(arch, within(y, 30, 33) && h > 0 && from_catenary(x - 31.5, h) < 1.6);
    BUILD(lintel, BOX(20, 43, 30, 33, 0, 15) && !BOX(23, 40, 0, 63, 0, 12));
    assert_true(column(arch, "tension") < column(lintel, "tension") / 5);
    assert_true(column(arch, "tension") < column(arch, "compression") / 3);
    tt_trial_destroy(arch);
    tt_trial_destroy(lintel);
}

/* The experiment `arch` has such soil, and says that no lintel would do. */
static void a_lintel_of_16_cells_needs_more_than_14(UNUSED void **state)
{
    for (int depth = 1; depth <= 19; depth += 2)
        for (int pier = 4; pier <= 16; pier *= 2) {
            tt_trial *trial = loaded(FLAT, "[world]\nsize = 52 4 28\nground = 2\n");
            BUILD(trial, BOX(18 - pier, 33 + pier, 1, 1, 0, 2 + depth) && !BOX(18, 33, 1, 1, 0, 2));
            assert_true(column(trial, "tension") > (depth <= 3 ? 27.5 : 14.5));
            tt_trial_destroy(trial);
        }
}

static void stresses_do_not_depend_on_place_or_direction(UNUSED void **state)
{
    tt_trial *first = loaded(FLAT, ""), *turned = loaded(FLAT, "");
    BUILD(first, BOX(2, 4, 2, 3, 0, 9) || BOX(2, 12, 2, 3, 7, 9) || BOX(12, 12, 2, 9, 8, 9));
    BUILD(turned,
          BOX(58, 59, 41, 43, 0, 9) || BOX(58, 59, 41, 51, 7, 9) || BOX(52, 59, 51, 51, 8, 9));
    assert_within(column(turned, "tension"), column(first, "tension"), 1e-4);
    assert_within(column(turned, "compression"), column(first, "compression"), 1e-4);
    tt_trial_destroy(first);
    tt_trial_destroy(turned);
}

static void soil_that_hangs_by_an_edge_does_not_stand(UNUSED void **state)
{
    tt_trial *trial = loaded(FLAT, "");
    BUILD(trial, BOX(10, 11, 10, 11, 0, 5) || BOX(12, 13, 10, 11, 5, 7));
    assert_true(column(trial, "fitness") == 0 && column(trial, "overloaded") == 8);
    assert_true(column(trial, "worst_x") == 12);
    tt_trial_destroy(trial);
}

static void undermined_ground_is_no_foundation(UNUSED void **state)
{
    tt_trial *trial = loaded(FLAT, "");
    BUILD(trial, BOX(29, 31, 29, 31, 0, 20));
    assert_true(column(trial, "fitness") == 1);
    DIG(trial, BOX(20, 40, 20, 40, -3, -1));
    assert_true(column(trial, "fitness") < 0.5);
    tt_trial_destroy(trial);
}

static void a_stage_that_failed_is_remembered(void **state)
{
    tt_trial *trial = loaded(GROUND(state), "[soil]\ntensile_strength = 90\ninterval = 10\n");
    char words[TT_VERDICT_MAX];
    BUILD(trial, (within(x, 10, 13) || within(x, 26, 29)) && within(y, 10, 11) && h > 0 && z <= 30);
    tt_trial_run(trial, 15);
    assert_int_equal(tt_trial_verdict(trial, 0, words), TT_AIM_MET);
    BUILD(trial, within(x, 14, 23) && within(y, 10, 11) && within(z, 29, 30));
    double half = column(trial, "tension");
    assert_int_equal(tt_trial_verdict(trial, 0, words), TT_AIM_MISSED);
    assert_non_null(strstr(words, "the tension is"));
    tt_trial_run(trial, 25);
    BUILD(trial, within(x, 24, 25) && within(y, 10, 11) && within(z, 29, 30));
    assert_true(column(trial, "usage") < 1 && column(trial, "failed_at") == 20);
    assert_true(column(trial, "peak_tension") == half);
    assert_within(column(trial, "fitness"), 90 / half, 1e-9);
    assert_int_equal(tt_trial_verdict(trial, 0, words), TT_AIM_MISSED);
    assert_non_null(strstr(words, "step 20"));
    tt_trial_set_known(trial, 0);
    assert_true(column(trial, "fitness") == 1 && isnan(column(trial, "peak_tension")));
    tt_trial_destroy(trial);
}

static void the_scalar_has_the_stress_of_each_built_point(UNUSED void **state)
{
    tt_trial *trial = loaded(FLAT, "[world]\nsize = 8 8 20\nground = 4\n");
    float values[20][8][8];
    BUILD(trial, BOX(3, 3, 5, 5, 0, 10));
    assert_string_equal(tt_trial_scalar(trial, 1).name, "strength.compression");
    tt_trial_scalar_read(trial, 1, &values[0][0][0]);
    for (int z = 4; z < 14; z++)
        assert_near(values[z][5][3], 14 - z, 1e-3);
    assert_true(isnan(values[3][5][3]) && isnan(values[14][5][3]) && isnan(values[8][3][5]));
    tt_trial_destroy(trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_column_bears_its_height),
        cmocka_unit_test(a_hanging_rod_is_pulled_by_its_length),
        cmocka_unit_test(a_cantilever_bends_as_a_beam),
        cmocka_unit_test(a_beam_clamped_at_both_ends_shares_its_moment),
        cmocka_unit_test(a_catenary_has_less_tension_than_a_lintel),
        cmocka_unit_test(a_lintel_of_16_cells_needs_more_than_14),
        cmocka_unit_test(stresses_do_not_depend_on_place_or_direction),
        cmocka_unit_test(soil_that_hangs_by_an_edge_does_not_stand),
        cmocka_unit_test(undermined_ground_is_no_foundation),
        ON_BOTH(a_stage_that_failed_is_remembered),
        cmocka_unit_test(the_scalar_has_the_stress_of_each_built_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
