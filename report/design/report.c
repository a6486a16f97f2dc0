/* The report of a design: its rules, what they build, and what each one is worth. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "report/design/verdict.h"
#include "report/evolve/sections.h"
#include "report/evolve/summary.h"
#include "report/facts.h"
#include "report/kind.h"
#include "report/senses.h"
#include "study/design/brief.h"
#include "study/notes.h"

enum { MOST_TEXT = 1 << 20 };

typedef struct design {
    tt_results *results;
    tt_csv *mechanisms, *beacons, *rules, *tryouts; /* each may be NULL */
    char *sentences;
} design;

static tt_status read_table(const char *folder, const char *name, tt_csv **csv, tt_error *error)
{
    char path[TT_PATH_MAX];
    TT_TRY(tt_path_join(folder, name, path, error));
    return access(path, F_OK) == 0 ? tt_csv_read(path, csv, error) : TT_OK;
}

static tt_status read_design(const char *folder, design *d, tt_error *error)
{
    char path[TT_PATH_MAX];
    size_t size = 0;
    *d = (design){0};
    TT_TRY(tt_results_read(folder, &d->results, error));
    TT_TRY(read_table(folder, "mechanisms.csv", &d->mechanisms, error));
    TT_TRY(read_table(folder, "beacons.csv", &d->beacons, error));
    TT_TRY(read_table(folder, TT_RULES_FILE, &d->rules, error));
    TT_TRY(read_table(folder, TT_TRYOUTS_FILE, &d->tryouts, error));
    TT_TRY(tt_path_join(folder, "rules.txt", path, error));
    return access(path, F_OK) == 0 ? tt_file_read(path, MOST_TEXT, &d->sentences, &size, error)
                                   : TT_OK;
}

static void clear_design(design *d)
{
    tt_results_destroy(d->results);
    tt_csv *tables[] = {d->mechanisms, d->beacons, d->rules, d->tryouts};
    for (size_t i = 0; i < TT_COUNT(tables); i++)
        tt_csv_destroy(tables[i]);
    free(d->sentences);
}

/* "" until the design is finished. */
static const char *verdict(tt_scratch *scratch, const design *d)
{
    if (!d->results->finished || !d->mechanisms)
        return "";
    return d->beacons ? tt_verdict_on_shape(scratch, d->results, d->beacons)
                      : tt_verdict_on_rules(scratch, d->mechanisms);
}

/* Backticks in a sentence enclose a name. */
static void put_sentence(tt_page *page, const char *text, size_t length)
{
    bool code = false;
    for (const char *end = text + length; text < end; code = !code) {
        size_t part = TT_MIN(strcspn(text, "`"), (size_t)(end - text));
        const char *words = tt_page_text(page, "%.*s", (int)part, text);
        tt_html(page, code ? "<code>%s</code>" : "%s", words);
        text += part + 1;
    }
}

static void tell_fitness(const tt_tuning_report *report)
{
    tt_page *page = report->page;
    tt_standing standing = report->standing;
    if (standing.failures == standing.runs) {
        tt_html(page, "<p>The swarm <b>failed on every unseen seed</b>.</p>");
        return;
    }
    tt_html(page,
            "<p>The swarm reaches a mean <b>fitness of %s</b> on %zu seeds that the design "
            "never saw (95%% interval ",
            tt_fine(page, report->fitness.value, report->unit), standing.runs - standing.failures);
    tt_html_interval(page, report->fitness);
    tt_html(page, ")");
    if (standing.failures)
        tt_html(page, ", but <b>failed on %zu more</b>", standing.failures);
    if (report->problem->limit_count) {
        tt_html(page, standing.violation > 0 ? ". It <b>does not keep</b> " : ". It keeps ");
        tt_html_limits(page, report->problem);
    }
    tt_html(page, ".</p>");
}

