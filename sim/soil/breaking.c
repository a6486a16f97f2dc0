/* With `soil.breaks`, the worst points of each overloaded part crack, and the rest is solved for
 * again, until it stands. Then what has cracked or hangs loose falls as rubble. */
#include <string.h>

#include "sim/soil/params.h"
#include "sim/soil/stress.h"
#include "sim/state.h"

/* After so many rounds a crack is not followed point by point: all that is overloaded gives way. */
enum { CAREFUL_ROUNDS = 24 };

/* Points that come this near to the worst usage of their part crack with it. */
static const double nearly = 0.9;

typedef struct breaking {
    const tt_soil_params *params;
    tt_strengths strengths;
    tt_breakage sum;
    tt_stresses *stresses;
    float *worst;    /* the usage, by part */
    uint8_t *rubble; /* the density that is about to fall, by the stresses' index */
} breaking;

extern const tt_module tt_soil_module;

const tt_breakage *tt_sim_breakage(const tt_sim *sim)
{
    const breaking *it = tt_module_state(sim, &tt_soil_module);
    return it ? &it->sum : NULL;
}

static tt_status declare(tt_config *config, const tt_settings *settings, tt_error *error)
{
    for (size_t i = 0; i < settings->count; i++)
        if (strcmp(settings->items[i].section, "soil") == 0)
            return tt_config_add(config, "soil", &tt_soil_table, NULL, error);
    return TT_OK;
}

static tt_status check(const tt_config *config, tt_error *error)
{
    const tt_soil_params *params = tt_config_values(config, "soil", &tt_soil_table);
    const tt_world_params *world = tt_config_values(config, "world", &tt_world_table);
    if (params && params->breaks &&
        (double)world->size[0] * world->size[1] * world->size[2] > TT_MOST_BEARING)
        return TT_FAIL_KEY(error, "soil", "breaks", "soil breaks in worlds of up to %d points",
                           TT_MOST_BEARING);
    return TT_OK;
}

static tt_status start(tt_sim *sim, void **state, tt_error *error)
{
    const tt_soil_params *params = tt_config_values(sim->config, "soil", &tt_soil_table);
    if (!params || !params->breaks)
        return TT_OK;
    const int *size = sim->world->size;
    breaking *it = tt_arena_take(&sim->arena, 1, sizeof *it);
    if (!it)
        return TT_FAIL_MEMORY(error);
    it->params = params;
    it->stresses = tt_stresses_make(tt_arena_take(&sim->arena, tt_stresses_bytes(size), 1), size);
    it->worst = tt_arena_take(&sim->arena, sim->terrain.points, sizeof *it->worst);
    it->rubble = tt_arena_take(&sim->arena, sim->terrain.points, 1);
    *state = it;
    return TT_OK;
}

static uint8_t density_at(const tt_terrain *terrain, const int at[3])
{
    return terrain->soil[tt_lattice_index(&terrain->lattice, at[0], at[1], at[2])];
}

/* Takes a point's soil out of the terrain, to fall later. */
static void lift(tt_terrain *terrain, breaking *it, const int at[3])
{
    const tt_lattice *lattice = &terrain->lattice;
    it->rubble[(at[2] * lattice->ny + at[1]) * lattice->nx + at[0]] = density_at(terrain, at);
    terrain->placed_at[tt_lattice_index(lattice, at[0], at[1], at[2])] = 0;
    tt_terrain_set(terrain, at[0], at[1], at[2], 0);
}

/* One round of cracking. Returns whether anything gave way. */
static bool crack(tt_terrain *terrain, breaking *it, bool careful)
{
    tt_stresses *stresses = it->stresses;
    const tt_stress *end = stresses->at + stresses->count;
    memset(it->worst, 0, (size_t)stresses->count * sizeof *it->worst);
    for (const tt_stress *at = stresses->at; careful && at < end; at++)
        it->worst[at->part] =
            TT_MAX(it->worst[at->part], (float)tt_stress_usage(at, it->strengths));
    bool cracked = false;
    for (const tt_stress *at = stresses->at; at < end; at++) {
        double usage = tt_stress_usage(at, it->strengths);
        if (!at->loose && (usage <= 1 || usage < nearly * it->worst[at->part]))
            continue;
        int place[3];
        tt_stresses_locate(stresses, at->point, place);
        lift(terrain, it, place);
        stresses->roles[at->point] = TT_SOIL_NONE;
        cracked = true;
    }
    return cracked;
}

