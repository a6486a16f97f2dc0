#include "tests/support/unit.h"

#include "sim/models/termites/thresholds.h"
#include "tests/support/invariants.h"
#include "tests/support/world.h"

static void thresholds_give_their_formulas(UNUSED void **state)
{
    const tt_thresholds band = {1, 4, 2, 0, 0}, rising = {2, INFINITY, 2.5, 0.1, 0};
    const tt_thresholds falling = {0, 4, 1, 0, 0};
    assert_near(tt_thresholds_factor(&band, TT_RULE_RANGE, 0.99), 0, 0);
    assert_near(tt_thresholds_factor(&band, TT_RULE_RANGE, 4), 1, 0);
    assert_near(tt_thresholds_factor(&band, TT_RULE_RANGE, 4.01), 0, 0);
    assert_near(tt_thresholds_factor(&band, TT_RULE_RESPONSE, 2), 0.8 * 0.8, 1e-12);
    assert_near(tt_thresholds_factor(&rising, TT_RULE_RESPONSE, 8), 0.1 + 0.9 * 32 / 33, 1e-12);
    assert_near(tt_thresholds_factor(&rising, TT_RULE_RESPONSE, 0), 0.1, 0);
    assert_near(tt_thresholds_factor(&falling, TT_RULE_RESPONSE, 12), 0.25, 1e-12);
    assert_near(tt_thresholds_factor(&rising, TT_RULE_LINEAR, 1), 0.55, 1e-12);
    assert_near(tt_thresholds_factor(&falling, TT_RULE_LINEAR, 1), 0.75, 1e-12);
    assert_near(tt_thresholds_factor(&band, TT_RULE_LINEAR, 2.5), 0.5, 1e-12);
}

/* The share of 4,000 agents who move a pellet in one step, in an even concentration of 2. */
static double share_acting(const char *caste, const char *scent)
{
    static float even[16 * 128 * 128];
    tt_sim *sim = sim_make("[world]\nsize = 128 128 16\n[pheromone.p]\n[caste.c]\ncount = 4000\n"
                           "pickup_chance = 0.4\ndeposit_chance = 0.4\n%s\n[caste.c.p]\n%s",
                           caste, scent);
    for (size_t i = 0; i < sizeof even / sizeof *even; i++)
        even[i] = 2;
    tt_sim_pheromone_write(sim, 0, even);
    tt_sim_step(sim);
    tt_tally tally = tt_sim_tally(sim);
    tt_sim_destroy(sim);
    return (double)(tally.pickups + tally.deposits) / 4000;
}

#define LOADED "arrives_loaded = on\n"

