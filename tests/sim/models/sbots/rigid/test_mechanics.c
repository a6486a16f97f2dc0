#include <pthread.h>

#include "tests/sim/models/sbots/rigid/rigging.h"
#include "tests/support/allocations.h"

static void every_level_drives_and_turns_as_its_treels_say(UNUSED void **state)
{
    for (int level = 0; level < TT_LEVELS; level++) {
        tt_sim *sim = yard(1, level, "");
        stand(sim, 0, 0.5, 0.5, 0);
        command(sim, 20, (tt_s_bot_actuators){.left = 0.1, .right = 0.1});
        assert_near(place_of(sim, 0).x, 0.7, 0.01);
        assert_near(place_of(sim, 0).y, 0.5, 0.01);
        assert_near(tt_sim_agents(sim).z[0], 9.5, 0.06);
        command(sim, 15, (tt_s_bot_actuators){.left = -0.05, .right = 0.05, .turret = -1});
        assert_near(atan2f(tt_sim_agents(sim).hy[0], tt_sim_agents(sim).hx[0]), 1.5, 0.2);
        assert_near(readings(sim, 0).turret, -1.5, 0.03);
        tt_sim_destroy(sim);
    }
}

static void a_fall_takes_the_time_that_gravity_says(UNUSED void **state)
{
    tt_sim *sim = yard(1, TT_DETAILED, GAP "[rigid]\ngravity = 1\nsubstep = 0.002\n");
    stand(sim, 0, 1.1, 0.5, 0);
    double start = place_of(sim, 0).z;
    sim_run(sim, 5);
    assert_near(start - place_of(sim, 0).z, 0.5 * 0.5 * 0.5, 0.001);
    sim_run(sim, 10);
    assert_near(tt_sim_agents(sim).z[0], 0.5, 0.06);
    tt_sim_destroy(sim);
}

static void walls_and_high_steps_stop_it(UNUSED void **state)
{
    tt_sim *sim = yard(1, TT_SWITCHING, "[shape.shelf]\nat = 40 25 12\nsize = 21 60 9\n");
    stand(sim, 0, 0.3, 0.5, 0);
    command(sim, 30, (tt_s_bot_actuators){.left = 0.1, .right = 0.1});
    /* The step's face is at 0.59. Pushing against it tips the robot back a little. */
    assert_between(place_of(sim, 0).x, 0.51, 0.55);
    command(sim, 70, (tt_s_bot_actuators){.left = -0.1, .right = -0.1});
    assert_near(place_of(sim, 0).x, 0.05, 0.015);
    tt_sim_destroy(sim);
}

static void it_follows_rough_ground(UNUSED void **state)
{
    tt_sim *sim = yard(1, TT_SWITCHING, "start = 50 25 ground\n[world]\nroughness = 3\n");
    double steepest = 0;
    for (int step = 0; step < 40; step++) {
        command(sim, 1, (tt_s_bot_actuators){.left = 0.06, .right = 0.1});
        tt_agents_view agents = tt_sim_agents(sim);
        if (step > 3)
            assert_near(agents.z[0], tt_sim_ground(sim, agents.x[0], agents.y[0]), 0.3);
        steepest = fmax(steepest, fabs(readings(sim, 0).pitch));
    }
    assert_between(steepest, 0.05, 0.5);
    assert_int_equal(bot_of(sim, 0)->state->steps_at[TT_MEDIUM], 40);
    tt_sim_destroy(sim);
}

static void a_grip_tows_until_it_is_released(UNUSED void **state)
{
    for (int level = 0; level <= TT_SWITCHING; level++) {
        tt_sim *sim = yard(2, level, "");
        stand(sim, 0, 0.5, 0.5, 0);
        stand(sim, 1, 0.7, 0.5, 0);
        command(sim, 1, (tt_s_bot_actuators){.grip = {1}});
        assert_false(readings(sim, 0).holding[0] || readings(sim, 0).barrier[0]);
        stand(sim, 1, 0.625, 0.5, 0);
        assert_true(readings(sim, 0).barrier[0]);
        for (int step = 0; step < 20; step++) {
            bot_of(sim, 1)->wish = (tt_s_bot_actuators){.left = 0.1, .right = 0.1};
            command(sim, 1, (tt_s_bot_actuators){.grip = {1}});
        }
        /* The one that brakes is pulled forward, and holds the other back. */
        assert_near(place_of(sim, 1).x - place_of(sim, 0).x, 0.125, 0.005);
        assert_int_equal(tt_sim_marker_count(sim), 1);
        assert_string_equal(tt_sim_marker(sim, 0).kind, "grip");
        if (level != TT_FAST)
            assert_between(readings(sim, 0).traction[0], 1, 0.66 * 9.81);
        bot_of(sim, 1)->wish = (tt_s_bot_actuators){.left = 0.2, .right = 0.2};
        sim_run(sim, 1);
        assert_between(place_of(sim, 1).x - place_of(sim, 0).x, 0.135, 0.15);
        assert_int_equal(tt_sim_marker_count(sim), 0);
        tt_sim_destroy(sim);
    }
}