static bool step_across(const tt_terrain *terrain, const int from[3], int face, int to[3])
{
    for (int axis = 0; axis < 3; axis++)
        to[axis] = from[axis] + tt_face_steps[face][axis];
    return tt_lattice_holds(&terrain->lattice, to[0], to[1], to[2]);
}

/* Pellets leave a fringe of soil that is too thin to be solid. It goes with what it clung to. */
static void lift_fringe(tt_terrain *terrain, breaking *it, const int broken[3])
{
    for (int face = 0, at[3]; face < TT_FACES; face++) {
        if (!step_across(terrain, broken, face, at) || density_at(terrain, at) == 0)
            continue;
        if (terrain->faces[tt_lattice_index(&terrain->lattice, at[0], at[1], at[2])] ==
            TT_FACES_ALL_OPEN)
            lift(terrain, it, at);
    }
}

/* Rubble drops, and rolls off any edge, so that its heaps are no steeper than 45 degrees. */
static void roll(const tt_terrain *terrain, int at[3], tt_random *random)
{
    for (bool moved = true; moved;) {
        at[2] = tt_terrain_floor(terrain, at[0], at[1], at[2]);
        moved = false;
        int first = (int)(tt_random_bits(random) % 4);
        for (int i = 0, side[3]; i < 4 && !moved && at[2] > 0; i++) {
            moved = step_across(terrain, at, (first + i) % 4, side) &&
                    density_at(terrain, side) < TT_SOLID &&
                    !tt_terrain_solid(terrain, side[0], side[1], side[2] - 1);
            if (moved)
                memcpy(at, side, sizeof side);
        }
    }
}

/* Rubble falls from the lowest up and never rises, so the point that it left has room for it if no
 * other has. */
static void pour(tt_sim *sim, int32_t point, const int from[3], int amount)
{
    tt_terrain *terrain = &sim->terrain;
    tt_random random = tt_random_make(sim->seed, TT_PURPOSE('r', 'o', 'l', 'l'), (uint32_t)sim->now,
                                      (uint32_t)point);
    while (amount > 0) {
        int at[3] = {from[0], from[1], from[2]};
        roll(terrain, at, &random);
        int before = density_at(terrain, at), after = TT_MIN(before + amount, TT_PELLET);
        tt_terrain_set(terrain, at[0], at[1], at[2], after);
        amount -= after - before;
    }
}

static void let_fall(tt_sim *sim, breaking *it)
{
    const int *size = sim->world->size;
    int32_t points = size[0] * size[1] * size[2];
    int at[3];
    for (int32_t point = 0; point < points; point++)
        if (it->rubble[point] >= TT_SOLID) {
            tt_stresses_locate(it->stresses, point, at);
            lift_fringe(&sim->terrain, it, at);
        }
    for (int32_t point = 0; point < points; point++)
        if (it->rubble[point] > 0) {
            tt_stresses_locate(it->stresses, point, at);
            pour(sim, point, at, it->rubble[point]);
            it->sum.fallen +=
                it->rubble[point] >= TT_SOLID && density_at(&sim->terrain, at) < TT_SOLID;
            it->rubble[point] = 0;
        }
}

static void after_step(tt_sim *sim, void *state)
{
    breaking *it = state;
    if ((sim->now + 1) % it->params->interval != 0)
        return;
    it->strengths = tt_soil_strengths(sim->config);
    tt_stresses_update(it->stresses, sim);
    it->sum.before = tt_stresses_burden(it->stresses, it->strengths);
    int rounds = 0;
    for (; crack(&sim->terrain, it, rounds < CAREFUL_ROUNDS); rounds++)
        tt_stresses_solve(it->stresses);
    if (rounds > 0)
        let_fall(sim, it);
}

static tt_status transfer(tt_sim *sim, void *state, tt_archive *archive, tt_error *error)
{
    (void)sim;
    return archive->array(archive, "breaking/fallen", TT_I64, 1, &((breaking *)state)->sum.fallen,
                          error);
}

const tt_module tt_soil_module = {
    .sections = (const char *const[]){"soil", NULL},
    .declare = declare,
    .check = check,
    .start = start,
    .after_step = after_step,
    .transfer = transfer,
};
