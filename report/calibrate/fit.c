/* The data beside what the fitted model gives. */
#include <math.h>

#include "report/calibrate/plots.h"
#include "report/calibrate/sentences.h"
#include "report/columns.h"

enum { MOST_PLOTS = 18 };

static tt_observable observable_of(const tt_inference *f, size_t datum)
{
    const tt_data *data = &f->calibration->data;
    return data->observables[data->points[datum].observable];
}

/* A measure that was taken at one step only gets one plot, with the scenarios side by side. */
static bool has_course(const tt_inference *f, size_t column)
{
    const tt_data *data = &f->calibration->data;
    size_t steps = 0;
    for (size_t i = 0; i < data->observable_count; i++)
        steps += data->observables[i].column == column;
    return steps > 1;
}

static bool share_a_plot(const tt_inference *f, size_t a, size_t b)
{
    size_t column = observable_of(f, a).column;
    return column == observable_of(f, b).column &&
           (f->calibration->scenario_of[a] == f->calibration->scenario_of[b] ||
            !has_course(f, column));
}

static bool starts_a_plot(const tt_inference *f, size_t datum)
{
    for (size_t earlier = 0; earlier < datum; earlier++)
        if (share_a_plot(f, earlier, datum))
            return false;
    return true;
}

static tt_axis across(tt_page *page, const tt_inference *f, size_t first)
{
    const tt_data *data = &f->calibration->data;
    if (has_course(f, observable_of(f, first).column))
        return (tt_axis){.label = data->time_unit.needs
                                      ? tt_with_unit(page, "time", data->time_unit.unit)
                                      : "step"};
    const char **words = tt_page_scratch(page, TT_SCENARIOS_MAX, sizeof *words);
    size_t count = 0;
    for (size_t i = first; words && i < data->count; i++)
        if (share_a_plot(f, first, i))
            words[count++] = data->points[i].scenario;
    return (tt_axis){.words = words, .word_count = count};
}

static void plot_measure(tt_page *page, const tt_inference *f, size_t first, tt_plot_width width)
{
    const tt_data *data = &f->calibration->data;
    size_t column = observable_of(f, first).column;
    bool course = has_course(f, column);
    const char *name = data->columns[column].name;
    const char *scenario = course ? data->points[first].scenario : "";
    const char *unit = data->units[column].unit;
    tt_plot *plot =
        tt_plot_start(page, &(tt_plot_def){.name = tt_page_text(page, "fit-%s%s%s", name,
                                                                *scenario ? "-" : "", scenario),
                                           .title = tt_with_unit(page, name, scenario),
                                           .kind = TT_PLOT_FIT,
                                           .width = width,
                                           .x = across(page, f, first),
                                           .y.label = *unit ? unit : NULL});
    for (int measured = 0; measured < 2; measured++) {
        tt_plot_series(plot, "");
        for (size_t i = first, place = 0; i < data->count; i++) {
            if (!share_a_plot(f, first, i))
                continue;
            const tt_datum *point = &data->points[i];
            tt_estimate it = measured ? (tt_estimate){point->mean, point->mean - point->sd,
                                                      point->mean + point->sd}
                                      : f->by_datum[i].fresh;
            double factor = data->units[column].factor;
            double x = course ? observable_of(f, i).step / data->time_unit.factor : (double)place++;
            TT_PLOT_ROW(plot, x, it.value / factor, it.low / factor, it.high / factor);
        }
    }
    tt_plot_finish(plot, NULL);
}

static void list_data(tt_page *page, const tt_inference *f)
{
    const tt_data *data = &f->calibration->data;
    tt_html(page, "<table><thead><tr><th>Measurement<th class=n>Data<th class=n>Fresh runs"
                  "<th class=n>Their 90%%<th class=n>Deviation</thead>\n");
    for (size_t i = 0; i < data->count; i++) {
        const tt_datum *point = &data->points[i];
        const tt_conversion *unit = &data->units[observable_of(f, i).column];
        tt_estimate fresh = f->by_datum[i].fresh;
        const double values[] = {point->mean, fresh.value, fresh.low, fresh.high};
        const char *texts[TT_COUNT(values)];
        for (size_t j = 0; j < TT_COUNT(values); j++)
            texts[j] = tt_fine(page, values[j] / unit->factor, point->sd / unit->factor);
        tt_html(page,
                "<tr><td>%s<td class=n>%s ± %g<td class=n>%s<td class='n soft'>%s to %s"
                "<td class=n>%g\n",
                tt_with_unit(page, tt_datum_label(f, i), unit->unit), texts[0],
                point->sd / unit->factor, texts[1], texts[2], texts[3],
                isfinite(f->by_datum[i].deviation) ? round(10 * f->by_datum[i].deviation) / 10
                                                   : NAN);
    }
    tt_html(page, "</table>\n<p class=note>The deviation is the data less the runs' mean, over the "
                  "data's error and the runs' spread together. Where the model fits it is mostly "
                  "within ±2. <code>fit.csv</code> has this table.</p>\n");
}

void tt_calibration_show_fit(tt_page *page, const tt_inference *f)
{
    if (!f->by_datum)
        return;
    size_t count = f->calibration->data.count, plots = 0;
    for (size_t i = 0; i < count; i++)
        plots += starts_a_plot(f, i);
    tt_plot_width width = plots <= 2 || plots == 4 ? TT_PLOT_HALF : TT_PLOT_THIRD;
    tt_html(page,
            "<h2>The data and the fitted model</h2>\n<p>The red points are the data with their "
            "errors. Blue is the median and the middle 90%% of fresh runs: %zu draws from the "
            "posterior, each twice, on seeds that the calibration never saw.</p>\n"
            "<div class=grid style='--columns: %d'>",
            f->draws, (int)width);
    for (size_t i = 0, shown = 0; i < count && shown < MOST_PLOTS; i++) {
        if (starts_a_plot(f, i)) {
            plot_measure(page, f, i, width);
            shown++;
        }
    }
    tt_html(page, "</div>\n");
    list_data(page, f);
}
