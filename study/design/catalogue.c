#include "study/design/catalogue.h"

#include <math.h>
#include <string.h>

#include "common/notice.h"
#include "sim/params.h"
#include "termitune/common/maths.h"
#include "termitune/sim/view.h"

enum { MOST_GIVEN = 5, MOST_SAMPLES = 40000 };

/* Most structures need one caste, so the rules of a second are tried more rarely. */
static const double SECOND_CASTE = 0.15;
static const double FAINTEST = 1e-10;

const char *const tt_caste_names[2] = {"builders", "helpers"};

static double distance_to_sources(const tt_sim *sim, int pheromone, const float at[3])
{
    float least = INFINITY;
    for (int s = 0; s < tt_sim_source_count(sim); s++) {
        tt_source_view source = tt_sim_source(sim, s);
        for (int i = 0; source.pheromone == pheromone && i < source.count; i++) {
            float square = 0;
            for (int axis = 0; axis < 3; axis++)
                square += (at[axis] - source.places[i][axis]) * (at[axis] - source.places[i][axis]);
            least = TT_MIN(least, square);
        }
    }
    return sqrtf(least);
}

/* Thresholds are chosen among the levels that are really there, whatever the sources' rates. */
static void measure_levels(const tt_sim *sim, int pheromone, tt_scent *scent)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    double counts[TT_LEVELS] = {0};
    int columns = lattice->nx * lattice->ny, points = columns * lattice->nz;
    for (int i = 0; i < points; i += points / MOST_SAMPLES | 1) {
        int x = i % lattice->nx, y = i % columns / lattice->nx, z = i / columns;
        const float at[3] = {(float)x, (float)y, (float)z};
        double distance = distance_to_sources(sim, pheromone, at) + 0.5;
        if (distance >= TT_LEVELS || tt_sim_density(sim, at[0], at[1], at[2]) >= TT_SOLID)
            continue;
        counts[(int)distance]++;
        scent->log_levels[(int)distance] +=
            tt_log(tt_sim_pheromone_sample(sim, pheromone, at) + FAINTEST / 10);
    }
    int farthest = TT_MIN(TT_MAX(lattice->nx, lattice->ny) / 2, TT_LEVELS - 1);
    double *levels = scent->log_levels;
    for (int d = TT_LEVELS - 1; d >= 0; d--) {
        double beyond = d + 1 < TT_LEVELS ? levels[d + 1] + 0.01 : tt_log(FAINTEST / 100);
        levels[d] = counts[d] > 0 ? TT_MAX(levels[d] / counts[d], beyond) : beyond;
        if (!scent->reach && d <= farthest && counts[d] > 0 && levels[d] > tt_log(FAINTEST))
            scent->reach = d;
    }
}

static bool has_source(const tt_sim *sim, int pheromone)
{
    for (int s = 0; s < tt_sim_source_count(sim); s++)
        if (tt_sim_source(sim, s).pheromone == pheromone)
            return true;
    return false;
}

/* A pheromone that the goal has, and no source emits, is there for the agents to lay. */
static tt_status list_given_scents(tt_catalogue *c, tt_scratch *scratch, tt_error *error)
{
    const tt_callbacks *callbacks = tt_cluster_callbacks(c->brief->tryouts->cluster);
    tt_sim_def def = tt_experiment_sim_def(c->brief->goal);
    tt_sim *sim = NULL;
    TT_TRY(tt_sim_create(&def, &sim, error));
    int count = TT_MIN(tt_sim_pheromone_count(sim), MOST_GIVEN);
    if (count < tt_sim_pheromone_count(sim))
        tt_warn(callbacks, "the rules will use only the goal's first %d pheromones", MOST_GIVEN);
    while (count > 0 && tt_sim_now(sim) < (c->warmup + c->steps) / 2 && !tt_cancelled(callbacks))
        tt_sim_step(sim);
    for (int p = 0; p < count; p++) {
        tt_scent scent = {.name = tt_scratch_text(scratch, "%s", tt_sim_pheromone_name(sim, p)),
                          .origin = has_source(sim, p) ? TT_FROM_SOURCES : TT_FROM_WALKING,
                          .given = true};
        if (scent.origin == TT_FROM_SOURCES)
            measure_levels(sim, p, &scent);
        if (scent.origin != TT_FROM_SOURCES || scent.reach > 1)
            c->scents[c->scent_count++] = scent;
    }
    tt_sim_destroy(sim);
    return tt_cancelled(callbacks) ? TT_FAIL(error, TT_STOPPED, "stopped on request") : TT_OK;
}

