#include "report/plot.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/assets.h"
#include "common/digits.h"
#include "common/file.h"
#include "report/gnuplot.h"

/* Pixels. A character's width is generous, since the reader's browser picks the font. */
enum { PAGE_WIDTH = 900, CHARACTER_WIDTH = 7, ROW_HEIGHT = 26, SERIES_HEIGHT = 10, WORD_ROOM = 44 };
enum { TICK_CHARACTER_WIDTH = 8, LINE_HEIGHT = 24, MOST_TICKS = 11, USUAL_DIGITS = 6 };
enum { SVG_MAX = 1 << 26 };

typedef struct extent {
    double low, high;
} extent;

/* A file that is written in memory. */
typedef struct draft {
    FILE *out;
    char *text;
    size_t size;
} draft;

/* The marks that go over the series: each a block of data in the script, and how it is drawn. */
enum { BREACHES, FAILURES, FAILURES_ON_EDGE, FLAW_KINDS };
static const struct {
    const char *block, *style, *title;
} flaw_kinds[] = {
    [BREACHES] = {"breaches", "with points linestyle 1", "breaks a limit"},
    [FAILURES] = {"failures", "with points linestyle 2", "partly failed"},
    [FAILURES_ON_EDGE] = {"without_fitness", "axes x1y2 with points linestyle 2", "failed"},
};

