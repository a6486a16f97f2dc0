#include "tests/support/unit.h"

#include "tests/support/world.h"

#define CASTE "[caste.c]\nstrategy = neural\n"
#define LOADED "arrives_loaded = on\n"

/* The share of 4,001 agents who move a pellet in one step, in even concentrations of 3 and 1. */
static double share_acting(const char *caste, const char *scents)
{
    static float even[16 * 128 * 128];
    tt_sim *sim = sim_make("[world]\nsize = 128 128 16\n[pheromone.p]\n[pheromone.q]\n" CASTE
                           "count = 4001\npickup_chance = 0.5\ndeposit_chance = 0.5\n%s\n%s",
                           caste, scents);
    for (int pheromone = 0; pheromone < 2; pheromone++) {
        for (size_t i = 0; i < sizeof even / sizeof *even; i++)
            even[i] = pheromone ? 1 : 3;
        tt_sim_pheromone_write(sim, pheromone, even);
    }
    tt_sim_step(sim);
    tt_tally tally = tt_sim_tally(sim);
    tt_sim_destroy(sim);
    return (double)(tally.pickups + tally.deposits) / 4001;
}

static void the_outputs_follow_the_documented_weights(UNUSED void **state)
{
    /* With a scale of 1, p gives an input of 1; with one of 3, q gives -1. */
    const char *both = "[caste.c.p]\ninput = a\nscale = 1\n[caste.c.q]\ninput = b\nscale = 3";
    const struct {
        const char *caste, *scents;
        double output;
    } cases[] = {
        {"", both, 0},
        {"weight_20 = 0.5", "", 0.5},
        {"weight_20 = 9", "", 1},
        {"weight_20 = -9", "", 0},
        {"weight_25 = 1", "", 0},
        {LOADED "weight_20 = 1\nweight_25 = 0.25", "", 0.25},
        {"weight_0 = 9\nweight_21 = 0.5", "", 0.5},
        {"weight_1 = 1\nweight_21 = 1", "", 0},
        {LOADED "weight_6 = 0.5\nweight_27 = 1.5", "", 0.75},
        {"weight_12 = 0.5\nweight_23 = 1", both, 0.5},
        {"weight_12 = 0.5\nweight_23 = 1", "", 0},
        {"weight_18 = 0.25\nweight_24 = -3", both, 0.75},
        {"weight_4 = 0.5\nweight_21 = 1", "", 0},
        {"weight_4 = 0.5\nweight_21 = 1\nsense = sun", "", 0.5},
        {"weight_2 = -0.25\nweight_21 = 1\ndetection_floor = 4", both, 0.5},
        {"weight_20 = 1\n[world]\nwarmup = 1", "", 0},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_near(share_acting(cases[i].caste, cases[i].scents), 0.5 * cases[i].output,
                    cases[i].output > 0 ? 0.03 : 0);
}

/* The mean of a measure of the agents' places, after they have walked round a source on a hill. */
static double mean_after_walk(const char *weight, const char *input, bool height)
{
    tt_sim *sim = sim_make("[world]\nsize = 32 32 16\nground = 4\n[shape.hill]\nform = sphere\n"
                           "at = 16 16 -8\nsize = 36 36 36\n[pheromone.p]\ninterval = 0\n"
                           "[source.s]\npheromone = p\nat = 16 16 11\n" CASTE
                           "count = 100\nsteering = 2\n%s\n[caste.c.p]\ninput = %s",
                           weight, input);
    sim_run(sim, 500);
    tt_agents_view agents = tt_sim_agents(sim);
    double sum = 0;
    for (int i = 0; i < agents.count; i++)
        sum += height ? agents.z[i] : hypot(agents.x[i] - 16.0, agents.y[i] - 16.0);
    tt_sim_destroy(sim);
    return sum / agents.count;
}

static void each_steering_output_leads_its_own_way(UNUSED void **state)
{
    double wandering = mean_after_walk("", "a", false);
    assert_true(mean_after_walk("weight_30 = 1", "a", false) < wandering / 2);
    assert_true(mean_after_walk("weight_35 = 1", "b", false) < wandering / 2);
    assert_true(mean_after_walk("weight_30 = -1", "a", false) > wandering);
    assert_true(mean_after_walk("weight_35 = 1", "a", false) == wandering);
    assert_true(mean_after_walk("weight_40 = 1", "none", true) >
                mean_after_walk("weight_40 = -1", "none", true) + 2);
}

static double amount_left(const char *caste, const char *scent)
{
    static float values[16 * 16 * 16];
    tt_sim *sim =
        sim_make("[world]\nsize = 16 16 16\n[pheromone.p]\ndiffusion = 0\ndecay = 0\n" CASTE
                 "count = 1\npickup_chance = 1\ndeposit_chance = 1\n%s\n[caste.c.p]\n%s",
                 caste, scent);
    tt_sim_step(sim);
    tt_sim_pheromone_read(sim, 0, values);
    tt_sim_destroy(sim);
    double sum = 0;
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        sum += values[i];
    return sum;
}

static void it_lays_and_marks_by_its_load(UNUSED void **state)
{
    const char *all = "lay_empty = 1\nlay_loaded = 2\nmark_pickup = 4\nmark_deposit = 8";
    assert_near(amount_left("", all), 1, 1e-4);
    assert_near(amount_left(LOADED, all), 2, 1e-4);
    assert_near(amount_left("weight_20 = 1", all), 5, 1e-4);
    assert_near(amount_left(LOADED "weight_25 = 1", all), 10, 1e-4);
}

static void two_pheromones_cannot_feed_one_input(UNUSED void **state)
{
    tt_error error;
    assert_int_equal(config_try(&error, "[pheromone.p]\n[pheromone.q]\n" CASTE
                                        "[caste.c.p]\ninput = b\n[caste.c.q]\ninput = b"),
                     TT_BAD_INPUT);
    assert_string_equal(error.key, "caste.c.q.input");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_outputs_follow_the_documented_weights),
        cmocka_unit_test(each_steering_output_leads_its_own_way),
        cmocka_unit_test(it_lays_and_marks_by_its_load),
        cmocka_unit_test(two_pheromones_cannot_feed_one_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
