#include "report/render/levels.h"

#include <math.h>
#include <stdlib.h>

#include "formats/world/volume.h"
#include "termitune/common/maths.h"

static void clear_soil(const tt_sim *sim, float *values)
{
    tt_volume soil = tt_volume_of_soil(sim);
    for (int z = 0; z < soil.lattice.nz; z++)
        for (int y = 0; y < soil.lattice.ny; y++)
            for (int x = 0; x < soil.lattice.nx; x++, values++)
                *values = tt_volume_at(&soil, x, y, z) < TT_SOLID ? *values : 0;
}

static float highest(const float *values, size_t count)
{
    float top = 0;
    for (size_t i = 0; i < count; i++)
        top = TT_MAX(values[i], top);
    return top;
}

/* The geometric mean, weighted by amount, is a busy trail's value however much ground is bare, and
 * one hot spot hardly moves it. */
static float busy(const float *values, size_t count)
{
    double sum = 0, logs = 0;
    for (size_t i = 0; i < count; i++)
        if (values[i] > 0) {
            sum += values[i];
            logs += values[i] * logf(values[i]);
        }
    return sum > 0 ? 2 * (float)exp(logs / sum) : 0;
}

tt_status tt_levels_read(const tt_sim *sim, int pheromone, tt_level_scale scale, tt_grid *grid,
                         float *top, tt_error *error)
{
    const tt_lattice *lattice = tt_sim_lattice(sim);
    size_t count = tt_lattice_points(lattice);
    *grid = (tt_grid){{lattice->nx, lattice->ny, lattice->nz}, NULL};
    float *values = malloc(count * sizeof *values);
    if (!values || !(grid->values = calloc(count, 1))) {
        free(values);
        return TT_FAIL_MEMORY(error);
    }
    tt_sim_pheromone_read(sim, pheromone, values);
    bool trail = scale == TT_LEVELS_ROOT;
    if (trail)
        clear_soil(sim, values);
    float full = trail ? busy(values, count) : highest(values, count);
    float faintest = full / (1 << TT_LEVEL_DOUBLINGS);
    for (size_t i = 0; i < count; i++)
        if (values[i] > faintest) {
            float share = values[i] / full;
            float level =
                trail ? 1.1f * sqrtf(share) - 0.1f : 1 + log2f(share) / TT_LEVEL_DOUBLINGS;
            grid->values[i] = (uint8_t)TT_CLAMP(255 * level + 0.5f, 0, 255);
        }
    if (top)
        *top = full;
    free(values);
    return TT_OK;
}

tt_status tt_levels_of_scalar(tt_trial *trial, size_t scalar, float high, tt_scalar_levels *levels,
                              tt_error *error)
{
    const tt_lattice *lattice = tt_sim_lattice(tt_trial_sim(trial));
    size_t count = tt_lattice_points(lattice);
    *levels = (tt_scalar_levels){.about = tt_trial_scalar(trial, scalar),
                                 .grid = {{lattice->nx, lattice->ny, lattice->nz}, NULL}};
    float *values = malloc(count * sizeof *values);
    if (!values || !(levels->grid.values = calloc(count, 1))) {
        free(values);
        return TT_FAIL_MEMORY(error);
    }
    tt_trial_scalar_read(trial, scalar, values);
    float greatest = 0;
    for (size_t i = 0; i < count; i++)
        if (isfinite(values[i])) {
            levels->low = TT_MIN(levels->low, values[i]);
            greatest = TT_MAX(greatest, values[i]);
        }
    levels->high = high > 0 ? high : greatest;
    levels->exceeded = greatest > levels->high;
    float span = levels->high - levels->low;
    for (size_t i = 0; i < count; i++) {
        float share = span > 0 ? (values[i] - levels->low) / span : 0;
        if (!isnan(values[i]))
            levels->grid.values[i] = (uint8_t)(1.5f + 254 * TT_CLAMP(share, 0, 1));
    }
    free(values);
    return TT_OK;
}

uint32_t tt_levels_trails(const tt_sim *sim)
{
    uint32_t laid = 0;
    for (int c = 0; c < tt_sim_caste_count(sim); c++)
        laid |= tt_sim_caste(sim, c).lays;
    return laid;
}
