#include "report/compare/report.h"

#include <math.h>
#include <string.h>

#include "common/digits.h"
#include "report/facts.h"
#include "report/kind.h"
#include "report/pictures.h"
#include "report/senses.h"
#include "study/compare/differences.h"
#include "study/notes.h"

enum { MOST_LISTED = 40 };

double tt_findings_unit(const tt_findings *findings, int measure)
{
    size_t arms = findings->comparison->arm_count;
    tt_estimate means[TT_ARMS_MAX];
    double unit = NAN;
    for (size_t a = 0; a < arms; a++) {
        means[a] = tt_findings_fitness(findings, a, measure);
        for (size_t b = 0; b < a; b++)
            unit = tt_unit_between(means[a].value, means[b].value, unit);
    }
    return unit;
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
        tt_html(page, " within the margin of %s",
                tt_folder_get(findings->comparison->folder, "margin"));
    double unit = tt_unit_of(lead, tt_findings_unit(findings, TT_MEASURE_FITNESS));
    if (pair->ranked)
        tt_html(page,
                " once failures and limits count (p&nbsp;=&nbsp;%s): %zu of the recommendations of "
                "<i>%s</i> fail or "
                "break a limit, and %zu of <i>%s</i>. Leaving that aside, they reach",
                tt_pair_p_value(page, pair), tt_findings_flawed(findings, a),
                findings->comparison->arms[a].label, tt_findings_flawed(findings, b),
                findings->comparison->arms[b].label);
    tt_html(page, "%s a fitness of %s against %s. The difference is %s (%s",
            pair->ranked ? "" : ":",
            tt_fine(page, tt_findings_fitness(findings, a, TT_MEASURE_FITNESS).value, unit),
            tt_fine(page, tt_findings_fitness(findings, b, TT_MEASURE_FITNESS).value, unit),
            tt_fine(page, lead.value, unit), tt_interval_words(&page->scratch, lead, unit));
    if (!pair->ranked)
        tt_html(page, ", p&nbsp;=&nbsp;%s", tt_pair_p_value(page, pair));
    tt_html(page, ").</p>\n");
}

/* Of many experiments, the opening tells only how the leader stands against each of the others. */
static size_t leader(const tt_findings *findings)
{
    size_t best = 0;
    for (size_t arm = 1; arm < findings->comparison->arm_count; arm++)
        if (tt_standing_compare(findings->comparison->arms[0].problem,
                                tt_findings_standing(findings, arm, TT_MEASURE_FITNESS),
                                tt_findings_standing(findings, best, TT_MEASURE_FITNESS)) < 0)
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
    tt_findings_check_stored(page, findings);
    for (const tt_arm *arm = comparison->arms; arm < comparison->arms + comparison->arm_count;
         arm++)
        tt_html_nonlocal_senses(page, arm->tested, arm->label, NULL);
    for (const char *const *text = tt_differences_warnings(&page->scratch, comparison); *text;
         text++)
        tt_html(page, "<p class=warning>Take care: %s.</p>\n", *text);
    if (!tt_comparison_can_show(comparison))
        tt_html(page, "<p class=warning>With so few searches no difference can be shown, however "
                      "large it is. Resuming it with a higher <code>--repeats"
                      "</code> adds more.</p>\n");
    for (size_t arm = 0; arm < comparison->arm_count; arm++) {
        tt_standing all = tt_findings_standing(findings, arm, TT_MEASURE_FITNESS);
        if (all.failures)
            tt_html(page,
                    "<p class=warning>The recommendations of <i>%s</i> failed in %zu of their %zu "
                    "runs on "
                    "unseen seeds, which the means leave out.</p>\n",
                    comparison->arms[arm].label, all.failures, all.runs);
        if (all.violation > 0)
            tt_html(
                page,
                "<p class=warning>Recommendations of <i>%s</i> break a limit on the unseen seeds, "
                "and the means include them.</p>\n",
                comparison->arms[arm].label);
    }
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
        for (size_t i = 0; i < (size_t)comparison->repeats; i++) {
            const tt_search_summary *search = tt_findings_search(findings, arm, i);
            tt_plot_standing(plot, search->standings[TT_MEASURE_FITNESS],
                             search->measures[TT_MEASURE_FITNESS], (double)arm);
        }
        tt_plot_limits(plot, 'x', comparison->arms[arm].problem, "fitness");
    }
    tt_plot_series(plot, "mean, 95% interval");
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
        if (tt_findings_flawed(findings, arm))
            tt_html(page, "<small>%zu flawed</small>", tt_findings_flawed(findings, arm));
        tt_estimate mean = tt_findings_fitness(findings, arm, TT_MEASURE_FITNESS);
        double unit = tt_unit_of(mean, tt_findings_unit(findings, TT_MEASURE_FITNESS));
        tt_html_fine_cells(page, mean, unit);
        tt_html(page, "<td class='n soft'>%s<td class='n soft'>%s",
                tt_fine(page, tt_quantile(values.items, values.count, 0), unit),
                tt_fine(page, tt_quantile(values.items, values.count, 1), unit));
        if (comparison->test_count)
            tt_html(page, "<td class=n>%s",
                    tt_fine(page, tt_findings_fitness(findings, arm, TT_MEASURE_AS_TUNED).value,
                            tt_findings_unit(findings, TT_MEASURE_AS_TUNED)));
    }
    tt_html(page, "</table>\n");
    tt_findings_table(page, findings, TT_MEASURE_FITNESS, "Fitness", "better");
}