static void the_side_arm_reaches_out_and_draws_in(UNUSED void **state)
{
    tt_sim *sim = yard(2, TT_SWITCHING, "[rigid]\nfriction = 0.1\n");
    stand(sim, 0, 0.5, 0.5, 0);
    stand(sim, 1, 0.5, 0.68, TT_PI / 2);
    command(sim, 12, (tt_s_bot_actuators){.arm = {0, 0.05}});
    assert_near(readings(sim, 0).arm[TT_S_BOT_SIDE], 0.05, 0.001);
    command(sim, 20, (tt_s_bot_actuators){.grip = {0, 1}});
    assert_near(tt_bot_distance(bot_of(sim, 0), bot_of(sim, 1)), 0.13, 0.005);
    tt_sim_destroy(sim);

    sim = yard(2, TT_DETAILED, "front_arm = off\nside_arm = off\n");
    stand(sim, 0, 0.5, 0.5, 0);
    stand(sim, 1, 0.625, 0.5, 0);
    command(sim, 2, (tt_s_bot_actuators){.grip = {1, 1}});
    assert_int_equal(tt_sim_marker_count(sim), 0);
    tt_sim_destroy(sim);
}

/* A chain of four whose first robot is over the gap; returns how far that one has sunk. */
static double sag(const char *keys, int levels[4])
{
    tt_sim *sim = yard(4, TT_SWITCHING, keys);
    for (int i = 0; i < 4; i++)
        stand(sim, i, 1.08 - 0.13 * i, 0.5, 0);
    for (int step = 0; step < 10; step++) {
        for (int i = 1; i < 4; i++)
            bot_of(sim, i)->wish.grip[0] = 1;
        tt_sim_step(sim);
    }
    for (int i = 0; i < 4; i++)
        levels[i] = bot_of(sim, i)->state->level;
    double sunk = place_of(sim, 3).z - place_of(sim, 0).z;
    tt_sim_destroy(sim);
    return sunk;
}

static void an_arm_bears_a_robot_if_it_is_strong_enough(UNUSED void **state)
{
    int levels[4];
    /* It swings down until its wheels meet the side of the gap. */
    assert_between(sag("arm_torque = 0.4\n" GAP, levels), 0.02, 0.2);
    assert_between(sag("arm_torque = 0.8\n" GAP, levels), 0, 0.012);
    assert_true(levels[0] == TT_DETAILED && levels[1] == TT_DETAILED && levels[3] == TT_MEDIUM);
    assert_near(sag("", levels), 0, 0.001);
    assert_true(levels[0] == TT_SIMPLE && levels[3] == TT_SIMPLE);
}

static void switching_is_cheap_on_a_plane_and_detailed_at_an_edge(UNUSED void **state)
{
    tt_sim *sim = yard(1, TT_SWITCHING, GAP);
    stand(sim, 0, 0.7, 0.5, 0);
    for (int step = 0; step < 28; step++) {
        double x = place_of(sim, 0).x;
        command(sim, 1, (tt_s_bot_actuators){.left = 0.1, .right = 0.1});
        if (x < 0.9 || x > 0.93)
            assert_int_equal(bot_of(sim, 0)->state->level, x < 0.9 ? TT_FAST : TT_DETAILED);
    }
    assert_near(place_of(sim, 0).x, 0.98, 0.01);
    tt_sim_destroy(sim);
}

static double wild(tt_random *random)
{
    static const double values[] = {0, 0.1, -0.1, 0.5, -3, 1e300, -INFINITY, NAN};
    return values[tt_random_below(random, TT_COUNT(values))];
}

