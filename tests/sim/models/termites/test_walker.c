#include "tests/support/unit.h"

#include <stdlib.h>

#include "termitune/common/maths.h"
#include "tests/support/invariants.h"
#include "tests/support/world.h"

#define IDLERS "[caste.c]\npickup_chance = 0\n"

static int taxicab(int x, int y, int z)
{
    return abs(x - 16) + abs(y - 16) + abs(z - 4);
}

/* The shell is an octahedron, whose points touch only diagonally: the thinnest that seals. */
static void no_agent_crosses_a_shell_one_point_thick(UNUSED void **state)
{
    static uint8_t soil[20][32][32];
    tt_error error;
    tt_sim *sim =
        sim_make("[world]\nsize = 32 32 20\nground = 4\n" IDLERS "count = 200\nspeed = 1");
    for (int z = 0; z < 20; z++)
        for (int y = 0; y < 32; y++)
            for (int x = 0; x < 32; x++)
                soil[z][y][x] = z < 4 ? 255 : taxicab(x, y, z) == 12 ? (x % 2 ? 255 : 140) : 0;
    assert_ok(tt_sim_soil_write(sim, &(tt_grid){{32, 32, 20}, &soil[0][0][0]}, &error));
    sim_run(sim, 5);
    tt_agents_view a = tt_sim_agents(sim);
    bool inside[200];
    int insiders = 0, on_ceiling = 0, on_roof = 0;
    for (int i = 0; i < a.count; i++)
        insiders += inside[i] = taxicab(a.ax[i], a.ay[i], a.az[i]) < 12;
    for (int step = 0; step < 3000; step++) {
        tt_sim_step(sim);
        for (int i = 0; i < a.count; i++) {
            assert_true(inside[i] == (taxicab(a.ax[i], a.ay[i], a.az[i]) < 12));
            assert_true(fabsf(a.x[i] - (float)a.ax[i]) <= 1 && fabsf(a.z[i] - (float)a.az[i]) <= 1);
            on_ceiling += inside[i] && a.z[i] > 8;
            on_roof += !inside[i] && a.z[i] > 8;
        }
    }
    assert_between(insiders, 20, 180);
    assert_true(on_ceiling > 0 && on_roof > 0);
    tt_sim_destroy(sim);
}

static void agents_keep_to_floors_walls_and_ceilings(UNUSED void **state)
{
    tt_sim *sim = sim_make("[world]\nsize = 24 24 24\n[shape.cave]\nform = sphere\nmaterial = air\n"
                           "at = 12 12 10\nsize = 14 14 14\n[world]\nground = 20\n" IDLERS
                           "count = 100\nstart = 12 12 10\nstart_radius = 2");
    sim_run(sim, 1000);
    tt_agents_view a = tt_sim_agents(sim);
    int upside_down = 0;
    for (int i = 0; i < a.count; i++) {
        assert_near(sqrt(pow(a.x[i] - 12, 2) + pow(a.y[i] - 12, 2) + pow(a.z[i] - 10, 2)), 7, 0.25);
        upside_down += a.nz[i] < 0;
    }
    assert_between(upside_down, 35, 65);
    tt_sim_destroy(sim);
}

static void a_straight_walk_covers_speed_times_time(UNUSED void **state)
{
    tt_sim *sim = sim_make(IDLERS "count = 20\nturn_noise = 0\nspeed = 0.25\nstart = 32 32 8\n"
                                  "start_radius = 0\nstart_step = 10");
    sim_run(sim, 90);
    tt_agents_view a = tt_sim_agents(sim);
    for (int i = 0; i < a.count; i++) {
        assert_near(hypotf(a.x[i] - 32, a.y[i] - 32), 20, 1e-3);
        assert_near(a.z[i], 7.5, 0);
    }
    tt_sim_destroy(sim);
}

static double share_near_centre(const char *edges)
{
    tt_sim *sim = sim_make("[world]\nedges = %s\n" IDLERS "count = 1000\nturn_noise = 0.01", edges);
    sim_run(sim, 500);
    tt_agents_view a = tt_sim_agents(sim);
    int near = 0;
    for (int i = 0; i < a.count; i++)
        near += hypotf(a.x[i] - 31.5F, a.y[i] - 31.5F) < 16;
    tt_sim_destroy(sim);
    return near / 1000.0;
}

static void reflection_keeps_the_swarm_even_and_turning_to_the_centre_crowds_it(UNUSED void **state)
{
    assert_near(share_near_centre("reflect"), TT_PI * 16 * 16 / (63 * 63), 0.04);
    assert_between(share_near_centre("centre"), 0.35, 0.55);
}

static void agents_fall_when_the_soil_under_them_goes(UNUSED void **state)
{
    tt_sim *sim =
        sim_make("[shape.pit]\nmaterial = air\nat = 32 32 8\nsize = 20 20 11\nstep = 1\n" IDLERS
                 "count = 10\nstart = 32 32 8");
    sim_run(sim, 3);
    for (int i = 0; i < 10; i++)
        assert_near(tt_sim_agents(sim).z[i], 2.5, 0.01);
    assert_int_equal(tt_sim_tally(sim).falls, 10);
    tt_sim_destroy(sim);
}

