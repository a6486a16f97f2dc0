/* The contract that every algorithm keeps. */
#include "tests/support/unit.h"

#include <inttypes.h>
#include <stdlib.h>

#include "termitune/common/maths.h"
#include "tests/support/solve.h"

enum { GENES = 5 };

static const char *const mixed[] = {"real 0 1",     "log 1 9", "int 0 30", "real 0 1 if x4 = b c",
                                    "choice a b c", NULL};

static tt_outcome outcome_of(const double *point, double fitness)
{
    return (tt_outcome){.fitness = fitness,
                        .objectives = {fitness, fitness - point[0] / 8},
                        .descriptors = {point[0], point[0] * point[0]}};
}

static tt_outcome bowl(const double *point, size_t genes, tt_random *noise)
{
    double value = 1 - distance_squared(point, TT_MIN(genes, 3), 0.7);
    return outcome_of(point, value + 0.01 * tt_random_normal(noise));
}

static solving begin(const char *name, uint32_t seed, size_t budget)
{
    return solving_begin(
        name, (tt_solver_setup){.space = space_of(GENES, mixed), .seed = seed, .budget = budget});
}

static void records_are_complete(UNUSED void **state)
{
    tt_error error;
    const tt_algorithm *found = NULL;
    for (size_t i = 0; i < tt_algorithm_count(); i++) {
        const tt_algorithm *algorithm = tt_algorithm_at(i);
        assert_ok(tt_algorithm_find(algorithm->name, &found, &error));
        assert_ptr_equal(found, algorithm);
        assert_true(*algorithm->help && algorithm->version > 0);
        assert_between(algorithm->race_share, 0.01, 0.2);
        assert_int_equal(!algorithm->elites, algorithm->keeps == TT_KEEPS_NOTHING);
        assert_int_equal(!algorithm->descriptor, algorithm->keeps != TT_KEEPS_MAP);
    }
    assert_string_equal(tt_algorithm_at(0)->name, "ga");
    assert_refused(tt_algorithm_find("cma-es", &found, &error), "nearest is 'cmaes'");
}

static void unsuitable_setups_are_refused(UNUSED void **state)
{
    static const struct {
        const char *name;
        size_t genes, population;
        const char *cause;
    } cases[] = {{"ga", 2, 3, "optimizer.population"}, {"ga", 0, 0, "no keys"},
                 {"sobol", 41, 0, "at most 40"},       {"cmaes", 201, 0, "at most 200"},
                 {"nsga2", 2, 0, "1 to 16 scores"},    {"map-elites", 2, 0, "optimizer.map_x"}};
    for (size_t i = 0; i < TT_COUNT(cases); i++) {
        tt_error error;
        const tt_algorithm *algorithm = NULL;
        tt_solver *solver = NULL;
        tt_space *space = space_of(cases[i].genes, NULL);
        tt_solver_setup setup = {.space = space, .budget = 99, .population = cases[i].population};
        assert_ok(tt_algorithm_find(cases[i].name, &algorithm, &error));
        assert_refused(tt_solver_create(algorithm, &setup, &solver, &error), cases[i].cause);
        tt_space_destroy(space);
    }
}

/* Stored searches are resumed by asking again: whoever changes a hash must raise the version. */
static void each_version_asks_the_same_points_everywhere(UNUSED void **state)
{
    static const struct {
        int version;
        uint64_t hash;
    } golden[] = {
        {3, 0x680efe85555b3b24U}, /* ga */
        {2, 0x2ba15444940643dcU}, /* cmaes */
        {2, 0xa748cc66626c17b8U}, /* nsga2 */
        {2, 0xb018b7fa3ac2262dU}, /* map-elites */
        {2, 0x0223558e84e3a003U}, /* random */
        {2, 0x80c7cd64aae7e0a4U}, /* sobol */
    };
    assert_int_equal(TT_COUNT(golden), tt_algorithm_count());
    bool same = true;
    for (size_t i = 0; i < TT_COUNT(golden); i++) {
        const tt_algorithm *algorithm = tt_algorithm_at(i);
        solving run = begin(algorithm->name, 1, 600);
        solving_spend(&run, bowl, 600);
        if (run.hash != golden[i].hash || algorithm->version != golden[i].version) {
            print_error("%s: {%d, 0x%016" PRIx64 "U}\n", algorithm->name, algorithm->version,
                        run.hash);
            same = false;
        }
        solving_end(&run);
    }
    assert_true(same);
}

