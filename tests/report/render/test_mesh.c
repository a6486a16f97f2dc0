#include "tests/support/unit.h"

#include <stdlib.h>

#include "report/render/mesh.h"
#include "termitune/common/maths.h"
#include "termitune/common/random.h"

enum { SIDE = 12, MOST_EDGES = 1 << 17 };

typedef struct edge {
    float from[3], to[3];
} edge;

typedef struct surface {
    edge edges[MOST_EDGES];
    size_t count;
    double volume;
} surface;

static surface traced;
static uint8_t values[SIDE * SIDE * SIDE];

static void collect(UNUSED void *context, const tt_vec corners[3])
{
    assert_true(traced.count + 3 <= MOST_EDGES);
    for (int i = 0; i < 3; i++, traced.count++) {
        memcpy(traced.edges[traced.count].from, &corners[i], sizeof(float[3]));
        memcpy(traced.edges[traced.count].to, &corners[(i + 1) % 3], sizeof(float[3]));
    }
    traced.volume += tt_vec_dot(corners[0], tt_vec_cross(corners[1], corners[2])) / 6;
}

static int compare_edges(const void *a, const void *b)
{
    for (size_t i = 0; i < sizeof(edge); i++)
        if (((const uint8_t *)a)[i] != ((const uint8_t *)b)[i])
            return ((const uint8_t *)a)[i] - ((const uint8_t *)b)[i];
    return 0;
}

/* On a closed, oriented manifold every edge is used exactly once in each direction. */
static void trace_closed(int side)
{
    tt_volume volume = tt_volume_of_grid(&(tt_grid){{side, side, side}, values});
    traced.count = 0;
    traced.volume = 0;
    tt_mesh_trace(&volume, collect, NULL);
    qsort(traced.edges, traced.count, sizeof(edge), compare_edges);
    for (size_t i = 0; i < traced.count; i++) {
        edge back;
        memcpy(back.from, traced.edges[i].to, sizeof back.from);
        memcpy(back.to, traced.edges[i].from, sizeof back.to);
        assert_non_null(bsearch(&back, traced.edges, traced.count, sizeof(edge), compare_edges));
        assert_true(i == 0 || compare_edges(&traced.edges[i - 1], &traced.edges[i]) != 0);
    }
}

static void every_case_of_a_cell_is_closed(UNUSED void **state)
{
    for (int solids = 0; solids < 256; solids++) {
        for (int corner = 0; corner < 8; corner++)
            values[corner] = solids >> corner & 1 ? 255 : 0;
        trace_closed(2);
        assert_true((traced.volume > 0) == (solids > 0));
    }
}

static void random_terrains_are_closed(UNUSED void **state)
{
    for (uint32_t seed = 0; seed < 6; seed++) {
        tt_random random = tt_random_make(seed, 0, 0, 0);
        /* Densities beside the surface's put vertices closest together. */
        for (size_t i = 0; i < sizeof values; i++)
            values[i] = (uint8_t)(seed % 2 ? tt_random_below(&random, 256)
                                           : 127 + tt_random_below(&random, 2));
        trace_closed(SIDE);
    }
}

static void a_ball_has_its_volume(UNUSED void **state)
{
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        int at[3] = {i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE};
        tt_vec offset = tt_vec_of((float)at[0], (float)at[1], (float)at[2]) - 5.5f;
        float density = 128 + 100 * (5 - sqrtf(tt_vec_dot(offset, offset)));
        values[i] = (uint8_t)TT_CLAMP(density, 0, 255);
    }
    trace_closed(SIDE);
    assert_near(traced.volume / (4 * TT_PI / 3 * 125), 1, 0.03);
}

/* Euler's formula counts two surfaces for the air pockets and one for the block. */
static void air_does_not_join_across_a_diagonal(UNUSED void **state)
{
    memset(values, 255, sizeof values);
    values[1 + 4 + 16] = values[2 + 8 + 16] = 0;
    trace_closed(4);
    size_t vertices = 0;
    for (size_t i = 0; i < traced.count; i++) {
        const float *a = traced.edges[i].from, *b = traced.edges[i ? i - 1 : 0].from;
        vertices += i == 0 || a[0] != b[0] || a[1] != b[1] || a[2] != b[2];
    }
    assert_int_equal(vertices + traced.count / 3 - traced.count / 2, 3 * 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_case_of_a_cell_is_closed),
        cmocka_unit_test(random_terrains_are_closed),
        cmocka_unit_test(a_ball_has_its_volume),
        cmocka_unit_test(air_does_not_join_across_a_diagonal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
