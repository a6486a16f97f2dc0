#include "report/sweep/effects.h"

#include <math.h>

#include "common/digits.h"
#include "report/pictures.h"
#include "report/sweep/levels.h"
#include "termitune/fitness/fitness.h"

enum {
    MOST_KEYS = 24,
    MOST_PAIRED = 4,
    MOST_LINES = 6,
    MOST_DOTS = 400,
    SHEET_SIDE = 6,
    SHEET_SETS = 20
};

/* The sets at one level of a key, and at one of a second unless that is NULL. */
typedef struct selection {
    const tt_levels *first, *second;
    int level, second_level;
} selection;

static bool selected(const selection *selection, size_t set)
{
    return selection->first->of_set[set] == selection->level &&
           (!selection->second || selection->second->of_set[set] == selection->second_level);
}

typedef struct effects {
    const tt_sweep_results *results;
    tt_page *page;
    tt_axis fitness;
    size_t column;    /* which of the problem's numbers the results are of */
    tt_values sorted; /* its runs */
    double unit;      /* of a fitness */
    tt_levels *varied[TT_GENES_MAX];
    size_t count;
    double *room; /* for a number of each set, or of each seed */
} effects;

/* Every level of a grid has the same values of the other keys, so only the seeds are chance. In
 * other designs the sets are chance too, and are the unit wherever a level has several. */
static tt_estimate mean_of(const effects *effects, const selection *selection)
{
    const tt_sweep_results *results = effects->results;
    size_t seeds = results->sweep->seeds;
    size_t count = 0;
    for (size_t set = 0; set < results->means.count; set++)
        if (selected(selection, set) && isfinite(results->means.items[set]))
            effects->room[count++] = results->means.items[set];
    if (results->sweep->kind == TT_SWEEP_GRID || count == 1) {
        count = 0;
        for (size_t seed = 0; seed < seeds; seed++) {
            double sum = 0;
            double runs = 0;
            for (size_t set = 0; set < results->means.count; set++) {
                double fitness = results->runs.items[set * seeds + seed];
                sum += selected(selection, set) && isfinite(fitness) ? fitness : 0;
                runs += selected(selection, set) && isfinite(fitness);
            }
            if (runs > 0)
                effects->room[count++] = sum / runs;
        }
    }
    return tt_measurement_within(results->sweep->experiment, effects->sorted, effects->column,
                                 tt_estimate_mean(effects->room, count));
}

static double spread_of(const effects *effects, const tt_levels *levels)
{
    double least = NAN;
    double most = NAN;
    for (int level = 0; level < (int)levels->count; level++) {
        double mean = mean_of(effects, &(selection){levels, .level = level}).value;
        least = fmin(least, mean);
        most = fmax(most, mean);
    }
    return most - least;
}

/* A grid keeps the user's order; otherwise the keys that matter most come first. */
static bool find_varied(effects *effects)
{
    double spreads[TT_GENES_MAX];
    for (size_t key = 0; key < effects->results->sweep->keys; key++) {
        tt_levels *levels = tt_levels_make(effects->page, effects->results, key);
        if (!levels)
            return false;
        if (levels->count < 2)
            continue;
        double spread =
            effects->results->sweep->kind == TT_SWEEP_GRID ? 0 : spread_of(effects, levels);
        size_t place = effects->count++;
        for (; place > 0 && spreads[place - 1] < spread; place--) {
            spreads[place] = spreads[place - 1];
            effects->varied[place] = effects->varied[place - 1];
        }
        spreads[place] = spread;
        effects->varied[place] = levels;
    }
    return true;
}

static const char *key_of(const effects *effects, const tt_levels *levels)
{
    return tt_sweep_key(effects->results->sweep, levels->key);
}

static void add_line(const effects *effects, selection selection, tt_plot *plot)
{
    for (; selection.level < (int)selection.first->count; selection.level++) {
        tt_estimate mean = mean_of(effects, &selection);
        TT_PLOT_ROW(plot, selection.first->positions[selection.level], mean.value, mean.low,
                    mean.high);
    }
}

