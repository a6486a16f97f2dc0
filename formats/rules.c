#include "formats/rules.h"

#include <pthread.h>
#include <string.h>

#include "common/record.h"
#include "sim/models/termites/array_rule.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static const tt_strategy *rules[TT_RULES_MAX + 1];

/* The place of the strategy of this name, or else of the NULL that ends the list. */
static size_t place_of(const tt_strategy *const *list, const char *name)
{
    size_t place = 0;
    while (list[place] && strcmp(list[place]->name, name) != 0)
        place++;
    return place;
}

static tt_status add(const tt_rule_def *def, tt_error *error)
{
    const char *name = def->name ? def->name : "";
    if (tt_strategies()[place_of(tt_strategies(), name)])
        return TT_FAIL(error, TT_BAD_INPUT, "there is a strategy called '%s' already", name);
    size_t place = place_of(rules, name);
    if (place == TT_RULES_MAX)
        return TT_FAIL(error, TT_BAD_INPUT, "more than %d rules", TT_RULES_MAX);
    return tt_array_rule_create(def, &rules[place], error);
}

tt_status tt_rule_register(const tt_rule_def *def, tt_error *error)
{
    tt_rule_def own;
    TT_TRY(TT_RECORD_COPY(tt_rule_def, &own, def, error));
    pthread_mutex_lock(&lock);
    tt_status status = add(&own, error);
    pthread_mutex_unlock(&lock);
    return status;
}

const tt_strategy *const *
tt_further_strategies(const tt_plugins *plugins,
                      const tt_strategy *list[TT_FURTHER_STRATEGIES_MAX + 1])
{
    size_t count = 0;
    for (; plugins->strategies[count]; count++)
        list[count] = plugins->strategies[count];
    pthread_mutex_lock(&lock);
    for (const tt_strategy *const *rule = rules; *rule; rule++)
        if (!plugins->strategies[place_of(plugins->strategies, (*rule)->name)])
            list[count++] = *rule;
    pthread_mutex_unlock(&lock);
    list[count] = NULL;
    return list;
}
