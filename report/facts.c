#include "report/facts.h"

#include <math.h>
#include <string.h>

#include "common/clock.h"
#include "formats/experiment/versions.h"
#include "study/kind.h"
#include "termitune/common/version.h"

static void tell_of_revisions(tt_page *page, const tt_folder *folder, const char *work)
{
    const char *path = tt_folder_path(folder);
    const tt_study_kind *kind = NULL;
    tt_revisions found = {0};
    tt_error *error = &page->scratch.error;
    if (tt_page_ok(page, tt_study_kind_of(path, &kind, error)) && kind->renewal)
        tt_page_ok(page,
                   tt_folder_revisions(path, kind->renewal, TT_PARTS_MEASURING, &found, error));
    if (found.parts)
        tt_html(page,
                "<p class=warning>This termitune differs from the one that made these results in "
                "%s. The numbers here are those of that time, and the same runs may score "
                "otherwise today.</p>\n",
                found.words);
    if (*tt_folder_get(folder, "earlier"))
        tt_html(page,
                "<p>This %s was begun before changes to %s. The results of that time are kept in "
                "<code>%s/</code>, and none of them is counted here.</p>\n",
                work, tt_folder_get(folder, "earlier_because"), tt_folder_get(folder, "earlier"));
}

void tt_facts_unfinished(tt_page *page, const tt_folder *folder, const char *work)
{
    tell_of_revisions(page, folder, work);
    if (strcmp(tt_folder_get(folder, "state"), "finished") == 0)
        return;
    if (tt_folder_busy(folder)) {
        tt_html(page,
                "<p class=warning>This %s was still running when the report was written, so "
                "its results are provisional.</p>\n",
                work);
        return;
    }
    tt_html(page,
            "<p class=warning>This %s was stopped before its end, so its results are "
            "provisional. ",
            work);
    if (*tt_folder_get(folder, "fitness_from")) {
        tt_html(page,
                "To finish it, resume it from the program that holds its fitness function.</p>\n");
        return;
    }
    tt_html(page, "To finish it: <code>termitune resume ");
    tt_html_shell_word(page, tt_folder_path(folder));
    tt_html(page, "</code></p>\n");
}

static void failures_row(tt_page *page, const tt_endings *endings)
{
    static const char *const causes[TT_ENDINGS] = {
        [TT_ENDED_INVALID] = "had values that do not go together",
        [TT_ENDED_NAN] = "gave a score that is not a number",
        [TT_ENDED_UNREADABLE] = "printed something else than scores",
        [TT_ENDED_CRASHED] = "crashed",
        [TT_ENDED_TIMEOUT] = "ran out of time",
        [TT_ENDED_FORBIDDEN] = "were ruled out by a limit, and not simulated",
    };
    tt_html(page, "<tr><th>Failures<td>");
    if (endings->counts[TT_ENDED_OK] == endings->total)
        tt_html(page, "None");
    for (int ending = TT_ENDED_OK + 1; ending < TT_ENDINGS; ending++)
        if (endings->counts[ending])
            tt_html(page, "%zu %s (status <code>%s</code>)<br>", endings->counts[ending],
                    causes[ending] ? causes[ending] : "ended early",
                    tt_ending_name((tt_ending)ending));
    tt_html(page, "\n");
}

static double note_number(const tt_folder *folder, const char *key)
{
    double value = NAN;
    return tt_number_parse(tt_folder_get(folder, key), &value) ? value : NAN;
}

static void time_row(tt_page *page, const tt_folder *folder)
{
    double seconds = note_number(folder, "seconds");
    double busy = note_number(folder, "busy_seconds");
    double ranks = note_number(folder, "ranks");
    if (!(seconds > 0 && busy > 0))
        return;
    char wall[TT_DURATION_MAX];
    char work[TT_DURATION_MAX];
    tt_html(page, "<tr><th>Time<td>%s on %g %s; the evaluations took %s in all\n",
            tt_duration_format(ceil(seconds), wall), ranks, ranks == 1 ? "process" : "processes",
            tt_duration_format(ceil(busy), work));
}

static void versions_row(tt_page *page, const tt_folder *folder, const tt_experiment *experiment)
{
    const char *version = tt_folder_get(folder, "version");
    tt_html(page, "<tr><th>Versions<td>termitune %s", version);
    for (size_t i = 0; i < experiment->settings.count; i++) {
        const tt_setting *setting = &experiment->settings.items[i];
        if (strcmp(setting->section, "version") == 0 && *setting->name && *setting->value)
            tt_html(page, ", %s %s", setting->name, setting->value);
    }
    if (strcmp(version, TT_VERSION) != 0)
        tt_html(page, "; this report is by termitune %s", TT_VERSION);
    tt_html(page, "\n");
}

void tt_facts_rows(tt_page *page, const tt_folder *folder, const tt_experiment *experiment,
                   const tt_endings *endings)
{
    tt_html(page, "<tr><th>Evaluations in all<td>%zu\n", endings->total);
    failures_row(page, endings);
    time_row(page, folder);
    versions_row(page, folder, experiment);
    if (*tt_folder_get(folder, "command_line"))
        tt_html(page, "<tr><th>Started as<td><code>%s</code>\n",
                tt_folder_get(folder, "command_line"));
}

bool tt_facts_repeatable(tt_page *page, const tt_experiment *experiment)
{
    tt_error ignored;
    if (experiment->callback_fitness)
        tt_html(page,
                "<p>The fitness came from a function in Python or C, so only the program that "
                "holds it can repeat this work.</p>\n");
    else if (tt_experiment_check_versions(experiment, &ignored) != TT_OK)
        tt_html(page, "<p class=warning>Another version of termitune made these results. Only that "
                      "one gives the same numbers with the command below.</p>\n");
    return !experiment->callback_fitness;
}

void tt_facts_terms(tt_page *page, const tt_experiment *experiment, const tt_problem *problem)
{
    tt_html(page, "<h2>Terms</h2>\n<dl><dt>Fitness<dd>");
    if (experiment->external || experiment->callback_fitness)
        tt_html(page, "The number that the %s gives; %s is better.",
                experiment->callback_fitness ? "user's fitness function" : "program being tuned",
                problem->sign < 0 ? "lower" : "higher");
    else
        tt_html(page,
                "How well a run meets the goal, %s: the scores in the experiment's "
                "<code>[fitness]</code> section, combined by their weights.",
                tt_experiment_fitness_is_share(experiment) ? "from 0 to 1" : "higher being better");
    if (problem->scenario_count > 1)
        tt_html(page, " It is the %s of the experiment's %zu scenarios.",
                problem->options->scenarios == TT_SCENARIOS_WORST ? "worst" : "mean",
                problem->scenario_count);
    tt_html(page,
            "\n<dt>Best, better<dd>First comes what failed in a smaller share of its runs, %s"
            "then what has the better fitness.",
            problem->limit_count ? "then what breaks the limits by less, " : "");
    tt_html(page, "\n<dt>Seed<dd>The number that fixes all chance in a run. The same parameters on "
                  "another seed give another run.\n"
                  "<dt>Evaluation<dd>One run of one parameter set on one seed.\n"
                  "<dt>95%% interval<dd>A confidence interval: it is made in a way that includes "
                  "the true value 19 times in 20.\n");
}
