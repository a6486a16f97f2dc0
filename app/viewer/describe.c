#include "app/viewer/describe.h"

#include <inttypes.h>
#include <string.h>

#include "app/viewer/events.h"
#include "app/viewer/legend.h"
#include "app/viewer/troops.h"
#include "common/formula/formula.h"
#include "fitness/formula.h"
#include "fitness/target.h"
#include "formats/experiment/source.h"
#include "report/render/cut.h"
#include "report/render/levels.h"
#include "report/render/palette.h"

/* The colours of a scalar's scale that the page gets; it blends between them. */
enum { SCALE_COLOURS = 17 };

/* Those of the things that the user may drag. */
static json_t *describe_handles(const json_t *things)
{
    json_t *list = json_array();
    for (size_t i = 0; i < json_array_size(things); i++) {
        json_t *thing = json_array_get(things, i);
        if (json_is_string(json_object_get(thing, "key")) ||
            json_is_string(json_object_get(thing, "leads")))
            json_array_append(list, thing);
    }
    return list;
}

/* Where a cut across each axis shows the most. */
static json_t *describe_cut(const tt_sim *sim)
{
    float cut[3], place[3];
    for (int axis = 0; axis < 3; axis++) {
        tt_cut_choose(sim, axis, place);
        cut[axis] = place[axis];
    }
    return tt_json_triple(cut);
}

json_t *tt_describe_state(tt_session *session)
{
    tt_run *run = &session->run;
    const tt_sim *sim = tt_session_sim(session);
    bool moves = tt_session_moves(session);
    if (!moves)
        tt_timeline_update(&run->timeline, run->trial);
    json_t *things = tt_legend_things(sim), *handles = describe_handles(things);
    json_t *state = json_pack(
        "{si si si si sI sb sb sb si si si si sf so so sO}", "opening", session->opening_number,
        "run", session->run_number, "edit", session->edit_number, "step", tt_sim_now(sim), "seed",
        (json_int_t)tt_sim_seed(sim), "playing", moves, "hurrying", tt_run_hurries(run), "held",
        tt_session_held(session), "limit", session->limit, "reached", run->reached, "speed",
        session->speed, "hold_every", session->hold_every, "step_seconds", run->step_seconds,
        "things", things, "handles", handles, "outcome", run->timeline.outcome);
    if (!moves) {
        json_object_set_new(state, "cut", describe_cut(sim));
        json_object_set_new(state, "state_hash", json_sprintf("%016" PRIx64, tt_sim_hash(sim)));
    }
    return state;
}

json_t *tt_describe_work(const tt_session *session)
{
    const tt_base *base = &session->base;
    return json_pack("{si si so so sI sO sO so}", "opening", session->opening_number, "edit",
                     session->edit_number, "origin", tt_json_text(base->experiment->origin),
                     "description", tt_json_text(base->description ? base->description : ""),
                     "seed", (json_int_t)base->seed, "edits", session->edits, "undone",
                     session->undone, "events", tt_describe_events(session->plan.seen->config));
}

json_t *tt_describe_shipped(void)
{
    json_t *list = json_array();
    for (const tt_asset *asset = tt_assets; asset->path; asset++) {
        char name[TT_KEY_MAX];
        if (tt_shipped_name(asset, name))
            json_array_append_new(list, json_string(name));
    }
    return list;
}

static json_t *describe_scalars(const tt_trial *trial)
{
    json_t *list = json_array();
    for (size_t s = 0; s < tt_trial_scalar_count(trial); s++) {
        tt_scalar scalar = tt_trial_scalar(trial, s);
        json_array_append_new(list,
                              json_pack("{ss ss? ss? sb}", "name", scalar.name, "unit", scalar.unit,
                                        "help", scalar.help, "in_soil", scalar.in_soil));
    }
    return list;
}

static json_t *describe_scale(void)
{
    json_t *list = json_array();
    for (int i = 0; i < SCALE_COLOURS; i++)
        json_array_append_new(list,
                              json_integer(tt_palette_scalar((float)i / (SCALE_COLOURS - 1))));
    return list;
}

static json_t *describe_castes(const tt_sim *sim)
{
    json_t *list = json_array();
    for (int c = 0; c < tt_sim_caste_count(sim); c++) {
        tt_caste_view caste = tt_sim_caste(sim, c);
        json_array_append_new(list, json_pack("{ss si si}", "name", caste.name, "count",
                                              caste.count, "colour", (int)tt_palette_caste(c)));
    }
    return list;
}

static json_t *describe_pheromones(const tt_sim *sim)
{
    json_t *list = json_array();
    for (int p = 0; p < tt_sim_pheromone_count(sim); p++)
        json_array_append_new(list, json_pack("{ss sb si}", "name", tt_sim_pheromone_name(sim, p),
                                              "trail", (int)(tt_levels_trails(sim) >> p & 1),
                                              "colour", (int)tt_palette_pheromone(p)));
    return list;
}

