#include "study/compare/findings.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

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

size_t tt_findings_flawed(const tt_findings *findings, size_t arm)
{
    size_t flawed = 0;
    for (size_t i = 0; i < (size_t)findings->comparison->repeats; i++) {
        tt_standing one = tt_findings_search(findings, arm, i)->standings[TT_MEASURE_FITNESS];
        flawed += one.runs && !tt_standing_is_sound(one);
    }
    return flawed;
}

static void judge_recommendation(tt_scratch *scratch, tt_runs runs, tt_search_summary *search)
{
    search->standings[TT_MEASURE_FITNESS] = tt_runs_standing(runs);
    search->limited = tt_scratch_take(scratch, runs.problem->limit_count, sizeof *search->limited);
    for (size_t i = 0; search->limited && i < runs.problem->limit_count; i++)
        search->limited[i] = tt_runs_limited(runs, &runs.problem->limits[i], &(double){0});
}

static void summarise(tt_findings *findings, const tt_results *results, tt_search_summary *search)
{
    tt_scratch *scratch = findings->scratch;
    tt_endings_add(&findings->endings, results->evaluations);
    tt_endings_add(&findings->endings, results->validation);
    search->seed = results->problem->options->seed;
    search->evaluations = tt_table_rows(results->evaluations);
    search->course = tt_search_course_of(scratch, results);
    search->finished = results->finished;
    if (!results->finished)
        return;
    tt_runs runs = tt_runs_all(results->problem, results->validation);
    search->standings[TT_MEASURE_AS_TUNED] = tt_runs_standing(runs);
    search->measures[TT_MEASURE_AS_TUNED] =
        tt_values_mean(scratch, (tt_values){results->validated, results->validated_count}).value;
    if (findings->comparison->test_count)
        return;
    search->measures[TT_MEASURE_FITNESS] = search->measures[TT_MEASURE_AS_TUNED];
    judge_recommendation(scratch, runs, search);
}

static bool read_search(tt_findings *findings, size_t arm, size_t repeat)
{
    tt_scratch *scratch = findings->scratch;
    tt_search_summary *search = tt_findings_search(findings, arm, repeat);
    for (int i = 0; i < TT_MEASURES; i++)
        search->measures[i] = NAN;
    search->course.start = NAN;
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
        starts.items[starts.count++] = findings->searches[i].course.start;
    starts = tt_values_sorted(findings->scratch, starts);
    double best = NAN;
    for (size_t arm = 0; arm < comparison->arm_count; arm++) {
        double sum = 0, keeping = 0;
        for (size_t i = 0; i < (size_t)comparison->repeats; i++) {
            tt_standing tuned =
                tt_findings_search(findings, arm, i)->standings[TT_MEASURE_AS_TUNED];
            bool counts = tuned.failures < tuned.runs && tuned.violation == 0;
            sum += counts ? tuned.fitness : 0;
            keeping += counts;
        }
        best = fmax(best, keeping > 0 ? findings->sign * sum / keeping : NAN);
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
    double reached = spent_until_working(findings, search->course.spent, search->course.median);
    search->measures[TT_MEASURE_REACHED] = reached;
    search->measures[TT_MEASURE_EFFORT] = isnan(reached) ? findings->comparison->budget : reached;
    search->measures[TT_MEASURE_FIRST_RUN] =
        spent_until_working(findings, search->course.record_spent, search->course.record);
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
                    tt_standing run, tally *tally)
{
    const tt_comparison *comparison = findings->comparison;
    bool counts_as_0 = run.failures && tt_experiment_fitness_is_share(comparison->arms[arm].tested);
    double fitness = counts_as_0 ? 0 : run.fitness;
    bool working = tt_standing_is_sound(run) && works(findings, fitness);
    const char *test = tt_cell_text(table, row, "test");
    if (strcmp(test, tt_test_names[TT_TEST_COMMON]) == 0) {
        add(tally, TT_MEASURE_FITNESS, run.fitness);
    } else if (strcmp(test, tt_test_names[TT_TEST_RANDOM]) == 0 && !isnan(findings->target)) {
        add(tally, TT_MEASURE_WORKING, working);
        findings->working[arm] += working;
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

static void add_to_standing(tt_standing *all, tt_standing run)
{
    all->runs++;
    if (tt_standing_is_sound(run))
        all->fitness += (run.fitness - all->fitness) / (double)(all->runs - all->failures);
    else
        all->failures++;
}

/* Reads one search's rows, and returns the row after them. A failed simulation built nothing, so a
 * share counts as 0; another fitness has no such value, and is left out of the means. */
static size_t read_tests(tt_findings *findings, const tt_csv *table, size_t row, size_t index,
                         size_t repeat)
{
    const tt_arm *arm = &findings->comparison->arms[index];
    tt_search_summary *search = tt_findings_search(findings, index, repeat);
    size_t scenarios = arm->problem->scenario_count;
    tt_runs common = {arm->problem, table, .skipped_rows = row};
    tally tally = {0};
    for (; row_is_of(table, row + scenarios - 1, arm, repeat); row += scenarios) {
        tt_standing run =
            tt_runs_standing((tt_runs){arm->problem, table, .count = 1, .skipped_rows = row});
        const char *test = tt_cell_text(table, row, "test");
        common.count += strcmp(test, tt_test_names[TT_TEST_COMMON]) == 0;
        if (strcmp(test, tt_test_names[TT_TEST_PERTURBED]) == 0)
            add_to_standing(&search->standings[TT_MEASURE_PERTURBED], run);
        if (strcmp(test, tt_test_names[TT_TEST_CONDITION]) == 0)
            add_to_standing(&search->standings[TT_MEASURE_CHANGED], run);
        add_run(findings, index, table, row, run, &tally);
    }
    if (common.count)
        judge_recommendation(findings->scratch, common, search);
    for (int i = 0; i < TT_MEASURES; i++)
        if (tally.counts[i] > 0)
            search->measures[i] = tally.sums[i] / tally.counts[i];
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
    findings->limits_unknown = !tt_robustness_has_limits(comparison, table);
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
