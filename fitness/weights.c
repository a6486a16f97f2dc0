#include "fitness/weights.h"

#include <stdio.h>
#include <string.h>

static const tt_param rows[] = {
    TT_CHOICE(tt_fitness_params, combine, "mean", "mean product", TT_BASIC,
              "Whether fitness is the weighted mean of the scores or their weighted geometric "
              "mean, which is 0 if any of them is."),
};
const tt_table tt_fitness_table = TT_TABLE(tt_fitness_params, rows);

const char *tt_score_section(const tt_score *score, char section[TT_KEY_MAX])
{
    snprintf(section, TT_KEY_MAX, "fitness.%s", score->name);
    return section;
}

static bool is_weight(const tt_block *block)
{
    return block->record && strcmp(block->section, "fitness") == 0;
}

size_t tt_fitness_score_count(const tt_config *config)
{
    size_t count = 0;
    for (size_t i = 0; i < tt_config_count(config); i++)
        count += is_weight(tt_config_block(config, i));
    return count;
}

tt_measured tt_fitness_score(const tt_config *config, size_t index)
{
    /* The weights' blocks directly follow that of `combine`. */
    const tt_block *block = tt_config_next(config, &tt_fitness_table, NULL) + 1 + index;
    const tt_score *score = block->record;
    char section[TT_KEY_MAX];
    return (tt_measured){
        score, *(const double *)block->values,
        tt_config_values(config, tt_score_section(score, section), &score->params)};
}
