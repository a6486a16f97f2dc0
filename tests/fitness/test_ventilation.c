#include <string.h>

#include "termitune/sim/air.h"
#include "tests/support/trial.h"

#define QUEEN                                                                                      \
    "[world]\nsize = 41 41 32\nground = 12\n[fitness]\nventilation = 1\n"                          \
    "[pheromone.queen]\ndecay = 0\npermeability = 0.01\n"                                          \
    "[source.queen]\npheromone = queen\n"
#define ON_THE_GROUND QUEEN "at = 20 20 ground+1.5\n"
#define WIND "[air]\nwind = 0.1 0 0\n"

static tt_trial *dome(const char *air)
{
    tt_trial *trial = trial_make(FLAT, ON_THE_GROUND "%s", air);
    BUILD(trial, within(norm(x - 20, y - 20, h), 8, 10.5));
    return trial;
}

static tt_attainment judge(tt_trial *trial, const char *expected)
{
    char words[TT_VERDICT_MAX];
    tt_attainment attainment = tt_trial_verdict(trial, 0, words);
    assert_non_null(strstr(words, expected));
    tt_trial_destroy(trial);
    return attainment;
}

static void exchange_is_what_crosses_the_middle_of_the_room(UNUSED void **state)
{
    tt_trial *trial = dome(WIND);
    double sealed = column(trial, "exchange");
    DIG(trial, h > 0 && norm(0, y - 20, h) < 3.5);
    const tt_airflow *flow = tt_sim_airflow(tt_trial_sim(trial));
    double crossing = 0;
    for (int z = 12; z < 21; z++)
        for (int y = 11; y < 30; y++)
            if (norm(0, y - 20, z - 11.5) < 8)
                crossing += flow->velocity[0][tt_lattice_index(&flow->lattice, 20, y, z)];
    assert_near(column(trial, "exchange"), crossing, 0.05 * crossing);
    assert_true(sealed > 0 && crossing > 20 * sealed);
    assert_near(column(trial, "openings"), 2, 0);
    assert_int_equal(judge(trial, "are needed."), TT_AIM_MET);
}

static void doors_across_the_wind_or_a_single_one_do_little(UNUSED void **state)
{
    double fresh[3];
    for (int i = 0; i < 3; i++) {
        tt_trial *trial = dome(WIND);
        DIG(trial, h > 0 && norm(0, (i == 1 ? x : y) - 20, h) < 3.5 && (i < 2 || x < 20));
        fresh[i] = column(trial, "fresh");
        tt_trial_destroy(trial);
    }
    assert_true(fresh[1] < fresh[0] / 10 && fresh[2] < fresh[0] / 10);
}

static void a_tight_dome_gets_no_air(UNUSED void **state)
{
    tt_trial *trial = dome(WIND "permeability = 0");
    assert_near(column(trial, "exchange"), 0, 0);
    assert_int_equal(judge(trial, "at 0 cells"), TT_AIM_MISSED);
}

static void open_ground_a_pit_a_yard_and_a_canopy_score_nothing(UNUSED void **state)
{
    static const char *const words[] = {"no chamber", "lacks a roof", "lacks a roof",
                                        "lacks walls"};
    for (int i = 0; i < 4; i++) {
        tt_trial *trial = trial_make(FLAT, QUEEN "at = 20 20 %d\n" WIND, i == 1 ? 3 : 13);
        DIG(trial, i == 1 && z >= 2 && norm(x - 20, y - 20, 0) < 4.5);
        BUILD(trial, i == 2 && h < 14 && within(norm(x - 20, y - 20, 0), 5, 7));
        BUILD(trial, i == 3 && within(h, 5, 7) && norm(x - 20, y - 20, 0) < 18);
        assert_near(column(trial, "ventilation"), 0, 0);
        assert_int_equal(judge(trial, words[i]), TT_AIM_MISSED);
    }
}

static void a_burrow_with_two_shafts_is_a_chamber(UNUSED void **state)
{
    tt_trial *trial = trial_make(FLAT, QUEEN "at = 20 20 3\n" WIND);
    DIG(trial, z >= 2 && z < 9 && norm(x - 20, y - 20, 0) < 11);
    DIG(trial, z >= 2 && norm(fabs(x - 20) - 9, y - 20, 0) < 2.5);
    assert_int_equal(judge(trial, "are needed."), TT_AIM_MET);
}

static void in_a_calm_her_warmth_draws_more_through_a_taller_chimney(UNUSED void **state)
{
    double before = 0;
    for (int top = 10; top < 19; top += 4) {
        tt_trial *trial = dome("[air]\nwarm = queen\nbuoyancy = 0.2");
        BUILD(trial, within(h, 8, top) && norm(x - 20, y - 20, 0) < 5.5);
        DIG(trial, h > 0 && (norm(x - 20, y - 20, 0) < 3.1 || norm(0, y - 20, h) < 2));
        assert_near(column(trial, "exchange"), 0, 0);
        tt_sim_warmth_settle(tt_trial_sim(trial));
        print_message("up to %d: %.3f\n", top, column(trial, "exchange"));
        assert_true(column(trial, "exchange") > 1.02 * before);
        before = column(trial, "exchange");
        tt_trial_destroy(trial);
    }
}

static void it_needs_air(UNUSED void **state)
{
    tt_trial *trial = NULL;
    tt_error error;
    assert_int_equal(trial_try(ON_THE_GROUND, NULL, NULL, &trial, &error), TT_BAD_INPUT);
    assert_non_null(strstr(error.message, "[air]"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exchange_is_what_crosses_the_middle_of_the_room),
        cmocka_unit_test(doors_across_the_wind_or_a_single_one_do_little),
        cmocka_unit_test(a_tight_dome_gets_no_air),
        cmocka_unit_test(open_ground_a_pit_a_yard_and_a_canopy_score_nothing),
        cmocka_unit_test(a_burrow_with_two_shafts_is_a_chamber),
        cmocka_unit_test(in_a_calm_her_warmth_draws_more_through_a_taller_chimney),
        cmocka_unit_test(it_needs_air),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
