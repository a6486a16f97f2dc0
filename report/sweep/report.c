#include <math.h>
#include <stdlib.h>

#include "common/digits.h"
#include "report/facts.h"
#include "report/kind.h"
#include "report/senses.h"
#include "report/sweep/effects.h"
#include "report/sweep/levels.h"

enum { MOST_SETS = 10, MOST_COLUMNS = 5, MOST_PLOTTED = 20 };

static const char *value_text(tt_page *page, const tt_sweep *sweep, size_t set, size_t key)
{
    const char *text = tt_sweep_cell(sweep, set, key);
    double value = 0;
    if (tt_brief_text(page, text) == text || !tt_number_parse(text, &value))
        return text;
    return tt_fine(page, value, tt_sweep_key_unit(sweep, key));
}

/* The last digit that tells the listed sets apart. */
static double unit_of_best(const tt_sweep_results *results, const size_t *order, size_t count)
{
    double unit = tt_sweep_fitness_unit(results);
    for (size_t i = 1; i < TT_MIN(count, MOST_SETS); i++) {
        double gap = 4 * tt_unit_between(results->means.items[order[i - 1]],
                                         results->means.items[order[i]], NAN);
        tt_estimate mean = tt_sweep_fitness(results, order[i]);
        /* A gap well within the interval is only chance. */
        unit = fmin(unit, mean.high - mean.low > gap ? NAN : gap);
    }
    return unit;
}

static void tell_flaws(tt_page *page, const tt_sweep_results *results, tt_standing best)
{
    const tt_problem *problem = results->sweep->problem;
    const char *flaws = tt_flaws_words(page, tt_sweep_flaws(results));
    if (!*flaws && !problem->limit_count)
        return;
    tt_html(page, "<p>");
    if (problem->limit_count) {
        tt_html(page, best.violation > 0 ? "It <b>does not keep</b> " : "It keeps ");
        tt_html_limits(page, problem);
        tt_html(page, ". ");
    }
    if (*flaws)
        tt_html(page, "Of the %zu sets, %s; such sets rank last.", results->means.count, flaws);
    tt_html(page, "</p>\n");
}

static void tell_best(tt_page *page, const tt_sweep_results *results, const size_t *order,
                      size_t count)
{
    const tt_sweep *sweep = results->sweep;
    tt_estimate best = tt_sweep_fitness(results, order[0]);
    tt_standing standing = results->standings[order[0]];
    double unit = tt_unit_of(best, unit_of_best(results, order, count));
    tt_html(page, "<p>The best of %zu parameter sets has a <b>fitness of %s</b>",
            results->means.count, tt_fine(page, best.value, unit));
    if (!isnan(best.low))
        tt_html(page, " (the mean of %zu seeds; %s)", standing.runs - standing.failures,
                tt_interval_words(&page->scratch, best, unit));
    for (size_t key = 0, told = 0; sweep->keys <= MOST_COLUMNS && key < sweep->keys; key++)
        if (*tt_sweep_cell(sweep, order[0], key))
            tt_html(page, "%s<code>%s</code>&nbsp;=&nbsp;<b>%s</b>", told++ ? ", " : " at ",
                    tt_sweep_key(sweep, key), value_text(page, sweep, order[0], key));
    if (standing.failures)
        tt_html(page, ", but <b>failed on %zu of its %zu seeds</b>", standing.failures,
                standing.runs);
    size_t sound = 0;
    while (sound < count && tt_standing_is_sound(results->standings[order[sound]]))
        sound++;
    if (sound > 1)
        tt_html(page, ". %s middle set has %s and the worst %s",
                sound < results->means.count
                    ? tt_page_text(page, "Of the %zu without a flaw, the", sound)
                    : "The",
                tt_fine(page, results->means.items[order[sound / 2]], unit),
                tt_fine(page, results->means.items[order[sound - 1]], unit));
    tt_html(page, ".%s</p>\n", sweep->problem->sign < 0 ? " Lower fitness is better." : "");
    tell_flaws(page, results, standing);
    tt_html(page,
            "<p class=note>The best of many is partly luck: run it on other seeds before you "
            "quote its fitness.%s</p>\n",
            sweep->seeds > 1 ? "" : " Each set ran on one seed only; --seeds 1-5 would give five.");
}

