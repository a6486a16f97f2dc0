/* Which parameters matter, from the probes that move one of them away from the recommendation. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "report/evolve/sections.h"
#include "study/evolve/probes.h"

enum { MOST_MOVES = 128, MOST_RANKED = 24 };

/* A choice goes first, because changing one may bring other genes into play. */
static size_t moved_gene(const tt_tuning_report *report, const double *point)
{
    size_t moved = 0;
    double farthest = 0;
    for (size_t i = 0; i < report->genes; i++) {
        double distance = fabs(point[i] - report->best[i]);
        if (distance == 0 || !tt_space_active(report->space, report->best, i) ||
            !tt_space_active(report->space, point, i))
            continue;
        distance += tt_space_gene(report->space, i)->choices ? 1 : 0;
        if (distance > farthest) {
            farthest = distance;
            moved = i;
        }
    }
    return farthest > 0 ? moved : report->genes;
}

static int by_coordinate(const void *a, const void *b)
{
    const tt_move *first = a;
    const tt_move *second = b;
    if (first->coordinate != second->coordinate)
        return first->coordinate < second->coordinate ? -1 : 1;
    /* Among equals the greater loss is nearer, so that the fit gives them all their mean. */
    return (first->loss < second->loss) - (first->loss > second->loss);
}

/* Smooths the losses on one side (-1 or 1) of `start`, adds their integral to the importance, and
 * returns the coordinate at which they pass `tolerable`, or the bound. */
static double fit_side(tt_safe_range *range, double start, int side, double tolerable)
{
    tt_move *moves[MOST_MOVES];
    double losses[MOST_MOVES];
    size_t count = 0;
    for (size_t i = 0; i < range->count; i++) {
        tt_move *move = &range->moves[side > 0 ? i : range->count - 1 - i];
        if ((move->coordinate - start) * side > 0) {
            moves[count] = move;
            losses[count++] = move->loss;
        }
    }
    tt_fit_rising(losses, count);
    double edge = side > 0;
    tt_move last = {.coordinate = start};
    for (size_t i = 0; i < count; i++) {
        moves[i]->loss = fmax(losses[i], 0);
        double step = moves[i]->coordinate - last.coordinate;
        range->importance += fabs(step) * (last.loss + moves[i]->loss) / 2;
        if (last.loss <= tolerable && moves[i]->loss > tolerable)
            edge = last.coordinate + step * (tolerable - last.loss) / (moves[i]->loss - last.loss);
        last = *moves[i];
    }
    return edge;
}

/* Words have no order, so each gets the mean loss of its own probes. */
static void fit_words(tt_safe_range *range, size_t words)
{
    for (size_t first = 0, end = 0; first < range->count; first = end) {
        double sum = 0;
        while (end < range->count && range->moves[end].coordinate == range->moves[first].coordinate)
            sum += range->moves[end++].loss;
        for (size_t i = first; i < end; i++)
            range->moves[i].loss = fmax(sum / (double)(end - first), 0);
        range->importance += range->moves[first].loss / (double)words;
    }
}

static void fit(const tt_tuning_report *report, size_t index)
{
    tt_safe_range *range = &report->safe_ranges[index];
    const tt_gene *gene = tt_space_gene(report->space, index);
    if (range->count == 0) {
        range->importance = NAN;
        return;
    }
    qsort(range->moves, range->count, sizeof *range->moves, by_coordinate);
    if (gene->choices) {
        fit_words(range, gene->levels);
        return;
    }
    range->low = fit_side(range, report->best[index], -1, report->tolerable);
    range->high = fit_side(range, report->best[index], 1, report->tolerable);
}

/* Another program's fitness has no natural zero, so there a loss is a share of the search's gain.
 */
static double tolerable_loss(const tt_tuning_report *report)
{
    if (tt_experiment_fitness_is_share(report->experiment))
        return report->fitness.value / 10;
    tt_values random = tt_values_sorted(&report->page->scratch, report->random);
    double typical = tt_quantile(random.items, random.count, 0.5);
    return report->problem->sign * (report->fitness.value - typical) / 10;
}

void tt_safe_ranges_measure(tt_tuning_report *report, tt_values fitness)
{
    tt_page *page = report->page;
    double sign = report->problem->sign;
    tt_values sorted = tt_values_sorted(&page->scratch, fitness);
    double failure = !tt_experiment_fitness_is_share(report->experiment)
                         ? tt_quantile(sorted.items, sorted.count, sign < 0)
                         : 0;
    report->tolerable = tolerable_loss(report);
    tt_safe_range *safe_ranges = tt_page_scratch(page, report->genes, sizeof *safe_ranges);
    tt_move *moves = tt_page_scratch(page, report->genes * MOST_MOVES, sizeof *moves);
    for (size_t i = 0; safe_ranges && moves && report->tolerable > 0 && i < fitness.count; i++) {
        size_t row = i * report->problem->scenario_count;
        if (strcmp(tt_cell_text(report->results->probes, row, "phase"), TT_PROBE_MOVED) != 0)
            continue;
        const double *point = tt_report_point(report, report->results->probes, row);
        size_t gene = point ? moved_gene(report, point) : report->genes;
        if (gene == report->genes || safe_ranges[gene].count == MOST_MOVES)
            continue;
        double value = isnan(fitness.items[i]) ? failure : fitness.items[i];
        safe_ranges[gene].moves = moves + gene * MOST_MOVES;
        safe_ranges[gene].moves[safe_ranges[gene].count++] =
            (tt_move){point[gene], value, sign * (report->fitness.value - value)};
        report->safe_ranges = safe_ranges;
    }
    for (size_t gene = 0; report->safe_ranges && gene < report->genes; gene++)
        fit(report, gene);
}

