#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "termitune/common/maths.h"
#include "termitune/common/random.h"
#include "termitune/sim/air.h"
#include "tests/support/trial.h"

#define SMALL "[world]\nsize = 27 21 19\nground = 4\n"

static const tt_airflow *flow_of(tt_trial *trial)
{
    return tt_sim_airflow(tt_trial_sim(trial));
}

static double velocity_at(tt_trial *trial, int x, int y, int z, int axis)
{
    float velocity[3];
    tt_airflow_at(flow_of(trial), x, y, z, velocity);
    return velocity[axis];
}

static double greatest_divergence(const tt_airflow *flow)
{
    const tt_lattice *lattice = &flow->lattice;
    const int strides[3] = {1, lattice->row, lattice->plane};
    double most = 0;
    for (int z = 0; z < lattice->nz; z++)
        for (int y = 0; y < lattice->ny; y++)
            for (int x = 0; x < lattice->nx; x++) {
                int index = tt_lattice_index(lattice, x, y, z);
                double out = 0;
                for (int axis = 0; axis < 3; axis++)
                    out +=
                        flow->velocity[axis][index + strides[axis]] - flow->velocity[axis][index];
                most = fmax(most, fabs(out));
            }
    return most;
}

static void over_flat_ground_the_wind_blows_as_given(UNUSED void **state)
{
    tt_trial *trial = trial_make(FLAT, SMALL "[air]\nwind = 0.1 -0.05 0\npermeability = 0.01");
    for (int x = 0; x < 27; x += 13) {
        assert_near(velocity_at(trial, x, 20, 4, 0), 0.1, 1e-7);
        assert_near(velocity_at(trial, x, 0, 18, 1), -0.05, 1e-7);
        assert_near(velocity_at(trial, x, 9, 1, 0), 0.001, 1e-9);
    }
    tt_trial_destroy(trial);
}

/* Soil at random, with sealed pockets and dead ends, in a wind and with warm air. */
static void mass_is_conserved(UNUSED void **state)
{
    static const double permeabilities[] = {0, 0.001, 0.3};
    for (int i = 0; i < 3; i++) {
        tt_trial *trial = trial_make(FLAT,
                                     SMALL "[air]\nwind = 1 0.4 0.2\nwarm = heat\nbuoyancy = 1\n"
                                           "permeability = %g\n[pheromone.heat]\n[source.s]\n"
                                           "pheromone = heat\nat = 13 10 8",
                                     permeabilities[i]);
        tt_random random = tt_random_make((uint32_t)i, 0, 0, 0);
        BUILD(trial, h < 9 && tt_random_uniform(&random) < 0.55);
        tt_trial_run(trial, 10);
        double worst = greatest_divergence(flow_of(trial));
        print_message("the greatest divergence is %.1e of the wind\n", worst);
        assert_true(worst < 2e-4);
        tt_trial_destroy(trial);
    }
}

/* In potential flow the speed at r over a sphere of radius a is 1 + (a / r)^3 / 2 times the wind.
 */
static void a_hemisphere_speeds_the_wind_up_by_half(UNUSED void **state)
{
    tt_trial *trial = trial_make(FLAT, "[world]\nsize = 97 97 52\nground = 3\n"
                                       "[air]\nwind = 1 0 0\npermeability = 0");
    BUILD(trial, norm(x - 48, y - 48, h) <= 12);
    /* The lattice makes steps of the surface. In the first layer of air the law holds only at their
     * edges; from the second on it holds for the mean within 30 degrees of the top. */
    const tt_airflow *flow = flow_of(trial);
    double greatest = 0;
    for (int layer = 0; layer < 6; layer++) {
        double sum = 0, theory = 0, count = 0;
        for (int i = 0; i < 21 * 21 * 21; i++) {
            int x = i % 21 - 10, y = i / 21 % 21 - 10, z = i / 21 / 21 + 3;
            double r = norm(x, y, z - 2.5), cube = pow(12 / r, 3);
            if (floor(r - 12) != layer || z - 2.5 < r * sqrt(0.75))
                continue;
            float velocity[3];
            tt_airflow_at(flow, 48 + x, 48 + y, z, velocity);
            greatest = fmax(greatest, norm(velocity[0], velocity[1], velocity[2]));
            sum += velocity[0];
            theory += 1 + cube / 2 - 1.5 * cube * x * x / (r * r);
            count++;
        }
        print_message("layer %d: %.3f, in theory %.3f\n", layer, sum / count, theory / count);
        assert_near(sum / theory, 1, layer == 0 ? 0.2 : 0.005);
    }
    print_message("the greatest speed is %.3f\n", greatest);
    assert_near(greatest, 1.5, 0.075);
    assert_near(velocity_at(trial, 35, 48, 3, 0), 1 - pow(12.0 / 13, 3), 0.02);
    tt_trial_destroy(trial);
}