static void list(tt_catalogue *c, tt_mechanism mechanism)
{
    mechanism.weight *= mechanism.caste == 1 ? SECOND_CASTE : 1;
    c->mechanisms[c->count++] = mechanism;
}

static void list_caste(tt_catalogue *c, int caste)
{
    /* By origin: what is known beforehand is likelier to be of use than what must be laid first. */
    static const double scent_weights[] = {1.5, 1, 0.5, 0.8, 0.2, 0.3};
    list(c, (tt_mechanism){TT_WORK, caste, -1, 3 + caste, 0});
    for (tt_verb verb = TT_CLIMB_LOADED; verb < TT_BUILD_WITHIN; verb++)
        if (verb < TT_BUILD_LOW || c->brief->any_sense)
            list(c, (tt_mechanism){verb, caste, -1, 1,
                                   verb == TT_CLIMB_LOADED     ? 2
                                   : verb == TT_DIG_IN_COMPANY ? 0.2
                                                               : 0.8});
    for (int s = 0; s < c->scent_count; s++)
        for (tt_verb verb = TT_BUILD_WITHIN; verb < TT_EMIT; verb++) {
            bool nucleates = verb == TT_BUILD_ABOVE && c->scents[s].origin >= TT_FROM_PELLETS;
            int genes = verb == TT_FOLLOW_LOADED                                          ? 3
                        : verb == TT_BUILD_WITHIN || verb == TT_FOLLOW_EMPTY || nucleates ? 2
                                                                                          : 1;
            double share = verb == TT_BUILD_WITHIN || verb == TT_FOLLOW_LOADED ? 1.5
                           : verb == TT_DIG_ABOVE                              ? 0.4
                                                                               : 1;
            list(c,
                 (tt_mechanism){verb, caste, s, genes, share * scent_weights[c->scents[s].origin]});
        }
}

static void list_makers(tt_catalogue *c)
{
    static const int genes[] = {0, 3, 5, 2, 2, 3};
    for (int s = 0; s < c->scent_count; s++) {
        tt_scent_origin origin = c->scents[s].origin;
        c->scents[s].maker = origin == TT_FROM_SOURCES ? -1 : c->count;
        /* Pioneers seed the others' work, whether or not those sense their claims. */
        if (origin != TT_FROM_SOURCES)
            list(c,
                 (tt_mechanism){TT_EMIT, -1, s, genes[origin], origin == TT_FROM_PIONEERS ? 3 : 0});
        for (int b = 1; origin == TT_FROM_BEACONS && b < c->beacon_count; b++)
            list(c, (tt_mechanism){TT_ADD_BEACON, -1, s, 3, 1});
    }
}

tt_status tt_catalogue_make(const tt_design_brief *brief, tt_scratch *scratch, tt_catalogue *c,
                            tt_error *error)
{
    static const char *const names[] = {"", "beacon", "claim", "cement", "dust", "trail"};
    const tt_world_params *world = tt_config_values(brief->goal->config, "world", &tt_world_table);
    *c = (tt_catalogue){.brief = brief,
                        .size = {world->size[0], world->size[1], world->size[2]},
                        .steps = TT_MAX(world->steps, world->warmup + 1),
                        .ground = world->ground,
                        .warmup = world->warmup,
                        .beacon_count = TT_MIN(brief->beacons, (int)TT_COUNT(c->beacons))};
    TT_TRY(list_given_scents(c, scratch, error));
    for (tt_scent_origin origin = TT_FROM_BEACONS + !c->beacon_count; origin <= TT_FROM_WALKING;
         origin++)
        c->scents[c->scent_count++] = (tt_scent){
            tt_name_unused(scratch, brief->goal, "pheromone", names[origin]), .origin = origin};
    for (int b = 0; b < c->beacon_count; b++)
        c->beacons[b] = tt_name_unused(scratch, brief->goal, "source",
                                       tt_scratch_text(scratch, "beacon%d", b + 1));
    list_caste(c, 0);
    list_caste(c, 1);
    list_makers(c);
    return TT_OK;
}

