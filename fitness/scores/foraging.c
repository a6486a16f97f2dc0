#include <stdio.h>
#include <string.h>

#include "termitune/fitness/lookup.h"
#include "termitune/fitness/rays.h"
#include "termitune/fitness/terms.h"
#include "termitune/fitness/traffic.h"

typedef struct params {
    char source[TT_NAME_MAX], pheromone[TT_NAME_MAX];
    double reach, roofed;
    int trips;
} params;

static const tt_param rows[] = {
    TT_NAME(params, source, "nest", TT_BASIC, "The source that marks the nest."),
    TT_NAME(params, pheromone, "food", TT_BASIC, "Each other source of this is a food site."),
    TT_REAL(params, reach, "4", 1, 1e4, "cells", TT_ADVANCED,
            "How near an agent must come to the nest or to a site."),
    TT_INT(params, trips, "20", 1, 1e9, "", TT_BASIC,
           "The trips home that each site should see in 1,000 steps."),
    TT_REAL(params, roofed, "0.9", 0, 1, "", TT_BASIC,
            "A trip is covered if this share of it is under a roof; 0 asks for none."),
};

enum { SITES, VISITED, SERVED, TRIPS, COVERED, OPEN };

static const tt_detail detail_rows[] = {
    [SITES] = {"sites", "", "The food sites."},
    [VISITED] = {"visited", "", "Those with the wanted trips in the last 1,000 steps."},
    [SERVED] = {"served", "", "Those with that many covered trips."},
    [TRIPS] = {"trips", "", "The trips from a site to the nest in the last 1,000 steps."},
    [COVERED] = {"covered", "", "The share of them that were covered."},
    [OPEN] = {"open", "", "The share of open sky over the nest or the site that has least."},
};

/* The window's laps, and the one that is under way. */
enum { LAPS = TT_TRAFFIC_WINDOW / TT_TRAFFIC_LAP + 1 };

typedef struct trip {
    int32_t site; /* the source that it set out from, counted from 1; 0 for none */
    int32_t looks, roofed;
} trip;

typedef struct haul {
    int32_t trips, covered;
} haul;

typedef struct state {
    int nest, food;
    trip *trips; /* by agent */
    haul *hauls; /* by source, then lap */
} state;

static tt_status check(const tt_config *config, const tt_inputs *inputs, const void *values,
                       tt_error *error)
{
    (void)inputs;
    const params *p = values;
    TT_TRY(tt_lookup_require(config, "fitness.foraging", "source", p->source, error));
    TT_TRY(tt_lookup_require(config, "fitness.foraging", "pheromone", p->pheromone, error));
    for (const tt_block *block = NULL; (block = tt_lookup_section(config, "source", block));)
        if (strcmp(tt_lookup_in(block, "pheromone"), p->pheromone) == 0 &&
            strcmp(tt_block_name(block), p->source) != 0)
            return TT_OK;
    return TT_FAIL_KEY(error, "fitness.foraging", "pheromone",
                       "there is no food site: add a [source.NAME] that emits '%s'", p->pheromone);
}

static tt_status start(const tt_scoring *scoring, tt_error *error)
{
    (void)error;
    const params *p = scoring->params;
    const tt_sim *sim = scoring->sim;
    state *s = scoring->state;
    s->food = tt_sim_pheromone_find(sim, p->pheromone);
    while (strcmp(tt_sim_source(sim, s->nest).name, p->source) != 0)
        s->nest++;
    s->trips = tt_scoring_keep(scoring, "trips", TT_I32, 3 * (size_t)tt_sim_agents(sim).count);
    s->hauls =
        tt_scoring_keep(scoring, "hauls", TT_I32, (size_t)tt_sim_source_count(sim) * LAPS * 2);
    return TT_OK;
}

static bool is_site(const tt_scoring *scoring, int source)
{
    const state *s = scoring->state;
    return source != s->nest && tt_sim_source(scoring->sim, source).pheromone == s->food;
}

static bool is_near(const tt_scoring *scoring, const tt_agents_view *agents, int agent, int number)
{
    tt_source_view source = tt_sim_source(scoring->sim, number);
    double reach = ((const params *)scoring->params)->reach;
    for (int i = 0; i < source.count; i++) {
        float x = agents->x[agent] - source.places[i][0],
              y = agents->y[agent] - source.places[i][1];
        float z = agents->z[agent] - source.places[i][2];
        if (x * x + y * y + z * z <= reach * reach)
            return true;
    }
    return false;
}

static bool is_under_a_roof(const tt_sim *sim, tt_spot at)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    const uint8_t *column = tt_sim_soil(sim) + tt_lattice_index(lattice, at.x, at.y, 0);
    for (int z = at.z + 1; z < lattice->nz; z++)
        if (column[z * lattice->plane] >= TT_SOLID)
            return true;
    return false;
}

