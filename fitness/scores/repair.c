#include <math.h>
#include <stdio.h>
#include <string.h>

#include "termitune/fitness/cavity.h"
#include "termitune/fitness/lookup.h"
#include "termitune/fitness/terms.h"

typedef struct params {
    char source[TT_NAME_MAX];
    tt_point at;
    double time_scale;
} params;

static const tt_param rows[] = {
    TT_NAME(params, source, "queen", TT_BASIC, "The source that the chamber holds."),
    TT_POINT(params, at, "none", TT_ADVANCED, "A place to look from instead of the source."),
    TT_REAL(params, time_scale, "1000", 0, 1e9, "steps", TT_BASIC,
            "Taking this long to close the breach halves the score; 0 for no hurry."),
};

enum { CLOSURE_BEFORE, BREACH, MENDED, CLOSED, STEPS, CAVITY_KEPT };

static const tt_detail detail_rows[] = {
    [CLOSURE_BEFORE] = {"closure_before", "", "The chamber's closure just before the breach."},
    [BREACH] = {"breach", "", "The share of the upward rays that the breach opened."},
    [MENDED] = {"mended", "", "The share of those that meet a wall again."},
    [CLOSED] = {"closed", "", "1 if all do, and the chamber is airtight if it was so before."},
    [STEPS] = {"steps", "steps", "From the breach until it was first closed; empty if never."},
    [CAVITY_KEPT] = {"cavity_kept", "", "The cavity's volume over that before the breach."},
};

/* The repair is checked this often. */
enum { INTERVAL = 20 };

/* What is remembered. */
enum { WAS_CLOSURE, WAS_VOLUME, WAS_AIRTIGHT, CLOSED_STEP, FACTS };

typedef struct state {
    int breach_step;
    tt_enclosure *enclosure;
    tt_cavity *cavity;
    double *facts;
    uint8_t *walls, *opened; /* by ray: before the breach, and by it */
} state;

static bool is_of_air(const tt_config *config, const tt_block *shape)
{
    char key[2 * TT_KEY_MAX], material[TT_TEXT_MAX];
    tt_error ignored;
    snprintf(key, sizeof key, "%s.material", shape->section);
    return tt_config_get(config, key, material, &ignored) == TT_OK && strcmp(material, "air") == 0;
}

/* When the first shape of air appears in mid-run, or 0. */
static int find_breach(const tt_config *config)
{
    int step = 0;
    for (const tt_block *block = NULL; (block = tt_lookup_section(config, "shape", block));) {
        int appears = *(const int *)tt_lookup_in(block, "step");
        if (appears > 1 && (!step || appears < step) && is_of_air(config, block))
            step = appears;
    }
    return step;
}

static tt_status check(const tt_config *config, const tt_inputs *inputs, const void *values,
                       tt_error *error)
{
    (void)inputs;
    const params *p = values;
    if (!find_breach(config))
        return TT_FAIL_KEY(error, "fitness", "repair",
                           "the score needs a breach: a [shape.NAME] with material = air and a "
                           "step above 1");
    if (p->at.given)
        return tt_lookup_require_inside(config, "fitness.repair", &p->at, error);
    return tt_lookup_require(config, "fitness.repair", "source", p->source, error);
}

static tt_status start(const tt_scoring *scoring, tt_error *error)
{
    state *s = scoring->state;
    s->breach_step = find_breach(tt_sim_config(scoring->sim));
    TT_TRY(tt_enclosure_start(scoring, &s->enclosure, error));
    TT_TRY(tt_cavity_start(scoring, &s->cavity, error));
    s->facts = tt_scoring_keep(scoring, "facts", TT_F64, FACTS);
    s->walls = tt_scoring_keep(scoring, "walls", TT_U8, TT_SKY_RAYS);
    s->opened = tt_scoring_keep(scoring, "opened", TT_U8, TT_SKY_RAYS);
    return TT_OK;
}

static void look(const tt_scoring *scoring)
{
    const params *p = scoring->params;
    state *s = scoring->state;
    tt_enclosure_aim(s->enclosure, scoring->sim, p->source, &p->at);
    tt_enclosure_measure(s->enclosure, scoring->sim);
}

static int count_opened(const state *s)
{
    int opened = 0;
    for (int ray = 0; ray < TT_SKY_RAYS; ray++)
        opened += s->opened[ray];
    return opened;
}

static double share_mended(const state *s)
{
    int mended = 0;
    for (int ray = 0; ray < TT_SKY_RAYS; ray++)
        mended += s->opened[ray] && s->enclosure->sights[ray] != TT_SEES_SKY;
    return tt_share(mended, count_opened(s));
}

