#include <stdlib.h>

#include "tests/support/trial.h"

#define LINE(name, at, to)                                                                         \
    "[source." name "]\npheromone = trail\nrate = 0\nat = " at " ground+0.5\nto = " to             \
    " ground+0.5\n"
#define STRAIGHT LINE("path", "8 32", "56 32")
#define LAYERS RESTING(20) "[caste.workers.trail]\nlay_empty = 0.1\n"

/* A half pipe around the line where `across` is 0. */
#define TUNNEL(across) within(norm(0, across, h), 3, 4.8)

static tt_trial *gallery(ground on, const char *settings)
{
    return trial_make(on, "[pheromone.trail]\n[fitness]\ngallery_coverage = 1\n%s", settings);
}

static void a_tunnel_over_a_line_is_covered(void **state)
{
    tt_trial *trial = gallery(GROUND(state), STRAIGHT);
    assert_true(column(trial, "fitness") == 0 && column(trial, "passable") == 1);
    BUILD(trial, TUNNEL(y - 32) && h < 2.5);
    double walls = column(trial, "fitness");
    assert_between(walls, 0.02, 0.2);
    BUILD(trial, TUNNEL(y - 32) && x < 32);
    assert_near(column(trial, "covered"), 0.46, 0.05);
    BUILD(trial, TUNNEL(y - 32));
    assert_true(column(trial, "fitness") == 1 && column(trial, "length") == 48);
    assert_near(column(trial, "headroom"), 3, 0.3);
    tt_trial_destroy(trial);
}

static void a_tunnel_from_edge_to_edge_is_covered_to_its_ends(void **state)
{
    tt_trial *trial = gallery(GROUND(state), LINE("path", "0 32", "63 32"));
    BUILD(trial, TUNNEL(y - 32));
    assert_true(column(trial, "fitness") == 1);
    tt_trial_destroy(trial);
}

static void crossing_and_slanting_tunnels_are_covered(void **state)
{
    tt_trial *trial = gallery(GROUND(state), STRAIGHT LINE("other", "12 12", "52 52"));
    BUILD(trial, TUNNEL(fmin(fabs(y - 32), fabs(y - x) / sqrt(2))));
    assert_true(column(trial, "fitness") == 1);
    assert_near(column(trial, "length"), 48 + 40 * sqrt(2), 2);
    BUILD(trial, x + y == 90 && fabs(y - x) < 6 && h < 4);
    assert_true(column(trial, "passable") == 0);
    tt_trial_destroy(trial);
}

static void a_filled_in_trail_is_rejected(void **state)
{
    tt_trial *trial = gallery(GROUND(state), STRAIGHT);
    for (int height = 2; height <= 6; height += 4) {
        BUILD(trial, norm(0, y - 32, h) < height);
        assert_between(column(trial, "fitness"), 0, 0.03);
    }
    DIG(trial, fabs(y - 32) <= 1 && within(h, 0.01, 1));
    assert_between(column(trial, "fitness"), 0, 0.1);
    tt_trial_destroy(trial);
}

static void a_plug_is_rejected_but_a_post_is_not(void **state)
{
    for (int plug = 14; plug <= 32; plug += 18) {
        tt_trial *trial = gallery(GROUND(state), STRAIGHT);
        BUILD(trial, TUNNEL(y - 32) || (x == plug && y == 32 && h < 4));
        assert_between(column(trial, "fitness"), 0.95, 1);
        BUILD(trial, x == plug && norm(0, y - 32, h) < 4);
        assert_true(column(trial, "passable") == 0 && column(trial, "covered") > 0.95);
        assert_between(column(trial, "fitness"), 0, 0.22);
        tt_trial_destroy(trial);
    }
}

static void a_roof_over_the_whole_floor_is_rejected(void **state)
{
    tt_trial *trial = gallery(GROUND(state), STRAIGHT);
    BUILD(trial, within(h, 3, 5));
    assert_true(column(trial, "covered") == 1 && column(trial, "fitness") == 0);
    tt_trial_destroy(trial);
}

static void a_roof_needs_walls_on_both_sides(void **state)
{
    enum { POSTS, COLONNADE, ONE_WALL, KERBS, KINDS };
    for (int kind = 0; kind < KINDS; kind++) {
        tt_trial *trial = gallery(GROUND(state), STRAIGHT);
        BUILD(trial, fabs(y - 32) <= 5 && within(h, 3, 5));
        BUILD(trial, fabs(y - 32) == 5 && h < 4 &&
                         (fmod(x, kind == COLONNADE ? 3 : 21) == 0 ||
                          (kind == ONE_WALL && y > 32) || (kind == KERBS && h < 1)));
        assert_true(column(trial, "covered") == 1 && column(trial, "walled") < 0.4);
        assert_between(column(trial, "fitness"), 0.25, 0.5);
        BUILD(trial, fabs(y - 32) == 5 && h < 4);
        assert_true(column(trial, "fitness") == 1);
        tt_trial_destroy(trial);
    }
}

