/* A program may hand the library a strategy whose record is of another release. */
#include "tests/support/unit.h"

#include <stdlib.h>

#include "termitune/sim/strategy.h"
#include "tests/support/world.h"

static tt_error error;
static int decisions;

static tt_needs needs(UNUSED const tt_caste_params *params)
{
    return (tt_needs){0};
}

static void decide(UNUSED const tt_batch *batch)
{
    decisions++;
}

/* Steps once with a record of `size` bytes, after which lies what is none of the library's. */
static tt_status step_with(const char *name, size_t size, size_t stated)
{
    const tt_strategy whole = {stated, name, "", .needs = needs, .decide = decide};
    tt_strategy *record = memset(malloc(2 * sizeof whole), 0x55, 2 * sizeof whole);
    memcpy(record, &whole, size);
    tt_settings settings = {0};
    tt_config *config = NULL;
    tt_sim *sim = NULL;
    assert_ok(tt_settings_add(&settings, "caste.c", "strategy", name, "test", &error));
    assert_ok(tt_config_create(&config, &error));
    tt_status status =
        tt_sim_declare(config, &settings, (const tt_strategy *[]){record, NULL}, &error);
    if (status == TT_OK)
        sim = sim_from(tt_sim_def_default(config));
    /* The simulation's copy of the config keeps the library's copy of the record. */
    tt_config_destroy(config);
    decisions = 0;
    if (sim)
        tt_sim_step(sim);
    assert_int_equal(decisions, status == TT_OK);
    tt_sim_destroy(sim);
    tt_settings_clear(&settings);
    free(record);
    return status;
}

static void an_older_record_works_and_a_newer_is_refused(UNUSED void **state)
{
    const size_t first_release = offsetof(tt_strategy, declare), now = sizeof(tt_strategy);
    assert_ok(step_with("mine", first_release, first_release));
    assert_ok(step_with("mine", first_release, 0));
    assert_ok(step_with("formula", first_release, first_release));
    assert_ok(step_with("mine", now, now));
    assert_refused(step_with("mine", now, now + 8), "needs a later library");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_older_record_works_and_a_newer_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
