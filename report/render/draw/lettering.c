#include "report/render/draw/lettering.h"

#include <ctype.h>

#include "report/render/draw/colour.h"
#include "termitune/common/maths.h"

/* In the letters' own units, with y upwards from the baseline. */
static const float digit_height = 14, letter_gap = 3.4f, pen_radius = 0.95f, rim_radius = 2.2f;
static const float bar_boldness = 1.6f;

enum { MOST_STROKES = 5, ARC_PIECES = 16, INK = 0x26221e };

/* A line from (a, b) to (c, d); or an arc about (a, b) with radii c and d, between two angles. */
typedef struct stroke {
    float a, b, c, d, from, to;
} stroke;

typedef struct glyph {
    float width;
    stroke strokes[MOST_STROKES];
} glyph;

/* clang-format off */
#define LINE(a, b, c, d) {a, b, c, d, 1, 1}
#define BOWL {4, 5, 4, 5, 0, 360}
#define SHOULDER {4, 6, 4, 4, 0, 180}, LINE(8, 6, 8, 0)
static const glyph glyphs[128] = {
    ['0'] = {8, {{4, 7, 4, 7, 0, 360}}},
    ['1'] = {8, {LINE(1.5f, 11, 5, 14), LINE(5, 14, 5, 0)}},
    ['2'] = {8, {{4, 10, 4, 4, 165, -35}, LINE(7.3f, 7.7f, 0, 0), LINE(0, 0, 8, 0)}},
    ['3'] = {8, {{4, 10.8f, 3.6f, 3.2f, 150, -90}, {4, 3.8f, 4, 3.8f, 90, -155}}},
    ['4'] = {8, {LINE(6, 0, 6, 14), LINE(6, 14, 0, 4), LINE(0, 4, 8, 4)}},
    ['5'] = {8, {LINE(7, 14, 1.5f, 14), LINE(1.5f, 14, 0.9f, 7.7f), {3.8f, 4.5f, 4.2f, 4.5f, 134, -150}}},
    ['6'] = {8, {{4, 4.4f, 4, 4.4f, 0, 360}, {6, 5, 6, 9, 85, 185}}},
    ['7'] = {8, {LINE(0, 14, 8, 14), LINE(8, 14, 3, 0)}},
    ['8'] = {8, {{4, 10.8f, 3.4f, 3.2f, 0, 360}, {4, 3.8f, 4, 3.8f, 0, 360}}},
    ['9'] = {8, {{4, 9.6f, 4, 4.4f, 0, 360}, {2, 9, 6, 9, -95, 5}}},
    ['a'] = {8, {BOWL, LINE(8, 10, 8, 0)}},
    ['b'] = {8, {BOWL, LINE(0, 14, 0, 0)}},
    ['c'] = {7, {{4.2f, 5, 4.2f, 5, 48, 312}}},
    ['d'] = {8, {BOWL, LINE(8, 14, 8, 0)}},
    ['e'] = {8, {{4, 5, 4, 5, 0, 320}, LINE(0, 5, 8, 5)}},
    ['f'] = {5, {{5, 11, 3, 3, 80, 180}, LINE(2, 11, 2, 0), LINE(0, 10, 5, 10)}},
    ['g'] = {8, {BOWL, LINE(8, 10, 8, 0), {4, 0, 4, 4, 0, -145}}},
    ['h'] = {8, {LINE(0, 14, 0, 0), SHOULDER}},
    ['i'] = {1, {LINE(0.5f, 10, 0.5f, 0), LINE(0.5f, 14, 0.5f, 13.6f)}},
    ['j'] = {2, {LINE(2, 10, 2, -2), {0, -2, 2, 2, 0, -90}, LINE(2, 14, 2, 13.6f)}},
    ['k'] = {7, {LINE(0, 14, 0, 0), LINE(6, 10, 0, 4), LINE(2, 6, 7, 0)}},
    ['l'] = {1, {LINE(0.5f, 14, 0.5f, 0)}},
    ['m'] = {12, {LINE(0, 10, 0, 0), {3, 7, 3, 3, 0, 180}, LINE(6, 7, 6, 0), {9, 7, 3, 3, 0, 180}, LINE(12, 7, 12, 0)}},
    ['n'] = {8, {LINE(0, 10, 0, 0), SHOULDER}},
    ['o'] = {8, {BOWL}},
    ['p'] = {8, {BOWL, LINE(0, 10, 0, -4)}},
    ['q'] = {8, {BOWL, LINE(8, 10, 8, -4)}},
    ['r'] = {4.5f, {LINE(0, 10, 0, 0), {4, 6, 4, 4, 78, 180}}},
    ['s'] = {6.6f, {{3.3f, 7.5f, 3.1f, 2.5f, 30, 262}, {3.3f, 2.5f, 3.3f, 2.5f, 97, -150}}},
    ['t'] = {5, {LINE(2, 13, 2, 2.5f), {4.5f, 2.5f, 2.5f, 2.5f, 180, 285}, LINE(0, 10, 5, 10)}},
    ['u'] = {8, {LINE(0, 10, 0, 4), {4, 4, 4, 4, 180, 360}, LINE(8, 10, 8, 0)}},
    ['v'] = {8, {LINE(0, 10, 4, 0), LINE(4, 0, 8, 10)}},
    ['w'] = {12, {LINE(0, 10, 3, 0), LINE(3, 0, 6, 10), LINE(6, 10, 9, 0), LINE(9, 0, 12, 10)}},
    ['x'] = {7, {LINE(0, 10, 7, 0), LINE(0, 0, 7, 10)}},
    ['y'] = {8, {LINE(0, 10, 4, 0), LINE(8, 10, 2.4f, -4)}},
    ['z'] = {7, {LINE(0, 10, 7, 10), LINE(7, 10, 0, 0), LINE(0, 0, 7, 0)}},
    [' '] = {.width = 3},
    ['.'] = {1, {LINE(0.5f, 0, 0.5f, 0.4f)}},
    [','] = {1, {LINE(0.8f, 0.6f, 0, -2.4f)}},
    ['-'] = {5, {LINE(0, 6, 5, 6)}},
    ['+'] = {8, {LINE(0, 6, 8, 6), LINE(4, 2, 4, 10)}},
    ['_'] = {7, {LINE(0, -2, 7, -2)}},
    ['/'] = {5, {LINE(0, -1, 5, 14)}},
    ['^'] = {6, {LINE(0, 9, 3, 14), LINE(3, 14, 6, 9)}},
    ['('] = {3, {{8, 6, 8, 11, 128, 232}}},
    [')'] = {3, {{-5, 6, 8, 11, 52, -52}}},
};
/* clang-format on */

