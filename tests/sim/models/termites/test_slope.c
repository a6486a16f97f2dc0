#include "tests/support/invariants.h"
#include "tests/support/unit.h"
#include "tests/support/world.h"

/* How high climbers get on a ramp of 35 degrees, which has walls for its sides. */
static float highest_reached(int steepest_slope)
{
    tt_sim *sim = sim_make("[world]\nsize = 40 24 32\nground = 3\n[shape.ramp]\nmaterial = rock\n"
                           "at = 30 12 2\nsize = 44 12 12\nrotation = 0 -35 0\n[caste.robots]\n"
                           "count = 40\nstart = 4 12 ground\nstart_radius = 3\nclimb_empty = 1\n"
                           "pickup_chance = 0\nsteepest_slope = %d\n",
                           steepest_slope);
    tt_agents_view agents = tt_sim_agents(sim);
    float highest = 0, furthest = 0;
    for (int step = 0; step < 600; step++) {
        tt_sim_step(sim);
        for (int i = 0; i < agents.count; i++) {
            assert_true(agents.nz[i] >= cos(steepest_slope * M_PI / 180) - 1e-4);
            highest = fmaxf(highest, agents.z[i] - 2.5F);
            furthest = fmaxf(furthest, agents.x[i]);
        }
    }
    assert_true(furthest > 35);
    assert_sound(sim);
    tt_sim_destroy(sim);
    return highest;
}

static void a_ramp_is_climbed_only_by_those_who_can(UNUSED void **state)
{
    assert_true(highest_reached(0) < 0.1);
    assert_true(highest_reached(25) < 1.5);
    assert_true(highest_reached(45) > 11);
}

static void hoppers_have_no_steepest_slope(UNUSED void **state)
{
    tt_error error;
    assert_int_equal(config_try(&error, "[caste.a]\nhops = 5\nsteepest_slope = 40\n"),
                     TT_BAD_INPUT);
    assert_string_equal(error.key, "caste.a.steepest_slope");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ramp_is_climbed_only_by_those_who_can),
        cmocka_unit_test(hoppers_have_no_steepest_slope),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
