#include "report/flaws.h"

#include <math.h>
#include <string.h>

#include "common/digits.h"
#include "study/columns.h"

const char *tt_limit_words(tt_scratch *scratch, const tt_problem *problem, const tt_limit *limit)
{
    const char *name = problem->numbers[limit->number];
    char least[TT_NUMBER_MAX], most[TT_NUMBER_MAX];
    tt_number_format(limit->at_least, least);
    tt_number_format(limit->at_most, most);
    if (isinf(limit->at_least))
        return tt_scratch_text(scratch, "%s at most %s", name, most);
    if (isinf(limit->at_most))
        return tt_scratch_text(scratch, "%s at least %s", name, least);
    return tt_scratch_text(scratch, "%s from %s to %s", name, least, most);
}

double tt_limit_unit(const tt_limit *limit, double value, double unit)
{
    return tt_unit_between(value, limit->at_least, tt_unit_between(value, limit->at_most, unit));
}

void tt_html_limits(tt_page *page, const tt_problem *problem)
{
    tt_html(page, problem->limit_count > 1 ? "the limits " : "the limit ");
    for (size_t i = 0; i < problem->limit_count; i++)
        tt_html(page, "%s<code>%s</code> (%s)",
                i == 0                         ? ""
                : i + 1 < problem->limit_count ? ", "
                                               : " and ",
                problem->limits[i].name,
                tt_limit_words(&page->scratch, problem, &problem->limits[i]));
}

void tt_plot_limits(tt_plot *plot, char axis, const tt_problem *problem, const char *name)
{
    for (size_t i = 0; i < problem->limit_count; i++) {
        if (strcmp(problem->numbers[problem->limits[i].number], name) != 0)
            continue;
        tt_plot_limit(plot, axis, problem->limits[i].at_least);
        tt_plot_limit(plot, axis, problem->limits[i].at_most);
    }
}

void tt_plot_standing(tt_plot *plot, tt_standing standing, double x, double y)
{
    if (standing.failures)
        tt_plot_failure(plot, x, y);
    else if (standing.violation > 0)
        tt_plot_breach(plot, x, y);
    else
        TT_PLOT_ROW(plot, x, y);
}

tt_flaws tt_flaws_of_runs(tt_runs runs)
{
    tt_flaws flaws = {0};
    for (size_t i = 0; i < runs.count; i++) {
        size_t run = tt_runs_at(runs, i);
        tt_standing standing = tt_run_standing(runs.problem, runs.table, run);
        const char *status = tt_cell_text(runs.table, run * runs.problem->scenario_count, "status");
        if (standing.violation > 0 || strcmp(status, tt_ending_name(TT_ENDED_FORBIDDEN)) == 0)
            flaws.breaking++;
        else
            flaws.failed += standing.failures;
    }
    return flaws;
}

const char *tt_flaws_words(tt_page *page, tt_flaws flaws)
{
    return tt_page_text(
        page, "%s%s%s", flaws.failed ? tt_page_text(page, "%zu failed", flaws.failed) : "",
        flaws.failed && flaws.breaking ? " and " : "",
        flaws.breaking ? tt_page_text(page, "%zu broke a limit", flaws.breaking) : "");
}

const char *tt_standing_words(tt_page *page, tt_standing standing)
{
    const char *failed = !standing.failures  ? ""
                         : standing.runs > 1 ? tt_page_text(page, "failed in %zu of %zu runs",
                                                            standing.failures, standing.runs)
                                             : "failed";
    return standing.violation > 0
               ? tt_page_text(page, "%s%sbreaks a limit", failed, *failed ? ", " : "")
               : failed;
}

const char *tt_flaws_legend(tt_page *page, tt_flaws flaws)
{
    return tt_page_text(page, "%s%s", flaws.breaking ? " A red triangle breaks a limit." : "",
                        flaws.failed ? " A cross marks a failure, and lies at the edge of the plot "
                                       "if there is no fitness to show."
                                     : "");
}
