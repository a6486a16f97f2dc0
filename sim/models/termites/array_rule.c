#include "sim/models/termites/array_rule.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/nearest.h"
#include "sim/models/termites/named_actions.h"
#include "termitune/common/config.h"
#include "termitune/common/maths.h"
#include "termitune/common/number.h"

enum { OWN_ACTIONS = TT_ACT_LAY, MOST_ACTIONS = OWN_ACTIONS + 3 * TT_RULE_LIST_MAX };

/* The numbers of one call lie on the stack. A rule with few columns gets a whole squad at once. */
enum { MOST_AGENTS = 512, MOST_NUMBERS = 24 * MOST_AGENTS };

typedef struct names {
    int count;
    char items[TT_RULE_LIST_MAX][TT_KEY_MAX];
} names;

typedef struct array_rule {
    char name[TT_NAME_MAX]; /* first, so that a strategy's name leads back to its rule */
    char help[TT_TEXT_MAX];
    names senses, lays, marks, memories, parameters;
    char defaults[TT_RULE_LIST_MAX][TT_NUMBER_MAX];
    tt_param rows[TT_RULE_LIST_MAX];
    tt_rule_function *decide;
    void *context;
    tt_strategy strategy;
} array_rule;

typedef struct input {
    const tt_named_sense *sense; /* NULL for a memory */
    int index;                   /* of the pheromone or memory */
} input;

/* What a column sets: a tt_named_action, or this. */
enum { MEMORY = TT_NAMED_ACTIONS };

typedef struct output {
    int target, index;
} output;

/* A rule with its names looked up for one caste. */
typedef struct binding {
    const array_rule *rule;
    double parameters[TT_RULE_LIST_MAX];
    input inputs[TT_RULE_LIST_MAX];
    output outputs[MOST_ACTIONS];
    int output_count;
    tt_needs needs;
} binding;

static const char *pheromone_name(const tt_caste_params *params, int pheromone)
{
    return strrchr(params->pheromone_sections[pheromone], '.') + 1;
}

static bool offer(tt_nearest *nearest, const char *name, const char *ending)
{
    char whole[TT_KEY_MAX];
    snprintf(whole, sizeof whole, "%s%s%s", name, ending[0] ? "_" : "", ending);
    tt_nearest_offer(nearest, whole);
    return strcmp(whole, nearest->typed) == 0;
}

/* As in a formula, the user's own names hide the built-in ones. */
static bool find_input(const array_rule *rule, const tt_caste_params *params, tt_nearest *nearest,
                       input *found)
{
    for (*found = (input){0}; found->index < rule->memories.count; found->index++)
        if (offer(nearest, rule->memories.items[found->index], ""))
            return true;
    for (found->sense = tt_named_senses; found->sense->name; found->sense++)
        for (found->index = 0; found->sense->of_pheromone && found->index < params->pheromone_count;
             found->index++)
            if (offer(nearest, pheromone_name(params, found->index), found->sense->name))
                return true;
    for (*found = (input){tt_named_senses, 0}; found->sense->name; found->sense++)
        if (!found->sense->of_pheromone && offer(nearest, found->sense->name, ""))
            return true;
    return false;
}

static tt_status bind_inputs(binding *bound, const tt_caste_params *params, tt_error *error)
{
    const array_rule *rule = bound->rule;
    for (int i = 0; i < rule->senses.count; i++) {
        tt_nearest nearest = {.typed = rule->senses.items[i]};
        input *it = &bound->inputs[i];
        if (!find_input(rule, params, &nearest, it))
            return TT_FAIL_KEY(error, params->section, "strategy",
                               "the rule %s asks for '%s', which is no sense, pheromone or memory; "
                               "the nearest is '%s'",
                               rule->name, nearest.typed, nearest.best);
        if (it->sense)
            tt_named_sense_require(it->sense, it->index, &bound->needs);
    }
    return TT_OK;
}

static void add_output(binding *bound, int target, int index)
{
    bound->outputs[bound->output_count++] = (output){target, index};
    if (target != MEMORY)
        tt_named_action_require((tt_named_action)target, index, &bound->needs);
}

