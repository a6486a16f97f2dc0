/* The sections of a comparison's report on limits, speed and robustness. */
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "common/digits.h"
#include "common/notice.h"
#include "report/compare/report.h"
#include "study/compare/conditions.h"

enum { PROGRESS_POINTS = 100 };

static size_t place_of_limit(const tt_problem *problem, const char *name)
{
    size_t place = 0;
    while (place < problem->limit_count && strcmp(problem->limits[place].name, name) != 0)
        place++;
    return place;
}

static void plot_limit(tt_page *page, const tt_findings *findings, const tt_limit *named,
                       const char *column)
{
    const tt_comparison *comparison = findings->comparison;
    const char *labels[TT_ARMS_MAX];
    for (size_t arm = 0; arm < comparison->arm_count; arm++)
        labels[arm] = comparison->arms[arm].label;
    tt_plot *plot = tt_plot_start(
        page, &(tt_plot_def){.name = tt_page_text(page, "limit-%s", named->name),
                             .kind = TT_PLOT_INTERVALS,
                             .width = TT_PLOT_FULL,
                             .x = {.label = column},
                             .y = {.words = labels, .word_count = comparison->arm_count}});
    tt_plot_series(plot, "one search");
    for (size_t arm = 0; arm < comparison->arm_count; arm++) {
        const tt_problem *problem = comparison->arms[arm].problem;
        size_t limit = place_of_limit(problem, named->name);
        for (size_t i = 0; limit < problem->limit_count && i < (size_t)comparison->repeats; i++) {
            const tt_search_summary *search = tt_findings_search(findings, arm, i);
            if (search->limited &&
                strcmp(problem->numbers[problem->limits[limit].number], column) == 0)
                tt_plot_standing(plot, search->standings[TT_MEASURE_FITNESS],
                                 search->limited[limit], (double)arm);
        }
        tt_plot_limits(plot, 'x', problem, column);
    }
    tt_plot_series(plot, "");
    tt_plot_finish(
        plot,
        tt_page_text(
            page, "Each recommendation's mean on the unseen seeds. The red line is the limit %s.",
            named->name));
}

static void limit_row(tt_page *page, const tt_findings *findings, size_t arm, size_t index)
{
    const tt_problem *problem = findings->comparison->arms[arm].problem;
    const tt_limit *limit = &problem->limits[index];
    size_t kept = 0, known = 0;
    for (size_t i = 0; i < (size_t)findings->comparison->repeats; i++) {
        const double *means = tt_findings_search(findings, arm, i)->limited;
        known += means && !isnan(means[index]);
        kept += means && means[index] >= limit->at_least && means[index] <= limit->at_most;
    }
    tt_html(page, "<tr><td>%s<td><code>%s</code> (%s)<td class=n>%zu of %zu\n",
            findings->comparison->arms[arm].label, limit->name,
            tt_limit_words(&page->scratch, problem, limit), kept, known);
}

void tt_findings_limits(tt_page *page, const tt_findings *findings)
{
    const tt_arm *arms = findings->comparison->arms;
    size_t rows = 0;
    for (size_t arm = 0; arm < findings->comparison->arm_count; arm++) {
        for (size_t i = 0; i < arms[arm].problem->limit_count; i++) {
            if (rows++ == 0)
                tt_html(page,
                        "<h2>Which keeps its limits</h2>\n<table><thead><tr><th>Experiment<th>Limit"
                        "<th class=n>Recommendations that keep it</thead>\n");
            limit_row(page, findings, arm, i);
        }
    }
    if (rows == 0)
        return;
    tt_html(page, "</table>\n");
    for (size_t arm = 0; arm < findings->comparison->arm_count; arm++) {
        const tt_problem *problem = arms[arm].problem;
        for (const tt_limit *limit = problem->limits;
             limit < problem->limits + problem->limit_count; limit++) {
            size_t first = 0;
            while (place_of_limit(arms[first].problem, limit->name) ==
                   arms[first].problem->limit_count)
                first++;
            if (first == arm)
                plot_limit(page, findings, limit, problem->numbers[limit->number]);
        }
    }
    if (findings->limits_unknown && findings->comparison->test_count)
        tt_html(page, "<p class=warning>Version 1.0 did not keep the limited measurements of the "
                      "runs under <code>--test</code>, so this report cannot hold them to the "
                      "limits. Compare the experiments again.</p>\n");
}

