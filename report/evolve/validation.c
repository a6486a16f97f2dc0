/* The recommendation on unseen seeds, beside the baselines, and score by score. */
#include <math.h>

#include "common/digits.h"
#include "report/evolve/sections.h"
#include "report/units.h"
#include "termitune/fitness/fitness.h"

enum { MOST_DOTS = 500, BASELINES = 3 };

/* The recommendation and those of the baselines that were run. */
typedef struct baselines {
    const char *words[BASELINES];
    tt_runs runs[BASELINES];
    size_t count;
} baselines;

static baselines baselines_of(const tt_tuning_report *report)
{
    const char *const titles[] = {"recommended", "the file's own values", "random values"};
    const tt_runs all[] = {report->validated, report->own, report->random};
    baselines shown = {0};
    for (size_t i = 0; i < BASELINES; i++) {
        size_t failed = tt_flaws_of_runs(all[i]).failed;
        shown.words[shown.count] =
            failed ? tt_page_text(report->page, "%s (%zu failed)", titles[i], failed) : titles[i];
        shown.runs[shown.count] = all[i];
        shown.count += all[i].count > 0;
    }
    return shown;
}

/* Starts a plot with a dot for each run: of what a limit measures, or for NULL of the fitness. */
static tt_plot *plot_runs(const tt_tuning_report *report, const baselines *shown, const char *name,
                          const tt_limit *limit, tt_axis axis)
{
    tt_plot *plot = tt_plot_start(
        report->page, &(tt_plot_def){.name = name,
                                     .kind = TT_PLOT_INTERVALS,
                                     .width = TT_PLOT_FULL,
                                     .x = axis,
                                     .y = {.words = shown->words, .word_count = shown->count}});
    tt_plot_series(plot, "one run");
    for (size_t row = 0; row < shown->count; row++) {
        tt_runs runs = shown->runs[row];
        for (size_t i = 0; i < TT_MIN(runs.count, MOST_DOTS); i++) {
            tt_runs one = {runs.problem, runs.table, tt_runs_at(runs, i), .count = 1};
            tt_standing standing = tt_runs_standing(one);
            tt_plot_standing(plot, standing,
                             limit ? tt_runs_limited(one, limit, &(double){0}) : standing.fitness,
                             (double)row);
        }
    }
    tt_plot_limits(plot, 'x', report->problem, report->problem->numbers[limit ? limit->number : 0]);
    return plot;
}

static void plot_baselines(const tt_tuning_report *report)
{
    baselines shown = baselines_of(report);
    tt_plot *plot = plot_runs(report, &shown, "validation", NULL,
                              tt_fitness_axis(report->experiment, report->problem));
    tt_plot_series(plot, "mean, 95% interval");
    for (size_t row = 0; row < shown.count; row++) {
        bool random = report->random.count && row + 1 == shown.count;
        tt_estimate mean =
            tt_report_mean(report, random ? tt_runs_sound(&report->page->scratch, report->random)
                                          : shown.runs[row]);
        TT_PLOT_ROW(plot, mean.value, (double)row, mean.low, mean.high);
    }
    tt_plot_finish(plot, report->random.count && report->problem->limit_count
                             ? "The mean of the random values is of the sets that keep the limits."
                             : NULL);
}

void tt_report_limits(const tt_tuning_report *report)
{
    tt_page *page = report->page;
    const tt_problem *problem = report->problem;
    if (isnan(report->fitness.value) || problem->limit_count == 0)
        return;
    baselines shown = baselines_of(report);
    tt_html(page, "<h3>The limits</h3>\n");
    for (const tt_limit *limit = problem->limits; limit < problem->limits + problem->limit_count;
         limit++) {
        const char *column = problem->numbers[limit->number];
        tt_plot *plot = plot_runs(report, &shown, tt_page_text(page, "limit-%s", limit->name),
                                  limit, (tt_axis){.label = column});
        tt_plot_series(plot, "");
        tt_plot_finish(plot, tt_page_text(page, "The red line is the limit %s: %s.%s", limit->name,
                                          tt_limit_words(&page->scratch, problem, limit),
                                          problem->scenario_count > 1
                                              ? " A mark is the worst scenario of one seed."
                                              : ""));
    }
}

