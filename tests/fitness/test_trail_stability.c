#include "tests/support/trial.h"

static tt_trial *trails(ground on, const char *castes)
{
    return trial_make(on,
                      "[pheromone.trail]\n[fitness]\ntrail_stability = 1\n"
                      "[fitness.trail_stability]\nearly_step = 1000\n%s",
                      castes);
}

static tt_trial *walked(ground on, track *where)
{
    tt_trial *trial = trails(on, RESTING(20) "[caste.workers.trail]\nattract_empty = 1\n");
    follow(trial, where, 2000);
    return trial;
}

static void two_lines(int agent, int step, double place[3])
{
    place[0] = to_and_fro(step / 2.0 + 4.3 * agent, 8, 56);
    place[1] = agent % 2 ? 20 : 40;
}

static void circle(int agent, int step, double radius, double place[3])
{
    place[0] = 32 + radius * cos(step / 2.0 / radius + agent);
    place[1] = 32 + radius * sin(step / 2.0 / radius + agent);
}

static void wide_loop(int agent, int step, double place[3])
{
    circle(agent, step, 20, place);
}

static void mill(int agent, int step, double place[3])
{
    circle(agent, step, 8, place);
}

static void large_mill(int agent, int step, double place[3])
{
    circle(agent, step, 14, place);
}

static void shrinking_loop(int agent, int step, double place[3])
{
    circle(agent, step, 26 - step / 200.0, place);
}

static void standing_in_a_row(int agent, UNUSED int step, double place[3])
{
    place[0] = 10 + 2 * agent;
    place[1] = 20 + agent;
}

static void along_the_edge(int agent, int step, double place[3])
{
    two_lines(agent, step, place);
    place[1] = agent % 2 ? 1 : 62;
}

static void steady_lines_score_one(void **state)
{
    tt_trial *trial = walked(GROUND(state), two_lines);
    assert_between(column(trial, "fitness"), 0.97, 1);
    assert_true(column(trial, "trails") == 2 && column(trial, "mills") == 0);
    assert_true(column(trial, "on_trail") == 1 && column(trial, "axis_bias") == 1);
    assert_near(column(trial, "length"), 96, 4);
    assert_near(column(trial, "width"), 1, 0.1);
    tt_trial_destroy(trial);
}

static void a_wide_loop_has_its_length_and_curvature(void **state)
{
    tt_trial *trial = walked(GROUND(state), wide_loop);
    assert_between(column(trial, "fitness"), 0.9, 1);
    assert_true(column(trial, "trails") == 1 && column(trial, "milling") == 0);
    assert_near(column(trial, "length"), 126, 10);
    assert_near(column(trial, "curvature"), 1 / 20.0, 0.003);
    assert_near(column(trial, "axis_bias"), 0, 0.02);
    tt_trial_destroy(trial);
}

static void a_drifting_trail_scores_little(void **state)
{
    tt_trial *trial = walked(GROUND(state), shrinking_loop);
    assert_between(column(trial, "correlation"), -0.3, 0.1);
    assert_between(column(trial, "fitness"), 0, 0.1);
    tt_trial_destroy(trial);
}

static void a_mill_is_rejected(void **state)
{
    tt_trial *trial = walked(GROUND(state), mill);
    assert_true(column(trial, "correlation") > 0.9 && column(trial, "fitness") == 0);
    assert_true(column(trial, "mills") == 1 && column(trial, "milling") == 1);
    tt_trial_destroy(trial);
    trial = walked(GROUND(state), large_mill);
    assert_between(column(trial, "fitness"), 0, 0.05);
    tt_trial_destroy(trial);
}

static void standing_still_is_rejected(void **state)
{
    tt_trial *trial = walked(GROUND(state), standing_in_a_row);
    assert_true(column(trial, "correlation") > 0.99 && column(trial, "fitness") == 0);
    assert_true(column(trial, "standing") == 1);
    tt_trial_destroy(trial);
}

static void running_along_the_edge_is_rejected(void **state)
{
    tt_trial *trial = walked(GROUND(state), along_the_edge);
    assert_true(column(trial, "correlation") > 0.9 && column(trial, "fitness") == 0);
    tt_trial_destroy(trial);
}

