/* The opening of the tuning report: the answer and the warnings. */
#include <math.h>

#include "common/digits.h"
#include "report/evolve/sections.h"
#include "report/facts.h"
#include "report/senses.h"

static const char *fitness_text(const tt_tuning_report *report, double fitness)
{
    return tt_fine(report->page, fitness, report->unit);
}

static void tell_gain_over_own(const tt_tuning_report *report, bool keeps_limits)
{
    tt_page *page = report->page;
    tt_values own = tt_values_of_runs(&page->scratch, report->own, "fitness");
    tt_values gains = tt_values_make(&page->scratch, own.count);
    for (size_t i = 0; gains.items && i < TT_MIN(own.count, report->drift.validated.count); i++)
        gains.items[gains.count++] =
            report->problem->sign * (report->drift.validated.items[i] - own.items[i]);
    tt_estimate gain = tt_values_mean(&page->scratch, gains);
    if (isnan(gain.low))
        return;
    bool behind = gain.high < 0;
    if (behind)
        gain = (tt_estimate){-gain.value, -gain.high, -gain.low};
    const char *lead = tt_fine(page, gain.value, tt_unit_of(gain, NAN));
    if (behind)
        tt_html(page, " and are <b>better by %s</b> (", lead);
    else if (gain.low > 0)
        tt_html(page, "; the recommendation is <b>better by %s</b> (", lead);
    else
        tt_html(page, ", so <b>no difference is shown</b> (the recommendation leads by %s; ", lead);
    tt_html(page, "%s)%s", tt_interval_words(&page->scratch, gain, NAN),
            behind && keeps_limits ? ": keep them, or search for longer" : "");
}

static void compare_with_own(const tt_tuning_report *report)
{
    tt_page *page = report->page;
    tt_standing own = tt_runs_standing(report->own);
    if (own.runs == 0)
        return;
    if (own.failures == own.runs) {
        tt_html(page, "<p>The file's own values fail on the same seeds.</p>\n");
        return;
    }
    tt_runs same_seeds = report->validated;
    same_seeds.count = TT_MIN(same_seeds.count, own.runs);
    tt_standing found = tt_runs_standing(same_seeds);
    tt_html(page, "<p>The file's own values reach <b>%s</b> on the %s seeds",
            tt_fine(page, own.fitness, tt_unit_between(own.fitness, found.fitness, report->unit)),
            own.runs < report->validated.count ? tt_page_text(page, "first %zu", own.runs)
                                               : "same");
    if (!tt_standing_is_sound(own))
        tt_html(page, " (this set %s)", tt_standing_words(page, own));
    own.fitness = found.fitness = 0;
    int order = tt_standing_compare(report->problem, own, found);
    if (order == 0)
        tell_gain_over_own(report, own.violation == 0);
    else
        tt_html(page, ", and <b>rank %s</b> the recommendation, since they %s",
                order < 0 ? "above" : "below",
                own.failures != found.failures ? (order < 0 ? "fail less often" : "fail more often")
                : order > 0                    ? "lie farther outside the limits"
                : own.violation > 0            ? "lie nearer to the limits"
                                               : "keep the limits");
    tt_html(page, ".</p>\n");
}

static void compare_with_random(const tt_tuning_report *report)
{
    tt_page *page = report->page;
    tt_scratch *scratch = &page->scratch;
    if (report->random.count == 0)
        return;
    tt_runs sound = tt_runs_sound(scratch, report->random);
    tt_values sorted = tt_values_sorted(scratch, tt_values_of_runs(scratch, sound, "fitness"));
    bool began_so = !report->problem->options->start[0];
    tt_html(page,
            began_so ? "<p>The search began from random values. Of %zu such sets"
                     : "<p>Of %zu sets of random values from the same ranges",
            report->random.count);
    if (sorted.count < report->random.count)
        tt_html(page, ", %s%s", tt_flaws_words(page, tt_flaws_of_runs(report->random)),
                sorted.count ? tt_page_text(page, ". Of the other %zu", sorted.count) : "");
    if (sorted.count) {
        double mean = tt_values_mean(scratch, sorted).value;
        double gain = report->problem->sign * (report->fitness.value - mean);
        tt_html(
            page, ", the best reaches %s, and they reach <b>%s</b> on average",
            fitness_text(report, sorted.items[report->problem->sign > 0 ? sorted.count - 1 : 0]),
            fitness_text(report, mean));
        if (began_so && gain > 0 && report->standing.violation == 0)
            tt_html(page, ", so the search <b>gained %s</b>", fitness_text(report, gain));
    }
    tt_html(page, ".</p>\n");
}