static void looking_changes_nothing_but_seed_and_island_do(UNUSED void **state)
{
    for (size_t each = 0; each < tt_algorithm_count(); each++) {
        const char *name = tt_algorithm_at(each)->name;
        solving runs[] = {begin(name, 1, 300), begin(name, 1, 300), begin(name, 2, 300),
                          solving_begin(name, (tt_solver_setup){.space = space_of(GENES, mixed),
                                                                .seed = 1,
                                                                .island = 1,
                                                                .islands = 2,
                                                                .budget = 300})};
        tt_elite *elites = calloc(tt_solver_elite_capacity(runs[0].solver) + 1, sizeof *elites);
        for (size_t room = 300; room > 0; room -= solving_step(&runs[0], bowl, room)) {
            solving_spend(&runs[0], bowl, 0);
            tt_solver_emigrants(runs[0].solver, runs[0].candidates);
            assert_true(tt_solver_elites(runs[0].solver, elites) <=
                        tt_solver_elite_capacity(runs[0].solver));
        }
        for (size_t i = 1; i < TT_COUNT(runs); i++) {
            solving_spend(&runs[i], bowl, 300);
            assert_int_equal(runs[i].hash == runs[0].hash, i == 1);
            solving_end(&runs[i]);
        }
        solving_end(&runs[0]);
        free(elites);
    }
}

static void a_raised_budget_goes_on_to_the_top(UNUSED void **state)
{
    for (size_t each = 0; each < tt_algorithm_count(); each++) {
        const char *name = tt_algorithm_at(each)->name;
        solving run = begin(name, 3, 60);
        solving_spend(&run, bowl, 60);
        solving_spend(&run, bowl, 1500);
        assert_between(distance_squared(run.candidates, 3, 0.7), 0, 0.03);
        solving_end(&run);
    }
}

static tt_outcome hostile(const double *point, UNUSED size_t genes, tt_random *noise)
{
    static const double values[] = {0, 0, 1, -1e308, 1e308, 5e-324, INFINITY, -INFINITY};
    tt_outcome outcome = outcome_of(point, values[tt_random_below(noise, TT_COUNT(values))]);
    outcome.violation = tt_random_below(noise, 4) ? 0 : point[0];
    outcome.descriptors[1] = tt_random_below(noise, 9) ? outcome.fitness : NAN;
    return tt_random_below(noise, 5) ? outcome : (tt_outcome){.failed = true, .fitness = NAN};
}

static tt_outcome broken(UNUSED const double *point, UNUSED size_t genes, UNUSED tt_random *noise)
{
    return (tt_outcome){.failed = true, .fitness = NAN};
}

static tt_outcome zero(UNUSED const double *point, UNUSED size_t genes, UNUSED tt_random *noise)
{
    return (tt_outcome){0};
}

/* The checks are those of solving_step and solving_spend, and the sanitizers'. */
static void any_size_and_any_outcomes_give_valid_points(UNUSED void **state)
{
    static const char *const words[] = {"choice a b", "choice a b c", NULL};
    static const landscape functions[] = {bowl, hostile, broken, zero};
    for (size_t each = 0; each < tt_algorithm_count(); each++) {
        const char *name = tt_algorithm_at(each)->name;
        for (uint32_t trial = 0; trial < 120; trial++) {
            tt_random random = tt_random_make(trial, 1, 0, 0);
            double known[30 * GENES];
            for (size_t i = 0; i < TT_COUNT(known); i++)
                known[i] = tt_random_uniform(&random);
            tt_solver_setup setup = {.seed = trial, .starts = known};
            setup.space = space_of(1 + tt_random_below(&random, GENES), trial % 5 ? NULL : words);
            setup.budget = 1 + tt_random_below(&random, trial % 3 ? 300 : 8);
            setup.population = trial % 7 < 3 ? 0 : 4 + tt_random_below(&random, 30);
            setup.start_count = trial % 11 < 6 ? 0 : tt_random_below(&random, 30);
            solving run = solving_begin(name, setup);
            solving_spend(&run, functions[trial % 4], setup.budget);
            tt_solver_immigrate(run.solver, known, tt_random_below(&random, 12));
            solving_spend(&run, functions[trial / 4 % 4], 1 + tt_random_below(&random, 150));
            solving_end(&run);
        }
    }
}

