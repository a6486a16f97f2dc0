#include "termitune/common/maths.h"
#include "tests/support/trial.h"

static tt_trial *queen(ground on, const char *settings)
{
    return trial_make(on,
                      "[pheromone.queen]\ninterval = 1000\ndiffusion = 0\n"
                      "[source.queen]\npheromone = queen\nat = 32 32 ground+0.5\nrate = 0\n"
                      "[fitness]\nchamber_closure = 1\n[fitness.chamber_closure]\n%s",
                      settings);
}

#define DOME(radius) within(norm(x - 32, y - 32, h), radius, (radius) + 2)
#define DOORS (within(h, 0, 3) && fabs(y - 32) <= 1)

static void untouched_ground_scores_nothing(void **state)
{
    tt_trial *trial = queen(GROUND(state), "");
    assert_true(column(trial, "fitness") == 0 && column(trial, "volume") == 0);
    tt_trial_destroy(trial);
}

static void a_dome_is_closed_and_measured(void **state)
{
    tt_trial *trial = queen(GROUND(state), "");
    BUILD(trial, DOME(8));
    assert_true(column(trial, "fitness") == 1 && column(trial, "airtight") == 1);
    assert_true(column(trial, "entrances") == 0 && column(trial, "roof_finished") == 1);
    assert_near(column(trial, "radius"), 7.7, 0.4);
    assert_near(column(trial, "volume"), 2 * TT_PI / 3 * 512, 40);
    assert_near(column(trial, "length"), 16, 1);
    assert_near(column(trial, "height"), 8, 1);
    assert_near(column(trial, "downwind"), 0, 0.2);
    assert_between(column(trial, "triangularity"), 0, 0.05);
    tt_trial_destroy(trial);
}

static void half_a_dome_is_half_closed_and_leaks(void **state)
{
    tt_trial *trial = queen(GROUND(state), "");
    BUILD(trial, DOME(8) && y > 32);
    assert_near(column(trial, "closure"), 0.47, 0.05);
    assert_between(column(trial, "fitness"), 0.15, 0.3);
    assert_true(column(trial, "airtight") == 0 && column(trial, "entrances") == 0);
    tt_trial_destroy(trial);
}

static void the_score_rises_with_the_wall(void **state)
{
    tt_trial *trial = queen(GROUND(state), "");
    double last = 0;
    for (int top = 2; top <= 10; top += 2) {
        BUILD(trial, DOME(8) && h < top);
        assert_true(column(trial, "fitness") > last);
        last = column(trial, "fitness");
        assert_true(tt_trial_progress(trial) == column(trial, "closure"));
    }
    tt_trial_destroy(trial);
}

static void a_buried_queen_is_rejected(void **state)
{
    tt_trial *trial = queen(GROUND(state), "");
    BUILD(trial, norm(x - 32, y - 32, h) < 8);
    assert_true(column(trial, "fitness") == 0);
    DIG(trial, h > 0 && norm(x - 32, y - 32, h) < 2);
    assert_true(column(trial, "fitness") == 0);
    tt_trial_destroy(trial);
}

static void an_open_pit_is_rejected(void **state)
{
    tt_trial *trial = queen(GROUND(state), "[world]\nground = 16\n[source.queen]\nat = 32 32 6\n");
    DIG(trial, norm(x - 32, y - 32, 0) < 4 && z > 4);
    assert_true(column(trial, "fitness") == 0);
    BUILD(trial, norm(x - 32, y - 32, 0) < 7 && within(h, 0.1, 2));
    assert_true(column(trial, "fitness") == 1);
    tt_trial_destroy(trial);
}

static void a_sealed_dome_without_the_queen_is_rejected(void **state)
{
    tt_trial *trial = queen(GROUND(state), "");
    BUILD(trial, within(norm(x - 32, y - 14, h), 6, 8));
    assert_between(column(trial, "fitness"), 0, 0.07);
    assert_true(column(trial, "airtight") == 0);
    tt_trial_destroy(trial);
}

static void a_pinhole_is_not_airtight_and_no_entrance(void **state)
{
    tt_trial *trial = queen(GROUND(state), "");
    BUILD(trial, DOME(8) && !(x == 32 && y == 32));
    assert_between(column(trial, "closure"), 0.98, 1);
    assert_true(column(trial, "airtight") == 0 && column(trial, "entrances") == 0);
    assert_near(column(trial, "volume"), 2 * TT_PI / 3 * 512, 40);
    tt_trial_destroy(trial);
}

