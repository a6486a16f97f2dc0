/* Fronts and maps, against known answers. */
#include "tests/support/unit.h"

#include "termitune/common/maths.h"
#include "tests/support/solve.h"

enum { MOST_ELITES = 200, FRONT_SAMPLES = 500 };

#define NOISE 0.05

/* ZDT1 (ripple 0) and ZDT3 (ripple 1) are to be minimised; on their fronts g is 1. */
static double zdt_second(double first, double g, double ripple)
{
    return g * (1 - sqrt(first / g) - ripple * first / g * tt_sin(10 * TT_PI * first));
}

static tt_outcome zdt(const double *point, size_t genes, double ripple)
{
    double g = 1;
    for (size_t j = 1; j < genes; j++)
        g += 9 * point[j] / (double)(genes - 1);
    double second = zdt_second(point[0], g, ripple);
    return (tt_outcome){.fitness = -point[0] - second, .objectives = {-point[0], -second}};
}

static tt_outcome zdt1(const double *point, size_t genes, UNUSED tt_random *noise)
{
    return zdt(point, genes, 0);
}

static tt_outcome zdt3(const double *point, size_t genes, UNUSED tt_random *noise)
{
    return zdt(point, genes, 1);
}

static tt_outcome noisy_zdt1(const double *point, size_t genes, tt_random *noise)
{
    tt_outcome outcome = zdt(point, genes, 0);
    outcome.objectives[0] += NOISE * tt_random_normal(noise);
    outcome.objectives[1] += NOISE * tt_random_normal(noise);
    return outcome;
}

/* The mean distance from the true front to the true value of the nearest elite. */
static double distance_from_front(const tt_elite *elites, size_t count, size_t genes, double ripple)
{
    double sum = 0, samples = 0, lowest = INFINITY;
    for (int i = 0; i <= FRONT_SAMPLES; i++) {
        double first = (double)i / FRONT_SAMPLES;
        double second = zdt_second(first, 1, ripple);
        if (second >= lowest)
            continue;
        lowest = second;
        double nearest = INFINITY;
        for (size_t k = 0; k < count; k++) {
            tt_outcome truth = zdt(elites[k].point, genes, ripple);
            nearest =
                fmin(nearest, hypot(first + truth.objectives[0], second + truth.objectives[1]));
        }
        sum += nearest;
        samples++;
    }
    return sum / samples;
}

static size_t search(solving *run, const char *algorithm, landscape function, size_t genes,
                     size_t budget, tt_elite *elites)
{
    *run = solving_begin(
        algorithm, (tt_solver_setup){.space = space_of(genes, NULL), .seed = 1, .budget = budget});
    solving_spend(run, function, budget);
    assert_true(tt_solver_elite_capacity(run->solver) <= MOST_ELITES);
    size_t count = tt_solver_elites(run->solver, elites);
    for (size_t i = 0; i < count; i++)
        assert_true(elites[i].evaluations >= 2);
    return count;
}

static void nsga2_finds_the_fronts_of_zdt1_and_zdt3(UNUSED void **state)
{
    for (int ripple = 0; ripple < 2; ripple++) {
        solving run;
        tt_elite elites[MOST_ELITES];
        size_t count = search(&run, "nsga2", ripple ? zdt3 : zdt1, 30, 10000, elites);
        double distance = distance_from_front(elites, count, 30, ripple);
        print_message("ZDT%d: %zu points, %.4f from the front\n", 1 + 2 * ripple, count, distance);
        assert_between(distance, 0, 0.015);
        solving_end(&run);
    }
}

static void a_noisy_front_is_not_made_of_luck(UNUSED void **state)
{
    solving run;
    tt_elite elites[MOST_ELITES];
    size_t count = search(&run, "nsga2", noisy_zdt1, 10, 5000, elites);
    double flattery = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < 2; k++)
            flattery += elites[i].mean.objectives[k] - zdt(elites[i].point, 10, 0).objectives[k];
    flattery /= 2 * (double)count;
    double distance = distance_from_front(elites, count, 10, 0);
    print_message("noisy ZDT1: %zu points, %.4f from the front, %.4f too good\n", count, distance,
                  flattery);
    assert_near(flattery, 0, NOISE / 3);
    assert_between(distance, 0, 0.06);
    solving_end(&run);
}

/* Every cell can reach 1, with the last four genes at 0.3. */
static double quality(const double *point)
{
    return 1 / (1 + 4 * distance_squared(point + 2, 4, 0.3));
}

static tt_outcome mapped(const double *point, UNUSED size_t genes, tt_random *noise)
{
    tt_outcome outcome = {.fitness = quality(point) + NOISE * tt_random_normal(noise)};
    outcome.descriptors[0] = point[0] + 0.01 * tt_random_normal(noise);
    outcome.descriptors[1] = point[1] * point[1];
    return outcome;
}

static void map_elites_fills_the_map_with_confirmed_points(UNUSED void **state)
{
    solving run;
    tt_elite elites[MOST_ELITES];
    size_t count = search(&run, "map-elites", mapped, 6, 5000, elites);
    double truth = 0, claimed = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < 2; k++)
            assert_near(elites[i].mean.descriptors[k], (elites[i].cell[k] + 0.5) / 10, 0.08);
        truth += quality(elites[i].point) / (double)count;
        claimed += elites[i].mean.fitness / (double)count;
    }
    print_message("map: %zu cells, truly %.3f, claimed %.3f\n", count, truth, claimed);
    assert_in_range(count, 92, 100);
    assert_int_equal(tt_elites_merge(TT_KEEPS_MAP, 0, elites, count), count);
    assert_between(truth, 0.9, 1);
    assert_near(claimed, truth, NOISE / 2);
    solving_end(&run);
}

static void merging_keeps_the_undominated_or_each_cells_best(UNUSED void **state)
{
    const tt_elite all[] = {{.mean = {.fitness = 1, .objectives = {1, 1}}, .cell = {0, 1}},
                            {.mean = {.fitness = 2, .objectives = {0, 3}}, .cell = {1, 0}},
                            {.mean = {.fitness = 3, .objectives = {1, 2}}, .cell = {0, 1}},
                            {.mean = {.fitness = 0, .objectives = {0, 3}}, .cell = {1, 0}}};
    for (tt_keeps keeps = TT_KEEPS_FRONT; keeps <= TT_KEEPS_MAP; keeps++) {
        tt_elite elites[TT_COUNT(all)];
        memcpy(elites, all, sizeof all);
        assert_int_equal(tt_elites_merge(keeps, 2, elites, TT_COUNT(all)), 2);
        assert_true(elites[0].mean.fitness == 3 && elites[1].mean.fitness == 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nsga2_finds_the_fronts_of_zdt1_and_zdt3),
        cmocka_unit_test(a_noisy_front_is_not_made_of_luck),
        cmocka_unit_test(map_elites_fills_the_map_with_confirmed_points),
        cmocka_unit_test(merging_keeps_the_undominated_or_each_cells_best),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
