/* The run that the viewer shows, with what it needs to go back in it. */
#ifndef TT_APP_VIEWER_RUN_H
#define TT_APP_VIEWER_RUN_H

#include "app/viewer/chunks.h"
#include "app/viewer/edits.h"
#include "app/viewer/snapshots.h"
#include "app/viewer/timeline.h"

typedef struct tt_run {
    tt_kernel_set kernels;
    tt_experiment *start; /* What the trial was made from, which must outlive it. */
    tt_trial *trial;
    tt_chunks chunks;
    tt_timeline timeline;
    tt_snapshots snapshots;
    int goal;    /* It hurries on until it is at this step. */
    int reached; /* The furthest step since the last edit. */
    int steps_timed;
    double step_seconds; /* A running mean. */
} tt_run;

/* At step 0. The caller clears the run, also after a failure. */
tt_status tt_run_create(const tt_edit_plan *plan, tt_kernel_set kernels, tt_run *run,
                        tt_error *error);
void tt_run_clear(tt_run *run);

static inline int tt_run_now(const tt_run *run)
{
    return tt_sim_now(tt_trial_sim(run->trial));
}

static inline bool tt_run_hurries(const tt_run *run)
{
    return tt_run_now(run) < run->goal;
}

void tt_run_step(tt_run *run);

/* Goes on from a snapshot at or before `step`, with a new trial of the plan, which must agree with
 * the run up to that step. A failure changes nothing. */
tt_status tt_run_rewind(tt_run *run, const tt_edit_plan *plan, int step, tt_error *error);

/* Takes the steps up to the goal at once, and shows the edits that were made at that step. */
void tt_run_arrive(tt_run *run);

/* After an edit at that step, what the run did later is no longer true. */
void tt_run_forget_after(tt_run *run, int step);

#endif