static void number_row(const tt_tuning_report *report, size_t index)
{
    tt_page *page = report->page;
    const char *name = report->problem->numbers[index];
    tt_values values =
        tt_values_sorted(&page->scratch, tt_column_joined(&page->scratch, report->problem,
                                                          report->results->validation, name));
    if (values.count == 0)
        return;
    tt_estimate mean = tt_measurement_within(report->experiment, values, index,
                                             tt_values_mean(&page->scratch, values));
    double unit = tt_unit_of(mean, tt_column_unit(&page->scratch, report->results, name));
    for (size_t i = 0; i < report->problem->limit_count; i++)
        if (report->problem->limits[i].number == index)
            unit = tt_limit_unit(&report->problem->limits[i], mean.value, unit);
    tt_html(page, "<tr><td><code>%s</code>", name);
    if (!report->experiment->external && (index || !report->experiment->callback_fitness)) {
        tt_column column = tt_fitness_column(report->experiment->config, index);
        tt_html(page, "<small>%s</small>", tt_with_unit(page, column.help, column.unit));
        tt_html_real(page, report->experiment, "Its mean is ", column.unit, mean.value);
    }
    if (values.count < report->validated.count)
        tt_html(page, "<small>on %zu of the %zu seeds</small>", values.count,
                report->validated.count);
    tt_html_fine_cells(page, mean, unit);
    tt_html(page, "<td class='n soft'>%s<td class='n soft'>%s\n",
            tt_fine(page, values.items[0], unit),
            tt_fine(page, values.items[values.count - 1], unit));
}

static void scenario_table(const tt_tuning_report *report)
{
    tt_page *page = report->page;
    const tt_csv *runs = report->results->validation;
    size_t scenarios = report->problem->scenario_count;
    tt_html(page, "<table><thead><tr><th>Scenario<th class=n>Mean fitness<th class=n>95%% interval"
                  "</thead>\n");
    for (size_t i = 0; i < scenarios; i++) {
        tt_values values = tt_values_make(&page->scratch, tt_table_rows(runs));
        for (size_t row = i; values.items && row < tt_table_rows(runs); row += scenarios)
            values.items[values.count++] = tt_cell_number(runs, row, "fitness");
        tt_html(page, "<tr><td>%s", report->problem->scenarios[i].name);
        size_t failed = values.count - tt_values_sorted(&page->scratch, values).count;
        if (failed)
            tt_html(page, "<small>failed on %zu of the %zu seeds</small>", failed, values.count);
        tt_html_fine_cells(
            page, tt_fitness_within(report->experiment, tt_values_mean(&page->scratch, values)),
            report->unit);
    }
    tt_html(page, "</table>\n");
}

void tt_report_validation(const tt_tuning_report *report)
{
    tt_page *page = report->page;
    if (isnan(report->fitness.value))
        return;
    tt_html(page, "<h2>On unseen seeds</h2>\n");
    plot_baselines(report);
    if (report->problem->scenario_count > 1)
        scenario_table(report);
}

void tt_report_measurements(const tt_tuning_report *report)
{
    tt_page *page = report->page;
    if (isnan(report->fitness.value) || report->problem->number_count < 2)
        return;
    tt_html(page, "<h2>All measurements of the recommendation</h2>\n<table><thead><tr><th>On the "
                  "unseen seeds<th class=n>Mean"
                  "<th class=n>95%% interval<th class=n>Least<th class=n>Greatest</thead>\n");
    for (size_t i = 0; i < report->problem->number_count; i++)
        number_row(report, i);
    tt_html(page, "</table>\n");
}

tt_estimate tt_report_mean(const tt_tuning_report *report, tt_runs runs)
{
    tt_scratch *scratch = &report->page->scratch;
    return tt_fitness_within(report->experiment,
                             tt_values_mean(scratch, tt_values_of_runs(scratch, runs, "fitness")));
}
