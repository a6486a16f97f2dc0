#include "tests/support/unit.h"

#include <stdlib.h>

#include "termitune/common/maths.h"
#include "tests/support/invariants.h"
#include "tests/support/world.h"

enum { SIDE = 33, MIDDLE = 16 };

static size_t place(int x, int y, int z)
{
    return ((size_t)z * SIDE + (size_t)y) * SIDE + (size_t)x;
}

/* A cube with one unit of gas in its middle. */
static tt_sim *puff(int ground, const char *settings)
{
    static float values[SIDE * SIDE * SIDE];
    tt_sim *sim = sim_make("[world]\nsize = 33 33 33\nground = %d\n[pheromone.p]\ndecay = 0\n%s",
                           ground, settings);
    values[place(MIDDLE, MIDDLE, MIDDLE)] = 1;
    tt_sim_pheromone_write(sim, 0, values);
    return sim;
}

static void a_puff_spreads_as_a_gaussian(UNUSED void **state)
{
    const char *const ways[] = {"diffusion = 0.1", "diffusion = 0.1\ninterval = 5"};
    for (size_t way = 0; way < TT_COUNT(ways); way++) {
        tt_sim *sim = puff(1, ways[way]);
        sim_run(sim, 100);
        float *values = pheromone_values(sim, 0);
        double spread = 4 * 0.1 * 100, peak = pow(TT_PI * spread, -1.5);
        for (int r = 0; r <= 8; r++) {
            assert_near(values[place(MIDDLE + r, MIDDLE, MIDDLE)], peak * exp(-r * r / spread),
                        0.015 * peak);
            assert_near(values[place(MIDDLE - r, MIDDLE - r, MIDDLE + r)],
                        peak * exp(-3 * r * r / spread), 0.015 * peak);
        }
        free(values);
        tt_sim_destroy(sim);
    }
}

static void reflecting_borders_conserve_mass(UNUSED void **state)
{
    const char *const ways[] = {
        "borders = reflect\ndiffusion = 0.16\npermeability = 0.1",
        "borders = reflect\ndiffusion = 0.7\npermeability = 0\n[world]\nroughness = 3",
        "borders = reflect\ndiffusion = 0.05\nwind = 0.2 -0.1 -0.1\npermeability = 0.5"};
    for (size_t way = 0; way < TT_COUNT(ways); way++) {
        tt_sim *sim = puff(13, ways[way]);
        sim_run(sim, 300);
        assert_near(pheromone_mass(sim, 0), 1, 2e-5);
        tt_sim_destroy(sim);
    }
}

static void absorbing_borders_drain_at_the_slowest_mode(UNUSED void **state)
{
    tt_sim *sim = puff(1, "diffusion = 0.16\npermeability = 1");
    sim_run(sim, 900);
    double before = pheromone_mass(sim, 0);
    sim_run(sim, 100);
    double rate = 0.16 * 6 * (1 - cos(TT_PI / (SIDE + 1)));
    assert_near(pheromone_mass(sim, 0) / before, pow(1 - rate, 100), 1e-3);
    tt_sim_destroy(sim);
}

static void decay_and_cap_give_their_formulas(UNUSED void **state)
{
    const struct {
        const char *settings;
        double left;
    } cases[] = {{"diffusion = 0\ndecay = 0.01", pow(0.99, 60)},
                 {"diffusion = 0\ndecay = 0.01\ninterval = 20", pow(0.99, 60)},
                 {"diffusion = 0\nconstant_decay = 0.01", 0.4},
                 {"diffusion = 0\nconstant_decay = 0.02", 0},
                 {"diffusion = 0\ncap = 0.25", 0.25},
                 {"diffusion = 0", 1}};
    for (size_t i = 0; i < TT_COUNT(cases); i++) {
        tt_sim *sim = puff(1, cases[i].settings);
        sim_run(sim, 60);
        assert_near(pheromone_mass(sim, 0), cases[i].left, 1e-5);
        tt_sim_destroy(sim);
    }
}

static void wind_carries_the_centre_of_mass(UNUSED void **state)
{
    tt_sim *sim = puff(1, "diffusion = 0.02\nwind = 0.1 -0.05 0.025");
    sim_run(sim, 40);
    float *values = pheromone_values(sim, 0);
    double centre[3] = {0};
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        const int at[3] = {i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE};
        for (int axis = 0; axis < 3; axis++)
            centre[axis] += (double)values[i] * at[axis];
    }
    assert_near(centre[0], MIDDLE + 4, 0.01);
    assert_near(centre[1], MIDDLE - 2, 0.01);
    assert_near(centre[2], MIDDLE + 1, 0.01);
    free(values);
    tt_sim_destroy(sim);
}

