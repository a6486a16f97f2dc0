/* Walkers that hop from point to point, and pellets that are whole points. */
#include "tests/support/unit.h"

#include "tests/support/invariants.h"
#include "tests/support/world.h"

static void hops_on_a_floor_are_a_random_walk(UNUSED void **state)
{
    enum { COUNT = 2001, HOPS = 60 };
    tt_sim *sim = sim_make("[world]\nsize = 81 81 8\nground = 3\n[caste.c]\ncount = %d\n"
                           "pickup_chance = 0\nhops = %d\nstart = 40 40 ground\nstart_radius = 0\n",
                           COUNT, HOPS);
    tt_sim_step(sim);
    tt_agents_view a = tt_sim_agents(sim);
    double x = 0, squares = 0;
    for (int i = 0; i < COUNT; i++) {
        assert_true(a.az[i] == 3 && a.z[i] == 2.5F && a.nz[i] == 1);
        x += (a.ax[i] - 40.0) / COUNT;
        squares += (pow(a.ax[i] - 40, 2) + pow(a.ay[i] - 40, 2)) / COUNT;
    }
    /* Four of the six tries succeed. */
    assert_near(x, 0, 0.3);
    assert_near(squares, HOPS * 4 / 6.0, 2.5);
    tt_sim_destroy(sim);
}

static void whole_pellets_keep_the_soil_whole_and_sound(UNUSED void **state)
{
    tt_sim *sim = sim_make("[world]\nsize = 12 9 9\nground = 4\n[caste.c]\ncount = 23\n"
                           "pickup_chance = 0.2\nhops = 30\npellet_form = cell\n");
    const tt_lattice *lattice = tt_sim_lattice(sim);
    for (int round = 0; round < 20; round++) {
        sim_run(sim, 50);
        assert_sound(sim);
    }
    assert_true(tt_sim_tally(sim).deposits > 200);
    for (int i = 0; i < 12 * 9 * 9; i++)
        assert_int_equal(
            tt_sim_soil(sim)[tt_lattice_index(lattice, i % 12, i / 12 % 9, i / 108)] % 255, 0);
    tt_sim_destroy(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hops_on_a_floor_are_a_random_walk),
        cmocka_unit_test(whole_pellets_keep_the_soil_whole_and_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
