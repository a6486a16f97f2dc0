/* A calibration: an experiment, its data, and the folder that holds both.
 *
 * A particle is one draw of the searched keys. It takes `runs` rows of evaluations.csv in each
 * scenario, each on a seed of its own. predictions.csv has the same columns, and two fresh
 * particles for each draw from the posterior.
 *
 * Its notes are `budget`, `runs` and `data` (the file's name), and once there is a posterior,
 * `particles` and `tolerance`.
 */
#ifndef TT_STUDY_CALIBRATE_CALIBRATION_H
#define TT_STUDY_CALIBRATE_CALIBRATION_H

#include "fitness/data/data.h"
#include "study/columns.h"
#include "study/folder.h"

enum { TT_PARTICLES_MAX = 1000000, TT_PARTICLES_LEAST = 20, TT_PARTICLE_RUNS_MAX = 1000 };

typedef struct tt_calibration {
    tt_folder *folder;
    tt_experiment *experiment;
    tt_problem *problem;
    size_t budget, runs;

    tt_scratch scratch; /* holds what follows */
    tt_grid file;       /* the data's bytes */
    tt_data data;
    size_t scenario_of[TT_DATA_POINTS_MAX]; /* by datum */
    /* The numbers of a row: the misfit, and then each observable as `structure.top@500`. */
    const char *numbers[1 + TT_DATA_POINTS_MAX];
} tt_calibration;

/* Checks an experiment and a file of data, and fills in a zeroed calibration but for its folder.
 * The experiment becomes one that measures all that the data name. */
tt_status tt_calibration_draft(tt_calibration *calibration, const tt_experiment *experiment,
                               const char *path, size_t runs, tt_error *error);

/* Writes a draft into its new folder. */
tt_status tt_calibration_store(const tt_calibration *calibration, const char *path,
                               tt_error *error);

/* Fills in a zeroed calibration that has its folder. */
tt_status tt_calibration_load(tt_calibration *calibration, tt_error *error);

/* Frees it and closes the folder. */
void tt_calibration_clear(tt_calibration *calibration);

/* Refuses a budget that is too small or too large. */
tt_status tt_calibration_set_budget(tt_calibration *calibration, size_t budget, tt_error *error);

/* The evaluations of one particle. */
size_t tt_calibration_rows(const tt_calibration *calibration);

/* A folder's table, or NULL if it is not there yet. The caller destroys it. */
tt_csv *tt_calibration_table(const tt_calibration *calibration, const char *name,
                             tt_scratch *scratch);

#endif