static void plot_key(const effects *effects, const tt_levels *levels)
{
    tt_values means = effects->results->means;
    tt_plot *plot = tt_plot_start(
        effects->page,
        &(tt_plot_def){.name = tt_page_text(effects->page, "effect-%s", key_of(effects, levels)),
                       .kind = TT_PLOT_EFFECT,
                       .width = effects->count > 1 ? TT_PLOT_HALF : TT_PLOT_FULL,
                       .x = levels->axis,
                       .y = effects->fitness});
    tt_plot_series(plot, "");
    /* A stride that is odd does not fall in step with a grid or a Sobol sequence. */
    for (size_t set = 0; set < means.count; set += means.count / MOST_DOTS | 1) {
        tt_standing standing = effects->results->standings[set];
        if (means.count > levels->count || !tt_standing_is_sound(standing))
            tt_plot_standing(plot, standing, levels->values[set], means.items[set]);
    }
    tt_plot_limits(plot, 'y', effects->results->sweep->problem, "fitness");
    tt_plot_series(plot, "");
    add_line(effects, (selection){.first = levels}, plot);
    tt_plot_finish(plot, NULL);
}

/* With one key there is room to show every score and detail that it changes. */
static void show_numbers(const effects *of_fitness)
{
    tt_page *page = of_fitness->page;
    const tt_sweep *sweep = of_fitness->results->sweep;
    size_t shown = 0;
    for (size_t i = 1; i < sweep->problem->number_count && shown < MOST_KEYS; i++) {
        const char *name = sweep->problem->numbers[i];
        tt_sweep_results column = tt_sweep_column(of_fitness->results, name);
        effects effects = *of_fitness;
        effects.results = &column;
        effects.column = i;
        effects.sorted = tt_values_sorted(&page->scratch, column.runs);
        effects.fitness =
            (tt_axis){tt_with_unit(page, "value",
                                   sweep->experiment->external
                                       ? ""
                                       : tt_fitness_column(sweep->experiment->config, i).unit),
                      .log = false};
        if (!(spread_of(&effects, effects.varied[0]) > 0))
            continue;
        if (shown++ == 0)
            tt_html(page, "<h3>The scores and measurements that it changes</h3>\n<div class=grid>");
        tt_plot *plot =
            tt_plot_start(page, &(tt_plot_def){.name = tt_page_text(page, "score-%s", name),
                                               .title = name,
                                               .kind = TT_PLOT_EFFECT,
                                               .width = TT_PLOT_THIRD,
                                               .x = effects.varied[0]->axis,
                                               .y = effects.fitness});
        tt_plot_series(plot, "");
        tt_plot_series(plot, "");
        add_line(&effects, (selection){.first = effects.varied[0]}, plot);
        tt_plot_limits(plot, 'y', sweep->problem, name);
        tt_plot_finish(plot, NULL);
    }
    if (shown)
        tt_html(page, "</div>\n");
}

static void mark_flaws(const effects *effects, selection selection, tt_plot *plot)
{
    for (; selection.level < (int)selection.first->count; selection.level++) {
        tt_standing all = {0};
        for (size_t set = 0; set < effects->results->means.count; set++) {
            all.failures +=
                selected(&selection, set) ? effects->results->standings[set].failures : 0;
            all.violation +=
                selected(&selection, set) ? effects->results->standings[set].violation : 0;
        }
        if (all.failures || all.violation > 0)
            tt_plot_standing(plot, all, selection.first->positions[selection.level],
                             mean_of(effects, &selection).value);
    }
}

