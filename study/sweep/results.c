/* A sweep's results by parameter set, and the files that hold them. */
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/file.h"
#include "common/notice.h"
#include "study/sweep/sweep.h"
#include "termitune/common/maths.h"

/* At most one base sample in this many may be left out for its failures. */
enum { SAMPLES_A_FAILURE = 20 };

static double mean_of_finite(const double *values, size_t count)
{
    double sum = 0;
    double finite = 0;
    for (size_t i = 0; i < count; i++) {
        sum += isfinite(values[i]) ? values[i] : 0;
        finite += isfinite(values[i]) ? 1 : 0;
    }
    return finite > 0 ? sum / finite : NAN;
}

static tt_values means_by_set(const tt_sweep_results *results, tt_values runs)
{
    size_t seeds = results->sweep->seeds;
    size_t sets = runs.items ? TT_MIN(runs.count / seeds, results->sweep->sets) : 0;
    tt_values means = tt_values_make(results->scratch, sets);
    for (; means.items && means.count < sets; means.count++)
        means.items[means.count] = mean_of_finite(runs.items + means.count * seeds, seeds);
    return means;
}

tt_sweep_results tt_sweep_column(const tt_sweep_results *results, const char *name)
{
    tt_sweep_results column = *results;
    column.runs =
        tt_column_joined(results->scratch, results->sweep->problem, results->evaluations, name);
    column.means = means_by_set(results, column.runs);
    column.runs.count = column.means.count * results->sweep->seeds;
    return column;
}

tt_runs tt_sweep_runs(const tt_sweep_results *results, size_t set)
{
    const tt_sweep *sweep = results->sweep;
    return (tt_runs){sweep->problem, results->evaluations, set * sweep->seeds,
                     .count = sweep->seeds};
}

bool tt_sweep_read(tt_scratch *scratch, const tt_sweep *sweep, tt_sweep_results *results)
{
    *results = (tt_sweep_results){.scratch = scratch, .sweep = sweep};
    const char *path =
        tt_scratch_text(scratch, "%s/evaluations.csv", tt_folder_path(sweep->folder));
    if (access(path, F_OK) == 0)
        tt_scratch_ok(scratch, tt_csv_read(path, &results->evaluations, &scratch->error));
    *results = tt_sweep_column(results, "fitness");
    tt_standing *standings = tt_scratch_take(scratch, results->means.count, sizeof *standings);
    for (size_t set = 0; standings && set < results->means.count; set++)
        standings[set] = tt_runs_standing(tt_sweep_runs(results, set));
    results->standings = standings;
    return scratch->status == TT_OK;
}

tt_estimate tt_sweep_fitness(const tt_sweep_results *results, size_t set)
{
    size_t seeds = results->sweep->seeds;
    tt_values runs = {results->runs.items + set * seeds, seeds};
    return tt_fitness_within(results->sweep->experiment, tt_values_mean(results->scratch, runs));
}

static int by_standing(const void *a, const void *b, void *context)
{
    const tt_sweep_results *results = context;
    size_t first = *(const size_t *)a;
    size_t second = *(const size_t *)b;
    int order = tt_standing_compare(results->sweep->problem, results->standings[first],
                                    results->standings[second]);
    return order ? order : (first > second) - (first < second);
}

const size_t *tt_sweep_ranking(const tt_sweep_results *results, size_t *count)
{
    size_t *order = tt_scratch_take(results->scratch, results->means.count, sizeof *order);
    *count = 0;
    if (!order)
        return NULL;
    for (size_t set = 0; set < results->means.count; set++)
        if (isfinite(results->means.items[set]))
            order[(*count)++] = set;
    qsort_r(order, *count, sizeof *order, by_standing, (void *)results);
    return order;
}

/* A share of the variance lies from 0 to 1, even where its estimate does not. */
static tt_estimate as_share(tt_estimate e)
{
    double *parts[] = {&e.value, &e.low, &e.high};
    for (size_t i = 0; i < TT_COUNT(parts); i++)
        *parts[i] = isnan(*parts[i]) ? NAN : TT_CLAMP(*parts[i], 0, 1);
    return e;
}

static double worst_mean(const tt_sweep_results *results)
{
    tt_values sorted = tt_values_sorted(results->scratch, results->means);
    return tt_quantile(sorted.items, sorted.count, results->sweep->problem->sign < 0);
}

tt_sweep_indices tt_sweep_indices_find(const tt_sweep_results *results)
{
    tt_scratch *scratch = results->scratch;
    size_t keys = results->sweep->keys, each = keys + 2, used = 0;
    tt_sweep_indices found = {.samples = results->means.count / each};
    tt_sobol_index *items = tt_scratch_take(scratch, keys, sizeof *items);
    tt_values values = tt_values_make(scratch, results->means.count);
    if (!items || !values.items)
        return found;
    for (size_t i = 0; i < found.samples; i++) {
        tt_values sample = {results->means.items + i * each, each};
        size_t finite = 0;
        while (finite < each && isfinite(sample.items[finite]))
            finite++;
        found.failing += finite < each;
    }
    found.failure_is_worst = found.failing * SAMPLES_A_FAILURE > found.samples;
    double stand_in = found.failure_is_worst ? worst_mean(results) : NAN;
    for (size_t i = 0; i < results->means.count; i++)
        values.items[i] = isnan(results->means.items[i]) ? stand_in : results->means.items[i];
    if (!tt_scratch_ok(scratch, tt_sobol_indices(values.items, found.samples, keys, items, &used,
                                                 &scratch->error)))
        return found;
    for (size_t key = 0; key < keys; key++)
        items[key] = (tt_sobol_index){as_share(items[key].first_order), as_share(items[key].total)};
    found.items = items;
    return found;
}

