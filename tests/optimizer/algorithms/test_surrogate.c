/* How sure the model of the runs is of its predictions. */
#include "tests/support/unit.h"

#include "optimizer/algorithms/surrogate.h"

enum { RUNS = 9 };

static double doubt_at(const tt_surrogate *model, double place, double least)
{
    tt_surrogate_predict(model, &place);
    return tt_surrogate_doubt(model, least);
}

static void fit_line(tt_surrogate *model, tt_solver *solver, size_t count)
{
    *solver = (tt_solver){.genes = 1};
    tt_surrogate_create(model, solver, RUNS);
    model->farthest[0] = INFINITY;
    model->count = count;
    for (size_t i = 0; i < count; i++) {
        model->features[i] = (double)i;
        model->targets[i] = (double)i - 4;
    }
    tt_surrogate_fit(model);
}

static void the_doubt_after_one_run_is_the_formula(UNUSED void **state)
{
    tt_solver solver;
    tt_surrogate model;
    fit_line(&model, &solver, 1);
    /* A point's variance is 1 for the signal and 1 for the mean; a run adds noise and its seed. */
    double own = 2 + model.scales[1] + model.scales[2] + 1e-6;
    double closeness = 1 / (1 + model.scales[0] * 9 / 4), shared = closeness * closeness + 1;
    double expected = sqrt((2 - shared * shared / own) * 16 / own);
    assert_between(doubt_at(&model, 3, 0), expected - 1e-12, expected + 1e-12);
    tt_arena_free(&solver.arena);
}

static void the_short_cut_gives_the_doubt_or_nothing(UNUSED void **state)
{
    tt_solver solver;
    tt_surrogate model;
    fit_line(&model, &solver, RUNS);
    assert_true(doubt_at(&model, 4, 0) < doubt_at(&model, 20, 0) / 2);
    for (int place = -5; place < 15; place++) {
        double doubt = doubt_at(&model, place, 0);
        assert_true(doubt > 0 && doubt_at(&model, place, 0.99 * doubt) == doubt);
        assert_true(doubt_at(&model, place, 1.01 * doubt) == 0);
    }
    tt_arena_free(&solver.arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_doubt_after_one_run_is_the_formula),
        cmocka_unit_test(the_short_cut_gives_the_doubt_or_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