static void plot_lines(const effects *effects, const tt_levels *across, const tt_levels *lines)
{
    tt_page *page = effects->page;
    tt_plot *plot = tt_plot_start(page, &(tt_plot_def){.name = "lines",
                                                       .kind = TT_PLOT_LINES,
                                                       .width = TT_PLOT_FULL,
                                                       .x = across->axis,
                                                       .y = effects->fitness});
    for (int level = 0; level < (int)lines->count; level++) {
        tt_plot_series(plot, lines->words[level]);
        add_line(effects, (selection){across, lines, 0, level}, plot);
        mark_flaws(effects, (selection){across, lines, 0, level}, plot);
    }
    tt_plot_finish(plot, tt_page_text(page, "A line for each value of %s.", lines->axis.label));
}

static void plot_heat(const effects *effects, const tt_levels *x, const tt_levels *y)
{
    tt_page *page = effects->page;
    tt_values means = effects->results->means;
    enum { SUM, SETS, FAILING, BREAKING, TALLIES };
    double(*cells)[TALLIES] = tt_page_scratch(page, x->count * y->count, sizeof *cells);
    for (size_t set = 0; cells && set < means.count; set++) {
        if (x->of_set[set] < 0 || y->of_set[set] < 0)
            continue;
        double *cell = cells[(size_t)y->of_set[set] * x->count + (size_t)x->of_set[set]];
        cell[SUM] += isfinite(means.items[set]) ? means.items[set] : 0;
        cell[SETS] += isfinite(means.items[set]) ? 1 : 0;
        cell[FAILING] += effects->results->standings[set].failures > 0;
        cell[BREAKING] += effects->results->standings[set].violation > 0;
    }
    tt_plot *plot = tt_plot_start(
        page, &(tt_plot_def){.name = tt_page_text(page, "heat-%zu-%zu", x->key + 1, y->key + 1),
                             .kind = TT_PLOT_HEAT,
                             .width = effects->count > 2 ? TT_PLOT_HALF : TT_PLOT_FULL,
                             .x = tt_levels_as_words(x),
                             .y = tt_levels_as_words(y),
                             .colour = {.label = effects->fitness.label}});
    tt_plot_series(plot, "");
    for (size_t row = 0, i = 0; cells && row < y->count; row++)
        for (size_t column = 0; column < x->count; column++, i++) {
            if (cells[i][SETS] > 0)
                TT_PLOT_ROW(plot, (double)column, (double)row, cells[i][SUM] / cells[i][SETS]);
            if (cells[i][FAILING] > 0)
                tt_plot_failure(plot, (double)column, (double)row);
            if (cells[i][BREAKING] > 0)
                tt_plot_breach(plot, (double)column, (double)row);
        }
    tt_plot_finish(plot, NULL);
}

static void show_keys(const effects *effects)
{
    tt_page *page = effects->page;
    bool grid = effects->results->sweep->kind == TT_SWEEP_GRID;
    tt_html(page,
            "<h2>The effect of each parameter</h2>\n<p>The line is the mean fitness at each "
            "value%s, with its 95%% interval %s.%s%s</p>\n",
            grid ? "" : " or group of neighbouring values",
            !grid                                ? "where there are several runs"
            : effects->results->sweep->seeds > 1 ? "over the seeds"
                                                 : "if there are several seeds",
            effects->count > 1 ? " It is averaged over the other parameters, and the grey dots are "
                                 "single parameter sets."
                               : "",
            effects->count > MOST_KEYS ? " Only the parameters with the largest effect are shown."
                                       : "");
    tt_flaws flaws = tt_sweep_flaws(effects->results);
    if (flaws.failed || flaws.breaking)
        tt_html(page, "<p class=note>%s%s%s</p>\n",
                flaws.failed ? "The means leave out the runs that failed. " : "",
                flaws.breaking ? "The means include the sets that break a limit." : "",
                tt_flaws_legend(page, flaws));
    tt_html(page, "<div class=grid style='--columns:%d'>", effects->count > 1 ? 2 : 1);
    for (size_t i = 0; i < TT_MIN(effects->count, MOST_KEYS); i++)
        plot_key(effects, effects->varied[i]);
    tt_html(page, "</div>\n");
}