static int by_total(const void *a, const void *b)
{
    const tt_sobol_index *first = *(const tt_sobol_index *const *)a;
    const tt_sobol_index *second = *(const tt_sobol_index *const *)b;
    if (first->total.value != second->total.value)
        return first->total.value < second->total.value ? 1 : -1;
    return (first > second) - (first < second);
}

typedef struct sensitivity {
    tt_sweep_indices indices;
    const tt_sobol_index *order[TT_GENES_MAX]; /* by falling total */
} sensitivity;

static bool measure_sensitivity(const tt_sweep_results *results, sensitivity *found)
{
    if (results->sweep->kind != TT_SWEEP_SENSITIVITY)
        return false;
    found->indices = tt_sweep_indices_find(results);
    if (!found->indices.items || isnan(found->indices.items[0].total.value))
        return false;
    for (size_t key = 0; key < results->sweep->keys; key++)
        found->order[key] = &found->indices.items[key];
    qsort(found->order, results->sweep->keys, sizeof *found->order, by_total);
    return true;
}

static const char *key_at(const tt_sweep *sweep, const sensitivity *found, size_t rank)
{
    return tt_sweep_key(sweep, (size_t)(found->order[rank] - found->indices.items));
}

static void tell_sensitivity(tt_page *page, const tt_sweep_results *results,
                             const sensitivity *found)
{
    const tt_sobol_index *top = found->order[0];
    bool clear = results->sweep->keys == 1 || top->total.low > found->order[1]->total.high;
    tt_html(page,
            "<p><b><code>%s</code> %s</b>: alone or with others it accounts for %g%% of the "
            "variance in fitness (95%% interval %g to %g%%).",
            key_at(results->sweep, found, 0),
            clear ? "matters most" : "has the largest total index", 100 * top->total.value,
            100 * top->total.low, 100 * top->total.high);
    if (!clear)
        tt_html(page,
                " The interval of <code>%s</code> overlaps with that, so the order "
                "is not certain.",
                key_at(results->sweep, found, 1));
    if (found->indices.failing)
        tt_html(page, " Take care: %s.", tt_sweep_indices_caveat(results, &found->indices));
    tt_html(page, "</p>\n");
}

/* The share of the variance between the sets' means that their seeds alone would give. */
static double share_of_chance(tt_page *page, const tt_sweep_results *results)
{
    size_t seeds = results->sweep->seeds;
    double overall = tt_values_mean(&page->scratch, results->means).value;
    double within = 0;
    double between = 0;
    for (size_t i = 0; i < results->runs.count; i++) {
        double mean = results->means.items[i / seeds];
        if (isfinite(results->runs.items[i])) {
            within += (results->runs.items[i] - mean) * (results->runs.items[i] - mean);
            between += (mean - overall) * (mean - overall);
        }
    }
    return within / (double)(seeds - 1) / between;
}

static void plot_sensitivity(tt_page *page, const tt_sweep_results *results,
                             const sensitivity *found)
{
    const char *keys[MOST_PLOTTED];
    size_t count = TT_MIN(results->sweep->keys, MOST_PLOTTED);
    for (size_t i = 0; i < count; i++)
        keys[i] = key_at(results->sweep, found, i);
    tt_plot *plot =
        tt_plot_start(page, &(tt_plot_def){.name = "sensitivity",
                                           .kind = TT_PLOT_INTERVALS,
                                           .width = TT_PLOT_FULL,
                                           .x = {"share of the variance in fitness", .high = 1},
                                           .y = {.words = keys, .word_count = count}});
    tt_plot_series(plot, "");
    for (int total = 0; total < 2; total++) {
        tt_plot_series(plot, total ? "total" : "first order");
        for (size_t i = 0; i < count; i++) {
            tt_estimate index = total ? found->order[i]->total : found->order[i]->first_order;
            TT_PLOT_ROW(plot, index.value, (double)i, index.low, index.high);
        }
    }
    tt_plot_finish(plot, NULL);
}