static void tell_fitness(const tt_tuning_report *report)
{
    tt_page *page = report->page;
    tt_standing standing = report->standing;
    if (standing.failures == standing.runs) {
        tt_html(page, "<p>After %zu evaluations there is <b>no validated answer</b>%s</p>\n",
                tt_table_rows(report->results->evaluations),
                standing.runs  ? ": the recommended parameters failed on every unseen seed."
                : report->best ? " yet. The parameters below are the best that it has run so far."
                               : " yet.");
        return;
    }
    tt_html(page,
            "<p>The recommended parameters reach a mean <b>fitness of %s</b>%s on %zu seeds "
            "that the search never saw",
            fitness_text(report, report->fitness.value),
            report->problem->sign < 0                            ? ", where lower is better,"
            : tt_experiment_fitness_is_share(report->experiment) ? " out of 1"
                                                                 : "",
            standing.runs - standing.failures);
    if (!isnan(report->fitness.low))
        tt_html(page, " (%s)", tt_interval_words(&page->scratch, report->fitness, report->unit));
    if (standing.failures)
        tt_html(page, ", but <b>failed on %zu more</b> of those seeds", standing.failures);
    if (report->problem->limit_count) {
        tt_html(page, standing.violation > 0 ? ". They <b>do not keep</b> "
                      : tt_flaws_of_runs(report->validated).breaking
                          ? ". On average, but <b>not in every run</b>, they keep "
                          : ". They keep ");
        tt_html_limits(page, report->problem);
    }
    tt_html(page, ".</p>\n");
    compare_with_random(report);
    compare_with_own(report);
}

static void warn_of_flatness(const tt_tuning_report *report)
{
    double fitness = tt_flat_fitness(report->results);
    if (!isnan(fitness))
        tt_html(
            report->page,
            "<p class=warning>Every evaluation that worked gave a fitness of %g, so the search "
            "had nothing to go by and the recommendation is no better than the others. Widen "
            "the ranges in <code>[search]</code>, allow longer runs, or add a score that rewards "
            "a beginning.</p>\n",
            fitness);
}

static void tell_limit(const tt_tuning_report *report, const tt_limit *limit)
{
    tt_page *page = report->page;
    const tt_csv *runs = report->results->validation;
    const char *name = report->problem->numbers[limit->number];
    size_t kept = 0;
    for (size_t row = 0; row < tt_csv_rows(runs); row++) {
        double value = tt_cell_number(runs, row, name);
        kept += value >= limit->at_least && value <= limit->at_most;
    }
    double violation = 0, mean = tt_runs_limited(report->validated, limit, &violation);
    tt_html(page,
            "<p class=%s>The limit <code>%s</code> (%s) is kept in %zu of the %zu runs on unseen "
            "seeds. Their mean%s is %s, which %s it.</p>\n",
            kept < tt_csv_rows(runs) ? "warning" : "note", limit->name,
            tt_limit_words(&page->scratch, report->problem, limit), kept, tt_csv_rows(runs),
            report->problem->scenario_count > 1 ? " in the worst scenario" : "",
            tt_fine(page, mean, tt_limit_unit(limit, mean, NAN)),
            violation > 0 ? "breaks" : "keeps");
}

void tt_report_answer(const tt_tuning_report *report)
{
    tt_html(report->page, "<div class=answer>");
    tell_fitness(report);
    tt_html(report->page, "</div>\n");
    tt_facts_unfinished(report->page, report->results->folder, "search");
    tt_html_nonlocal_senses(report->page, report->experiment, NULL, NULL);
    warn_of_flatness(report);
    for (size_t i = 0; i < report->problem->limit_count && !isnan(report->fitness.value); i++)
        tell_limit(report, &report->problem->limits[i]);
    tt_report_bounds(report);
}
