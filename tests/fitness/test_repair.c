#include "tests/support/trial.h"

#define DOME within(norm(x - 32, y - 32, h), 8, 10)

/* A dome with a hole knocked into its side at step 100, and the run taken to step 290. */
static tt_trial *breached(ground on, bool has_dome)
{
    tt_trial *trial =
        trial_make(on, "[shape.hole]\nmaterial = air\nat = 32 40 ground+4\nsize = 6 8 6\n"
                       "step = 100\n[fitness]\nrepair = 1\n"
                       "[fitness.repair]\nat = 32 32 ground+1\ntime_scale = 200\n");
    BUILD(trial, has_dome && DOME);
    tt_trial_run(trial, 290);
    return trial;
}

static void a_repair_scores_by_how_soon_it_is_done(void **state)
{
    tt_trial *trial = breached(GROUND(state), true);
    assert_true(column(trial, "closure_before") == 1 && column(trial, "fitness") == 0);
    assert_between(column(trial, "breach"), 0.05, 0.15);
    BUILD(trial, DOME && x < 32);
    assert_between(column(trial, "fitness"), 0.05, 0.2);
    assert_true(column(trial, "closed") == 0 && isnan(column(trial, "steps")));
    BUILD(trial, DOME);
    tt_trial_run(trial, 400);
    assert_true(column(trial, "closed") == 1 && column(trial, "steps") == 200);
    assert_true(column(trial, "fitness") == 0.5);
    tt_trial_destroy(trial);
}

static void filling_the_cavity_is_rejected(void **state)
{
    tt_trial *trial = breached(GROUND(state), true);
    BUILD(trial, within(norm(x - 32, y - 32, h), 5, 10));
    tt_trial_run(trial, 300);
    assert_true(column(trial, "mended") == 1 && column(trial, "fitness") == 0);
    tt_trial_destroy(trial);
}

static void building_only_after_the_blow_is_rejected(void **state)
{
    tt_trial *trial = breached(GROUND(state), false);
    BUILD(trial, DOME);
    tt_trial_run(trial, 300);
    assert_true(column(trial, "fitness") == 0 && column(trial, "closed") == 0);
    tt_trial_destroy(trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_repair_scores_by_how_soon_it_is_done),
        ON_BOTH(filling_the_cavity_is_rejected),
        ON_BOTH(building_only_after_the_blow_is_rejected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
