#include "report/columns.h"

#include <math.h>
#include <string.h>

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

tt_axis tt_fitness_axis(const tt_experiment *experiment, const tt_problem *problem)
{
    return (tt_axis){.label = problem->sign < 0 ? "fitness (lower is better)" : "fitness",
                     .high = tt_experiment_fitness_is_share(experiment) ? 1 : 0};
}