static tt_status bind_pheromones(binding *bound, const names *wanted, int target,
                                 const tt_caste_params *params, tt_error *error)
{
    for (int i = 0; i < wanted->count; i++) {
        int found = 0;
        while (found < params->pheromone_count &&
               strcmp(pheromone_name(params, found), wanted->items[i]) != 0)
            found++;
        if (found == params->pheromone_count)
            return TT_FAIL_KEY(error, params->section, "strategy",
                               "the rule %s needs a section [pheromone.%s]", bound->rule->name,
                               wanted->items[i]);
        add_output(bound, target, found);
    }
    return TT_OK;
}

static const array_rule *rule_of(const tt_config *config, const tt_caste_params *params)
{
    size_t index = 0;
    while (tt_config_block(config, index)->values != params->own)
        index++;
    const tt_strategy *strategy = tt_config_block(config, index)->record;
    return (const array_rule *)(const void *)strategy->name;
}

static tt_status prepare(const tt_config *config, const tt_caste_params *params, void *prepared,
                         tt_error *error)
{
    binding *bound = prepared;
    *bound = (binding){.rule = rule_of(config, params)};
    memcpy(bound->parameters, params->own, sizeof bound->parameters);
    TT_TRY(bind_inputs(bound, params, error));
    for (int action = 0; action < OWN_ACTIONS; action++)
        add_output(bound, action, 0);
    TT_TRY(bind_pheromones(bound, &bound->rule->lays, TT_ACT_LAY, params, error));
    TT_TRY(bind_pheromones(bound, &bound->rule->marks, TT_ACT_MARK, params, error));
    for (int memory = 0; memory < bound->rule->memories.count; memory++)
        add_output(bound, MEMORY, memory);
    return TT_OK;
}

static tt_needs needs(const tt_caste_params *params)
{
    return ((const binding *)params->own)->needs;
}

static double *memory_of(const tt_selection *agents, int i, int memory)
{
    const binding *bound = agents->batch->params.own;
    return (double *)agents->batch->memory + agents->agents[i] * bound->rule->memories.count +
           memory;
}

static void read_input(const input *it, const tt_selection *agents, double *column)
{
    if (it->sense)
        tt_named_sense_read(it->sense, it->index, agents, column);
    for (int i = 0; !it->sense && i < agents->count; i++)
        column[i] = *memory_of(agents, i, it->index);
}

static void start_output(const output *it, const tt_selection *agents, double *column)
{
    for (int i = 0; i < agents->count; i++)
        column[i] =
            it->target == MEMORY ? *memory_of(agents, i, it->index) : it->target == TT_ACT_PACE;
}

static void write_output(const output *it, const tt_selection *agents, const double *column)
{
    if (it->target != MEMORY)
        tt_named_action_write((tt_named_action)it->target, it->index, agents, column);
    for (int i = 0; it->target == MEMORY && i < agents->count; i++)
        *memory_of(agents, i, it->index) = isnan(column[i]) ? 0 : column[i];
}

static void decide_some(const binding *bound, const tt_selection *agents)
{
    const array_rule *rule = bound->rule;
    int count = agents->count;
    double senses[MOST_NUMBERS], *actions = senses + rule->senses.count * count;
    for (int i = 0; i < rule->senses.count; i++)
        read_input(&bound->inputs[i], agents, senses + i * count);
    for (int i = 0; i < bound->output_count; i++)
        start_output(&bound->outputs[i], agents, actions + i * count);
    rule->decide(rule->context, count, bound->parameters, senses, actions);
    for (int i = 0; i < bound->output_count; i++)
        write_output(&bound->outputs[i], agents, actions + i * count);
}

static void decide(const tt_batch *batch)
{
    const binding *bound = batch->params.own;
    int most =
        TT_MIN(MOST_AGENTS, MOST_NUMBERS / (bound->rule->senses.count + bound->output_count));
    for (int first = 0; first < batch->count; first += most) {
        int agents[MOST_AGENTS], count = TT_MIN(most, batch->count - first);
        for (int i = 0; i < count; i++)
            agents[i] = first + i;
        decide_some(bound, &(tt_selection){batch, agents, count});
    }
}