struct tt_plot {
    tt_page *page;
    tt_plot_def def;
    draft data, titles, marks, script, flaws[FLAW_KINDS];
    size_t series, rows, series_rows;
    extent x, y, colour;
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

static void close_drafts(tt_plot *plot)
{
    draft *drafts[] = {&plot->data, &plot->titles,   &plot->marks,   &plot->script,
                       plot->flaws, plot->flaws + 1, plot->flaws + 2};
    for (size_t i = 0; i < TT_COUNT(drafts); i++) {
        if (drafts[i]->out)
            fclose(drafts[i]->out);
        free(drafts[i]->text);
    }
}

static extent first_extent(const tt_axis *axis)
{
    return axis->low < axis->high ? (extent){axis->low, axis->high} : (extent){INFINITY, -INFINITY};
}

tt_plot *tt_plot_start(tt_page *page, const tt_plot_def *def)
{
    tt_plot *plot = page->scratch.status == TT_OK ? tt_page_scratch(page, 1, sizeof *plot) : NULL;
    if (!plot)
        return NULL;
    *plot = (tt_plot){.page = page,
                      .def = *def,
                      .x = first_extent(&def->x),
                      .y = first_extent(&def->y),
                      .colour = first_extent(&def->colour)};
    draft *drafts[] = {&plot->data, &plot->titles,   &plot->marks,   &plot->script,
                       plot->flaws, plot->flaws + 1, plot->flaws + 2};
    for (size_t i = 0; i < TT_COUNT(drafts); i++) {
        drafts[i]->out = open_memstream(&drafts[i]->text, &drafts[i]->size);
        if (!drafts[i]->out) {
            tt_page_ok(page, TT_FAIL_MEMORY(&page->scratch.error));
            close_drafts(plot);
            return NULL;
        }
    }
    fprintf(plot->data.out, "# %s\n", kinds[def->kind].columns);
    return plot;
}

/* gnuplot would not count an empty block, and the later series would move up. */
static void end_series(tt_plot *plot)
{
    if (plot->series)
        fputs(plot->series_rows ? "\n\n" : "NaN NaN NaN NaN\n\n\n", plot->data.out);
    plot->series_rows = 0;
}

void tt_plot_series(tt_plot *plot, const char *title)
{
    if (!plot)
        return;
    end_series(plot);
    fputs(plot->series++ ? ", " : "", plot->titles.out);
    tt_gnuplot_quote(plot->titles.out, title, WORD_ROOM, false);
    fputs("# ", plot->data.out);
    tt_gnuplot_quote(plot->data.out, title, WORD_ROOM, false);
    fputc('\n', plot->data.out);
}

static void cover(extent *extent, double value)
{
    if (isfinite(value)) {
        extent->low = fmin(extent->low, value);
        extent->high = fmax(extent->high, value);
    }
}

void tt_plot_row(tt_plot *plot, const double *values, size_t count)
{
    if (!plot || !isfinite(values[0]) || !isfinite(values[1]))
        return;
    extent *rest = plot->def.kind == TT_PLOT_INTERVALS ? &plot->x
                   : plot->def.kind == TT_PLOT_HEAT    ? &plot->colour
                                                       : &plot->y;
    for (size_t i = 0; i < count; i++) {
        cover(i == 0 ? &plot->x : i == 1 ? &plot->y : rest, values[i]);
        if (isfinite(values[i]))
            fprintf(plot->data.out, "%.15g", values[i]);
        else
            fputs("NaN", plot->data.out);
        fputc(i + 1 < count ? ' ' : '\n', plot->data.out);
    }
    plot->rows++;
    plot->series_rows++;
}

static void add_line(tt_plot *plot, char axis, double value, int style)
{
    if (!plot || !isfinite(value))
        return;
    cover(axis == 'x' ? &plot->x : &plot->y, value);
    fprintf(plot->marks.out,
            axis == 'x' ? "set arrow from first %.15g, graph 0 to first %.15g, graph 1"
                        : "set arrow from graph 0, first %.15g to graph 1, first %.15g",
            value, value);
    fprintf(plot->marks.out, " arrowstyle %d\n", style);
}

void tt_plot_mark(tt_plot *plot, char axis, double value)
{
    add_line(plot, axis, value, 1);
}

void tt_plot_limit(tt_plot *plot, char axis, double value)
{
    add_line(plot, axis, value, 2);
}

static void add_flaw(tt_plot *plot, int kind, double x, double y)
{
    /* Beside a row's estimate, and in the corner of a cell. */
    double offset = plot->def.kind == TT_PLOT_INTERVALS || plot->def.kind == TT_PLOT_HEAT ? 0.3 : 0;
    if (!isfinite(x) || !isfinite(y))
        return;
    cover(&plot->x, x);
    if (kind != FAILURES_ON_EDGE) {
        cover(&plot->y, y);
        plot->rows++;
    }
    fprintf(plot->flaws[kind].out, "%.15g %.15g\n",
            x + (plot->def.kind == TT_PLOT_HEAT ? (kind == BREACHES ? 0.38 : -0.38) : 0),
            y + offset);
}

void tt_plot_breach(tt_plot *plot, double x, double y)
{
    if (plot)
        add_flaw(plot, BREACHES, x, y);
}

void tt_plot_failure(tt_plot *plot, double x, double y)
{
    if (plot && isnan(y))
        add_flaw(plot, FAILURES_ON_EDGE, x, plot->def.y.lower_is_better ? 0.975 : 0.025);
    else if (plot)
        add_flaw(plot, FAILURES, x, y);
}

void tt_plot_shade(tt_plot *plot, double low, double high)
{
    if (plot && low < high)
        fprintf(plot->marks.out,
                "set object rectangle from first %.15g, graph 0 to first %.15g, graph 1\n", low,
                high);
}

static bool has_rows(const tt_plot *plot)
{
    return plot->def.kind == TT_PLOT_INTERVALS || plot->def.kind == TT_PLOT_BARS;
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
    if (has_rows(plot))
        return 80 +
               (ROW_HEIGHT + SERIES_HEIGHT * ((int)plot->series - 1)) * (int)plot->def.y.word_count;
    if (has_titled_key(plot))
        return heights[plot->def.width] + LINE_HEIGHT * (int)plot->series / 2;
    return heights[plot->def.width] + (plot->def.kind == TT_PLOT_HEAT ? 80 : 0);
}

/* Writes as many of the words as fit side by side along an axis of `length` pixels. */
static void write_words(FILE *out, const char *name, const tt_axis *axis, int length, int width)
{
    size_t room = TT_MIN(WORD_ROOM, (size_t)(width / CHARACTER_WIDTH * 2 / 5));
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
static void write_log_ticks(FILE *out, const char *name, extent range, int length)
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
static void write_linear_ticks(FILE *out, const char *name, extent range, int length, bool whole)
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

static void write_numbers(FILE *out, const char *name, const tt_axis *axis, extent range,
                          int length)
{
    double margin = strcmp(name, "cb") == 0 ? 0 : 0.03;
    if (axis->log && range.low > 0 && range.high > 5 * range.low) {
        double factor = pow(range.high / range.low, margin);
        range = (extent){range.low / factor, range.high * factor};
        write_log_ticks(out, name, range, length);
    } else {
        /* gnuplot refuses an empty range, and a very narrow one shows only rounding. */
        double size = fmax(fabs(range.low), fabs(range.high));
        double span = range.high - range.low;
        double pad = span > 1e-11 * size ? margin * span : size > 0 ? 0.05 * size : 1;
        range = (extent){range.low - pad, range.high + pad};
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
        widest = TT_MAX(widest, (int)TT_MIN(strlen(y->words[i]), WORD_ROOM));
    return TT_MIN(widest * TICK_CHARACTER_WIDTH, plot_width(plot) * 2 / 5) +
           (plot->def.kind == TT_PLOT_HEAT ? 100 : 0);
}

static void write_axis(const tt_plot *plot, const char *name, const tt_axis *axis, extent range)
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
    bool downwards = has_rows(plot);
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
    for (int kind = 0; kind < FLAW_KINDS; kind++)
        if (plot->flaws[kind].size)
            fprintf(out, "$%s << END\n%sEND\n", flaw_kinds[kind].block, plot->flaws[kind].text);
    fprintf(out, "%.*s", (int)TT_MAX(strlen(body), 1) - 1, body);
    for (int kind = 0; kind < FLAW_KINDS; kind++)
        if (plot->flaws[kind].size)
            fprintf(out, ", \\\n     $%s using 1:2 %s title \"%s\"", flaw_kinds[kind].block,
                    flaw_kinds[kind].style,
                    plot->def.width == TT_PLOT_THIRD ? "" : flaw_kinds[kind].title);
    fputc('\n', out);
}

static void write_script(tt_plot *plot)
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

static tt_status flush(draft *draft, tt_error *error)
{
    return fflush(draft->out) != 0 || ferror(draft->out) ? TT_FAIL_MEMORY(error) : TT_OK;
}

static tt_status store(tt_plot *plot, tt_error *error)
{
    tt_page *page = plot->page;
    if (!page->plots_ready) {
        const tt_asset *style = tt_asset_find(tt_assets, "scripts/gnuplot/style.gp");
        TT_TRY(tt_page_store(page, "style", "gp", style->data, style->size, error));
        page->plots_ready = true;
    }
    end_series(plot);
    TT_TRY(flush(&plot->data, error));
    TT_TRY(flush(&plot->titles, error));
    TT_TRY(flush(&plot->marks, error));
    for (int kind = 0; kind < FLAW_KINDS; kind++)
        TT_TRY(flush(&plot->flaws[kind], error));
    write_script(plot);
    TT_TRY(flush(&plot->script, error));
    TT_TRY(tt_page_store(page, plot->def.name, "dat", plot->data.text, plot->data.size, error));
    return tt_page_store(page, plot->def.name, "gp", plot->script.text, plot->script.size, error);
}

/* For a reader who cannot see the plot. */
static const char *describe(const tt_plot *plot)
{
    tt_page *page = plot->page;
    const tt_plot_def *def = &plot->def;
    const char *x = def->x.label ? def->x.label : "the values";
    const char *y = def->y.label ? def->y.label : "the values";
    const char *text = def->x.label ? tt_page_text(page, "Plot of %s against %s", y, x)
                                    : tt_page_text(page, "Plot of %s", y);
    if (def->kind == TT_PLOT_HEAT)
        text = tt_page_text(page, "Map of %s by %s and %s",
                            def->colour.label ? def->colour.label : "values", x, y);
    if (has_rows(plot))
        text = tt_page_text(page, "Plot of %s for", x);
    for (size_t i = 0; has_rows(plot) && i < def->y.word_count; i++)
        text = tt_page_text(page, "%s%s %s", text, i ? ";" : ":", def->y.words[i]);
    return def->title ? tt_page_text(page, "%s, for %s", text, def->title) : text;
}

static tt_status draw(tt_plot *plot, const char *caption, tt_error *error)
{
    tt_page *page = plot->page;
    const char *name = plot->def.name;
    const char *folder = tt_page_text(page, "%s/plots", page->folder);
    TT_TRY(store(plot, error));
    if (page->gnuplot_missing)
        return TT_OK;
    TT_TRY(tt_gnuplot_run(folder, name, "svg", &page->gnuplot_missing, error));
    if (page->gnuplot_missing) {
        tt_html(page, "<p class=warning>The plots are missing because gnuplot was not installed. "
                      "Install it and run <code>termitune report</code> on this folder.</p>\n");
        return TT_OK;
    }
    if (page->options.pdf)
        TT_TRY(tt_gnuplot_run(folder, name, "pdf", &page->gnuplot_missing, error));

    char *svg = NULL;
    size_t size = 0;
    TT_TRY(
        tt_file_read(tt_page_text(page, "%s/%s.svg", folder, name), SVG_MAX, &svg, &size, error));
    static const char *const widths[] = {
        [TT_PLOT_FULL] = "full", [TT_PLOT_HALF] = "half", [TT_PLOT_THIRD] = "third"};
    tt_html(page, "<figure class='plot %s' id='plot-%s'>", widths[plot->def.width], name);
    tt_html_image(page, "image/svg+xml", svg, size, describe(plot));
    free(svg);
    if (caption)
        tt_html(page, "<figcaption>%s</figcaption>", caption);
    tt_html(page, "</figure>\n");
    return TT_OK;
}

void tt_plot_finish(tt_plot *plot, const char *caption)
{
    if (!plot)
        return;
    bool coloured = plot->def.kind != TT_PLOT_HEAT || plot->colour.low <= plot->colour.high;
    if (plot->rows && coloured && plot->page->scratch.status == TT_OK)
        tt_page_ok(plot->page, draw(plot, caption, &plot->page->scratch.error));
    close_drafts(plot);
}