static void follow(const tt_scoring *scoring, const tt_agents_view *agents, int agent, int lap)
{
    const params *p = scoring->params;
    const state *s = scoring->state;
    trip *it = &s->trips[agent];
    int sources = tt_sim_source_count(scoring->sim);
    for (int source = 0; source < sources; source++)
        if (is_site(scoring, source) && is_near(scoring, agents, agent, source)) {
            *it = (trip){.site = source + 1};
            return;
        }
    if (it->site < 1 || it->site > sources)
        return;
    if (!is_near(scoring, agents, agent, s->nest)) {
        it->looks++;
        it->roofed += is_under_a_roof(
            scoring->sim, (tt_spot){agents->ax[agent], agents->ay[agent], agents->az[agent]});
        return;
    }
    /* An agent that was never seen on the way left by an exit and came in again. */
    haul *to = &s->hauls[(it->site - 1) * LAPS + lap];
    to->trips += it->looks > 0;
    to->covered += it->looks > 0 && it->roofed >= p->roofed * it->looks;
    it->site = 0;
}

static int lap_of(const tt_sim *sim)
{
    return tt_sim_now(sim) / TT_TRAFFIC_LAP % LAPS;
}

/* Builders who stray from a site to the nest are no foragers, so as for traffic only the castes
 * that lay a pheromone count, if any does. */
static void observe(const tt_scoring *scoring)
{
    const tt_sim *sim = scoring->sim;
    const state *s = scoring->state;
    int lap = lap_of(sim);
    for (int i = 0; i < tt_sim_source_count(sim) && tt_sim_now(sim) % TT_TRAFFIC_LAP == 0; i++)
        s->hauls[i * LAPS + lap] = (haul){0};
    uint32_t laid = 0;
    for (int c = 0; c < tt_sim_caste_count(sim); c++)
        laid |= tt_sim_caste(sim, c).lays;
    tt_agents_view agents = tt_sim_agents(sim);
    for (int c = 0; c < tt_sim_caste_count(sim); c++) {
        tt_caste_view caste = tt_sim_caste(sim, c);
        for (int i = 0; i < caste.count && (caste.lays || !laid); i++)
            follow(scoring, &agents, caste.first + i, lap);
    }
}

/* Of the 3 x 3 columns around the middle of a source. */
static double open_sky(const tt_sim *sim, int number)
{
    tt_source_view source = tt_sim_source(sim, number);
    const float *middle = source.places[source.count / 2];
    int open = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) {
            const float place[3] = {middle[0] + (float)dx, middle[1] + (float)dy, middle[2]};
            open += !is_under_a_roof(sim, tt_spot_at(tt_sim_lattice(sim), place));
        }
    return open / 9.0;
}

static double finish(const tt_scoring *scoring, double *details)
{
    const params *p = scoring->params;
    const state *s = scoring->state;
    double credit = 0, all_covered = 0;
    details[SITES] = details[VISITED] = details[SERVED] = details[TRIPS] = 0;
    details[OPEN] = open_sky(scoring->sim, s->nest);
    for (int source = 0; source < tt_sim_source_count(scoring->sim); source++) {
        if (!is_site(scoring, source))
            continue;
        double trips = 0, covered = 0;
        for (int lap = 0; lap < LAPS; lap++)
            if (lap != lap_of(scoring->sim)) {
                trips += s->hauls[source * LAPS + lap].trips;
                covered += s->hauls[source * LAPS + lap].covered;
            }
        double sky = open_sky(scoring->sim, source);
        details[OPEN] = TT_MIN(details[OPEN], sky);
        details[SITES]++;
        details[VISITED] += trips >= p->trips;
        details[SERVED] += covered >= p->trips;
        details[TRIPS] += trips;
        all_covered += covered;
        credit += tt_ramp(trips, 0, p->trips) * tt_lift(tt_share(covered, trips), 0.2);
    }
    details[COVERED] = tt_share(all_covered, details[TRIPS]);
    return tt_share(credit, details[SITES]);
}

static tt_attainment verdict(const tt_scoring *scoring, double value, const double *details,
                             char words[TT_VERDICT_MAX])
{
    (void)value;
    bool wants_roof = ((const params *)scoring->params)->roofed > 0;
    int used = snprintf(words, TT_VERDICT_MAX, "Foragers bring food home from %.0f of %.0f site%s",
                        details[VISITED], details[SITES], details[SITES] == 1 ? "" : "s");
    snprintf(words + used, TT_VERDICT_MAX - (size_t)used,
             wants_roof ? ", and from %.0f under a roof." : ".", details[SERVED]);
    return details[SERVED] == details[SITES] ? TT_AIM_MET
           : details[SERVED] > 0             ? TT_AIM_PARTLY_MET
                                             : TT_AIM_MISSED;
}

const tt_score tt_foraging = {
    TT_SCORE("foraging", "Whether agents travel home from every food site, and under a roof."),
    .params = TT_TABLE(params, rows),
    TT_DETAILS(detail_rows),
    .state_size = sizeof(state),
    .needs_history = true,
    .interval = TT_TRAFFIC_INTERVAL,
    .check = check,
    .start = start,
    .observe = observe,
    .finish = finish,
    .verdict = verdict,
};