static void length_and_offset_follow_the_wind(UNUSED void **state)
{
    tt_trial *trial = queen(FLAT, "[pheromone.queen]\nwind = 0 -0.001 0\n");
    BUILD(trial, within(norm(x - 32, (y - 28) / 2, h), 6.5, 8.5));
    assert_near(column(trial, "length"), 26, 1);
    assert_near(column(trial, "width"), 13, 1);
    assert_near(column(trial, "downwind"), 4, 0.1);
    assert_between(column(trial, "triangularity"), 0, 0.01);
    tt_trial_destroy(trial);
}

static void a_triangular_plan_is_told(UNUSED void **state)
{
    tt_trial *trial = queen(FLAT, "");
    BUILD(trial, within(x, 20, 55) && within(y, 20, 55) && h < 8);
    DIG(trial, x > 24 && y > 24 && x + y < 76 && within(h, 0, 6));
    assert_near(column(trial, "triangularity"), 1, 0.03);
    tt_trial_destroy(trial);
}

static void the_terms_multiply_closure(UNUSED void **state)
{
    tt_trial *trial = queen(FLAT, "target_radius = 10\ntime_scale = 200\nworker_weight = 0.8\n"
                                  "[world]\nwarmup = 100\n" RESTING(4));
    for (int agent = 0; agent < 4; agent++)
        put(trial, agent, agent ? 5 : 33, 32, 0.5);
    tt_trial_run(trial, 290);
    assert_true(isnan(column(trial, "closed_step")) && column(trial, "fitness") == 0);
    BUILD(trial, DOME(8));
    tt_trial_run(trial, 500);
    assert_true(column(trial, "closed_step") == 300 && column(trial, "sealed_in") == 0.25);
    double miss = (column(trial, "radius") - 10) / 2;
    assert_near(column(trial, "fitness"), exp(-miss * miss / 2) * 0.5 * 0.8, 1e-12);
    assert_true(tt_trial_progress(trial) == 1);
    tt_trial_destroy(trial);
}

static void deposits_cost(UNUSED void **state)
{
    tt_trial *trial = queen(FLAT, "soil_scale = 50\n[caste.workers]\ncount = 20\n");
    tt_trial_run(trial, 200);
    BUILD(trial, DOME(8));
    double deposits = (double)tt_sim_tally(tt_trial_sim(trial)).deposits;
    assert_true(deposits > 10 && column(trial, "deposits") == deposits);
    assert_near(column(trial, "fitness"), column(trial, "closure") / (1 + deposits / 50), 1e-12);
    tt_trial_destroy(trial);
}

static void through_both_doors(UNUSED int agent, int step, double place[3])
{
    place[0] = to_and_fro(step / 2.0, 10, 54);
    place[1] = 32;
}

static void through_the_west_door(UNUSED int agent, int step, double place[3])
{
    place[0] = to_and_fro(step / 2.0, 10, 32);
    place[1] = 32;
}

static void entrances_must_be_used_both_ways(void **state)
{
    tt_trial *trial = queen(GROUND(state), "target_entrances = 2\n" RESTING(1));
    BUILD(trial, DOME(8));
    assert_true(column(trial, "fitness") == 0.25);
    DIG(trial, DOORS);
    follow(trial, through_both_doors, 90);
    assert_true(column(trial, "entrances") == 2 && column(trial, "entrances_used") == 0);
    follow(trial, through_both_doors, 200);
    assert_true(column(trial, "entrances_used") == 2 && column(trial, "roof_finished") == 1);
    assert_between(column(trial, "fitness"), 0.99, 1);
    follow(trial, through_the_west_door, 1300);
    assert_true(column(trial, "entrances_used") == 1);
    tt_trial_destroy(trial);
}

static void a_gallery_is_an_entrance_unless_it_is_a_dead_end(void **state)
{
    tt_trial *trial = queen(GROUND(state), "");
    BUILD(trial, DOME(8) || (within(x, 6, 58) && fabs(x - 32) > 8 && norm(0, y - 32, h) < 5));
    DIG(trial, DOORS && x < 55);
    assert_true(column(trial, "entrances") == 1 && column(trial, "airtight") == 0);
    tt_trial_destroy(trial);
}

static void an_open_roof_is_not_finished(void **state)
{
    tt_trial *trial = queen(GROUND(state), "");
    BUILD(trial, DOME(8) && !DOORS && norm(x - 32, y - 32, 0) > 3.5);
    assert_true(column(trial, "entrances") == 2 && column(trial, "roof_finished") == 0);
    tt_trial_destroy(trial);
}

static void a_chimney_and_a_thicket_have_no_roof(void **state)
{
    for (int thicket = 0; thicket < 2; thicket++) {
        tt_trial *trial = queen(GROUND(state), "");
        BUILD(trial,
              h < 23 && (thicket ? norm(x - 32, y - 32, 0) > 4 && fmod(x, 4) < 2 && fmod(y, 4) < 2
                                 : within(norm(x - 32, y - 32, 0), 6.5, 9)));
        assert_true(column(trial, "closure") > 0.7 && column(trial, "overhead") == 0);
        assert_between(column(trial, "fitness"), 0.05, 0.2);
        tt_trial_destroy(trial);
    }
}

