#include "sim/kernels/vector.h"
#include "sim/models/termites/builder_params.h"
#include "termitune/common/maths.h"
#include "termitune/sim/strategy.h"

typedef struct memory {
    int32_t homeward; /* it has been to the goal */
    int32_t pause;    /* steps left at a dig */
    int32_t was_loaded;
} memory;

static bool either(const double pair[2])
{
    return pair[EMPTY] != 0 || pair[LOADED] != 0;
}

static tt_threshold_rule rule_of(const builder *own, const tt_thresholds *thresholds)
{
    return (tt_threshold_rule)(thresholds->rule ? thresholds->rule - 1 : own->rule);
}

static tt_status check(const tt_caste_params *params, tt_error *error)
{
    static const char *const highs[2] = {"pickup_high", "deposit_high"};
    static const char *const highests[2] = {"pickup_highest", "deposit_highest"};
    const builder *own = params->own;
    for (int load = EMPTY; load <= LOADED; load++) {
        if (own->lowest[load] > own->highest[load])
            return TT_FAIL_KEY(error, params->section, highests[load],
                               "%g is below the lowest height, %g", own->highest[load],
                               own->lowest[load]);
        for (int p = 0; p < params->pheromone_count; p++) {
            const tt_thresholds *thresholds =
                &((const scent *)params->pheromones[p])->thresholds[load];
            if (thresholds->low > thresholds->high)
                return TT_FAIL_KEY(error, params->pheromone_sections[p], highs[load],
                                   "%g is below the range's low end, %g", thresholds->high,
                                   thresholds->low);
        }
    }
    return TT_OK;
}

static tt_needs needs(const tt_caste_params *params)
{
    const builder *own = params->own;
    tt_needs all = {.actions = TT_ACTION_TURN};
    all.actions |= either(own->chance) ? TT_ACTION_SOIL : 0;
    all.actions |= own->pickup_pause ? TT_ACTION_PACE : 0;
    all.senses |= either(own->climb) ? TT_SENSE_SLOPE : 0;
    all.senses |= own->homing > 0 ? TT_SENSE_BEARING : 0;
    all.senses |= own->pickup_alone < 1 ? TT_SENSE_CROWD : 0;
    for (int p = 0; p < params->pheromone_count; p++) {
        const scent *it = params->pheromones[p];
        bool probed = tt_thresholds_in_use(&it->thresholds[EMPTY]) ||
                      tt_thresholds_in_use(&it->thresholds[LOADED]);
        all.antennae |= (uint32_t)either(it->attract) << p;
        all.probes |= (uint32_t)probed << p;
        all.lays |= (uint32_t)either(it->lay) << p;
        all.marks |= (uint32_t)either(it->mark) << p;
    }
    return all;
}

/* The loops over all agents are kept free of branches and calls, for the compiler to vectorise. */

static void wander(const tt_batch *batch, const builder *own)
{
    /* A uniform turn with this width has the deviation `turn_noise`. */
    float width = (float)(own->turn_noise * 3.4641016151377544);
    float empty = (float)own->climb[EMPTY], loaded = (float)own->climb[LOADED];
    int count = batch->count;
    for (int i = 0; i < count; i++)
        batch->turn[i] = (batch->random[0][i] - 0.5F) * width;
    if (either(own->climb))
        for (int i = 0; i < count; i++)
            batch->turn[i] += (batch->load[i] ? loaded : empty) * batch->slope[i];
}

static void follow(const tt_batch *batch, const scent *it, int p)
{
    const float *left = batch->left[p], *right = batch->right[p];
    float empty = (float)it->attract[EMPTY], loaded = (float)it->attract[LOADED];
    float faint = (float)it->faint;
    for (int i = 0, count = batch->count; i < count; i++)
        batch->turn[i] +=
            (batch->load[i] ? loaded : empty) * (left[i] - right[i]) / (left[i] + right[i] + faint);
}

static void fill_by_load(const tt_batch *batch, const double amounts[2], float *out)
{
    float empty = (float)amounts[EMPTY], loaded = (float)amounts[LOADED];
    for (int i = 0, count = batch->count; i < count; i++)
        out[i] = batch->load[i] ? loaded : empty;
}

static void head_for_places(const tt_batch *batch, const builder *own)
{
    memory *memories = batch->memory;
    for (int i = 0; i < batch->count; i++) {
        int32_t *homeward = &memories[i].homeward;
        if (own->route == ROUTE_BY_LOAD)
            *homeward = !batch->load[i];
        /* With only one of the two places, a shuttling agent keeps to that one. */
        else if (isinf(batch->distance[0][i]) || isinf(batch->distance[1][i]))
            *homeward = isinf(batch->distance[1][i]) != 0;
        else if (batch->distance[!*homeward][i] < own->arrival_radius)
            *homeward = !*homeward;
        if (batch->distance[!*homeward][i] >= own->arrival_radius)
            batch->turn[i] += (float)own->homing * batch->bearing[!*homeward][i];
    }
}