static void uniform_wandering_is_rejected(void **state)
{
    tt_trial *trial = trails(GROUND(state), "[caste.workers]\ncount = 100\npickup_chance = 0\n");
    tt_trial_run(trial, 2000);
    assert_between(column(trial, "fitness"), 0, 0.01);
    assert_between(column(trial, "on_trail"), 0, 0.05);
    tt_trial_destroy(trial);
}

static void own_lanes(int agent, int step, double place[3])
{
    place[0] = to_and_fro(step / 2.0, 8, 56);
    place[1] = 20 + 10 * agent;
}

static void tracks_that_nobody_shares_are_rejected(UNUSED void **state)
{
    tt_trial *trial = trails(FLAT, RESTING(3) "[caste.workers.trail]\nattract_empty = 1\n");
    follow(trial, own_lanes, 2000);
    assert_true(column(trial, "correlation") > 0.9 && column(trial, "company") == 1);
    assert_true(column(trial, "fitness") == 0);
    tt_trial_destroy(trial);
}

static void a_way_that_needs_no_scent_is_rejected(void **state)
{
    tt_trial *trial =
        trails(GROUND(state),
               "[caste.workers]\ncount = 40\npickup_chance = 0\nturn_noise = 0.02\n"
               "homing = 0.3\nhome = 10 20 ground+0.5\ngoal = 54 44 "
               "ground+0.5\n[caste.workers.trail]\nlay_empty = 0.1\nattract_empty = 0.01\n");
    tt_trial_run(trial, 2000);
    assert_true(column(trial, "correlation") > 0.9 && column(trial, "company") > 10);
    assert_true(column(trial, "travelling") > 0.9 && column(trial, "unaided") > 0.8);
    assert_true(column(trial, "fitness") == 0);
    tt_trial_destroy(trial);
}

static void only_the_layers_count(UNUSED void **state)
{
    tt_trial *trial = trails(FLAT, "[caste.others]\ncount = 30\npickup_chance = 0\n" RESTING(
                                       5) "[caste.workers.trail]\nlay_empty = 1\n");
    tt_trial_run(trial, 500);
    assert_true(column(trial, "standing") == 1 && isnan(column(trial, "correlation")));
    tt_trial_destroy(trial);
}

static void a_way_along_another_scent_is_rejected(UNUSED void **state)
{
    tt_trial *trial = trails(
        FLAT, "[pheromone.other]\ndiffusion = 0.01\ndecay = 0.01\ninterval = 0\n"
              "[source.line]\npheromone = other\nat = 0 32 ground\nto = 63 32 ground\n"
              "[caste.workers]\ncount = 30\npickup_chance = 0\nturn_noise = 0.01\nmax_turn = 0.3\n"
              "[caste.workers.other]\nattract_empty = 1\n"
              "[caste.workers.trail]\nlay_empty = 0.1\nattract_empty = 0.001\n");
    tt_trial_run(trial, 2000);
    assert_true(column(trial, "correlation") > 0.9 && column(trial, "company") > 10);
    assert_true(column(trial, "unaided") > 0.6 && column(trial, "fitness") < 0.4);
    tt_trial_destroy(trial);
}

static void those_who_never_smell_it_follow_no_trail(UNUSED void **state)
{
    tt_trial *trial = trails(FLAT, RESTING(20));
    follow(trial, two_lines, 2000);
    assert_true(column(trial, "unaided") == 1 && column(trial, "fitness") == 0);
    tt_trial_destroy(trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_BOTH(steady_lines_score_one),
        ON_BOTH(a_wide_loop_has_its_length_and_curvature),
        ON_BOTH(a_drifting_trail_scores_little),
        ON_BOTH(a_mill_is_rejected),
        ON_BOTH(standing_still_is_rejected),
        ON_BOTH(running_along_the_edge_is_rejected),
        ON_BOTH(uniform_wandering_is_rejected),
        cmocka_unit_test(only_the_layers_count),
        cmocka_unit_test(tracks_that_nobody_shares_are_rejected),
        ON_BOTH(a_way_that_needs_no_scent_is_rejected),
        cmocka_unit_test(a_way_along_another_scent_is_rejected),
        cmocka_unit_test(those_who_never_smell_it_follow_no_trail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
