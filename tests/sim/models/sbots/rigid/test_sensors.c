#include "tests/sim/models/sbots/rigid/rigging.h"

static void proximity_measures_walls_and_robots(UNUSED void **state)
{
    tt_sim *sim = yard(2, TT_FAST, "");
    stand(sim, 0, 1.99 - TT_S_BOT_RADIUS - 0.03, 0.5, 0);
    stand(sim, 1, 1, 0.5, 0);
    assert_near(readings(sim, 0).proximity[0], 1 - 0.03 / 0.12, 0.005);
    for (int i = 0; i < TT_S_BOT_PROXIMITIES; i++)
        assert_true(readings(sim, 1).proximity[i] == 0);
    /* Sensor 5 looks 120 degrees to the left. */
    stand(sim, 0, 1 + 2 * TT_S_BOT_RADIUS + 0.06, 0.5, 0);
    stand(sim, 1, 1, 0.5, -2 * TT_PI / 3);
    assert_near(readings(sim, 1).proximity[5], 0.5, 0.001);
    assert_true(readings(sim, 1).proximity[10] == 0);
    tt_sim_destroy(sim);
}

static void the_cone_sees_what_its_axis_misses(UNUSED void **state)
{
    tt_sim *sim = yard(2, TT_FAST, "");
    stand(sim, 0, 1, 0.5, 0);
    stand(sim, 1, 1.17, 0.5 + TT_S_BOT_RADIUS + 0.005, 0);
    assert_between(readings(sim, 0).proximity[0], 0.1, 0.4);
    stand(sim, 1, 1.17, 0.5 + TT_S_BOT_RADIUS + 0.025, 0);
    assert_true(readings(sim, 0).proximity[0] == 0);
    tt_sim_destroy(sim);
}

static void ground_sensors_find_an_edge(UNUSED void **state)
{
    tt_sim *sim = yard(1, TT_FAST, GAP);
    stand(sim, 0, 0.97, 0.5, 0);
    tt_s_bot_sensors seen = readings(sim, 0);
    assert_true(seen.ground[0] == 0);
    for (int i = 1; i < TT_S_BOT_GROUNDS; i++)
        assert_near(seen.ground[i], 1 - 0.015 / 0.04, 0.01);
    tt_sim_destroy(sim);
}

static void light_and_camera_are_in_the_turrets_frame(UNUSED void **state)
{
    tt_sim *sim = yard(5, TT_FAST, "");
    const double places[] = {0.5, 0.9, 0.7, 0.3, 1.2};
    for (int i = 0; i < 5; i++) {
        stand(sim, i, places[i], 0.5, 0);
        bot_of(sim, i)->state->colour = i == 3 ? 0 : i;
    }
    bot_of(sim, 0)->state->parts[TT_TURRET].joint = TT_PI / 2;
    tt_bot_attach(bot_of(sim, 0), TT_TURRET);
    tt_s_bot_sensors seen = readings(sim, 0);
    assert_near(seen.light[6], 1, 1e-9);
    assert_near(seen.light[7], sqrt(0.5), 1e-9);
    assert_true(seen.light[2] == 0);
    /* One is dark, and one out of range. */
    assert_int_equal(seen.blob_count, 2);
    assert_true(seen.blobs[0].colour == 2 && seen.blobs[1].colour == 1);
    assert_near(seen.blobs[0].x, 0, 1e-9);
    assert_near(seen.blobs[0].y, -0.2, 1e-9);
    tt_sim_destroy(sim);
}

static void inclination_has_the_documented_signs(UNUSED void **state)
{
    tt_sim *sim = yard(1, TT_FAST, "");
    tt_turn *turn = &bot_of(sim, 0)->state->parts[TT_TREELS].pose.turn;
    *turn = tt_turn_about((tt_xyz){0, -1, 0}, 0.3);
    assert_near(readings(sim, 0).pitch, 0.3, 1e-9);
    *turn = tt_turn_about((tt_xyz){1, 0, 0}, 0.2);
    assert_near(readings(sim, 0).roll, 0.2, 1e-9);
    assert_near(readings(sim, 0).pitch, 0, 1e-9);
    tt_sim_destroy(sim);
}

static void a_sphere_meets_an_edge_at_its_corner(UNUSED void **state)
{
    tt_sim *sim = yard(0, TT_FAST, GAP);
    const tt_ground *ground = &tt_sim_team(sim)->ground;
    tt_touch touches[TT_MAX_TOUCHES];
    assert_int_equal(tt_ground_touch(ground, (tt_xyz){1.019, 0.5, FLOOR + 0.012}, 0.02, touches),
                     1);
    assert_near(touches[0].depth, 0.005, 1e-6);
    assert_near(touches[0].normal.x, 0.6, 1e-4);
    /* The pit's floor and its wall. */
    assert_int_equal(tt_ground_touch(ground, (tt_xyz){1.029, 0.5, 0.029}, 0.02, touches), 2);
    tt_sim_destroy(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(proximity_measures_walls_and_robots),
        cmocka_unit_test(the_cone_sees_what_its_axis_misses),
        cmocka_unit_test(ground_sensors_find_an_edge),
        cmocka_unit_test(light_and_camera_are_in_the_turrets_frame),
        cmocka_unit_test(inclination_has_the_documented_signs),
        cmocka_unit_test(a_sphere_meets_an_edge_at_its_corner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