static void show_answer(const tt_tuning_report *report, const design *d)
{
    tt_page *page = report->page;
    tt_facts_unfinished(page, d->results->folder, "design");
    if (report->standing.runs > 0) {
        tt_html(page, "<div class=answer>");
        tell_fitness(report);
        tt_html(page, "<p>%s</p></div>\n", verdict(&page->scratch, d));
    }
    tt_html_nonlocal_senses(page, report->experiment, NULL, NULL);
    const char *overloaded = tt_folder_get(d->results->folder, "overloaded");
    if (overloaded[0])
        tt_html(page, "<p><b>Under its own weight</b> %s.</p>\n", overloaded);
    if (!d->sentences)
        return;
    tt_html(page, "<h2>The rules</h2>\n<ol>\n");
    for (const char *line = d->sentences; *line; line += strspn(line, "\n")) {
        tt_html(page, "<li>");
        put_sentence(page, line, strcspn(line, "\n"));
        line += strcspn(line, "\n");
    }
    tt_html(
        page,
        "</ol>\n<p class=note><code>best.ini</code> has them as an experiment, for "
        "<code>run</code>, <code>view</code>, <code>evolve</code> and <code>compare</code>.</p>\n");
}

static const char *remark_on(tt_page *page, const tt_csv *table, size_t row, tt_estimate adds)
{
    double flawed = tt_cell_number(table, row, "flawed_without");
    if (flawed > tt_cell_number(table, row, "flawed_with"))
        return tt_page_text(page, "without it, %.0f runs fail or break a limit", flawed);
    if (adds.low > 0 || isnan(adds.low))
        return "";
    return adds.high < 0 ? "it does harm" : "no gain shown";
}

static void show_mechanisms(tt_page *page, const tt_csv *table)
{
    if (tt_table_rows(table) == 0)
        return;
    tt_html(
        page,
        "<h2>What each mechanism adds</h2>\n<p>Each was switched off with nothing else changed, "
        "on the first %g unseen seeds, where the whole design has a fitness of %g. Rules work "
        "together, so the figures need not add up, and tuning again might win some of a loss "
        "back.</p>\n"
        "<table><thead><tr><th>Mechanism<th>Kind<th class=n>Fitness without<th class=n>It adds"
        "<th class=n>95%% interval<th></thead>\n",
        tt_cell_number(table, 0, "seeds"), tt_cell_number(table, 0, "fitness_with"));
    for (size_t row = 0; row < tt_table_rows(table); row++) {
        tt_estimate adds = {tt_cell_number(table, row, "adds"),
                            tt_cell_number(table, row, "adds_low"),
                            tt_cell_number(table, row, "adds_high")};
        tt_html(page, "<tr><td>%s<td>%s<td class=n>%g", tt_cell_text(table, row, "mechanism"),
                tt_cell_text(table, row, "kind"), tt_cell_number(table, row, "fitness_without"));
        tt_html_estimate_cells(page, adds);
        tt_html(page, "<td class=soft>%s\n", remark_on(page, table, row, adds));
    }
    tt_html(page, "</table>\n");
}

static void show_beacons(tt_page *page, const design *d)
{
    const tt_csv *table = d->beacons;
    if (tt_table_rows(table) == 0)
        return;
    tt_html(page,
            "<h2>The fit against the number of beacons</h2>\n<p>A beacon is a straight line that "
            "emits a pheromone. The design takes the fewest that build within about 0.01 of the "
            "best. Each number was built on %g unseen seeds, with the behaviour that was tuned for "
            "the chosen one, so a design with <code>--beacons N</code> may do better.</p>\n",
            tt_cell_number(table, 0, "seeds"));
    tt_plot_def def = {.name = "beacons",
                       .title = "Overlap with the target",
                       .kind = TT_PLOT_LINES,
                       .width = TT_PLOT_FULL,
                       .x = {.label = "beacons", .whole = true},
                       .y = {.label = "IoU", .low = 0, .high = 1}};
    tt_plot *plot = tt_plot_start(page, &def);
    tt_plot_series(plot, "what the swarm builds");
    for (size_t row = 0; row < tt_table_rows(table); row++)
        TT_PLOT_ROW(plot, tt_cell_number(table, row, "beacons"), tt_cell_number(table, row, "iou"),
                    tt_cell_number(table, row, "iou_low"), tt_cell_number(table, row, "iou_high"));
    tt_plot_series(plot, "the template");
    for (size_t row = 0; row < tt_table_rows(table); row++) {
        double iou = tt_cell_number(table, row, "template_iou");
        TT_PLOT_ROW(plot, tt_cell_number(table, row, "beacons"), iou, iou, iou);
    }
    tt_plot_mark(plot, 'x', tt_note_number(d->results->folder, "beacons_used"));
    tt_plot_finish(plot, "The dashed line marks the number that was chosen. A template counts only "
                         "as far as it stands on the ground.");
}

