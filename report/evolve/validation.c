/* The recommendation on unseen seeds, beside the baselines, and score by score. */
#include <math.h>

#include "fitness/formula.h"
#include "report/evolve/sections.h"
#include "termitune/fitness/fitness.h"

static void plot_baselines(const tt_tuning_report *report)
{
    const char *const titles[] = {"recommended", "the file's own values", "random values"};
    const tt_values all[] = {report->validated, report->own, report->random};
    const char *words[TT_COUNT(all)];
    tt_values shown[TT_COUNT(all)];
    size_t count = 0;
    for (size_t i = 0; i < TT_COUNT(all); i++) {
        words[count] = titles[i];
        shown[count] = all[i];
        count += all[i].count > 0;
    }
    tt_plot *plot = tt_plot_start(
        report->page, &(tt_plot_def){.name = "validation",
                                     .kind = TT_PLOT_INTERVALS,
                                     .width = TT_PLOT_FULL,
                                     .x = tt_fitness_axis(report->experiment, report->problem),
                                     .y = {.words = words, .word_count = count}});
    tt_plot_series(plot, "one run");
    for (size_t row = 0; row < count; row++)
        for (size_t i = 0; i < TT_MIN(shown[row].count, 500); i++)
            TT_PLOT_ROW(plot, shown[row].items[i], (double)row);
    tt_plot_series(plot, "mean and its 95% interval");
    for (size_t row = 0; row < count; row++) {
        tt_estimate mean = tt_fitness_within(report->experiment,
                                             tt_values_mean(&report->page->scratch, shown[row]));
        TT_PLOT_ROW(plot, mean.value, (double)row, mean.low, mean.high);
    }
    tt_plot_finish(plot, NULL);
}

static bool is_share(const tt_experiment *experiment, tt_column_kind kind, size_t column)
{
    if (kind == TT_COLUMN_SCORE)
        return !tt_score_is_formula(tt_fitness_score(experiment->config, column - 1).score);
    return kind == TT_COLUMN_FITNESS && tt_experiment_fitness_is_share(experiment);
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
    tt_estimate mean = tt_estimate_mean(values.items, values.count);
    tt_html(page, "<tr><td><code>%s</code>", name);
    if (!report->experiment->external) {
        tt_column column = tt_fitness_column(report->experiment->config, index);
        tt_html(page, "<small>%s</small>", tt_with_unit(page, column.help, column.unit));
        if (is_share(report->experiment, column.kind, index))
            mean = tt_estimate_within(mean, 0, 1);
    }
    tt_html_estimate_cells(page, mean);
    tt_html(page, "<td class='n soft'>%g<td class='n soft'>%g\n", values.items[0],
            values.items[values.count - 1]);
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
        tt_html_estimate_cells(
            page, tt_fitness_within(report->experiment, tt_values_mean(&page->scratch, values)));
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
