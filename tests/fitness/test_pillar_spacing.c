#include "termitune/common/maths.h"
#include "termitune/common/random.h"
#include "tests/support/trial.h"

static tt_trial *floor_of(ground on, const char *settings)
{
    return trial_make(on, "[fitness]\npillar_spacing = 1\n[fitness.pillar_spacing]\n%s", settings);
}

/* The distance to the nearest point of a square grid that is centred in each of its cells. */
static double from_grid(double x, double y, int spacing)
{
    int centre = spacing / 2;
    return norm(fmod(x, spacing) - centre, fmod(y, spacing) - centre, 0);
}

#define PILLARS(spacing, height) (from_grid(x, y, spacing) < 2 && h < (height))

#define assert_cheat(state, where)                                                                 \
    do {                                                                                           \
        tt_trial *trial = floor_of(GROUND(state), "");                                             \
        BUILD(trial, where);                                                                       \
        assert_between(column(trial, "fitness"), 0, 0.05);                                         \
        tt_trial_destroy(trial);                                                                   \
    } while (0)

static void an_even_grid_scores_one(void **state)
{
    tt_trial *trial = floor_of(GROUND(state), "");
    assert_true(column(trial, "fitness") == 0 && isnan(column(trial, "cv")));
    BUILD(trial, PILLARS(16, 12));
    assert_true(column(trial, "pillars") == 16 && column(trial, "width") == 3);
    assert_near(column(trial, "roundness"), 3 / TT_PI, 0.03);
    assert_near(column(trial, "height"), 12, 0.6);
    assert_near(column(trial, "spacing"), 16, 0.2);
    assert_between(column(trial, "cv"), 0, 0.02);
    assert_near(column(trial, "clark_evans"), 16 / (8 + (0.0514 + 0.041 / 4) * 16), 0.03);
    assert_between(column(trial, "fitness"), 0.98, 1);
    tt_trial_destroy(trial);
}

static void the_score_rises_with_height_and_count(void **state)
{
    tt_trial *trial = floor_of(GROUND(state), "");
    const int stages[][2] = {{4, 40}, {5, 40}, {8, 40}, {8, 64}};
    double last = 0;
    for (int i = 0; i < 4; i++) {
        BUILD(trial, PILLARS(21, stages[i][0]) && x < stages[i][1]);
        assert_true(column(trial, "fitness") > last);
        last = column(trial, "fitness");
    }
    tt_trial_destroy(trial);
}

static void random_places_score_far_less(UNUSED void **state)
{
    tt_random random = tt_random_make(1, 0, 0, 0);
    tt_trial *trial = floor_of(FLAT, "");
    for (int i = 0; i < 16; i++) {
        double east = 2 + tt_random_below(&random, 60);
        double north = 2 + tt_random_below(&random, 60);
        BUILD(trial, h < 12 && norm(x - east, y - north, 0) < 2);
    }
    assert_between(column(trial, "fitness"), 0.05, 0.5);
    tt_trial_destroy(trial);
}

static void a_target_spacing_counts(UNUSED void **state)
{
    tt_trial *trial = floor_of(FLAT, "target_spacing = 13\n");
    BUILD(trial, PILLARS(16, 12));
    assert_near(column(trial, "fitness"), 0.04 + 0.96 * exp(-0.5), 1e-9);
    tt_trial_destroy(trial);
}

static void two_pillars_are_rejected(void **state)
{
    assert_cheat(state, PILLARS(32, 15) && y < 32);
}

static void a_carpet_of_stubs_is_rejected(void **state)
{
    assert_cheat(state, PILLARS(8, 4.5));
}

static void a_forest_of_spikes_is_rejected(void **state)
{
    assert_cheat(state, from_grid(x, y, 8) == 0 && h < 12);
    assert_cheat(state, fmod(x, 4) < 2 && fmod(y, 4) < 2 && h < 12);
}

