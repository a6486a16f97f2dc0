#include "termitune/sim/stress.h"
#include "tests/support/invariants.h"
#include "tests/support/trial.h"

#define WORLD "size = 40 24 36\nground = 4\n[fitness]\nstrength = 1\n"
#define BREAKS "[soil]\nbreaks = on\ninterval = 5\n"

/* An arm of 10 x 2 x 2 cells, whose root has a tension of 150, on a thick tower. */
#define GALLOWS                                                                                    \
    "[shape.tower]\nat = 8.5 11.5 11.5\nsize = 8 8 16\n"                                           \
    "[shape.arm]\nat = 17.5 11.5 16.5\nsize = 10 2 2\n"

static bool is_solid(const tt_sim *sim, int x, int y, int z)
{
    return tt_sim_soil(sim)[tt_lattice_index(tt_sim_lattice(sim), x, y, z)] >= TT_SOLID;
}

static void an_arm_falls_only_if_it_is_too_weak(UNUSED void **state)
{
    for (int strength = 140; strength <= 170; strength += 30) {
        tt_trial *trial =
            trial_make(FLAT, WORLD GALLOWS BREAKS "tensile_strength = %d\n", strength);
        const tt_sim *sim = tt_trial_sim(trial);
        bool weak = strength < 150;
        tt_trial_run(trial, 4);
        assert_true(is_solid(sim, 22, 11, 17));
        tt_trial_run(trial, 5);
        assert_sound(sim);
        assert_int_equal(is_solid(sim, 22, 11, 17), !weak);
        assert_int_equal(is_solid(sim, 20, 11, 4), weak);
        assert_true(is_solid(sim, 12, 11, 19) && column(trial, "overloaded") == 0);
        assert_between(column(trial, "fallen"), weak * 40, weak * 44);
        assert_int_equal(column(trial, "failed_at") == 5, weak);
        tt_trial_destroy(trial);
    }
}

static void a_crushed_column_spreads_into_a_heap(UNUSED void **state)
{
    tt_trial *trial = trial_make(FLAT, WORLD BREAKS "compressive_strength = 20\n"
                                                    "[shape.it]\nat = 20 12 15.5\nsize = 3 3 24\n");
    assert_near(column(trial, "compression"), 24, 0.01);
    tt_trial_run(trial, 5);
    assert_sound(tt_trial_sim(trial));
    assert_true(column(trial, "compression") < 9 && column(trial, "peak_compression") > 23.9);
    tt_trial_destroy(trial);
}

static tt_trial *busy(const char *soil)
{
    return trial_make(FLAT,
                      "size = 24 24 20\nground = 5\n[fitness]\nstrength = 1\n[caste.workers]\n"
                      "count = 60\npickup_chance = 0.1\ndeposit_chance = 0.05\nclimb_loaded = 2\n"
                      "climb_empty = -1\npellet_radius = 1.3\n%s",
                      soil);
}

static void a_swarm_in_weak_soil_loses_none_of_it(UNUSED void **state)
{
    tt_trial *trial = busy("[soil]\nbreaks = on\ninterval = 50\ntensile_strength = 8\n");
    for (int step = 50; step <= 1000; step += 50) {
        tt_trial_run(trial, step);
        assert_sound(tt_trial_sim(trial));
    }
    assert_true(column(trial, "fallen") > 50 && column(trial, "fitness") < 1);
    tt_trial_destroy(trial);
}

static void strong_soil_changes_nothing(UNUSED void **state)
{
    tt_trial *plain = busy(""), *strong = busy("[soil]\nbreaks = on\ntensile_strength = 1e6\n"
                                               "compressive_strength = 1e6\n");
    tt_trial_run(plain, 500);
    tt_trial_run(strong, 500);
    assert_null(tt_sim_breakage(tt_trial_sim(plain)));
    assert_int_equal(tt_sim_hash(tt_trial_sim(plain)), tt_sim_hash(tt_trial_sim(strong)));
    assert_true(column(plain, "peak_tension") == column(strong, "peak_tension"));
    tt_trial_destroy(plain);
    tt_trial_destroy(strong);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_arm_falls_only_if_it_is_too_weak),
        cmocka_unit_test(a_crushed_column_spreads_into_a_heap),
        cmocka_unit_test(a_swarm_in_weak_soil_loses_none_of_it),
        cmocka_unit_test(strong_soil_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
