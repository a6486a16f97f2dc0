/* The files of one run: logs while it goes on, and the world at its end. */
#ifndef TT_STUDY_RUN_RECORDER_H
#define TT_STUDY_RUN_RECORDER_H

#include "termitune/formats/experiment.h"

/* In steps; 0 means never. */
typedef struct tt_intervals {
    int scores, tracks, pictures, worlds;
} tt_intervals;

/* The files of the last step. */
enum {
    TT_FILE_WORLD = 1 << 0,
    TT_FILE_STL = 1 << 1,
    TT_FILE_PICTURE = 1 << 2,
    TT_FILE_TABLES = 1 << 3,
};

/* Pictures, movies and meshes come from a higher layer: report/render/run_files.h. */
typedef struct tt_drawing {
    const void *options;
    /* Refuses options that do not suit the trial, before anything is simulated. */
    tt_status (*check)(const void *options, const tt_trial *trial, tt_error *error);
    /* With `in_series` the frame is the same at every step. */
    tt_status (*picture)(const void *options, const char *path, const tt_experiment *experiment,
                         tt_trial *trial, bool in_series, tt_error *error);
    /* Runs `fresh` up to the step of `finished`. */
    tt_status (*movie)(const void *options, const char *path, const tt_experiment *experiment,
                       tt_trial *fresh, tt_trial *finished, tt_error *error);
    tt_status (*mesh)(const char *path, const tt_sim *sim, tt_error *error);
} tt_drawing;

typedef struct tt_recording {
    tt_intervals every;
    unsigned left_out; /* TT_FILE_ bits. */
    tt_drawing drawing;
} tt_recording;

typedef struct tt_recorder tt_recorder;

/* The folder must exist. The recording, the trial and the experiment must outlive the recorder. */
tt_status tt_recorder_open(const char *folder, const tt_recording *recording, tt_trial *trial,
                           const tt_experiment *experiment, tt_recorder **recorder,
                           tt_error *error);

/* Records the trial's present step in each log of whose interval it is a multiple. */
tt_status tt_recorder_step(tt_recorder *recorder, tt_error *error);

/* Writes the files of the last step, and the index of a series of worlds. */
tt_status tt_recorder_finish(tt_recorder *recorder, tt_error *error);

void tt_recorder_close(tt_recorder *recorder);

#endif
