#include "study/design/draft.h"

#include <math.h>
#include <string.h>

#include "formats/experiment/building.h"
#include "termitune/common/maths.h"
#include "termitune/common/number.h"

static void put(tt_draft *draft, tt_override *list, size_t *count, tt_override item)
{
    size_t place = 0;
    while (place < *count && strcmp(list[place].key, item.key) != 0)
        place++;
    if (place == TT_DRAFT_SETTINGS) {
        tt_scratch_ok(&draft->scratch, TT_FAIL(&draft->scratch.error, TT_BAD_INPUT,
                                               "the design has too many settings"));
        return;
    }
    list[place] = item;
    *count += place == *count;
}

void tt_draft_set(tt_draft *draft, const char *key, const char *value)
{
    put(draft, draft->settings, &draft->count, (tt_override){key, value});
}

const char *tt_draft_number(tt_draft *draft, double value)
{
    int shift = 0;
    for (; value != 0 && fabs(value) < 999.5 && shift < 300; shift++)
        value *= 10;
    char text[TT_NUMBER_MAX];
    snprintf(text, sizeof text, "%llde-%d", (long long)floor(value + 0.5), shift);
    tt_number_parse(text, &value);
    return tt_draft_text(draft, "%s", tt_number_format(value, text));
}

void tt_draft_tune(tt_draft *draft, const char *key, double value, const char *scale, double low,
                   double high)
{
    tt_draft_set(draft, key, tt_draft_number(draft, TT_CLAMP(value, low, high)));
    const char *gene = tt_draft_text(draft, "%s %s %s", scale, tt_draft_number(draft, low),
                                     tt_draft_number(draft, high));
    tt_draft_range(draft, key, gene);
}

void tt_draft_range(tt_draft *draft, const char *key, const char *gene)
{
    put(draft, draft->ranges, &draft->range_count, (tt_override){key, gene});
}

void tt_draft_rule_add(tt_draft *draft, tt_draft_rule rule)
{
    if (draft->rule_count < TT_DRAFT_RULES)
        draft->rules[draft->rule_count++] = rule;
}

const char *tt_name_unused(tt_scratch *scratch, const tt_experiment *goal, const char *kind,
                           const char *wanted)
{
    const char *name = wanted;
    for (int number = 2;; number++) {
        const char *section = tt_scratch_text(scratch, "%s.%s", kind, name);
        bool taken = false;
        for (size_t i = 0; i < tt_config_count(goal->config); i++)
            taken |= strcmp(tt_config_block(goal->config, i)->section, section) == 0;
        if (!taken)
            return name;
        name = tt_scratch_text(scratch, "%s_%d", wanted, number);
    }
}

tt_status tt_draft_apply(const tt_draft *draft, const tt_experiment *goal, tt_experiment **swarm,
                         tt_error *error)
{
    *swarm = NULL;
    if (draft->scratch.status != TT_OK) {
        *error = draft->scratch.error;
        return draft->scratch.status;
    }
    return tt_experiment_derive(goal, draft->settings, draft->count, "design", swarm, error);
}

const char *tt_settings_line(tt_scratch *scratch, const tt_override *settings, size_t count)
{
    size_t size = 1;
    for (size_t i = 0; i < count; i++)
        size += strlen(settings[i].key) + strlen(settings[i].value) + strlen("=; ");
    char *line = tt_scratch_take(scratch, size, 1);
    for (size_t i = 0, used = 0; line && i < count; i++)
        used += (size_t)snprintf(line + used, size - used, "%s%s=%s", i ? "; " : "",
                                 settings[i].key, settings[i].value);
    return line ? line : "";
}

void tt_draft_read_line(tt_draft *draft, const char *line)
{
    for (line += strspn(line, "; "); *line; line += strspn(line, "; ")) {
        int key = (int)strcspn(line, "=;"), all = (int)strcspn(line, ";");
        if (key < all)
            tt_draft_set(draft, tt_draft_text(draft, "%.*s", key, line),
                         tt_draft_text(draft, "%.*s", all - key - 1, line + key + 1));
        line += all;
    }
}
