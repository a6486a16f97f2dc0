#include "report/compare/report.h"

#include <math.h>
#include <string.h>

#include "report/facts.h"
#include "report/kind.h"
#include "report/pictures.h"
#include "study/compare/differences.h"
#include "study/notes.h"

enum { MOST_LISTED = 40 };

tt_estimate tt_findings_fitness(const tt_findings *findings, size_t arm, int measure)
{
    tt_values values = tt_findings_values(findings, arm, measure);
    return tt_fitness_within(findings->comparison->arms[arm].tested,
                             tt_estimate_mean(values.items, values.count));
}

tt_axis tt_findings_axis(const tt_findings *findings)
{
    const tt_arm *first = findings->comparison->arms;
    return tt_fitness_axis(first->tested, first->problem);
}

void tt_findings_table(tt_page *page, const tt_findings *findings, int measure, const char *title,
                       const char *better)
{
    const tt_arm *arms = findings->comparison->arms;
    tt_pair pairs[TT_PAIRS_MAX];
    size_t count = tt_findings_pairs(findings, measure, pairs);
    tt_html(page,
            "<table><thead><tr><th>%s<th class=n>Difference<th class=n>95%% interval"
            "<th class=n>p-value<th class=n>Effect size<th>Verdict</thead>\n",
            title);
    for (const tt_pair *pair = pairs; pair < pairs + count; pair++) {
        tt_html(page, "<tr><td>%s <span class=soft>less</span> %s", arms[pair->a].label,
                arms[pair->b].label);
        tt_html_estimate_cells(page, pair->difference);
        tt_html(page, "<td class=n>%g<td class=n>%g<td>%s\n", pair->p_value, pair->effect_size,
                tt_verdict_text(findings, pair, better));
    }
    tt_html(page, "</table>\n");
}

static void tell_pair(tt_page *page, const tt_findings *findings, const tt_pair *pair)
{
    bool turned = pair->verdict == TT_B_BETTER;
    size_t a = turned ? pair->b : pair->a;
    size_t b = turned ? pair->a : pair->b;
    tt_estimate lead = pair->difference;
    if (turned)
        lead = (tt_estimate){-lead.value, -lead.high, -lead.low};
    const char *markup[] = {
        [TT_NO_DIFFERENCE] = "<p><b>No difference shown</b> between <i>%s</i> and <i>%s</i>",
        [TT_A_BETTER] = "<p><b><i>%s</i> is better than <i>%s</i></b>",
        [TT_B_BETTER] = "<p><b><i>%s</i> is better than <i>%s</i></b>",
        [TT_EQUIVALENT] = "<p><b><i>%s</i> and <i>%s</i> are equivalent</b>",
    };
    tt_html(page, markup[pair->verdict], findings->comparison->arms[a].label,
            findings->comparison->arms[b].label);
    if (pair->verdict == TT_EQUIVALENT)
        tt_html(page, " within the margin of %g", findings->comparison->margin);
    tt_html(page, ": a fitness of %g against %g. The difference is %g (95%% interval ",
            tt_findings_fitness(findings, a, TT_MEASURE_FITNESS).value,
            tt_findings_fitness(findings, b, TT_MEASURE_FITNESS).value, lead.value);
    tt_html_interval(page, lead);
    tt_html(page, ", p&nbsp;=&nbsp;%g).</p>\n", pair->p_value);
}

/* Of many experiments, the opening tells only how the leader stands against each of the others. */
static size_t leader(const tt_findings *findings)
{
    size_t best = 0;
    for (size_t arm = 1; arm < findings->comparison->arm_count; arm++)
        if (findings->sign * tt_findings_fitness(findings, arm, TT_MEASURE_FITNESS).value >
            findings->sign * tt_findings_fitness(findings, best, TT_MEASURE_FITNESS).value)
            best = arm;
    return best;
}

