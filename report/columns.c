#include "report/columns.h"

#include <math.h>
#include <string.h>

#include "termitune/fitness/fitness.h"

/* A number this short was typed by someone, who wants to see it as it is. */
enum { LONGEST_TYPED = 12 };

const char *tt_brief_text(tt_page *page, const char *text)
{
    double value = 0;
    char number[TT_NUMBER_MAX];
    if (strlen(text) <= LONGEST_TYPED || !tt_number_parse(text, &value))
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

tt_estimate tt_measurement_within(const tt_experiment *experiment, tt_values sorted, size_t column,
                                  tt_estimate estimate)
{
    if (column == 0)
        return tt_fitness_within(experiment, estimate);
    if (experiment->external || sorted.count == 0 || sorted.items[0] < 0)
        return estimate;
    bool share =
        !*tt_fitness_column(experiment->config, column).unit && sorted.items[sorted.count - 1] <= 1;
    return tt_estimate_within(estimate, 0, share ? 1 : INFINITY);
}

tt_axis tt_fitness_axis(const tt_experiment *experiment, const tt_problem *problem)
{
    return (tt_axis){.label = problem->sign < 0 ? "fitness (lower is better)" : "fitness",
                     .high = tt_experiment_fitness_is_share(experiment) ? 1 : 0,
                     .lower_is_better = problem->sign < 0};
}
