#include <stdio.h>

#include "fitness/target.h"
#include "tests/support/trial.h"

#define SCORED "[fitness]\nshape_match = 1\n"
#define DESIGN                                                                                     \
    SCORED "[target.wall]\nat = 31.5 32 ground+4\nsize = 40 3 7.99\n"                              \
           "[target.door]\nfill = clear\nat = 31.5 32 ground+2.5\nsize = 4 3 4.99\n"
#define WALL (within(x, 12, 51) && within(y, 31, 33) && h < 7.995)
#define DOOR (within(x, 30, 33) && within(h, 0, 4.995))

static void the_score_rises_to_one_with_the_wall(void **state)
{
    tt_trial *trial = trial_make(GROUND(state), DESIGN);
    assert_true(column(trial, "fitness") == 0);
    BUILD(trial, WALL && !DOOR && x < 32);
    assert_near(column(trial, "fitness"), 0.5, 0.02);
    BUILD(trial, WALL && !DOOR);
    assert_between(column(trial, "fitness"), 0.99, 1);
    assert_true(column(trial, "passable") == 1);
    tt_trial_destroy(trial);
}

static void a_heap_over_everything_is_rejected(void **state)
{
    tt_trial *trial = trial_make(GROUND(state), DESIGN);
    BUILD(trial, h < 9);
    assert_true(column(trial, "filled") == 1);
    assert_between(column(trial, "fitness"), 0, 0.01);
    tt_trial_destroy(trial);
}

static void a_blocked_door_is_rejected(void **state)
{
    enum { FILLED, SHEET, PINHOLE, SHEET_IN_FRONT, WAYS };
    for (int way = 0; way < WAYS; way++) {
        tt_trial *trial = trial_make(GROUND(state), DESIGN);
        BUILD(trial, WALL && (!DOOR || way == FILLED || (way != SHEET_IN_FRONT && y == 32)));
        DIG(trial, way == PINHOLE && x == 31 && within(h, 1, 2));
        BUILD(trial, way == SHEET_IN_FRONT && y == 34 && within(x, 29, 34) && h < 6);
        assert_true(column(trial, "iou") > 0.92 && column(trial, "passable") == 0);
        assert_between(column(trial, "fitness"), 0, 0.25);
        tt_trial_destroy(trial);
    }
}

static void a_door_may_stick_out_of_its_wall(UNUSED void **state)
{
    tt_trial *trial = trial_make(FLAT, DESIGN "size = 4 9 4.99\n");
    BUILD(trial, WALL && !DOOR);
    assert_true(column(trial, "fitness") == 1);
    BUILD(trial, WALL && y == 32);
    assert_true(column(trial, "passable") == 0);
    tt_trial_destroy(trial);
}

static void a_wall_left_by_digging_is_rejected(void **state)
{
    tt_trial *trial = trial_make(GROUND(state), "ground = 16\n" DESIGN);
    DIG(trial, z > 1 && (!WALL || within(x, 30, 33)));
    assert_true(column(trial, "fitness") == 0);
    tt_trial_destroy(trial);
}

static void a_wall_over_a_tunnel_is_rejected(void **state)
{
    tt_trial *trial = trial_make(GROUND(state), DESIGN);
    BUILD(trial, WALL && !DOOR);
    DIG(trial, !within(y, 31, 33) && within(h, -3, 0));
    assert_true(column(trial, "fitness") > 0.99 && column(trial, "undermined") == 0);
    DIG(trial, x < 32 && within(h, -3, -1.5));
    assert_near(column(trial, "undermined"), 0.5, 0.01);
    DIG(trial, x < 51 && within(h, -3, -1.5));
    assert_true(column(trial, "iou") > 0.99 && column(trial, "fitness") < 0.03);
    tt_trial_destroy(trial);
}

