#include "tests/support/unit.h"

#include "sim/pellet.h"
#include "sim/state.h"
#include "termitune/common/maths.h"
#include "tests/support/invariants.h"
#include "tests/support/world.h"

static int solid_points(const tt_sim *sim)
{
    int count = 0;
    for (size_t i = 0; i < sim->terrain.points; i++)
        count += sim->terrain.soil[i] >= TT_SOLID;
    return count;
}

static void single_changes_keep_the_derived_tables_right(UNUSED void **state)
{
    tt_sim *edited = sim_make("[world]\nsize = 7 6 5\nground = 2");
    tt_sim *fresh = sim_make("[world]\nsize = 7 6 5\nground = 2");
    tt_random random = tt_random_make(1, 0, 0, 0);
    for (int i = 0; i < 2000; i++) {
        int point = (int)tt_random_below(&random, 7 * 6 * 5);
        int density = (int)tt_random_below(&random, 256);
        tt_terrain_set(&edited->terrain, point % 7, point / 7 % 6, point / 42, density);
    }
    const tt_terrain *a = &edited->terrain, *b = &fresh->terrain;
    memcpy(b->soil, a->soil, a->points);
    tt_terrain_derive(&fresh->terrain);
    assert_memory_equal(a->air, b->air, a->points * sizeof *a->air);
    assert_memory_equal(a->faces, b->faces, a->points * sizeof *a->faces);
    assert_memory_equal(a->rows, b->rows, 30 * sizeof *a->rows);
    for (int cell = 0; cell < 6 * 5 * 4; cell++) {
        int index = tt_lattice_index(&a->lattice, cell % 6, cell / 6 % 5, cell / 30);
        assert_memory_equal(&a->cubes[index], &b->cubes[index], sizeof(tt_cube));
    }
    tt_sim_destroy(edited);
    tt_sim_destroy(fresh);
}

static void pellets_move_whole_or_not_at_all_and_leave_nothing_floating(UNUSED void **state)
{
    tt_sim *sim = sim_make("[world]\nsize = 10 10 12\nground = 5");
    tt_random random = tt_random_make(2, 0, 0, 0);
    int moved[2] = {0};
    for (int i = 0; i < 6000; i++) {
        float centre[3];
        for (int axis = 0; axis < 3; axis++)
            centre[axis] = (float)tt_random_uniform(&random) * (axis < 2 ? 9.0F : 11.0F);
        float radius = 1.2F + (float)tt_random_uniform(&random);
        bool placing = moved[1] < moved[0] - 100;
        bool done = placing ? tt_pellet_place(&sim->terrain, centre, radius, 1, 0)
                            : tt_pellet_dig(&sim->terrain, centre, radius);
        moved[placing] += done;
        sim->tally.soil_added = (int64_t)(moved[1] - moved[0]) * TT_PELLET;
        if (i % 50 == 0)
            assert_sound(sim);
    }
    assert_true(moved[1] > 500);
    tt_sim_destroy(sim);
}

static void rock_and_thin_air_refuse_pellets(UNUSED void **state)
{
    tt_sim *sim = sim_make("[world]\nsize = 16 16 16\n"
                           "[shape.slab]\nmaterial = rock\nat = 4 4 5.5\nsize = 9 9 4");
    assert_false(tt_pellet_dig(&sim->terrain, (float[]){4, 4, 7.2F}, 1.8F));
    assert_true(tt_pellet_dig(&sim->terrain, (float[]){12, 12, 7.2F}, 1.8F));
    assert_false(tt_pellet_place(&sim->terrain, (float[]){4, 4, 12}, 1.8F, 1, 0));
    assert_true(tt_pellet_place(&sim->terrain, (float[]){4, 4, 7.8F}, 1.8F, 1, 0));
    tt_sim_destroy(sim);
}

static void shapes_have_their_volumes(UNUSED void **state)
{
    const char *const forms[] = {"box", "sphere", "cylinder"};
    const double shares[] = {1, TT_PI / 6, TT_PI / 4};
    for (int i = 0; i < 3; i++) {
        tt_sim *sim = sim_make("[world]\nsize = 24 24 24\nground = 1\n[shape.s]\nform = %s\n"
                               "material = rock\nat = 11.5 11.5 11.5\nsize = 16 12 14",
                               forms[i]);
        assert_near((solid_points(sim) - 24 * 24) / (16.0 * 12 * 14), shares[i], 0.03);
        tt_sim_destroy(sim);
    }
}

static void soil_without_support_falls(UNUSED void **state)
{
    tt_sim *sim = sim_make("[world]\nsize = 16 16 24\n[shape.s]\nat = 8 8 17\nsize = 3 3 3\n"
                           "[shape.cut]\nmaterial = air\nat = 8 8 8\nsize = 7 7 1\nstep = 2");
    assert_true(tt_terrain_solid(&sim->terrain, 8, 8, 10));
    assert_false(tt_terrain_solid(&sim->terrain, 8, 8, 11));
    sim_run(sim, 3);
    assert_false(tt_terrain_solid(&sim->terrain, 8, 8, 10));
    assert_int_equal(solid_points(sim), 16 * 16 * 8 + 18);
    assert_sound(sim);
    tt_sim_destroy(sim);
}

static uint64_t hills(int terrain_seed, uint32_t seed)
{
    tt_config *config = config_make("[world]\nroughness = 4\nterrain_seed = %d", terrain_seed);
    tt_sim_def def = tt_sim_def_default(config);
    def.seed = seed;
    tt_sim *sim = sim_from(def);
    float low = 99, high = 0;
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++) {
            float ground = tt_sim_ground(sim, (float)x, (float)y);
            assert_near(tt_sim_density(sim, (float)x, (float)y, ground), 127.5, 0.01);
            low = TT_MIN(low, ground);
            high = TT_MAX(high, ground);
        }
    assert_between(low, 3.4, 6.5);
    assert_between(high, 8.5, 11.6);
    uint64_t hash = tt_sim_hash(sim);
    tt_sim_destroy(sim);
    tt_config_destroy(config);
    return hash;
}

static void hills_follow_the_seed_unless_fixed(UNUSED void **state)
{
    assert_true(hills(0, 1) != hills(0, 2));
    assert_true(hills(5, 1) == hills(5, 2));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(single_changes_keep_the_derived_tables_right),
        cmocka_unit_test(pellets_move_whole_or_not_at_all_and_leave_nothing_floating),
        cmocka_unit_test(rock_and_thin_air_refuse_pellets),
        cmocka_unit_test(shapes_have_their_volumes),
        cmocka_unit_test(soil_without_support_falls),
        cmocka_unit_test(hills_follow_the_seed_unless_fixed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
