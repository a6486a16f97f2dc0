/* The opening of the tuning report: the answer, the warnings and the parameters. */
#include <math.h>
#include <string.h>

#include "report/evolve/sections.h"
#include "report/facts.h"

/* A coordinate this near to 0 or 1 counts as lying on the bound. */
static const double BOUND_MARGIN = 0.02;

static void compare_with_own(const tt_tuning_report *report)
{
    tt_page *page = report->page;
    tt_values gains = tt_values_make(&page->scratch, report->own.count);
    for (size_t i = 0; gains.items && i < TT_MIN(report->own.count, report->validated.count); i++)
        gains.items[gains.count++] =
            report->problem->sign * (report->validated.items[i] - report->own.items[i]);
    tt_estimate gain = tt_values_mean(&page->scratch, gains);
    if (isnan(gain.low))
        return;
    tt_html(page, "<p>The file's own values reach <b>%g</b> on the same seeds",
            tt_values_mean(&page->scratch, report->own).value);
    if (gain.low > 0)
        tt_html(page, ", so the search <b>gained %g</b> (%g to %g).", gain.value, gain.low,
                gain.high);
    else if (gain.high < 0)
        tt_html(page, " and are <b>better by %g</b> (%g to %g): keep them, or search for longer.",
                -gain.value, -gain.high, -gain.low);
    else
        tt_html(page, ", so <b>no difference is shown</b> (the gain lies between %g and %g).",
                gain.low, gain.high);
    tt_html(page, "</p>\n");
}

static void compare_with_random(const tt_tuning_report *report)
{
    tt_values sorted = tt_values_sorted(&report->page->scratch, report->random);
    if (sorted.count == 0)
        return;
    tt_html(report->page,
            "<p>Random values from the same ranges reach <b>%g</b> on average, and "
            "the best of %zu such sets %g.</p>\n",
            tt_values_mean(&report->page->scratch, sorted).value, sorted.count,
            sorted.items[report->problem->sign > 0 ? sorted.count - 1 : 0]);
}

static void tell_fitness(const tt_tuning_report *report)
{
    tt_page *page = report->page;
    tt_values sorted = tt_values_sorted(&page->scratch, report->validated);
    if (sorted.count == 0) {
        tt_html(page, "<p>After %zu evaluations there is <b>no validated answer</b>%s</p>\n",
                tt_table_rows(report->results->evaluations),
                report->validated.count
                    ? ": the recommended parameters failed on every unseen seed."
                : report->best ? " yet. The parameters below are the search's best guess so far."
                               : " yet.");
        return;
    }
    tt_html(page,
            "<p>The recommended parameters reach a mean <b>fitness of %g</b>%s on %zu seeds "
            "that the search never saw (95%% interval ",
            report->fitness.value,
            report->problem->sign < 0                             ? ", where lower is better,"
            : !tt_experiment_fitness_is_share(report->experiment) ? ""
                                                                  : " out of 1",
            sorted.count);
    tt_html_interval(page, report->fitness);
    tt_html(page, ").</p>\n");
    compare_with_own(report);
    compare_with_random(report);
}

static void warn_of_failures(const tt_tuning_report *report)
{
    tt_page *page = report->page;
    size_t failed =
        report->validated.count - tt_values_sorted(&page->scratch, report->validated).count;
    if (failed && failed < report->validated.count)
        tt_html(page,
                "<p class=warning>The recommended parameters failed on %zu more of the "
                "unseen seeds, which the figures leave out.</p>\n",
                failed);
    tt_values seen =
        tt_values_sorted(&page->scratch, tt_column_joined(&page->scratch, report->problem,
                                                          report->results->evaluations, "fitness"));
    if (seen.count > 1 && seen.items[0] == seen.items[seen.count - 1])
        tt_html(page,
                "<p class=warning>Every evaluation gave a fitness of %g, so the search had "
                "nothing to go by and the recommendation means nothing. Widen the ranges in "
                "<code>[search]</code>, allow longer runs, or add a score that rewards a "
                "beginning.</p>\n",
                seen.items[0]);
}

static void tell_limits(const tt_tuning_report *report)
{
    const tt_csv *runs = report->results->validation;
    for (size_t i = 0; runs && i < report->problem->limit_count; i++) {
        const tt_limit *limit = &report->problem->limits[i];
        const char *name = report->problem->numbers[limit->number];
        size_t kept = 0;
        for (size_t row = 0; row < tt_csv_rows(runs); row++) {
            double value = tt_cell_number(runs, row, name);
            kept += value >= limit->at_least && value <= limit->at_most;
        }
        tt_html(report->page,
                "<p class=%s>The limit <code>%s</code>, on <code>%s</code>, is kept "
                "in %zu of the %zu runs on unseen seeds.</p>\n",
                kept < tt_csv_rows(runs) ? "warning" : "note", limit->name, name, kept,
                tt_csv_rows(runs));
    }
}

