#include "sim/models/termites/formula.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/config_keep.h"
#include "common/formula/formula.h"
#include "sim/models/termites/named_actions.h"
#include "termitune/common/maths.h"
#include "termitune/sim/sim.h"

enum { MAX_MEMORIES = 16 };

typedef struct own_texts {
    char turn[TT_TEXT_MAX], pace[TT_TEXT_MAX], pickup[TT_TEXT_MAX], deposit[TT_TEXT_MAX];
} own_texts;

typedef struct pheromone_texts {
    char lay[TT_TEXT_MAX], mark[TT_TEXT_MAX];
} pheromone_texts;

/* The rows are in the order of tt_named_action. */
static const tt_param own_rows[] = {
    TT_FORMULA(own_texts, turn, "0.7 * (random - 0.5)", "rad", TT_LIVE,
               "Its turn to the left in this step, up to max_turn."),
    TT_FORMULA(own_texts, pace, "1", "", TT_LIVE,
               "The share of its speed at which it walks, from 0 to 1."),
    TT_FORMULA(own_texts, pickup, "0", "1/step", TT_LIVE,
               "The chance that an empty agent digs a pellet."),
    TT_FORMULA(own_texts, deposit, "0", "1/step", TT_LIVE,
               "The chance that a loaded agent places its pellet."),
};

static const tt_param pheromone_rows[] = {
    TT_FORMULA(pheromone_texts, lay, "0", "amount/step", TT_LIVE, "What it lays as it goes."),
    TT_FORMULA(pheromone_texts, mark, "0", "amount", TT_LIVE,
               "What it leaves where it builds (load is 1) or digs (load is 0)."),
};

static const tt_param memory_row = {
    .type = TT_PARAM_TEXT,
    .flags = TT_LIVE | TT_HOLDS_FORMULA,
    .fallback = "0",
    .unit = "",
    .choices = "",
    .help = "The next value of a number that each agent remembers, which is 0 at first. In each "
            "step the memories are updated in their order, and then the agent acts.",
};

bool tt_block_holds_memories(const tt_block *block)
{
    return block->record == &memory_row;
}

/* What a rule's result sets: a tt_named_action, or this. */
enum { MEMORY = TT_NAMED_ACTIONS };

typedef struct rule {
    int target;
    int index; /* of the pheromone or memory */
    tt_formula formula;
} rule;

/* The rules that have any effect, in the order in which they run. */
typedef struct program {
    tt_needs needs;
    int count;
    rule rules[MAX_MEMORIES + TT_COUNT(own_rows) + TT_COUNT(pheromone_rows) * TT_MAX_PHEROMONES];
} program;

/* An input below 0 is a memory, and any other a sense and its pheromone. */
static int memory_input(int memory)
{
    return -1 - memory;
}

static int sense_input(const tt_named_sense *sense, int pheromone)
{
    return (int)(sense - tt_named_senses) * TT_MAX_PHEROMONES + pheromone;
}

static const tt_named_sense *sense_of(int input)
{
    return &tt_named_senses[input / TT_MAX_PHEROMONES];
}

static const char *memory_section(const char *caste, char section[TT_KEY_MAX])
{
    snprintf(section, TT_KEY_MAX, "%s.memory", caste);
    return section;
}

static tt_status declare(tt_config *config, const tt_settings *settings, const char *caste,
                         tt_error *error)
{
    char section[TT_KEY_MAX];
    memory_section(caste, section);
    for (size_t i = 0; i < tt_config_count(config); i++)
        if (strcmp(tt_config_block(config, i)->section, section) == 0)
            return TT_FAIL_KEY(error, "pheromone", "memory",
                               "this name is taken by the memories of [%s]", caste);
    return tt_config_add_open(config, settings, section, &memory_row, TT_TEXT_MAX, MAX_MEMORIES,
                              error);
}

typedef struct compiler {
    const tt_config *config;
    const tt_caste_params *params;
    const tt_block *memories; /* or NULL */
    program *out;
} compiler;

static int memory_count(const compiler *c)
{
    return c->memories ? (int)c->memories->table->count : 0;
}

static void offer_names(const void *context, tt_name_search *search)
{
    const compiler *c = context;
    for (int m = 0; m < memory_count(c); m++)
        tt_name_offer(search, TT_NAME_OWN, c->memories->table->rows[m].key, "",
                      (tt_operand){true, memory_input(m), -INFINITY, INFINITY});
    for (const tt_named_sense *sense = tt_named_senses; sense->name; sense++) {
        tt_operand operand = {true, sense_input(sense, 0), sense->low, sense->high};
        if (!sense->of_pheromone)
            tt_name_offer(search, TT_NAME_BUILT_IN, sense->name, "", operand);
        for (int p = 0; sense->of_pheromone && p < c->params->pheromone_count; p++) {
            operand.input = sense_input(sense, p);
            tt_name_offer(search, TT_NAME_OWN, strrchr(c->params->pheromone_sections[p], '.') + 1,
                          sense->name, operand);
        }
    }
}

static bool has_effect(const rule *it)
{
    if (it->target == TT_ACT_PACE)
        return it->formula.low < 1;
    return it->target == MEMORY || it->target == TT_ACT_TURN || it->formula.high > 0;
}

static void require(const rule *it, tt_needs *needs)
{
    if (it->target != MEMORY)
        tt_named_action_require((tt_named_action)it->target, it->index, needs);
    for (int i = 0; i < it->formula.input_count; i++) {
        int input = it->formula.inputs[i];
        if (input >= 0)
            tt_named_sense_require(sense_of(input), input % TT_MAX_PHEROMONES, needs);
    }
}

