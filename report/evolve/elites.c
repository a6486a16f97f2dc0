/* The Pareto front, or the map, of the algorithms that keep one. */
#include <math.h>
#include <string.h>

#include "common/digits.h"
#include "report/evolve/sections.h"
#include "report/pictures.h"

enum { MOST_DOTS = 1500, MOST_LISTED = 12, MOST_PAIRED = 4, SHEET_SIDE = 6, MOST_CELLS = 256 };
enum { MOST_KEYS = 8, MOST_RUNS = 256 };

static const char *objective_name(const tt_problem *problem, size_t objective)
{
    return problem->numbers[problem->objectives[objective]];
}

/* A member's table need not have the limited columns, so this looks up its runs. */
static bool breaks_limit(const tt_tuning_report *report, const tt_csv *table, size_t row)
{
    tt_runs runs = tt_runs_all(report->problem, report->results->evaluations);
    size_t places[MOST_RUNS], count = 0, columns[TT_GENES_MAX] = {0};
    const char *texts[TT_GENES_MAX];
    if (runs.count == 0 || report->problem->limit_count == 0)
        return false;
    for (size_t i = 0; i < report->genes; i++) {
        texts[i] = tt_cell_text(table, row, tt_space_gene(report->space, i)->key);
        tt_csv_find(runs.table, tt_space_gene(report->space, i)->key, &columns[i]);
    }
    for (size_t run = 0; run < runs.count && count < MOST_RUNS; run++) {
        size_t same = 0, first = run * report->problem->scenario_count;
        while (same < report->genes &&
               strcmp(tt_csv_text(runs.table, first, columns[same]), texts[same]) == 0)
            same++;
        if (same == report->genes)
            places[count++] = run;
    }
    return tt_runs_standing((tt_runs){runs.problem, runs.table, .count = count, .places = places})
               .violation > 0;
}

static void add_runs(const tt_tuning_report *report, tt_plot *plot, const char *x, const char *y)
{
    const tt_csv *table = report->results->evaluations;
    tt_problem by_row = *report->problem;
    by_row.scenario_count = 1;
    size_t rows = tt_table_rows(table);
    for (size_t row = 0; row < rows; row += rows / MOST_DOTS + 1)
        tt_plot_standing(plot, tt_run_standing(&by_row, table, row), tt_cell_number(table, row, x),
                         tt_cell_number(table, row, y));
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
    add_runs(report, plot, across, up);
    tt_plot_series(plot, "");
    tt_plot_series(plot, "the front");
    const tt_csv *front = report->results->pareto;
    for (size_t row = 0; row < tt_csv_rows(front); row += tt_csv_rows(front) / MOST_DOTS + 1)
        TT_PLOT_ROW(plot, tt_cell_number(front, row, across), tt_cell_number(front, row, up));
    tt_plot_limits(plot, 'x', report->problem, across);
    tt_plot_limits(plot, 'y', report->problem, up);
    tt_plot_finish(plot, NULL);
}

static tt_shot shot_of_elite(const tt_tuning_report *report, const tt_csv *table, size_t row)
{
    return tt_shot_of_row(report->page, report->experiment, table, row, report->problem->scenarios,
                          TT_VALIDATION_SEEDS + 1);
}

/* The last digit that tells a column's values apart. */
static double unit_of_column(const tt_csv *table, const char *name)
{
    double least = NAN, most = NAN;
    for (size_t row = 0; row < tt_csv_rows(table); row++) {
        least = fmin(least, tt_cell_number(table, row, name));
        most = fmax(most, tt_cell_number(table, row, name));
    }
    return tt_unit_between(least, most, NAN) / 25;
}

static const char *cell_text(tt_page *page, const tt_csv *table, size_t row, const char *name)
{
    double value = tt_cell_number(table, row, name);
    return isnan(value) ? tt_cell_text(table, row, name)
                        : tt_fine(page, value, unit_of_column(table, name));
}

static void show_command(const tt_tuning_report *report, const tt_csv *table, size_t row)
{
    tt_page *page = report->page;
    tt_html(page, "<pre>termitune run experiment.ini --seed %d", TT_VALIDATION_SEEDS + 1);
    if (*report->problem->scenarios[0].name)
        tt_html(page, " --scenario %s", report->problem->scenarios[0].name);
    for (size_t i = 0; i < report->genes; i++) {
        const char *key = tt_space_gene(report->space, i)->key;
        if (!*tt_cell_text(table, row, key))
            continue;
        tt_html(page, " --set ");
        tt_html_shell_word(page, tt_page_text(page, "%s%s=%s",
                                              report->experiment->external ? "values." : "", key,
                                              tt_cell_text(table, row, key)));
    }
    tt_html(page, "</pre>\n");
}

static void show_commands(const tt_tuning_report *report, const tt_csv *table, const char *file,
                          const size_t *rows, size_t count)
{
    tt_page *page = report->page;
    tt_html(
        page, "<p>In the folder of this report, this runs row %zu again on an unseen seed%s:</p>\n",
        rows[0] + 1,
        report->experiment->callback_fitness ? ", without the function that gave its fitness" : "");
    show_command(report, table, rows[0]);
    tt_html(page, "<details><summary>The commands for the other rows</summary>\n");
    for (size_t i = 1; i < count; i++) {
        tt_html(page, "<p class=note>Row %zu</p>", rows[i] + 1);
        show_command(report, table, rows[i]);
    }
    tt_html(page, "</details>\n<p class=note>Rows count from the first below the header.");
    if (!report->experiment->callback_fitness)
        tt_html(page,
                " <code>termitune sweep experiment.ini --design %s --seeds 1-10</code> measures "
                "all of them.",
                file);
    tt_html(page, "</p>\n");
}

