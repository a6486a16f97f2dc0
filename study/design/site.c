#include "study/design/site.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#include "fitness/measure/region.h"
#include "formats/shapes/paths.h"
#include "sim/params.h"
#include "sim/soil/stress.h"
#include "termitune/common/maths.h"

/* What a point weighs in addition if all that is built, or all the rooms, depend on it. */
static const float SUPPORT_WEIGHT = 12, DOOR_WEIGHT = 8;
static const float CLEAR_WEIGHT = 4, SLENDER_WEIGHT = 14, BESIDE_SLENDER_WEIGHT = 0.2F;
/* Of the 27 points around one. A post of 2 x 2 has 12, and a wall of one cell 9. */
enum { MOST_IN_SLENDER = 8 };
/* Less than this share is the ordinary traffic of a thick part. */
static const float LEAST_SHARE = 0.01F;

void tt_site_point(const tt_site *site, size_t index, int point[3])
{
    point[0] = (int)index % site->size[0];
    point[1] = (int)index / site->size[0] % site->size[1];
    point[2] = (int)index / site->size[0] / site->size[1];
}

static void classify(tt_site *site, const tt_sim *sim)
{
    static const uint8_t kinds[] = {[TT_TARGET_NONE] = TT_SITE_AIR,
                                    [TT_TARGET_SOLID] = TT_SITE_WANTED,
                                    [TT_TARGET_CLEAR] = TT_SITE_CLEAR};
    const uint8_t *soil = tt_sim_first_soil(sim);
    for (size_t i = 0; i < site->points; i++) {
        int at[3];
        tt_site_point(site, i, at);
        bool solid = soil[tt_lattice_index(tt_sim_lattice(sim), at[0], at[1], at[2])] >= TT_SOLID;
        site->kinds[i] = solid ? TT_SITE_SOIL : kinds[site->kinds[i]];
        if (at[2] == 0)
            site->ground[i] = tt_sim_ground(sim, (float)at[0], (float)at[1]);
        for (int axis = 0; axis < 3 && site->kinds[i] == TT_SITE_WANTED; axis++) {
            site->low[axis] = TT_MIN(site->low[axis], at[axis]);
            site->high[axis] = TT_MAX(site->high[axis], at[axis]);
        }
        site->volume += site->kinds[i] == TT_SITE_WANTED;
    }
}

static tt_status survey(const tt_experiment *experiment, const tt_sim *sim, tt_site *site,
                        tt_error *error)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    size_t columns = (size_t)lattice->nx * (size_t)lattice->ny;
    *site = (tt_site){.size = {lattice->nx, lattice->ny, lattice->nz},
                      .points = columns * (size_t)lattice->nz,
                      .grounded = true,
                      .low = {INT_MAX, INT_MAX, INT_MAX}};
    site->kinds = tt_arena_take(&site->arena, site->points, 1);
    site->roles = tt_arena_take(&site->arena, site->points, 1);
    site->ground = tt_arena_take(&site->arena, columns, sizeof(float));
    if (site->arena.failed)
        return TT_FAIL_MEMORY(error);
    for (const tt_block *block = NULL;
         (block = tt_config_next(experiment->config, &tt_target_table, block));) {
        const tt_point *at = &((const tt_target_params *)block->values)->at;
        site->grounded &= !at->given || at->grounded;
    }
    tt_target_fill(sim, &experiment->inputs, site->kinds);
    classify(site, sim);
    tt_soil_roles(sim, site->roles);
    return TT_OK;
}

tt_status tt_site_survey(const tt_experiment *experiment, tt_site *site, tt_error *error)
{
    *site = (tt_site){0};
    tt_config *config = NULL;
    TT_TRY(tt_config_copy(experiment->config, &config, error));
    tt_world_params *world = tt_config_values(config, "world", &tt_world_table);
    world->roughness = world->terrain_seed ? world->roughness : 0;
    tt_sim_def def = tt_experiment_sim_def(experiment);
    def.config = config;
    tt_sim *sim = NULL;
    tt_status status = tt_sim_create(&def, &sim, error);
    if (status == TT_OK)
        status = survey(experiment, sim, site, error);
    tt_sim_destroy(sim);
    tt_config_destroy(config);
    return status;
}

void tt_site_clear(tt_site *site)
{
    tt_arena_free(&site->arena);
}

static bool touches(const tt_site *site, size_t index, int kind)
{
    int beside[6];
    for (int i = tt_grid_neighbours(site->size, (int)index, beside); i-- > 0;)
        if (site->kinds[beside[i]] == kind)
            return true;
    return false;
}

void tt_site_keep_standing(const tt_site *site, uint8_t *solid, int32_t *queue)
{
    enum { LOOSE = 1, STANDING };
    size_t count = 0;
    for (size_t i = 0; i < site->points; i++)
        if (solid[i] && touches(site, i, TT_SITE_SOIL)) {
            solid[i] = STANDING;
            queue[count++] = (int32_t)i;
        }
    while (count > 0) {
        int beside[6];
        for (int i = tt_grid_neighbours(site->size, queue[--count], beside); i-- > 0;)
            if (solid[beside[i]] == LOOSE) {
                solid[beside[i]] = STANDING;
                queue[count++] = beside[i];
            }
    }
    for (size_t i = 0; i < site->points; i++)
        solid[i] = solid[i] == STANDING;
}

typedef struct weighing {
    tt_site *site;
    uint16_t *costs;
    bool *starts;
    float *loads;
    tt_arena arena;
} weighing;

static bool is_open(const tt_site *site, size_t index)
{
    return site->kinds[index] == TT_SITE_AIR || site->kinds[index] == TT_SITE_CLEAR;
}