static void agents_shut_in_a_pocket_or_buried_are_lifted_out(UNUSED void **state)
{
    tt_sim *sim =
        sim_make("[shape.pocket]\nmaterial = air\nat = 32 32 4\nsize = 3 3 3\n"
                 "[shape.heap]\nat = 10 10 8\nsize = 9 9 9\nstep = 1\n" IDLERS
                 "count = 5\nstart = 32 32 4\nstart_radius = 0\n"
                 "[caste.d]\npickup_chance = 0\ncount = 3\nstart = 10 10 8\nstart_radius = 1");
    sim_run(sim, 130);
    for (int i = 0; i < 8; i++)
        assert_true(tt_sim_agents(sim).z[i] > 7.4F);
    assert_int_equal(tt_sim_tally(sim).rescues, 8);
    tt_sim_destroy(sim);
}

/* How often two agents are within half a cell, and how far agents get in a step. */
static void crowd(const char *collisions, int *overlaps, double *pace)
{
    tt_sim *sim = sim_make("[world]\nsize = 24 24 12\n" IDLERS
                           "count = 60\nspeed = 0.25\ncollision_radius = 1.5\ncollisions = %s",
                           collisions);
    tt_agents_view a = tt_sim_agents(sim);
    *overlaps = 0;
    *pace = 0;
    for (int step = 0; step < 400; step++) {
        float x = a.x[step % 60], y = a.y[step % 60];
        tt_sim_step(sim);
        *pace += hypotf(a.x[step % 60] - x, a.y[step % 60] - y) / 400;
        for (int i = 0; i < a.count; i++)
            for (int j = 0; j < i; j++)
                *overlaps += hypotf(a.x[i] - a.x[j], a.y[i] - a.y[j]) < 0.5;
    }
    assert_sound(sim);
    tt_sim_destroy(sim);
}

static void collisions_keep_agents_apart_or_slow_them(UNUSED void **state)
{
    int free_overlaps = 0, overlaps = 0;
    double free_pace = 0, pace = 0;
    crowd("off", &free_overlaps, &free_pace);
    crowd("avoid", &overlaps, &pace);
    assert_true(overlaps < free_overlaps / 3);
    crowd("bounce", &overlaps, &pace);
    assert_true(overlaps < free_overlaps / 3);
    crowd("halt", &overlaps, &pace);
    assert_between(pace / free_pace, 0.2, 0.85);
}

static void agents_who_arrive_loaded_build_without_digging(UNUSED void **state)
{
    tt_sim *sim = sim_make(IDLERS "count = 10\narrives_loaded = on\nleaves_after_deposit = on\n"
                                  "entry = 5 5 ground");
    sim_run(sim, 200);
    tt_tally tally = tt_sim_tally(sim);
    assert_between((double)tally.deposits, 120, 260);
    assert_true(tally.pickups == 0 && tally.exits == tally.deposits);
    assert_sound(sim);
    tt_sim_destroy(sim);
}

static void an_exit_sends_agents_back_to_the_entry(UNUSED void **state)
{
    tt_sim *sim = sim_make(IDLERS "count = 10\nentry = 10 32 ground\nexit = 50 32 ground\n"
                                  "goal = 50 32 ground\nhoming = 0.5\narrival_radius = 1\n"
                                  "turn_noise = 0");
    sim_run(sim, 280);
    assert_int_equal(tt_sim_tally(sim).exits, 30);
    tt_sim_destroy(sim);
}

static void a_queen_sinks_with_the_soil_under_her(UNUSED void **state)
{
    tt_sim *sim = sim_make("[pheromone.q]\n[source.sinking]\npheromone = q\nat = 32 32 9\n"
                           "sinks = on\n[source.fixed]\npheromone = q\nat = 33 32 9\n"
                           "[shape.pit]\nmaterial = air\nat = 32 32 8\nsize = 8 8 7\nstep = 1");
    sim_run(sim, 2);
    assert_near(tt_sim_source(sim, 0).places[0][2], 6, 0.01);
    assert_near(tt_sim_source(sim, 1).places[0][2], 9, 0);
    tt_sim_destroy(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_agent_crosses_a_shell_one_point_thick),
        cmocka_unit_test(agents_keep_to_floors_walls_and_ceilings),
        cmocka_unit_test(a_straight_walk_covers_speed_times_time),
        cmocka_unit_test(reflection_keeps_the_swarm_even_and_turning_to_the_centre_crowds_it),
        cmocka_unit_test(agents_fall_when_the_soil_under_them_goes),
        cmocka_unit_test(agents_shut_in_a_pocket_or_buried_are_lifted_out),
        cmocka_unit_test(collisions_keep_agents_apart_or_slow_them),
        cmocka_unit_test(agents_who_arrive_loaded_build_without_digging),
        cmocka_unit_test(an_exit_sends_agents_back_to_the_entry),
        cmocka_unit_test(a_queen_sinks_with_the_soil_under_her),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
