#include "app/listing/formulas.h"

#include "common/formula/operations.h"
#include "fitness/formula.h"
#include "formats/plugin.h"
#include "sim/models/termites/formula.h"
#include "sim/models/termites/named_senses.h"
#include "sim/params.h"

static void put(const tt_listing *listing, const char *first, const char *second, const char *kind,
                const char *where, const char *unit, const char *help)
{
    char name[2 * TT_KEY_MAX];
    snprintf(name, sizeof name, "%s%s%s", first, first[0] && second[0] ? "." : "", second);
    tt_listing_put(listing, (const char *const[]){name, kind, where, unit ? unit : "", help});
}

static void put_senses(const tt_listing *listing, const char *pheromone)
{
    for (const tt_named_sense *sense = tt_named_senses; sense->name; sense++)
        if (sense->of_pheromone == (pheromone[0] != '\0'))
            put(listing, pheromone, sense->name, sense->local ? "local sense" : "global sense",
                "rules", sense->unit, sense->help);
}

static void put_scores(const tt_listing *listing, const tt_score *const *scores)
{
    for (const tt_score *score; (score = *scores); scores++) {
        put(listing, score->name, "", "score", "scores", "", score->help);
        for (size_t i = 0; i < score->detail_count; i++)
            put(listing, score->name, score->details[i].name, "detail", "scores",
                score->details[i].unit, score->details[i].help);
    }
}

static void put_own_names(const tt_listing *listing, const tt_config *config)
{
    for (size_t i = 0; i < tt_config_count(config); i++) {
        const tt_block *block = tt_config_block(config, i);
        const tt_table *table = block->table;
        char text[TT_TEXT_MAX];
        bool constants = block == tt_constants_block(config);
        if (table == &tt_pheromone_table)
            put_senses(listing, tt_block_name(block));
        if (table == &tt_formula_score_table)
            put(listing, tt_block_name(block), "", "score", "scores", "",
                tt_param_format(table->rows, TT_WHOLE, block->values, text));
        for (size_t row = 0; (constants || tt_block_holds_memories(block)) && row < table->count;
             row++)
            put(listing, table->rows[row].key, "", constants ? "constant" : "memory",
                constants ? "both" : "rules", "",
                tt_param_format(&table->rows[row], TT_WHOLE, block->values, text));
    }
}

void tt_list_formulas(const tt_experiment *experiment, tt_listing_format format)
{
    static const char *const columns[] = {"name", "kind", "in", "unit", "help", NULL};
    tt_listing listing = tt_listing_start(format, columns);
    for (const tt_operation_facts *it = tt_operations; it < tt_operations + TT_OPERATIONS; it++)
        if (it->usage)
            put(&listing, it->usage, "", it->function ? "function" : "operator", "both", "",
                it->help);
    put(&listing, "pi", "", "constant", "both", "", "Half a turn in radians.");
    put(&listing, "inf", "", "constant", "both", "", "Infinity.");
    put(&listing, "SECTION.KEY", "", "key", "both", "",
        "Any key that holds a number, such as world.steps or source.queen.at.x.");
    if (experiment)
        put_own_names(&listing, experiment->config);
    else
        put_senses(&listing, "PHEROMONE");
    put_senses(&listing, "");
    put_scores(&listing, tt_scores());
    if (experiment)
        put_scores(&listing, experiment->plugins->scores);
}
