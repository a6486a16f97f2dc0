/* The table of the recommended parameters, and the warning about those on a bound. */
#include <string.h>

#include "report/evolve/sections.h"
#include "report/units.h"

/* A coordinate this near to 0 or 1 counts as lying on the bound. */
static const double BOUND_MARGIN = 0.02;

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

void tt_report_bounds(const tt_tuning_report *report)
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

static void range_cell(tt_page *page, const tt_tuning_report *report, const tt_gene *gene)
{
    tt_html(page, gene->choices ? "<td class='soft'>" : "<td class='soft together'>");
    for (size_t i = 0; gene->choices && i < gene->levels; i++)
        tt_html(page, "%s%s", i ? ", " : "", gene->choices[i]);
    char low[TT_NUMBER_MAX], high[TT_NUMBER_MAX];
    if (!gene->choices)
        tt_html(page, "%s to %s", tt_number_format(gene->low, low),
                tt_number_format(gene->high, high));
    if (gene->base >= 0) {
        const char *base = tt_space_gene(report->space, (size_t)gene->base)->key;
        const char *dot = strrchr(base, '.');
        tt_html(page, "<small>× %s</small>", dot ? dot + 1 : base);
    }
}

static const char *own_text(tt_page *page, const tt_gene *gene, const char *text)
{
    double value = 0;
    if (tt_brief_text(page, text) == text || !tt_number_parse(text, &value))
        return text;
    return tt_fine(page, value, (gene->most - gene->least) / 1000);
}

static void parameter_row(const tt_tuning_report *report, size_t index)
{
    tt_page *page = report->page;
    const tt_gene *gene = tt_space_gene(report->space, index);
    const tt_param *param = param_of(report, gene->key);
    tt_html(page, "<tr><td><code>%s</code>", gene->key);
    if (param)
        tt_html(page, "<small>%s</small>", tt_with_unit(page, param->help, param->unit));
    if (param && !gene->choices && tt_space_active(report->space, report->best, index))
        tt_html_real(page, report->experiment, "Its value is ", param->unit,
                     tt_space_value(report->space, report->best, index));
    if (tt_space_active(report->space, report->best, index))
        tt_html(page, "<td class=n><b>%s</b>",
                tt_recommended_text(&page->scratch, report->results, &report->drift, index));
    else
        tt_html(page, "<td class='n soft'>not used");
    if (report->drift.state == TT_DRIFT_MEASURED)
        tt_safe_range_tell(report, index);
    range_cell(page, report, gene);
    char own[TT_TEXT_MAX];
    if (param && tt_page_ok(page, tt_config_get(report->experiment->config, gene->key, own,
                                                &page->scratch.error)))
        tt_html(page, "<td class='n soft'>%s", own_text(page, gene, own));
    tt_html(page, "\n");
}

void tt_report_parameters(const tt_tuning_report *report)
{
    tt_page *page = report->page;
    if (!report->best)
        return;
    tt_html(page, "<h2>The recommended parameters</h2>\n<table><thead><tr><th>Parameter"
                  "<th class=n>Value");
    if (report->drift.state == TT_DRIFT_MEASURED)
        tt_html(page, "<th>Safe range");
    tt_html(page,
            report->experiment->external ? "<th>Searched" : "<th>Searched<th class=n>File's own");
    tt_html(page, "</thead>\n");
    for (size_t i = 0; i < report->genes; i++)
        parameter_row(report, i);
    tt_html(page, "</table>\n<p class=note>");
    if (report->drift.state == TT_DRIFT_MEASURED)
        tt_safe_ranges_explain(report);
    tt_html(page,
            "The exact values are in <code>best.csv</code>, and <code>termitune run "
            "best.ini</code> runs them%s.</p>\n",
            report->experiment->callback_fitness
                ? ", but without the function that gave this fitness"
                : "");
}