/* A folder of version 1.0 stays as it is, with a verdict that went by fitness alone. */
void tt_findings_check_stored(tt_page *page, const tt_findings *findings)
{
    const char *path = tt_page_text(page, "%s/comparison.csv", page->folder);
    tt_csv *stored = NULL;
    if (strcmp(tt_folder_get(findings->comparison->folder, "state"), "finished") != 0 ||
        access(path, F_OK) != 0 ||
        !tt_page_ok(page, tt_csv_read(path, &stored, &page->scratch.error)))
        return;
    tt_pair pairs[TT_PAIRS_MAX];
    size_t count = tt_findings_pairs(findings, TT_MEASURE_FITNESS, pairs);
    for (size_t i = 0; i < count; i++) {
        const char *old = tt_cell_text(stored, i, "verdict"),
                   *now = tt_verdict_text(findings, &pairs[i], "better");
        if (!pairs[i].ranked || strcmp(old, now) == 0)
            continue;
        const char *text = tt_page_text(page,
                                        "comparison.csv says '%s', but was written without regard "
                                        "to limits and failed runs; with them, %s",
                                        old, now);
        tt_html(page, "<p class=warning>Take care: %s.</p>\n", text);
        tt_warn(page->options.callbacks, "%s", text);
    }
    tt_csv_destroy(stored);
}

/* In full if the user gave it. */
static const char *target_text(tt_page *page, const tt_findings *findings)
{
    char text[TT_NUMBER_MAX];
    if (!isnan(findings->comparison->target))
        return tt_page_text(page, "%s", tt_number_format(findings->target, text));
    double unit = NAN;
    for (size_t arm = 0; arm < findings->comparison->arm_count; arm++)
        unit = tt_unit_between(findings->target,
                               tt_findings_fitness(findings, arm, TT_MEASURE_AS_TUNED).value, unit);
    return tt_fine(page, findings->target, unit);
}

/* The median of the generation that was running when `spent` evaluations were done. */
static double median_at(const tt_search_summary *search, double spent)
{
    for (size_t i = 0; i < search->course.spent.count; i++)
        if (search->course.spent.items[i] >= spent)
            return search->course.median.items[i];
    return search->finished && search->course.median.count
               ? search->course.median.items[search->course.median.count - 1]
               : NAN;
}

static void add_progress(const tt_findings *findings, size_t arm, tt_plot *plot)
{
    size_t repeats = (size_t)findings->comparison->repeats;
    tt_values longest = {0};
    for (size_t i = 0; i < repeats; i++)
        if (tt_findings_search(findings, arm, i)->course.spent.count > longest.count)
            longest = tt_findings_search(findings, arm, i)->course.spent;
    double medians[TT_REPEATS_MAX];
    tt_plot_series(plot, findings->comparison->arms[arm].label);
    for (size_t at = 0; at < longest.count; at += longest.count / PROGRESS_POINTS + 1) {
        for (size_t i = 0; i < repeats; i++)
            medians[i] = median_at(tt_findings_search(findings, arm, i), longest.items[at]);
        size_t count = tt_sort_finite(medians, repeats);
        TT_PLOT_ROW(plot, longest.items[at], tt_quantile(medians, count, 0.5),
                    tt_quantile(medians, count, 0.25), tt_quantile(medians, count, 0.75));
    }
}

/* Searches that never got there rank last, so the median exists only if most did. */
static void reached_cells(tt_page *page, const tt_findings *findings, size_t arm, int measure)
{
    tt_values reached = tt_findings_values(findings, arm, measure);
    size_t all = tt_findings_values(findings, arm, TT_MEASURE_EFFORT).count;
    double median =
        reached.count > all / 2 ? (reached.items[(all - 1) / 2] + reached.items[all / 2]) / 2 : NAN;
    tt_html(page, "<td class=n>%zu of %zu<td class=n>%s", reached.count, all,
            tt_fine(page, median, 0.1));
}