static void both_ends_must_be_open(void **state)
{
    /* The caps lie beyond the route, on its last cells, or just short of them. */
    for (int west = 1; west <= 9; west += west == 1 ? 7 : 1) {
        tt_trial *trial = gallery(GROUND(state), STRAIGHT);
        BUILD(trial, within(x, west, 64 - west) && TUNNEL(y - 32));
        assert_true(column(trial, "open_ends") == 1);
        BUILD(trial, x == west && norm(0, y - 32, h) < 4);
        assert_true(column(trial, "open_ends") == 0.5);
        BUILD(trial, x == 64 - west && norm(0, y - 32, h) < 4);
        assert_true(column(trial, "open_ends") == 0 && column(trial, "covered") > 0.9);
        assert_between(column(trial, "fitness"), 0.05, 0.31);
        tt_trial_destroy(trial);
    }
}

static void shuttle(int agent, int step, double place[3])
{
    place[0] = to_and_fro(step / 2.0 + 4.3 * agent, 8, 56);
    place[1] = 20;
}

static void shuttle_on_the_roof(int agent, int step, double place[3])
{
    shuttle(agent, step, place);
    place[2] = 5.5;
}

static void mill(int agent, int step, double place[3])
{
    place[0] = 32 + 10 * cos(step / 20.0 + agent);
    place[1] = 32 + 10 * sin(step / 20.0 + agent);
}

static void the_layers_traffic_is_the_route_and_must_go_through(void **state)
{
    tt_trial *trial = gallery(GROUND(state), STRAIGHT LAYERS);
    BUILD(trial, TUNNEL(y - 20));
    follow(trial, shuttle, 250);
    assert_true(column(trial, "covered") == 1 && column(trial, "in_use") == 1);
    assert_near(column(trial, "length"), 48, 2);
    assert_near(column(trial, "fitness"), column(trial, "length") / 60, 1e-12);
    follow(trial, shuttle_on_the_roof, 1250);
    assert_true(column(trial, "covered") == 1 && column(trial, "in_use") == 0);
    assert_between(column(trial, "fitness"), 0, 0.25);
    tt_trial_destroy(trial);
}

static void a_dome_over_a_mill_is_rejected(void **state)
{
    tt_trial *trial = gallery(GROUND(state), LAYERS);
    BUILD(trial, TUNNEL(norm(x - 32, y - 32, 0) - 10));
    follow(trial, mill, 250);
    assert_true(column(trial, "fitness") == 0);
    tt_trial_destroy(trial);
}

static void a_stored_field_gives_its_ridge(UNUSED void **state)
{
    tt_trial *trial = gallery(FLAT, "");
    BUILD(trial, TUNNEL(y - 40));
    tt_trial_set_known(trial, 0);
    assert_true(isnan(column(trial, "fitness")));
    static float field[48][64][64];
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++)
            field[8][y][x] = (float)exp(-norm(fmax(abs(x - 32) - 24, 0), y - 40, 0) / 2);
    tt_sim_pheromone_write(tt_trial_sim(trial), 0, (const float *)field);
    assert_near(column(trial, "length"), 48, 4);
    assert_true(column(trial, "fitness") == 1 && isnan(column(trial, "in_use")));
    tt_trial_destroy(trial);
}

static void pinholes_slits_and_skylights_are_no_mouths(UNUSED void **state)
{
    for (int hole = 0; hole < 4; hole++) {
        tt_trial *trial = gallery(FLAT, STRAIGHT);
        BUILD(trial, within(x, 6, 58) && norm(0, y - 32, h) < 4.8 &&
                         (x == 6 || x == 58 || TUNNEL(y - 32)));
        DIG(trial, hole == 0   ? fabs(y - 32) == 1 && h == 1.5
                   : hole == 1 ? fabs(y - 32) <= 2 && h == 0.5
                   : hole == 2 ? y == 33 && h > 0 && within(fabs(x - 32), 22, 24)
                               : y == 32 && within(h, 0, 2));
        assert_true(column(trial, "open_ends") == (hole == 3));
        tt_trial_destroy(trial);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_tunnel_over_a_line_is_covered),
        ON_BOTH(a_tunnel_from_edge_to_edge_is_covered_to_its_ends),
        ON_BOTH(crossing_and_slanting_tunnels_are_covered),
        ON_BOTH(a_filled_in_trail_is_rejected),
        ON_BOTH(a_plug_is_rejected_but_a_post_is_not),
        ON_BOTH(a_roof_over_the_whole_floor_is_rejected),
        ON_BOTH(a_roof_needs_walls_on_both_sides),
        ON_BOTH(both_ends_must_be_open),
        ON_BOTH(the_layers_traffic_is_the_route_and_must_go_through),
        ON_BOTH(a_dome_over_a_mill_is_rejected),
        cmocka_unit_test(a_stored_field_gives_its_ridge),
        cmocka_unit_test(pinholes_slits_and_skylights_are_no_mouths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
