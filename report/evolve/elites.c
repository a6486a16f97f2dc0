/* The Pareto front, or the map, of the algorithms that keep one. */
#include <math.h>

#include "report/evolve/sections.h"
#include "report/pictures.h"

enum { MOST_DOTS = 1500, MOST_LISTED = 12, MOST_PAIRED = 4, SHEET_SIDE = 6, MOST_CELLS = 256 };

static const char *objective_name(const tt_problem *problem, size_t objective)
{
    return problem->numbers[problem->objectives[objective]];
}

static void add_dots(tt_plot *plot, const tt_csv *table, const char *x, const char *y)
{
    size_t rows = tt_table_rows(table);
    for (size_t row = 0; row < rows; row += rows / MOST_DOTS + 1)
        TT_PLOT_ROW(plot, tt_cell_number(table, row, x), tt_cell_number(table, row, y));
}

static tt_axis objective_axis(const tt_tuning_report *report, size_t objective)
{
    return (tt_axis){.label = tt_page_text(
                         report->page, "%s (%s is better)",
                         objective_name(report->problem, objective),
                         report->problem->objective_signs[objective] < 0 ? "lower" : "higher")};
}

static void plot_front(const tt_tuning_report *report, size_t x, size_t y, tt_plot_width width)
{
    const char *across = objective_name(report->problem, x);
    const char *up = objective_name(report->problem, y);
    tt_plot *plot = tt_plot_start(
        report->page,
        &(tt_plot_def){.name = tt_page_text(report->page, "pareto-%zu-%zu", x + 1, y + 1),
                       .kind = TT_PLOT_DOTS,
                       .width = width,
                       .x = objective_axis(report, x),
                       .y = objective_axis(report, y)});
    tt_plot_series(plot, "runs of the search");
    add_dots(plot, report->results->evaluations, across, up);
    tt_plot_series(plot, "");
    tt_plot_series(plot, "the front");
    add_dots(plot, report->results->pareto, across, up);
    tt_plot_finish(plot, NULL);
}

static tt_shot shot_of_elite(const tt_tuning_report *report, const tt_csv *table, size_t row)
{
    return tt_shot_of_row(report->page, report->experiment, table, row, report->problem->scenarios,
                          TT_VALIDATION_SEEDS + 1);
}

/* Lists and draws members from all along the front. */
static void list_front(const tt_tuning_report *report)
{
    tt_page *page = report->page;
    const tt_csv *front = report->results->pareto;
    size_t count = TT_MIN(tt_csv_rows(front), MOST_LISTED);
    tt_shot shots[MOST_LISTED];
    tt_html(page, "<table><thead><tr><th>Row of <code>pareto.csv</code>");
    for (size_t i = 0; i < report->problem->objective_count; i++)
        tt_html(page, "<th class=n><code>%s</code>", objective_name(report->problem, i));
    tt_html(page, "<th class=n>Runs</thead>\n");
    for (size_t i = 0; i < count; i++) {
        size_t row = count > 1 ? i * (tt_csv_rows(front) - 1) / (count - 1) : 0;
        tt_html(page, "<tr><td>%zu", row + 1);
        for (size_t j = 0; j < report->problem->objective_count; j++)
            tt_html(page, "<td class=n>%g",
                    tt_cell_number(front, row, objective_name(report->problem, j)));
        tt_html(page, "<td class='n soft'>%s\n", tt_cell_text(front, row, "evaluations"));
        shots[i] = shot_of_elite(report, front, row);
        shots[i].caption = tt_page_text(page, "row %zu", row + 1);
    }
    tt_html(page, "</table>\n");
    if (tt_pictures_possible(page, report->experiment))
        tt_pictures_grid(page, shots, count, 4);
}

static void show_front(const tt_tuning_report *report)
{
    tt_page *page = report->page;
    size_t count = TT_MIN(report->problem->objective_count, MOST_PAIRED);
    tt_html(page,
            "<h2>The Pareto front</h2>\n<p>These %zu parameter sets are the best trade-offs "
            "found: no other set is as good in every objective and better in one. Each is "
            "the mean of its runs in the search. The recommendation above is only one "
            "choice; <code>pareto.csv</code> has the values of all.</p>\n",
            tt_csv_rows(report->results->pareto));
    if (report->problem->scenario_count > 1)
        tt_html(page, "<p class=note>A grey dot is a run in one scenario, while the front combines "
                      "all of them, so runs in an easy scenario can lie beyond it.</p>\n");
    tt_html(page, "<div class=grid style='--columns:%d'>", count > 2 ? 2 : 1);
    for (size_t x = 0; x < count; x++)
        for (size_t y = x + 1; y < count; y++)
            plot_front(report, x, y, count > 2 ? TT_PLOT_HALF : TT_PLOT_FULL);
    tt_html(page, "</div>\n");
    list_front(report);
}

/* One side of the map: the cells from the first to the last that is filled. */
typedef struct side {
    const char *column, *name;
    size_t first, count;
    const char *words[MOST_CELLS];
} side;

