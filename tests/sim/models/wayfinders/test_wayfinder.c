#include <stdlib.h>

#include "tests/support/invariants.h"
#include "tests/support/unit.h"
#include "tests/support/world.h"

enum { SIDE = 24, TRAIL = 0, REPELLENT = 1 };

#define ONE_CREATURE                                                                               \
    "[world]\nsize = 24 24 6\nground = 1\n"                                                        \
    "[pheromone.trail]\nphase = liquid\nvapour = 0\nevaporation = 0\n"                             \
    "[pheromone.repellent]\nphase = liquid\nvapour = 0\nevaporation = 0\n"                         \
    "[caste.c.trail]\nrole = attractant\n[caste.c.repellent]\nrole = repellent\n"                  \
    "[caste.c]\nstrategy = wayfinder\ncount = 1\nstart = 19 12 ground\nstart_radius = 0\n"         \
    "home = 2 12 ground\n"

#define U_SHAPE                                                                                    \
    "[shape.u]\nmaterial = rock\nat = 12 12 ground+1.5\nsize = 5 9 3\n"                            \
    "[shape.hollow]\nmaterial = air\nat = 13 12 ground+2\nsize = 5 7 4\n"

static float at(const tt_sim *sim, int pheromone, int x, int y)
{
    return tt_sim_pheromone_sample(sim, pheromone, (float[]){(float)x, (float)y, 1});
}

static bool stands_at(const tt_sim *sim, int x, int y)
{
    return tt_sim_agents(sim).ax[0] == x && tt_sim_agents(sim).ay[0] == y;
}

static int gates(const tt_sim *sim)
{
    int count = 0;
    for (int i = 0; i < tt_sim_marker_count(sim); i++)
        count += strcmp(tt_sim_marker(sim, i).kind, "gate") == 0;
    return count;
}

static void it_makes_a_gate_and_lays_a_trail_home(UNUSED void **state)
{
    tt_sim *sim = sim_make(ONE_CREATURE "goal = 20 12 ground\nfade = 0.5\ngate_life = 19\n");
    sim_run(sim, 1);
    assert_true(stands_at(sim, 20, 12));
    assert_int_equal(gates(sim), 1);
    sim_run(sim, 18);
    assert_true(stands_at(sim, 2, 12));
    assert_int_equal(gates(sim), 1);
    for (int x = 20; x > 2; x--)
        assert_true(at(sim, TRAIL, x, 12) == ldexpf(1, x - 20));
    assert_true(pheromone_mass(sim, REPELLENT) == 0);
    sim_run(sim, 1);
    assert_int_equal(gates(sim), 0);
    assert_sound(sim);
    tt_sim_destroy(sim);
}

static void it_follows_the_strongest_attractant(UNUSED void **state)
{
    tt_sim *sim = sim_make(ONE_CREATURE "goal = 20 12 ground\nfade = 0.05\n");
    sim_run(sim, 19 + 18);
    assert_true(stands_at(sim, 20, 12));
    assert_true(pheromone_mass(sim, REPELLENT) == 0);
    tt_sim_destroy(sim);
}

static int places_explored(const char *threshold)
{
    tt_sim *sim = sim_make(ONE_CREATURE "[caste.c.repellent]\nthreshold = %s\n", threshold);
    sim_run(sim, 500);
    assert_near(pheromone_mass(sim, REPELLENT), 500, 1e-3);
    int count = 0;
    for (int place = 0; place < SIDE * SIDE; place++)
        count += at(sim, REPELLENT, place % SIDE, place / SIDE) > 0;
    tt_sim_destroy(sim);
    return count;
}

static void repellent_drives_it_to_new_ground(UNUSED void **state)
{
    assert_true(places_explored("0.1") > 1.5 * places_explored("1000"));
}

static void the_greedy_way_home_ends_in_a_u(UNUSED void **state)
{
    tt_sim *sim = sim_make(ONE_CREATURE "goal = 20 12 ground\n" U_SHAPE);
    sim_run(sim, 200);
    assert_true(stands_at(sim, 11, 12));
    tt_sim_destroy(sim);
}

static void a_detour_leads_out_of_a_u(UNUSED void **state)
{
    tt_sim *sim = sim_make(ONE_CREATURE "goal = 20 12 ground\ndetour = 50\n" U_SHAPE);
    while (!stands_at(sim, 2, 12)) {
        sim_run(sim, 1);
        assert_in_range(tt_sim_now(sim), 0, 45);
        assert_int_equal(tt_sim_agents(sim).az[0], 1);
    }
    tt_sim_destroy(sim);
}

static void a_wall_that_vanishes_lets_it_go_on(UNUSED void **state)
{
    tt_sim *sim = sim_make(ONE_CREATURE "goal = 20 12 ground\n" U_SHAPE
                                        "[shape.gone]\nmaterial = air\nat = 12 12 ground+2\n"
                                        "size = 9 11 4\nstep = 50\n");
    sim_run(sim, 59);
    assert_true(stands_at(sim, 2, 12));
    tt_sim_destroy(sim);
}

static void none_slips_through_a_diagonal_wall(UNUSED void **state)
{
    tt_error error;
    tt_sim *sim = sim_make(ONE_CREATURE "count = 30\ngoal = 3 20 ground\n");
    tt_grid soil = {{SIDE, SIDE, 6}, calloc(6, (size_t)SIDE * SIDE)};
    for (int i = 0; i < 4 * SIDE * SIDE; i++)
        soil.values[i] = i < SIDE * SIDE || i % SIDE == i / SIDE % SIDE ? 255 : 0;
    assert_ok(tt_sim_soil_write(sim, &soil, &error));
    sim_run(sim, 300);
    for (int i = 0; i < 30; i++)
        assert_true(tt_sim_agents(sim).ax[i] > tt_sim_agents(sim).ay[i]);
    free(soil.values);
    tt_sim_destroy(sim);
}

static void home_and_goal_may_vanish(UNUSED void **state)
{
    tt_error error;
    tt_sim *sim = sim_make(ONE_CREATURE "goal = 20 12 ground\ngate_life = 9\n");
    sim_run(sim, 3);
    assert_ok(tt_sim_set(sim, "caste.c.home", "none", &error));
    assert_ok(tt_sim_set(sim, "caste.c.goal", "none", &error));
    sim_run(sim, 50);
    assert_true(pheromone_mass(sim, TRAIL) == 2);
    assert_int_equal(tt_sim_marker_count(sim), 0);
    tt_sim_destroy(sim);
}

static void two_pheromones_in_one_role_are_refused(UNUSED void **state)
{
    tt_error error;
    assert_refused(config_try(&error, ONE_CREATURE "[caste.c.repellent]\nrole = attractant\n"),
                   "[caste.c.trail] has this role");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_makes_a_gate_and_lays_a_trail_home),
        cmocka_unit_test(it_follows_the_strongest_attractant),
        cmocka_unit_test(repellent_drives_it_to_new_ground),
        cmocka_unit_test(the_greedy_way_home_ends_in_a_u),
        cmocka_unit_test(a_detour_leads_out_of_a_u),
        cmocka_unit_test(a_wall_that_vanishes_lets_it_go_on),
        cmocka_unit_test(none_slips_through_a_diagonal_wall),
        cmocka_unit_test(home_and_goal_may_vanish),
        cmocka_unit_test(two_pheromones_in_one_role_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