/* A ball whose conductance is k passes 3 k / (2 + k) times the wind (Maxwell). */
static void air_seeps_through_a_porous_heap(UNUSED void **state)
{
    tt_trial *trial = trial_make(FLAT, "[world]\nsize = 65 65 34\nground = 1\n"
                                       "[air]\nwind = 0 1 0\npermeability = 0.1");
    BUILD(trial, norm(x - 32, y - 32, h) <= 10);
    assert_near(velocity_at(trial, 32, 32, 4, 1), 0.3 / 2.1, 0.005);
    tt_trial_destroy(trial);
}

static void fill_with(tt_trial *trial, bool (*where)(int x, int y, int z, int height), int height)
{
    tt_sim *sim = tt_trial_sim(trial);
    const tt_lattice *lattice = tt_sim_lattice(sim);
    int count = lattice->nx * lattice->ny * lattice->nz;
    float *values = malloc((size_t)count * sizeof *values);
    for (int i = 0; i < count; i++)
        values[i] = where(i % lattice->nx, i / lattice->nx % lattice->ny,
                          i / lattice->nx / lattice->ny, height);
    tt_sim_pheromone_write(sim, 0, values);
    free(values);
}

static bool in_flue(int x, int y, int z, int height)
{
    return abs(x - 20) <= 1 && abs(y - 20) <= 1 && z >= 8 && z < 8 + height;
}

/* The lift of a column H high has to overcome the flue and its two mouths, each of which resists
 * like a further 0.6 to 0.8 radii of it (Rayleigh's end correction). */
static void a_warm_chimney_draws_more_as_it_grows(UNUSED void **state)
{
    double before = 0, radius = sqrt(9 / TT_PI);
    for (int height = 3; height <= 24; height *= 2) {
        tt_trial *trial =
            trial_make(FLAT, "[world]\nsize = 41 41 44\nground = 1\n[pheromone.heat]\n"
                             "[air]\nwarm = heat\nbuoyancy = 1\npermeability = 0");
        BUILD(trial, fabs(x - 20) <= 3 && fabs(y - 20) <= 3 && z >= 8 && z < 8 + height);
        DIG(trial, in_flue((int)x, (int)y, (int)z, height));
        fill_with(trial, in_flue, height);
        double draught = velocity_at(trial, 20, 20, 8 + height / 2, 2);
        double theory = height / (height + 2 * 0.8 * radius);
        print_message("a chimney of %d draws %.3f, in theory %.3f\n", height, draught, theory);
        assert_near(draught, theory, 0.04);
        assert_true(draught > before + 0.05);
        before = draught;
        tt_trial_destroy(trial);
    }
}

static bool is_puff(int x, int y, int z, UNUSED int height)
{
    return x == 9 && y == 10 && z == 10;
}

/* The gas, all of it and that in soil, and its centre along x. */
static void weigh(tt_trial *trial, double *total, double *in_soil, double *centre)
{
    static float values[27 * 21 * 19];
    const tt_sim *sim = tt_trial_sim(trial);
    tt_sim_pheromone_read(sim, 0, values);
    *total = *in_soil = *centre = 0;
    for (int i = 0; i < 27 * 21 * 19; i++) {
        int index = tt_lattice_index(tt_sim_lattice(sim), i % 27, i / 27 % 21, i / 27 / 21);
        assert_true(values[i] >= 0);
        *total += values[i];
        *in_soil += tt_sim_soil(sim)[index] >= TT_SOLID ? values[i] : 0;
        *centre += (double)values[i] * (i % 27);
    }
    *centre /= *total;
}

static void a_puff_drifts_with_its_share_of_the_wind(UNUSED void **state)
{
    for (int halves = 0; halves <= 2; halves++) {
        tt_trial *trial = trial_make(FLAT,
                                     SMALL "[air]\nwind = 0.1 0 0\n[pheromone.p]\ndecay = 0\n"
                                           "diffusion = 0.01\ncarried = %g",
                                     halves / 2.0);
        fill_with(trial, is_puff, 0);
        tt_trial_run(trial, 36);
        double total, in_soil, centre;
        weigh(trial, &total, &in_soil, &centre);
        assert_near(centre, 9 + 1.8 * halves, 0.001);
        tt_trial_destroy(trial);
    }
}

