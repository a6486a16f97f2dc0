#include "tests/support/unit.h"

#include "sim/state.h"
#include "sim/wet.h"
#include "tests/support/world.h"

#define WET                                                                                        \
    "[world]\nsize = 24 24 30\nground = 3\n[pheromone.humidity]\nwet_soil = 2\npermeability = 1\n" \
    "diffusion = 0.1\ndecay = 0.01\nborders = reflect\n"

static float flux(const tt_sim *sim, float x, float y, float z)
{
    return tt_wet_flux(&sim->fields[0], (float[]){x, y, z});
}

/* Steadily c = 0.99 (c + 0.1 (c above - 2 c + c below)), so c falls by one ratio a cell. */
static void flat_soil_gives_off_what_the_air_loses(UNUSED void **state)
{
    tt_sim *sim = sim_make(WET);
    sim_run(sim, 1200);
    double half_sum = 1 + 0.01 / 0.99 / 0.1 / 2, ratio = half_sum - sqrt(half_sum * half_sum - 1);
    assert_near(tt_sim_pheromone_sample(sim, 0, (float[]){5, 5, 6}), 2 * pow(ratio, 4), 1e-3);
    assert_near(flux(sim, 5.3F, 5.6F, 3), 0.1 * 2 * (1 - ratio), 1e-4);
    assert_true(flux(sim, 5, 5, 9) == 0);
    tt_sim_destroy(sim);
}

static void a_tip_gives_off_most_a_hollow_least_and_rock_nothing(UNUSED void **state)
{
    tt_sim *sim = sim_make(WET "[shape.pillar]\nat = 12 12 6.5\nsize = 3 3 8\n"
                               "[shape.stone]\nmaterial = rock\nat = 3 20 2\nsize = 3 3 1\n");
    sim_run(sim, 600);
    float flat = flux(sim, 22, 2, 3);
    assert_true(flux(sim, 12, 12, 11) > 1.4F * flat && flux(sim, 13, 13, 11) > 1.8F * flat);
    assert_true(flux(sim, 14, 12, 3) < 0.7F * flat);
    assert_true(flux(sim, 3, 20, 3) == 0);
    tt_sim_destroy(sim);
}

static void it_cannot_start_settled(UNUSED void **state)
{
    tt_error error;
    assert_refused(config_try(&error, WET "settled = on\n"), "world.warmup");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_soil_gives_off_what_the_air_loses),
        cmocka_unit_test(a_tip_gives_off_most_a_hollow_least_and_rock_nothing),
        cmocka_unit_test(it_cannot_start_settled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
