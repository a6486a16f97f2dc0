#include "study/design/loads.h"

#include <stdio.h>

#include "sim/soil/stress.h"
#include "study/design/site.h"
#include "termitune/common/maths.h"
#include "termitune/fitness/lookup.h"

/* The heights at which the unfinished target is tried. */
enum { MOST_STAGES = 32 };

/* Solves for the target up to the layer `top`. */
static tt_burden burden_up_to(tt_stresses *stresses, const tt_site *site, int top,
                              tt_strengths soil)
{
    size_t below = site->points / (size_t)site->size[2] * (size_t)(top + 1);
    for (size_t i = 0; i < site->points; i++)
        stresses->roles[i] =
            site->kinds[i] == TT_SITE_WANTED && i < below ? TT_SOIL_BEARING : site->roles[i];
    tt_stresses_solve(stresses);
    return tt_stresses_burden(stresses, soil);
}

/* The point of the greatest usage; loose soil has a warning of its own. */
static tt_stress worst_of(const tt_stresses *stresses, tt_strengths soil)
{
    const tt_stress *worst = stresses->at;
    for (const tt_stress *it = worst; it < stresses->at + stresses->count; it++)
        worst = tt_stress_usage(it, soil) > tt_stress_usage(worst, soil) ? it : worst;
    return *worst;
}

/* Takes away what fails, and gives the bounds of that and of all that it held up. */
static int bound_falling(tt_stresses *stresses, tt_strengths soil, int low[3], int high[3])
{
    int count = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (const tt_stress *it = stresses->at; it < stresses->at + stresses->count; it++) {
            if (it->loose || (pass == 0 && tt_stress_usage(it, soil) > 1))
                stresses->roles[it->point] = TT_SOIL_NONE;
            if (pass == 0 ? tt_stress_usage(it, soil) <= 1 : !it->loose)
                continue;
            int at[3];
            tt_stresses_locate(stresses, it->point, at);
            for (int axis = 0; axis < 3; axis++) {
                low[axis] = count ? TT_MIN(low[axis], at[axis]) : at[axis];
                high[axis] = count ? TT_MAX(high[axis], at[axis]) : at[axis];
            }
            count++;
        }
        if (pass == 0)
            tt_stresses_solve(stresses);
    }
    return count;
}

static void describe(tt_stresses *stresses, tt_strengths soil, const char *opening,
                     char words[TT_LOADS_WORDS_MAX])
{
    tt_stress worst = worst_of(stresses, soil);
    bool pulled = worst.tension / soil.tensile >= tt_stress_usage(&worst, soil);
    int at[3], low[3] = {0}, high[3] = {0};
    tt_stresses_locate(stresses, worst.point, at);
    int falling = bound_falling(stresses, soil, low, high);
    snprintf(words, TT_LOADS_WORDS_MAX,
             "%s: at %d %d %d the %s is %.4g, and soil.%s is %g. The cells that fail and those "
             "that they hold up, %d in all, lie within x %d to %d, y %d to %d and z %d to %d. "
             "Support or reshape that part, or make the whole smaller",
             opening, at[0], at[1], at[2], pulled ? "tension" : "compression",
             pulled ? worst.tension : worst.compression,
             pulled ? "tensile_strength" : "compressive_strength",
             pulled ? soil.tensile : soil.compressive, falling, low[0], high[0], low[1], high[1],
             low[2], high[2]);
}

static void judge(tt_stresses *stresses, const tt_site *site, tt_strengths soil,
                  char words[TT_LOADS_WORDS_MAX])
{
    if (burden_up_to(stresses, site, site->high[2], soil).overloaded > 0) {
        describe(stresses, soil, "the target cannot stand", words);
        return;
    }
    int worst_top = 0, rise = 1 + (site->high[2] - site->low[2]) / MOST_STAGES;
    double worst = 1;
    for (int top = site->low[2]; top < site->high[2]; top += rise) {
        double usage = burden_up_to(stresses, site, top, soil).usage;
        worst_top = usage > worst ? top : worst_top;
        worst = TT_MAX(worst, usage);
    }
    if (worst == 1)
        return;
    char opening[TT_KEY_MAX];
    snprintf(opening, sizeof opening,
             "the finished target stands, but not if it has risen evenly to z = %d", worst_top);
    burden_up_to(stresses, site, worst_top, soil);
    describe(stresses, soil, opening, words);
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
        else
            status = TT_FAIL_MEMORY(error);
    }
    tt_site_clear(&site);
    return status;
}