/* Feltell's term for a group of pheromones: 0.1 without any, else falling with their sum, each
 * counted in units of its `high`. `cement` picks those that the caste leaves with its pellets. */
static double feltell_term(const tt_batch *batch, int agent, int load, bool cement)
{
    double sum = 0, exponent = 0;
    for (int p = 0; p < batch->params.pheromone_count; p++) {
        const scent *it = batch->params.pheromones[p];
        const tt_thresholds *thresholds = &it->thresholds[load];
        if (thresholds->rule || !tt_thresholds_in_use(thresholds) ||
            cement != (it->mark[LOADED] > 0))
            continue;
        double stimulus = batch->probe(batch, agent, TT_PROBE_PHEROMONE, p);
        if (stimulus > thresholds->low) {
            sum += stimulus / thresholds->high;
            exponent = TT_MAX(exponent, thresholds->exponent);
        }
    }
    return exponent > 0 ? 1 - tt_response(sum, 1, exponent) : 0.1;
}

static double feltell_sum(const tt_batch *batch, int agent, int load)
{
    double templates = feltell_term(batch, agent, load, false);
    if (load == EMPTY)
        return templates;
    double cement = feltell_term(batch, agent, load, true);
    return templates + cement + (batch->probe(batch, agent, TT_PROBE_TOUCH, 0) > 0 ? 1 : 0.1);
}

/* The factors on the chance that may exceed 1, and the most that they can come to. */
static double encouragement(const tt_batch *batch, const builder *own, int agent, int load)
{
    double factor = own->rule == TT_RULE_FELTELL ? feltell_sum(batch, agent, load) : 1;
    if (own->curvature[load] != 0)
        factor *= tt_exp(own->curvature[load] * batch->probe(batch, agent, TT_PROBE_CURVATURE, 0));
    return factor;
}

static double most_encouragement(const builder *own, int load)
{
    return (own->rule == TT_RULE_FELTELL && load == LOADED ? 3 : 1) *
           (own->curvature[load] != 0 ? tt_exp(fabs(own->curvature[load])) : 1);
}

/* Agents with one load who may yet act in this step, and the chance of each so far. Every factor
 * after the first is at most 1, so an agent leaves, and senses no more, once its draw has lost. */
enum { MOST_HOPEFULS = 512 };

typedef struct hopefuls {
    int load, count;
    int32_t agents[MOST_HOPEFULS];
    double chances[MOST_HOPEFULS];
} hopefuls;

/* Agents are sifted through words with a bit for each. */
enum { WORD = 64 };

static void drop_losers(const tt_batch *batch, hopefuls *some)
{
    const float *draws = batch->random[1];
    int kept = 0;
    for (int first = 0, count = some->count; first < count; first += WORD) {
        uint64_t winners = 0;
        for (int i = TT_MIN(first + WORD, count) - 1; i >= first; i--)
            winners = 2 * winners + (draws[some->agents[i]] < some->chances[i]);
        for (; winners; winners &= winners - 1, kept++) {
            some->agents[kept] = some->agents[first + __builtin_ctzll(winners)];
            some->chances[kept] = some->chances[first + __builtin_ctzll(winners)];
        }
    }
    some->count = kept;
}

static void append(hopefuls *some, int first, uint64_t agents)
{
    int count = some->count;
    for (; agents; agents &= agents - 1)
        some->agents[count++] = first + __builtin_ctzll(agents);
    some->count = count;
}

/* Most draws lose against the highest possible chance, with nothing sensed. The batch's arrays
 * are padded to whole vectors. */
static void find_hopefuls(const tt_batch *batch, const builder *own, int first, hopefuls both[2])
{
    const float empty = (float)(own->chance[EMPTY] * most_encouragement(own, EMPTY));
    const float loaded = (float)(own->chance[LOADED] * most_encouragement(own, LOADED));
    both[EMPTY].count = both[LOADED].count = 0;
    for (int end = TT_MIN(first + MOST_HOPEFULS, batch->count); first < end; first += WORD) {
        uint64_t diggers = 0, placers = 0;
        int count = TT_MIN(WORD, end - first);
        for (int i = 0; i < count; i += LANES) {
            vf draws = load(batch->random[1] + first + i);
            vi unloaded = load_int(batch->load + first + i) == 0;
            diggers |= (uint64_t)lane_bits(unloaded & (draws < empty)) << i;
            placers |= (uint64_t)lane_bits(~unloaded & (draws < loaded)) << i;
        }
        uint64_t present = UINT64_MAX >> (WORD - count);
        append(&both[EMPTY], first, diggers & present);
        append(&both[LOADED], first, placers & present);
    }
}