static void show_answer(tt_page *page, const tt_findings *findings)
{
    const tt_comparison *comparison = findings->comparison;
    tt_pair pairs[TT_PAIRS_MAX];
    size_t count = tt_findings_pairs(findings, TT_MEASURE_FITNESS, pairs);
    size_t best = leader(findings);
    size_t told = 0;
    tt_html(page, "<div class=answer>");
    for (const tt_pair *pair = pairs; pair < pairs + count; pair++) {
        if (!isnan(pair->p_value) && (count <= 3 || pair->a == best || pair->b == best)) {
            tell_pair(page, findings, pair);
            told++;
        }
    }
    if (told == 0)
        tt_html(page, "<p>There is <b>no answer yet</b>: too few searches have a result.</p>\n");
    tt_html(page,
            "<p class=note>Each experiment gets %d independent searches with a budget of %zu "
            "evaluations, and each search's recommendation is measured on the same %d seeds "
            "that no search saw",
            comparison->repeats, (size_t)comparison->budget,
            comparison->arms[0].problem->options->validation);
    for (size_t i = 0; i < comparison->test_count; i++)
        tt_html(page, "%s<code>%s</code>", i ? ", " : ", all with ", comparison->tests[i]);
    tt_html(page, ".%s</p></div>\n", findings->sign < 0 ? " Lower fitness is better." : "");
}

static void show_warnings(tt_page *page, const tt_findings *findings)
{
    const tt_comparison *comparison = findings->comparison;
    tt_facts_unfinished(page, comparison->folder, "comparison");
    for (const char *const *text = tt_differences_warnings(&page->scratch, comparison); *text;
         text++)
        tt_html(page, "<p class=warning>Take care: %s.</p>\n", *text);
    if (!tt_comparison_can_show(comparison))
        tt_html(page, "<p class=warning>With so few searches no difference can be shown, however "
                      "large it is. <code>termitune resume</code> with a higher <code>--repeats"
                      "</code> adds more.</p>\n");
    size_t failed = 0;
    for (size_t i = 0; i < comparison->arm_count * (size_t)comparison->repeats; i++)
        failed += findings->searches[i].failed_runs;
    if (failed)
        tt_html(page,
                "<p class=warning>%zu runs on unseen seeds failed, and the figures leave them "
                "out.</p>\n",
                failed);
}

static void plot_fitness(tt_page *page, const tt_findings *findings)
{
    const tt_comparison *comparison = findings->comparison;
    const char *labels[TT_ARMS_MAX];
    for (size_t arm = 0; arm < comparison->arm_count; arm++)
        labels[arm] = comparison->arms[arm].label;
    tt_plot *plot = tt_plot_start(
        page, &(tt_plot_def){.name = "fitness",
                             .kind = TT_PLOT_INTERVALS,
                             .width = TT_PLOT_FULL,
                             .x = tt_findings_axis(findings),
                             .y = {.words = labels, .word_count = comparison->arm_count}});
    tt_plot_series(plot, "one search");
    for (size_t arm = 0; arm < comparison->arm_count; arm++) {
        tt_values values = tt_findings_values(findings, arm, TT_MEASURE_FITNESS);
        for (size_t i = 0; i < values.count; i++)
            TT_PLOT_ROW(plot, values.items[i], (double)arm);
    }
    tt_plot_series(plot, "mean and its 95% interval");
    for (size_t arm = 0; arm < comparison->arm_count; arm++) {
        tt_estimate mean = tt_findings_fitness(findings, arm, TT_MEASURE_FITNESS);
        TT_PLOT_ROW(plot, mean.value, (double)arm, mean.low, mean.high);
    }
    tt_plot_finish(plot, NULL);
}

static void show_fitness(tt_page *page, const tt_findings *findings)
{
    const tt_comparison *comparison = findings->comparison;
    tt_html(page, "<h2>Which reaches the better fitness</h2>\n");
    plot_fitness(page, findings);
    tt_html(page, "<table><thead><tr><th>Experiment<th class=n>Searches<th class=n>Mean fitness"
                  "<th class=n>95%% interval<th class=n>Least<th class=n>Greatest");
    tt_html(page, comparison->test_count ? "<th class=n>Mean as tuned</thead>\n" : "</thead>\n");
    for (size_t arm = 0; arm < comparison->arm_count; arm++) {
        tt_values values = tt_findings_values(findings, arm, TT_MEASURE_FITNESS);
        tt_html(page, "<tr><td>%s<td class=n>%zu", comparison->arms[arm].label, values.count);
        tt_html_estimate_cells(page, tt_findings_fitness(findings, arm, TT_MEASURE_FITNESS));
        tt_html(page, "<td class='n soft'>%g<td class='n soft'>%g",
                tt_quantile(values.items, values.count, 0),
                tt_quantile(values.items, values.count, 1));
        if (comparison->test_count)
            tt_html(page, "<td class=n>%g",
                    tt_findings_fitness(findings, arm, TT_MEASURE_AS_TUNED).value);
    }
    tt_html(page, "</table>\n");
    tt_findings_table(page, findings, TT_MEASURE_FITNESS, "Fitness", "better");
}