static void a_tunnel_under_the_wall_can_be_asked_for(UNUSED void **state)
{
    tt_trial *trial = trial_make(FLAT, DESIGN "[target.drain]\nfill = clear\nat = 20 32 4\n"
                                              "size = 3 9 3\n[fitness.shape_match]\ndigging = on");
    BUILD(trial, WALL && !DOOR);
    DIG(trial, within(x, 19, 21) && within(y, 28, 36) && within(z, 3, 5));
    assert_true(column(trial, "iou") == 1 && column(trial, "undermined") == 0);
    tt_trial_destroy(trial);
}

static void a_pit_can_be_asked_for(UNUSED void **state)
{
    tt_trial *trial = trial_make(FLAT, SCORED "[fitness.shape_match]\ndigging = on\n[target.pit]\n"
                                              "fill = clear\nat = 20 20 5\nsize = 5 5 5\n");
    assert_true(column(trial, "fitness") == 0);
    DIG(trial, within(x, 18, 22) && within(y, 18, 22) && z >= 3);
    assert_true(column(trial, "fitness") == 1);
    tt_trial_destroy(trial);
}

static void forms_have_their_volumes_and_clear_wins(UNUSED void **state)
{
    tt_trial *trial = trial_make(
        FLAT, "[target.hole]\nfill = clear\nat = 16 16 25\nsize = 3 3 3\n"
              "[target.ball]\nform = sphere\nat = 16 16 25\nsize = 21 21 21\n"
              "[target.post]\nform = cylinder\nfill = clear\nat = 45 45 20\nsize = 21 21 9\n");
    static uint8_t design[48 * 64 * 64];
    tt_target_fill(tt_trial_sim(trial), NULL, design);
    double counts[3] = {0};
    for (size_t i = 0; i < sizeof design; i++)
        counts[design[i]]++;
    assert_near(counts[TT_TARGET_SOLID], 4849 - 27, 120);
    assert_near(counts[TT_TARGET_CLEAR], 3117 + 27, 40);
    assert_int_equal(design[(25 * 64 + 16) * 64 + 16], TT_TARGET_CLEAR);
    tt_trial_destroy(trial);
}

static void a_world_file_can_be_the_target(UNUSED void **state)
{
    static const char text[] = "[world]\nsize = 16 16 16\n[target.it]\nfile = it\n" SCORED;
    uint8_t values[16][16][16] = {0};
    for (int z = 0; z < 12; z++)
        values[z][5][6] = 255;
    tt_input input = {"target.it.file", {{16, 16, 16}, (uint8_t *)values}};
    tt_error error;
    tt_trial *trial = NULL;
    assert_ok(trial_try(text, NULL, &(tt_inputs){&input, 1}, &trial, &error));
    memset(values, 0, sizeof values);
    BUILD(trial, x == 6 && y == 5 && z < 11);
    assert_true(column(trial, "fitness") == 0.75);
    tt_trial_destroy(trial);
}

static void an_underpass_runs_along_its_trench(UNUSED void **state)
{
    tt_trial *trial =
        trial_make(FLAT, "size = 32 16 20\nground = 10\n" SCORED
                         "[shape.trench]\nmaterial = air\nat = 15.5 8 8\nsize = 12 40 "
                         "10\n[target.deck]\nat = 15.5 8 8.5\nsize = 12 3 2\n"
                         "[target.under]\nfill = clear\nat = 15.5 8 5\nsize = 10 3 4\n");
    BUILD(trial, within(y, 7, 9) && within(z, 8, 9));
    assert_true(column(trial, "passable") == 1 && column(trial, "fitness") == 1);
    BUILD(trial, y == 8 && z < 9);
    assert_true(column(trial, "passable") == 0);
    tt_trial_destroy(trial);
}

