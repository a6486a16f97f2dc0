#include "study/compare/findings.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

#include "study/evolve/results.h"

static const double SIGNIFICANCE = 0.05;
static const double TARGET_SHARE = 0.8;

tt_search_summary *tt_findings_search(const tt_findings *findings, size_t arm, size_t repeat)
{
    return &findings->searches[arm * (size_t)findings->comparison->repeats + repeat];
}

tt_values tt_findings_values(const tt_findings *findings, size_t arm, int measure)
{
    size_t repeats = (size_t)findings->comparison->repeats;
    tt_values values = tt_values_make(findings->scratch, repeats);
    for (; values.items && values.count < repeats; values.count++)
        values.items[values.count] =
            tt_findings_search(findings, arm, values.count)->measures[measure];
    return tt_values_sorted(findings->scratch, values);
}

static tt_values plain_column(tt_scratch *scratch, const tt_csv *table, const char *name)
{
    tt_values values = tt_values_make(scratch, tt_table_rows(table));
    for (; values.items && values.count < tt_table_rows(table); values.count++)
        values.items[values.count] = tt_cell_number(table, values.count, name);
    return values;
}

static void summarise(tt_findings *findings, const tt_results *results, tt_search_summary *search)
{
    tt_scratch *scratch = findings->scratch;
    tt_endings_add(&findings->endings, results->evaluations);
    tt_endings_add(&findings->endings, results->validation);
    search->seed = results->problem->options->seed;
    search->evaluations = tt_table_rows(results->evaluations);
    search->spent = plain_column(scratch, results->generations, "evaluations");
    search->median = plain_column(scratch, results->generations, "median");
    search->best = plain_column(scratch, results->generations, "best");
    search->finished = results->finished;
    if (!results->finished)
        return;
    tt_values validated =
        tt_values_sorted(scratch, (tt_values){results->validated, results->validated_count});
    search->failed_runs = results->validated_count - validated.count;
    search->measures[TT_MEASURE_AS_TUNED] =
        tt_estimate_mean(validated.items, validated.count).value;
    if (findings->comparison->test_count == 0)
        search->measures[TT_MEASURE_FITNESS] = search->measures[TT_MEASURE_AS_TUNED];
}

static bool read_search(tt_findings *findings, size_t arm, size_t repeat)
{
    tt_scratch *scratch = findings->scratch;
    tt_search_summary *search = tt_findings_search(findings, arm, repeat);
    for (int i = 0; i < TT_MEASURES; i++)
        search->measures[i] = NAN;
    char path[TT_PATH_MAX];
    tt_results *results = NULL;
    if (tt_scratch_ok(scratch, tt_comparison_path(findings->comparison, arm, (int)repeat + 1, path,
                                                  &scratch->error)) &&
        tt_folder_exists(path) &&
        tt_scratch_ok(scratch, tt_results_read(path, &results, &scratch->error)))
        summarise(findings, results, search);
    tt_results_destroy(results);
    return scratch->status == TT_OK;
}

/* Most of the way from where the searches start to the best that any experiment reaches on average.
 */
static double default_target(const tt_findings *findings)
{
    const tt_comparison *comparison = findings->comparison;
    size_t count = comparison->arm_count * (size_t)comparison->repeats;
    tt_values starts = tt_values_make(findings->scratch, count);
    for (size_t i = 0; starts.items && i < count; i++)
        if (findings->searches[i].median.count)
            starts.items[starts.count++] = findings->searches[i].median.items[0];
    starts = tt_values_sorted(findings->scratch, starts);
    double best = NAN;
    for (size_t arm = 0; arm < comparison->arm_count; arm++) {
        tt_values reached = tt_findings_values(findings, arm, TT_MEASURE_AS_TUNED);
        best = fmax(best, findings->sign * tt_estimate_mean(reached.items, reached.count).value);
    }
    double start = tt_quantile(starts.items, starts.count, 0.5);
    return best > findings->sign * start ? start + TARGET_SHARE * (findings->sign * best - start)
                                         : NAN;
}

static bool works(const tt_findings *findings, double fitness)
{
    return findings->sign * fitness >= findings->sign * findings->target;
}

static double spent_until_working(const tt_findings *findings, tt_values spent, tt_values fitness)
{
    for (size_t i = 0; i < fitness.count; i++)
        if (works(findings, fitness.items[i]))
            return spent.items[i];
    return NAN;
}

static void measure_speed(const tt_findings *findings, tt_search_summary *search)
{
    if (!search->finished || isnan(findings->target))
        return;
    double reached = spent_until_working(findings, search->spent, search->median);
    search->measures[TT_MEASURE_REACHED] = reached;
    search->measures[TT_MEASURE_EFFORT] = isnan(reached) ? findings->comparison->budget : reached;
    search->measures[TT_MEASURE_FIRST_RUN] =
        spent_until_working(findings, search->spent, search->best);
}

/* The sums behind the measures of one search. */
typedef struct tally {
    double sums[TT_MEASURES], counts[TT_MEASURES];
} tally;

static void add(tally *tally, int measure, double value)
{
    if (!isnan(value)) {
        tally->sums[measure] += value;
        tally->counts[measure]++;
    }
}

