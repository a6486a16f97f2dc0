#include "report/evolve/values.h"

#include <math.h>

#include "common/digits.h"
#include "optimizer/steps.h"
#include "termitune/common/maths.h"
#include "termitune/common/number.h"

enum { UNITS_A_RANGE = 1000, UNITS_A_SPREAD = 100, UNITS_A_SAFE_RANGE = 20, LATEST_ROWS = 40 };

tt_drift tt_results_drift(tt_scratch *scratch, const tt_results *results)
{
    tt_drift drift = {results->experiment, results->best, results->validation,
                      .probes = tt_runs_all(results->problem, results->probes)};
    if (!tt_drift_read(scratch, &drift))
        drift.genes = NULL;
    return drift;
}

/* The middle half of a column, from row `first` on. */
static tt_estimate middle_half(tt_scratch *scratch, const tt_csv *table, size_t first,
                               const char *name)
{
    tt_values values = tt_values_make(scratch, tt_table_rows(table) - first);
    for (size_t row = first; values.items && row < tt_table_rows(table); row++)
        values.items[values.count++] = tt_cell_number(table, row, name);
    values = tt_values_sorted(scratch, values);
    return (tt_estimate){NAN, tt_quantile(values.items, values.count, 0.25),
                         tt_quantile(values.items, values.count, 0.75)};
}

const char *tt_recommended_text(tt_scratch *scratch, const tt_results *results,
                                const tt_drift *drift, size_t index)
{
    const tt_gene *gene = tt_space_gene(results->problem->space, index);
    double value = tt_cell_number(results->best, 0, gene->key);
    if (gene->levels || tt_gene_step(gene) > 0 || isnan(value))
        return tt_cell_text(results->best, 0, gene->key);
    double low = gene->least, high = gene->most;
    double unit =
        (gene->kind == TT_GENE_REAL ? high - low : fmin(high - low, 10 * value)) / UNITS_A_RANGE;
    if (drift->genes && drift->state == TT_DRIFT_MEASURED &&
        !isnan(drift->genes[index].importance)) {
        low = drift->genes[index].sides[0].edge;
        high = drift->genes[index].sides[1].edge;
        unit = fmin(unit, (high - low) / UNITS_A_SAFE_RANGE);
    } else {
        size_t rows = tt_table_rows(results->evaluations);
        size_t latest = TT_MIN(rows, TT_MAX(LATEST_ROWS, rows / 10));
        unit =
            tt_unit_of(middle_half(scratch, results->evaluations, rows - latest, gene->key), unit);
    }
    double shown = NAN;
    for (int digits = tt_digit_count(value, unit);
         !(shown >= low && shown <= high) && shown != value; digits++)
        shown = tt_rounded(value, digits);
    char text[TT_NUMBER_MAX];
    return tt_scratch_text(scratch, "%s", tt_number_format(shown, text));
}

double tt_column_unit(tt_scratch *scratch, const tt_results *results, const char *name)
{
    tt_values all = tt_values_sorted(
        scratch, tt_column_joined(scratch, results->problem, results->evaluations, name));
    double low = tt_quantile(all.items, all.count, 0.05),
           high = tt_quantile(all.items, all.count, 0.95);
    return tt_unit_between(low, high, NAN) / (UNITS_A_SPREAD / 4.0);
}

double tt_flat_fitness(const tt_results *results)
{
    tt_runs runs = tt_runs_all(results->problem, results->evaluations);
    if (runs.count < 2)
        return NAN;
    tt_standing first = tt_run_standing(runs.problem, runs.table, 0);
    for (size_t run = 1; run < runs.count; run++) {
        tt_standing other = tt_run_standing(runs.problem, runs.table, run);
        if (first.failures)
            first = other;
        else if (!other.failures && tt_standing_compare(runs.problem, first, other) != 0)
            return NAN;
    }
    return first.fitness;
}
