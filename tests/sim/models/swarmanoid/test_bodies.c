/* The bodies against known answers, with the test itself as their controller. */
#include "tests/support/unit.h"

#include <stdio.h>

#include "sim/models/swarmanoid/fleet.h"
#include "sim/state.h"
#include "tests/support/world.h"

enum { MOST = 48 };

/* By agent. */
static tt_robot_actuators told[MOST];
static tt_robot_sensors felt[MOST];

static void obey(const tt_batch *batch)
{
    const tt_robot_sensors *sensors = batch->sensors;
    for (int i = 0; i < batch->count; i++) {
        felt[sensors[i].id - 1] = sensors[i];
        ((tt_robot_actuators *)batch->actuators)[i] = told[sensors[i].id - 1];
    }
}

static tt_needs foot_needs(UNUSED const tt_caste_params *params)
{
    return (tt_needs){.senses = tt_foot_bot.senses};
}

static tt_needs other_needs(UNUSED const tt_caste_params *params)
{
    return (tt_needs){.senses = tt_hand_bot.senses};
}

#define PUPPET(NAME, NEEDS)                                                                        \
    &(const tt_strategy)                                                                           \
    {                                                                                              \
        .size = sizeof(tt_strategy), .name = (NAME), .body = NAME "-bot", .needs = (NEEDS),        \
        .decide = obey                                                                             \
    }

static const tt_strategy *const puppets[] = {PUPPET("foot", foot_needs), PUPPET("eye", other_needs),
                                             PUPPET("hand", other_needs), NULL};

/* A room of 8 m at 0.1 m a cell and 0.1 s a step. A wall fills x = 3.95 .. 4.05 m up to y = 3.05.
 */
static tt_sim *room_with(int feet, int eyes, int hands, const char *more)
{
    char text[2048];
    snprintf(text, sizeof text,
             "[world]\nsize = 81 81 27\nground = 1\n[robots]\nposition_noise = 0\n"
             "message_loss = 0\n[shape.wall]\nmaterial = rock\nat = 40 15 2\nsize = 1 31 3\n"
             "[caste.feet]\nstrategy = foot\ncount = %d\n[caste.eyes]\nstrategy = eye\n"
             "count = %d\ndrift = 0\n[caste.hands]\nstrategy = hand\ncount = %d\n%s",
             feet, eyes, hands, more);
    tt_error error;
    tt_settings settings = {0};
    tt_config *config = NULL;
    settings_from_text(&settings, text);
    assert_ok(tt_config_create(&config, &error));
    assert_ok(tt_sim_declare(config, &settings, puppets, &error));
    assert_ok(config_fill(config, &settings, &error));
    tt_sim *sim = sim_from(tt_sim_def_default(config));
    tt_settings_clear(&settings);
    tt_config_destroy(config);
    memset(told, 0, sizeof told);
    return sim;
}

/* In metres, on the floor and facing along x. */
static void put(tt_sim *sim, int agent, float x, float y)
{
    tt_sim_agent_place(sim, agent, (float[]){10 * x, 10 * y, 0.5F});
    sim->swarm.all.heading[0][agent] = 1;
    sim->swarm.all.heading[1][agent] = 0;
}

static double x_of(const tt_sim *sim, int agent)
{
    return tt_sim_agents(sim).x[agent] / 10.0;
}

static double z_of(const tt_sim *sim, int agent)
{
    return (tt_sim_agents(sim).z[agent] - 0.5) / 10;
}

static void treels_drive_lines_and_arcs(UNUSED void **state)
{
    tt_sim *sim = room_with(3, 0, 0, "");
    for (int i = 0; i < 3; i++)
        put(sim, i, 1, 4 + (float)i);
    told[0] = (tt_robot_actuators){.left = 9, .right = INFINITY};
    told[1] = (tt_robot_actuators){.left = 0.1F, .right = 0.2F};
    told[2] = (tt_robot_actuators){.left = NAN, .right = NAN};
    sim_run(sim, 20);
    assert_near(x_of(sim, 0), 1 + 2 * 0.3, 1e-4);
    double angle = 2 * 0.1 / TT_FOOT_BOT_TRACK, radius = 1.5 * TT_FOOT_BOT_TRACK;
    assert_near(x_of(sim, 1), 1 + radius * sin(angle), 1e-4);
    assert_near(tt_sim_agents(sim).y[1] / 10, 5 + radius * (1 - cos(angle)), 1e-4);
    assert_near(tt_sim_agents(sim).hy[1], sin(angle), 1e-4);
    assert_near(felt[1].turned.y, sin(angle / 20), 1e-5);
    assert_near(felt[1].moved.y, radius * (1 - cos(angle / 20)), 1e-5);
    assert_near(x_of(sim, 2), 1, 1e-6);
    tt_sim_destroy(sim);
}

