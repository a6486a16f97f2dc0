#include "app/viewer/routes.h"

#include <stdlib.h>
#include <string.h>

#include "app/viewer/describe.h"
#include "app/viewer/editor.h"
#include "app/viewer/files.h"
#include "app/viewer/frame.h"
#include "common/clock.h"
#include "report/render/stl.h"
#include "termitune/common/maths.h"
#include "termitune/formats/world_file.h"
#include "termitune/report/figure.h"

#define JSON "application/json"
#define BYTES "application/octet-stream"

enum { MOST_STEPS = 1000000000 };

/* Leaves `*value` as it is if the request has no such value. */
static tt_status get_whole(const tt_request *request, const char *name, json_int_t least,
                           json_int_t most, json_int_t *value, tt_error *error)
{
    const json_t *given = json_object_get(request->values, name);
    if (!given)
        return TT_OK;
    if (!json_is_integer(given) || json_integer_value(given) < least ||
        json_integer_value(given) > most)
        return TT_FAIL(error, TT_BAD_INPUT, "the %s must be a whole number from %lld to %lld", name,
                       (long long)least, (long long)most);
    *value = json_integer_value(given);
    return TT_OK;
}

static tt_status get_int(const tt_request *request, const char *name, int *value, tt_error *error)
{
    json_int_t whole = *value;
    TT_TRY(get_whole(request, name, 0, MOST_STEPS, &whole, error));
    *value = (int)whole;
    return TT_OK;
}

static tt_status state(tt_viewer *viewer, const tt_request *request, tt_error *error)
{
    return tt_json_write(tt_describe_state(&viewer->session), request->out, error);
}

static tt_status settings(tt_viewer *viewer, const tt_request *request, tt_error *error)
{
    return tt_json_write(tt_describe_settings(&viewer->session), request->out, error);
}

static tt_status work(tt_viewer *viewer, const tt_request *request, tt_error *error)
{
    const tt_watch *watch = &viewer->watch;
    json_t *work = tt_describe_work(&viewer->session);
    const char *own = watch->results ? watch->path : viewer->own.experiment->origin;
    json_object_update_new(work, json_pack("{si so ss so so*}", "viewer", viewer->number, "own",
                                           tt_json_text(own), "shipped", viewer->shipped,
                                           "all_shipped", tt_describe_shipped(), "replayed",
                                           watch->results ? json_integer(watch->replayed) : NULL));
    return tt_json_write(work, request->out, error);
}

static tt_status frame(tt_viewer *viewer, const tt_request *request, tt_error *error)
{
    tt_frame_request wanted = {0};
    json_int_t pheromones = 0;
    TT_TRY(get_int(request, "run", &wanted.run, error));
    TT_TRY(get_int(request, "terrain", &wanted.terrain, error));
    TT_TRY(get_int(request, "timeline", &wanted.timeline, error));
    TT_TRY(get_int(request, "scalar", &wanted.scalar, error));
    TT_TRY(get_whole(request, "pheromones", 0, UINT32_MAX, &pheromones, error));
    wanted.pheromones = (uint32_t)pheromones;
    return tt_frame_write(&viewer->session, wanted, request->out, error);
}

static tt_status play(tt_viewer *viewer, const tt_request *request, tt_error *error)
{
    tt_session *session = &viewer->session;
    if (tt_sim_now(tt_session_sim(session)) >= session->limit)
        return TT_FAIL(error, TT_BAD_INPUT, "the run is at its step limit; raise that, or reset");
    session->playing = true;
    session->due = tt_clock();
    return state(viewer, request, error);
}

static tt_status stop(tt_viewer *viewer, const tt_request *request, tt_error *error)
{
    viewer->session.playing = false;
    viewer->session.run.goal = 0;
    return state(viewer, request, error);
}

static tt_status step(tt_viewer *viewer, const tt_request *request, tt_error *error)
{
    tt_run_step(&viewer->session.run);
    return stop(viewer, request, error);
}

static tt_status reset(tt_viewer *viewer, const tt_request *request, tt_error *error)
{
    json_int_t seed = tt_sim_seed(tt_session_sim(&viewer->session));
    TT_TRY(get_whole(request, "seed", 0, INT32_MAX, &seed, error));
    TT_TRY(tt_editor_reset(&viewer->session, (uint32_t)seed, error));
    return state(viewer, request, error);
}