/* One pass over all that is drawn: the rim first, so that it covers no ink. */
typedef struct pass {
    tt_image *image;
    float radius;
    uint32_t colour;
} pass;

static pass pass_of(tt_pen pen, bool is_rim)
{
    float radius = (is_rim ? rim_radius : pen_radius) * pen.size / digit_height;
    return (pass){pen.image, radius, is_rim ? 0xffffff : INK};
}

static float distance_to(const tt_vec *points, int count, tt_vec place)
{
    float least = INFINITY;
    for (int i = 1; i < count; i++) {
        tt_vec along = points[i] - points[i - 1], offset = place - points[i - 1];
        float share = tt_vec_dot(offset, along) / (tt_vec_dot(along, along) + 1e-9f);
        offset -= along * TT_CLAMP(share, 0, 1);
        least = TT_MIN(least, tt_vec_dot(offset, offset));
    }
    return sqrtf(least);
}

static void draw_path(pass pass, const tt_vec *points, int count)
{
    int low[2] = {pass.image->width, pass.image->height}, high[2] = {0, 0};
    for (int i = 0; i < count; i++)
        for (int a = 0; a < 2; a++) {
            low[a] = TT_MIN(low[a], (int)(points[i][a] - pass.radius) - 1);
            high[a] = TT_MAX(high[a], (int)(points[i][a] + pass.radius) + 2);
        }
    for (int y = TT_MAX(low[1], 0); y < TT_MIN(high[1], pass.image->height); y++)
        for (int x = TT_MAX(low[0], 0); x < TT_MIN(high[0], pass.image->width); x++) {
            tt_vec centre = tt_vec_of((float)x + 0.5f, (float)y + 0.5f, 0);
            float covered = pass.radius + 0.5f - distance_to(points, count, centre);
            if (covered > 0)
                tt_image_blend(pass.image, x, y, tt_colour_of(pass.colour), TT_MIN(covered, 1));
        }
}

static void draw_stroke(pass pass, const stroke *it, tt_vec origin, float unit)
{
    tt_vec points[ARC_PIECES + 1] = {tt_vec_of(it->a, it->b, 0), tt_vec_of(it->c, it->d, 0)};
    int count = it->from == it->to ? 2 : ARC_PIECES + 1;
    for (int i = 0; i < count; i++) {
        double angle = (it->from + (it->to - it->from) * (float)i / ARC_PIECES) * TT_PI / 180;
        if (count > 2)
            points[i] = tt_vec_of(it->a + it->c * (float)tt_cos(angle),
                                  it->b + it->d * (float)tt_sin(angle), 0);
        points[i] = origin + points[i] * tt_vec_of(unit, -unit, 0);
    }
    draw_path(pass, points, count);
}

static const glyph *glyph_of(char letter)
{
    unsigned char code = (unsigned char)letter;
    return &glyphs[code < TT_COUNT(glyphs) ? tolower(code) : 0];
}

float tt_pen_measure(tt_pen pen, const char *text)
{
    float width = -letter_gap;
    for (; *text; text++)
        width += glyph_of(*text)->width + letter_gap;
    return width * pen.size / digit_height;
}

void tt_pen_write(tt_pen pen, float x, float y, const char *text)
{
    float unit = pen.size / digit_height;
    for (int is_rim = 1; is_rim >= 0; is_rim--) {
        tt_vec origin = tt_vec_of(x, y, 0);
        for (const char *letter = text; *letter; letter++) {
            const stroke *strokes = glyph_of(*letter)->strokes;
            for (int i = 0; i < MOST_STROKES && (strokes[i].from != 0 || strokes[i].to != 0); i++)
                draw_stroke(pass_of(pen, is_rim), &strokes[i], origin, unit);
            origin[0] += (glyph_of(*letter)->width + letter_gap) * unit;
        }
    }
}

void tt_pen_bar(tt_pen pen, float left, float right, float y)
{
    float tick = y - pen.size / 3;
    tt_vec points[] = {tt_vec_of(left, tick, 0), tt_vec_of(left, y, 0), tt_vec_of(right, y, 0),
                       tt_vec_of(right, tick, 0)};
    pen.size *= bar_boldness;
    for (int is_rim = 1; is_rim >= 0; is_rim--)
        draw_path(pass_of(pen, is_rim), points, TT_COUNT(points));
}