/* The recommendation of the search at this share of the way from the worst to the best. */
static tt_shot shot_of_search(tt_page *page, const tt_findings *findings, size_t index,
                              double share, const char *title)
{
    const tt_arm *arm = &findings->comparison->arms[index];
    tt_values values = tt_findings_values(findings, index, TT_MEASURE_FITNESS);
    tt_shot shot = {0};
    if (values.count == 0)
        return shot;
    double fitness = values.items[(size_t)(share * (double)(values.count - 1))];
    size_t repeat = 0;
    while (tt_findings_search(findings, index, repeat)->measures[TT_MEASURE_FITNESS] != fitness)
        repeat++;
    tt_assignment *assignment = tt_page_scratch(page, 1, sizeof *assignment);
    if (!assignment ||
        !tt_page_ok(page, tt_comparison_recommendation(findings->comparison, index, (int)repeat + 1,
                                                       assignment, &page->scratch.error)))
        return shot;
    shot.overrides = tt_page_scratch(page, assignment->count, sizeof *shot.overrides);
    for (; shot.overrides && shot.count < assignment->count; shot.count++)
        shot.overrides[shot.count] =
            (tt_override){assignment->keys[shot.count], assignment->values[shot.count]};
    shot.experiment = arm->tested;
    shot.seed = TT_VALIDATION_SEEDS + 1;
    shot.caption = tt_page_text(page, "%s\n%s search (no. %zu), fitness %.3g", arm->label, title,
                                repeat + 1, fitness);
    return shot;
}

static void show_structures(tt_page *page, const tt_findings *findings)
{
    static const char *const titles[] = {"worst", "median", "best"};
    const tt_comparison *comparison = findings->comparison;
    tt_shot shots[TT_ARMS_MAX * TT_COUNT(titles)];
    size_t count = 0;
    for (size_t arm = 0; arm < comparison->arm_count; arm++)
        if (tt_pictures_possible(page, comparison->arms[arm].tested) &&
            tt_findings_values(findings, arm, TT_MEASURE_FITNESS).count)
            for (size_t i = 0; i < TT_COUNT(titles); i++)
                shots[count++] = shot_of_search(page, findings, arm, (double)i / 2, titles[i]);
    if (count == 0)
        return;
    tt_html(page, "<h2>What they build</h2>\n<p>One run of three recommendations of each "
                  "experiment, on the first unseen seed.</p>\n");
    tt_pictures_legend(page, comparison->arms[0].tested);
    tt_pictures_grid(page, shots, count, TT_COUNT(titles));
}

static void show_differences(tt_page *page, const tt_findings *findings)
{
    const tt_comparison *comparison = findings->comparison;
    tt_difference *differences = NULL;
    size_t count = tt_differences_find(&page->scratch, comparison, false, &differences);
    tt_html(page, "<h2>How the experiments differ</h2>\n<table class=differences><thead><tr><th>");
    for (size_t arm = 0; arm < comparison->arm_count; arm++)
        tt_html(page, "<th>%s", comparison->arms[arm].label);
    tt_html(page, "</thead>\n<tr><td>File");
    for (size_t arm = 0; arm < comparison->arm_count; arm++)
        tt_html(page, "<td>%s", comparison->arms[arm].file);
    for (size_t i = 0; i < TT_MIN(count, MOST_LISTED); i++) {
        tt_html(page, "\n<tr><td><code>%s</code>", differences[i].key);
        for (size_t arm = 0; arm < comparison->arm_count; arm++)
            tt_html(page, "<td>%s", differences[i].values[arm] ? differences[i].values[arm] : "–");
    }
    tt_html(page, "</table>\n");
    if (count == 0)
        tt_html(page, "<p>Their settings are the same, so any difference is chance.</p>\n");
    if (count > MOST_LISTED)
        tt_html(page, "<p class=note>They differ in %zu more keys.</p>\n", count - MOST_LISTED);
}

static void show_option(tt_page *page, const char *option, const char *value)
{
    if (*value) {
        tt_html(page, " %s ", option);
        tt_html_shell_word(page, value);
    }
}

