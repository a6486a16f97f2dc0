#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/digits.h"
#include "report/evolve/sections.h"
#include "report/evolve/summary.h"
#include "report/facts.h"
#include "report/kind.h"
#include "report/pictures.h"

/* NULL means that the page has failed. */
static double *point_of_best(const tt_tuning_report *report)
{
    tt_page *page = report->page;
    const char *texts[TT_GENES_MAX];
    for (size_t i = 0; i < report->genes; i++)
        texts[i] = tt_cell_text(report->results->best, 0, tt_space_gene(report->space, i)->key);
    double *point = tt_page_scratch(page, report->genes, sizeof *point);
    if (!point ||
        !tt_page_ok(page, tt_space_encode(report->space, texts, point, &page->scratch.error)))
        return NULL;
    return point;
}

tt_tuning_report tt_tuning_report_measure(tt_page *page, const tt_results *results)
{
    tt_tuning_report report = {.page = page,
                               .results = results,
                               .experiment = results->experiment,
                               .problem = results->problem,
                               .space = results->problem->space,
                               .genes = tt_space_count(results->problem->space),
                               .validated = tt_runs_all(results->problem, results->validation),
                               .drift = tt_results_drift(&page->scratch, results)};
    if (results->best)
        report.best = point_of_best(&report);
    report.own = tt_runs_of_phase(&page->scratch, report.drift.probes, TT_PROBE_OWN);
    report.random = tt_runs_of_phase(&page->scratch, report.drift.probes, TT_PROBE_RANDOM);
    report.standing = tt_runs_standing(report.validated);
    report.fitness = tt_report_mean(&report, report.validated);
    report.unit = tt_unit_of(report.fitness, tt_column_unit(&page->scratch, results, "fitness"));
    return report;
}

/* A picture shows one scenario, so here each row of the validation stands for itself. */
typedef struct validated_row {
    size_t row;
    tt_standing standing;
} validated_row;

static int compare_rows(const void *left, const void *right, void *problem)
{
    const validated_row *a = left, *b = right;
    int order = tt_standing_compare(problem, a->standing, b->standing);
    return order ? order : (a->row > b->row) - (a->row < b->row);
}

static tt_shot shot_of_row(const tt_tuning_report *report, validated_row run, const char *title)
{
    tt_page *page = report->page;
    const tt_scenario *scenario =
        &report->problem->scenarios[run.row % report->problem->scenario_count];
    double seed = tt_cell_number(report->results->validation, run.row, "seed");
    tt_shot shot = tt_shot_of_row(page, report->experiment, report->results->best, 0, scenario,
                                  (uint32_t)TT_CLAMP(seed, 0, INT32_MAX));
    shot.caption = tt_page_text(page, "%s: fitness %s on seed %u%s%s%s.", title,
                                tt_fine(page, run.standing.fitness, report->unit), shot.seed,
                                *scenario->name ? " in the scenario " : "", scenario->name,
                                run.standing.violation > 0 ? "; it breaks a limit" : "");
    return shot;
}

void tt_report_structures(const tt_tuning_report *report)
{
    tt_page *page = report->page;
    const tt_results *results = report->results;
    validated_row *runs = tt_page_scratch(page, tt_table_rows(results->validation), sizeof *runs);
    if (!runs || !report->best || !tt_pictures_possible(page, report->experiment))
        return;
    tt_problem by_row = *report->problem;
    by_row.scenario_count = 1;
    size_t count = 0;
    for (size_t row = 0; row < tt_table_rows(results->validation); row++) {
        runs[count] = (validated_row){row, tt_run_standing(&by_row, results->validation, row)};
        count += runs[count].standing.failures == 0;
    }
    qsort_r(runs, count, sizeof *runs, compare_rows, &by_row);
    if (count == 0) {
        tt_shot shot = tt_shot_of_row(page, report->experiment, results->best, 0,
                                      report->problem->scenarios, TT_VALIDATION_SEEDS + 1);
        shot.caption = tt_page_text(page, "One run, on seed %u.", shot.seed);
        tt_pictures_story(page, &shot, "typical");
        return;
    }
    tt_shot typical = shot_of_row(report, runs[(count - 1) / 2], "A typical (median) run");
    tt_pictures_story(page, &typical, "typical");
    if (tt_standing_compare(&by_row, runs[0].standing, runs[count - 1].standing) == 0)
        return;
    tt_html(page, "<h3>The best and the worst of the unseen seeds%s</h3>\n",
            report->standing.failures ? " on which it worked" : "");
    tt_shot best = shot_of_row(report, runs[0], "The best run");
    tt_pictures_portrait(page, &best, "best");
    tt_shot worst = shot_of_row(report, runs[count - 1], "The worst run");
    tt_pictures_portrait(page, &worst, "worst");
}

