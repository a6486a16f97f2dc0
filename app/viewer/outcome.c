#include "app/viewer/outcome.h"

#include <math.h>
#include <string.h>

#include "optimizer/options.h"
#include "termitune/common/maths.h"
#include "termitune/sim/view.h"

static json_t *describe_score(tt_trial *trial, size_t score)
{
    static const char *const aims[] = {[TT_AIM_UNSTATED] = NULL,
                                       [TT_AIM_MISSED] = "missed",
                                       [TT_AIM_PARTLY_MET] = "partly",
                                       [TT_AIM_MET] = "met"};
    const tt_config *config = tt_sim_config(tt_trial_sim(trial));
    char words[TT_VERDICT_MAX];
    size_t aim = tt_trial_verdict(trial, score, words);
    return json_pack("{sb ss? so}", "counted", tt_fitness_score(config, score).weight > 0, "aim",
                     aim < TT_COUNT(aims) ? aims[aim] : NULL, "words", tt_json_text(words));
}

static double column_named(const tt_config *config, const double *values, const char *name)
{
    for (size_t i = 0; i < tt_fitness_column_count(config); i++)
        if (strcmp(tt_fitness_column(config, i).name, name) == 0)
            return values[i];
    return NAN;
}

json_t *tt_describe_outcome(tt_trial *trial, const double *values)
{
    const tt_config *config = tt_sim_config(tt_trial_sim(trial));
    json_t *list = json_array();
    for (size_t i = 0; i < tt_fitness_score_count(config); i++)
        json_array_append_new(list, describe_score(trial, i));
    for (const tt_block *block = NULL; (block = tt_config_next(config, &tt_limit_table, block));) {
        const tt_limit_params *limit = block->values;
        double value = column_named(config, values, limit->of);
        bool low = value < limit->at_least;
        if (!low && !(value > limit->at_most))
            continue;
        json_t *words =
            json_sprintf("It breaks a limit: %s is %s %.15g.", limit->of, low ? "below" : "above",
                         low ? limit->at_least : limit->at_most);
        json_array_append_new(list, json_pack("{sb so}", "broken", 1, "words", words));
    }
    return list;
}