static double value_at(const tt_tuning_report *report, size_t gene, double coordinate)
{
    double point[TT_GENES_MAX];
    memcpy(point, report->best, report->genes * sizeof *point);
    point[gene] = coordinate;
    return tt_space_value(report->space, point, gene);
}

void tt_safe_range_tell(const tt_tuning_report *report, size_t index)
{
    tt_page *page = report->page;
    const tt_safe_range *range = &report->safe_ranges[index];
    const tt_gene *gene = tt_space_gene(report->space, index);
    if (range->count == 0) {
        tt_html(page, "<td>–");
    } else if (gene->choices) {
        tt_html(page, "<td>%s", gene->choices[tt_gene_level(gene, report->best[index])]);
        for (const tt_move *move = range->moves; move < range->moves + range->count; move++)
            if (move->loss <= report->tolerable &&
                (move == range->moves || move[-1].coordinate != move->coordinate))
                tt_html(page, ", %s", gene->choices[tt_gene_level(gene, move->coordinate)]);
    } else if (range->low == 0 && range->high == 1) {
        tt_html(page, "<td class=together>all searched");
    } else {
        tt_html(page, "<td class=together>%g to %g", value_at(report, index, range->low),
                value_at(report, index, range->high));
    }
}

static int by_importance(const void *a, const void *b, void *safe_ranges)
{
    size_t first = *(const size_t *)a;
    size_t second = *(const size_t *)b;
    double lead = ((tt_safe_range *)safe_ranges)[first].importance -
                  ((tt_safe_range *)safe_ranges)[second].importance;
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
                             .high = report->tolerable},
                       .y = {.words = keys, .word_count = count}});
    tt_plot_series(plot, "");
    for (size_t i = 0; i < count; i++)
        TT_PLOT_ROW(plot, report->safe_ranges[order[i]].importance, (double)i);
    tt_plot_finish(plot, count < moved ? "Only those that matter most are shown." : NULL);
}

static void plot_trend(const tt_tuning_report *report, size_t index, tt_plot *plot)
{
    const tt_safe_range *range = &report->safe_ranges[index];
    double start = report->best[index];
    for (size_t i = 0; i <= range->count; i++) {
        bool before = i > 0 && range->moves[i - 1].coordinate > start;
        if (!before && (i == range->count || range->moves[i].coordinate > start))
            TT_PLOT_ROW(plot, value_at(report, index, start), report->fitness.value);
        if (i < range->count)
            TT_PLOT_ROW(plot, value_at(report, index, range->moves[i].coordinate),
                        report->fitness.value - report->problem->sign * range->moves[i].loss);
    }
    tt_plot_shade(plot, value_at(report, index, range->low), value_at(report, index, range->high));
}

static void plot_gene(const tt_tuning_report *report, size_t index)
{
    tt_page *page = report->page;
    const tt_safe_range *range = &report->safe_ranges[index];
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
    for (const tt_move *move = range->moves; move < range->moves + range->count; move++)
        TT_PLOT_ROW(plot, value_at(report, index, move->coordinate), move->fitness);
    tt_plot_series(plot, "");
    if (!gene->choices)
        plot_trend(report, index, plot);
    tt_plot_series(plot, "");
    TT_PLOT_ROW(plot, value_at(report, index, report->best[index]), report->fitness.value);
    tt_plot_mark(plot, 'y', report->fitness.value - report->problem->sign * report->tolerable);
    tt_plot_finish(plot, NULL);
}

static void explain_absence(const tt_tuning_report *report)
{
    const char *reason = "The budget was too small to try each parameter on its own as well.";
    if (!report->results->probes)
        reason = "This has not been measured, nor have the file's own and random values. "
                 "Running termitune resume on this folder does it.";
    else if (!(report->tolerable > 0))
        reason = "The recommendation has no lead in fitness that a parameter could lose.";
    tt_html(report->page, "<p>%s</p>\n", reason);
}

void tt_report_safe_ranges(const tt_tuning_report *report)
{
    tt_page *page = report->page;
    if (isnan(report->fitness.value))
        return;
    tt_html(page, "<h2>Which parameters matter</h2>\n");
    if (!report->safe_ranges) {
        explain_absence(report);
        return;
    }
    size_t order[TT_GENES_MAX];
    size_t moved = 0;
    for (size_t i = 0; i < report->genes; i++)
        if (report->safe_ranges[i].count)
            order[moved++] = i;
    qsort_r(order, moved, sizeof *order, by_importance, report->safe_ranges);

    tt_html(page, "<p>Each parameter was moved across its range while the others kept their "
                  "recommended values. The more fitness that costs, the more it matters.</p>\n");
    plot_importance(report, order, moved);
    tt_html(page,
            "<h3>How far each may range</h3>\n<p class=note>Each grey dot is one run, the "
            "blue line their trend, and the diamond the recommendation. The dashed line is "
            "10%% worse than the recommendation%s, and the shaded range stays on its good "
            "side. These are few runs, so read the ranges as rough; <code>termitune sweep"
            "</code> measures a parameter closely.</p>\n<div class=grid>",
            !tt_experiment_fitness_is_share(report->experiment)
                ? " (it has lost a tenth of its lead over the median "
                  "random set)"
                : "");
    for (size_t i = 0; i < TT_MIN(moved, TT_PANELS_MAX); i++)
        plot_gene(report, order[i]);
    tt_html(page, "</div>\n");
}
