/* A plot's gnuplot script: its size, labels, ticks and ranges. */
#include "report/plot_contents.h"

#include <math.h>
#include <string.h>

#include "common/assets.h"
#include "common/digits.h"
#include "report/gnuplot.h"

/* Pixels. A character's width is generous, since the reader's browser picks the font. */
enum { PAGE_WIDTH = 900, CHARACTER_WIDTH = 7, ROW_HEIGHT = 26, SERIES_HEIGHT = 10 };
enum { TICK_CHARACTER_WIDTH = 8, LINE_HEIGHT = 24, MOST_TICKS = 11, USUAL_DIGITS = 6 };

/* Each is a block of data in the script, and how it is drawn. */
static const struct {
    const char *block, *style, *title;
} flaw_kinds[] = {
    [TT_PLOT_BREACHES] = {"breaches", "with points linestyle 1", "breaks a limit"},
    [TT_PLOT_FAILURES] = {"failures", "with points linestyle 2", "partly failed"},
    [TT_PLOT_FAILURES_ON_EDGE] = {"without_fitness", "axes x1y2 with points linestyle 2", "failed"},
};

static const struct {
    const char *script, *columns;
} kinds[] = {
    [TT_PLOT_BANDS] = {"bands", "x median lower_quartile upper_quartile least greatest"},
    [TT_PLOT_LINES] = {"lines", "x y low high"},
    [TT_PLOT_DOTS] = {"dots", "x y"},
    [TT_PLOT_INTERVALS] = {"intervals", "x row low high"},
    [TT_PLOT_EFFECT] = {"effect", "x y low high"},
    [TT_PLOT_BARS] = {"bars", "x row"},
    [TT_PLOT_HEAT] = {"heat", "column row value"},
    [TT_PLOT_FIT] = {"fit", "x y low high"},
    [TT_PLOT_HISTOGRAM] = {"histogram", "x y"},
};

const char *tt_plot_columns(tt_plot_kind kind)
{
    return kinds[kind].columns;
}

/* A title and a key would lie on one another, so there the key bears the title. */
static bool has_titled_key(const tt_plot *plot)
{
    return plot->def.title && plot->def.kind == TT_PLOT_LINES;
}

static int plot_width(const tt_plot *plot)
{
    return PAGE_WIDTH / (int)plot->def.width;
}

static int plot_height(const tt_plot *plot)
{
    static const int heights[] = {
        [TT_PLOT_FULL] = 340, [TT_PLOT_HALF] = 300, [TT_PLOT_THIRD] = 220};
    if (tt_plot_has_rows(plot))
        return 80 +
               (ROW_HEIGHT + SERIES_HEIGHT * ((int)plot->series - 1)) * (int)plot->def.y.word_count;
    if (has_titled_key(plot))
        return heights[plot->def.width] + LINE_HEIGHT * (int)plot->series / 2;
    return heights[plot->def.width] + (plot->def.kind == TT_PLOT_HEAT ? 80 : 0);
}

/* Writes as many of the words as fit side by side along an axis of `length` pixels. */
static void write_words(FILE *out, const char *name, const tt_axis *axis, int length, int width)
{
    size_t room = TT_MIN(TT_PLOT_WORD_ROOM, (size_t)(width / CHARACTER_WIDTH * 2 / 5));
    size_t pixels = 16;
    if (*name == 'x') {
        room = TT_MAX(10, (size_t)length / TICK_CHARACTER_WIDTH / axis->word_count);
        for (size_t i = 0; i < axis->word_count; i++)
            pixels =
                TT_MAX(pixels, (TT_MIN(strlen(axis->words[i]), room) + 1) * TICK_CHARACTER_WIDTH);
    }
    size_t stride = (axis->word_count * pixels + (size_t)length - 1) / (size_t)length;
    fprintf(out, "set %stics (", name);
    for (size_t i = 0; i < axis->word_count; i += stride) {
        fputs(i ? ", " : "", out);
        tt_gnuplot_quote(out, axis->words[i], room, true);
        fprintf(out, " %zu", i);
    }
    fputs(")\n", out);
}

/* The pixels that a tick's label needs along its axis, with a gap. */
static double label_room(const char *name, double value, int digits)
{
    char text[TT_NUMBER_MAX];
    return *name == 'x'
               ? (snprintf(text, sizeof text, "%.*g", digits, value) + 1.5) * TICK_CHARACTER_WIDTH
               : LINE_HEIGHT;
}

