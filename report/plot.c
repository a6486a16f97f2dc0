#include "report/plot.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/assets.h"
#include "common/file.h"
#include "report/gnuplot.h"

/* Pixels. A character's width is generous, since the reader's browser picks the font. */
enum { PAGE_WIDTH = 900, CHARACTER_WIDTH = 7, ROW_HEIGHT = 26, SERIES_HEIGHT = 10, WORD_ROOM = 44 };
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

struct tt_plot {
    tt_page *page;
    tt_plot_def def;
    draft data, titles, marks, script;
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
    draft *drafts[] = {&plot->data, &plot->titles, &plot->marks, &plot->script};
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
    draft *drafts[] = {&plot->data, &plot->titles, &plot->marks, &plot->script};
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
            fprintf(plot->data.out, "%.10g", values[i]);
        else
            fputs("NaN", plot->data.out);
        fputc(i + 1 < count ? ' ' : '\n', plot->data.out);
    }
    plot->rows++;
    plot->series_rows++;
}

void tt_plot_mark(tt_plot *plot, char axis, double value)
{
    if (!plot || !isfinite(value))
        return;
    cover(axis == 'x' ? &plot->x : &plot->y, value);
    fprintf(plot->marks.out,
            axis == 'x' ? "set arrow from first %.10g, graph 0 to first %.10g, graph 1"
                        : "set arrow from graph 0, first %.10g to graph 1, first %.10g",
            value, value);
    fputs(" arrowstyle 1\n", plot->marks.out);
}

void tt_plot_shade(tt_plot *plot, double low, double high)
{
    if (plot && low < high)
        fprintf(plot->marks.out,
                "set object rectangle from first %.10g, graph 0 to first %.10g, graph 1\n", low,
                high);
}

static bool has_rows(const tt_plot *plot)
{
    return plot->def.kind == TT_PLOT_INTERVALS || plot->def.kind == TT_PLOT_BARS;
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
    return heights[plot->def.width] + (plot->def.kind == TT_PLOT_HEAT ? 80 : 0);
}

/* Writes as many of the words as fit side by side along an axis of `length` pixels. */
static void write_words(FILE *out, const char *name, const tt_axis *axis, int length, int width)
{
    size_t room = TT_MIN(WORD_ROOM, (size_t)(width / CHARACTER_WIDTH * 2 / 5));
    size_t pixels = 16;
    if (*name == 'x') {
        room = TT_MAX(10, (size_t)length / CHARACTER_WIDTH / axis->word_count);
        for (size_t i = 0; i < axis->word_count; i++)
            pixels = TT_MAX(pixels, TT_MIN(strlen(axis->words[i]), room) * CHARACTER_WIDTH);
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

/* gnuplot's own ticks leave a logarithmic axis of a decade or so all but bare. */
static void write_log_ticks(FILE *out, const char *name, extent range, int ticks)
{
    static const double digits[] = {1, 2, 5};
    double decades = log10(range.high / range.low);
    size_t per_decade = decades * 3 <= ticks + 1 ? TT_COUNT(digits) : 1;
    int stride = (int)ceil(decades / ticks);
    const char *separator = "";
    fprintf(out, "set logscale %s\nset %stics (", name, name);
    for (int power = (int)floor(log10(range.low)); power <= log10(range.high); power += stride) {
        for (size_t i = 0; i < per_decade; i++) {
            fprintf(out, "%s%g", separator, digits[i] * pow(10, power));
            separator = ", ";
        }
    }
    fputs(")\n", out);
}

static void write_linear_ticks(FILE *out, const char *name, extent range, int ticks, bool whole)
{
    double least = (range.high - range.low) / ticks;
    double step = pow(10, floor(log10(least)));
    step *= least <= step ? 1 : least <= 2 * step ? 2 : least <= 5 * step ? 5 : 10;
    fprintf(out, "set %stics %g\n", name, whole ? fmax(step, 1) : step);
}

static void write_numbers(FILE *out, const char *name, const tt_axis *axis, extent range, int ticks)
{
    double margin = strcmp(name, "cb") == 0 ? 0 : 0.03;
    if (axis->log && range.low > 0 && range.high > 5 * range.low) {
        double factor = pow(range.high / range.low, margin);
        range = (extent){range.low / factor, range.high * factor};
        write_log_ticks(out, name, range, ticks);
    } else {
        /* gnuplot refuses an empty range, and six digits could not label a very narrow one. */
        double size = fmax(fabs(range.low), fabs(range.high));
        double span = range.high - range.low;
        double pad = span > 1e-4 * size ? margin * span : size > 0 ? 0.05 * size : 1;
        range = (extent){range.low - pad, range.high + pad};
        write_linear_ticks(out, name, range, ticks, axis->whole);
    }
    fprintf(out, "set %srange [%.10e:%.10e]\n", name, range.low, range.high);
}

static void write_axis(const tt_plot *plot, const char *name, const tt_axis *axis, extent range)
{
    FILE *out = plot->script.out;
    bool across = *name == 'x';
    int length = across ? plot_width(plot) - 70 : plot_height(plot) - 60;
    if (axis->label) {
        fprintf(out, "set %slabel ", name);
        tt_gnuplot_quote(out, axis->label, (size_t)(length + 40) / (CHARACTER_WIDTH - 1), false);
        fputc('\n', out);
    }
    if (!axis->words) {
        write_numbers(out, name, axis, range, TT_MIN(length / (across ? 45 : 24), 11));
        return;
    }
    write_words(out, name, axis, length, plot_width(plot));
    double last = (double)axis->word_count - 0.5;
    bool downwards = has_rows(plot);
    fprintf(out, "set %srange [%g:%g]\n", name, downwards ? last : -0.5, downwards ? -0.5 : last);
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
        fputs("set title ", out);
        tt_gnuplot_quote(out, def->title, (size_t)plot_width(plot) / CHARACTER_WIDTH - 4, false);
        fputs(" offset -1.5, -0.7\nset tmargin 1.5\n", out);
    }
    write_axis(plot, "x", &def->x, plot->x);
    write_axis(plot, "y", &def->y, plot->y);
    if (def->kind == TT_PLOT_HEAT) {
        write_axis(plot, "cb", &def->colour, plot->colour);
        fprintf(out, "middle = %.10e\nnumbered = %d\n", (plot->colour.low + plot->colour.high) / 2,
                (int)def->x.word_count * 60 <= plot_width(plot) - 170 && def->y.word_count <= 14);
    }
    const char *body = tt_page_text(plot->page, "scripts/gnuplot/%s.gp", kinds[def->kind].script);
    const tt_asset *asset = tt_asset_find(tt_assets, body);
    fprintf(out, "%srows = %zu\narray titles[%zu] = [%s]\n\n%s", plot->marks.text, plot->rows,
            plot->series, plot->titles.text, asset ? asset->data : "");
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
    write_script(plot);
    TT_TRY(flush(&plot->script, error));
    TT_TRY(tt_page_store(page, plot->def.name, "dat", plot->data.text, plot->data.size, error));
    return tt_page_store(page, plot->def.name, "gp", plot->script.text, plot->script.size, error);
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
    tt_html(page, "<figure>");
    tt_html_image(page, "image/svg+xml", svg, size, tt_page_text(page, "plots/%s.svg", name));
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
