#include "termitune/common/maths.h"
#include "tests/support/invariants.h"
#include "tests/support/unit.h"
#include "tests/support/world.h"

#define BOIDS                                                                                      \
    "[world]\nsize = 48 48 24\nground = 2\n"                                                       \
    "[caste.boids]\nstrategy = boid\ncount = 30\nstart = 8 24 20\nstart_radius = 2\n"

/* A point that splits the swarm by thirds, two arms, and one where they meet again. */
#define DIAMOND                                                                                    \
    BOIDS "first_point = fork\ndrop_size = 0\n"                                                    \
          "[point.fork]\nat = 10 24 20\nnext = north\nshare = 0.33\nrest = south\n"                \
          "[point.north]\nat = 20 40 20\nnext = join\ndrop_size = 1.5\n"                           \
          "[point.south]\nat = 20 14 20\nnext = join\n"                                            \
          "[point.join]\nat = 32 24 20\ngather = 2\nnext = end\ndrop_size = 0\n"                   \
          "[point.end]\nat = 42 24 20\n"

/* The soil that was dropped on a column, in cells. */
static double pile(const tt_sim *sim, int x, int y)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    double sum = 0;
    for (int z = 0; z < lattice->nz; z++) {
        int index = tt_lattice_index(lattice, x, y, z);
        sum += tt_sim_soil(sim)[index] - tt_sim_first_soil(sim)[index];
    }
    return sum / TT_PELLET;
}

static int members(const tt_sim *sim, int group)
{
    tt_agents_view agents = tt_sim_agents(sim);
    int count = 0;
    for (int i = 0; i < agents.count; i++)
        count += agents.group[i] == group;
    return count;
}

static double mean_x(const tt_sim *sim, int group)
{
    tt_agents_view agents = tt_sim_agents(sim);
    double sum = 0;
    for (int i = 0; i < agents.count; i++)
        sum += agents.group[i] == group ? agents.x[i] : 0;
    return sum / members(sim, group);
}

static tt_sim *one_drop(const char *settings)
{
    tt_sim *sim = sim_make(BOIDS "count = 1\nstart = 10.25 21 20\nstart_radius = 0\nspeed = 0\n"
                                 "drop_interval = 1\n%s",
                           settings);
    sim_run(sim, 1);
    assert_sound(sim);
    return sim;
}

static void a_cube_lands_under_its_agent(UNUSED void **state)
{
    tt_sim *sim = one_drop("drop_size = 3\n");
    assert_int_equal(tt_sim_tally(sim).soil_added, 27 * TT_PELLET);
    assert_near(pile(sim, 10, 21), 3, 0.01);
    assert_near(pile(sim, 9, 20), 2.25, 0.01);
    assert_near(pile(sim, 12, 22), 0.75, 0.01);
    assert_true(pile(sim, 10, 23) == 0);
    int top = tt_lattice_index(tt_sim_lattice(sim), 10, 21, 4);
    assert_int_equal(tt_sim_placed_at(sim)[top], 1);
    assert_int_equal(tt_sim_placed_by(sim)[top], 1);
    tt_sim_destroy(sim);
}

static void a_snapped_cube_fills_a_cell_of_the_grid(UNUSED void **state)
{
    tt_sim *sim = one_drop("drop_size = 3\nsnap = on\n");
    for (int y = 19; y < 26; y++)
        for (int x = 7; x < 14; x++)
            assert_true(pile(sim, x, y) == (x / 3 == 3 && y / 3 == 7 ? 3 : 0));
    tt_sim_destroy(sim);
}

static void drops_come_at_the_interval_after_the_warm_up(UNUSED void **state)
{
    tt_sim *sim = sim_make(BOIDS "drop_interval = 8\ndrop_size = 0.25\n[world]\nwarmup = 16\n");
    sim_run(sim, 96);
    assert_int_equal(tt_sim_tally(sim).deposits, 30 * 10);
    tt_sim_destroy(sim);
}