void tt_findings_speed(tt_page *page, const tt_findings *findings)
{
    const tt_comparison *comparison = findings->comparison;
    tt_html(page, "<h2>Which is found sooner</h2>\n<p>");
    if (isnan(findings->target))
        tt_html(page, "There is no target fitness, since no experiment has yet got beyond where "
                      "the searches began.");
    else
        tt_html(page,
                "The target is a fitness of <b>%s</b>%s. A run that fails or breaks a limit does "
                "not reach it.",
                target_text(page, findings),
                isnan(comparison->target)
                    ? ", 80% of the way from where the searches began to the best "
                      "experiment's mean"
                    : "");
    tt_html(page, "</p>\n");
    tt_plot_def def = {.name = "progress",
                       .kind = TT_PLOT_LINES,
                       .width = TT_PLOT_FULL,
                       .x = {.label = "evaluations", .whole = true, .high = comparison->budget},
                       .y = tt_findings_axis(findings)};
    def.y.log = findings->sign < 0;
    tt_plot *plot = tt_plot_start(page, &def);
    for (size_t arm = 0; arm < comparison->arm_count; arm++)
        add_progress(findings, arm, plot);
    tt_plot_mark(plot, 'y', findings->target);
    tt_plot_finish(plot, "The median fitness of a generation. A line is the middle one of the "
                         "searches, its band the middle half of them, and the dashed line the "
                         "target. A generation in which half failed or broke a limit is left out.");
    if (isnan(findings->target))
        return;
    tt_html(page,
            "<table><thead><tr><th>Experiment<th class=n>Searches in which half a generation "
            "reached it<th class=n>Median evaluations until then<th class=n>Searches in which "
            "one run reached it<th class=n>Median evaluations until then</thead>\n");
    for (size_t arm = 0; arm < comparison->arm_count; arm++) {
        tt_html(page, "<tr><td>%s", comparison->arms[arm].label);
        reached_cells(page, findings, arm, TT_MEASURE_REACHED);
        reached_cells(page, findings, arm, TT_MEASURE_FIRST_RUN);
    }
    tt_html(page, "</table>\n");
    tt_findings_table(page, findings, TT_MEASURE_EFFORT, "Evaluations needed", "sooner");
    tt_html(page, "<p class=note>The test takes the mean evaluations until half a generation "
                  "reached the target, since a single run may do so by luck. A search that never "
                  "did counts with its whole budget.");
    bool mixed = false;
    for (size_t arm = 1; arm < comparison->arm_count; arm++)
        mixed = mixed ||
                comparison->arms[arm].problem->algorithm != comparison->arms[0].problem->algorithm;
    tt_html(page, "%s</p>\n",
            mixed ? " The algorithms differ, and this measure is against one that keeps exploring, "
                    "such as random search: read the columns for one run too."
                  : "");
}

static void show_working(tt_page *page, const tt_findings *findings)
{
    if (findings->tried[0] == 0)
        return;
    tt_html(page,
            "<h3>The share of the ranges that works</h3>\n<p>Parameter sets were drawn at "
            "random from each experiment's searched ranges and run once. A set works if it "
            "reaches the target of %s. The share depends on how wide the ranges were made."
            "</p>\n<table><thead><tr><th>Experiment<th class=n>Sets that work<th class=n>"
            "Share<th class=n>95%% interval</thead>\n",
            target_text(page, findings));
    for (size_t arm = 0; arm < findings->comparison->arm_count; arm++) {
        tt_html(page, "<tr><td>%s<td class=n>%zu of %zu", findings->comparison->arms[arm].label,
                findings->working[arm], findings->tried[arm]);
        tt_html_estimate_cells(page,
                               tt_estimate_share(findings->working[arm], findings->tried[arm]));
    }
    tt_html(page, "</table>\n");
    tt_findings_table(page, findings, TT_MEASURE_WORKING, "Share that works", "more forgiving");
}

static void tell_flawed_runs(tt_page *page, const tt_findings *findings, int measure)
{
    for (size_t arm = 0; arm < findings->comparison->arm_count; arm++) {
        tt_standing all = tt_findings_standing(findings, arm, measure);
        if (all.failures)
            tt_html(page,
                    "<p class=warning>Of these %zu runs of <i>%s</i>, %zu failed%s. The means do "
                    "not show "
                    "that, but the verdict counts it.</p>\n",
                    all.runs, findings->comparison->arms[arm].label, all.failures,
                    findings->comparison->arms[arm].problem->limit_count ? " or broke a limit"
                                                                         : "");
    }
}

/* A line of means would not show by itself that its runs are of no use. */
static const char *series_title(tt_page *page, const tt_findings *findings, size_t arm, int measure)
{
    tt_standing all = tt_findings_standing(findings, arm, measure);
    const char *label = findings->comparison->arms[arm].label;
    return all.failures
               ? tt_page_text(page, "%s (%zu of %zu flawed)", label, all.failures, all.runs)
               : label;
}