static void show_sensitivity(tt_page *page, const tt_sweep_results *results,
                             const sensitivity *found)
{
    const tt_sweep *sweep = results->sweep;
    tt_html(page,
            "<h2>Which parameters matter</h2>\n<p>Sobol's indices share out the variance of "
            "fitness over the searched ranges. The <i>first-order</i> index is the share that "
            "a parameter explains alone. The <i>total</i> index adds all that it does together "
            "with others; a parameter whose total is near 0 can be fixed anywhere in its "
            "range.</p>\n");
    plot_sensitivity(page, results, found);
    tt_html(page, "<table><thead><tr><th>Parameter<th class=n>First order<th class=n>95%% interval"
                  "<th class=n>Total<th class=n>95%% interval</thead>\n");
    for (size_t i = 0; i < sweep->keys; i++) {
        tt_html(page, "<tr><td><code>%s</code>", key_at(sweep, found, i));
        tt_html_estimate_cells(page, found->order[i]->first_order);
        tt_html_estimate_cells(page, found->order[i]->total);
    }
    tt_html(page,
            "</table>\n<p class=note>These are estimates from %zu base samples, cut off at 0 and "
            "1. The "
            "intervals come from resampling the base samples (the bootstrap). %s",
            found->indices.samples - (found->indices.failure_is_worst ? 0 : found->indices.failing),
            sweep->problem->limit_count ? "They take no account of the limits. " : "");
    if (sweep->seeds > 1)
        tt_html(page,
                "Chance between seeds gives a share of %g of the variance, which may show in "
                "the total of a parameter that does nothing.</p>\n",
                share_of_chance(page, results));
    else
        tt_html(page, "If runs differ by chance, that may raise every total; with several seeds "
                      "this report says by how much.</p>\n");
}

static void limit_cells(tt_page *page, const tt_sweep_results *results, size_t set)
{
    const tt_problem *problem = results->sweep->problem;
    for (size_t i = 0; i < problem->limit_count; i++) {
        double mean =
            tt_runs_limited(tt_sweep_runs(results, set), &problem->limits[i], &(double){0});
        tt_html(page, "<td class=n>%s",
                tt_fine(page, mean, tt_limit_unit(&problem->limits[i], mean, NAN)));
    }
}

static void list_best(tt_page *page, const tt_sweep_results *results, const size_t *order,
                      size_t count)
{
    const tt_sweep *sweep = results->sweep;
    size_t columns = sweep->keys <= MOST_COLUMNS ? sweep->keys : 0;
    tt_html(page, "<h2>The best parameter sets</h2>\n<table><thead><tr><th>Set");
    for (size_t key = 0; key < columns; key++)
        tt_html(page, "<th class=n><code>%s</code>", tt_sweep_key(sweep, key));
    tt_html(page, sweep->seeds > 1 ? "<th class=n>Fitness<th class=n>95%% interval"
                                   : "<th class=n>Fitness");
    for (size_t i = 0; i < sweep->problem->limit_count; i++)
        tt_html(page, "<th class=n>%s",
                tt_limit_words(&page->scratch, sweep->problem, &sweep->problem->limits[i]));
    bool flawed = !tt_standing_is_sound(results->standings[order[TT_MIN(count, MOST_SETS) - 1]]);
    tt_html(page, flawed ? "<th>Flaws</thead>\n" : "</thead>\n");
    double unit = unit_of_best(results, order, count);
    for (size_t i = 0; i < TT_MIN(count, MOST_SETS); i++) {
        tt_html(page, "<tr><td class=soft>%d", (int)order[i]);
        for (size_t key = 0; key < columns; key++)
            tt_html(page, "<td class=n>%s", value_text(page, sweep, order[i], key));
        if (sweep->seeds > 1)
            tt_html_fine_cells(page, tt_sweep_fitness(results, order[i]), unit);
        else
            tt_html(page, "<td class=n>%s", tt_fine(page, results->means.items[order[i]], unit));
        limit_cells(page, results, order[i]);
        if (flawed)
            tt_html(page, "<td>%s", tt_standing_words(page, results->standings[order[i]]));
    }
    tt_html(page,
            "</table>\n<p class=note>A set's number is its <code>id</code> in <code>design.csv"
            "</code>, which has its exact values. <code>summary.csv</code> has every set with "
            "its scores.</p>\n");
    if (columns)
        return;
    tt_html(page, "<table><thead><tr><th>Parameter<th class=n>In set %d</thead>\n", (int)order[0]);
    for (size_t key = 0; key < sweep->keys; key++)
        tt_html(page, "<tr><td><code>%s</code><td class=n>%s\n", tt_sweep_key(sweep, key),
                value_text(page, sweep, order[0], key));
    tt_html(page, "</table>\n");
}