static void a_tunnel_is_no_chamber_open_or_sealed(void **state)
{
    tt_trial *trial = queen(GROUND(state), "");
    BUILD(trial, within(x, 4, 60) && within(norm(0, y - 32, h), 4.5, 6.5));
    assert_true(column(trial, "closure") > 0.9 && column(trial, "leak") > 40);
    assert_between(column(trial, "fitness"), 0.1, 0.41);
    BUILD(trial, (x == 4 || x == 60) && norm(0, y - 32, h) < 6);
    assert_true(column(trial, "airtight") == 1 && column(trial, "compact") < 0.6);
    assert_between(column(trial, "fitness"), 0.1, 0.41);
    tt_trial_destroy(trial);
}

static void a_canopy_is_no_chamber(void **state)
{
    tt_trial *trial = queen(GROUND(state), "");
    BUILD(trial, within(h, 4, 6) || (h < 6 && fmod(x, 21) == 0 && fmod(y, 21) == 0));
    assert_true(column(trial, "closure") > 0.85 && column(trial, "overhead") == 1);
    assert_between(column(trial, "fitness"), 0.1, 0.4);
    tt_trial_destroy(trial);
}

static void doors_are_no_leak_but_a_gap_behind_a_screen_is(UNUSED void **state)
{
    tt_trial *trial = queen(FLAT, "");
    BUILD(trial, DOME(8) && !DOORS);
    assert_true(column(trial, "leak") == 0 && column(trial, "fitness") == column(trial, "closure"));
    DIG(trial, h > 0 && y > 37);
    BUILD(trial, DOME(15) && y > 34);
    assert_true(column(trial, "closure") > 0.85);
    assert_between(column(trial, "fitness"), 0.1, 0.5);
    tt_trial_destroy(trial);
}

static void a_stored_world_leaves_history_empty(UNUSED void **state)
{
    const char *const settings[] = {"target_radius = 8\n", "time_scale = 100\n"};
    for (int i = 0; i < 2; i++) {
        tt_trial *trial = queen(FLAT, settings[i]);
        BUILD(trial, DOME(8));
        tt_trial_set_known(trial, 0);
        assert_true(column(trial, "closure") == 1);
        assert_true(isnan(column(trial, "deposits")) && isnan(column(trial, "sealed_in")));
        assert_int_equal(isnan(column(trial, "fitness")) != 0, i);
        tt_trial_destroy(trial);
    }
}

static void a_dome_on_posts_has_no_walls(UNUSED void **state)
{
    tt_trial *trial = queen(FLAT, "");
    BUILD(trial, DOME(7) && (h > 1 || fabs(x - 32) <= 1));
    assert_true(column(trial, "closure") > 0.95 && column(trial, "entrances") == 2);
    assert_true(column(trial, "walled") < 0.2 && column(trial, "fitness") <= 0.4);
    BUILD(trial, DOME(7) && !DOORS);
    assert_true(column(trial, "walled") > 0.8 && column(trial, "fitness") > 0.95);
    tt_trial_destroy(trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_BOTH(untouched_ground_scores_nothing),
        ON_BOTH(a_dome_is_closed_and_measured),
        ON_BOTH(half_a_dome_is_half_closed_and_leaks),
        ON_BOTH(the_score_rises_with_the_wall),
        ON_BOTH(a_buried_queen_is_rejected),
        ON_BOTH(an_open_pit_is_rejected),
        ON_BOTH(a_sealed_dome_without_the_queen_is_rejected),
        ON_BOTH(a_pinhole_is_not_airtight_and_no_entrance),
        cmocka_unit_test(length_and_offset_follow_the_wind),
        cmocka_unit_test(a_triangular_plan_is_told),
        cmocka_unit_test(the_terms_multiply_closure),
        cmocka_unit_test(deposits_cost),
        ON_BOTH(entrances_must_be_used_both_ways),
        ON_BOTH(a_gallery_is_an_entrance_unless_it_is_a_dead_end),
        ON_BOTH(an_open_roof_is_not_finished),
        ON_BOTH(a_chimney_and_a_thicket_have_no_roof),
        ON_BOTH(a_tunnel_is_no_chamber_open_or_sealed),
        ON_BOTH(a_canopy_is_no_chamber),
        cmocka_unit_test(doors_are_no_leak_but_a_gap_behind_a_screen_is),
        cmocka_unit_test(a_stored_world_leaves_history_empty),
        cmocka_unit_test(a_dome_on_posts_has_no_walls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
