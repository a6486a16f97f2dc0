/* A network with one hidden layer. It gives the chances to dig and to build, and how strongly to
 * turn to each sense's stronger side. Left and right enter only in that last product, so every set
 * of weights is its own mirror image and a search need not learn that. */
#include "termitune/common/maths.h"
#include "termitune/sim/strategy.h"

enum { IN_LOAD, IN_A, IN_B, IN_SENSE, INPUTS };
enum { HIDDEN = 4 };
enum { OUT_PICKUP, OUT_DEPOSIT, OUT_ATTRACT_A, OUT_ATTRACT_B, OUT_CLIMB, OUTPUTS };
/* A unit's weights are its bias, then one for each unit of the layer before. */
enum { FIRST_OUTPUT = HIDDEN * (1 + INPUTS), WEIGHTS = FIRST_OUTPUT + OUTPUTS * (1 + HIDDEN) };

enum { SCENTS = 2 };
enum { SENSE_NONE, SENSE_TOUCH, SENSE_CURVATURE, SENSE_HEIGHT, SENSE_SUN };

typedef struct neural {
    double pickup_chance, deposit_chance, turn_noise, steering;
    int sense;
    double weights[WEIGHTS];
} neural;

typedef struct scent {
    int input; /* 0 for none, else 1 + which */
    double scale, lay_empty, lay_loaded, mark_pickup, mark_deposit;
} scent;

/* clang-format off */
#define WEIGHT(n, help) \
    {"weight_" #n, TT_PARAM_REAL, TT_ADVANCED | TT_LIVE, offsetof(neural, weights[n]), "0", \
     -1000, 1000, "", "", help}
#define UNIT(name, n0, n1, from1, n2, from2, n3, from3, n4, from4) \
    WEIGHT(n0, "The bias of " name "."), \
    WEIGHT(n1, "From " from1 " to " name "."), \
    WEIGHT(n2, "From " from2 " to " name "."), \
    WEIGHT(n3, "From " from3 " to " name "."), \
    WEIGHT(n4, "From " from4 " to " name ".")
#define HIDDEN_UNIT(name, n0, n1, n2, n3, n4) \
    UNIT(name, n0, n1, "the load", n2, "input a", n3, "input b", n4, "`sense`")
#define OUTPUT_UNIT(name, n0, n1, n2, n3, n4) \
    UNIT(name, n0, n1, "hidden unit 1", n2, "hidden unit 2", n3, "hidden unit 3", \
         n4, "hidden unit 4")
/* clang-format on */

static const tt_param neural_rows[] = {
    TT_REAL(neural, pickup_chance, "0.02", 0, 1, "1/step", TT_LIVE,
            "The chance that an empty agent digs a pellet, where that output is 1."),
    TT_REAL(neural, deposit_chance, "0.1", 0, 1, "1/step", TT_LIVE,
            "The chance that a loaded agent places its pellet, where that output is 1."),
    TT_REAL(neural, turn_noise, "0.2", 0, 2, "rad", TT_LIVE,
            "The standard deviation of its random turn in a step."),
    TT_REAL(neural, steering, "1", 0, 1000, "rad", TT_LIVE,
            "How sharply it turns to a stronger side or uphill, where that output is 1."),
    TT_CHOICE(neural, sense, "none", "none touch curvature height sun", TT_LIVE | TT_NONLOCAL,
              "What the network feels besides its load and two pheromones."),
    HIDDEN_UNIT("hidden unit 1", 0, 1, 2, 3, 4),
    HIDDEN_UNIT("hidden unit 2", 5, 6, 7, 8, 9),
    HIDDEN_UNIT("hidden unit 3", 10, 11, 12, 13, 14),
    HIDDEN_UNIT("hidden unit 4", 15, 16, 17, 18, 19),
    OUTPUT_UNIT("picking up", 20, 21, 22, 23, 24),
    OUTPUT_UNIT("depositing", 25, 26, 27, 28, 29),
    OUTPUT_UNIT("the attraction of a", 30, 31, 32, 33, 34),
    OUTPUT_UNIT("the attraction of b", 35, 36, 37, 38, 39),
    OUTPUT_UNIT("climbing", 40, 41, 42, 43, 44),
};