static void show_pairs(const effects *effects)
{
    tt_page *page = effects->page;
    size_t count = TT_MIN(effects->count, MOST_PAIRED);
    tt_levels *const *varied = effects->varied;
    tt_flaws flaws = tt_sweep_flaws(effects->results);
    tt_html(page,
            "<h2>Two parameters at a time</h2>\n<p>A cell of a map is the mean fitness of the "
            "sets that fall in it; white cells have none.%s%s%s</p>\n",
            flaws.failed ? " A cross marks a cell in which a run failed." : "",
            flaws.breaking ? " A triangle marks a cell with a set that breaks a limit." : "",
            count < effects->count ? " Only the first four parameters above are paired." : "");
    tt_html(page, "<div class=grid style='--columns:%d'>", count > 2 ? 2 : 1);
    for (size_t x = 0; x < count; x++)
        for (size_t y = x + 1; y < count; y++)
            plot_heat(effects, varied[x], varied[y]);
    tt_html(page, "</div>\n");
    size_t fewer = varied[1]->count <= varied[0]->count;
    if (count == 2 && !varied[fewer]->binned && varied[fewer]->count <= MOST_LINES)
        plot_lines(effects, varied[!fewer], varied[fewer]);
}

static tt_shot shot_of_set(const effects *effects, size_t set, const char *title)
{
    const tt_sweep *sweep = effects->results->sweep;
    const char *flaws = tt_standing_words(effects->page, effects->results->standings[set]);
    tt_shot shot = tt_shot_of_row(effects->page, sweep->experiment, sweep->design, set,
                                  sweep->problem->scenarios, sweep->first_seed);
    shot.caption =
        tt_page_text(effects->page, "%s\nfitness %s%s%s", title,
                     tt_fine(effects->page, effects->results->means.items[set], effects->unit),
                     *flaws ? "\n" : "", flaws);
    return shot;
}

/* Place `index` of `shown`, spread evenly over `count`. */
static size_t spaced(size_t index, size_t shown, size_t count)
{
    return shown > 1 ? index * (count - 1) / (shown - 1) : 0;
}

static void draw_grid(const effects *effects)
{
    const tt_levels *x = effects->varied[0];
    const tt_levels *y = effects->count > 1 ? effects->varied[1] : NULL;
    size_t columns = TT_MIN(x->count, y ? SHEET_SIDE : SHEET_SETS);
    size_t rows = y ? TT_MIN(y->count, SHEET_SIDE) : 1;
    tt_shot shots[SHEET_SIDE * SHEET_SIDE] = {0};
    for (size_t i = 0; i < rows * columns; i++) {
        selection cell = {x, y, (int)spaced(i % columns, columns, x->count),
                          y ? (int)spaced(rows - 1 - i / columns, rows, y->count) : 0};
        size_t set = 0;
        while (set < effects->results->means.count && !selected(&cell, set))
            set++;
        if (set < effects->results->means.count)
            shots[i] =
                shot_of_set(effects, set,
                            tt_page_text(effects->page, "%s%s%s", x->words[cell.level],
                                         y ? ", " : "", y ? y->words[cell.second_level] : ""));
    }
    tt_html(effects->page, "Below each are its <code>%s</code>", key_of(effects, x));
    if (y)
        tt_html(effects->page, ", its <code>%s</code>", key_of(effects, y));
    tt_html(effects->page, " and its mean fitness.</p>\n");
    tt_pictures_legend(effects->page, effects->results->sweep->experiment);
    tt_pictures_grid(effects->page, shots, rows * columns, y ? columns : TT_CLAMP(columns, 3, 4));
}

