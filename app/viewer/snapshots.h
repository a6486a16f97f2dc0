/* States of a run, kept in memory so that going back need not start from step 0. */
#ifndef TT_APP_VIEWER_SNAPSHOTS_H
#define TT_APP_VIEWER_SNAPSHOTS_H

#include "termitune/fitness/trial.h"

enum { TT_MAX_SNAPSHOTS = 32, TT_SNAPSHOT_MEMORY = 256 << 20 };

typedef struct tt_snapshot {
    int step;
    char *bytes;
    size_t size;
} tt_snapshot;

/* Zero it to start. When it is full, every second one goes. */
typedef struct tt_snapshots {
    tt_snapshot items[TT_MAX_SNAPSHOTS]; /* By rising step. */
    size_t count;
    int64_t every;
} tt_snapshots;

/* Keeps the state if one is due and there is room. Call it right after a step, before any edit:
 * then it suits every experiment that differs only in changes from that step on. */
void tt_snapshots_observe(tt_snapshots *snapshots, tt_trial *trial);

/* The last one that is no later than the step, or NULL. */
const tt_snapshot *tt_snapshots_find(const tt_snapshots *snapshots, int step);

/* Into a new trial. */
tt_status tt_snapshot_load(const tt_snapshot *snapshot, tt_trial *trial, tt_error *error);

/* With -1 it frees them all. */
void tt_snapshots_forget_after(tt_snapshots *snapshots, int step);

#endif
