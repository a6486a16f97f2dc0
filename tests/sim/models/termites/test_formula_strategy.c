#include "tests/support/unit.h"

#include "sim/models/termites/named_senses.h"
#include "sim/state.h"
#include "termitune/common/maths.h"
#include "tests/support/world.h"

#define WORLD                                                                                      \
    "[world]\nsize = 32 32 20\nroughness = 2\n[pheromone.p]\n[pheromone.q]\n"                      \
    "[source.s]\npheromone = p\nat = 16 16 ground+1\n[caste.c]\ncount = 600\n"
#define FORMULAS WORLD "strategy = formula\n"

enum { AGENTS = 600, MEMORIES = 16 };

static double remembered(const tt_sim *sim, int agent, int memory)
{
    return ((const double *)sim->swarm.castes[0].memory)[agent * MEMORIES + memory];
}

static void builds_exactly_what_the_same_builder_does(UNUSED void **state)
{
    /* With this noise the builder's turn is exactly (random - 0.5) / 2. */
    tt_sim *builder = sim_make(WORLD "rule = response\nturn_noise = 0.14433756729740643\n"
                                     "pickup_chance = 0.125\ndeposit_chance = 0.5\n"
                                     "deposit_untouched = 0.25\n[caste.c.p]\ndeposit_low = 0.01\n"
                                     "[caste.c.q]\nlay_loaded = 0.5\nmark_deposit = 2\n"
                                     "pickup_high = 3\n");
    tt_sim *formula = sim_make(FORMULAS "turn = (random - 0.5) / 2\n"
                                        "pickup = 0.125 * (1 - response(q, 3, 4))\n"
                                        "deposit = response(p, 0.01, 4) * if(touch, 0.5, 0.125)\n"
                                        "[caste.c.q]\nlay = load / 2\nmark = 2 * load\n");
    sim_run(builder, 200);
    sim_run(formula, 200);
    assert_true(tt_sim_tally(formula).deposits > 100);
    assert_memory_equal(tt_sim_soil(builder), tt_sim_soil(formula), formula->terrain.points);
    assert_memory_equal(tt_sim_agents(builder).x, tt_sim_agents(formula).x, AGENTS * sizeof(float));
    const float place[3] = {16, 16, 10};
    assert_near(tt_sim_pheromone_sample(formula, 1, place),
                tt_sim_pheromone_sample(builder, 1, place), 0);
    tt_sim_destroy(builder);
    tt_sim_destroy(formula);
}

static void memories_update_in_order_before_the_actions(UNUSED void **state)
{
    tt_sim *sim = sim_make(FORMULAS "pace = clock > 3\n[caste.c.memory]\nbefore = clock\n"
                                    "clock = clock + 1\nafter = clock\n");
    float x = tt_sim_agents(sim).x[AGENTS - 1];
    sim_run(sim, 3);
    assert_true(remembered(sim, AGENTS - 1, 0) == 2 && remembered(sim, AGENTS - 1, 2) == 3);
    assert_near(tt_sim_agents(sim).x[AGENTS - 1], x, 1e-3);
    sim_run(sim, 5);
    assert_true(fabsf(tt_sim_agents(sim).x[AGENTS - 1] - x) > 1e-2);
    tt_sim_destroy(sim);
}

/* The compiler relies on these bounds. */
static void every_sense_varies_within_its_bounds(UNUSED void **state)
{
    for (const tt_named_sense *sense = tt_named_senses; sense->name; sense++) {
        tt_sim *sim =
            sim_make(FORMULAS "count = 100\npickup = 0.2\ndeposit = 0.2\n"
                              "home = 4 4 9\ngoal = 28 20 9\n[world]\nwarmup = 2\n"
                              "[shape.roof]\nmaterial = rock\nat = 4 16 14\n"
                              "size = 8 32 3\n[shape.post]\nat = 4 16 9\nsize = 3 3 9\n"
                              "[air]\nwind = 0.01 0 0\n"
                              "[pheromone.p]\nwet_soil = 1\n[caste.c.memory]\nseen = %s%s%s\n",
                     sense->of_pheromone ? "p" : "",
                     sense->of_pheromone && sense->name[0] ? "." : "", sense->name);
        double low = INFINITY, high = -INFINITY;
        for (int step = 0; step < 40; step++) {
            tt_sim_step(sim);
            for (int agent = 0; agent < 100; agent++) {
                low = TT_MIN(low, remembered(sim, agent, 0));
                high = TT_MAX(high, remembered(sim, agent, 0));
            }
        }
        if (!(sense->low <= low && low < high && high <= sense->high))
            fail_msg("'%s' ran from %g to %g", sense->name, low, high);
        tt_sim_destroy(sim);
    }
}

static void bearings_lead_there_and_antennae_to_the_source(UNUSED void **state)
{
    static const char *const turns[] = {"home_bearing\nhome = 16 16 8",
                                        "goal_bearing\ngoal = 16 16 8",
                                        "9 * (p.left - p.right) / (p.left + p.right)"};
    for (size_t i = 0; i < TT_COUNT(turns); i++) {
        tt_sim *sim = sim_make(FORMULAS "count = 50\nstart_step = 200\nturn = %s\n", turns[i]);
        sim_run(sim, 300);
        tt_agents_view agents = tt_sim_agents(sim);
        double distance = 0;
        for (int agent = 0; agent < agents.count; agent++)
            distance += hypotf(agents.x[agent] - 16, agents.y[agent] - 16) / 50;
        assert_between(distance, 0, 3);
        tt_sim_destroy(sim);
    }
}

