/* Which parameters matter, from the probes that move one of them away from the recommendation. */
#include <math.h>
#include <stdlib.h>

#include "common/digits.h"
#include "report/evolve/sections.h"

enum { MOST_RANKED = 24 };

static double worst_safe_fitness(const tt_tuning_report *report)
{
    return report->drift.fitness - report->problem->sign * report->drift.tolerable;
}

/* A value that was tried, as it was run. */
static const char *text_of(const tt_tuning_report *report, size_t index, double value)
{
    char text[TT_NUMBER_MAX];
    if (value == report->drift.genes[index].value)
        return tt_recommended_text(&report->page->scratch, report->results, &report->drift, index);
    return tt_page_text(report->page, "%s", tt_number_format(value, text));
}

/* Another program needed values for the keys that the word brought into play. */
static void tell_new_keys(const tt_tuning_report *report, const tt_move *move)
{
    size_t row = move->runs.places[0] * report->problem->scenario_count;
    for (size_t i = 0; i < report->genes; i++) {
        const char *key = tt_space_gene(report->space, i)->key;
        const char *text = tt_cell_text(report->results->probes, row, key);
        if (*text && isnan(report->drift.genes[i].value))
            tt_html(report->page, " (with %s = %s)", key, tt_brief_text(report->page, text));
    }
}

static void tell_safe_words(const tt_tuning_report *report, size_t index)
{
    const tt_drift *drift = &report->drift;
    const tt_gene *gene = tt_space_gene(report->space, index);
    const tt_drift_side *side = &drift->genes[index].sides[1];
    tt_html(report->page, "<td>%s", gene->choices[(size_t)drift->genes[index].value]);
    for (const tt_move *move = side->moves; move < side->moves + side->count; move++) {
        if (move->runs.count >= drift->repeats && tt_move_passes(drift, move)) {
            tt_html(report->page, ", %s", gene->choices[(size_t)move->value]);
            tell_new_keys(report, move);
        }
    }
    if (side->count + 1 < gene->levels)
        tt_html(report->page, "<small>%zu of the other words were tried</small>", side->count);
}

void tt_safe_range_tell(const tt_tuning_report *report, size_t index)
{
    tt_page *page = report->page;
    const tt_drift_gene *own = &report->drift.genes[index];
    const tt_gene *gene = tt_space_gene(report->space, index);
    double low = own->sides[0].edge, high = own->sides[1].edge;
    if (isnan(own->importance))
        tt_html(page, "<td>–");
    else if (gene->choices)
        tell_safe_words(report, index);
    else if (low == high)
        tt_html(page, "<td>only this value");
    else if (gene->base < 0 && low == gene->low && high == gene->high)
        tt_html(page, "<td class=together>all searched");
    else
        tt_html(page, "<td class=together>%s to %s", text_of(report, index, low),
                text_of(report, index, high));
}

void tt_safe_ranges_explain(const tt_tuning_report *report)
{
    tt_page *page = report->page;
    const tt_drift *drift = &report->drift;
    tt_html(page,
            "The safe range is how far one parameter may drift, with the others fixed, while "
            "the mean fitness stays at or %s %s",
            report->problem->sign < 0 ? "below" : "above",
            tt_fine(page, worst_safe_fitness(report), drift->tolerable / 10));
    tt_html(page, drift->of_lead ? " (a tenth of the way to the median random set)"
                                 : " (it worsens by 10%%)");
    tt_html(page,
            "%s and no run fails. Each end was run as it is printed, on %zu seed%s; the true "
            "range may be wider. ",
            report->problem->limit_count ? ", the limits are kept" : "", drift->repeats,
            drift->repeats == 1 ? "" : "s");
}

static int by_importance(const void *a, const void *b, void *genes)
{
    size_t first = *(const size_t *)a;
    size_t second = *(const size_t *)b;
    double lead =
        ((tt_drift_gene *)genes)[first].importance - ((tt_drift_gene *)genes)[second].importance;
    return lead != 0 ? (lead < 0) - (lead > 0) : (first > second) - (first < second);
}

static void plot_importance(const tt_tuning_report *report, const size_t *order, size_t moved)
{
    const char *keys[MOST_RANKED];
    size_t count = TT_MIN(moved, MOST_RANKED);
    for (size_t i = 0; i < count; i++)
        keys[i] = tt_space_gene(report->space, order[i])->key;
    tt_plot *plot = tt_plot_start(
        report->page,
        &(tt_plot_def){.name = "importance",
                       .kind = TT_PLOT_BARS,
                       .width = TT_PLOT_FULL,
                       .x = {.label = "mean loss of fitness over the parameter's searched range",
                             .high = fmax(report->drift.tolerable, 1e-300)},
                       .y = {.words = keys, .word_count = count}});
    tt_plot_series(plot, "");
    for (size_t i = 0; i < count; i++)
        TT_PLOT_ROW(plot, report->drift.genes[order[i]].importance, (double)i);
    tt_plot_finish(plot, count < moved ? "Only those that matter most are shown." : NULL);
}

static void add_runs(const tt_move *move, tt_plot *plot)
{
    for (size_t i = 0; i < move->runs.count; i++) {
        tt_standing run =
            tt_run_standing(move->runs.problem, move->runs.table, move->runs.places[i]);
        tt_plot_standing(plot, run, move->value, run.fitness);
    }
}

