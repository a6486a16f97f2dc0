/* The scores over the course of a run, for the charts. */
#ifndef TT_APP_VIEWER_TIMELINE_H
#define TT_APP_VIEWER_TIMELINE_H

#include "app/viewer/json.h"
#include "termitune/fitness/trial.h"

/* When it is full, every second sample goes. */
enum { TT_TIMELINE_SAMPLES = 256 };

typedef struct tt_timeline {
    size_t width;    /* Of a sample: its step, then each of the trial's columns. */
    size_t count;    /* Of samples. They stay when the user goes back in the run. */
    float *samples;  /* One more follows them: the latest reading, whatever its step. */
    json_t *outcome; /* What each score said of that reading. */
    int read_at;     /* The step of that reading, or -1 if it is out of date. */
    int every;       /* Steps between samples, at the least. */
    int version;     /* Rises with each reading. */
    double rested;   /* On tt_clock. Slow scores are read less often, to leave time for the run. */
} tt_timeline;

tt_status tt_timeline_create(tt_trial *trial, tt_timeline *timeline, tt_error *error);
void tt_timeline_clear(tt_timeline *timeline);

/* Reads the scores if a sample is due. */
void tt_timeline_observe(tt_timeline *timeline, tt_trial *trial);

/* Reads them unless the latest reading is of this step. */
void tt_timeline_update(tt_timeline *timeline, tt_trial *trial);

void tt_timeline_forget_after(tt_timeline *timeline, int step);

#endif