static void speed_and_acceleration_are_limited(UNUSED void **state)
{
    tt_sim *sim = sim_make(BOIDS "first_point = far\nspeed = 0.5\nmax_acceleration = 0.02\n"
                                 "agility = 1\ndrop_size = 0\nstart = 8 24 12\n"
                                 "[point.far]\nat = 40 24 12\n");
    tt_agents_view a = tt_sim_agents(sim);
    double fastest = 0, last[3] = {0};
    for (int step = 0; step < 60; step++) {
        const double before[3] = {a.x[0], a.y[0], a.z[0]};
        sim_run(sim, 1);
        const double v[3] = {a.x[0] - before[0], a.y[0] - before[1], a.z[0] - before[2]};
        assert_between(hypot(hypot(v[0] - last[0], v[1] - last[1]), v[2] - last[2]), 0, 0.0201);
        fastest = TT_MAX(fastest, hypot(hypot(v[0], v[1]), v[2]));
        memcpy(last, v, sizeof last);
    }
    assert_near(fastest, 0.5, 1e-4);
    tt_sim_destroy(sim);
}

/* The root mean square distance of the dropped soil from a point at which the swarm stays. */
static double spread(double cohesion, double target, uint32_t seed)
{
    tt_config *config = config_make(BOIDS "start = 24 24 20\nfirst_point = here\ndrop_size = 0.5\n"
                                          "separation_urge = 4\nseparation_radius = 4\n"
                                          "cohesion_urge = %g\ntarget_urge = %g\n"
                                          "[point.here]\nat = 24 24 20\n",
                                    cohesion, target);
    tt_sim_def def = tt_sim_def_default(config);
    def.seed = seed;
    tt_sim *sim = sim_from(def);
    sim_run(sim, 200);
    double mass = 0, moment = 0;
    for (int y = 0; y < 48; y++)
        for (int x = 0; x < 48; x++) {
            mass += pile(sim, x, y);
            moment += pile(sim, x, y) * ((x - 24) * (x - 24) + (y - 24) * (y - 24));
        }
    tt_sim_destroy(sim);
    tt_config_destroy(config);
    return sqrt(moment / mass);
}

static void cohesion_and_the_target_urge_each_narrow_the_deposits(UNUSED void **state)
{
    for (uint32_t seed = 1; seed <= 3; seed++) {
        double weak = spread(1.25, 2, seed);
        assert_between(spread(8, 2, seed), 0, 0.7 * weak);
        assert_between(spread(1.25, 6, seed), 0, 0.7 * weak);
    }
}

static void a_swarm_splits_takes_settings_and_merges(UNUSED void **state)
{
    tt_sim *sim = sim_make(DIAMOND);
    sim_run(sim, 30);
    assert_int_equal(members(sim, 1), 10);
    assert_int_equal(members(sim, 2), 20);
    assert_int_equal(tt_sim_tally(sim).deposits, 0);
    while (members(sim, 1) && members(sim, 2)) {
        /* Whichever comes first waits for the other. */
        assert_between(TT_MAX(mean_x(sim, 1), mean_x(sim, 2)), 0, 37);
        assert_in_range(tt_sim_now(sim), 0, 400);
        sim_run(sim, 1);
    }
    sim_run(sim, 100);
    assert_near(mean_x(sim, tt_sim_agents(sim).group[0]), 42, 4);
    int by[3] = {0};
    const tt_lattice *lattice = tt_sim_lattice(sim);
    for (int i = 0; i < lattice->plane * lattice->nz; i++)
        by[tt_sim_placed_by(sim)[i]]++;
    assert_true(by[1] > 20 && by[2] == 0);
    assert_sound(sim);
    tt_sim_destroy(sim);
}