static tt_status add_rule(const compiler *c, const char *section, const tt_param *row,
                          const void *texts, int target, int index, tt_error *error)
{
    rule *it = &c->out->rules[c->out->count];
    it->target = target;
    it->index = index;
    tt_vocabulary names = {.config = c->config, .offer = offer_names, .context = c};
    tt_error cause;
    if (tt_formula_compile((const char *)texts + row->offset, &names, &it->formula, &cause) !=
        TT_OK)
        return TT_FAIL_KEY(error, section, row->key, "%s", cause.message);
    if (has_effect(it)) {
        require(it, &c->out->needs);
        c->out->count++;
    }
    return TT_OK;
}

static tt_status prepare(const tt_config *config, const tt_caste_params *params, void *prepared,
                         tt_error *error)
{
    char section[TT_KEY_MAX];
    memory_section(params->section, section);
    compiler c = {config, params, tt_config_open_block(config, section, &memory_row), prepared};
    c.out->count = 0;
    c.out->needs = (tt_needs){0};
    for (int m = 0; m < memory_count(&c); m++)
        TT_TRY(add_rule(&c, section, &c.memories->table->rows[m], c.memories->values, MEMORY, m,
                        error));
    for (int i = 0; i < (int)TT_COUNT(own_rows); i++)
        TT_TRY(add_rule(&c, params->section, &own_rows[i], params->own, i, 0, error));
    for (int p = 0; p < params->pheromone_count; p++)
        for (int i = 0; i < (int)TT_COUNT(pheromone_rows); i++)
            TT_TRY(add_rule(&c, params->pheromone_sections[p], &pheromone_rows[i],
                            params->pheromones[p], TT_ACT_LAY + i, p, error));
    return TT_OK;
}

static tt_needs needs(const tt_caste_params *params)
{
    return ((const program *)params->own)->needs;
}

static double *memory_of(const tt_selection *chosen, int i, int memory)
{
    return (double *)chosen->batch->memory + (size_t)chosen->agents[i] * MAX_MEMORIES + memory;
}

static void apply(const rule *it, const tt_selection *chosen)
{
    double inputs[TT_FORMULA_INPUTS][TT_FORMULA_LANES], results[TT_FORMULA_LANES];
    for (int place = 0; place < it->formula.input_count; place++) {
        int input = it->formula.inputs[place];
        if (input >= 0)
            tt_named_sense_read(sense_of(input), input % TT_MAX_PHEROMONES, chosen, inputs[place]);
        for (int i = 0; input < 0 && i < chosen->count; i++)
            inputs[place][i] = *memory_of(chosen, i, memory_input(input));
    }
    tt_formula_run(&it->formula, inputs, chosen->count, results);
    if (it->target != MEMORY)
        tt_named_action_write((tt_named_action)it->target, it->index, chosen, results);
    for (int i = 0; it->target == MEMORY && i < chosen->count; i++)
        *memory_of(chosen, i, it->index) = results[i];
}

/* Lists the agents from `first` to before `end` whom the rule concerns. Most draws for a soil
 * action lose against the highest chance that its formula can give, and then nothing is sensed. */
static int choose(const rule *it, const tt_batch *batch, int first, int end, int *agents)
{
    int count = 0;
    if (it->target == TT_ACT_PICKUP || it->target == TT_ACT_DEPOSIT) {
        const float *draws = batch->random[TT_SOIL_DRAW];
        bool loaded = it->target == TT_ACT_DEPOSIT;
        for (int i = first; i < end && batch->building; i++) {
            agents[count] = i;
            count += ((batch->load[i] != 0) == loaded) & (draws[i] < it->formula.high);
        }
    } else if (it->target == TT_ACT_MARK) {
        for (int i = first; i < end; i++)
            if (batch->soil[i] != TT_KEEP)
                agents[count++] = i;
    } else {
        for (int i = first; i < end; i++)
            agents[count++] = i;
    }
    return count;
}

static void decide(const tt_batch *batch)
{
    enum { SPAN = 8 * TT_FORMULA_LANES };
    const program *all = batch->params.own;
    int agents[SPAN] = {0};
    memset(batch->soil, TT_KEEP, (size_t)batch->count * sizeof *batch->soil);
    for (int first = 0; first < batch->count; first += SPAN) {
        for (const rule *it = all->rules; it < all->rules + all->count; it++) {
            int count = choose(it, batch, first, TT_MIN(first + SPAN, batch->count), agents);
            for (int done = 0; done < count; done += TT_FORMULA_LANES)
                apply(it, &(tt_selection){batch, agents + done,
                                          TT_MIN(count - done, TT_FORMULA_LANES)});
        }
    }
}

const tt_strategy tt_formula_strategy = {
    .size = sizeof(tt_strategy),
    .name = "formula",
    .help = "Turns, walks, digs, builds, lays and marks by formulas of your own over its senses "
            "and memories; `termitune list formulas` names them.",
    .params = TT_TABLE(own_texts, own_rows),
    .pheromone_params = TT_TABLE(pheromone_texts, pheromone_rows),
    .memory_size = MAX_MEMORIES * sizeof(double),
    .needs = needs,
    .decide = decide,
    .declare = declare,
    .prepared_size = sizeof(program),
    .prepare = prepare,
};