static void walls_are_rejected(void **state)
{
    assert_cheat(state, fmod(x, 21) < 16 && within(fmod(y, 21), 9, 11) && h < 10);
}

static void slabs_crosses_and_tubes_are_rejected(void **state)
{
    assert_cheat(state, fmod(x, 13) < 10 && fmod(y, 13) == 5 && h < 12);
    assert_cheat(state,
                 from_grid(x, y, 16) < 6 && within(fmod(x, 16) - fmod(y, 16), 0, 1) && h < 14);
    assert_cheat(state,
                 from_grid(x, y, 16) < 5 && (fmod(x, 16) == 8 || fmod(y, 16) == 8) && h < 12);
    assert_cheat(state, within(from_grid(x, y, 16), 3, 4.5) && h < 12);
}

static void floating_blocks_and_stubs_on_a_platform_are_rejected(UNUSED void **state)
{
    assert_cheat(state, PILLARS(16, 12) && h > 2);
    assert_cheat(state, PILLARS(16, 7) || h < 3);
}

static void a_cluster_in_a_corner_is_rejected(void **state)
{
    assert_cheat(state, PILLARS(6, 12) && x < 18 && y < 18);
}

static void pillars_beside_a_heap_lose_its_share(UNUSED void **state)
{
    tt_trial *trial = floor_of(FLAT, "");
    BUILD(trial, PILLARS(16, 12) || (within(x, 0, 63) && within(y, 30, 34) && h < 7));
    assert_true(column(trial, "walls") == 1);
    assert_near(column(trial, "in_pillars"), 16 * 9 * 9 / (16 * 9 * 9 + 64 * 5 * 4.0), 1e-9);
    assert_between(column(trial, "fitness"), 0.45, 0.55);
    tt_trial_destroy(trial);
}

static void columns_left_by_digging_are_rejected(void **state)
{
    tt_trial *trial = floor_of(GROUND(state), "[world]\nground = 20\n");
    DIG(trial, from_grid(x, y, 16) >= 2 && z > 1);
    assert_true(column(trial, "fitness") == 0);
    tt_trial_destroy(trial);
}

static void a_stalk_does_not_make_a_pillar_of_a_heap_or_a_plate(UNUSED void **state)
{
    assert_cheat(state, (from_grid(x, y, 16) < 3 && h < 4) || (from_grid(x, y, 16) < 1 && h < 12));
    assert_cheat(state, h < 12 && from_grid(x, y, 16) < (h > 11 ? 5 : 1));
}

static void thick_slabs_score_far_less(UNUSED void **state)
{
    tt_trial *trial = floor_of(FLAT, "");
    BUILD(trial, within(fmod(x, 16), 3, 12) && within(fmod(y, 16), 6, 9) && h < 12);
    assert_between(column(trial, "fitness"), 0.1, 0.4);
    tt_trial_destroy(trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_BOTH(an_even_grid_scores_one),
        ON_BOTH(the_score_rises_with_height_and_count),
        cmocka_unit_test(random_places_score_far_less),
        cmocka_unit_test(a_target_spacing_counts),
        ON_BOTH(two_pillars_are_rejected),
        ON_BOTH(a_carpet_of_stubs_is_rejected),
        ON_BOTH(a_forest_of_spikes_is_rejected),
        ON_BOTH(walls_are_rejected),
        ON_BOTH(slabs_crosses_and_tubes_are_rejected),
        cmocka_unit_test(floating_blocks_and_stubs_on_a_platform_are_rejected),
        ON_BOTH(a_cluster_in_a_corner_is_rejected),
        cmocka_unit_test(pillars_beside_a_heap_lose_its_share),
        ON_BOTH(columns_left_by_digging_are_rejected),
        cmocka_unit_test(a_stalk_does_not_make_a_pillar_of_a_heap_or_a_plate),
        cmocka_unit_test(thick_slabs_score_far_less),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