static void those_left_behind_go_once_they_have_a_point(UNUSED void **state)
{
    tt_error error;
    tt_sim *sim = sim_make(BOIDS "first_point = a\ndrop_size = 0\n[point.a]\nat = 8 24 20\n"
                                 "stay = 20\nnext = b\nshare = 0.5\n[point.b]\nat = 30 24 20\n");
    sim_run(sim, 20);
    assert_int_equal(members(sim, 1), 30);
    sim_run(sim, 130);
    assert_int_equal(members(sim, 2), 15);
    assert_near(mean_x(sim, 1), 30, 4);
    assert_near(mean_x(sim, 2), 8, 4);
    assert_string_equal(tt_sim_marker(sim, tt_sim_marker_count(sim) - 1).leads, "point.a.rest");
    assert_ok(tt_sim_set(sim, "point.a.rest", "b", &error));
    sim_run(sim, 150);
    assert_int_equal(members(sim, 1), 30);
    tt_sim_destroy(sim);
}

static void a_swarm_that_turns_slowly_still_gets_past_its_points(UNUSED void **state)
{
    tt_sim *sim = sim_make(DIAMOND "[caste.boids]\nagility = 0.005\nspeed = 0.5\ntarget_urge = 3\n"
                                   "[point.north]\nradius = 0.1\n[point.south]\nradius = 0.1\n");
    sim_run(sim, 30);
    assert_int_equal(members(sim, 1), 10);
    sim_run(sim, 400);
    assert_int_equal(TT_MAX(members(sim, 1), members(sim, 2)), 30);
    tt_sim_destroy(sim);
}

static void endless_splits_and_full_worlds_stay_sound(UNUSED void **state)
{
    tt_config *config =
        config_make(BOIDS "count = 700\nfirst_point = a\ndrop_size = 5\ndrop_interval = 300\n"
                          "breakdown = 0.001\n[world]\nroughness = 1\n"
                          "[point.a]\nat = 1 1 2\nradius = 99\nnext = b\nshare = 0.5\nrest = c\n"
                          "[point.b]\nat = 0 47 23\nradius = 99\nnext = c\nshare = 0.5\nrest = a\n"
                          "[point.c]\nat = 47 0 0\nradius = 99\nnext = a\nshare = 0.5\nrest = b\n");
    tt_sim_def def = tt_sim_def_default(config);
    tt_sim *one = sim_from(def);
    def.threads = 2;
    tt_sim *two = sim_from(def);
    sim_run(one, 60);
    sim_run(two, 60);
    assert_int_equal(members(one, 0), 0);
    assert_true(members(one, 255) > 0);
    assert_sound(one);
    assert_int_equal(tt_sim_hash(one), tt_sim_hash(two));
    tt_sim_destroy(one);
    tt_sim_destroy(two);
    tt_config_destroy(config);
}

static void a_broken_graph_is_refused(UNUSED void **state)
{
    tt_error error;
    assert_refused(config_try(&error, BOIDS "first_point = a\n"), "no section [point.a]");
    assert_refused(config_try(&error, DIAMOND "rest = b\n"), "point.end.rest");
    assert_refused(config_try(&error, DIAMOND "next = end\n"), "cannot lead to itself");
    assert_refused(config_try(&error, DIAMOND "at = 60 1 1\n"), "outside the world");
    assert_refused(config_try(&error, DIAMOND "[point.new]\nstay = 1\n"), "point.new.at");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cube_lands_under_its_agent),
        cmocka_unit_test(a_snapped_cube_fills_a_cell_of_the_grid),
        cmocka_unit_test(drops_come_at_the_interval_after_the_warm_up),
        cmocka_unit_test(speed_and_acceleration_are_limited),
        cmocka_unit_test(cohesion_and_the_target_urge_each_narrow_the_deposits),
        cmocka_unit_test(a_swarm_splits_takes_settings_and_merges),
        cmocka_unit_test(those_left_behind_go_once_they_have_a_point),
        cmocka_unit_test(a_swarm_that_turns_slowly_still_gets_past_its_points),
        cmocka_unit_test(endless_splits_and_full_worlds_stay_sound),
        cmocka_unit_test(a_broken_graph_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