static size_t cell_of(const tt_csv *archive, size_t row, const char *column)
{
    double cell = tt_cell_number(archive, row, column);
    return (size_t)TT_CLAMP(cell, 0, MOST_CELLS - 1);
}

static void measure_side(const tt_tuning_report *report, int axis, side *side)
{
    const tt_csv *archive = report->results->archive;
    *side = (struct side){.column = axis ? "cell_y" : "cell_x",
                          .name = report->problem->numbers[report->problem->descriptors[axis]],
                          .first = MOST_CELLS};
    double sums[MOST_CELLS] = {0};
    double counts[MOST_CELLS] = {0};
    size_t last = 0;
    for (size_t row = 0; row < tt_csv_rows(archive); row++) {
        size_t cell = cell_of(archive, row, side->column);
        sums[cell] += tt_cell_number(archive, row, side->name);
        counts[cell]++;
        side->first = TT_MIN(side->first, cell);
        last = TT_MAX(last, cell);
    }
    char number[TT_NUMBER_MAX];
    for (size_t cell = side->first; cell <= last; cell++)
        side->words[side->count++] =
            counts[cell] > 0
                ? tt_page_text(report->page, "%s", tt_brief(sums[cell] / counts[cell], number))
                : "";
}

static void plot_map(const tt_tuning_report *report, const side sides[2])
{
    const tt_csv *archive = report->results->archive;
    tt_plot *plot = tt_plot_start(
        report->page,
        &(tt_plot_def){
            .name = "archive",
            .kind = TT_PLOT_HEAT,
            .width = TT_PLOT_FULL,
            .x = {sides[0].name, .words = sides[0].words, .word_count = sides[0].count},
            .y = {sides[1].name, .words = sides[1].words, .word_count = sides[1].count},
            .colour = {.label = tt_fitness_axis(report->experiment, report->problem).label}});
    tt_plot_series(plot, "");
    for (size_t row = 0; row < tt_csv_rows(archive); row++)
        TT_PLOT_ROW(plot, (double)(cell_of(archive, row, "cell_x") - sides[0].first),
                    (double)(cell_of(archive, row, "cell_y") - sides[1].first),
                    tt_cell_number(archive, row, "fitness"));
    tt_plot_finish(plot, "Rows and columns are labelled with the mean measurement of their cells. "
                         "Nothing was found for the white ones.");
}

/* A map that is too fine for the page is shown by the fittest cell of each block. */
static void draw_map(const tt_tuning_report *report, const side sides[2])
{
    tt_page *page = report->page;
    const tt_csv *archive = report->results->archive;
    size_t columns = TT_MIN(sides[0].count, SHEET_SIDE);
    size_t rows = TT_MIN(sides[1].count, SHEET_SIDE);
    if (columns == 0 || rows == 0)
        return;
    tt_shot shots[SHEET_SIDE * SHEET_SIDE] = {0};
    double fittest[SHEET_SIDE * SHEET_SIDE] = {0};
    for (size_t row = 0; row < tt_csv_rows(archive); row++) {
        size_t x = (cell_of(archive, row, "cell_x") - sides[0].first) * columns / sides[0].count;
        size_t y = (cell_of(archive, row, "cell_y") - sides[1].first) * rows / sides[1].count;
        size_t place = (rows - 1 - y) * columns + x;
        double fitness = tt_cell_number(archive, row, "fitness");
        if (shots[place].experiment && fitness <= fittest[place])
            continue;
        fittest[place] = fitness;
        shots[place] = shot_of_elite(report, archive, row);
        shots[place].caption = tt_page_text(page, "%.3g, %.3g\nfitness %.2f",
                                            tt_cell_number(archive, row, sides[0].name),
                                            tt_cell_number(archive, row, sides[1].name), fitness);
    }
    tt_html(page,
            "<h3>The structures on the map</h3>\n<p class=note>One run of the fittest set in "
            "each part of the map, with its <code>%s</code> (growing to the right) and its "
            "<code>%s</code> (growing upwards).</p>\n",
            sides[0].name, sides[1].name);
    tt_pictures_grid(page, shots, rows * columns, columns);
}

static void show_map(const tt_tuning_report *report)
{
    side sides[2];
    measure_side(report, 0, &sides[0]);
    measure_side(report, 1, &sides[1]);
    tt_html(report->page,
            "<h2>The map of what is possible</h2>\n<p>The search sorted its results "
            "into cells by two measurements and kept the fittest parameter set of "
            "each. It filled %zu cells; <code>archive.csv</code> has their values."
            "</p>\n",
            tt_csv_rows(report->results->archive));
    plot_map(report, sides);
    if (tt_pictures_possible(report->page, report->experiment))
        draw_map(report, sides);
}

void tt_report_elites(const tt_tuning_report *report)
{
    if (report->results->pareto)
        show_front(report);
    if (report->results->archive)
        show_map(report);
}
