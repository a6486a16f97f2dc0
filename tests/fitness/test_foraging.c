#include "tests/support/trial.h"

/* The sites lie 25 cells east and north of the nest. */
#define SITES                                                                                      \
    "[world]\nsize = 40 40 16\n[pheromone.food]\ndiffusion = 0\ndecay = 0\n"                       \
    "[source.nest]\npheromone = food\nat = 5 5 ground\n"                                           \
    "[source.east]\npheromone = food\nat = 30 5 ground\n"                                          \
    "[source.north]\npheromone = food\nat = 5 30 ground\n"                                         \
    "[fitness]\nforaging = 1\n[fitness.foraging]\ntrips = 10\n" RESTING(2)

/* There and back in 100 steps. */
static void shuttle(int agent, int step, double place[3])
{
    place[agent] = to_and_fro(step / 2.0, 5, 30);
    place[!agent] = 5;
}

static void turn_back_early(int agent, int step, double place[3])
{
    shuttle(agent, step, place);
    place[agent] = fmin(place[agent], 25);
}

static void only_whole_trips_count_and_a_roof_makes_them_covered(UNUSED void **state)
{
    tt_trial *trial = trial_make(FLAT, SITES);
    BUILD(trial, within(h, 3, 5) && y < 8 && within(x, 9, 26));
    BUILD(trial, within(h, 3, 5) && x < 8 && within(y, 9, 18));
    follow(trial, shuttle, 1300);
    assert_near(column(trial, "sites"), 2, 0);
    assert_near(column(trial, "trips"), 20, 0);
    assert_near(column(trial, "visited"), 2, 0);
    assert_near(column(trial, "served"), 1, 0);
    assert_near(column(trial, "covered"), 0.5, 0);
    assert_near(column(trial, "foraging"), 0.6, 1e-12);
    assert_near(column(trial, "open"), 1, 0);
    BUILD(trial, within(h, 3, 5) && x <= 4 && y > 20);
    assert_near(column(trial, "open"), 6.0 / 9, 0);
    follow(trial, turn_back_early, 2600);
    assert_near(column(trial, "foraging"), 0, 0);
    tt_trial_destroy(trial);
}

static void it_needs_a_site(UNUSED void **state)
{
    tt_trial *trial = NULL;
    tt_error error;
    assert_int_equal(trial_try("[pheromone.food]\n[source.nest]\npheromone = food\nat = 5 5 9\n"
                               "[fitness]\nforaging = 1",
                               NULL, NULL, &trial, &error),
                     TT_BAD_INPUT);
    assert_non_null(strstr(error.message, "no food site"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_whole_trips_count_and_a_roof_makes_them_covered),
        cmocka_unit_test(it_needs_a_site),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
