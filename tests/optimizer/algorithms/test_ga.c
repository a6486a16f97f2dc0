/* One small problem for each thing that the genetic algorithm is built to cope with. */
#include "tests/support/unit.h"

#include "termitune/common/maths.h"
#include "tests/support/solve.h"

enum { SEEDS = 10 };

typedef bool (*verdict)(const solving *run);

static int successes(landscape function, verdict good, size_t genes, const char *const *definitions,
                     tt_solver_setup setup)
{
    int count = 0;
    for (setup.seed = 1; setup.seed <= SEEDS; setup.seed++) {
        setup.space = space_of(genes, definitions);
        solving run = solving_begin("ga", setup);
        solving_spend(&run, function, setup.budget);
        count += good(&run);
        solving_end(&run);
    }
    return count;
}

#define assert_mostly(...) assert_in_range(successes(__VA_ARGS__), SEEDS - 1, SEEDS)

static const tt_solver_setup usual = {.budget = 1900};

static double hill(const double *point, size_t genes, double centre, double steepness)
{
    return 1 / (1 + steepness * distance_squared(point, genes, centre));
}

static bool is_near_top(const solving *run)
{
    return distance_squared(run->candidates, run->genes, 0.25) < 0.01;
}

static tt_outcome wild_noise(const double *point, size_t genes, tt_random *noise)
{
    double above = tt_random_normal(noise);
    double below = tt_random_normal(noise);
    return (tt_outcome){.fitness = hill(point, genes, 0.25, 8) + 0.03 * above / below};
}

static void heavy_tails_do_not_mislead_it(UNUSED void **state)
{
    assert_mostly(wild_noise, is_near_top, 10, NULL, usual);
}

static tt_outcome two_hills(const double *point, size_t genes, tt_random *noise)
{
    double value = fmax(hill(point, genes, 0.25, 14), 0.8 * hill(point, genes, 0.75, 10));
    return (tt_outcome){.fitness = value + 0.05 * tt_random_normal(noise)};
}

static void it_climbs_the_higher_of_two_hills(UNUSED void **state)
{
    assert_mostly(two_hills, is_near_top, 6, NULL, usual);
}

static tt_outcome risky_peak(const double *point, size_t genes, tt_random *noise)
{
    double safe = 0.75 * hill(point, genes, 0.25, 4);
    double peak = hill(point, genes, 0.36, 8);
    if (peak > safe && tt_random_uniform(noise) < 0.4)
        return (tt_outcome){0};
    return (tt_outcome){.fitness = fmax(safe, peak) + 0.03 * tt_random_normal(noise)};
}

static void it_prefers_a_reliable_hill_to_a_peak_that_fails(UNUSED void **state)
{
    assert_mostly(risky_peak, is_near_top, 8, NULL, usual);
}

static tt_outcome corner(const double *point, size_t genes, tt_random *noise)
{
    return (tt_outcome){.fitness = hill(point, genes, 1, 8) + 0.05 * tt_random_normal(noise)};
}

static bool is_in_corner(const solving *run)
{
    return hill(run->candidates, run->genes, 1, 8) > 0.97;
}

static void it_reaches_an_optimum_on_the_bounds(UNUSED void **state)
{
    assert_mostly(corner, is_in_corner, 8, NULL, usual);
}

/* A thin slanted slab with two sides cut off: about 1% of the cube scores above 0.7. */
static double slab(const double *x)
{
    double across = (x[0] + x[1] - x[2] + x[3] - 1.4) / 0.08;
    double sides = fmin(x[4] - x[5] - 0.1, 0.3 - x[6]) / 0.1;
    return fabs(across) > 2.5 ? 0 : tt_exp(-across * across / 2) * TT_CLAMP(sides, 0, 1);
}

static tt_outcome noisy_slab(const double *point, UNUSED size_t genes, tt_random *noise)
{
    return (tt_outcome){.fitness = slab(point) * (1 + 0.05 * tt_random_normal(noise))};
}

static bool half_are_good(const solving *run)
{
    size_t good = 0;
    for (size_t i = 0; i < run->last.count; i++)
        good += slab(run->last.points + i * run->genes) > 0.7;
    return 2 * good >= run->last.count && slab(run->candidates) > 0.9;
}

static void a_small_budget_finds_a_small_region(UNUSED void **state)
{
    assert_mostly(noisy_slab, half_are_good, 8, NULL, (tt_solver_setup){.budget = 600});
}