static void impermeable_soil_keeps_gas_out(UNUSED void **state)
{
    tt_sim *sim = puff(15, "diffusion = 0.1\npermeability = 0\nwind = 0 0 -0.1");
    sim_run(sim, 50);
    float *values = pheromone_values(sim, 0);
    assert_true(values[place(MIDDLE, MIDDLE, 15)] > 0);
    assert_true(values[place(MIDDLE, MIDDLE, 14)] == 0);
    free(values);
    tt_sim_destroy(sim);
}

static const char small[] = "[world]\nsize = 16 16 16\n[pheromone.p]\ndiffusion = 0\ndecay = 0\n";

static void a_source_emits_on_the_air_corners(UNUSED void **state)
{
    tt_sim *sim = sim_make("%s[source.s]\npheromone = p\nat = 4.25 5 7.6\nrate = 2", small);
    sim_run(sim, 1);
    assert_near(tt_sim_pheromone_sample(sim, 0, (float[]){4, 5, 8}), 1.5, 1e-6);
    assert_near(tt_sim_pheromone_sample(sim, 0, (float[]){5, 5, 7.5F}), 0.5, 1e-6);
    assert_near(tt_sim_pheromone_sample(sim, 0, (float[]){4.5F, 5, 8}), 1, 1e-6);
    assert_near(pheromone_mass(sim, 0), 2, 1e-6);
    tt_sim_destroy(sim);
}

static void without_interpolation_the_nearest_point_counts(UNUSED void **state)
{
    tt_sim *sim = sim_make("%sinterpolate_placing = off\ninterpolate_sensing = off\n"
                           "[source.s]\npheromone = p\nat = 4.25 5.6 9",
                           small);
    sim_run(sim, 1);
    assert_near(tt_sim_pheromone_sample(sim, 0, (float[]){3.6F, 6.4F, 9.2F}), 1, 0);
    tt_sim_destroy(sim);
}

static void a_line_emits_by_its_length_and_follows_the_ground(UNUSED void **state)
{
    tt_sim *sim = sim_make("%sinterval = 4\n[world]\nroughness = 3\n[source.s]\npheromone = p\n"
                           "at = 2 2 ground+1\nto = 8 10 ground+1\nrate = 0.5",
                           small);
    sim_run(sim, 8);
    assert_near(pheromone_mass(sim, 0), 0.5 * 10 * 8, 1e-4);
    tt_source_view line = tt_sim_source(sim, 0);
    for (int i = 0; i < line.count; i++)
        assert_near(line.places[i][2], tt_sim_ground(sim, line.places[i][0], line.places[i][1]) + 1,
                    1e-5);
    tt_sim_destroy(sim);
}

static void a_liquid_stays_and_evaporates(UNUSED void **state)
{
    tt_sim *sim = sim_make("%sphase = liquid\nevaporation = 0.01\nvapour = 0.5\n"
                           "[source.s]\npheromone = p\nat = 4 4 8\n"
                           "[change.off]\nstep = 1\nkey = source.s.rate\nvalue = 0",
                           small);
    sim_run(sim, 100);
    double liquid = pow(0.99, 100);
    assert_near(tt_sim_pheromone_sample(sim, 0, (float[]){4, 4, 8}), liquid + 0.5 * (1 - liquid),
                1e-5);
    tt_sim_destroy(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_puff_spreads_as_a_gaussian),
        cmocka_unit_test(reflecting_borders_conserve_mass),
        cmocka_unit_test(absorbing_borders_drain_at_the_slowest_mode),
        cmocka_unit_test(decay_and_cap_give_their_formulas),
        cmocka_unit_test(wind_carries_the_centre_of_mass),
        cmocka_unit_test(impermeable_soil_keeps_gas_out),
        cmocka_unit_test(a_source_emits_on_the_air_corners),
        cmocka_unit_test(without_interpolation_the_nearest_point_counts),
        cmocka_unit_test(a_line_emits_by_its_length_and_follows_the_ground),
        cmocka_unit_test(a_liquid_stays_and_evaporates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