/* gnuplot's own ticks leave a logarithmic axis of a decade or so all but bare. */
static void write_log_ticks(FILE *out, const char *name, tt_plot_extent range, int length)
{
    int first = (int)floor(log10(range.low)), last = (int)floor(log10(range.high));
    double decade = length / log10(range.high / range.low), room = 0;
    for (int power = first; power <= last; power++)
        room = fmax(room, label_room(name, pow(10, power), USUAL_DIGITS));
    const char *digits = decade * log10(2) >= room ? "125" : decade * log10(3) >= room ? "13" : "1";
    const char *separator = "";
    fprintf(out, "set logscale %s\nset %stics (", name, name);
    for (int power = first; power <= last; power += (int)ceil(room / decade)) {
        for (const char *digit = digits; *digit; digit++) {
            fprintf(out, "%s%ce%d", separator, *digit, power);
            separator = ", ";
        }
    }
    fputs(")\n", out);
}

/* Takes the finest step of 1, 2 or 5 times a power of ten whose labels do not touch. */
static void write_linear_ticks(FILE *out, const char *name, tt_plot_extent range, int length,
                               bool whole)
{
    static const double factors[] = {1, 2, 5};
    double span = range.high - range.low, size = fmax(fabs(range.low), fabs(range.high));
    double power = pow(10, floor(log10(span / MOST_TICKS))), step = 0;
    int digits = 0;
    for (size_t i = 0; step < span / 2; power *= ++i % TT_COUNT(factors) ? 1 : 10) {
        step = fmax(factors[i % TT_COUNT(factors)] * power, whole ? 1 : 0);
        digits = TT_MAX(tt_digit_count(size, step), USUAL_DIGITS);
        double room = 0;
        for (int j = 0; j < 2; j++)
            room =
                fmax(room, fmax(label_room(name, (ceil(range.low / step) + j) * step, digits),
                                label_room(name, (floor(range.high / step) - j) * step, digits)));
        if (span <= MOST_TICKS * step && step / span * length >= room)
            break;
    }
    fprintf(out, "set %stics %g\n", name, step);
    if (digits > USUAL_DIGITS)
        fprintf(out, "set format %s \"%%.%dg\"\n", name, digits);
}

static void write_numbers(FILE *out, const char *name, const tt_axis *axis, tt_plot_extent range,
                          int length)
{
    double margin = strcmp(name, "cb") == 0 ? 0 : 0.03;
    if (axis->log && range.low > 0 && range.high > 5 * range.low) {
        double factor = pow(range.high / range.low, margin);
        range = (tt_plot_extent){range.low / factor, range.high * factor};
        write_log_ticks(out, name, range, length);
    } else {
        /* gnuplot refuses an empty range, and a very narrow one shows only rounding. */
        double size = fmax(fabs(range.low), fabs(range.high));
        double span = range.high - range.low;
        double pad = span > 1e-11 * size ? margin * span : size > 0 ? 0.05 * size : 1;
        range = (tt_plot_extent){range.low - pad, range.high + pad};
        write_linear_ticks(out, name, range, length, axis->whole);
    }
    fprintf(out, "set %srange [%.15e:%.15e]\n", name, range.low, range.high);
}

/* The pixels that the ticks of the y axis, and any colour bar, take of the width. */
static int width_taken(const tt_plot *plot)
{
    const tt_axis *y = &plot->def.y;
    double size = fmax(fabs(plot->y.low), fabs(plot->y.high));
    /* A point, a sign or an exponent come on top of the digits. */
    int widest =
        y->words ? 0
                 : tt_digit_count(size, (plot->y.high - plot->y.low) / 5) + (size < 0.01 ? 3 : 1);
    for (size_t i = 0; y->words && i < y->word_count; i++)
        widest = TT_MAX(widest, (int)TT_MIN(strlen(y->words[i]), TT_PLOT_WORD_ROOM));
    return TT_MIN(widest * TICK_CHARACTER_WIDTH, plot_width(plot) * 2 / 5) +
           (plot->def.kind == TT_PLOT_HEAT ? 100 : 0);
}