/* Some rows of pareto.csv or archive.csv, and how to run each again. */
static void list_members(const tt_tuning_report *report, const tt_csv *table, const char *file,
                         const size_t *rows, size_t count)
{
    tt_page *page = report->page;
    size_t first = 0, genes = tt_csv_columns(table) - report->genes;
    size_t end = genes + TT_MIN(report->genes, MOST_KEYS);
    tt_csv_find(table, "fitness", &first);
    tt_html(page, "<table class=members><thead><tr><th>Row of <code>%s</code>", file);
    for (size_t column = first; column < end; column++) {
        const char *name = tt_csv_name(table, column), *dot = strrchr(name, '.');
        tt_html(page, "<th class=n><small>%s</small><code>%s</code>",
                dot ? tt_page_text(page, "%.*s", (int)(dot + 1 - name), name) : "",
                dot ? dot + 1 : name);
    }
    tt_html(page, "</thead>\n");
    for (size_t i = 0; i < count; i++) {
        tt_html(page, "<tr><td>%zu", rows[i] + 1);
        if (breaks_limit(report, table, rows[i]))
            tt_html(page, "<small>breaks a limit</small>");
        for (size_t column = first; column < end; column++)
            tt_html(page, "<td class=n>%s",
                    cell_text(page, table, rows[i], tt_csv_name(table, column)));
        tt_html(page, "\n");
    }
    tt_html(page, "</table>\n");
    if (report->genes > MOST_KEYS)
        tt_html(page,
                "<p class=note>The table has the first %d parameters, and the commands all.</p>\n",
                MOST_KEYS);
    show_commands(report, table, file, rows, count);
}

/* Lists and draws members from all along the front. */
static void list_front(const tt_tuning_report *report)
{
    tt_page *page = report->page;
    const tt_csv *front = report->results->pareto;
    size_t count = TT_MIN(tt_csv_rows(front), MOST_LISTED);
    size_t rows[MOST_LISTED] = {0};
    tt_shot shots[MOST_LISTED];
    for (size_t i = 0; i < count; i++) {
        rows[i] = count > 1 ? i * (tt_csv_rows(front) - 1) / (count - 1) : 0;
        shots[i] = shot_of_elite(report, front, rows[i]);
        shots[i].caption = tt_page_text(page, "row %zu\nfitness %s", rows[i] + 1,
                                        cell_text(page, front, rows[i], "fitness"));
    }
    list_members(report, front, "pareto.csv", rows, count);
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
    double unit = unit_of_column(archive, side->name);
    for (size_t cell = side->first; cell <= last; cell++)
        side->words[side->count++] =
            counts[cell] > 0 ? tt_fine(report->page, sums[cell] / counts[cell], unit) : "";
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
    tt_flaws flaws = {0};
    for (size_t row = 0; row < tt_csv_rows(archive); row++) {
        if (!breaks_limit(report, archive, row))
            continue;
        flaws.breaking++;
        tt_plot_breach(plot, (double)(cell_of(archive, row, "cell_x") - sides[0].first),
                       (double)(cell_of(archive, row, "cell_y") - sides[1].first));
    }
    tt_plot_finish(
        plot,
        tt_page_text(report->page,
                     "Rows and columns are labelled with the mean measurement of their cells. "
                     "Nothing was found for the white ones.%s",
                     tt_flaws_legend(report->page, flaws)));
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
    tt_standing fittest[SHEET_SIDE * SHEET_SIDE] = {0};
    size_t shown[SHEET_SIDE * SHEET_SIDE] = {0}, count = 0;
    for (size_t row = 0; row < tt_csv_rows(archive); row++) {
        size_t x = (cell_of(archive, row, "cell_x") - sides[0].first) * columns / sides[0].count;
        size_t y = (cell_of(archive, row, "cell_y") - sides[1].first) * rows / sides[1].count;
        size_t place = (rows - 1 - y) * columns + x;
        tt_standing standing = {1, 0, breaks_limit(report, archive, row),
                                tt_cell_number(archive, row, "fitness")};
        if (tt_standing_compare(report->problem, standing, fittest[place]) < 0) {
            fittest[place] = standing;
            shown[place] = row;
        }
    }
    for (size_t place = 0; place < rows * columns; place++) {
        if (!fittest[place].runs)
            continue;
        size_t row = shown[count++] = shown[place];
        shots[place] = shot_of_elite(report, archive, row);
        shots[place].caption = tt_page_text(page, "row %zu: %s, %s\nfitness %s\n%s", row + 1,
                                            cell_text(page, archive, row, sides[0].name),
                                            cell_text(page, archive, row, sides[1].name),
                                            cell_text(page, archive, row, "fitness"),
                                            tt_standing_words(page, fittest[place]));
    }
    if (tt_pictures_possible(page, report->experiment)) {
        tt_html(
            page,
            "<h3>The structures on the map</h3>\n<p class=note>One run of the fittest set in "
            "each part of the map, with its row, its <code>%s</code> (growing to the right) and "
            "its <code>%s</code> (growing upwards).</p>\n",
            sides[0].name, sides[1].name);
        tt_pictures_grid(page, shots, rows * columns, columns);
    }
    tt_html(page, "<h3>The fittest set in each part of the map</h3>\n");
    list_members(report, archive, "archive.csv", shown, count);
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
    draw_map(report, sides);
}

void tt_report_elites(const tt_tuning_report *report)
{
    if (report->results->pareto)
        show_front(report);
    if (report->results->archive)
        show_map(report);
}