static void set_first_chances(const tt_batch *batch, const builder *own, hopefuls *some)
{
    int load = some->load;
    bool encouraged = own->rule == TT_RULE_FELTELL || own->curvature[load] != 0;
    bool sociable = load == EMPTY && own->pickup_alone < 1;
    for (int i = 0, count = some->count; i < count; i++)
        some->chances[i] = own->chance[load];
    for (int i = 0; encouraged && i < some->count; i++)
        some->chances[i] *= encouragement(batch, own, some->agents[i], load);
    for (int i = 0; sociable && i < some->count; i++)
        some->chances[i] *=
            own->pickup_alone + (1 - own->pickup_alone) * tt_response(batch->crowd[some->agents[i]],
                                                                      own->pickup_company, 4);
    if (encouraged || sociable)
        drop_losers(batch, some);
}

static void pass_thresholds(const tt_batch *batch, const builder *own, hopefuls *some)
{
    for (int p = 0; p < batch->params.pheromone_count && some->count > 0; p++) {
        const tt_thresholds *thresholds =
            &((const scent *)batch->params.pheromones[p])->thresholds[some->load];
        if (!tt_thresholds_in_use(thresholds) || rule_of(own, thresholds) == TT_RULE_FELTELL)
            continue;
        float stimuli[MOST_HOPEFULS];
        tt_batch_probe_pheromone(batch, some->agents, some->count, p, stimuli);
        tt_thresholds_apply(thresholds, rule_of(own, thresholds), stimuli, some->count,
                            some->chances);
        drop_losers(batch, some);
    }
}

static bool acts_here(const tt_batch *batch, const builder *own, int agent, int load, double chance)
{
    double draw = batch->random[1][agent];
    if (own->untouched[load] < 1 && batch->probe(batch, agent, TT_PROBE_TOUCH, 0) == 0)
        chance *= own->untouched[load];
    if (draw >= chance || (own->lowest[load] == -INFINITY && own->highest[load] == INFINITY))
        return draw < chance;
    double height = batch->probe(batch, agent, TT_PROBE_CLEARANCE, 0);
    return height >= own->lowest[load] && height <= own->highest[load];
}

static void choose_among(const tt_batch *batch, const builder *own, hopefuls *some)
{
    set_first_chances(batch, own, some);
    pass_thresholds(batch, own, some);
    for (int i = 0, load = some->load; i < some->count; i++) {
        int agent = some->agents[i];
        if (!acts_here(batch, own, agent, load, some->chances[i]))
            continue;
        batch->soil[agent] = load == LOADED ? TT_DEPOSIT : TT_PICK_UP;
        for (int p = 0; p < batch->params.pheromone_count; p++)
            batch->mark[p][agent] = (float)((const scent *)batch->params.pheromones[p])->mark[load];
    }
}

static void choose_soil_actions(const tt_batch *batch, const builder *own)
{
    for (int i = 0, count = batch->count; i < count; i++)
        batch->soil[i] = TT_KEEP;
    for (int first = 0; first < batch->count; first += MOST_HOPEFULS) {
        hopefuls both[2];
        find_hopefuls(batch, own, first, both);
        for (int load = EMPTY; load <= LOADED; load++) {
            both[load].load = load;
            choose_among(batch, own, &both[load]);
        }
    }
}

static void linger_at_digs(const tt_batch *batch, const builder *own)
{
    memory *memories = batch->memory;
    for (int i = 0; i < batch->count; i++) {
        if (batch->load[i] && !memories[i].was_loaded)
            memories[i].pause = own->pickup_pause;
        memories[i].was_loaded = batch->load[i] != 0;
        batch->pace[i] = memories[i].pause > 0 ? 0 : 1;
        if (memories[i].pause > 0) {
            memories[i].pause--;
            batch->soil[i] = TT_KEEP;
        }
    }
}

static void decide(const tt_batch *batch)
{
    const builder *own = batch->params.own;
    wander(batch, own);
    for (int p = 0; p < batch->params.pheromone_count; p++) {
        const scent *it = batch->params.pheromones[p];
        if (either(it->attract))
            follow(batch, it, p);
        if (either(it->lay))
            fill_by_load(batch, it->lay, batch->lay[p]);
    }
    if (own->homing > 0)
        head_for_places(batch, own);
    if (batch->building && either(own->chance))
        choose_soil_actions(batch, own);
    if (own->pickup_pause)
        linger_at_digs(batch, own);
}

const tt_strategy tt_builder = {
    .size = sizeof(tt_strategy),
    .name = "builder",
    .help = "Steers by pheromones, slope and homing, lays and marks, and picks up and deposits "
            "with chances that pheromones, touch, curvature, height and company change.",
    .params = TT_TABLE(builder, builder_rows),
    .pheromone_params = TT_TABLE(scent, scent_rows),
    .memory_size = sizeof(memory),
    .check = check,
    .needs = needs,
    .decide = decide,
};