#define BOX(x0, x1, y0, y1, h0, h1) (within(x, x0, x1) && within(y, y0, y1) && within(h, h0, h1))
#define ARCH (within(norm(x - 32, 0, h), 8, 12) && within(y, 30, 34) && h > 0)
#define HUT (BOX(10, 40, 20, 36, 0, 9) && !BOX(12, 24, 22, 34, 0, 7) && !BOX(27, 38, 22, 34, 0, 7))
#define FRONT_DOOR BOX(10, 11, 26, 29, 0, 5)
#define INNER_DOOR BOX(25, 26, 26, 29, 0, 5)

/* A trial whose only target is a file of the soil that `model` has. */
static tt_trial *aiming_at(tt_trial *model, const char *settings)
{
    sculptor at = sculptor_begin(model);
    static uint8_t values[48 * 64 * 64];
    while (sculptor_next(&at))
        values[at.index] = at.grid.values[at.index];
    tt_trial_destroy(model);
    char text[256];
    snprintf(text, sizeof text, "[world]\nsize = 64 64 48\n[target.it]\nfile = it\n" SCORED "%s",
             settings);
    tt_input input = {"target.it.file", {{64, 64, 48}, values}};
    tt_error error;
    tt_trial *trial = NULL;
    assert_ok(trial_try(text, NULL, &(tt_inputs){&input, 1}, &trial, &error));
    return trial;
}

/* Declares `trial`, with that design built to the letter. */
#define BUILT_AS_DESIGNED(where, settings)                                                         \
    tt_trial *trial = trial_make(FLAT, "%s", "");                                                  \
    BUILD(trial, where);                                                                           \
    trial = aiming_at(trial, settings);                                                            \
    BUILD(trial, where);                                                                           \
    assert_true(column(trial, "fitness") == 1)

static void an_arch_must_be_joined_at_its_crown(UNUSED void **state)
{
    BUILT_AS_DESIGNED(ARCH, "");
    DIG(trial, x == 32 && h > 0 && y > 30);
    assert_true(column(trial, "fitness") == column(trial, "iou"));
    DIG(trial, x == 32 && h > 0);
    assert_true(column(trial, "joined") == 0.5 && column(trial, "breaks") == 1);
    assert_true(column(trial, "iou") > 0.95 && column(trial, "fitness") < 0.4);
    tt_trial_destroy(trial);
}

static void a_cut_counts_though_the_part_hangs_together_elsewhere(UNUSED void **state)
{
    BUILT_AS_DESIGNED(ARCH || BOX(20, 44, 30, 34, 0, 1), "");
    DIG(trial, x - 22 == h + 0.5 && h > 5 && x < 40);
    assert_true(column(trial, "joined") == 1 && column(trial, "breaks") == 1);
    assert_between(column(trial, "fitness"), 0.4, 0.5);
    tt_trial_destroy(trial);
}

static void a_leg_must_reach_the_ground(UNUSED void **state)
{
    BUILT_AS_DESIGNED(ARCH, "");
    DIG(trial, x > 32 && within(h, 0, 1));
    assert_true(column(trial, "joined") == 1 && column(trial, "breaks") == 1);
    tt_trial_destroy(trial);
}

static void separate_towers_must_stay_apart(UNUSED void **state)
{
    BUILT_AS_DESIGNED(BOX(10, 14, 10, 14, 0, 12) || BOX(18, 22, 10, 14, 0, 12), "");
    BUILD(trial, BOX(14, 18, 12, 12, 8, 9));
    assert_true(column(trial, "fused") == 1 && column(trial, "fitness") < 0.5);
    tt_trial_destroy(trial);
}

static void the_rooms_of_a_hut_must_be_reached(UNUSED void **state)
{
    BUILT_AS_DESIGNED(HUT && !FRONT_DOOR && !INNER_DOOR, "");
    BUILD(trial, BOX(10, 40, 22, 22, 0, 9) || BOX(10, 40, 20, 36, 6, 9));
    assert_true(column(trial, "fitness") == column(trial, "iou"));
    BUILD(trial, INNER_DOOR && x == 25);
    assert_near(column(trial, "reachable"), 0.53, 0.06);
    assert_true(column(trial, "blocked") == 1 && column(trial, "fitness") < 0.25);
    BUILD(trial, FRONT_DOOR && y > 26);
    assert_between(column(trial, "reachable"), 0, 0.03);
    tt_trial_destroy(trial);
}

