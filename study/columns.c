#include "study/columns.h"

#include <math.h>
#include <string.h>

#include "termitune/common/number.h"

tt_values tt_values_make(tt_scratch *scratch, size_t count)
{
    return (tt_values){tt_scratch_take(scratch, count, sizeof(double)), 0};
}

tt_values tt_values_sorted(tt_scratch *scratch, tt_values values)
{
    tt_values sorted = tt_values_make(scratch, values.count);
    if (sorted.items && values.count) {
        memcpy(sorted.items, values.items, values.count * sizeof(double));
        sorted.count = tt_sort_finite(sorted.items, values.count);
    }
    return sorted;
}

tt_estimate tt_values_mean(tt_scratch *scratch, tt_values values)
{
    tt_values finite = tt_values_sorted(scratch, values);
    return tt_estimate_mean(finite.items, finite.count);
}

size_t tt_table_rows(const tt_csv *table)
{
    return table ? tt_csv_rows(table) : 0;
}

const char *tt_cell_text(const tt_csv *table, size_t row, const char *name)
{
    size_t column = 0;
    bool there = row < tt_table_rows(table) && tt_csv_find(table, name, &column);
    return there ? tt_csv_text(table, row, column) : "";
}

double tt_cell_number(const tt_csv *table, size_t row, const char *name)
{
    double value = NAN;
    return tt_number_parse(tt_cell_text(table, row, name), &value) ? value : NAN;
}

tt_values tt_column_joined(tt_scratch *scratch, const tt_problem *problem, const tt_csv *table,
                           const char *name)
{
    size_t scenarios = problem->scenario_count;
    size_t count = tt_table_rows(table) / scenarios;
    tt_values column = tt_values_make(scratch, count);
    size_t places[2];
    if (!column.items || !count || !tt_csv_find(table, "fitness", &places[0]) ||
        !tt_csv_find(table, name, &places[1]))
        return column;
    tt_problem pair = *problem;
    pair.number_count = 2;
    for (; column.count < count; column.count++) {
        double numbers[2 * TT_SCENARIOS_MAX];
        double joined[2];
        for (size_t i = 0; i < 2 * scenarios; i++)
            numbers[i] = tt_csv_number(table, column.count * scenarios + i / 2, places[i % 2]);
        tt_problem_join(&pair, numbers, joined);
        column.items[column.count] = joined[1];
    }
    return column;
}

tt_estimate tt_fitness_within(const tt_experiment *experiment, tt_estimate estimate)
{
    return tt_experiment_fitness_is_share(experiment) ? tt_estimate_within(estimate, 0, 1)
                                                      : estimate;
}

void tt_endings_add(tt_endings *endings, const tt_csv *table)
{
    size_t column = 0;
    if (!table || !tt_csv_find(table, "status", &column))
        return;
    for (size_t row = 0; row < tt_csv_rows(table); row++) {
        tt_ending ending = TT_ENDED_OK;
        if (tt_ending_find(tt_csv_text(table, row, column), &ending))
            endings->counts[ending]++;
        endings->total++;
    }
}