/* ODE would abort on a number that is not finite. */
static void no_command_and_no_crush_breaks_the_numbers(UNUSED void **state)
{
    static const char *const worlds[] = {
        GAP "[rigid]\ngravity = 30\nfriction = 10\nsubstep = 0.025\niterations = 5\n",
        ("speed = 0.5\nacceleration = 100\nwheel_torque = 10\n"
         "turret_torque = 10\narm_torque = 10\n[rigid]\ngravity = 0\n"),
        "[world]\nroughness = 20\n[shape.slide]\nat = 50 25 10\nsize = 30 30 40\nstep = 10\n"};
    for (uint32_t trial = 0; trial < 15; trial++) {
        tt_sim *sim = yard(6, (int)trial % 5, worlds[trial % 3]);
        tt_random random = tt_random_make(1, 2, trial, 0);
        for (int i = 0; i < 6; i++)
            stand(sim, i, 1 + 0.12 * (i % 3), 0.5, 2.0 * i);
        for (int step = 0; step < 40; step++) {
            for (int i = 0; i < 6; i++) {
                tt_s_bot_actuators *wish = &bot_of(sim, i)->wish;
                double *const values[] = {&wish->left, &wish->right, &wish->turret, wish->arm,
                                          wish->arm + 1};
                for (size_t j = 0; j < TT_COUNT(values); j++)
                    *values[j] = wild(&random);
                wish->grip[0] = wish->grip[1] = 1;
            }
            tt_sim_step(sim);
            assert_between(tt_xyz_length(place_of(sim, step % 6)), 0, 50);
            assert_between(readings(sim, step % 6).proximity[0], 0, 1);
        }
        tt_sim_destroy(sim);
    }
}

static void *run_thirty(void *sim)
{
    sim_run(sim, 30);
    return NULL;
}

static void simulations_on_several_threads_do_not_disturb_each_other(UNUSED void **state)
{
    tt_sim *sims[3];
    pthread_t threads[2];
    for (int i = 0; i < 3; i++)
        sims[i] = yard(4, TT_DETAILED, "start_step = 0\nstart = 50 25 ground\n");
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, run_thirty, sims[i]), 0);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    run_thirty(sims[2]);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(tt_sim_hash(sims[i]), tt_sim_hash(sims[2]));
        tt_sim_destroy(sims[i]);
    }
}

static void damaged_robots_and_impossible_worlds_are_refused(UNUSED void **state)
{
    tt_error error;
    tt_archive loading = {.loading = true};
    tt_sim *sim = yard(2, TT_FAST, "");
    tt_team *team = tt_sim_team(sim);
    assert_ok(tt_team_transfer(sim, team, &loading, &error));
    team->bots[1].state->holds[0] = 3;
    assert_refused(tt_team_transfer(sim, team, &loading, &error), "s-bot 1 is damaged");
    team->bots[0].state->parts[TT_TURRET].pose.turn.w = NAN;
    assert_refused(tt_team_transfer(sim, team, &loading, &error), "s-bot 0 is damaged");
    tt_sim_destroy(sim);

    const char *caste = "[caste.bots]\nstrategy = linker\ncount =";
    assert_refused(config_try(&error, "%s 201\n", caste), "limit of 200 s-bots");
    assert_refused(config_try(&error, "%s 1\n[world]\nseconds_per_step = 5\n", caste),
                   "0.001 to 1");
    assert_refused(config_try(&error, "%s 1\n[world]\nmetres_per_cell = 2\n", caste), "0.005 to 1");
}

static void a_step_of_a_crowd_allocates_nothing(UNUSED void **state)
{
    size_t at_first = allocations();
    tt_sim *sim = yard(16, TT_DETAILED, "");
    for (int i = 0; i < 16; i++)
        stand(sim, i, 0.5 + 0.1 * (i >> 2), 0.3 + 0.1 * (i & 3), i);
    /* ODE may prepare a thread on its first step. */
    sim_run(sim, 1);
    size_t before = allocations();
    assert_true(before > at_first);
    command(sim, 5, (tt_s_bot_actuators){.left = 0.1, .right = 0.1});
    assert_int_equal(allocations(), before);
    assert_in_range(tt_sim_team(sim)->memory.used, 1, tt_sim_team(sim)->memory.size / 2);
    tt_sim_destroy(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_level_drives_and_turns_as_its_treels_say),
        cmocka_unit_test(a_fall_takes_the_time_that_gravity_says),
        cmocka_unit_test(walls_and_high_steps_stop_it),
        cmocka_unit_test(it_follows_rough_ground),
        cmocka_unit_test(a_grip_tows_until_it_is_released),
        cmocka_unit_test(the_side_arm_reaches_out_and_draws_in),
        cmocka_unit_test(an_arm_bears_a_robot_if_it_is_strong_enough),
        cmocka_unit_test(switching_is_cheap_on_a_plane_and_detailed_at_an_edge),
        cmocka_unit_test(no_command_and_no_crush_breaks_the_numbers),
        cmocka_unit_test(simulations_on_several_threads_do_not_disturb_each_other),
        cmocka_unit_test(a_step_of_a_crowd_allocates_nothing),
        cmocka_unit_test(damaged_robots_and_impossible_worlds_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
