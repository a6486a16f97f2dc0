#include "tests/support/unit.h"

#include <stdlib.h>

#include "report/render/figure.h"
#include "report/render/palette.h"
#include "report/render/target.h"
#include "termitune/common/maths.h"
#include "tests/support/trial.h"

enum { SIDE = 33, HEIGHT = 20, GROUND_LEVEL = 4, POINTS = SIDE * SIDE * HEIGHT };

#define WORLD "[world]\nsize = 33 33 20\nground = 4\n"
#define SOURCE(name, at) "[source." name "]\npheromone = scent\nat = " at "\n"
#define SCENT "[pheromone.scent]\n"

/* Both scalars are x. */
static void read_x(UNUSED const tt_scoring *scoring, UNUSED size_t scalar, float *values)
{
    for (int i = 0; i < POINTS; i++)
        values[i] = (float)(i % SIDE);
}

static double nothing(UNUSED const tt_scoring *scoring, UNUSED double *details)
{
    return 0;
}

static const tt_scalar scalars[] = {{"east.soil", "cells", "", true}, {"east.air", "", "", false}};
static const tt_score east = {TT_SCORE("east", ""), TT_SCALARS(scalars), .read_scalar = read_x,
                              .finish = nothing};

static tt_trial *make(const char *text)
{
    tt_error error;
    tt_trial *trial = NULL;
    assert_ok(trial_try(text, (const tt_score *[]){&east, NULL}, NULL, &trial, &error));
    return trial;
}

/* `options` holds names and values in turn. */
static tt_image draw(tt_trial *trial, const char *const *options)
{
    tt_error error;
    tt_figure figure = {.size = sizeof figure, .width = 192, .height = 192};
    for (; *options; options += 2)
        assert_ok(tt_figure_set(&figure, options[0], options[1], &error));
    tt_image image;
    assert_ok(tt_figure_draw(NULL, trial, &figure, NULL, &image, &error));
    return image;
}

#define DRAW(trial, ...) draw(trial, (const char *[]){__VA_ARGS__, NULL})

/* Frees the image. */
static int purple_in(tt_image image)
{
    int count = 0;
    for (int i = 0; i < image.width * image.height; i++) {
        const uint8_t *pixel = image.pixels + 3 * i;
        count += pixel[2] > pixel[1] + 20 && pixel[0] > pixel[1] + 20;
    }
    tt_image_clear(&image);
    return count;
}

static void a_source_is_a_queen_by_its_score_and_not_by_its_name(UNUSED void **state)
{
    tt_trial *named = make(WORLD SCENT SOURCE("queen", "16 16 6"));
    tt_trial *held =
        make(WORLD SCENT SOURCE("nest", "16 16 6") "[fitness.chamber_closure]\nsource = nest\n");
    int ball = purple_in(DRAW(named, "view", "top"));
    assert_near(ball / (TT_PI * 0.9 * 0.9 * 6 * 6), 1, 0.25);
    assert_true(purple_in(DRAW(held, "view", "top")) > 2 * ball);
    tt_trial_destroy(named);
    tt_trial_destroy(held);
}

static void many_sources_leave_a_cut_face_clear(UNUSED void **state)
{
    tt_trial *trial = make(WORLD SCENT SOURCE("a", "8 16 7") SOURCE("b", "12 16 7") SOURCE(
        "c", "16 16 7") SOURCE("d", "20 16 7") SOURCE("e", "24 16 7"));
    assert_true(purple_in(DRAW(trial, "view", "cut", "cut_at", "16")) > 0);
    assert_int_equal(purple_in(DRAW(trial, "view", "cut", "cut_at", "17")), 0);
    BUILD(trial, z < 12);
    assert_int_equal(purple_in(DRAW(trial, "view", "cut", "cut_at", "16")), 0);
    tt_trial_destroy(trial);
}