static void note_chamber(const tt_scoring *scoring)
{
    state *s = scoring->state;
    look(scoring);
    tt_cavity_find(s->cavity, scoring->sim, s->enclosure);
    s->facts[WAS_CLOSURE] = s->enclosure->closure;
    s->facts[WAS_VOLUME] = s->cavity->volume;
    s->facts[WAS_AIRTIGHT] = tt_cavity_airtight(s->cavity);
    for (int ray = 0; ray < TT_SKY_RAYS; ray++)
        s->walls[ray] = s->enclosure->sights[ray] == TT_SEES_WALL;
}

static void note_breach(const tt_scoring *scoring)
{
    state *s = scoring->state;
    look(scoring);
    for (int ray = 0; ray < TT_SKY_RAYS; ray++)
        s->opened[ray] = s->walls[ray] && s->enclosure->sights[ray] == TT_SEES_SKY;
}

static void watch_repair(const tt_scoring *scoring)
{
    state *s = scoring->state;
    look(scoring);
    if (share_mended(s) < 1)
        return;
    tt_cavity_find(s->cavity, scoring->sim, s->enclosure);
    if (s->facts[WAS_AIRTIGHT] == 0 || s->cavity->opening_count == 0)
        s->facts[CLOSED_STEP] = tt_sim_now(scoring->sim);
}

static void observe(const tt_scoring *scoring)
{
    const state *s = scoring->state;
    int since = tt_sim_now(scoring->sim) - s->breach_step;
    if (since == -1)
        note_chamber(scoring);
    else if (since == 1)
        note_breach(scoring);
    else if (since > 0 && since % INTERVAL == 0 && s->facts[CLOSED_STEP] == 0 && count_opened(s))
        watch_repair(scoring);
}

static double finish(const tt_scoring *scoring, double *details)
{
    const params *p = scoring->params;
    state *s = scoring->state;
    look(scoring);
    tt_cavity_find(s->cavity, scoring->sim, s->enclosure);
    bool was_closed = s->facts[CLOSED_STEP] > 0;
    double until = was_closed ? s->facts[CLOSED_STEP] : tt_sim_now(scoring->sim);
    double steps = TT_MAX(until - s->breach_step, 0);
    details[CLOSURE_BEFORE] = s->facts[WAS_CLOSURE];
    details[BREACH] = (double)count_opened(s) / TT_SKY_RAYS;
    details[MENDED] = share_mended(s);
    details[CLOSED] = details[MENDED] == 1 && s->cavity->volume > 0 &&
                      (s->facts[WAS_AIRTIGHT] == 0 || tt_cavity_airtight(s->cavity));
    details[STEPS] = was_closed ? steps : NAN;
    details[CAVITY_KEPT] = tt_share(s->cavity->volume, s->facts[WAS_VOLUME]);
    /* The lesser closure counts, so the patch cannot be taken from elsewhere in the wall. */
    return TT_MIN(s->facts[WAS_CLOSURE], s->enclosure->closure) *
           (details[CLOSED] == 1 ? 1 : 0.5 * details[MENDED]) *
           tt_ramp(details[CAVITY_KEPT], 0.3, 0.9) * tt_thrift(steps, p->time_scale);
}

static double progress(const tt_scoring *scoring)
{
    look(scoring);
    return ((const state *)scoring->state)->enclosure->closure;
}

static const char *occupant(const void *values)
{
    const params *p = values;
    return p->at.given ? NULL : p->source;
}

static tt_attainment verdict(const tt_scoring *scoring, double value, const double *details,
                             char words[TT_VERDICT_MAX])
{
    (void)value;
    const state *s = scoring->state;
    if (tt_sim_now(scoring->sim) <= s->breach_step) {
        snprintf(words, TT_VERDICT_MAX, "The breach is still to come, at step %d.", s->breach_step);
        return TT_AIM_MISSED;
    }
    if (details[CLOSED] == 0) {
        snprintf(words, TT_VERDICT_MAX, "The breach is still open; %.0f%% of it is walled.",
                 floor(100 * details[MENDED]));
        return details[MENDED] >= 0.5 ? TT_AIM_PARTLY_MET : TT_AIM_MISSED;
    }
    snprintf(words, TT_VERDICT_MAX,
             "The breach is closed, and the cavity has %.0f%% of its former size. The sooner, the "
             "higher the score.",
             100 * details[CAVITY_KEPT]);
    return details[CAVITY_KEPT] >= 0.8 ? TT_AIM_MET : TT_AIM_PARTLY_MET;
}

const tt_score tt_repair = {
    TT_SCORE("repair", "How soon a breach in the chamber is closed, with the cavity kept."),
    .params = TT_TABLE(params, rows),
    TT_DETAILS(detail_rows),
    .state_size = sizeof(state),
    .needs_history = true,
    .interval = 1,
    .check = check,
    .start = start,
    .observe = observe,
    .finish = finish,
    .verdict = verdict,
    .occupant = occupant,
    .progress = progress,
};
