/* How the search went: fitness, scores and parameters from generation to generation. */
#include <math.h>
#include <string.h>

#include "report/evolve/sections.h"
#include "termitune/fitness/fitness.h"

/* Longer searches are drawn with neighbouring generations pooled. */
enum { MOST_PERIODS = 120, MOST_WORDS = 8, MOST_WITH_DETAILS = 6 };

/* The search's parameter sets, by period. A set has a row for each scenario. */
typedef struct history {
    const tt_tuning_report *report;
    size_t periods, generations_each;
    size_t starts[MOST_PERIODS + 1]; /* of each period in `sets` */
    size_t *sets;
    double *room; /* for a number of each set */
} history;

static bool make_history(const tt_tuning_report *report, history *history)
{
    const tt_csv *rows = report->results->evaluations;
    size_t scenarios = report->problem->scenario_count;
    size_t count = tt_table_rows(rows) / scenarios;
    *history = (struct history){.report = report,
                                .sets = tt_page_scratch(report->page, count, sizeof(size_t)),
                                .room = tt_page_scratch(report->page, count, sizeof(double))};
    if (!history->sets || !history->room)
        return false;
    double last = -1;
    for (size_t set = 0; set < count; set++) {
        bool searched = strcmp(tt_cell_text(rows, set * scenarios, "phase"), "search") == 0;
        double generation = tt_cell_number(rows, set * scenarios, "generation");
        history->room[set] = searched ? TT_CLAMP(generation, 0, 1e9) : -1;
        last = fmax(last, history->room[set]);
    }
    if (last < 0)
        return false;
    history->generations_each = (size_t)last / MOST_PERIODS + 1;
    size_t placed = 0;
    for (size_t period = 0; period <= (size_t)last / history->generations_each; period++) {
        double from = (double)(period * history->generations_each);
        double to = from + (double)history->generations_each;
        for (size_t set = 0; set < count; set++)
            if (history->room[set] >= from && history->room[set] < to)
                history->sets[placed++] = set;
        if (placed > history->starts[history->periods])
            history->starts[++history->periods] = placed;
    }
    return true;
}

static double evaluations_by(const history *history, size_t period)
{
    return (double)(history->starts[period + 1] * history->report->problem->scenario_count);
}

static tt_plot *start_plot(const history *history, tt_plot_def def)
{
    def.x = (tt_axis){.label = "evaluations",
                      .whole = true,
                      .high = evaluations_by(history, history->periods - 1)};
    return tt_plot_start(history->report->page, &def);
}

static void add_bands(const history *history, tt_values values, tt_plot *plot)
{
    for (size_t period = 0; values.count && period < history->periods; period++) {
        double *room = history->room;
        size_t count = 0;
        for (size_t i = history->starts[period]; i < history->starts[period + 1]; i++)
            room[count++] = values.items[history->sets[i]];
        count = tt_sort_finite(room, count);
        TT_PLOT_ROW(plot, evaluations_by(history, period), tt_quantile(room, count, 0.5),
                    tt_quantile(room, count, 0.25), tt_quantile(room, count, 0.75),
                    tt_quantile(room, count, 0), tt_quantile(room, count, 1));
    }
}

static tt_values numbers_of(const history *history, const char *name)
{
    const tt_tuning_report *report = history->report;
    return tt_column_joined(&report->page->scratch, report->problem, report->results->evaluations,
                            name);
}

static void plot_convergence(const history *history)
{
    const tt_tuning_report *report = history->report;
    tt_axis fitness = tt_fitness_axis(report->experiment, report->problem);
    /* A cost that falls towards zero shows its later progress only on a logarithmic axis. */
    fitness.log = report->problem->sign < 0;
    tt_plot *plot = start_plot(history, (tt_plot_def){.name = "convergence",
                                                      .kind = TT_PLOT_BANDS,
                                                      .width = TT_PLOT_FULL,
                                                      .y = fitness});
    tt_runs all = tt_runs_all(report->problem, report->results->evaluations);
    tt_values values = numbers_of(history, "fitness");
    for (size_t run = 0; report->problem->limit_count && run < values.count; run++)
        if (tt_run_standing(all.problem, all.table, run).violation > 0)
            values.items[run] = NAN;
    tt_plot_series(plot, "median");
    add_bands(history, values, plot);
    tt_plot_mark(plot, 'y', report->fitness.value);
    tt_plot_limits(plot, 'y', report->problem, "fitness");
    tt_plot_finish(plot, isnan(report->fitness.value)
                             ? NULL
                             : "The dashed line is the recommendation on unseen seeds. The best "
                               "single runs may beat it by luck.");
    all.places = history->sets;
    all.count = history->starts[history->periods];
    const char *flaws = tt_flaws_words(report->page, tt_flaws_of_runs(all));
    if (*flaws)
        tt_html(report->page,
                "<p class=note>Of the generations' %zu sets, %s; the plot of fitness "
                "leaves those out.</p>\n",
                all.count, flaws);
}

/* Whether the middle half of the values has any width; if not, a plot would be a flat line. */
static bool varies(tt_page *page, tt_values values)
{
    tt_values sorted = tt_values_sorted(&page->scratch, values);
    return sorted.count > values.count / 4 && tt_quantile(sorted.items, sorted.count, 0.25) <
                                                  tt_quantile(sorted.items, sorted.count, 0.75);
}

