/* What holds for s-bots in every build; tests/rigid/ has the rest. */
#include "tests/support/unit.h"
#include "tests/support/world.h"

static void a_build_without_ode_says_what_is_missing(UNUSED void **state)
{
    tt_error error;
    tt_status status =
        config_try(&error, "[caste.bots]\nstrategy = linker\ncount = 2\n[rigid]\nfriction = 1\n");
    if (TT_WITH_ODE)
        assert_ok(status);
    else
        assert_refused(status, "need ODE");
}

static void only_s_bots_bring_their_section(UNUSED void **state)
{
    tt_error error;
    assert_refused(config_try(&error, "[caste.bots]\n[rigid]\nfriction = 1\n"), "rigid");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_build_without_ode_says_what_is_missing),
        cmocka_unit_test(only_s_bots_bring_their_section),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