static tt_status pace(tt_viewer *viewer, const tt_request *request, tt_error *error)
{
    tt_session paced = viewer->session;
    TT_TRY(get_int(request, "limit", &paced.limit, error));
    TT_TRY(get_int(request, "speed", &paced.speed, error));
    TT_TRY(get_int(request, "hold_every", &paced.hold_every, error));
    TT_TRY(get_int(request, "released", &paced.released, error));
    paced.speed_chosen |= json_object_get(request->values, "speed") != NULL;
    paced.due = tt_clock();
    viewer->session = paced;
    return state(viewer, request, error);
}

static tt_status seek(tt_viewer *viewer, const tt_request *request, tt_error *error)
{
    int step = tt_run_now(&viewer->session.run);
    TT_TRY(get_int(request, "step", &step, error));
    TT_TRY(tt_session_seek(&viewer->session, step, error));
    return state(viewer, request, error);
}

/* One `key` and `value`, or several `values` that are to change in the same step. */
static tt_status set(tt_viewer *viewer, const tt_request *request, tt_error *error)
{
    const char *key, *value;
    json_t *typed = json_unpack(request->values, "{ss ss}", "key", &key, "value", &value) == 0
                        ? json_pack("{ss}", key, value)
                        : json_incref(json_object_get(request->values, "values"));
    tt_status status = tt_editor_set(&viewer->session, typed, error);
    json_decref(typed);
    return status == TT_OK ? state(viewer, request, error) : status;
}

static tt_status undo(tt_viewer *viewer, const tt_request *request, tt_error *error)
{
    TT_TRY(tt_editor_undo(&viewer->session, error));
    return state(viewer, request, error);
}

static tt_status redo(tt_viewer *viewer, const tt_request *request, tt_error *error)
{
    TT_TRY(tt_editor_redo(&viewer->session, error));
    return state(viewer, request, error);
}

static tt_status restore(tt_viewer *viewer, const tt_request *request, tt_error *error)
{
    int kept = 0;
    TT_TRY(get_int(request, "kept", &kept, error));
    TT_TRY(tt_editor_restore(&viewer->session, (size_t)kept,
                             json_object_get(request->values, "edits"), error));
    return state(viewer, request, error);
}

static tt_status open_shipped(tt_viewer *viewer, const char *name, tt_error *error)
{
    tt_base base;
    tt_status status = tt_base_load_shipped(name, &base, error);
    if (status == TT_OK)
        status = tt_session_open(&viewer->session, &base, error);
    if (status == TT_OK)
        viewer->watch.replayed = TT_REPLAY_NOTHING;
    tt_base_clear(&base);
    return status;
}

/* A shipped experiment, or for an empty name what the command line named. */
static tt_status open_experiment(tt_viewer *viewer, const tt_request *request, tt_error *error)
{
    const char *name;
    if (json_unpack(request->values, "{ss}", "name", &name) != 0)
        return TT_FAIL(error, TT_BAD_INPUT, "the request needs a name");
    const tt_results *search = viewer->watch.results;
    if (name[0])
        TT_TRY(open_shipped(viewer, name, error));
    else if (search)
        TT_TRY(tt_watch_replay(&viewer->watch, search->best ? TT_REPLAY_BEST : TT_REPLAY_OWN_VALUES,
                               &viewer->session, error));
    else
        TT_TRY(tt_session_open(&viewer->session, &viewer->own, error));
    snprintf(viewer->shipped, sizeof viewer->shipped, "%s", name);
    return state(viewer, request, error);
}

static tt_status add(tt_viewer *viewer, const tt_request *request, tt_error *error)
{
    const char *kind;
    double at[3];
    if (json_unpack(request->values, "{ss s[FFF!]}", "kind", &kind, "at", &at[0], &at[1], &at[2]))
        return TT_FAIL(error, TT_BAD_INPUT, "the request needs a kind, and a place as 3 numbers");
    char name[TT_NAME_MAX];
    TT_TRY(tt_editor_add(&viewer->session, kind, at, name, error));
    return tt_json_write(json_pack("{ss}", "name", name), request->out, error);
}

