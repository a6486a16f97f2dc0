#include "sim/models/wayfinders/gates.h"

#include <stdio.h>
#include <string.h>

extern const tt_module tt_gates_module;

/* Beyond this many, the oldest gate closes. */
enum { MOST_GATES = 256 };

/* It is saved as an array of TT_I32. */
typedef struct gate {
    int32_t caste, place, home;
    int32_t made, visited, visits;
} gate;

/* A caste's home or goal. */
typedef struct landmark {
    const char *kind, *name;
    const tt_point *point;
    char key[TT_KEY_MAX];
} landmark;

typedef struct gates {
    uint8_t *occupied;
    int32_t count;
    gate open[MOST_GATES];
    int landmark_count;
    landmark landmarks[2 * TT_MAX_CASTES];
} gates;

const uint8_t *tt_gates_occupied(const tt_sim *sim)
{
    return ((const gates *)tt_module_state(sim, &tt_gates_module))->occupied;
}

static void close_gate(gates *all, int number)
{
    all->count--;
    memmove(&all->open[number], &all->open[number + 1],
            (size_t)(all->count - number) * sizeof(gate));
    all->open[all->count] = (gate){0};
}

void tt_gates_make(tt_sim *sim, const tt_caste *caste, int place)
{
    gates *all = tt_module_state(sim, &tt_gates_module);
    tt_floor floor = tt_floor_of(sim);
    gate wanted = {.caste = (int32_t)(caste - sim->swarm.castes),
                   .place = place,
                   .home = tt_floor_place(&floor, &caste->common->home),
                   .made = sim->now + 1,
                   .visited = sim->now + 1,
                   .visits = 1};
    if (wanted.home == TT_NOWHERE)
        return;
    for (gate *it = all->open; it < all->open + all->count; it++)
        if (it->caste == wanted.caste && it->place == place && it->home == wanted.home) {
            it->visited = wanted.visited;
            it->visits += it->visits < INT32_MAX;
            return;
        }
    if (all->count == MOST_GATES)
        close_gate(all, 0);
    all->open[all->count++] = wanted;
}

static size_t place_count(const tt_sim *sim)
{
    return (size_t)sim->terrain.lattice.nx * (size_t)sim->terrain.lattice.ny;
}

static void add_landmark(gates *all, const tt_caste *caste, const char *kind, const tt_point *point)
{
    landmark *it = &all->landmarks[all->landmark_count++];
    *it = (landmark){.kind = kind, .name = caste->name, .point = point};
    snprintf(it->key, sizeof it->key, "caste.%s.%s", caste->name, kind);
}

static tt_status start(tt_sim *sim, void **state, tt_error *error)
{
    if (!tt_config_next(sim->config, &tt_stepper.params, NULL))
        return TT_OK;
    gates *all = *state = tt_arena_take_padded(&sim->arena, 1, sizeof *all);
    if (!all)
        return TT_FAIL_MEMORY(error);
    all->occupied = tt_arena_take_padded(&sim->arena, place_count(sim), 1);
    return TT_OK;
}

static void tune(tt_sim *sim, void *state)
{
    gates *all = state;
    all->landmark_count = 0;
    for (const tt_caste *caste = sim->swarm.castes;
         caste < sim->swarm.castes + sim->swarm.caste_count; caste++) {
        if (caste->body == &tt_stepper && caste->common->home.given)
            add_landmark(all, caste, "home", &caste->common->home);
        if (caste->body == &tt_stepper && caste->common->goal.given)
            add_landmark(all, caste, "goal", &caste->common->goal);
    }
}

static void before_step(tt_sim *sim, void *state)
{
    gates *all = state;
    int32_t *const *anchor = sim->swarm.all.anchor;
    memset(all->occupied, 0, place_count(sim));
    for (const tt_caste *caste = sim->swarm.castes;
         caste < sim->swarm.castes + sim->swarm.caste_count; caste++)
        for (int i = caste->first;
             caste->body == &tt_stepper && i < caste->first + caste->common->count; i++)
            all->occupied[anchor[1][i] * sim->terrain.lattice.nx + anchor[0][i]] = 1;
}

static void after_step(tt_sim *sim, void *state)
{
    gates *all = state;
    for (int i = all->count - 1; i >= 0; i--) {
        const tt_stepper_params *params = sim->swarm.castes[all->open[i].caste].body_params;
        if (sim->now + 1 - all->open[i].visited >= params->gate_life)
            close_gate(all, i);
    }
}

static bool gate_is_sound(const tt_sim *sim, const gate *it)
{
    return it->caste >= 0 && it->caste < sim->swarm.caste_count &&
           sim->swarm.castes[it->caste].body == &tt_stepper && it->visited >= 0 &&
           (size_t)it->place < place_count(sim) && (size_t)it->home < place_count(sim);
}

static tt_status transfer(tt_sim *sim, void *state, tt_archive *archive, tt_error *error)
{
    gates *all = state;
    TT_TRY(archive->array(archive, "gates/count", TT_I32, 1, &all->count, error));
    TT_TRY(archive->array(archive, "gates/open", TT_I32,
                          MOST_GATES * sizeof(gate) / sizeof(int32_t), all->open, error));
    bool sound = all->count >= 0 && all->count <= MOST_GATES;
    for (int i = 0; sound && i < all->count; i++)
        sound = gate_is_sound(sim, &all->open[i]);
    return sound ? TT_OK : TT_FAIL(error, TT_BAD_INPUT, "the stored gates are damaged");
}

static int marker_count(const void *state)
{
    const gates *all = state;
    return all->landmark_count + all->count;
}

static tt_marker marker(const tt_sim *sim, const void *state, int number)
{
    const gates *all = state;
    if (number < all->landmark_count) {
        const landmark *it = &all->landmarks[number];
        tt_marker place = {.kind = it->kind, .name = it->name, .key = it->key, .radius = 1.2F};
        place.group = strcmp(it->kind, "home") == 0 ? 1 : 2;
        tt_point_locate(&sim->terrain, it->point, place.position);
        return place;
    }
    const gate *it = &all->open[number - all->landmark_count];
    tt_floor floor = tt_floor_of(sim);
    tt_marker ring = {.kind = "gate", .name = sim->swarm.castes[it->caste].name, .radius = 2.5F};
    tt_floor_position(&floor, it->place, ring.position);
    return ring;
}

static void tables(const tt_sim *sim, const void *state, tt_export *out)
{
    static const char *const columns[] = {"x",      "y",    "z",       "home_x", "home_y",
                                          "home_z", "made", "visited", "visits", NULL};
    const gates *all = state;
    tt_floor floor = tt_floor_of(sim);
    out->table(out, "gates", columns);
    for (const gate *it = all->open; it < all->open + all->count; it++) {
        float at[3], home[3];
        tt_floor_position(&floor, it->place, at);
        tt_floor_position(&floor, it->home, home);
        out->row(out, (double[]){at[0], at[1], at[2], home[0], home[1], home[2], it->made,
                                 it->visited, it->visits});
    }
}

const tt_module tt_gates_module = {
    .start = start,
    .tune = tune,
    .before_step = before_step,
    .after_step = after_step,
    .transfer = transfer,
    .marker_count = marker_count,
    .marker = marker,
    .tables = tables,
};
