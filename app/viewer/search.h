/* The folder of a search, which may be running, as the viewer shows and replays it. */
#ifndef TT_APP_VIEWER_SEARCH_H
#define TT_APP_VIEWER_SEARCH_H

#include "app/viewer/session.h"
#include "study/evolve/results.h"

/* In place of an evaluation's id. */
enum { TT_REPLAY_BEST = -1, TT_REPLAY_OWN_VALUES = -2, TT_REPLAY_NOTHING = -3 };

typedef struct tt_watch {
    const char *path;
    tt_results *results;
    json_t *ranking; /* Of those results. */
    double rested;   /* On tt_clock. A long journal is read less often. */
    int epoch;       /* Rises when the rows that a page may hold are no longer the folder's. */
    long long replayed;
    json_t *values; /* The seed and the searched values that were replayed. */
} tt_watch;

/* Reads the folder, and starts the session on the recommendation if there is one yet. */
tt_status tt_watch_open(tt_watch *watch, const char *path, tt_session *session, tt_error *error);
void tt_watch_close(tt_watch *watch);

/* Reads the folder again. A session that waits untouched at step 0 follows the recommendation. */
void tt_watch_refresh(tt_watch *watch, tt_session *session);

/* The search's progress, with the evaluations from the row `first` on. */
json_t *tt_watch_describe(const tt_watch *watch, size_t first);

/* Starts the session on an evaluation's parameters, scenario and seed; on the recommendation and
 * its first validation seed; or on the experiment's own values. */
tt_status tt_watch_replay(tt_watch *watch, long long id, tt_session *session, tt_error *error);

#endif
