/* The run that the viewer shows, and what the user did to it. */
#ifndef TT_APP_VIEWER_SESSION_H
#define TT_APP_VIEWER_SESSION_H

#include "app/viewer/chunks.h"
#include "app/viewer/timeline.h"
#include "formats/experiment/experiment.h"

/* A browser holds several copies of the world. */
enum { TT_MAX_VIEWED_POINTS = 1 << 24 };

/* All that a reset replaces. */
typedef struct tt_run {
    tt_experiment *start; /* What it started from. */
    tt_experiment *seen;  /* The same with a [change.NAME] for each change made since. */
    tt_trial *trial;
    tt_chunks chunks;
    tt_timeline timeline;
    int change_count;
} tt_run;

typedef struct tt_session {
    tt_run run;
    tt_experiment *next; /* What a reset starts from: every change is a plain value here. */
    tt_kernel_set kernels;
    /* These tell a page that what it holds is out of date. */
    int run_number, edit_number;

    bool playing;
    int limit; /* It pauses at this step. */
    int speed; /* Steps a second; 0 for as many as it can. */
    /* It waits at each multiple of `hold_every`, if that is not 0, until the page has taken its
     * picture and released that step. */
    int hold_every, released;
    double due;          /* On tt_clock, for the next step. */
    double step_seconds; /* A running mean. */
} tt_session;

/* Refuses a world that is too large to view. */
tt_status tt_session_check_size(const tt_config *config, tt_error *error);

/* Starts a run of a copy of the experiment, paused at step 0. A failure changes nothing. Zero the
 * session and set its kernels before the first call. */
tt_status tt_session_open(tt_session *session, const tt_experiment *experiment, uint32_t seed,
                          tt_error *error);
void tt_session_close(tt_session *session);

/* Starts again from `next`, and keeps a step limit that the user chose. */
tt_status tt_session_reset(tt_session *session, uint32_t seed, tt_error *error);

static inline tt_sim *tt_session_sim(const tt_session *session)
{
    return tt_trial_sim(session->run.trial);
}

void tt_session_step(tt_session *session);
bool tt_session_held(const tt_session *session);

/* Plays for a moment. Returns the milliseconds until it has more to do, or -1 if it is waiting for
 * the user. */
int tt_session_play(tt_session *session);

#endif
