#include "tests/support/unit.h"

#include <stdlib.h>
#include <unistd.h>

#include "formats/shapes/input.h"
#include "report/render/cut.h"
#include "report/render/draw/tracer.h"
#include "report/render/picture.h"
#include "termitune/common/maths.h"
#include "termitune/common/random.h"
#include "tests/support/world.h"

enum { SIDE = 33, HEIGHT = 20, GROUND = 4, POINTS = SIDE * SIDE * HEIGHT, ZOOM = 4 };

#define WORLD "[world]\nsize = 33 33 20\nground = 4\n"
#define QUEEN                                                                                      \
    "[pheromone.queen]\ndiffusion = 1\n[source.queen]\npheromone = queen\nat = 10 20 5\n"          \
    "[caste.builders]\ncount = 30\n"

static uint8_t values[POINTS];
static const tt_grid grid = {{SIDE, SIDE, HEIGHT}, values};

/* Flat ground with a hollow dome of radius 6 around (10, 20). */
static const tt_grid *dome(void)
{
    for (int i = 0; i < POINTS; i++) {
        int x = i % SIDE - 10, y = i / SIDE % SIDE - 20, z = i / SIDE / SIDE - GROUND;
        int square = x * x + y * y + z * z;
        values[i] = z < 0 || (square >= 25 && square <= 49) ? 255 : 0;
    }
    return &grid;
}

static tt_sim *with_dome(tt_sim *sim)
{
    tt_error error;
    assert_ok(tt_sim_soil_write(sim, dome(), &error));
    return sim;
}

static tt_picture small(tt_picture_view view)
{
    return (tt_picture){.width = ZOOM * (SIDE - 1), .height = ZOOM * (SIDE - 1), .view = view};
}

static bool is_built(const uint8_t *pixel)
{
    return pixel[0] > 1.4 * pixel[1] && pixel[1] > pixel[2];
}

static bool is_purple(const uint8_t *pixel)
{
    return pixel[2] > pixel[1] + 20 && pixel[0] > pixel[1] + 20;
}

static bool is_blue(const uint8_t *pixel)
{
    return pixel[2] > pixel[0] + 10;
}

static bool is_drawn(const uint8_t *pixel)
{
    return pixel[2] < 255;
}

static int count_pixels(const tt_sim *sim, tt_picture picture, bool (*test)(const uint8_t *))
{
    tt_error error;
    tt_image image;
    assert_ok(tt_picture_draw(sim, &picture, &image, &error));
    int count = 0;
    for (int i = 0; i < image.width * image.height; i++)
        count += test(image.pixels + 3 * i);
    tt_image_clear(&image);
    return count;
}

static void the_top_view_is_a_map(UNUSED void **state)
{
    tt_error error;
    tt_sim *sim = with_dome(sim_make(WORLD));
    tt_picture picture = small(TT_VIEW_TOP);
    assert_near(count_pixels(sim, picture, is_built) / (TT_PI * 7.2 * 7.2 * ZOOM * ZOOM), 1, 0.1);
    tt_image image;
    assert_ok(tt_picture_draw(sim, &picture, &image, &error));
    assert_true(is_built(tt_image_pixel(&image, 10 * ZOOM, (32 - 24) * ZOOM)));
    assert_false(is_built(tt_image_pixel(&image, 10 * ZOOM, 24 * ZOOM)));
    /* The sun stands in the south-west. */
    const uint8_t *shaded = tt_image_pixel(&image, 18 * ZOOM, (32 - 24) * ZOOM);
    assert_true(shaded[1] + 40 < tt_image_pixel(&image, 26 * ZOOM, 26 * ZOOM)[1]);
    tt_image_clear(&image);
    tt_sim_destroy(sim);
}

static void only_the_cut_shows_a_sealed_queen(UNUSED void **state)
{
    tt_sim *sim = with_dome(sim_make(WORLD QUEEN));
    tt_picture picture = small(TT_VIEW_WHOLE);
    picture.sources = true;
    assert_int_equal(count_pixels(sim, picture, is_purple), 0);
    picture.view = TT_VIEW_CUT;
    assert_true(count_pixels(sim, picture, is_purple) > 40);
    picture.cut_at = (tt_optional){true, 5};
    assert_int_equal(count_pixels(sim, picture, is_purple), 0);
    tt_sim_destroy(sim);
}

static void without_a_queen_the_cut_finds_the_hollow(UNUSED void **state)
{
    tt_sim *sim = with_dome(sim_make(WORLD));
    float cut[3];
    tt_cut_choose(sim, 1, cut);
    /* On the lattice the hollow has the same section in the five middle planes. */
    assert_near(cut[1], 20, 2);
    tt_sim_destroy(sim);
}

static void each_option_adds_its_colour_and_leaves_the_run_alone(UNUSED void **state)
{
    tt_sim *sim = sim_make(WORLD QUEEN "deposit_chance = 0\npickup_chance = 0\n"
                                       "[pheromone.trail]\nphase = liquid\n"
                                       "[caste.builders.trail]\nlay_empty = 1\n");
    sim_run(sim, 60);
    uint64_t hash = tt_sim_hash(sim);
    tt_picture plain = small(TT_VIEW_WHOLE), options[] = {plain, plain, plain, plain};
    assert_int_equal(count_pixels(sim, plain, is_blue) + count_pixels(sim, plain, is_built), 0);
    options[0].castes = options[1].trails = true;
    options[2].target = dome();
    static uint8_t labels[POINTS];
    memset(labels, 1, sizeof labels);
    options[3].labels = &(tt_grid){{SIDE, SIDE, HEIGHT}, labels};
    for (size_t i = 0; i < TT_COUNT(options); i++)
        assert_true(count_pixels(sim, options[i], is_blue) > 5);
    plain.pheromones = 1;
    assert_true(count_pixels(sim, plain, is_purple) > 5);
    plain.view = TT_VIEW_CUT;
    assert_true(count_pixels(sim, plain, is_purple) > 5);
    assert_int_equal(tt_sim_hash(sim), hash);
    tt_sim_destroy(sim);
}