static void show_command(tt_page *page, const tt_sweep *sweep)
{
    tt_html(page, "<p>In the folder of this report, this repeats every evaluation:</p>\n"
                  "<pre>termitune sweep experiment.ini ");
    if (sweep->kind == TT_SWEEP_SENSITIVITY)
        tt_html(page, "--sensitivity %d", (int)(sweep->sets / (sweep->keys + 2)));
    else if (sweep->kind == TT_SWEEP_SAMPLE)
        tt_html(page, "--sample %d", (int)sweep->sets);
    else
        tt_html(page, "--design design.csv");
    tt_html(page, " --seeds %d-%d --out again</pre>\n", (int)sweep->first_seed,
            (int)(sweep->first_seed + sweep->seeds - 1));
}

static void show_facts(tt_page *page, const tt_sweep_results *results)
{
    const tt_sweep *sweep = results->sweep;
    tt_endings endings = {0};
    tt_endings_add(&endings, results->evaluations);
    tt_html(page, "<h2>Cost, and how to repeat it</h2>\n<table class=facts>\n");
    tt_facts_rows(page, sweep->folder, sweep->experiment, &endings);
    tt_html(page, "</table>\n");
    if (tt_facts_repeatable(page, sweep->experiment))
        show_command(page, sweep);
    tt_facts_terms(page, sweep->experiment, sweep->problem);
    tt_html(page, "</dl>\n");
}

static void fill_page(tt_page *page, const tt_sweep_results *results)
{
    size_t count = 0;
    const size_t *order = tt_sweep_ranking(results, &count);
    sensitivity found;
    bool indexed = measure_sensitivity(results, &found);
    tt_html(page, "<div class=answer>");
    if (indexed)
        tell_sensitivity(page, results, &found);
    else if (count && results->sweep->kind == TT_SWEEP_SENSITIVITY)
        tt_html(page, "<p>There are <b>no indices of sensitivity</b>, since fitness does not vary "
                      "among the complete samples.</p>\n");
    if (count)
        tell_best(page, results, order, count);
    else
        tt_html(page, "<p>No parameter set has a result%s.</p>\n",
                results->means.count ? ": every run failed" : " yet");
    tt_html(page, "</div>\n");
    tt_facts_unfinished(page, results->sweep->folder, "sweep");
    tt_html_nonlocal_senses(page, results->sweep->experiment, NULL, results->sweep->design);
    size_t failed = results->runs.count - tt_values_sorted(&page->scratch, results->runs).count;
    if (failed)
        tt_html(page, "<p class=warning>The means leave out failed runs: %zu of %zu.</p>\n", failed,
                results->runs.count);
    if (indexed)
        show_sensitivity(page, results, &found);
    if (count) {
        tt_sweep_effects(page, results);
        tt_sweep_limits(page, results);
        list_best(page, results, order, count);
    }
    show_facts(page, results);
}

static tt_status write_page(const tt_sweep *sweep, const tt_report_options *options,
                            tt_error *error)
{
    tt_page page;
    TT_TRY(tt_page_open(&page, tt_folder_path(sweep->folder), options,
                        sweep->kind == TT_SWEEP_SENSITIVITY ? "Sensitivity" : "Sweep",
                        sweep->experiment->name, error));
    tt_sweep_results results;
    if (tt_sweep_read(&page.scratch, sweep, &results))
        fill_page(&page, &results);
    tt_csv_destroy(results.evaluations);
    return tt_page_close(&page, error);
}

static tt_status write_report(const char *folder, const tt_report_options *options, tt_error *error)
{
    tt_sweep sweep = {0};
    TT_TRY(tt_folder_look(folder, &sweep.folder, error));
    tt_status status = tt_sweep_load(&sweep, error);
    if (status == TT_OK)
        status = write_page(&sweep, options, error);
    tt_sweep_clear(&sweep);
    return status;
}

const tt_report_kind tt_report_sweep = {&tt_study_sweep, write_report, NULL};