static void random_numbers_are_independent(UNUSED void **state)
{
    enum { DRAWS = 6, STEPS = 20 };
    /* The last is whether it dug, by a draw of its own. All have mean 0 and variance 1. */
    tt_sim *sim =
        sim_make(FORMULAS "pickup = 0.5\n[constants]\nk = 3.4641\n[caste.c.memory]\n"
                          "a = k * (random - 0.5)\nb = k * (random2 - 0.5)\n"
                          "c = k * (random3 - 0.5)\nd = k * (random4 - 0.5)\ne = normal\n");
    double products[DRAWS][DRAWS] = {{0}};
    for (int step = 0; step < STEPS; step++) {
        tt_sim_step(sim);
        const tt_batch *batch = &sim->swarm.squads[0].batch;
        for (int agent = 0; agent < batch->count; agent++) {
            double draws[DRAWS] = {[DRAWS - 1] = batch->random[1][agent] < 0.5F ? 1 : -1};
            for (int i = 0; i < DRAWS - 1; i++)
                draws[i] = remembered(sim, agent, i);
            for (int i = 0; i < DRAWS * DRAWS; i++)
                products[i / DRAWS][i % DRAWS] +=
                    draws[i / DRAWS] * draws[i % DRAWS] / (STEPS * batch->count);
        }
    }
    for (int i = 0; i < DRAWS * DRAWS; i++)
        assert_near(products[i / DRAWS][i % DRAWS], i / DRAWS == i % DRAWS, 0.05);
    tt_sim_destroy(sim);
}

static void only_named_senses_are_computed(UNUSED void **state)
{
    tt_error error;
    tt_sim *sim = sim_make(FORMULAS "turn = w * (slope + q.left)\n[constants]\nw = 0\n");
    const tt_needs *needs = &sim->swarm.castes[0].needs;
    assert_memory_equal(needs, &(tt_needs){.actions = TT_ACTION_TURN}, sizeof *needs);
    assert_ok(tt_sim_set(sim, "constants.w", "1", &error));
    assert_true(needs->senses == TT_SENSE_SLOPE && needs->antennae == 2 && needs->probes == 0);
    assert_refused(tt_sim_set(sim, "caste.c.turn", "compny", &error), "'company'");
    assert_true(needs->senses == TT_SENSE_SLOPE);
    tt_sim_destroy(sim);
}

static void wild_results_harm_nothing_and_every_kernel_set_agrees(UNUSED void **state)
{
    tt_config *config = config_make(
        FORMULAS
        "turn = normal^99 / (p.left - p.right) + log(q)\npace = 1e30 * normal\n"
        "pickup = pellet_age - pellet_age + sqrt(slope)\ndeposit = exp(900 * curvature)\n"
        "[caste.c.q]\nlay = m\nmark = inf\n[caste.c.memory]\nm = -m^2 + 9 * sin(normal)\n");
    uint64_t first = 0;
    for (int set = TT_KERNELS_SCALAR; set <= TT_KERNELS_AVX512; set++) {
        tt_error error;
        tt_sim_def def = tt_sim_def_default(config);
        def.threads = set;
        if (tt_kernel_set_find(tt_kernel_set_name((tt_kernel_set)set), &def.kernels, &error))
            continue;
        tt_sim *sim = sim_from(def);
        sim_run(sim, 60);
        assert_true(tt_sim_tally(sim).deposits > 0);
        assert_between(tt_sim_pheromone_sample(sim, 1, (float[]){16, 16, 10}), 0, 1e9);
        for (int agent = 0; agent < AGENTS; agent++)
            assert_between(tt_sim_agents(sim).x[agent], 0, 31);
        first = first ? first : tt_sim_hash(sim);
        assert_true(tt_sim_hash(sim) == first);
        tt_sim_destroy(sim);
    }
    tt_config_destroy(config);
}

static void own_names_hide_built_in_ones_but_not_each_other(UNUSED void **state)
{
    tt_error error;
    tt_sim *sim = sim_make(FORMULAS "[constants]\nsun = 7\n[caste.c.memory]\nm = sun\n");
    tt_sim_step(sim);
    assert_near(remembered(sim, 0, 0), 7, 0);
    tt_sim_destroy(sim);
    assert_refused(config_try(&error, FORMULAS "turn = q\n[constants]\nq = 1\n"), "two things");
    assert_refused(config_try(&error, FORMULAS "[pheromone.memory]\n"), "taken by the memories");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(builds_exactly_what_the_same_builder_does),
        cmocka_unit_test(memories_update_in_order_before_the_actions),
        cmocka_unit_test(every_sense_varies_within_its_bounds),
        cmocka_unit_test(bearings_lead_there_and_antennae_to_the_source),
        cmocka_unit_test(random_numbers_are_independent),
        cmocka_unit_test(only_named_senses_are_computed),
        cmocka_unit_test(wild_results_harm_nothing_and_every_kernel_set_agrees),
        cmocka_unit_test(own_names_hide_built_in_ones_but_not_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
