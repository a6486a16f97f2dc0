#include "study/design/loads.h"

#include <stdio.h>
#include <string.h>

#include "formats/shapes/paths.h"
#include "sim/soil/stress.h"
#include "study/design/site.h"
#include "termitune/common/maths.h"
#include "termitune/fitness/lookup.h"

/* At so many stages the unfinished target is tried. */
enum { STAGES = 32 };

/* The stages crowd towards the end, when spans are about to close. */
static size_t built_at(size_t stage, size_t count)
{
    return count - count * (STAGES - stage) * (STAGES - stage) / ((size_t)STAGES * STAGES);
}

/* The wanted points that can be built, in the order in which soil reaches them from the ground. */
static tt_paths order_of_growth(tt_site *site)
{
    uint16_t *costs = tt_arena_take(&site->arena, site->points, sizeof *costs);
    bool *starts = tt_arena_take(&site->arena, site->points, sizeof *starts);
    for (size_t i = 0; i < site->points && !site->arena.failed; i++) {
        int beside[6];
        costs[i] = site->kinds[i] == TT_SITE_WANTED;
        for (int k = costs[i] ? tt_grid_neighbours(site->size, (int)i, beside) : 0; k-- > 0;)
            starts[i] |= site->kinds[beside[k]] == TT_SITE_SOIL;
    }
    return site->arena.failed ? (tt_paths){0}
                              : tt_paths_find(site->size, costs, starts, &site->arena);
}

/* Solves for the first `count` points of the growth, and returns the greatest usage. */
static double usage_with(tt_stresses *stresses, const tt_site *site, const tt_paths *growth,
                         size_t count, tt_strengths soil)
{
    memcpy(stresses->roles, site->roles, site->points);
    for (size_t i = 0; i < count; i++)
        stresses->roles[growth->order[i]] = TT_SOIL_BEARING;
    tt_stresses_solve(stresses);
    return tt_stresses_burden(stresses, soil).usage;
}

/* The point of the greatest usage. */
static tt_stress worst_of(const tt_stresses *stresses, tt_strengths soil)
{
    const tt_stress *worst = stresses->at;
    for (const tt_stress *it = worst; it < stresses->at + stresses->count; it++)
        worst = tt_stress_usage(it, soil) > tt_stress_usage(worst, soil) ? it : worst;
    return *worst;
}

/* Takes away what fails or hangs loose until the rest stands. Then it leaves only what was taken,
 * and solves for its parts. */
static void keep_falling(tt_stresses *stresses, tt_strengths soil, uint8_t *falling, size_t points)
{
    for (bool fell = true; fell; tt_stresses_solve(stresses)) {
        fell = false;
        for (const tt_stress *it = stresses->at; it < stresses->at + stresses->count; it++)
            if (it->loose || tt_stress_usage(it, soil) > 1) {
                falling[it->point] = TT_SOIL_BEARING;
                stresses->roles[it->point] = TT_SOIL_NONE;
                fell = true;
            }
    }
    memcpy(stresses->roles, falling, points);
    tt_stresses_solve(stresses);
}

typedef struct piece {
    int count, low[3], high[3];
} piece;

static piece piece_around(const tt_stresses *stresses, int32_t point)
{
    piece found = {0};
    int32_t part = stresses->at[stresses->numbers[point]].part;
    for (const tt_stress *it = stresses->at; it < stresses->at + stresses->count; it++) {
        int at[3];
        tt_stresses_locate(stresses, it->point, at);
        for (int axis = 0; axis < 3 && it->part == part; axis++) {
            found.low[axis] = found.count ? TT_MIN(found.low[axis], at[axis]) : at[axis];
            found.high[axis] = found.count ? TT_MAX(found.high[axis], at[axis]) : at[axis];
        }
        found.count += it->part == part;
    }
    return found;
}

static void describe(tt_stresses *stresses, tt_site *site, tt_strengths soil, const char *opening,
                     char words[TT_LOADS_WORDS_MAX])
{
    uint8_t *falling = tt_arena_take(&site->arena, site->points, 1);
    if (!falling)
        return;
    tt_stress worst = worst_of(stresses, soil);
    bool pulled = worst.tension / soil.tensile >= tt_stress_usage(&worst, soil);
    keep_falling(stresses, soil, falling, site->points);
    piece it = piece_around(stresses, worst.point);
    int at[3];
    tt_stresses_locate(stresses, worst.point, at);
    char others[TT_NAME_MAX] = "";
    if (stresses->count > it.count)
        snprintf(others, sizeof others, ", and so would %d elsewhere", stresses->count - it.count);
    snprintf(words, TT_LOADS_WORDS_MAX,
             "%s: at %d %d %d the %s is %.4g, and soil.%s is %g. The part within x %d to %d, y %d "
             "to %d and z %d to %d would fall, %d cell%s%s. Support or reshape it, or "
             "make the whole smaller",
             opening, at[0], at[1], at[2], pulled ? "tension" : "compression",
             pulled ? worst.tension : worst.compression,
             pulled ? "tensile_strength" : "compressive_strength",
             pulled ? soil.tensile : soil.compressive, it.low[0], it.high[0], it.low[1], it.high[1],
             it.low[2], it.high[2], it.count, it.count == 1 ? "" : "s", others);
}

static void judge(tt_stresses *stresses, tt_site *site, tt_strengths soil,
                  char words[TT_LOADS_WORDS_MAX])
{
    tt_paths growth = order_of_growth(site);
    if (usage_with(stresses, site, &growth, growth.count, soil) > 1) {
        describe(stresses, site, soil, "the target cannot stand", words);
        return;
    }
    size_t worst_stage = 0;
    double worst = 1;
    for (size_t stage = 1; stage < STAGES; stage++) {
        double usage = usage_with(stresses, site, &growth, built_at(stage, growth.count), soil);
        worst_stage = usage > worst ? stage : worst_stage;
        worst = TT_MAX(worst, usage);
    }
    if (worst_stage == 0)
        return;
    char opening[TT_KEY_MAX];
    snprintf(opening, sizeof opening,
             "the finished target stands, but if it grows evenly from the ground it fails when "
             "%zu%% is built",
             built_at(worst_stage, growth.count) * 100 / growth.count);
    usage_with(stresses, site, &growth, built_at(worst_stage, growth.count), soil);
    describe(stresses, site, soil, opening, words);
}

tt_status tt_loads_judge(const tt_experiment *experiment, char words[TT_LOADS_WORDS_MAX],
                         tt_error *error)
{
    const tt_config *config = experiment->config;
    words[0] = '\0';
    if (!tt_lookup_key(config, "fitness.strength") && !tt_lookup_key(config, "soil.breaks"))
        return TT_OK;
    tt_site site;
    tt_status status = tt_site_survey(experiment, &site, error);
    if (status == TT_OK && site.volume > 0) {
        tt_stresses *stresses = tt_stresses_make(
            tt_arena_take(&site.arena, tt_stresses_bytes(site.size), 1), site.size);
        if (stresses)
            judge(stresses, &site, tt_soil_strengths(config), words);
        if (site.arena.failed)
            status = TT_FAIL_MEMORY(error);
    }
    tt_site_clear(&site);
    return status;
}