/* Better towards x0 = 1, but past 0.5 it breaks a limit; and it fails past x1 = 0.8. */
static tt_outcome fenced(const double *point, size_t genes, tt_random *noise)
{
    tt_outcome outcome = bowl(point, genes, noise);
    outcome.violation = TT_MAX(point[0] - 0.5, 0);
    return point[1] > 0.8 ? (tt_outcome){.failed = true, .fitness = 9} : outcome;
}

static void the_answer_keeps_the_limits(UNUSED void **state)
{
    for (size_t each = 0; each < tt_algorithm_count(); each++) {
        const char *name = tt_algorithm_at(each)->name;
        solving run = begin(name, 4, 1500);
        solving_spend(&run, fenced, 1500);
        assert_between(run.candidates[0], 0.35, 0.5);
        assert_between(run.candidates[1], 0.5, 0.8);
        solving_end(&run);
    }
}

static tt_outcome needle(const double *point, size_t genes, UNUSED tt_random *noise)
{
    return outcome_of(point, distance_squared(point, genes, 0.25) == 0);
}

static void start_points_come_first_and_the_best_one_races(UNUSED void **state)
{
    double starts[40 * GENES];
    for (size_t i = 0; i < TT_COUNT(starts); i++)
        starts[i] = i / GENES == 37 ? 0.25 : (double)i / 300;
    for (size_t each = 0; each < tt_algorithm_count(); each++) {
        const char *name = tt_algorithm_at(each)->name;
        solving run = solving_begin(name, (tt_solver_setup){.space = space_of(GENES, NULL),
                                                            .budget = 200,
                                                            .starts = starts,
                                                            .start_count = 40});
        solving_step(&run, needle, 200);
        assert_memory_equal(run.last.points, starts, 4 * GENES * sizeof *starts);
        solving_spend(&run, needle, 200 - run.asked);
        size_t found = 0;
        for (size_t i = 0; i < run.candidate_count; i++)
            found += distance_squared(run.candidates + i * GENES, GENES, 0.25) == 0;
        assert_int_equal(found, 1);
        solving_end(&run);
    }
}

static void immigrants_are_evaluated_except_by_the_baselines(UNUSED void **state)
{
    const double immigrant[GENES] = {0.7, 0.7, 0.7, 0.7, 0.7};
    for (size_t each = 0; each < tt_algorithm_count(); each++) {
        const char *name = tt_algorithm_at(each)->name;
        solving run = begin(name, 5, 1000);
        solving_step(&run, bowl, 1000);
        uint32_t first_seed = run.last.seeds[0];
        tt_solver_immigrate(run.solver, immigrant, 1);
        solving_step(&run, bowl, 1000 - run.asked);
        assert_int_equal(distance_squared(run.last.points, GENES, 0.7) == 0,
                         tt_algorithm_at(each)->tell != NULL);
        assert_true(run.last.seeds[0] > first_seed && run.last.seeds[1] == run.last.seeds[0]);
        solving_end(&run);
    }
}

static void sobol_puts_one_point_in_each_cell(UNUSED void **state)
{
    solving run = solving_begin(
        "sobol",
        (tt_solver_setup){.space = space_of(40, NULL), .seed = 7, .budget = 64, .population = 64});
    solving_step(&run, zero, 64);
    uint64_t squares = 0, slices = 0;
    for (const double *point = run.last.points; point < run.last.points + 64 * run.genes;
         point += 40) {
        squares |= 1ULL << ((int)(point[0] * 8) * 8 + (int)(point[1] * 8));
        slices |= 1ULL << (int)(point[39] * 64);
    }
    assert_true(squares == UINT64_MAX && slices == UINT64_MAX);
    solving_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(records_are_complete),
        cmocka_unit_test(unsuitable_setups_are_refused),
        cmocka_unit_test(each_version_asks_the_same_points_everywhere),
        cmocka_unit_test(looking_changes_nothing_but_seed_and_island_do),
        cmocka_unit_test(a_raised_budget_goes_on_to_the_top),
        cmocka_unit_test(any_size_and_any_outcomes_give_valid_points),
        cmocka_unit_test(the_answer_keeps_the_limits),
        cmocka_unit_test(start_points_come_first_and_the_best_one_races),
        cmocka_unit_test(immigrants_are_evaluated_except_by_the_baselines),
        cmocka_unit_test(sobol_puts_one_point_in_each_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