static void gas_goes_round_a_wall_and_none_is_lost(UNUSED void **state)
{
    tt_trial *trial =
        trial_make(FLAT, SMALL "[air]\nwind = 1.5 0 0\npermeability = 0.05\n[pheromone.p]\n"
                               "decay = 0\npermeability = 0\nborders = reflect\n"
                               "[shape.wall]\nat = 14 10 8\nsize = 3 11 14");
    fill_with(trial, is_puff, 0);
    tt_trial_run(trial, 60);
    double total, in_soil, centre;
    weigh(trial, &total, &in_soil, &centre);
    assert_near(total, 1, 1e-4);
    assert_true(in_soil == 0 && centre > 24);
    tt_trial_destroy(trial);
}

#define FEELERS                                                                                    \
    "[caste.ants]\ncount = 40\nstrategy = formula\nstart = 13 10 ground\nstart_radius = 2\n"

static void agents_feel_the_wind_and_its_change(UNUSED void **state)
{
    tt_trial *trial =
        trial_make(FLAT, SMALL "[air]\nwind = 0.1 0 0\n" FEELERS "speed = 0.05\n"
                               "turn = atan2(air.left, air.ahead) * (abs(air.speed - 0.1) < 1e-4)\n"
                               "[change.veer]\nstep = 20\nkey = air.wind\nvalue = 0 -0.1 0");
    tt_agents_view agents = tt_sim_agents(tt_trial_sim(trial));
    for (int veered = 0; veered < 2; veered++) {
        tt_trial_run(trial, 20 + 10 * veered);
        for (int i = 0; i < agents.count; i++)
            assert_near(veered ? -agents.hy[i] : agents.hx[i], 1, 1e-3);
    }
    tt_trial_destroy(trial);
}

static void the_flow_follows_the_building_at_its_interval(UNUSED void **state)
{
    tt_trial *trial = trial_make(FLAT, SMALL "[air]\nwind = 0.1 0 0\ninterval = 30\n" FEELERS
                                             "speed = 0.1\npace = air.speed > 0.01");
    tt_trial_run(trial, 1);
    BUILD(trial, within(norm(x - 13, y - 10, h), 7, 9));
    tt_agents_view agents = tt_sim_agents(tt_trial_sim(trial));
    for (int step = 29; step < 32; step++) {
        tt_trial_run(trial, step);
        float x = agents.x[0];
        tt_trial_step(trial);
        assert_int_equal(agents.x[0] != x, step < 30);
    }
    tt_trial_destroy(trial);
}

static void neither_kernels_nor_threads_nor_looking_change_a_run(UNUSED void **state)
{
    uint64_t first = 0;
    for (int run = 0; run < 6; run++) {
        tt_kernel_set set = (tt_kernel_set)(1 + run % 3);
        tt_error error;
        if (tt_kernel_set_find(tt_kernel_set_name(set), &set, &error) != TT_OK)
            continue;
        tt_config *config = config_make(
            "[world]\nsize = 32 21 19\nground = 4\nroughness = 2\n[air]\nwind = 0.2 0.1 0\n"
            "interval = 20\nwarm = p\n[pheromone.p]\n[pheromone.q]\ninterval = 0\nwind = 0 0.1 0\n"
            "borders = reflect\n" FEELERS "pickup = 0.2\ndeposit = air.speed\n"
            "[caste.ants.p]\nlay = 0.1\n[caste.ants.q]\nlay = 0.1");
        tt_sim *sim = sim_from((tt_sim_def){config, NULL, 1, set, 1 + run / 3});
        for (int i = 0; i < 4; i++) {
            sim_run(sim, 30);
            if (run % 2)
                tt_sim_airflow(sim);
        }
        first = first ? first : tt_sim_hash(sim);
        assert_int_equal(tt_sim_hash(sim), first);
        tt_sim_destroy(sim);
        tt_config_destroy(config);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(over_flat_ground_the_wind_blows_as_given),
        cmocka_unit_test(mass_is_conserved),
        cmocka_unit_test(a_hemisphere_speeds_the_wind_up_by_half),
        cmocka_unit_test(air_seeps_through_a_porous_heap),
        cmocka_unit_test(a_warm_chimney_draws_more_as_it_grows),
        cmocka_unit_test(a_puff_drifts_with_its_share_of_the_wind),
        cmocka_unit_test(gas_goes_round_a_wall_and_none_is_lost),
        cmocka_unit_test(agents_feel_the_wind_and_its_change),
        cmocka_unit_test(the_flow_follows_the_building_at_its_interval),
        cmocka_unit_test(neither_kernels_nor_threads_nor_looking_change_a_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