static void the_cut_takes_away_the_cameras_side(UNUSED void **state)
{
    tt_trial *trial = make(WORLD SCENT SOURCE("a", "8 24 10"));
    static const char *const cases[][4] = {{"y", "16", "0", "seen"},  {"y", "16", "180", NULL},
                                           {"x", "16", "90", "seen"}, {"x", "16", "270", NULL},
                                           {"z", "12", "0", "seen"},  {"z", "8", "0", NULL}};
    for (size_t i = 0; i < TT_COUNT(cases); i++) {
        int seen = purple_in(DRAW(trial, "view", "cut", "cut", cases[i][0], "cut_at", cases[i][1],
                                  "azimuth", cases[i][2], "fixed_frame", "on"));
        assert_int_equal(seen > 0, cases[i][3] != NULL);
    }
    tt_trial_destroy(trial);
}

static void the_first_ground_is_no_part_of_the_drawn_target(UNUSED void **state)
{
    tt_error error;
    tt_trial *trial = make(WORLD "[target.block]\nat = 16 16 4\nsize = 5 5 7\n");
    tt_grid target;
    assert_ok(tt_picture_target(tt_trial_sim(trial), NULL, &target, &error));
    for (int z = 1; z <= 7; z++)
        assert_int_equal(target.values[(z * SIDE + 16) * SIDE + 16], z < GROUND_LEVEL ? 0 : 255);
    free(target.values);
    tt_trial_destroy(trial);
}

static void a_scalar_has_the_colours_of_its_key(UNUSED void **state)
{
    tt_trial *trial = make(WORLD "[fitness]\neast = 1\n");
    /* From the front, x runs across 95% of the picture, and the ground fills its lowest part. */
    tt_image image = DRAW(trial, "view", "cut", "azimuth", "0", "elevation", "0", "layers",
                          "east.soil", "fixed_frame", "on", "colour_max", "64");
    for (int channel = 0; channel < 3; channel++)
        assert_near(tt_image_pixel(&image, 96, 143)[channel],
                    tt_palette_scalar(0.25f) >> (16 - 8 * channel) & 255, 4);
    assert_int_equal(tt_image_pixel(&image, 96, 100)[0], 255);
    tt_image_clear(&image);
    image = DRAW(trial, "view", "cut", "azimuth", "0", "elevation", "0", "layers", "east.air");
    assert_true(tt_image_pixel(&image, 20, 100)[1] > tt_image_pixel(&image, 170, 100)[1] + 80);
    tt_image_clear(&image);
    tt_trial_destroy(trial);
}

static void bad_options_are_refused_and_change_nothing(UNUSED void **state)
{
    tt_error error;
    tt_figure figure = {.size = sizeof figure}, before = figure;
    assert_refused(tt_figure_set(&figure, "azimut", "3", &error), "'azimuth'");
    assert_refused(tt_figure_set(&figure, "azimuth", "west", &error), "not a number");
    assert_refused(tt_figure_set(&figure, "size", "100x99999", &error), "limits");
    assert_refused(tt_figure_set(&figure, "size", "100", &error), "1200x900");
    assert_memory_equal(&figure, &before, sizeof figure);
    tt_trial *trial = make(WORLD "[fitness]\neast = 1\n");
    uint8_t *png;
    size_t size;
    assert_ok(tt_figure_set(&figure, "layers", "east.air, east.soil", &error));
    assert_refused(tt_figure_png(NULL, trial, &figure, &png, &size, &error), "one scalar");
    figure = (tt_figure){.size = sizeof figure, .view = TT_FIGURE_TOP + 1};
    assert_refused(tt_figure_png(NULL, trial, &figure, &png, &size, &error), "view");
    tt_trial_destroy(trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_source_is_a_queen_by_its_score_and_not_by_its_name),
        cmocka_unit_test(many_sources_leave_a_cut_face_clear),
        cmocka_unit_test(the_cut_takes_away_the_cameras_side),
        cmocka_unit_test(the_first_ground_is_no_part_of_the_drawn_target),
        cmocka_unit_test(a_scalar_has_the_colours_of_its_key),
        cmocka_unit_test(bad_options_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