static void walls_and_robots_stop_a_robot(UNUSED void **state)
{
    tt_sim *sim = room_with(2, 0, 0, "");
    put(sim, 0, 3, 2);
    put(sim, 1, 2, 2);
    told[0] = told[1] = (tt_robot_actuators){.left = 0.3F, .right = 0.3F};
    sim_run(sim, 100);
    assert_between(x_of(sim, 0), 3.95 - 0.065 - 0.03, 3.95 - 0.065);
    assert_between(x_of(sim, 0) - x_of(sim, 1), 0.13, 0.16);
    assert_near(felt[0].proximity[0], 1 - (3.95 - 0.065 - x_of(sim, 0)) / 0.1, 2e-3);
    assert_true(felt[0].proximity[12] > 0.69 && felt[0].proximity[6] == 0);
    tt_sim_destroy(sim);
}

static void the_scanner_and_ground_sensors_measure(UNUSED void **state)
{
    tt_sim *sim = room_with(2, 0, 0, "[errand]\nnest = 20 20 ground\nnest_radius = 0.99\n");
    put(sim, 0, 3, 2);
    put(sim, 1, 3, 2.5F);
    sim_run(sim, 1);
    assert_near(felt[0].scanner[0], 0.95, 1e-3);
    assert_near(felt[0].scanner[22], 0.95 / cos(TT_PI / 6), 1e-3);
    assert_near(felt[0].scanner[6], 0.5 - 0.065, 1e-3);
    assert_near(felt[0].scanner[12], 1.5, 0);
    assert_int_equal(felt[0].ground, 0x38);
    assert_int_equal(felt[1].ground, 0);
    tt_sim_destroy(sim);
}

static void messages_and_lights_need_range_and_sight(UNUSED void **state)
{
    tt_error error;
    tt_sim *sim = room_with(4, 1, 0, "");
    const float places[5][2] = {{3.5F, 2}, {2.5F, 3}, {4.5F, 2}, {3.5F, 7.5F}, {2.5F, 7.5F}};
    for (int i = 0; i < 5; i++)
        put(sim, i, places[i][0], places[i][1]);
    told[0] = (tt_robot_actuators){.send = true, .message = {[15] = 7}, .colour = 3};
    sim_run(sim, 2);
    const int hears[5] = {0, 1, 0, 0, 1};
    for (int i = 0; i < 5; i++) {
        assert_int_equal(felt[i].heard_count, hears[i]);
        assert_int_equal(felt[i].light_count, i == 1);
    }
    const tt_heard *heard = &felt[1].heard[0];
    assert_true(heard->sender == 1 && heard->data[15] == 7 && felt[1].lights[0].colour == 3);
    assert_near(heard->at.x, 1, 1e-5);
    assert_near(heard->at.y, -1, 1e-5);
    assert_ok(tt_sim_set(sim, "robots.line_of_sight", "off", &error));
    told[1].unused = TT_SENSE_MESSAGES;
    sim_run(sim, 2);
    assert_true(felt[2].heard_count == 1 && felt[2].light_count == 0);
    assert_true(felt[1].heard_count == 0 && felt[1].light_count == 1);
    tt_sim_destroy(sim);
}

static void noise_and_loss_are_as_set(UNUSED void **state)
{
    tt_sim *sim = room_with(2, 0, 0, "[robots]\nposition_noise = 0.1\nmessage_loss = 0.25\n");
    put(sim, 0, 3, 5);
    put(sim, 1, 1, 5);
    told[0].send = true;
    double count = 0, sum = 0, squares = 0;
    for (int step = 0; step < 4000; step++) {
        sim_run(sim, 1);
        double error = felt[1].heard_count ? felt[1].heard[0].at.x - 2 : 0;
        count += felt[1].heard_count;
        sum += error;
        squares += error * error;
    }
    assert_near(count / 4000, 0.75, 0.03);
    assert_near(sum / count, 0, 0.015);
    assert_near(sqrt(squares / count), 0.2, 0.01);
    tt_sim_destroy(sim);
}

