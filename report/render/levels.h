/* Pheromones and scalars as bytes to draw. Concentrations differ by orders of magnitude from one
 * experiment to the next, so a pheromone's scales end at the field's own highest values. */
#ifndef TT_REPORT_RENDER_LEVELS_H
#define TT_REPORT_RENDER_LEVELS_H

#include "termitune/fitness/trial.h"

/* From level 0 to 255 of the logarithmic scale the concentration doubles this often. */
enum { TT_LEVEL_DOUBLINGS = 8 };

typedef enum tt_level_scale {
    TT_LEVELS_LOGARITHMIC, /* For a gas: 255 is the highest concentration. */
    TT_LEVELS_ROOT,        /* For trails: 255 is that of a busy one, and soil is 0. */
} tt_level_scale;

/* The caller frees `grid->values`. `top`, which may be NULL, gets the concentration of level 255.
 */
tt_status tt_levels_read(const tt_sim *sim, int pheromone, tt_level_scale scale, tt_grid *grid,
                         float *top, tt_error *error);

/* A scalar on a linear scale: level 1 is `low`, 255 is `high`, and 0 stands for no value. */
typedef struct tt_scalar_levels {
    tt_scalar about;
    tt_grid grid;
    float low, high;
    bool exceeded; /* Some value lies above `high`. */
} tt_scalar_levels;

/* The scale ends at `high`, or with 0 at the greatest value. The caller frees the grid's values. */
tt_status tt_levels_of_scalar(tt_trial *trial, size_t scalar, float high, tt_scalar_levels *levels,
                              tt_error *error);

/* Bit p: some caste lays pheromone p as it moves. */
uint32_t tt_levels_trails(const tt_sim *sim);

#endif