static tt_outcome pinhole(const double *point, size_t genes, UNUSED tt_random *noise)
{
    return (tt_outcome){.fitness = fmax(0, 1 - distance_squared(point, genes, 0.25) / 0.04)};
}

static void it_improves_a_start_where_all_else_is_zero(UNUSED void **state)
{
    const double start[] = {0.31, 0.31, 0.19, 0.31, 0.19, 0.31, 0.31, 0.19};
    assert_mostly(pinhole, is_near_top, 8, NULL,
                  (tt_solver_setup){.budget = 800, .starts = start, .start_count = 1});
}

static const char *const rules[] = {"choice a b c", "real 0 1 if x0 = a", "real 0 1 if x0 = b",
                                    "int 0 9", NULL};

static tt_outcome by_rule(const double *x, UNUSED size_t genes, tt_random *noise)
{
    int rule = (int)(x[0] * 3);
    double value = rule == 0   ? 0.8 * hill(x + 1, 1, 0.8, 8)
                   : rule == 1 ? hill(x + 2, 1, 0.25, 8)
                               : 0.6;
    double count = (floor(x[3] * 10) + 0.5) / 10;
    return (tt_outcome){.fitness =
                            value * hill(&count, 1, 0.25, 8) + 0.03 * tt_random_normal(noise)};
}

static bool has_best_rule(const solving *run)
{
    const double *best = run->candidates;
    return tt_space_value(run->space, best, 0) == 1 && fabs(best[2] - 0.25) < 0.04 &&
           tt_space_value(run->space, best, 3) == 2;
}

static void it_finds_the_best_word_and_the_genes_that_go_with_it(UNUSED void **state)
{
    assert_mostly(by_rule, has_best_rule, 4, rules, usual);
}

/* A slanted valley a thousand times longer than wide. */
static tt_outcome valley(const double *point, size_t genes, UNUSED tt_random *noise)
{
    double sum = distance_squared(point, 1, 0.25);
    for (size_t j = 1; j < genes; j++)
        sum += 1e6 * distance_squared(point + j, 1, point[j - 1]);
    return (tt_outcome){.fitness = -sum};
}

static bool is_at_top(const solving *run)
{
    return distance_squared(run->candidates, run->genes, 0.25) < 1e-8;
}

static void without_noise_it_follows_a_narrow_valley_to_its_end(UNUSED void **state)
{
    assert_mostly(valley, is_at_top, 4, NULL, usual);
}

/* Ripples as high as the hill's own slope, which a model takes for noise. */
static tt_outcome rippled(const double *point, size_t genes, UNUSED tt_random *noise)
{
    double sum = 10 * distance_squared(point, genes, 0.25);
    for (size_t j = 0; j < genes; j++)
        sum += 0.1 * (1 - tt_cos(40 * TT_PI * (point[j] - 0.25)));
    return (tt_outcome){.fitness = -sum};
}

static bool is_on_a_ripple_near_the_top(const solving *run)
{
    for (size_t j = 0; j < run->genes; j++)
        if (tt_cos(40 * TT_PI * (run->candidates[j] - 0.25)) < 0.99)
            return false;
    return distance_squared(run->candidates, run->genes, 0.25) < 0.01;
}

static void ruggedness_is_not_taken_for_noise(UNUSED void **state)
{
    assert_mostly(rippled, is_on_a_ripple_near_the_top, 4, NULL, (tt_solver_setup){.budget = 1000});
}

static tt_outcome clean_hill(const double *point, size_t genes, UNUSED tt_random *noise)
{
    return (tt_outcome){.fitness = hill(point, genes, 0.25, 8)};
}

static tt_outcome noisy_hill(const double *point, size_t genes, tt_random *noise)
{
    return (tt_outcome){.fitness = hill(point, genes, 0.25, 8) + 0.1 * tt_random_normal(noise)};
}

static bool is_same(const double *a, const double *b, size_t genes)
{
    size_t j = 0;
    while (j < genes && a[j] == b[j])
        j++;
    return j == genes;
}

/* The runs of a point that an earlier generation had. */
static size_t count_rechecks(landscape function)
{
    enum { BUDGET = 300, GENES = 6 };
    double asked[BUDGET][GENES];
    size_t rechecks = 0;
    solving run = solving_begin(
        "ga", (tt_solver_setup){.space = space_of(GENES, NULL), .seed = 1, .budget = BUDGET});
    while (run.asked < BUDGET) {
        size_t before = run.asked, count = solving_step(&run, function, BUDGET - before);
        memcpy(asked[before], run.last.points, count * sizeof *asked);
        for (size_t i = before; i < before + count; i++)
            for (size_t earlier = 0; earlier < before; earlier++)
                rechecks += is_same(asked[i], asked[earlier], GENES);
    }
    solving_end(&run);
    return rechecks;
}