static json_t *describe_troops(const tt_sim *sim)
{
    json_t *list = json_array();
    for (int troop = 0; troop < tt_troop_count(sim); troop++) {
        json_t *blobs = json_array();
        for (const tt_blob *b = tt_form_blobs(tt_troop_form(sim, troop)); b->radii[0] > 0; b++)
            json_array_append_new(
                blobs, json_pack("{so so sb}", "centre", tt_json_triple(b->centre), "radii",
                                 tt_json_triple(b->radii), "pellet", b->is_pellet));
        json_array_append_new(list, blobs);
    }
    return list;
}

static json_t *describe_columns(const tt_config *config)
{
    json_t *list = json_array();
    for (size_t i = 0; i < tt_fitness_column_count(config); i++) {
        tt_column column = tt_fitness_column(config, i);
        const char *formula = tt_formula_score_text(config, column.name);
        json_array_append_new(list, json_pack("{ss sb ss? ss?}", "name", column.name, "detail",
                                              column.kind == TT_COLUMN_DETAIL, "unit", column.unit,
                                              "help", formula ? formula : column.help));
    }
    return list;
}

static json_t *describe_colours(void)
{
    return json_pack("{si si si si si si si si}", "target", TT_COLOUR_TARGET, "ground",
                     TT_COLOUR_GROUND, "built", TT_COLOUR_BUILT, "dug", TT_COLOUR_DUG, "rock",
                     TT_COLOUR_ROCK, "pellet", TT_COLOUR_PELLET, "groundCut", TT_COLOUR_GROUND_CUT,
                     "builtCut", TT_COLOUR_BUILT_CUT);
}

json_t *tt_describe_world(const tt_session *session)
{
    const tt_sim *sim = tt_session_sim(session);
    const tt_lattice *lattice = tt_sim_lattice(sim);
    return json_pack("{sb sb so s[iii] si si si so so so so so so so}", "grouped",
                     session->run.chunks.grouped, "target", tt_target_any(tt_sim_config(sim)),
                     "name", tt_json_text(session->run.start->name), "size", lattice->nx,
                     lattice->ny, lattice->nz, "chunk", TT_CHUNK_SIDE, "warmup", tt_sim_warmup(sim),
                     "steps", tt_sim_last_step(sim), "castes", describe_castes(sim), "pheromones",
                     describe_pheromones(sim), "troops", describe_troops(sim), "columns",
                     describe_columns(tt_sim_config(sim)), "colours", describe_colours(), "scalars",
                     describe_scalars(session->run.trial), "scale", describe_scale());
}

static json_t *describe_param(const tt_session *session, const tt_block *block,
                              const tt_param *param)
{
    static const char *const types[] = {
        [TT_PARAM_INT] = "int",   [TT_PARAM_REAL] = "real",     [TT_PARAM_CHOICE] = "choice",
        [TT_PARAM_SIZE] = "size", [TT_PARAM_VECTOR] = "vector", [TT_PARAM_POINT] = "point",
        [TT_PARAM_NAME] = "name", [TT_PARAM_TEXT] = "text",     [TT_PARAM_PATH] = "path"};
    char key[2 * TT_KEY_MAX], next[TT_TEXT_MAX], running[TT_TEXT_MAX], first[TT_TEXT_MAX];
    snprintf(key, sizeof key, "%s.%s", block->section, param->key);
    tt_param_format(param, TT_WHOLE, block->values, next);
    tt_error ignored;
    bool in_run =
        tt_config_get(tt_sim_config(tt_session_sim(session)), key, running, &ignored) == TT_OK;
    bool in_base = tt_config_get(session->base.experiment->config, key, first, &ignored) == TT_OK;
    bool live = param->flags & TT_LIVE;
    const char *type = param->flags & TT_HOLDS_FORMULA ? "formula" : types[param->type];
    return json_pack(
        "{so ss ss ss so ss so so ss? ss? ss? sb sb sb sb}", "first",
        tt_json_text(in_base ? first : param->fallback), "section", block->section, "name",
        param->key, "type", type, "value", tt_json_text(live && in_run ? running : next), "default",
        param->fallback, "min", tt_json_number(param->min), "max", tt_json_number(param->max),
        "unit", param->unit, "choices", param->choices, "help", param->help, "advanced",
        (int)(param->flags & TT_ADVANCED), "live", live, "editable", tt_edit_allows(block, param),
        "waiting", !in_run || (!live && strcmp(next, running) != 0));
}

json_t *tt_describe_settings(const tt_session *session)
{
    const tt_config *config = session->plan.next->config;
    json_t *list = json_array();
    for (size_t b = 0; b < tt_config_count(config); b++) {
        const tt_block *block = tt_config_block(config, b);
        for (size_t row = 0; tt_edit_shows(block) && row < block->table->count; row++)
            json_array_append_new(list, describe_param(session, block, &block->table->rows[row]));
    }
    return list;
}
