/* The files of one run: logs while it goes on, and the world at its end. */
#ifndef TT_APP_RUN_RECORDER_H
#define TT_APP_RUN_RECORDER_H

#include "fitness/trial.h"

/* In steps; 0 means never. */
typedef struct tt_intervals {
    int scores, tracks, pictures;
} tt_intervals;

typedef struct tt_recorder tt_recorder;

/* Makes `folder` if it is missing. The trial and the inputs must outlive the recorder. */
tt_status tt_recorder_open(const char *folder, tt_intervals intervals, tt_trial *trial,
                           const tt_inputs *inputs, tt_recorder **recorder, tt_error *error);

/* Records the trial's present step in each log of whose interval it is a multiple. */
tt_status tt_recorder_step(tt_recorder *recorder, tt_error *error);

/* Writes world.vtkhdf, terrain.stl and world.png. */
tt_status tt_recorder_finish(tt_recorder *recorder, tt_error *error);

void tt_recorder_close(tt_recorder *recorder);

#endif