static void each_factor_scales_the_chance(UNUSED void **state)
{
    const struct {
        const char *caste, *scent;
        double factor;
    } cases[] = {
        {"", "", 1},
        {"", "pickup_high = 1.9", 0},
        {LOADED, "pickup_high = 1.9", 1},
        {LOADED, "deposit_low = 2.1\ndeposit_floor = 0.25", 0.25},
        {LOADED "rule = response", "deposit_low = 2", 0.5},
        {LOADED "rule = response", "deposit_low = 8\ndeposit_rule = linear", 0.25},
        {LOADED "rule = feltell", "deposit_high = 2", 0.5 + 0.1 + 0.1},
        {"rule = feltell", "", 0.1},
        {LOADED "deposit_untouched = 0.5", "", 0.5},
        {LOADED "deposit_lowest = 1", "", 0},
        {"pickup_highest = 1", "", 1},
        {"pickup_alone = 0.25\ncrowd_radius = 0.1", "", 0.25},
        {"pickup_alone = 0.25\ncrowd_radius = 5", "", 1},
        {"action_failure = 0.75", "", 0.25},
        {"breakdown = 0.5", "", 0.5},
        {"detection_floor = 3", "pickup_low = 1", 0},
        {"sensor_noise = 0.3", "pickup_low = 2", 0.5},
        {"[world]\nwarmup = 1", "", 0},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_near(share_acting(cases[i].caste, cases[i].scent), 0.4 * cases[i].factor,
                    cases[i].factor > 0 ? 0.025 : 0);
}

static double mean_of(const float *values, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += values[i];
    return sum / count;
}

static void attraction_depends_on_the_load(UNUSED void **state)
{
    tt_sim *sim =
        sim_make("[world]\nsize = 32 16 12\n[pheromone.p]\ndiffusion = 0.15\n"
                 "borders = reflect\ndecay = 0.005\n[source.s]\npheromone = p\nat = 31 8 9\n"
                 "[caste.full]\ncount = 50\ndeposit_chance = 0\n" LOADED
                 "[caste.full.p]\nattract_loaded = 3\nattract_empty = -3\n"
                 "[caste.bare]\ncount = 50\npickup_chance = 0\n"
                 "[caste.bare.p]\nattract_loaded = 3\nattract_empty = -3");
    sim_run(sim, 800);
    assert_between(mean_of(tt_sim_agents(sim).x, 50), 25, 31);
    assert_between(mean_of(tt_sim_agents(sim).x + 50, 50), 0, 10);
    tt_sim_destroy(sim);
}

static void climbers_gather_on_a_hill(UNUSED void **state)
{
    tt_sim *sim = sim_make("[world]\nsize = 20 20 20\n[shape.hill]\nform = sphere\nat = 10 10 6\n"
                           "size = 16 16 16\n[caste.c]\ncount = 50\npickup_chance = 0\n"
                           "climb_empty = 1");
    sim_run(sim, 500);
    assert_between(mean_of(tt_sim_agents(sim).z, 50), 13, 14);
    tt_sim_destroy(sim);
}

static void what_is_laid_and_marked_adds_up(UNUSED void **state)
{
    tt_sim *sim = sim_make("[world]\nsize = 24 24 16\n[pheromone.a]\ndiffusion = 0\ndecay = 0\n"
                           "[pheromone.b]\ndiffusion = 0\ndecay = 0\n[caste.c]\ncount = 21\n"
                           "[caste.c.a]\nlay_empty = 0.5\nlay_loaded = 0.5\n"
                           "[caste.c.b]\nmark_deposit = 2\nmark_pickup = 0.25");
    sim_run(sim, 300);
    tt_tally tally = tt_sim_tally(sim);
    assert_true(tally.deposits > 50);
    assert_near(pheromone_mass(sim, 0), 21 * 300 * 0.5, 0.01);
    assert_near(pheromone_mass(sim, 1), 2 * (double)tally.deposits + (double)tally.pickups / 4,
                0.01);
    tt_sim_destroy(sim);
}

static void homing_agents_shuttle_between_two_places(UNUSED void **state)
{
    tt_sim *sim = sim_make("[caste.c]\ncount = 1\npickup_chance = 0\nhoming = 0.3\n"
                           "home = 10 32 ground\ngoal = 50 32 ground");
    int trips = 0;
    for (int step = 0; step < 1000; step++) {
        tt_sim_step(sim);
        trips += trips % 2 ? tt_sim_agents(sim).x[0] < 14 : tt_sim_agents(sim).x[0] > 46;
    }
    assert_between(trips, 10, 15);
    tt_sim_destroy(sim);
}

/* Whether depositing makes the ground rougher than it would be by chance. */
static double roughness(double curvature)
{
    tt_sim *sim = sim_make("[world]\nsize = 24 24 24\n[caste.c]\ncount = 50\npickup_chance = 0\n"
                           "leaves_after_deposit = on\ndeposit_chance = 0.02\n" LOADED
                           "deposit_curvature = %g",
                           curvature);
    while (tt_sim_tally(sim).deposits < 600)
        tt_sim_step(sim);
    const tt_lattice *lattice = tt_sim_lattice(sim);
    double steps = 0;
    for (int i = 0; i < lattice->plane * lattice->nz - 1; i++)
        if (i % lattice->row < lattice->nx - 1)
            steps += fabs((double)tt_sim_soil(sim)[i] - tt_sim_soil(sim)[i + 1]);
    tt_sim_destroy(sim);
    return steps;
}

static void a_taste_for_ridges_roughens_and_one_for_hollows_smooths(UNUSED void **state)
{
    double plain = roughness(0);
    assert_true(roughness(4) > 1.2 * plain);
    assert_true(roughness(-4) < 0.9 * plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thresholds_give_their_formulas),
        cmocka_unit_test(each_factor_scales_the_chance),
        cmocka_unit_test(attraction_depends_on_the_load),
        cmocka_unit_test(climbers_gather_on_a_hill),
        cmocka_unit_test(what_is_laid_and_marked_adds_up),
        cmocka_unit_test(homing_agents_shuttle_between_two_places),
        cmocka_unit_test(a_taste_for_ridges_roughens_and_one_for_hollows_smooths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