static void write_axis(const tt_plot *plot, const char *name, const tt_axis *axis,
                       tt_plot_extent range)
{
    FILE *out = plot->script.out;
    int length = *name == 'x' ? plot_width(plot) - 65 - width_taken(plot) : plot_height(plot) - 60;
    if (axis->label) {
        fprintf(out, "set %slabel ", name);
        tt_gnuplot_quote(out, axis->label,
                         (size_t)(length + (*name == 'x' ? 100 : 40)) / (CHARACTER_WIDTH - 1),
                         false);
        fputc('\n', out);
    }
    if (!axis->words) {
        write_numbers(out, name, axis, range, length);
        return;
    }
    write_words(out, name, axis, length, plot_width(plot));
    double last = (double)axis->word_count - 0.5;
    bool downwards = tt_plot_has_rows(plot);
    fprintf(out, "set %srange [%g:%g]\n", name, downwards ? last : -0.5, downwards ? -0.5 : last);
}

static void write_heat_numbers(const tt_plot *plot)
{
    double size = fmax(fabs(plot->colour.low), fabs(plot->colour.high));
    double span = plot->colour.high - plot->colour.low;
    int digits = tt_digit_count(size, tt_unit_between(size, size - span, NAN) / 5);
    bool plain = size < 10 && span >= 0.2;
    int cell = (plot_width(plot) - 170) / (int)plot->def.x.word_count;
    fprintf(plot->script.out, "middle = %.15e\ndigits = \"%%.%d%c\"\nnumbered = %d\n",
            plot->colour.low + span / 2, plain ? 2 : digits, plain ? 'f' : 'g',
            cell >= (digits + 6) * CHARACTER_WIDTH - 3 && plot->def.y.word_count <= 14);
}

/* `body` ends in a `plot` command, which the marks of flaws go on with. */
static void write_body(const tt_plot *plot, const char *body)
{
    FILE *out = plot->script.out;
    for (int kind = 0; kind < TT_PLOT_FLAW_KINDS; kind++)
        if (plot->flaws[kind].size)
            fprintf(out, "$%s << END\n%sEND\n", flaw_kinds[kind].block, plot->flaws[kind].text);
    fprintf(out, "%.*s", (int)TT_MAX(strlen(body), 1) - 1, body);
    for (int kind = 0; kind < TT_PLOT_FLAW_KINDS; kind++)
        if (plot->flaws[kind].size)
            fprintf(out, ", \\\n     $%s using 1:2 %s title \"%s\"", flaw_kinds[kind].block,
                    flaw_kinds[kind].style,
                    plot->def.width == TT_PLOT_THIRD ? "" : flaw_kinds[kind].title);
    fputc('\n', out);
}

void tt_plot_write_script(tt_plot *plot)
{
    const tt_plot_def *def = &plot->def;
    FILE *out = plot->script.out;
    fprintf(out,
            "# To redraw, in this folder: gnuplot %s.gp\n"
            "# For PDF:                   gnuplot -e \"format = 'pdf'\" %s.gp\n"
            "# `termitune report` writes this folder anew, so keep your changes in a copy of it.\n"
            "name = \"%s\"\nwidth = %d\nheight = %d\nload \"style.gp\"\n\n",
            def->name, def->name, def->name, plot_width(plot), plot_height(plot));
    if (def->title) {
        fputs(has_titled_key(plot) ? "set key title " : "set title ", out);
        tt_gnuplot_quote(out, def->title, (size_t)plot_width(plot) / CHARACTER_WIDTH - 4, false);
        fputs(has_titled_key(plot) ? "\n" : " offset -1.5, -0.7\nset tmargin 1.5\n", out);
    }
    write_axis(plot, "x", &def->x, plot->x);
    write_axis(plot, "y", &def->y, plot->y);
    if (def->kind == TT_PLOT_HEAT) {
        write_axis(plot, "cb", &def->colour, plot->colour);
        write_heat_numbers(plot);
    }
    const char *body = tt_page_text(plot->page, "scripts/gnuplot/%s.gp", kinds[def->kind].script);
    const tt_asset *asset = tt_asset_find(tt_assets, body);
    fprintf(out, "%srows = %zu\narray titles[%zu] = [%s]\n\n", plot->marks.text, plot->rows,
            plot->series, plot->titles.text);
    write_body(plot, asset ? asset->data : "");
}