/* -1 or 1 if the recommendation lies on that end of a gene's range, else 0. */
static int bound_reached(const tt_tuning_report *report, size_t index)
{
    const tt_gene *gene = tt_space_gene(report->space, index);
    double coordinate = report->best[index];
    if (gene->choices || gene->levels == 1 || gene->levels == 2 ||
        !tt_space_active(report->space, report->best, index))
        return 0;
    if (gene->levels)
        coordinate = (double)tt_gene_level(gene, coordinate) / (double)(gene->levels - 1);
    return coordinate <= BOUND_MARGIN ? -1 : coordinate >= 1 - BOUND_MARGIN;
}

static const tt_param *param_of(const tt_tuning_report *report, const char *key)
{
    tt_slot slot = {0};
    tt_error ignored;
    if (report->experiment->external ||
        tt_config_find(report->experiment->config, key, &slot, &ignored) != TT_OK)
        return NULL;
    return slot.param;
}

static void warn_of_bounds(const tt_tuning_report *report)
{
    size_t found = 0;
    bool widenable = false;
    for (size_t i = 0; report->best && i < report->genes; i++) {
        int end = bound_reached(report, i);
        if (end == 0)
            continue;
        const tt_gene *gene = tt_space_gene(report->space, i);
        const tt_param *param = param_of(report, gene->key);
        bool last = param && (end < 0 ? gene->least <= param->min : gene->most >= param->max);
        widenable = widenable || !last;
        tt_html(report->page, found++ ? ", "
                                      : "<p class=warning>The recommendation lies on a "
                                        "bound of the searched range for ");
        tt_html(report->page, "<code>%s</code> (%s%s)", gene->key, end < 0 ? "lower" : "upper",
                last ? ", which is the parameter's own limit" : "");
    }
    if (widenable)
        tt_html(report->page, ". Better values may lie beyond: widen the range in "
                              "<code>[search]</code> and search again");
    if (found)
        tt_html(report->page, ".</p>\n");
}

void tt_report_answer(const tt_tuning_report *report)
{
    tt_html(report->page, "<div class=answer>");
    tell_fitness(report);
    tt_html(report->page, "</div>\n");
    tt_facts_unfinished(report->page, report->results->folder, "search");
    warn_of_failures(report);
    tell_limits(report);
    warn_of_bounds(report);
}

static void range_cell(tt_page *page, const tt_tuning_report *report, const tt_gene *gene)
{
    tt_html(page, gene->choices ? "<td class='soft'>" : "<td class='soft together'>");
    for (size_t i = 0; gene->choices && i < gene->levels; i++)
        tt_html(page, "%s%s", i ? ", " : "", gene->choices[i]);
    if (!gene->choices)
        tt_html(page, "%g to %g", gene->low, gene->high);
    if (gene->base >= 0) {
        const char *base = tt_space_gene(report->space, (size_t)gene->base)->key;
        const char *dot = strrchr(base, '.');
        tt_html(page, "<small>× %s</small>", dot ? dot + 1 : base);
    }
}

static void parameter_row(const tt_tuning_report *report, size_t index)
{
    tt_page *page = report->page;
    const tt_gene *gene = tt_space_gene(report->space, index);
    const tt_param *param = param_of(report, gene->key);
    tt_html(page, "<tr><td><code>%s</code>", gene->key);
    if (param)
        tt_html(page, "<small>%s</small>", tt_with_unit(page, param->help, param->unit));
    if (tt_space_active(report->space, report->best, index))
        tt_html(page, "<td class=n><b>%s</b>",
                tt_brief_text(page, tt_cell_text(report->results->best, 0, gene->key)));
    else
        tt_html(page, "<td class='n soft'>not used");
    if (report->safe_ranges)
        tt_safe_range_tell(report, index);
    range_cell(page, report, gene);
    char own[TT_TEXT_MAX];
    if (param && tt_page_ok(page, tt_config_get(report->experiment->config, gene->key, own,
                                                &page->scratch.error)))
        tt_html(page, "<td class='n soft'>%s", tt_brief_text(page, own));
    tt_html(page, "\n");
}

void tt_report_parameters(const tt_tuning_report *report)
{
    tt_page *page = report->page;
    if (!report->best)
        return;
    tt_html(page, "<h2>The recommended parameters</h2>\n<table><thead><tr><th>Parameter"
                  "<th class=n>Value");
    if (report->safe_ranges)
        tt_html(page, "<th>Safe range");
    tt_html(page,
            report->experiment->external ? "<th>Searched" : "<th>Searched<th class=n>File's own");
    tt_html(page, "</thead>\n");
    for (size_t i = 0; i < report->genes; i++)
        parameter_row(report, i);
    tt_html(page, "</table>\n<p class=note>");
    if (report->safe_ranges)
        tt_html(page, "The safe range is how far one parameter may drift, with the others fixed, "
                      "before fitness worsens by 10%%. ");
    tt_html(page, "The exact values are in <code>best.csv</code>, and <code>termitune run "
                  "best.ini</code> runs them.</p>\n");
}