static void of_too_many_messages_the_nearest_arrive(UNUSED void **state)
{
    tt_sim *sim = room_with(MOST, 0, 0, "[caste.feet]\nmessage_range = 20\n");
    for (int i = 0; i < MOST; i++) {
        put(sim, i, 7.5F - 0.15F * (float)i, 5);
        told[i].send = true;
    }
    sim_run(sim, 2);
    assert_int_equal(felt[0].heard_count, TT_ROBOT_MOST_HEARD);
    for (int i = 0; i < TT_ROBOT_MOST_HEARD; i++)
        assert_in_range(felt[0].heard[i].sender, 2, TT_ROBOT_MOST_HEARD + 1);
    tt_sim_destroy(sim);
}

static void an_eye_bot_spends_energy_only_in_flight(UNUSED void **state)
{
    tt_sim *sim = room_with(0, 2, 0, "[caste.eyes]\nendurance = 8\n[errand]\nnest = 20 60 1\n");
    put(sim, 0, 1, 5);
    put(sim, 1, 6, 5);
    told[0] = told[1] = (tt_robot_actuators){.fly = true, .climb = 9};
    sim_run(sim, 1);
    assert_false(felt[0].nest.seen);
    sim_run(sim, 49);
    told[0].fly = false;
    told[1].climb = -0.1F;
    sim_run(sim, 100);
    assert_near(z_of(sim, 0), 2.5 - 0.54, 1e-4);
    assert_near(felt[0].flight, 3, 1e-3);
    assert_true(felt[0].nest.seen && !felt[1].nest.seen);
    assert_true(z_of(sim, 1) == 0 && felt[1].flight == 0);
    tt_sim_destroy(sim);
}

static void a_hand_bot_moves_only_with_enough_carriers(UNUSED void **state)
{
    tt_error error;
    tt_sim *sim = room_with(3, 0, 1, "");
    put(sim, 0, 2, 5.3F);
    put(sim, 1, 2, 4.7F);
    put(sim, 2, 1.67F, 5);
    put(sim, 3, 2, 5);
    told[0] = (tt_robot_actuators){.grip = true, .left = 0.3F, .right = 0.3F};
    told[2].grip = true;
    told[3] = (tt_robot_actuators){.velocity = {1, 0}, .climb = 1};
    sim_run(sim, 10);
    assert_true(felt[0].gripping && !felt[2].gripping && z_of(sim, 3) == 0);
    assert_near(x_of(sim, 0) + x_of(sim, 3), 4, 1e-5);
    told[1] = (tt_robot_actuators){.grip = true, .left = 0.1F, .right = 0.1F};
    sim_run(sim, 10);
    assert_near(x_of(sim, 3), 2.2, 1e-4);
    assert_near(x_of(sim, 1), 2.2, 1e-4);
    assert_ok(tt_sim_set(sim, "caste.feet.failed", "1", &error));
    sim_run(sim, 10);
    assert_false(felt[0].gripping);
    assert_near(x_of(sim, 3), 2.2, 1e-4);
    tt_sim_destroy(sim);
}

static void a_hand_bot_climbs_sways_and_grasps(UNUSED void **state)
{
    tt_sim *sim = room_with(0, 0, 2, "[errand]\nnest = 20 50 1\nshelf = 26 50 1\n");
    const tt_errand *errand = tt_sim_errand(sim);
    put(sim, 0, 2, 5);
    put(sim, 1, 2.6F, 5.8F);
    told[0] = (tt_robot_actuators){.grip = true, .climb = 1, .velocity = {1, 0}};
    told[1] = (tt_robot_actuators){.grip = true, .climb = 1, .velocity = {0, -1}};
    sim_run(sim, 125);
    assert_near(x_of(sim, 0), 2 + TT_HAND_BOT_SWAY, 1e-3);
    assert_in_range(errand->reached[TT_STAGE_GRASPED], 121, 122); /* (1.5 - 0.29) m at 0.1 m/s */
    assert_int_equal(errand->holder, 1);
    told[0].climb = -1;
    sim_run(sim, 124);
    assert_int_equal(errand->reached[TT_STAGE_HOME], 0);
    sim_run(sim, 2);
    assert_true(errand->reached[TT_STAGE_HOME] > 0);
    tt_sim_destroy(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(treels_drive_lines_and_arcs),
        cmocka_unit_test(walls_and_robots_stop_a_robot),
        cmocka_unit_test(the_scanner_and_ground_sensors_measure),
        cmocka_unit_test(messages_and_lights_need_range_and_sight),
        cmocka_unit_test(noise_and_loss_are_as_set),
        cmocka_unit_test(of_too_many_messages_the_nearest_arrive),
        cmocka_unit_test(an_eye_bot_spends_energy_only_in_flight),
        cmocka_unit_test(a_hand_bot_moves_only_with_enough_carriers),
        cmocka_unit_test(a_hand_bot_climbs_sways_and_grasps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
