/* What holds for any swarm of robots: the plan, collisions, the shelf's place, and refusals. */
#include "tests/support/unit.h"

#include "sim/models/swarmanoid/fleet.h"
#include "tests/support/allocations.h"
#include "tests/support/world.h"

/* Two rooms of 4 m by 4 m; the door is 1.8 m wide. */
#define ROOMS                                                                                      \
    "[world]\nsize = 41 21 15\nground = 1\nmetres_per_cell = 0.2\nseconds_per_step = 0.2\n"        \
    "[shape.wall]\nmaterial = rock\nat = 20 10 2\nsize = 1 21 3\n"                                 \
    "[shape.door]\nmaterial = air\nat = 20 10 2\nsize = 3 9 3\n"
#define CASTE(strategy, count)                                                                     \
    "[caste." #strategy "]\nstrategy = " #strategy "\ncount = " #count "\nstart = 8 10 1\n"
#define SWARM                                                                                      \
    ROOMS CASTE(scout, 3) CASTE(relay, 4) CASTE(carrier, 3) CASTE(climber, 1) "[errand]\nnest = "  \
                                                                              "8 10 1\n"

static tt_sim *seeded(const tt_config *config, uint32_t seed, int threads)
{
    tt_sim_def def = tt_sim_def_default(config);
    def.seed = seed;
    def.threads = threads;
    return sim_from(def);
}

static void rays_agree_with_small_steps(UNUSED void **state)
{
    tt_sim *sim = sim_make(SWARM "[shape.post]\nform = cylinder\nat = 31 8 2\nsize = 5 5 4\n");
    const tt_plan *plan = &tt_fleet_of(sim)->plan;
    tt_random random = tt_random_make(1, 0, 0, 0);
    for (int i = 0; i < 500; i++) {
        tt_xy from = {8 * (float)tt_random_uniform(&random), 0};
        from.y = 4 * (float)tt_random_uniform(&random);
        tt_xy direction = tt_robot_rays[i % TT_ROBOT_RAYS];
        float gone = 0;
        while (plan->room[tt_plan_cell(plan, tt_xy_add(from, tt_xy_scale(direction, gone)))])
            gone += 0x1p-11F;
        assert_near(tt_plan_ray(plan, from, direction, 5), TT_MIN(gone, 5), 1e-3);
    }
    tt_sim_destroy(sim);
}

static void assert_nothing_overlaps(const tt_fleet *fleet)
{
    for (const tt_robot *a = fleet->robots; a < fleet->robots + fleet->count; a++) {
        tt_xy towards;
        assert_near(tt_plan_nearest(&fleet->plan, a->at, a->radius, &towards), a->radius, 1e-4);
        assert_between(a->z, 0, fleet->ceiling - a->height + 1e-4);
        for (const tt_robot *b = fleet->robots; b < a; b++)
            if (a->z < b->z + b->height - 1e-4 && b->z < a->z + a->height - 1e-4)
                assert_between(tt_xy_length(tt_xy_sub(a->at, b->at)), a->radius + b->radius - 2e-3,
                               9);
    }
}

static void nothing_overlaps_and_a_step_allocates_nothing(UNUSED void **state)
{
    tt_config *config = config_make(SWARM CASTE(avoider, 30) "cruise = 0.3\ntolerance = 3\n");
    for (uint32_t seed = 1; seed <= 3; seed++) {
        tt_sim *sim = seeded(config, seed, 1);
        size_t before = allocations();
        for (int step = 0; step < 600; step++) {
            assert_nothing_overlaps(tt_fleet_of(sim));
            tt_sim_step(sim);
        }
        assert_int_equal(allocations(), before);
        tt_sim_destroy(sim);
    }
    tt_config_destroy(config);
}

static void threads_change_nothing(UNUSED void **state)
{
    tt_config *config = config_make(SWARM);
    tt_sim *one = seeded(config, 1, 1), *two = seeded(config, 1, 2);
    sim_run(one, 100);
    sim_run(two, 100);
    assert_int_equal(tt_sim_hash(one), tt_sim_hash(two));
    tt_sim_destroy(one);
    tt_sim_destroy(two);
    tt_config_destroy(config);
}

