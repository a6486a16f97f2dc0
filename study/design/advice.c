/* What a user should know of a target before a swarm is set to build it. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/notice.h"
#include "fitness/measure/region.h"
#include "study/design/loads.h"
#include "study/design/site.h"
#include "termitune/common/maths.h"

static const double TOLERABLY_THIN = 0.1;

typedef struct faults {
    size_t volume, thin, standing;
    int longest;
} faults;

/* Thin is what lies in no block of 2 x 2 x 2 wanted points or soil. */
static size_t count_thin(const tt_site *site, uint8_t *thick)
{
    int last[3], first[3], corner[3];
    for (int axis = 0; axis < 3; axis++) {
        first[axis] = TT_MAX(site->low[axis] - 1, 0);
        last[axis] = TT_MIN(site->high[axis], site->size[axis] - 2);
    }
    TT_FOR_BOX (corner, first, last) {
        int block[8], solid = 0;
        for (int k = 0; k < 8; k++) {
            block[k] =
                ((corner[2] + k / 4) * site->size[1] + corner[1] + k / 2 % 2) * site->size[0] +
                corner[0] + k % 2;
            solid +=
                site->kinds[block[k]] == TT_SITE_WANTED || site->kinds[block[k]] == TT_SITE_SOIL;
        }
        for (int k = 0; k < 8 && solid == 8; k++)
            thick[block[k]] = 1;
    }
    size_t thin = 0;
    for (size_t i = 0; i < site->points; i++)
        thin += site->kinds[i] == TT_SITE_WANTED && !thick[i];
    return thin;
}

static tt_status count_faults(tt_site *site, faults *found, tt_error *error)
{
    uint8_t *marks = tt_arena_take(&site->arena, site->points, 1);
    int32_t *queue = tt_arena_take(&site->arena, site->points, sizeof *queue);
    if (site->arena.failed)
        return TT_FAIL_MEMORY(error);
    *found = (faults){.volume = site->volume, .thin = site->volume ? count_thin(site, marks) : 0};
    for (size_t i = 0; i < site->points; i++)
        marks[i] = site->kinds[i] == TT_SITE_WANTED;
    tt_site_keep_standing(site, marks, queue);
    for (size_t i = 0; i < site->points; i++)
        found->standing += marks[i];
    for (int axis = 0; axis < 3 && site->volume; axis++)
        found->longest = TT_MAX(found->longest, site->high[axis] - site->low[axis] + 1);
    return TT_OK;
}

static tt_status find_faults(const tt_experiment *experiment, faults *found, tt_error *error)
{
    tt_site site;
    tt_status status = tt_site_survey(experiment, &site, error);
    if (status == TT_OK)
        status = count_faults(&site, found, error);
    tt_site_clear(&site);
    return status;
}

static bool is_too_thin(const faults *found)
{
    return (double)found->thin > TOLERABLY_THIN * (double)found->volume;
}

/* Reads the target's file again at that size, in a world that has room for it. */
static bool would_do(const tt_experiment *experiment, const tt_block *target, int longest)
{
    char key[2][2 * TT_KEY_MAX], sides[TT_KEY_MAX], world[TT_KEY_MAX];
    snprintf(key[0], sizeof key[0], "%s.size", target->section);
    snprintf(key[1], sizeof key[1], "%s.at", target->section);
    snprintf(sides, sizeof sides, "%d %d %d", longest, longest, longest);
    snprintf(world, sizeof world, "%d %d %d", longest + 4, longest + 4, longest + 4);
    const tt_override larger[] = {{key[0], sides},       {key[1], "none"},
                                  {"world.size", world}, {"world.ground", "1"},
                                  {"world.terrain", ""}, {"world.roughness", "0"}};
    tt_experiment *derived = NULL;
    tt_error ignored;
    faults found;
    bool does = tt_experiment_derive(experiment, larger, TT_COUNT(larger), experiment->origin,
                                     &derived, &ignored) == TT_OK &&
                find_faults(derived, &found, &ignored) == TT_OK && !is_too_thin(&found);
    tt_experiment_destroy(derived);
    return does;
}

static void warn_of_thin_parts(const tt_experiment *experiment, const faults *found,
                               const tt_callbacks *callbacks)
{
    enum { LARGEST_TRIED = 160 };
    const tt_block *target = tt_config_next(experiment->config, &tt_target_table, NULL);
    bool one_file = tt_target_grid(target, &experiment->inputs) &&
                    !tt_config_next(experiment->config, &tt_target_table, target);
    char advice[TT_KEY_MAX] = "thicken those parts";
    for (int size = (3 * found->longest + 1) / 2; one_file && size <= LARGEST_TRIED;
         size += (size + 2) / 3)
        if (would_do(experiment, target, size)) {
            snprintf(advice, sizeof advice, "a size of %d in place of %d would do", size,
                     found->longest);
            break;
        }
    tt_warn(callbacks, "%.0f%% of the target is only one cell thick, and a pellet is wider; %s",
            100.0 * (double)found->thin / (double)found->volume, advice);
}

tt_status tt_site_advise(const tt_experiment *experiment, const tt_callbacks *callbacks,
                         size_t *standing, tt_error *error)
{
    faults found;
    TT_TRY(find_faults(experiment, &found, error));
    if (standing)
        *standing = found.standing;
    if (is_too_thin(&found))
        warn_of_thin_parts(experiment, &found, callbacks);
    if (found.standing < found.volume)
        tt_warn(callbacks,
                "%zu of the target's %zu cells are not joined to the ground, and soil cannot "
                "float; lower them or add a support",
                found.volume - found.standing, found.volume);
    char words[TT_LOADS_WORDS_MAX];
    TT_TRY(tt_loads_judge(experiment, words, error));
    if (words[0])
        tt_warn(callbacks, "%s", words);
    return TT_OK;
}
