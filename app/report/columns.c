#include "app/report/columns.h"

#include <math.h>
#include <string.h>

tt_values tt_values_make(tt_page *page, size_t count)
{
    return (tt_values){tt_page_scratch(page, count, sizeof(double)), 0};
}

tt_values tt_values_sorted(tt_page *page, tt_values values)
{
    tt_values sorted = tt_values_make(page, values.count);
    if (sorted.items && values.count) {
        memcpy(sorted.items, values.items, values.count * sizeof(double));
        sorted.count = tt_sort_finite(sorted.items, values.count);
    }
    return sorted;
}

tt_estimate tt_values_mean(tt_page *page, tt_values values)
{
    tt_values finite = tt_values_sorted(page, values);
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

tt_values tt_column_joined(tt_page *page, const tt_problem *problem, const tt_csv *table,
                           const char *name)
{
    size_t scenarios = problem->scenario_count;
    size_t count = tt_table_rows(table) / scenarios;
    tt_values column = tt_values_make(page, count);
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

const char *tt_brief_text(tt_page *page, const char *text)
{
    double value = 0;
    char number[TT_NUMBER_MAX];
    if (strlen(text) <= 6 || !tt_number_parse(text, &value))
        return text;
    return tt_page_text(page, "%s", tt_brief(value, number));
}

const char *tt_key_unit(const tt_experiment *experiment, const char *key)
{
    tt_slot slot;
    tt_error ignored;
    if (experiment->external || tt_config_find(experiment->config, key, &slot, &ignored) != TT_OK)
        return "";
    return slot.param->unit;
}

const char *tt_with_unit(tt_page *page, const char *name, const char *unit)
{
    return *unit ? tt_page_text(page, "%s (%s)", name, unit) : name;
}

tt_axis tt_gene_axis(tt_page *page, const tt_experiment *experiment, const tt_gene *gene,
                     const char *name)
{
    return (tt_axis){.label = tt_with_unit(page, name, tt_key_unit(experiment, gene->key)),
                     .log = gene->kind == TT_GENE_LOG || gene->kind == TT_GENE_RATIO,
                     .whole = gene->kind == TT_GENE_INT,
                     .low = gene->least,
                     .high = gene->most,
                     .words = gene->choices,
                     .word_count = gene->choices ? gene->levels : 0};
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
    return experiment->external ? estimate : tt_estimate_within(estimate, 0, 1);
}

tt_axis tt_fitness_axis(const tt_experiment *experiment, const tt_problem *problem)
{
    return (tt_axis){.label = problem->sign < 0 ? "fitness (lower is better)" : "fitness",
                     .high = experiment->external ? 0 : 1};
}
