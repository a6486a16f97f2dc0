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
    tt_estimate mean = tt_estimate_mean(finite.items, finite.count);
    for (size_t i = 0; i < finite.count; i++)
        if (finite.items[i] != 0 && finite.items[i] != 1)
            return mean;
    return tt_estimate_within(mean, 0, 1);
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

tt_values tt_values_of_runs(tt_scratch *scratch, tt_runs runs, const char *name)
{
    tt_values all = tt_column_joined(scratch, runs.problem, runs.table, name);
    tt_values chosen = tt_values_make(scratch, runs.count);
    for (; chosen.items && chosen.count < runs.count; chosen.count++) {
        size_t run = tt_runs_at(runs, chosen.count);
        chosen.items[chosen.count] = run < all.count ? all.items[run] : NAN;
    }
    return chosen;
}

tt_runs tt_runs_sound(tt_scratch *scratch, tt_runs runs)
{
    size_t *places = tt_scratch_take(scratch, runs.count, sizeof *places);
    tt_runs sound = {runs.problem, runs.table, .places = places};
    for (size_t i = 0; places && i < runs.count; i++)
        if (tt_standing_is_sound(tt_run_standing(runs.problem, runs.table, tt_runs_at(runs, i))))
            places[sound.count++] = tt_runs_at(runs, i);
    return sound;
}

double tt_gene_position(const tt_gene *gene, const char *text)
{
    for (size_t i = 0; gene->choices && i < gene->levels; i++)
        if (strcmp(gene->choices[i], text) == 0)
            return (double)i;
    double value = NAN;
    return !gene->choices && tt_number_parse(text, &value) ? value : NAN;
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