static void a_way_through_must_stay_open_though_both_sides_are_reached(UNUSED void **state)
{
    for (int layout = 0; layout < 2; layout++) {
        BUILT_AS_DESIGNED(BOX(10, 40, 20, 27, 0, 6) && !BOX(10, 40, 22, 25, 0, 4),
                          layout ? "" : "[fitness.shape_match]\nlayout = off\n");
        BUILD(trial, BOX(25, 25, 20, 27, 0, 6));
        assert_true(column(trial, "reachable") == 1 && column(trial, "blocked") == 1);
        assert_true(column(trial, "fitness") == column(trial, "iou") * (layout ? 0.25 : 1));
        tt_trial_destroy(trial);
    }
}

static void a_sealed_room_must_stay_sealed(UNUSED void **state)
{
    BUILT_AS_DESIGNED(HUT, "");
    DIG(trial, FRONT_DOOR);
    assert_true(column(trial, "iou") > 0.97 && column(trial, "fitness") < 0.3);
    tt_trial_destroy(trial);
}

static void a_yard_must_be_entered_on_foot(UNUSED void **state)
{
    BUILT_AS_DESIGNED(
        BOX(10, 40, 20, 36, 0, 6) && !BOX(12, 38, 22, 34, 0, 6) && !BOX(10, 11, 26, 29, 0, 6), "");
    BUILD(trial, BOX(10, 11, 26, 29, 0, 2));
    assert_true(column(trial, "reachable") == 1);
    BUILD(trial, BOX(10, 11, 26, 29, 0, 6));
    assert_true(column(trial, "iou") > 0.95 && column(trial, "reachable") == 0);
    tt_trial_destroy(trial);
}

static void a_flue_must_stay_open(UNUSED void **state)
{
    BUILT_AS_DESIGNED(within(norm(x - 32, y - 32, 0), 3, 6) && within(h, 0, 16), "");
    BUILD(trial, norm(x - 32, y - 32, 0) < 4 && h == 15.5);
    assert_true(column(trial, "iou") > 0.95 && column(trial, "fitness") < 0.25);
    tt_trial_destroy(trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_BOTH(the_score_rises_to_one_with_the_wall),
        ON_BOTH(a_heap_over_everything_is_rejected),
        ON_BOTH(a_blocked_door_is_rejected),
        cmocka_unit_test(a_door_may_stick_out_of_its_wall),
        ON_BOTH(a_wall_left_by_digging_is_rejected),
        ON_BOTH(a_wall_over_a_tunnel_is_rejected),
        cmocka_unit_test(a_tunnel_under_the_wall_can_be_asked_for),
        cmocka_unit_test(a_pit_can_be_asked_for),
        cmocka_unit_test(forms_have_their_volumes_and_clear_wins),
        cmocka_unit_test(a_world_file_can_be_the_target),
        cmocka_unit_test(an_underpass_runs_along_its_trench),
        cmocka_unit_test(an_arch_must_be_joined_at_its_crown),
        cmocka_unit_test(a_cut_counts_though_the_part_hangs_together_elsewhere),
        cmocka_unit_test(a_leg_must_reach_the_ground),
        cmocka_unit_test(separate_towers_must_stay_apart),
        cmocka_unit_test(the_rooms_of_a_hut_must_be_reached),
        cmocka_unit_test(a_way_through_must_stay_open_though_both_sides_are_reached),
        cmocka_unit_test(a_sealed_room_must_stay_sealed),
        cmocka_unit_test(a_yard_must_be_entered_on_foot),
        cmocka_unit_test(a_flue_must_stay_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
