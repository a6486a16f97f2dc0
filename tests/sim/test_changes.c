#include "tests/support/unit.h"

#include "termitune/sim/strategy.h"
#include "tests/support/world.h"

static const char base[] = "[world]\nsize = 24 24 16\n[pheromone.p]\n[source.s]\npheromone = p\n"
                           "at = 8 8 9\n[caste.c]\ncount = 30\n[caste.c.p]\ndeposit_low = 0.01\n";

static void a_live_change_equals_a_timed_one(UNUSED void **state)
{
    tt_error error;
    tt_sim *live = sim_make("%s", base), *unchanged = sim_make("%s", base);
    tt_sim *timed = sim_make("%s[change.b]\nstep = 40\nkey = caste.c.p.attract_empty\nvalue = 2\n"
                             "[change.a]\nstep = 20\nkey = source.s.at.x\nvalue = 15",
                             base);
    sim_run(live, 20);
    assert_ok(tt_sim_set(live, "source.s.at.x", "15", &error));
    assert_refused(tt_sim_set(live, "caste.c.p.deposit_high", "0.001", &error), "below");
    assert_refused(tt_sim_set(live, "caste.c.count", "5", &error), "cannot change during a run");
    sim_run(live, 20);
    assert_ok(tt_sim_set(live, "caste.c.p.attract_empty", "2", &error));
    sim_run(live, 60);
    sim_run(timed, 100);
    sim_run(unchanged, 100);
    assert_true(tt_sim_hash(live) == tt_sim_hash(timed));
    assert_true(tt_sim_hash(live) != tt_sim_hash(unchanged));
    tt_sim_destroy(live);
    tt_sim_destroy(timed);
    tt_sim_destroy(unchanged);
}

static void what_is_unused_leaves_the_hash_alone(UNUSED void **state)
{
    tt_sim *plain = sim_make("%s", base);
    tt_sim *padded =
        sim_make("[pheromone.idle]\nphase = liquid\n[caste.nobody]\ncount = 0\n%s", base);
    sim_run(plain, 50);
    sim_run(padded, 50);
    assert_true(tt_sim_hash(plain) == tt_sim_hash(padded));
    tt_sim_destroy(plain);
    tt_sim_destroy(padded);
}

static void contradictions_are_refused_with_their_key(UNUSED void **state)
{
    const char *const cases[][3] = {
        {"[world]\nground = 16", "world.ground", "no air"},
        {"[world]\nsize = 2048 2048 2048", "world.size", "limit"},
        {"[source.s]\npheromone = q", "source.s.pheromone", "[pheromone.q]"},
        {"[source.s]\nto = 30 1 1", "source.s.to", "x = 30 is outside"},
        {"[source.t]\npheromone = p", "source.t.at", "place"},
        {"[shape.s]", "shape.s.at", "centre"},
        {"[caste.c]\nstrategy = bilder", "caste.c.strategy", "nearest is 'builder'"},
        {"[caste.c]\nhome = 1 1 ground+20", "caste.c.home", "outside"},
        {"[caste.d]\ncount = 1000000", "caste.d.count", "together"},
        {"[caste.c.p]\ndeposit_high = 0.001", "caste.c.p.deposit_high", "below"},
        {"[pheromone.speed]", "caste.c.speed", "is a parameter"},
        {"[change.x]\nkey = world.size\nvalue = 8 8 8", "change.x.key", "during a run"},
        {"[change.x]\nstep = 5", "change.x.key", "name the parameter"},
        {"[change.x]\nkey = source.s.rat\nvalue = 1", "change.x.key", "source.s.rate"},
        {"[change.x]\nkey = source.s.at.x\nvalue = 99", "change.x.value", "outside"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        tt_error error;
        assert_refused(config_try(&error, "%s%s", base, cases[i][0]), cases[i][2]);
        assert_string_equal(error.key, cases[i][1]);
    }
}

static void every_strategy_keeps_the_contract(UNUSED void **state)
{
    for (const tt_strategy *const *each = tt_strategies(); *each; each++) {
        const tt_strategy *strategy = *each;
        assert_true(strategy->size == sizeof *strategy && tt_name_valid(strategy->name));
        assert_true(strlen(strategy->help) > 20);
        uint64_t hashes[2];
        for (int run = 0; run < 2; run++) {
            tt_sim *sim = sim_make("[world]\nsize = 48 48 40\n[pheromone.p]\n[caste.c]\n"
                                   "count = 19\nstrategy = %s",
                                   strategy->name);
            sim_run(sim, 50);
            hashes[run] = tt_sim_hash(sim);
            tt_sim_destroy(sim);
        }
        assert_true(hashes[0] == hashes[1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_live_change_equals_a_timed_one),
        cmocka_unit_test(what_is_unused_leaves_the_hash_alone),
        cmocka_unit_test(contradictions_are_refused_with_their_key),
        cmocka_unit_test(every_strategy_keeps_the_contract),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
