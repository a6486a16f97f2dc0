#include "sim/crowd.h"
#include "termitune/common/random.h"
#include "tests/support/unit.h"

enum { AGENTS = 400, SIDE = 16 };

static float places[3][AGENTS];

static tt_crowd scattered(float width, tt_random *random, tt_arena *arena)
{
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i < AGENTS; i++)
            places[axis][i] = (float)tt_random_uniform(random) * (axis < 2 ? width : 1);
    tt_crowd crowd = {.reach = 1};
    tt_crowd_allocate(&crowd, AGENTS, arena);
    tt_lattice lattice = tt_lattice_make((int[]){SIDE, SIDE, SIDE});
    tt_crowd_index(&crowd, &lattice,
                   &(tt_bodies){.count = AGENTS, .position = {places[0], places[1], places[2]}});
    return crowd;
}

static float square_of(const float v[3])
{
    return v[0] * v[0] + v[1] * v[1] + v[2] * v[2];
}

/* The square distance to the nearest agent to the east, or 1 if none is nearer than that. */
static float nearest_to_the_east(int agent)
{
    float least = 1;
    for (int other = 0; other < AGENTS; other++) {
        float offset[3];
        for (int axis = 0; axis < 3; axis++)
            offset[axis] = places[axis][other] - places[axis][agent];
        if (offset[0] > 0)
            least = fminf(least, square_of(offset));
    }
    return least;
}

static float found_to_the_east(const tt_crowd *crowd, int agent)
{
    const float position[3] = {places[0][agent], places[1][agent], places[2][agent]};
    float offset[3];
    if (!tt_crowd_ahead(crowd, agent, position, (float[]){1, 0, 0}, 1, offset))
        return 1;
    assert_true(offset[0] > 0);
    return square_of(offset);
}

static void the_grid_finds_the_nearest_agent_ahead(UNUSED void **state)
{
    tt_arena arena = {0};
    for (uint32_t seed = 0; seed < 5; seed++) {
        tt_random random = tt_random_make(seed, 0, 0, 0);
        tt_crowd crowd = scattered(SIDE - 1, &random, &arena);
        for (int agent = 0; agent < AGENTS; agent++)
            assert_near(found_to_the_east(&crowd, agent), nearest_to_the_east(agent), 0);
    }
    tt_arena_free(&arena);
}

static void in_a_pile_only_the_first_that_are_seen_count(UNUSED void **state)
{
    tt_arena arena = {0};
    tt_random random = tt_random_make(1, 0, 0, 0);
    tt_crowd crowd = scattered(1.5F, &random, &arena);
    for (int agent = 0; agent < AGENTS; agent++) {
        const float position[3] = {places[0][agent], places[1][agent], places[2][agent]};
        tt_sighting seen[TT_CROWD_MOST];
        assert_int_equal(tt_crowd_near(&crowd, agent, position, 1, seen), TT_CROWD_MOST);
        float least = 1;
        for (int i = 0; i < TT_CROWD_MOST; i++)
            least = seen[i].offset[0] > 0 ? fminf(least, seen[i].square) : least;
        assert_near(found_to_the_east(&crowd, agent), least, 0);
    }
    tt_arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_grid_finds_the_nearest_agent_ahead),
        cmocka_unit_test(in_a_pile_only_the_first_that_are_seen_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
