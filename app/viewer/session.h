/* What the viewer has open, what the user did to it, and playing it. */
#ifndef TT_APP_VIEWER_SESSION_H
#define TT_APP_VIEWER_SESSION_H

#include "app/viewer/base.h"
#include "app/viewer/run.h"

typedef struct tt_session {
    tt_base base;
    json_t *edits;  /* All since it was opened, in order. With the base they give the plan. */
    json_t *undone; /* The last is the next to redo. */
    tt_edit_plan plan;
    tt_run run;
    tt_kernel_set kernels;
    /* These tell a page that what it holds is out of date. */
    int opening_number, run_number, edit_number;

    bool playing;
    int limit; /* It pauses at this step. */
    int speed; /* Steps a second; 0 for as many as it can. */
    bool speed_chosen;
    /* It waits at each multiple of `hold_every`, if that is not 0, until the page has taken its
     * picture and released that step. */
    int hold_every, released;
    double due;            /* On tt_clock, for the next step. */
    double scalars_rested; /* On tt_clock. A slow scalar is sent less often while the run plays. */
} tt_session;

/* Starts a run of a copy of the base, paused at step 0. A failure changes nothing. Zero the session
 * and set its kernels before the first call. */
tt_status tt_session_open(tt_session *session, const tt_base *base, tt_error *error);
void tt_session_close(tt_session *session);

/* Starts a new run of a plan, paused at step 0, and keeps a step limit that the user chose. A
 * failure changes nothing. */
tt_status tt_session_restart(tt_session *session, const tt_edit_plan *plan, tt_error *error);

static inline tt_sim *tt_session_sim(const tt_session *session)
{
    return tt_trial_sim(session->run.trial);
}

/* Whether the steps go by, because it plays or hurries. */
static inline bool tt_session_moves(const tt_session *session)
{
    return session->playing || tt_run_hurries(&session->run);
}

bool tt_session_held(const tt_session *session);

/* Makes for a step, earlier or later. tt_session_play gets there. */
tt_status tt_session_seek(tt_session *session, int step, tt_error *error);

/* Plays for a moment. Returns the milliseconds until it has more to do, or -1 if it is waiting for
 * the user. */
int tt_session_play(tt_session *session);

/* Writes the experiment whose run ends in the present state. */
tt_status tt_session_write_experiment(const tt_session *session, FILE *out, tt_error *error);

#endif