static void a_wall_that_appears_is_seen(UNUSED void **state)
{
    tt_sim *sim = sim_make(SWARM "[shape.shut]\nat = 20 10 2\nsize = 1 21 3\nstep = 2\n");
    const tt_plan *plan = &tt_fleet_of(sim)->plan;
    assert_near(tt_plan_ray(plan, (tt_xy){2, 2}, (tt_xy){1, 0}, 9), 5.9, 1e-3);
    sim_run(sim, 3);
    assert_near(tt_plan_ray(plan, (tt_xy){2, 2}, (tt_xy){1, 0}, 9), 1.9, 1e-3);
    tt_sim_destroy(sim);
}

static void the_shelf_stands_at_a_far_wall_by_the_seed(UNUSED void **state)
{
    tt_config *config = config_make(SWARM "shelf_distance = 4\n");
    int repeats = 0, before = 0;
    for (uint32_t seed = 1; seed <= 30; seed++) {
        tt_sim *sim = seeded(config, seed, 1);
        const tt_fleet *fleet = tt_fleet_of(sim);
        tt_xy book = tt_errand_book(&fleet->errand);
        int cell = tt_plan_cell(&fleet->plan, book);
        assert_int_equal(fleet->plan.room[cell], 1);
        assert_between(tt_xy_length(tt_xy_sub(book, fleet->errand.nest)), 4, 9);
        assert_string_equal(tt_sim_marker(sim, 2).kind, "book");
        assert_near(tt_sim_marker(sim, 2).position[2], 0.5 + 1.5 / 0.2, 1e-4);
        repeats += cell == before;
        before = cell;
        tt_sim_destroy(sim);
    }
    assert_in_range(repeats, 0, 4);
    tt_config_destroy(config);
}

static void what_cannot_work_is_refused(UNUSED void **state)
{
    static const char *const cases[][2] = {
        {"[world]\nroughness = 1", "flat floor"},
        {"[world]\nseconds_per_step = 0.45", "take at most 0.431"},
        {"[robots]\nceiling = 3", "ends 2.7 m above"},
        {"[caste.relay]\ncount = 1000", "half of the floor"},
        {"[caste.relay]\nexit = 3 3 1", "cannot leave"},
        {"book_height = 2.6", "above the ceiling"},
        {"nest = none\nshelf = 3 3 1", "needs errand.nest"},
        {"nest = 20 2 1", "inside a wall"},
        {"shelf_distance = 7", "no wall that can be reached"},
        {"[shape.door]\nsize = 3 1 3", "no wall that can be reached"},
    };
    for (size_t i = 0; i < TT_COUNT(cases); i++) {
        tt_error error;
        tt_sim *sim = NULL;
        tt_config *config = config_make(SWARM "%s\n", cases[i][0]);
        tt_sim_def def = tt_sim_def_default(config);
        assert_refused(tt_sim_create(&def, &sim, &error), cases[i][1]);
        tt_config_destroy(config);
    }
}

static void termites_have_no_fleet(UNUSED void **state)
{
    tt_sim *sim = sim_make("[world]\nsize = 8 8 12\n[caste.builders]\ncount = 2\n");
    assert_null(tt_fleet_of(sim));
    assert_null(tt_config_next(tt_sim_config(sim), &tt_fleet_table, NULL));
    tt_sim_destroy(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_agree_with_small_steps),
        cmocka_unit_test(nothing_overlaps_and_a_step_allocates_nothing),
        cmocka_unit_test(threads_change_nothing),
        cmocka_unit_test(a_wall_that_appears_is_seen),
        cmocka_unit_test(the_shelf_stands_at_a_far_wall_by_the_seed),
        cmocka_unit_test(what_cannot_work_is_refused),
        cmocka_unit_test(termites_have_no_fleet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