/* Every score gets a plot, and then the first few of the details behind the scores. */
static void plot_numbers(const history *history)
{
    const tt_tuning_report *report = history->report;
    tt_page *page = report->page;
    if (report->problem->number_count < 2)
        return;
    tt_html(page, "<h3>Each score%s</h3>\n<p class=note>%s</p><div class=grid>",
            report->experiment->external ? "" : ", and the main measurements behind it",
            !report->problem->limit_count ? ""
            : report->problem->scenario_count > 1
                ? "These join the scenarios, while a limit (the red line) holds for each alone."
                : "These include the sets that break a limit, which is a red line.");
    for (size_t i = 1, shown = 0; i < report->problem->number_count && shown < TT_PANELS_MAX; i++) {
        const char *name = report->problem->numbers[i];
        tt_column column = {.kind = TT_COLUMN_SCORE};
        if (!report->experiment->external)
            column = tt_fitness_column(report->experiment->config, i);
        bool detail = column.kind == TT_COLUMN_DETAIL;
        if (detail && shown >= MOST_WITH_DETAILS)
            break;
        tt_values values = numbers_of(history, name);
        if (detail && !varies(page, values))
            continue;
        tt_axis axis = {detail ? tt_with_unit(page, "value", column.unit) : "score",
                        .high =
                            detail || !tt_experiment_fitness_is_share(report->experiment) ? 0 : 1};
        tt_plot *plot =
            start_plot(history, (tt_plot_def){.name = tt_page_text(page, "score-%s", name),
                                              .title = name,
                                              .kind = TT_PLOT_BANDS,
                                              .width = TT_PLOT_THIRD,
                                              .y = axis});
        tt_plot_series(plot, "");
        add_bands(history, values, plot);
        tt_plot_limits(plot, 'y', report->problem, name);
        tt_plot_finish(plot, NULL);
        shown++;
    }
    tt_html(page, "</div>\n");
}

static tt_values positions_of(const history *history, const tt_gene *gene)
{
    const tt_csv *rows = history->report->results->evaluations;
    size_t scenarios = history->report->problem->scenario_count;
    tt_values values =
        tt_values_make(&history->report->page->scratch, tt_csv_rows(rows) / scenarios);
    size_t column = 0;
    if (values.items && tt_csv_find(rows, gene->key, &column))
        for (size_t row = 0; row + scenarios <= tt_csv_rows(rows); row += scenarios)
            values.items[values.count++] = tt_gene_position(gene, tt_csv_text(rows, row, column));
    return values;
}

static void add_shares(const history *history, const tt_gene *gene, tt_values words, tt_plot *plot)
{
    for (size_t word = 0; words.count && word < gene->levels; word++) {
        tt_plot_series(plot, gene->choices[word]);
        for (size_t period = 0; period < history->periods; period++) {
            double chosen = 0;
            for (size_t i = history->starts[period]; i < history->starts[period + 1]; i++)
                chosen += words.items[history->sets[i]] == (double)word;
            TT_PLOT_ROW(plot, evaluations_by(history, period),
                        chosen / (double)(history->starts[period + 1] - history->starts[period]),
                        NAN, NAN);
        }
    }
}

static void plot_gene(const history *history, size_t index)
{
    const tt_tuning_report *report = history->report;
    const tt_gene *gene = tt_space_gene(report->space, index);
    bool shares = gene->choices && gene->levels <= MOST_WORDS;
    tt_plot *plot = start_plot(
        history,
        (tt_plot_def){.name = tt_page_text(report->page, "population-%s", gene->key),
                      .title = gene->key,
                      .kind = shares ? TT_PLOT_LINES : TT_PLOT_BANDS,
                      .width = TT_PLOT_THIRD,
                      .y = shares ? (tt_axis){.label = "share", .high = 1}
                                  : tt_gene_axis(report->page, report->experiment, gene, "value")});
    if (shares) {
        add_shares(history, gene, positions_of(history, gene), plot);
    } else {
        tt_plot_series(plot, "");
        add_bands(history, positions_of(history, gene), plot);
        if (report->best && tt_space_active(report->space, report->best, index))
            tt_plot_mark(plot, 'y', tt_space_value(report->space, report->best, index));
    }
    tt_plot_finish(plot, NULL);
}

void tt_report_history(const tt_tuning_report *report)
{
    tt_page *page = report->page;
    history history;
    if (!make_history(report, &history))
        return;
    tt_html(page, "<h2>How the search went</h2>\n<p>These plots show ");
    if (history.generations_each > 1)
        tt_html(page, "every %zu generations together", history.generations_each);
    else
        tt_html(page, "each generation");
    tt_html(page, ": the line is the median, the darker band the middle half, and the paler band "
                  "all. If fitness is still improving at the right, ");
    tt_html(page, report->experiment->callback_fitness
                      ? "resuming the search with a higher budget"
                      : "<code>termitune resume</code> with a higher <code>--budget</code>");
    tt_html(page, " goes on from there.</p>\n");
    plot_convergence(&history);
    plot_numbers(&history);
    tt_html(page, "<h3>Each parameter</h3>\n<p class=note>A band that narrows shows a parameter "
                  "that the search has settled. The dashed line is the recommended value.");
    if (report->genes > TT_PANELS_MAX)
        tt_html(page, " Only the first %d parameters are shown.", TT_PANELS_MAX);
    tt_html(page, "</p>\n<div class=grid>");
    for (size_t i = 0; i < TT_MIN(report->genes, TT_PANELS_MAX); i++)
        plot_gene(&history, i);
    tt_html(page, "</div>\n");
}
