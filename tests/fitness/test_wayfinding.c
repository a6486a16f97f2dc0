#include <stdlib.h>

#include "tests/support/trial.h"

enum { SIDE = 32, HEIGHT = 8 };

/* Trails stay as they are painted. */
static tt_trial *make(const char *more)
{
    return trial_make(FLAT,
                      "size = 32 32 8\nground = 1\n[pheromone.trail]\ndiffusion = 0\ndecay = 0\n"
                      "[caste.c]\ncount = 0\nhome = 4 10 ground\ngoal = 24 10 ground\n"
                      "[fitness]\nwayfinding = 1\n[fitness.wayfinding]\ntime_scale = 100\n%s",
                      more);
}

#define PAINT(trial, amount)                                                                       \
    do {                                                                                           \
        float *values = calloc((size_t)SIDE * SIDE * HEIGHT, sizeof *values);                      \
        for (int y = 0; y < SIDE; y++)                                                             \
            for (int x = 0; x < SIDE; x++)                                                         \
                values[(SIDE + y) * SIDE + x] = (float)(amount);                                   \
        tt_sim_pheromone_write(tt_trial_sim(trial), 0, values);                                    \
        free(values);                                                                              \
    } while (0)

static bool straight(int x, int y)
{
    return y == 10 && within(x, 4, 24);
}

/* Out at 45 degrees and back. */
static bool bent(int x, int y)
{
    return within(x, 4, 24) && y == 20 - abs(x - 14);
}

static void a_straight_trail_is_the_shortest_path(UNUSED void **state)
{
    tt_trial *trial = make("");
    PAINT(trial, straight(x, y));
    tt_trial_run(trial, 50);
    assert_true(column(trial, "stretch") == 1 && column(trial, "passed") == 1);
    assert_near(column(trial, "fitness"), 1 / 1.1, 1e-9);
    assert_true(isnan(column(trial, "recovery")));
    tt_trial_destroy(trial);
}

static void a_gap_a_faint_trail_or_a_false_turn_fails(UNUSED void **state)
{
    tt_trial *trial = make("");
    PAINT(trial, straight(x, y) && x != 15);
    assert_true(column(trial, "fitness") == 0 && column(trial, "reached") == 0);
    PAINT(trial, 0.09 * straight(x, y));
    assert_true(column(trial, "fitness") == 0);
    PAINT(trial, straight(x, y) + 5 * (x == 9 && y > 10));
    assert_true(column(trial, "fitness") == 0);
    tt_trial_destroy(trial);
}

static void a_flooded_floor_shows_no_way(UNUSED void **state)
{
    tt_trial *trial = make("[caste.c]\ngoal = 15 22 ground\n");
    PAINT(trial, 1);
    assert_between(column(trial, "fitness"), 0, 0.2);
    tt_trial_destroy(trial);
}

static void a_long_way_round_counts_against_the_shortest_path(UNUSED void **state)
{
    tt_trial *trial = make("");
    PAINT(trial, bent(x, y));
    assert_near(column(trial, "stretch"), sqrt(2), 1e-9);
    assert_true(column(trial, "passed") == 0);
    /* The shortest path now passes (14, 17): 7 diagonal steps and 3 straight ones a side. */
    BUILD(trial, x == 14 && y <= 16 && h < 3);
    assert_near(column(trial, "stretch"), 20 * sqrt(2) / (14 * sqrt(2) + 6), 1e-9);
    PAINT(trial, straight(x, y));
    assert_true(column(trial, "reached") == 0);
    tt_trial_destroy(trial);
}

static void a_move_starts_a_stage_and_the_old_trail_must_fade(UNUSED void **state)
{
    tt_trial *trial = make("[change.a]\nstep = 100\nkey = caste.c.home\nvalue = 4 25 ground\n"
                           "[change.b]\nstep = 100\nkey = caste.c.goal\nvalue = 24 25 ground\n");
    PAINT(trial, straight(x, y));
    tt_trial_run(trial, 190);
    assert_true(column(trial, "stretch_before") == 1 && column(trial, "reached") == 0);
    PAINT(trial, straight(x, y) || straight(x, y - 15));
    tt_trial_run(trial, 300);
    assert_true(column(trial, "recovery") == 100 && column(trial, "stages") == 2);
    assert_true(column(trial, "old_trail") == 1 && column(trial, "passed") == 0);
    double stale = column(trial, "fitness");
    PAINT(trial, straight(x, y - 15));
    assert_true(column(trial, "passed") == 1);
    assert_near(column(trial, "fitness"), (1 / 1.1 + 0.5) / 2, 1e-9);
    assert_near(column(trial, "fitness"), 2 * stale, 1e-9);
    tt_trial_destroy(trial);
}

static void an_obstacle_that_appears_starts_a_stage(UNUSED void **state)
{
    tt_trial *trial =
        make("[shape.rock]\nmaterial = rock\nat = 14 10 2\nsize = 3 3 4\nstep = 35\n");
    PAINT(trial, straight(x, y));
    tt_trial_run(trial, 40);
    assert_true(column(trial, "stages") == 2 && column(trial, "reached") == 0);
    tt_trial_run(trial, 77);
    assert_true(column(trial, "stages") == 2 && column(trial, "stretch_before") == 1);
    tt_trial_destroy(trial);
}

static void a_time_without_a_goal_does_not_count(UNUSED void **state)
{
    tt_trial *trial = make("[change.a]\nstep = 20\nkey = caste.c.goal\nvalue = none\n");
    PAINT(trial, straight(x, y));
    tt_trial_run(trial, 60);
    assert_true(column(trial, "stages") == 1 && column(trial, "passed") == 1);
    tt_trial_destroy(trial);
}

static void it_needs_both_places(UNUSED void **state)
{
    tt_error error;
    tt_trial *trial;
    assert_refused(trial_try("[pheromone.trail]\n[caste.c]\nhome = 1 1 9\n[fitness]\n"
                             "wayfinding = 1\n",
                             NULL, NULL, &trial, &error),
                   "caste.c.goal");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_straight_trail_is_the_shortest_path),
        cmocka_unit_test(a_gap_a_faint_trail_or_a_false_turn_fails),
        cmocka_unit_test(a_flooded_floor_shows_no_way),
        cmocka_unit_test(a_long_way_round_counts_against_the_shortest_path),
        cmocka_unit_test(a_move_starts_a_stage_and_the_old_trail_must_fade),
        cmocka_unit_test(an_obstacle_that_appears_starts_a_stage),
        cmocka_unit_test(a_time_without_a_goal_does_not_count),
        cmocka_unit_test(it_needs_both_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
