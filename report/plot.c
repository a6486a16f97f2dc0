#include "report/plot_contents.h"

#include <math.h>
#include <stdlib.h>

#include "common/assets.h"
#include "common/file.h"
#include "report/gnuplot.h"

enum { SVG_MAX = 1 << 26 };

static void close_drafts(tt_plot *plot)
{
    tt_plot_draft *drafts[] = {&plot->data, &plot->titles,   &plot->marks,   &plot->script,
                               plot->flaws, plot->flaws + 1, plot->flaws + 2};
    for (size_t i = 0; i < TT_COUNT(drafts); i++) {
        if (drafts[i]->out)
            fclose(drafts[i]->out);
        free(drafts[i]->text);
    }
}

static tt_plot_extent first_extent(const tt_axis *axis)
{
    return axis->low < axis->high ? (tt_plot_extent){axis->low, axis->high}
                                  : (tt_plot_extent){INFINITY, -INFINITY};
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
    tt_plot_draft *drafts[] = {&plot->data, &plot->titles,   &plot->marks,   &plot->script,
                               plot->flaws, plot->flaws + 1, plot->flaws + 2};
    for (size_t i = 0; i < TT_COUNT(drafts); i++) {
        drafts[i]->out = open_memstream(&drafts[i]->text, &drafts[i]->size);
        if (!drafts[i]->out) {
            tt_page_ok(page, TT_FAIL_MEMORY(&page->scratch.error));
            close_drafts(plot);
            return NULL;
        }
    }
    fprintf(plot->data.out, "# %s\n", tt_plot_columns(def->kind));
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
    tt_gnuplot_quote(plot->titles.out, title, TT_PLOT_WORD_ROOM, false);
    fputs("# ", plot->data.out);
    tt_gnuplot_quote(plot->data.out, title, TT_PLOT_WORD_ROOM, false);
    fputc('\n', plot->data.out);
}

static void cover(tt_plot_extent *extent, double value)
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
    tt_plot_extent *rest = plot->def.kind == TT_PLOT_INTERVALS ? &plot->x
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
    if (kind != TT_PLOT_FAILURES_ON_EDGE) {
        cover(&plot->y, y);
        plot->rows++;
    }
    fprintf(plot->flaws[kind].out, "%.15g %.15g\n",
            x + (plot->def.kind == TT_PLOT_HEAT ? (kind == TT_PLOT_BREACHES ? 0.38 : -0.38) : 0),
            y + offset);
}

void tt_plot_breach(tt_plot *plot, double x, double y)
{
    if (plot)
        add_flaw(plot, TT_PLOT_BREACHES, x, y);
}

void tt_plot_failure(tt_plot *plot, double x, double y)
{
    if (plot && isnan(y))
        add_flaw(plot, TT_PLOT_FAILURES_ON_EDGE, x, plot->def.y.lower_is_better ? 0.975 : 0.025);
    else if (plot)
        add_flaw(plot, TT_PLOT_FAILURES, x, y);
}

void tt_plot_shade(tt_plot *plot, double low, double high)
{
    if (plot && low < high)
        fprintf(plot->marks.out,
                "set object rectangle from first %.15g, graph 0 to first %.15g, graph 1\n", low,
                high);
}

static tt_status flush(tt_plot_draft *draft, tt_error *error)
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
    for (int kind = 0; kind < TT_PLOT_FLAW_KINDS; kind++)
        TT_TRY(flush(&plot->flaws[kind], error));
    tt_plot_write_script(plot);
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
    if (tt_plot_has_rows(plot))
        text = tt_page_text(page, "Plot of %s for", x);
    for (size_t i = 0; tt_plot_has_rows(plot) && i < def->y.word_count; i++)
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