static tt_status search(tt_viewer *viewer, const tt_request *request, tt_error *error)
{
    int first = 0;
    TT_TRY(get_int(request, "first", &first, error));
    if (viewer->watch.results)
        tt_watch_refresh(&viewer->watch, &viewer->session);
    json_t *progress =
        viewer->watch.results ? tt_watch_describe(&viewer->watch, (size_t)first) : json_null();
    return tt_json_write(json_pack("{so si}", "search", progress, "viewer", viewer->number),
                         request->out, error);
}

static tt_status replay(tt_viewer *viewer, const tt_request *request, tt_error *error)
{
    if (!viewer->watch.results)
        return TT_FAIL(error, TT_BAD_INPUT, "the viewer shows no search");
    json_int_t id = TT_REPLAY_BEST;
    TT_TRY(get_whole(request, "id", 0, INT32_MAX, &id, error));
    tt_watch_refresh(&viewer->watch, &viewer->session);
    TT_TRY(tt_watch_replay(&viewer->watch, id, &viewer->session, error));
    viewer->shipped[0] = '\0';
    return state(viewer, request, error);
}

static tt_status experiment(tt_viewer *viewer, const tt_request *request, tt_error *error)
{
    return tt_session_write_experiment(&viewer->session, request->out, error);
}

static tt_status send_and_free(uint8_t *bytes, size_t size, const tt_request *request)
{
    fwrite(bytes, 1, size, request->out);
    free(bytes);
    return TT_OK;
}

static tt_status terrain(tt_viewer *viewer, const tt_request *request, tt_error *error)
{
    tt_volume soil = tt_volume_of_soil(tt_session_sim(&viewer->session));
    uint8_t *bytes;
    size_t size;
    TT_TRY(tt_stl_encode(&soil, &bytes, &size, error));
    return send_and_free(bytes, size, request);
}

static tt_status world(tt_viewer *viewer, const tt_request *request, tt_error *error)
{
    uint8_t *bytes;
    size_t size;
    TT_TRY(tt_world_encode(viewer->session.run.trial, &bytes, &size, error));
    return send_and_free(bytes, size, request);
}

static tt_status picture(tt_viewer *viewer, const tt_request *request, tt_error *error)
{
    const tt_session *session = &viewer->session;
    uint8_t *bytes;
    size_t size;
    TT_TRY(tt_figure_png(session->run.start, session->run.trial, NULL, &bytes, &size, error));
    return send_and_free(bytes, size, request);
}

static tt_status page_file(tt_viewer *viewer, const tt_request *request, tt_error *error)
{
    (void)viewer;
    return tt_page_file_write(request->path, request->out, error);
}

static const tt_http_route routes[] = {
    {"GET", "/api/state", JSON, state},
    {"GET", "/api/settings", JSON, settings},
    {"GET", "/api/work", JSON, work},
    {"GET", "/api/frame", BYTES, frame},
    {"GET", "/api/search", JSON, search},
    {"POST", "/api/play", JSON, play},
    {"POST", "/api/pause", JSON, stop},
    {"POST", "/api/step", JSON, step},
    {"POST", "/api/reset", JSON, reset},
    {"POST", "/api/pace", JSON, pace},
    {"POST", "/api/set", JSON, set},
    {"POST", "/api/add", JSON, add},
    {"POST", "/api/undo", JSON, undo},
    {"POST", "/api/redo", JSON, redo},
    {"POST", "/api/restore", JSON, restore},
    {"POST", "/api/seek", JSON, seek},
    {"POST", "/api/open", JSON, open_experiment},
    {"POST", "/api/replay", JSON, replay},
    {"GET", "/export/experiment.ini", "text/plain; charset=utf-8", experiment},
    {"GET", "/export/terrain.stl", "model/stl", terrain},
    {"GET", "/export/world.vtkhdf", BYTES, world},
    {"GET", "/export/world.png", "image/png", picture},
};

bool tt_route_find(const char *path, tt_http_route *route)
{
    for (size_t i = 0; i < TT_COUNT(routes); i++)
        if (strcmp(routes[i].path, path) == 0) {
            *route = routes[i];
            return true;
        }
    *route = (tt_http_route){"GET", path, tt_page_file_type(path), page_file};
    return route->content_type != NULL;
}
