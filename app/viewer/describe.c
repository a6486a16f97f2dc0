#include "app/viewer/describe.h"

#include <inttypes.h>
#include <string.h>

#include "app/viewer/edits.h"
#include "app/viewer/troops.h"
#include "common/formula/formula.h"
#include "fitness/target.h"
#include "report/render/cut.h"
#include "report/render/levels.h"
#include "report/render/palette.h"

static json_t *triple(const float values[3])
{
    return json_pack("[ooo]", tt_json_number(values[0]), tt_json_number(values[1]),
                     tt_json_number(values[2]));
}

/* A marker that cannot be moved may float over what it stands for; links start from that level. */
static json_t *describe_marker(tt_marker marker)
{
    bool floats = !marker.key && marker.linked;
    return json_pack("{ss? so ss ss si ss? ss? so}", "key", marker.key, "place",
                     triple(marker.position), "kind", marker.kind, "name", marker.name, "group",
                     marker.group, "leads", marker.leads, "leads_to", marker.leads_to, "level",
                     tt_json_number(floats ? marker.link[2] : marker.position[2]));
}

/* What the user may drag, each with the key of its point or of a link that it may get. */
static json_t *describe_handles(const tt_sim *sim)
{
    json_t *list = json_array();
    for (int s = 0; s < tt_sim_source_count(sim); s++) {
        tt_source_view source = tt_sim_source(sim, s);
        if (!source.is_line)
            json_array_append_new(list, json_pack("{so so}", "key",
                                                  json_sprintf("source.%s.at", source.name),
                                                  "place", triple(source.places[0])));
    }
    for (int m = 0, count = tt_sim_marker_count(sim); m < count; m++) {
        tt_marker marker = tt_sim_marker(sim, m);
        if (marker.key || marker.leads)
            json_array_append_new(list, describe_marker(marker));
    }
    return list;
}

json_t *tt_describe_state(const tt_session *session)
{
    const tt_sim *sim = tt_session_sim(session);
    json_t *state = json_pack(
        "{si si si sI sb sb si si si sf}", "run", session->run_number, "edit", session->edit_number,
        "step", tt_sim_now(sim), "seed", (json_int_t)tt_sim_seed(sim), "playing", session->playing,
        "held", tt_session_held(session), "limit", session->limit, "speed", session->speed,
        "hold_every", session->hold_every, "step_seconds", session->step_seconds);
    json_object_set_new(state, "handles", describe_handles(sim));
    if (!session->playing) {
        float cut[3];
        tt_cut_choose(sim, 1, cut);
        json_object_set_new(state, "cut", triple(cut));
        json_object_set_new(state, "state_hash", json_sprintf("%016" PRIx64, tt_sim_hash(sim)));
    }
    return state;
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
            json_array_append_new(blobs,
                                  json_pack("{so so sb}", "centre", triple(b->centre), "radii",
                                            triple(b->radii), "pellet", b->is_pellet));
        json_array_append_new(list, blobs);
    }
    return list;
}

static json_t *describe_columns(const tt_config *config)
{
    json_t *list = json_array();
    for (size_t i = 0; i < tt_fitness_column_count(config); i++) {
        tt_column column = tt_fitness_column(config, i);
        json_array_append_new(list, json_pack("{ss sb ss? ss?}", "name", column.name, "detail",
                                              column.kind == TT_COLUMN_DETAIL, "unit", column.unit,
                                              "help", column.help));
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
    return json_pack("{sb sb so s[iii] si si so so so so so}", "grouped",
                     session->run.chunks.grouped, "target", tt_target_any(tt_sim_config(sim)),
                     "name", tt_json_text(session->run.start->name), "size", lattice->nx,
                     lattice->ny, lattice->nz, "chunk", TT_CHUNK_SIDE, "warmup", tt_sim_warmup(sim),
                     "castes", describe_castes(sim), "pheromones", describe_pheromones(sim),
                     "troops", describe_troops(sim), "columns",
                     describe_columns(tt_sim_config(sim)), "colours", describe_colours());
}

static json_t *describe_param(const tt_session *session, const tt_block *block,
                              const tt_param *param)
{
    static const char *const types[] = {
        [TT_PARAM_INT] = "int",   [TT_PARAM_REAL] = "real",     [TT_PARAM_CHOICE] = "choice",
        [TT_PARAM_SIZE] = "size", [TT_PARAM_VECTOR] = "vector", [TT_PARAM_POINT] = "point",
        [TT_PARAM_NAME] = "name", [TT_PARAM_TEXT] = "text",     [TT_PARAM_PATH] = "path"};
    char key[2 * TT_KEY_MAX], next[TT_TEXT_MAX], running[TT_TEXT_MAX];
    snprintf(key, sizeof key, "%s.%s", block->section, param->key);
    tt_param_format(param, TT_WHOLE, block->values, next);
    tt_error ignored;
    bool in_run =
        tt_config_get(tt_sim_config(tt_session_sim(session)), key, running, &ignored) == TT_OK;
    bool live = param->flags & TT_LIVE;
    const char *type = param->flags & TT_HOLDS_FORMULA ? "formula" : types[param->type];
    return json_pack(
        "{ss ss ss so ss so so ss? ss? ss? sb sb sb sb}", "section", block->section, "name",
        param->key, "type", type, "value", tt_json_text(live && in_run ? running : next), "default",
        param->fallback, "min", tt_json_number(param->min), "max", tt_json_number(param->max),
        "unit", param->unit, "choices", param->choices, "help", param->help, "advanced",
        (int)(param->flags & TT_ADVANCED), "live", live, "editable", tt_edit_allows(block, param),
        "waiting", !in_run || (!live && strcmp(next, running) != 0));
}

json_t *tt_describe_settings(const tt_session *session)
{
    const tt_config *config = session->next->config;
    json_t *list = json_array();
    for (size_t b = 0; b < tt_config_count(config); b++) {
        const tt_block *block = tt_config_block(config, b);
        for (size_t row = 0; tt_edit_shows(block) && row < block->table->count; row++)
            json_array_append_new(list, describe_param(session, block, &block->table->rows[row]));
    }
    return list;
}
