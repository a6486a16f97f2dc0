/* The statistics of two experiments on one measure, and their verdict. */
#include <math.h>

#include "study/compare/findings.h"

static const double SIGNIFICANCE = 0.05;

bool tt_comparison_can_show(const tt_comparison *comparison)
{
    size_t pairs = comparison->arm_count * (comparison->arm_count - 1) / 2;
    size_t repeats = (size_t)comparison->repeats;
    return 2 * (double)pairs / tt_permutation_count(repeats, repeats) < SIGNIFICANCE;
}

static tt_verdict judge(const tt_findings *findings, int measure, const tt_pair *pair)
{
    double margin = measure == TT_MEASURE_FITNESS ? findings->comparison->margin : NAN;
    if (!pair->ranked && pair->difference.low > -margin && pair->difference.high < margin)
        return TT_EQUIVALENT;
    if (!(pair->p_value < SIGNIFICANCE))
        return TT_NO_DIFFERENCE;
    double sign = measure == TT_MEASURE_EFFORT    ? -1
                  : measure == TT_MEASURE_WORKING ? 1
                                                  : findings->sign;
    return sign * pair->lead > 0 ? TT_A_BETTER : TT_B_BETTER;
}

tt_standing tt_findings_standing(const tt_findings *findings, size_t arm, int measure)
{
    tt_values values = tt_findings_values(findings, arm, measure);
    tt_standing all = {.fitness = tt_estimate_mean(values.items, values.count).value};
    for (size_t i = 0; i < (size_t)findings->comparison->repeats; i++) {
        tt_standing one = tt_findings_search(findings, arm, i)->standings[measure];
        all.runs += one.runs;
        all.failures += one.failures;
        all.violation += one.violation;
    }
    return all;
}

/* Replaces the values by the searches' ranks, which grow with fitness, if their flaws differ. */
static bool rank_if_flawed(const tt_findings *findings, int measure, const tt_pair *pair,
                           tt_values *a, tt_values *b)
{
    const tt_problem *problem = findings->comparison->arms[0].problem;
    size_t repeats = (size_t)findings->comparison->repeats, count = 0, of_a = 0;
    tt_standing *all = tt_scratch_take(findings->scratch, 2 * repeats, sizeof *all);
    tt_values ranks = tt_values_make(findings->scratch, 2 * repeats);
    bool differ = false;
    for (size_t i = 0; all && ranks.items && measure <= TT_MEASURE_CHANGED && i < 2 * repeats;
         i++) {
        tt_standing one = tt_findings_search(findings, i < repeats ? pair->a : pair->b, i % repeats)
                              ->standings[measure];
        if (!one.runs)
            continue;
        all[count++] = one;
        of_a += i < repeats;
        one.fitness = all[0].fitness;
        differ = differ || tt_standing_compare(problem, all[0], one) != 0;
    }
    if (!differ)
        return false;
    for (size_t i = 0; i < count * count; i++)
        ranks.items[i / count] -=
            findings->sign * tt_standing_compare(problem, all[i / count], all[i % count]);
    *a = (tt_values){ranks.items, of_a};
    *b = (tt_values){ranks.items + of_a, count - of_a};
    return true;
}

static tt_pair test_pair(const tt_findings *findings, int measure, size_t first, size_t second)
{
    tt_scratch *scratch = findings->scratch;
    tt_values a = tt_findings_values(findings, first, measure);
    tt_values b = tt_findings_values(findings, second, measure);
    tt_pair pair = {.a = first,
                    .b = second,
                    .difference = tt_estimate_difference(a.items, a.count, b.items, b.count)};
    if (measure == TT_MEASURE_WORKING ||
        (measure != TT_MEASURE_EFFORT &&
         tt_experiment_fitness_is_share(findings->comparison->arms[first].tested) &&
         tt_experiment_fitness_is_share(findings->comparison->arms[second].tested)))
        pair.difference = tt_estimate_within(pair.difference, -1, 1);
    pair.ranked = rank_if_flawed(findings, measure, &pair, &a, &b);
    pair.lead = tt_estimate_difference(a.items, a.count, b.items, b.count).value;
    pair.effect_size = tt_cliffs_delta(a.items, a.count, b.items, b.count);
    tt_scratch_ok(scratch, tt_permutation_test(a.items, a.count, b.items, b.count, &pair.raw_p,
                                               &scratch->error));
    return pair;
}

size_t tt_findings_pairs(const tt_findings *findings, int measure, tt_pair pairs[TT_PAIRS_MAX])
{
    double raw[TT_PAIRS_MAX] = {0};
    double corrected[TT_PAIRS_MAX];
    size_t count = 0;
    for (size_t a = 0; a < findings->comparison->arm_count; a++) {
        for (size_t b = a + 1; b < findings->comparison->arm_count; b++, count++) {
            pairs[count] = test_pair(findings, measure, a, b);
            raw[count] = pairs[count].raw_p;
        }
    }
    tt_holm(raw, count, corrected);
    for (size_t i = 0; i < count; i++) {
        pairs[i].p_value = corrected[i];
        pairs[i].verdict = judge(findings, measure, &pairs[i]);
    }
    return count;
}

const char *tt_verdict_text(const tt_findings *findings, const tt_pair *pair, const char *better)
{
    if (pair->verdict == TT_NO_DIFFERENCE)
        return "no difference shown";
    if (pair->verdict == TT_EQUIVALENT)
        return "equivalent";
    size_t winner = pair->verdict == TT_A_BETTER ? pair->a : pair->b;
    return tt_scratch_text(findings->scratch, "%s is %s", findings->comparison->arms[winner].label,
                           better);
}