static void measure_depths(weighing *w)
{
    tt_site *site = w->site;
    for (size_t i = 0; i < site->points; i++) {
        w->costs[i] = site->kinds[i] != TT_SITE_SOIL;
        w->starts[i] = is_open(site, i)
                           ? touches(site, i, TT_SITE_WANTED)
                           : touches(site, i, TT_SITE_AIR) || touches(site, i, TT_SITE_CLEAR);
        site->depths[i] = UINT16_MAX;
    }
    tt_paths paths = tt_paths_find(site->size, w->costs, w->starts, &w->arena);
    for (size_t i = 0; i < paths.count; i++) {
        int32_t before = paths.before[paths.order[i]];
        site->depths[paths.order[i]] = (uint16_t)(before < 0 ? 1 : site->depths[before] + 1);
    }
}

/* Whether the target lies beyond the point in four of the five directions that are not down. */
static bool is_indoors(const tt_site *site, size_t index)
{
    int at[3], walls = 0;
    tt_site_point(site, index, at);
    for (int axis = 0; axis < 3; axis++)
        if (at[axis] < site->low[axis] || at[axis] > site->high[axis])
            return false;
    for (int axis = 0, stride = 1; axis < 3; stride *= site->size[axis++])
        for (int way = axis == 2 ? 1 : -1; way <= 1; way += 2) {
            bool met = false;
            for (int k = at[axis]; !met && k >= site->low[axis] && k <= site->high[axis]; k += way)
                met = site->kinds[(int)index + (k - at[axis]) * stride] == TT_SITE_WANTED;
            walls += met;
        }
    return walls >= 4;
}

static bool is_slender(const tt_site *site, size_t index)
{
    int low[3], high[3], at[3], wanted = 0;
    tt_site_point(site, index, at);
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = TT_MAX(at[axis] - 1, 0);
        high[axis] = TT_MIN(at[axis] + 1, site->size[axis] - 1);
    }
    TT_FOR_BOX (at, low, high)
        wanted +=
            site->kinds[(at[2] * site->size[1] + at[1]) * site->size[0] + at[0]] == TT_SITE_WANTED;
    return wanted <= MOST_IN_SLENDER;
}

/* Such a part cannot be built as thin as it is drawn, so soil beside it is hardly a fault. */
static void allow_thickness(tt_site *site, size_t index)
{
    int beside[6];
    site->slender[index] = true;
    site->weights[index] = TT_MAX(site->weights[index], SLENDER_WEIGHT);
    for (int i = tt_grid_neighbours(site->size, (int)index, beside); i-- > 0;)
        if (site->kinds[beside[i]] == TT_SITE_AIR)
            site->weights[beside[i]] = BESIDE_SLENDER_WEIGHT;
}

/* Soil must reach each wanted point from the ground, and a visitor each room from the sky. Their
 * ways keep to the middle, so those of a thick part cost the fit nothing. */
static void weigh_ways(weighing *w, bool solid)
{
    tt_site *site = w->site;
    size_t sky = site->points - site->points / (size_t)site->size[2];
    float total = 0;
    for (size_t i = 0; i < site->points; i++) {
        bool on_way = solid ? site->kinds[i] == TT_SITE_WANTED : is_open(site, i);
        int depth = TT_MIN(site->depths[i], 6);
        w->costs[i] = (uint16_t)(on_way ? 4 + 24 / (depth * depth) : 0);
        w->starts[i] = on_way && (solid ? touches(site, i, TT_SITE_SOIL) : i >= sky);
        total += w->loads[i] = on_way && (solid || is_indoors(site, i));
    }
    total = TT_MAX(total, (float)site->volume / 4);
    tt_paths paths = tt_paths_find(site->size, w->costs, w->starts, &w->arena);
    for (size_t i = paths.count; i-- > 0;) {
        int32_t index = paths.order[i];
        if (paths.before[index] >= 0)
            w->loads[paths.before[index]] += w->loads[index];
        float share = w->loads[index] / total;
        if (share < LEAST_SHARE)
            continue;
        /* A door must be wider than the way through it. */
        int near[7] = {index};
        float weight = 1 + (solid ? SUPPORT_WEIGHT : DOOR_WEIGHT) * sqrtf(share);
        for (int k = solid ? 0 : tt_grid_neighbours(site->size, index, near + 1); k >= 0; k--)
            if (w->costs[near[k]])
                site->weights[near[k]] = TT_MAX(site->weights[near[k]], weight);
        if (solid && is_slender(site, (size_t)index))
            allow_thickness(site, (size_t)index);
    }
}

tt_status tt_site_weigh(tt_site *site, tt_error *error)
{
    weighing w = {.site = site};
    site->depths = tt_arena_take(&site->arena, site->points, sizeof *site->depths);
    site->weights = tt_arena_take(&site->arena, site->points, sizeof *site->weights);
    site->slender = tt_arena_take(&site->arena, site->points, sizeof *site->slender);
    w.costs = tt_arena_take(&w.arena, site->points, sizeof *w.costs);
    w.starts = tt_arena_take(&w.arena, site->points, sizeof *w.starts);
    w.loads = tt_arena_take(&w.arena, site->points, sizeof *w.loads);
    if (!site->arena.failed && !w.arena.failed) {
        for (size_t i = 0; i < site->points; i++)
            site->weights[i] = site->kinds[i] == TT_SITE_CLEAR ? CLEAR_WEIGHT : 1;
        measure_depths(&w);
        weigh_ways(&w, true);
        weigh_ways(&w, false);
    }
    bool failed = site->arena.failed || w.arena.failed;
    tt_arena_free(&w.arena);
    return failed ? TT_FAIL_MEMORY(error) : TT_OK;
}