static void one_run_finds_noise_and_a_few_its_absence(UNUSED void **state)
{
    assert_int_equal(count_rechecks(noisy_hill), 1);
    assert_in_range(count_rechecks(clean_hill), 3, 15);
}

static void without_noise_it_starts_again_and_keeps_its_answer(UNUSED void **state)
{
    solving run = solving_begin(
        "ga", (tt_solver_setup){.space = space_of(2, NULL), .seed = 1, .budget = 1500});
    bool arrived = false, left = false;
    while (run.asked < 1500) {
        solving_step(&run, clean_hill, 1500 - run.asked);
        solving_spend(&run, clean_hill, 0);
        left |= arrived && distance_squared(run.last.points, 2, 0.25) > 0.01;
        assert_true(!left || distance_squared(run.candidates, 2, 0.25) < 1e-12);
        arrived |= distance_squared(run.candidates, 2, 0.25) < 1e-12;
    }
    assert_true(left);
    solving_end(&run);
}

static void the_first_points_favour_the_middle_but_not_a_word(UNUSED void **state)
{
    static const char *const genes[] = {"choice a b c", NULL};
    solving run = solving_begin(
        "ga", (tt_solver_setup){.space = space_of(2, genes), .seed = 1, .budget = 150});
    size_t count = solving_step(&run, clean_hill, 150), in_middle[2] = {0};
    double lowest = 1, highest = 0;
    for (size_t i = 0; i < count; i++) {
        const double *point = run.last.points + 2 * i;
        for (size_t j = 0; j < 2; j++)
            in_middle[j] += point[j] > 1.0 / 3 && point[j] < 2.0 / 3;
        lowest = fmin(lowest, point[1]);
        highest = fmax(highest, point[1]);
    }
    assert_in_range(in_middle[0], count / 3 - 1, count / 3 + 2);
    assert_in_range(in_middle[1], count / 2, 2 * count / 3);
    assert_true(lowest < 0.1 && highest > 0.9);
    solving_end(&run);
}

static uint32_t runs_in_50_generations(const char *algorithm, landscape function)
{
    solving run = solving_begin(
        algorithm, (tt_solver_setup){.space = space_of(5, NULL), .seed = 1, .budget = 4000});
    for (int generation = 0; generation < 50; generation++)
        solving_step(&run, function, 4000 - run.asked);
    solving_end(&run);
    return run.asked;
}

static void noise_makes_generations_larger(UNUSED void **state)
{
    static const char *const algorithms[] = {"ga", "cmaes"};
    for (size_t i = 0; i < TT_COUNT(algorithms); i++)
        assert_true(2 * runs_in_50_generations(algorithms[i], noisy_hill) >
                    3 * runs_in_50_generations(algorithms[i], clean_hill));
}

static void the_most_genes_are_searched(UNUSED void **state)
{
    solving run = solving_begin(
        "ga", (tt_solver_setup){.space = space_of(TT_GENES_MAX, NULL), .budget = 100});
    while (run.asked < 100)
        solving_step(&run, corner, 100 - run.asked);
    assert_int_equal(run.asked, 100);
    solving_end(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heavy_tails_do_not_mislead_it),
        cmocka_unit_test(it_climbs_the_higher_of_two_hills),
        cmocka_unit_test(it_prefers_a_reliable_hill_to_a_peak_that_fails),
        cmocka_unit_test(it_reaches_an_optimum_on_the_bounds),
        cmocka_unit_test(a_small_budget_finds_a_small_region),
        cmocka_unit_test(it_improves_a_start_where_all_else_is_zero),
        cmocka_unit_test(it_finds_the_best_word_and_the_genes_that_go_with_it),
        cmocka_unit_test(without_noise_it_follows_a_narrow_valley_to_its_end),
        cmocka_unit_test(ruggedness_is_not_taken_for_noise),
        cmocka_unit_test(one_run_finds_noise_and_a_few_its_absence),
        cmocka_unit_test(without_noise_it_starts_again_and_keeps_its_answer),
        cmocka_unit_test(the_first_points_favour_the_middle_but_not_a_word),
        cmocka_unit_test(noise_makes_generations_larger),
        cmocka_unit_test(the_most_genes_are_searched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