static void add_run(tt_findings *findings, size_t arm, const tt_csv *table, size_t row,
                    double fitness, tally *tally)
{
    const tt_comparison *comparison = findings->comparison;
    const char *test = tt_cell_text(table, row, "test");
    if (strcmp(test, tt_test_names[TT_TEST_COMMON]) == 0) {
        add(tally, TT_MEASURE_FITNESS, fitness);
    } else if (strcmp(test, tt_test_names[TT_TEST_RANDOM]) == 0 && !isnan(findings->target)) {
        add(tally, TT_MEASURE_WORKING, works(findings, fitness));
        findings->working[arm] += works(findings, fitness);
        findings->tried[arm]++;
    } else if (strcmp(test, tt_test_names[TT_TEST_PERTURBED]) == 0) {
        add(tally, TT_MEASURE_PERTURBED, fitness);
        for (int i = 0; i < TT_PERTURBATIONS; i++)
            if (tt_cell_number(table, row, "level") == tt_perturbations[i])
                add(tally, TT_MEASURE_PERTURBATION + i, fitness);
    } else if (strcmp(test, tt_test_names[TT_TEST_CONDITION]) == 0) {
        add(tally, TT_MEASURE_CHANGED, fitness);
        for (size_t i = 0; i < comparison->condition_count; i++)
            if (strcmp(tt_cell_text(table, row, "level"), comparison->conditions[i]) == 0)
                add(tally, TT_MEASURE_CONDITION + (int)i, fitness);
    }
}

static bool row_is_of(const tt_csv *table, size_t row, const tt_arm *arm, size_t repeat)
{
    return strcmp(tt_cell_text(table, row, "experiment"), arm->label) == 0 &&
           tt_cell_number(table, row, "repeat") == (double)(repeat + 1);
}

/* Reads one search's rows, and returns the row after them. A failed simulation built nothing and
 * counts as 0; another program's failure has no such value, and is left out of the means. */
static size_t read_tests(tt_findings *findings, const tt_csv *table, size_t row, size_t index,
                         size_t repeat)
{
    const tt_arm *arm = &findings->comparison->arms[index];
    tt_problem alone = *arm->problem;
    alone.number_count = 1;
    tally tally = {0};
    for (; row_is_of(table, row + alone.scenario_count - 1, arm, repeat);
         row += alone.scenario_count) {
        double numbers[TT_SCENARIOS_MAX];
        double fitness = NAN;
        for (size_t i = 0; i < alone.scenario_count; i++)
            numbers[i] = tt_cell_number(table, row + i, "fitness");
        tt_problem_join(&alone, numbers, &fitness);
        add_run(findings, index, table, row, isnan(fitness) && !arm->tested->external ? 0 : fitness,
                &tally);
    }
    for (int i = 0; i < TT_MEASURES; i++)
        if (tally.counts[i] > 0)
            tt_findings_search(findings, index, repeat)->measures[i] =
                tally.sums[i] / tally.counts[i];
    return row;
}

static void read_robustness(tt_findings *findings)
{
    tt_scratch *scratch = findings->scratch;
    const tt_comparison *comparison = findings->comparison;
    const char *path =
        tt_scratch_text(scratch, "%s/robustness.csv", tt_folder_path(comparison->folder));
    tt_csv *table = NULL;
    if (access(path, F_OK) != 0 ||
        !tt_scratch_ok(scratch, tt_csv_read(path, &table, &scratch->error)))
        return;
    tt_endings_add(&findings->endings, table);
    size_t row = 0;
    for (size_t repeat = 0; repeat < (size_t)comparison->repeats; repeat++)
        for (size_t arm = 0; arm < comparison->arm_count; arm++)
            row = read_tests(findings, table, row, arm, repeat);
    tt_csv_destroy(table);
}

bool tt_findings_read(tt_scratch *scratch, const tt_comparison *comparison, tt_findings *findings)
{
    size_t repeats = (size_t)comparison->repeats;
    size_t count = comparison->arm_count * repeats;
    *findings =
        (tt_findings){.scratch = scratch,
                      .comparison = comparison,
                      .sign = comparison->arms[0].problem->sign,
                      .searches = tt_scratch_take(scratch, count, sizeof(tt_search_summary))};
    if (!findings->searches)
        return false;
    for (size_t i = 0; i < count; i++)
        if (!read_search(findings, i / repeats, i % repeats))
            return false;
    findings->target = isnan(comparison->target) ? default_target(findings) : comparison->target;
    for (size_t i = 0; i < count; i++)
        measure_speed(findings, &findings->searches[i]);
    read_robustness(findings);
    return scratch->status == TT_OK;
}

bool tt_comparison_can_show(const tt_comparison *comparison)
{
    size_t pairs = comparison->arm_count * (comparison->arm_count - 1) / 2;
    size_t repeats = (size_t)comparison->repeats;
    return 2 * (double)pairs / tt_permutation_count(repeats, repeats) < SIGNIFICANCE;
}

static tt_verdict judge(const tt_findings *findings, int measure, const tt_pair *pair)
{
    double margin = measure == TT_MEASURE_FITNESS ? findings->comparison->margin : NAN;
    if (pair->difference.low > -margin && pair->difference.high < margin)
        return TT_EQUIVALENT;
    if (!(pair->p_value < SIGNIFICANCE))
        return TT_NO_DIFFERENCE;
    double sign = measure == TT_MEASURE_EFFORT    ? -1
                  : measure == TT_MEASURE_WORKING ? 1
                                                  : findings->sign;
    return sign * pair->difference.value > 0 ? TT_A_BETTER : TT_B_BETTER;
}

static tt_pair test_pair(const tt_findings *findings, int measure, size_t first, size_t second)
{
    tt_scratch *scratch = findings->scratch;
    tt_values a = tt_findings_values(findings, first, measure);
    tt_values b = tt_findings_values(findings, second, measure);
    tt_pair pair = {.a = first,
                    .b = second,
                    .difference = tt_estimate_difference(a.items, a.count, b.items, b.count),
                    .effect_size = tt_cliffs_delta(a.items, a.count, b.items, b.count)};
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
