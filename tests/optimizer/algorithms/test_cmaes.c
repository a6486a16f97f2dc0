#include "tests/support/unit.h"

#include "optimizer/algorithms/eigen.h"
#include "termitune/common/maths.h"
#include "tests/support/solve.h"

static void eigenvectors_rebuild_their_matrix(UNUSED void **state)
{
    enum { SIZE = 9 };
    double matrix[SIZE][SIZE], diagonal[SIZE * SIZE], vectors[SIZE * SIZE];
    tt_random random = tt_random_make(1, 0, 0, 0);
    for (int i = 0; i < SIZE; i++)
        for (int j = 0; j <= i; j++)
            matrix[i][j] = matrix[j][i] = tt_random_normal(&random);
    memcpy(diagonal, matrix, sizeof matrix);
    tt_eigen(diagonal, SIZE, vectors);
    for (int i = 0; i < SIZE; i++)
        for (int j = 0; j < SIZE; j++) {
            double entry = 0, product = 0;
            for (int k = 0; k < SIZE; k++) {
                entry += diagonal[k * SIZE + k] * vectors[k * SIZE + i] * vectors[k * SIZE + j];
                product += vectors[i * SIZE + k] * vectors[j * SIZE + k];
            }
            assert_near(entry, matrix[i][j], 1e-12);
            assert_near(product, i == j, 1e-12);
        }
}

static tt_outcome rosenbrock(const double *point, size_t genes, UNUSED tt_random *noise)
{
    double sum = 0;
    for (size_t j = 0; j + 1 < genes; j++) {
        double a = 4 * point[j] - 2;
        double b = 4 * point[j + 1] - 2;
        sum += 100 * (b - a * a) * (b - a * a) + (1 - a) * (1 - a);
    }
    return (tt_outcome){.fitness = -sum};
}

/* A slanted valley a thousand times longer than wide, which ends in a corner of the cube. */
static tt_outcome valley(const double *point, size_t genes, UNUSED tt_random *noise)
{
    double sum = point[0] * point[0];
    for (size_t j = 1; j < genes; j++)
        sum += 1e6 * (point[j] - point[j - 1]) * (point[j] - point[j - 1]);
    return (tt_outcome){.fitness = -sum};
}

static double best_found(landscape function, size_t budget)
{
    solving run = solving_begin(
        "cmaes", (tt_solver_setup){
                     .space = space_of(5, NULL), .seed = 1, .budget = budget, .population = 12});
    solving_spend(&run, function, budget);
    double best = -INFINITY;
    for (size_t i = 0; i < run.candidate_count; i++)
        best = fmax(best, function(run.candidates + i * run.genes, run.genes, NULL).fitness);
    solving_end(&run);
    return best;
}

static void it_solves_narrow_valleys_to_many_digits(UNUSED void **state)
{
    assert_between(best_found(rosenbrock, 3000), -1e-8, 0);
    assert_between(best_found(valley, 5000), -1e-8, 0);
}

static void a_restart_does_not_lose_the_optimum(UNUSED void **state)
{
    assert_between(best_found(rosenbrock, 12000), -1e-20, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eigenvectors_rebuild_their_matrix),
        cmocka_unit_test(it_solves_narrow_valleys_to_many_digits),
        cmocka_unit_test(a_restart_does_not_lose_the_optimum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