/* How many of an arm's searches rank before this one; ties go by their number. */
static size_t rank_of(const tt_findings *findings, size_t arm, size_t repeat)
{
    tt_standing own = tt_findings_search(findings, arm, repeat)->standings[TT_MEASURE_FITNESS];
    size_t rank = 0;
    for (size_t i = 0; i < (size_t)findings->comparison->repeats; i++) {
        int order = tt_standing_compare(
            findings->comparison->arms[arm].problem,
            tt_findings_search(findings, arm, i)->standings[TT_MEASURE_FITNESS], own);
        rank += order < 0 || (order == 0 && i < repeat);
    }
    return rank;
}

/* The recommendation of the search at this share of the way from the worst to the best. */
static tt_shot shot_of_search(tt_page *page, const tt_findings *findings, size_t index,
                              double share, const char *title)
{
    const tt_arm *arm = &findings->comparison->arms[index];
    size_t last = tt_findings_values(findings, index, TT_MEASURE_FITNESS).count - 1, repeat = 0;
    while (rank_of(findings, index, repeat) != last - (size_t)(share * (double)last))
        repeat++;
    tt_standing standing =
        tt_findings_search(findings, index, repeat)->standings[TT_MEASURE_FITNESS];
    tt_shot shot = {0};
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
    shot.caption = tt_page_text(
        page, "%s\n%s search (no. %zu), fitness %s%s%s", arm->label, title, repeat + 1,
        tt_fine(page, standing.fitness, tt_findings_unit(findings, TT_MEASURE_FITNESS)),
        tt_standing_is_sound(standing) ? "" : "\n", tt_standing_words(page, standing));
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
    if (tt_facts_repeatable(page, first->experiment))
        show_command(comparison, page);
    tt_html(page, "<p class=note>The figures are in <code>comparison.csv</code>, <code>searches.csv"
                  "</code> and <code>robustness.csv</code>. Each search has its own folder under "
                  "<code>searches/</code>, and resuming that writes its tuning "
                  "report.</p>\n");
    tt_facts_terms(page, first->tested, first->problem);
    size_t repeats = (size_t)comparison->repeats;
    tt_html(page,
            "<dt>Search<dd>One whole run of the optimiser, which ends in a recommended parameter "
            "set. Each search counts as one observation, however many seeds measure it. The "
            "interval of a difference is Welch's. Near the edge it may disagree with the "
            "p-value; the verdict follows the p-value. A search is flawed if its recommendation "
            "fails or breaks a limit "
            "on the unseen seeds. Where searches differ in that, the test and the effect size are "
            "of their ranks.\n"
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
        show_answer,     show_warnings,     show_fitness,           tt_findings_limits,
        show_structures, tt_findings_speed, tt_findings_robustness, show_differences,
        show_facts,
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