void tt_catalogue_blank(const tt_catalogue *c, tt_draft *d)
{
    const char *const castes[] = {tt_caste_names[0], tt_caste_names[1], "pioneers"};
    for (const tt_scent *scent = c->scents; scent < c->scents + c->scent_count; scent++) {
        if (scent->given)
            continue;
        tt_draft_set(d, tt_draft_text(d, "pheromone.%s.permeability", scent->name), "1");
        tt_draft_set(d, tt_draft_text(d, "pheromone.%s.interval", scent->name), "0");
        for (int b = 0; scent->origin == TT_FROM_BEACONS && b < c->beacon_count; b++) {
            tt_draft_set(d, tt_draft_text(d, "source.%s.pheromone", c->beacons[b]), scent->name);
            tt_draft_set(d, tt_draft_text(d, "source.%s.at", c->beacons[b]), "0 0 0");
            tt_draft_set(d, tt_draft_text(d, "source.%s.rate", c->beacons[b]), "0");
        }
    }
    for (size_t i = 0; i < TT_COUNT(castes); i++) {
        tt_draft_set(d, tt_draft_text(d, "caste.%s.strategy", castes[i]), "builder");
        tt_draft_set(d, tt_draft_text(d, "caste.%s.count", castes[i]), "0");
    }
}

int tt_rule_set_size(const tt_catalogue *c, const tt_rule_set *set)
{
    int count = 0;
    for (int m = 0; m < c->count; m++)
        count += set->has[m];
    return count;
}

/* The thresholds of one action are the same keys. */
static int action_of(tt_verb verb)
{
    if (verb >= TT_BUILD_WITHIN && verb <= TT_BUILD_BELOW)
        return 1;
    return verb == TT_DIG_BELOW || verb == TT_DIG_ABOVE ? 2 : 0;
}

void tt_rule_set_add(const tt_catalogue *c, tt_rule_set *set, int mechanism)
{
    const tt_mechanism *it = &c->mechanisms[mechanism];
    for (int m = 0; m < c->count; m++) {
        const tt_mechanism *other = &c->mechanisms[m];
        if (other->caste == it->caste && other->verb == TT_WORK)
            set->has[m] = true;
        if (other->caste == it->caste && other->scent == it->scent && action_of(it->verb) &&
            action_of(it->verb) == action_of(other->verb))
            set->has[m] = false;
    }
    if (it->scent >= 0 && c->scents[it->scent].maker >= 0)
        set->has[c->scents[it->scent].maker] = true;
    set->has[0] = set->has[mechanism] = true;
}

/* Whether the caste has a rule, or the pheromone is sensed by one. */
static bool is_used(const tt_catalogue *c, const tt_rule_set *set, const tt_mechanism *it)
{
    for (int m = 0; m < c->count; m++) {
        const tt_mechanism *other = &c->mechanisms[m];
        if (set->has[m] && other->caste >= 0 && other->verb != TT_WORK &&
            (it->verb == TT_WORK ? other->caste == it->caste : other->scent == it->scent))
            return true;
    }
    return false;
}

void tt_rule_set_remove(const tt_catalogue *c, tt_rule_set *set, int mechanism)
{
    const tt_mechanism *it = &c->mechanisms[mechanism];
    set->has[mechanism] = false;
    for (int m = 1; m < c->count; m++)
        if ((it->verb == TT_WORK && c->mechanisms[m].caste == it->caste) ||
            (it->verb == TT_EMIT && c->mechanisms[m].scent == it->scent))
            set->has[m] = false;
    for (int m = 1; m < c->count; m++) {
        const tt_mechanism *other = &c->mechanisms[m];
        if (set->has[m] && (other->weight == 0 || other->verb == TT_ADD_BEACON))
            set->has[m] = is_used(c, set, other);
    }
}
