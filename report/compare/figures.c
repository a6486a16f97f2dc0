/* The figures that several sections of a comparison show. */
#include "report/compare/report.h"

#include <math.h>

#include "common/digits.h"
#include "report/facts.h"
#include "study/compare/differences.h"

/* Rounding must not carry it across the level at which a difference counts. */
const char *tt_pair_p_value(tt_page *page, const tt_pair *pair)
{
    return tt_fine(page, pair->p_value, tt_unit_between(pair->p_value, 0.05, NAN));
}

tt_axis tt_findings_axis(const tt_findings *findings)
{
    const tt_arm *first = findings->comparison->arms;
    return tt_fitness_axis(first->tested, first->problem);
}

tt_estimate tt_findings_fitness(const tt_findings *findings, size_t arm, int measure)
{
    tt_values values = tt_findings_values(findings, arm, measure);
    return tt_fitness_within(findings->comparison->arms[arm].tested,
                             tt_estimate_mean(values.items, values.count));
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
        tt_html(page, "<td class=n>%s<td class=n>%g<td>%s\n", tt_pair_p_value(page, pair),
                pair->effect_size, tt_verdict_text(findings, pair, better));
        if (pair->ranked)
            tt_html(page, "<small>by rank, since failures or limits differ</small>");
    }
    tt_html(page, "</table>\n");
}