static void add_trend(const tt_tuning_report *report, const tt_move *move, tt_plot *plot)
{
    if (!move->useless)
        TT_PLOT_ROW(plot, move->value, report->drift.fitness - report->problem->sign * move->trend);
}

static void plot_gene(const tt_tuning_report *report, size_t index)
{
    tt_page *page = report->page;
    const tt_drift_gene *own = &report->drift.genes[index];
    const tt_drift_side *below = &own->sides[0], *above = &own->sides[1];
    const tt_gene *gene = tt_space_gene(report->space, index);
    /* Users' papers include the plot by this name. */
    tt_plot_def def = {.name = tt_page_text(page, "drift-%s", gene->key),
                       .title = gene->key,
                       .kind = TT_PLOT_DOTS,
                       .width = TT_PLOT_THIRD,
                       .x = tt_gene_axis(page, report->experiment, gene, "value"),
                       .y = tt_fitness_axis(report->experiment, report->problem)};
    def.x.low = def.x.high = 0;
    tt_plot *plot = tt_plot_start(page, &def);
    tt_plot_series(plot, "");
    for (const tt_drift_side *side = below; side <= above; side++)
        for (size_t i = 0; i < side->count; i++)
            add_runs(&side->moves[i], plot);
    tt_plot_series(plot, "");
    for (size_t i = below->count; i-- > 0;)
        add_trend(report, &below->moves[i], plot);
    if (!gene->choices)
        TT_PLOT_ROW(plot, own->value, report->drift.fitness);
    for (size_t i = 0; i < above->count && !gene->choices; i++)
        add_trend(report, &above->moves[i], plot);
    tt_plot_series(plot, "");
    TT_PLOT_ROW(plot, own->value, report->drift.fitness);
    if (report->drift.state == TT_DRIFT_MEASURED) {
        tt_plot_shade(plot, below->edge, above->edge);
        tt_plot_mark(plot, 'y', worst_safe_fitness(report));
    }
    tt_plot_finish(plot, NULL);
}

static void explain_no_ranges(const tt_tuning_report *report)
{
    static const char *const reasons[] = {
        [TT_DRIFT_UNMEASURED] = "the probes have too few runs to show that a value is safe",
        [TT_DRIFT_NO_LEAD] = "the recommendation has no lead in fitness that it could lose",
        [TT_DRIFT_TOO_NOISY] = "runs differ so much by chance that a few cannot show a small loss",
        [TT_DRIFT_BREAKS_LIMIT] = "the recommendation itself breaks a limit",
    };
    tt_html(report->page, "There are no safe ranges, since %s.", reasons[report->drift.state]);
}

static void show_ranges(const tt_tuning_report *report, const size_t *order, size_t moved)
{
    tt_page *page = report->page;
    tt_runs probes = report->drift.probes;
    tt_flaws flaws = tt_flaws_of_runs(tt_runs_of_phase(&page->scratch, probes, TT_PROBE_MOVED));
    tt_flaws more = tt_flaws_of_runs(tt_runs_of_phase(&page->scratch, probes, TT_PROBE_EDGE));
    flaws = (tt_flaws){flaws.failed + more.failed, flaws.breaking + more.breaking};
    tt_html(page,
            "<h3>How far each may range</h3>\n<p class=note>Each grey dot is one run, the "
            "diamond the recommendation, and the blue line their trend, fitted so that it never "
            "improves with the distance.%s ",
            tt_flaws_legend(page, flaws));
    if (report->drift.state == TT_DRIFT_MEASURED)
        tt_html(page, "The safe range is shaded, and stays on the good side of the dashed line.");
    else
        explain_no_ranges(report);
    tt_html(page,
            " These are few runs; a sweep measures a parameter closely.</p>\n<div class=grid>");
    for (size_t i = 0; i < TT_MIN(moved, TT_PANELS_MAX); i++)
        plot_gene(report, order[i]);
    tt_html(page, "</div>\n");
}

void tt_report_safe_ranges(const tt_tuning_report *report)
{
    tt_page *page = report->page;
    if (isnan(report->fitness.value))
        return;
    size_t order[TT_GENES_MAX];
    size_t moved = 0;
    for (size_t i = 0; i < report->genes; i++)
        if (!isnan(report->drift.genes[i].importance))
            order[moved++] = i;
    tt_html(page, "<h2>Which parameters matter</h2>\n");
    if (moved == 0) {
        tt_html(page, "<p>%s</p>\n",
                report->results->probes
                    ? "The budget was too small to try each parameter on its own as well."
                    : "This has not been measured, nor have the file's own and random values. "
                      "Resuming this folder does it.");
        return;
    }
    qsort_r(order, moved, sizeof *order, by_importance, report->drift.genes);
    tt_html(page,
            "<p>Each parameter was moved across its range while the others kept their "
            "recommended values. The more fitness that costs, the more it matters. A value that "
            "fails%s counts as the worst.</p>\n",
            report->problem->limit_count ? " or breaks a limit" : "");
    plot_importance(report, order, moved);
    show_ranges(report, order, moved);
}