static void draw_ranked(const effects *effects)
{
    size_t count = 0;
    const size_t *order = tt_sweep_ranking(effects->results, &count);
    size_t shown = TT_MIN(count, SHEET_SETS);
    tt_shot shots[SHEET_SETS];
    for (size_t i = 0; i < shown; i++) {
        /* Most sets of a wide sample build nothing, so the good end gets more of the pictures. */
        size_t set = order[i + (count - shown) * i * i * i /
                                   TT_MAX((shown - 1) * (shown - 1) * (shown - 1), 1)];
        shots[i] = shot_of_set(effects, set, tt_page_text(effects->page, "set %zu", set));
    }
    tt_html(effects->page, "They run from the best to the worst; a set's number is its <code>id"
                           "</code> in <code>design.csv</code>.</p>\n");
    tt_pictures_legend(effects->page, effects->results->sweep->experiment);
    tt_pictures_grid(effects->page, shots, shown, 4);
}

tt_flaws tt_sweep_flaws(const tt_sweep_results *results)
{
    tt_flaws flaws = {0};
    for (size_t set = 0; set < results->means.count; set++) {
        tt_standing standing = results->standings[set];
        tt_runs runs = tt_sweep_runs(results, set);
        if (standing.failures && tt_flaws_of_runs(runs).failed)
            flaws.failed++;
        else
            flaws.breaking += !tt_standing_is_sound(standing);
    }
    return flaws;
}

double tt_sweep_fitness_unit(const tt_sweep_results *results)
{
    tt_values sorted = tt_values_sorted(results->scratch, results->means);
    return tt_unit_between(tt_quantile(sorted.items, sorted.count, 0),
                           tt_quantile(sorted.items, sorted.count, 1), NAN) /
           5;
}

void tt_sweep_limits(tt_page *page, const tt_sweep_results *results)
{
    const tt_sweep *sweep = results->sweep;
    const tt_problem *problem = sweep->problem;
    if (problem->limit_count)
        tt_html(page, "<h2>The limits</h2>\n");
    for (const tt_limit *limit = problem->limits; limit < problem->limits + problem->limit_count;
         limit++) {
        const char *column = problem->numbers[limit->number];
        tt_plot *plot =
            tt_plot_start(page, &(tt_plot_def){.name = tt_page_text(page, "limit-%s", limit->name),
                                               .kind = TT_PLOT_EFFECT,
                                               .width = TT_PLOT_FULL,
                                               .x = {.label = column},
                                               .y = tt_fitness_axis(sweep->experiment, problem)});
        tt_plot_series(plot, "a parameter set");
        for (size_t set = 0; set < results->means.count;
             set += results->means.count / MOST_DOTS | 1) {
            tt_runs runs = tt_sweep_runs(results, set);
            tt_plot_standing(plot, results->standings[set],
                             tt_runs_limited(runs, limit, &(double){0}), results->means.items[set]);
        }
        tt_plot_series(plot, "");
        tt_plot_limits(plot, 'x', problem, column);
        tt_plot_finish(plot, tt_page_text(page, "The red line is the limit %s: %s.", limit->name,
                                          tt_limit_words(&page->scratch, problem, limit)));
    }
}

void tt_sweep_effects(tt_page *page, const tt_sweep_results *results)
{
    const tt_sweep *sweep = results->sweep;
    effects effects = {
        .results = results,
        .page = page,
        .fitness = tt_fitness_axis(sweep->experiment, sweep->problem),
        .unit = tt_sweep_fitness_unit(results),
        .room = tt_page_scratch(page, TT_MAX(sweep->sets, sweep->seeds), sizeof(double))};
    if (!effects.room || !find_varied(&effects))
        return;
    if (effects.count > 0)
        show_keys(&effects);
    if (effects.count == 1)
        show_numbers(&effects);
    if (effects.count > 1)
        show_pairs(&effects);
    if (!tt_pictures_possible(page, sweep->experiment))
        return;
    tt_html(page,
            "<h2>The structures</h2>\n<p>Parameter sets of the sweep at their last step, on "
            "seed %d. ",
            (int)sweep->first_seed);
    if (sweep->kind == TT_SWEEP_GRID && (effects.count == 1 || effects.count == 2))
        draw_grid(&effects);
    else
        draw_ranked(&effects);
}