static tt_status copy_names(const char *const *from, const char *what, names *to, tt_error *error)
{
    for (; from && from[to->count]; to->count++) {
        if (to->count == TT_RULE_LIST_MAX)
            return TT_FAIL(error, TT_BAD_INPUT, "a rule has at most %d %s", TT_RULE_LIST_MAX, what);
        snprintf(to->items[to->count], TT_KEY_MAX, "%s", from[to->count]);
    }
    return TT_OK;
}

static tt_status check_name(const char *name, tt_error *error)
{
    if (tt_name_valid(name))
        return TT_OK;
    return TT_FAIL(error, TT_BAD_INPUT,
                   "'%.200s' cannot name a rule or its parameter: use up to %d lower-case letters, "
                   "digits and _, a letter first",
                   name, TT_NAME_MAX - 1);
}

static tt_status make_rows(const tt_rule_def *def, array_rule *rule, tt_error *error)
{
    for (int i = 0; i < rule->parameters.count; i++) {
        const char *key = rule->parameters.items[i];
        TT_TRY(check_name(key, error));
        if (!def->defaults || isnan(def->defaults[i]))
            return TT_FAIL(error, TT_BAD_INPUT, "the parameter %s needs a number as default", key);
        rule->rows[i] =
            (tt_param){.key = key,
                       .type = TT_PARAM_REAL,
                       .flags = TT_LIVE,
                       .offset = (size_t)i * sizeof(double),
                       .fallback = tt_number_format(def->defaults[i], rule->defaults[i]),
                       .min = -INFINITY,
                       .max = INFINITY,
                       .unit = "",
                       .choices = "",
                       .help = "A parameter of the rule."};
    }
    return TT_OK;
}

static tt_status fill(const tt_rule_def *def, array_rule *rule, tt_error *error)
{
    if (!def->name || !def->decide)
        return TT_FAIL(error, TT_BAD_INPUT, "a rule needs a name and a function");
    TT_TRY(check_name(def->name, error));
    snprintf(rule->name, sizeof rule->name, "%s", def->name);
    snprintf(rule->help, sizeof rule->help, "%s", def->help ? def->help : "");
    TT_TRY(copy_names(def->senses, "senses", &rule->senses, error));
    TT_TRY(copy_names(def->lays, "pheromones to lay", &rule->lays, error));
    TT_TRY(copy_names(def->marks, "pheromones to mark with", &rule->marks, error));
    TT_TRY(copy_names(def->memories, "memories", &rule->memories, error));
    TT_TRY(copy_names(def->parameters, "parameters", &rule->parameters, error));
    rule->decide = def->decide;
    rule->context = def->context;
    rule->strategy = (tt_strategy){
        .size = sizeof(tt_strategy),
        .name = rule->name,
        .help = rule->help,
        .params = {rule->rows, (size_t)rule->parameters.count, TT_RULE_LIST_MAX * sizeof(double)},
        .memory_size = (size_t)rule->memories.count * sizeof(double),
        .needs = needs,
        .decide = decide,
        .prepared_size = sizeof(binding),
        .prepare = prepare,
    };
    return make_rows(def, rule, error);
}

tt_status tt_array_rule_create(const tt_rule_def *def, const tt_strategy **strategy,
                               tt_error *error)
{
    array_rule *rule = calloc(1, sizeof *rule);
    if (!rule)
        return TT_FAIL_MEMORY(error);
    tt_status status = fill(def, rule, error);
    if (status == TT_OK)
        *strategy = &rule->strategy;
    else
        free(rule);
    return status;
}

static bool has_name(const names *list, const char *name)
{
    for (int i = 0; i < list->count; i++)
        if (strcmp(list->items[i], name) == 0)
            return true;
    return false;
}

bool tt_array_rule_reads(const tt_block *block, const char *sense)
{
    const tt_strategy *strategy = block->record;
    if (strategy->prepare != prepare)
        return false;
    const array_rule *rule = (const void *)strategy->name;
    return has_name(&rule->senses, sense) && !has_name(&rule->memories, sense);
}
