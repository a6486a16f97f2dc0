/* A sweep's results by parameter set, and the files that hold them. */
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/file.h"
#include "study/sweep/sweep.h"
#include "termitune/common/maths.h"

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

bool tt_sweep_read(tt_scratch *scratch, const tt_sweep *sweep, tt_sweep_results *results)
{
    *results = (tt_sweep_results){.scratch = scratch, .sweep = sweep};
    const char *path =
        tt_scratch_text(scratch, "%s/evaluations.csv", tt_folder_path(sweep->folder));
    if (access(path, F_OK) == 0)
        tt_scratch_ok(scratch, tt_csv_read(path, &results->evaluations, &scratch->error));
    *results = tt_sweep_column(results, "fitness");
    return scratch->status == TT_OK;
}

tt_estimate tt_sweep_fitness(const tt_sweep_results *results, size_t set)
{
    size_t seeds = results->sweep->seeds;
    tt_values runs = {results->runs.items + set * seeds, seeds};
    return tt_fitness_within(results->sweep->experiment, tt_values_mean(results->scratch, runs));
}

static int by_fitness(const void *a, const void *b, void *context)
{
    const tt_sweep_results *results = context;
    size_t first = *(const size_t *)a;
    size_t second = *(const size_t *)b;
    double lead = results->sweep->problem->sign *
                  (results->means.items[first] - results->means.items[second]);
    return lead != 0 ? (lead < 0) - (lead > 0) : (first > second) - (first < second);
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
    qsort_r(order, *count, sizeof *order, by_fitness, (void *)results);
    return order;
}

tt_sobol_index *tt_sweep_indices(const tt_sweep_results *results, size_t *used)
{
    tt_scratch *scratch = results->scratch;
    size_t keys = results->sweep->keys;
    tt_sobol_index *indices = tt_scratch_take(scratch, keys, sizeof *indices);
    if (!indices || !tt_scratch_ok(scratch, tt_sobol_indices(results->means.items,
                                                             results->means.count / (keys + 2),
                                                             keys, indices, used, &scratch->error)))
        return NULL;
    return indices;
}

typedef struct summary {
    const tt_sweep_results *results;
    tt_values *means; /* of each of the problem's numbers */
    const tt_sobol_index *indices;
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

static tt_status write_files(const tt_sweep_results *results, tt_error *error)
{
    tt_scratch *scratch = results->scratch;
    const tt_problem *problem = results->sweep->problem;
    const char *folder = tt_folder_path(results->sweep->folder);
    summary summary = {results, tt_scratch_take(scratch, problem->number_count, sizeof(tt_values)),
                       NULL};
    if (!summary.means)
        return scratch->status;
    for (size_t i = 1; i < problem->number_count; i++)
        summary.means[i] = tt_sweep_column(results, problem->numbers[i]).means;
    TT_TRY(tt_file_replace(folder, "summary.csv", write_summary, &summary, error));
    if (results->sweep->kind != TT_SWEEP_SENSITIVITY)
        return TT_OK;
    size_t used = 0;
    if (!(summary.indices = tt_sweep_indices(results, &used)))
        return scratch->status;
    return tt_file_replace(folder, "sensitivity.csv", write_indices, &summary, error);
}

tt_status tt_sweep_summarise(const tt_sweep *sweep, tt_error *error)
{
    tt_scratch memory = {0};
    tt_sweep_results results;
    if (tt_sweep_read(&memory, sweep, &results))
        tt_scratch_ok(&memory, write_files(&results, &memory.error));
    tt_csv_destroy(results.evaluations);
    return tt_scratch_release(&memory, error);
}