static const char *ending_words(const char *ended_by)
{
    if (strcmp(ended_by, "target") == 0)
        return "; it ended early because it reached its target fitness";
    if (strcmp(ended_by, "settled") == 0)
        return "; it ended because its second half gained less than the validation's noise";
    if (strcmp(ended_by, "exhausted") == 0)
        return "; it ended early because it had run every set, and repeats showed no noise";
    return strcmp(ended_by, "stagnation") == 0 ? "; it ended early because it no longer improved"
                                               : "";
}

static void show_command(const tt_tuning_report *report)
{
    tt_page *page = report->page;
    const char *raised = tt_folder_get(report->results->folder, "raised_budgets");
    tt_html(page,
            "<p>In the folder of this report, this repeats the search%s:</p>\n"
            "<pre>termitune evolve experiment.ini --out again",
            report->problem->options->asynchronous
                ? ", though not exactly, since it is asynchronous"
                : " exactly, on any number of ranks");
    char *end = NULL;
    for (long budget = 0; (budget = strtol(raised, &end, 10)) > 0; raised = end)
        tt_html(page, " &amp;&amp; termitune resume again --budget %d", (int)budget);
    tt_html(page, "</pre>\n");
}

static void show_facts(const tt_tuning_report *report)
{
    tt_page *page = report->page;
    const tt_results *results = report->results;
    const tt_optimizer_params *options = report->problem->options;
    tt_endings endings = {0};
    tt_endings_add(&endings, results->evaluations);
    tt_endings_add(&endings, results->validation);
    tt_endings_add(&endings, results->probes);

    tt_html(page,
            "<h2>Cost, and how to repeat it</h2>\n<table class=facts>\n"
            "<tr><th>Algorithm<td><code>%s</code> with search seed %d",
            report->problem->algorithm->name, options->seed);
    if (options->islands > 1)
        tt_html(page, " on %d islands", options->islands);
    tt_html(page, "<small>%s</small>\n<tr><th>Search<td>%zu evaluations%s\n",
            report->problem->algorithm->help, tt_table_rows(results->evaluations),
            ending_words(tt_folder_get(results->folder, "ended_by")));
    if (options->idle_steps)
        tt_html(page,
                "<small>A run of the generations was scored early once no pellet had moved for %d "
                "steps. The race and all later runs were whole.</small>\n",
                options->idle_steps);
    tt_html(page, "<tr><th>Afterwards<td>%zu for the validation and %zu for this report\n",
            tt_table_rows(results->validation), tt_table_rows(results->probes));
    tt_facts_rows(page, results->folder, report->experiment, &endings);
    tt_html(page, "</table>\n");
    if (tt_facts_repeatable(page, report->experiment))
        show_command(report);
    tt_html(page, "<p class=note>Every evaluation is in <code>evaluations.csv</code>, "
                  "<code>validation.csv</code> or <code>probes.csv</code>. Each plot lies in "
                  "<code>plots/</code> with its data and its gnuplot script.</p>\n");
}

static void show_terms(const tt_tuning_report *report)
{
    tt_facts_terms(report->page, report->experiment, report->problem);
    tt_html(report->page,
            "<dt>Unseen seeds<dd>Seeds that played no part in choosing the parameters, so that "
            "luck in the search cannot flatter the result. Measuring on them is the validation.\n"
            "<dt>Generation<dd>The parameter sets that the search tries together before it "
            "chooses the next ones.\n"
            "<dt>Median, middle half<dd>The middle value, and the range that leaves out the lowest "
            "and the highest quarter.\n</dl>\n");
}

static tt_status write_page(const char *folder, const tt_results *results,
                            const tt_report_options *options, tt_error *error)
{
    tt_page page;
    TT_TRY(tt_page_open(&page, folder, options, "Tuning report", results->experiment->name, error));
    tt_tuning_report report = tt_tuning_report_measure(&page, results);
    void (*const sections[])(const tt_tuning_report *) = {
        tt_report_answer,       tt_report_parameters, tt_report_structures, tt_report_validation,
        tt_report_limits,       tt_report_elites,     tt_report_history,    tt_report_safe_ranges,
        tt_report_measurements, show_facts,           show_terms,
    };
    for (size_t i = 0; i < TT_COUNT(sections) && page.scratch.status == TT_OK; i++)
        sections[i](&report);
    return tt_page_close(&page, error);
}

static tt_status write_report(const char *folder, const tt_report_options *options, tt_error *error)
{
    tt_results *results = NULL;
    TT_TRY(tt_results_read(folder, &results, error));
    tt_status status = write_page(folder, results, options, error);
    tt_results_destroy(results);
    return status;
}

const tt_report_kind tt_report_evolve = {&tt_study_evolve, write_report, tt_summary_write};