static void show_perturbed(tt_page *page, const tt_findings *findings)
{
    tt_html(page, "<h3>When the values are a little off</h3>\n<p>Every searched number of a "
                  "recommendation was moved up or down, at random, by the same percentage.</p>\n");
    const char *words[1 + TT_PERTURBATIONS] = {"0"};
    for (int i = 0; i < TT_PERTURBATIONS; i++)
        words[1 + i] = tt_page_text(page, "%d", tt_perturbations[i]);
    tt_plot *plot =
        tt_plot_start(page, &(tt_plot_def){.name = "perturbed",
                                           .kind = TT_PLOT_LINES,
                                           .width = TT_PLOT_FULL,
                                           .x = {"change in each value (%)", .words = words,
                                                 .word_count = TT_COUNT(words)},
                                           .y = tt_findings_axis(findings)});
    for (size_t arm = 0; arm < findings->comparison->arm_count; arm++) {
        tt_plot_series(plot, series_title(page, findings, arm, TT_MEASURE_PERTURBED));
        for (int i = 0; i <= TT_PERTURBATIONS; i++) {
            tt_estimate mean = tt_findings_fitness(
                findings, arm, i ? TT_MEASURE_PERTURBATION + i - 1 : TT_MEASURE_FITNESS);
            TT_PLOT_ROW(plot, i, mean.value, mean.low, mean.high);
        }
    }
    tt_plot_finish(plot, "The mean over the searches, with its 95% interval.");
    tell_flawed_runs(page, findings, TT_MEASURE_PERTURBED);
    tt_findings_table(page, findings, TT_MEASURE_PERTURBED, "Mean fitness from 1 to 50%", "better");
}

static void show_conditions(tt_page *page, const tt_findings *findings)
{
    const tt_comparison *comparison = findings->comparison;
    if (comparison->condition_count == 0)
        return;
    const char *words[1 + TT_CONDITIONS_MAX] = {"unchanged"};
    tt_html(page, "<h3>Under changed conditions</h3>\n<p>Each recommendation was run, without "
                  "tuning it again, with ");
    for (size_t i = 0; i < comparison->condition_count; i++) {
        const char *condition = comparison->conditions[i];
        words[1 + i] = tt_condition_title(condition);
        tt_html(page, "%s", i == 0 ? "" : i + 1 < comparison->condition_count ? ", " : " and ");
        if (words[1 + i] == condition)
            tt_html(page, "<code>%s</code>", condition);
        else
            tt_html(page, "%s (<code>%s</code>)", words[1 + i], condition);
    }
    tt_html(page, ", one at a time.</p>\n");
    tt_plot *plot = tt_plot_start(
        page, &(tt_plot_def){.name = "conditions",
                             .kind = TT_PLOT_INTERVALS,
                             .width = TT_PLOT_FULL,
                             .x = tt_findings_axis(findings),
                             .y = {.words = words, .word_count = 1 + comparison->condition_count}});
    tt_plot_series(plot, "");
    for (size_t arm = 0; arm < comparison->arm_count; arm++) {
        tt_plot_series(plot, series_title(page, findings, arm, TT_MEASURE_CHANGED));
        for (int i = 0; i <= (int)comparison->condition_count; i++) {
            tt_estimate mean = tt_findings_fitness(
                findings, arm, i ? TT_MEASURE_CONDITION + i - 1 : TT_MEASURE_FITNESS);
            TT_PLOT_ROW(plot, mean.value, i, mean.low, mean.high);
        }
    }
    tt_plot_finish(plot, "The mean over the searches, with its 95% interval.");
    tell_flawed_runs(page, findings, TT_MEASURE_CHANGED);
    tt_findings_table(page, findings, TT_MEASURE_CHANGED, "Mean fitness in the changed conditions",
                      "better");
}

void tt_findings_robustness(tt_page *page, const tt_findings *findings)
{
    tt_html(page, "<h2>Which is more robust</h2>\n");
    if (tt_findings_standing(findings, 0, TT_MEASURE_PERTURBED).runs == 0) {
        tt_html(page, findings->comparison->robustness
                          ? "<p>This is tested once all searches have finished.</p>\n"
                          : "<p>This was not tested (<code>--robustness 0</code>).</p>\n");
        return;
    }
    if (findings->limits_unknown) {
        tt_html(page, "<p>This cannot be said, since version 1.0 wrote <code>robustness.csv</code> "
                      "without the limited measurements. Compare the experiments again.</p>\n");
        return;
    }
    tt_html(page,
            "<p>Each recommendation was run on %d unseen seed%s at each point of the plots "
            "below. A run that failed %s.</p>\n",
            findings->comparison->robustness, findings->comparison->robustness == 1 ? "" : "s",
            tt_experiment_fitness_is_share(findings->comparison->arms[0].tested)
                ? "counts as a fitness of 0"
                : "is left out of the means");
    show_working(page, findings);
    show_perturbed(page, findings);
    show_conditions(page, findings);
}
