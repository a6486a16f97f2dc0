#include "fitness/scores/trail_stability/control.h"

#include <stdio.h>

#include "termitune/fitness/rays.h"
#include "termitune/fitness/terms.h"
#include "termitune/fitness/traffic.h"

/* The first lap is left out, as the agents are still finding their ways. */
enum { SETTLING = TT_TRAFFIC_LAP, STEPS = TT_TRAFFIC_WINDOW };

/* Blind agents hardly affect each other, so an eighth of a caste will do, within these bounds. */
enum { FEWEST = 4, MOST = 16 };

static tt_status set(tt_config *config, const char *kind, const char *name, const char *key,
                     const char *value, tt_error *error)
{
    char full[TT_KEY_MAX];
    snprintf(full, sizeof full, "%s.%s.%s", kind, name, key);
    return tt_config_set(config, full, value, error);
}

static bool is_followed(const tt_sim *sim, int caste, int pheromone)
{
    return (tt_sim_caste(sim, caste).lays >> pheromone & 1) ||
           !tt_traffic_has_layers(sim, pheromone);
}

bool tt_control_is_needless(const tt_sim *sim, int pheromone)
{
    for (int i = 0; i < tt_sim_caste_count(sim); i++)
        if (tt_sim_caste(sim, i).count > 0 && is_followed(sim, i, pheromone) &&
            tt_sim_caste_smells(sim, i, pheromone))
            return false;
    return true;
}

/* Another pheromone that comes from a source can lead agents as well as any trail. */
static bool is_landmark(const tt_sim *sim, int other, int pheromone)
{
    bool emitted = false, smelt = false;
    for (int i = 0; i < tt_sim_source_count(sim); i++)
        emitted |= tt_sim_source(sim, i).pheromone == other;
    for (int i = 0; i < tt_sim_caste_count(sim); i++)
        smelt |= is_followed(sim, i, pheromone) && tt_sim_caste_smells(sim, i, other);
    return other != pheromone && emitted && smelt;
}

static tt_status make_blind(tt_config *config, const tt_sim *sim, int pheromone, tt_error *error)
{
    bool has_landmark = false;
    for (int i = 0; i < tt_sim_pheromone_count(sim); i++)
        has_landmark |= is_landmark(sim, i, pheromone);
    for (int i = 0; i < tt_sim_caste_count(sim); i++) {
        tt_caste_view caste = tt_sim_caste(sim, i);
        char count[TT_NAME_MAX];
        snprintf(count, sizeof count, "%d",
                 TT_MIN(caste.count, TT_CLAMP(caste.count / 8, FEWEST, MOST)));
        TT_TRY(set(config, "caste", caste.name, "count", count, error));
        if (!has_landmark)
            TT_TRY(set(config, "caste", caste.name, "detection_floor", "1e6", error));
        if (is_followed(sim, i, pheromone))
            TT_TRY(set(config, "caste", caste.name, "start_step", "0", error));
    }
    /* Fields that nobody smells need not be computed. Agents who must still smell a landmark have
     * the others wiped in every step. */
    for (int i = 0; i < tt_sim_pheromone_count(sim); i++) {
        const char *name = tt_sim_pheromone_name(sim, i);
        if (is_landmark(sim, i, pheromone))
            continue;
        TT_TRY(set(config, "pheromone", name, "cap", "0", error));
        TT_TRY(set(config, "pheromone", name, "diffusion", "0", error));
        TT_TRY(set(config, "pheromone", name, "wind", "0 0 0", error));
        TT_TRY(set(config, "pheromone", name, "carried", "0", error));
        TT_TRY(set(config, "pheromone", name, "interval", has_landmark ? "1" : "1000", error));
    }
    return TT_OK;
}

static void add_visits(const tt_sim *control, int pheromone, const tt_marks *floor, float *visits)
{
    tt_agents_view agents = tt_sim_agents(control);
    for (int c = 0; c < tt_sim_caste_count(control); c++) {
        tt_caste_view caste = tt_sim_caste(control, c);
        int end = is_followed(control, c, pheromone) ? caste.first + caste.count : 0;
        for (int i = caste.first; i < end; i++) {
            tt_spot at =
                tt_spot_at(tt_sim_lattice(control), (float[]){agents.x[i], agents.y[i], 0});
            visits[tt_marks_index(floor, at.x, at.y, 0)] += 1;
        }
    }
}

tt_status tt_control_run(const tt_scoring *scoring, int pheromone, const tt_marks *floor,
                         float *visits, tt_error *error)
{
    tt_config *config = NULL;
    tt_sim *control = NULL;
    TT_TRY(tt_config_copy(tt_sim_config(scoring->sim), &config, error));
    tt_sim_def def = tt_sim_def_default(config);
    def.inputs = scoring->inputs;
    def.seed = tt_sim_seed(scoring->sim);
    tt_status status = make_blind(config, scoring->sim, pheromone, error);
    if (status == TT_OK)
        status = tt_sim_create(&def, &control, error);
    tt_config_destroy(config);
    TT_TRY(status);
    for (int step = 1; step <= STEPS; step++) {
        tt_sim_step(control);
        if (step > SETTLING && step % TT_TRAFFIC_INTERVAL == 0)
            add_visits(control, pheromone, floor, visits);
    }
    tt_sim_destroy(control);
    return TT_OK;
}
