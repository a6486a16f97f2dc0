#include "tests/support/invariants.h"

#include <stdlib.h>

#include "sim/terrain.h"
#include "tests/support/unit.h"

static size_t point_count(const tt_lattice *lattice)
{
    return (size_t)lattice->nx * (size_t)lattice->ny * (size_t)lattice->nz;
}

float *pheromone_values(const tt_sim *sim, int pheromone)
{
    float *values = malloc(point_count(tt_sim_lattice(sim)) * sizeof *values);
    assert_non_null(values);
    tt_sim_pheromone_read(sim, pheromone, values);
    return values;
}

double pheromone_mass(const tt_sim *sim, int pheromone)
{
    float *values = pheromone_values(sim, pheromone);
    double mass = 0;
    for (size_t i = 0, count = point_count(tt_sim_lattice(sim)); i < count; i++) {
        if (!(values[i] >= 0) || isinf(values[i]))
            fail_msg("a concentration of %g", (double)values[i]);
        mass += values[i];
    }
    free(values);
    return mass;
}

static int hold(const tt_sim *sim, uint8_t *held, int x, int y, int z)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    int index = tt_lattice_index(lattice, x, y, z);
    if (held[index] || tt_sim_soil(sim)[index] < TT_SOLID)
        return 0;
    held[index] = z == 0 || tt_sim_rock(sim)[index];
    for (int face = 0; face < TT_FACES; face++) {
        int i = x + tt_face_steps[face][0], j = y + tt_face_steps[face][1];
        int k = z + tt_face_steps[face][2];
        if (tt_lattice_holds(lattice, i, j, k))
            held[index] |= held[tt_lattice_index(lattice, i, j, k)];
    }
    return held[index];
}

static void assert_soil_is_sound(const tt_sim *sim)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    int points = lattice->plane * lattice->nz, solid = 0;
    int64_t balance = -tt_sim_tally(sim).soil_added;
    for (int i = 0; i < points; i++) {
        balance += tt_sim_soil(sim)[i] - tt_sim_first_soil(sim)[i];
        solid += tt_sim_soil(sim)[i] >= TT_SOLID;
    }
    tt_agents_view agents = tt_sim_agents(sim);
    for (int i = 0; i < agents.count; i++)
        balance += agents.load[i];
    assert_int_equal(balance, 0);

    uint8_t *held = calloc((size_t)points + 1, 1);
    for (int found = 1; found; solid -= found) {
        found = 0;
        for (int z = 0; z < lattice->nz; z++)
            for (int y = 0; y < lattice->ny; y++)
                for (int x = 0; x < lattice->nx; x++)
                    found += hold(sim, held, x, y, z);
    }
    free(held);
    assert_int_equal(solid, 0);
}

void assert_sound(const tt_sim *sim)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    tt_agents_view a = tt_sim_agents(sim);
    assert_soil_is_sound(sim);
    for (int pheromone = 0; pheromone < tt_sim_pheromone_count(sim); pheromone++)
        pheromone_mass(sim, pheromone);
    for (int i = 0; i < a.count; i++) {
        assert_between(a.x[i], 0, lattice->nx - 1);
        assert_between(a.y[i], 0, lattice->ny - 1);
        assert_between(a.z[i], 0, lattice->nz - 1);
        assert_near(a.hx[i] * a.hx[i] + a.hy[i] * a.hy[i] + a.hz[i] * a.hz[i], 1, 1e-3);
    }
}