static void show_command(const tt_comparison *comparison, tt_page *page)
{
    tt_html(page, "<p>With the same files, this repeats the comparison exactly, unless its budget "
                  "was raised on the way:</p>\n<pre>termitune compare");
    for (size_t i = 0; i < comparison->arm_count; i++) {
        tt_html(page, " ");
        tt_html_shell_word(page, comparison->arms[i].file);
    }
    for (size_t i = 0; *tt_note_item(comparison->folder, "set", i); i++)
        show_option(page, "--set", tt_note_item(comparison->folder, "set", i));
    static const char *const options[] = {"--seed",       "--repeats", "--budget",
                                          "--robustness", "--margin",  "--target"};
    for (size_t i = 0; i < TT_COUNT(options); i++)
        show_option(page, options[i], tt_folder_get(comparison->folder, options[i] + strlen("--")));
    for (size_t i = 0; i < comparison->test_count; i++)
        show_option(page, "--test", comparison->tests[i]);
    for (size_t i = 0; i < comparison->condition_count; i++)
        show_option(page, "--condition", comparison->conditions[i]);
    show_option(page, "--condition", comparison->condition_count ? "" : "none");
    tt_html(page, " --out again</pre>\n");
}

static void show_facts(tt_page *page, const tt_findings *findings)
{
    const tt_comparison *comparison = findings->comparison;
    const tt_arm *first = comparison->arms;
    tt_html(page, "<h2>Cost, and how to repeat it</h2>\n<table class=facts>\n");
    tt_facts_rows(page, comparison->folder, first->experiment, &findings->endings);
    tt_html(page, "</table>\n");
    show_command(comparison, page);
    tt_html(page, "<p class=note>The figures are in <code>comparison.csv</code>, <code>searches.csv"
                  "</code> and <code>robustness.csv</code>. Each search has its own folder under "
                  "<code>searches/</code>, for which <code>termitune resume</code> writes a tuning "
                  "report.</p>\n");
    tt_facts_terms(page, first->tested, first->problem);
    size_t repeats = (size_t)comparison->repeats;
    tt_html(page,
            "<dt>Search<dd>One whole run of the optimiser, which ends in a recommended parameter "
            "set. Each search counts as one observation, however many seeds measure it. The "
            "interval of a difference is Welch's. Near the edge it may disagree with the "
            "p-value; the verdict follows the p-value.\n"
            "<dt>Generation<dd>The parameter sets that a search tries together. Its median is the "
            "fitness that half of them reach.\n"
            "<dt>p-value<dd>How often chance alone would give so large a difference, by %s "
            "permutation test with Holm's correction for the number of pairs in the table. Below "
            "0.05 the difference counts as shown.\n"
            "<dt>Effect size<dd>Cliff's delta, from −1 to 1: it is 1 if every search of the first "
            "experiment has a greater value than every search of the second, and 0 if neither "
            "leads.\n"
            "<dt>No difference shown<dd>The data cannot tell the two apart. It does not say that "
            "they are equal: the interval shows how large a difference is still possible.\n"
            "<dt>Equivalent<dd>The whole interval lies within the margin given by <code>--margin"
            "</code>.\n</dl>\n",
            tt_permutation_count(repeats, repeats) <= TT_EXACT_SPLITS ? "an exact" : "a sampled");
}

static tt_status write_page(const tt_comparison *comparison, const tt_report_options *options,
                            tt_error *error)
{
    char title[TT_TEXT_MAX] = "";
    for (size_t i = 0; i < comparison->arm_count; i++) {
        size_t used = strlen(title);
        snprintf(title + used, sizeof title - used, "%s%s",
                 i == 0                          ? ""
                 : i + 1 < comparison->arm_count ? ", "
                                                 : " and ",
                 comparison->arms[i].label);
    }
    tt_page page;
    TT_TRY(tt_page_open(&page, tt_folder_path(comparison->folder), options, "Comparison", title,
                        error));
    void (*const sections[])(tt_page *, const tt_findings *) = {
        show_answer,       show_warnings,          show_fitness,     show_structures,
        tt_findings_speed, tt_findings_robustness, show_differences, show_facts,
    };
    tt_findings findings;
    tt_findings_read(&page.scratch, comparison, &findings);
    for (size_t i = 0; i < TT_COUNT(sections) && page.scratch.status == TT_OK; i++)
        sections[i](&page, &findings);
    return tt_page_close(&page, error);
}

static tt_status write_report(const char *folder, const tt_report_options *options, tt_error *error)
{
    tt_comparison comparison = {0};
    TT_TRY(tt_folder_look(folder, &comparison.folder, error));
    tt_status status = tt_comparison_load(&comparison, error);
    if (status == TT_OK)
        status = write_page(&comparison, options, error);
    tt_comparison_clear(&comparison);
    return status;
}

const tt_report_kind tt_report_compare = {&tt_study_compare, write_report, NULL};
