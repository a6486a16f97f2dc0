#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "report/evolve/sections.h"
#include "report/evolve/summary.h"
#include "report/facts.h"
#include "report/kind.h"
#include "report/pictures.h"
#include "study/evolve/probes.h"

double *tt_report_point(const tt_tuning_report *report, const tt_csv *table, size_t row)
{
    tt_page *page = report->page;
    const char *texts[TT_GENES_MAX];
    for (size_t i = 0; i < report->genes; i++)
        texts[i] = tt_cell_text(table, row, tt_space_gene(report->space, i)->key);
    double *point = tt_page_scratch(page, report->genes, sizeof *point);
    if (!point ||
        !tt_page_ok(page, tt_space_encode(report->space, texts, point, &page->scratch.error)))
        return NULL;
    return point;
}

static tt_values of_phase(const tt_tuning_report *report, tt_values fitness, const char *phase)
{
    tt_values chosen = tt_values_make(&report->page->scratch, fitness.count);
    for (size_t i = 0; chosen.items && i < fitness.count; i++) {
        size_t row = i * report->problem->scenario_count;
        if (strcmp(tt_cell_text(report->results->probes, row, "phase"), phase) == 0)
            chosen.items[chosen.count++] = fitness.items[i];
    }
    return chosen;
}

tt_tuning_report tt_tuning_report_measure(tt_page *page, const tt_results *results)
{
    tt_tuning_report report = {.page = page,
                               .results = results,
                               .experiment = results->experiment,
                               .problem = results->problem,
                               .space = results->problem->space,
                               .genes = tt_space_count(results->problem->space),
                               .validated = {results->validated, results->validated_count}};
    if (results->best)
        report.best = tt_report_point(&report, results->best, 0);
    report.fitness =
        tt_fitness_within(report.experiment, tt_values_mean(&page->scratch, report.validated));
    tt_values probed = tt_column_joined(&page->scratch, report.problem, results->probes, "fitness");
    report.own = of_phase(&report, probed, TT_PROBE_OWN);
    report.random = of_phase(&report, probed, TT_PROBE_RANDOM);
    if (report.best && isfinite(report.fitness.value))
        tt_safe_ranges_measure(&report, probed);
    return report;
}

/* The first validated run with this fitness, which must be one of theirs. */
static tt_shot shot_of_fitness(const tt_tuning_report *report, double fitness, const char *title)
{
    const tt_csv *runs = report->results->validation;
    size_t row = 0;
    while (row + 1 < tt_table_rows(runs) && tt_cell_number(runs, row, "fitness") != fitness)
        row++;
    const tt_scenario *scenario =
        &report->problem->scenarios[row % report->problem->scenario_count];
    double seed = tt_cell_number(runs, row, "seed");
    tt_shot shot = tt_shot_of_row(report->page, report->experiment, report->results->best, 0,
                                  scenario, (uint32_t)TT_CLAMP(seed, 0, INT32_MAX));
    char number[TT_NUMBER_MAX];
    shot.caption = tt_page_text(report->page, "%s: fitness %s on seed %u%s%s.", title,
                                tt_brief(fitness, number), shot.seed,
                                *scenario->name ? " in the scenario " : "", scenario->name);
    return shot;
}

void tt_report_structures(const tt_tuning_report *report)
{
    tt_page *page = report->page;
    const tt_results *results = report->results;
    if (!report->best || !tt_pictures_possible(page, report->experiment))
        return;
    tt_values runs = tt_values_make(&page->scratch, tt_table_rows(results->validation));
    for (; runs.items && runs.count < tt_table_rows(results->validation); runs.count++)
        runs.items[runs.count] = tt_cell_number(results->validation, runs.count, "fitness");
    runs = tt_values_sorted(&page->scratch, runs);

    if (runs.count == 0) {
        tt_shot shot = tt_shot_of_row(page, report->experiment, results->best, 0,
                                      report->problem->scenarios, TT_VALIDATION_SEEDS + 1);
        shot.caption = tt_page_text(page, "One run, on seed %u.", shot.seed);
        tt_pictures_story(page, &shot, "typical");
        return;
    }
    tt_shot typical = shot_of_fitness(report, runs.items[runs.count / 2], "A typical (median) run");
    tt_pictures_story(page, &typical, "typical");
    if (runs.items[0] == runs.items[runs.count - 1])
        return;
    tt_html(page, "<h3>The best and the worst of the unseen seeds</h3>\n");
    tt_shot best = shot_of_fitness(report, runs.items[runs.count - 1], "The best run");
    tt_pictures_portrait(page, &best, "best");
    tt_shot worst = shot_of_fitness(report, runs.items[0], "The worst run");
    tt_pictures_portrait(page, &worst, "worst");
}

static const char *ending_words(const char *ended_by)
{
    if (strcmp(ended_by, "target") == 0)
        return "; it ended early because it reached its target fitness";
    if (strcmp(ended_by, "exhausted") == 0)
        return "; it ended early because it had run every set, and repeats showed no noise";
    return strcmp(ended_by, "stagnation") == 0 ? "; it ended early because it no longer improved"
                                               : "";
}

static void show_facts(const tt_tuning_report *report)
{
    tt_page *page = report->page;
    const tt_results *results = report->results;
    const tt_optimizer_params *options = report->problem->options;
    const char *raised = tt_folder_get(results->folder, "raised_budgets");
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
    tt_html(page,
            "<small>%s</small>\n<tr><th>Search<td>%zu evaluations%s\n"
            "<tr><th>Afterwards<td>%zu for the validation and %zu for this report\n",
            report->problem->algorithm->help, tt_table_rows(results->evaluations),
            ending_words(tt_folder_get(results->folder, "ended_by")),
            tt_table_rows(results->validation), tt_table_rows(results->probes));
    tt_facts_rows(page, results->folder, report->experiment, &endings);
    tt_html(page, "</table>\n<p>In the folder of this report, this repeats the search exactly, "
                  "alone or under <code>mpirun</code>:</p>\n"
                  "<pre>termitune evolve experiment.ini --out again");
    char *end = NULL;
    for (long budget = 0; (budget = strtol(raised, &end, 10)) > 0; raised = end)
        tt_html(page, " &amp;&amp; termitune resume again --budget %d", (int)budget);
    tt_html(page, "</pre>\n<p class=note>Every evaluation is in <code>evaluations.csv</code>, "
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
        tt_report_answer, tt_report_parameters, tt_report_structures,  tt_report_validation,
        tt_report_elites, tt_report_history,    tt_report_safe_ranges, tt_report_measurements,
        show_facts,       show_terms,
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