const char *tt_sweep_indices_caveat(const tt_sweep_results *results,
                                    const tt_sweep_indices *indices)
{
    if (indices->failing == 0)
        return "";
    return tt_scratch_text(
        results->scratch, "%zu of the %zu base samples have a set that failed, so the indices %s",
        indices->failing, indices->samples,
        indices->failure_is_worst ? "count a failure as the worst fitness of the sweep; narrow the "
                                    "ranges for those of the working region alone"
                                  : "leave them out");
}

typedef struct summary {
    const tt_sweep_results *results;
    tt_values *means; /* of each of the problem's numbers */
    const tt_sobol_index *indices;
    size_t failing, breaking; /* sets */
} summary;

static tt_status write_summary(const void *context, FILE *file, tt_error *error)
{
    (void)error;
    const summary *summary = context;
    const tt_sweep *sweep = summary->results->sweep;
    tt_csv_writer out = {.file = file};
    for (size_t key = 0; key < sweep->keys; key++)
        tt_csv_put_text(&out, tt_sweep_key(sweep, key));
    fputs(",fitness,ci_low,ci_high", file);
    for (size_t i = 1; i < sweep->problem->number_count; i++)
        tt_csv_put_text(&out, sweep->problem->numbers[i]);
    if (summary->failing)
        tt_csv_put_text(&out, "failed_runs");
    if (sweep->problem->limit_count)
        tt_csv_put_text(&out, "keeps_limits");
    tt_csv_end_row(&out);
    for (size_t set = 0; set < summary->results->means.count; set++) {
        tt_estimate fitness = tt_sweep_fitness(summary->results, set);
        for (size_t key = 0; key < sweep->keys; key++)
            tt_csv_put_text(&out, tt_sweep_cell(sweep, set, key));
        tt_csv_put_number(&out, fitness.value);
        tt_csv_put_number(&out, fitness.low);
        tt_csv_put_number(&out, fitness.high);
        for (size_t i = 1; i < sweep->problem->number_count; i++)
            tt_csv_put_number(&out,
                              set < summary->means[i].count ? summary->means[i].items[set] : NAN);
        tt_standing standing = summary->results->standings[set];
        if (summary->failing)
            tt_csv_put_integer(&out, (long long)standing.failures);
        if (sweep->problem->limit_count)
            tt_csv_put_number(&out, isnan(standing.fitness) ? NAN : standing.violation == 0);
        tt_csv_end_row(&out);
    }
    return TT_OK;
}

static tt_status write_indices(const void *context, FILE *file, tt_error *error)
{
    (void)error;
    const summary *summary = context;
    tt_csv_writer out = {.file = file};
    fputs("key,first_order,total,first_order_low,first_order_high,total_low,total_high\n", file);
    for (size_t key = 0; key < summary->results->sweep->keys; key++) {
        tt_estimate first = summary->indices[key].first_order;
        tt_estimate total = summary->indices[key].total;
        const double numbers[] = {first.value, total.value, first.low,
                                  first.high,  total.low,   total.high};
        tt_csv_put_text(&out, tt_sweep_key(summary->results->sweep, key));
        for (size_t i = 0; i < TT_COUNT(numbers); i++)
            tt_csv_put_number(&out, numbers[i]);
        tt_csv_end_row(&out);
    }
    return TT_OK;
}

static tt_status write_files(const tt_sweep_results *results, const tt_callbacks *callbacks,
                             tt_error *error)
{
    tt_scratch *scratch = results->scratch;
    const tt_problem *problem = results->sweep->problem;
    const char *folder = tt_folder_path(results->sweep->folder);
    summary summary = {results, tt_scratch_take(scratch, problem->number_count, sizeof(tt_values)),
                       NULL, 0, 0};
    if (!summary.means)
        return scratch->status;
    for (size_t i = 1; i < problem->number_count; i++)
        summary.means[i] = tt_sweep_column(results, problem->numbers[i]).means;
    for (size_t set = 0; set < results->means.count; set++) {
        summary.failing += results->standings[set].failures > 0;
        summary.breaking += results->standings[set].violation > 0;
    }
    if (summary.breaking)
        tt_warn(callbacks,
                "%zu of %zu sets break a limit; summary.csv has 0 for them under keeps_limits",
                summary.breaking, results->means.count);
    TT_TRY(tt_file_replace(folder, "summary.csv", write_summary, &summary, error));
    if (results->sweep->kind != TT_SWEEP_SENSITIVITY)
        return TT_OK;
    tt_sweep_indices indices = tt_sweep_indices_find(results);
    if (!(summary.indices = indices.items))
        return scratch->status;
    if (indices.failing)
        tt_warn(callbacks, "%s", tt_sweep_indices_caveat(results, &indices));
    return tt_file_replace(folder, "sensitivity.csv", write_indices, &summary, error);
}

tt_status tt_sweep_summarise(const tt_sweep *sweep, const tt_callbacks *callbacks, tt_error *error)
{
    tt_scratch memory = {0};
    tt_sweep_results results;
    if (tt_sweep_read(&memory, sweep, &results))
        tt_scratch_ok(&memory, write_files(&results, callbacks, &memory.error));
    tt_csv_destroy(results.evaluations);
    return tt_scratch_release(&memory, error);
}