static void show_facts(const tt_tuning_report *report, const design *d)
{
    tt_page *page = report->page;
    const tt_results *results = d->results;
    tt_endings endings = {0};
    tt_endings_add(&endings, d->tryouts);
    tt_endings_add(&endings, results->evaluations);
    tt_endings_add(&endings, results->validation);
    tt_html(page,
            "<h2>Cost, and how to repeat it</h2>\n<table class=facts>\n"
            "<tr><th>Drafting<td>%zu runs with search seed %d, in <code>" TT_TRYOUTS_FILE
            "</code>\n"
            "<tr><th>Tuning<td>%zu runs of <code>%s</code>, in <code>evaluations.csv</code>\n"
            "<tr><th>Afterwards<td>%zu for the validation; those that take parts away are in "
            "<code>" TT_ABLATIONS_FILE "</code> and not counted below\n",
            tt_table_rows(d->tryouts), report->problem->options->seed,
            tt_table_rows(results->evaluations), report->problem->algorithm->name,
            tt_table_rows(results->validation));
    tt_facts_rows(page, results->folder, report->experiment, &endings);
    tt_html(page, "</table>\n<p class=note><code>" TT_GOAL_FILE
                  "</code> is the goal as it was understood.</p>\n");
    if (tt_facts_repeatable(page, report->experiment))
        tt_html(
            page,
            "<p class=note>The same command gives the same design on any number of ranks.</p>\n");
    tt_facts_terms(page, report->experiment, report->problem);
    tt_html(
        page,
        "<dt>Unseen seeds<dd>Seeds that played no part in the design.\n"
        "<dt>Template<dd>A pattern that is there before anyone builds, such as the "
        "pheromone of a source.\n"
        "<dt>Self-organisation<dd>Rules that answer to what agents have laid or built.\n</dl>\n");
}

static tt_status write_page(const char *folder, const design *d, const tt_report_options *options,
                            tt_error *error)
{
    tt_page page;
    TT_TRY(
        tt_page_open(&page, folder, options, "Design report", d->results->experiment->name, error));
    tt_tuning_report report = tt_tuning_report_measure(&page, d->results);
    show_answer(&report, d);
    if (d->sentences) {
        tt_report_structures(&report);
        show_mechanisms(&page, d->mechanisms);
        show_beacons(&page, d);
        tt_report_validation(&report);
        tt_report_limits(&report);
        tt_report_measurements(&report);
    }
    show_facts(&report, d);
    return tt_page_close(&page, error);
}

static tt_status write_report(const char *folder, const tt_report_options *options, tt_error *error)
{
    design d;
    tt_status status = read_design(folder, &d, error);
    if (status == TT_OK)
        status = write_page(folder, &d, options, error);
    clear_design(&d);
    return status;
}

static tt_status summarise(const void *folder, FILE *out, tt_error *error)
{
    design d;
    tt_scratch scratch = {0};
    tt_status status = read_design(folder, &d, error);
    if (status == TT_OK && d.sentences)
        status = tt_summary_write(folder, out, error);
    if (status == TT_OK && d.sentences)
        fprintf(out, "\n%s\n%s\n", d.sentences, verdict(&scratch, &d));
    clear_design(&d);
    tt_arena_free(&scratch.arena);
    return status;
}

const tt_report_kind tt_report_design = {&tt_study_design, write_report, summarise};