static const tt_param scent_rows[] = {
    TT_CHOICE(scent, input, "none", "none a b", TT_LIVE,
              "The input of the network that this pheromone feeds."),
    TT_REAL(scent, scale, "0.1", 1e-12, 1e12, "amount", TT_LIVE,
            "The concentration at which that input is 0."),
    TT_REAL(scent, lay_empty, "0", 0, 1e6, "amount/step", TT_LIVE,
            "What an empty agent lays as it goes."),
    TT_REAL(scent, lay_loaded, "0", 0, 1e6, "amount/step", TT_LIVE,
            "What a loaded agent lays as it goes."),
    TT_REAL(scent, mark_pickup, "0", 0, 1e6, "amount", TT_ADVANCED | TT_LIVE,
            "What it leaves where it digs."),
    TT_REAL(scent, mark_deposit, "0", 0, 1e6, "amount", TT_LIVE,
            "What it leaves with each pellet."),
};

static const scent *scent_of(const tt_caste_params *params, int pheromone)
{
    return params->pheromones[pheromone];
}

/* The first pheromone that feeds input a (0) or b (1), or -1. */
static int feeder(const tt_caste_params *params, int which)
{
    for (int p = 0; p < params->pheromone_count; p++)
        if (scent_of(params, p)->input == 1 + which)
            return p;
    return -1;
}

static tt_status check(const tt_caste_params *params, tt_error *error)
{
    for (int p = 0; p < params->pheromone_count; p++) {
        int input = scent_of(params, p)->input;
        int first = input ? feeder(params, input - 1) : p;
        if (first != p)
            return TT_FAIL_KEY(error, params->pheromone_sections[p], "input",
                               "[%s] feeds that input already", params->pheromone_sections[first]);
    }
    return TT_OK;
}

static tt_needs needs(const tt_caste_params *params)
{
    tt_needs all = {.senses = TT_SENSE_SLOPE, .actions = TT_ACTION_TURN | TT_ACTION_SOIL};
    bool steers = ((const neural *)params->own)->steering > 0;
    for (int p = 0; p < params->pheromone_count; p++) {
        const scent *it = scent_of(params, p);
        all.antennae |= (uint32_t)(it->input && steers) << p;
        all.probes |= (uint32_t)(it->input != 0) << p;
        all.lays |= (uint32_t)(it->lay_empty > 0 || it->lay_loaded > 0) << p;
        all.marks |= (uint32_t)(it->mark_pickup > 0 || it->mark_deposit > 0) << p;
    }
    return all;
}

/* Agents go through the network in groups, a unit at a time, for the compiler to vectorise. */
enum { GROUP = 32 };

typedef struct group {
    int first, count;
    float inputs[INPUTS][GROUP], hidden[HIDDEN][GROUP], outputs[OUTPUTS][GROUP];
} group;

/* Close to ln(s / scale) near the scale, and levelling off at -2 and 2. */
static void smell(const tt_batch *batch, group *g, int which)
{
    int p = feeder(&batch->params, which);
    if (p < 0)
        return;
    float *input = g->inputs[IN_A + which], scale = (float)scent_of(&batch->params, p)->scale;
    for (int i = 0; i < g->count; i++)
        input[i] = batch->probe(batch, g->first + i, TT_PROBE_PHEROMONE, p);
    for (int i = 0; i < g->count; i++)
        input[i] = 2 * (input[i] - scale) / (input[i] + scale);
}

static void feel(const tt_batch *batch, group *g, int sense)
{
    static const tt_probe probes[] = {[SENSE_TOUCH] = TT_PROBE_TOUCH,
                                      [SENSE_CURVATURE] = TT_PROBE_CURVATURE,
                                      [SENSE_HEIGHT] = TT_PROBE_CLEARANCE,
                                      [SENSE_SUN] = TT_PROBE_SUN};
    /* Heights are brought to about the range of the other inputs. */
    float unit = sense == SENSE_HEIGHT ? 0.125F : 1;
    for (int i = 0; i < g->count && sense != SENSE_NONE; i++)
        g->inputs[IN_SENSE][i] = unit * batch->probe(batch, g->first + i, probes[sense], 0);
}