static void any_world_fits_any_picture(UNUSED void **state)
{
    static const char *const sizes[] = {"8 8 8", "200 8 8", "8 200 8", "8 8 200"};
    for (size_t i = 0; i < TT_COUNT(sizes); i++) {
        tt_sim *sim = sim_make("[world]\nsize = %s\nground = 3\n[caste.a]\ncount = 3\n", sizes[i]);
        for (tt_picture_view view = TT_VIEW_PAIR; view <= TT_VIEW_TOP; view++) {
            tt_picture picture = {90, 70, view, .castes = 1, .fixed_frame = i % 2};
            assert_true(count_pixels(sim, picture, is_drawn) > 0);
        }
        tt_sim_destroy(sim);
    }
}

static void bad_options_are_refused(UNUSED void **state)
{
    tt_error error;
    tt_image image;
    tt_sim *sim = sim_make(WORLD);
    assert_refused(tt_picture_draw(sim, &(tt_picture){.width = 0}, &image, &error),
                   "pixels a side");
    tt_picture picture = small(TT_VIEW_TOP);
    picture.target = &(tt_grid){{1, 1, 1}, values};
    assert_refused(tt_picture_draw(sim, &picture, &image, &error), "the world's size");
    tt_sim_destroy(sim);
}

/* Leaping over empty space must find what small steps find. */
static void rays_miss_nothing(UNUSED void **state)
{
    tt_error error;
    tt_random random = tt_random_make(1, 0, 0, 0);
    memset(values, 0, sizeof values);
    for (int i = 0; i < 60; i++)
        values[tt_random_below(&random, POINTS)] = 255;
    tt_tracer tracer;
    assert_ok(tt_tracer_create(tt_volume_of_grid(&grid), &tracer, &error));
    tt_box box = tt_box_of(&tracer.volume.lattice);
    int hits = 0;
    for (int ray = 0; ray < 1500; ray++) {
        tt_vec origin = {0}, direction = {0};
        for (int a = 0; a < 3; a++) {
            origin[a] = (float)(tt_random_uniform(&random) * box.high[a]);
            direction[a] = (float)tt_random_normal(&random);
        }
        direction = tt_vec_unit(direction);
        tt_ray_span span = tt_box_span(&box, origin, direction);
        tt_ray_hit hit = tt_tracer_cast(&tracer, &box, origin, direction);
        for (int s = 0; span.enter + 0.1f * (float)s < TT_MIN(span.leave, hit.depth); s++) {
            tt_vec place = origin + direction * (span.enter + 0.1f * (float)s);
            assert_true(tt_volume_sample(&tracer.volume, &box, place) < 160);
        }
        if (hit.face == TT_HIT_SURFACE) {
            assert_near(tt_volume_sample(&tracer.volume, &box, origin + direction * hit.depth),
                        127.5, 20);
            hits++;
        }
    }
    assert_true(hits > 20);
    tt_tracer_clear(&tracer);
}

static void a_png_reads_back_with_its_top_row_at_the_largest_y(UNUSED void **state)
{
    tt_error error;
    char path[] = "/tmp/termitune-XXXXXX";
    close(mkstemp(path));
    tt_image image, patch = {2, 1, (uint8_t[]){1, 1, 1, 30, 60, 90}, NULL};
    assert_ok(tt_image_create(3, 2, &image, &error));
    tt_image_paste(&image, &patch, -1, 0);
    assert_ok(tt_image_write(path, &image, &error));
    tt_grid heights;
    assert_ok(tt_grid_read(path, &heights, &error));
    assert_memory_equal(heights.size, ((int[]){3, 2, 1}), sizeof heights.size);
    assert_memory_equal(heights.values, ((uint8_t[]){255, 255, 255, 60, 255, 255}), 6);
    free(heights.values);
    assert_int_equal(truncate(path, 60), 0);
    assert_refused(tt_grid_read(path, &heights, &error), "cut off");
    assert_null(heights.values);
    tt_image_clear(&image);

    assert_ok(tt_image_create(TT_MAX_SIDE + 1, 1, &image, &error));
    assert_ok(tt_image_write(path, &image, &error));
    assert_refused(tt_grid_read(path, &heights, &error), "2049 x 1 pixels");
    tt_image_clear(&image);
    unlink(path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_top_view_is_a_map),
        cmocka_unit_test(only_the_cut_shows_a_sealed_queen),
        cmocka_unit_test(without_a_queen_the_cut_finds_the_hollow),
        cmocka_unit_test(each_option_adds_its_colour_and_leaves_the_run_alone),
        cmocka_unit_test(any_world_fits_any_picture),
        cmocka_unit_test(bad_options_are_refused),
        cmocka_unit_test(rays_miss_nothing),
        cmocka_unit_test(a_png_reads_back_with_its_top_row_at_the_largest_y),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