static void fire(const double *weights, float from[][GROUP], int from_count, float *restrict unit)
{
    for (int i = 0; i < GROUP; i++)
        unit[i] = (float)weights[0];
    for (int k = 0; k < from_count; k++)
        for (int i = 0; i < GROUP; i++)
            unit[i] += (float)weights[1 + k] * from[k][i];
    for (int i = 0; i < GROUP; i++) {
        float floored = TT_MAX(unit[i], -1.0F);
        unit[i] = TT_MIN(floored, 1.0F);
    }
}

static void think(const neural *own, group *g)
{
    for (int unit = 0; unit < HIDDEN; unit++)
        fire(&own->weights[unit * (1 + INPUTS)], g->inputs, INPUTS, g->hidden[unit]);
    for (int unit = 0; unit < OUTPUTS; unit++)
        fire(&own->weights[FIRST_OUTPUT + unit * (1 + HIDDEN)], g->hidden, HIDDEN,
             g->outputs[unit]);
}

static void steer(const tt_batch *batch, const neural *own, const group *g)
{
    /* A uniform turn with this width has the deviation `turn_noise`. */
    float width = (float)(own->turn_noise * 3.4641016151377544), steering = (float)own->steering;
    const float *random = batch->random[0] + g->first, *slope = batch->slope + g->first;
    float *turn = batch->turn + g->first;
    for (int i = 0; i < g->count; i++)
        turn[i] = (random[i] - 0.5F) * width + steering * g->outputs[OUT_CLIMB][i] * slope[i];
    for (int which = 0; which < SCENTS && own->steering > 0; which++) {
        int p = feeder(&batch->params, which);
        if (p < 0)
            continue;
        const float *left = batch->left[p] + g->first, *right = batch->right[p] + g->first;
        const float *attract = g->outputs[OUT_ATTRACT_A + which];
        float faint = (float)(scent_of(&batch->params, p)->scale / 1000);
        for (int i = 0; i < g->count; i++)
            turn[i] += steering * attract[i] * (left[i] - right[i]) / (left[i] + right[i] + faint);
    }
}

static void choose_soil_actions(const tt_batch *batch, const neural *own, const group *g)
{
    for (int i = 0; i < g->count; i++) {
        int agent = g->first + i;
        bool loaded = batch->load[agent] != 0;
        float chance = loaded ? (float)own->deposit_chance * g->outputs[OUT_DEPOSIT][i]
                              : (float)own->pickup_chance * g->outputs[OUT_PICKUP][i];
        int action = loaded ? TT_DEPOSIT : TT_PICK_UP;
        batch->soil[agent] = batch->random[1][agent] < chance ? action : TT_KEEP;
    }
}

static void leave_amounts(const tt_batch *batch, double empty, double loaded, float *amounts)
{
    for (int i = 0; i < batch->count && (empty > 0 || loaded > 0); i++)
        amounts[i] = (float)(batch->load[i] ? loaded : empty);
}

static void decide(const tt_batch *batch)
{
    const neural *own = batch->params.own;
    group g = {0};
    for (; g.first < batch->count; g.first += GROUP) {
        g.count = TT_MIN(batch->count - g.first, GROUP);
        for (int i = 0; i < g.count; i++)
            g.inputs[IN_LOAD][i] = batch->load[g.first + i] != 0;
        for (int which = 0; which < SCENTS; which++)
            smell(batch, &g, which);
        feel(batch, &g, own->sense);
        think(own, &g);
        steer(batch, own, &g);
        choose_soil_actions(batch, own, &g);
    }
    for (int p = 0; p < batch->params.pheromone_count; p++) {
        const scent *it = scent_of(&batch->params, p);
        leave_amounts(batch, it->lay_empty, it->lay_loaded, batch->lay[p]);
        leave_amounts(batch, it->mark_pickup, it->mark_deposit, batch->mark[p]);
    }
}

const tt_strategy tt_neural = {
    .size = sizeof(tt_strategy),
    .name = "neural",
    .help = "A network of 45 weights turns the load, two pheromones and one more sense into "
            "steering and the chances to pick up and to deposit.",
    .params = TT_TABLE(neural, neural_rows),
    .pheromone_params = TT_TABLE(scent, scent_rows),
    .check = check,
    .needs = needs,
    .decide = decide,
};
